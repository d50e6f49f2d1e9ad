package editor_test

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"image/jpeg"
	"image/png"
	"slices"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/packages/mesh"
	"github.com/weft-engine/weft/render/gpu/gputest"
	"github.com/weft-engine/weft/systems/input"
)

func (r *rig) picks(args, want string) {
	r.t.Helper()
	r.equal(call[struct{ Entities []string }](r, "pick", args).Entities, want)
}

func TestTheViewportShowsAndPicks(t *testing.T) {
	gputest.Need(t)
	r := startKeep(t)
	r.do("camera", `{"x": 50, "y": 0, "zoom": 0.5}`)
	r.refuses("camera", `{"x": 1e300}`, "too far away")
	r.do("select", `{"entities": ["@flag"]}`)
	_, body := r.post("frame", `{"width": 200, "height": 100, "scale": 2, "format": "raw"}`)
	var caption struct {
		Origin, Down struct{ X, Y float32 }
		Selected     []struct{ Corners []struct{ X, Y float32 } }
		Markers      []struct{ ID string }
	}
	length := binary.LittleEndian.Uint32(body)
	r.must(json.Unmarshal(body[4:4+length], &caption))
	r.equal(caption, "{{-50 50} {0 -1} [{[{-4 26} {4 26} {4 34} {-4 34}]}] [{s1} {s2}]}")
	at := func(x, y int) []byte { return body[4+int(length)+4*(200*y+x):][:3] }
	r.equal([][]byte{at(50, 20), at(59, 50), at(61, 50)}, "[[255 255 255] [255 255 255] [0 0 0]]")

	r.picks(`{"x": 50, "y": 20}`, "[s3]")
	r.picks(`{"x": 140, "y": 50}`, "[s2 s1]")
	r.picks(`{"x": 90, "y": 90}`, "[]")
	r.picks(`{"x": 0, "y": 0, "width": 152, "height": 100}`, "[s1 s3]")

	// Another client's picture does not come between.
	r.post("frame", `{"width": 16, "height": 16}`)
	r.picks(`{"x": 50, "y": 20}`, "[]")
	r.picks(`{"x": 50, "y": 20, "picture": {"width": 200, "height": 100, "scale": 2}}`, "[s3]")
	r.refuses("pick", `{"picture": {"width": 200}}`, "picture: each side")

	// The page asks for this where the game is on another machine.
	_, packed := r.post("frame", `{"format": "jpeg"}`)
	r.equal(string(packed[:4+length]), string(body[:4+length]))
	lossy, err := jpeg.Decode(bytes.NewReader(packed[4+length:]))
	r.must(err)
	lit, _, _, _ := lossy.At(50, 50).RGBA()
	dark, _, _, _ := lossy.At(70, 50).RGBA()
	r.equal([]any{lossy.Bounds().Max, lit > 0xf000, dark < 0x1000, len(packed) < len(body)/10}, "[(200,100) true true true]")

	// Playing shows the game's own view.
	r.do("pause", nil)
	_, body = r.post("frame", nil)
	picture, err := png.Decode(bytes.NewReader(body))
	r.must(err)
	r.equal([]any{picture.Bounds().Max, picture.At(119, 50), picture.At(121, 50)}, "[(200,100) {255 255 255 255} {0 0 0 255}]")
	r.refuses("frame", `{"width": 5000, "height": 1}`, "from 1 to 4096")

	r.do("input", `{"events": [{"point": {"x": 20, "y": 4}}], "picture": {"width": 32, "height": 16}}`)
	r.do("step", nil)
	r.equal(archetypes.Resource[input.State](r.World()).Pointer, "{4 4}")
}

func TestTheProfilerHasTheViewportsGPUTimes(t *testing.T) {
	gputest.Need(t)
	r := startKeep(t)
	type scope struct {
		Name string
		Max  float32
	}
	timed := func(name string) bool {
		return slices.ContainsFunc(call[[]scope](r, "profile", nil), func(s scope) bool { return s.Name == name && s.Max > 0 })
	}
	timed("GPU")
	r.thumbnail(`{"path": "tower.prefab.json"}`)
	r.equal(timed("GPU"), false)
	r.post("frame", `{"width": 16, "height": 16}`)
	r.equal([]bool{timed("GPU"), timed("scene")}, "[true true]")
}

func TestASceneInSpace(t *testing.T) {
	gputest.Need(t)
	r := start(t, map[string]string{"a.scene.json": `{"entities": [
		{"name": "eye", "components": {"render3d.Camera": {}, "transform3d.Position": {"z": 5}}},
		{"name": "box", "components": {"mesh.Mesh": {"model": "box"}, "transform3d.Position": {"x": 1}}},
		{"name": "stand", "components": {"transform3d.Position": {"y": -9}, "transform3d.Rotation": {"y": 1, "w": 1}}}
	]}`}, "--edit --scene a.scene.json", mesh.Package{})
	r.equal(call[object](r, "camera", `{"x": 1}`), "map[own:true pitch:-0 solid:true x:1 y:0 yaw:0 z:5 zoom:1]")
	_, body := r.post("frame", `{"width": 32, "height": 32}`)
	picture, err := png.Decode(bytes.NewReader(body))
	r.must(err)
	if picture.At(16, 16) == picture.At(2, 2) {
		t.Error("the box is not in the middle")
	}
	r.equal(call[object](r, "pick", `{"x": 16, "y": 16}`), "map[entities:[s2] point:[1 0 0.5]]")
	r.do("reparent", `{"entities": ["@box"], "parent": "@stand"}`)
	r.equal(r.value("@box", "transform3d.Position"), `{"x":0,"y":9,"z":1}`)
	r.post("frame", `{"width": 8, "height": 8}`)
	r.picks(`{"x": 16, "y": 16, "picture": {"width": 32, "height": 32}}`, "[s2]")
}

func TestALargeSceneIsListedAndChangedInParts(t *testing.T) {
	var text strings.Builder
	text.WriteString(`{"entities": [{"name": "root"}`)
	for i := range 3000 {
		fmt.Fprintf(&text, `,{"name": "tree %d", "parent": "root", "components": {"transform.Position": {"x": %d}}}`, i, i)
	}
	r := start(t, map[string]string{"a.scene.json": text.String() + "]}"}, "--edit --scene a.scene.json", fort{})
	type rows struct {
		Total, Located int
		Ancestors      []string
		Rows           []struct {
			Name            string
			Depth, Children int
		}
	}
	r.equal(call[rows](r, "hierarchy", `{"expanded": [], "locate": "@tree 7"}`), "{2 -1 [s1] [{keeper 0 0} {root 0 3000}]}")
	r.equal(call[rows](r, "hierarchy", `{"expanded": ["s1"], "from": 3001, "locate": "@tree 7"}`), "{3002 9 [s1] [{tree 2999 1 0}]}")
	r.equal(call[rows](r, "hierarchy", `{"search": "TREE 299 has:position", "count": 1}`), "{13 -1 [] [{tree 299 0 0}]}")

	restores := r.World().Restores()
	r.do("set", `{"entities": ["@tree 7"], "type": "transform.Position", "path": ["y"], "value": 4}`)
	r.do("add", `{"entities": ["@tree 7"], "type": "motion.Spin"}`)
	shown := r.dump()
	r.equal(r.World().Restores(), restores)
	r.do("undo", nil)
	r.do("redo", nil)
	r.do("stop", nil)
	if r.dump() != shown {
		t.Error("what was changed in place is not what the scene gives")
	}
}
