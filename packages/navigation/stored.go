package navigation

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/weft-engine/weft/archetypes/codec"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/navigation/internal/lattice"
)

// gridFile is a grid as scenes and scripts see it.
type gridFile struct {
	Layout
	Rows []string `doc:"From row 0: # is blocked, a dot costs 1, a digit costs that, and (25) costs 25. With none, every cell costs 1. They give the size if that is left out."`
}

func (g Grid) file() gridFile {
	return gridFile{g.layout, writeRows(g.layout.Width, g.layout.Height, g.Cost)}
}

func writeRows(width, height int, costOf func(x, y int) uint8) (rows []string) {
	var row []byte
	for y := range height {
		row = row[:0]
		for x := range width {
			if cost := costOf(x, y); cost < 10 {
				row = append(row, "#.23456789"[cost])
			} else {
				row = fmt.Appendf(row, "(%d)", cost)
			}
		}
		rows = append(rows, string(row))
	}
	return rows
}

func (f gridFile) grid() (g Grid, err error) {
	if len(f.Rows) == 0 {
		if f.Layout != (Layout{}) {
			err = g.Reset(f.Layout, 1)
		}
		return g, err
	}
	costs, err := readRows(f.Rows, &f.Width, &f.Height)
	if err == nil {
		err = g.Reset(f.Layout, Blocked)
	}
	for i := 0; err == nil && i < len(costs); i++ {
		g.Set(i%f.Width, i/f.Width, costs[i])
	}
	return g, err
}

// readRows fills in a width or a height that is zero.
func readRows(rows []string, width, height *int) (costs []uint8, err error) {
	if *height = cmp.Or(*height, len(rows)); len(rows) > 0 && *height != len(rows) {
		return nil, fmt.Errorf("there are %d rows, and the height is %d", len(rows), *height)
	}
	for y, row := range rows {
		cells, err := readRow(nil, row)
		if err != nil {
			return nil, fmt.Errorf("row %d: %w", y, err)
		} else if y == 0 {
			*width = cmp.Or(*width, len(cells))
		}
		if len(cells) != *width {
			return nil, fmt.Errorf("row %d has %d cells, and the width is %d", y, len(cells), *width)
		}
		costs = append(costs, cells...)
	}
	return costs, nil
}

func readRow(costs []uint8, row string) ([]uint8, error) {
	for row != "" {
		switch c := row[0]; {
		case c == '#':
			costs, row = append(costs, Blocked), row[1:]
		case c == '.':
			costs, row = append(costs, 1), row[1:]
		case c >= '0' && c <= '9':
			costs, row = append(costs, c-'0'), row[1:]
		default:
			digits, rest, closed := strings.Cut(row[1:], ")")
			cost, err := strconv.ParseUint(digits, 10, 8)
			if c != '(' || !closed || err != nil {
				return nil, fmt.Errorf("cell %d, at %.5q, must be #, a dot, a digit, or a cost up to 255 in brackets", len(costs), row)
			}
			costs, row = append(costs, uint8(cost)), rest
		}
	}
	return costs, nil
}

// CopyState implements [codec.Custom]. Cells that are already the same are not copied.
func (g *Grid) CopyState(src any) {
	cells, from := g.cells, src.(*Grid)
	if from.cells != nil {
		if cells == nil {
			cells = new(lattice.Cells)
		}
		cells.Copy(from.cells)
	}
	*g = *from
	g.cells = cells
}

// AppendState implements [codec.Custom].
func (g *Grid) AppendState(b []byte) []byte {
	l := &g.layout
	if *l == (Layout{}) {
		return b
	}
	b = appendWords(b, uint32(l.Width), uint32(l.Height), flags(l.FourWay, false))
	b = appendPoints(b, l.Origin, l.StepX, l.StepY)
	for y := range l.Height {
		b = append(b, g.cells.Costs[g.cells.Index(0, y):][:l.Width]...)
	}
	return b
}

