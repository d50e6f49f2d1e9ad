package ui_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/packages/ui"
)

// crowd returns a file of 2,000 widgets, in 400 rows.
func crowd() string {
	var b strings.Builder
	b.WriteString(`{"children": [{"name": "bar", "type": "progress", "bind": "game.State.volume"}, {"name": "lives", "type": "label", "bind": "game.State.lives"},
		{"type": "label", "bind": "game.State.seconds:0"}, {"type": "list", "grow": 1, "children": [`)
	for i := range 400 {
		fmt.Fprintf(&b, `{"type": "row", "visible": "game.State.lives > 0", "children": [{"name": "b%d", "type": "button", "text": "B"},
			{"type": "toggle", "bind": "game.State.muted"}, {"type": "slider"}, {"type": "label", "text": "{n}", "values": {"n": "game.State.rate"}}]},`, i)
	}
	return b.String() + "]}]}"
}

func TestUnchangedInterfaceDoesNoLayout(t *testing.T) {
	p := play(t, crowd())
	layouts := func(do func()) uint64 {
		before := p.Stats().Layouts
		do()
		p.rest()
		return p.Stats().Layouts - before
	}
	if s := p.Stats(); s.Widgets < 2000 || s.Layouts != uint64(s.Widgets) {
		t.Fatalf("the first frame did %+v", s)
	}
	var snapshot archetypes.Snapshot
	must(t, p.World().Snapshot(&snapshot))
	for what, do := range map[string]func(){
		"nothing":    func() {},
		"a hover":    func() { c := p.rect("b0").Center(); p.point(c.X, c.Y) },
		"a bar":      func() { p.state.Volume = 0.3 },
		"400 on":     func() { p.state.Muted = true },
		"a scroll":   func() { p.Reveal(p.Find("b3")) },
		"an offset":  func() { *p.Node(p.Find("b1")) = ui.Node{Fade: 0.5, Z: 1} },
		"same width": func() { p.state.Lives = 4 },
		"a restore":  func() { must(t, p.World().Restore(&snapshot)) },
	} {
		equal(t, "the layouts for "+what, layouts(do), 0)
	}
	equal(t, "the layouts for a caption: it, its row, the list, the page and its entity", layouts(func() { p.Label(p.Find("b7")).Text = "Longer" }), 5)

	if racing {
		return
	}
	for what, do := range map[string]func(){
		"steady":    func() { p.point(10, 10) },
		"moving":    func() { p.state.Volume, p.state.Seconds = 2-p.state.Volume/2, p.state.Seconds+0.001 },
		"rewinding": func() { must(t, p.World().Restore(&snapshot)) },
	} {
		equal(t, "the allocations of a frame that is "+what, testing.AllocsPerRun(5, func() { do(); p.step() }), 0)
	}
}
