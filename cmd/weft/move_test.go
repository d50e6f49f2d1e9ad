package main

import (
	"maps"
	"os"
	"testing"
)

func TestPin(t *testing.T) {
	smallGame().enter(t)
	const theirs = "// Kept as it is.\r\n{\"ID\": \"{0B7A1C52-3F7E-4C55-9E0B-1D2F3A4B5C6D}\"}"
	files{"assets/notes.txt.meta": theirs}.write()
	weft(t, "pin assets/art assets/notes.txt", 0, "pinned: 1, already pinned: 1")
	weft(t, "pin .", 0, "pinned: 1, already pinned: 2")
	weft(t, "pin", 0, "pinned: 0, already pinned: 3")
	if here := filesHere(); here["assets/art/hero.png.meta"] != meta("art/hero.png") || here["assets/notes.txt.meta"] != theirs {
		t.Errorf("the files are %q", here)
	}

	files{"assets/new.txt": "", "assets/notes.txt.meta": "{", "content/art/a.txt": ""}.write()
	before := filesHere()
	weft(t, "pin", 1, "assets/notes.txt.meta:1", "nothing was changed")
	weft(t, "pin assets/new.txt go.mod", 1, "go.mod is outside the asset folder")
	weft(t, "pin assets/new.txt assets/gone", 1, "assets/gone: ")
	weft(t, "pin assets/notes.txt.meta", 1, "is no asset")
	weft(t, "pin content/art/a.txt", 1, "--assets")
	if !maps.Equal(filesHere(), before) {
		t.Error("a failure changed files")
	}
	if weft(t, "pin --assets content content/art/a.txt", 0); filesHere()["content/art/a.txt.meta"] != meta("art/a.txt") {
		t.Error("the ID is not made from the path in the asset folder")
	}
}

func TestReferencesSurviveMoves(t *testing.T) {
	smallGame().enter(t)
	must(0, os.Mkdir("assets/old", 0o777))
	for _, step := range [][2]string{
		{"assets/art/hero.png assets/art/Hero.png", "art/Hero.png"},
		{"assets/art/Hero.png assets/people/", "people/Hero.png"},
		{"assets/people assets/old", "old/people/Hero.png"},
		{"assets/old/ assets/deep/er", "deep/er/people/Hero.png"},
	} {
		weft(t, "mv "+step[0], 0)
		weft(t, "inspect assets/main.scene.json", 0, `"needs": ["`+step[1]+`"]`)
		weft(t, "check --strict", 0, "files: 3,")
	}
	weft(t, "pack", 0)
	weft(t, "inspect assets.pack main.scene.json", 0, `"needs": ["deep/er/people/Hero.png"]`)

	// A newcomer at the old path cannot have the ID that was made from it.
	files{"assets/art/hero.png": picture()}.write()
	weft(t, "pin assets/art", 0, "pinned: 1")
	weft(t, "check --strict", 0)
}

func TestAMoveSaysWhichReferencesItBreaks(t *testing.T) {
	smallGame().enter(t)
	files{"assets/art/a.scene.json": showing("./hero.png")}.write()
	weft(t, "mv assets/art assets/pictures", 0)
	weft(t, "mv assets/pictures/a.scene.json assets", 1, "\nassets/a.scene.json:2: ", "the move is done")
}

func TestAMoveNeverOverwrites(t *testing.T) {
	smallGame().enter(t)
	files{"assets/lost.txt.meta": meta("lost.txt"), "assets/art/notes.txt": "other"}.write()
	before := filesHere()
	for line, want := range map[string]string{
		"assets/notes.txt assets/art":          "there is art/notes.txt already",
		"assets/notes.txt assets/ART/Hero.png": "there is art/hero.png already",
		"assets/notes.txt assets/lost.txt":     "lost.txt.meta exists already",
		"assets/notes.txt assets/notes.txt":    "itself",
		"assets/art assets/art/inner":          "itself",
		"assets/notes.txt notes.txt":           "outside the asset folder",
		"assets/notes.txt assets/.hidden/":     "start with a dot",
		"assets/lost.txt.meta assets/a.meta":   "only with its asset",
		"assets/gone assets/a":                 "assets/gone: ",
	} {
		if weft(t, "mv "+line, 1, want); !maps.Equal(filesHere(), before) {
			t.Fatalf("weft mv %s changed files", line)
		}
	}
}
