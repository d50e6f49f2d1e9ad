package material_test

import (
	"encoding/json"
	"fmt"
	"image"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/material"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/gpu"
	"github.com/weft-engine/weft/systems/transform"
)

func whole() image.Rectangle { return image.Rect(0, 0, 64, 64) }

func linear(r, g, b float32) core.Color { return core.Color{R: r, G: g, B: b, A: 1} }

func TestBlends(t *testing.T) {
	const same = "\nfn material(s: Surface) -> Surface { return s; }"
	s := newStage(t, "false", map[string]string{
		"add.wgsl": "//! blend additive" + same, "multiply.material": `{"blend": "multiply"}`,
		"screen.material": `{"blend": "screen", "unlit": true}`, "alpha.wgsl": "//! blend alpha" + same,
	})
	behind, front := linear(0.2, 0.4, 0.6), core.Color{R: 0.8, G: 0.4, B: 0.1, A: 0.5}
	archetypes.Resource[render.Settings](s.World()).Background = behind
	for names, blend := range map[string]func(d, c float32) float32{
		"default_sprite lit_sprite unlit alpha.wgsl": func(d, c float32) float32 { return c/2 + d/2 },
		"additive add.wgsl":                          func(d, c float32) float32 { return c/2 + d },
		"multiply multiply.material":                 func(d, c float32) float32 { return c/2*d + d/2 },
		"screen screen.material":                     func(d, c float32) float32 { return 1 - (1-c/2)*(1-d) },
	} {
		for _, name := range strings.Fields(names) {
			e := s.fill(name, sprite.Tint{Color: front})
			s.Shot().Expect(whole(), linear(blend(behind.R, front.R), blend(behind.G, front.G), blend(behind.B, front.B)), 2)
			if must(t, s.World().Despawn(e)); t.Failed() {
				t.Fatal("with", name)
			}
		}
	}
}

// probe is a light that shows what a surface tells it.
type probe struct{}

func (probe) Info() core.Info {
	return core.Info{Name: "probe", Needs: []core.Package{render.Package{}}}
}

func (probe) Register(r *core.Registrar) {
	var group *gpu.BindGroup
	render.System(r, render.BeforeScene, func(f *render.Frame) error {
		if f.Fresh {
			layout, err := f.Device.NewLayout("probe")
			if err != nil {
				return err
			}
			f.SetLighting(layout, `fn flat_light(pixel: vec2f) -> vec3f { return vec3f(0.25); }
				fn surface_light(s: Surface) -> vec3f { return vec3f(s.normal.x, s.specular, (s.shininess + s.steps) / 100.0); }`)
			group, err = f.Device.NewBindGroup(layout)
			f.Fail(err)
		}
		f.Light(group)
		return nil
	})
}

func TestWhatLightIsTold(t *testing.T) {
	s := newStage(t, "false", map[string]string{
		"lit.material":   `{"output": {"normal": [3, 0, 4], "specular": 0.25, "shininess": 10, "steps": 3, "emission": 0.125}}`,
		"unlit.material": `{"unlit": true, "output": {"color": 0.5, "emission": [0.25, 0, 0]}}`,
		"unlit.wgsl":     "//! unlit\nfn material(s: Surface) -> Surface { return s; }",
	}, probe{})
	for name, want := range map[string]core.Color{
		"default_sprite": linear(0.25, 0.25, 0.25), "lit_sprite": linear(0, 0, 0.32), "unlit": linear(1, 1, 1),
		"lit.material": linear(0.725, 0.375, 0.255), "unlit.material": linear(0.75, 0.5, 0.5), "unlit.wgsl": linear(1, 1, 1),
	} {
		e := s.fill(name)
		s.Shot().Expect(whole(), want, 1)
		must(t, s.World().Despawn(e))
	}
}

func TestTextures(t *testing.T) {
	s := newStage(t, "false", map[string]string{"a.wgsl": `//! texture tiled = pair.png repeat nearest
		//! texture numbers = "PAIR.png" data
		fn material(s: Surface) -> Surface {
			var out = s;
			if s.uv.y < 0.5 { out.color = sample_tiled(s.uv * 2.0); } else { out.color = sample_numbers(vec2f(9.0)); }
			return out;
		}`})
	s.fill("a.wgsl")
	shot := s.Shot()
	for i := range 4 {
		shot.Expect(image.Rect(16*i, 0, 16*i+16, 31), []core.Color{core.RGB(255, 0, 0), core.RGB(128, 128, 128)}[i%2], 1)
	}
	shot.Expect(image.Rect(0, 33, 64, 64), linear(0.502, 0.502, 0.502), 1)
}

