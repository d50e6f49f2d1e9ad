// Package bones samples and mixes clips, and works out the poses of a tree of bones.
package bones

import (
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
)

// A Pose scales, then turns, then moves.
type Pose struct {
	Position geom.Vec2
	Angle    float32
	Scale    geom.Vec2
}

// Hand is -1 for a pose that mirrors, and otherwise 1.
func (p Pose) Hand() float32 {
	if p.Scale.X < 0 != (p.Scale.Y < 0) {
		return -1
	}
	return 1
}

// A Frame is a pose with its sine and cosine worked out.
type Frame struct {
	Pose
	Sin, Cos float32
}

// Identity returns the frame that changes nothing.
func Identity() Frame { return Frame{Pose: Pose{Scale: geom.Vec2{X: 1, Y: 1}}, Cos: 1} }

// FrameOf returns a pose's frame.
func FrameOf(p Pose) Frame {
	sin, cos := fmath.SinCos(p.Angle)
	return Frame{p, sin, cos}
}

// Apply takes a point out of the frame's space.
func (f *Frame) Apply(p geom.Vec2) geom.Vec2 {
	x, y := float32(p.X*f.Scale.X), float32(p.Y*f.Scale.Y)
	return geom.Vec2{X: f.Position.X + (float32(x*f.Cos) - float32(y*f.Sin)), Y: f.Position.Y + (float32(x*f.Sin) + float32(y*f.Cos))}
}

// Local takes a point into the frame's space. Under a scale of zero it is not finite.
func (f *Frame) Local(p geom.Vec2) geom.Vec2 {
	p = p.Sub(f.Position)
	return geom.Vec2{X: (float32(p.X*f.Cos) + float32(p.Y*f.Sin)) / f.Scale.X, Y: (float32(p.Y*f.Cos) - float32(p.X*f.Sin)) / f.Scale.Y}
}

// A Bone is a node of a [Tree].
type Bone struct {
	// Parent is -1 for a root. The bone's descendants are those after it and before End.
	Parent, End int
	Rest        Pose
	Length      float32
	// Min and Max bound the turn from rest that constraints give it, if it is Limited.
	Min, Max float32
	Limited  bool
}

// A Tree holds bones depth first.
type Tree []Bone

// An Offset is how far a bone is from rest. The zero Offset is at rest, so Grow is the factor of its scale less one.
type Offset struct {
	Move, Grow geom.Vec2
	Turn       float32
}

// Place works out the frames of the bones from first up to end. Nothing is sheared, so turning a bone moves
// its descendants rigidly at any scale, which is what keeps the constraints exact.
func (t Tree) Place(frames []Frame, offsets []Offset, first, end int) {
	root := Identity()
	for i := first; i < end; i++ {
		b, o, f, above := &t[i], &offsets[i], &frames[i], &root
		if b.Parent >= 0 {
			above = &frames[b.Parent]
		}
		f.Position = above.Apply(b.Rest.Position.Add(o.Move))
		f.Angle = above.Angle + float32(above.Hand()*(b.Rest.Angle+o.Turn))
		f.Scale = above.Scale.Mul(b.Rest.Scale).Mul(geom.Vec2{X: 1 + o.Grow.X, Y: 1 + o.Grow.Y})
		f.Sin, f.Cos = fmath.SinCos(f.Angle)
	}
}

// Tip returns the far end of a bone.
func (t Tree) Tip(frames []Frame, i int) geom.Vec2 { return frames[i].Apply(geom.Vec2{X: t[i].Length}) }

// Hand is -1 if a bone turns the other way than its own angle says, since its parent is mirrored; and otherwise 1.
func (t Tree) Hand(frames []Frame, i int) float32 {
	if t[i].Parent < 0 {
		return 1
	}
	return frames[t[i].Parent].Hand()
}
