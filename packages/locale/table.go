package locale

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/document"
	"golang.org/x/text/language"
)

// The limits of one file.
const (
	maxMessages  = 1 << 20
	maxKeyBytes  = 1 << 10
	maxLanguages = 500
)

const jsonSuffix = ".strings.json"

func suffixes() []string { return []string{jsonSuffix, ".strings.csv", ".strings.tsv"} }

func hasSuffix(name, suffix string) bool {
	return len(name) >= len(suffix) && strings.EqualFold(name[len(name)-len(suffix):], suffix)
}

func isTable(name string) bool {
	return slices.ContainsFunc(suffixes(), func(suffix string) bool { return hasSuffix(name, suffix) })
}

// A fileName is that of a JSON table, such as text/menu.fr.strings.json.
type fileName struct {
	// stem is all that comes before the language.
	stem string
	tag  language.Tag
}

func parseName(name string) (fileName, error) {
	if !hasSuffix(name, jsonSuffix) {
		return fileName{}, errors.New("it is not JSON")
	}
	name = name[:len(name)-len(jsonSuffix)]
	at := strings.LastIndexAny(name, "./") + 1
	tag, err := parseTag(name[at:])
	if err != nil {
		err = fmt.Errorf("the file's name must give its language, as %s.en%s does: %w", path.Base(name), jsonSuffix, err)
	}
	return fileName{name[:at], tag}, err
}

// A table is one file.
type table struct {
	file     string
	wordings []*wording
}

func (t *table) all() []*wording {
	if t == nil {
		return nil
	}
	return t.wordings
}

// A wording is a file's messages in one language.
type wording struct {
	tag      language.Tag
	messages []*message
	// byKey is by the key in lower case.
	byKey map[string]*message
}

func newWording(tag language.Tag) *wording { return &wording{tag: tag, byKey: map[string]*message{}} }

// add skips empty text, which is how tools and people mark what is not translated yet.
func (w *wording) add(key, text string, line int) error {
	folded := strings.ToLower(key)
	switch other := w.byKey[folded]; {
	case text == "":
		return nil
	case key == "" || len(key) > maxKeyBytes:
		return fmt.Errorf("a key has from 1 to %d bytes", maxKeyBytes)
	case other != nil:
		return fmt.Errorf("line %d has this key too", other.line)
	case len(w.messages) == maxMessages:
		return fmt.Errorf("there are more than %d messages", maxMessages)
	}
	m, err := parseMessage(key, text, line)
	if err == nil {
		w.byKey[folded], w.messages = m, append(w.messages, m)
	}
	return err
}

func loader(fallback language.Tag) assets.Loader[table] {
	var patterns []string
	for _, suffix := range suffixes() {
		patterns = append(patterns, "*"+suffix)
	}
	return assets.Loader[table]{
		Name:  "strings",
		Files: patterns,
		Load: func(l *assets.Loading) (*table, error) {
			t, err := readTable(l.Contents, l.Warn)
			if err == nil {
				review(l, t, fallback)
			}
			return t, err
		},
		Inspect: inspect,
	}
}

func readTable(c assets.Contents, warn func(error)) (t *table, err error) {
	t = &table{file: c.Path}
	if hasSuffix(c.Path, jsonSuffix) {
		err = t.readJSON(c, warn)
	} else {
		err = t.readSheet(c)
	}
	if err != nil {
		return nil, err
	}
	return t, nil
}

func (t *table) errorf(line int, format string, args ...any) error {
	return &document.Error{File: t.file, Line: line, Err: fmt.Errorf(format, args...)}
}

// inspect gives each language's number of messages, and each key's arguments.
func inspect(_ *assets.Loading, t *table) (any, error) {
	languages, keys := map[string]int{}, map[string][]string{}
	for _, w := range t.wordings {
		languages[w.tag.String()] = len(w.messages)
		for _, m := range w.messages {
			args := append(append([]string{}, keys[m.key]...), m.args...)
			slices.Sort(args)
			keys[m.key] = slices.Compact(args)
		}
	}
	return map[string]any{"languages": languages, "keys": keys}, nil
}
