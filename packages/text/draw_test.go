package text_test

import (
	"fmt"
	"image"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/packages/text"
	"github.com/weft-engine/weft/packages/text/internal/testfonts"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform"
)

func TestDrawing(t *testing.T) {
	dir := folder(t, map[string][]byte{
		"script.otf": testfonts.Read(t, testfonts.Script), "arabic.ttf": testfonts.Read(t, testfonts.Arabic),
		"hindi.ttf": testfonts.Read(t, testfonts.Devanagari), "both.ttc": testfonts.Collection(goregular.TTF, gobold.TTF),
		"broken.ttf": goregular.TTF[:5000],
	})
	s := newStage(t, []string{"--assets", dir}, text.Package{Fallback: []string{"hindi.ttf"}}, sprite.Package{})
	s.World().Spawn(sprite.Sprite{Width: 1e4, Height: 1e4, Z: -9}, sprite.Tint{Color: black})
	for _, part := range []struct {
		name string
		run  func(*testing.T, stage)
	}{
		{"coverage", coverage}, {"outlines", outlines}, {"colours", colours}, {"order", order},
		{"materials", materials}, {"fonts", fonts}, {"bad values", badValues},
	} {
		t.Run(part.name, func(t *testing.T) { part.run(t, stage{s.Game, t}) })
	}
	expectErrors(t, s.App, "broken.ttf: it is cut short", "both.ttc: it has no face 7", "absent.ttf", "is cut off", "is not a colour")
}

func coverage(t *testing.T, s stage) {
	one := geom.Vec2{X: 1, Y: 1}
	// The second point of the V is a corner.
	corner := trace(t, goregular.TTF, "V", 24, transform.Pose{Scale: one})[0][1].Sub(geom.Vec2{X: side / 2, Y: side / 2})
	onCorner := func(zoom float32) transform.Pose {
		return transform.Pose{Position: geom.Vec2{X: -corner.X * zoom, Y: corner.Y * zoom}, Scale: one.Scale(zoom)}
	}
	script := testfonts.Read(t, testfonts.Script)
	for _, c := range []struct {
		name      string
		file      []byte
		text      text.Text
		pose      transform.Pose
		tolerance float64
	}{
		{"default", goregular.TTF, text.Text{Text: "Hi"}, transform.Pose{Scale: one}, 0.015},
		{"small", goregular.TTF, text.Text{Text: "small g@é8", Size: 9}, transform.Pose{Position: geom.Vec2{X: 0.3, Y: 0.7}, Scale: one}, 0.015},
		{"large", goregular.TTF, text.Text{Text: "&", Size: 70}, transform.Pose{Scale: one}, 0.015},
		{"stretched and mirrored", goregular.TTF, text.Text{Text: "Rg"}, transform.Pose{Scale: geom.Vec2{X: -2, Y: 0.5}}, 0.015},
		// The box that is measured turns with the text, and so is not quite the pixel.
		{"turned", goregular.TTF, text.Text{Text: "Rg", Size: 40}, transform.Pose{Angle: 0.6, Scale: one}, 0.09},
		{"100 times", goregular.TTF, text.Text{Text: "V"}, onCorner(100), 0.03},
		{"cff", script, text.Text{Text: "&", Size: 56, Font: font(s.App, "script.otf")}, transform.Pose{Scale: one}, 0.02},
		{"collection", gobold.TTF, text.Text{Text: "Hi", Font: font(s.App, "both.ttc"), Face: 1}, transform.Pose{Scale: one}, 0.015},
	} {
		got := s.show(with(c.text, transform.Position(c.pose.Position), transform.Rotation{Angle: c.pose.Angle}, transform.Scale(c.pose.Scale)))
		size := c.text.Size
		if size == 0 {
			size = text.DefaultSize
		}
		expectRed(t, c.name, got, rasterise(trace(t, c.file, c.text.Text, size, c.pose)), c.tolerance)
	}
	zoomed := s.show(with(text.Text{Text: "V"}), with(render.Camera{Zoom: 100}, transform.Position{X: corner.X, Y: -corner.Y}))
	expectRed(t, "zoomed", zoomed, rasterise(trace(t, goregular.TTF, "V", 24, onCorner(100))), 0.03)

	// At 10,000 times, the corner's two edges are still no more than a pixel or two wide.
	far := s.show(with(text.Text{Text: "V"}, transform.Position(onCorner(1e4).Position), transform.Scale{X: 1e4, Y: 1e4}))
	if ink, soft := count(far, white), side*side-count(far, white)-count(far, black); ink < 100 || soft > 3*side {
		t.Errorf("10,000 times: %d pixels are white, and %d grey", ink, soft)
	}
}