// ReadState implements [codec.Custom].
func (g *Grid) ReadState(b []byte) error {
	if len(b) == 0 {
		*g = Grid{}
		return nil
	}
	r := reader{bytes: b}
	l := Layout{Width: int(r.word()), Height: int(r.word()), FourWay: r.word() != 0, Origin: r.point(), StepX: r.point(), StepY: r.point()}
	if r.short || len(r.bytes) != l.Width*l.Height || g.Reset(l, Blocked) != nil {
		return codec.ErrDamaged
	}
	for i, cost := range r.bytes {
		g.cells.Set(i%l.Width, i/l.Width, cost)
	}
	return nil
}

func (f graphFile) graph() (g Graph, err error) {
	if f.Comb != (Comb{}) || len(f.Rows) > 0 {
		return f.comb()
	}
	f.Nodes, f.Edges, f.Walls = slices.Clone(f.Nodes), slices.Clone(f.Edges), slices.Clone(f.Walls)
	err = g.adopt(f)
	return g, err
}

// CopyState implements [codec.Custom]. Copies share what they hold, since a change replaces what it touches.
func (g *Graph) CopyState(src any) { *g = *src.(*Graph) }

// AppendState implements [codec.Custom].
func (g *Graph) AppendState(b []byte) []byte {
	if g.Comb().Width > 0 {
		return g.appendComb(b)
	}
	f := g.lists()
	b = appendWords(b, uint32(len(f.Nodes)), uint32(len(f.Edges)), uint32(len(f.Walls)), math.Float32bits(f.Sight))
	b = appendPoints(b, f.Nodes...)
	for _, e := range f.Edges {
		b = appendWords(b, uint32(e.From), uint32(e.To), math.Float32bits(e.Cost), flags(e.OneWay, e.Closed))
	}
	for _, w := range f.Walls {
		b = appendWords(appendPoints(b, w.From, w.To), math.Float32bits(w.Radius))
	}
	return b
}

// ReadState implements [codec.Custom].
func (g *Graph) ReadState(b []byte) error {
	if g.net != nil && bytes.Equal(b, g.AppendState(nil)) {
		return nil
	}
	r := reader{bytes: b}
	nodes := uint64(r.word())
	if nodes == combMark {
		return g.readComb(r)
	}
	edges, walls, f := uint64(r.word()), uint64(r.word()), graphFile{Sight: r.number()}
	if r.short || uint64(len(r.bytes)) != 8*nodes+16*edges+20*walls {
		return codec.ErrDamaged
	}
	for range nodes {
		f.Nodes = append(f.Nodes, r.point())
	}
	for range edges {
		from, to, cost, bits := r.word(), r.word(), r.number(), r.word()
		f.Edges = append(f.Edges, Edge{From: int32(from), To: int32(to), Cost: cost, OneWay: bits&1 != 0, Closed: bits&2 != 0})
	}
	for range walls {
		f.Walls = append(f.Walls, Wall{From: r.point(), To: r.point(), Radius: r.number()})
	}
	return g.adopt(f)
}

func flags(first, second bool) (bits uint32) {
	if first {
		bits = 1
	}
	if second {
		bits |= 2
	}
	return bits
}

func appendWords(b []byte, words ...uint32) []byte {
	for _, w := range words {
		b = binary.LittleEndian.AppendUint32(b, w)
	}
	return b
}

func appendPoints(b []byte, points ...geom.Vec2) []byte {
	for _, p := range points {
		b = appendWords(b, math.Float32bits(p.X), math.Float32bits(p.Y))
	}
	return b
}

type reader struct {
	bytes []byte
	short bool
}

func (r *reader) word() (w uint32) {
	if len(r.bytes) < 4 {
		r.short = true
		return 0
	}
	w, r.bytes = binary.LittleEndian.Uint32(r.bytes), r.bytes[4:]
	return w
}

func (r *reader) number() float32  { return math.Float32frombits(r.word()) }
func (r *reader) point() geom.Vec2 { return geom.Vec2{X: r.number(), Y: r.number()} }
