package format

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/gltf/internal/fixture"
	"github.com/weft-engine/weft/packages/gltf/internal/keys"
	"github.com/weft-engine/weft/packages/mesh/geometry"
)

func try(data []byte, files map[string][]byte) (a *Asset, warnings []string, err error) {
	a, err = Read(Source{
		Path: "m.gltf", Data: data, Warn: func(err error) { warnings = append(warnings, err.Error()) },
		Open: func(path string) ([]byte, error) {
			if files[path] == nil {
				return nil, errors.New("there is no " + path)
			}
			return files[path], nil
		},
	})
	return a, warnings, err
}

func read(t *testing.T, f *fixture.File) *Asset {
	t.Helper()
	a, warnings, err := try(f.GLB(), nil)
	if err != nil || warnings != nil {
		t.Fatal(err, warnings)
	}
	return a
}

func first(t *testing.T, f *fixture.File) *geometry.Geometry {
	t.Helper()
	return read(t, f).Meshes[0].Primitives[0].Geometry
}

func same(t *testing.T, what string, got, want any) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateApprox(0, 1e-5), cmpopts.IgnoreUnexported(Mesh{}, Facts{})); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func v3(x, y, z float32) geom3.Vec3 { return geom3.Vec3{X: x, Y: y, Z: z} }

const attributes = "meshes.0.primitives.0.attributes."

func TestEveryContainerGivesTheSameModel(t *testing.T) {
	f := fixture.Arm()
	want, embedded := read(t, f), f.Embedded()
	var escaped strings.Builder
	for _, b := range f.Bin {
		fmt.Fprintf(&escaped, "%%%02x", b)
	}
	with := func(uri string) []byte { return fixture.Arm().Set("buffers.0.uri", "%q", uri).JSON() }
	extraChunk := append(f.GLB(), "\x04\x00\x00\x00XTRAdata"...)
	extraChunk[8], extraChunk[9] = byte(len(extraChunk)), byte(len(extraChunk)>>8)
	for name, data := range map[string][]byte{
		"a data URI":        embedded,
		"no base64":         with("data:application/gltf-buffer," + escaped.String()),
		"a BOM and CRLF":    []byte("\xef\xbb\xbf" + strings.ReplaceAll(string(embedded), "\n", "\r\n")),
		"an encoded name":   with("data/b%C3%A9ras%20100%25.bin"),
		"a name as it is":   with("data/béras 100%.bin"),
		"an unknown chunk":  extraChunk,
		"bytes after a GLB": append(f.GLB(), "\n\n"...),
	} {
		got, _, err := try(data, map[string][]byte{"data/béras 100%.bin": append(slices.Clone(f.Bin), 0, 0)})
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		same(t, name, got, want)
	}
}

func TestEveryComponentType(t *testing.T) {
	for _, c := range []struct {
		numbers    any
		code       int
		normalized bool
		want       geom.Vec2
	}{
		{[]int8{-128, 127}, 5120, false, geom.Vec2{X: -128, Y: 127}},
		{[]int8{-128, 64}, 5120, true, geom.Vec2{X: -1, Y: 64.0 / 127}},
		{[]uint8{255, 3}, 5121, false, geom.Vec2{X: 255, Y: 3}},
		{[]uint8{255, 51}, 5121, true, geom.Vec2{X: 1, Y: 0.2}},
		{[]int16{-300, 300}, 5122, false, geom.Vec2{X: -300, Y: 300}},
		{[]int16{-32768, 32767}, 5122, true, geom.Vec2{X: -1, Y: 1}},
		{[]uint16{65535, 9}, 5123, false, geom.Vec2{X: 65535, Y: 9}},
		{[]uint16{65535, 13107}, 5123, true, geom.Vec2{X: 1, Y: 0.2}},
		{[]uint32{70000, 1}, 5125, false, geom.Vec2{X: 70000, Y: 1}},
		{[]float32{-0.25, 1e6}, 5126, false, geom.Vec2{X: -0.25, Y: 1e6}},
	} {
		f := fixture.New()
		f.Add("meshes", `{"primitives": [{"mode": 0, "attributes": {"POSITION": %d, "TEXCOORD_1": %d}}]}`, f.Floats("VEC3", 0, 0, 0),
			f.Add("accessors", `{"type": "VEC2", "count": 1, "bufferView": %d, "componentType": %d, "normalized": %t}`, f.View(c.numbers), c.code, c.normalized))
		same(t, fmt.Sprintf("%T, normalised %t", c.numbers, c.normalized), first(t, f).SecondUVs, []geom.Vec2{c.want})
	}
}

