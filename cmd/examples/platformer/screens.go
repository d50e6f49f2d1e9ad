package main

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/scene"
	"github.com/weft-engine/weft/packages/actions"
	"github.com/weft-engine/weft/packages/audio"
	"github.com/weft-engine/weft/packages/ui"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/states"
)

// A Screen is what the game is showing. Each has a .gui file of its name.
type Screen uint8

// The screens.
const (
	Title Screen = iota
	Loading
	Playing
	Paused
	Won
)

// Names lets files and scripts name the screens.
func (Screen) Names() []string { return []string{"title", "loading", "playing", "paused", "won"} }

type screens = states.Machine[Screen]

func addScreens(r *core.Registrar) {
	states.Register(r, Title)
	for i, name := range Title.Names() {
		screen, document := Screen(i), ui.Show("ui/"+name+".gui")
		states.OnEnter(r, screen, func(c *archetypes.Commands) {
			c.Spawn(document, states.During[Screen]{State: screen}, scene.Persistent{})
		}, phases.Named("show_"+name))
	}
	states.OnEnter(r, Title, openTitle)
	states.OnEnter(r, Paused, muffleMusic)
	states.OnExit(r, Paused, unpause)
	r.System(phases.PreUpdate, togglePause, states.In(Playing, Paused))
	r.System(phases.PreRender, clickButtons)
}

func openTitle(stack *scene.Stack) { stack.Replace(stack.Handle("levels/title.scene.json")) }

func togglePause(in *actions.Reader, screen *screens, pace *core.Pace) {
	switch {
	case !in.Pressed("pause"):
	case screen.Current == Paused:
		screen.Go(Playing)
	case !in.Down("rewind"):
		screen.Go(Paused)
		pace.Paused = true
	}
}

func unpause(pace *core.Pace) { pace.Paused = false }

func muffleMusic(c *archetypes.Commands) {
	c.Spawn(audio.Zone{Bus: audio.MusicBus, LowPass: 900, Decibels: -3}, states.During[Screen]{State: Paused})
}

func clickButtons(notices *archetypes.Receiver[ui.Notice], sounds *audio.Sounds) {
	for _, notice := range notices.Read() {
		switch notice.Kind {
		case ui.Activated:
			sounds.PlayOn(audio.Interface, "sounds/choose.ogg")
		case ui.Focused, ui.Hovered, ui.Changed:
			sounds.PlayOn(audio.Interface, "sounds/move.ogg")
		}
	}
}
