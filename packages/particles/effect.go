package particles

import (
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/particles/internal/sim"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/render"
)

// The limits of one effect. Every other number in it is at most a million, either way.
const (
	// MaxParticles is the most particles of one emitter.
	MaxParticles = 1 << 21
	// MaxLifetime is in seconds.
	MaxLifetime = 120
	// MaxKeys is the most keys in a curve, and the most colours to pick from.
	MaxKeys = sim.MaxKeys
	// MaxBursts is the most bursts in a cycle.
	MaxBursts = 64
)

// An Effect describes particles, for the CPU and the GPU alike. It is the asset that a *.particles file holds.
// Times are in simulated seconds, lengths in units, and angles in radians counter-clockwise.
type Effect struct {
	Rate     float32      `weft:"min=0,max=10000000" doc:"Particles in a second."`
	Bursts   []TimedBurst `doc:"Particles that start at once, in each cycle."`
	Duration float32      `weft:"min=0,max=86400" doc:"The length of a cycle; with zero, it has no end."`
	Loop     bool         `doc:"Starts a new cycle at the end of each. It needs a duration."`
	Prewarm  float32      `weft:"min=0,max=86400" doc:"For how long the effect has already run when it first appears."`
	Capacity int          `weft:"min=0,max=2097152" doc:"Only so many of the newest particles are kept; zero means the maximum."`

	Shape       Shape     `doc:"Where particles start."`
	Extent      geom.Vec2 `doc:"The width and height of a box; x is the length of a line."`
	Radius      float32   `weft:"min=0" doc:"That of a circle or a cone."`
	InnerRadius float32   `weft:"min=0" doc:"Leaves the middle of a circle or a cone empty, which makes a ring."`
	Space       Space     `doc:"Whether particles stay in the world, or move with their emitter."`
	Inherit     float32   `doc:"The part of the emitter's velocity that particles start with, in world space."`

	Lifetime  Range `doc:"Zero means one second."`
	Speed     Range `doc:"At birth."`
	Direction Range `doc:"At birth; zero is along the emitter's x."`
	Outward   bool  `doc:"Measures the direction from the way out of the shape's middle."`
	Size      Range `doc:"The width; the height keeps the frame's shape. Zero means 8."`
	Angle     Range `doc:"How the image is turned at birth."`
	Spin      Range `doc:"Radians in a second."`

	Colors        []render.Color `doc:"Each particle picks one; with none it is white."`
	Intensity     float32        `weft:"min=0,max=10000" doc:"Multiplies the colour, beyond white in an HDR view; zero means 1."`
	ColorOverLife []ColorKey     `doc:"Multiplies the colour."`
	AlphaOverLife []Key          `doc:"Multiplies the alpha."`
	SizeOverLife  []Key          `doc:"Multiplies the size."`
	SpeedOverLife []Key          `doc:"Multiplies all movement but the wind's."`

	Gravity    geom.Vec2  `doc:"A steady acceleration."`
	Wind       geom.Vec2  `doc:"The velocity of the air, which is added to every particle's own."`
	Drag       float32    `weft:"min=0,max=1000" doc:"How quickly a particle slows: by a factor of e in 1/drag seconds."`
	Attraction float32    `doc:"The acceleration towards the centre; a negative one repels."`
	Vortex     float32    `doc:"The acceleration around the centre, counter-clockwise."`
	Center     geom.Vec2  `doc:"The centre of attraction and vortex, from where the emitter was at the particle's birth."`
	Reach      float32    `weft:"min=0" doc:"The distance at which attraction and vortex have faded to nothing; with zero they never fade."`
	Turbulence Turbulence `doc:"Eddies."`

	Image    sprite.Image    `doc:"What to draw; none is a soft dot."`
	Sheet    Sheet           `doc:"Cuts the image into frames."`
	Filter   sprite.Filter   `doc:"How the image looks when it is not drawn pixel for pixel."`
	Material render.Material `doc:"How particles blend and take light; none is as a plain sprite does."`
	Align    bool            `doc:"Measures the angle from the way that a particle is going."`
	Stretch  float32         `weft:"min=0" doc:"Lengthens a particle along the image's x by the distance that it goes in so many seconds. It implies align."`
}

// A Range gives each particle a random value between two. A file can give one number in its place.
type Range struct {
	Min float32 `doc:"The least."`
	Max float32 `doc:"The most. With zero and a positive min, the value is always min."`
}

// A TimedBurst is part of an effect's cycle. For one that the game sets off, see [Burst].
type TimedBurst struct {
	At    float32 `weft:"min=0,max=86400" doc:"Seconds into the cycle, rounded to a tick."`
	Count int     `weft:"min=0,max=2097152" doc:"How many particles."`
}

// A Key is a point of a curve. Keys are in the order of time. Straight lines join them, and the curve is level beyond its ends.
type Key struct {
	At    float32 `weft:"min=0,max=1" doc:"From 0 at birth to 1 at death."`
	Value float32 `doc:"The factor there."`
}

// A ColorKey is a [Key] for colours, which are mixed in linear light.
type ColorKey struct {
	At        float32      `weft:"min=0,max=1" doc:"From 0 at birth to 1 at death."`
	Color     render.Color `doc:"The colour there; none is white."`
	Intensity float32      `weft:"min=0,max=10000" doc:"Multiplies the colour; zero means 1."`
}

// Turbulence pushes particles along a smooth random flow, so that neighbours move together.
type Turbulence struct {
	Strength float32 `weft:"min=0" doc:"The typical acceleration."`
	Size     float32 `weft:"min=0" doc:"How wide an eddy is; zero means 100."`
	Change   float32 `weft:"min=0,max=100" doc:"About how many times in a second the eddies change; with zero they stay."`
}

// A Sheet is a grid of frames, counted along its rows from the top left. Each particle plays them once in its life,
// unless Rate or Random is set.
type Sheet struct {
	Columns int     `weft:"min=0,max=256" doc:"Zero means 1."`
	Rows    int     `weft:"min=0,max=256" doc:"Zero means 1."`
	Frames  int     `weft:"min=0" doc:"How many of the cells are used; zero means all."`
	Rate    float32 `weft:"min=0,max=1000" doc:"Plays so many frames in a second, round and round."`
	Random  bool    `doc:"Starts on a random frame, and without a rate stays there."`
}

// A Shape is where particles start, evenly, about their emitter.
type Shape uint8

const (
	// Point is the emitter's position.
	Point Shape = sim.Point
	// Line lies along the emitter's x.
	Line Shape = sim.Line
	// Circle is a disc, or with an inner radius a ring.
	Circle Shape = sim.Circle
	// Box is a rectangle.
	Box Shape = sim.Box
	// Cone is the part of a circle that the range of directions covers. Particles fly straight out of its tip.
	Cone Shape = sim.Cone
	// View is all that each view shows, wherever the emitter is: weather. Particles stay in the world as the camera
	// moves, and those that leave at one edge come back at the other.
	View Shape = sim.View
)

// Names returns each shape's name in files and scripts.
func (Shape) Names() []string { return []string{"point", "line", "circle", "box", "cone", "view"} }

// A Space is what particles move in.
type Space uint8

const (
	// World leaves particles behind as their emitter moves.
	World Space = iota
	// Local moves, turns and scales particles with their emitter, and so their forces too.
	Local
)

// Names returns each space's name in files and scripts.
func (Space) Names() []string { return []string{"world", "local"} }
