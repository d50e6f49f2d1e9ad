//go:build (darwin || linux || windows) && (amd64 || arm64) && !android && !ios

package wgpu

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"

	"github.com/ebitengine/purego"
)

// Version is the release that the structs mirror. Its last number counts rebuilds, and may differ.
const Version = "27.0.4.0"

// Library is a loaded wgpu-native. It is never unloaded.
type Library struct {
	// Path is the file that was loaded, or its bare name if the system found it.
	Path string

	procs     [procCount]uintptr
	callbacks callbacks
	// open holds every Caller until it is closed, since the collector panics on finding one that is still pinned.
	open sync.Map
}

var loaded = sync.OnceValues(search)

// Load finds the library on its first call, and gives every call the same result. The error lists
// each place that was tried.
func Load() (*Library, error) { return loaded() }

func search() (*Library, error) {
	paths, origin := candidates()
	var tried strings.Builder
	for _, path := range paths {
		library, err := open(path)
		if err == nil {
			library.callbacks = newCallbacks()
			return library, nil
		}
		if path == fileName() {
			path += " on the system's library path"
		}
		fmt.Fprintf(&tried, "\n  %s: %v", path, err)
	}
	return nil, fmt.Errorf("wgpu-native %s was not found; it belongs beside the program, or `weft setup` installs it. Looked %s:%s", Version, origin, tried.String())
}

func candidates() (paths []string, origin string) {
	name := fileName()
	if chosen := os.Getenv("WEFT_WGPU"); chosen != "" {
		// A bare name would send the loader to the system path.
		if absolute, err := filepath.Abs(chosen); err == nil {
			chosen = absolute
		}
		paths = []string{chosen}
		if info, err := os.Stat(chosen); err == nil && info.IsDir() {
			paths = []string{filepath.Join(chosen, name), filepath.Join(chosen, "lib", name)}
		}
		return paths, "only where WEFT_WGPU points"
	}
	if executable, err := os.Executable(); err == nil {
		paths = append(paths, filepath.Join(filepath.Dir(executable), name))
	}
	if cache, err := os.UserCacheDir(); err == nil {
		paths = append(paths, filepath.Join(cache, "weft", "wgpu-native-"+Version, "lib", name))
	}
	return append(paths, name), "in these places (WEFT_WGPU names another)"
}

func fileName() string {
	switch runtime.GOOS {
	case "windows":
		return "wgpu_native.dll"
	case "darwin":
		return "libwgpu_native.dylib"
	}
	return "libwgpu_native.so"
}

func open(path string) (*Library, error) {
	if _, err := os.Stat(path); filepath.IsAbs(path) && errors.Is(err, os.ErrNotExist) {
		return nil, errors.New("no such file")
	}
	module, err := openModule(path)
	if err != nil {
		return nil, err
	}
	library := &Library{Path: path}
	if err := library.bind(module); err != nil {
		closeModule(module)
		return nil, err
	}
	return library, nil
}

func (l *Library) bind(module uintptr) error {
	getVersion, err := findSymbol(module, "wgpuGetVersion")
	if err != nil {
		return errors.New("not wgpu-native: it has no wgpuGetVersion")
	}
	packed, _, _ := purego.SyscallN(getVersion)
	if uint32(packed) == 0 {
		return errors.New("it reports no version; build it with WGPU_NATIVE_VERSION set")
	}
	release := fmt.Sprintf("%d.%d.%d.", byte(packed>>24), byte(packed>>16), byte(packed>>8))
	if !strings.HasPrefix(Version, release) {
		return fmt.Errorf("it is version %s%d", release, byte(packed))
	}
	for proc, name := range symbols {
		if l.procs[proc], err = findSymbol(module, name); err != nil {
			return fmt.Errorf("it has no %s", name)
		}
	}
	return nil
}