func outlines(t *testing.T, s stage) {
	contours := trace(t, goregular.TTF, "g", 48, transform.Pose{Scale: geom.Vec2{X: 1, Y: 1}})
	letter := rasterise(contours)
	for _, width := range []float64{2, 9} {
		var ring [side][side]float64
		for i := range side * side {
			if x, y := i%side, i/side; letter(x, y) > 0 {
				ring[y][x] = 1 - letter(x, y)
			} else {
				ring[y][x] = min(max(width-distance(contours, x, y)+0.5, 0), 1)
			}
		}
		for _, alpha := range []float32{1, 0.5, 0} {
			got := s.show(with(text.Text{Text: "g", Size: 48, Color: blue.WithAlpha(alpha), Outline: float32(width), OutlineColor: red}))
			expectRed(t, fmt.Sprint("width ", width, ", alpha ", alpha), got, func(x, y int) float64 { return ring[y][x] }, 0.03)
		}
	}
	tight := text.Text{Text: "HH\nHH", LineSpacing: 0.8, LetterSpacing: -2}
	plain := s.show(with(tight))
	tight.Outline, tight.OutlineColor = 8, red
	if outlined := s.show(with(tight)); count(outlined, white) != count(plain, white) || count(outlined, red) == 0 {
		t.Errorf("%d of %d white pixels show over the outlines", count(outlined, white), count(plain, white))
	}
}

// blocks returns a text of full blocks, each of which covers the middle of its character.
func blocks(n int) text.Text { return text.Text{Text: strings.Repeat("█", n), Size: 24} }

func colours(t *testing.T, s stage) {
	expect := func(label text.Text, want ...render.Color) {
		t.Helper()
		var layout text.Layout
		text.NewMeasurer(s.World()).Layout(label, &layout)
		got := s.show(with(label))
		for i, c := range layout.Characters {
			got.Expect(dot(side/2+int((c.Left+c.Right)/2), side/2-int(layout.Box.Center().Y)), want[i], 1)
		}
		if len(layout.Characters) != len(want) {
			t.Errorf("%q has %d characters", label.Text, len(layout.Characters))
		}
	}
	orange, grey := render.RGB(0xff, 0x88, 0x11), render.Color{R: 0.25, G: 0.25, B: 0.25, A: 1}
	expect(text.Text{Text: "█[color=#f81]█[/color]█", Markup: true, Color: green}, green, orange, green)
	expect(text.Text{Text: "[color=#f81]███", Markup: true, Spans: []text.Span{{-5, 6, red}, {3, 4, blue}, {9, 2, green}, {50, 1 << 30, green}}}, red, blue, orange)
	expect(text.Text{Text: "██", Fade: 0.75, Spans: []text.Span{{0, 1, white}}}, grey, grey)
	expect(text.Text{Text: "██", Pivot: geom.Vec2{X: -0.25, Y: 0.5}, Color: red}, red, red)
	if n := count(s.show(with(text.Text{Text: "[color=#f00]█", Size: 8})), red); n > 0 {
		t.Error("markup is read though it was not asked for")
	}
	if n := count(s.show(with(text.Text{Text: "█", Outline: 3, OutlineColor: red, Spans: []text.Span{{End: 3}}})), black); n != side*side {
		t.Error("a transparent span leaves its outline")
	}
	for _, label := range []text.Text{{Text: "fi", Font: font(s.App, "script.otf")}, {Text: "ببب", Font: font(s.App, "arabic.ttf")}} {
		whole := s.show(with(label))
		label.Spans = []text.Span{{len(label.Text) / 2, len(label.Text), render.RGB(255, 255, 0)}}
		expectRed(t, label.Text, s.show(with(label)), func(x, y int) float64 { return linear(whole.RGBAAt(x, y).R) }, 0)
	}
}

func order(t *testing.T, s stage) {
	middle := dot(side/2, side/2)
	block := func(z float32) text.Text { return text.Text{Text: "█", Color: red, Z: z, YSort: true} }
	box := with(sprite.Sprite{YSort: true}, sprite.Tint{Color: green})
	s.show(with(block(1)), box).Expect(middle, red, 0)
	s.show(box, with(block(-1))).Expect(middle, green, 0)
	s.show(with(block(0), transform.Position{Y: -2}), box).Expect(middle, red, 0)
	s.show(box, with(block(0), transform.Position{Y: 2})).Expect(middle, green, 0)
	s.show(with(text.Text{Text: "█", Hidden: true})).Expect(middle, black, 0)
	alone := s.Work(func() { s.show() }).Draws
	mixed := s.Work(func() {
		s.show(with(blocks(20)), with(text.Text{Text: "a", Font: font(s.App, "script.otf"), Outline: 1}), with(text.Text{Text: "क", Size: 90, Z: 3}))
	}).Draws
	if mixed != alone+1 {
		t.Errorf("three texts take %d draw calls", mixed-alone)
	}
}

