package navigation

import (
	"cmp"
	"math"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/navigation/internal/lattice"
)

// A Mode is how an [Agent] finds its way.
type Mode uint8

const (
	// ByPath searches the [Grid] for a path of its own, or the [Graph] if there is no grid. With neither, it goes straight.
	ByPath Mode = iota
	// ByFlow follows a flow field, which all that go to one cell share. For a wide agent, or without a grid or a field to spare, it is [ByPath].
	ByFlow
	// ByGraph searches the [Graph], even if there is a grid.
	ByGraph
)

// Names returns each mode's name in files and scripts.
func (Mode) Names() []string { return []string{"path", "flow", "graph"} }

// Agent walks an entity to a goal, around walls and other agents. It plans again when the goal or the map changes.
// Its Position is taken to be in the world, so any parent must stay at the origin.
type Agent struct {
	Speed   float32           `weft:"min=0" doc:"Its top speed, in units a second. Zero means 100."`
	Radius  float32           `weft:"min=0" doc:"In units. Zero means 8."`
	Goal    geom.Vec2         `doc:"Where to go, if it has no target."`
	Target  archetypes.Entity `doc:"An entity to go to, and to follow when that moves."`
	Within  float32           `weft:"min=0" doc:"How near is near enough. Zero means on the goal, or three radii from a target."`
	Mode    Mode              `doc:"How it finds its way."`
	Nearest bool              `doc:"If the goal cannot be reached, goes as near as it can."`
	Wide    bool              `doc:"On the grid, goes only where its radius fits. Otherwise it takes any gap of one cell."`
	Halt    bool              `doc:"Stays where it is, but for making way."`
	Firm    bool              `doc:"Makes way for nobody: others go around it."`
	Manual  bool              `doc:"Leaves the moving to the game, which reads the velocity in its route."`
}

func (a *Agent) speed() float32  { return cmp.Or(a.Speed, 100) }
func (a *Agent) radius() float32 { return max(cmp.Or(a.Radius, 8), 1e-6) }

func (a *Agent) valid() bool {
	return a.Speed >= 0 && a.Speed <= far && a.Radius >= 0 && a.Radius <= far && a.Within >= 0 && near(a.Goal)
}

// A Status is what an [Agent] is doing.
type Status uint8

const (
	// Idle is an agent that is new or halted.
	Idle Status = iota
	// Planning waits for its turn at the budget. One that already has a way stays [Moving] meanwhile.
	Planning
	// Moving is on its way.
	Moving
	// Arrived is at its goal, or against a crowd that is.
	Arrived
	// Stranded has no route. It tries again when the map or its goal changes.
	Stranded
)

// Names returns each status's name in files and scripts.
func (Status) Names() []string { return []string{"idle", "planning", "moving", "arrived", "stranded"} }

// Route comes with every [Agent], and says how that is getting on. Setting it to zero makes the agent start afresh.
type Route struct {
	Status   Status    `weft:"readonly" doc:"What it is doing."`
	Velocity geom.Vec2 `weft:"readonly" doc:"In units a second."`
	Goal     geom.Vec2 `weft:"readonly" doc:"The goal that it last planned for."`
	Short    bool      `weft:"readonly" doc:"Whether it makes for the nearest point instead."`

	path []geom.Vec2
	next int32
	// end is where the way ends, and stamp that of the map on which it was planned.
	end   geom.Vec2
	stamp uint64
	// mode, nearest and span are the agent's, as they were last seen.
	mode    Mode
	nearest bool
	span    uint8
	// field is one more than the slot that it follows, and awaited one more than the slot that it will, once that is built.
	field, awaited uint8
	// queued is set while it waits for a path, and lost once it cannot see the next point of the one that it has.
	queued, lost bool
	// reached is set when it has arrived, until that has been told.
	reached bool
	// invalid is set while it has a number that cannot be used.
	invalid bool
	// stalled is about how long it has made little headway, in seconds, and stuck how long it has not moved.
	stalled, stuck float32
	// left is about how far it has to go, and beyond is the length of its path after the next point.
	left, beyond float32
	heading      geom.Vec2
}

// Ahead returns the points of its path that it has yet to reach, which must not be changed. On a flow field there are none.
func (r *Route) Ahead() []geom.Vec2 { return r.path[min(max(int(r.next), 0), len(r.path)):] }

// rest drops the way, but keeps any place in the queue.
func (r *Route) rest(s Status) {
	r.Status, r.path, r.next, r.field, r.awaited, r.lost, r.stalled, r.stuck = s, r.path[:0], 0, 0, 0, false, 0, 0
}

// party is the same for agents that have one goal.
func (a *Agent) party() uint32 {
	if a.Target != 0 {
		return uint32(lattice.Mix(uint64(a.Target)))
	}
	return uint32(lattice.Mix(uint64(math.Float32bits(a.Goal.X))<<32 | uint64(math.Float32bits(a.Goal.Y))))
}

// Arrival is the event of an agent's status becoming [Arrived].
type Arrival struct {
	Entity archetypes.Entity `doc:"The agent."`
	Short  bool              `doc:"Whether it is only as near as it can get."`
}

// NoRoute is the event of an agent's finding that its goal cannot be reached, or that its target has gone.
type NoRoute struct {
	Entity archetypes.Entity `doc:"The agent."`
}
