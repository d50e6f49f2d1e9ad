package typeset

import (
	"reflect"
	"unicode"

	"github.com/go-text/typesetting/bidi"
	"github.com/go-text/typesetting/language"

	"github.com/weft-engine/weft/packages/text/internal/typeface"
)

const (
	softHyphen = 0xad
	// maxGrapheme is the most runes that are kept together.
	maxGrapheme = 64
)

// A char is what is known of one rune of a paragraph.
type char struct {
	offset int32
	script language.Script
	// face is nil if no font has it.
	face  *typeface.Face
	level bidi.Level
	// first is set where a grapheme starts, and breaks where a line can.
	first, breaks bool
	// advance is the width of the grapheme that starts here.
	advance Length
}

// paragraph sets text that has no newline, and starts at an offset of the whole.
func (s *Setter) paragraph(text string, offset int) {
	s.runes, s.chars = s.runes[:0], s.chars[:0]
	for i, r := range text {
		s.runes, s.chars = append(s.runes, r), append(s.chars, char{offset: int32(offset + i)})
	}
	// A last char with no rune saves testing for the end.
	s.chars = append(s.chars, char{offset: int32(offset + len(text)), first: true})
	s.findLevels()
	s.findBoundaries()
	s.findScripts()
	s.findFaces()

	count := len(s.runes)
	s.shape(0, count)
	if s.style.Wrap == 0 || s.width(0, count) <= s.style.Wrap {
		s.place(0, count)
		return
	}
	for start := 0; start < count; {
		end := s.lineEnd(start)
		s.wrappedLine(start, end)
		start = end
	}
}

func (s *Setter) findLevels() {
	s.level = 0
	if s.style.Direction != RightToLeft && !s.mayRunLeft() {
		return
	}
	direction := bidi.Neutral
	switch s.style.Direction {
	case LeftToRight:
		direction = bidi.LeftToRight
	case RightToLeft:
		direction = bidi.RightToLeft
	}
	// A space at the end takes the level of the paragraph, which the library does not tell otherwise.
	runs := s.bidi.Segment(append(s.runes, ' '), direction)
	// Its runs join neighbours of one direction, such as a number within Arabic and the Latin after it, which are
	// ordered differently. Only its own field has each rune's level.
	levels := reflect.ValueOf(&runs).Elem().FieldByName("levels")
	for i := range runs.NumRuns() {
		run := runs.Run(i)
		for at := run.Start; at < run.End; at++ {
			if s.chars[at].level = run.Level; levels.Kind() == reflect.Slice {
				s.chars[at].level = bidi.Level(levels.Index(at).Int())
			}
		}
	}
	s.level = s.chars[len(s.runes)].level
}

func (s *Setter) mayRunLeft() bool {
	const hebrew = 0x590
	for _, r := range s.runes {
		if r >= hebrew {
			return true
		}
	}
	return false
}

func (s *Setter) findBoundaries() {
	s.segmenter.Init(s.runes)
	for graphemes := s.segmenter.GraphemeIterator(); graphemes.Next(); {
		g := graphemes.Grapheme()
		for at := 0; at < len(g.Text); at += maxGrapheme {
			s.chars[g.Offset+at].first = true
		}
	}
	for lines := s.segmenter.LineIterator(); lines.Next(); {
		s.chars[lines.Line().Offset].breaks = true
	}
}

// findScripts gives punctuation, digits and marks the script before them, or at the start the one after.
func (s *Setter) findScripts() {
	script := language.Common
	for i, r := range s.runes {
		if own := language.LookupScript(r); own.Strong() && own != language.Unknown {
			if script == language.Common {
				for before := range i {
					s.chars[before].script = own
				}
			}
			script = own
		}
		s.chars[i].script = script
	}
}

func (s *Setter) findFaces() {
	face := s.primary
	for start := 0; start < len(s.runes); {
		end := s.graphemeEnd(start)
		if r := s.runes[start]; !invisible(r) || face == nil {
			face = s.faceFor(s.runes[start:end])
		}
		for ; start < end; start++ {
			s.chars[start].face = face
		}
	}
}

func (s *Setter) graphemeEnd(start int) int {
	for start++; !s.chars[start].first; {
		start++
	}
	return start
}

// faceFor returns the first face that has all of a grapheme, or else the first that has its base.
func (s *Setter) faceFor(grapheme []rune) (partial *typeface.Face) {
	for i := 0; ; i++ {
		face, more := s.fonts.Face(i, grapheme[0])
		if !more {
			return partial
		}
		if face == nil || !has(face, grapheme[0]) {
			continue
		}
		whole := true
		for _, r := range grapheme[1:] {
			whole = whole && has(face, r)
		}
		if whole {
			return face
		}
		if partial == nil {
			partial = face
		}
	}
}

func has(face *typeface.Face, r rune) bool {
	if id := nominal(face, r); id != 0 || invisible(r) {
		return true
	}
	// The shaper makes the other spaces from the plain one.
	return unicode.Is(unicode.Zs, r) && nominal(face, ' ') != 0
}

// nominal returns a character's plain glyph, or zero.
func nominal(face *typeface.Face, r rune) (id uint32) {
	defer func() { _ = recover() }()
	if glyph, ok := face.Font.NominalGlyph(r); ok {
		return uint32(glyph)
	}
	return 0
}

// invisible reports whether a rune needs no glyph.
func invisible(r rune) bool {
	if r < softHyphen {
		return unicode.IsControl(r)
	}
	return unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point) &&
		!unicode.Is(unicode.Prepended_Concatenation_Mark, r)
}
