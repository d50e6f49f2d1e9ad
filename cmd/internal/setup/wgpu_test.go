package setup

import (
	"archive/zip"
	"bytes"
	"io"
	"io/fs"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

const testLimit = 4096

// release builds an archive laid out like wgpu-native's, with some entries
// added or replaced.
func release(t *testing.T, library string, changes map[string]string) []byte {
	t.Helper()
	entries := map[string]string{
		"lib/" + library:          "library",
		"lib/libwgpu_native.a":    "static",
		"include/webgpu/webgpu.h": "standard",
		"include/webgpu/wgpu.h":   "native",
	}
	maps.Copy(entries, changes)
	var buffer bytes.Buffer
	archive := zip.NewWriter(&buffer)
	for name, text := range entries {
		entry, err := archive.Create(name)
		if err == nil {
			_, err = io.WriteString(entry, text)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return buffer.Bytes()
}

// serve returns an install into an empty cache from a loopback server that
// answers with body, or 404 if that is nil, and the paths that were asked for.
func serve(t *testing.T, platform string, body []byte) (wgpuInstall, chan string) {
	t.Helper()
	t.Setenv("PATH", t.TempDir())
	requests := make(chan string, 16)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests <- r.URL.Path
		if body == nil {
			w.WriteHeader(http.StatusNotFound)
		}
		_, _ = w.Write(body)
	}))
	t.Cleanup(server.Close)
	dir := filepath.Join(t.TempDir(), "weft", "wgpu")
	return wgpuInstall{dir: dir, platform: platform, release: server.URL, maxBytes: testLimit, log: io.Discard}, requests
}

// cached reads every file in the cache that w installs into.
func cached(t *testing.T, w wgpuInstall) map[string]string {
	t.Helper()
	cache, files := os.DirFS(filepath.Dir(filepath.Dir(w.dir))), map[string]string{}
	err := fs.WalkDir(cache, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := fs.ReadFile(cache, name)
		files[name] = string(text)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func wantInstalled(t *testing.T, w wgpuInstall, library string) {
	t.Helper()
	want := map[string]string{
		"weft/wgpu/lib/" + library:   "library",
		"weft/wgpu/include/webgpu.h": "standard",
		"weft/wgpu/include/wgpu.h":   "native",
	}
	if got := cached(t, w); !maps.Equal(got, want) {
		t.Errorf("the cache holds %v, want %v", got, want)
	}
}

func TestWGPUDownloadsOnce(t *testing.T) {
	for _, c := range []struct{ platform, path, library string }{
		{"linux/amd64", "/wgpu-linux-x86_64-release.zip", "libwgpu_native.so"},
		{"darwin/arm64", "/wgpu-macos-aarch64-release.zip", "libwgpu_native.dylib"},
		{"windows/amd64", "/wgpu-windows-x86_64-msvc-release.zip", "wgpu_native.dll"},
	} {
		w, requests := serve(t, c.platform, release(t, c.library, nil))
		for range 2 {
			if err := w.ensure(t.Context()); err != nil {
				t.Fatal(err)
			}
		}
		wantInstalled(t, w, c.library)
		if n, path := len(requests), <-requests; n != 1 || path != c.path {
			t.Errorf("%s: %d requests, the first for %s; want one for %s", c.platform, n, path, c.path)
		}
	}
}

func TestWGPUWritesOnlyItsOwnFiles(t *testing.T) {
	w, _ := serve(t, "linux/arm64", release(t, "libwgpu_native.so", map[string]string{
		"../stray": "x", "../../stray": "x", "lib/../../../../stray": "x",
	}))
	if err := w.ensure(t.Context()); err != nil {
		t.Fatal(err)
	}
	wantInstalled(t, w, "libwgpu_native.so")
}

func TestWGPUMendsAPartialInstall(t *testing.T) {
	w, _ := serve(t, "linux/arm64", release(t, "libwgpu_native.so", nil))
	if err := w.save(filepath.Join(w.dir, "include", "wgpu.h"), strings.NewReader("stale")); err != nil {
		t.Fatal(err)
	}
	if err := w.ensure(t.Context()); err != nil {
		t.Fatal(err)
	}
	wantInstalled(t, w, "libwgpu_native.so")
}

func TestWGPUInstallsConcurrently(t *testing.T) {
	w, _ := serve(t, "linux/arm64", release(t, "libwgpu_native.so", nil))
	var installs sync.WaitGroup
	for range 4 {
		installs.Go(func() {
			if err := w.ensure(t.Context()); err != nil {
				t.Error(err)
			}
		})
	}
	installs.Wait()
	wantInstalled(t, w, "libwgpu_native.so")
}

func TestWGPUFailsCleanly(t *testing.T) {
	const library = "libwgpu_native.so"
	good := release(t, library, nil)
	for name, c := range map[string]struct {
		platform string
		body     []byte
		want     string
	}{
		"unknown platform": {"plan9/386", good, "no ready-made build for plan9/386"},
		"not found":        {"linux/arm64", nil, "404 Not Found"},
		"cut short":        {"linux/arm64", good[:len(good)/2], "not a valid zip"},
		"huge archive":     {"linux/arm64", make([]byte, testLimit+1), "larger than the limit"},
		"huge entry":       {"linux/arm64", release(t, library, map[string]string{"lib/" + library: strings.Repeat("x", testLimit+1)}), "larger than the limit"},
		"no library":       {"linux/arm64", release(t, "other.so", nil), "unpacking lib/" + library},
		"empty header":     {"linux/arm64", release(t, library, map[string]string{"include/webgpu/wgpu.h": ""}), "include/wgpu.h: it is empty"},
	} {
		t.Run(name, func(t *testing.T) {
			w, _ := serve(t, c.platform, c.body)
			if err := w.ensure(t.Context()); err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("error is %v, want %q", err, c.want)
			}
			if left := cached(t, w); len(left) != 0 {
				t.Errorf("left behind: %v", left)
			}
		})
	}
}
