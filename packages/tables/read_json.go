package tables

import (
	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/schema"
)

func (r *reader) readJSON() error {
	rows, err := r.contents.Parse()
	if err != nil {
		return err
	}
	if rows.Kind() == document.Object {
		const shape = `a table is a list of rows, or an object with such a list in "rows"`
		if err := checkVersion(rows); err != nil {
			return err
		} else if rows.Member("rows").Kind() == document.Absent {
			return rows.Errorf(shape)
		}
		members, err := schema.Keys(rows, "the table", "rows", "version")
		if err != nil {
			return err
		}
		rows = members[0]
	}
	if err := rows.Expect(document.List, "the rows"); err != nil {
		return err
	} else if err := r.allocate(rows.Len()); err != nil {
		return err
	}
	for i, row := range rows.Items() {
		if r.line = row.Line(); r.full() {
			break
		} else if err := row.Expect(document.Object, "a row"); err != nil {
			r.add(err)
		} else {
			r.readRow(i, row)
		}
	}
	return nil
}

func checkVersion(root document.Value) error {
	if version := root.Member("version"); version.Kind() != document.Absent && version.Text() != "1" && version.Text() != "1.0" {
		return version.Errorf("the version is %s, and this program reads version 1", version)
	}
	return nil
}
