package editor_test

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"os"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/audio"
	"github.com/weft-engine/weft/packages/cloth"
	"github.com/weft-engine/weft/packages/navigation"
	"github.com/weft-engine/weft/packages/navigation/navdraw"
	"github.com/weft-engine/weft/packages/navigation/obstacles"
	"github.com/weft-engine/weft/packages/plants"
	"github.com/weft-engine/weft/packages/sheets"
	"github.com/weft-engine/weft/packages/skeleton"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/packages/terrain/worldclock"
	"github.com/weft-engine/weft/packages/text"
	"github.com/weft-engine/weft/packages/tilemap/tiled"
	"github.com/weft-engine/weft/packages/timeline"
	"github.com/weft-engine/weft/packages/tween"
	"github.com/weft-engine/weft/packages/weather"
	"github.com/weft-engine/weft/render/gpu/gputest"
	"github.com/weft-engine/weft/systems/transform"
)

const fair = `{"resources": {
	"audio.Music": {"sound": "tune.wav"},
	"navigation.Grid": {"origin": {"x": -50, "y": -25}, "stepX": {"x": 10}, "stepY": {"y": 10}, "rows": [
		"..........", "..........", "..........", "..........", ".........."]},
	"obstacles.Bake": {"grid": true}
}, "entities": [
	{"name": "walker", "components": {"navigation.Agent": {"goal": {"x": 45}, "radius": 2}, "transform.Position": {"x": -45}}},
	{"name": "wall", "components": {"physics.Collider": {"shape": "circle", "radius": 8}}},
	{"name": "juggler", "components": {"sheets.Animator": {"sheet": "a.sheet.json", "clip": "go"}, "transform.Position": {"y": 100}}},
	{"name": "puppet", "components": {"skeleton.Skeleton": {"rig": "a.skeleton.json"}, "skeleton.Animator": {"layers": [{"clip": "go"}]}, "transform.Position": {"y": 200}}},
	{"name": "rope", "components": {"cloth.Rope": {"length": 40}, "transform.Position": {"y": 300}}},
	{"name": "balloon", "components": {"transform.Position": {}, "tween.Tweens": {"list": [{"field": "transform.Position.y", "to": 9, "seconds": 0.1}]}}},
	{"name": "guard", "components": {"fort.Guard": {"health": 5}, "timeline.Player": {"timeline": "a.timeline.json"}, "transform.Position": {}}},
	{"name": "sign", "components": {"text.Text": {"text": "I", "pivot": {"x": -0.5, "y": -0.5}}, "transform.Position": {"y": 400}}},
	{"name": "fence", "components": {"shapes.Tiled": {"width": 30, "height": 10}, "transform.Position": {"y": 500}}},
	{"name": "field", "components": {"tilemap.Map": {"source": "a.tmx", "centered": true}, "transform.Position": {"y": 600}}},
	{"name": "ghost", "components": {"sprite.Sprite": {"hidden": true}}},
	{"name": "score", "components": {"sprite.Sprite": {}, "render.Layer": {"interface": true}, "transform.Position": {"y": 700}}}
]}`

func startFair(t *testing.T, more ...core.Package) *rig {
	var picture, tune bytes.Buffer
	_ = png.Encode(&picture, image.NewGray(image.Rect(0, 0, 16, 4)))
	for _, field := range []any{
		[]byte("RIFF"), uint32(16036), []byte("WAVEfmt "), uint32(16), uint16(1), uint16(1), uint32(8000), uint32(16000), uint16(2), uint16(16),
		[]byte("data"), uint32(16000), make([]byte, 16000),
	} {
		_ = binary.Write(&tune, binary.LittleEndian, field)
	}
	return start(t, map[string]string{
		"a.scene.json": fair, "a.png": picture.String(), "tune.wav": tune.String(),
		"a.sheet.json": `{"image": "a.png", "grid": {"width": 8, "height": 4, "columns": 2, "rows": 1}, "clips": [{"name": "go", "from": 0, "to": 1, "fps": 4}]}`,
		"a.skeleton.json": `{"bones": [{"name": "arm", "x": 10}], "attachments": [{"name": "sleeve", "bone": "arm", "image": "a.png"}],
			"clips": {"go": {"seconds": 9, "bones": {}}}}`,
		"a.timeline.json": `{"tracks": [{"entity": "self", "field": "transform.Position.x", "keys": [{"at": 0, "value": 0}, {"at": 0.1, "value": 7}]},
			{"calls": [{"at": 0.05, "command": "fort.heal", "args": {"entity": "self"}}]}]}`,
		"a.tmx": `<map orientation="orthogonal" width="2" height="1" tilewidth="4" tileheight="4">
			<tileset firstgid="1" name="a" tilewidth="4" tileheight="4" tilecount="4" columns="4"><image source="a.png" width="16" height="4"/></tileset>
			<layer name="ground" width="2" height="1"><data encoding="csv">1,2</data></layer>
			<objectgroup name="things"><object id="1" name="bush" gid="1" x="0" y="4" width="6" height="2"/></objectgroup></map>`,
	}, "--edit --scene a.scene.json", append(more,
		fort{}, audio.Package{}, obstacles.Package{}, navdraw.Package{}, sheets.Package{}, skeleton.Package{}, cloth.Package{},
		tween.Package{}, timeline.Package{}, text.Package{}, tiled.Package{})...)
}

