package bench

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"runtime"
	"testing"
	"testing/fstest"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/gltf"
	"github.com/weft-engine/weft/packages/mesh"
	"github.com/weft-engine/weft/packages/render3d"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/transform3d"
)

// weedFiles returns a glTF of a strip on a chain of 24 joints, with two clips that turn each of them at 30 keys a second.
func weedFiles() fstest.MapFS {
	const joints, keys = 24, 31
	type object = map[string]any
	var bin []byte
	var views, accessors, nodes, clips []object
	add := func(kind string, component, count int, data any) int {
		start := len(bin)
		bin, _ = binary.Append(bin, binary.LittleEndian, data)
		views = append(views, object{"buffer": 0, "byteOffset": start, "byteLength": len(bin) - start})
		accessors = append(accessors, object{"bufferView": len(views) - 1, "type": kind, "componentType": component, "count": count})
		return len(accessors) - 1
	}
	var times [keys]float32
	for key := range times {
		times[key] = float32(key) / (keys - 1)
	}
	input := add("SCALAR", 5126, keys, times)
	for clip, name := range []string{"sway", "thrash"} {
		var channels, samplers []object
		for joint := range joints {
			var turns [keys]geom3.Quat
			for key, t := range times {
				turns[key] = geom3.AxisAngle(geom3.Vec3{Z: 1}, 0.5*fmath.Sin(float32(2*fmath.Pi*t)+float32(joint*(1+clip))))
			}
			channels = append(channels, object{"sampler": joint, "target": object{"node": joint, "path": "rotation"}})
			samplers = append(samplers, object{"input": input, "output": add("VEC4", 5126, keys, turns)})
		}
		clips = append(clips, object{"name": name, "channels": channels, "samplers": samplers})
	}
	var chain [joints]int
	var positions [2 * joints]geom3.Vec3
	var bound, weights [2 * joints][4]uint8
	for joint := range joints {
		chain[joint], nodes = joint, append(nodes, object{"translation": []float32{0, 0.1, 0}})
		if joint > 0 {
			nodes[joint-1]["children"] = []int{joint}
		}
		for i, x := range []float32{-0.1, 0.1} {
			positions[2*joint+i].X, bound[2*joint+i][0], weights[2*joint+i][0] = x, uint8(joint), 1
		}
	}
	attributes := object{
		"POSITION": add("VEC3", 5126, 2*joints, positions), "JOINTS_0": add("VEC4", 5121, 2*joints, bound), "WEIGHTS_0": add("VEC4", 5121, 2*joints, weights),
	}
	text, _ := json.Marshal(object{
		"asset": object{"version": "2.0"}, "buffers": []object{{"uri": "weed.bin", "byteLength": len(bin)}}, "bufferViews": views, "accessors": accessors,
		"meshes": []object{{"primitives": []object{{"mode": 5, "attributes": attributes}}}}, "skins": []object{{"joints": chain}},
		"nodes": append(nodes, object{"mesh": 0, "skin": 0}), "animations": clips,
	})
	return fstest.MapFS{"weed.gltf": {Data: text}, "weed.bin": {Data: bin}}
}

// weeds plants skinned models in rows, all in view. Those that fade are always between two clips.
type weeds struct {
	count int
	fade  bool
}

func (weeds) Info() core.Info { return core.Info{Name: "weeds", Needs: []core.Package{gltf.Package{}}} }

func (p weeds) Register(r *core.Registrar) {
	core.Needed[assets.Library](r).Mount(weedFiles())
	r.System(phases.Startup, func(w *archetypes.World, models *mesh.Models) {
		w.Spawn(render3d.Camera{}, transform3d.Position{Y: 25, Z: 60})
		for i := range p.count {
			player := gltf.Player{Clip: "sway", Phase: float64(i) / float64(p.count)}
			if p.fade {
				player.Play("thrash", 1e6)
			}
			w.Spawn(gltf.Model{File: models.Load("weed.gltf")}, player, transform3d.Position{X: float64(i%50 - 25), Y: float64(i / 50 % 50)})
		}
	})
}

func (p weeds) start(b *testing.B) *Game {
	g := startGame(b, "1280x720", p)
	must(b, g.app.Step(10))
	if problems := g.app.Errors(); len(problems) > 0 {
		b.Fatal(problems)
	}
	return g
}

func animatedModels(b *testing.B) {
	const count = 1000
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	for _, fade := range []bool{false, true} {
		b.Run(fmt.Sprint("ticks/fading=", fade), func(b *testing.B) {
			g := weeds{count, fade}.start(b)
			tick := trial{run: func() { must(b, g.app.Step(1)) }}
			b.ReportMetric(race(b, tick)[0]/count, "ns/model")
			b.ReportMetric(testing.AllocsPerRun(3, tick.run), "allocs/tick")
		})
	}
	b.Run("frames", func(b *testing.B) {
		g := weeds{count: count}.start(b)
		g.open()
		g.warm()
		b.ReportMetric(race(b, trial{reset: g.renderer.Device().Wait, run: g.advance})[0]/count, "ns/model")
	})
}
