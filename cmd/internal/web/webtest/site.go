//go:build !js

package webtest

import (
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/weft-engine/weft/cmd/internal/web"
)

// Build writes the page of a main package to a new folder, after whatever add puts there. With the build flag -c,
// the program is the package's tests.
func Build(t testing.TB, pkg string, add func(dir string), flags ...string) string {
	t.Helper()
	dir, build, list := t.TempDir(), []string{"build"}, []string{"list", "-deps", "-f", "{{.Dir}}"}
	if len(flags) > 0 && flags[0] == "-c" {
		build, list = []string{"test", "-vet=off"}, append(list, "-test")
	}
	goWasm(t, append(append(build, flags...), "-ldflags=-s -w", "-o", filepath.Join(dir, web.Program), pkg)...)
	if add != nil {
		add(dir)
	}
	name := filepath.Base(pkg)
	game := web.Game{Name: name, Title: name, GoRoot: goWasm(t, "env", "GOROOT")[0], Packages: goWasm(t, append(list, pkg)...)}
	if err := web.Write(dir, game); err != nil {
		t.Fatal(err)
	}
	return dir
}

func goWasm(t testing.TB, args ...string) (lines []string) {
	t.Helper()
	var errors strings.Builder
	cmd := exec.CommandContext(t.Context(), "go", args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm"), &errors
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("go %v: %v\n%s", args, err, errors.String())
	}
	return strings.Split(strings.TrimSpace(string(out)), "\n")
}

// A Site is a server on loopback.
type Site string

// Serve serves until the test ends.
func Serve(t testing.TB, handler http.Handler) Site {
	server := httptest.NewServer(handler)
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	return Site(server.URL)
}

// With returns the address that starts the game with some flags.
func (s Site) With(flags string) string { return string(s) + "/?args=" + url.QueryEscape(flags) }
