package shapes

import (
	"errors"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/systems/motion"
	"github.com/weft-engine/weft/systems/transform"
)

// stutter rolls each tick back in the next frame, and runs it again.
type stutter struct{}

func (stutter) Info() core.Info { return core.Info{Name: "stutter"} }

func (stutter) Register(r *core.Registrar) {
	var before *archetypes.Snapshot
	pilot := r.Pilot()
	tick := func() error {
		_, err := pilot.Tick(&core.Players[[]byte]{}, true)
		return err
	}
	pilot.Frame = func(int) (err error) {
		if pilot.Take(); before != nil {
			err = errors.Join(pilot.Undo(1, before), tick())
		}
		before = new(archetypes.Snapshot)
		return errors.Join(err, pilot.World().Snapshot(before), tick())
	}
}

func TestATrailOutlastsRollbacks(t *testing.T) {
	app, err := core.New(nil, Package{}, motion.Package{}, stutter{})
	if err != nil {
		t.Fatal(err)
	}
	defer app.Close()
	w := app.World()
	var comets []archetypes.Entity
	for y := range 3 {
		comets = append(comets, w.Spawn(Trail{Lifetime: 9.5 / 60}, transform.Position{Y: float32(y)}, motion.Velocity{X: 120}))
	}
	if err := app.Step(30); err != nil {
		t.Fatal(err)
	}
	for y, e := range comets {
		h, _ := archetypes.NewReader[history](w).Get(e)
		if len(h.prints) != 11 {
			t.Fatalf("a trail of nine and a half ticks has the points %v", h.prints)
		}
		for i, p := range h.prints {
			if p.at.Y != float32(y) || p.at.X != float32(40+2*i) {
				t.Errorf("point %d of trail %d is at %v", i, y, p.at)
			}
		}
	}
}
