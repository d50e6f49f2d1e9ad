//go:build !(darwin || dragonfly || freebsd || linux || netbsd || openbsd)

package diagnostics

import "os"

// claim takes no lock. On Windows, a file that is open cannot be removed, which serves as one.
func claim(*os.File) bool { return true }
