package sheet

import (
	"bytes"
	"errors"
	"strings"
)

// unsplit is the separator of a sheet with one column, whose cells spreadsheets do not quote against other separators.
const unsplit = '\x1f'

func notCSV(data []byte) error {
	switch {
	case bytes.HasPrefix(data, []byte("PK\x03\x04")) || bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")):
		return errors.New("it is a workbook, not CSV; export the sheet as CSV UTF-8")
	case bytes.HasPrefix(data, []byte("version https://git-lfs")):
		return errors.New("it is a Git LFS pointer that was never fetched")
	}
	return nil
}

// takeSeparator empties a first line such as sep=; and returns the separators that are left to try.
func takeSeparator(text []byte) (rest []byte, separators string) {
	first, _, _ := bytes.Cut(text, []byte("\n"))
	line := strings.TrimLeft(string(first[:min(len(first), 16)]), `" `)
	if len(line) > 4 && strings.EqualFold(line[:4], "sep=") && strings.IndexByte(",;\t|", line[4]) >= 0 {
		return text[len(first):], line[4:5]
	}
	return text, string(unsplit) + ",;\t|"
}

// findHeader picks the separator, and returns the number of rows above the header. Where no name is known, the header is
// the first of the widest rows, so that the caller's errors are about the right one.
func (s *Sheet) findHeader(text []byte, separators string, known func(string) bool) (titles int) {
	const searched = 1 << 20
	mostNames, mostCells := -1, 0
	s.separator = strings.TrimPrefix(separators, string(unsplit))[0]
	for _, separator := range []byte(separators) {
		rows := newScanner(s, text[:min(len(text), searched)], separator)
		for above := 0; above <= maxTitleRows; above++ {
			row, err := rows.next()
			if err != nil {
				break
			}
			names, cells := 0, 0
			for _, cell := range row {
				if name := strings.TrimSpace(cell.Text); name != "" {
					if cells++; known(name) {
						names++
					}
				}
			}
			wider := cells > mostCells && (names == 0 || above == titles)
			if (names > 0 || cells > 1) && (names > mostNames || names == mostNames && wider) {
				mostNames, mostCells, titles, s.separator = names, cells, above, separator
			}
		}
	}
	return titles
}

// readTitle looks for the decimal mark in a row above the header.
func (s *Sheet) readTitle(row []Cell) error {
	for _, cell := range row {
		name, value, found := strings.Cut(strings.ToLower(cell.Text), "=")
		if !found || strings.TrimSpace(name) != "decimal" {
			continue
		}
		switch strings.TrimSpace(value) {
		case "comma", ",":
			s.stated = ','
		case "point", "dot", ".":
			s.stated = '.'
		default:
			return s.Errorf(cell.Line, "write decimal=comma or decimal=point, not %.40q", cell.Text)
		}
	}
	return nil
}
