package ui

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/ui/internal/layout"
)

// place does whatever is due between a change to the widgets and their rectangles. With nothing due it looks only at the layers.
func (s *surface) place() {
	for i := 0; i < len(s.queued); i++ {
		w := s.queued[i]
		due := w.pending
		if w.pending = 0; w.dead {
			continue
		}
		if due&newBox != 0 {
			s.rebox(w)
		}
		if due&newPicture != 0 {
			s.repicture(w)
		}
		if due&(newWords|newShape) != 0 {
			s.reword(w, due&newShape != 0)
		}
	}
	s.queued = emptied(s.queued)
	if s.reflag {
		s.flagAll()
	}
	for _, w := range s.layers {
		count := w.box.Place(s.size.X/s.scale, s.size.Y/s.scale)
		s.stats.Layouts += uint64(count)
		s.moved = s.moved || count > 0
	}
	s.arrangeAll()
	if s.revealed != nil {
		s.reveal()
		s.arrangeAll()
	}
	s.findHover()
}

func (s *surface) restyle(w *widget) {
	outfit, err := s.outfit(outfitKey{w.kind.String(), w.node.Style, w.instance.sheet()}, &s.fonts)
	if err != nil {
		s.complain(w, err)
	}
	w.outfit = outfit
	s.recoat(w, false)
	s.queue(w, newBox|newShape)
}

// bare reports whether a widget only groups others, and has no size of its own.
func (w *widget) bare() bool {
	n := &w.node
	return (w.kind == groupKind || w.kind == documentKind) && n.Style == "" && n.Width == 0 && n.Height == 0
}

// topmost reports whether a widget is placed on the screen, as a root is, or the top of a document that fills the screen.
func (w *widget) topmost() bool {
	p := w.parent
	return p == nil || w.kind == dialogKind || p.kind == documentKind && p.bare() && p.node.Anchor == InFlow && p.topmost()
}

func (e Edges) sides() [2][2]float32 { return [2][2]float32{{e.Left, e.Right}, {e.Top, e.Bottom}} }

// rebox gives a widget's box its wishes, and lays it out again if those are new.
func (s *surface) rebox(w *widget) {
	n, o := &w.node, w.outfit
	pair := func(x, y Length) [2]layout.Length { return [2]layout.Length{layout.Length(x), layout.Length(y)} }
	p := cmp.Or(n.Padding, o.padding).sane()
	style := layout.Style{
		Size: pair(n.Width, n.Height), Max: pair(n.MaxWidth, n.MaxHeight), Min: pair(n.MinWidth, n.MinHeight),
		Margin: n.Margin.sides(), Padding: Edges{max(p.Top, 0), max(p.Right, 0), max(p.Bottom, 0), max(p.Left, 0)}.sides(),
		Grow: n.Grow, Shrink: n.Shrink, Self: layout.Align(n.AlignSelf), Keeps: w.kind.leaf(), Hidden: w.box.Hidden,
		Cell: [2]int{n.Column, n.Row}, Span: [2]int{n.ColumnSpan, n.RowSpan},
		Axis: layout.Y, Gap: max(cmp.Or(n.Gap, o.gap), 0), Wrap: n.Wrap, Justify: layout.Align(n.Justify), Align: layout.Align(n.Align),
	}
	for axis, least := range [...]float32{o.minWidth, o.minHeight} {
		if style.Size[axis] == 0 && style.Min[axis] == 0 {
			style.Min[axis] = layout.Length(least)
		}
	}
	if n.Direction == Row {
		style.Axis = layout.X
	}
	if w.kind == listKind {
		if w.axis = style.Axis; n.Columns != "" {
			w.axis = layout.Y
		} else if n.Wrap {
			w.axis = 1 - w.axis
		}
		style.Scrolls[w.axis] = true
	}
	anchor := n.Anchor
	if anchor == InFlow && w.topmost() {
		if anchor = AnchorCenter; w.bare() {
			anchor = AnchorFill
		}
	}
	if style.Anchored = anchor != InFlow; anchor >= AnchorFill {
		style.Anchor = [2]layout.Align{layout.Stretch, layout.Stretch}
	} else if style.Anchored {
		style.Anchor = [2]layout.Align{layout.Start + layout.Align(anchor-1)%3, layout.Start + layout.Align(anchor-1)/3}
	}
	if w.kind == dialogKind && style.Max[layout.X] == 0 && n.Width == 0 && n.Anchor == InFlow {
		// A long message makes a paragraph, and not a line across the screen.
		style.Max[layout.X] = layout.Length(30 * w.em())
	}
	if w.parent != nil && w.parent.kind == documentKind && n.Grow == 0 && n.Height == 0 {
		style.Grow = 1
	}
	changed := update(&w.box.Style, style)
	for axis, tracks := range [...]Tracks{n.Columns, n.Rows} {
		if update(&w.tracks[axis], tracks) {
			var err error
			if w.box.Tracks[axis], err = layout.ParseTracks(string(tracks)); err != nil {
				s.complain(w, fmt.Errorf("%s: %w", [...]string{"columns", "rows"}[axis], err))
			}
			changed = true
		}
	}
	if w.box.Content = w; changed {
		w.box.Invalidate()
		s.moved = true
		if w.kind == documentKind {
			for _, child := range w.children {
				s.queue(child, newBox)
			}
		}
	}
}

