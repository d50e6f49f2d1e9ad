package sheets

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/sheets/machine"
)

// Animator is the component that plays a clip, or shows one frame, on its entity's sprite. Setting Clip to another name
// starts that clip; setting it to the same changes nothing, so a system can set it in every tick.
//
// A name that the sheet lacks is reported once, and the sprite stays as it is.
type Animator struct {
	Sheet       assets.Handle[Sheet] `doc:"The frames and clips."`
	Clip        string               `doc:"What to play: a tag or an animation. None shows a still frame."`
	Frame       string               `doc:"The name or the number of the still frame; none is the first."`
	Speed       float32              `weft:"min=-1000,max=1000" doc:"Zero means 1, and below zero plays backwards."`
	Loop        Loop                 `doc:"Whether it loops; auto leaves that to the clip."`
	Paused      bool                 `doc:"Holds the present frame."`
	WhilePaused bool                 `doc:"Keeps it playing while the game is paused."`

	Done    bool    `weft:"readonly" doc:"Whether the clip has stopped at its end."`
	Playing string  `weft:"readonly" doc:"The clip that has been started."`
	Step    int64   `weft:"readonly" doc:"How many frames it is from the clip's start."`
	Seconds float64 `weft:"readonly" doc:"How long this frame has shown."`
}

// Loop says whether a clip starts again at its end.
type Loop = machine.Loop

const (
	// Auto loops unless the clip has a number of repeats.
	Auto = machine.Auto
	// Forever loops.
	Forever = machine.Forever
	// Once plays the clip's repeats, or with none plays it through, and stops on the last frame.
	Once = machine.Once
)

// Restart plays a clip from its start, even if it is playing already.
func (a *Animator) Restart(clip string) { a.Clip, a.Playing, a.Done = clip, "", false }

// Cue is the event that is sent for each event of each frame that a clip reaches, in order, even if it passes several in a tick.
type Cue struct {
	Entity archetypes.Entity `doc:"Whose clip it is."`
	Clip   string            `doc:"The clip's name."`
	Name   string            `doc:"The event's name, or the user data of a tag or a cel."`
	Frame  int               `doc:"The frame's number in the sheet."`
}

// Looped is the event that is sent each time that a looping clip comes round.
type Looped struct {
	Entity archetypes.Entity `doc:"Whose clip it is."`
	Clip   string            `doc:"The clip's name."`
}

// Finished is the event that is sent once, when the last frame of a clip that does not loop has had its time.
type Finished struct {
	Entity archetypes.Entity `doc:"Whose clip it is."`
	Clip   string            `doc:"The clip's name."`
}
