package source

import (
	"bytes"
	"slices"
	"strings"
)

// A Scene is the text of a scene file, with its entities apart so that one can be changed without copying the rest.
// Its entries never change: an edit makes new ones.
type Scene struct {
	// Outer is the file with an empty list of entities, or with none.
	Outer   string
	Entries []*Entry
	// Ending is what the list has after its last entry's line.
	Ending Ending
}

// An Ending is how a list of entities ends.
type Ending struct {
	comma bool
	// opening follows the bracket on its line.
	opening, closing string
}

// An Entry is one item of the entities.
type Entry struct {
	// Key tells it from the others for as long as the scene is open, through edits, undo and moves.
	Key  int
	Text string
	// lead has the lines of comments above it, gap lies before its comma, and note follows that on its line.
	lead, gap, note string
}

// With returns the entry with another text.
func (e *Entry) With(text string) *Entry {
	changed := *e
	changed.Text = text
	return &changed
}

// Split takes a file's text apart. The keys count from 1.
func Split(text string) Scene {
	list, ok := Find(text, "entities")
	if !ok || text[list.Start] != '[' {
		return Scene{Outer: text}
	}
	s := Scene{Outer: text[:list.Start] + "[]" + text[list.End:]}
	at := endOfLine(text, list.Start+1)
	s.Ending.opening = text[list.Start+1 : at]
	for item := range Items(text, list) {
		e := &Entry{Key: len(s.Entries) + 1, Text: item.Value.In(text), lead: text[at:item.start]}
		if at, s.Ending.comma = item.Value.End, item.comma >= 0; s.Ending.comma {
			e.gap, at = text[at:item.comma], item.comma+1
		}
		e.note, at = text[at:endOfLine(text, at)], endOfLine(text, at)
		s.Entries = append(s.Entries, e)
	}
	s.Ending.closing = text[at : list.End-1]
	return s
}

// Join is the inverse of [Split].
func (s Scene) Join() string { return string(s.Bytes()) }

// Bytes is [Scene.Join] for a reader of bytes.
func (s Scene) Bytes() []byte {
	outer := s.Outer
	if len(s.Entries) > 0 && !strings.HasPrefix(Get(outer, "entities"), "[") {
		outer = Set(outer, "[]", "entities")
	}
	list, ok := Find(outer, "entities")
	if !ok || outer[list.Start] != '[' {
		return []byte(outer)
	}
	size := len(outer) + len(s.Ending.opening) + len(s.Ending.closing) + 1
	for _, e := range s.Entries {
		size += len(e.lead) + len(e.Text) + len(e.gap) + len(e.note) + len(",\n")
	}
	b := bytes.NewBuffer(make([]byte, 0, size))
	b.WriteString(outer[:list.Start+1] + s.Ending.opening)
	// A comment to the end of a line must not swallow what has come to follow it.
	open := strings.Contains(s.Ending.opening, "//")
	write := func(text string) {
		if open && !strings.HasPrefix(text, "\n") {
			b.WriteByte('\n')
		}
		b.WriteString(text)
	}
	for i, e := range s.Entries {
		write(e.lead)
		b.WriteString(e.Text)
		if b.WriteString(e.gap); i < len(s.Entries)-1 || s.Ending.comma {
			b.WriteByte(',')
		}
		b.WriteString(e.note)
		open = strings.Contains(e.note, "//")
	}
	write(s.Ending.closing)
	b.WriteString(outer[list.End-1:])
	return b.Bytes()
}

// Clone returns a scene whose list can be changed apart from this one's.
func (s Scene) Clone() Scene {
	s.Entries = slices.Clone(s.Entries)
	return s
}

// Blank returns the text of an entity with a name alone, laid out as the last one is.
func (s *Scene) Blank(name string) string {
	if n := len(s.Entries); n > 0 && !strings.Contains(s.Entries[n-1].Text, "\n") {
		return `{"name": ` + Quote(name) + "}"
	}
	indent := strings.TrimPrefix(s.lead(), "\n")
	return "{\n" + step(indent) + `"name": ` + Quote(name) + "\n" + indent + "}"
}

func (s *Scene) lead() string {
	if len(s.Entries) == 0 {
		return "\n    "
	}
	lead := s.Entries[len(s.Entries)-1].lead
	if indent, lined := indentAt(lead, len(lead)); lined {
		return "\n" + indent
	}
	return " "
}

// Insert puts a new entry at an index.
func (s *Scene) Insert(index, key int, text string) {
	if len(s.Entries) == 0 && !strings.Contains(s.Ending.closing, "\n") {
		s.Ending.closing += "\n  "
	}
	s.Entries = slices.Insert(s.Entries, index, &Entry{Key: key, Text: text, lead: s.lead()})
}
