package sprite

import (
	"github.com/weft-engine/weft/core/geom"
)

// A look is the Look of sprite.wgsl: all of a sprite that is not in a column of its own.
type look struct {
	size, pivot geom.Vec2
	// region holds the left, top, right and bottom edges in the atlas page.
	region [4]uint16
	flags  uint32
	// deepest is the smallest level of the page that has a whole pixel inside the region.
	deepest float32
}

// These match the constants of sprite.wgsl.
const (
	flagTurned = 1 << iota
	flagScaled
	flagTinted
	flagNearest
	// flagBlends marks a sprite whose previous values are on the GPU.
	flagBlends
	flagRotated
)

// cut returns the edges of the part of an image that a sprite shows: at least one pixel.
func (s *Sprite) cut(p *placement) (left, top, right, bottom int) {
	span := func(start, length uint16, side int) (int, int) {
		from := min(int(start), side-1)
		if length == 0 {
			return from, side
		}
		return from, min(from+int(length), side)
	}
	left, right = span(s.Region.X, s.Region.Width, p.picture.Width)
	top, bottom = span(s.Region.Y, s.Region.Height, p.picture.Height)
	return left, top, right, bottom
}

func (s *Sprite) size(p *placement) geom.Vec2 {
	// Such a sprite covers no pixel, but keeps its place in the queue, so that the image's arrival sorts nothing.
	if p.state == waiting {
		return geom.Vec2{}
	}
	if s.Width != 0 && s.Height != 0 {
		return geom.Vec2{X: s.Width, Y: s.Height}
	}
	natural := geom.Vec2{X: DefaultSize, Y: DefaultSize}
	if s.Image != 0 && p.state == placed {
		left, top, right, bottom := s.cut(p)
		natural = geom.Vec2{X: float32(right - left), Y: float32(bottom - top)}
		if s.Rotated {
			natural.X, natural.Y = natural.Y, natural.X
		}
	}
	switch {
	case s.Width != 0:
		return geom.Vec2{X: s.Width, Y: s.Width * natural.Y / natural.X}
	case s.Height != 0:
		return geom.Vec2{X: s.Height * natural.X / natural.Y, Y: s.Height}
	}
	return natural
}

func (s *Sprite) look(p *placement, flags uint32) look {
	left, top, right, bottom := s.cut(p)
	l := look{
		size: s.size(p), pivot: s.Pivot, flags: flags,
		region: [4]uint16{uint16(p.at.X + left), uint16(p.at.Y + top), uint16(p.at.X + right), uint16(p.at.Y + bottom)},
	}
	if s.Rotated {
		l.flags |= flagRotated
	}
	if s.FlipX {
		l.size.X = -l.size.X
	}
	if s.FlipY {
		l.size.Y = -l.size.Y
	}
	if s.Filter == Nearest {
		l.flags |= flagNearest
		return l
	}
	level := len(p.picture.Levels) - 1
	for ; level > 0; level-- {
		if round := 1<<level - 1; (left+round)>>level < right>>level && (top+round)>>level < bottom>>level {
			break
		}
	}
	l.deepest = float32(level)
	return l
}
