package ui

import "github.com/weft-engine/weft/archetypes"

// An Event tells the simulation what the player did to a widget. It is sent at the start of PreUpdate, paused or not, after
// any bound field has been written. A presentation widget sends one only if it has a core.Name, an [Action] or a binding
// to a simulated field, or is in a bound list.
type Event struct {
	Kind   EventKind         `doc:"What was done."`
	Player int               `doc:"Who did it: 0, unless the game is played over a network."`
	Name   string            `doc:"The widget's name; in a bound list, if it has none, the list's."`
	Entity archetypes.Entity `doc:"The widget if it is simulated, or else the nearest simulated node above it, such as its document."`
	Item   int               `doc:"The position of its item in a bound list, or -1."`
	Number float64           `doc:"A slider's number, a toggle's 1 or 0, or the position of a drop-down's option."`
	Text   string            `doc:"A text field's text, or the value of a button or of a drop-down's option."`
}

// A Notice tells PreRender what has happened to a widget, for sounds and for widgets of your own. It is a presentation
// event, sent at the start of PreRender, so a replay has none.
type Notice struct {
	Kind   EventKind         `doc:"What happened."`
	Entity archetypes.Entity `doc:"The widget itself."`
}

// An EventKind says what an [Event] or a [Notice] is about.
type EventKind uint8

// The kinds. Only a [Notice] has the last three.
const (
	// Activated is for a button.
	Activated EventKind = iota
	// Changed is for a toggle, a slider, a text field or a drop-down. Of a slider's or a field's within one tick, the last counts.
	Changed
	// Submitted is for Enter in a text field.
	Submitted
	// Dismissed is for a dialog.
	Dismissed
	// Hovered is for the pointer's coming onto a control.
	Hovered
	// Focused is for the focus's being moved to a control by a key or the gamepad.
	Focused
	// Pressed is for the pointer's or a finger's going down on a control.
	Pressed
)

// Names returns each kind's name in files and scripts.
func (EventKind) Names() []string {
	return []string{"activated", "changed", "submitted", "dismissed", "hovered", "focused", "pressed"}
}
