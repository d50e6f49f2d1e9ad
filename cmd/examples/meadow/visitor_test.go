package main

import (
	"os"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/terrain"
	"github.com/weft-engine/weft/packages/ui"
	"github.com/weft-engine/weft/systems/input"
)

var full = os.Getenv("WEFT_FULL") != ""

// TestMain is the game itself when a test starts it again.
func TestMain(m *testing.M) {
	if os.Getenv("MEADOW_CHILD") != "" {
		main()
		return
	}
	m.Run()
}

// A visitor plays a headless game with raw keys and the mouse.
type visitor struct {
	*input.Live
	*core.App
	t *testing.T
}

func flags(t *testing.T, more ...string) []string {
	return append([]string{"--headless", "--watch=false", "--data-dir", t.TempDir()}, more...)
}

func start(t *testing.T, more ...string) visitor {
	t.Helper()
	app, err := core.New(flags(t, more...), meadow{})
	if err != nil {
		t.Fatal(err)
	}
	return join(t, app)
}

func join(t *testing.T, app *core.App) visitor {
	v := visitor{archetypes.Resource[input.Live](app.World()), app, t}
	t.Cleanup(v.leave)
	return v
}

func (v visitor) leave() {
	v.t.Helper()
	if err := v.Close(); err != nil || len(v.Errors()) > 0 {
		v.t.Error(err, v.Errors())
	}
}

func resource[T any](v visitor) *T { return archetypes.Resource[T](v.World()) }

func (v visitor) must(err error) {
	v.t.Helper()
	if err != nil {
		v.t.Fatal(err)
	}
}

func (v visitor) wait(ticks int) {
	v.t.Helper()
	v.must(v.Step(ticks))
}

func (v visitor) hold(b input.Button, ticks int) {
	v.Press(b)
	v.wait(ticks)
	v.Release(b)
	v.wait(2)
}

func (v visitor) tap(buttons ...input.Button) {
	for _, b := range buttons {
		v.hold(b, 1)
	}
}

func (v visitor) reach(screen Screen) {
	v.t.Helper()
	for range 200 {
		if resource[screens](v).Current == screen {
			v.wait(2)
			return
		}
		v.wait(1)
	}
	v.t.Fatalf("it is on screen %d, and never came to %d", resource[screens](v).Current, screen)
}

func (v visitor) area(name string) geom.Rect {
	v.t.Helper()
	widgets := ui.NewWidgets(v.World())
	rect, shown := widgets.Rect(widgets.Find(name))
	if !shown {
		v.t.Fatalf("%s is not shown", name)
	}
	return rect
}

// click presses a widget, at parts of its width and height.
func (v visitor) click(name string, across, down float32) {
	v.t.Helper()
	rect := v.area(name)
	v.PointAt(rect.Min.Add(rect.Size().Mul(geom.Vec2{X: across, Y: down})), geom.Vec2{})
	v.tap(input.MouseLeft)
}

func (v visitor) player() player {
	p, _ := archetypes.NewRows[player](v.World()).Single()
	return p
}

func (v visitor) at() geom3.Point { return geom3.Point(*v.player().Position) }

// height is the eye's above the ground.
func (v visitor) height() float64 {
	at := v.at()
	return at.Y - float64(resource[terrain.World](v).Height(at.X, at.Z))
}

func (v visitor) hash() uint64 {
	hash, err := v.Hash()
	v.must(err)
	return hash
}