// flagAll works out what is shown and enabled, the order of drawing, and what can take the focus.
func (s *surface) flagAll() {
	s.reflag, s.moved = false, true
	s.painter.spoil()
	slices.SortFunc(s.roots, func(a, b *widget) int {
		return cmp.Or(cmp.Compare(a.node.Z, b.node.Z), cmp.Compare(a.born, b.born), cmp.Compare(a.entity.Index(), b.entity.Index()))
	})
	s.layers = emptied(s.layers)
	for _, w := range s.roots {
		s.flag(w, &inherited{})
	}
	slices.SortStableFunc(s.layers, func(a, b *widget) int { return cmp.Compare(a.opened, b.opened) })
	s.refocus()
}

func (s *surface) flag(w *widget, above *inherited) {
	n, appears := &w.node, !w.shown
	hidden := n.Hidden || w.shut || w.suspended
	own := inherited{
		hidden: above.hidden || hidden, disabled: above.disabled || n.Disabled || w.barred,
		passes: above.passes || n.PassThrough, pointerOnly: above.pointerOnly || n.PointerOnly, layer: above.layer,
	}
	if w.kind == dialogKind {
		own.passes, own.pointerOnly = false, n.PointerOnly
	}
	if w.parent == nil || w.kind == dialogKind {
		if own.layer, w.box.Parent = w, nil; !own.hidden {
			s.layers = append(s.layers, w)
		}
	}
	w.shown, w.enabled, w.passes, w.pointerOnly, w.layer = !own.hidden, !own.disabled, own.passes, own.pointerOnly, own.layer
	if update(&w.box.Hidden, hidden) {
		w.box.Invalidate()
	}
	switch {
	case w.kind != dialogKind:
		w.opened = 0
	case w.shown && (appears || w.opened == 0):
		s.keys.openings++
		w.opened, w.glide, w.lastFocus = s.keys.openings, 0, nil
		s.startMoving(w)
	}
	if appears && w.shown && n.Autofocus && s.keys.offered == nil {
		s.keys.offered = w
	}
	if s.restate(w); appears && w.kind != dialogKind {
		s.finish(w)
	}

	w.stack = emptied(w.stack)
	for _, child := range w.children {
		if child.kind != dialogKind {
			w.stack = append(w.stack, child)
		}
	}
	if !slices.EqualFunc(w.stack, w.box.Children, func(c *widget, b *layout.Box) bool { return &c.box == b }) {
		w.box.Children = emptied(w.box.Children)
		for _, child := range w.stack {
			w.box.Children, child.box.Parent = append(w.box.Children, &child.box), &w.box
		}
		w.box.Invalidate()
	}
	slices.SortStableFunc(w.stack, func(a, b *widget) int { return cmp.Compare(a.node.Z, b.node.Z) })
	for _, child := range w.children {
		s.flag(child, &own)
	}
}

