// Meteors is a small arcade game: a ship circles a planet, and defends it with homing shots.
//
// Left and right fly, space fires, P pauses, holding S slows time, and holding R runs it backwards, even after the end.
//
// It shows how the gameplay packages fit together. screens.go has the state machine, the pace and rewinding; rules.go
// has timers, events, an observer, a relation, a bulk change and the spatial index; and show.go has a change filter and
// the sparks and words, which are presentation, outside the simulation. art.go and font.go make every picture.
package main

import (
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/rewind"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/packages/window"
	"github.com/weft-engine/weft/systems/input"
	"github.com/weft-engine/weft/systems/motion"
	"github.com/weft-engine/weft/systems/spatial"
	"github.com/weft-engine/weft/systems/states"
	"github.com/weft-engine/weft/systems/timers"
)

func main() { core.Main(window.Package{Title: "Meteors"}, game{}) }

type game struct{}

func (game) Info() core.Info {
	return core.Info{Name: "meteors", Needs: []core.Package{
		sprite.Package{}, input.Package{}, motion.Package{}, spatial.Package{},
		states.Package{}, timers.Package{}, rewind.Package{},
	}}
}

func (game) Register(r *core.Registrar) {
	registerScreens(r)
	registerRules(r)
	registerShow(r)
}
