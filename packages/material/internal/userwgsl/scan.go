package userwgsl

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/weft-engine/weft/core/document"
)

// A token is a word, a number or one other character; or the text of a directive.
type token struct {
	text string
	line int
}

func scan(text string) (code, directives []token, fault *document.Error) {
	for line := 1; text != ""; {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case strings.HasPrefix(text, "//"):
			comment, _, _ := strings.Cut(text, "\n")
			if directive, is := strings.CutPrefix(comment, "//!"); is {
				directives = append(directives, token{directive, line})
			}
			size = len(comment)
		case strings.HasPrefix(text, "/*"):
			if size = blockComment(text); size < 0 {
				return nil, nil, faultAt(line, "this comment is never closed")
			}
		case wordly(r):
			if size = strings.IndexFunc(text, func(r rune) bool { return !wordly(r) }); size < 0 {
				size = len(text)
			}
			code = append(code, token{text[:size], line})
		case !unicode.IsSpace(r):
			code = append(code, token{text[:size], line})
		}
		if nul := strings.IndexByte(text[:size], 0); nul >= 0 {
			return nil, nil, faultAt(line+strings.Count(text[:nul], "\n"), "WGSL cannot hold a zero byte")
		}
		line, text = line+strings.Count(text[:size], "\n"), text[size:]
	}
	return code, directives, nil
}

// blockComment returns the length of the comment that text starts with, or -1. Such comments nest.
func blockComment(text string) int {
	for i, depth := 0, 0; i+1 < len(text); i++ {
		switch text[i : i+2] {
		case "/*":
			i, depth = i+1, depth+1
		case "*/":
			if i, depth = i+1, depth-1; depth == 0 {
				return i + 1
			}
		}
	}
	return -1
}
