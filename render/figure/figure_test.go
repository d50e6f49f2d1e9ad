package figure_test

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/figure"
	"github.com/weft-engine/weft/render/gpu"
	"github.com/weft-engine/weft/render/rendertest"
	"github.com/weft-engine/weft/systems/motion"
	"github.com/weft-engine/weft/systems/transform"
)

// Bar is a row of unit squares, from its entity's position to the right.
type Bar struct {
	Length   int
	Z        float32
	Color    render.Color
	Material render.Material
}

const barWGSL = `
// Each element is a square's right edge, so zero is none.
@group(1) @binding(3) var<storage, read> elements: array<f32>;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(flat) color: vec4f,
    @location(1) @interpolate(flat) slot: u32,
}

@vertex
fn vertex_main(@builtin(vertex_index) vertex: u32, @location(0) block: u32) -> Varyings {
    let figure = figure_of(block);
    let right = elements[block * 4u + vertex / 6u];
    let corner = vec2f(f32(0x16u >> (vertex % 6u) & 1u), f32(0x34u >> (vertex % 6u) & 1u)) * min(right, 1.0);
    return Varyings(to_clip(figure_point(figure, vec2f(right - 1.0, 0.0) + corner)), figure.color, figure.slot);
}

fn item_image(uv: vec2f) -> vec4f { return vec4f(1.0); }

@fragment
fn fragment_main(in: Varyings) -> @location(0) vec4f {
    return shade(figure_surface(in.slot, vec4f(in.color.rgb * in.color.a, in.color.a), vec2f(), in.clip.xy));
}`

// bars is the package that draws them.
type bars struct {
	set                  *figure.Set
	fills, drops, detail int
}

type barState struct{ length int }

func (*bars) Info() core.Info {
	return core.Info{Name: "bars", Needs: []core.Package{render.Package{}, motion.Package{}}}
}

func (b *bars) Register(r *core.Registrar) {
	core.Component[Bar](r)
	core.Require[Bar, transform.Position](r)
	render.System(r, render.Prepare, func(f *render.Frame, of *figure.Of[Bar, barState]) {
		if f.Fresh {
			var err error
			if b.set, err = figure.NewSet(f, figure.Options{Label: "bars", Source: barWGSL, BlockBytes: 16, BlockVertices: 24, Zooms: true}); err != nil {
				f.Fail(err)
				return
			}
		}
		of.Update(b.set, b)
	})
	r.System(phases.Startup, func(materials *assets.Of[render.Shading]) {
		materials.Add("painted", &render.Shading{
			Source: "fn material(s: Surface) -> Surface { var r = s; r.color = s.params[0]; return r; }",
			Params: []render.ParamSlot{{Name: "paint", Size: 4}}, Defaults: [16]float32{0, 0, 1, 1},
		})
	})
}

func (b *bars) Build(f *figure.Figure, bar *Bar, s *barState) {
	f.Z, f.Color, f.Material, f.Bounds = bar.Z, bar.Color, bar.Material, geom.Rect{Max: geom.Vec2{X: float32(bar.Length), Y: 1}}
	if b.detail = f.Detail(); s.length == bar.Length {
		return
	}
	b.fills, s.length = b.fills+1, bar.Length
	f.Clear()
	for i := range bar.Length {
		f.Add(0, gpu.Bytes([]float32{float32(i + 1)}))
	}
}

func (b *bars) Drop(*barState) { b.drops++ }

