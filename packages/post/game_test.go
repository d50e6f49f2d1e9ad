package post_test

import (
	"bytes"
	"image"
	"image/color"
	"io"
	"math"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/atomicfile"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/post"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/rendertest"
	"github.com/weft-engine/weft/systems/transform"
)

func write(t *testing.T, dir, name, text string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	must(t, atomicfile.Write(path, func(w io.Writer) error { _, err := io.WriteString(w, text); return err }))
	return path
}

func shade(v float32) core.Color { return core.Color{R: v, G: v, B: v, A: 1} }

func reinhard(exposure float32) post.Effects {
	return post.Effects{{ToneMap: &post.ToneMap{Curve: post.Reinhard, Exposure: exposure}}}
}

func TestUnusedCostsNothing(t *testing.T) {
	var work [2]render.Stats
	var hashes [2]uint64
	for i, p := range []core.Package{sprite.Package{}, post.Package{}} {
		g := rendertest.Start(t, "16x16", p)
		g.World().Spawn(sprite.Sprite{})
		must(t, g.Step(3))
		var err error
		hashes[i], err = g.Hash()
		must(t, err)
		if i == 1 {
			g.World().Spawn(post.Effects{{}, {Bloom: &post.Bloom{}, Fade: 1}})
		}
		work[i] = g.Work(func() { g.Shot() })
	}
	if work[0] != work[1] || hashes[0] != hashes[1] {
		t.Errorf("without and with the package, the work is %+v, and the hashes %v", work, hashes)
	}
}

func TestViews(t *testing.T) {
	var cameras [3]archetypes.Entity
	g := rendertest.Start(t, "48x16", post.Package{}, hook{"split", func(r *core.Registrar) {
		r.System(phases.PreRender, func(views *render.Views) {
			views.List = views.List[:0]
			for i, camera := range cameras {
				v := render.Camera{}.View(transform.Pose{}, geom.Vec2{X: 16, Y: 16}, 1)
				v.Camera, v.Background, v.Area = camera, shade(0), geom.Rect{Min: geom.Vec2{X: float32(16 * i)}, Max: geom.Vec2{X: float32(16*i + 16), Y: 16}}
				views.List = append(views.List, v)
			}
		}, phases.Last(), phases.After("render.aim"))
	}})
	w := g.World()
	cameras = [3]archetypes.Entity{w.Spawn(render.Camera{}, reinhard(-2)), w.Spawn(render.Camera{}), w.Spawn(render.Camera{}, post.Effects{})}
	common := w.Spawn(reinhard(0))
	w.Spawn(reinhard(5))
	// Two lights of 1.5 add up to 3 only in floating point.
	for range 2 {
		w.Spawn(sprite.Sprite{Material: render.Additive}, sprite.Tint{Color: shade(1.5)})
	}
	w.Spawn(sprite.Sprite{Width: 48, Height: 4}, sprite.Tint{Color: core.RGB(200, 100, 50)}, transform.Position{Y: -6}, render.Layer{Interface: true})
	shot := g.Shot()
	for i, want := range []float32{0.75 / 1.75, 0.75, 1} {
		shot.Expect(image.Rect(16*i, 0, 16*i+16, 12), shade(want), 1)
	}
	shot.ExpectOnly(image.Rect(0, 12, 48, 16), core.RGB(200, 100, 50))

	long := append(post.Effects{{Bloom: &post.Bloom{}, Blur: &post.Blur{}}}, make(post.Effects, post.MaxEffects)...)
	must(t, archetypes.NewAccessor[post.Effects](w).Set(common, append(long, reinhard(0)...)))
	g.Shot()
	g.Shot().Expect(image.Rect(16, 0, 32, 12), shade(1), 0)
	if errs := g.Errors(); len(errs) != 2 || !strings.Contains(errs[0].Error(), "only the first 32") || !strings.Contains(errs[1].Error(), "only one kind") {
		t.Errorf("the errors are %v", errs)
	}
}

const rippleWGSL = `//! param shift: number = 4
//! param paint: color = #ff0000
//! texture stripes = stripes.png repeat nearest
fn effect(p: Pixel) -> vec4f {
    let moved = scene_at(p.uv + vec2f(param_shift(p) / view.size.x, 0.0));
    let stripe = sample_stripes(p.pixel / 2.0).g * param_paint(p).r;
    return vec4f(moved.r, stripe, view.time + abs(p.world.y) / 32.0 + p.color.b, 1.0);
}`