func TestMatricesHavePaddedColumns(t *testing.T) {
	for _, c := range []struct {
		kind    string
		code    int
		numbers any
		n       int
	}{
		{"MAT2", 5121, []uint8{0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 99, 99, 3, 4, 99, 99}, 4},
		{"MAT3", 5120, append(make([]int8, 12), 1, 2, 3, 99, 4, 5, 6, 99, 7, 8, 9, 99), 9},
		{"MAT3", 5123, append(make([]uint16, 12), 1, 2, 3, 99, 4, 5, 6, 99, 7, 8, 9, 99), 9},
		{"MAT2", 5123, []uint16{0, 0, 0, 0, 1, 2, 3, 4}, 4},
	} {
		f := fixture.New()
		f.Add("accessors", `{"type": %q, "componentType": %d, "count": 2, "bufferView": %d}`, c.kind, c.code, f.View(c.numbers))
		r := reader{views: []view{{data: f.Bin}}}
		a := r.accessor(valueOf(t, f).get("accessors").list()[0])
		same(t, c.kind, r.numbers(a)[c.n:], []float32{1, 2, 3, 4, 5, 6, 7, 8, 9}[:c.n])
	}
}

func TestInterleavedAndSparse(t *testing.T) {
	f := fixture.New()
	// The last element ends with its own data, short of a whole stride.
	view := f.View([]float32{1, 2, 3, 0, 0, 2, 99, 4, 5, 6, 0, 3, 0, 99, 7, 8, 9, 0, 0, 0})
	f.Set("bufferViews.0.byteStride", "28")
	sparse := fmt.Sprintf(`"sparse": {"count": 1, "indices": {"bufferView": %d, "byteOffset": 2, "componentType": 5123}, "values": {"bufferView": %d, "byteOffset": 4}}`,
		f.View([]uint16{9, 1}), f.View([]float32{99, -1, -2, -3}))
	const vectors = `{"type": "VEC3", "componentType": 5126, "count": 3, %s}`
	f.Add("meshes", `{"primitives": [{"attributes": {"POSITION": %d, "NORMAL": %d}, "targets": [{"POSITION": %d}]}], "weights": [0.5]}`,
		f.Add("accessors", vectors, fmt.Sprintf(`"bufferView": %d, %s`, view, sparse)),
		f.Add("accessors", vectors, `"bufferView": 0, "byteOffset": 12`), f.Add("accessors", vectors, sparse))
	f.Set("nodes", `[{"mesh": 0}, {"mesh": 0, "weights": [2]}]`)
	a := read(t, f)
	same(t, "the geometry", a.Meshes[0].Primitives[0].Geometry, &geometry.Geometry{
		Positions: []geom3.Vec3{v3(1, 2, 3), v3(-1, -2, -3), v3(7, 8, 9)}, Normals: []geom3.Vec3{{Z: 1}, {Y: 1}, {Y: 1}},
		Indices: []uint32{0, 1, 2}, Targets: []geometry.Target{{Positions: []geom3.Vec3{{}, v3(-1, -2, -3), {}}}},
	})
	same(t, "the weights", [][]float32{a.Nodes[0].Weights, a.Nodes[1].Weights}, [][]float32{{0.5}, {2}})
	same(t, "the facts", []any{a.Facts.SparsePositions, a.Facts.PositionMin}, []any{map[string][]float32{"1": {-1, -2, -3}}, []float64{-1, -2, -3}})
}

