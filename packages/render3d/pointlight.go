package render3d

import (
	"cmp"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform3d"
)

// PointLight is light from an entity's place, which weakens with the square of the distance. It casts no shadow.
// A view takes the nearest 256 that reach what it sees.
type PointLight struct {
	Color     render.Color `doc:"Zero is white. Its alpha dims the light."`
	Intensity float32      `weft:"min=0" doc:"How bright it makes a white surface that faces it from a metre away. Zero means 1."`
	Off       bool         `doc:"Gives no light."`
	Radius    float32      `weft:"min=0" doc:"Metres at which it has faded to nothing; with zero, where it would be a two-hundredth of white."`
	Cone      float32      `weft:"min=0,max=3.1416" doc:"If not zero, it is a spotlight that shines up to this many radians from the entity's -Z."`
	InnerCone float32      `weft:"min=0,max=3.1416" doc:"The angle within which a spotlight is at its full strength."`
}

const (
	maxLights = 256
	// lightBins is how many bands the view is cut into, across, up and in depth. A pixel is lit by the lights that are in
	// all three of its bands.
	lightBins = 32
)

// lightTable is Lights in lights.wgsl.
type lightTable struct {
	bins   [3][lightBins][maxLights / 32]uint32
	lights [maxLights]lamp
}

// A lamp is Lamp in lights.wgsl.
type lamp struct {
	position  geom3.Vec3
	reach     float32
	color     [3]float32
	coneScale float32
	direction geom3.Vec3
	coneBias  float32
}

type lightColumns struct {
	Light []PointLight        `weft:"read"`
	Drawn []transform3d.Drawn `weft:"read"`
	Layer []render.Layer      `weft:"read,optional"`
}

func gatherLights(f *Frame, q *archetypes.Query[lightColumns]) {
	for i := range f.Views {
		v, found := &f.Views[i], f.lamps[:0]
		for c := range q.Chunks() {
			for k := range c.Light {
				var layer render.Layer
				if c.Layer != nil {
					layer = c.Layer[k]
				}
				if l, ok := c.Light[k].lamp(&c.Drawn[k].Placement, v); ok && v.Layers.Has(layer) {
					found = append(found, l)
				}
			}
		}
		f.lamps = found
		if len(found) > maxLights {
			slices.SortFunc(found, func(a, b lamp) int { return cmp.Compare(a.position.Dot(a.position), b.position.Dot(b.position)) })
			found = found[:maxLights]
		}
		f.slots[i].setLights(v, found)
	}
}

// lamp reports false if the light reaches nothing that the view sees.
func (p *PointLight) lamp(at *transform3d.Placement, v *View) (lamp, bool) {
	color, intensity := shine(p.Color, p.Intensity, p.Off)
	intensity = min(intensity, 1e12)
	l := lamp{position: at.Position.Sub(v.Eye), reach: positiveOr(p.Radius, fmath.Sqrt(200*intensity)), coneBias: 1}
	if intensity == 0 || !v.Frustum.HitsSphere(l.position, l.reach) {
		return l, false
	}
	l.color = scaled(color, intensity)
	if p.Cone > 0 {
		outer, inner := fmath.Cos(min(p.Cone, fmath.Pi)), fmath.Cos(min(positiveOr(p.InnerCone, 0), p.Cone, fmath.Pi))
		l.direction, l.coneScale = at.Basis[2].Normalize().Scale(-1), 1/max(inner-outer, 1e-4)
		l.coneBias = -outer * l.coneScale
	}
	return l, true
}

// depthBands returns a and b such that a depth's band is a × log2(depth) + b. lights.wgsl does the same.
func (v *View) depthBands() (a, b float32) {
	from := max(v.Near, v.Far/20_000)
	a = lightBins / log2(v.Far/from)
	return a, -a * log2(from)
}

func log2(x float32) float32 { return fmath.Log(x) / 0.69314718 }

func (t *lightTable) fill(v *View, lamps []lamp) {
	clear(t.bins[:])
	copy(t.lights[:], lamps)
	toView := v.Rotation.Inverse()
	a, b := v.depthBands()
	for i, l := range lamps {
		at := toView.Rotate(l.position)
		nearest, farthest := max(-at.Z-l.reach, v.Near), max(-at.Z+l.reach, v.Near)
		large, small := v.PixelsPerMeter(nearest), v.PixelsPerMeter(farthest)
		across := func(center, pixels float32) [2]float32 {
			low, high := center-l.reach, center+l.reach
			return [2]float32{(min(low*large, low*small)/pixels + 0.5) * lightBins, (max(high*large, high*small)/pixels + 0.5) * lightBins}
		}
		for axis, span := range [3][2]float32{across(at.X, v.Size.X), across(at.Y, v.Size.Y), {a*log2(nearest) + b, a*log2(farthest) + b}} {
			// The margin is for the GPU's own rounding.
			for bin := binOf(span[0] - 0.01); bin <= binOf(span[1]+0.01); bin++ {
				t.bins[axis][bin][i/32] |= 1 << (i % 32)
			}
		}
	}
}

func binOf(x float32) int {
	if !(x > 0) {
		return 0
	}
	return int(min(x, lightBins-1))
}
