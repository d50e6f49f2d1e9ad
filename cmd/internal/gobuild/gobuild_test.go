package gobuild

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strings"
	"testing"
)

func TestFlagsKeepTheUsers(t *testing.T) {
	const gc, ld = "-gcflags=all=-d=fmahash=n", "-ldflags=-s -w"
	for given, want := range map[string][]string{
		"": {"-tags=ours", gc, ld},
		"-trimpath '-gcflags=all=-dwarf=false -d=fmahash=n'": {"-tags=ours", gc, "-gcflags=all=-dwarf=false -d=fmahash=n", ld},
		"-gcflags=all=-d=fmahash=n":                          {"-tags=ours", gc, gc, ld},
		`--gcflags=all=-N  "-gcflags=./hot/...=-B -l"`:       {"-tags=ours", gc, "-gcflags=all=-N -d=fmahash=n", "-gcflags=./hot/...=-B -l -d=fmahash=n", ld},
		`-tags=a -tags=b,c "-ldflags=-w -X 'main.v=1 2'"`:    {"-tags=b,c,ours", gc, ld, "-ldflags=-w -X 'main.v=1 2' -s"},
	} {
		g := Go{Tags: []string{"ours"}, Link: []string{"-s", "-w"}, Settings: Settings{GOFLAGS: given}}
		if got := g.Flags()[1:]; !slices.Equal(got, want) {
			t.Errorf("GOFLAGS=%s gives %q, want %q", given, got, want)
		}
	}
}

// places returns where the identifier x is, each time.
func places(t *testing.T, name, text string) (found []string) {
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, name, text, parser.SkipObjectResolution)
	if err != nil {
		t.Fatalf("%v:\n%s", err, text)
	}
	for node := range ast.Preorder(file) {
		if ident, ok := node.(*ast.Ident); ok && ident.Name == "x" {
			found = append(found, positions.Position(ident.Pos()).String())
		}
	}
	return found
}

func TestRedirect(t *testing.T) {
	const name = "/jeu d'été/main.go"
	for _, c := range []struct {
		alias, body string
		calls       int
	}{
		{"", "core.Main(x, é, x)", 1},
		{"", "run := core.\r\n\tMain; run(x); core.Main(x)", 2},
		{"weft", "weft.Main(x); core.Main(x)", 1},
		{".", "Main(x); y.Main(x)", 1},
		{"", `/* core.Main() */ print("core.Main()", y.Main, core.MainLoop)`, 0},
		{"_", "core.Main(x)", 0},
		{"", "core.Main(x", 0},
	} {
		text := fmt.Sprintf("\ufeff//go:build !js\n\npackage main // a game\nimport %s %q\nvar x int\nfunc main() { %s }\n// the end", c.alias, corePath, c.body)
		got := string(redirect(name, []byte(text), "Main", "game/guest"))
		if strings.Count(got, guestName+".Main") != c.calls || c.calls == 0 && got != "" {
			t.Errorf("%s: want %d calls of the guest in:\n%s", c.body, c.calls, got)
		} else if c.calls > 0 && !slices.Equal(places(t, "/overlay.go", got), places(t, name, text)) {
			t.Errorf("%s: the places are %q, and were %q", c.body, places(t, "/overlay.go", got), places(t, name, text))
		}
	}
}

func TestAnErrorIsNotBuried(t *testing.T) {
	const chatter = "[DISABLED] [bisect-match 0x6d972c6de2a4f411]\nfmahash triggered [DISABLED] 101001001111010000010001\n"
	const want = "# game\n./main.go:3:1: undefined: x"
	if got := withoutChatter("# math\n" + chatter + want + "\n# runtime\n" + chatter); got != want {
		t.Errorf("got %q", got)
	}
}
