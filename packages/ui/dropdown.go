package ui

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/text"
	"github.com/weft-engine/weft/packages/ui/internal/path"
)

// A menu is a drop-down's options, wherever they come from.
type menu struct {
	options []Option
	// values has what each option writes, and words what it shows.
	values []path.Value
	words  []string
	// listed is the bound list as it was last read.
	listed []path.Value
	widest float32
}

func (o Option) value() string { return cmp.Or(o.Value, o.Text, o.Key) }

func (m *menu) differs(list *binding) bool {
	at, element := list.address(false), list.field.Element()
	if min(int(list.field.Load(at).Number), maxItems) != len(m.listed) {
		return true
	}
	for i, known := range m.listed {
		if element.Load(list.field.Item(at, i)) != known {
			return true
		}
	}
	return false
}

func (s *surface) listOptions(w *widget) {
	m, f := &w.menu, w.bonds.value.about()
	m.options, m.values, m.listed = m.options[:0], m.values[:0], m.listed[:0]
	named := func(name string, as format) Option {
		if as == "key" {
			return Option{Key: name}
		}
		return Option{Text: name}
	}
	switch list := w.bonds.options; {
	case list != nil:
		at, element := list.address(false), list.field.Element()
		for i := range min(int(list.field.Load(at).Number), maxItems) {
			v := element.Load(list.field.Item(at, i))
			o := named(v.Text, list.format)
			if element.Kind&path.Number != 0 {
				o = Option{Text: string(list.format.appendNumber(nil, v.Number)), Value: strconv.FormatFloat(v.Number, 'f', -1, 64)}
			}
			m.listed, m.options = append(m.listed, v), append(m.options, o)
		}
	case len(w.options) == 0 && f.Kind == path.Enum:
		for _, name := range f.Type.Values {
			m.options = append(m.options, named(name, w.bonds.value.format))
		}
	default:
		m.options = append(m.options, w.options[:min(len(w.options), maxItems)]...)
	}
	for i, o := range m.options {
		v, err := f.Read(o.value())
		switch {
		case w.ownsValue || f.Kind != path.Text && o.Value == "" && (f.Kind != path.Enum || err != nil):
			v = path.Value{Number: float64(i)}
		case err != nil:
			s.complain(w, fmt.Errorf("option %d: %w", i, err))
			v = path.Value{Number: float64(i)}
		}
		m.values = append(m.values, v)
	}
	if s.queue(w, newShape); s.popup.owner == w {
		s.closePopup()
	}
}

func (s *surface) wordOptions(w *widget) {
	m, t := &w.menu, w.text(0)
	m.words, m.widest = m.words[:0], 0
	for _, o := range m.options {
		if o.Text == "" && o.Key == "" {
			o.Text = o.Value
		}
		t.Text = string(s.message(nil, w, o.Text, o.Key, nil))
		m.words, m.widest = append(m.words, t.Text), max(m.widest, s.engraver.Size(t).X)
	}
}

// find returns the position of the option that a drop-down's value is, or -1.
func (m *menu) find(w *widget) int {
	byText := w.bonds.value.about().Kind == path.Text
	for i, v := range m.values {
		if byText && v.Text == w.value.Text || !byText && v.Number == w.value.Number {
			return i
		}
	}
	return -1
}

func (s *surface) choose(w *widget, at int) {
	if m := &w.menu; at >= 0 && at < len(m.options) && at != m.find(w) {
		s.set(w, Event{Kind: Changed, Number: float64(at), Text: m.options[at].value()}, m.values[at])
	}
}

// A popup is the list of the one drop-down that is open. Its lengths are in pixels.
type popup struct {
	owner         *widget
	frame, option *outfit
	// rows is the part of rect that shows options.
	rect, rows     geom.Rect
	height, scroll float32
	// marked is the option that Enter would choose, and opened how far it has faded in.
	marked int
	opened float32
	runs   []text.Run
}

// shownOptions is the most options in view at once. The half shows that there are more.
const shownOptions = 8.5

