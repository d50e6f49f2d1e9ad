package document

import (
	"bytes"
	"strings"
)

// relax returns a copy of text that strict JSON accepts, with every byte at the same offset. Comments, trailing commas and
// no-break spaces become spaces. In a string with an escape that JSON lacks, backslashes become slashes, and the offset of
// its opening quote is in literal. Unlike a parser that builds a tree, this needs no stack however deep the text.
func relax(text []byte) (strict []byte, literal map[int]bool) {
	strict, literal = bytes.Clone(text), map[int]bool{}
	blank := func(from, to int) {
		for i := from; i < to; i++ {
			if strict[i] != '\n' {
				strict[i] = ' '
			}
		}
	}
	// comma is the offset of the last thing seen if that is a comma after a value.
	comma, last := -1, byte('[')
	for i := 0; i < len(text); {
		c, skipped := text[i], ignorable(text[i:])
		if skipped < 0 {
			break
		} else if skipped > 0 {
			blank(i, i+skipped)
			i += skipped
			continue
		}
		if (c == ']' || c == '}') && comma >= 0 {
			strict[comma] = ' '
		}
		if comma = -1; c == ',' && last != '[' && last != '{' && last != ',' && last != ':' {
			comma = i
		}
		end := i + 1
		if last = c; c == '"' {
			var valid bool
			// No path has a quote in it, so there the error is left to name the escape.
			if end, valid = endOfString(text, i); !valid && !bytes.Contains(text[i:end-1], []byte(`\"`)) {
				literal[i] = true
				copy(strict[i:end], bytes.ReplaceAll(text[i:end], []byte(`\`), []byte("/")))
			}
		}
		i = end
	}
	return strict, literal
}

// ignorable returns the length of the space or the whole comment that text starts with, or -1 for a comment that never ends.
func ignorable(text []byte) int {
	switch text[0] {
	case ' ', '\t', '\n':
		return 1
	case '/':
		if bytes.HasPrefix(text, []byte("//")) {
			line, _, _ := bytes.Cut(text, []byte("\n"))
			return len(line)
		}
		if rest, opens := bytes.CutPrefix(text, []byte("/*")); opens {
			if end := bytes.Index(rest, []byte("*/")); end >= 0 {
				return end + len("/**/")
			}
			return -1
		}
	case "\u00a0"[0]:
		if bytes.HasPrefix(text, []byte("\u00a0")) {
			return len("\u00a0")
		}
	}
	return 0
}

// endOfString returns the offset after the string that opens at start, and whether all its escapes are JSON's.
func endOfString(text []byte, start int) (end int, valid bool) {
	valid = true
	for end = start + 1; end < len(text) && text[end] != '\n'; end++ {
		switch text[end] {
		case '"':
			return end + 1, valid
		case '\\':
			if end++; end < len(text) && text[end] == 'u' {
				digits := text[end+1 : min(end+5, len(text))]
				valid = valid && len(digits) == 4 && len(bytes.Trim(digits, "0123456789abcdefABCDEF")) == 0
			} else if end < len(text) && strings.IndexByte(`"\/bfnrt`, text[end]) < 0 {
				valid = false
			}
		}
	}
	return min(end, len(text)), true
}
