package bench

import (
	"testing"

	"github.com/dop251/goja"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/js"
	"github.com/weft-engine/weft/systems/transform"
)

const (
	jsWalkers = 20_000
	jsWalk    = `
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
	b.Run("update", func(b *testing.B) { compare(b, jsWalkers, jsGame(b, jsWalk, jsWalkers), bareJS(b)) })
	b.Run("batch", func(b *testing.B) {
		medians := race(b, jsGame(b, jsBatchWalk, 1), jsGame(b, jsWalk, jsWalkers))
		b.ReportMetric(medians[1]/medians[0], "x-faster")
		b.ReportMetric(medians[0]/jsWalkers, "ns/entity")
	})
}

// jsGame is a tick of the walkers, of which some have a script.
func jsGame(b *testing.B, text string, scripted int) trial {
	app, err := core.New([]string{"--headless", "--watch=false"}, transform.Package{}, js.Package{})
	must(b, err)
	source, err := js.Compile("walk.js", text)
	must(b, err)
	script := js.Script{Source: assets.NewOf[js.Source](app.World()).Add("walk.js", source)}
	for i := range jsWalkers {
		if at := (transform.Position{X: 0.5, Y: float32(i)}); i < scripted {
			app.World().Spawn(at, script)
		} else {
			app.World().Spawn(at)
		}
	}
	b.Cleanup(func() {
		if problems := app.Errors(); len(problems) > 0 {
			b.Error(problems[0])
		}
		must(b, app.Close())
	})
	return trial{run: func() { must(b, app.Step(1)) }}
}

// bareJS is the same update in goja alone, over a slice.
func bareJS(b *testing.B) trial {
	type move struct {
		entity int64
		to     transform.Position
	}
	positions, queue := make([]transform.Position, jsWalkers), []move(nil)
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
