package rerun

import (
	"os"
	"os/exec"
	"syscall"
)

// inherit gives a child a file, and returns the number by which it knows that. The ends of an [os.Pipe] can be inherited.
func inherit(cmd *exec.Cmd, file *os.File) uintptr {
	cmd.SysProcAttr = &syscall.SysProcAttr{AdditionalInheritedHandles: []syscall.Handle{syscall.Handle(file.Fd())}}
	return file.Fd()
}
