//go:build darwin || dragonfly || freebsd || linux || netbsd || openbsd

package diagnostics

import (
	"errors"
	"os"
	"syscall"
)

// claim locks a file until it is closed or the process dies. It reports false if another holds the lock.
func claim(file *os.File) bool {
	return !errors.Is(syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB), syscall.EWOULDBLOCK)
}
