package tables

import (
	"fmt"
	"path"
	"strings"

	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/schema"
)

// A link is opened once in a load, when a cell first needs it.
type link func(*assets.Loading) (resolver, error)

// A resolver checks that some text names something, and returns that thing's own spelling.
type resolver func(text string) (string, error)

// linkToRows reads only the other table's keys, so that tables can refer to themselves and to each other.
func linkToRows(open func(*assets.Loading) (assets.Contents, *layout, error)) link {
	return func(l *assets.Loading) (resolver, error) {
		contents, layout, err := open(l)
		if err != nil {
			return nil, err
		} else if layout.key == nil {
			return nil, fmt.Errorf("%s has no key", contents.Path)
		}
		r := newReader(l, contents, layout)
		r.keysOnly = true
		if err := r.read(); err != nil {
			return nil, err
		}
		return func(key string) (string, error) {
			if i, found := r.table.Index(key); found {
				return r.table.keys[i], nil
			}
			return "", r.table.noRow(key)
		}, nil
	}
}

func (u *Untyped) noRow(key string) error {
	const mostCompared = 5000
	var near []string
	for _, k := range u.keys {
		if apart := len(k) - len(key); apart >= -3 && apart <= 3 && len(near) < mostCompared {
			near = append(near, k)
		}
	}
	return fmt.Errorf("%s has no row %.60q%s", u.file, key, schema.Suggest(key, near))
}

// linkToFiles looks from the asset folder, and beside the table, as [assets.Loading] does.
func (c *catalog) linkToFiles(l *assets.Loading) (resolver, error) {
	return func(name string) (string, error) {
		first, second := name, path.Dir(l.Path)+"/"+name
		if strings.HasPrefix(name, ".") {
			first, second = second, first
		}
		f, err := c.library.Find(first)
		if err == nil {
			return f.Path, nil
		} else if f, err := c.library.Find(second); err == nil {
			return f.Path, nil
		}
		return "", err
	}, nil
}
