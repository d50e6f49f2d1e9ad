package gltf

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/gltf/internal/format"
	"github.com/weft-engine/weft/packages/gltf/internal/keys"
	"github.com/weft-engine/weft/packages/mesh"
	"github.com/zeebo/xxh3"
)

// A file is what a mesh.Model that came from glTF has as its Extra.
type file struct {
	*format.Asset
	facts *format.Facts
	clips map[string]*keys.Clip
	// named lists the nodes that have each name.
	named map[string][]int
	// sum is a hash of all that spawning copies into entities.
	sum uint64
}

func fileOf(m *mesh.Model) *file {
	if m == nil {
		return nil
	}
	f, _ := m.Extra.(*file)
	return f
}

// Facts is what the tool prints.
func (f *file) Facts() any { return f.facts }

func (f *file) sceneNamed(name string) int {
	if name == "" {
		return f.Scene
	}
	return slices.Index(f.facts.Scenes, name)
}

func (f *file) cameraNames() (names []string) {
	for i := range f.Nodes {
		if f.Nodes[i].Camera >= 0 {
			names = append(names, f.Nodes[i].Name)
		}
	}
	return names
}

func unknown(path, what, name string, known []string) error {
	hint := schema.Suggest(name, known)
	switch {
	case len(known) == 0:
		hint = "; it has none"
	case hint == "" && len(known) <= 12:
		hint = fmt.Sprintf("; it has %.60q", known)
	}
	return fmt.Errorf("%s has no %s %.60q%s", path, what, name, hint)
}

// beside refers to a file from the model's own folder, as glTF does.
func beside(path string) assets.Reference {
	if strings.HasPrefix(path, "../") {
		return assets.Reference{Path: path}
	}
	return assets.Reference{Path: "./" + path}
}

func (p Package) load(from *assets.Loading) (*mesh.Model, error) {
	asset, err := format.Read(format.Source{Path: from.Path, Data: from.Data, Warn: from.Warn, Open: func(path string) ([]byte, error) {
		contents, err := from.Read(beside(path))
		return contents.Data, err
	}})
	if err != nil {
		return nil, err
	}
	textures, err := loadImages(from, asset.Images)
	if err != nil {
		return nil, err
	}
	// The first is glTF's default, for primitives with none.
	materials := []*mesh.Material{{Metallic: 1, Roughness: 1}}
	for i := range asset.Materials {
		materials = append(materials, materialOf(&asset.Materials[i], textures))
	}
	asset.Images, asset.Materials = nil, nil
	model := &mesh.Model{Extra: newFile(asset)}
	for _, m := range asset.Meshes {
		shape := mesh.Shape{Weights: m.Weights}
		for _, part := range m.Primitives {
			shape.Parts = append(shape.Parts, mesh.Part{Geometry: part.Geometry, Material: materials[part.Material+1]})
		}
		if p.Simplify {
			shape = shape.Simplified()
		}
		model.Shapes = append(model.Shapes, shape)
	}
	for _, s := range asset.Skins {
		model.Skins = append(model.Skins, s.Inverses)
	}
	return model, nil
}

func newFile(asset *format.Asset) *file {
	f := &file{Asset: asset, facts: &asset.Facts, clips: map[string]*keys.Clip{}, named: map[string][]int{}}
	hash := xxh3.New()
	fmt.Fprint(hash, f.Scenes, f.Scene, f.Cameras, f.Lights)
	for i, n := range f.Nodes {
		f.named[n.Name] = append(f.named[n.Name], i)
		fmt.Fprint(hash, n)
	}
	for _, s := range f.Skins {
		fmt.Fprint(hash, s.Joints)
	}
	for i := range f.Clips {
		f.clips[f.Clips[i].Name] = &f.Clips[i]
	}
	f.sum = hash.Sum64() | 1
	return f
}

// given returns a number for a field in which zero stands for a default.
func given(x float32) float32 { return cmp.Or(x, 1e-30) }

func materialOf(m *format.Material, textures []*mesh.Texture) *mesh.Material {
	mapOf := func(m format.Map) mesh.Map {
		if m.Image < 0 {
			return mesh.Map{}
		}
		return mesh.Map{
			Texture: textures[m.Image], SecondUVs: m.SecondUVs,
			Scale: geom.Vec2{X: given(m.Scale.X), Y: given(m.Scale.Y)}, Offset: m.Offset, Rotation: m.Rotation,
			WrapU: mesh.Wrap(m.WrapU), WrapV: mesh.Wrap(m.WrapV), Nearest: m.Nearest, NoMipmaps: m.NoMipmaps,
		}
	}
	return &mesh.Material{
		Color: core.Color{R: given(m.Color[0]), G: m.Color[1], B: m.Color[2], A: m.Color[3]}, Metallic: m.Metallic, Roughness: m.Roughness,
		Emission: core.Color{R: m.Emission.X, G: m.Emission.Y, B: m.Emission.Z, A: 1},

		ColorMap: mapOf(m.ColorMap), MetallicRoughnessMap: mapOf(m.MetallicRoughnessMap),
		NormalMap: mapOf(m.NormalMap), OcclusionMap: mapOf(m.OcclusionMap), EmissionMap: mapOf(m.EmissionMap),
		NormalScale: given(m.NormalScale), OcclusionStrength: given(m.OcclusionStrength),

		Alpha: mesh.Alpha(m.Alpha), Cutoff: given(max(m.Cutoff, 0)), DoubleSided: m.DoubleSided, Unlit: m.Unlit,
	}
}
