package ui

import (
	"fmt"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/packages/text"
	"github.com/weft-engine/weft/packages/ui/internal/layout"
	"github.com/weft-engine/weft/packages/ui/internal/path"
)

// A widget is all that presentation knows of one node.
type widget struct {
	entity    archetypes.Entity
	simulated bool
	// born is the sweep that first found the entity, and seen the last.
	born, seen uint64
	dead       bool
	parent     *widget
	// children are in the order of linking, and stack has those that are drawn with it, from the back.
	children, stack []*widget
	instance        *instance
	pending         chores

	// These are copies of the components, without the values that bindings read.
	kind               kind
	hasLabel, hasImage bool
	suspended          bool
	node               Node
	label              Label
	image              Image
	button             Button
	slider             Slider
	field              TextField
	options            []Option
	progress           Progress
	dialog             Dialog
	bind               Bind
	source             assets.Handle[Page]

	bonds bonds
	value path.Value
	// ownsValue is set if the value is in the widget's own component, and touched once the player has changed that.
	ownsValue, touched bool
	// outdated makes the next poll take the value, even if it is the same.
	outdated bool
	// held counts the player's changes that no tick has taken yet.
	held int
	// stamp is what a button writes, most is the bound maximum, and selected the bound selection.
	stamp    path.Value
	most     float64
	selected int
	// shut and barred are set while the conditions for being visible and enabled fail.
	shut, barred bool
	own          argument

	// These follow from the widget and those above it. Its layer is the root or the dialog that it is drawn with.
	shown, enabled, passes, pointerOnly bool
	layer                               *widget
	// opened orders dialogs, and lastFocus is where the focus last was in a layer.
	opened    uint64
	lastFocus *widget

	surface *surface
	outfit  *outfit
	box     layout.Box
	tracks  [2]Tracks
	words   string
	// line is the words unbroken, and wrapped is them at the last width that they did not fit.
	line, wrapped text.Run
	picture       geom.Vec2

	// rect and clip are in whole pixels, and alpha is what fading leaves.
	rect, clip geom.Rect
	alpha      float32

	states         states
	coat, from, to coat
	// blend is how far the coat has gone towards its new state, and glide how far a switch is on, or a dialog open.
	blend, glide float32
	moving       bool

	scroller
	editor *editor
	menu   menu
	holder holder

	// quads is where the widget's own are in the painter's list, and images what they show.
	quads  [2]int
	images [2]sprite.Image
	dirty  bool
}

// chores is what has to be worked out again for a widget.
type chores uint8

const (
	newBonds chores = 1 << iota
	newStyle
	newBox
	newWords
	newShape
	newPicture

	allChores = 1<<iota - 1
)

func (s *surface) queue(w *widget, c chores) {
	if w.pending == 0 {
		s.queued = append(s.queued, w)
	}
	w.pending |= c
}

// within reports whether w is another widget, or is below it.
func (w *widget) within(other *widget) bool {
	for w != nil && w != other {
		w = w.parent
	}
	return w != nil
}

// nearest returns the first widget that fits, from w up to its layer.
func (w *widget) nearest(fits func(*widget) bool) *widget {
	for ; w != nil && !fits(w); w = w.parent {
		if w == w.layer {
			return nil
		}
	}
	return w
}

// complain reports a mistake in a widget, with its file and line, or else its entity.
func (s *surface) complain(w *widget, err error) {
	if n := s.pageNode(w); n != nil && w.instance.page.path != "" {
		s.errors.Report(&document.Error{File: w.instance.page.path, Line: n.line, Err: err})
	} else {
		s.errors.Report(fmt.Errorf("%s: %w", s.names.Describe(w.entity), err))
	}
}
