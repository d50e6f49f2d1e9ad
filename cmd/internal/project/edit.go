package project

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/weft-engine/weft/core/document"
)

// An Option is a field of a package's Package type, and its value as JSON.
type Option struct{ Name, JSON string }

// With returns the file with a package at the end of its list, unless it is there already, and with some of its options set.
// All else in the text stays as it is.
func (f *File) With(name string, options ...Option) (*File, error) {
	name, err := canonical(name)
	if err != nil {
		return nil, err
	}
	if f.Index(name) < 0 {
		f, err = f.edited(append(f.Names(), name), func(list *span) []byte { return list.insert(f.text, Quoted(name)) })
	}
	for _, o := range options {
		if err != nil {
			break
		}
		f, err = f.edited(f.Names(), func(list *span) []byte {
			entry, member := list.items[f.Index(name)], Quoted(o.Name)+": "+o.JSON
			switch given := entry.member("options"); {
			case f.text[entry.value] != '{':
				return entry.replace(f.text, fmt.Sprintf(`{"package": %s, "options": {%s}}`, f.text[entry.value:entry.end], member))
			case given == nil:
				return entry.insert(f.text, `"options": {`+member+"}")
			case f.text[given.value] != '{':
				return given.replace(f.text, "{"+member+"}")
			case given.member(o.Name) == nil:
				return given.insert(f.text, member)
			default:
				return given.member(o.Name).replace(f.text, o.JSON)
			}
		})
	}
	return f, err
}

// Without returns the file with one entry of its list taken out. Comments around that stay.
func (f *File) Without(index int) (*File, error) {
	return f.edited(slices.Delete(f.Names(), index, index+1), func(list *span) []byte { return list.remove(f.text, index) })
}

// Named returns the file with other values for the name and the title, both of which it has.
func (f *File) Named(name, title string) (*File, error) {
	text := f.text
	for key, value := range map[string]string{"name": name, "title": title} {
		text = (&scanner{text: text}).value().member(key).replace(text, Quoted(value))
	}
	return ParseFile(f.path, text)
}

// Bytes returns the file's contents.
func (f *File) Bytes() []byte { return f.raw }

// edited reads the result back, since a string such as "C:\" ends where only the real parser can tell.
func (f *File) edited(want []string, edit func(list *span) []byte) (*File, error) {
	refusal := fmt.Errorf("%s: its list of packages cannot be edited safely; change it by hand, and run `weft link`", f.path)
	list := (&scanner{text: f.text}).value().member("packages")
	if list == nil || len(list.items) != len(f.Packages) {
		return nil, refusal
	}
	text := edit(list)
	if bytes.Contains(f.raw, []byte("\r\n")) || bytes.Contains(f.raw, []byte("\r\x00\n")) {
		text = bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n"))
	}
	if mark := []byte("\ufeff"); bytes.HasPrefix(f.raw, mark) {
		text = append(mark, text...)
	}
	next, err := ParseFile(f.path, text)
	if err != nil {
		return nil, err
	} else if !slices.Equal(next.Names(), want) || next.Name != f.Name || next.Title != f.Title {
		return nil, refusal
	}
	return next, nil
}

// Quoted returns a text as JSON.
func Quoted(text string) string { return string(document.AppendString(nil, text)) }

// A span is where an item of a list, or a member of an object, lies in the text.
type span struct {
	key string
	// start is that of the key, if there is one. comma is the place of the one that follows, or zero.
	start, value, end, comma int
	items                    []*span
}

func (s *span) member(key string) *span {
	for _, item := range s.items {
		if strings.EqualFold(item.key, key) {
			return item
		}
	}
	return nil
}

func splice(text []byte, from, to int, with string) []byte {
	return slices.Concat(text[:from], []byte(with), text[to:])
}

func lineStart(text []byte, at int) int { return bytes.LastIndexByte(text[:at], '\n') + 1 }

func indentAt(text []byte, at int) string {
	line := text[lineStart(text, at):at]
	return string(line[:len(line)-len(bytes.TrimLeft(line, " \t"))])
}

func (s *span) replace(text []byte, value string) []byte { return splice(text, s.value, s.end, value) }

// insert adds a last item in the manner of the others: on a line of its own or not, with a comma after it or not.
func (s *span) insert(text []byte, item string) []byte {
	closing := s.end - 1
	line := lineStart(text, closing)
	ownLine := len(bytes.TrimSpace(text[line:closing])) == 0
	if len(s.items) == 0 && ownLine {
		return splice(text, line, line, indentAt(text, closing)+"  "+item+"\n")
	} else if len(s.items) == 0 {
		return splice(text, closing, closing, item)
	}
	last := s.items[len(s.items)-1]
	switch indent := indentAt(text, last.start); {
	case !ownLine:
		return splice(text, last.end, last.end, ", "+item)
	case last.comma > 0:
		return splice(text, line, line, indent+item+",\n")
	default:
		return splice(splice(text, line, line, indent+item+"\n"), last.end, last.end, ",")
	}
}

func (s *span) remove(text []byte, index int) []byte {
	item := s.items[index]
	if item.comma > 0 {
		text = splice(text, item.comma, item.comma+1, "")
	}
	from, to := item.start, len(text)-len(bytes.TrimLeft(text[item.end:], " \t"))
	if bytes.HasPrefix(text[to:], []byte("\n")) || item.comma == 0 && bytes.HasPrefix(text[to:], []byte("]")) {
		if from = len(bytes.TrimRight(text[:from], " \t")); text[from-1] == '\n' && text[to] == '\n' {
			to++
		}
	}
	text = splice(text, from, to, "")
	if item.comma == 0 && index > 0 && s.items[index-1].comma > 0 {
		comma := s.items[index-1].comma
		text = splice(text, comma, comma+1, "")
	}
	return text
}

// A scanner finds the spans of a text that package document has accepted.
type scanner struct {
	text []byte
	at   int
}

// next passes over spaces and comments, and returns the byte after them, or zero.
func (s *scanner) next() byte {
	for s.at < len(s.text) {
		switch rest := s.text[s.at:]; {
		case bytes.HasPrefix(rest, []byte("//")):
			line, _, _ := bytes.Cut(rest, []byte("\n"))
			s.at += len(line)
		case bytes.HasPrefix(rest, []byte("/*")):
			inside, _, _ := bytes.Cut(rest[2:], []byte("*/"))
			s.at = min(s.at+len(inside)+4, len(s.text))
		case rest[0] <= ' ' || rest[0] >= 0x80:
			s.at++
		default:
			return rest[0]
		}
	}
	return 0
}

func (s *scanner) value() *span {
	first := s.next()
	v := &span{start: s.at, value: s.at}
	s.at++
	switch first {
	case '"':
		for ; s.at < len(s.text) && s.text[s.at] != '"'; s.at++ {
			if s.text[s.at] == '\\' {
				s.at++
			}
		}
		s.at++
	case '[', '{':
		for c := s.next(); c != 0 && c != ']' && c != '}'; c = s.next() {
			item := s.value()
			if s.next() == ':' {
				s.at++
				key := item
				item = s.value()
				item.key, item.start = strings.Trim(string(s.text[key.start:key.end]), `"`), key.start
			}
			if s.next() == ',' {
				item.comma = s.at
				s.at++
			}
			v.items = append(v.items, item)
		}
		s.at++
	default:
		for s.at < len(s.text) && s.text[s.at] > ' ' && s.text[s.at] < 0x80 && !strings.ContainsRune(",]}/", rune(s.text[s.at])) {
			s.at++
		}
	}
	s.at = min(s.at, len(s.text))
	v.end = s.at
	return v
}