func TestCustom(t *testing.T) {
	dir := t.TempDir()
	stripes := image.NewGray(image.Rect(0, 0, 2, 1))
	stripes.SetGray(1, 0, color.Gray{Y: 255})
	writePNG(t, dir, "stripes.png", stripes)
	write(t, dir, "a.effect.wgsl", strings.ReplaceAll("\ufeff"+rippleWGSL, "\n", "\r\n"))
	write(t, dir, "bad.effect.wgsl", "fn effect(p: Pixel) -> vec4f {\n  let a = 1.0;\n  return p.color + p.uv;\n}")
	write(t, dir, "nan.effect.wgsl", "fn effect(p: Pixel) -> vec4f { return vec4f(p.color.rgb / p.color.gbr, 1.0); }")
	r := newRig(t, "--assets", dir, "--watch")
	custom := func(name string) post.Effect {
		return post.Effect{Custom: &post.Custom{Shader: post.ShaderNamed(name)}}
	}
	want := func(shift int, stripe float64) picture {
		return func(x, y int) pixel {
			return pixel{colors(min(x+shift, 63), y)[0], float64(x%2) * stripe, 0.5 + math.Abs(float64(y)-31.5)/32 + colors(x, y)[2], 1}
		}
	}
	must(t, r.Step(30))
	e := custom("a.effect.wgsl")
	r.expect(t, r.run(t, colors, e), want(4, 1), 0.003)
	for _, args := range []map[string]any{{"name": "shift", "x": 9}, {"name": "paint", "color": "#000000"}} {
		args["entity"] = r.holder
		_, err := r.Call("post.setParam", args)
		must(t, err)
	}
	archetypes.Resource[core.Pace](r.World()).Paused = true
	must(t, r.Step(1))
	r.expect(t, r.run(t, colors, e), want(9, 0), 0.003)
	r.expect(t, r.run(t, flat(grey(0)), custom("nan.effect.wgsl"), post.Effect{Blur: &post.Blur{}}), flat(grey(0)), 0.001)

	until := func(what string, done func() bool) {
		t.Helper()
		for deadline := time.Now().Add(30 * time.Second); !done(); time.Sleep(20 * time.Millisecond) {
			if must(t, r.Step(1)); time.Now().After(deadline) {
				t.Fatalf("never saw %s; the errors are %v", what, r.Errors())
			}
		}
	}
	reported := func(text string) func() bool {
		return func() bool {
			return len(r.Errors()) > 0 && strings.Contains(r.Errors()[len(r.Errors())-1].Error(), text)
		}
	}
	magenta, green := pixel{1, 0, 1, 1}, pixel{0, 1, 0, 1}
	r.expect(t, r.run(t, colors, custom("missing.effect.wgsl")), flat(magenta), 0)
	r.expect(t, r.run(t, colors, custom("bad.effect.wgsl")), flat(magenta), 0)
	until("the line of the mistake", reported("bad.effect.wgsl:3: "))
	write(t, dir, "bad.effect.wgsl", "fn effect(p: Pixel) -> vec4f { return vec4f(0, 1, 0, 1); }")
	until("the mended effect", func() bool { return r.run(t, colors, custom("bad.effect.wgsl"))(0, 0) == green })
	for text, problem := range map[string]string{
		"\nfn effect(p: Pixel) -> vec4f { return colour; }": "bad.effect.wgsl:2: no definition in scope for identifier: `colour`",
		"\n\n\n//! param a: vec9":                           "bad.effect.wgsl:4: the types are",
	} {
		write(t, dir, "bad.effect.wgsl", text)
		until(problem, reported(problem))
		r.expect(t, r.run(t, colors, custom("bad.effect.wgsl")), flat(green), 0)
	}
	if len(r.Errors()) != 4 {
		t.Errorf("the errors are %v", r.Errors())
	}
}

func TestAnimationAllocatesNothing(t *testing.T) {
	if racing {
		t.Skip("the race detector allocates")
	}
	dir := t.TempDir()
	write(t, dir, "a.effect.wgsl", rippleWGSL)
	writePNG(t, dir, "stripes.png", image.NewGray(image.Rect(0, 0, 4, 2)))
	g := rendertest.StartWith(t, []string{"--size", "16x16", "--assets", dir, "--watch=false"}, post.Package{}, hook{"game", func(r *core.Registrar) {
		r.System(phases.ScriptExec, func(now core.Time, moods *archetypes.Rows[mood]) {
			for m := range moods.All() {
				for i := range *m.Effects {
					(*m.Effects)[i].Fade = float32(now.Tick%7) / 10
				}
				(*m.Effects)[9].Custom.Set("shift", float32(now.Tick))
			}
		})
	}})
	all := append(everyEffect(0), post.Effect{Custom: &post.Custom{Shader: post.ShaderNamed("a.effect.wgsl")}})
	all[5].Grade.LUT = sprite.ImageNamed("stripes.png")
	g.World().Spawn(all)
	g.Shot()
	frame := func() { must(t, g.Advance(time.Second/60)) }
	for range 8 {
		frame()
	}
	objects := g.Renderer.Stats().Objects
	if allocations := testing.AllocsPerRun(7, frame); allocations != 0 || g.Renderer.Stats().Objects != objects || len(g.Errors()) > 0 {
		t.Errorf("%v allocations, %d GPU objects after %d, and %v", allocations, g.Renderer.Stats().Objects, objects, g.Errors())
	}
}

