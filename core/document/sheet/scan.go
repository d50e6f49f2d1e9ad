package sheet

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"strings"
)

// A scanner yields the rows that are not blank. Package csv is either too strict for what people type, or takes a quote that
// is never closed to mean the rest of the file; so it reads each row from a tidied copy.
type scanner struct {
	sheet     *Sheet
	separator byte
	// rest is the text that is left, which starts at line.
	rest []byte
	line int

	tidied bytes.Buffer
	reader *csv.Reader
	row    []Cell
}

func newScanner(s *Sheet, text []byte, separator byte) *scanner {
	sc := &scanner{sheet: s, separator: separator, rest: text, line: 1}
	sc.reader = csv.NewReader(&sc.tidied)
	sc.reader.Comma, sc.reader.FieldsPerRecord, sc.reader.LazyQuotes, sc.reader.ReuseRecord = rune(separator), -1, true, true
	return sc
}

// next returns a row that is valid until the next call, or [io.EOF].
func (sc *scanner) next() ([]Cell, error) {
	for len(sc.rest) > 0 {
		if bytes.HasPrefix(sc.rest, []byte("<<<<<<< ")) {
			return nil, sc.sheet.Errorf(sc.line, "a merge conflict is not resolved")
		}
		if err := sc.tidyRow(); err != nil {
			return nil, sc.sheet.Errorf(sc.line, "%w", err)
		} else if sc.tidied.Len() == len("\n") {
			sc.tidied.Reset()
			continue
		}
		texts, err := sc.reader.Read()
		if err != nil {
			return nil, sc.sheet.Errorf(sc.line, "%w", err)
		}
		for i, text := range texts {
			sc.row[i].Text = literal(text)
		}
		// A code fence comes along when a table is copied from a web page.
		if fence := len(texts) == 1 && strings.HasPrefix(texts[0], "```"); !fence && !blank(sc.row) {
			return sc.row, nil
		}
	}
	return nil, io.EOF
}

// literal undoes ="007", the formula with which exports keep Excel from making a number of some text.
func literal(text string) string {
	if len(text) > 2 && strings.HasPrefix(text, `="`) && strings.IndexByte(text[2:], '"') == len(text)-3 {
		return text[2 : len(text)-1]
	}
	return text
}

// tidyRow copies one row without the spaces around its cells, and notes the line of each.
func (sc *scanner) tidyRow() error {
	for sc.row = sc.row[:0]; len(sc.row) <= maxColumns; sc.tidied.WriteByte(sc.separator) {
		sc.row = append(sc.row, Cell{Line: sc.line})
		end := sc.endOfCell(0)
		cell := bytes.TrimSpace(sc.rest[:end])
		if len(cell) > 0 && cell[0] == '"' {
			start := bytes.IndexByte(sc.rest, '"')
			closed := closingQuote(sc.rest, start)
			if closed < 0 {
				return errors.New("a quote opens here and is never closed")
			}
			if cell, end = sc.rest[start:closed], sc.endOfCell(closed); len(bytes.TrimSpace(sc.rest[closed:end])) > 0 {
				return errors.New(`a quote opens here, and its cell goes on after the next one; close it, or write each " inside it as ""`)
			}
			sc.line += bytes.Count(cell, []byte("\n"))
		}
		sc.tidied.Write(cell)
		last := end == len(sc.rest) || sc.rest[end] == '\n'
		if sc.rest = sc.rest[min(end+1, len(sc.rest)):]; last {
			sc.tidied.WriteByte('\n')
			sc.line++
			return nil
		}
	}
	return fmt.Errorf("there are more than %d columns", maxColumns)
}

func (sc *scanner) endOfCell(from int) int {
	for from < len(sc.rest) && sc.rest[from] != sc.separator && sc.rest[from] != '\n' {
		from++
	}
	return from
}

// closingQuote returns the offset after the quote that closes the one at start, or -1.
func closingQuote(text []byte, start int) int {
	for at := start + 1; ; at++ {
		next := bytes.IndexByte(text[at:], '"')
		if next < 0 {
			return -1
		}
		if at += next + 1; at == len(text) || text[at] != '"' {
			return at
		}
	}
}
