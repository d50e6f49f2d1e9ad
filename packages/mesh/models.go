package mesh

import (
	"errors"
	"fmt"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/scene"
	"github.com/weft-engine/weft/core/schema"
)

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
	}
	model.outlines = nil
	ready, err := model.readied()
	if err != nil {
		return 0, fmt.Errorf("model %s: %w", name, err)
	}
	return m.Of.Add(name, ready), nil
}

// formats is the resource that holds what the loaders need.
type formats struct {
	load     func(*assets.Loading) (*Model, error)
	material *schema.Type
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
	return model.readied()
}

func inspectModel(_ *assets.Loading, m *Model) (any, error) {
	if described, ok := m.Extra.(interface{ Facts() any }); ok {
		return described.Facts(), nil
	}
	return nil, nil
}

func (m *Model) checkShape(path string, shape uint32) error {
	if shape >= uint32(len(m.Shapes)) {
		return fmt.Errorf("the model %s has no shape %d; it has %d, counted from 0", path, shape, len(m.Shapes))
	}
	return nil
}

func checkMesh(s scene.Subject, m Mesh) error {
	if model, path := assets.Peek(s.Probe, m.Model); model != nil {
		if err := model.checkShape(path, m.Shape); err != nil {
			return schema.At(err, "shape")
		}
	}
	return nil
}
