//go:build amd64 || arm64

package wgpu

import "syscall"

func openModule(path string) (uintptr, error) {
	module, err := syscall.LoadLibrary(path)
	return uintptr(module), err
}

func findSymbol(module uintptr, name string) (uintptr, error) {
	return syscall.GetProcAddress(syscall.Handle(module), name)
}

func closeModule(module uintptr) { _ = syscall.FreeLibrary(syscall.Handle(module)) }
