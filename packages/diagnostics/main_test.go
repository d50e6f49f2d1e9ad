package diagnostics_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/diagnostics"
	"github.com/weft-engine/weft/phases"
)

// With this variable set to the name of a deed, the test binary is a game that does it in its third tick.
const deedVariable = "WEFT_TEST_DEED"

// deeds gains those in native code from another file.
var deeds = map[string]func(){
	"nothing": func() {},
	"panic":   func() { panic("on purpose") },
}

func TestMain(m *testing.M) {
	name := os.Getenv(deedVariable)
	if name == "" {
		m.Run()
		return
	}
	core.Main(diagnostics.Package{}, game(func(r *core.Registrar) {
		r.System(phases.ScriptExec, func(t core.Time, log *diagnostics.Log) {
			if t.Tick == 3 {
				log.Info("about to do it")
				deeds[name]()
			}
		}, phases.Named("act"))
	}))
}

func child(deed, folder string, args ...string) *exec.Cmd {
	cmd := exec.Command(os.Args[0], append([]string{"--frames", "5", "--data-dir", folder}, args...)...)
	cmd.Env = append(os.Environ(), deedVariable+"="+deed, "GORACE=atexit_sleep_ms=0")
	return cmd
}

// play runs a child, and returns its output and its status.
func play(t *testing.T, deed, folder string, args ...string) (string, int) {
	t.Helper()
	cmd := child(deed, folder, args...)
	out, err := cmd.CombinedOutput()
	if cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return string(out), cmd.ProcessState.ExitCode()
}

// game is a package that is only a Register.
type game func(r *core.Registrar)

func (game) Info() core.Info              { return core.Info{Name: "game", Version: "1.2"} }
func (g game) Register(r *core.Registrar) { g(r) }

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func start(t *testing.T, folder string, args []string, packages ...core.Package) *core.App {
	t.Helper()
	app, err := core.New(append([]string{"--headless", "--data-dir", folder}, args...), packages...)
	must(t, err)
	t.Cleanup(func() { must(t, app.Close()) })
	return app
}

func files(t *testing.T, folder, pattern string) []string {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(folder, pattern))
	must(t, err)
	return paths
}

// only returns the path and the text of the one file that matches.
func only(t *testing.T, folder, pattern string) (path, text string) {
	t.Helper()
	paths := files(t, folder, pattern)
	if len(paths) != 1 {
		t.Fatalf("%s matches %q, want one file", pattern, paths)
	}
	data, err := os.ReadFile(paths[0])
	must(t, err)
	return paths[0], string(data)
}

func wantIn(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Fatalf("%q is not in:\n%s", part, text)
		}
	}
}
