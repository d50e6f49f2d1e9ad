package ui

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/image/font/gofont/gomedium"

	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/text"
	"github.com/weft-engine/weft/render"
)

// states has a bit for each state of a [Style], in their order.
type states uint8

const (
	focused states = 1 << iota
	hovered
	pressed
	checked
	disabled
)

// A sheet holds styles by their names in lower case.
type sheet struct{ styles map[string]*Style }

func newSheet(styles map[string]Style) *sheet {
	s := &sheet{map[string]*Style{}}
	for _, name := range sortedKeys(styles) {
		s.styles[strings.ToLower(name)] = new(styles[name])
	}
	return s
}

func sortedKeys[T any](m map[string]T) []string {
	return append([]string{}, slices.Sorted(maps.Keys(m))...)
}

// A wardrobe is the themes in use, laid over each other.
type wardrobe struct {
	sheets         []*sheet
	font, boldFont text.Font
	fontSize       float32
	transition     float32
	ink            paint
	outfits        map[outfitKey]*outfit
	// medium is Go Medium, once something has needed it.
	medium text.Font
}

type outfitKey struct {
	kind, names string
	local       *sheet
}

// An outfit is all the styles that apply to a widget, and what they say that no state changes.
type outfit struct {
	layers                             []*Style
	font                               text.Font
	fontSize, gap, minWidth, minHeight float32
	padding                            Edges
	textAlign                          Align
}

// maxOutfits bounds the cache, for a game that makes up names as it goes.
const maxOutfits = 4096

func (w *wardrobe) change(themes ...*Theme) {
	*w = wardrobe{fontSize: defaultFontSize, transition: defaultTransition, outfits: map[outfitKey]*outfit{}, medium: w.medium}
	palette := defaultPalette()
	for _, t := range themes {
		if t == nil {
			continue
		}
		if t.Font != 0 {
			w.font, w.boldFont = t.Font, t.Font
		}
		palette, w.boldFont, w.transition = t.Palette.over(palette), cmp.Or(t.BoldFont, w.boldFont), sane(or(t.Transition, w.transition))
		w.fontSize, w.sheets = cmp.Or(max(sane(t.FontSize), 0), w.fontSize), append(w.sheets, newSheet(t.Styles))
	}
	w.sheets, w.ink = slices.Insert(w.sheets, 0, newSheet(defaultStyles(palette, w.fontSize))), paintOf(palette.Text)
}

// outfit lays the named styles over that of a kind. A name that no sheet has is left out, and is an error the first time.
func (w *wardrobe) outfit(key outfitKey, fonts *assets.Of[text.Typeface]) (o *outfit, err error) {
	if o := w.outfits[key]; o != nil {
		return o, nil
	}
	sheets := w.sheets
	if key.local != nil {
		sheets = append(slices.Clip(sheets), key.local)
	}
	o = &outfit{fontSize: w.fontSize}
	for name := range strings.FieldsSeq(key.kind + " " + key.names) {
		before := len(o.layers)
		for _, s := range sheets {
			if style := s.styles[strings.ToLower(name)]; style != nil {
				o.layers = append(o.layers, style)
			}
		}
		if len(o.layers) == before && err == nil {
			var known []string
			for _, s := range sheets {
				known = append(known, sortedKeys(s.styles)...)
			}
			err = fmt.Errorf("there is no style %.60q%s", name, schema.Suggest(name, known))
		}
	}
	var bold bool
	var font *text.Font
	for _, s := range o.layers {
		bold, font, o.textAlign, o.padding = or(s.Bold, bold), cmp.Or(s.Font, font), or(s.TextAlign, o.textAlign), or(s.Padding, o.padding)
		o.fontSize, o.gap = max(sane(or(s.FontSize, o.fontSize)), 1), sane(or(s.Gap, o.gap))
		o.minWidth, o.minHeight = max(sane(or(s.MinWidth, o.minWidth)), 0), max(sane(or(s.MinHeight, o.minHeight)), 0)
	}
	if o.font = or(font, w.font); font == nil && bold {
		o.font = w.bold(fonts)
	}
	if len(w.outfits) >= maxOutfits {
		clear(w.outfits)
	}
	w.outfits[key] = o
	return o, err
}

func (w *wardrobe) bold(fonts *assets.Of[text.Typeface]) text.Font {
	if w.boldFont != 0 {
		return w.boldFont
	}
	if w.medium == 0 {
		if face, err := text.Parse(gomedium.TTF); err == nil {
			w.medium = fonts.Add("ui/Go Medium", face)
		}
	}
	return w.medium
}

// coat returns how a node in this outfit looks in some states.
func (o *outfit) coat(in states, n *Node) coat {
	var l Look
	for _, s := range o.layers {
		l = s.over(l)
		for i, state := range [...]*Look{&s.Focused, &s.Hover, &s.Pressed, &s.Checked, &s.Disabled} {
			bit := states(1) << i
			if in&bit == 0 {
				continue
			}
			// A colour that is given for the pointer replaces the highlight that would have stood for it.
			if bit&(hovered|pressed) != 0 && (state.Background != nil || state.Skin != nil) {
				l.Highlight = nil
			}
			l = state.over(l)
		}
	}
	return l.coat(n)
}

func saneColor(c render.Color) render.Color {
	return render.Color{R: unit(c.R), G: unit(c.G), B: unit(c.B), A: unit(c.A)}
}
