package render

import "github.com/weft-engine/weft/core/geom"

// Params holds an entity's own values for its material's parameters. The others keep their defaults, and a name that the
// material lacks is ignored. Items with different values still share a draw call.
type Params struct {
	Values []Param `doc:"By name."`
}

// A Param is a value of up to four numbers. A parameter takes as many as it has, from X on.
type Param struct {
	Name  string  `doc:"As the material declares it."`
	X     float32 `doc:"A number, or a vector's first."`
	Y     float32 `doc:"A vector's second number."`
	Z     float32 `doc:"A vector's third number."`
	W     float32 `doc:"A vector's fourth number."`
	Color Color   `doc:"A colour, whose linear channels are added to x, y, z and w."`
}

// Set gives a parameter a number. Like the other setters, it allocates only for a new name.
func (p *Params) Set(name string, x float32) { p.Put(Param{Name: name, X: x}) }

// SetVector gives a parameter two numbers.
func (p *Params) SetVector(name string, v geom.Vec2) { p.Put(Param{Name: name, X: v.X, Y: v.Y}) }

// SetColor gives a parameter a colour.
func (p *Params) SetColor(name string, c Color) { p.Put(Param{Name: name, Color: c}) }

// Put adds a value, or replaces the one with its name.
func (p *Params) Put(value Param) {
	for i := range p.Values {
		if p.Values[i].Name == value.Name {
			p.Values[i] = value
			return
		}
	}
	p.Values = append(p.Values, value)
}

// Resolve returns Surface.params for an item with the given values. A nil Shading gives zeros.
func (s *Shading) Resolve(values []Param) (numbers [16]float32) {
	if s == nil {
		return numbers
	}
	numbers = s.Defaults
	for i := range values {
		v := &values[i]
		for _, slot := range s.Params {
			if slot.Name == v.Name && slot.Offset >= 0 && slot.Offset < len(numbers) {
				given := [...]float32{v.X + v.Color.R, v.Y + v.Color.G, v.Z + v.Color.B, v.W + v.Color.A}
				copy(numbers[slot.Offset:], given[:max(0, min(slot.Size, len(given)))])
			}
		}
	}
	return numbers
}
