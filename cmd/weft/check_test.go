package main

import (
	"maps"
	"os"
	"slices"
	"testing"

	"github.com/weft-engine/weft/core/assets"
)

func TestCheckTakesAnyPartOfAProject(t *testing.T) {
	smallGame().enter(t)
	files{"assets/levels/one.scene.json": showing("art/hero.png")}.write()
	for _, line := range []string{"check", "check .", "check assets", "check ./assets/"} {
		weft(t, line, 0, "files: 4, errors: 0, warnings: 0")
	}
	weft(t, "check assets/levels", 0, "files: 1, errors: 0")
	weft(t, "check assets/levels/one.scene.json", 0, "files: 1, errors: 0")
	weft(t, "check gone", 1, "weft: gone: ")
	t.Chdir("assets/levels")
	weft(t, "check", 0, "files: 4, errors: 0")
	files{}.enter(t)
	weft(t, "check", 1, "there is no folder called assets here")
}

func TestCheckListsEveryProblemWithItsPlace(t *testing.T) {
	smallGame().enter(t)
	files{
		"assets/a.scene.json":   "{\"entities\": [{\"components\": {\n\n\"sprite.Sprite\": {\"widht\": 1}}}]}",
		"assets/b.scene.json":   showing("art/herp.png"),
		"assets/c.prefab.json":  `{"entities": [{"prefab": "c.prefab.json"}]}`,
		"assets/d.scene.json":   `{"version": 2}`,
		"assets/e.scene.json":   showing("../go.mod"),
		"assets/f.png":          picture()[:40],
		"assets/notes.txt.meta": `{"id": "none"}`,
	}.write()
	out := weft(t, "check", 1,
		"\nassets/a.scene.json:3: ", `did you mean "width"`, "\nassets/b.scene.json:2: ", `did you mean "art/hero.png"`, "--game",
		"\nassets/c.prefab.json:1: prefabs hold each other", "\nassets/d.scene.json:1: the scene has format version 2",
		"\nassets/e.scene.json:2: ", "leads out of the asset folder", "\nassets/f.png: ", "\nassets/notes.txt.meta:1: ",
		"weft: assets has errors (files: 9, errors: 7, warnings: 0)")
	if out != "" {
		t.Errorf("standard output has %q", out)
	}
	weft(t, "check assets/a.scene.json", 1, "\nassets/a.scene.json:3: ", "errors: 1,")
	weft(t, "check assets/notes.txt", 1, "\nassets/notes.txt.meta:1: ")
	weft(t, "check --raw *.JSON --raw f.png", 1, "errors: 1,")
}

func TestWarningsFailOnlyAStrictCheck(t *testing.T) {
	files{"assets/a.scene.json": `{"entities": [{"components": {"mygame.Hero": {}}}]}`}.enter(t)
	weft(t, "check", 0, "\nassets/a.scene.json:1: warning: the package \"mygame\" is not linked", "errors: 0, warnings: 1")
	weft(t, "check --strict", 1, "--strict")
	weft(t, "pack --strict", 1, "no pack was written")
}

func meta(path string) string { return string(assets.Meta(assets.IDFor(path))) }

func TestFixMendsOnlyWhatIsBeyondDoubt(t *testing.T) {
	files{
		"assets/main.scene.json": showing("old/hero.png"),
		"assets/new/hero.png":    picture(), "assets/old/hero.png.meta": meta("old/hero.png"),
		"assets/gone.wav.meta": meta("gone.wav"),
		"assets/a.txt":         "", "assets/a.txt.meta": meta("a.txt"), "assets/a copy.txt": "", "assets/a copy.txt.meta": meta("a.txt"),
		// These are in doubt: a file that may have been renamed, two that moved from one, and another program's.
		"assets/before.mid.meta": meta("before.mid"), "assets/after.mid": "",
		"assets/x.bin": "", "assets/x.bin.meta": meta("z.bin"), "assets/y.bin": "", "assets/y.bin.meta": meta("z.bin"),
		"assets/foreign.fbx.meta": "fileFormatVersion: 2", "assets/new.meta": "fileFormatVersion: 2",
	}.enter(t)
	before := filesHere()
	weft(t, "check", 1, "\nassets/old/hero.png.meta: warning: there is no hero.png; weft check --fix moves this beside new/hero.png",
		"\nassets/gone.wav.meta: warning: ", "same UUID", "errors: 1, warnings: 6")
	if !maps.Equal(filesHere(), before) {
		t.Error("a check without --fix changed files")
	}
	weft(t, "check --fix", 0, "moved assets/old/hero.png.meta to assets/new/hero.png.meta", "errors: 0, warnings: 3")
	before["assets/new/hero.png.meta"] = meta("old/hero.png")
	for _, name := range []string{"old/hero.png", "gone.wav", "a copy.txt"} {
		delete(before, "assets/"+name+".meta")
	}
	if after := filesHere(); !maps.Equal(after, before) {
		t.Errorf("the files are now %q", slices.Sorted(maps.Keys(after)))
	}
}

func TestALinkCannotLeadOutOfTheFolder(t *testing.T) {
	smallGame().enter(t)
	if err := os.Symlink("../go.mod", "assets/out.txt"); err != nil {
		t.Skip(err)
	}
	weft(t, "pack", 1, "assets/out.txt: the link ")
	if _, written := filesHere()["assets.pack"]; written {
		t.Error("a pack was written")
	}
}
