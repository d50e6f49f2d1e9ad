package core_test

import (
	"runtime"
	"strings"
	"testing"
	"weak"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/phases"
)

type leader struct{ Entity archetypes.Entity }

func TestReportsNameTheSystemAndTheEntity(t *testing.T) {
	app, err := core.New(nil, game(func(r *registrar) {
		core.Component[leader](r, core.Relation(archetypes.Owned))
		r.System(phases.Startup, func(c *archetypes.Commands) {
			c.Spawn(&leader{})
			hen, gone := c.Spawn(core.Name("hen")), c.Spawn()
			last := c.Spawn(core.Name("egg"), leader{hen})
			archetypes.Add(c, hen, leader{last})
			c.Despawn(gone)
			archetypes.Add(c, hen, leader{gone})
			for range archetypes.MaxDepth {
				last = c.Spawn(leader{last})
			}
		}, phases.Named("hatch"))
	}))
	if err != nil {
		t.Fatal(err)
	}
	defer app.Close()
	reports, want := app.Errors(), []string{"pass the value", `("hen") cannot be entity 3v1 ("egg")`, "more than 1024 deep"}
	if len(reports) != len(want) || app.World().DroppedCommands() != 1 {
		t.Fatalf("the reports are %v, with %d commands dropped", reports, app.World().DroppedCommands())
	}
	for i, report := range reports {
		if text := report.Error(); !strings.HasPrefix(text, "game.hatch: ") || !strings.Contains(text, want[i]) {
			t.Errorf("got %q, want %q from game.hatch", text, want[i])
		}
	}
}

func TestEventsThatWereReadDoNotPileUpDuringAPause(t *testing.T) {
	type note struct{ Page *[1024]byte }
	var first weak.Pointer[[1024]byte]
	read := 0
	app, err := core.New(nil, game(func(r *registrar) {
		r.System(phases.Startup, func(pace *core.Pace) { pace.Paused = true })
		r.System(phases.PreUpdate, func(notes *archetypes.Receiver[note]) { read += len(notes.Read()) })
		r.System(phases.PreUpdate, func(notes *archetypes.Sender[note]) {
			sent := note{new([1024]byte)}
			if notes.Send(sent); read == 0 {
				first = weak.Make(sent.Page)
			}
		})
	}))
	if err != nil {
		t.Fatal(err)
	}
	defer app.Close()
	if err := app.Step(10); err != nil {
		t.Fatal(err)
	}
	if runtime.GC(); read != 9 || first.Value() != nil {
		t.Errorf("%d events were read, and the first is at %p", read, first.Value())
	}
}
