//go:build unix

package gobuild

import (
	"os/exec"
	"syscall"
)

// cancelWithChildren has a cancellation end the compilers and the linker too.
func cancelWithChildren(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}
