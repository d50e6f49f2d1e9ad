package gpu

import (
	"errors"
	"fmt"
	"slices"
)

// BindingKind is the kind of resource that a binding takes.
type BindingKind int

// The kinds of binding, with their WGSL declarations.
const (
	BindUniform           BindingKind = iota // var<uniform>
	BindStorage                              // var<storage, read>
	BindMutableStorage                       // var<storage, read_write>
	BindTexture                              // texture_2d<f32>
	BindSampler                              // sampler
	BindStorageTexture                       // texture_storage_2d<format, write>
	BindDepthTexture                         // texture_depth_2d
	BindComparisonSampler                    // sampler_comparison
)

// Stage is a set of shader stages.
type Stage uint

// The shader stages.
const (
	VertexStage Stage = 1 << iota
	FragmentStage
	ComputeStage

	allStages = 1<<iota - 1
)

// Binding describes one entry of a [Layout].
type Binding struct {
	Kind BindingKind
	// Stages are those that use the binding. There must be at least one.
	Stages Stage
	// Format is a storage texture's format. For BindTexture it is needed only if it is R32Float,
	// RGBA32Float or Depth32Float, which shaders can read with textureLoad but not sample.
	Format Format
}

// Layout is the shape of a bind group.
type Layout struct {
	object
	bindings []Binding
}

// NewLayout returns a layout in which each binding's number is its position.
func (d *Device) NewLayout(label string, bindings ...Binding) (*Layout, error) {
	l := &Layout{bindings: slices.Clone(bindings)}
	err := d.create(&l.object, "layout", label, func() (handle, error) {
		for i, b := range bindings {
			if err := b.check(); err != nil {
				return nil, fmt.Errorf("binding %d: %w", i, err)
			}
		}
		return d.driver.newLayout(label, l.bindings)
	})
	if err != nil {
		return nil, err
	}
	return l, nil
}

func (b Binding) check() error {
	switch {
	case b.Kind < BindUniform || b.Kind > BindComparisonSampler:
		return fmt.Errorf("unknown kind %d", b.Kind)
	case b.Stages == 0 || b.Stages&^allStages != 0:
		return errors.New("set Stages to one or more of VertexStage, FragmentStage and ComputeStage")
	case !b.Format.known():
		return fmt.Errorf("unknown %v", b.Format)
	}
	return nil
}

// Release frees the layout; bind groups and pipelines made from it still work. It does nothing to
// a nil or released layout.
func (l *Layout) Release() { l.base().release() }

func (l *Layout) base() *object {
	if l == nil {
		return nil
	}
	return &l.object
}
