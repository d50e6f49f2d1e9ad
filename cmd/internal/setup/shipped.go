package setup

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"runtime"
	"strings"
)

// LibraryName returns the name by which a game on a platform, such as "windows/amd64", finds wgpu-native beside itself.
func LibraryName(platform string) string { return wgpuBuilds[platform].library }

// Library returns the file of wgpu-native for any platform, from the user's cache, where it is installed as by [WGPU]
// if need be. With a source, as for [WGPUFrom], the cache is left alone, and the file is put in scratch, a folder.
func Library(ctx context.Context, platform, source, scratch string, log io.Writer) (file string, err error) {
	w := wgpuInstall{
		dir: filepath.Join(scratch, "wgpu-native"), platform: platform, source: source, maxBytes: 256 << 20, log: log,
		release: "https://github.com/gfx-rs/wgpu-native/releases/download/v" + WGPUVersion,
	}
	if source == "" {
		if w.dir, err = WGPUFolder(); platform != runtime.GOOS+"/"+runtime.GOARCH {
			// Naming the release as the source keeps conda, which installs for this machine, out of it.
			w.dir, w.source = w.dir+"-"+strings.ReplaceAll(platform, "/", "-"), w.release
		}
	}
	if err == nil {
		err = w.ensure(ctx)
	}
	if err != nil {
		return "", fmt.Errorf("getting wgpu-native %s for %s: %w", WGPUVersion, platform, err)
	}
	return filepath.Join(w.dir, "lib", LibraryName(platform)), nil
}
