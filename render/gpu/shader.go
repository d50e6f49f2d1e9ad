package gpu

import (
	"errors"
	"unicode/utf8"
)

// Shader is compiled WGSL, with any number of entry points.
type Shader struct {
	object
}

// NewShader compiles WGSL. An error in the source comes with its place, as label:line:column,
// or with the entry point's name if it concerns a whole signature.
func (d *Device) NewShader(label, wgsl string) (*Shader, error) {
	s := new(Shader)
	err := d.create(&s.object, "shader", label, func() (handle, error) {
		if wgsl == "" {
			return nil, errors.New("the source is empty")
		}
		if !utf8.ValidString(wgsl) {
			return nil, errors.New("the source is not valid UTF-8")
		}
		return d.driver.newShader(label, wgsl)
	})
	if err != nil {
		return nil, err
	}
	return s, nil
}

// Release frees the shader; pipelines made from it still work. It does nothing to a nil or
// released shader.
func (s *Shader) Release() { s.base().release() }

func (s *Shader) base() *object {
	if s == nil {
		return nil
	}
	return &s.object
}
