package text

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/text/internal/atlas"
	"github.com/weft-engine/weft/packages/text/internal/markup"
	"github.com/weft-engine/weft/packages/text/internal/typeset"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/gpu"
)

// An Engraver is the parameter through which a package shapes text for a shader of its own, as the interface does.
// It has its own atlas of curves, and waits for fonts as a [Measurer] does. It is for presentation, on one goroutine.
type Engraver struct {
	Measurer
	atlas *atlas.Atlas
	// generation counts the emptyings of the atlas, from 1, and kept is its length when it had been filled again.
	generation uint64
	kept       int
	fonts      []use
}

// A Run is a text that has been shaped. The zero Run is ready for [Engraver.Set].
type Run struct {
	// Size is the width of the widest line and the height of all the lines, in units.
	Size geom.Vec2
	// Word is the width of the widest stretch without a space.
	Word float32

	setting    setting
	em         float32
	glyphs     []Glyph
	generation uint64
}

// A Glyph is one shape of a [Run].
type Glyph struct {
	// Origin is on its baseline, in units from the top left of the text's box, with y down.
	Origin geom.Vec2
	// Cell is where it starts in [Engraver.Curves].
	Cell uint32
	// Color is that of markup, or nil.
	Color *render.Color
}

// Bind implements [archetypes.Binder].
func (e *Engraver) Bind(scope *archetypes.Scope) {
	e.Measurer.Bind(scope)
	e.atlas, e.generation = atlas.New(atlasCells), 1
}

// Set shapes a text into a run, unless that holds it already. It ignores the text's colours, spans, outline and pivot.
// A text with a number that is not finite counts as empty.
func (e *Engraver) Set(run *Run, t Text) {
	if !t.finite() {
		t = Text{}
	}
	s := &run.setting
	if !e.compositor.update(s, &t) && run.em == t.size() {
		return
	}
	for _, u := range s.uses {
		if !slices.ContainsFunc(e.fonts, func(known use) bool { return known.font == u.font }) {
			e.fonts = append(e.fonts, u)
		}
	}
	// Markup is taken out again, since the compositor may since have set another text.
	shown := typeset.Cut(t.Text)
	if t.Markup {
		plain, _, _ := markup.Parse(shown, nil, nil)
		shown = string(plain)
	}
	var width, word, stretch typeset.Length
	cell := 0
	for _, line := range s.Lines {
		for stretch = 0; cell < line.CellsEnd; cell++ {
			c := s.Cells[cell]
			if stretch += c.Right - c.Left; int(c.Start) < len(shown) {
				if r, _ := utf8.DecodeRuneInString(shown[c.Start:]); r == ' ' || r == '\t' {
					stretch = 0
				}
			}
			word = max(word, stretch)
		}
		width = max(width, line.Right-line.Left)
	}
	run.em, run.generation = t.size(), 0
	run.Size, run.Word = geom.Vec2{X: inUnits(width, run.em), Y: inUnits(s.Height, run.em)}, inUnits(min(word, width), run.em)
}

// Glyphs returns a run's glyphs, and adds their curves to the atlas. The slice is valid until the run is next used.
func (e *Engraver) Glyphs(run *Run) []Glyph {
	if run.generation == e.generation {
		return run.glyphs
	}
	run.glyphs, run.generation = run.glyphs[:0], e.generation
	s := &run.setting
	for _, g := range s.Glyphs {
		entry, err := e.atlas.Find(atlas.Key{Face: g.Face, ID: g.ID})
		if err != nil {
			e.compositor.errors.Report(fmt.Errorf("font %s: %w", e.compositor.name(s, g.Face), err))
		}
		if entry.At == 0 {
			continue
		}
		glyph := Glyph{Origin: geom.Vec2{X: inUnits(g.X, run.em), Y: inUnits(g.Y, run.em)}, Cell: entry.At}
		for i := range s.marked {
			if span := &s.marked[i]; span.Start <= int(g.Offset) && int(g.Offset) < span.End {
				glyph.Color = &span.Color
			}
		}
		run.glyphs = append(run.glyphs, glyph)
	}
	return run.glyphs
}

// Curves returns the atlas, for the buffer that [GlyphWGSL] declares. It only grows, until the generation changes.
func (e *Engraver) Curves() (data []byte, generation uint64) {
	if e.kept == 0 {
		e.kept = len(e.atlas.Cells)
	}
	return gpu.Bytes(e.atlas.Cells), e.generation
}

// Stale reports whether every run must be set, and its glyphs asked for, again: a font has been reloaded, or the atlas has
// been emptied of what is out of use. Call it once a frame, which also keeps the fonts loaded.
func (e *Engraver) Stale() bool {
	stale := len(e.atlas.Cells) > max(atlasCells/8, 2*e.kept) && e.kept > 0
	for _, u := range e.fonts {
		stale = e.compositor.fonts.Get(u.font) != u.value || stale
	}
	if stale {
		e.atlas.Clear()
		e.generation, e.kept = e.generation+1, 0
		for i, u := range e.fonts {
			e.fonts[i] = e.compositor.look(u.font)
		}
	}
	return stale
}

// GlyphWGSL declares the storage buffer text_cells, of vec4u, at a binding of group 1, for [Engraver.Curves]. A glyph's
// first cell has the bits of four floats: its left, bottom, width and height, in ems. With points in 65,535ths of those
// bounds, text_coverage(cell, middle, size) returns the part of a box that the glyph covers.
func GlyphWGSL(binding int) string {
	return "\n" + strings.Replace(glyphWGSL, "@binding(4)", fmt.Sprintf("@binding(%d)", binding), 1)
}
