package light_test

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/light"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform"
)

// differ returns the largest difference of any channel, as a part of b's.
func differ(a, b render.Color) float64 {
	part := func(a, b float32) float64 { return math.Abs(float64(a-b)) / float64(b) }
	return max(part(a.R, b.R), part(a.G, b.G), part(a.B, b.B))
}

// agree compares LightAt with the buffer at some random texels, shadow edges aside. There the GPU smooths over a texel,
// and they are known by LightAt's bending sharply within one.
func agree(s stage, points int) {
	s.Helper()
	s.shot()
	buffer, view, at, random := s.buffer(0), *archetypes.Resource[render.View](s.w), light.NewLightAt(s.w), core.NewRand(7)
	edges, worst := 0, 0.0
	for compared := 0; compared < points; {
		x, y := random.IntN(buffer.Width), random.IntN(buffer.Height)
		pixel := v(float32(x)+0.5, float32(y)+0.5)
		want, bend := at.Color(view.ToWorld(pixel), 0), 0.0
		for _, step := range []geom.Vec2{v(1, 0), v(0, 1), v(1, 1), v(1, -1)} {
			bend = max(bend, differ(at.Color(view.ToWorld(pixel.Add(step)), 0).Lerp(at.Color(view.ToWorld(pixel.Sub(step)), 0), 0.5), want))
		}
		if bend > 0.03 {
			if edges++; edges > points/3 {
				s.Fatalf("%d points are on edges, against %d that are not", edges, compared)
			}
			continue
		}
		compared, worst = compared+1, max(worst, differ(buffer.At(x, y), want))
		if !(worst <= 0.02) {
			s.Fatalf("texel (%d, %d) is %#v, and LightAt %#v", x, y, buffer.At(x, y), want)
		}
	}
	s.Logf("the worst of %d points differs by %.2f%%; %d more were on edges", points, 100*worst, edges)
}

func (s stage) enlarge(width, height int) {
	screen := archetypes.Resource[render.Screen](s.w)
	screen.Width, screen.Height = width, height
	s.Cleanup(func() { screen.Width, screen.Height = 64, 64 })
}

func lightAtMatchesTheBuffer(s stage) {
	s.enlarge(330, 300)
	s.spawn(render.Camera{Zoom: 0.9}, position{X: 5, Y: -8}, transform.Rotation{Angle: 0.2})
	for _, components := range everything(addImage(s, s.w, "waves", 16, 8, waves)) {
		s.spawn(components...)
	}
	agree(s, 1000)
}

// crowd has more lights, and more edges for one light, than a workgroup takes at once.
func crowd(s stage) {
	random := core.NewRand(3)
	s.spawn(light.Ambient{Occlusion: 0.5, OcclusionRadius: 90})
	s.spawn(light.Point{Size: 9, Intensity: 2}, position{X: -120})
	for range 300 {
		s.spawn(light.Point{Radius: 14, Intensity: 0.1, NoShadow: true}, position{X: random.Range(-32, 32), Y: random.Range(-32, 32)})
	}
	for range 30 {
		s.spawn(light.Occluder{Shape: light.Circle, Radius: 0.7}, position{X: random.Range(-90, -60), Y: random.Range(-25, 25)})
	}
	agree(s, 60)
}

