package format

import (
	"bytes"
	"errors"
	"os"
	"regexp"
	"slices"
	"testing"

	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/packages/gltf/internal/fixture"
	"github.com/weft-engine/weft/packages/gltf/internal/keys"
)

func seeds() []*fixture.File {
	curved := fixture.Arm().Clip("", 0, "weights", "CUBICSPLINE", []float32{0, 2}, 0, 0, 1, 1, 1, 0).Set("nodes.5.matrix", "[1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1]")
	quantized := fixture.Quad().Set("meshes.0.primitives.0.mode", "6").Set("bufferViews.2.byteStride", "8")
	quantized.Set("accessors.2.componentType", "5122").Set("accessors.2.normalized", "true").Set(attributes+"NORMAL", "0").Set(attributes+"COLOR_0", "0")
	return []*fixture.File{fixture.Textured(), curved, quantized}
}

// apart returns a file's JSON, without its spaces, for a buffer called "b".
func apart(f *fixture.File) []byte {
	return bytes.Join(bytes.Fields(f.Set("buffers.0.uri", `"b"`).JSON()), nil)
}

// FuzzRead takes the JSON and the buffer apart, so that a change to one does not spoil the lengths around the other.
func FuzzRead(f *testing.F) {
	for _, seed := range seeds() {
		f.Add(seed.GLB(), []byte{})
		f.Add(seed.Embedded(), []byte{})
		f.Add(apart(seed), seed.Bin)
	}
	f.Fuzz(examine)
}

// Most changes to bytes spoil the JSON, so this puts other values in place of each number, text, and innermost list or object.
func TestAnyValueCanBeWrong(t *testing.T) {
	others, step := []string{"null", "-1", "0", "1", "2", "3", "6", "0.5", "5121", "5126", "70000", "1e15", "1e99", `"VEC4"`, "true", "[]", "[0]", "[null]", "{}"}, 7
	if os.Getenv("WEFT_FULL") != "" {
		step = 1
	}
	for _, seed := range seeds() {
		text := apart(seed)
		for _, pattern := range []string{`[:,\[](-?[\d.]+)`, `:("[^"]*")`, `(\[[^\[\]]*\])`, `({[^{}]*})`} {
			for i, at := range regexp.MustCompile(pattern).FindAllSubmatchIndex(text, -1) {
				for other := i % step; other < len(others); other += step {
					examine(t, slices.Concat(text[:at[2]], []byte(others[other]), text[at[3]:]), seed.Bin)
				}
			}
		}
	}
}

// examine checks that a file is refused by name, or else gives a model that can be drawn and posed.
func examine(t *testing.T, data, bin []byte) {
	a, _, err := try(data, map[string][]byte{"b": bin})
	if err != nil {
		if placed, ok := errors.AsType[*document.Error](err); !ok || placed.File != "m.gltf" {
			t.Fatalf("the error names no file: %v", err)
		}
		return
	}
	for _, m := range a.Meshes {
		for _, p := range m.Primitives {
			if err := p.Validate(); err != nil || p.Material >= len(a.Materials) || len(p.Targets) > len(m.Weights) {
				t.Fatalf("a primitive cannot be drawn: %v", err)
			}
		}
	}
	for _, n := range a.Nodes {
		if !n.Position.Finite() || !n.Scale.Finite() || !(fmath.Abs(n.Rotation.W) < 1.01) {
			t.Fatalf("a node is at %+v", n)
		}
	}
	for scene := range a.Scenes {
		seen := map[int]bool{-1: true}
		for _, i := range a.Order(scene) {
			if seen[i] || !seen[a.Nodes[i].Parent] {
				t.Fatalf("node %d is out of order", i)
			}
			seen[i] = true
		}
	}
	var m keys.Mixer
	for i := range a.Clips {
		m.Begin(a.Targets)
		m.Add(&a.Clips[i], a.Clips[i].Seconds/3, 0.5)
		m.Add(&a.Clips[0], a.Clips[0].Seconds, 0.25)
		for target, value := range m.Pose {
			if slices.ContainsFunc(value, func(x float32) bool { return !fmath.Finite(x) }) {
				t.Fatalf("%+v is posed at %v", target, value)
			}
		}
	}
}
