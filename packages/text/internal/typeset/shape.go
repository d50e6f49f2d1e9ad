package typeset

import (
	"unicode"

	"github.com/go-text/typesetting/bidi"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/harfbuzz"
	"github.com/go-text/typesetting/language"

	"github.com/weft-engine/weft/packages/text/internal/typeface"
)

const (
	// maxShapers bounds the faces that a setter keeps alive after they are reloaded or freed.
	maxShapers = 32
	// maxRun bounds the shaper's work, some of which grows with the square of a run. A run ends sooner at a space.
	maxRun = 1024
	// blank is the ID of a shaped glyph that only takes up room.
	blank = ^uint32(0)
)

// A run is runes that are shaped together, and their glyphs in [Setter.shaped].
type run struct {
	start, end            int
	firstGlyph, glyphsEnd int
	level                 bidi.Level
}

// A shaped glyph has its offset with y up. Zero is the ID of a missing one.
type shaped struct {
	id            uint32
	cluster       int
	advance, x, y Length
}

type shaper struct {
	font *harfbuzz.Font
	// buffer caches the font's plans.
	buffer   *harfbuzz.Buffer
	features []harfbuzz.Feature
}

func scale(face *typeface.Face, units int) Length {
	return Length(units) * Em / Length(face.Font.Upem())
}

// shape fills runs and shaped for a range of the paragraph, and gives its graphemes their advances.
func (s *Setter) shape(start, end int) {
	s.runs, s.shaped = s.runs[:0], s.shaped[:0]
	for from := start; from < end; {
		r := run{start: from, end: s.runEnd(from, end), firstGlyph: len(s.shaped), level: s.chars[from].level}
		switch face := s.chars[from].face; {
		case unicode.IsControl(s.runes[from]):
			s.shaped = append(s.shaped, shaped{id: blank, cluster: from})
		case face == nil:
			s.boxes(r)
		case !s.shapeRun(r, face, start, end):
			s.block.Damaged, s.shaped = face, s.shaped[:r.firstGlyph]
			s.boxes(r)
		}
		r.glyphsEnd = len(s.shaped)
		s.shareAdvances(r)
		s.runs, from = append(s.runs, r), r.end
	}
}

func (s *Setter) runEnd(start, limit int) int {
	first, end := &s.chars[start], start+1
	if unicode.IsControl(s.runes[start]) {
		return end
	}
	for ; end < limit; end++ {
		c := &s.chars[end]
		differs := c.face != first.face || c.level != first.level || c.script != first.script
		long := end-start >= maxRun || end-start > maxRun/2 && s.runes[end-1] == ' '
		if c.first && (differs || long || unicode.IsControl(s.runes[end])) {
			break
		}
	}
	return end
}

func (s *Setter) boxes(r run) {
	for i := range r.end - r.start {
		at := r.start + i
		if r.level%2 == 1 {
			at = r.end - 1 - i
		}
		if s.chars[at].first || at == r.start {
			s.shaped = append(s.shaped, shaped{cluster: at, advance: Length(typeface.BoxAdvance * float64(Em))})
		}
	}
}

// shapeRun appends a run's glyphs from left to right. Letters join across runs, but not out of the line.
func (s *Setter) shapeRun(r run, face *typeface.Face, lineStart, lineEnd int) (ok bool) {
	defer func() {
		if recover() != nil {
			delete(s.shapers, face)
		}
	}()
	sh := s.shaper(face)
	b, script := sh.buffer, s.chars[r.start].script
	b.Clear()
	b.AddRunes(s.runes[lineStart:lineEnd], r.start-lineStart, r.end-r.start)
	b.Flags = harfbuzz.RemoveDefaultIgnorables
	b.Props = harfbuzz.SegmentProperties{Script: script, Direction: harfbuzz.LeftToRight}
	if r.level%2 == 1 {
		b.Props.Direction = harfbuzz.RightToLeft
	}
	var features []harfbuzz.Feature
	if s.spacing(r.start) != 0 {
		features = sh.features
	}
	b.Shape(sh.font, features)
	for i, info := range b.Info {
		at := b.Pos[i]
		g := shaped{
			id: uint32(info.Glyph), cluster: min(max(info.Cluster+lineStart, r.start), r.end-1),
			advance: scale(face, int(at.XAdvance)), x: scale(face, int(at.XOffset)), y: scale(face, int(at.YOffset)),
		}
		if g.id == 0 {
			g.advance, g.x, g.y = Length(typeface.BoxAdvance*float64(Em)), 0, 0
		}
		s.shaped = append(s.shaped, g)
	}
	if len(b.Info) == 0 {
		s.shaped = append(s.shaped, shaped{id: blank, cluster: r.start})
	}
	return true
}