func TestScenesAndSnapshots(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "a.effect.wgsl", "fn effect(p: Pixel) -> vec4f { return p.color; }")
	open := func(scene string) (*core.App, error) {
		return core.New([]string{"--watch=false", "--scene", write(t, dir, "a.scene.json", scene)}, post.Package{})
	}
	only := func(app *core.App) post.Effects {
		m, _ := archetypes.NewRows[mood](app.World()).Single()
		return *m.Effects
	}
	app, err := open(`{"entities": [{"name": "sun"}, {"name": "mood", "components": {"post.Effects": [
		{"shafts": {"entity": "sun"}}, {"toneMap": {"curve": "aces"}, "fade": 0.5}, {"crt": {}},
		{"custom": {"shader": "a.effect.wgsl", "values": [{"name": "a", "x": 2}]}}]}}]}`)
	must(t, err)
	defer app.Close()
	sun, _ := core.NewNames(app.World()).Find("sun")
	holder, _ := core.NewNames(app.World()).Find("mood")
	want := post.Effects{
		{Shafts: &post.Shafts{Entity: sun}}, {ToneMap: &post.ToneMap{Curve: post.ACES}, Fade: 0.5}, {CRT: &post.CRT{}},
		{Custom: &post.Custom{Shader: post.ShaderNamed("a.effect.wgsl"), Params: render.Params{Values: []render.Param{{Name: "a", X: 2}}}}},
	}

	var before archetypes.Snapshot
	must(t, app.World().Snapshot(&before))
	for _, index := range []int{2, 4} {
		_, err = app.Call("post.fade", map[string]any{"entity": holder, "index": index, "fade": 1})
		must(t, err)
	}
	must(t, app.Step(1))
	if errs := app.Errors(); only(app)[2].Fade != 1 || len(errs) != 1 || !strings.Contains(errs[0].Error(), "none at index 4") {
		t.Errorf("the fade is %v, and the errors %v", only(app)[2].Fade, errs)
	}
	only(app)[1].ToneMap.Exposure = 3
	saved, err := before.MarshalBinary()
	must(t, err)
	loaded, err := app.World().ReadSnapshot(saved)
	must(t, err)
	must(t, app.World().Restore(loaded))

	var dump bytes.Buffer
	must(t, app.Dump(&dump))
	again, err := open(dump.String())
	must(t, err)
	defer again.Close()
	if diff := cmp.Diff(want, only(app)) + cmp.Diff(want, only(again)); diff != "" {
		t.Error(diff)
	}

	for effect, problem := range map[string]string{
		`{"bloom": {}, "blur": {}}`: "only one kind", `{"blom": {}}`: `did you mean "bloom"?`, `{"blur": {"radius": -1}}`: "below the minimum",
	} {
		_, err := open("{\"entities\": [{\"components\": {\"post.Effects\": [\n" + effect + "]}}]}")
		if err == nil || !strings.Contains(err.Error(), "a.scene.json:2:") || !strings.Contains(err.Error(), problem) {
			t.Errorf("%s: %v", effect, err)
		}
	}
}

func TestAReplayGoesTheSame(t *testing.T) {
	file := filepath.Join(t.TempDir(), "night.replay")
	var hashes []uint64
	for _, flags := range [][]string{{"--frames", "20", "--record", file}, {"--replay", file}} {
		app, err := core.New(append(flags, "--headless"), Night{})
		must(t, err)
		must(t, app.Run())
		for range 2 {
			hash, err := app.Hash()
			must(t, err)
			hashes = append(hashes, hash)
			m, _ := archetypes.NewRows[mood](app.World()).Single()
			(*m.Effects)[1].Bloom.Radius++
		}
		must(t, app.Close())
	}
	if hashes[0] != hashes[2] || hashes[0] == hashes[1] {
		t.Errorf("recorded, changed, replayed and changed, the hashes are %v", hashes)
	}
}

func BenchmarkBloom(b *testing.B) {
	g := rendertest.Start(b, "1920x1080", post.Package{})
	g.World().Spawn(post.Effects{{Bloom: &post.Bloom{}}, {ToneMap: &post.ToneMap{}}})
	g.World().Spawn(sprite.Sprite{}, sprite.Tint{Color: shade(8)})
	for b.Loop() {
		if err := g.Advance(time.Second / 60); err != nil {
			b.Fatal(err)
		}
	}
}
