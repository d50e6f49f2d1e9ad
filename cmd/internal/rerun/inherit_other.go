//go:build !windows

package rerun

import (
	"os"
	"os/exec"
)

// inherit gives a child a file, and returns the number by which it knows that.
func inherit(cmd *exec.Cmd, file *os.File) uintptr {
	cmd.ExtraFiles = []*os.File{file}
	return 3
}
