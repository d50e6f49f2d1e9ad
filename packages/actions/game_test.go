package actions_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/actions"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/input"
	"github.com/weft-engine/weft/systems/transform"
)

var contexts = []actions.Context{
	{
		Name: "foot",
		Actions: []actions.Action{
			{Name: "left", Buttons: []input.Button{input.KeyA, input.LeftStickLeft}, Others: [][]input.Button{{input.KeyLeft}}},
			{Name: "right", Buttons: []input.Button{input.KeyD, input.LeftStickRight}, Others: [][]input.Button{{input.KeyRight}}},
			actions.Bind("up", input.KeyW, input.LeftStickUp),
			actions.Bind("jump", input.KeySpace, input.GamepadSouth, input.KeyZ),
			actions.Bind("pause", input.KeyEscape),
		},
		Axes: []actions.Axis{{Name: "move", Left: "left", Right: "right", Up: "up"}},
	},
	{Name: "car", Off: true, Actions: []actions.Action{actions.Bind("brake", input.KeySpace, input.GamepadLeftTrigger)}},
	{Name: "map", Off: true, Blocks: true, Actions: []actions.Action{actions.Bind("close", input.KeyM)}},
}

type Mood uint8

func (Mood) Names() []string { return []string{"calm", "cross"} }

type Score struct {
	Jumps [2]int
	Mood  Mood
	Typed string
	Enter bool
	Wheel float32
	Place struct{ X, Y float32 }
}

// A game moves the entity "hero", which vanishes at the tenth jump.
type game struct {
	*core.App
	*input.Live
	actions.Controls
	t     *testing.T
	data  string
	in    *actions.Reader
	score *Score
}

func (*game) Info() core.Info {
	return core.Info{Name: "game", Needs: []core.Package{actions.Package{}, input.Package{Players: 2}, transform.Package{}}}
}

type hero struct {
	Entity   archetypes.Entity
	Position *transform.Position
}

func (g *game) Register(r *core.Registrar) {
	actions.Declare(r, contexts[0])
	actions.Declare(r, contexts[1:]...)
	g.score = core.Resource(r, Score{})
	r.System(phases.Startup, func(c *archetypes.Commands) { c.Spawn(core.Name("hero"), transform.Position{}) })
	r.System(phases.ScriptExec, func(in *actions.Reader, raw input.State, score *Score, heroes *archetypes.Rows[hero], c *archetypes.Commands) {
		g.in = in
		for p := range score.Jumps {
			if in.Player(p).Pressed("jump") {
				score.Jumps[p]++
			}
		}
		score.Typed, score.Enter, score.Wheel = score.Typed+raw.Text, raw.Down(input.KeyEnter), score.Wheel+raw.Wheel.Y
		score.Place.X, score.Place.Y = raw.Pointer.X, raw.Pointer.Y
		for h := range heroes.All() {
			h.Position.X += in.Axis("move")
			if h.Position.Y += in.Vector("move").Y; score.Jumps[0] == 10 {
				score.Mood = 1
				c.Despawn(h.Entity)
			}
		}
	}, phases.Named("play"))
}

func open(t *testing.T, data string, args ...string) (*game, error) {
	t.Helper()
	g := &game{t: t, data: data}
	app, err := core.New(append(args, "--data-dir", data), g)
	if err != nil {
		return nil, err
	}
	t.Cleanup(func() { _ = app.Close() })
	g.App, g.Live, g.Controls = app, archetypes.Resource[input.Live](app.World()), *archetypes.Resource[actions.Controls](app.World())
	return g, nil
}

func start(t *testing.T, args ...string) *game {
	t.Helper()
	g, err := open(t, t.TempDir(), args...)
	must(t, err)
	return g
}

func (g *game) restart(args ...string) *game {
	g.t.Helper()
	must(g.t, g.Close())
	next, err := open(g.t, g.data, args...)
	must(g.t, err)
	return next
}

// tick runs one, and describes a player's record.
func (g *game) tick(player int) string {
	g.t.Helper()
	must(g.t, g.Step(1))
	var words []string
	for _, a := range archetypes.Resource[core.Players[actions.State]](g.World())[player].Active {
		word := a.Name + ":"
		for i, is := range []bool{a.Pressed, a.Down, a.Released} {
			if is {
				word += "PDR"[i : i+1]
			}
		}
		if !a.Down && !a.Released {
			word += fmt.Sprintf("%.2f,%.2f", a.Value.X, a.Value.Y)
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

func write(t *testing.T, dir, name, text string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	must(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func contains(t *testing.T, got any, want string) {
	t.Helper()
	if !strings.Contains(fmt.Sprint(got), want) {
		t.Errorf("got %v, want %s", got, want)
	}
}
