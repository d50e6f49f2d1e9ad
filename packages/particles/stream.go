package particles

import (
	"cmp"
	"math"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/particles/internal/sim"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform"
)

const never = math.MaxInt64

// A stream is the particles of one emitter with one effect, or of one [Play]. It outlasts its entity.
type stream struct {
	// entity is none for a Play. The next three are as it last had them.
	entity  archetypes.Entity
	emitter Emitter
	layer   render.Layer
	pose    transform.Pose

	// id tells a stream from those that have had its memory.
	id uint64
	// created and ended are the first ticks with and without the emitter.
	created, ended int64
	// seen numbers the last look at the world that found the emitter.
	seen uint64

	// recipe is nil until the effect has loaded.
	recipe *recipe
	log    sim.Log
	// peak is the most particles that are expected at once.
	peak int
	// asked counts the particles of bursts that are yet to start.
	asked          int64
	restart, clear bool

	// ring holds the particles, if the CPU moves them, and remote if the GPU does.
	ring     []sim.Particle
	progress sim.Progress
	remote   *remoteRing
}

// shows reports whether the stream's particles are still part of the world.
func (s *stream) shows() bool { return s.recipe != nil && (s.ended == never || s.emitter.Linger) }

func finite(pose transform.Pose) bool {
	return fmath.Finite(pose.Position.X + pose.Position.Y + pose.Angle + pose.Scale.X + pose.Scale.Y)
}

// place keeps the last pose that was finite, and reports whether this one is.
func (s *stream) place(pose transform.Pose) bool {
	if !finite(pose) {
		return false
	}
	s.pose = pose
	return true
}

func (s *stream) source(placed bool) sim.Source {
	e := &s.emitter
	from := sim.Source{
		Scale: geom.Vec2{X: 1, Y: 1}, Seed: cmp.Or(e.Seed, ^s.entity.Index()), On: placed && !e.Off && s.ended == never,
	}
	if rate := cmp.Or(e.Rate, 1); rate > 0 {
		from.Rate = min(rate, largest)
	}
	if s.recipe.Space == World && s.recipe.Shape != View {
		from.Position, from.Angle, from.Scale = s.pose.Position, fmath.WrapAngle(s.pose.Angle), s.pose.Scale
	}
	return from
}

// follow takes the stream to a tick. If its effect is another than before, it starts again.
func (s *stream) follow(r *recipe, t core.Time, placed bool) {
	now, reloaded := int64(t.Tick), s.recipe != nil
	switch {
	case r != nil && r != s.recipe:
		s.recipe = r
		schedule, warm, from := r.schedule, r.prewarm, s.source(placed)
		if s.entity == 0 {
			schedule, warm = r.once(t), 0
		} else if reloaded && r.Rate > 0 && (r.Loop || r.Duration == 0) {
			// Whoever is editing the effect wants to see it in full flow.
			warm = max(warm, schedule.Life)
		}
		s.log.Begin(schedule, now, warm, from)
		s.peak = schedule.Peak(from.Rate)
	case s.recipe != nil:
		s.log.Follow(now, s.source(placed))
	default:
		return
	}
	if s.clear {
		s.log.Clear()
	}
	if s.restart {
		s.log.Restart()
	}
	if placed {
		s.log.Burst(s.asked)
	}
	s.asked, s.restart, s.clear = 0, false, false
}

// spent reports whether the stream has had nothing to show, and no way to get more, for some ticks.
func (s *stream) spent(now, ticks int64) bool {
	switch {
	case s.entity == 0 && s.recipe != nil:
		return s.log.Over() > ticks
	case s.shows():
		return now-s.ended > s.recipe.schedule.Life+ticks
	}
	return now-s.ended > ticks
}
