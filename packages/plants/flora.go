package plants

import (
	"fmt"
	"slices"

	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/plants/species"
)

// Species is a kind of plant.
type Species = species.Species

// Flora is the simulated resource that lists the species. A tick system can edit it or add to it, and what is drawn follows.
type Flora struct {
	Species []Species `doc:"Only the first 48 grow on the land. Of several with one name, the first is meant."`
	BuiltIn bool      `doc:"Adds those of the built-in species that the list lacks, before the next tick, and is then cleared. It is for scenes."`
}

// Find returns the species with a name, or nil.
func (f Flora) Find(name string) *Species {
	for i := range f.Species {
		if f.Species[i].Name == name {
			return &f.Species[i]
		}
	}
	return nil
}

func (f *Flora) complete() {
	if !f.BuiltIn {
		return
	}
	// The list may be a scene's own.
	f.Species, f.BuiltIn = slices.Clone(f.Species), false
	for _, s := range species.Defaults() {
		if f.Find(s.Name) == nil {
			f.Species = append(f.Species, s)
		}
	}
}

func (f Flora) unknown(name string) error {
	var names []string
	for _, s := range f.Species {
		names = append(names, s.Name)
	}
	return fmt.Errorf("no species %.40q grows here%s", name, schema.Suggest(name, names))
}

// A Specimen shows one plant in full detail, with its foot at its entity and on its entity's layer. It needs no terrain.
// It takes the entity's turn, and the scale along its Y.
type Specimen struct {
	Species string  `doc:"Its name in the flora. One that is not there is reported, and shows nothing."`
	Seed    uint32  `doc:"Picks the plant's shape."`
	Age     float32 `weft:"min=0,max=1" doc:"The share of its life that has passed. Zero means in its prime."`
}