func TestTheEnginePreviewsAllButGameplay(t *testing.T) {
	r := startFair(t, weather.Package{Kind: weather.Rain})
	r.equal(r.do("state", nil).Failure, "")
	w := r.World()
	sky, clock, sound := archetypes.Resource[weather.Weather](w), archetypes.Resource[worldclock.Clock](w), archetypes.Resource[audio.Status](w)
	skyBefore, clockBefore := *sky, *clock
	r.must(r.Step(18))

	r.equal(inWorld[sprite.Sprite](r, "juggler").Region.X, 8)
	r.equal(inWorld[transform.Position](r, "balloon").Y, 9)
	r.equal(inWorld[transform.Position](r, "guard").X, 7)
	rope, phase := inWorld[cloth.State](r, "rope").Points, inWorld[skeleton.Animator](r, "puppet").Layers[0].Phase
	if len(rope) == 0 || *sky == skyBefore || phase == 0 {
		t.Errorf("the rope, the weather or the puppet stands still: %v, %+v, %v", rope, *sky, phase)
	}
	if route := inWorld[navigation.Route](r, "walker"); len(route.Ahead()) < 2 {
		t.Errorf("the way round the wall is %v", route.Ahead())
	}
	r.equal([]any{inWorld[transform.Position](r, "walker"), inWorld[Guard](r, "guard").Health, *clock == clockBefore, sound.Started}, "[{-45 0} 5 true 0]")
	r.equal([]any{r.text() == fair, r.do("state", nil).Dirty}, "[true false]")

	for plays := range 2 {
		r.do("step", `{"ticks": 10}`)
		r.equal([]any{sound.Sounds, sound.Started, inWorld[transform.Position](r, "walker").X > -45}, []any{1, plays + 1, true})
		r.do("stop", nil)
		r.must(r.Step(18))
		r.equal(sound.Sounds, 0)
	}
}

func TestWhatIsDrawnHasAnOutline(t *testing.T) {
	gputest.Need(t)
	r := startFair(t)
	r.must(r.Step(3))
	r.do("camera", `{"x": 0, "y": 0, "zoom": 1}`)
	names := strings.Fields("@juggler @puppet @fence @field @bush @ghost @score @rope @sign")
	r.do("select", object{"entities": names})
	_, body := r.post("frame", `{"width": 100, "height": 50, "format": "raw"}`)
	var caption struct {
		Selected []struct{ Corners []geom.Vec2 }
	}
	length := binary.LittleEndian.Uint32(body)
	r.must(json.Unmarshal(body[4:4+length], &caption))
	var boxes []geom.Rect
	for _, s := range caption.Selected {
		if boxes = append(boxes, geom.Rect{}); s.Corners != nil {
			boxes[len(boxes)-1] = geom.Bounds(s.Corners)
		}
	}
	r.equal(fmt.Sprintf("%.0f", boxes[:8]), "[{{-4 98} {4 102}} {{2 198} {18 202}} {{-15 495} {15 505}} {{-4 598} {4 602}} {{-4 598} {2 600}} "+
		"{{0 0} {0 0}} {{0 0} {0 0}} {{-1 259} {1 301}}]")
	if letter := boxes[8]; !(geom.Rect{Min: geom.Vec2{Y: 400}, Max: geom.Vec2{X: 12, Y: 430}}).Covers(letter) || letter.Size().Y < 14 {
		t.Errorf("a capital of size 24 fills %v", letter)
	}

	// The agent's way passes over or under the wall, whose middle is bare.
	lit := 0
	for y := range 50 {
		if pixel := body[4+int(length)+4*(100*y+50):][:3]; !bytes.Equal(pixel, []byte{0, 0, 0}) && (y < 17 || y > 32) {
			lit++
		}
	}
	if lit < 2 || lit > 4 {
		t.Errorf("%d pixels show the way", lit)
	}
}

func TestPlantsAreSownIntoTheScene(t *testing.T) {
	r := start(t, nil, "--edit", plants.Package{})
	const near = `{"command": "plants.near", "args": {"radius": 30}}`
	before := call[[]object](r, "call", near)
	r.do("call", `{"command": "plants.sow", "args": {"species": "palm"}}`)
	sown := r.text()
	r.must(r.Step(5))
	r.do("stop", nil)
	r.equal([]any{len(call[[]object](r, "call", near)), strings.Contains(sown, `"palm"`), r.text() == sown}, []any{len(before) + 1, true, true})
	r.do("undo", nil)
	r.equal(call[[]object](r, "call", near), before)
}

func TestAPlantSwaysInAPreview(t *testing.T) {
	if gputest.Need(t); os.Getenv("WEFT_FULL") == "" {
		t.Skip("its shaders are slow to compile; set WEFT_FULL")
	}
	const garden = `{"entities": [
		{"components": {"render3d.Camera": {}, "transform3d.Position": {"y": 6, "z": 18}}},
		{"components": {"render3d.Sun": {}}},
		{"name": "tree", "components": {"plants.Specimen": {"species": "birch"}}}
	]}`
	r := start(t, map[string]string{"a.scene.json": garden}, "--edit --scene a.scene.json", plants.Package{SpecimensOnly: true}, weather.Package{Kind: weather.Storm})
	after := func(ticks int) string {
		r.must(r.Step(ticks))
		_, picture := r.post("frame", `{"width": 96, "height": 96}`)
		return string(picture)
	}
	r.equal(after(1) != after(30), true)
	r.do("preview", `{"on": false}`)
	still := after(1)
	r.equal([]bool{after(30) == still, r.text() == garden}, "[true true]")
	r.do("set", `{"entities": ["@tree"], "type": "plants.Specimen", "value": {"species": "spruce"}}`)
	r.equal(after(1) != still, true)
	r.do("undo", nil)
	r.equal(after(1) == still, true)
}
