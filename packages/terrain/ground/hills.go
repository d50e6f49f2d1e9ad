package ground

import (
	_ "embed"

	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/render3d"
	"github.com/weft-engine/weft/packages/terrain/internal/land"
	"github.com/weft-engine/weft/packages/terrain/rules"
	"github.com/weft-engine/weft/render/gpu"
)

//go:embed hills.wgsl
var hillsWGSL string

const (
	// hillTexel is the metres along the side of a texel of the map, which hills.wgsl has too.
	hillTexel      = 16
	texelsPerChunk = rules.ChunkSize / hillTexel
)

// hills traces the shadows that the land casts from beyond the cascades. A map lies on the grid of chunks, so the shadows
// hold still while the eye moves.
type hills struct {
	layout   *gpu.Layout
	pipeline *gpu.ComputePipeline
	maps     []hillMap // by view
}

type hillMap struct {
	texture *gpu.Texture
	sun     *gpu.Buffer
	group   *gpu.BindGroup
	traced  hillInputs
}

// hillInputs is all that a map depends on.
type hillInputs struct {
	toSun  [1]geom3.Vec3
	home   rules.Key
	meshes uint64
}

// cast gives a view the shadows, which it traces again if anything has changed. The store must have been aimed.
func (h *hills) cast(d *gpu.Device, e *gpu.Encoder, store *land.Store, v *render3d.View, distance float32) error {
	if v.Sun.Shadows.Off {
		return nil
	}
	for len(h.maps) <= v.Index {
		h.maps = append(h.maps, hillMap{})
	}
	// The chunks on each side of the eye's own.
	m, around := &h.maps[v.Index], int(distance-1)/rules.ChunkSize+1
	side := (2*around + 1) * texelsPerChunk
	if err := h.fit(d, store, m, side); err != nil {
		return err
	}
	now := hillInputs{[1]geom3.Vec3{v.Sun.Direction.Scale(-1)}, rules.KeyAt(v.Eye.X, v.Eye.Z), store.Changes()}
	if now != m.traced {
		m.traced = now
		m.sun.Write(0, gpu.Bytes(m.traced.toSun[:]))
		pass := e.Compute("hill shadows")
		pass.SetPipeline(h.pipeline)
		pass.SetBindGroup(0, m.group)
		pass.SetBindGroup(1, store.Group(v))
		pass.Dispatch(side/8, side/8, 1)
		pass.End()
	}
	corner := rules.Key{X: now.home.X - int32(around), Z: now.home.Z - int32(around)}.Origin().Sub(v.Eye)
	v.Hills = render3d.HillShadows{Map: m.texture, Corner: geom.Vec2{X: corner.X, Y: corner.Z}, Size: float32(side * hillTexel)}
	return nil
}

func (h *hills) fit(d *gpu.Device, store *land.Store, m *hillMap, side int) (err error) {
	if m.group != nil {
		if width, _ := m.texture.Size(); width == side {
			return nil
		}
	}
	if h.pipeline == nil {
		if err = h.compile(d, store); err != nil {
			return err
		}
	}
	m.group.Release()
	m.texture.Release()
	m.sun.Release()
	*m = hillMap{}
	if m.sun, err = d.NewBuffer("hill shadows", 16, gpu.UniformBuffer); err != nil {
		return err
	}
	m.texture, err = d.NewTexture(gpu.TextureOptions{
		Label: "hill shadows", Width: side, Height: side, Format: gpu.RGBA16Float, Usage: gpu.Sampled | gpu.StorageTexture,
	})
	if err == nil {
		m.group, err = d.NewBindGroup(h.layout, m.sun, m.texture)
	}
	return err
}

func (h *hills) compile(d *gpu.Device, store *land.Store) (err error) {
	if h.layout, err = d.NewLayout("hill shadows", gpu.Binding{Kind: gpu.BindUniform, Stages: gpu.ComputeStage},
		gpu.Binding{Kind: gpu.BindStorageTexture, Stages: gpu.ComputeStage, Format: gpu.RGBA16Float}); err != nil {
		return err
	}
	shader, err := d.NewShader("hills.wgsl", hillsWGSL+land.WGSL())
	if err == nil {
		h.pipeline, err = d.NewComputePipeline(gpu.ComputePipelineOptions{Label: "hill shadows", Shader: shader, Layouts: []*gpu.Layout{h.layout, store.Layout()}})
	}
	return err
}
