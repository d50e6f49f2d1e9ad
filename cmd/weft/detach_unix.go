//go:build unix

package main

import (
	"os/exec"
	"syscall"
)

// detach keeps Ctrl+C, and the closing of the terminal, from a program that should outlive the tool.
func detach(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true} }
