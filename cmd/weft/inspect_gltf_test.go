package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

func TestInspectGivesTheFactsOfEveryModelInTheCorpus(t *testing.T) {
	corpus := os.Getenv("WEFT_CORPUS")
	if corpus == "" {
		t.Skip("WEFT_CORPUS is not set")
	}
	var expected map[string]map[string]any
	must(0, json.Unmarshal(must(os.ReadFile(filepath.Join(corpus, "expected.json"))), &expected))
	t.Chdir(corpus)
	count := 0
	for name, want := range expected {
		if !strings.HasPrefix(name, "gltf/") {
			continue
		}
		count++
		var got map[string]any
		must(0, json.Unmarshal([]byte(weft(t, "inspect "+name, 0)), &got))
		for key, value := range want {
			if found, has := got[key]; !has || !reflect.DeepEqual(found, value) {
				t.Errorf("%s: %s is %v, want %v", name, key, found, value)
			}
		}
	}
	if count == 0 {
		t.Error("the corpus has no model")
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
