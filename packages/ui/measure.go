package ui

import (
	"cmp"

	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/packages/text"
)

// The sizes of the controls' parts, in ems.
const (
	switchWidth, switchHeight = 2.6, 1.45
	knobSize, trackHeight     = 1.15, 0.35
	chevronWidth              = 1.5
	naturalWidth, leastWidth  = 11, 3
	// longestWord is as much as a text without spaces, as Chinese is, asks to keep whole.
	longestWord = 10
)

const lineSpacing = 1.12

func (w *widget) em() float32 {
	if w.node.FontSize > 0 {
		return w.node.FontSize
	}
	return w.outfit.fontSize
}

func (w *widget) textAlign() Align { return cmp.Or(w.label.TextAlign, w.outfit.textAlign) }

// text returns the widget's words, to be wrapped at a width unless that is zero.
func (w *widget) text(wrap float32) text.Text {
	t := text.Text{Text: w.words, Font: w.outfit.font, Size: w.em(), Wrap: wrap, LineSpacing: lineSpacing, Markup: w.label.Markup && w.captioned()}
	switch w.textAlign() {
	case Center:
		t.Align = text.Center
	case End:
		t.Align = text.End
	}
	return t
}

// captioned reports whether the widget's words are a label's.
func (w *widget) captioned() bool {
	return w.hasLabel && w.kind != textFieldKind && w.kind != dropDownKind
}

func (w *widget) hasWords() bool {
	return w.hasLabel || w.kind == textFieldKind || w.kind == dropDownKind
}

// reword shapes a widget's words, if they have changed or it must. It lays nothing out if they take the same room.
func (s *surface) reword(w *widget, must bool) {
	if w.kind == dropDownKind && must {
		s.wordOptions(w)
	}
	words := s.compose(w)
	if string(words) != w.words {
		w.words = string(words)
	} else if !must {
		return
	}
	size, word := w.line.Size, w.line.Word
	if w.hasWords() {
		s.engraver.Set(&w.line, w.text(0))
	}
	switch {
	case must || w.line.Size.Y != size.Y:
		w.box.Invalidate()
	case !w.captioned():
	case w.line.Size.X != size.X || w.line.Word != word || w.wrapped.Size.Y > 0:
		w.box.Invalidate()
	}
	if w.kind == textFieldKind {
		w.editor.measured = false
	}
	s.touch(w)
}

// run returns the widget's words as they are in a width.
func (w *widget) run(width float32) *text.Run {
	const slack = 0.02
	if !w.captioned() || w.label.NoWrap || width+slack >= w.line.Size.X {
		return &w.line
	}
	w.surface.engraver.Set(&w.wrapped, w.text(max(width+slack, w.em())))
	return &w.wrapped
}

// beside returns the width that a control's own parts take beside its words.
func (w *widget) beside() float32 {
	switch {
	case w.kind == toggleKind && w.hasLabel:
		return switchWidth*w.em() + w.box.Gap
	case w.kind == toggleKind:
		return switchWidth * w.em()
	case w.kind == dropDownKind:
		return chevronWidth * w.em()
	}
	return 0
}

// Widths implements layout.Content.
func (w *widget) Widths() (natural, least float32) {
	em := w.em()
	if w.captioned() {
		if natural, least = w.line.Size.X, min(w.line.Word, longestWord*em); w.label.NoWrap {
			least = natural
		}
	}
	switch w.kind {
	case sliderKind, textFieldKind, progressKind:
		natural, least = max(natural, naturalWidth*em), max(least, leastWidth*em)
	case dropDownKind:
		natural, least = w.menu.widest, min(w.menu.widest, leastWidth*em)
	}
	picture := w.picture.X
	if height := float32(w.node.Height); height > 0 && w.picture.Y > 0 {
		picture *= max(height-w.box.Padding[1][0]-w.box.Padding[1][1], 0) / w.picture.Y
	}
	return max(natural+w.beside(), picture), least + w.beside()
}

// Height implements layout.Content.
func (w *widget) Height(width float32) (height float32) {
	if w.hasWords() {
		height = w.run(width - w.beside()).Size.Y
	}
	switch w.kind {
	case toggleKind:
		height = max(height, switchHeight*w.em())
	case sliderKind:
		height = knobSize * w.em()
	}
	if w.picture.X > 0 {
		// Being stretched across a column does not make an image larger than it is.
		if w.node.Width == 0 {
			width = min(width, w.picture.X)
		}
		height = max(height, w.picture.Y*width/w.picture.X)
	}
	return height
}

func (w *widget) shownImage() sprite.Image {
	if w.kind == imageKind && w.bonds.value != nil {
		return sprite.Image(w.value.Handle)
	}
	return w.image.Image
}

// repicture finds the size of a widget's image, if layout needs it.
func (s *surface) repicture(w *widget) {
	var size geom.Vec2
	if image := w.shownImage(); image != 0 && (w.node.Width == 0 || w.node.Height == 0) {
		picture := await(&s.images, image)
		if s.pictures[image] = picture; picture != nil {
			width, height := picture.Size()
			size = regionIn(w.image.Region, width, height).Size()
		}
	}
	if update(&w.picture, size) {
		w.box.Invalidate()
	}
	s.touch(w)
}

// regionIn returns a region in an image's pixels, cut to fit.
func regionIn(r sprite.Region, width, height int) geom.Rect {
	span := func(start, length uint16, whole int) (float32, float32) {
		from := min(int(start), whole)
		return float32(from), float32(min(from+cmp.Or(int(length), whole), whole))
	}
	var area geom.Rect
	area.Min.X, area.Max.X = span(r.X, r.Width, width)
	area.Min.Y, area.Max.Y = span(r.Y, r.Height, height)
	return area
}
