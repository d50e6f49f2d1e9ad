package sprite

import "github.com/weft-engine/weft/core/geom"

// AlphaAt returns the alpha of the sprite's image at a point of its entity's own space, or zero outside the sprite.
// The picture is that of its Image, or nil for a plain rectangle.
func (s *Sprite) AlphaAt(point geom.Vec2, picture *Picture) float32 {
	place := placementOf(picture)
	size := s.flippedSize(place)
	across, down := point.X/size.X+s.Pivot.X+0.5, 0.5-(point.Y/size.Y+s.Pivot.Y)
	switch {
	case !(across >= 0 && across < 1 && down >= 0 && down < 1):
		return 0
	case picture == nil:
		return 1
	}
	if s.Rotated {
		across, down = 1-down, across
	}
	left, top, right, bottom := s.cut(place)
	x, y := left+min(int(across*float32(right-left)), right-left-1), top+min(int(down*float32(bottom-top)), bottom-top-1)
	return float32(place.picture.Levels[0][4*(y*place.picture.Width+x)+3]) / 0xff
}

// placementOf stands for a picture, or nil, where there is no GPU.
func placementOf(picture *Picture) *placement {
	place := placement{state: failed}
	if picture != nil {
		place.state, place.picture = placed, &picture.pixels
	}
	return &place
}

func (s *Sprite) flippedSize(p *placement) geom.Vec2 {
	size := s.size(p)
	if s.FlipX {
		size.X = -size.X
	}
	if s.FlipY {
		size.Y = -size.Y
	}
	return size
}