func (s *surface) openPopup(w *widget) {
	if len(w.menu.options) == 0 {
		return
	}
	p := &s.popup
	*p = popup{owner: w, marked: max(w.menu.find(w), 0), runs: make([]text.Run, len(w.menu.options))}
	s.pointer.unsure = true
	s.letGo()
	s.placePopup()
	s.scrollPopup((float32(p.marked)+0.5)*p.height - p.rows.Size().Y/2)
}

func (s *surface) closePopup() {
	s.popup, s.pointer.unsure = popup{}, true
	s.painter.spoil()
}

// placePopup puts the list below its drop-down, or above it if there is more room there and too little below.
func (s *surface) placePopup() {
	p := &s.popup
	w := p.owner
	if w == nil {
		return
	}
	p.frame, _ = s.outfit(outfitKey{"popup", "", w.instance.sheet()}, &s.fonts)
	p.option, _ = s.outfit(outfitKey{"option", "", w.instance.sheet()}, &s.fonts)
	frame, option, gap := p.frame.padding.sane(), p.option.padding.sane(), s.pixels(6)
	p.height = max(s.pixels(w.line.Size.Y+option.Top+option.Bottom), 1)
	top, bottom, left, right := s.pixels(frame.Top), s.pixels(frame.Bottom), s.pixels(frame.Left), s.pixels(frame.Right)
	width := min(max(w.rect.Size().X, s.pixels(w.menu.widest+w.beside()+option.Left+option.Right)+left+right), s.size.X)
	height := round(min(float32(len(w.menu.options)), shownOptions)*p.height) + top + bottom
	below, above := s.size.Y-w.rect.Max.Y-2*gap, w.rect.Min.Y-2*gap
	corner := geom.Vec2{X: fmath.Clamp(w.rect.Min.X, 0, s.size.X-width), Y: w.rect.Max.Y + gap}
	if height > below && above > below {
		height = min(height, above)
		corner.Y = w.rect.Min.Y - gap - height
	} else {
		height = min(height, below)
	}
	height = max(height, p.height+top+bottom)
	corner.Y = max(min(corner.Y, s.size.Y-height), 0)
	p.rect = geom.Rect{Min: corner, Max: corner.Add(geom.Vec2{X: width, Y: height})}
	p.rows = geom.Rect{Min: p.rect.Min.Add(geom.Vec2{X: left, Y: top}), Max: p.rect.Max.Sub(geom.Vec2{X: right, Y: bottom})}
	s.scrollPopup(p.scroll)
}

func (p *popup) travel() float32 { return max(float32(len(p.runs))*p.height-p.rows.Size().Y, 0) }

func (s *surface) scrollPopup(to float32) {
	s.popup.scroll = round(fmath.Clamp(to, 0, s.popup.travel()))
	s.painter.spoil()
}

func (s *surface) popupBar() bar {
	p := &s.popup
	return s.bar(p.rect, 1, p.rows.Size().Y/(p.rows.Size().Y+p.travel()), p.scroll/p.travel())
}

// optionAt returns the position of the option on a pixel, or -1.
func (p *popup) optionAt(pixel geom.Vec2) int {
	if !holds(p.rows, pixel) {
		return -1
	}
	return min(int((pixel.Y-p.rows.Min.Y+p.scroll)/p.height), len(p.runs)-1)
}

// mark moves the popup's highlight, and scrolls to it if it must be seen.
func (s *surface) mark(at int, seen bool) {
	p := &s.popup
	if !update(&p.marked, min(max(at, 0), len(p.runs)-1)) {
		return
	}
	s.notify(Hovered, p.owner)
	to, top := p.scroll, float32(p.marked)*p.height
	if seen {
		to = min(max(to, top+p.height-p.rows.Size().Y), top)
	}
	s.scrollPopup(to)
}

func (s *surface) pick(at int) {
	w := s.popup.owner
	s.closePopup()
	s.choose(w, at)
}
