//go:build cgo && !race && unix

// The race detector can see nothing in other programs, so it is spared these builds.

package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/weft-engine/weft/cmd/internal/gen"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/script"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A kit is a folder with the library and its Python module.
type kit struct {
	dir      string
	packages func() []core.Package
	registry *core.Registry
	outputs  map[string][]byte
}

func (k kit) path(name string) string { return filepath.Join(k.dir, name) }

// run wants a program to succeed, and returns its standard output.
func (k kit) run(t *testing.T, args ...string) string {
	t.Helper()
	var stderr bytes.Buffer
	cmd := exec.CommandContext(t.Context(), args[0], args[1:]...)
	cmd.Env, cmd.Stderr = append(cmd.Environ(), "PYTHONPATH="+k.dir, "WEFT_LIBRARY="+k.path("libweft.so"), "PYTHONIOENCODING=utf-8"), &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v: %v\n%s%s", args, err, out, &stderr)
	}
	return string(out)
}

// play runs a program with a game's flags.
func (k kit) play(t *testing.T, scene string, args ...string) string {
	t.Helper()
	return k.run(t, append(args, "--scene", scene, "--data-dir", k.path("data"))...)
}

func (k kit) compile(t *testing.T, source string) string {
	program := k.path(filepath.Base(source) + ".exe")
	k.run(t, "gcc", "-std=c99", "-pedantic", "-Wall", "-Wextra", "-Werror", "-pthread", "-I../../packages/capi", "-o", program, source, k.path("libweft.so"))
	return program
}

const ballScene = "examples/ball.scene.json"

func TestLibrary(t *testing.T) {
	for _, program := range []string{"gcc", "g++", "python3"} {
		if _, err := exec.LookPath(program); err != nil && os.Getenv("CI") != "" {
			t.Fatalf("%s is not installed; see docs/setup.md", program)
		} else if err != nil {
			t.Skipf("%s is not installed; see docs/setup.md", program)
		}
	}
	k, replace := kit{dir: t.TempDir(), packages: packages}, map[string]string{"trouble.go": "testdata/trouble.go"}
	if os.Getenv("WEFT_FULL") == "" {
		k.packages, replace["packages.go"], replace["few.go"] = few, "testdata/few.go", "few_test.go"
	}
	app := must(core.New([]string{"--describe", "--data-dir", k.path("data")}, k.packages()...))
	defer app.Close()
	var description bytes.Buffer
	must(0, app.Registry().Describe(&description))
	r := must(gen.Read(description.Bytes()))
	k.registry, k.outputs = app.Registry(), map[string][]byte{"lua": r.Lua(), "ts": r.TypeScript(), "python": r.Python(), "reference": r.Reference()}
	must(0, os.WriteFile(k.path("weft.py"), k.outputs["python"], 0o666))

	overlay := map[string]any{"Replace": replace}
	must(0, os.WriteFile(k.path("overlay.json"), must(json.Marshal(overlay)), 0o666))
	// A library shares no compiled package with the other builds, so it is built the quickest way: unoptimised, with no debugging data.
	k.run(t, "go", "build", "-buildvcs=false", "-gcflags=all=-dwarf=false -N -l", "-ldflags=-s -w", "-overlay", k.path("overlay.json"),
		"-buildmode=c-shared", "-o", k.path("libweft.so"), ".")

	t.Run("examples hash as a Go game does", k.examples)
	t.Run("the whole registry", k.walk)
	t.Run("C++", func(t *testing.T) {
		k.run(t, "g++", "-std=c++11", "-pedantic", "-Wall", "-Wextra", "-Werror", "-I../../packages/capi", "-o", k.path("drop++"), "examples/drop.c", k.path("libweft.so"))
	})
	t.Setenv("WEFT_TROUBLE", "1")
	t.Run("mistakes in C", func(t *testing.T) { k.play(t, ballScene, k.compile(t, "testdata/mistakes.c")) })
	t.Run("Python", func(t *testing.T) { k.play(t, ballScene, "python3", "testdata/drive.py") })
}

func (k kit) examples(t *testing.T) {
	drop, scenes := k.compile(t, "examples/drop.c"), []string{ballScene}
	if corpus := os.Getenv("WEFT_CORPUS"); corpus != "" {
		scenes = append(scenes, filepath.Join(corpus, "..", "contract", "scenes", "drop.scene.json"))
	}
	for _, scene := range scenes {
		app := must(core.New([]string{"--headless", "--scene", scene, "--data-dir", k.path("data")}, k.packages()...))
		must(0, app.Step(180))
		hash := fmt.Sprintf("%016x\n", must(app.Hash()))
		must(0, app.Close())
		if position, got, _ := strings.Cut(k.play(t, scene, drop), "\n"); got != hash || !json.Valid([]byte(position)) {
			t.Errorf("%s: C gives %s and the hash %q, want %q", scene, position, got, hash)
		}
		if got := k.play(t, scene, "python3", "examples/drop.py"); got != hash+"it rises: True\n" {
			t.Errorf("%s: Python gives %q, want the hash %q", scene, got, hash)
		}
	}
}

func (k kit) walk(t *testing.T) {
	reached := strings.Fields(k.run(t, "python3", "testdata/walk.py", "--data-dir", k.path("data")))
	check := func(name string, declarations map[string]string) {
		if !slices.Contains(reached, name) {
			t.Errorf("%s was not reached through the library", name)
		}
		for output, text := range k.outputs {
			if want := strings.Replace(declarations[output], "NAME", name, 1); !bytes.Contains(text, []byte(want)) {
				t.Errorf("weft gen %s lacks %q", output, want)
			}
		}
	}
	for _, info := range k.registry.Types {
		if script.Usable(info) && info.Kind != core.EventType {
			check(info.Name, map[string]string{"lua": `type: "NAME"): `, "ts": `"NAME": `, "python": `type: Literal["NAME"], /)`, "reference": "### NAME\n"})
		}
	}
	for _, c := range k.registry.Commands {
		check(c.Name, map[string]string{"lua": "--- NAME: ", "ts": "/** NAME: ", "python": `self._call("NAME", `, "reference": "**`NAME`**"})
	}
}

func TestManualShowsTheExamples(t *testing.T) {
	manual := string(must(os.ReadFile("../../docs/embedding.md")))
	for language, file := range map[string]string{"c": "examples/drop.c", "python": "examples/drop.py"} {
		_, rest, _ := strings.Cut(manual, "```"+language+"\n")
		if shown, _, _ := strings.Cut(rest, "```"); shown == "" || !strings.Contains(string(must(os.ReadFile(file))), shown) {
			t.Errorf("docs/embedding.md does not show a part of %s", file)
		}
	}
}