func TestEveryMode(t *testing.T) {
	for mode, want := range []geometry.Geometry{
		{Topology: geometry.Points, Indices: []uint32{3, 2, 1, 0}},
		{Topology: geometry.Lines, Indices: []uint32{3, 2, 1, 0}},
		{Topology: geometry.Lines, Indices: []uint32{3, 2, 2, 1, 1, 0, 0, 3}},
		{Topology: geometry.Lines, Indices: []uint32{3, 2, 2, 1, 1, 0}},
		{Indices: []uint32{2, 1, 0}},
		{Indices: []uint32{3, 2, 1, 2, 0, 1}},
		{Indices: []uint32{2, 1, 3, 1, 0, 3}},
	} {
		f := fixture.Quad().Set("meshes.0.primitives.0.mode", "%d", mode)
		f.Set("meshes.0.primitives.0.indices", "%d", fixture.Accessor[uint8](f, "SCALAR", 3, 2, 1, 0))
		a, warnings, err := try(f.GLB(), nil)
		if err != nil || (len(warnings) == 1) != (mode == 4) {
			t.Fatal(mode, err, warnings)
		}
		g := a.Meshes[0].Primitives[0]
		same(t, fmt.Sprint("mode ", mode), geometry.Geometry{Topology: g.Topology, Indices: g.Indices}, want)
	}
}

func TestPrimitivesTakeOnlyTheirOwnOfSharedVertices(t *testing.T) {
	f := fixture.New()
	positions := make([]float32, 3*50_000)
	for i := range 50_000 {
		positions[3*i] = float32(i)
	}
	primitive := fmt.Sprintf(`{"attributes": {"POSITION": %d}, "indices": %d}`, f.Floats("VEC3", positions...), fixture.Accessor[uint32](f, "SCALAR", 49_999, 7, 300))
	f.Add("meshes", `{"primitives": [%s]}`, strings.Repeat(primitive+",", 999)+primitive)
	same(t, "the geometry", first(t, f), &geometry.Geometry{Positions: []geom3.Vec3{{X: 7}, {X: 300}, {X: 49_999}}, Indices: []uint32{2, 0, 1}})
}

func TestColoursAndTangents(t *testing.T) {
	f := fixture.Quad()
	f.Set(attributes+"COLOR_0", "%d", f.Floats("VEC3", slices.Repeat([]float32{0.5, 2, -1}, 4)...))
	f.Set(attributes+"TANGENT", "%d", f.Floats("VEC4", slices.Repeat([]float32{2, 0, 0, -1}, 4)...))
	g := first(t, f)
	same(t, "with no normals", []any{g.Colors[3], len(g.Normals), len(g.Tangents)}, []any{[4]float32{0.5, 1, 0, 1}, 0, 0})
	f.Set(attributes+"NORMAL", "%d", f.Floats("VEC3", slices.Repeat([]float32{0, 0, 1}, 4)...))
	same(t, "with normals", first(t, f).Tangents[3], [4]float32{1, 0, 0, -1})
}

func TestTheHeaviestFourJointsAreKept(t *testing.T) {
	f := fixture.New()
	f.Add("meshes", `{"primitives": [{"mode": 0, "attributes": {"POSITION": %d, "JOINTS_0": %d, "WEIGHTS_0": %d, "JOINTS_1": %d, "WEIGHTS_1": %d}}]}`,
		f.Floats("VEC3", 0, 0, 0, 0, 0, 0),
		fixture.Accessor[uint8](f, "VEC4", 0, 1, 2, 3, 255, 255, 255, 255), f.Floats("VEC4", 0.05, 0.1, 0.3, 0.05, 0, 0, 0, -1e-7),
		fixture.Accessor[uint16](f, "VEC4", 4, 5, 600, 7, 0, 0, 0, 0), f.Floats("VEC4", 0.2, 0.15, 0.15, 0, 0, 0, 0, 0))
	g := first(t, f)
	same(t, "the joints", g.Joints, [][4]uint16{{2, 4, 5, 600}, {}})
	same(t, "the weights", g.Weights, [][4]float32{{0.375, 0.25, 0.1875, 0.1875}, {1}})
}

