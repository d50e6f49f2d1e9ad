// Package sheet reads CSV as spreadsheets save it, and remembers the line of every cell, for errors.
//
// It takes every encoding that [document.Decode] does; commas, semicolons or tabs; title rows above the header; blank rows
// and columns; and numbers as each country writes them. What a column holds is for the caller to know.
package sheet

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/weft-engine/weft/core/document"
)

// The limits of one file.
const (
	maxBytes = 64 << 20
	// maxCells counts the cells of the named columns, blank ones too.
	maxCells = 1 << 23
	// maxColumns counts the empty columns as well. It is the width of an Excel sheet.
	maxColumns = 1 << 14
	// maxTitleRows is the most rows above the header, apart from blank ones.
	maxTitleRows = 50
)

// A Cell is one value. Spaces around its text are dropped, unless they are inside quotes.
type Cell struct {
	Text string
	// Line counts from 1.
	Line int
}

// A Sheet is the rows of one file. It leaves out notes: a column whose name starts with "#", and a row that starts
// with "# " or "//". It also leaves out blank rows, and repeats of the header.
type Sheet struct {
	File string
	// Header names the columns. No name is empty.
	Header []Cell
	// Each row is as long as the header.
	Rows [][]Cell

	separator byte
	// stated is the decimal mark that the file names, and point and comma are set by the marks that its numbers show.
	stated       byte
	point, comma bool
}

// Read reads a file. The header is the first row with the most names that known accepts, and that also decides the
// separator, unless a first line such as "sep=;" gives it. Its errors are of type *[document.Error].
func Read(file string, data []byte, known func(name string) bool) (*Sheet, error) {
	s := &Sheet{File: file}
	if len(data) > maxBytes {
		return nil, s.Errorf(0, "it is larger than %d MiB, the limit for CSV", maxBytes>>20)
	} else if err := notCSV(data); err != nil {
		return nil, s.Errorf(0, "%w", err)
	}
	text, err := document.Decode(file, data)
	if err != nil {
		return nil, err
	}
	text, separators := takeSeparator(text)
	titles := s.findHeader(text, separators, known)
	rows := newScanner(s, text, s.separator)
	for ; ; titles-- {
		row, err := rows.next()
		switch {
		case errors.Is(err, io.EOF):
			return nil, s.Errorf(0, "the file is empty; its first row must name the columns")
		case err != nil:
			return nil, err
		case titles == 0:
			return s, s.readBody(rows, slices.Clone(row))
		}
		if err := s.readTitle(row); err != nil {
			return nil, err
		}
	}
}

// Errorf returns a *[document.Error] at a line of the sheet's file.
func (s *Sheet) Errorf(line int, format string, args ...any) error {
	return &document.Error{File: s.File, Line: line, Err: fmt.Errorf(format, args...)}
}

func (s *Sheet) readBody(rows *scanner, header []Cell) error {
	var kept []int
	for i := range header {
		name := &header[i]
		if name.Text = strings.TrimSpace(name.Text); name.Text != "" && name.Text[0] != '#' {
			kept, s.Header = append(kept, i), append(s.Header, *name)
		}
	}
	if len(kept) == 0 {
		return s.Errorf(header[0].Line, "no row names the columns")
	}
	for {
		row, err := rows.next()
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		case kept[0] == 0 && isNote(row[0].Text) || len(kept) > 1 && repeats(row, header):
			continue
		case (len(s.Rows)+1)*len(kept) > maxCells:
			return s.Errorf(row[0].Line, "there are more than %d cells", maxCells)
		}
		if err := s.checkWidth(row, header); err != nil {
			return err
		}
		cells := make([]Cell, len(kept))
		for i, column := range kept {
			if cells[i].Line = row[len(row)-1].Line; column < len(row) {
				cells[i] = row[column]
			}
		}
		if !blank(cells) {
			s.Rows = append(s.Rows, cells)
		}
	}
}

// HoldsNotes reports whether a column's name, such as "Comments", is one that people give to their own notes.
// A caller that does not know such a column can pass over it.
func HoldsNotes(name string) bool {
	return slices.Contains([]string{"note", "comment", "remark"}, strings.TrimSuffix(strings.ToLower(name), "s"))
}

func isNote(text string) bool { return strings.HasPrefix(text, "# ") || strings.HasPrefix(text, "//") }

func repeats(row, header []Cell) bool {
	return slices.EqualFunc(row, header, func(a, b Cell) bool { return a.Text == b.Text })
}

func blank(row []Cell) bool {
	return !slices.ContainsFunc(row, func(c Cell) bool { return strings.TrimSpace(c.Text) != "" })
}

func (s *Sheet) checkWidth(row, header []Cell) error {
	for i, cell := range row {
		switch {
		case blank(row[i : i+1]):
		case i >= len(header):
			return s.Errorf(cell.Line, "the row has more cells than the header, from %.40q on; a cell with %q in it goes in double quotes",
				cell.Text, string(s.separator))
		case header[i].Text == "":
			return s.Errorf(cell.Line, "%.40q is in column %d, which has no name; name it, or call it # if it holds notes", cell.Text, i+1)
		}
	}
	// A number that was split in two moves the rest of its row along, which a blank last cell would hide.
	for i := 1; s.separator == ',' && len(row) == len(header)+1 && i < len(header); i++ {
		if before, after := row[i-1].Text, row[i].Text; header[len(header)-1].Text != "" && allDigits(strings.TrimPrefix(before, "-")) && allDigits(after) {
			return s.Errorf(row[i].Line, "the row has one cell more than the header; if %s,%s is one number, put it in double quotes, "+
				"and otherwise take away the last comma", before, after)
		}
	}
	return nil
}
