package format

import (
	"bytes"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/packages/gltf/internal/fixture"
)

func valueOf(t *testing.T, f *fixture.File) value {
	json, err := document.Parse("m.gltf", f.JSON())
	if err != nil {
		t.Fatal(err)
	}
	return value{json: json}
}

func refused(t *testing.T, data []byte, want string) {
	t.Helper()
	if _, _, err := try(data, nil); err == nil || !strings.HasPrefix(err.Error(), "m.gltf:") || !strings.Contains(err.Error(), want) {
		t.Errorf("the error is %v, want %s", err, want)
	}
}

func TestMistakesAreRefusedByPlace(t *testing.T) {
	// The arm's accessors are its positions, joints, weights, target and matrices, then the times and values of each clip.
	for _, c := range [][3]string{
		{"asset", "null", "it is not glTF"},
		{"asset.version", `"1.0"`, `asset.version: it is "1.0", and only glTF 2 is read`},
		{"asset.minVersion", `"2.1"`, `asset.minVersion: the file needs glTF "2.1"`},
		{"extensionsRequired", `["KHR_texture_transform", "KHR_draco_mesh_compression"]`, `extensionsRequired[1]: the file needs the extension "KHR_draco_mesh_compression"`},
		{"buffers.0.uri", `"gone.bin"`, "buffers[0].uri: there is no gone.bin"},
		{"buffers.0.uri", `"https://example.invalid/a.bin"`, "is outside the assets"},
		{"buffers.0.uri", `"C:\\\\a.bin"`, "is outside the assets"},
		{"buffers.0.uri", `"data:;base64,@@"`, "buffers[0].uri: the data URI cannot be read"},
		{"buffers.0.byteLength", "5000", "buffers[0].byteLength: it is 5000, but the buffer has only"},
		{"bufferViews.0.buffer", "1", "bufferViews[0].buffer: there is no buffers[1]; there are 1"},
		{"bufferViews.0.byteOffset", "5000", "bufferViews[0].byteOffset: it is 5000, but buffers[0] has only"},
		{"bufferViews.0.byteLength", "5000", "bufferViews[0].byteLength: 5000 bytes from 0 reach past the end"},
		{"bufferViews.0.byteStride", "8", "accessors[0].bufferView: its byteStride is 8, and each element has 12 bytes"},
		{"accessors.0.byteOffset", "4", "accessors[0].byteOffset: 6 elements from byte 4 end at 76, but bufferViews[0] has only 72 bytes"},
		{"accessors.0.byteOffset", "-4", "accessors[0].byteOffset: it is -4, and must be a whole number from 0"},
		{"accessors.0.count", "7", "accessors[0].count: 7 elements"},
		{"accessors.0.count", "1e30", "accessors[0].count: it is 1e30"},
		{"accessors.0.count", "6." + strings.Repeat("0", 400), "accessors[0].count: it has more than 400 digits"},
		{"accessors.0.count", "null", "accessors[0].count: it is missing"},
		{"accessors.0.count", `"6"`, "accessors[0].count: it must be a number"},
		{"accessors.0.type", `"VEC2"`, "attributes.POSITION: accessors[0] is VEC2, and must be VEC3"},
		{"accessors.0.componentType", "5124", "accessors[0].componentType: it is 5124"},
		{"accessors.0.normalized", "true", "accessors[0].normalized: only numbers of 8 or 16 bits"},
		{"accessors.1.count", "5", "attributes.JOINTS_0: accessors[1] has 5 elements, but there are 6 vertices"},
		{"accessors.1.componentType", "5120", "accessors[1] must hold unsigned whole numbers"},
		{"accessors.3.sparse.count", "7", "accessors[3].sparse.count: it is 7, and must be a whole number from 1 to 6"},
		{"accessors.3.sparse.values.byteOffset", "4", "accessors[3].sparse.values.byteOffset: 2 elements from byte 4"},
		{"accessors.3.sparse.indices.bufferView", "0", "accessors[3].sparse.indices: index 1 is 0, and must be above"},
		{"accessors.3.sparse.indices", `{"bufferView": 0, "byteOffset": 2, "componentType": 5121}`, "index 0 is 128, but the accessor has only 6 elements"},
		{"meshes.0.primitives.0.mode", "7", "meshes[0].primitives[0].mode: it is 7"},
		{"meshes.0.primitives.0.material", "0.5", "there is no materials[0.5]"},
		{attributes + "WEIGHTS_0", "null", "attributes.WEIGHTS_0: it is missing"},
		{"meshes.0.primitives.1", `{"attributes": {}, "targets": [{}, {}]}`, "primitives[1].targets: there are 2, but another primitive of the mesh has 1"},
		{"materials.0.alphaMode", `"BLEMD"`, `did you mean "BLEND"?`},
		{"materials.0.normalTexture.index", "0", "materials[0].normalTexture.index: there is no textures[0]"},
		{"nodes.3.children", "[1]", "the nodes make a cycle: 1 → 2 → 3 → 1"},
		{"nodes.5.children", "[5]", "nodes[5].children: the nodes make a cycle: 5 → 5"},
		{"nodes.5.children", "[2]", "nodes[5].children[0]: nodes[2] has two parents, this and nodes[1]"},
		{"nodes.1.children", "[2, 2]", "nodes[2] is listed twice"},
		{"nodes.1.children", "[6]", "nodes[1].children[0]: there is no nodes[6]; there are 6"},
		{"nodes.1.scale", "[1, 1]", "nodes[1].scale: it has 2 numbers, and needs 3"},
		{"nodes.1.translation", "[0, 1e300, 0]", "nodes[1].translation[1]: 1e+300 is beyond"},
		{"nodes.0.weights", "[0, 0]", "nodes[0].weights: it has 2 numbers, and needs 1"},
		{"nodes", "{}", "there is no nodes[1]"},
		{"scenes.0.nodes", "[2]", "scenes[0].nodes[0]: nodes[2] is a child of nodes[1]"},
		{"scene", "2", "scene: there is no scenes[2]"},
		{"skins.0.joints", "[1]", "nodes[0].skin: meshes[0] uses joint 1, but skins[0] has only 1"},
		{"skins.0.joints", "[1, 2, 3]", "skins[0].inverseBindMatrices: accessors[4] has 2 matrices, and there are 3 joints"},
		{"cameras.0.orthographic.zfar", "1", "cameras[0].orthographic.zfar: it is 1, and must be beyond"},
		{"animations.0.samplers.0.interpolation", `"CUBICSPLINE"`, "samplers[0].output: accessors[6] has 2 elements, and 2 keys need 6"},
		{"animations.0.channels.0.sampler", "1", "animations[0].channels[0].sampler: there is no samplers[1]"},
		{"animations.0.channels.1", `{"sampler": 0, "target": {"node": 2, "path": "rotation"}}`, "channels[1].target: another channel"},
	} {
		refused(t, fixture.Arm().Set(c[0], "%s", c[1]).GLB(), c[2])
	}
	f := fixture.Quad()
	refused(t, f.Set("meshes.0.primitives.0.indices", "%d", fixture.Accessor[uint8](f, "SCALAR", 0, 1, 4)).GLB(),
		"meshes[0].primitives[0].indices: element 2 of accessors[3] is 4, but there are only 4 vertices")
	refused(t, fixture.Arm().Clip("", 0, "scale", "STEP", []float32{0}, 1, float32(math.NaN()), 1).GLB(), "accessors[12]: element 0 holds NaN")
	refused(t, fixture.Arm().Clip("", 0, "weights", "STEP", []float32{1, 0}, 0, 0).GLB(), "the times of accessors[11] go back, from 1 to 0")
	refused(t, fixture.Quad().JSON(), "accessors[0].bufferView: buffers[0] is missing")
	refused(t, []byte("{\"asset\": {\"version\": \"2.0\"},\n\"nodes\": [{},\n{\"mesh\": 0}]}"), "m.gltf:3: nodes[1].mesh: there is no meshes[0]")
}

