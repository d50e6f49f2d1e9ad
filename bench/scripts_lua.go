package bench

import (
	"context"
	"testing"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/lua"
	"github.com/weft-engine/weft/systems/transform"
	glua "github.com/yuin/gopher-lua"
)

const (
	luaWalk = `
function update(entity, dt)
  local p = world.get(entity, "transform.Position")
  world.set(entity, "transform.Position", {x = p.x + 60 * dt, y = p.y})
end`
	luaBatchWalk = `
function update(entity, dt)
  local rows = world.select("transform.Position")
  rows:set("transform.Position", "x", rows:get("transform.Position", "x") + 60 * dt)
  rows:set("transform.Position", "y", rows:get("transform.Position", "y"))
end`
)

func luaScripts(b *testing.B) {
	language{lua.Package{}, luaWalk, luaBatchWalk, bareLua, func(w *archetypes.World, text string) (any, error) {
		source, err := lua.Compile("walk.lua", text)
		return lua.Script{Source: assets.NewOf[lua.Source](w).Add("walk.lua", source)}, err
	}}.run(b)
}

// bareLua is the same update in gopher-lua alone, over a slice.
func bareLua(b *testing.B) trial {
	type move struct {
		entity int
		to     transform.Position
	}
	positions, queue := make([]transform.Position, scriptedWalkers), []move(nil)
	for i := range positions {
		positions[i] = transform.Position{X: 0.5, Y: float32(i)}
	}
	l := glua.NewState()
	ctx, cancel := context.WithTimeout(b.Context(), time.Hour)
	b.Cleanup(cancel)
	l.SetContext(ctx)
	l.SetGlobal("world", l.SetFuncs(l.NewTable(), map[string]glua.LGFunction{
		"get": func(l *glua.LState) int {
			at, t := positions[l.CheckInt(1)], l.CreateTable(0, 2)
			t.RawSetString("x", glua.LNumber(at.X))
			t.RawSetString("y", glua.LNumber(at.Y))
			l.Push(t)
			return 1
		},
		"set": func(l *glua.LState) int {
			t := l.CheckTable(3)
			x, y := glua.LVAsNumber(t.RawGetString("x")), glua.LVAsNumber(t.RawGetString("y"))
			queue = append(queue, move{l.CheckInt(1), transform.Position{X: float32(x), Y: float32(y)}})
			return 0
		},
	}))
	must(b, l.DoString(luaWalk))
	update, delta := glua.P{Fn: l.GetGlobal("update"), Protect: true}, glua.LValue(glua.LNumber(1.0/60))
	return trial{run: func() {
		for i := range positions {
			if err := l.CallByParam(update, glua.LNumber(i), delta); err != nil {
				b.Fatal(err)
			}
		}
		for _, m := range queue {
			positions[m.entity] = m.to
		}
		queue = queue[:0]
	}}
}
