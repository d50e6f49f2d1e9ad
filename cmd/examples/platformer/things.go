package main

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/light"
	"github.com/weft-engine/weft/packages/particles"
	"github.com/weft-engine/weft/packages/physics"
	"github.com/weft-engine/weft/packages/saves"
	"github.com/weft-engine/weft/packages/sheets"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/states"
	"github.com/weft-engine/weft/systems/transform"
)

// The layers of colliders, as the prefabs and the levels give them. The ground is on 1, and the hero on 2.
const thingLayer, hazardLayer = 4, 8

// The components of what the hero can touch. How each looks and moves is in its prefab.
type (
	// An Ember is there to be gathered.
	Ember struct{}
	// A Spring throws the hero up.
	Spring struct {
		Speed float32 `weft:"min=0" doc:"In pixels a second."`
	}
	// An Updraft carries the hero up, for as long as the hero is in it.
	Updraft struct{}
	// A Foe puts the hero out, unless the hero lands on it.
	Foe struct {
		Untouchable bool `doc:"Whether landing on it is no good either."`
	}
	// A Lamp is a checkpoint.
	Lamp struct {
		Beacon bool `doc:"Whether lighting it ends the level."`
	}
)

// The events, which scripts hear too.
type (
	// Touched is sent in each tick for each thing that the hero overlaps.
	Touched struct {
		Thing archetypes.Entity `doc:"What it is."`
	}
	// Stomped is sent when the hero lands on a foe.
	Stomped struct {
		Foe archetypes.Entity `doc:"Which."`
	}
)

type touches = archetypes.Receiver[Touched]

func addThings(r *core.Registrar) {
	core.Component[Ember](r, core.Doc("Is there to be gathered."))
	core.Component[Spring](r, core.Doc("Throws the hero up."))
	core.Component[Updraft](r, core.Doc("Carries the hero up."))
	core.Component[Foe](r, core.Doc("Puts the hero out, unless the hero lands on it."))
	core.Component[Lamp](r, core.Doc("Saves the game when it is lit."))
	core.Event[Touched](r, core.Doc("The hero overlaps something."))
	core.Event[Stomped](r, core.Doc("The hero has landed on a foe."))
	r.System(phases.PostPhysics, comeToGrief, states.In(Playing))
	for _, system := range []any{reachOut, gatherEmbers, bounce, soar, meetFoes, lightLamps} {
		r.System(phases.PostPhysics, system)
	}
}

// overlaps asks physics what the hero is in, on a layer. Unlike a sensor's events, that is never a tick late.
func (h hero) overlaps(space *physics.Space, layer uint32, room []archetypes.Entity) []archetypes.Entity {
	body := physics.Collider{Width: 10, Height: 17, Offset: geom.Vec2{Y: 8.5}}
	return space.Overlapping(room[:0], body, h.at(), physics.Filter{Mask: layer, Sensors: true})
}

func comeToGrief(heroes *archetypes.Rows[hero], space *physics.Space, journey *Journey, show *flourishes) {
	var room [16]archetypes.Entity
	if h, ok := heroes.Single(); ok && h.Mood == Lively {
		if len(h.overlaps(space, hazardLayer, room[:])) > 0 || h.Footing.Crushed || h.Position.Y < journey.Edges.Min.Y-40 {
			h.snuff(journey, show)
		}
	}
}

func reachOut(heroes *archetypes.Rows[hero], space *physics.Space, touched *archetypes.Sender[Touched]) {
	var room [16]archetypes.Entity
	if h, ok := heroes.Single(); ok && h.Mood == Lively {
		for _, thing := range h.overlaps(space, thingLayer, room[:]) {
			touched.Send(Touched{thing})
		}
	}
}

type ember struct {
	Position *transform.Position `weft:"read"`
	_        archetypes.With[Ember]
}

func gatherEmbers(touched *touches, embers *archetypes.Rows[ember], journey *Journey, show *flourishes, c *archetypes.Commands) {
	for _, touch := range touched.Read() {
		if e, ok := embers.Get(touch.Thing); ok {
			journey.Embers++
			show.play(gathered, geom.Vec2(*e.Position))
			c.Despawn(touch.Thing)
		}
	}
}

type spring struct {
	Spring   *Spring `weft:"read"`
	Animator *sheets.Animator
}

func bounce(touched *touches, springs *archetypes.Rows[spring], heroes *archetypes.Rows[hero], show *flourishes) {
	h, _ := heroes.Single()
	for _, touch := range touched.Read() {
		if s, ok := springs.Get(touch.Thing); ok && h.Character.Velocity.Y <= 0 {
			h.launch(s.Spring.Speed, false)
			s.Animator.Restart(s.Animator.Clip)
			show.play(sprung, h.at())
		}
	}
}

func soar(t core.Time, touched *touches, updrafts *archetypes.Reader[Updraft], heroes *archetypes.Rows[hero]) {
	const lift, fastest, afterTicks = 2000, 200, 45
	h, _ := heroes.Single()
	for _, touch := range touched.Read() {
		if updrafts.Has(touch.Thing) {
			v := &h.Character.Velocity
			v.Y = max(v.Y, min(v.Y+float32(lift*t.Delta), fastest))
			h.Launched, h.Jumping, h.Buoyed = true, false, afterTicks
		}
	}
}

type foe struct {
	Foe      *Foe                `weft:"read"`
	Position *transform.Position `weft:"read"`
}

func meetFoes(touched *touches, foes *archetypes.Rows[foe], heroes *archetypes.Rows[hero], stomps *archetypes.Sender[Stomped],
	journey *Journey, show *flourishes, c *archetypes.Commands,
) {
	h, _ := heroes.Single()
	for _, touch := range touched.Read() {
		switch f, ok := foes.Get(touch.Thing); {
		case !ok || h.Mood != Lively:
		case !f.Foe.Untouchable && !h.Footing.Grounded && h.Position.Y-h.Footing.Moved.Y > f.Position.Y+5:
			h.launch(jumpSpeed, true)
			show.play(stomped, h.at())
			// What becomes of it now is up to its script.
			archetypes.Remove[Foe](c, touch.Thing)
			stomps.Send(Stomped{touch.Thing})
		default:
			h.snuff(journey, show)
		}
	}
}

type lamp struct {
	Lamp     *Lamp               `weft:"read"`
	Position *transform.Position `weft:"read"`
	Animator *sheets.Animator
	Sprite   *sprite.Sprite
}

type fire struct {
	Light  *light.Point
	Sparks *particles.Emitter
}

func lightLamps(touched *touches, lamps *archetypes.Rows[lamp], children *archetypes.Sources[transform.Parent], fires *archetypes.Rows[fire],
	heroes *archetypes.Rows[hero], screen screens, journey *Journey, ask *saves.Requests, show *flourishes,
) {
	h, _ := heroes.Single()
	for _, touch := range touched.Read() {
		l, ok := lamps.Get(touch.Thing)
		if !ok || l.Animator.Clip == "lit" || h.Mood != Lively {
			continue
		}
		l.Animator.Clip, l.Sprite.Material = "lit", render.Unlit
		for child := range children.Of(touch.Thing) {
			if f, ok := fires.Get(child); ok {
				f.Light.Off, f.Sparks.Off = false, false
			}
		}
		switch at := geom.Vec2(*l.Position); {
		case screen.Current != Playing:
		case l.Lamp.Beacon:
			h.feel(Cheering)
			show.play(beaconLit, at)
		default:
			journey.Lamp = at
			ask.Save(slot, saves.Details{})
			show.play(lampLit, at)
		}
	}
}
