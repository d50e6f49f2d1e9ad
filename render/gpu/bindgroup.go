package gpu

import (
	"errors"
	"fmt"
)

// Resource is what a bind group holds: a *[Buffer], a *[Texture] or a *[Sampler].
type Resource interface {
	owned
	// checkBinding returns an error unless the live resource suits the kind of binding.
	checkBinding(kind BindingKind) error
}

func (b *Buffer) checkBinding(kind BindingKind) error {
	if kind == BindUniform || kind == BindStorage || kind == BindMutableStorage {
		return nil
	}
	return b.wrongKind()
}

func (t *Texture) checkBinding(kind BindingKind) error {
	if kind == BindTexture || kind == BindDepthTexture && t.format == Depth32Float {
		return t.device.checkUse("texture", t, Sampled)
	}
	if kind == BindStorageTexture {
		return t.device.checkUse("texture", t, StorageTexture)
	}
	return t.wrongKind()
}

func (s *Sampler) checkBinding(kind BindingKind) error {
	if kind == BindSampler && !s.compares || kind == BindComparisonSampler && s.compares {
		return nil
	}
	return s.wrongKind()
}

func (o *object) wrongKind() error { return errors.New(o.name() + " is the wrong kind of resource") }

// BindGroup is a set of resources for shaders. It keeps them alive.
type BindGroup struct {
	object
}

// NewBindGroup binds one resource to each of the layout's bindings, in order. Buffers are bound
// whole. It fails if a resource is of the wrong kind, lacks the usage, or is too large to bind.
func (d *Device) NewBindGroup(layout *Layout, resources ...Resource) (*BindGroup, error) {
	var label string
	if layout != nil {
		label = layout.label
	}
	g := new(BindGroup)
	err := d.create(&g.object, "bind group", label, func() (handle, error) {
		if err := d.check("layout", layout); err != nil {
			return nil, err
		}
		if len(resources) != len(layout.bindings) {
			return nil, fmt.Errorf("%d resources for %d bindings", len(resources), len(layout.bindings))
		}
		for i, r := range resources {
			if err := d.checkResource(r, layout.bindings[i].Kind); err != nil {
				return nil, fmt.Errorf("binding %d: %w", i, err)
			}
		}
		return d.driver.newBindGroup(layout, resources)
	})
	if err != nil {
		return nil, err
	}
	return g, nil
}

func (d *Device) checkResource(r Resource, kind BindingKind) error {
	if r == nil {
		return errors.New("the resource is nil")
	}
	if err := d.check("resource", r); err != nil {
		return err
	}
	return r.checkBinding(kind)
}

// Release frees the bind group once the commands that use it are done. It does nothing to a nil or
// released one.
func (g *BindGroup) Release() { g.base().release() }

func (g *BindGroup) base() *object {
	if g == nil {
		return nil
	}
	return &g.object
}
