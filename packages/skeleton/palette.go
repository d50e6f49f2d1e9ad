package skeleton

import (
	"errors"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/render/gpu"
	"github.com/weft-engine/weft/systems/transform"
)

// past holds a posture's bones as they were before the last tick.
type past struct{ bones []transform.Pose }

type remembered struct {
	Posture []posture `weft:"read"`
	Past    []past
}

func remember(q *archetypes.Query[remembered]) {
	for c := range q.Chunks() {
		for i := range c.Past {
			c.Past[i].bones = append(c.Past[i].bones[:0], c.Posture[i].Bones...)
		}
	}
}

type shown struct {
	Posture *posture `weft:"read"`
	Past    *past    `weft:"read,optional"`
}

// before returns the bones to blend from, or nil.
func (s shown) before(r *Rig) []transform.Pose {
	if s.Past == nil || len(s.Past.bones) != len(r.tree) {
		return nil
	}
	return s.Past.bones
}

// bounds holds the skeleton in both ticks. A skinned vertex lies among the places that its bones give it, and so inside.
func (s shown) bounds(k *kept) geom.Rect {
	own := max(k.model.radii[0], 0)
	bounds, before := geom.Rect{}.Grow(geom.Vec2{X: own, Y: own}), s.before(k.rig)
	include := func(p transform.Pose, radius float32) {
		stretch := fmath.Abs(p.Scale.X)
		if y := fmath.Abs(p.Scale.Y); y > stretch {
			stretch = y
		}
		radius = float32(radius * stretch)
		// The built-in min and max are slower, for the sake of NaN.
		if x := p.Position.X - radius; x < bounds.Min.X {
			bounds.Min.X = x
		}
		if x := p.Position.X + radius; x > bounds.Max.X {
			bounds.Max.X = x
		}
		if y := p.Position.Y - radius; y < bounds.Min.Y {
			bounds.Min.Y = y
		}
		if y := p.Position.Y + radius; y > bounds.Max.Y {
			bounds.Max.Y = y
		}
	}
	for i, radius := range k.model.radii[1:] {
		if radius >= 0 {
			if include(s.Posture.bone(k.rig, i), radius); before != nil {
				include(before[i], radius)
			}
		}
	}
	return bounds
}

// fill blends bones as transforms are blended, so that an entity in a socket stays on its bone.
func (s shown) fill(into []matrix, r *Rig, blend float32) {
	into[0] = matrix{x: geom.Vec2{X: 1}, y: geom.Vec2{Y: 1}}
	before := s.before(r)
	for i := range r.tree {
		p := s.Posture.bone(r, i)
		if before != nil && blend < 1 {
			was := &before[i]
			p.Position, p.Scale = p.Position.Lerp(was.Position, 1-blend), p.Scale.Lerp(was.Scale, 1-blend)
			p.Angle -= float32(fmath.WrapAngle(p.Angle-was.Angle) * (1 - blend))
		}
		sin, cos := fmath.SinCos(p.Angle)
		into[i+1] = matrix{geom.Vec2{X: cos, Y: sin}.Scale(p.Scale.X), geom.Vec2{X: -sin, Y: cos}.Scale(p.Scale.Y), p.Position}
	}
}

// A matrix is a mat3x2f: a bone's axes and its origin.
type matrix struct{ x, y, origin geom.Vec2 }

const matrixBytes = 24

var errFull = errors.New("it is not drawn, since this GPU's room for skeletons is full")

// A palette holds every drawn skeleton's bones.
type palette struct {
	matrices []matrix
	most     int
	// free lists the starts of unused stretches, by their length.
	free map[int][]int
	// The matrices from low up to high may have changed.
	low, high int
	buffer    *gpu.Buffer
}

// take returns the start of a stretch, or -1 if there is no room.
func (p *palette) take(count int) int {
	if free := p.free[count]; len(free) > 0 {
		p.free[count] = free[:len(free)-1]
		return free[len(free)-1]
	} else if len(p.matrices)+count > p.most {
		return -1
	}
	p.matrices = append(p.matrices, make([]matrix, count)...)
	return len(p.matrices) - count
}

func (p *palette) give(first, count int) {
	if p.free == nil {
		p.free = map[int][]int{}
	}
	if first >= 0 {
		p.free[count] = append(p.free[count], first)
	}
}

func (p *palette) change(first, count int) []matrix {
	if p.high == 0 {
		p.low = first
	}
	p.low, p.high = min(p.low, first), max(p.high, first+count)
	return p.matrices[first:][:count]
}

// send needs to keep nothing when the buffer grows, since each frame fills in all the skeletons that it draws.
func (p *palette) send(device *gpu.Device) (err error) {
	if p.high == 0 {
		return nil
	}
	if p.buffer == nil || p.buffer.Size() < p.high*matrixBytes {
		p.buffer.Release()
		if p.buffer, err = device.NewBuffer("skeleton bones", min(2*len(p.matrices), p.most)*matrixBytes, gpu.StorageBuffer); err != nil {
			return err
		}
	}
	p.buffer.Write(p.low*matrixBytes, gpu.Bytes(p.matrices[p.low:p.high]))
	p.low, p.high = 0, 0
	return nil
}
