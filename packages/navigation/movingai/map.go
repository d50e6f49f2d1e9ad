package movingai

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"iter"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/navigation"
)

// A Map says which cells are open.
type Map struct {
	Width, Height int
	// Open has the rows in the file's order, from the top.
	Open []bool
	// water is the first line that has any.
	water int
}

// Fill replaces a grid with the map, whose size wins over the layout's. Without a StepY, rows go down from the origin, as in the file.
func (m *Map) Fill(g *navigation.Grid, l navigation.Layout) error {
	l.Width, l.Height, l.StepX = m.Width, m.Height, cmp.Or(l.StepX, geom.Vec2{X: 32})
	l.StepY = cmp.Or(l.StepY, geom.Vec2{X: l.StepX.Y, Y: -l.StepX.X})
	if err := g.Reset(l, navigation.Blocked); err != nil {
		return err
	}
	for i, open := range m.Open {
		if open {
			g.Set(i%m.Width, i/m.Width, 1)
		}
	}
	return nil
}

// lines yields each line that is not blank, trimmed, with its number.
func lines(data []byte) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		// What cannot be decoded becomes U+FFFD, which is refused where it stands.
		text, _, _ := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
		number := 0
		for line := range bytes.Lines(text) {
			for part := range bytes.SplitSeq(bytes.TrimRight(line, "\r\n"), []byte("\r")) {
				number++
				if part = bytes.TrimSpace(part); len(part) > 0 && !yield(number, string(part)) {
					return
				}
			}
		}
	}
}

func mistake(file string, line int, format string, args ...any) error {
	return &document.Error{File: file, Line: line, Err: fmt.Errorf(format, args...)}
}

// ParseMap reads a .map file. Its errors give the name and a line. Ground and swamp (".", "G", "S") are open, and the rest ("@", "O", "T", "W") blocked.
func ParseMap(name string, data []byte) (*Map, error) {
	m, header, last := new(Map), true, 1
	for number, line := range lines(data) {
		var err error
		if last = number; header {
			header, err = m.readHeader(line)
		} else {
			err = m.readRow(number, line)
		}
		if err != nil {
			return nil, mistake(name, number, "%w", err)
		}
	}
	if header {
		return nil, mistake(name, last, `it ends before the line "map"`)
	} else if len(m.Open) < m.Width*m.Height {
		return nil, mistake(name, last, "it ends after %d rows, and the height is %d", len(m.Open)/m.Width, m.Height)
	}
	return m, nil
}

func (m *Map) readHeader(line string) (more bool, err error) {
	key := strings.Fields(line[:min(len(line), 100)])[0]
	value := strings.TrimSpace(line[len(key):])
	side := func() (int, error) {
		n, err := strconv.Atoi(value)
		if err != nil || n < 1 || n > navigation.MaxSide {
			return 0, fmt.Errorf("the %s is %.20q, and must be from 1 to %d", key, value, navigation.MaxSide)
		}
		return n, nil
	}
	switch strings.ToLower(key) {
	case "type":
		if !strings.EqualFold(value, "octile") {
			err = fmt.Errorf("the type is %.20q, and only octile is supported", value)
		}
	case "width":
		m.Width, err = side()
	case "height":
		m.Height, err = side()
	case "map":
		if m.Width == 0 || m.Height == 0 {
			err = errors.New(`the width and the height must come before "map"`)
		}
		return false, err
	default:
		err = fmt.Errorf("%.20q is not type, height, width or map, with which a Moving AI map starts", key)
	}
	return true, err
}

func (m *Map) readRow(number int, line string) error {
	if len(m.Open) == m.Width*m.Height {
		return fmt.Errorf("there are more rows than the height, %d", m.Height)
	}
	for i, c := range line {
		if !strings.ContainsRune(".GS@OTW", c) {
			return fmt.Errorf("cell %d is %q, and must be one of . G S @ O T W", i, c)
		} else if c == 'W' && m.water == 0 {
			m.water = number
		}
	}
	if len(line) != m.Width {
		return fmt.Errorf("the row has %d cells, and the width is %d", len(line), m.Width)
	}
	for _, c := range line {
		m.Open = append(m.Open, c == '.' || c == 'G' || c == 'S')
	}
	return nil
}

// claims passes over source maps, which are JSON, with or without the prefix that keeps a browser from running them.
func claims(data []byte) bool {
	data = bytes.TrimLeft(data, "\ufeff \t\r\n")
	return !bytes.HasPrefix(data, []byte("{")) && !bytes.HasPrefix(data, []byte(")]}"))
}

func loadMap(file *assets.Loading) (*Map, error) {
	m, err := ParseMap(file.Path, file.Data)
	if err == nil && m.water != 0 {
		file.Warn(mistake(file.Path, m.water, "water (W) is taken as blocked: travel within it is not supported"))
	}
	return m, err
}

func (m *Map) facts() map[string]any {
	passable := 0
	for _, open := range m.Open {
		if open {
			passable++
		}
	}
	return map[string]any{"size": []int{m.Width, m.Height}, "passable": passable}
}

func inspectMap(_ *assets.Loading, m *Map) (any, error) { return m.facts(), nil }
