package tables

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/schema"
)

// An opener waits for the table at a path.
type opener func(name string) (*Untyped, error)

func bindOpener[A any](s *archetypes.Scope, untyped func(*A) *Untyped) opener {
	var of assets.Of[A]
	of.Bind(s)
	return func(name string) (*Untyped, error) {
		asset, err := of.Wait(of.Handle(name))
		if err != nil {
			return nil, err
		}
		return untyped(asset), nil
	}
}

// anyTable is the parameter that reaches a table of any type by its path.
type anyTable struct {
	kinds   []*rowKind
	typed   []opener
	untyped opener
}

// Bind implements [archetypes.Binder].
func (a *anyTable) Bind(s *archetypes.Scope) {
	a.kinds, a.untyped = catalogIn(s.World()).kinds, bindOpener(s, func(u *Untyped) *Untyped { return u })
	for _, k := range a.kinds {
		a.typed = append(a.typed, k.bind(s))
	}
}

func (a *anyTable) open(name string) (*Untyped, error) {
	if name == "" {
		return nil, errors.New("no table is given")
	}
	name = path.Clean(strings.ReplaceAll(name, `\`, "/"))
	if i := slices.IndexFunc(a.kinds, func(k *rowKind) bool { return k.matches(name) }); i >= 0 {
		return a.typed[i](name)
	}
	return a.untyped(name)
}

type tableArgs struct {
	Table string `doc:"The path of the table's file."`
}

type cellArgs struct {
	tableArgs
	Key    string `doc:"The row's key; if it is empty, the row is found by its position."`
	Row    int    `weft:"min=0" doc:"The row's position, from 0."`
	Column string `doc:"The column's name; dots lead into structs, maps and lists."`
}

// cell fails unless the column is of one of some kinds, if any are given.
func (a *anyTable) cell(args cellArgs, kinds ...schema.Kind) (Cell, error) {
	t, err := a.open(args.Table)
	if err != nil {
		return Cell{}, err
	}
	if args.Key != "" {
		var found bool
		if args.Row, found = t.Index(args.Key); !found {
			return Cell{}, t.noRow(args.Key)
		}
	}
	c, err := t.Cell(args.Row, args.Column)
	if err == nil && kinds != nil && !slices.Contains(kinds, c.Kind()) {
		err = fmt.Errorf("%s: column %.100q: its kind is %s, not %s", t.file, args.Column, c.Kind(), kinds[0])
	}
	return c, err
}

func countCommand(args cellArgs, tables *anyTable) (int, error) {
	if args.Column != "" {
		c, err := tables.cell(args, schema.List, schema.Map)
		return c.Len(), err
	}
	t, err := tables.open(args.Table)
	if err != nil {
		return 0, err
	}
	return t.Len(), nil
}

func keysCommand(args tableArgs, tables *anyTable) ([]string, error) {
	t, err := tables.open(args.Table)
	if err != nil {
		return nil, err
	}
	return slices.Clone(t.Keys()), nil
}

func columnsCommand(args tableArgs, tables *anyTable) ([]string, error) {
	t, err := tables.open(args.Table)
	if err != nil {
		return nil, err
	}
	return t.Columns(), nil
}

func numberCommand(args cellArgs, tables *anyTable) (float64, error) {
	c, err := tables.cell(args, schema.Float, schema.Int)
	return c.Number(), err
}

func boolCommand(args cellArgs, tables *anyTable) (bool, error) {
	c, err := tables.cell(args, schema.Bool)
	return c.Bool(), err
}

func textCommand(args cellArgs, tables *anyTable) (string, error) {
	c, err := tables.cell(args)
	return c.Text(), err
}
