package document

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// explain puts the usual mistakes into a writer's words. Strict is the text after relax.
func explain(text, strict []byte, at int, err error) (int, error) {
	syntax, ok := errors.AsType[*jsontext.SyntacticError](err)
	if ok {
		at, err = min(int(syntax.ByteOffset), len(strict)), syntax.Err
	}
	rest, message := strict[at:], err.Error()
	starts := func(prefixes ...string) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return bytes.HasPrefix(rest, []byte(prefix)) })
	}
	const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	// A bare word that starts as true, false or null does is noticed only at a later letter.
	word := len(bytes.TrimRight(strict[:at], letters))
	bare := strings.Contains(message, "in literal") || strings.Contains(message, "at start of") && len(rest) > 0 && strings.IndexByte(letters, rest[0]) >= 0
	switch {
	case len(bytes.TrimSpace(strict)) == 0:
		return 0, errors.New("the file is empty")
	case errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF):
		return len(bytes.TrimRight(strict, " \n\t")), errors.New("the file ends too soon: it is cut short, or a bracket or a quote is not closed")
	case !ok:
	case bytes.HasPrefix(text, []byte("version https://git-lfs")):
		message = "it is a Git LFS pointer that was never fetched"
	case starts("<<<<<<<", "=======", ">>>>>>>"):
		message = "a merge conflict is not resolved"
	case starts("/*"):
		message = "this comment is never closed"
	case bare:
		at, message = word, "text and keys go in straight double quotes; the only bare words are true, false and null"
	case strings.Contains(message, "in string"):
		if starts("\n") {
			message = "a string is not closed on this line"
		}
	case starts("'", "“", "”", "„", "‘", "’"):
		message = `text and keys go in straight double quotes: "`
	case strings.Contains(message, "expecting ','") && (starts(`"`, "{", "[") || startsValueAfterSpace(strict, at)):
		message = "a comma is missing before this"
	}
	return at, errors.New(message)
}

func startsValueAfterSpace(text []byte, at int) bool {
	return at > 0 && at < len(text) && text[at-1] <= ' ' && strings.IndexByte("-0123456789tfn", text[at]) >= 0
}
