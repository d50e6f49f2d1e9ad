package particles

import (
	"cmp"
	"fmt"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/particles/internal/sim"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform"
)

// MaxEmitters is the most emitters and plays at once. The rest give no particles, which is reported once.
const MaxEmitters = 1 << 15

// crowd is the number of streams beyond which spent ones are not kept for a rewind.
const crowd = 4096

// Live is the presentation resource that holds every emitter's recent births. It is kept up with no GPU and no drawing.
type Live struct {
	described *schema.Type
	recipes   map[Handle]compiled

	// streams is in the order of creation, and playing holds those that have not ended, by entity.
	streams []*stream
	// The memory of plays and of emitters is saved apart, or each of many small plays would in time come to hold an emitter's.
	sparePlays, spareEmitters []*stream
	playing                   map[archetypes.Entity]*stream
	made, looks               uint64
	crowded                   bool

	now int64
	// loads is how many games the world had loaded by then.
	loads uint64
	// restores is how many snapshots it had restored.
	restores uint64
	monitor  core.Monitor
	// still is set if the last tick did not move the clock on, so that there is nothing to blend.
	still bool
	// plays counts those of this tick.
	plays uint32
	// noCompute lets tests draw as a device without compute shaders does.
	noCompute bool
}

type compiled struct {
	from *Effect
	// recipe is nil if the effect is wrong.
	recipe *recipe
}

// Count returns how many particles are alive at the latest tick, drawn or not. Its time grows with their number.
func (l *Live) Count() (alive int) {
	for _, s := range l.streams {
		if s.shows() {
			alive += s.log.Alive(&s.recipe.motion)
		}
	}
	return alive
}

// CountOf is [Live.Count] for the emitter that an entity has now.
func (l *Live) CountOf(e archetypes.Entity) int {
	if s := l.playing[e]; s != nil && s.shows() {
		return s.log.Alive(&s.recipe.motion)
	}
	return 0
}

type emitterRow struct {
	Entity  archetypes.Entity
	Emitter *Emitter      `weft:"read"`
	Layer   *render.Layer `weft:"read,optional"`
}

// watched is what streams follow.
type watched struct {
	emitters *archetypes.Rows[emitterRow]
	global   *transform.Global
	effects  Effects
	errors   *archetypes.Errors
	time     *core.Time
	launch   *core.Launch
	world    *archetypes.World
}

func (w *watched) Bind(s *archetypes.Scope) {
	w.emitters, w.global, w.world = archetypes.NewRows[emitterRow](s), transform.NewGlobal(s), s.World()
	w.time, w.launch = archetypes.ReadResource[core.Time](s), archetypes.ReadResource[core.Launch](s)
	w.effects.Bind(s)
}

// record runs after Startup and after each tick.
func record(l *Live, w *watched, errs *archetypes.Errors,
	bursts *archetypes.Receiver[Burst], restarts *archetypes.Receiver[Restart], plays *archetypes.Receiver[Play],
) {
	if w.errors = errs; l.monitor.Repeating() && w.world.Restores() != l.restores {
		l.takeBack(int64(w.time.Tick) - 1)
	}
	l.restores = w.world.Restores()
	l.find(w)
	for _, b := range bursts.Read() {
		if s := l.playing[b.Entity]; s != nil {
			s.asked += int64(min(max(b.Count, 0), MaxParticles))
		}
	}
	for _, again := range restarts.Read() {
		if s := l.playing[again.Entity]; s != nil {
			s.restart, s.clear = true, s.clear || again.Clear
		}
	}
	for _, p := range plays.Read() {
		l.play(p, w)
	}
	l.follow(w)
}

// resume notices a restore that came after the last tick was recorded.
func resume(l *Live, w *watched, errs *archetypes.Errors) {
	if int64(w.time.Tick) != l.now || w.world.Loads() != l.loads {
		w.errors = errs
		l.find(w)
		l.follow(w)
		l.still = true
	}
}

// find moves to the present tick, and gives each emitter a stream.
func (l *Live) find(w *watched) {
	now := int64(w.time.Tick)
	switch {
	case now > l.now+1 || w.world.Loads() != l.loads:
		// Nothing here led up to this tick.
		l.keep(func(*stream) bool { return false })
	case now < l.now:
		l.forgetAfter(now)
	}
	if now != l.now {
		l.plays = 0
	}
	l.now, l.loads, l.still = now, w.world.Loads(), now != l.now+1
	l.looks++
	for row := range w.emitters.All() {
		s := l.playing[row.Entity]
		if s != nil && s.emitter.Effect != row.Emitter.Effect {
			l.end(s)
			s = nil
		}
		if s == nil && row.Emitter.Effect != 0 {
			s = l.add(row.Entity, w)
		}
		if s == nil {
			continue
		}
		if s.emitter, s.layer, s.seen = *row.Emitter, (render.Layer{}), l.looks; row.Layer != nil {
			s.layer = *row.Layer
		}
	}
}

