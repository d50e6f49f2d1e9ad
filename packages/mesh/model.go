package mesh

import (
	"fmt"

	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/mesh/geometry"
)

// MaxLevels is the most levels of detail that a shape has besides its own parts.
const MaxLevels = 7

// A Model is the asset that a [Mesh] draws from: all the shapes of one file, or those that Go has made under one name.
// Nothing in it may change once it has been added or loaded. Shapes can share geometries, materials and textures,
// within a model or between models, and the GPU then holds each once.
type Model struct {
	Shapes []Shape
	// Skins holds the inverse bind matrix of each joint of each skin: what takes a vertex into that joint's space.
	Skins [][]geom3.Affine
	// Extra is for the loader of a format that holds more, such as nodes and animations. If it has the method "Facts() any",
	// that is what "weft inspect" prints.
	Extra any

	// outlines has one for each shape, once the model has been readied.
	outlines []outline
}

// A Shape is what one entity draws.
type Shape struct {
	Parts []Part
	// Levels stand in for Parts further away, in order of rising error. [Shape.Simplified] makes them.
	Levels []Level
	// Weights are those of the morph targets, for an entity with no [Morph].
	Weights []float32
}

// A Part is a geometry with one material. A nil Material is matte white.
type Part struct {
	Geometry *geometry.Geometry
	Material *Material
}

// A Level is a simpler form of a shape. One with no parts draws nothing.
type Level struct {
	Parts []Part
	// Error is how far it strays from the shape, in the shape's units. It is drawn where that looks smaller than [Settings] allows.
	Error float32
}

// Validate says what keeps m from being drawn.
func (m *Model) Validate() error {
	valid := map[*geometry.Geometry]bool{}
	for i, s := range m.Shapes {
		if err := s.validate(valid); err != nil {
			return fmt.Errorf("shape %d: %w", i, err)
		}
	}
	for i, skin := range m.Skins {
		for j, bind := range skin {
			if !bind.Column(0).Finite() || !bind.Column(1).Finite() || !bind.Column(2).Finite() || !bind.Column(3).Finite() {
				return fmt.Errorf("skin %d: the inverse bind matrix of joint %d is not finite", i, j)
			}
		}
	}
	return nil
}

func (s *Shape) validate(valid map[*geometry.Geometry]bool) error {
	if len(s.Levels) > MaxLevels {
		return fmt.Errorf("there are %d levels of detail, and the most is %d", len(s.Levels), MaxLevels)
	}
	var last float32
	for i, level := range s.Levels {
		if !(level.Error >= last) || !fmath.Finite(level.Error) {
			return fmt.Errorf("level %d: its error is %g, and must be finite and at least %g", i, level.Error, last)
		} else if err := validateParts(level.Parts, valid); err != nil {
			return fmt.Errorf("level %d: %w", i, err)
		}
		last = level.Error
	}
	return validateParts(s.Parts, valid)
}

func validateParts(parts []Part, valid map[*geometry.Geometry]bool) error {
	for i, p := range parts {
		if p.Geometry == nil {
			return fmt.Errorf("part %d has no geometry", i)
		} else if valid[p.Geometry] {
			continue
		} else if err := p.Geometry.Validate(); err != nil {
			return fmt.Errorf("part %d: %w", i, err)
		}
		valid[p.Geometry] = true
	}
	return nil
}

// readied returns a copy of the model that is valid and measured, with its mipmaps made; or the model, if it is that already.
func (m *Model) readied() (*Model, error) {
	if m.outlines != nil {
		return m, nil
	} else if err := m.Validate(); err != nil {
		return nil, err
	}
	ready, spans := *m, map[*geometry.Geometry]*span{}
	ready.outlines = make([]outline, len(m.Shapes))
	for i, s := range m.Shapes {
		ready.outlines[i] = outlineOf(s.Parts, spans)
		for _, level := range s.everyLevel() {
			for _, p := range level.Parts {
				p.Material.makeMipmaps()
			}
		}
	}
	return &ready, nil
}

func (s *Shape) everyLevel() []Level { return append([]Level{{Parts: s.Parts}}, s.Levels...) }

// Of returns a model of one shape with one part. The material can be nil.
func Of(g *geometry.Geometry, material *Material) Model {
	return Model{Shapes: []Shape{{Parts: []Part{{g, material}}}}}
}
