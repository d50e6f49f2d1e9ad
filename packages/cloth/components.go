package cloth

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform"
)

// Rope starts at its entity, and at first lies along that one's negative Y axis. It is drawn as a smooth line.
// Its sizes grow with the entity's scale. An entity has a rope or a [Cloth], not both.
type Rope struct {
	Length   float32 `weft:"min=0" doc:"Zero means 100."`
	Segments int     `weft:"min=0,max=1024" doc:"Zero means 16."`
	Loose    bool    `doc:"Lets go of the entity, so that only pins hold it."`
	Width    float32 `weft:"min=0" doc:"Of the line, and against colliders. Zero means 2."`
	Repeat   float32 `weft:"min=0" doc:"The length of each repeat of the image. Zero stretches it over the whole rope."`
	Fabric
	Look
}

// Cloth has the middle of its top at its entity, and at first lies along that one's negative Y axis. It is drawn as a smooth mesh.
// Its sizes grow with the entity's scale, and it flips when that is mirrored, as a sprite does.
type Cloth struct {
	Width    float32 `weft:"min=0" doc:"Zero means 64."`
	Height   float32 `weft:"min=0" doc:"Zero means 64."`
	TopWidth float32 `weft:"min=0" doc:"Gathers or spreads the top, as for a cape. Zero means the width."`
	Columns  int     `weft:"min=0,max=128" doc:"Cells across. Zero means 8."`
	Rows     int     `weft:"min=0,max=128" doc:"Cells down. Zero means 8."`
	Held     Hold    `doc:"What of it is fixed to the entity."`
	Shade    float32 `weft:"min=0,max=1" doc:"How much it darkens where it bunches up, which looks like folds."`
	Fabric
	Look
}

// A Hold is the part of a cloth that is fixed to its entity.
type Hold uint8

const (
	// Top is the top edge, as of a cape or a curtain.
	Top Hold = iota
	// Left is the left edge, as of a flag.
	Left
	// Corners are the two at the top.
	Corners
	// Nothing leaves it to the pins.
	Nothing
)

// Names returns each hold's name in files and scripts.
func (Hold) Names() []string { return []string{"top", "left", "corners", "nothing"} }

// Fabric is how a rope or a cloth moves. It is stable with any values.
type Fabric struct {
	Pins      []Pin               `doc:"What else holds it."`
	Stiffness float32             `weft:"min=0,max=1" doc:"How much it resists bending, shearing and bunching up. At zero it is limp."`
	Drag      float32             `weft:"min=0" doc:"How fast it takes on the speed of the air, a second. Zero means 1.5."`
	Damping   float32             `weft:"min=0" doc:"How fast ripples die, a second, whatever the whole is doing. Zero means 30."`
	Flutter   float32             `weft:"min=0" doc:"How much it ripples as air goes by, from wind or from its own travel. About 1 suits a cape or a flag."`
	Lift      float32             `doc:"The part of gravity that it does not feel: 1 floats, and -1 is twice as heavy."`
	Stretch   float32             `weft:"min=0" doc:"The part by which a link may be longer than at rest. Zero means 0.02."`
	Substeps  int                 `weft:"min=0,max=64" doc:"Steps in a tick. Zero means 8. Give a rope of many segments more."`
	Teleport  float32             `weft:"min=0" doc:"If what holds it moves further in a tick, it is carried along, and gains no speed. Zero means its longer side."`
	Colliders []archetypes.Entity `doc:"The only colliders that it meets. With none, it meets all that are not private."`
}

// A Pin holds the nearest point of a rope or a cloth. It is removed when its entity goes.
type Pin struct {
	U      float32           `weft:"min=0,max=1" doc:"Across a cloth, from its left."`
	V      float32           `weft:"min=0,max=1" doc:"Along a rope, or down a cloth."`
	Entity archetypes.Entity `doc:"The entity that holds it, or none."`
	Point  geom.Vec2         `doc:"In that entity's space, or with none, in the world."`
}

// Look is how a rope or a cloth is drawn. The entity's render.Layer, render.Params and sorting group apply too.
type Look struct {
	Color    render.Color    `doc:"Multiplies the image. All zeros means white."`
	Image    sprite.Image    `doc:"What to draw; none is plain white."`
	Region   sprite.Region   `doc:"The part of the image to use."`
	Filter   sprite.Filter   `doc:"How the image looks when it is not drawn pixel for pixel."`
	Material render.Material `doc:"A built-in material or a file; none is default_sprite."`
	Z        float32         `doc:"The place in the drawing order; higher is in front."`
	YSort    bool            `doc:"Sorts by the entity's height among things at the same z; lower is in front."`
	Hidden   bool            `doc:"Draws nothing. It still moves."`
}

// State comes with every rope and cloth. Gameplay can move its points or change their velocities.
// It is laid out afresh whenever it has the wrong number of points, so emptying it starts again.
type State struct {
	Points     []geom.Vec2    `doc:"In the world, row after row from the top left."`
	Velocities []geom.Vec2    `doc:"One for each point."`
	Columns    int            `weft:"readonly" doc:"The points in a row: 1 for a rope."`
	Carry      bool           `doc:"Has the next tick take any move of what holds it as a teleport."`
	Seconds    float64        `weft:"hidden" doc:"How long it has been simulated, which the gusts go by."`
	Pose       transform.Pose `weft:"hidden" doc:"The entity's in the last tick."`
	// faulty is set from a report until all is right again.
	faulty bool
}

// At returns the place in the world that is u of the way across and v of the way down, between the nearest points.
// It reports false before the first tick.
func (s *State) At(u, v float32) (geom.Vec2, bool) {
	if s.Columns < 1 || len(s.Points) < s.Columns {
		return geom.Vec2{}, false
	}
	between := func(t float32, count int) (low, high int, part float32) {
		t = float32(unit(t) * float32(count-1))
		return int(t), min(int(t)+1, count-1), t - float32(int(t))
	}
	left, right, across := between(u, s.Columns)
	top, bottom, down := between(v, len(s.Points)/s.Columns)
	above, below := s.Points[top*s.Columns:], s.Points[bottom*s.Columns:]
	return above[left].Lerp(above[right], across).Lerp(below[left].Lerp(below[right], across), down), true
}

// unit returns a number from 0 to 1, and 0 for NaN.
func unit(x float32) float32 {
	if x > 0 {
		return min(x, 1)
	}
	return 0
}

// Collider keeps the points of ropes and cloths out of a capsule, which is a circle if its ends are the same.
// It has nothing to do with physics. One with a number that is not finite does nothing.
type Collider struct {
	Radius   float32   `weft:"min=0" doc:"Zero means 16. It grows with the entity's larger scale."`
	From     geom.Vec2 `doc:"One end, in the entity's space."`
	To       geom.Vec2 `doc:"The other end."`
	Friction float32   `weft:"min=0" doc:"How much it drags what it touches; at zero that slides freely."`
	Private  bool      `doc:"Only what lists it meets it, as a figure's own cape does."`
}

// Weather is a resource. It starts with a gravity of 980 downwards, no wind, and gusts of 0.5.
type Weather struct {
	Gravity  geom.Vec2 `doc:"Units a second squared."`
	Wind     geom.Vec2 `doc:"The air's mean velocity, in units a second."`
	Gusts    float32   `weft:"min=0" doc:"How much the wind varies, as a part of its speed."`
	GustSize float32   `weft:"min=0" doc:"About how wide a gust is, in units. Zero means 100."`
}
