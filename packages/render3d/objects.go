package render3d

import (
	"slices"

	"github.com/weft-engine/weft/render/gpu"
)

// objects holds what lasts as long as the device.
type objects struct {
	sceneLayout, shadowLayout *gpu.Layout
	// noShadows stands in for the shadow maps of a view that has none.
	noShadows *gpu.Texture
	// blank does so for its clouds and its hills.
	blank    *gpu.Texture
	backdrop *Program
	targets  targets
	slots    []*slot
	// drawn counts the views of this frame that have been.
	drawn int
}

// open makes the layouts, when they are first needed.
func (o *objects) open(d *gpu.Device) (err error) {
	if o.noShadows != nil {
		return nil
	}
	both := gpu.VertexStage | gpu.FragmentStage
	if o.shadowLayout, err = d.NewLayout("3D shadow", gpu.Binding{Kind: gpu.BindUniform, Stages: both}); err != nil {
		return err
	}
	if o.sceneLayout, err = d.NewLayout("3D scene",
		gpu.Binding{Kind: gpu.BindUniform, Stages: both},
		gpu.Binding{Kind: gpu.BindUniform, Stages: both},
		gpu.Binding{Kind: gpu.BindDepthTexture, Stages: both},
		gpu.Binding{Kind: gpu.BindComparisonSampler, Stages: both},
		gpu.Binding{Kind: gpu.BindTexture, Stages: both},
		gpu.Binding{Kind: gpu.BindSampler, Stages: both},
		gpu.Binding{Kind: gpu.BindTexture, Stages: both},
	); err != nil {
		return err
	}
	if o.blank, err = d.NewTexture(gpu.TextureOptions{Label: "blank", Width: 1, Height: 1, Usage: gpu.Sampled}); err != nil {
		return err
	}
	o.noShadows, err = d.NewTexture(gpu.TextureOptions{
		Label: "no shadows", Width: 1, Height: 1, Format: gpu.Depth32Float, Usage: gpu.Sampled | gpu.RenderTarget,
	})
	return err
}

// targets holds the textures that views draw to. Views are drawn one after another, so those of one size share them.
type targets []target

type target struct {
	options gpu.TextureOptions
	texture *gpu.Texture
	// idle counts the frames since it was used.
	idle int
}

func (t *targets) get(d *gpu.Device, o gpu.TextureOptions) (*gpu.Texture, error) {
	for i := range *t {
		if kept := &(*t)[i]; kept.options == o {
			kept.idle = 0
			return kept.texture, nil
		}
	}
	texture, err := d.NewTexture(o)
	if err == nil {
		*t = append(*t, target{options: o, texture: texture})
	}
	return texture, err
}

// age drops what has gone unused. It does so soon, since a window that is being resized leaves some each frame.
func (t *targets) age() {
	for i := range *t {
		(*t)[i].idle++
	}
	*t = slices.DeleteFunc(*t, func(kept target) bool {
		if kept.idle > 3 {
			kept.texture.Release()
		}
		return kept.idle > 3
	})
}

// A slot holds what the view at one index keeps from frame to frame.
type slot struct {
	cascades   cascades
	lightTable [1]lightTable
	lightCount int

	scene   uniformBuffer
	lights  *gpu.Buffer
	group   *gpu.BindGroup
	maps    *gpu.Texture
	clouds  *gpu.Texture
	hills   *gpu.Texture
	shadows [maxCascades]struct {
		scene uniformBuffer
		group *gpu.BindGroup
	}
}

func (s *slot) setLights(v *View, lamps []lamp) {
	if s.lightCount = len(lamps); s.lightCount > 0 {
		s.lightTable[0].fill(v, lamps)
	}
}

// A uniformBuffer holds a scene, and sends it only when it changes.
type uniformBuffer struct {
	buffer *gpu.Buffer
	sent   [1]sceneUniform
}

func (u *uniformBuffer) send(d *gpu.Device, scene *sceneUniform) (err error) {
	if u.buffer == nil {
		if u.buffer, err = d.NewBuffer("3D scene", len(gpu.Bytes(u.sent[:])), gpu.UniformBuffer); err != nil {
			return err
		}
	}
	if u.sent[0] != *scene {
		u.sent[0] = *scene
		u.buffer.Write(0, gpu.Bytes(u.sent[:]))
	}
	return nil
}