// inherited is what a widget hands down. The zero value is the screen's.
type inherited struct {
	hidden, disabled, passes, pointerOnly bool
	layer                                 *widget
}

func round(x float32) float32 { return float32(math.Floor(float64(x) + 0.5)) }

// pixels returns a length in whole pixels.
func (s *surface) pixels(units float32) float32 { return round(units * s.scale) }

func (s *surface) arrangeAll() {
	if !s.moved {
		return
	}
	s.moved, s.pointer.unsure = false, true
	for _, w := range s.layers {
		var shift geom.Vec2
		alpha := float32(1)
		if w.kind == dialogKind {
			alpha = eased(w.glide)
			shift.Y = s.pixels(12 * (1 - alpha))
		}
		s.arrange(w, geom.Vec2{}, shift, geom.Rect{Max: s.size}, alpha)
	}
	s.placePopup()
}

// arrange turns a box into pixels. Each edge is rounded, so neighbours meet; what moves a widget is rounded apart, so it keeps its size.
func (s *surface) arrange(w *widget, origin, shift geom.Vec2, clip geom.Rect, alpha float32) {
	b, n := &w.box, &w.node
	origin = geom.Vec2{X: origin.X + b.At[layout.X], Y: origin.Y + b.At[layout.Y]}
	shift, alpha = shift.Add(geom.Vec2{X: s.pixels(n.Offset.X), Y: s.pixels(n.Offset.Y)}), alpha*(1-n.Fade)
	rect := geom.Rect{
		Min: shift.Add(geom.Vec2{X: s.pixels(origin.X), Y: s.pixels(origin.Y)}),
		Max: shift.Add(geom.Vec2{X: s.pixels(origin.X + b.Extent[layout.X]), Y: s.pixels(origin.Y + b.Extent[layout.Y])}),
	}
	if rect != w.rect || clip != w.clip || alpha != w.alpha {
		w.rect, w.clip, w.alpha = rect, clip, alpha
		s.touch(w)
	}
	if n.Clip || w.kind == listKind {
		clip = intersection(clip, inset(rect, s.line(w.to.borderWidth)))
	}
	if w.kind == listKind {
		s.limitScroll(w)
		*along(&shift, w.axis) -= s.pixels(w.scroll)
	}
	for _, child := range w.stack {
		if child.shown {
			s.arrange(child, origin, shift, clip, alpha)
		}
	}
}

// line returns a line's width in whole pixels, and at least one.
func (s *surface) line(units float32) float32 {
	if units <= 0 {
		return 0
	}
	return max(s.pixels(units), 1)
}

// inner returns a widget's rectangle within its padding.
func (s *surface) inner(w *widget) geom.Rect {
	p := &w.box.Padding
	return geom.Rect{
		Min: w.rect.Min.Add(geom.Vec2{X: s.pixels(p[layout.X][0]), Y: s.pixels(p[layout.Y][0])}),
		Max: w.rect.Max.Sub(geom.Vec2{X: s.pixels(p[layout.X][1]), Y: s.pixels(p[layout.Y][1])}),
	}
}

func along(v *geom.Vec2, axis int) *float32 {
	if axis == layout.X {
		return &v.X
	}
	return &v.Y
}

func span(r geom.Rect, axis int) (from, to float32) {
	return *along(&r.Min, axis), *along(&r.Max, axis)
}

func inset(r geom.Rect, by float32) geom.Rect { return r.Grow(geom.Vec2{X: -by, Y: -by}) }

func intersection(a, b geom.Rect) geom.Rect {
	return geom.Rect{
		Min: geom.Vec2{X: max(a.Min.X, b.Min.X), Y: max(a.Min.Y, b.Min.Y)}, Max: geom.Vec2{X: min(a.Max.X, b.Max.X), Y: min(a.Max.Y, b.Max.Y)},
	}
}

func empty(r geom.Rect) bool { return !(r.Min.X < r.Max.X && r.Min.Y < r.Max.Y) }

// holds leaves out the far edges, so that neighbours share no pixel.
func holds(r geom.Rect, p geom.Vec2) bool {
	return p.X >= r.Min.X && p.X < r.Max.X && p.Y >= r.Min.Y && p.Y < r.Max.Y
}
