package navigation

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/weft-engine/weft/archetypes/codec"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/navigation/internal/network"
)

// A Comb is Height rows of Width hexagons, or Diamonds, of which the odd rows are shifted by half of StepX, or with ShiftEven the even ones.
// Origin is the middle of cell (0, 0), and StepY leads from row to row. Side is the length that two hexagons of a row share, as a part of StepY.
// Zero steps and a zero Side give regular hexagons, 32 units across. FourWay allows no steps past the corners of diamonds.
type Comb = network.Comb

// SetComb replaces the graph with one that is made of cells, all blocked until [Graph.SetCosts] opens them. It has a node in the middle
// of each open cell, edges between those that meet, and walls along the rest. If the comb is not valid, it returns an error and changes nothing.
func (g *Graph) SetComb(c Comb) error {
	c.StepX = cmp.Or(c.StepX, geom.Vec2{X: 32})
	rise := float32(0.8660254)
	if c.Side = cmp.Or(c.Side, 2.0/3); c.Diamonds {
		c.Side, rise = 0, 0.5
	}
	c.StepY = cmp.Or(c.StepY, geom.Vec2{X: 0 - c.StepX.Y, Y: c.StepX.X}.Scale(rise))
	switch {
	case min(c.Width, c.Height) < 0 || max(c.Width, c.Height) > maxNodes || int64(c.Width)*int64(c.Height) > maxNodes:
		return fmt.Errorf("a comb of %d by %d cells: a graph has from 0 to %d nodes", c.Width, c.Height, maxNodes)
	case !near(c.Origin) || !near(c.StepX) || !near(c.StepY) || !(c.Side >= 0 && c.Side <= 1):
		return fmt.Errorf("a comb's origin and steps must be numbers within %g units, and its side from 0 to 1", far)
	case fmath.Abs(c.StepX.Cross(c.StepY)) < 1e-12:
		return fmt.Errorf("a comb's steps, %v and %v, leave its cells no area", c.StepX, c.StepY)
	}
	if g.net = nil; c.Width*c.Height > 0 {
		g.net = network.NewComb(c)
	}
	return nil
}

// Comb returns the layout with its defaults filled in, or zero if the graph is not made of cells.
func (g *Graph) Comb() Comb { return g.net.Comb() }

// Cost returns that of a comb's cell. Outside it, or with no comb, it is [Blocked].
func (g *Graph) Cost(x, y int) uint8 { return g.net.Cost(x, y) }

// SetCosts changes a block of a comb's cells whose lowest is (x, y), as far as they are in it. The costs go row by row, and are as a [Grid]'s are.
// It takes time for those cells, and copies a pointer for each 1,024 of the rest. Agents plan again only if a cost differs.
// With no comb it does nothing.
func (g *Graph) SetCosts(x, y, width int, costs []uint8) {
	if g.Comb().Width > 0 && width > 0 {
		g.net = g.net.WithCosts(x, y, width, costs)
	}
}

// buries reports whether a point is in no open cell of a comb.
func (g *Graph) buries(p geom.Vec2) bool { return g.Comb().Width > 0 && g.net.Holder(p) < 0 }

func (f graphFile) comb() (g Graph, err error) {
	if len(f.Nodes)+len(f.Edges)+len(f.Walls) > 0 {
		return g, errors.New("a graph has a comb, or nodes, edges and walls, but not both")
	}
	c := f.Comb
	costs, err := readRows(f.Rows, &c.Width, &c.Height)
	if err == nil {
		err = g.SetComb(c)
	}
	if err == nil && len(f.Rows) == 0 {
		costs = slices.Repeat([]uint8{1}, c.Width*c.Height)
	}
	g.SetCosts(0, 0, c.Width, costs)
	return g, err
}

// combMark starts the state of a comb, where that of another graph has the number of its nodes.
const combMark = math.MaxUint32

func (g *Graph) appendComb(b []byte) []byte {
	c := g.Comb()
	b = appendWords(b, combMark, uint32(c.Width), uint32(c.Height), flags(c.ShiftEven, c.Diamonds), flags(c.FourWay, false), math.Float32bits(c.Side))
	b = appendPoints(b, c.Origin, c.StepX, c.StepY)
	for y := range c.Height {
		for x := range c.Width {
			b = append(b, g.Cost(x, y))
		}
	}
	return b
}

func (g *Graph) readComb(r reader) error {
	width, height, bits := int(r.word()), int(r.word()), r.word()
	c := Comb{
		Width: width, Height: height, ShiftEven: bits&1 != 0, Diamonds: bits&2 != 0, FourWay: r.word() != 0,
		Side: r.number(), Origin: r.point(), StepX: r.point(), StepY: r.point(),
	}
	if r.short || len(r.bytes) != width*height || g.SetComb(c) != nil {
		return codec.ErrDamaged
	}
	g.SetCosts(0, 0, width, r.bytes)
	return nil
}
