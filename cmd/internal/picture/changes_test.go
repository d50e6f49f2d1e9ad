package picture

import (
	"bytes"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/light"
	"github.com/weft-engine/weft/packages/particles"
	"github.com/weft-engine/weft/packages/post"
	"github.com/weft-engine/weft/packages/rewind"
	"github.com/weft-engine/weft/packages/saves"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/packages/window/windowtest"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/rendertest"
	"github.com/weft-engine/weft/systems/motion"
	"github.com/weft-engine/weft/systems/transform"
)

func set[T any](s *stage, e archetypes.Entity, value T) {
	s.t.Helper()
	s.must(archetypes.NewAccessor[T](s.World()).Set(e, value))
}

// testChanges changes one thing at a time around items that stay as they are, and so may have been cached.
func testChanges(s *stage) {
	w := s.World()
	group, camera := w.Spawn(render.SortGroup{}, render.Layer{Index: 1}), w.Spawn(render.Camera{Layers: 1 << 0})
	roots := s.addRow(0, look{color: white, material: "dye.wgsl"}, render.Layer{Index: 1}, dyed(green))
	s.addRow(1, look{color: green}, transform.Parent{Entity: group})
	w.Spawn(transform.Position{Y: cell(0, 1).Y}, sprite.Sprite{Width: side, Height: pitch, Z: -1}, sprite.Tint{Color: red})
	check := func(when string, first, second render.Color) {
		s.t.Helper()
		s.shot()
		picture := s.shot()
		s.expectRow(picture, 0, first, when)
		s.expectRow(picture, 1, second, when+", in a group")
	}
	check("on a layer that no view shows", background, red)
	set(s, camera, render.Camera{})
	check("once the camera shows the layer", green, green)

	set(s, group, render.SortGroup{Z: -2})
	for _, e := range roots {
		set(s, e, dyed(blue))
	}
	check("with a new parameter and a new z", blue, red)

	set(s, group, render.Layer{Interface: true})
	set(s, camera, transform.Position{X: 1000})
	s.expectRow(s.shot(), 0, background, "with the camera away")
	s.expectRow(s.shot(), 1, green, "with the group on the interface")
	for _, e := range roots {
		set(s, e, dyed(red))
	}
	s.shot()
	set(s, camera, transform.Position{})
	check("changed while out of view", red, green)

	for _, e := range roots {
		set(s, e, render.Layer{Index: 2})
	}
	set(s, camera, render.Camera{Layers: 1 << 1})
	check("moved to another layer", background, green)
}

// testMotion wants every kind at the same place between two ticks, alone and under a turned parent.
func testMotion(s *stage) {
	fall := motion.Velocity{Y: -2 * pitch * 60}
	// The second row's trail passes behind the first row.
	s.addRow(0, look{color: green, z: 1}, fall)
	s.addRow(7, look{color: blue}, transform.Parent{Entity: s.World().Spawn(transform.Rotation{Angle: math.Pi}, fall)})
	s.shot()
	picture := s.Frame(time.Second * 3 / 120)
	for i, k := range kinds {
		if k.name != "trail" {
			s.expect(picture, cell(i, 5), green, "the %s, halfway through its third tick", k.name)
			s.expect(picture, cell(9-i, 7), blue, "the %s, under a parent", k.name)
		}
	}
}

func testReload(s *stage) {
	if !full {
		s.t.Skip("WEFT_FULL is not set")
	}
	s.addRow(0, look{color: white, material: "live.wgsl"}, dyed(green))
	s.expectRow(s.shot(), 0, green, "at first")
	s.addRow(1, look{color: white, material: "live.wgsl"})
	s.expectRow(s.shot(), 1, red, "with the default")
	reload := func(source string, arrived func() bool) {
		s.must(os.WriteFile(filepath.Join(s.folder, "live.wgsl"), []byte(source), 0o666))
		windowtest.Until(s.t, "the material reloads", func() bool {
			s.must(s.Step(1))
			return arrived()
		})
	}
	reload("//! param before: vec4\n"+strings.Replace(files["live.wgsl"], "#ff0000", "#0000ff", 1), func() bool {
		_, count := s.Shot().Find(blue)
		return count > 0
	})
	picture := s.shot()
	s.expectRow(picture, 0, green, "after its parameter has moved")
	s.expectRow(picture, 1, blue, "with a new default")
	reload(strings.Replace(files["live.wgsl"], "var out", "var in", 1), func() bool { return len(s.Errors()) > 0 })
	s.expectRow(s.Shot(), 1, blue, "after a mistake")
	if errs := s.Errors(); len(errs) != 1 || !strings.Contains(errs[0].Error(), "live.wgsl:2") {
		s.t.Errorf("the mistake on line 2 is reported as %q", errs)
	}
}

