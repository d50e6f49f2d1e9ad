package bench

import (
	"testing"

	"github.com/dop251/goja"
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/js"
	"github.com/weft-engine/weft/systems/transform"
)

const (
	jsWalk = `
function update(entity, dt) {
  const p = world.get(entity, "transform.Position");
  world.set(entity, "transform.Position", { x: p.x + 60 * dt, y: p.y });
}`
	jsBatchWalk = `
function update(entity, dt) {
  const rows = world.select("transform.Position");
  rows.set("transform.Position", "x", rows.get("transform.Position", "x").add(60 * dt));
  rows.set("transform.Position", "y", rows.get("transform.Position", "y"));
}`
)

func jsScripts(b *testing.B) {
	language{js.Package{}, jsWalk, jsBatchWalk, bareJS, func(w *archetypes.World, text string) (any, error) {
		source, err := js.Compile("walk.js", text)
		return js.Script{Source: assets.NewOf[js.Source](w).Add("walk.js", source)}, err
	}}.run(b)
}

// bareJS is the same update in goja alone, over a slice.
func bareJS(b *testing.B) trial {
	type move struct {
		entity int64
		to     transform.Position
	}
	positions, queue := make([]transform.Position, scriptedWalkers), []move(nil)
	for i := range positions {
		positions[i] = transform.Position{X: 0.5, Y: float32(i)}
	}
	vm := goja.New()
	world := vm.NewObject()
	must(b, world.Set("get", func(c goja.FunctionCall) goja.Value {
		at, o := positions[c.Argument(0).ToInteger()], vm.NewObject()
		// A new object takes any property.
		_, _ = o.Set("x", at.X), o.Set("y", at.Y)
		return o
	}))
	must(b, world.Set("set", func(c goja.FunctionCall) goja.Value {
		o := c.Argument(2).ToObject(vm)
		queue = append(queue, move{c.Argument(0).ToInteger(), transform.Position{X: float32(o.Get("x").ToFloat()), Y: float32(o.Get("y").ToFloat())}})
		return goja.Undefined()
	}))
	must(b, vm.Set("world", world))
	_, err := vm.RunString(jsWalk)
	must(b, err)
	update, _ := goja.AssertFunction(vm.Get("update"))
	delta := vm.ToValue(1.0 / 60)
	return trial{run: func() {
		for i := range positions {
			if _, err := update(goja.Undefined(), vm.ToValue(i), delta); err != nil {
				b.Fatal(err)
			}
		}
		for _, m := range queue {
			positions[m.entity] = m.to
		}
		queue = queue[:0]
	}}
}
