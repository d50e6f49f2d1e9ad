package locale

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/language"
)

// parseTag also takes a locale as Unix writes it: pt_BR.UTF-8.
func parseTag(text string) (language.Tag, error) {
	name := strings.TrimSpace(text)
	if at := strings.IndexAny(name, ".@"); at >= 0 {
		name = name[:at]
	}
	const longest = 64
	if len(name) <= longest {
		tag, err := language.Parse(name)
		if _, confidence := tag.Base(); err == nil && confidence == language.Exact {
			return tag, nil
		}
	}
	return language.Und, fmt.Errorf("%.40q is not a language tag, such as en or pt-BR", text)
}

// choose returns the available language that is nearest to the one asked for, or else the default. Wanted is what was asked
// for, or the one of the system's languages that was met. Only a tag that is asked for can fail to be found.
func (c *catalog) choose(asked string, available []language.Tag) (wanted, chosen language.Tag, found bool) {
	names := []string{asked}
	if asked == "" {
		names = systemLanguages()
	}
	// The default comes last, so that its own regions' tables win a tie.
	available = append(slices.Clone(available), c.fallback)
	matcher := language.NewMatcher(available)
	for _, name := range names {
		tag, err := parseTag(name)
		if err != nil {
			continue
		} else if slices.Contains(available, tag) {
			return tag, tag, true
		}
		// The matcher would offer English to anyone who is likely to read it.
		if _, i, confidence := matcher.Match(tag); confidence >= language.High && (alike(available[i], tag) || norwegian(available[i]) && norwegian(tag)) {
			return tag, available[i], true
		}
	}
	return c.fallback, c.fallback, asked == ""
}

func alike(a, b language.Tag) bool {
	baseA, _ := a.Base()
	baseB, _ := b.Base()
	return baseA == baseB
}

// norwegian is true of each of the tags that systems and translators give that language.
func norwegian(tag language.Tag) bool {
	base, _ := tag.Base()
	return slices.Contains([]string{"no", "nb", "nn"}, base.String())
}

// regional returns the tag by which a table's numbers are written: a Swiss player gets Swiss numbers in a German table.
func regional(table, wanted language.Tag) language.Tag {
	if alike(table, wanted) {
		return wanted
	}
	return table
}

// appendParents appends a language and those that CLDR has it fall back on, leaving out any that the chain has.
func appendParents(chain []language.Tag, tag language.Tag) []language.Tag {
	for ; !tag.IsRoot(); tag = tag.Parent() {
		if !slices.Contains(chain, tag) {
			chain = append(chain, tag)
		}
	}
	return chain
}
