package sheets

import (
	"cmp"
	"math"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/sprite"
)

// Shown is the component, which comes with an [Animator], that says what is on the sprite.
//
// To put a trimmed frame in its place, an animator must write the sprite's width, height and pivot. What the game writes
// there, before or later, is kept here, and taken to be for the whole frame. A pivot of zero leaves it to the frame.
type Shown struct {
	Frame   int32   `weft:"readonly" doc:"The frame's number in the sheet."`
	Asked   Framing `doc:"What the game has asked for, for the whole frame."`
	Written Framing `weft:"readonly" doc:"What the animator last wrote to the sprite."`
	Hid     bool    `weft:"readonly" doc:"Whether the sprite has been hidden until its sheet arrives."`
}

// Framing holds the fields of a sprite that size and place it.
type Framing struct {
	Width  float32   `weft:"min=0" doc:"In units; zero takes the frame's, or keeps its shape."`
	Height float32   `weft:"min=0" doc:"In units; zero takes the frame's, or keeps its shape."`
	Pivot  geom.Vec2 `doc:"From the centre, in parts of the size; zero takes the frame's."`
}

// await keeps a sprite with no image from showing as a white square while its sheet loads.
func await(e archetypes.Entity, a Animator, sheets *assets.Of[Sheet], shown *archetypes.Accessor[Shown], sprites *archetypes.Accessor[sprite.Sprite]) {
	if a.Sheet == 0 {
		return
	}
	sheets.Request(a.Sheet)
	if s, _ := sprites.Get(e); s.Image == 0 && !s.Hidden {
		now, _ := shown.Get(e)
		s.Hidden, now.Hid = true, true
		_, _ = sprites.Set(e, s), shown.Set(e, now) // An animator requires both.
	}
}

// whole returns the units in a pixel of a frame, and its pivot in pixels from the top left.
func (asked Framing) whole(f *Frame) (unit, pivot geom.Vec2) {
	unit = geom.Vec2{X: asked.Width / f.Whole.X, Y: asked.Height / f.Whole.Y}
	switch {
	case unit == geom.Vec2{}:
		unit = geom.Vec2{X: 1 / f.Scale, Y: 1 / f.Scale}
	case unit.X == 0:
		unit.X = unit.Y
	case unit.Y == 0:
		unit.Y = unit.X
	}
	if pivot = asked.Pivot; pivot == (geom.Vec2{}) {
		pivot = *f.Pivot
	}
	return unit, geom.Vec2{X: 0.5 + pivot.X, Y: 0.5 - pivot.Y}.Mul(f.Whole)
}

// signed moves a number by too little to see, so that a round one which the game writes over it is seen to be a change.
func signed(n float32) float32 { return math.Float32frombits(math.Float32bits(cmp.Or(n, 1e-9)) | 1) }

// put shows a frame, and reports whether that has changed anything.
func (now *Shown) put(s *sprite.Sprite, number int, f *Frame) bool {
	was := *now
	found := Framing{s.Width, s.Height, s.Pivot}
	for _, n := range [...][3]*float32{
		{&now.Asked.Width, &found.Width, &was.Written.Width}, {&now.Asked.Height, &found.Height, &was.Written.Height},
		{&now.Asked.Pivot.X, &found.Pivot.X, &was.Written.Pivot.X}, {&now.Asked.Pivot.Y, &found.Pivot.Y, &was.Written.Pivot.Y},
	} {
		if *n[1] != *n[2] {
			*n[0] = *n[1]
		}
	}
	now.Frame, now.Written = int32(number), now.Asked
	if size := f.trimmed(); size != f.Whole || f.Offset != (geom.Vec2{}) || f.Scale != 1 {
		unit, pivot := now.Asked.whole(f)
		pivot = pivot.Sub(f.Offset)
		now.Written = Framing{
			signed(size.X * unit.X), signed(size.Y * unit.Y), geom.Vec2{X: signed(pivot.X/size.X - 0.5), Y: signed(0.5 - pivot.Y/size.Y)},
		}
	} else if centre := (geom.Vec2{}); now.Asked.Pivot == centre && *f.Pivot != centre {
		now.Written.Pivot = geom.Vec2{X: signed(f.Pivot.X), Y: signed(f.Pivot.Y)}
	}
	if found == now.Written && s.Image == f.Image && s.Region == f.Region && s.Rotated == f.Rotated {
		return *now != was
	}
	s.Image, s.Region, s.Rotated = f.Image, f.Region, f.Rotated
	s.Width, s.Height, s.Pivot = now.Written.Width, now.Written.Height, now.Written.Pivot
	return true
}

// Box returns where a slice of the frame that an entity shows lies in the entity's own space, with its size, pivot and flips.
// It reports false if that frame has no such slice.
func (s *Sheet) Box(slice string, now Shown, on sprite.Sprite) (geom.Rect, bool) {
	if now.Frame < 0 || int(now.Frame) >= len(s.frames) {
		return geom.Rect{}, false
	}
	f := &s.frames[now.Frame]
	for i := range f.Slices {
		if f.Slices[i].Name != slice {
			continue
		}
		unit, pivot := now.Asked.whole(f)
		if on.FlipX {
			unit.X = -unit.X
		}
		if !on.FlipY {
			unit.Y = -unit.Y
		}
		b := f.Slices[i].Bounds
		return geom.Bounds([]geom.Vec2{b.Min.Sub(pivot).Mul(unit), b.Max.Sub(pivot).Mul(unit)}), true
	}
	return geom.Rect{}, false
}
