package mesh

import (
	"errors"
	"fmt"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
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
	// Extra is for the loader of a format that holds more, such as nodes and animations.
	Extra any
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
	// Error is how far it strays from the shape, in the shape's units. It is drawn where that looks smaller than [Detail] allows.
	Error float32
}

// Validate says what keeps m from being drawn.
func (m *Model) Validate() error {
	for i, s := range m.Shapes {
		if err := s.validate(); err != nil {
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

func (s *Shape) validate() error {
	if len(s.Levels) > MaxLevels {
		return fmt.Errorf("there are %d levels of detail, and the most is %d", len(s.Levels), MaxLevels)
	}
	var last float32
	for i, level := range s.Levels {
		if !(level.Error >= last) || !fmath.Finite(level.Error) {
			return fmt.Errorf("level %d: its error is %g, and must be finite and at least %g", i, level.Error, last)
		} else if err := validateParts(level.Parts); err != nil {
			return fmt.Errorf("level %d: %w", i, err)
		}
		last = level.Error
	}
	return validateParts(s.Parts)
}

func validateParts(parts []Part) error {
	for i, p := range parts {
		if p.Geometry == nil {
			return fmt.Errorf("part %d has no geometry", i)
		} else if err := p.Geometry.Validate(); err != nil {
			return fmt.Errorf("part %d: %w", i, err)
		}
	}
	return nil
}

// Named returns the handle for a path from the asset folder, or for the name of an added or built-in model, whether or not
// there is one. The built-in ones are "box", "sphere", "plane", "cylinder", "cone", "capsule" and "torus".
func Named(name string) assets.Handle[Model] { return assets.Named[Model](name) }

// Models is the system parameter that reaches the models, in any phase. It needs no GPU.
// Load, Get, Remove and the rest are those of [assets.Of].
type Models struct{ assets.Of[Model] }

// NewModels returns the way to a world's models from outside a system. It acts as in Startup.
func NewModels(w *archetypes.World) *Models { return &Models{*assets.NewOf[Model](w)} }

// Add validates a model and gives it a name. It replaces any other of that name, on every entity, and stays until it is removed.
// It panics in a tick system.
func (m *Models) Add(name string, model Model) (assets.Handle[Model], error) {
	if name == "" {
		return 0, errors.New("a model needs a name")
	} else if err := model.Validate(); err != nil {
		return 0, fmt.Errorf("model %s: %w", name, err)
	}
	return m.Of.Add(name, &model), nil
}

// Of returns a model of one shape with one part. The material can be nil.
func Of(g *geometry.Geometry, material *Material) Model {
	return Model{Shapes: []Shape{{Parts: []Part{{g, material}}}}}
}

// formats is the resource that holds the loader which another package has supplied.
type formats struct {
	load func(*assets.Loading) (*Model, error)
}

// LoadModels makes load the loader of models from files. What it returns is validated, and its mipmaps are made, on the same
// worker. The package that calls it must have this one in its Needs.
func LoadModels(r *core.Registrar, load func(*assets.Loading) (*Model, error)) {
	core.Needed[formats](r).load = load
}

func (f *formats) loadModel(file *assets.Loading) (*Model, error) {
	if f.load == nil {
		return nil, errors.New("no package loads models from files; add gltf.Package to the game")
	}
	model, err := f.load(file)
	if err != nil || model == nil {
		return nil, err
	}
	return model, model.Validate()
}
