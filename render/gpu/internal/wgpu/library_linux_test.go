//go:build (amd64 || arm64) && !android

package wgpu

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// TestMain is also the child process of the search tests, which prints what Load finds.
func TestMain(m *testing.M) {
	if os.Getenv("WEFT_TEST_CHILD") == "" {
		os.Exit(m.Run())
	}
	if library, err := Load(); err != nil {
		fmt.Print(err)
	} else {
		fmt.Print(library.Path)
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// need skips the test if err says that something is not installed, or fails it if CI is set.
func need(t *testing.T, err error) {
	t.Helper()
	if err != nil && os.Getenv("CI") == "" {
		t.Skip(err)
	}
	check(t, err)
}

// installed returns the path of the real library.
func installed(t *testing.T) string {
	t.Helper()
	library, err := Load()
	need(t, err)
	if filepath.IsAbs(library.Path) {
		return library.Path
	}
	maps, err := os.ReadFile("/proc/self/maps")
	check(t, err)
	for field := range strings.FieldsSeq(string(maps)) {
		if strings.HasPrefix(filepath.Base(field), library.Path) {
			return field
		}
	}
	t.Fatal("the library is not mapped")
	return ""
}

func compile(t *testing.T, source, output string, flags ...string) {
	t.Helper()
	_, err := exec.LookPath("cc")
	need(t, err)
	cc := exec.CommandContext(t.Context(), "cc", append(flags, "-o", output, "-x", "c", "-")...)
	cc.Stdin = strings.NewReader(source)
	if log, err := cc.CombinedOutput(); err != nil {
		t.Fatalf("cc: %v\n%s", err, log)
	}
}

// machine is a folder with a program, a cache and a system path of its own.
type machine struct {
	root, beside, cached, system string
}

func newMachine(t *testing.T) machine {
	root, err := filepath.EvalSymlinks(t.TempDir())
	check(t, err)
	m := machine{
		root:   root,
		beside: filepath.Join(root, "bin", fileName()),
		cached: filepath.Join(root, "cache/weft/wgpu-native-27.0.4.0/lib", fileName()),
		system: filepath.Join(root, "lib", fileName()),
	}
	for _, path := range []string{m.beside, m.cached, m.system} {
		check(t, os.MkdirAll(filepath.Dir(path), 0o755))
	}
	program, err := os.ReadFile("/proc/self/exe")
	check(t, err)
	check(t, os.WriteFile(filepath.Join(root, "bin/game"), program, 0o755))
	return m
}

func (m machine) load(t *testing.T, chosen string) string {
	t.Helper()
	game := exec.CommandContext(t.Context(), filepath.Join(m.root, "bin/game"))
	game.Dir = m.root
	game.Env = append(os.Environ(), "WEFT_TEST_CHILD=1", "WEFT_WGPU="+chosen, "GORACE=atexit_sleep_ms=0",
		"XDG_CACHE_HOME="+filepath.Join(m.root, "cache"), "LD_LIBRARY_PATH="+filepath.Dir(m.system))
	output, err := game.Output()
	check(t, err)
	return string(output)
}

func wantParts(t *testing.T, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("%q lacks %q", got, part)
		}
	}
}

func TestSearchOrder(t *testing.T) {
	library, m := installed(t), newMachine(t)
	want := func(chosen, path string) {
		t.Helper()
		if got := m.load(t, chosen); got != path {
			t.Errorf("with WEFT_WGPU=%q: got %s, want %s", chosen, got, path)
		}
	}
	check(t, os.Symlink(library, m.system))
	want("", fileName())
	check(t, os.Symlink(library, m.cached))
	want("", m.cached)
	check(t, os.WriteFile(m.beside, []byte("damaged"), 0o644))
	want("", m.cached)
	check(t, os.Remove(m.beside))
	check(t, os.Symlink(library, m.beside))
	want("", m.beside)

	for _, chosen := range []string{m.system, filepath.Dir(m.system), m.root, "lib"} {
		want(chosen, m.system)
	}
	wantParts(t, m.load(t, fileName()), "only where WEFT_WGPU points", filepath.Join(m.root, fileName())+": no such file")
}

func TestMissingLibraryListsThePlaces(t *testing.T) {
	m := newMachine(t)
	// This hides any copy that the real system path has.
	check(t, os.WriteFile(m.system, []byte("damaged"), 0o644))
	wantParts(t, m.load(t, ""), "`weft setup` installs it", m.beside+": no such file", m.cached+": no such file", "system's library path")
}

func TestWrongLibraryIsRefused(t *testing.T) {
	m := newMachine(t)
	for source, want := range map[string]string{
		"unsigned wgpuGetVersion(void) { return 0x19000202; }": "it is version 25.0.2.2",
		"unsigned wgpuGetVersion(void) { return 0x1b000200; }": "it is version 27.0.2.0",
		"unsigned wgpuGetVersion(void) { return 0x1b000401; }": "it has no wgpuCreateInstance",
		"unsigned wgpuGetVersion(void) { return 0; }":          "it reports no version",
		"int other;": "not wgpu-native",
	} {
		compile(t, source, m.beside, "-shared", "-fPIC")
		wantParts(t, m.load(t, m.beside), want, "weft setup")
	}
}
