package ui

import (
	"errors"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
)

// Widgets is the parameter through which PreRender reaches the interface. It tells how things were at the end of the last
// frame, and after the input since. What it changes shows in this frame.
type Widgets struct {
	surface *surface
	names   *archetypes.Query[namedWidgets]
	nodes   *archetypes.Rows[ownNode]
	labels  *archetypes.Rows[ownLabel]
}

type namedWidgets struct {
	Entity []archetypes.Entity
	Name   []core.Name `weft:"read"`
	_      archetypes.With[Node]
}

type ownNode struct {
	Node *Node
	_    archetypes.With[archetypes.Presentation]
}

type ownLabel struct {
	Label *Label
	_     archetypes.With[archetypes.Presentation]
}

// NewWidgets returns a world's interface, for use outside a system. It panics if the game lacks this package.
func NewWidgets(w *archetypes.World) *Widgets { return newWidgets(w) }

func newWidgets(from archetypes.Source) *Widgets {
	s := archetypes.Resource[state](from)
	if s == nil {
		panic(errors.New("there is no interface; add ui.Package to Needs"))
	}
	return &Widgets{s.surface, archetypes.NewQuery[namedWidgets](from), archetypes.NewRows[ownNode](from), archetypes.NewRows[ownLabel](from)}
}

// Bind implements [archetypes.Binder].
func (ws *Widgets) Bind(scope *archetypes.Scope) { *ws = *newWidgets(scope) }

// Find returns the widget with a name, or zero if there is none; of several, the one with the lowest index. A reload gives
// a document new widgets, so do not keep one for long.
func (ws *Widgets) Find(name string) (found archetypes.Entity) {
	for c := range ws.names.Chunks() {
		for i, e := range c.Entity {
			if c.Name[i] == core.Name(name) && (found == 0 || e.Index() < found.Index()) {
				found = e
			}
		}
	}
	return found
}

// Rect returns a widget's rectangle, in whole pixels from the screen's top left, and whether it is shown: that it is not
// hidden, nor in anything that is. It can still be faded out, or scrolled out of view.
func (ws *Widgets) Rect(e archetypes.Entity) (rect geom.Rect, shown bool) {
	if w := ws.surface.widgets[e]; w != nil && w.shown {
		return w.rect, true
	}
	return geom.Rect{}, false
}

// Value returns a widget's value, bound or its own, as a number, and the text that it shows. A text field's is what it holds.
func (ws *Widgets) Value(e archetypes.Entity) (number float64, text string) {
	switch w := ws.surface.widgets[e]; {
	case w == nil:
		return 0, ""
	case w.kind == textFieldKind:
		return w.value.Number, w.editor.Text()
	case w.hasWords():
		return w.value.Number, w.words
	default:
		return w.value.Number, w.value.Text
	}
}

// Node returns a presentation widget's node, to be changed in place before the next structural change, or else nil.
// A new colour, fade or offset lays nothing out.
func (ws *Widgets) Node(e archetypes.Entity) *Node {
	row, _ := ws.nodes.Get(e)
	return row.Node
}

// Label is [Widgets.Node] for a label.
func (ws *Widgets) Label(e archetypes.Entity) *Label {
	row, _ := ws.labels.Get(e)
	return row.Label
}

func entityOf(w *widget) archetypes.Entity {
	if w == nil {
		return 0
	}
	return w.entity
}

// Focused returns the control that has the focus, or zero.
func (ws *Widgets) Focused() archetypes.Entity { return entityOf(ws.surface.keys.focus) }

// Hovered returns the control under the pointer, or zero.
func (ws *Widgets) Hovered() archetypes.Entity { return entityOf(ws.surface.pointer.hover) }

// Focus gives a control the focus, if it can take it at the end of this frame. For one that has just been spawned, use
// [Node.Autofocus].
func (ws *Widgets) Focus(e archetypes.Entity) {
	if s := ws.surface; s.widgets[e] != nil && s.widgets[e] != s.keys.focus {
		s.keys.wanted, s.reflag = s.widgets[e], true
	}
}

// Reveal scrolls the lists around a widget until it is in view.
func (ws *Widgets) Reveal(e archetypes.Entity) {
	if s := ws.surface; s.widgets[e] != nil {
		s.revealed, s.revealAtOnce = s.widgets[e], false
	}
}

// Scale returns the pixels in one of the interface's units.
func (ws *Widgets) Scale() float32 { return ws.surface.scale }

// Stats returns the counts of the interface's work.
func (ws *Widgets) Stats() Stats {
	stats := ws.surface.stats
	stats.Widgets = len(ws.surface.widgets)
	return stats
}
