package locale

import (
	"slices"
	"strings"

	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/packages/locale/internal/plural"
)

type jsonReader struct {
	*wording
	mistakes mistakes
	warn     func(error)
}

func (t *table) readJSON(c assets.Contents, warn func(error)) error {
	name, err := parseName(c.Path)
	if err != nil {
		return t.errorf(0, "%w", err)
	}
	root, err := c.Parse()
	if err != nil {
		return err
	}
	if err := root.Expect(document.Object, "a string table"); err != nil {
		return err
	}
	if version := root.Member("$version"); version.Kind() != document.Absent && version.Text() != "1" && version.Text() != "1.0" {
		return version.Errorf("the version is %s, and this program reads version 1", version)
	}
	r := jsonReader{wording: newWording(name.tag), warn: warn}
	r.group("", root)
	t.wordings = append(t.wordings, r.wording)
	return r.mistakes.err(t.file)
}

func (r *jsonReader) group(prefix string, object document.Value) {
	for name, value := range object.Members() {
		if r.mistakes.full() {
			return
		}
		switch key := prefix + strings.TrimSpace(name); {
		case strings.HasPrefix(name, "$") || value.Kind() == document.Null:
		case len(key) > maxKeyBytes:
			r.mistakes.add(value.Errorf("%.60q: a key has at most %d bytes", key, maxKeyBytes))
		case value.Kind() == document.Object:
			if looksPlural(value) {
				r.warn(value.Errorf(`%q is read as a group of keys; a plural is one message: "{count, plural, one {# thing} other {# things}}"`, key))
			}
			r.group(key+".", value)
		case value.Kind() != document.String:
			r.mistakes.add(value.Errorf("%.60q must be text or a group of keys, not %s", key, value))
		default:
			if err := r.add(key, value.Text(), value.Line()); err != nil {
				r.mistakes.add(value.Errorf("%.60q: %w", key, err))
			}
		}
	}
}

// looksPlural is true of a plural as some other libraries write it.
func looksPlural(object document.Value) bool {
	for name := range object.Members() {
		if !slices.Contains(plural.Names(), strings.ToLower(name)) {
			return false
		}
	}
	return object.Len() > 1 && object.Member("other").Kind() == document.String
}
