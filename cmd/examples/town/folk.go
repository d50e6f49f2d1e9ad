package main

import (
	"strconv"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/navigation"
	"github.com/weft-engine/weft/packages/sheets"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/systems/transform"
)

// A Place is somewhere to go. The map's objects of the class "town.Place" have one.
type Place struct {
	Lure int `weft:"min=0,max=1000" doc:"How many houses it is worth as a goal. Zero is a house's door."`
}

// A Person walks to a place, stays a while, and chooses another.
type Person struct {
	Outfit int     `weft:"min=0,max=11" doc:"The row of the sprite sheet."`
	Rest   float32 `doc:"The seconds left to stay, once there."`
}

const outfits = 12

type place struct {
	Place    *Place              `weft:"read"`
	Position *transform.Position `weft:"read"`
}

// send gives an agent a new goal. The many who go to a popular place share a flow field; a door is worth only a path.
func send(a *navigation.Agent, places *archetypes.Rows[place], random *core.Rand) {
	total := 0
	for p := range places.All() {
		weight := max(1, p.Place.Lure)
		if total += weight; random.IntN(total) < weight {
			a.Goal, a.Mode, a.Within = geom.Vec2(*p.Position), navigation.ByPath, 6
			if p.Place.Lure > 0 {
				a.Mode, a.Within = navigation.ByFlow, random.Range(10, 40)
			}
		}
	}
}

// populate scatters the crowd over the roads, in the first tick that has a grid.
func (t town) populate(
	grid navigation.Grid, people *archetypes.Rows[walker], places *archetypes.Rows[place],
	art *assets.Of[sheets.Sheet], random *core.Rand, c *archetypes.Commands,
) {
	if grid.Empty() || people.Count() > 0 {
		return
	}
	sheet, layout := art.Load("folk.sheet.json"), grid.Layout()
	for i := 0; i < t.people; {
		x, y := random.IntN(layout.Width), random.IntN(layout.Height)
		if cost := grid.Cost(x, y); cost == navigation.Blocked || cost > 1 && !random.Chance(0.01) {
			continue
		}
		agent := navigation.Agent{Speed: random.Range(20, 32), Radius: 3.5, Nearest: true}
		send(&agent, places, random)
		at := grid.Center(x, y).Add(geom.Vec2{X: random.Range(-10, 10), Y: random.Range(-5, 5)})
		c.Spawn(Person{Outfit: i % outfits, Rest: random.Range(1, 5)}, transform.Position(at), agent,
			sprite.Sprite{YSort: true, Filter: sprite.Nearest}, sheets.Animator{Sheet: sheet, Speed: agent.Speed / 26})
		i++
	}
}

type walker struct {
	Person *Person
	Agent  *navigation.Agent
	Route  *navigation.Route `weft:"read"`
}

func wander(t core.Time, people *archetypes.Rows[walker], places *archetypes.Rows[place], random *core.Rand) {
	for p := range people.All() {
		if p.Route.Status != navigation.Arrived && p.Route.Status != navigation.Stranded {
			continue
		}
		if p.Person.Rest -= t.Delta; p.Person.Rest <= 0 {
			p.Person.Rest = random.Range(1, 5)
			send(p.Agent, places, random)
		}
	}
}

type figure struct {
	Person   *Person           `weft:"read"`
	Route    *navigation.Route `weft:"read"`
	Animator *sheets.Animator
	Sprite   *sprite.Sprite
}

// clips has the names of each outfit's clips, so that a tick need not make them.
var clips = func() (all [outfits]struct{ stand, front, back string }) {
	for i := range all {
		n := strconv.Itoa(i)
		all[i].stand, all[i].front, all[i].back = "stand"+n, "front"+n, "back"+n
	}
	return all
}()

func animate(figures *archetypes.Rows[figure]) {
	for f := range figures.All() {
		v, clip := f.Route.Velocity, clips[f.Person.Outfit]
		// Between the thresholds a figure keeps its facing, so that jostling does not make it flicker.
		switch {
		case v.Length() < 3:
			f.Animator.Clip = clip.stand
		case v.Y > 4:
			f.Animator.Clip = clip.back
		case v.Y < -4 || f.Animator.Clip != clip.back:
			f.Animator.Clip = clip.front
		}
		if v.X < -4 || v.X > 4 {
			f.Sprite.FlipX = v.X < 0
		}
	}
}
