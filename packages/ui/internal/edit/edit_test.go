package edit

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

// show marks the caret with | and another anchor with ^.
func (l *Line) show() string {
	switch start, end := l.Selection(); {
	case start == end:
		return l.text[:start] + "|" + l.text[start:]
	case l.Caret == start:
		return l.text[:start] + "|" + l.text[start:end] + "^" + l.text[end:]
	default:
		return l.text[:start] + "^" + l.text[start:end] + "|" + l.text[end:]
	}
}

func TestEditing(t *testing.T) {
	var l Line
	for i, step := range []struct {
		do   func()
		want string
	}{
		{func() { l.Delete(-1, true); l.Move(1, false, true); l.SelectWord() }, "|"},
		{func() { l.Insert("it's 🇫🇷🇩🇪,\tok\r\n", 99) }, "it's 🇫🇷🇩🇪, ok|"},
		{func() { l.Move(-1, true, false) }, "it's 🇫🇷🇩🇪, |ok"},
		{func() { l.Move(-1, true, true) }, "it's |🇫🇷🇩🇪, ^ok"},
		{func() { l.Move(1, false, true) }, "it's 🇫🇷|🇩🇪, ^ok"},
		{func() { l.Move(1, false, false) }, "it's 🇫🇷🇩🇪, |ok"},
		{func() { l.MoveTo(6, false) }, "it's 🇫🇷|🇩🇪, ok"},
		{func() { l.Delete(1, false) }, "it's 🇫🇷|, ok"},
		{func() { l.MoveTo(4, false); l.SelectWord() }, "^it's| 🇫🇷, ok"},
		{func() { l.Insert("cafe and tea", 10) }, "cafe| 🇫🇷, ok"},
		{func() { l.Insert("\u0301", 10) }, "cafe\u0301| 🇫🇷, ok"},
		{func() { l.Insert("s", 10) }, "cafe\u0301| 🇫🇷, ok"},
		{func() { l.Delete(1, true) }, "cafe\u0301| ok"},
		{func() { l.Delete(-1, false) }, "caf| ok"},
		{func() { l.Set("\xff") }, "\uFFFD|"},
	} {
		if step.do(); l.show() != step.want {
			t.Fatalf("step %d gives %q, want %q", i, l.show(), step.want)
		}
	}
	if l.Insert("a"+strings.Repeat("\u0301", MaxBytes), 5); len(l.text) > MaxBytes {
		t.Errorf("the line has %d bytes", len(l.text))
	}
}

func TestCaretStaysBetweenCharacters(t *testing.T) {
	r, pieces := rand.New(rand.NewPCG(1, 1)), []string{"a", " ", "\u0301", "\u200d", "👩", "🇫", "\xff", "한", "\u1161", ".", "\n"}
	var l Line
	for range 3000 {
		direction, word := 2*r.IntN(2)-1, r.IntN(3) == 0
		switch r.IntN(6) {
		case 0:
			l.Delete(direction, word)
		case 1:
			l.Move(direction, word, r.IntN(2) == 0)
		case 2:
			l.MoveTo(r.IntN(60)-5, word)
		default:
			l.Insert(pieces[r.IntN(len(pieces))]+pieces[r.IntN(len(pieces))], 12)
		}
		if stops := appendStops(nil, l.text); !utf8.ValidString(l.text) || !slices.Contains(stops, l.Caret) || !slices.Contains(stops, l.Anchor) {
			t.Fatalf("the line is %q, with the caret at %d and the anchor at %d", l.text, l.Caret, l.Anchor)
		}
	}
}