func (s *Setter) shaper(face *typeface.Face) *shaper {
	if sh := s.shapers[face]; sh != nil {
		return sh
	}
	if s.shapers == nil || len(s.shapers) >= maxShapers {
		s.shapers = map[*typeface.Face]*shaper{}
	}
	sh := &shaper{font: harfbuzz.NewFont(font.NewFace(face.Font)), buffer: harfbuzz.NewBuffer()}
	// A ligature would stand out among letters that are spaced.
	for _, name := range [...]string{"liga", "clig"} {
		sh.features = append(sh.features, harfbuzz.Feature{Tag: opentype.MustNewTag(name), End: harfbuzz.FeatureGlobalEnd})
	}
	s.shapers[face] = sh
	return sh
}

// spacing returns the room to add around a rune. Scripts whose letters are joined get none.
func (s *Setter) spacing(at int) Length {
	switch s.chars[at].script {
	case language.Arabic, language.Syriac, language.Nko, language.Mongolian, language.Mandaic,
		language.Devanagari, language.Bengali, language.Gurmukhi:
		return 0
	}
	if invisible(s.runes[at]) {
		return 0
	}
	return s.style.LetterSpacing
}

// A cluster is glyphs that show a range of runes between them.
type cluster struct{ start, end, firstGlyph, glyphsEnd int }

// clusterAt returns the cluster that starts at one of a run's glyphs.
func (s *Setter) clusterAt(r run, glyph int) cluster {
	c := cluster{start: s.shaped[glyph].cluster, end: r.end, firstGlyph: glyph, glyphsEnd: glyph}
	for c.glyphsEnd < r.glyphsEnd && s.shaped[c.glyphsEnd].cluster == c.start {
		c.glyphsEnd++
	}
	next, previous := c.glyphsEnd, glyph-1
	if r.level%2 == 1 {
		next, previous = previous, next
	}
	if next >= r.firstGlyph && next < r.glyphsEnd {
		c.end = max(s.shaped[next].cluster, c.start+1)
	}
	if previous < r.firstGlyph || previous >= r.glyphsEnd {
		c.start = r.start
	}
	return c
}

// shareAdvances spaces a run's clusters, and divides the width of each among its graphemes.
func (s *Setter) shareAdvances(r run) {
	for at := r.start; at < r.end; at++ {
		s.chars[at].advance = 0
	}
	for glyph := r.firstGlyph; glyph < r.glyphsEnd; {
		c := s.clusterAt(r, glyph)
		spacing, width := s.spacing(c.start), Length(0)
		s.shaped[c.glyphsEnd-1].advance += spacing
		for ; glyph < c.glyphsEnd; glyph++ {
			s.shaped[glyph].x += spacing / 2
			width += s.shaped[glyph].advance
		}
		takesRoom := func(at int) bool { return s.chars[at].first && !invisible(s.runes[at]) }
		parts := Length(0)
		for at := c.start; at < c.end; at++ {
			if takesRoom(at) {
				parts++
			}
		}
		for at := c.start; at < c.end; at++ {
			if takesRoom(at) {
				s.chars[at].advance = width / parts
				width, parts = width-width/parts, parts-1
			}
		}
		// Anything left belongs to a grapheme that started in an earlier cluster.
		s.chars[c.start].advance += width
	}
}
