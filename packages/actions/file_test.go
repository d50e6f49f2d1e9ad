package actions_test

import (
	"strings"
	"testing"
	"time"

	"github.com/weft-engine/weft/systems/input"
)

const duck = `{"version": 1, "contexts": [{
	"name": "more",
	"actions": [{"name": "duck", "buttons": ["s"]}],
	"axes": [{"name": "height", "down": "duck"}]
}]}`

func TestAFileDeclaresAndReloads(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "controls.actions.json", "\ufeff// Ours\r\n"+duck)
	g := start(t, "--assets", dir, "--watch")
	g.Press(input.KeyS)
	equal(t, g.tick(0), "duck:PD height:0.00,-1.00")
	await := func(holds func() bool) {
		t.Helper()
		for deadline := time.Now().Add(20 * time.Second); !holds(); time.Sleep(5 * time.Millisecond) {
			if time.Now().After(deadline) {
				t.Fatal("the file is not reloaded")
			}
		}
	}
	write(t, dir, "controls.actions.json", duck[:40])
	await(func() bool { return g.tick(0) == "duck:D height:0.00,-1.00" && len(g.Errors()) > 0 })
	write(t, dir, "controls.actions.json", strings.Replace(duck, `"s"`, `"x"`, 1))
	await(func() bool { return g.tick(0) == "duck:R" })
}

func TestBadFiles(t *testing.T) {
	for _, c := range [][3]string{
		{`"s"`, `"spcae"`, `controls.actions.json:3: contexts.0.actions.0.buttons.0: "spcae" is not one of`},
		{`"down": "duck"`, `"down": "dukc"`, `controls.actions.json:4: contexts.0.axes.0: the context "more" has no action "dukc"; did you mean "duck"?`},
		{`, "down": "duck"`, ``, `controls.actions.json:4: contexts.0.axes.0: the axis "height" has no action`},
		{`"axes"`, `"axis"`, `controls.actions.json:4: contexts.0: unknown field "axis"`},
		{`1`, `2`, `controls.actions.json:1: the version is 2, and this program reads 1`},
		{`"height"`, `"move"`, `with the contexts that the game declares: the name "move" is declared twice`},
		{duck, ``, `controls.actions.json`},
	} {
		dir := t.TempDir()
		write(t, dir, "controls.actions.json", strings.Replace(duck, c[0], c[1], 1))
		g := start(t, "--assets", dir)
		g.Press(input.KeySpace)
		equal(t, g.tick(0), "jump:PD")
		contains(t, g.Errors(), c[2])
	}
}
