package skeleton

import (
	"cmp"
	"image"

	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/render"
)

// A corner is the SkinCorner of skin.wgsl.
type corner struct {
	pulls   [mostShares]pull
	color   render.Color
	region  sprite.Region
	uv      geom.Vec2
	nearest uint32
	_       [3]uint32
}

const cornerBytes = 112

// A pull is a vertex's place in a bone's space. Bones count from 1 here, after the skeleton's own space.
type pull struct {
	point        geom.Vec2
	weight, bone float32
}

// A model is a rig's triangles, which all its skeletons share on the GPU.
type model struct {
	corners []corner
	// starts has where each part's corners start, and then their end.
	starts []int
	// radii has how far each bone's vertices are from it, counted as in a pull; or -1 if it has none.
	radii []float32
	// sizes has those of the images that it was made for.
	sizes map[sprite.Image]image.Point
	// first is its place in the buffer, or -1 if there is no room.
	first int
	users int
}

// newModel returns nil while an image is on its way.
func newModel(r *Rig, textures *sprite.Textures) *model {
	ready := true
	for i := range r.parts {
		ready = textures.Of(r.parts[i].Image) != nil && ready
	}
	if !ready {
		return nil
	}
	m := &model{starts: []int{0}, radii: make([]float32, len(r.tree)+1), sizes: map[sprite.Image]image.Point{}}
	for i := range m.radii {
		m.radii[i] = -1
	}
	for i := range r.parts {
		p := &r.parts[i]
		m.sizes[p.Image] = image.Pt(textures.Of(p.Image).Size())
		m.add(r, p)
	}
	return m
}

// outdated reports whether an image has been reloaded at another size.
func (m *model) outdated(textures *sprite.Textures) bool {
	for handle, size := range m.sizes {
		if texture := textures.Of(handle); texture != nil && image.Pt(texture.Size()) != size {
			return true
		}
	}
	return false
}

// size follows the rule for sprites.
func (p *part) size(whole image.Point) geom.Vec2 {
	side := func(start, length uint16, whole int) float32 {
		return float32(max(min(cmp.Or(int(length), whole), whole-int(start)), 1))
	}
	natural := geom.Vec2{X: side(p.Region.X, p.Region.Width, whole.X), Y: side(p.Region.Y, p.Region.Height, whole.Y)}
	// No image, and one that has failed, are a single pixel.
	if whole == image.Pt(1, 1) {
		natural = geom.Vec2{X: 32, Y: 32}
	}
	natural = natural.Scale(cmp.Or(fmath.Abs(p.Width)/natural.X, fmath.Abs(p.Height)/natural.Y, 1))
	return geom.Vec2{X: cmp.Or(p.Width, natural.X), Y: cmp.Or(p.Height, natural.Y)}
}

func (m *model) add(r *Rig, p *part) {
	size, home := p.size(m.sizes[p.Image]), r.restFrame(p.bone)
	corners := make([]corner, len(p.Vertices))
	for i, v := range p.Vertices {
		c := &corners[i]
		*c = corner{color: orWhite(p.Color), region: p.Region, uv: geom.Vec2{X: v.U, Y: v.V}}
		if p.Filter == sprite.Nearest {
			c.nearest = 1
		}
		own := geom.Vec2{X: v.X, Y: v.Y}.Mul(size).Rotate(p.Angle).Add(geom.Vec2{X: p.X, Y: p.Y})
		point, shares := home.Apply(own), p.shares[i]
		if len(shares) == 0 && len(p.skin) > 0 {
			shares = r.weigh(point, p.skin)
		} else if len(shares) == 0 {
			shares = []share{{p.bone, 1}}
		}
		for j, s := range shares {
			c.pulls[j] = pull{own, s.weight, float32(s.bone + 1)}
			if s.bone != p.bone {
				c.pulls[j].point = r.rest[s.bone].Local(point)
			}
			m.radii[s.bone+1] = max(m.radii[s.bone+1], c.pulls[j].point.Length())
		}
	}
	for _, i := range p.Triangles {
		m.corners = append(m.corners, corners[i])
	}
	m.starts = append(m.starts, len(m.corners))
}

func orWhite(c render.Color) render.Color { return cmp.Or(c, render.Color{R: 1, G: 1, B: 1, A: 1}) }