func TestParamsShareADrawCall(t *testing.T) {
	s := newStage(t, "false", nil)
	var all []archetypes.Entity
	for i := range 16 {
		var own render.Params
		own.Set("amount", float32(i)/16)
		own.SetColor("flash", linear(1, 0, 0.5))
		own.Set("unknown", 9)
		all = append(all, s.World().Spawn(own, sprite.Tint{Color: linear(0, 1, 0)}, transform.Position{X: float32(4*i - 30), Y: 16},
			sprite.Sprite{Width: 4, Height: 32, Material: material.Named("flash.wgsl")}))
	}
	plain := s.World().Spawn(sprite.Tint{Color: linear(0, 0, 0)}, transform.Position{Y: -16}, sprite.Sprite{Width: 64, Height: 32, Material: material.Named("flash.wgsl")})
	below := image.Rect(0, 32, 64, 64)
	shot := s.Shot()
	for i := range all {
		amount := float32(i) / 16
		shot.Expect(image.Rect(4*i, 0, 4*i+4, 32), linear(amount, 1-amount, amount/2), 1)
	}
	shot.Expect(below, linear(0.5, 0.5, 0.5), 1)
	if work := s.Work(func() { s.Shot() }); work.Draws != 1 {
		t.Errorf("%d draw calls", work.Draws)
	}

	call := func(command string, args map[string]any) {
		args["entity"] = plain
		_, err := s.Call(command, args)
		must(t, err)
	}
	call("material.setParam", map[string]any{"name": "amount", "x": 0.25})
	call("material.setParam", map[string]any{"name": "flash", "color": "#00ff00"})
	must(t, s.Step(1))
	s.Shot().Expect(below, linear(0, 0.25, 0), 1)
	call("material.clearParam", map[string]any{"name": "amount"})
	must(t, s.Step(1))
	s.Shot().Expect(below, linear(0, 0.5, 0), 1)

	ghosts, amount := archetypes.NewRows[ghost](s.World()), float32(0)
	frame := func() {
		amount += 0.01
		for g := range ghosts.All() {
			g.Params.Set("amount", amount)
		}
		must(t, s.Advance(time.Second/60))
	}
	frame()
	if allocations := testing.AllocsPerRun(5, frame); allocations != 0 && !racing || len(s.Errors()) > 0 {
		t.Errorf("%v allocations, and %v", allocations, s.Errors())
	}
}

func TestReloading(t *testing.T) {
	wgsl := func(color string) string {
		return "fn material(s: Surface) -> Surface {\r\n  var out = s;\r\n  out.color = " + color + ";\r\n  return out;\r\n}"
	}
	graph := func(color string) string {
		return "{\"nodes\": {\n\"a\": {\"type\": \"value\", \"x\": " + color + "}}, \"output\": {\"color\": \"a\"}}"
	}
	type mistake struct{ text, problem string }
	for name, c := range map[string]struct {
		green, blue string
		mistakes    []mistake
	}{
		"a.wgsl": {wgsl("vec4f(0, 1, 0, 1)"), wgsl("vec4f(0, 0, 1, 1)"), []mistake{
			{wgsl("s.color + s.uv"), "a.wgsl:3: Operation Add can't work"},
			{"\ufeff//! param a: number\n" + wgsl("param_b(s)"), "a.wgsl:4: no definition in scope for identifier: `param_b`"},
			{"\n//! texture a = pear.png\n" + wgsl("s.color"), `a.wgsl:2: texture "a": there is no asset "pear.png"`},
		}},
		"a.material": {graph(`"#0f0"`), graph("[0, 0, 1]"), []mistake{
			{graph(`"a"`), `a.material:2: node "a": it is in a cycle`},
			{graph(`"uv"`), `a.material:2: output color: expected a vec3, not a vec2`},
		}},
	} {
		s := newStage(t, "true", map[string]string{name: c.mistakes[0].text})
		shows := func(color core.Color) func() bool {
			return func() bool { _, count := s.Shot().Find(color); return count == 64*64 }
		}
		s.fill(name)
		s.Shot().Expect(whole(), linear(1, 0, 1), 0)
		s.awaitError(c.mistakes[0].problem)
		s.write(name, c.green)
		s.until("green", shows(linear(0, 1, 0)))
		for _, m := range c.mistakes[1:] {
			s.write(name, m.text)
			s.awaitError(m.problem)
			s.Shot().Expect(whole(), linear(0, 1, 0), 0)
		}
		s.write(name, c.blue)
		s.until("blue", shows(linear(0, 0, 1)))
		if len(s.Errors()) != len(c.mistakes) {
			t.Errorf("the errors are %v", s.Errors())
		}
	}
}

func TestInspect(t *testing.T) {
	app, err := core.New([]string{"--assets", "testdata", "--watch=false"}, material.Package{})
	must(t, err)
	defer app.Close()
	library := archetypes.Resource[assets.Library](app.World())
	if problems := library.Check(nil); len(problems) > 0 {
		t.Error(problems)
	}
	page, err := os.ReadFile("../../docs/materials.md")
	must(t, err)
	for name, wanted := range map[string][]string{
		"dissolve.material": {`{"name":"amount","type":"number","default":[0.4]}`, `"    out.color.a = n4;"`},
		"flash.wgsl":        {`{"name":"flash","type":"color","default":[1,1,1,1]}`, `"fn param_amount(v: Surface)`},
	} {
		examined, err := library.Examine(name)
		must(t, err)
		facts, err := examined.Inspect()
		must(t, err)
		text, err := json.Marshal(facts)
		must(t, err)
		for _, part := range wanted {
			if !strings.Contains(string(text), part) {
				t.Errorf("%s is not in %s", part, text)
			}
		}
		if file, _ := os.ReadFile("testdata/" + name); !strings.Contains(string(page), string(file)) {
			t.Errorf("docs/materials.md does not show %s as it is", name)
		}
	}
}

func TestTheHashIsUnchanged(t *testing.T) {
	var hashes []string
	for _, p := range []core.Package{sprite.Package{}, material.Package{}} {
		app, err := core.New([]string{"--headless", "--assets", "testdata", "--watch=false"}, p)
		must(t, err)
		app.World().Spawn(sprite.Sprite{Material: material.Named("flash.wgsl")})
		must(t, app.Step(3))
		hashes = append(hashes, fmt.Sprint(app.Hash()))
		must(t, app.Close())
	}
	if diff := cmp.Diff(hashes[0], hashes[1]); diff != "" {
		t.Error(diff)
	}
}
