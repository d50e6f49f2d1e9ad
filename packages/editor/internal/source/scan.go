// Package source changes the text of a scene file in place, so that all that a change does not concern stays as it was
// written: comments, layout, order, and whatever this program does not know. It takes only text that package document
// has accepted.
package source

import (
	"iter"
	"strings"

	"github.com/weft-engine/weft/core/document"
)

// A Span is a part of a text.
type Span struct{ Start, End int }

// In returns the span's text.
func (s Span) In(text string) string { return text[s.Start:s.End] }

// skip returns the first offset from at on that is neither space nor in a comment.
func skip(text string, at int) int {
	for at < len(text) {
		switch rest := text[at:]; {
		case rest[0] == ' ' || rest[0] == '\t' || rest[0] == '\n':
			at++
		case strings.HasPrefix(rest, "\u00a0"):
			at += len("\u00a0")
		case strings.HasPrefix(rest, "//"):
			line, _, _ := strings.Cut(rest, "\n")
			at += len(line)
		case strings.HasPrefix(rest, "/*"):
			inside, _, _ := strings.Cut(rest[2:], "*/")
			at = min(at+len(inside)+4, len(text))
		default:
			return at
		}
	}
	return at
}

// valueAt returns the value that starts at an offset.
func valueAt(text string, start int) Span {
	at := start
	for depth := 0; at < len(text); at = skip(text, at) {
		switch text[at] {
		case '"':
			for at++; at < len(text) && text[at] != '"'; at++ {
				if text[at] == '\\' {
					at++
				}
			}
		case '{', '[':
			depth++
		case '}', ']':
			depth--
		default:
			for depth == 0 && at+1 < len(text) && !strings.ContainsRune(",]} \t\n/\u00c2", rune(text[at+1])) {
				at++
			}
		}
		if at++; depth <= 0 {
			break
		}
	}
	return Span{start, min(at, len(text))}
}

// Root returns a text's one value.
func Root(text string) Span { return valueAt(text, skip(text, 0)) }

// An Item is a member of an object, or an item of a list.
type Item struct {
	Key   string
	Value Span
	// start is where its key starts, and comma the offset of the one that follows it, or -1.
	start, comma int
}

// Items yields what an object or a list holds, and nothing for another value.
func Items(text string, of Span) iter.Seq[Item] {
	return func(yield func(Item) bool) {
		if of.End == of.Start || text[of.Start] != '{' && text[of.Start] != '[' {
			return
		}
		for at := skip(text, of.Start+1); at < of.End-1; {
			item := Item{Value: valueAt(text, at), start: at, comma: -1}
			if text[of.Start] == '{' {
				item.Key, item.Value = Unquote(item.Value.In(text)), valueAt(text, skip(text, skip(text, item.Value.End)+1))
			}
			if at = skip(text, item.Value.End); at < of.End && text[at] == ',' {
				item.comma, at = at, skip(text, at+1)
			}
			if !yield(item) {
				return
			}
		}
	}
}

// Unquote returns the text of a JSON string, and nothing for another value.
func Unquote(quoted string) string {
	if len(quoted) < 2 || quoted[0] != '"' {
		return ""
	} else if !strings.Contains(quoted, `\`) {
		return quoted[1 : len(quoted)-1]
	}
	value, _ := document.Parse("", []byte(quoted))
	return value.Text()
}

// Quote returns a text as a JSON string.
func Quote(text string) string { return string(document.AppendString(nil, text)) }

// member finds a key exactly, or else in any letter case unless that is asked.
func member(text string, object Span, key string) (found Item, ok bool) {
	key, exact := strings.CutPrefix(key, exactMark)
	for item := range Items(text, object) {
		if item.Key == key {
			return item, true
		} else if !ok && !exact && strings.EqualFold(item.Key, key) {
			found, ok = item, true
		}
	}
	return found, ok
}

const exactMark = "\x00"

// Exact marks a key of a path as one whose letter case counts, as an entity's name does.
func Exact(key string) string { return exactMark + key }

// Find returns the value that some keys lead to.
func Find(text string, path ...string) (Span, bool) {
	at := Root(text)
	for _, key := range path {
		item, ok := member(text, at, key)
		if !ok {
			return Span{}, false
		}
		at = item.Value
	}
	return at, true
}

// Get returns the text of the value that some keys lead to, or nothing.
func Get(text string, path ...string) string {
	span, _ := Find(text, path...)
	return span.In(text)
}
