//go:build linux

package setup

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// fakePath replaces PATH with a folder of shell scripts, and returns a function
// that lists the calls made to them so far.
func fakePath(t *testing.T, scripts map[string]string) func() string {
	t.Helper()
	dir := t.TempDir()
	calls := filepath.Join(dir, "calls")
	for name, body := range scripts {
		script := "#!/bin/sh\necho " + name + ` "$@" >>'` + calls + "'\n" + body + "\n"
		if err := os.WriteFile(filepath.Join(dir, name), []byte(script), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("PATH", dir)
	return func() string {
		text, _ := os.ReadFile(calls)
		return string(text)
	}
}

func TestAptInstall(t *testing.T) {
	const someMissing = "echo a installed; echo b not-installed; exit 1"
	const install = "install -y --no-install-recommends --no-remove b c\n"
	for name, c := range map[string]struct {
		scripts          map[string]string
		root             bool
		lastCall, errHas string
	}{
		"nothing missing": {scripts: map[string]string{"dpkg-query": "for p in a b c; do echo $p installed; done"}, lastCall: " a b c\n"},
		"as root":         {scripts: map[string]string{"dpkg-query": someMissing, "env": ""}, root: true, lastCall: install},
		"with sudo":       {scripts: map[string]string{"dpkg-query": someMissing, "sudo": ""}, lastCall: install},
		"update fails":    {scripts: map[string]string{"dpkg-query": someMissing, "sudo": `case "$*" in *update) exit 100; esac`}, lastCall: install},
		"install fails":   {scripts: map[string]string{"dpkg-query": someMissing, "sudo": "exit 100"}, errHas: "b c: exit status 100"},
		"no sudo":         {scripts: map[string]string{"dpkg-query": someMissing}, errHas: "as root, run: apt-get install b c"},
		"broken database": {scripts: map[string]string{"dpkg-query": "exit 2"}, errHas: "dpkg-query"},
	} {
		t.Run(name, func(t *testing.T) {
			calls := fakePath(t, c.scripts)
			err := aptInstall(t.Context(), []string{"a", "b", "c"}, c.root, io.Discard)
			if (err == nil) != (c.errHas == "") || err != nil && !strings.Contains(err.Error(), c.errHas) {
				t.Errorf("error is %v, want %q", err, c.errHas)
			}
			if !strings.HasSuffix(calls(), c.lastCall) {
				t.Errorf("calls do not end in %q:\n%s", c.lastCall, calls())
			}
		})
	}
}

func TestOtherLanguagesAreWantedOnlyForTestsAndWhenAbsent(t *testing.T) {
	for program, name := range map[string]string{"node": "nodejs", "npm": "npm", "python3": "python3", "g++": "g++"} {
		fakePath(t, nil)
		if slices.Contains(debianPackages(ForGames), name) || !slices.Contains(debianPackages(ForTests), name) {
			t.Errorf("with no %s, want %s for tests alone", program, name)
		}
		fakePath(t, map[string]string{program: ""})
		if slices.Contains(debianPackages(ForTests), name) {
			t.Errorf("%s is wanted though %s is on PATH", name, program)
		}
	}
}

func TestWGPUPrefersMicromamba(t *testing.T) {
	path := os.Getenv("PATH")
	w, requests := serve(t, "linux/amd64", nil)
	calls := fakePath(t, map[string]string{"micromamba": "PATH='" + path + `'
		mkdir -p "$5/lib" "$5/include" && cd "$5"
		printf library >lib/libwgpu_native.so; printf standard >include/webgpu.h; printf native >include/wgpu.h`})
	if err := w.ensure(t.Context()); err != nil {
		t.Fatal(err)
	}
	wantInstalled(t, w, "libwgpu_native.so")
	if len(requests) != 0 || !strings.Contains(calls(), "wgpu-native="+WGPUVersion) {
		t.Errorf("%d downloads, and these calls:\n%s", len(requests), calls())
	}
}
