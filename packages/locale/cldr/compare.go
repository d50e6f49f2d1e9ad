package cldr

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/packages/locale/internal/plural"
	"golang.org/x/text/language"
)

// The limits of one file. CLDR's has about 230 locales, and 300 samples for a set of rules.
const (
	maxBytes   = 4 << 20
	maxLocales = 1000
	maxSamples = 10_000
)

// A comparison says what a file holds, and what the engine made of its samples.
type comparison struct {
	Type     string `json:"type"`
	RuleSets int    `json:"rule_sets"`
	Rules    int    `json:"rules"`
	Locales  int    `json:"locales"`
	// Categories holds, for each locale, those that the engine selects for its samples.
	Categories map[string][]string `json:"categories"`
	// Samples counts each sample once for each locale, with ranges expanded.
	Samples          int `json:"samples"`
	SamplesDiffering int `json:"samples_differing"`
}

type ruleSet struct {
	Locales string `xml:"locales,attr"`
	Rules   []struct {
		Count string `xml:"count,attr"`
		Text  string `xml:",chardata"`
	} `xml:"pluralRule"`
}

// compare reads cardinal plural rules, and runs their samples through the engine. It calls differs with each sample that gets
// another category than its rule's. Its errors are of type *[document.Error].
func compare(file string, data []byte, differs func(error)) (*comparison, error) {
	if len(data) > maxBytes {
		return nil, &document.Error{File: file, Err: fmt.Errorf("it is larger than %d MiB, the limit for plural rules", maxBytes>>20)}
	}
	text, err := document.Decode(file, data)
	if err != nil {
		return nil, err
	}
	report, decoder := &comparison{Categories: map[string][]string{}}, xml.NewDecoder(bytes.NewReader(text))
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	for {
		token, err := decoder.Token()
		line, _ := decoder.InputPos()
		if start, ok := token.(xml.StartElement); ok {
			err = report.element(decoder, start, func(err error) { differs(&document.Error{File: file, Line: line, Err: err}) })
		}
		if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
			line, err = syntax.Line, errors.New(syntax.Msg)
		}
		switch {
		case errors.Is(err, io.EOF) && report.RuleSets > 0:
			return report, nil
		case errors.Is(err, io.EOF):
			return nil, &document.Error{File: file, Err: errors.New("it has no <pluralRules>")}
		case err != nil:
			return nil, &document.Error{File: file, Line: line, Err: err}
		}
	}
}

func (r *comparison) element(decoder *xml.Decoder, start xml.StartElement, differs func(error)) error {
	switch start.Name.Local {
	case "plurals":
		r.Type = "cardinal"
		for _, a := range start.Attr {
			if a.Name.Local == "type" && a.Value != r.Type {
				return fmt.Errorf("these rules are of type %.40q, and the engine has only cardinal ones", a.Value)
			}
		}
	case "pluralRules":
		var set ruleSet
		if err := decoder.DecodeElement(&set, &start); err != nil {
			return err
		}
		return r.add(set, differs)
	}
	return nil
}

func (r *comparison) add(set ruleSet, differs func(error)) (err error) {
	r.RuleSets, r.Rules = r.RuleSets+1, r.Rules+len(set.Rules)
	var samples []sample
	for _, rule := range set.Rules {
		category := slices.Index(plural.Names(), rule.Count)
		if category < 0 {
			return fmt.Errorf("%.40q is not a plural category", rule.Count)
		}
		if samples, err = appendSamples(samples, plural.Category(category), rule.Text); err != nil {
			return err
		}
	}
	for name := range strings.FieldsSeq(set.Locales) {
		if r.Locales++; r.Locales > maxLocales {
			return fmt.Errorf("there are more than %d locales", maxLocales)
		}
		tag, err := language.Parse(name)
		if err != nil {
			return fmt.Errorf("%.40q is not a locale", name)
		}
		rules, selected := plural.For(tag), [plural.Other + 1]bool{}
		for _, s := range samples {
			got := rules.Select(s.whole, s.fraction, s.exponent)
			if selected[got] = true; got != s.category {
				r.SamplesDiffering++
				differs(fmt.Errorf("%s in %s is %v here, and %v in the engine", s, name, s.category, got))
			}
		}
		r.Samples, r.Categories[name] = r.Samples+len(samples), []string{}
		for category, is := range selected {
			if is {
				r.Categories[name] = append(r.Categories[name], plural.Category(category).String())
			}
		}
	}
	return nil
}
