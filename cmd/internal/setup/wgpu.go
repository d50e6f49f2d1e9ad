package setup

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
)

// WGPUVersion is the release of wgpu-native that [WGPU] installs.
const WGPUVersion = "27.0.4.0"

// WGPU makes sure that the user's cache holds wgpu-native, as
// weft/wgpu-native-<version>/lib/<library> with webgpu.h and wgpu.h in include/
// beside lib/, and says on log what it installs.
//
// On linux/amd64 with micromamba on PATH the files come from conda-forge, and
// otherwise from wgpu-native's own release. They appear together or not at all,
// and several processes may install at once.
func WGPU(ctx context.Context, log io.Writer) error { return WGPUFrom(ctx, "", false, log) }

// WGPUFrom is [WGPU] with a source, unless that is empty: the release's archive as a file or a URL, or the URL of a
// folder of them. With again, a copy that is there is replaced, once the new one is whole.
func WGPUFrom(ctx context.Context, source string, again bool, log io.Writer) error {
	dir, err := WGPUFolder()
	if err == nil {
		err = wgpuInstall{
			dir:      dir,
			source:   source,
			again:    again,
			platform: runtime.GOOS + "/" + runtime.GOARCH,
			release:  "https://github.com/gfx-rs/wgpu-native/releases/download/v" + WGPUVersion,
			maxBytes: 256 << 20,
			log:      log,
		}.ensure(ctx)
	}
	if err != nil {
		return fmt.Errorf("installing wgpu-native %s: %w; to use a copy of your own, set WEFT_WGPU", WGPUVersion, err)
	}
	return nil
}

// WGPUFolder returns where [WGPU] installs.
func WGPUFolder() (string, error) {
	cache, err := os.UserCacheDir()
	return filepath.Join(cache, "weft", "wgpu-native-"+WGPUVersion), err
}

// wgpuBuilds names each platform's release archive and the library inside it.
var wgpuBuilds = map[string]struct{ archive, library string }{
	"linux/amd64":   {"wgpu-linux-x86_64-release.zip", "libwgpu_native.so"},
	"linux/arm64":   {"wgpu-linux-aarch64-release.zip", "libwgpu_native.so"},
	"darwin/amd64":  {"wgpu-macos-x86_64-release.zip", "libwgpu_native.dylib"},
	"darwin/arm64":  {"wgpu-macos-aarch64-release.zip", "libwgpu_native.dylib"},
	"windows/amd64": {"wgpu-windows-x86_64-msvc-release.zip", "wgpu_native.dll"},
	"windows/arm64": {"wgpu-windows-aarch64-msvc-release.zip", "wgpu_native.dll"},
}

type wgpuInstall struct {
	dir      string
	platform string // GOOS/GOARCH
	release  string // URL of the folder of archives
	source   string // the user's, in place of release
	again    bool
	maxBytes int64 // for the archive, and for each file taken from it
	log      io.Writer
}

func (w wgpuInstall) files() []string {
	return []string{"lib/" + wgpuBuilds[w.platform].library, "include/webgpu.h", "include/wgpu.h"}
}

func (w wgpuInstall) complete() bool {
	for _, name := range w.files() {
		info, err := os.Stat(filepath.Join(w.dir, name))
		if err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
			return false
		}
	}
	return true
}

func (w wgpuInstall) ensure(ctx context.Context) error {
	if _, ok := wgpuBuilds[w.platform]; !ok {
		return fmt.Errorf("there is no ready-made build for %s", w.platform)
	}
	if w.complete() && !w.again {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(w.dir), 0o755); err != nil {
		return err
	}
	// Beside the target, so that the last step is a rename within one file system.
	scratch, err := os.MkdirTemp(filepath.Dir(w.dir), "stage.")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()

	fmt.Fprintf(w.log, "Installing wgpu-native %s into %s.\n", WGPUVersion, w.dir)
	fetch := w.fromRelease
	if w.source == "" && w.platform == "linux/amd64" && onPath("micromamba") {
		fetch = w.fromConda
	}
	source, err := fetch(ctx, scratch)
	if err != nil {
		return err
	}
	if closer, ok := source.(io.Closer); ok {
		defer closer.Close()
	}

	// Only these fixed names are written, so no path in an archive can lead elsewhere.
	stage := filepath.Join(scratch, "ready")
	for _, name := range w.files() {
		if err := w.take(source, name, filepath.Join(stage, name)); err != nil {
			return fmt.Errorf("unpacking %s: %w", name, damaged(err))
		}
	}
	if os.Rename(stage, w.dir) == nil || w.complete() && !w.again {
		return nil
	}
	if err := os.RemoveAll(w.dir); err != nil {
		return err
	}
	return os.Rename(stage, w.dir)
}

func (w wgpuInstall) fromConda(ctx context.Context, scratch string) (fs.FS, error) {
	prefix := filepath.Join(scratch, "conda")
	// webgpu.h is packaged apart, and must be the revision that the library was built with.
	err := run(ctx, w.log, "micromamba", "create", "-y", "-q", "-p", prefix, "-c", "conda-forge",
		"wgpu-native="+WGPUVersion, "webgpu-headers=0.0.0.2024.11.12.bac5208")
	return os.DirFS(prefix), err
}

func (w wgpuInstall) take(source fs.FS, name, to string) error {
	file, err := source.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() || info.Size() == 0 {
		return fmt.Errorf("it is empty or not a plain file (%v)", info.Mode())
	}
	return w.save(to, file)
}

func (w wgpuInstall) save(path string, r io.Reader) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	defer file.Close()
	n, err := io.Copy(file, io.LimitReader(r, w.maxBytes+1))
	if err != nil {
		return err
	}
	if n > w.maxBytes {
		return fmt.Errorf("it is larger than the limit of %d bytes", w.maxBytes)
	}
	return file.Sync()
}
