package ui

import (
	"math"
	"strconv"

	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/text"
	"github.com/weft-engine/weft/packages/ui/internal/edit"
	"github.com/weft-engine/weft/packages/ui/internal/path"
	"github.com/weft-engine/weft/systems/input"
)

const (
	maxCharacters = 4096
	blinkSeconds  = 0.53
)

// An editor is a text field's state.
type editor struct {
	edit.Line
	// layout has the characters' places from the text's top left, while measured is set.
	layout   text.Layout
	measured bool
	// scroll is how much of the text is out of view to the left, in units.
	scroll float32
	// idle is the seconds since the last edit, and dark is set while the caret has blinked off.
	idle float64
	dark bool
}

// showText puts a field's value in its editor. A number is left as the player is typing it.
func (s *surface) showText(w *widget) {
	shown, f := w.value.Text, w.bonds.value.about()
	if f.Kind != path.Text {
		if w == s.keys.focus && w.touched {
			return
		}
		shown = strconv.FormatFloat(w.value.Number, 'f', -1, min(max(f.Type.Go.Bits(), 32), 64))
		if f.Kind == path.Int {
			shown = strconv.FormatFloat(w.value.Number, 'f', 0, 64)
		}
	}
	if e := w.editor; shown != e.Text() {
		atEnd := e.Caret == len(e.Text()) && e.Anchor == e.Caret
		if e.Set(shown); atEnd {
			e.MoveTo(len(shown), false)
		}
		s.queue(w, newWords)
	}
}

// characters returns where a field's characters are.
func (s *surface) characters(w *widget) *text.Layout {
	e := w.editor
	if !e.measured {
		t := w.text(0)
		t.Text, t.Pivot = e.Text(), geom.Vec2{X: -0.5, Y: 0.5}
		s.engraver.Layout(t, &e.layout)
		e.measured = true
	}
	return &e.layout
}

// textStart returns the pixel at which a field's text starts, having scrolled it to show the caret.
func (s *surface) textStart(w *widget) float32 {
	e, inner := w.editor, s.inner(w)
	room := inner.Size().X/s.scale - 2
	if e.scroll = max(min(e.scroll, w.line.Size.X-room), 0); w != s.keys.focus || e.Text() == "" {
		e.scroll = 0
	} else {
		caret := s.characters(w).Caret(e.Caret).Min.X
		e.scroll = max(min(max(e.scroll, caret-room), caret), 0)
	}
	return inner.Min.X + s.pixels(max(room-w.line.Size.X, 0)*w.leaning()-e.scroll)
}

// leaning returns the part of the spare width that lies before a widget's words.
func (w *widget) leaning() float32 {
	switch w.textAlign() {
	case Center:
		return 0.5
	case End:
		return 1
	}
	return 0
}

// pointCaret puts the caret nearest to a pixel.
func (s *surface) pointCaret(w *widget, pixel geom.Vec2, extend bool) {
	x := (pixel.X - s.textStart(w)) / s.scale
	w.editor.MoveTo(s.characters(w).Offset(geom.Vec2{X: x}), extend)
	s.stir(w)
}

// stir shows the caret.
func (s *surface) stir(w *widget) {
	w.editor.idle, w.editor.dark = 0, false
	s.touch(w)
}

func (s *surface) blink(w *widget, seconds float32) {
	e := w.editor
	if e.idle += float64(seconds); update(&e.dark, seconds > 0 && fmath.Mod(float32(e.idle), 2*blinkSeconds) > blinkSeconds) {
		s.touch(w)
	}
}

// edit gives a field an event, and reports whether that was one of editing.
func (s *surface) edit(w *widget, in input.Event) bool {
	e, before := w.editor, w.editor.Text()
	start, end := e.Selection()
	// AltGr is Control and Alt together, and types characters.
	shortcut := in.Control && !in.Alt
	word := in.Control || in.Alt
	switch b := in.Button; {
	case in.Kind == input.Typed:
		limit := w.field.MaxLength
		if limit <= 0 || limit > maxCharacters {
			limit = maxCharacters
		}
		e.Insert(in.Text, limit)
	case b == input.KeyLeft || b == input.KeyRight:
		direction := 1
		if lines := s.characters(w).Lines; b == input.KeyLeft != (len(lines) > 0 && lines[0].RightToLeft) {
			direction = -1
		}
		e.Move(direction, word, in.Shift)
	case b == input.KeyHome:
		e.MoveTo(0, in.Shift)
	case b == input.KeyEnd:
		e.MoveTo(math.MaxInt, in.Shift)
	case shortcut && b == input.KeyA:
		e.Anchor = 0
		e.MoveTo(math.MaxInt, true)
	case shortcut && (b == input.KeyC || b == input.KeyX || b == input.KeyInsert) || in.Shift && b == input.KeyDelete && start < end:
		if start < end {
			if s.live.Copy(before[start:end]); b == input.KeyX || b == input.KeyDelete {
				e.Delete(1, false)
			}
		}
	case b == input.KeyBackspace:
		e.Delete(-1, word)
	case b == input.KeyDelete:
		e.Delete(1, word)
	default:
		return false
	}
	if s.stir(w); e.Text() != before {
		s.queue(w, newWords)
		if v, err := w.bonds.value.about().Read(e.Text()); err == nil {
			s.set(w, Event{Kind: Changed, Text: e.Text(), Number: v.Number}, v)
		} else {
			w.touched = true
		}
	}
	return true
}
