package main

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/actions"
	"github.com/weft-engine/weft/packages/ui"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/states"
)

// A Screen is what the game is showing. Each has a .gui file of its name.
type Screen uint8

// The screens.
const (
	Menu Screen = iota
	Loading
	Playing
	Herbarium
	Editor
)

// Names lets files and flags name the screens.
func (Screen) Names() []string { return []string{"menu", "loading", "playing", "herbarium", "editor"} }

type (
	screens = states.Machine[Screen]
	during  = states.During[Screen]
)

func addScreens(r *core.Registrar) {
	states.Register(r, Menu)
	for i, name := range Menu.Names() {
		screen, document := Screen(i), ui.Show(name+".gui")
		states.OnEnter(r, screen, func(c *archetypes.Commands) { c.Spawn(document, during{State: screen}) }, phases.Named("show_"+name))
	}
	choose(r.Flags(), &core.Needed[screens](r).Current, "screen", "start on this `SCREEN`")
	r.System(phases.PreUpdate, leavePlay, states.In(Playing))
}

func leavePlay(in *actions.Reader, screen *screens) {
	switch {
	case in.Pressed("menu"):
		screen.Go(Menu)
	case in.Pressed("herbarium"):
		screen.Go(Herbarium)
	}
}
