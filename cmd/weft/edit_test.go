//go:build linux

package main

import (
	"encoding/json"
	"fmt"
	"image/png"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/weft-engine/weft/render/gpu/gputest"
)

// The tool starts itself as the player, and in a test it is the test's binary.
func TestMain(m *testing.M) {
	if !playIfAsked() {
		m.Run()
	}
}

func (s *source) startEditor(args ...string) (r *running, url string) {
	s.env = append(s.env, "XDG_DATA_HOME="+s.t.TempDir())
	r = s.start(append([]string{"edit"}, args...)...)
	return r, r.await(`(http://127\.0\.0\.1:\d+/\?token=\w+)\n`)[0]
}

func TestEditWithNoGame(t *testing.T) {
	s := &source{t: t, dir: t.TempDir(), temp: t.TempDir()}
	browser := filepath.Join(t.TempDir(), "my browser")
	must(0, os.WriteFile(browser, []byte("#!/bin/sh\nprintf %s \"$1\" > \"$0.url\"\nexit 4\n"), 0o700))
	s.env = []string{"BROWSER=" + browser}
	r, url := s.startEditor()
	if r.await(`no browser could be opened \(exit status 4\)`); string(must(os.ReadFile(browser+".url"))) != url {
		t.Error("the browser is not given the address")
	}

	t.Setenv(editorVariable, url)
	t.Chdir(s.dir)
	weft(t, "remote state", 0, `"mode": "editing"`, `"scene": "main.scene.json"`)
	weft(t, "remote help", 0, "\nreparent ")
	weft(t, "remote help step", 0, "ticks  integer")
	weft(t, `remote create name=12 at.x=40 components={"sprite.Sprite":{}}`, 0, `"dirty": true`)
	weft(t, "remote set entities=@12 type=sprite.Sprite path=pivot,x value=0.25", 0)
	weft(t, "remote set type=sprite.Sprite path=z value=high", 1, "expected a number", "(refused)")
	weft(t, "remote open", 1, "(unsaved)")
	weft(t, "remote sav", 2, `did you mean "save"`)
	weft(t, "remote step 3", 2, "KEY=VALUE")
	weft(t, "remote step ticks=1 ticks=2", 2, "twice")
	weft(t, "remote save --out gone/a.json", 1, "gone/a.json")
	weft(t, "remote state --url "+url+"x", 3, "(token)")
	weft(t, "remote save {}", 0, `"dirty": false`)
	saved := s.read("assets/main.scene.json")
	if weft(t, "remote text", 0, `"name": "12"`, `"x": 40`, `"x": 0.25`) != saved {
		t.Errorf("the file is not the text:\n%s", saved)
	}
	t.Run("picture", func(t *testing.T) {
		gputest.Need(t)
		weft(t, "remote frame width=24 height=16 --out a.png", 0)
		if size := must(png.DecodeConfig(strings.NewReader(s.read("a.png")))); size.Width != 24 || size.Height != 16 {
			t.Errorf("the picture is %+v", size)
		}
	})

	weft(t, "remote rename entity=@12 name=unsaved", 0)
	r.interrupt()
	if r.end(0, 130); s.read("assets/main.scene.json") != saved || !strings.Contains(s.read("assets/.main.scene.json.unsaved"), `unsaved`) {
		t.Error("an interrupt must keep the unsaved work beside the file")
	}
}

func TestEditLinksTheEditorIntoAGame(t *testing.T) {
	onlyInFull(t)
	t.Parallel()
	s := sourceOf(t, "counter")
	s.edit("// IMPORTS", `"github.com/weft-engine/weft/packages/navigation"`, "core.Main(", "core.Main(navigation.Package{}, ")
	r, url := s.startEditor("--no-open", "levels/one.scene.json")
	weft(t, "remote registry --url "+url, 0, `"counter.Walker"`, `"navdraw.Settings"`)
	weft(t, "remote state --url "+url, 0, `"mode": "editing"`, `"scene": "levels/one.scene.json"`)
	weft(t, "remote quit --url "+url, 0)
	if r.end(0); !json.Valid([]byte(s.read("assets/levels/one.scene.json"))) || len(must(filepath.Glob(filepath.Join(s.dir, "*")))) != 5 {
		t.Error("want the new scene, and nothing else new")
	}
	s.weft("run -- --editor 127.0.0.1:0 --frames 1", 2, "unknown flag --editor")
}

func TestWhatEditOpens(t *testing.T) {
	files{
		"game/go.mod": "", "game/main.go": "package main", "game/rules/a.go": "", "game/assets/levels/a.scene.json": "",
		"loose/b.scene.json": "", "loose/notes.txt": "", "bare/notes.txt": "", "assets/inner/go.mod": "", "assets/inner/main.go": "package main",
	}.enter(t)
	root := must(filepath.EvalSymlinks(must(os.Getwd())))
	for line, want := range map[string]string{
		". game":                                   "true /game/assets ",
		"game/rules .":                             "true /game/assets ",
		"game levels/a.scene.json":                 "true /game/assets /game/assets/levels/a.scene.json",
		"game assets/new/c.prefab.json":            "true /game/assets /game/assets/new/c.prefab.json",
		"game/assets/levels c.scene.json":          "true /game/assets /game/assets/levels/c.scene.json",
		". game/assets/levels/a.scene.json":        "true /game/assets /game/assets/levels/a.scene.json",
		"assets/inner .":                           "true /assets/inner/assets ",
		"loose .":                                  "false /loose /loose/b.scene.json",
		"loose deep/c.scene.json":                  "false /loose /loose/deep/c.scene.json",
		"bare .":                                   "false /bare/assets /bare/assets/main.scene.json",
		"bare c.scene.json":                        "false /bare/assets /bare/assets/c.scene.json",
		"loose notes.txt":                          "notes.txt: it is not a .scene.json",
		"loose cave":                               "cave: there is no such file or folder",
		"loose ../game/rules/elsewhere.scene.json": "../game/rules/elsewhere.scene.json: a new scene must be inside",
	} {
		dir, path, _ := strings.Cut(line, " ")
		t.Chdir(filepath.Join(root, dir))
		s, err := subjectAt(path)
		got := strings.ReplaceAll(fmt.Sprint(s.game != nil, " ", s.assets, " ", s.scene), root, "")
		if err != nil && !strings.HasPrefix(err.Error(), want) || err == nil && got != want {
			t.Errorf("in %s, %s gives %q, %v; want %q", dir, path, got, err, want)
		}
	}
	weft(t, "edit a b", 2, "one scene or folder")
	weft(t, "edit --headless", 2, "go after --")
}

func TestRemoteWithNoEditor(t *testing.T) {
	t.Setenv(editorVariable, "")
	weft(t, "remote state", 2, editorVariable)
	weft(t, "remote state --url nonsense", 2, "not an editor's URL")
	other := httptest.NewServer(http.NotFoundHandler())
	weft(t, "remote state --url "+other.URL+"/?token=a", 3, "is no editor")
	other.Close()
	weft(t, "remote state --url "+other.URL+"/?token=a", 3, "no editor answers")
}
