package main

import (
	"os"
	"strings"
	"testing"
)

func TestTheReferenceIsCurrent(t *testing.T) {
	kept := strings.ReplaceAll(string(must(os.ReadFile("../../docs/reference.md"))), "\r\n", "\n")
	files{}.enter(t)
	if weft(t, "gen reference", 0) != kept {
		t.Error("docs/reference.md is out of date; run: go run ./cmd/weft gen reference -o docs/reference.md")
	}
}

func TestGen(t *testing.T) {
	files{"kept": "as it was"}.enter(t)
	for what, want := range map[string]string{"lua": "function physics.kick(args) end", "ts": "declare const physics: ", "python": "class App(_Base):"} {
		if printed := weft(t, "gen "+what, 0, want); weft(t, "gen "+what+" --out made", 0) != "" || filesHere()["made"] != printed {
			t.Errorf("%s: the file is not what is printed", what)
		}
	}
	weft(t, "gen", 2, "lua", "python")
	weft(t, "gen perl", 2, `"perl"`)
	weft(t, "gen lua extra", 2, `"extra"`)
	weft(t, "gen lua -o gone/weft.lua", 1, "cannot write gone/weft.lua")
	if weft(t, "gen lua -o kept --game ./gone", 1, "does not build"); filesHere()["kept"] != "as it was" {
		t.Error("a failure has changed the file")
	}
}
