package main

import (
	"fmt"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/replication"
	"github.com/weft-engine/weft/systems/transform"
)

const (
	radius  = 2400
	sight   = 520
	reach   = 46
	speed   = 170
	berries = 500
	cloaks  = 6
)

// A Walker is a player.
type Walker struct {
	Cloak   uint8     `weft:"replicated,max=5" doc:"Which colour it wears."`
	Berries int       `weft:"replicated" doc:"How many it has picked."`
	Heading geom.Vec2 `doc:"Where it is going, which only the server knows."`
}

// A Plant only stands there, and so costs nothing once a client has it.
type Plant struct {
	Sort sort `weft:"replicated" doc:"What it is."`
}

type sort uint8

const (
	tuft sort = iota
	daisy
	stone
	tree
)

func (sort) Names() []string { return []string{"tuft", "daisy", "stone", "tree"} }

// Berry marks what can be picked.
type Berry struct{}

// Harvest is what every client is told of the whole meadow.
type Harvest struct {
	Walkers int    `weft:"replicated" doc:"How many are in it."`
	Best    string `weft:"replicated" doc:"Who has picked the most."`
	Most    int    `weft:"replicated" doc:"How many that is."`
}

// Picked goes to those who could see the berry.
type Picked struct {
	At geom.Vec2 `weft:"replicated" doc:"Where it was."`
}

var near = replication.Replicated{To: replication.Near}

func somewhere(random *core.Rand, from, to float32) transform.Position {
	return transform.Position(geom.Vec2{X: fmath.Sqrt(random.Range(from*from, to*to))}.Rotate(random.Range(-fmath.Pi, fmath.Pi)))
}

func sow(c *archetypes.Commands, random *core.Rand) {
	for s, n := range []int{tuft: 3200, daisy: 1400, stone: 220, tree: 260} {
		for range n {
			size, clearing := random.Range(0.7, 1.3), float32(s*s*28)
			c.Spawn(near, Plant{sort(s)}, somewhere(random, clearing, radius), transform.Scale{X: size, Y: size})
		}
	}
}

func welcome(joined *archetypes.Receiver[replication.Joined], c *archetypes.Commands, random *core.Rand) {
	for _, j := range joined.Read() {
		c.Spawn(near, replication.Owner{Client: j.Client}, replication.Viewer{Radius: sight},
			Walker{Cloak: uint8(j.Client % cloaks)}, core.Name(fmt.Sprint("Walker ", j.Client)), somewhere(random, 40, 160), transform.Rotation{})
	}
}

type walkerRow struct {
	Walker   *Walker
	Position *transform.Position
	Rotation *transform.Rotation
	Name     *core.Name `weft:"read"`
}

type berryRow struct {
	Entity   archetypes.Entity
	Position *transform.Position `weft:"read"`
	_        archetypes.With[Berry]
}

type newBerry struct {
	replication.Replicated
	Berry
	transform.Position
}

func tend(h *Harvest, walkers *archetypes.Rows[walkerRow], ripe *archetypes.Rows[berryRow], grow *archetypes.Spawner[newBerry], random *core.Rand) {
	for range berries - ripe.Count() {
		grow.Spawn(newBerry{Replicated: near, Position: somewhere(random, 0, radius)})
	}
	*h = Harvest{Walkers: walkers.Count()}
	for w := range walkers.All() {
		if w.Walker.Berries > h.Most {
			h.Best, h.Most = string(*w.Name), w.Walker.Berries
		}
	}
}

func move(t core.Time, walkers *archetypes.Rows[walkerRow]) {
	for w := range walkers.All() {
		if heading := w.Walker.Heading; heading != (geom.Vec2{}) {
			*w.Position = transform.Position(geom.Vec2(*w.Position).Add(heading.Scale(speed * t.Delta)).Limit(radius))
			turn := fmath.Clamp(fmath.WrapAngle(heading.Angle()-w.Rotation.Angle), -0.2, 0.2)
			w.Rotation.Angle = fmath.WrapAngle(w.Rotation.Angle + turn)
		}
	}
}

type walkArgs struct {
	Walker archetypes.Entity `doc:"The caller's own."`
	X      float32           `weft:"min=-1,max=1" doc:"Eastwards."`
	Y      float32           `weft:"min=-1,max=1" doc:"Northwards."`
}

func walk(args walkArgs, by *replication.Caller, walkers *archetypes.Rows[walkerRow]) {
	if w, ok := walkers.Get(args.Walker); ok && by.Owns(args.Walker) {
		w.Walker.Heading = geom.Vec2{X: args.X, Y: args.Y}.Limit(1)
	}
}

type pickArgs struct {
	Walker archetypes.Entity `doc:"The caller's own."`
	Berry  archetypes.Entity `doc:"What to pick."`
}

// pick allows twice the reach, since a client sees its walker a little in the past.
func pick(
	args pickArgs, by *replication.Caller, walkers *archetypes.Rows[walkerRow], ripe *archetypes.Rows[berryRow],
	c *archetypes.Commands, tell *replication.Notifier[Picked],
) {
	w, isWalker := walkers.Get(args.Walker)
	b, isBerry := ripe.Get(args.Berry)
	if isWalker && isBerry && by.Owns(args.Walker) && geom.Vec2(*b.Position).Sub(geom.Vec2(*w.Position)).Length() <= 2*reach {
		w.Walker.Berries++
		tell.About(args.Berry, Picked{geom.Vec2(*b.Position)})
		c.Despawn(args.Berry)
	}
}
