// Package markup takes the colour tags out of a text.
package markup

import (
	"fmt"
	"strings"

	"github.com/weft-engine/weft/core"
)

// MaxDepth is how deep tags can nest.
const MaxDepth = 32

const longestTag = len("[colour=#rrggbbaa]")

// A Span is a coloured range of bytes.
type Span struct {
	Start, End int
	Color      core.Color
}

// Escape returns the markup that shows text as it is.
func Escape(text string) string { return strings.ReplaceAll(text, "[", "[[") }

// Parse appends to plain the source without its tags, and to spans its coloured ranges, in order and apart.
// A tag that is left open lasts to the end. A bracket that starts no tag is text, and so is a faulty tag; the error
// describes the first of those.
func Parse(source string, plain []byte, spans []Span) (_ []byte, _ []Span, first error) {
	var open [MaxDepth]core.Color
	depth, start := 0, len(plain)
	flush := func() {
		if depth > 0 && len(plain) > start {
			spans = append(spans, Span{start, len(plain), open[depth-1]})
		}
		start = len(plain)
	}
	for rest := source; ; {
		text, after, found := strings.Cut(rest, "[")
		if plain = append(plain, text...); !found {
			flush()
			return plain, spans, first
		}
		if escaped, ok := strings.CutPrefix(after, "["); ok {
			plain, rest = append(plain, '['), escaped
			continue
		}
		tag, _, closed := strings.Cut(after[:min(len(after), 2*longestTag)], "]")
		name, value, _ := strings.Cut(tag, "=")
		name, closing := strings.CutPrefix(strings.TrimSpace(name), "/")
		if !closed || !strings.EqualFold(name, "color") && !strings.EqualFold(name, "colour") {
			plain, rest = append(plain, '['), after
			continue
		}
		var color core.Color
		var err error
		switch {
		case closing && depth == 0:
			err = fmt.Errorf("[%s] closes nothing", tag)
		case !closing && depth == MaxDepth:
			err = fmt.Errorf("tags nest deeper than %d", MaxDepth)
		case !closing:
			color, err = core.ParseColor(value)
		}
		if err != nil {
			if first == nil {
				first = fmt.Errorf("line %d of the markup: %w", 1+strings.Count(source[:len(source)-len(after)], "\n"), err)
			}
			plain, rest = append(plain, '['), after
			continue
		}
		flush()
		if rest = after[len(tag)+1:]; closing {
			depth--
		} else {
			open[depth] = color
			depth++
		}
	}
}
