package main

import (
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/actions"
	"github.com/weft-engine/weft/packages/camera"
	"github.com/weft-engine/weft/packages/locale"
	"github.com/weft-engine/weft/packages/settings"
	"github.com/weft-engine/weft/packages/window"
	"github.com/weft-engine/weft/phases"
)

// Options are the game's own settings, to which options.gui is bound. The engine keeps the volumes and the buttons.
type Options struct {
	Language   string `doc:"The tag of the language; at first, the system's."`
	Fullscreen bool   `doc:"Whether the game fills the display."`
	Shake      bool   `doc:"Whether the camera shakes."`
	Rumble     bool   `doc:"Whether the gamepad does."`
}

func addOptions(r *core.Registrar) {
	settings.Add(r, Options{Shake: true, Rumble: true}, core.Presentation(), core.Doc("The player's choices."))
	r.System(phases.Startup, restoreLanguage)
	r.System(phases.PreRender, applyOptions)
}

func restoreLanguage(options Options, language *locale.Switch) {
	if options.Language != "" {
		language.To(options.Language)
	}
}

// inForce is the language and the window as they last were.
type inForce struct {
	language   string
	fullscreen bool
}

// applyOptions also has the options follow what a flag or the desktop has changed.
func applyOptions(options *Options, last *phases.Local[inForce], words *locale.Strings, w *window.Window, cameras *camera.Rigs, pads *actions.Bindings) {
	if words.Language() != last.Value.language {
		options.Language = words.Language()
	}
	if w.Fullscreen != last.Value.fullscreen {
		options.Fullscreen = w.Fullscreen
	}
	w.Fullscreen, last.Value = options.Fullscreen, inForce{words.Language(), options.Fullscreen}
	if cameras.Shaking = 0; options.Shake {
		cameras.Shaking = 1
	}
	pads.NoRumble = !options.Rumble
}
