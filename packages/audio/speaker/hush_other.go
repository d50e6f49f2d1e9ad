//go:build (cgo && (!linux || android)) || windows || darwin || js

package speaker

func hush() (restore func()) { return func() {} }
