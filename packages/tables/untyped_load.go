package tables

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"reflect"
	"strings"

	"github.com/weft-engine/weft/core/assets"
)

const (
	tableInfix    = ".table"
	columnsSuffix = ".columns.json"
)

func (c *catalog) untypedLoader() assets.Loader[Untyped] {
	var patterns []string
	for _, extension := range extensions() {
		patterns = append(patterns, "*"+tableInfix+extension)
	}
	return assets.Loader[Untyped]{
		Name:  "table",
		Files: patterns,
		Load: func(l *assets.Loading) (*Untyped, error) {
			layout, err := c.layoutBeside(l, l.Path)
			if err != nil {
				return nil, err
			}
			return readTable(l, layout)
		},
		Inspect: func(_ *assets.Loading, u *Untyped) (any, error) { return u.inspect() },
	}
}

// columnsLoader is for tools. A table reads its columns file itself.
func (c *catalog) columnsLoader() assets.Loader[layout] {
	return assets.Loader[layout]{
		Name:  "columns",
		Files: []string{"*" + columnsSuffix},
		Load:  func(l *assets.Loading) (*layout, error) { return c.readColumns(l.Contents) },
		Inspect: func(_ *assets.Loading, l *layout) (any, error) {
			return (&Untyped{row: l.row, keyColumn: l.key}).inspect()
		},
	}
}

// layoutBeside reads the columns file of a table. That of "cave.waves.table.csv" is "waves.columns.json" if it has none
// of its own, so that tables can share one.
func (c *catalog) layoutBeside(l *assets.Loading, table string) (*layout, error) {
	stem := strings.TrimSuffix(path.Base(table), path.Ext(table))
	if strings.EqualFold(path.Ext(stem), tableInfix) {
		stem = stem[:len(stem)-len(tableInfix)]
	}
	for rest, more := stem, true; more; _, rest, more = strings.Cut(rest, ".") {
		contents, err := l.Read(assets.Reference{Path: path.Join(path.Dir(table), rest+columnsSuffix), From: "."})
		if err == nil {
			return c.readColumns(contents)
		} else if !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	return nil, fmt.Errorf("there is no %s beside it to describe its columns; rows of a Go type are checked by their game, as with weft check --game", stem+columnsSuffix)
}

// linkToTable refers to the table at a path that a columns file gives.
func (c *catalog) linkToTable(table assets.Reference) link {
	return linkToRows(func(l *assets.Loading) (contents assets.Contents, layout *layout, err error) {
		if contents, err = l.Read(table); err == nil {
			layout, err = c.layoutBeside(l, contents.Path)
		}
		if err == nil {
			_, err = l.Need(reflect.TypeFor[Untyped](), table)
		}
		return contents, layout, err
	})
}
