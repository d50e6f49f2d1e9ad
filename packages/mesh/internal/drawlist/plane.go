package drawlist

import (
	"math"
	"math/bits"
)

// A plane is relative to a block. plane_amd64.s knows the places of its normal and its offset.
type plane struct {
	normal [3]float32
	offset float32
	// size is the normal without its signs.
	size [3]float32
}

// keepPlainly returns those of some items that reach the plane's inner side. It has no branch to mispredict.
func (p *plane) keepPlainly(s *spheres, items uint32) uint32 {
	x, y, z, offset := p.normal[0], p.normal[1], p.normal[2], p.offset
	for rest := items; rest != 0; rest &= rest - 1 {
		i := bits.TrailingZeros32(rest) & (groupRows - 1)
		items ^= math.Float32bits(float32(x*s[0][i])+float32(y*s[1][i])+(float32(z*s[2][i])+(offset+s[radii][i]))) >> 31 << i
	}
	return items
}
