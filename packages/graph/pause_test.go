package graph_test

import (
	"bytes"
	"os"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/graph"
	"github.com/weft-engine/weft/packages/graph/internal/samples/menu"
	"github.com/weft-engine/weft/packages/ui"
	"github.com/weft-engine/weft/systems/transform"
)

func TestGraphsHearTheInterfaceInAPause(t *testing.T) {
	const folder = "internal/samples/menu"
	interpreted := start(t, []string{"--assets", folder}, graph.Package{}, ui.Package{})
	text, err := os.ReadFile(folder + "/menu.graph.json")
	check(t, err)
	want, err := graph.Generate(interpreted.Registry(), "menu.graph.json", text, "")
	check(t, err)
	if got, _ := os.ReadFile(folder + "/menu.go"); !bytes.Equal(got, want) {
		t.Errorf("%s/menu.go should be:\n%s", folder, want)
	}
	for i, g := range []game{interpreted, start(t, nil, ui.Package{}, menu.Package{})} {
		w := g.World()
		g.step(1)
		archetypes.Resource[core.Pace](w).Paused = true
		e := w.Spawn(transform.Position{}, []any{graph.Script{Source: graph.Named("menu.graph.json")}, menu.New()}[i])
		for range 2 {
			g.step(2)
			archetypes.NewSender[ui.Event](w).Send(ui.Event{})
		}
		g.step(1)
		paused := get[transform.Position](g, e)
		archetypes.Resource[core.Pace](w).Paused = false
		g.step(3)
		if after := get[transform.Position](g, e); paused != (transform.Position{Y: 102}) || after != (transform.Position{X: 3, Y: 102}) {
			t.Errorf("game %d: it is at %v in the pause, and then at %v", i, paused, after)
		}
	}
}
