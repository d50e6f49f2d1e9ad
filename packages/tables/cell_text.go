package tables

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/document/sheet"
	"github.com/weft-engine/weft/core/schema"
)

func isNumeric(t *schema.Type) bool { return t.Kind == schema.Int || t.Kind == schema.Float }

// appendCell appends, as JSON, the value of a type that some text stands for.
func appendCell(b []byte, s *sheet.Sheet, t *schema.Type, text string) ([]byte, error) {
	t = target(t)
	switch trimmed := strings.TrimSpace(text); {
	case isFormulaError(trimmed):
		return b, fmt.Errorf("its formula failed in the spreadsheet, with %s", trimmed)
	case t.Kind == schema.String:
		return document.AppendString(b, text), nil
	case t.Kind == schema.Float && (trimmed == "Infinity" || trimmed == "-Infinity"):
		return document.AppendString(b, trimmed), nil
	case isNumeric(t):
		number, err := s.Number(trimmed, t.Kind == schema.Int)
		return append(b, number...), err
	case t.Kind == schema.Bool:
		return appendBool(b, trimmed)
	case t.Kind == schema.Enum:
		return document.AppendString(b, enumName(t, trimmed)), nil
	case strings.HasPrefix(trimmed, "[") || strings.HasPrefix(trimmed, "{"):
		value, err := document.Parse("", []byte(trimmed))
		if placed, ok := errors.AsType[*document.Error](err); ok {
			return b, fmt.Errorf("in the cell's JSON, %w", placed.Err)
		}
		return value.AppendJSON(b), err
	case t.Kind == schema.List && !hasParts(t.Elem):
		return appendList(b, s, t.Elem, trimmed)
	}
	return b, fmt.Errorf("%.40q is not JSON; this value has parts, so give it as JSON, or each part in a column with a dotted name", text)
}

func isFormulaError(text string) bool {
	return slices.Contains([]string{"#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!", "#SPILL!", "#ERROR!"}, text)
}

// appendBool knows the words that spreadsheets save in German, French, Spanish, Italian, Portuguese, Dutch, Polish and Russian.
func appendBool(b []byte, text string) ([]byte, error) {
	switch strings.ToLower(text) {
	case "true", "yes", "y", "on", "1", "x", "wahr", "vrai", "verdadero", "vero", "verdadeiro", "waar", "prawda", "истина":
		return append(b, "true"...), nil
	case "false", "no", "n", "off", "0", "falsch", "faux", "falso", "onwaar", "fałsz", "ложь":
		return append(b, "false"...), nil
	}
	return b, fmt.Errorf("%.40q is not true or false%s", text, schema.Suggest(text, []string{"true", "false", "yes", "no"}))
}

// enumName takes "Very rare" for veryRare, unless that could be two of the names.
func enumName(t *schema.Type, text string) string {
	if slices.Contains(t.Values, text) {
		return text
	}
	var near []string
	for _, name := range t.Values {
		if strings.EqualFold(spaceless(name), spaceless(text)) {
			near = append(near, name)
		}
	}
	if len(near) == 1 {
		return near[0]
	}
	return text
}

func spaceless(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || r == '-' || unicode.IsSpace(r) {
			return -1
		}
		return r
	}, name)
}

func appendList(b []byte, s *sheet.Sheet, elem *schema.Type, text string) ([]byte, error) {
	items, err := splitList(text, isNumeric(target(elem)))
	b = append(b, '[')
	for i := 0; i < len(items) && err == nil; i++ {
		if i > 0 {
			b = append(b, ',')
		}
		b, err = appendCell(b, s, elem, items[i])
	}
	return append(b, ']'), err
}

// splitList splits at the first kind of separator that the text has, and leaves out blank items.
func splitList(text string, numbers bool) (items []string, err error) {
	separators := []string{"|", "\n", ";", ","}
	if numbers {
		separators[3] = ", "
	}
	at := slices.IndexFunc(separators, func(separator string) bool { return strings.Contains(text, separator) })
	if at < 0 && strings.Contains(text, ",") {
		return nil, fmt.Errorf("%.40q could be one number or several; put | between numbers, or after a single one", text)
	}
	for item := range strings.SplitSeq(text, separators[max(at, 0)]) {
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	return items, nil
}