func faults(s stage) {
	nan, inf := float32(math.NaN()), float32(math.Inf(1))
	cases := map[string][]any{
		"radius is NaN":          {light.Point{Radius: nan}},
		"intensity is -1":        {light.Cone{Intensity: -1}},
		"red is +Inf":            {light.Ambient{Color: render.Color{R: inf}}},
		"angle is not a number":  {light.Sun{Angle: nan}},
		"needs from 3 to 256":    {light.Polygon{Points: make([]geom.Vec2, 2)}},
		"rotation or scale":      {light.Point{}, transform.Scale{X: nan}},
		"chain needs 2":          {light.Occluder{Shape: light.Chain}},
		"there is no shape 9":    {light.Occluder{Shape: 9}},
		"reaches (1e+30, 0)":     {light.Occluder{}, position{X: 1e30}},
		"reaches (NaN, NaN)":     {light.Occluder{Shape: light.Outline, Points: []geom.Vec2{v(0, 0), v(nan, 1), v(1, 1)}}},
		"more than 262144 edges": {light.Occluder{Shape: light.Chain, Points: make([]geom.Vec2, light.MaxEdges+2)}},
		"gone.png":               {light.Ambient{Intensity: 0.25, Cookie: sprite.NewImages(s.w).Handle("gone.png")}},
	}
	s.floor()
	for _, components := range cases {
		s.spawn(components...)
	}
	// These are no faults, and give no light.
	s.spawn(light.Point{}, transform.Scale{X: 1})
	s.spawn(light.Polygon{Points: make([]geom.Vec2, 3)})
	s.spawn(light.Occluder{Shape: light.Outline, Points: make([]geom.Vec2, 3)})
	s.spawn(light.Occluder{}, transform.Scale{})
	for range 2 {
		must(s.T, s.Step(2))
		s.expect(1, func(_, _ float64) render.Color { return grey(0.25) })
	}
	report := fmt.Sprint(s.Errors())
	for want := range cases {
		if strings.Count(report, want) < 1 {
			s.Errorf("no error says %q", want)
		}
	}
	if len(s.Errors()) != len(cases) {
		s.Errorf("the errors are %s", report)
	}
	at := light.NewLightAt(s.w)
	if got := at.Color(v(3, 4), 0); got != grey(0.25) || at.Brightness(v(nan, inf)) != 0 {
		s.Errorf("LightAt is %#v", got)
	}
}

// A guard walks, and adds up the light that it passes through.
type guard struct{ Seen float32 }

type guardRow struct {
	Guard    *guard
	Position *position
}

func patrol(at *light.LightAt, guards *archetypes.Rows[guardRow]) {
	for g := range guards.All() {
		g.Position.X += 3
		g.Guard.Seen += at.Brightness(geom.Vec2(*g.Position).Add(v(0, 30)))
	}
}

func stealth(t *testing.T, flags ...string) *core.App {
	return headless(t, flags, game(func(r *core.Registrar) {
		core.Component[guard](r)
		r.System(phases.ScriptExec, patrol)
		r.System(phases.Startup, func(w *archetypes.World, images *sprite.Images) {
			if slices.Contains(flags, "--scene") {
				return
			}
			for _, components := range everything(images.Handle("waves.png")) {
				w.Spawn(components...)
			}
			w.Spawn(guard{}, light.Occluder{}, position{X: -150})
			w.Spawn(guard{}, light.Cone{}, light.Static{}, position{X: -100, Y: -60})
		})
	}))
}

func seen(app *core.App) (total float32) {
	for g := range archetypes.NewRows[guardRow](app.World()).All() {
		total += g.Guard.Seen
	}
	return total
}

func TestLightAtIsPartOfTheSimulation(t *testing.T) {
	folder := t.TempDir()
	img := image.NewNRGBA(image.Rect(0, 0, 16, 8))
	for i := range 16 * 8 {
		img.SetNRGBA(i%16, i/16, waves(i%16, i/16))
	}
	var file bytes.Buffer
	must(t, png.Encode(&file, img))
	must(t, os.WriteFile(filepath.Join(folder, "waves.png"), file.Bytes(), 0o600))
	hash := func(app *core.App) uint64 {
		h, err := app.Hash()
		must(t, err)
		return h
	}

	app := stealth(t, "--assets", folder)
	must(t, app.Step(10))
	var snapshot archetypes.Snapshot
	must(t, app.World().Snapshot(&snapshot))
	portable, err := snapshot.MarshalBinary()
	must(t, err)
	file.Reset()
	must(t, app.Dump(&file))
	must(t, os.WriteFile(filepath.Join(folder, "night.json"), file.Bytes(), 0o600))
	must(t, app.Step(40))
	want, total := hash(app), seen(app)
	// The same bits on every platform.
	if total != 122.06572 {
		t.Errorf("the guards saw %v", total)
	}

	must(t, app.World().Restore(&snapshot))
	if must(t, app.Step(40)); hash(app) != want {
		t.Error("the game goes another way after a rewind")
	}
	other := stealth(t, "--assets", folder)
	must(t, other.Step(1))
	read, err := other.World().ReadSnapshot(portable)
	must(t, err)
	must(t, other.World().Restore(read))
	if must(t, other.Step(40)); hash(other) != want {
		t.Error("the game goes another way from a portable snapshot")
	}
	loaded := stealth(t, "--assets", folder, "--scene", "night.json")
	if must(t, loaded.Step(40)); math.Abs(float64(seen(loaded)/total-1)) > 0.01 {
		t.Errorf("from a dump the guards saw %v, want %v", seen(loaded), total)
	}
	recording := filepath.Join(t.TempDir(), "night.replay")
	recorded := stealth(t, "--assets", folder, "--headless", "--frames", "50", "--record", recording)
	must(t, errors.Join(recorded.Run(), recorded.Close()))
	replayed := stealth(t, "--headless", "--replay", recording, "--executor", "parallel")
	if must(t, replayed.Run()); seen(replayed) != total {
		t.Errorf("in a replay the guards saw %v, want %v", seen(replayed), total)
	}
	if allocations := testing.AllocsPerRun(5, func() { must(t, app.Step(1)) }); allocations > 0 && !racing {
		t.Errorf("a tick allocates %v times", allocations)
	}
	if errs := append(app.Errors(), loaded.Errors()...); len(errs) > 0 {
		t.Error(errs)
	}
}

