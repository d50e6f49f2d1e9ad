package render3d

import (
	"slices"

	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/gpu"
)

// objects holds what lasts as long as the device.
type objects struct {
	sceneLayout, shadowLayout, filterLayout, historyLayout *gpu.Layout
	// noShadows stands in for the shadow maps of a view that has none, and blank for its clouds and its hills.
	noShadows, blank *gpu.Texture
	backdrop         *Program
	finish, smooth   *Kernel
	// Views are drawn one after another, so those of one size share their targets.
	targets cache[targetKey, *gpu.Texture]
	groups  cache[groupKey, *gpu.BindGroup]
	slots   []*slot
	// drawn counts the views of this frame that have been.
	drawn int
}

// open makes the layouts, when they are first needed.
func (o *objects) open(d *gpu.Device) (err error) {
	if o.noShadows != nil {
		return nil
	}
	all := gpu.VertexStage | gpu.FragmentStage
	if d.Limits().Compute {
		all |= gpu.ComputeStage
	}
	layout := func(label string, bindings ...gpu.Binding) (l *gpu.Layout) {
		if err == nil {
			l, err = d.NewLayout(label, bindings...)
		}
		return l
	}
	var scene []gpu.Binding
	for _, kind := range []gpu.BindingKind{
		gpu.BindUniform, gpu.BindUniform, gpu.BindDepthTexture, gpu.BindComparisonSampler, gpu.BindTexture, gpu.BindSampler, gpu.BindTexture,
	} {
		scene = append(scene, gpu.Binding{Kind: kind, Stages: all})
	}
	o.shadowLayout, o.sceneLayout = layout("3D shadow", scene[0]), layout("3D scene", scene...)
	if d.Limits().Compute {
		read := gpu.Binding{Kind: gpu.BindTexture, Stages: gpu.ComputeStage}
		written := gpu.Binding{Kind: gpu.BindStorageTexture, Stages: gpu.ComputeStage, Format: gpu.RGBA16Float}
		depth := gpu.Binding{Kind: gpu.BindTexture, Stages: gpu.ComputeStage, Format: gpu.Depth32Float}
		o.filterLayout = layout("3D filter", slices.Concat(scene, []gpu.Binding{read, depth, written})...)
		o.historyLayout = layout("3D history", read, written)
	}
	if err == nil {
		o.blank, err = d.NewTexture(gpu.TextureOptions{Label: "blank", Width: 1, Height: 1, Usage: gpu.Sampled})
	}
	if err == nil {
		o.noShadows, err = d.NewTexture(gpu.TextureOptions{
			Label: "no shadows", Width: 1, Height: 1, Format: gpu.Depth32Float, Usage: gpu.Sampled | gpu.RenderTarget,
		})
	}
	return err
}

// A targetKey's copy tells apart textures that are alike.
type targetKey struct {
	options gpu.TextureOptions
	copy    int
}

// target returns nil if the frame has failed.
func (f *Frame) target(key targetKey) *gpu.Texture {
	texture, ok := f.targets.find(key)
	if !ok {
		var err error
		if texture, err = f.flat.Device.NewTexture(key.options); err != nil {
			f.flat.Fail(err)
			return nil
		}
		f.targets = append(f.targets, cached[targetKey, *gpu.Texture]{key: key, value: texture})
	}
	return texture
}

// A groupKey's resources end at the first nil.
type groupKey struct {
	layout    *gpu.Layout
	resources [11]gpu.Resource
}

// group returns nil if the frame has failed.
func (f *Frame) group(key groupKey) *gpu.BindGroup {
	group, ok := f.groups.find(key)
	if !ok {
		var err error
		resources := slices.Clone(key.resources[:])
		if group, err = f.flat.Device.NewBindGroup(key.layout, resources[:slices.Index(resources, nil)]...); err != nil {
			f.flat.Fail(err)
			return nil
		}
		f.groups = append(f.groups, cached[groupKey, *gpu.BindGroup]{key: key, value: group})
	}
	return group
}

// A slot holds what the view at one index keeps from frame to frame.
type slot struct {
	cascades   cascades
	history    history
	lightTable [1]lightTable
	lightCount int

	// steady is scene without its jitter, for what is drawn after the smoothing.
	scene, steady uniformBuffer
	shadows       [maxCascades]uniformBuffer
	lights        *gpu.Buffer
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

// send returns the buffer, or nil if the frame has failed.
func (u *uniformBuffer) send(flat *render.Frame, scene *sceneUniform) *gpu.Buffer {
	if u.buffer == nil {
		var err error
		if u.buffer, err = flat.Device.NewBuffer("3D scene", len(gpu.Bytes(u.sent[:])), gpu.UniformBuffer); err != nil {
			flat.Fail(err)
			return nil
		}
	}
	if u.sent[0] != *scene {
		u.sent[0] = *scene
		u.buffer.Write(0, gpu.Bytes(u.sent[:]))
	}
	return u.buffer
}
