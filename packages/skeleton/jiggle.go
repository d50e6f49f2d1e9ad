package skeleton

import (
	"cmp"
	"slices"

	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/skeleton/internal/reach"
)

// A spring is a checked [Jiggle]. Its rate is in radians a second.
type spring struct {
	bone                 int
	rate, damping, limit float32
	gravity              geom.Vec2
}

// A swing is a jiggle's state, in the world.
type swing struct {
	Goal     geom.Vec2 `doc:"Where the pose last put the tip."`
	Lag      geom.Vec2 `doc:"From there to where the tip is."`
	Velocity geom.Vec2 `doc:"The tip's."`
	Hand     float32   `doc:"-1 if the bone was mirrored, or 1; 0 at first."`
}

// teleportLengths is how many of its own lengths a bone must move in a tick to be taken as teleported.
const teleportLengths = 8

func (b builder) addSprings(d *Definition) error {
	for i, j := range d.Jiggles {
		at := path{"jiggles", i}
		bone, err := b.bone(j.Bone, at.to("bone"))
		switch {
		case err != nil:
			return err
		case b.tree[bone].Length == 0:
			return at.to("bone").errorf("%q needs a length, since it is its tip that swings", j.Bone)
		case min(j.Frequency, j.Damping, j.Limit) < 0:
			return at.errorf("frequency, damping and limit cannot be negative")
		case slices.ContainsFunc(b.springs, func(s spring) bool { return s.bone == bone }):
			return at.to("bone").errorf("%q has a jiggle already", j.Bone)
		}
		b.springs = append(b.springs, spring{bone, fmath.Tau * cmp.Or(j.Frequency, 3), cmp.Or(j.Damping, 0.3), cmp.Or(b.angle(j.Limit), fmath.Pi/2), j.Gravity})
	}
	slices.SortFunc(b.springs, func(a, b spring) int { return cmp.Compare(a.bone, b.bone) })
	return nil
}

func (p *poser) jiggle(at *posture) {
	tree := p.rig.tree
	if len(at.Swings) != len(p.rig.springs) {
		at.Swings = resized(at.Swings, len(p.rig.springs))
		clear(at.Swings)
	}
	for i := range p.rig.springs {
		s, state := &p.rig.springs[i], &at.Swings[i]
		base, tip := p.frames[s.bone].Position, tree.Tip(p.frames, s.bone)
		to := s.follow(state, p.world.Apply(base), p.world.Apply(tip), float32(p.world.Hand()*p.frames[s.bone].Hand()), p.seconds)
		turn := reach.Between(tip.Sub(base), p.world.Local(to).Sub(base))
		if !fmath.Finite(turn + state.Velocity.X + state.Velocity.Y) {
			*state = swing{}
			continue
		}
		p.offsets[s.bone].Turn += float32(turn * tree.Hand(p.frames, s.bone))
		tree.Place(p.frames, p.offsets, s.bone, tree[s.bone].End)
	}
}

// follow moves the tip for one tick, and returns where it is. The damping acts on its speed relative to the goal,
// so that it is acceleration which swings a bone, and not steady motion.
func (s *spring) follow(state *swing, base, goal geom.Vec2, hand, seconds float32) geom.Vec2 {
	span, moved := goal.Sub(base), goal.Sub(state.Goal)
	if state.Hand != hand || !(moved.Length() <= teleportLengths*span.Length()) {
		*state = swing{Goal: goal, Hand: hand}
		return goal
	}
	carried := moved.Scale(1 / seconds)
	velocity := state.Velocity.Sub(carried)
	// The midpoint rule is stable for any spring, and adds no damping of its own.
	half, pull := float32(seconds/2), float32(s.rate*s.rate)
	resistance := 1 + float32(float32(s.damping*s.rate)*seconds) + float32(pull*float32(half*half))
	mean := velocity.Add(s.gravity.Sub(state.Lag.Scale(pull)).Scale(half)).Scale(1 / resistance)
	velocity = mean.Scale(2).Sub(velocity)
	turn := reach.Between(span, span.Add(state.Lag).Add(mean.Scale(seconds)))
	swung := span.Rotate(fmath.Clamp(turn, -s.limit, s.limit))
	sideways := swung.Normalize().Perp()
	speed := velocity.Dot(sideways)
	if fmath.Abs(turn) > s.limit && speed > 0 == (turn > 0) {
		speed = 0
	}
	*state = swing{goal, swung.Sub(span), carried.Add(sideways.Scale(speed)), hand}
	return base.Add(swung)
}
