package timeline

import (
	"reflect"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/tween/field"
	"github.com/weft-engine/weft/phases"
)

const (
	maxSpeed = 1000
	// slack lets thirty sixtieths reach a half.
	slack = 1e-7
	// shortestLoop is the least time that a pass counts as, so that one of no length cannot hang.
	shortestLoop = 0.001
)

// A stage is the system parameter that plays timelines. Nothing in it outlasts a tick but what it has reported.
type stage struct {
	world     *archetypes.World
	finder    *field.Finder
	caller    core.Caller
	names     core.Names
	timelines assets.Of[Timeline]
	players   *archetypes.Accessor[Player]
	markers   *archetypes.Sender[Marker]
	finished  *archetypes.Sender[Finished]
	links     schema.Links
	reported  map[document.Value]bool
	spare     map[*core.CommandInfo]reflect.Value
	cast      []archetypes.Entity
	// editing is set in a preview, which shows the keys and makes no call.
	editing bool

	// These are of the player that is being moved on.
	entity   archetypes.Entity
	player   Player
	timeline *Timeline
}

func (s *stage) Bind(scope *archetypes.Scope) {
	s.caller.Bind(scope)
	s.names.Bind(scope)
	s.timelines.Bind(scope)
	s.players, s.markers, s.finished = archetypes.NewAccessor[Player](scope), archetypes.NewSender[Marker](scope), archetypes.NewSender[Finished](scope)
	s.links, s.reported = schema.Links{Entity: s.linkedEntity, Asset: s.linkedAsset}, map[document.Value]bool{}
	s.spare = map[*core.CommandInfo]reflect.Value{}
}

type playing struct {
	Entity []archetypes.Entity
	Player []Player `weft:"read"`
}

func (l *loader) run(w *archetypes.World, now core.Time, before *phases.Local[uint64], q *archetypes.Query[playing], s *stage) {
	// Pace.Paused acts only from the next tick, so the clock is what tells.
	paused := before.Value == now.Tick
	before.Value, s.world, s.finder, s.cast = now.Tick, w, l.finder, s.cast[:0]
	s.editing = l.monitor.Editing()
	// Calls can change the world's structure, so they wait until the loop is over.
	for c := range q.Chunks() {
		for i := range c.Player {
			if p := &c.Player[i]; p.Timeline != 0 && (!p.Done || p.Time != p.Shown || p.Skip || s.timelines.Reloaded(p.Timeline)) {
				s.cast = append(s.cast, c.Entity[i])
			}
		}
	}
	for _, s.entity = range s.cast {
		var ok bool
		if s.player, ok = s.players.Get(s.entity); !ok || s.player.Timeline == 0 {
			continue
		}
		if s.timeline = s.timelines.Get(s.player.Timeline); s.timeline == nil {
			continue
		}
		seconds := 1 / float64(now.Rate)
		if p := &s.player; p.Paused || paused && !p.WhilePaused {
			seconds = 0
		} else if p.Speed > 0 {
			seconds = float64(seconds * float64(min(p.Speed, maxSpeed)))
		}
		s.play(seconds)
	}
	s.player, s.timeline = Player{}, nil
}

func (s *stage) play(seconds float64) {
	p, length := &s.player, s.timeline.length
	if !(p.Time >= 0) {
		p.Time = 0
	}
	if p.Time = min(p.Time, length); p.Started && s.timelines.Reloaded(p.Timeline) {
		p.Shown = min(p.Shown, length)
		if !s.pose(-1, p.Shown) {
			return
		}
	}
	jumps := p.Time != p.Shown
	if p.Done = p.Done && !jumps; p.Done {
		p.Skip = false
		s.store()
		return
	}
	if p.Skip {
		if s.travel(length, true) {
			s.finish()
		}
		return
	}
	if jumps && !s.travel(p.Time, true) {
		return
	}
	for seconds > 0 {
		if p.Paused {
			return
		}
		from := p.Time
		if from+seconds < length-slack {
			s.travel(from+seconds, false)
			return
		}
		if !s.travel(length, false) {
			return
		}
		if !p.Loop {
			s.finish()
			return
		}
		seconds -= max(length-from, shortestLoop-from)
		p.Restart()
	}
	s.store()
}

func (s *stage) finish() {
	p := &s.player
	s.finished.Send(Finished{s.entity, p.Skip})
	p.Done, p.Skip = true, false
	s.store()
}

func (s *stage) store() { _ = s.players.Set(s.entity, s.player) } // It was there when it was last read.

// reread takes in what a key or a call has done to the player, and reports whether that still is where it was put.
func (s *stage) reread() bool {
	was := s.player
	p, ok := s.players.Get(s.entity)
	s.player = p
	return ok && p.Timeline == was.Timeline && p.Time == was.Time && p.Started == was.Started && p.Fired == was.Fired
}

// travel goes to a time. It stops at each cue on the way, so that a call sees the fields as they are at its own time, however
// far the journey. It reports false if a call has sent the player elsewhere, or has paused one that is not jumping.
func (s *stage) travel(to float64, jumping bool) bool {
	p, cues := &s.player, s.timeline.cues
	next := s.timeline.firstCue(p.Reached)
	for i := int32(0); i < p.Fired && next < len(cues) && cues[next].time == p.Reached; i++ {
		next++
	}
	for ; next < len(cues) && cues[next].time <= to+slack; next++ {
		c := &cues[next]
		if c.time != p.Reached {
			p.Reached, p.Fired = c.time, 0
		}
		p.Fired++
		if !s.moveTo(c.time) {
			return false
		}
		s.fire(c, p.Skip || jumping && c.time < to)
		if to = max(to, c.time); !s.reread() || p.Paused && !jumping {
			return false
		}
	}
	if to > p.Reached {
		p.Reached, p.Fired = to, 0
	}
	return s.moveTo(to)
}

func (s *stage) moveTo(time float64) bool {
	p := &s.player
	from := p.Shown
	if !p.Started {
		from = -1
	}
	p.Time, p.Shown, p.Started = time, time, true
	return s.pose(from, time)
}

func (s *stage) fire(c *cue, skipped bool) {
	if c.command == nil {
		s.markers.Send(Marker{s.entity, c.marker, skipped})
		return
	} else if s.editing {
		return
	}
	args, err := s.arguments(c)
	if err == nil {
		if _, err = s.caller.Run(c.command, args); err != nil {
			err = c.at.Errorf("%w", err)
		}
	}
	if err != nil && s.isNews(c.at) {
		s.world.Report(err)
	}
}

// isNews lets each track and each call report one problem.
func (s *stage) isNews(at document.Value) bool {
	const most = 1024
	if s.reported[at] || len(s.reported) >= most {
		return false
	}
	s.reported[at] = true
	return true
}
