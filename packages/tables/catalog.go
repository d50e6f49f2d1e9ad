package tables

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/schema"
)

// A catalog is the resource through which packages register types of row. It does not change after its Startup system.
type catalog struct {
	library *assets.Library
	color   *schema.Type
	kinds   []*rowKind
	// holds keep the tables that [Of] reaches from being freed.
	holds []func()
}

// A rowKind is one registered type of row.
type rowKind struct {
	typ      reflect.Type
	files    string
	patterns []string
	layout   *layout
	// single is set if the type has just one table, which from Startup on is at path and has handle.
	single bool
	path   string
	handle uint64

	bind func(*archetypes.Scope) opener
	// hold sets the handle, and returns a function that loads the table and counts as a use of it.
	hold func(*archetypes.World) func()
}

func extensions() []string { return []string{".csv", ".tsv", ".json"} }

func newRowKind(t reflect.Type, files string) *rowKind {
	files = strings.ReplaceAll(files, `\`, "/")
	stem, anyFormat := strings.CutSuffix(files, ".*")
	k := &rowKind{typ: t, files: files, patterns: []string{files}, single: !strings.ContainsAny(stem, "*?[")}
	if anyFormat {
		k.patterns = nil
		for _, extension := range extensions() {
			k.patterns = append(k.patterns, stem+extension)
		}
	}
	return k
}

func (k *rowKind) matches(name string) bool {
	return slices.ContainsFunc(k.patterns, func(pattern string) bool {
		subject := name
		if !k.single && !strings.Contains(pattern, "/") {
			subject = path.Base(name)
		}
		match, _ := path.Match(strings.ToLower(pattern), strings.ToLower(subject)) // The loader's patterns have been checked.
		return match
	})
}

// single returns the kind of a type that has one table.
func (c *catalog) single(t reflect.Type) (*rowKind, error) {
	i := slices.IndexFunc(c.kinds, func(k *rowKind) bool { return k.typ == t })
	if i < 0 {
		return nil, fmt.Errorf("%s has no table; give it one with tables.Register", t)
	} else if !c.kinds[i].single {
		return nil, fmt.Errorf("%s has many tables, %q, and not one; load each by its handle", t, c.kinds[i].files)
	}
	return c.kinds[i], nil
}

func (c *catalog) start(w *archetypes.World) error {
	var problems []error
	for _, k := range c.kinds {
		if k.single {
			problems = append(problems, c.locate(k))
		}
	}
	if err := errors.Join(problems...); err != nil {
		return err
	}
	for _, k := range c.kinds {
		if k.single {
			c.holds = append(c.holds, k.hold(w))
		}
	}
	return c.keepLoaded(w)
}

func (c *catalog) locate(k *rowKind) error {
	var missing error
	for _, name := range slices.Backward(k.patterns) {
		f, err := c.library.Find(name)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			missing = err
		case err != nil:
			return fmt.Errorf("the table of %s: %w", k.typ, err)
		case k.path != "" && k.path != f.Path:
			return fmt.Errorf("the table of %s could be %s or %s; keep one", k.typ, f.Path, k.path)
		default:
			k.path = f.Path
		}
	}
	if k.path == "" {
		return fmt.Errorf("the table of %s, %q: %w", k.typ, k.files, missing)
	}
	return nil
}

func (c *catalog) keepLoaded(*archetypes.World) error {
	for _, hold := range c.holds {
		hold()
	}
	return nil
}
