package boundary

import (
	"bytes"
	"fmt"
	"math"
	"reflect"
	"sync"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/schema"
)

// A Game is an app as the boundary sees it. Its methods are the functions of weft.h, and a nil string is NULL.
type Game struct {
	mutex  sync.Mutex
	closed bool
	app    *core.App
	world  *archetypes.World
	names  *core.Names
}

func newGame(app *core.App) *Game {
	return &Game{app: app, world: app.World(), names: core.NewNames(app.World())}
}

// failure returns what has ended the game, after which its world may be in the middle of a tick.
func (g *Game) failure() error { return g.app.Step(0) }

// Step runs ticks.
func (g *Game) Step(ticks uint64) error {
	if ticks > math.MaxInt32 {
		return failf(BadArgument, "ticks is %d, and must be from 0 to %d", ticks, math.MaxInt32)
	}
	before := g.app.Ticks()
	if err := g.app.Step(int(ticks)); err != nil {
		return err
	}
	if run := g.app.Ticks() - before; run < int(ticks) {
		return failf(Ended, "the game has ended; %d of the %d ticks were run", run, ticks)
	}
	return nil
}

// Call calls a command, and returns its result.
func (g *Game) Call(name string, args *string) ([]byte, error) {
	c, err := g.app.Registry().Command(name)
	if err != nil {
		return nil, coded{NotFound, err}
	} else if err := g.failure(); err != nil {
		return nil, err
	}
	value := reflect.New(c.Args.Go).Elem()
	if args != nil {
		data, err := parse("args", *args)
		if err == nil {
			err = c.Args.Assign(value, data)
		}
		if err != nil {
			return nil, failf(BadArgument, "command %s: %w", name, err)
		}
	}
	result, err := g.app.Call(name, value.Interface())
	if err != nil {
		return nil, err
	} else if c.Result == nil {
		return []byte("null"), nil
	}
	// A result of an interface type has lost that type by now.
	typed := reflect.New(c.Result.Go).Elem()
	if result != nil {
		typed.Set(reflect.ValueOf(result))
	}
	return encode(name, c.Result, typed)
}

// Hash returns the simulation's.
func (g *Game) Hash() (uint64, error) { return g.app.Hash() }

// Describe returns the registry.
func (g *Game) Describe() ([]byte, error) {
	var out bytes.Buffer
	err := g.app.Registry().Describe(&out)
	return out.Bytes(), err
}

// Problems returns the list of those that have been reported.
func (g *Game) Problems() ([]byte, error) {
	var w schema.Writer
	w.Raw("[")
	for i, problem := range g.app.Errors() {
		if i > 0 {
			w.Raw(", ")
		}
		w.Text(problem.Error())
	}
	w.Raw("]")
	return w.Bytes, nil
}

func encode(name string, t *schema.Type, value reflect.Value) ([]byte, error) {
	w := schema.Writer{Unsaved: true}
	if err := w.Value(t, value); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return w.Bytes, nil
}
