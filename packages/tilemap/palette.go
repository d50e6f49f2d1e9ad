package tilemap

import (
	"cmp"
	"image"
	"slices"

	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/render"
)

// A palette holds the looks of the tiles that one map has shown. Quads only name those, so an animation changes one look
// and no chunk.
type palette struct {
	source   *Source
	swatches map[swatchKey]*swatch
	animated []*swatch
}

// A swatchKey has no geometry for a decal, whose look is the tile's own pixels.
type swatchKey struct {
	tile     Tile
	geometry Geometry
}

type swatch struct {
	// faces has one for each image that the tile's frames are in. Only that of the present frame draws.
	faces []face
	// overhangs is set unless the tile stays within an orthogonal cell.
	overhangs bool

	set    *Tileset
	frames []Frame
	period int64
	shown  int
}

type face struct {
	image sprite.Image
	look  uint32
}

// swatch has no faces for a tile that the source lacks, as an edit from before a reload can be.
func (p *palette) swatch(c *canvas, tile Tile, g Geometry) *swatch {
	s := p.swatches[swatchKey{tile, g}]
	if s != nil {
		return s
	}
	s = new(swatch)
	p.swatches[swatchKey{tile, g}] = s
	set, id := p.source.Find(tile)
	if set == nil {
		return s
	}
	s.set, s.frames = set, []Frame{{ID: id}}
	info := cmp.Or(set.Tiles[id], new(TileInfo))
	if len(info.Frames) > 0 {
		s.frames = info.Frames
	}
	_, region := set.Region(id)
	size, placed := sizeOf(region), Placement{AxisX: geom.Vec2{X: 1}, AxisY: geom.Vec2{Y: 1}}
	if g != (Geometry{}) {
		placed = p.source.Placement(tile, g)
	}
	l := look{corner: placed.Apply(geom.Vec2{Y: size.Y}), across: placed.AxisX.Scale(size.X), down: placed.AxisY.Scale(-size.Y), opacity: opacity(info.Fade)}
	for _, corner := range [...]geom.Vec2{l.corner, l.corner.Add(l.across).Add(l.down)} {
		const slack = 0.5001
		s.overhangs = s.overhangs || g.Orientation != Orthogonal || fmath.Abs(corner.X) > g.Width*slack || fmath.Abs(corner.Y) > g.Height*slack
	}
	for _, f := range s.frames {
		s.period += int64(f.Milliseconds)
		if img, _ := set.Region(f.ID); !slices.ContainsFunc(s.faces, func(f face) bool { return f.image == img }) {
			if row, ok := c.looks.Add(l); ok {
				s.faces = append(s.faces, face{img, row})
			}
		}
	}
	if s.show(c, 0); s.period > 0 {
		p.animated = append(p.animated, s)
	}
	return s
}

func opacity(fade float32) float32 { return 1 - fmath.Clamp(fade, 0, 1) }

func regionOf(r image.Rectangle) [4]float32 {
	return [4]float32{float32(r.Min.X), float32(r.Min.Y), float32(r.Dx()), float32(r.Dy())}
}

func (s *swatch) show(c *canvas, frame int) {
	s.shown = frame
	id := s.frames[frame].ID
	img, region := s.set.Region(id)
	key := s.set.Transparent
	if info := s.set.Tiles[id]; info != nil && info.Transparent != (render.Color{}) {
		key = info.Transparent
	}
	for _, f := range s.faces {
		l := c.looks.At(f.look)
		if l.region, l.key = [4]float32{}, key; f.image == img {
			l.region = regionOf(region)
		}
		c.looks.Set(f.look, l)
	}
}

func (p *palette) animate(c *canvas) {
	// The half keeps a frame that ends right on a tick from lasting one more, through rounding.
	now := int64(float64(max(c.frame.Time, 0)*1000) + 0.5)
	for _, s := range p.animated {
		frame := 0
		for left := now % s.period; left >= int64(s.frames[frame].Milliseconds); frame++ {
			left -= int64(s.frames[frame].Milliseconds)
		}
		if frame != s.shown {
			s.show(c, frame)
		}
	}
}

func (p *palette) release(c *canvas) {
	for _, s := range p.swatches {
		for _, f := range s.faces {
			c.looks.Remove(f.look)
		}
	}
}

// reach returns the furthest that any tile can be drawn from the middle of its cell.
func (s *Source) reach(g Geometry) float32 {
	far := max(g.Width, g.Height)
	for _, set := range s.Tilesets {
		measure := func(size, offset geom.Vec2) {
			stretch := float32(1)
			if set.FitCell {
				stretch, size = max(g.Width/size.X, g.Height/size.Y), geom.Vec2{}
			}
			far = max(far, max(size.Length(), g.Width, g.Height)+float32(offset.Length()*stretch))
		}
		sheet := geom.Vec2{X: float32(max(set.Width, 1)), Y: float32(max(set.Height, 1))}
		measure(sheet, set.Offset)
		for _, info := range set.Tiles {
			measure(cmp.Or(sizeOf(info.Region), sheet), set.Offset.Add(info.Offset))
		}
	}
	return far
}
