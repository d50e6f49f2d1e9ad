package motion_test

import (
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/systems/motion"
	"github.com/weft-engine/weft/systems/transform"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func start(t *testing.T) (*core.App, *archetypes.World) {
	t.Helper()
	app, err := core.New(nil, motion.Package{})
	must(t, err)
	t.Cleanup(func() { must(t, app.Close()) })
	return app, app.World()
}

func TestEveryRowMoves(t *testing.T) {
	app, w := start(t)
	var movers []archetypes.Entity
	for i := range 2*archetypes.ChunkRows + 19 {
		movers = append(movers, w.Spawn(motion.Velocity{X: float32(i), Y: -60}))
	}
	still := []archetypes.Entity{
		w.Spawn(motion.Velocity{X: 1}, archetypes.Disabled{}), w.Spawn(motion.Velocity{X: 1}, archetypes.Presentation{}),
	}
	must(t, app.Step(2))
	positions := archetypes.NewReader[transform.Position](w)
	for i, e := range movers {
		if got, _ := positions.Get(e); got != (transform.Position{X: 2 * float32(float32(i)*(1.0/60)), Y: -2}) {
			t.Fatalf("mover %d is at %v", i, got)
		}
	}
	for _, e := range still {
		if got, ok := positions.Get(e); !ok || got.X != 0 {
			t.Errorf("%v is at %v", e, got)
		}
	}
}

func TestSpinWraps(t *testing.T) {
	for _, speed := range []float32{1, -7, 500} {
		app, w := start(t)
		e, rotations := w.Spawn(motion.Spin{Speed: speed}), archetypes.NewReader[transform.Rotation](w)
		for tick := 1; tick <= 600; tick++ {
			must(t, app.Step(1))
			got, _ := rotations.Get(e)
			off := math.Remainder(float64(got.Angle)-float64(speed)*float64(tick)/60, 2*math.Pi)
			if math.Abs(off) > 1e-3 || got.Angle < -math.Pi || got.Angle > math.Pi {
				t.Fatalf("at %v a second, tick %d: the angle is %v, which is %v off", speed, tick, got.Angle, off)
			}
		}
	}
}

func TestStillChunksAreNotMarked(t *testing.T) {
	app, w := start(t)
	var all []archetypes.Entity
	for range 3 * archetypes.ChunkRows {
		all = append(all, w.Spawn(motion.Velocity{}, motion.Spin{}))
	}
	must(t, errors.Join(w.Add(all[2*archetypes.ChunkRows-1], motion.Velocity{Y: 1}), w.Add(all[len(all)-1], motion.Spin{Speed: 1})))
	q := archetypes.NewQuery[struct {
		Velocity []motion.Velocity `weft:"read"`
		Moved    archetypes.Changes[transform.Position]
		Turned   archetypes.Changes[transform.Rotation]
	}](w)
	var marks [][2]bool
	for range 2 {
		must(t, app.Step(1))
		marks = nil
		for c := range q.Chunks() {
			marks = append(marks, [2]bool{c.Moved.In(0), c.Turned.In(0)})
		}
	}
	if want := [][2]bool{{false, false}, {true, false}, {false, true}}; !slices.Equal(marks, want) {
		t.Errorf("the marks are %v, want %v", marks, want)
	}
}

func TestPush(t *testing.T) {
	app, w := start(t)
	ball, wall := w.Spawn(motion.Velocity{X: 1}), w.Spawn()
	for _, e := range []archetypes.Entity{ball, wall, ball} {
		_, err := app.Call("motion.push", map[string]any{"entity": e, "by": map[string]any{"x": 2, "y": -1}})
		must(t, err)
	}
	must(t, app.Step(1))
	if got, _ := archetypes.NewReader[motion.Velocity](w).Get(ball); got != (motion.Velocity{X: 5, Y: -2}) {
		t.Errorf("the velocity is %v", got)
	}
	if errs := app.Errors(); len(errs) != 1 || !errors.Is(errs[0], archetypes.ErrNoComponent) {
		t.Errorf("the errors are %v", errs)
	}
}
