package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/physics"
	"github.com/weft-engine/weft/systems/input"
	"github.com/weft-engine/weft/systems/transform"
)

var full = os.Getenv("WEFT_FULL") != ""

// TestMain is the game itself when a test starts it again, in a window.
func TestMain(m *testing.M) {
	if os.Getenv("WICK_CHILD") != "" {
		main()
		return
	}
	// The tests are in English, whatever the machine speaks.
	_ = os.Setenv("LANGUAGE", "en")
	m.Run()
}

// A player plays a headless game with raw keys.
type player struct {
	*input.Live
	*core.App
	t *testing.T
}

// flags keeps a game to a data folder of the test's own.
func flags(data string, more ...string) []string {
	return append([]string{"--headless", "--watch=false", "--data-dir", data}, more...)
}

func start(t *testing.T, data string, more ...string) player {
	t.Helper()
	app, err := core.New(flags(data, more...), wick{})
	if err != nil {
		t.Fatal(err)
	}
	return join(t, app)
}

func join(t *testing.T, app *core.App) player {
	p := player{archetypes.Resource[input.Live](app.World()), app, t}
	t.Cleanup(p.leave)
	return p
}

func (p player) leave() {
	p.t.Helper()
	if err := p.Close(); err != nil || len(p.Errors()) > 0 {
		p.t.Error(err, p.Errors())
	}
}

// startIn returns a game at the start of a level.
func startIn(t *testing.T, level Level) player {
	t.Helper()
	p := start(t, t.TempDir())
	p.wait(3)
	p.enter(level)
	return p
}

func (p player) enter(level Level) {
	p.t.Helper()
	resource[Journey](p).Level = level
	resource[screens](p).Go(Loading)
	p.reach(Loading)
	p.reach(Playing)
	p.wait(1)
}

func resource[T any](p player) *T { return archetypes.Resource[T](p.World()) }

func (p player) find(name core.Name) archetypes.Entity {
	e, _ := core.NewNames(p.World()).Find(name)
	return e
}

func get[T any](p player, name core.Name) T {
	v, _ := archetypes.NewReader[T](p.World()).Get(p.find(name))
	return v
}

func (p player) at(name core.Name) geom.Vec2 { return geom.Vec2(get[transform.Position](p, name)) }
func (p player) mood() Mood                  { return get[Hero](p, "hero").Mood }
func (p player) grounded() bool              { return get[physics.Footing](p, "hero").Grounded }

// put moves the hero, and lets physics see that.
func (p player) put(x, y float32) {
	p.t.Helper()
	p.must(archetypes.NewAccessor[transform.Position](p.World()).Set(p.find("hero"), transform.Position{X: x, Y: y}))
	p.wait(1)
}

func (p player) must(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

func (p player) wait(ticks int) {
	p.t.Helper()
	p.must(p.Step(ticks))
}

func (p player) hold(b input.Button, ticks int) {
	p.t.Helper()
	p.Press(b)
	p.wait(ticks)
	p.Release(b)
}

// tap presses each button in turn, and leaves a menu the time to answer.
func (p player) tap(buttons ...input.Button) {
	p.t.Helper()
	for _, b := range buttons {
		p.hold(b, 1)
		p.wait(4)
	}
}

func (p player) until(what string, done func() bool) {
	p.t.Helper()
	for range 600 {
		if done() {
			return
		}
		p.wait(1)
	}
	p.t.Fatalf("waited in vain for %s: the hero is at %v, with %+v; errors: %v", what, p.at("hero"), get[Hero](p, "hero"), p.Errors())
}

func (p player) reach(screen Screen) {
	p.t.Helper()
	p.until("the screen "+Title.Names()[screen], func() bool { return resource[screens](p).Current == screen })
}

func exists(path ...string) bool {
	_, err := os.Stat(filepath.Join(path...))
	return err == nil
}
