package locale

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/locale/internal/plural"
	"golang.org/x/text/language"
)

// A reviewer warns of what a translation lacks. Like problems make one warning, since a game prints them as it loads.
type reviewer struct {
	*assets.Loading
	table *table
}

func review(l *assets.Loading, t *table, fallback language.Tag) {
	r := reviewer{l, t}
	for _, w := range t.wordings {
		r.checkPlurals(w)
		if w.tag == fallback {
			continue
		}
		if original := r.counterpart(fallback); original != nil {
			r.checkArguments(w, original)
			r.checkKeys(w, original)
		}
	}
}

// counterpart returns this table's messages in another language, or nil: another column, or the file whose name differs only
// in the language. What is wrong with that file is said when it is loaded itself.
func (r reviewer) counterpart(tag language.Tag) *wording {
	t := r.table
	if name, err := parseName(t.file); err == nil {
		t = nil
		for _, spelling := range slices.Compact([]string{tag.String(), strings.ReplaceAll(tag.String(), "-", "_")}) {
			if contents, err := r.Read(assets.Reference{Path: name.stem + spelling + jsonSuffix}); err == nil {
				t, _ = readTable(contents, func(error) {})
			}
		}
	}
	if i := slices.IndexFunc(t.all(), func(w *wording) bool { return w.tag == tag }); i >= 0 {
		return t.wordings[i]
	}
	return nil
}

func (r reviewer) checkArguments(w, original *wording) {
	const mostSuggestions = 10
	var known []string
	for _, m := range original.messages {
		if w.byKey[strings.ToLower(m.key)] == nil {
			known = append(known, m.key)
		}
	}
	strays := 0
	for _, m := range w.messages {
		switch theirs := original.byKey[strings.ToLower(m.key)]; {
		case theirs == nil:
			if strays++; strays > mostSuggestions {
				known = nil
			}
			r.Warn(r.table.errorf(m.line, "%q is in %s, and not in %s%s", m.key, w.tag, original.tag, schema.Suggest(m.key, known)))
		case !slices.Equal(m.args, theirs.args):
			r.Warn(r.table.errorf(m.line, "the arguments of %q are %s in %s, and %s in %s", m.key, list(m.args), w.tag, list(theirs.args), original.tag))
		}
	}
}

// namesPrefix starts the keys that name languages, which are the same in all of them.
const namesPrefix = "language."

func (r reviewer) checkKeys(w, original *wording) {
	chain := appendParents(nil, w.tag)
	if slices.Contains(chain, original.tag) {
		return
	}
	sources := []*wording{w}
	for _, parent := range chain[1:] {
		if other := r.counterpart(parent); other != nil {
			sources = append(sources, other)
		}
	}
	var missing []string
	for _, m := range original.messages {
		folded := strings.ToLower(m.key)
		if !strings.HasPrefix(folded, namesPrefix) && !slices.ContainsFunc(sources, func(w *wording) bool { return w.byKey[folded] != nil }) {
			missing = append(missing, strconv.Quote(m.key))
		}
	}
	if len(missing) > 0 {
		r.Warn(r.table.errorf(0, "%s lacks %d of the %d keys of %s: %s", w.tag, len(missing), len(original.messages), original.tag, list(missing)))
	}
}

func (r reviewer) checkPlurals(w *wording) {
	var samples *[plural.Other + 1][]string
	var wrong [plural.Other][]*message
	for _, m := range w.messages {
		eachPlural(m.parts, func(p *part) {
			if samples == nil {
				samples = new(plural.For(w.tag).Samples())
			}
			for c := range plural.Other {
				given := p.choice(c.String()) != nil
				needed := slices.ContainsFunc(samples[c], func(n string) bool { return p.choice("="+n) == nil })
				if given && len(samples[c]) == 0 || !given && needed {
					wrong[c] = append(wrong[c], m)
				}
			}
		})
	}
	for c, messages := range wrong {
		if len(messages) == 0 {
			continue
		}
		var keys []string
		for _, m := range slices.Compact(messages) {
			keys = append(keys, strconv.Quote(m.key))
		}
		problem := fmt.Sprintf("%s never uses the plural form %v; for one number, write a form such as =0", w.tag, plural.Category(c))
		if examples := samples[c]; len(examples) > 0 {
			problem = fmt.Sprintf("%s needs the plural form %v, as for %s", w.tag, plural.Category(c), list(examples[:min(len(examples), 3)]))
		}
		r.Warn(r.table.errorf(messages[0].line, "%s: %s", list(keys), problem))
	}
}

func eachPlural(parts []part, visit func(*part)) {
	for i := range parts {
		if parts[i].kind == pluralPart {
			visit(&parts[i])
		}
		for _, c := range parts[i].choices {
			eachPlural(c.parts, visit)
		}
	}
}