var red, green, blue = render.RGB(255, 0, 0), render.RGB(0, 255, 0), render.RGB(0, 0, 255)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestFiguresFollowTheirEntities(t *testing.T) {
	b := new(bars)
	g := rendertest.Start(t, "32x32", b)
	w := g.World()
	long := w.Spawn(Bar{Length: 10, Color: red, Z: 1}, transform.Position{X: -8}, transform.Scale{X: 1, Y: 2}, motion.Velocity{})
	w.Spawn(Bar{Length: 3, Color: green}, transform.Position{X: 2, Y: 4}, transform.Rotation{Angle: math.Pi / 2}, transform.Parent{Entity: long})
	work := g.Work(func() {
		shot := g.Shot()
		shot.ExpectOnly(image.Rect(8, 14, 18, 16), red)
		shot.ExpectOnly(image.Rect(8, 5, 10, 8), green)
	})
	if work.Draws != 1 {
		t.Errorf("two figures took %d draw calls", work.Draws)
	}
	must(t, g.Step(2))
	if work := g.Work(func() { must(t, g.Step(2)) }); work.Uploads != 0 || work.Sorted != 0 {
		t.Errorf("standing still cost %+v", work)
	}

	must(t, archetypes.NewAccessor[motion.Velocity](w).Set(long, motion.Velocity{X: 8 * 60}))
	g.Frame(time.Second/60+time.Second/240).ExpectOnly(image.Rect(10, 14, 20, 16), red)
	g.Frame(time.Second/120).ExpectOnly(image.Rect(14, 14, 24, 16), red)
	if allocations := testing.AllocsPerRun(3, func() { must(t, g.Advance(time.Second/200)) }); allocations > 0 && !racing {
		t.Errorf("a frame allocates %v times", allocations)
	}
	if b.fills != 2 || b.drops != 0 {
		t.Errorf("two figures were filled %d times and dropped %d times", b.fills, b.drops)
	}

	must(t, g.Step(20))
	if shown := g.Renderer.Stats().Shown; shown != 0 {
		t.Errorf("%d blocks are queued far outside the view", shown)
	}
	must(t, w.Despawn(long))
	w.Spawn(render.Camera{Zoom: 3})
	painted := w.Spawn(Bar{Length: 1, Material: assets.Named[render.Shading]("painted")})
	g.Shot().ExpectOnly(image.Rect(16, 13, 19, 16), blue)
	must(t, archetypes.NewAccessor[render.Params](w).Add(painted, render.Params{Values: []render.Param{{Name: "paint", Color: green}}}))
	g.Shot().ExpectOnly(image.Rect(16, 13, 19, 16), green)
	if b.drops != 2 || b.detail != 2 {
		t.Errorf("%d were dropped, and the detail at a zoom of 3 is %d", b.drops, b.detail)
	}

	g.Renderer.Close()
	g.Shot().ExpectOnly(image.Rect(16, 13, 19, 16), green)
}

func TestRandomChangesDrawWhatTheWorldHolds(t *testing.T) {
	g := rendertest.Start(t, "32x32", new(bars))
	w, random := g.World(), rand.New(rand.NewPCG(1, 2))
	access, layers := archetypes.NewAccessor[Bar](w), archetypes.NewAccessor[render.Layer](w)
	w.Spawn(render.Camera{Layers: 1})
	for range archetypes.ChunkRows - 5 {
		w.Spawn(Bar{Length: 1}, transform.Position{X: 1e4})
	}
	var rows [32]archetypes.Entity
	for range 40 {
		for range 6 {
			row := random.IntN(len(rows))
			bar := Bar{Length: random.IntN(30), Color: render.RGB(255, uint8(row), 0)}
			switch e := rows[row]; {
			case !access.Alive(e):
				rows[row] = w.Spawn(bar, transform.Position{X: -16, Y: float32(15 - row)})
			case random.IntN(4) == 0:
				must(t, w.Despawn(e))
			case random.IntN(3) == 0:
				must(t, layers.Add(e, render.Layer{Index: uint8(random.IntN(2))}))
			default:
				must(t, access.Set(e, bar))
			}
		}
		shot := g.Shot()
		for row, e := range rows {
			bar, _ := access.Get(e)
			want := image.Rect(0, row, bar.Length, row+1)
			if layer, _ := layers.Get(e); bar.Length == 0 || layer.Index != 0 {
				want = image.Rectangle{}
			}
			shot.ExpectOnly(want, render.RGB(255, uint8(row), 0))
		}
	}
}
