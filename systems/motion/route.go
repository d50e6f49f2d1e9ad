package motion

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/systems/transform"
)

// A Repeat says what happens at the end of a route.
type Repeat uint8

const (
	// Loop goes on with the start: a patrol walks there, and a follower of an open path jumps there.
	Loop Repeat = iota
	// PingPong goes back the way it came.
	PingPong
	// Once stops.
	Once
)

// Names returns each one's name in files and scripts.
func (Repeat) Names() []string { return []string{"loop", "pingPong", "once"} }

// Arrived is sent when a [Patrol] reaches a point, and when a [Follower] reaches an end of its path.
type Arrived struct {
	Entity archetypes.Entity `doc:"Who has arrived."`
	Point  int               `doc:"At which of the points, from zero."`
	Done   bool              `doc:"Whether it has stopped for good."`
}

// defaultSpeed is that of a [Patrol] or a [Follower] that gives none, in units a second.
const defaultSpeed = 100

// mostLegs bounds the points that one entity passes in a tick.
const mostLegs = 4096

// Patrol walks its entity from point to point in straight lines, from wherever it is, and waits at each.
type Patrol struct {
	Points   []geom.Vec2 `doc:"Offsets from where the entity is when the patrol starts."`
	Speed    float32     `weft:"min=0" doc:"In units a second; zero means 100."`
	Wait     float32     `weft:"min=0" doc:"The seconds to stand at each point."`
	Repeat   Repeat      `doc:"What follows the last point."`
	Absolute bool        `doc:"Takes the points as positions, and not as offsets."`
	Stopped  bool        `doc:"Stands still. It is set at the end of a patrol that runs once."`

	Next    int       `weft:"min=0" doc:"The point that it is going to."`
	Back    bool      `doc:"Whether it is on the way back."`
	Waiting float32   `weft:"min=0" doc:"The seconds that it has yet to stand."`
	Origin  geom.Vec2 `doc:"Where it started."`
	Started bool      `doc:"Whether the origin has been taken."`
}

type patroller struct {
	Entity   archetypes.Entity
	Patrol   *Patrol
	Position *transform.Position
}

// travellers is all that goes along routes.
type travellers struct {
	patrols   *archetypes.Rows[patroller]
	followers *archetypes.Rows[follower]
	paths     *archetypes.Reader[Path]
	places    places
	arrivals  *archetypes.Sender[Arrived]
}

func (t *travellers) Bind(s *archetypes.Scope) {
	t.patrols, t.followers = archetypes.NewRows[patroller](s), archetypes.NewRows[follower](s)
	t.paths, t.arrivals = archetypes.NewReader[Path](s), archetypes.NewSender[Arrived](s)
	t.places.Bind(s)
}

func travel(t core.Time, all *travellers, commands *archetypes.Commands) {
	for p := range all.patrols.All() {
		all.patrol(p, t.Delta)
	}
	for f := range all.followers.All() {
		all.follow(f, t.Delta, commands)
	}
}

func speedOr(speed float32) float32 {
	if speed > 0 {
		return speed
	}
	return defaultSpeed
}

func (t *travellers) patrol(row patroller, seconds float32) {
	p, at := row.Patrol, geom.Vec2(*row.Position)
	if !p.Started {
		p.Origin, p.Started = at, true
	}
	speed := speedOr(p.Speed)
	// A whole round that takes no time would otherwise go on for ever.
	for idle, legs := 0, 0; !p.Stopped && len(p.Points) > 0 && idle < len(p.Points) && legs < mostLegs; legs++ {
		before := seconds
		stood := min(max(p.Waiting, 0), seconds)
		if p.Waiting, seconds = p.Waiting-stood, seconds-stood; seconds <= 0 {
			break
		}
		p.Next = min(max(p.Next, 0), len(p.Points)-1)
		goal := p.Points[p.Next]
		if !p.Absolute {
			goal = goal.Add(p.Origin)
		}
		way := goal.Sub(at)
		needed := way.Length() / speed
		if needed > seconds {
			at = at.Add(way.Scale(seconds / needed))
		}
		if !(needed <= seconds) {
			break
		}
		reached := p.Next
		at, seconds, p.Waiting = goal, seconds-needed, p.Wait
		p.turn()
		t.arrivals.Send(Arrived{row.Entity, reached, p.Stopped})
		if idle++; seconds != before {
			idle = 0
		}
	}
	*row.Position = transform.Position(at)
}

// turn picks the next point.
func (p *Patrol) turn() {
	last := len(p.Points) - 1
	switch {
	case p.Repeat == PingPong && last > 0:
		if p.Back = p.Back && p.Next > 0 || p.Next == last; p.Back {
			p.Next--
		} else {
			p.Next++
		}
	case p.Next < last:
		p.Next++
	case p.Repeat == Once || last == 0:
		p.Stopped = true
	default:
		p.Next = 0
	}
}