func materials(t *testing.T, s stage) {
	s.show(with(sprite.Sprite{}, sprite.Tint{Color: green}), with(text.Text{Text: "█", Color: red, Z: 1, Material: render.Additive})).
		Expect(dot(side/2, side/2), render.RGB(255, 255, 0), 0)
	ramp := assets.NewOf[render.Shading](s.World()).Add("ramp", &render.Shading{
		Source: "fn material(s: Surface) -> Surface { var r = s; r.color = vec4f(s.uv, 0.0, 1.0); return r; }",
	})
	label := text.Text{Text: "██", Size: 40, Material: ramp}
	size, got := text.NewMeasurer(s.World()).Size(label), s.show(with(label))
	got.Expect(dot(side/2+10, side/2-6), render.Color{R: 0.5 + 10.5/size.X, G: 0.5 - 5.5/size.Y, A: 1}, 1)
}

func fonts(t *testing.T, s stage) {
	// The pivot is on the left, and in the middle of a line whose height depends on the fonts, so ink is compared.
	ink := func(label text.Text) (sum float64) {
		p := s.show(with(label))
		for i := 0; i < len(p.Pix); i += 4 {
			sum += linear(p.Pix[i])
		}
		return sum
	}
	arabic, box := font(s.App, "arabic.ttf"), 24*24*(0.5*0.75-0.375*0.625)
	for name, c := range map[string]struct {
		text text.Text
		want float64
	}{
		"own fallback":      {text.Text{Text: "ب", Fallback: []text.Font{font(s.App, "absent.ttf"), arabic}}, ink(text.Text{Text: "ب", Font: arabic})},
		"game's fallback":   {text.Text{Text: "क"}, ink(text.Text{Text: "क", Font: font(s.App, "hindi.ttf")})},
		"built-in fallback": {text.Text{Text: "Ж", Font: arabic}, ink(text.Text{Text: "Ж"})},
		"missing":           {text.Text{Text: "日"}, box},
		"not UTF-8":         {text.Text{Text: "\xff"}, ink(text.Text{Text: "\ufffd"})},
		"broken font":       {text.Text{Text: "a", Font: font(s.App, "broken.ttf")}, ink(text.Text{Text: "a"})},
		"no such face":      {text.Text{Text: "a", Font: font(s.App, "both.ttc"), Face: 7}, ink(text.Text{Text: "a"})},
	} {
		if got := ink(c.text); got < 0.99*c.want || got > 1.01*c.want || c.want < 10 || name != "missing" && got > 0.99*box && got < 1.01*box {
			t.Errorf("%s: %.1f pixels of ink, want %.1f", name, got, c.want)
		}
	}
}

func badValues(t *testing.T, s stage) {
	whole := image.Rect(0, 0, side, side)
	for _, x := range []float32{nan, infinity, -infinity, 3e38, -3e38, 1e-44, -1} {
		var entities [][]any
		for _, label := range []text.Text{{Size: x}, {Wrap: x}, {LineSpacing: x}, {LetterSpacing: x}, {Outline: x}, {Fade: x}, {Pivot: geom.Vec2{X: x}}} {
			label.Text = "a b\tc"
			entities = append(entities, with(label))
		}
		if got := s.show(entities...); x-x != 0 {
			got.Expect(whole, black, 0)
		}
		s.show(with(text.Text{Text: "a", Z: x, Color: render.Color{R: x, A: x}, Outline: 1, OutlineColor: render.Color{G: x, A: x}, Align: 99, Direction: 99}),
			with(blocks(1), transform.Scale{X: x, Y: 1}), with(blocks(1), transform.Position{X: x}))
	}
	s.show(with(text.Text{}), with(text.Text{Text: " \n\u200b", Outline: 2}), with(blocks(1), transform.Scale{})).Expect(whole, black, 0)
	s.show(with(text.Text{Text: "█", Size: 1e6})).Expect(whole, white, 0)
	s.show(with(text.Text{Text: "█" + strings.Repeat(" ", 1<<22), Pivot: geom.Vec2{X: -0.5}})).Expect(dot(side/2+5, side/2), white, 0)
	if count(s.show(with(text.Text{Text: "[color=█]", Markup: true, Size: 12})), white) == 0 {
		t.Error("a faulty tag is not shown")
	}
}

func TestASceneNeedsOnlyTheString(t *testing.T) {
	dir := folder(t, map[string][]byte{"hi.json": []byte(`{"version": 1, "entities": [{"components": {"text.Text": {"text": "Hi"}}}]}`)})
	s := newStage(t, []string{"--scene", filepath.Join(dir, "hi.json")}, text.Package{})
	got, ground := s.Shot(), linear(s.Shot().Pix[0])
	letters := rasterise(trace(t, goregular.TTF, "Hi", text.DefaultSize, transform.Pose{Scale: geom.Vec2{X: 1, Y: 1}}))
	expectRed(t, "Hi", got, func(x, y int) float64 { return ground + (1-ground)*letters(x, y) }, 0.015)
	if count(got, white) == 0 {
		t.Error("the text is not white")
	}
}
