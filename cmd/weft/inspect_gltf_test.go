package main

import (
	"os"
	"strings"
	"testing"
)

func TestInspectGivesTheFactsOfEveryModelInTheCorpus(t *testing.T) {
	for name, want := range enterCorpus(t, "gltf/") {
		wantFacts(t, name, want)
	}
}

func TestModelsAreCheckedAndPacked(t *testing.T) {
	const model = `{"asset": {"version": "2.0"}, "buffers": [{"uri": "a%20b.bin", "byteLength": 9}], "bufferViews": [{"buffer": 0, "byteLength": 9}],
		"accessors": [{"bufferView": 0, "componentType": 5121, "type": "VEC3", "count": 3}],
		"images": [{"uri": "../skin.png"}], "textures": [{"source": 0}], "materials": [{"emissiveTexture": {"index": 0}}],
		"meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}], "nodes": [{"mesh": 0}]}`
	files{
		"assets/models/a.gltf": model, "assets/models/a b.bin": "\x00\x00\x00\x07\x00\x00\x00\x07\x00", "assets/skin.png": picture(),
		"assets/a.scene.json": `{"entities": [{"components": {"gltf.Model": {"file": "models/a.gltf"}}}]}`,
	}.enter(t)
	weft(t, "check --strict", 0, "errors: 0")
	weft(t, "pack", 0)
	weft(t, "check assets.pack", 0, "errors: 0")
	weft(t, "inspect assets.pack models/a.gltf", 0, `"position_max": [7,7,0]`, `"triangles": 1`, `"needs": ["models/a b.bin","skin.png"]`)
	must(0, os.WriteFile("assets/models/a.gltf", []byte(strings.Replace(model, `"count": 3`, `"count": 4`, 1)), 0o600))
	weft(t, "check", 1, "models/a.gltf:2: accessors[0].count: 4 elements")
}