func (l *Live) forgetAfter(tick int64) {
	l.keep(func(s *stream) bool { return s.created <= tick })
	for _, s := range l.streams {
		if s.entity != 0 && s.ended > tick {
			s.ended, l.playing[s.entity] = never, s
		}
	}
}

// takeBack follows a rollback, which is seen only once the first of its ticks has run again.
func (l *Live) takeBack(to int64) {
	if to >= l.now {
		return
	}
	l.forgetAfter(to)
	for _, s := range l.streams {
		if s.recipe != nil {
			s.log.Follow(to, s.source(true))
		}
	}
	l.now = to
}

func (l *Live) play(p Play, w *watched) {
	if p.Effect == 0 {
		return
	}
	if s := l.add(0, w); s != nil {
		l.plays++
		seed, scale := cmp.Or(p.Seed, sim.Hash(uint32(l.now))+l.plays), cmp.Or(p.Scale, 1)
		s.emitter, s.layer = Emitter{Effect: p.Effect, Z: p.Z, YSort: p.YSort, Tint: p.Tint, Seed: seed}, p.Layer
		s.emitter.Off = !s.place(transform.Pose{Position: p.At, Angle: p.Angle, Scale: geom.Vec2{X: scale, Y: scale}})
	}
}

func (l *Live) follow(w *watched) {
	kept := int64(memory * w.time.Rate)
	if len(l.streams) > crowd {
		kept = 0
	}
	l.keep(func(s *stream) bool {
		if s.entity != 0 && s.ended == never && s.seen != l.looks {
			l.end(s)
		}
		r, placed, failed := s.recipe, true, false
		if s.ended == never && (s.entity != 0 || r == nil) {
			r, failed = l.recipe(s.emitter.Effect, w)
		}
		if s.ended == never && s.entity != 0 {
			pose, _ := w.global.Of(s.entity)
			placed = s.place(pose)
		}
		if failed {
			if s.recipe = nil; s.entity == 0 {
				return false
			}
		}
		s.follow(r, *w.time, placed)
		return !s.spent(l.now, kept)
	})
}

// recipe returns nil for an effect that is on its way, or has failed.
func (l *Live) recipe(h Handle, w *watched) (r *recipe, failed bool) {
	e := w.effects.Get(h)
	if e == nil && w.launch.Headless {
		// The tick at which an effect starts must not depend on the disk.
		e, _ = w.effects.Wait(h)
	}
	if e == nil {
		return nil, w.effects.Err(h) != nil
	}
	c := l.recipes[h]
	if c.from != e {
		c = compiled{from: e}
		if err := e.check(l.described); err != nil {
			w.errors.Report(fmt.Errorf("effect %s: %w", w.effects.Path(h), err))
		} else {
			c.recipe = newRecipe(e, *w.time)
		}
		l.recipes[h] = c
	}
	return c.recipe, c.recipe == nil
}

// add returns nil if there is no room.
func (l *Live) add(e archetypes.Entity, w *watched) *stream {
	if len(l.streams) >= MaxEmitters {
		if !l.crowded {
			w.errors.Report(fmt.Errorf("there are more than %d emitters and plays; the rest give no particles", MaxEmitters))
		}
		l.crowded = true
		return nil
	}
	spare := l.spareFor(e)
	if len(*spare) == 0 {
		*spare = append(*spare, new(stream))
	}
	s := (*spare)[len(*spare)-1]
	l.made++
	s.entity, s.id, s.created, s.ended = e, l.made, l.now, never
	l.streams, *spare = append(l.streams, s), (*spare)[:len(*spare)-1]
	if e != 0 {
		l.playing[e] = s
	}
	return s
}

func (l *Live) spareFor(e archetypes.Entity) *[]*stream {
	if e == 0 {
		return &l.sparePlays
	}
	return &l.spareEmitters
}

func (l *Live) end(s *stream) {
	if s.ended = l.now; l.playing[s.entity] == s {
		delete(l.playing, s.entity)
	}
}

// keep drops the streams that are not wanted, and saves the memory of the small ones for others.
func (l *Live) keep(wanted func(*stream) bool) {
	kept := l.streams[:0]
	for _, s := range l.streams {
		if wanted(s) {
			kept = append(kept, s)
			continue
		}
		l.end(s)
		spare := l.spareFor(s.entity)
		if *s = (stream{log: s.log, ring: s.ring}); len(s.ring) <= manyParticles {
			*spare = append(*spare, s)
		}
	}
	clear(l.streams[len(kept):])
	l.streams = kept
}