func TestNodesScenesCamerasAndLights(t *testing.T) {
	f := fixture.Arm().Set("nodes.5.matrix", "[0, 2, 0, 0, -3, 0, 0, 0, 0, 0, -4, 0, 6378137.125, 6, 7, 1]")
	f.Add("cameras", `{"type": "perspective", "perspective": {"yfov": 0.5, "znear": 0.25, "zfar": 1e38}}`)
	f.Add("scenes", `{"name": "arm", "nodes": [0]}`)
	f.Add("scenes", `{}`)
	a := read(t, f)
	n := a.Nodes[fixture.Spare]
	same(t, "the matrix", geom3.Compose(geom3.Vec3{}, n.Rotation, n.Scale), geom3.Affine{{0, -3}, {2}, {0, 0, -4}})
	same(t, "the node", []any{n.Name, n.Position}, []any{"node5", geom3.Point{X: 6378137.125, Y: 6, Z: 7}})
	same(t, "the scenes", a.Facts.Scenes, []string{"spare", "arm", "arm#2", "scene3"})
	same(t, "their nodes, with the joints that one leaves out", [][]int{a.Order(0), a.Order(a.Scene), a.Order(2)}, [][]int{{5}, {0, 1, 2, 3, 4}, {0, 1, 2, 3}})
	same(t, "the cameras", a.Cameras, []Camera{{Height: 8, Near: 1, Far: 20}, {FieldOfView: 0.5, Near: 0.25}})
	same(t, "the lights", a.Lights, []Light{{Color: geom3.Vec3{X: 1}, Intensity: 2 * math.Pi, Range: 9, Cone: math.Pi / 4, InnerCone: 0.25}})
	same(t, "a file with no scenes", read(t, f.Set("scenes", "[]").Set("scene", "null")).Scenes, []Scene{{"scene0", []int{0, 1, 4, 5}}})
	same(t, "a skin with no matrices", read(t, f.Set("skins.0.inverseBindMatrices", "null")).Skins[0].Inverses[1], geom3.Identity())
}

func TestMaterials(t *testing.T) {
	f := fixture.Textured().Set("samplers.1", `{"wrapS": 33071, "wrapT": 33648, "minFilter": 9987}`).Set("textures.1", `{"source": 1, "sampler": 1}`)
	f.Set("images.1", `{"uri": "a%%20b.jpg"}`).Set("images.2", `{"uri": "unused.png"}`)
	f.Add("materials", `{}`)
	f.Add("materials", `{"alphaMode": "MASK", "alphaCutoff": 0.25, "doubleSided": true, "emissiveFactor": [1, 0.5, 0],
		"pbrMetallicRoughness": {"baseColorFactor": [0.1, 0.2, 0.3, 0.4], "metallicFactor": 0, "roughnessFactor": 0.5, "metallicRoughnessTexture": {"index": 0}},
		"normalTexture": {"index": 1, "scale": 2, "extensions": {"KHR_texture_transform": {"offset": [1, 2], "scale": [3, 4], "rotation": 0.5, "texCoord": 1}}},
		"occlusionTexture": {"index": 0, "strength": 0.75}, "emissiveTexture": {"index": 0},
		"extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 4}}}`)
	a, none, sharp := read(t, f), Map{Image: -1}, Map{Scale: geom.Vec2{X: 1, Y: 1}, Nearest: true, NoMipmaps: true}
	same(t, "the materials", a.Materials[1:], []Material{{
		Color: [4]float32{1, 1, 1, 1}, Metallic: 1, Roughness: 1, NormalScale: 1, OcclusionStrength: 1, Cutoff: 0.5,
		ColorMap: none, MetallicRoughnessMap: none, NormalMap: none, OcclusionMap: none, EmissionMap: none,
	}, {
		Color: [4]float32{0.1, 0.2, 0.3, 0.4}, Roughness: 0.5, Emission: v3(4, 2, 0), NormalScale: 2, OcclusionStrength: 0.75, Alpha: 1, Cutoff: 0.25, DoubleSided: true,
		ColorMap: none, MetallicRoughnessMap: sharp, OcclusionMap: sharp, EmissionMap: sharp,
		NormalMap: Map{Image: 1, SecondUVs: true, Offset: geom.Vec2{X: 1, Y: 2}, Scale: geom.Vec2{X: 3, Y: 4}, Rotation: 0.5, WrapU: 1, WrapV: 2},
	}})
	same(t, "the images", a.Images[1:], []Image{{Path: "a b.jpg"}, {}})
}

