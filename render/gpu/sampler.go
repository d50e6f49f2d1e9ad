package gpu

import "errors"

// Wrap says what lies beyond a texture's edges along one axis.
type Wrap int

// The ways to wrap.
const (
	WrapClamp Wrap = iota
	WrapRepeat
	WrapMirror
)

// SamplerOptions describes a sampler. The zero value is trilinear, and clamps to the edge.
type SamplerOptions struct {
	// Nearest takes the nearest pixel of the nearest level.
	Nearest bool
	// WrapU and WrapV say what lies beyond the edges, across and down.
	WrapU, WrapV Wrap
	// Anisotropic keeps a texture sharp at a slant, with up to 8 samples. It is ignored with Nearest, and by a software
	// GPU, where it blurs.
	Anisotropic bool
	// Compare makes a sampler for [BindComparisonSampler]. It gives the share of the texels that are no greater than the
	// reference: in a shadow map, how much of the light arrives.
	Compare bool
}

// Sampler says how a shader reads between and beyond a texture's pixels.
type Sampler struct {
	object
	compares bool
}

// NewSampler returns a sampler.
func (d *Device) NewSampler(o SamplerOptions) (*Sampler, error) {
	o.Anisotropic = o.Anisotropic && !o.Nearest && !d.info.Software
	s := &Sampler{compares: o.Compare}
	err := d.create(&s.object, "sampler", "", func() (handle, error) {
		if min(o.WrapU, o.WrapV) < WrapClamp || max(o.WrapU, o.WrapV) > WrapMirror {
			return nil, errors.New("unknown wrap")
		}
		return d.driver.newSampler(o)
	})
	if err != nil {
		return nil, err
	}
	return s, nil
}

// Release frees the sampler once the bind groups that use it are gone. It does nothing to a nil or
// released sampler.
func (s *Sampler) Release() { s.base().release() }

func (s *Sampler) base() *object {
	if s == nil {
		return nil
	}
	return &s.object
}
