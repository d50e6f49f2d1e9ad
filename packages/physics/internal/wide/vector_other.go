//go:build !amd64

package wide

func runVector(Kernel, bool, []Block, *Tables, *Constants) bool { return false }
