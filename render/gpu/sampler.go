package gpu

// SamplerOptions describes a sampler. The zero value is trilinear, and clamps to the edge.
type SamplerOptions struct {
	// Nearest takes the nearest pixel of the nearest level.
	Nearest bool
	// Repeat tiles the texture.
	Repeat bool
}

// Sampler says how a shader reads between and beyond a texture's pixels.
type Sampler struct {
	object
}

// NewSampler returns a sampler.
func (d *Device) NewSampler(o SamplerOptions) (*Sampler, error) {
	s := new(Sampler)
	if err := d.create(&s.object, "sampler", "", func() (handle, error) { return d.driver.newSampler(o) }); err != nil {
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
