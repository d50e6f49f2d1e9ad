package life

import "github.com/weft-engine/weft/core/geom3"

// A Plant is one life. It is a sprout at Born, grown at Mature and withering from Withers, and is not there from Gone on.
type Plant struct {
	Kind     int         `doc:"The index of its species."`
	Position geom3.Point `doc:"Its foot."`
	Seed     uint32      `doc:"Picks its shape, its turn and its colour."`
	Size     float32     `doc:"Its height when grown, as a multiple of its species'."`
	Born     float64     `doc:"The day on which it sprouts."`
	Mature   float64     `doc:"The day from which it is grown, and seeds."`
	Withers  float64     `doc:"The day from which it withers."`
	Gone     float64     `doc:"The day on which it has rotted away, or was felled."`
	Parent   geom3.Point `doc:"The foot of the plant whose seed it grew from; its own on an old stand, or if it was sown."`
}

// A Stage is a part of a plant's life.
type Stage uint8

// The stages.
const (
	Absent Stage = iota
	Growing
	Seeding
	Dying
)

// Names returns what files call the stages.
func (Stage) Names() []string { return []string{"absent", "growing", "seeding", "dying"} }

// Stage returns how the plant is on a day.
func (p Plant) Stage(day float64) Stage {
	switch {
	case !(day >= p.Born && day < p.Gone):
		return Absent
	case day < p.Mature:
		return Growing
	case day < p.Withers:
		return Seeding
	}
	return Dying
}

// A House stands on level, dry ground.
type House struct {
	Position geom3.Point `doc:"The middle of its floor."`
	Angle    float32     `doc:"In radians about Y. At zero its door faces +Z."`
	Seed     uint32      `doc:"Picks its style."`
}

// A Change is something that was done to the land: a plant sown or felled.
type Change struct {
	X   float64 `doc:"Where, eastwards."`
	Z   float64 `doc:"Where, southwards."`
	Day float64 `doc:"When."`
	Sow string  `doc:"The species that was sown. If empty, the plant that stood within a centimetre of the place was felled."`
}
