package text

import "github.com/weft-engine/weft/core/geom"

// A Layout says where the parts of a [Text] are drawn: in units from its entity, with y up, before any rotation or scale.
// Bytes are counted after markup has been taken out.
type Layout struct {
	Size       geom.Vec2   `doc:"The width of the widest line, and the height of all the lines."`
	Box        geom.Rect   `doc:"What the pivot and the alignment refer to. Glyphs and outlines can reach out of it."`
	Lines      []Line      `doc:"From the top down."`
	Characters []Character `doc:"Line by line, from left to right."`
}

// A Line is one row of a [Layout].
type Line struct {
	Start       int       `doc:"Its first byte."`
	End         int       `doc:"The byte after its last, leaving out a newline."`
	Box         geom.Rect `doc:"Spaces at which it was wrapped take no room."`
	Baseline    float32   `doc:"The height that its letters stand on."`
	RightToLeft bool      `doc:"The direction of its paragraph."`
}

// A Character is one as a reader counts them, with its marks. Those of a ligature share its width equally.
type Character struct {
	Start       int     `doc:"Its first byte."`
	End         int     `doc:"The byte after its last."`
	Line        int     `doc:"The index of its line."`
	Left        float32 `doc:"Its left edge."`
	Right       float32 `doc:"Its right edge."`
	RightToLeft bool    `doc:"Whether it starts at its right edge."`
}

func (c *Character) edges() (leading, trailing float32) {
	if c.RightToLeft {
		return c.Right, c.Left
	}
	return c.Left, c.Right
}

// Caret returns the caret before the character that has a byte, as a box of no width and its line's height.
// At the end of a paragraph, or past the end of the text, it is after the last character.
func (l *Layout) Caret(offset int) geom.Rect {
	if len(l.Lines) == 0 {
		return geom.Rect{}
	}
	index := 0
	for index+1 < len(l.Lines) && l.Lines[index+1].Start <= offset {
		index++
	}
	line := l.Lines[index]
	offset = min(max(offset, line.Start), line.End)
	x := line.Box.Min.X
	for _, c := range l.Characters {
		leading, trailing := c.edges()
		if c.Start <= offset && offset < c.End {
			x = leading
			break
		}
		if c.Line == index && c.End == offset {
			x = trailing
		}
	}
	return geom.Rect{Min: geom.Vec2{X: x, Y: line.Box.Min.Y}, Max: geom.Vec2{X: x, Y: line.Box.Max.Y}}
}

// Offset returns the byte at which a click on a point puts the caret: the nearest place between characters, on the nearest line.
func (l *Layout) Offset(point geom.Vec2) int {
	if len(l.Lines) == 0 {
		return 0
	}
	index := 0
	for index+1 < len(l.Lines) && point.Y < l.Lines[index].Box.Min.Y {
		index++
	}
	line := l.Lines[index]
	// Where a line is wrapped, its end is the start of the next.
	wrapped := index+1 < len(l.Lines) && l.Lines[index+1].Start == line.End
	point.X = min(max(point.X, line.Box.Min.X), line.Box.Max.X)
	best, nearest := line.Start, float32(-1)
	consider := func(offset int, x float32) {
		if distance := max(x-point.X, point.X-x); nearest < 0 || distance < nearest {
			best, nearest = offset, distance
		}
	}
	for _, c := range l.Characters {
		if c.Line == index {
			leading, trailing := c.edges()
			if consider(c.Start, leading); c.End == line.End && !wrapped {
				consider(c.End, trailing)
			}
		}
	}
	return best
}