// testLingeringParticles wants them to stay on the layer that their group gave them.
func testLingeringParticles(s *stage) {
	w := s.World()
	w.Spawn(render.Camera{}, transform.Position{X: 1000})
	group := w.Spawn(render.SortGroup{}, render.Layer{Interface: true})
	w.Spawn(particles.Emitter{Effect: particles.Named(effectFile(look{})), Linger: true}, transform.Parent{Entity: group})
	s.expect(s.shot(), geom.Vec2{}, white, "the particle")
	s.must(w.Despawn(group))
	s.expect(s.shot(), geom.Vec2{}, white, "the particle, after its emitter")
}

func testSteadyFrame(s *stage) {
	s.addRow(0, look{color: paint}, s.arrange(setting{lit: true, halved: true, masked: true, split: true})...)
	s.addRow(1, look{color: paint, material: "dye.wgsl"}, render.Layer{Interface: true}, dyed(dye), motion.Velocity{X: 1})
	s.shot()
	// This passes a snapshot of rewind's, and lets the trails grow their lists.
	s.must(s.Step(61 - s.Ticks()%60))
	if n := testing.AllocsPerRun(10, func() { s.must(s.Step(1)) }); n != 0 && !racing {
		s.t.Errorf("a frame allocates %v times", n)
	}
}

func testUnusedFeatures(s *stage) {
	s.World().Spawn(sprite.Sprite{})
	s.shot()
	if work := s.Work(func() { s.must(s.Step(1)) }); work.Passes != 1 || work.Draws != 1 {
		s.t.Errorf("with every package linked, one sprite takes %+v", work)
	}
}

// testHistory wants the same picture from a new device, a rewind, a saved game and a dump.
func testHistory(s *stage) {
	more := s.arrange(setting{lit: true, halved: true, masked: true, split: true})
	s.addRow(0, look{color: paint}, more...)
	s.addRow(1, look{color: paint, material: "dye.wgsl"}, render.Layer{Interface: true}, dyed(dye))
	s.World().Spawn(light.Occluder{Width: 4, Height: 4}, transform.Position{Y: -30})
	s.World().Spawn(light.Point{Radius: 20}, light.Static{}, transform.Position{X: 10, Y: -30})
	s.World().Spawn(sprite.Sprite{Width: 60, Height: 40}, transform.Position{Y: -30})
	s.shot()
	requests := archetypes.Resource[saves.Requests](s.World())
	requests.Save("slot", saves.Details{})
	want := s.shot()
	s.expectRow(want, 0, times(materials[0].want(lamp, background), half), "at first")
	same := func(when string, trails bool) {
		s.t.Helper()
		sameExceptTrails(s, when, s.Shot(), want, trails)
	}
	if full {
		s.Renderer.Close()
		same("on a new device", true)
		s.must(s.Renderer.Open(nil))
	}

	var dump bytes.Buffer
	s.must(s.Dump(&dump))
	// The package keeps one tick in 60, and goes back to before what is asked.
	s.must(s.Step(60 - s.Ticks()%60 + 1))
	s.clear()
	s.World().Spawn(post.Effects{{Pixelate: &post.Pixelate{}}}, transform.Position{})
	s.expectRow(s.shot(), 0, background, "when all is gone")
	archetypes.Resource[rewind.Request](s.World()).Ticks = 1
	s.must(s.Step(1))
	same("after a rewind", false)

	s.clear()
	s.shot()
	archetypes.Resource[saves.Requests](s.World()).Load("slot")
	s.shot()
	same("after a load", false)

	scene := filepath.Join(s.folder, "dump.scene.json")
	s.must(os.WriteFile(scene, dump.Bytes(), 0o666))
	if full {
		s.start("--scene", scene)
		s.shot()
		same("from a dump", false)
	}
}

// sameExceptTrails can leave out the trails' cells, since their history is no part of the simulation.
func sameExceptTrails(s *stage, when string, got, want rendertest.Picture, trails bool) {
	s.t.Helper()
	left := side/2 + int(cell(3, 0).X) - pitch/2
	for y := range side {
		for x := range side {
			if (trails || x < left || x >= left+pitch) && !near(got.RGBAAt(x, y), want.RGBAAt(x, y)) {
				s.t.Errorf("%s, pixel (%d, %d) is %v, want %v", when, x, y, got.RGBAAt(x, y), want.RGBAAt(x, y))
				return
			}
		}
	}
}