func TestInterpolation(t *testing.T) {
	sin, cos := math.Sincos(math.Pi / 16)
	for _, c := range []struct {
		path, interpolation string
		values              []float32
		at                  map[float32][]float32
	}{
		{"translation", "LINEAR", []float32{2, 0, 0, 4, 8, 0}, map[float32][]float32{0: {2, 0, 0}, 1.5: {2.5, 2, 0}, 3: {4, 8, 0}, 9: {4, 8, 0}}},
		{"scale", "STEP", []float32{1, 1, 1, 2, 2, 2}, map[float32][]float32{2.99: {1, 1, 1}, 3: {2, 2, 2}}},
		// The second key is a quarter turn, with the other sign and another length.
		{"rotation", "LINEAR", []float32{0, 0, 0, 1, 0, 0, -2, -2}, map[float32][]float32{1.5: {0, 0, float32(sin), float32(cos)}}},
		{"rotation", "LINEAR", []float32{0, 0, 0, 1, 0.42261826, 0, 0, 0.90630779}, map[float32][]float32{1.4: {0.08715574, 0, 0, 0.9961947}}}, // 10 of 50 degrees
		// The weight is t³, whose slopes are 3 and 27 at the keys.
		{"weights", "CUBICSPLINE", []float32{99, 1, 3, 27, 27, 99}, map[float32][]float32{0: {1}, 1.5: {3.375}, 2: {8}, 4: {27}}},
		{"rotation", "CUBICSPLINE", []float32{0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0}, map[float32][]float32{2: {0.707107, 0, 0, 0.707107}}},
	} {
		a := read(t, fixture.Arm().Clip("bend", fixture.Sleeve, c.path, c.interpolation, []float32{1, 3}, c.values...))
		same(t, "the clip", []any{a.Clips[3].Name, a.Clips[3].Seconds}, []any{"bend#3", float32(3)})
		var m keys.Mixer
		for seconds, want := range c.at {
			m.Begin(a.Targets)
			m.Add(&a.Clips[3], seconds, 1)
			var got []float32
			for _, value := range m.Pose {
				got = append(got, value...)
			}
			same(t, fmt.Sprint(c.interpolation, " ", c.path, " at ", seconds), got, want)
		}
	}
}

func TestWhatIsLeftOutIsNamed(t *testing.T) {
	f := fixture.Textured().Set("extensionsUsed", `["KHR_materials_sheen", "KHR_mesh_quantization"]`).Set("textures.0.source", "null")
	f.Set("materials.0.pbrMetallicRoughness.baseColorTexture.texCoord", "2").Set("meshes.0.primitives.1", `{"attributes": {}}`)
	f.Clip("a", 0, "weights", "STEP", []float32{0}, 0).Clip("b", 0, "scale", "STEP", []float32{0}, 1, 1, 1).Set("animations.1.channels.0.target", `{"path": "pointer"}`)
	_, warnings, err := try(f.GLB(), nil)
	same(t, "the warnings", []any{warnings, err}, []any{[]string{
		`m.gltf: extensionsUsed[0]: the extension "KHR_materials_sheen" is ignored`,
		"m.gltf: textures[0]: a texture with no PNG, JPEG or WebP image is left out",
		"m.gltf: materials[0].pbrMetallicRoughness.baseColorTexture.texCoord: only two sets of texture coordinates are read, so the first stands in",
		"m.gltf: meshes[0].primitives[1].attributes: a primitive with no POSITION is left out",
		"m.gltf: animations[0].channels[0].target: channels that animate the weights of a node with no morph targets are left out",
		`m.gltf: animations[1].channels[0].target.path: channels that animate "pointer" are left out`,
	}, nil})
}
