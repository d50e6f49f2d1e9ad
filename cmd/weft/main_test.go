package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// files holds texts by their paths.
type files map[string]string

func (f files) write() {
	for name, text := range f {
		must(0, os.MkdirAll(filepath.Dir(name), 0o777))
		must(0, os.WriteFile(name, []byte(text), 0o666))
	}
}

// enter makes a new folder of the files the working one.
func (f files) enter(t *testing.T) {
	t.Chdir(t.TempDir())
	f.write()
}

func filesHere() files {
	found := files{}
	must(0, fs.WalkDir(os.DirFS("."), ".", func(name string, e fs.DirEntry, err error) error {
		if err == nil && e.Type().IsRegular() {
			found[name] = string(must(os.ReadFile(name)))
		}
		return err
	}))
	return found
}

func picture() string {
	var out bytes.Buffer
	must(0, png.Encode(&out, image.NewGray(image.Rect(0, 0, 4, 2))))
	return out.String()
}

// showing is a scene that names an image on its line 2.
func showing(image string) string {
	return fmt.Sprintf("{\"entities\": [\n{\"components\": {\"sprite.Sprite\": {\"image\": %q}}}]}", image)
}

func smallGame() files {
	return files{"go.mod": "", "assets/main.scene.json": showing("art/hero.png"), "assets/art/hero.png": picture(), "assets/notes.txt": "hello"}
}

// weft runs the tool, and wants a status and some texts in what it prints. It returns standard output.
func weft(t *testing.T, line string, status int, wanted ...string) string {
	t.Helper()
	var stdout, stderr bytes.Buffer
	got := (&tool{stdout: &stdout, stderr: &stderr}).run(append([]string{}, strings.Fields(line)...))
	all := strings.ReplaceAll(stderr.String()+stdout.String(), string(filepath.Separator), "/")
	if got != status || status != 0 && !strings.Contains(stderr.String(), "weft: ") {
		t.Fatalf("weft %s ends with %d, want %d:\n%s", line, got, status, all)
	}
	for _, want := range wanted {
		if !strings.Contains("\n"+all, want) {
			t.Errorf("weft %s does not say %q:\n%s", line, want, all)
		}
	}
	return stdout.String()
}

func TestMistakesOnTheCommandLine(t *testing.T) {
	smallGame().enter(t)
	weft(t, "", 0, "inspect", "pack", "check")
	weft(t, "pack --help", 0, "--out FILE")
	for line, want := range map[string]string{
		"chekc":                            "Did you mean this?\n\tcheck",
		"rename a b":                       "\tmv",
		"check --strcit":                   "See weft check --help",
		"check a b":                        "at most 1",
		"check --raw [":                    "malformed",
		"check --game=-n":                  "takes a Go package",
		"check assets/art --fix":           "whole asset folder",
		"check assets/art --game .":        "whole asset folder",
		"inspect":                          "between 1 and 2",
		"inspect assets/notes.txt go.mod":  "is no pack",
		"pack assets a.pack --out b.pack":  "named twice",
		"mv assets/notes.txt":              "2 arg",
		"schema assets/main.scene.json -o": "needs an argument",
	} {
		if out := weft(t, line, 2, want); out != "" {
			t.Errorf("weft %s prints %q on standard output", line, out)
		}
	}
}

func TestSchema(t *testing.T) {
	files{}.enter(t)
	printed := weft(t, "schema", 0, `"sprite.Sprite"`, `"locale.Text"`, "json-schema.org")
	if weft(t, "schema -o s.json", 0) != "" || filesHere()["s.json"] != printed || !json.Valid([]byte(printed)) {
		t.Error("the file is not the JSON that is printed")
	}
	weft(t, "schema -o gone/s.json", 1, "cannot write gone/s.json")
}

func TestProgress(t *testing.T) {
	var quick, log, terminal bytes.Buffer
	for _, p := range []*progress{
		{out: &quick, next: time.Now().Add(time.Hour)}, {out: &log}, {out: &terminal, terminal: true},
	} {
		p.doing = "packing"
		p.step(3)
		p.step(3)
		p.end()
	}
	if quick.Len() > 0 || !strings.HasPrefix(log.String(), "packing: 1 of 3 files\n") {
		t.Errorf("quick work shows %q, and slow work %q", &quick, &log)
	}
	if bar := terminal.String(); !strings.Contains(bar, "\rpacking") || !strings.Contains(bar, "(1/3)") || !strings.HasSuffix(bar, " \r") {
		t.Errorf("a terminal is shown %q", bar)
	}
}
