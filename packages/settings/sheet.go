package settings

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/schema"
)

// The file is described in docs/saves.md.
const (
	version = 1
	// maxBytes is the size of the largest file that is written or read.
	maxBytes = 4 << 20
)

var (
	errNewer    = errors.New("a newer program wrote it")
	errTooLarge = fmt.Errorf("it is larger than %d MiB, the limit for settings", maxBytes>>20)
)

// A sheet is the contents of the file, with all that this program has no use for. The zero sheet is empty.
type sheet struct {
	// others holds the members of the top object apart from "version" and these two.
	settings, versions, others object
}

// An object holds members in the order of the file. One that has been set has text, and no value.
type object []member

type member struct {
	name, text string
	value      document.Value
}

func (o *object) add(from document.Value) {
	for name, value := range from.Members() {
		*o = append(*o, member{name: name, value: value})
	}
}

func (o object) named(name string) (values []document.Value) {
	for _, m := range o {
		if strings.EqualFold(m.name, name) {
			values = append(values, m.value)
		}
	}
	return values
}

// set replaces the members with a name, in the place of the first. Empty text only removes them.
func (o *object) set(name, text string) {
	matches := func(m member) bool { return strings.EqualFold(m.name, name) }
	at := slices.IndexFunc(*o, matches)
	if *o = slices.DeleteFunc(*o, matches); at < 0 {
		at = len(*o)
	}
	if text != "" {
		*o = slices.Insert(*o, at, member{name: name, text: text})
	}
}

func (o object) text() string {
	b := []byte("{")
	for i, m := range o {
		if i > 0 {
			b = append(b, ',')
		}
		if b = append(document.AppendString(b, m.name), ':'); m.text != "" {
			b = append(b, m.text...)
		} else {
			b = m.value.AppendJSON(b)
		}
	}
	return string(append(b, '}'))
}

func readVersion(v document.Value, what string) (int, error) {
	n, err := strconv.ParseFloat(v.Text(), 64)
	if v.Kind() != document.Number || err != nil || n < 1 || n > 1<<30 || n != float64(int(n)) {
		return 0, v.Errorf("%s must be a whole number from 1, not %s", what, v)
	}
	return int(n), nil
}

func parseSheet(path string, data []byte) (s sheet, err error) {
	root, err := document.Parse(path, data)
	if err != nil {
		return s, err
	}
	if v := root.Member("version"); v.Kind() != document.Absent {
		if n, err := readVersion(v, "the version"); err != nil {
			return s, err
		} else if n > version {
			return s, v.Errorf("it has format version %d, and this program reads version %d; %w", n, version, errNewer)
		}
	}
	err = root.Expect(document.Object, "the file")
	for name, value := range root.Members() {
		switch key := strings.ToLower(name); {
		case key == "version":
		case key != "settings" && key != "versions":
			s.others = append(s.others, member{name: name, value: value})
		case value.Kind() != document.Object:
			return sheet{}, value.Expect(document.Object, strconv.Quote(key))
		case key == "settings":
			s.settings.add(value)
		default:
			s.versions.add(value)
		}
	}
	return s, err
}

// versionOf returns the version at which a type is written.
func (s *sheet) versionOf(name string) (int, error) {
	if given := s.versions.named(name); len(given) > 0 {
		return readVersion(given[0], "the version of "+name)
	}
	return 1, nil
}

// strays lists the members that look like mistakes. A setting of a package that is not linked is none.
func (s *sheet) strays(packages, settings []string) (problems []error) {
	for _, m := range s.others {
		if !strings.HasPrefix(m.name, "$") {
			problems = append(problems, m.value.Errorf("the key %.60q is unknown%s", m.name, schema.Suggest(m.name, []string{"settings", "versions", "version"})))
		}
	}
	for _, m := range s.settings {
		owner, _, qualified := strings.Cut(m.name, ".")
		linked := slices.ContainsFunc(packages, func(p string) bool { return strings.EqualFold(p, owner) })
		known := slices.ContainsFunc(settings, func(name string) bool { return strings.EqualFold(name, m.name) })
		if !known && (linked || !qualified) {
			problems = append(problems, m.value.Errorf("there is no setting %.100q%s", m.name, schema.Suggest(m.name, settings)))
		}
	}
	return problems
}

func (s *sheet) put(name string, typeVersion int, text string) {
	s.settings.set(name, text)
	if s.versions.set(name, ""); typeVersion > 1 {
		s.versions.set(name, strconv.Itoa(typeVersion))
	}
}

func (s *sheet) encode() ([]byte, error) {
	top := append(object{{name: "version", text: strconv.Itoa(version)}}, s.others...)
	if len(s.versions) > 0 {
		top.set("versions", s.versions.text())
	}
	top.set("settings", s.settings.text())
	var out bytes.Buffer
	if err := json.Indent(&out, []byte(top.text()+"\n"), "", "  "); err != nil {
		return nil, err
	}
	if out.Len() > maxBytes {
		return nil, errTooLarge
	}
	return out.Bytes(), nil
}
