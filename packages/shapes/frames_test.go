package shapes_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/shapes"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/motion"
	"github.com/weft-engine/weft/systems/transform"
)

// squares returns each kind of shape but the trail, as a square of side 32.
func squares(color render.Color, z float32, ySort, hidden bool, material render.Material) []any {
	return []any{
		shapes.Line{Points: []geom.Vec2{v(-16, 0), v(16, 0)}, Width: 32, Color: color, Z: z, YSort: ySort, Hidden: hidden, Material: material},
		shapes.Mesh{Positions: square, Indices: []uint32{0, 1, 2, 0, 2, 3}, Color: color, Z: z, YSort: ySort, Hidden: hidden, Material: material},
		shapes.NineSlice{Color: color, Z: z, YSort: ySort, Hidden: hidden, Material: material},
		shapes.Tiled{Color: color, Z: z, YSort: ySort, Hidden: hidden, Material: material},
		shapes.Path{Data: "M-16-16h32v32h-32z", Color: color, Z: z, YSort: ySort, Hidden: hidden, Material: material},
	}
}

type everyShape struct {
	Line      []shapes.Line      `weft:"optional"`
	Mesh      []shapes.Mesh      `weft:"optional"`
	NineSlice []shapes.NineSlice `weft:"optional"`
	Tiled     []shapes.Tiled     `weft:"optional"`
	Path      []shapes.Path      `weft:"optional"`
}

func (s stage) steady(what string, frame func()) {
	s.Helper()
	for range 20 {
		frame()
	}
	if allocations := testing.AllocsPerRun(5, frame); allocations > 0 && !racing {
		s.Errorf("a frame of %s allocates %v times", what, allocations)
	}
}

var frameCases = []drawingCase{
	{"each kind takes its place among sprites", func(s stage) {
		for kind := range 5 {
			for _, c := range []struct {
				z, y          float32
				ySort, hidden bool
				material      render.Material
				want          render.Color
			}{
				{z: 1, y: -1, want: red}, {z: -1, want: green}, {z: 1, hidden: true, want: green},
				{y: -1, ySort: true, want: red}, {y: 1, ySort: true, want: green}, {z: 1, material: render.Additive, want: yellow},
			} {
				s.clear()
				s.world.Spawn(sprite.Sprite{YSort: true}, sprite.Tint{Color: green}, transform.Position{Y: c.y})
				s.world.Spawn(squares(red, c.z, c.ySort, c.hidden, c.material)[kind])
				if c.ySort {
					c.want = map[render.Color]render.Color{red: green, green: red}[c.want]
				}
				s.shot().each(0, func(at geom.Vec2) (render.Color, bool) { return c.want, at.Length() < 10 })
			}
		}
	}},
	{"shapes turn with the camera, except on the interface", func(s stage) {
		for _, shape := range squares(white, 0, false, false, 0) {
			s.clear()
			s.world.Spawn(render.Camera{Zoom: 0.5}, transform.Rotation{Angle: math.Pi / 2}, transform.Position{X: 1000})
			e := s.world.Spawn(shape, transform.Position{X: 1020}, transform.Scale{X: 1, Y: 0.5})
			s.shot().shows(box(-4, -18, 4, -2, white))
			s.must(s.world.Add(e, render.Layer{Interface: true}))
			set(s, e, transform.Position{X: 4})
			s.shot().shows(box(-12, -8, 20, 8, white))
		}
	}},
	{"unchanged shapes cost nothing", func(s stage) {
		var all []archetypes.Entity
		for range 20 {
			for _, shape := range squares(half, 0, false, false, 0) {
				all = append(all, s.world.Spawn(shape, motion.Velocity{}, transform.Scale{X: 0.1, Y: 0.1}))
			}
		}
		long := shapes.Line{Points: randomPoints(rand.New(rand.NewPCG(9, 9)), 2000, 3)}
		all = append(all, s.world.Spawn(long, motion.Velocity{}, transform.Position{X: 36}))
		s.must(s.Step(2))
		q := archetypes.NewQuery[everyShape](s.world)
		frame := func() {
			for c := range q.Chunks() {
				_ = c
			}
			s.must(s.Advance(time.Second/60 + 1))
		}
		s.steady("still shapes", frame)
		if work := s.Work(frame); work.Uploads != 0 || work.Sorted != 0 || work.Draws != 1 {
			s.Errorf("standing still cost %+v", work)
		}
		for _, e := range all {
			set(s, e, motion.Velocity{X: 1})
		}
		s.steady("moving shapes", frame)
		if work := s.Work(frame); work.UploadedBytes > 32<<10 || work.Sorted != 0 {
			s.Errorf("moving cost %+v, which is more than the poses", work)
		}
	}},
	{"changing shapes make no garbage", func(s stage) {
		positions := slices.Clone(square)
		s.world.Spawn(shapes.Mesh{Positions: positions, Indices: []uint32{0, 1, 2, 0, 2, 3}})
		s.world.Spawn(shapes.Line{Points: positions, Widths: []float32{1, 2, 0}, Z: -1, Color: black})
		s.world.Spawn(shapes.Path{Data: "M-9 0a9 9 0 0 0 18 0", Width: 1, Dashes: []float32{2}, Z: -1, Color: black})
		hub := s.world.Spawn(motion.Spin{Speed: 20})
		s.world.Spawn(shapes.Trail{Lifetime: 0.1, Z: -1, Color: black}, transform.Parent{Entity: hub}, transform.Position{X: 20})
		q := archetypes.NewQuery[everyShape](s.world)
		s.steady("changing shapes", func() {
			for c := range q.Chunks() {
				for i := range c.Mesh {
					c.Mesh[i].Positions[0].X++
					c.Mesh[i].Positions[3].X++
				}
				for i := range c.Path {
					c.Path[i].DashOffset++
				}
			}
			s.must(s.Advance(time.Second/60 + 1))
		})
		s.shot().shows(box(10, -16, 16, 16, white))
	}},
	{"a stream of trails makes no garbage", func(s stage) {
		type bullet struct {
			Trail    shapes.Trail
			Velocity motion.Velocity
		}
		spawner := archetypes.NewSpawner[bullet](s.world)
		var flying [4]archetypes.Entity
		next := 0
		s.steady("bullets", func() {
			if next = (next + 1) % len(flying); flying[next] != 0 {
				s.must(s.world.Despawn(flying[next]))
			}
			flying[next] = spawner.Spawn(bullet{Velocity: motion.Velocity{X: 100}})
			s.must(s.Step(1))
		})
	}},
	// This is last, since from here on the view's clock is uploaded in each frame.
	{"a material has each kind's uv and parameters", func(s stage) {
		material := assets.NewOf[render.Shading](s.world).Add("uv", &render.Shading{
			Source: "fn material(s: Surface) -> Surface { var r = s; r.color = vec4f(s.uv, s.params[0].x * s.tint.b, 1.0); return r; }",
			Params: []render.ParamSlot{{Name: "blue", Size: 1}}, Defaults: [16]float32{0.5},
		})
		for _, shape := range squares(grey(0.5), 0, false, false, material) {
			s.only(shape).shows(laid(-16, -16, 16, 16, func(x, y float32) render.Color { return render.Color{R: x / 32, G: y / 32, B: 0.25} }))
		}
	}},
}
