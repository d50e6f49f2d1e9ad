package plants

import (
	"math"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/plants/internal/cottage"
	"github.com/weft-engine/weft/packages/plants/internal/growth"
)

// A model is Model in model.wgsl, which says what the fields mean.
type model struct {
	solid                            part
	extent                           float32
	leaves                           part
	youth                            float32
	middle, halfHeight, radius, size float32
	board                            geom.Vec2
	sway, variety                    float32
}

type part struct{ first, least, count uint32 }

// A quad is packed as quad.wgsl reads it.
type quad [5][4]uint32

// A shape is a model with its quads: the solid ones, and then the leaves.
type shape struct {
	model
	quads []quad
}

const (
	// uvRange is the greatest place in a pattern that a solid quad can hold.
	uvRange = 64
	// firstStuff is the pattern of the first of a cottage's stuffs. Those before it are barks.
	firstStuff = 8
)

// reach is how far from its foot any of the shape can be.
func (m *model) reach() float32 {
	return fmath.Hypot(m.radius, fmath.Abs(m.middle)+m.halfHeight) * 1.15
}

func (s *shape) grow(kind *Species, seed uint64) {
	p := growth.Grow(*kind, seed)
	s.start(p.Bounds, p.Wood, p.Foliage)
	s.youth, s.sway, s.variety = kind.Habit.Youth, kind.Sway, kind.Variety
	for i := range p.Wood.Quads {
		s.add(&p.Wood.Quads[i], uint32(kind.Bark), kind.BarkColor, uvRange)
	}
	for i := range p.Foliage.Quads {
		q, second := &p.Foliage.Quads[i], kind.BarkColor.Lerp(core.Color{}, 0.5).Lerp(kind.LeafColor, 0.5)
		if q.Organ == growth.Bloom {
			second = kind.FruitColor
		}
		s.add(q, uint32(q.Organ), second, 1)
	}
}

func (s *shape) build(style int) {
	c := cottage.Build(style)
	walls := growth.Part{Quads: make([]growth.Quad, len(c.Faces)), Least: c.Least}
	var bounds geom3.Box
	for i, f := range c.Faces {
		walls.Quads[i].Color, bounds = f.Color, bounds.Union(geom3.Bounds(f.Corners[:]))
		for j, at := range f.Corners {
			walls.Quads[i].Corners[j] = growth.Corner{Position: at, Normal: f.Normal, UV: f.UVs[j], Open: 1}
		}
	}
	s.start(bounds, walls, growth.Part{})
	for i, f := range c.Faces {
		s.add(&walls.Quads[i], firstStuff+uint32(f.Stuff), f.Color, uvRange)
	}
}

// start measures the shape, with its leaves as large as they ever get.
func (s *shape) start(bounds geom3.Box, solid, leaves growth.Part) {
	extent := bounds.Max.Max(bounds.Min.Scale(-1))
	s.quads = s.quads[:0]
	s.model = model{
		solid:  part{0, uint32(solid.Least), uint32(len(solid.Quads))},
		leaves: part{0, uint32(leaves.Least), uint32(len(leaves.Quads))},
		extent: max(extent.X, extent.Y, extent.Z, 1e-3), youth: 0.5, board: geom.Vec2{X: -1}, radius: 1e-3,
	}
	low, high := bounds.Min.Y, bounds.Max.Y
	hold := func(p geom3.Vec3) { s.radius, high = max(s.radius, fmath.Hypot(p.X, p.Z)), max(high, p.Y) }
	for _, q := range solid.Quads {
		hold(q.Corners[0].Position)
		hold(q.Corners[3].Position)
	}
	enlarged := fmath.Pow(float32(len(leaves.Quads))/float32(max(leaves.Least, 1)), 0.36)
	for i, q := range leaves.Quads {
		middle := q.Middle()
		for _, c := range q.Corners {
			// A card's corners are empty.
			offset := c.Position.Sub(middle)
			if q.Organ == growth.Strip {
				hold(c.Position)
			} else if hold(middle.Add(offset.Scale(0.8))); i < leaves.Least {
				hold(middle.Add(offset.Scale(0.8 * enlarged)).Sub(c.Normal.Scale(offset.Length() * (enlarged - 1) * 0.3)))
			}
		}
	}
	s.middle, s.halfHeight = (low+high)/2, max((high-low)/2, 1e-3)
	s.size = max(bounds.Max.Y, s.radius*1.3)
}

func (s *shape) add(q *growth.Quad, kind uint32, second core.Color, uvScale float32) {
	place := func(p geom3.Vec3) (xy, z uint32) {
		p = p.Scale(1 / s.extent)
		return signed(p.X, 16) | signed(p.Y, 16)<<16, signed(p.Z, 16)
	}
	var packed quad
	packed[0][0], packed[0][1] = place(q.Middle())
	packed[0][2], packed[0][3] = rooted(q.Color)|kind<<24, rooted(second)
	face := q.Face()
	packed[0][1] |= signed(face.X, 8)<<16 | signed(face.Y, 8)<<24
	packed[0][3] |= signed(face.Z, 8) << 24
	for i, c := range q.Corners {
		to := &packed[i+1]
		to[0], to[1] = place(c.Position)
		to[2] = signed(c.Normal.X, 8) | signed(c.Normal.Y, 8)<<8 | signed(c.Normal.Z, 8)<<16 | signed(c.Open, 8)<<24
		to[3] = unsigned(c.UV.X/uvScale, 16) | unsigned(c.UV.Y/uvScale, 16)<<16
	}
	s.quads = append(s.quads, packed)
}

func signed(v float32, bits int) uint32 {
	return uint32(int32(math.Round(float64(fmath.Clamp(v, -1, 1)*float32(int(1)<<(bits-1)-1))))) & (1<<bits - 1)
}

func unsigned(v float32, bits int) uint32 {
	return uint32(fmath.Clamp(v, 0, 1)*float32(int(1)<<bits-1) + 0.5)
}

// rooted packs a colour's square root, which keeps dark ones apart.
func rooted(c core.Color) uint32 {
	return unsigned(fmath.Sqrt(c.R), 8) | unsigned(fmath.Sqrt(c.G), 8)<<8 | unsigned(fmath.Sqrt(c.B), 8)<<16
}