func TestDamagedContainersAreRefused(t *testing.T) {
	glb := fixture.Quad().GLB()
	for n := range glb {
		refused(t, glb[:n], "")
	}
	patched := func(at int, with string) []byte { return slices.Concat(glb[:at], []byte(with), glb[at+len(with):]) }
	refused(t, glb[:100], "the GLB is cut short: it has 100 of its")
	refused(t, patched(4, "\x01"), "the GLB has version 1")
	refused(t, patched(8, "\x04\x00"), "too short for a chunk")
	refused(t, patched(12, "\xff\xff\xff\xff"), "chunk 0 of the GLB is cut short")
	refused(t, patched(16, "BIN\x00"), "must be JSON")
	refused(t, patched(bytes.Index(glb, []byte("BIN\x00"))-2, "\x01"), "chunk 1 of the GLB is cut short")
	refused(t, []byte("version https://git-lfs.github.com/spec/v1\n"), "Git LFS")
}

func TestSmallFilesCannotAskForMuch(t *testing.T) {
	zeros := func(count, primitives int) []byte {
		f := fixture.Quad()
		primitive := fmt.Sprintf(`{"attributes": {"POSITION": %d}}`, f.Add("accessors", `{"type": "VEC3", "componentType": 5126, "count": %d}`, count))
		return f.Set("meshes.0.primitives", "[%s]", strings.Repeat(primitive+",", primitives-1)+primitive).GLB()
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	refused(t, zeros(MaxCount-1, 1), "accessors[3]: the model expands to more than 32 MiB")
	refused(t, zeros(300_000, 1000), "the model expands to more than")
	if runtime.ReadMemStats(&after); after.TotalAlloc-before.TotalAlloc > 100<<20 {
		t.Errorf("refusing took %d MiB", (after.TotalAlloc-before.TotalAlloc)>>20)
	}
	refused(t, []byte(`{"asset": {`+strings.Repeat(`"a": 0, `, 256)+`"version": "2.0"}}`), "asset: it has 257 keys")
	f := fixture.New()
	for i := range MaxDepth {
		f.Add("nodes", `{"children": [%d]}`, i+1)
	}
	f.Add("nodes", "{}")
	refused(t, f.JSON(), "nodes[512]: the nodes are nested more than 512 deep")
	refused(t, f.Set("nodes.512.children", "[0]").JSON(), "cycle: 0 → 1 → 2 → 3 → 4 → 5 → 6 → 7 → 8 → … → 0")
}
