package ui

import (
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/render"
)

// A Label shows text, which wraps at its node's width. On the entity of a [Button], a [Toggle] or a [Progress] it is the caption.
type Label struct {
	Text      string `doc:"What to show. {name} stands for one of the values, and {value} for the bound one; with no text, that is shown alone."`
	Key       string `doc:"A message of the string tables, shown in place of the text, with the values as its arguments."`
	Values    []Arg  `doc:"What the text's or the message's names stand for."`
	TextAlign Align  `doc:"Where its lines lie from side to side. Auto is the style's."`
	NoWrap    bool   `doc:"Keeps each line whole."`
	Markup    bool   `doc:"Reads [color=#f80] and [/color] as tags, though not in values."`
}

// An Arg is a value for a [Label]. Its text is never interpreted, so it can come from a player.
type Arg struct {
	Name   string  `doc:"What the text calls it, in any letter case."`
	Bind   string  `doc:"The path of a field that gives it, which can end in a colon and a format."`
	Text   string  `doc:"Shown, if nothing is bound, in place of the number."`
	Number float64 `doc:"Shown if there is nothing else."`
	Format string  `doc:"A number of decimals, % for a percentage, time for minutes and seconds, or key for a message's key."`
}

// An Image shows a picture within its node's padding. Unless the node has both a width and a height, the file is loaded for
// its size; so give both for an image that has no file, such as that of a views.Texture.
type Image struct {
	Image  sprite.Image  `doc:"The picture, unless one is bound."`
	Region sprite.Region `doc:"The part of it to show."`
	Fit    Fit           `doc:"How it fills a node of another shape."`
	Filter sprite.Filter `doc:"How it is sampled."`
	Tint   render.Color  `doc:"Multiplies it. All zero is white."`
}

// A Fit says how an [Image] fills its node.
type Fit uint8

// The fits.
const (
	// Contain shows all of it, in its own shape.
	Contain Fit = iota
	// Cover fills the node, and cuts off what is over.
	Cover
	// Distort fills the node with all of it.
	Distort
)

// Names returns each fit's name in files and scripts.
func (Fit) Names() []string { return []string{"contain", "cover", "distort"} }

// A Button is [Activated] by a click, a tap, Enter, Space or the gamepad's south button. Its caption is a [Label], or its children.
type Button struct {
	Value string `doc:"Written to the bound field by a press. The button looks checked while the field has it, as a tab does."`
	Back  bool   `doc:"Makes Escape and the gamepad's east button press it too."`
}

// A Toggle is a switch, which is [Changed] to 1 or 0.
type Toggle struct {
	On bool `doc:"Its state, unless a field is bound."`
}

// A Slider is [Changed] by a drag, or by left and right while it has the focus.
type Slider struct {
	Value float32 `doc:"Its number, unless a field is bound."`
	Min   float32 `doc:"The number at its left end. If this and max are zero, they are the bound field's limits, or else 0 and 1."`
	Max   float32 `doc:"The number at its right end."`
	Step  float32 `weft:"min=0" doc:"What its numbers are rounded to, from min. With zero a key moves it by a twentieth."`
}

// A TextField takes one line of text. It is [Changed] by each edit, and [Submitted] by Enter.
type TextField struct {
	Text           string `doc:"What it holds, unless a field is bound."`
	Placeholder    string `doc:"Shown while it is empty."`
	PlaceholderKey string `doc:"A message of the string tables, shown in place of the placeholder."`
	MaxLength      int    `weft:"min=0,max=4096" doc:"The most characters, as a reader counts them. Zero is 4,096."`
}

// A DropDown offers a list of options, and is [Changed] to the position and the value of the one that is chosen.
// Bound to text it writes the value, and bound to a number the position, unless the value is a number.
type DropDown struct {
	Options  []Option `doc:"What can be chosen. With none, they are the names of the bound enum."`
	Selected int      `weft:"min=0" doc:"The position of the chosen one, from 0, unless a field is bound."`
}

// An Option is one choice of a [DropDown].
type Option struct {
	Text  string `doc:"What is shown."`
	Key   string `doc:"A message of the string tables, shown in place of the text."`
	Value string `doc:"What it stands for. Empty is the text, or else the key."`
}

// A List scrolls its children, along its node's direction unless that wraps, and clips them. Bound to a slice, it has a
// child for each item.
type List struct {
	Item assets.Handle[Page] `doc:"The .gui file that is shown for each item. With none, each is a button that shows the item."`
}

// A Progress is a bar that is filled as far as its value.
type Progress struct {
	Value float32 `doc:"Its number, unless a field is bound."`
	Max   float32 `weft:"min=0" doc:"The number that fills it. Zero is the bound field's maximum, or else 1."`
}

// A Dialog is a panel over all the rest of the interface, wherever it is in the hierarchy. While it is shown, only what is
// in it takes the pointer and the focus. Escape or the gamepad's east button makes it [Dismissed], which also clears the
// field that [Bind.Visible] names, if that is a bare path.
type Dialog struct {
	Required bool `doc:"Keeps it from being dismissed."`
}

// Bind ties a widget to registered fields. A path is a resource's, as in "game.Sound.volume", or a named entity's, as in
// "hero/game.Health.points". In an item of a [List], ".name" is a field of the item, "." the item, and "#" its position.
//
// A condition is a path, which holds unless its value is zero or empty; "!" and a path; or a path, one of == != < <= > >=,
// and a value. A field that is not there just now, as of an entity that has gone, reads as zero.
type Bind struct {
	Value     string `doc:"The path of what the widget shows and changes. For a label it can end in a colon and a format."`
	Visible   string `doc:"A condition, without which it is hidden."`
	Enabled   string `doc:"A condition, without which it is disabled."`
	Max       string `doc:"The path of a slider's or a progress bar's maximum."`
	Options   string `doc:"The path of a list of texts, which are a drop-down's options."`
	Selection string `doc:"The path of a whole number: the position of a list's item that was last activated, which looks checked."`
}

// An Action calls a command when its widget is activated, changed or dismissed, or if it is a text field, submitted.
// The command runs at the end of PreUpdate, paused or not.
type Action struct {
	Command string       `doc:"A registered command, such as game.start."`
	Args    schema.Value `doc:"Its arguments. $value is the widget's value, $item its position in a list, and $entity the event's entity. An entity can be given by name."`
}

// A Document shows a .gui file. The file's widgets are presentation entities below this one, so the simulation holds only
// which file is shown. Its node fills the screen, unless it is given a size, an anchor or a parent.
type Document struct {
	Source assets.Handle[Page] `doc:"The .gui file, or none."`
}

// Show returns the document for the .gui file at a path among the assets.
func Show(path string) Document { return Document{assets.Named[Page](path)} }

// Settings is the presentation resource that holds the interface's scale and theme.
type Settings struct {
	Reference geom.Vec2            `doc:"The size, in units, that is scaled to just fit the screen. With zero, a unit is a point."`
	Zoom      float32              `weft:"min=0,max=8" doc:"Multiplies the scale. Zero is 1."`
	Theme     assets.Handle[Theme] `doc:"A theme, which is laid over the default one."`
}
