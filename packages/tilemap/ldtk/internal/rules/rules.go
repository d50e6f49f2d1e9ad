// Package rules works out which tiles the rules of an LDtk auto-layer put down for a cell.
package rules

import (
	"image"
	"math"
)

// A Rule puts tiles where the values around a cell fit its pattern.
type Rule struct {
	UID int
	// Radius is how many cells the pattern reaches from its middle.
	Radius  int
	Pattern []Test
	// Outside is the value beyond the level's edges. If it is negative, a pattern that looks there does not fit.
	Outside int32
	Chance  float64
	// Every and From pick the columns and rows that it applies to, and Brick shifts every other line along the axis that it has.
	Every, From, Brick image.Point
	Noise              *Noise
	// Flips has a bit for each axis, X first, in which the mirrored pattern is tried too.
	Flips int
	// Final keeps later rules from the cell.
	Final bool

	// Choices holds the stamps of which one is taken. Offset moves it, and so does a random amount within Jitter, whose Max is included.
	Choices [][]Tile
	Offset  image.Point
	Jitter  image.Rectangle
	Fade    float32
}

// A Test is one cell of a pattern.
type Test struct {
	At image.Point
	// Values holds those that are looked for, or is nil for any but zero. Not turns the test round.
	Values map[int32]bool
	Not    bool
}

// A Tile is one of a stamp.
type Tile struct {
	ID int
	// At is in pixels from the cell.
	At image.Point
	// Hides is set if nothing can be seen beneath it, which keeps later rules from the cell.
	Hides bool
}

// A Placed tile is the work of a rule.
type Placed struct {
	// Rule is an index, and the first rule's tiles lie on top.
	Rule, ID, Flips int
	// At is in pixels from the cell.
	At image.Point
}

// A Level is one level's part of an auto-layer.
type Level struct {
	Rules  []*Rule
	Seed   int
	Bounds image.Rectangle
}

// Append adds the tiles for one cell.
func (l *Level) Append(into []Placed, c image.Point, value func(image.Point) int32) []Placed {
	for index, r := range l.Rules {
		if !r.applies(l.Seed, c) {
			continue
		}
		last := false
		for flips := range 4 {
			if flips&^r.Flips != 0 || !r.fits(l.Bounds, c, flips, value) {
				continue
			}
			seed := l.Seed + r.UID
			shift := r.Offset.Add(r.Jitter.Min).Add(image.Pt(random(seed+flips, c, r.Jitter.Dx()+1), random(seed+1, c, r.Jitter.Dy()+1)))
			for _, t := range r.Choices[random(seed+flips, c, len(r.Choices))] {
				into, last = append(into, Placed{index, t.ID, flips, Mirror(t.At.Add(shift), flips)}), last || t.Hides
			}
			if r.Final {
				return into
			}
		}
		if last {
			break
		}
	}
	return into
}

// Mirror flips a point about the origin.
func Mirror(p image.Point, flips int) image.Point {
	return image.Pt(p.X*(1-flips&1*2), p.Y*(1-flips&2))
}

func (r *Rule) applies(seed int, c image.Point) bool {
	at := c.Sub(r.From)
	if r.Brick.X != 0 {
		at.X = c.X + c.Y/r.Every.Y%2
	} else if r.Brick.Y != 0 {
		at.Y = c.Y + c.X/r.Every.X%2
	}
	return at.X%r.Every.X == 0 && at.Y%r.Every.Y == 0 && len(r.Choices) > 0 &&
		float64(random(seed+r.UID, c, 100)) < float64(r.Chance*100) && (r.Noise == nil || r.Noise.at(seed, c) >= 0)
}

func (r *Rule) fits(bounds image.Rectangle, c image.Point, flips int, value func(image.Point) int32) bool {
	for _, t := range r.Pattern {
		found := r.Outside
		if at := c.Add(Mirror(t.At, flips)); at.In(bounds) {
			found = value(at)
		} else if found < 0 {
			return false
		}
		if t.Not == (t.Values[found] || t.Values == nil && found != 0) {
			return false
		}
	}
	return true
}

// random returns the editor's number below n for a cell. That runs as JavaScript, whose products are rounded to 53 bits before they wrap.
func random(seed int, c image.Point, n int) int {
	h := int32(int64(seed) + int64(c.X)*374761393 + int64(c.Y)*668265263)
	h = int32(int64(float64(h^h>>13) * 1274126177))
	return int(h^h>>16) % n
}

// Noise keeps a rule to patches. They have the size of the editor's, but other shapes.
type Noise struct {
	Seed, Octaves int
	Scale         float64
}

func (n *Noise) at(seed int, c image.Point) (sum float64) {
	ease := func(a, b, t float64) float64 { return a + float64((b-a)*float64(float64(t*t)*(3-t-t))) }
	for octave := range n.Octaves {
		scale := float64(n.Scale * float64(int(1)<<octave))
		x, y := float64(float64(c.X)*scale), float64(float64(c.Y)*scale)
		left, top := math.Floor(x), math.Floor(y)
		corner := func(dx, dy int) float64 {
			return float64(random(seed+n.Seed+octave, image.Pt(int(left)+dx, int(top)+dy), 256)) - 127.5
		}
		sum += float64(ease(ease(corner(0, 0), corner(1, 0), x-left), ease(corner(0, 1), corner(1, 1), x-left), y-top) / float64(int(1)<<octave))
	}
	return sum
}