func TestAddingThePackageChangesNoHash(t *testing.T) {
	hash := func(p core.Package) uint64 {
		app := headless(t, nil, p)
		app.World().Spawn(sprite.Sprite{})
		must(t, app.Step(3))
		h, err := app.Hash()
		must(t, err)
		return h
	}
	if hash(sprite.Package{}) != hash(light.Package{}) {
		t.Error("the hashes differ")
	}
}

func TestTheCommandSeesEachChange(t *testing.T) {
	app := headless(t, nil, light.Package{})
	w := app.World()
	expect := func(want float64, layers ...int) {
		t.Helper()
		result, err := app.Call("light.at", map[string]any{"point": v(50, 0), "layers": layers})
		must(t, err)
		if got := reflect.ValueOf(result).FieldByName("Brightness").Float(); math.Abs(got-want) > 1e-5 {
			t.Errorf("the brightness is %v, want %v", got, want)
		}
	}
	expect(1)
	cart := w.Spawn(position{})
	lamp := w.Spawn(light.Point{Intensity: 4}, transform.Parent{Entity: cart})
	expect(4 * falloff(50, 0, 256))
	must(t, archetypes.NewAccessor[position](w).Set(cart, position{X: -10}))
	expect(4 * falloff(60, 0, 256))
	wall := w.Spawn(light.Occluder{}, position{X: 20}, render.Layer{Index: 3})
	expect(0)
	expect(4*falloff(60, 0, 256), 0, 1)
	must(t, archetypes.NewAccessor[archetypes.Disabled](w).Add(wall, archetypes.Disabled{}))
	expect(4 * falloff(60, 0, 256))
	shade := addImage(t, w, "shade", 1, 1, func(_, _ int) color.NRGBA { return color.NRGBA{A: 255} })
	must(t, archetypes.NewAccessor[light.Point](w).Set(lamp, light.Point{Cookie: shade}))
	expect(0)
	must(t, w.Despawn(cart))
	expect(1)
}

func TestWhatIsPastALimitIsLeftOut(t *testing.T) {
	w := headless(t, nil, light.Package{}).World()
	at := light.NewLightAt(w)
	for i := range light.MaxCookies + 2 {
		w.Spawn(light.Ambient{Cookie: addImage(t, w, fmt.Sprint(i), 1, 1, func(_, _ int) color.NRGBA { return color.NRGBA{} })})
	}
	if got := at.Color(geom.Vec2{}, 0); got != grey(2) {
		t.Errorf("two lights should go without their black cookies, but the light is %#v", got)
	}
	for range light.MaxLights {
		w.Spawn(light.Sun{})
	}
	if got := at.Color(geom.Vec2{}, 0); got != grey(light.MaxLights-light.MaxCookies) {
		t.Errorf("the light is %#v", got)
	}
}

func BenchmarkLightAt(b *testing.B) {
	app, err := core.New(nil, light.Package{})
	must(b, err)
	defer app.Close()
	random := core.NewRand(1)
	anywhere := func() position { return position{X: random.Range(-960, 960), Y: random.Range(-540, 540)} }
	for range 256 {
		app.World().Spawn(light.Point{Radius: 200, Size: 6}, anywhere())
	}
	for range 500 {
		app.World().Spawn(light.Occluder{Width: 16, Height: 16}, anywhere())
	}
	at := light.NewLightAt(app.World())
	at.Brightness(geom.Vec2{})
	for b.Loop() {
		at.Brightness(geom.Vec2(anywhere()))
	}
}
