package physics

import (
	"cmp"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/physics/internal/convex"
	"github.com/weft-engine/weft/packages/physics/internal/mover"
	"github.com/weft-engine/weft/packages/physics/internal/solver"
	"github.com/weft-engine/weft/phases"
)

// Character makes an entity with one convex [Collider] walk, slide and ride as a game's hero does. Write its Velocity, and read
// its [Footing]. It makes the entity's [Body] kinematic and keeps the [Velocity] component at zero. [GravityScale] applies.
// Writing its position teleports it.
type Character struct {
	Velocity geom.Vec2 `doc:"How it wants to move, without the ground's motion. Each step adds gravity and takes away what was blocked. On the ground it is level, and any upward part is a jump."`
	Drop     bool      `doc:"Lets it fall through one-way platforms. Each step clears it."`
	TopDown  bool      `doc:"For a view from above: there is no gravity and no ground, and everything is a wall."`
	Up       geom.Vec2 `doc:"The direction of its head. Zero means against gravity."`
	MaxSlope float32   `doc:"The steepest that it stands on, in radians, up to 1.5. Zero means 50 degrees, and less only level ground."`
	Step     float32   `doc:"The highest step that it walks up. Zero means a quarter of its height, and less none."`
	Snap     float32   `doc:"The deepest drop that it walks down without falling. Zero means a quarter of its height or its step, whichever is more, and less none."`
	Push     float32   `doc:"The most force that it pushes dynamic bodies with. Zero means twice its weight on Earth, and less none."`
}

// Footing comes with every [Character], and tells how the last step left it. It is only to be read.
type Footing struct {
	Grounded       bool              `weft:"readonly" doc:"Whether it stands on something."`
	Ground         archetypes.Entity `weft:"readonly" doc:"The collider that it stands on, or none."`
	Normal         geom.Vec2         `weft:"readonly" doc:"The direction out of the ground."`
	GroundVelocity geom.Vec2         `weft:"readonly" doc:"How the ground moves under it, with its belt."`
	AirTicks       int               `weft:"readonly" doc:"How many steps have ended with it off the ground since it last stood."`
	Wall           archetypes.Entity `weft:"readonly" doc:"The wall or steep slope that blocked or shoved it, or none."`
	WallNormal     geom.Vec2         `weft:"readonly" doc:"The direction out of that wall."`
	Ceiling        archetypes.Entity `weft:"readonly" doc:"What it hit its head on, or none."`
	Crushed        bool              `weft:"readonly" doc:"Whether it is inside something and has no way out."`
	Moved          geom.Vec2         `weft:"readonly" doc:"How far the step really took it, in the world."`

	// at is where it was left in the world, in the tick of that number.
	at   geom.Vec2
	tick uint64
	// foot is the point that it stands on, and anchor the same in the frame of the ground's body.
	foot, anchor geom.Vec2
	// short is the part of its move that the solver leaves out, since arriving at speed would strike a body with endless force.
	drift, short geom.Vec2
	// faulty is set from when it is reported until it is mended.
	faulty bool
}

// CharacterBumped is sent in each tick for each collider that blocks or shoves a character, and for the one that it lands on.
type CharacterBumped struct {
	Character archetypes.Entity `doc:"The character."`
	Collider  archetypes.Entity `doc:"What it met."`
	Body      archetypes.Entity `doc:"The body that this is part of, or itself if it has none."`
	Point     geom.Vec2         `doc:"Where, in the world."`
	Normal    geom.Vec2         `doc:"The direction out of the collider."`
	Speed     float32           `doc:"How fast they approached, in units a second."`
}

type characterRow struct {
	Entity    archetypes.Entity
	Character *Character
	Footing   *Footing
	Body      *Body
	Velocity  *Velocity
}

func registerCharacters(r *core.Registrar) {
	core.Component[Character](r, core.Doc("Makes an entity with a convex collider walk, slide and ride."))
	core.Component[Footing](r, core.Doc("What a character stands on and is blocked by."))
	core.Require[Character, Body](r)
	core.Require[Character, Footing](r)
	core.Event[CharacterBumped](r, core.Doc("A character has run into something, or landed."))
	r.System(phases.Physics, readyCharacters, phases.Before("physics.step"))
	r.System(phases.Physics, new(walker).moveCharacters, phases.After("physics.step"))
}

func (c *Character) check(metre float32) error {
	far := float32(largestSize * metre)
	return checkBounds(
		bounded{"up.x", c.Up.X, -largest, largest}, bounded{"up.y", c.Up.Y, -largest, largest}, bounded{"maxSlope", c.MaxSlope, -largest, 1.5},
		bounded{"step", c.Step, -largest, far}, bounded{"snap", c.Snap, -largest, far}, bounded{"push", c.Push, -largest, largest},
	)
}

// options fills in the defaults, for a hull that is turned as it is in the world.
func (c *Character) options(hull *convex.Hull, world solver.Settings, gravityScale, seconds float32) mover.Options {
	o := mover.Options{Skin: float32(solver.Slop * world.Metre), Seconds: seconds}
	if c.TopDown {
		return o
	}
	o.Up, o.Gravity = cmp.Or(c.Up.Normalize(), world.Gravity.Scale(-1).Normalize(), geom.Vec2{Y: 1}), world.Gravity.Scale(gravityScale)
	if c.Up != (geom.Vec2{}) {
		o.Gravity = o.Up.Scale(float32(-world.Gravity.Length() * gravityScale))
	}
	feet, head := mover.Span(hull, o.Up)
	quarter := float32((head - feet) / 4)
	o.MaxSlope, o.Step = max(cmp.Or(c.MaxSlope, 50*fmath.Pi/180), 0), max(cmp.Or(c.Step, quarter), 0)
	o.Snap = max(cmp.Or(c.Snap, max(o.Step, quarter)), 0)
	return o
}

// readyCharacters has the solver go over each character's last move again, so that what touches it is carried and struck
// at its real speed. That way was free, so it shoves nothing. Between steps, its body is where queries expect it.
func readyCharacters(m *mirror, all *archetypes.Rows[characterRow]) {
	for c := range all.All() {
		c.Body.Kind, *c.Velocity = Kinematic, Velocity{}
		r, f := m.find(c.Entity), c.Footing
		pose, _ := m.global.Of(c.Entity)
		if _, outside := m.misplaced(pose); outside || r == nil || r.body == 0 || m.world.Options(r.body).Kind != solver.Kinematic {
			// It is new, and any footing that it has was loaded or copied.
			*f = Footing{faulty: f.faulty}
			continue
		}
		if off := pose.Position.Sub(f.at).Length(); f.tick == 0 || off > float32(solver.Slop*m.metre()) {
			m.world.Teleport(r.body, pose.Position, pose.Angle)
			if f.tick == 0 || off > m.metre()/2 {
				*f = Footing{AirTicks: f.AirTicks, faulty: f.faulty}
			}
			f.at = pose.Position
		} else if f.Moved != (geom.Vec2{}) {
			m.world.Teleport(r.body, pose.Position.Sub(f.Moved), pose.Angle)
			m.world.Steer(r.body, pose.Position.Sub(f.short), pose.Angle)
		}
		// To what it stands on it is only a weight. As a body it would be a lid that nothing could lift.
		m.world.Spare(r.body, m.bodyOf(f.Ground))
	}
}
