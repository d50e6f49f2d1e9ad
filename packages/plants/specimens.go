package plants

import (
	"fmt"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/plants/internal/growth"
	"github.com/weft-engine/weft/packages/plants/internal/sites"
	"github.com/weft-engine/weft/packages/render3d"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform3d"
)

type specimenRow struct {
	Specimen *Specimen          `weft:"read"`
	Drawn    *transform3d.Drawn `weft:"read"`
	Layer    *render.Layer      `weft:"read,optional"`
}

func anySpecimen(rows *archetypes.Rows[specimenRow]) bool {
	for range rows.All() {
		return true
	}
	return false
}

type specimenKey struct {
	species string
	seed    uint32
}

// A shown is a specimen in this frame.
type shown struct {
	cell
	foot  geom3.Point
	layer render.Layer
}

// specimens gives each species and seed that is in use a model.
type specimens struct {
	shown    []shown
	slots    map[specimenKey]int
	keys     [maxSpecimens]specimenKey
	lastUsed [maxSpecimens]int
	frame    int
	// Whether the last frame had a problem to report.
	complained bool
}

// gather lists the specimens, and grows those that are new or whose species has changed.
func (s *specimens) gather(rows *archetypes.Rows[specimenRow], flora Flora, l *library, errors *archetypes.Errors) {
	s.shown = s.shown[:0]
	s.frame++
	complained := s.complained
	s.complained = false
	for row := range rows.All() {
		kind, slot := flora.Find(row.Specimen.Species), -1
		key := specimenKey{row.Specimen.Species, row.Specimen.Seed}
		if kind != nil {
			slot = s.slot(key)
		}
		if slot < 0 {
			if s.complained = true; !complained && kind == nil {
				errors.Report(fmt.Errorf("a plants.Specimen is not shown: %w", flora.unknown(key.species)))
			} else if !complained {
				errors.Report(fmt.Errorf("a plants.Specimen is not shown: there are more than %d pairs of species and seed", maxSpecimens))
			}
			continue
		}
		if s.lastUsed[slot] != s.frame {
			clamped := growth.Clamped(*kind)
			s.lastUsed[slot] = s.frame
			l.entries[firstSpecimen+slot].set(&clamped, uint64(key.seed))
		}
		_, turn, scale := geom3.Axes(row.Drawn.Basis, geom3.Vec3{}).Decompose()
		one := shown{cell: cell{day: sites.Withering, turn: turn.Normalize(), first: uint32(firstSpecimen + slot), scale: scale.Y}, foot: row.Drawn.Position}
		if row.Specimen.Age > 0 {
			one.day = min(row.Specimen.Age, 1)
		}
		if row.Layer != nil {
			one.layer = *row.Layer
		}
		if one.foot.Finite() && fmath.Finite(one.scale) {
			s.shown = append(s.shown, one)
		}
	}
}

// slot returns a key's slot. A new key takes the one that has gone unused for longest, or -1 if all are in use.
func (s *specimens) slot(key specimenKey) int {
	if slot, ok := s.slots[key]; ok {
		return slot
	}
	oldest := 0
	for i, frame := range s.lastUsed {
		if frame < s.lastUsed[oldest] {
			oldest = i
		}
	}
	if s.lastUsed[oldest] == s.frame {
		return -1
	}
	if s.slots == nil {
		s.slots = map[specimenKey]int{}
	}
	if s.lastUsed[oldest] > 0 {
		delete(s.slots, s.keys[oldest])
	}
	s.slots[key], s.keys[oldest] = oldest, key
	return oldest
}

func (s *specimens) addTo(to *sight, v *render3d.View, l *library, detail float32) {
	for _, one := range s.shown {
		if !v.Layers.Has(one.layer) {
			continue
		}
		m := &l.entries[one.first].model
		one.origin = one.foot.Sub(v.Eye)
		if one.passes = passes(v, ^uint32(0), geom3.Box{Min: one.origin, Max: one.origin}, m.reach()*one.scale, detail); one.passes != 0 {
			to.cells, to.runs = append(to.cells, one.cell), to.runs+int(max(m.solid.count, m.leaves.count))/runLength+1
		}
	}
}
