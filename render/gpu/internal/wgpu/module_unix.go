//go:build (darwin || linux) && (amd64 || arm64) && !android && !ios

package wgpu

import "github.com/ebitengine/purego"

func openModule(path string) (uintptr, error) {
	return purego.Dlopen(path, purego.RTLD_NOW|purego.RTLD_LOCAL)
}

func findSymbol(module uintptr, name string) (uintptr, error) { return purego.Dlsym(module, name) }

func closeModule(module uintptr) { _ = purego.Dlclose(module) }
