//go:build !unix

package gobuild

import "os/exec"

// cancelWithChildren leaves the children to finish the one package that each is working on.
func cancelWithChildren(*exec.Cmd) {}
