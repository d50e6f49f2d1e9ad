// Package edit holds one line of text, with a caret and a selection. It moves by characters as a reader counts them.
package edit

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/go-text/typesetting/segmenter"
)

// MaxBytes bounds a line, since one character can have any number of marks.
const MaxBytes = 1 << 15

// A Line is text that is being edited. The zero Line is empty.
type Line struct {
	text string
	// Caret and Anchor are the ends of the selection, in bytes, and always lie between characters.
	Caret, Anchor int
	// stops holds every place between characters, with both ends.
	stops []int
}

// Text returns the line's text.
func (l *Line) Text() string { return l.text }

// Set replaces the text. The caret and the anchor stay where they can.
func (l *Line) Set(text string) {
	l.text = strings.ToValidUTF8(text[:min(len(text), MaxBytes)], "\uFFFD")
	l.stops = appendStops(l.stops[:0], l.text)
	l.Caret, l.Anchor = l.snap(l.Caret), l.snap(l.Anchor)
}

func appendStops(stops []int, text string) []int {
	var s segmenter.Segmenter
	if text != "" && s.InitWithString(text) == nil {
		for characters := s.GraphemeIterator(); characters.Next(); {
			stops = append(stops, characters.Grapheme().OffsetInBytes)
		}
	}
	return append(stops, len(text))
}

// snap returns the first place between characters from a byte on.
func (l *Line) snap(offset int) int {
	if i, _ := slices.BinarySearch(l.stops, offset); i < len(l.stops) {
		return l.stops[i]
	}
	return len(l.text)
}

// Selection returns the selected bytes.
func (l *Line) Selection() (start, end int) { return min(l.Caret, l.Anchor), max(l.Caret, l.Anchor) }

// MoveTo puts the caret at a byte. Unless it extends the selection, it ends it.
func (l *Line) MoveTo(offset int, extend bool) {
	if l.Caret = l.snap(offset); !extend {
		l.Anchor = l.Caret
	}
}

// Move takes the caret a character or a word on, for a direction of 1, or back, for -1.
func (l *Line) Move(direction int, word, extend bool) {
	switch start, end := l.Selection(); {
	case start == end || extend || word:
		l.MoveTo(l.beyond(direction, word), extend)
	case direction < 0:
		l.MoveTo(start, false)
	default:
		l.MoveTo(end, false)
	}
}

// A class is what the characters of one word share.
type class uint8

const (
	edge class = iota
	space
	letter
	symbol
)

// next returns the class of the character beside a stop, and the stop beyond it.
func (l *Line) next(stop, direction int) (class, int) {
	other := stop + direction
	if other < 0 || other >= len(l.stops) {
		return edge, stop
	}
	switch r, _ := utf8.DecodeRuneInString(l.text[l.stops[min(stop, other)]:]); {
	case unicode.IsSpace(r):
		return space, other
	case unicode.IsLetter(r) || unicode.IsNumber(r) || r == '_' || r == '\'' || r == '’':
		return letter, other
	}
	return symbol, other
}

// pass returns the stop beyond all the characters of a class that follow one.
func (l *Line) pass(stop, direction int, of class) int {
	for {
		c, other := l.next(stop, direction)
		if c != of || c == edge {
			return stop
		}
		stop = other
	}
}

func (l *Line) beyond(direction int, word bool) int {
	if l.text == "" {
		return 0
	}
	stop, _ := slices.BinarySearch(l.stops, l.Caret)
	if !word {
		_, stop = l.next(stop, direction)
		return l.stops[stop]
	}
	stop = l.pass(stop, direction, space)
	c, _ := l.next(stop, direction)
	return l.stops[l.pass(stop, direction, c)]
}

// SelectWord selects the word at the caret.
func (l *Line) SelectWord() {
	if l.text == "" {
		return
	}
	stop, _ := slices.BinarySearch(l.stops, l.Caret)
	c, _ := l.next(stop, 1)
	if before, _ := l.next(stop, -1); c == edge || before == letter {
		c = before
	}
	l.Anchor, l.Caret = l.stops[l.pass(stop, -1, c)], l.stops[l.pass(stop, 1, c)]
}

// Delete removes the selection, or if there is none, a character or a word beside the caret.
func (l *Line) Delete(direction int, word bool) {
	if l.Caret == l.Anchor {
		l.Caret = l.beyond(direction, word)
	}
	l.replace("")
}

// Insert puts text in place of the selection: as much as leaves the line with at most limit characters. Line ends and tabs
// become spaces, except at the end of it.
func (l *Line) Insert(text string, limit int) {
	text = strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || r == '\u2028' || r == '\u2029' {
			return ' '
		}
		return r
	}, strings.TrimRight(text[:min(len(text), MaxBytes)], "\r\n"))
	start, end := l.Selection()
	stops := appendStops(nil, text)
	// A mark joins the character before it, so only the whole line can be counted.
	fits, _ := slices.BinarySearchFunc(stops[1:], 0, func(stop, _ int) int {
		if whole := l.text[:start] + text[:stop] + l.text[end:]; len(whole) > MaxBytes || len(appendStops(nil, whole))-1 > limit {
			return 1
		}
		return -1
	})
	l.replace(text[:stops[fits]])
}

func (l *Line) replace(with string) {
	start, end := l.Selection()
	l.Caret, l.Anchor = start+len(with), start+len(with)
	l.Set(l.text[:start] + with + l.text[end:])
}
