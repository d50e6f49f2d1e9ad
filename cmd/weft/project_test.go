package main

import (
	"bytes"
	"encoding/json"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/spf13/cobra"

	"github.com/weft-engine/weft/cmd/internal/project"
	"github.com/weft-engine/weft/cmd/internal/templates"
)

// refused wants a failure that leaves every file as it was.
func refused(t *testing.T, line string, status int, wanted ...string) {
	t.Helper()
	before := filesHere()
	weft(t, line, status, wanted...)
	if !maps.Equal(before, filesHere()) {
		t.Errorf("weft %s has changed files", line)
	}
}

// offline returns the engine's folder, and enters an empty one in which only the module cache can be reached.
func offline(t *testing.T) string {
	engine := must(filepath.Abs("../.."))
	t.Setenv("GOPROXY", "off")
	t.Chdir(t.TempDir())
	return engine
}

func TestNewGivesTheTemplatesAsTheyAreTested(t *testing.T) {
	engine := offline(t)
	for _, game := range templates.Games() {
		weft(t, "new "+game.Name+" -t "+game.Name+" --engine "+engine, 0, "weft run")
		source := "/cmd/internal/templates/" + game.Name
		made := string(must(os.ReadFile(filepath.Join(game.Name, project.LinkFile))))
		kept := string(must(os.ReadFile(filepath.Join(engine, source, project.LinkFile))))
		// The imports come in another order.
		for line := range strings.Lines(strings.ReplaceAll(made, "example.com/"+game.Name, project.EngineModule+source)) {
			kept = strings.Replace(kept, line, "", 1)
		}
		if kept != "" {
			t.Errorf("%s's %s is out of date; run weft link there:\n%s", game.Name, project.LinkFile, kept)
		}
	}
	refused(t, "new empty", 1, "empty is not empty")
	refused(t, "new empty/go.mod", 1, "is no folder")
	refused(t, "new a/b -t platformr", 2, `did you mean "platformer"`)
	refused(t, "new a/b --name a:b", 2, "program's file")
	refused(t, "new a/b --engine empty", 2, "neither a version")
	refused(t, "new a/b --engine v0.9.9", 1, "cannot get", "GOPROXY=off")
	refused(t, "new a/b --module a..b --engine "+engine, 1, "cannot be the module's path")
	refused(t, "add sprite", 1, "there is no game")
	if _, err := os.Stat("a"); err == nil {
		t.Error("a failure has left a folder")
	}
}

func TestAddAndRemove(t *testing.T) {
	engine := offline(t)
	weft(t, "new-package mgła/fog --module example.com/ann/fog --engine "+engine, 0, "Made the module")
	weft(t, "new żółw --engine "+engine, 0)
	t.Chdir("żółw")
	// With no window, there is little to compile.
	const start = "{\r\n  \"packages\": [\r\n    \"./game\" // Ours.\r\n  ]\r\n}\r\n"
	files{"weft.json": start, "plain/a.go": "package plain", "broken/a.go": "package broken\ntype Package struct{}\nvar _ int = \"\""}.write()
	weft(t, "add timers ../mgła/fog", 0, "added timers", "added example.com/ann/fog")
	weft(t, "add input --set players=2", 0)
	weft(t, "new-package tides", 0, "added it")
	for _, want := range []string{"timers.Package{}", "fog.Package{}", "input.Package{Players: 2}", "tides.Package{}"} {
		if made := filesHere()[project.LinkFile]; !strings.Contains(made, want) {
			t.Errorf("there is no %s in:\n%s", want, made)
		}
	}
	weft(t, "packages", 0, "\n* timers ", "\n+ transform ", "\n  lua ", "\n* ./tides ")
	weft(t, "packages timers", 0, `import "github.com/weft-engine/weft/systems/timers"`)
	weft(t, "check", 0, "checked only with --game .")
	weft(t, "__complete remove ti", 0, "\ntimers\n")
	weft(t, "__complete add ti", 0, "\ntimeline\t")

	refused(t, "add motion sprit", 1, `did you mean "sprite"`)
	refused(t, "add example.com/nobody/nothing", 1, "cannot get example.com/nobody/nothing")
	refused(t, "add ./plain", 1, "no type called Package")
	refused(t, "add ./broken", 1, "does not compile", "broken/a.go:3")
	refused(t, "add input --set playrs=2", 1, `did you mean "players"`)
	refused(t, "add input --set players=two", 1, "number")
	refused(t, "remove timer", 1, `did you mean "timers"`)
	refused(t, "new-package sprite", 2, "the engine has a package")

	weft(t, "remove timers example.com/ann/fog input tides", 0, "removed ./tides")
	if got := filesHere()["weft.json"]; got != start {
		t.Errorf("the file has become %q", got)
	}
	files{"weft.json": "{\n\"pakages\": []}"}.write()
	refused(t, "add timers", 1, "weft.json:2: ", `did you mean "packages"`)
	must(0, os.Remove("weft.json"))
	refused(t, "add timers", 1, "written by hand", "timers.Package{}")
}

func TestManners(t *testing.T) {
	files{}.enter(t)
	root := &cobra.Command{Use: "weft"}
	arrange(root, (&tool{}).commands())
	for all := []*cobra.Command{root}; len(all) > 0; all = append(all[1:], all[0].Commands()...) {
		if c := all[0]; !strings.Contains(c.Example, c.CommandPath()) {
			t.Errorf("%s has no example", c.CommandPath())
		}
	}
	weft(t, "--help", 0, "130 after an interrupt", "Making a game:")
	weft(t, "--version", 0, "weft version ")
	weft(t, "completion bash", 0, "__start_weft")
	weft(t, "completion tcsh", 2)
	weft(t, "help nwe", 2, "unknown command")
	weft(t, "__complete new a --template t", 0, "\ntop-down\t")
	weft(t, "__complete build --target w", 0, "\nweb")
	var list []offering
	if must(0, json.Unmarshal([]byte(weft(t, "packages --json", 0)), &list)); len(list) != len(project.Catalog()) {
		t.Errorf("%d packages are listed", len(list))
	}
	var log bytes.Buffer
	shown := &clock{out: &log, doing: "compiling", next: quietStart}
	for tenths := range 35 {
		shown.tick(time.Duration(tenths) * time.Second / 10)
	}
	if log.String() != "compiling (1 s)\ncompiling (3 s)\n" {
		t.Errorf("long work shows %q", &log)
	}
}

func TestDoctorOnABareMachine(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	t.Setenv("DISPLAY", "")
	weft(t, "doctor", 1, "MISSING   Go ", "https://go.dev/dl", "MISSING   C compiler", "optional  Display", "to get it: ")
}

func TestDoctorFindsWhatCIHas(t *testing.T) {
	if os.Getenv("CI") == "" {
		t.Skip("this machine may lack something")
	}
	weft(t, "doctor", 0, "ok        X11 headers", "ok        GPU")
}

func TestSetupLeavesNothingAfterABadDownload(t *testing.T) {
	files{}.enter(t)
	for _, name := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(name, must(os.Getwd()))
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/short.zip" {
			w.Header().Set("Content-Length", "1000")
		} else if r.URL.Path != "/junk.zip" {
			w.WriteHeader(http.StatusNotFound)
		}
		_, _ = w.Write([]byte("PK, and no more"))
	}))
	defer server.Close()
	refused(t, "setup --from "+server.URL, 1, "404")
	refused(t, "setup --from "+server.URL+"/junk.zip", 1, "damaged or cut short")
	refused(t, "setup --from "+server.URL+"/short.zip", 1, "damaged or cut short")
	refused(t, "setup --from gone.zip", 1, "no such file")
}
