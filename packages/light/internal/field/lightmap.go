package field

import (
	"math"

	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
)

// MaxMapSide is the most texels along a side of a lightmap.
const MaxMapSide = 2048

// BlurPerTexel is [Scene.Blur] for texels of one unit.
const BlurPerTexel = 0.75

// A Chart says where a lightmap lies in the world.
type Chart struct {
	// Corner is the top left one.
	Corner        geom.Vec2
	Texel         float32
	Width, Height int
}

// ChartOf returns the chart that covers some lamps, with a dark texel all round. Its texels are larger than asked if they must be.
func ChartOf(lamps []Light, texel float32) Chart {
	around := lamps[0].Bounds()
	for i := range lamps {
		around = around.Union(lamps[i].Bounds())
	}
	size := around.Size()
	texel = max(texel, max(size.X, size.Y)/(MaxMapSide-4))
	return Chart{geom.Vec2{X: around.Min.X - texel, Y: around.Max.Y + texel}, texel, int(size.X/texel) + 3, int(size.Y/texel) + 3}
}

// Bounds returns what the chart covers.
func (c Chart) Bounds() geom.Rect {
	size := geom.Vec2{X: float32(c.Width), Y: float32(c.Height)}.Scale(c.Texel)
	return geom.Rect{Min: geom.Vec2{X: c.Corner.X, Y: c.Corner.Y - size.Y}, Max: geom.Vec2{X: c.Corner.X + size.X, Y: c.Corner.Y}}
}

// Planes is a light buffer as gather.wgsl lays it out: three images of four half floats a texel, little-endian.
type Planes [3][]byte

// TexelBytes is the size of a texel in one plane.
const TexelBytes = 8

// Bake does on the CPU what the GPU does to make a lightmap of some lamps.
func (s *Scene) Bake(lamps []Light, c Chart, layers uint32) (planes Planes) {
	part := *s
	part.Blur = float32(BlurPerTexel * c.Texel)
	for i := range planes {
		planes[i] = make([]byte, 0, c.Width*c.Height*TexelBytes)
	}
	for y := range c.Height {
		level := c.Corner.Y - float32((float32(y)+0.5)*c.Texel)
		part.Lights = nil
		for _, l := range lamps {
			if fmath.Abs(l.Position.Y-level) < l.Reach {
				part.Lights = append(part.Lights, l)
			}
		}
		for x := range c.Width {
			sum, _ := part.At(geom.Vec2{X: c.Corner.X + float32((float32(x)+0.5)*c.Texel), Y: level}, layers)
			blue := sum.Directions[2]
			planes[0] = appendHalves(planes[0], sum.Color, blue[2])
			planes[1] = appendHalves(planes[1], sum.Directions[0], blue[0])
			planes[2] = appendHalves(planes[2], sum.Directions[1], blue[1])
		}
	}
	s.Walls = part.Walls
	return planes
}

func appendHalves(plane []byte, three [3]float32, fourth float32) []byte {
	for _, v := range [...]float32{three[0], three[1], three[2], fourth} {
		h := toHalf(v)
		plane = append(plane, byte(h), byte(h>>8))
	}
	return plane
}

// A half float's bits, shifted up, are those of a float32 that is this many times smaller, subnormals included.
const halfScale = 0x1p112

func toHalf(v float32) uint16 {
	magnitude := math.Float32bits(min(fmath.Abs(v), 60000) / halfScale)
	return uint16((magnitude+1<<12)>>13) | uint16(math.Float32bits(v)>>31<<15)
}

// FromHalf returns the value of a finite half float.
func FromHalf(h uint16) float32 {
	return math.Float32frombits(uint32(h&0x7fff)<<13|uint32(h>>15)<<31) * halfScale
}
