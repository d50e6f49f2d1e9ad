package main

import "github.com/weft-engine/weft/systems/input"

// Show is what the keys have chosen.
type Show struct {
	Weather Weather `doc:"What falls."`
	View    View    `doc:"How the scene is framed."`
	Look    Look    `doc:"The effect that is added to the usual ones."`
	Bare    bool    `doc:"Hides the title and the caption."`
}

func choose(in input.State, show *Show) {
	cycle(&show.Weather, in.Pressed(input.KeyW))
	cycle(&show.View, in.Pressed(input.KeyV))
	cycle(&show.Look, in.Pressed(input.KeyE))
	show.Bare = show.Bare != in.Pressed(input.KeyH)
}

type choice interface {
	~uint8
	Names() []string
}

func cycle[T choice](value *T, pressed bool) {
	if pressed {
		*value = (*value + 1) % T(len((*value).Names()))
	}
}

func nameOf[T choice](value T) string { return value.Names()[value] }
