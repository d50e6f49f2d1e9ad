// Package cottage builds the shapes of small timber-framed houses, as plain data.
package cottage

import (
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/core/geom3"
)

// Styles is how many different cottages there are.
const Styles = 4

// Footing is how far the foundation goes below the floor, in metres, so that it meets sloping ground.
const Footing = 2.5

// Stuff is what a face is made of. The shader draws a pattern for each.
type Stuff uint8

// The stuffs.
const (
	Plaster Stuff = iota
	Timber
	Tiles
	Thatch
	Stone
	Glass
)

// A Face is a flat quad, counter-clockwise from outside as the corners 0, 1, 2 and 2, 1, 3.
type Face struct {
	Corners [4]geom3.Vec3
	// UVs are in metres, and not negative.
	UVs    [4]geom.Vec2
	Normal geom3.Vec3
	Color  core.Color
	Stuff  Stuff
}

// A Cottage stands on the origin with its door towards +Z. From afar, only the first Least faces matter.
type Cottage struct {
	Faces []Face
	Least int
}

// A wing is a box with a pitched roof, whose ridge runs along its own X.
type wing struct {
	centre, along       geom3.Vec3
	length, depth, wall float32
	door                bool
}

type style struct {
	wings                 []wing
	pitch                 float32
	plaster, roof, joiner core.Color
	roofing               Stuff
}

type builder struct {
	style
	shell, trim []Face
}

func vec(x, y, z float32) geom3.Vec3 { return geom3.Vec3{X: x, Y: y, Z: z} }

// Build returns one of the [Styles].
func Build(which int) Cottage {
	east, north := vec(1, 0, 0), vec(0, 0, -1)
	b := builder{style: [Styles]style{
		{[]wing{{vec(0, 0, 0), east, 8.4, 5.4, 3, true}}, 1.05, core.RGB(220, 208, 182), core.RGB(140, 114, 72), core.RGB(58, 98, 84), Thatch},
		{[]wing{{vec(0, 0, 0), east, 7.6, 5.6, 5.4, true}}, 0.95, core.RGB(222, 212, 192), core.RGB(138, 72, 52), core.RGB(62, 88, 128), Tiles},
		{
			[]wing{{vec(0, 0, -0.8), east, 9, 5, 3.2, true}, {vec(2.7, 0, 1.4), north, 4.6, 3.8, 3.2, false}},
			1, core.RGB(214, 186, 134), core.RGB(116, 66, 50), core.RGB(70, 96, 60), Tiles,
		},
		{[]wing{{vec(0, 0, 0), east, 6.4, 4.8, 3, true}}, 0.9, core.RGB(212, 204, 194), core.RGB(84, 90, 104), core.RGB(140, 50, 44), Tiles},
	}[which]}
	for _, w := range b.wings {
		b.build(w)
	}
	w := b.wings[0]
	top := w.wall + w.depth/2*b.pitch + 1.1
	at := w.centre.Add(vec(0.9-w.length/2, 0, -0.5))
	box(&b.shell, at.Add(vec(0, top-1.4, 0)), vec(0.42, 0, 0), vec(0, 1.4, 0), vec(0, 0, 0.42), core.RGB(150, 138, 126), Stone)
	box(&b.trim, at.Add(vec(0, top, 0)), vec(0.52, 0, 0), vec(0, 0.08, 0), vec(0, 0, 0.52), core.RGB(96, 90, 86), Plaster)
	return Cottage{Faces: append(b.shell, b.trim...), Least: len(b.shell)}
}

func (b *builder) build(w wing) {
	front, up := w.along.Cross(vec(0, 1, 0)), vec(0, 1, 0)
	box(&b.shell, w.centre.Add(up.Scale((0.6-Footing)/2)), w.along.Scale(w.length/2+0.12), up.Scale((0.6+Footing)/2), front.Scale(w.depth/2+0.12), core.RGB(142, 136, 126), Stone)
	rise := w.depth / 2 * b.pitch
	for _, sign := range []float32{1, -1} {
		along, out := w.along.Scale(sign), front.Scale(sign)
		b.wall(w.centre.Add(out.Scale(w.depth/2)), along, w.length, w.wall, w.door && sign > 0)
		end := w.centre.Add(along.Scale(w.length / 2))
		b.wall(end, out.Scale(-1), w.depth, w.wall, false)

		eaves, peak := end.Add(up.Scale(w.wall)), end.Add(up.Scale(w.wall+rise))
		b.shell = append(b.shell, face([4]geom3.Vec3{eaves.Add(out.Scale(w.depth / 2)), eaves.Sub(out.Scale(w.depth / 2)), peak, peak}, b.plaster, Plaster))
		b.beam(eaves, peak, along)
		b.beam(eaves.Add(out.Scale(w.depth/4)).Add(up.Scale(rise/2)), eaves.Sub(out.Scale(w.depth/4)).Add(up.Scale(rise/2)), along)

		thick := float32(0.09)
		if b.roofing == Thatch {
			thick = 0.24
		}
		slope := up.Scale(rise).Sub(out.Scale(w.depth / 2))
		climb := slope.Normalize()
		normal := along.Cross(climb)
		middle := w.centre.Add(up.Scale(w.wall + rise/2)).Add(out.Scale(w.depth / 4)).Add(normal.Scale(thick)).Add(climb.Scale(thick - 0.3))
		box(&b.shell, middle, along.Scale(w.length/2+0.5+0.01*sign), climb.Scale(slope.Length()/2+0.3+thick*0.9), normal.Scale(thick), b.roof, b.roofing)
	}
}

// wall adds a wall, with its frame and openings. Seen from outside, right runs along it.
func (b *builder) wall(foot, right geom3.Vec3, width, height float32, door bool) {
	up := vec(0, 1, 0)
	out := right.Cross(up)
	at := func(x, y float32) geom3.Vec3 { return foot.Add(right.Scale(x)).Add(up.Scale(y)) }
	b.shell = append(b.shell, panel(at(0, height/2), right.Scale(width/2), up.Scale(height/2), b.plaster, Plaster))
	bays := int(width/3.4)*2 + 1
	bay, storeys := (width-0.16)/float32(bays), int(height/2.6)
	for i := range bays + 1 {
		x := (float32(i) - float32(bays)/2) * bay
		b.beam(at(x, 0.6), at(x, height), out)
	}
	for storey := range storeys {
		floor, ceiling := 0.6+float32(storey)*(height-0.7)/float32(storeys), 0.6+float32(storey+1)*(height-0.7)/float32(storeys)
		b.beam(at(-width/2, ceiling), at(width/2, ceiling), out.Scale(1.2))
		for i := range bays {
			x := (float32(i) - float32(bays-1)/2) * bay
			switch {
			case door && storey == 0 && i == (bays-1)/2-len(b.wings)+1:
				box(&b.shell, at(x, 1.4), right.Scale(0.52), up.Scale(1.05), out.Scale(0.16), b.joiner, Timber)
				box(&b.trim, at(x, -0.6).Add(out.Scale(0.5)), right.Scale(0.8), up.Scale(0.95), out.Scale(0.5), core.RGB(150, 146, 138), Stone)
			case bays == 3 && (i == 1) != door || bays != 3 && i%2 == 1 != (door && len(b.wings) > 1):
				b.window(at(x, floor+1.2), right, out)
			case x < 0:
				b.beam(at(x-bay/2, floor), at(x+bay/2, ceiling), out.Scale(0.8))
			default:
				b.beam(at(x+bay/2, floor), at(x-bay/2, ceiling), out.Scale(0.8))
			}
		}
	}
}

func (b *builder) window(at, right, out geom3.Vec3) {
	up := vec(0, 1, 0)
	b.shell = append(b.shell, panel(at.Add(out.Scale(0.05)), right.Scale(0.42), up.Scale(0.5), core.RGB(226, 220, 206), Glass))
	for _, side := range []float32{-0.6, 0.6} {
		b.trim = append(b.trim, panel(at.Add(right.Scale(side)).Add(out.Scale(0.1)), right.Scale(0.18), up.Scale(0.52), b.joiner, Timber))
	}
	box(&b.trim, at.Add(up.Scale(-0.55)), right.Scale(0.55), up.Scale(0.05), out.Scale(0.16), core.RGB(78, 56, 40), Timber)
}

// beam lays a timber on a wall that faces out. Those that cross stand out by different lengths, so that they do not flicker.
func (b *builder) beam(from, to, out geom3.Vec3) {
	length := to.Sub(from).Scale(0.5)
	b.trim = append(b.trim, panel(from.Add(length).Add(out.Scale(0.04)), length.Cross(out).Normalize().Scale(0.09), length, core.RGB(78, 56, 40), Timber))
}

func box(faces *[]Face, centre, x, y, z geom3.Vec3, color core.Color, stuff Stuff) {
	for _, f := range [6][3]geom3.Vec3{{z, x, y}, {z.Scale(-1), x.Scale(-1), y}, {x, z.Scale(-1), y}, {x.Scale(-1), z, y}, {y, x, z.Scale(-1)}, {y.Scale(-1), x, z}} {
		*faces = append(*faces, panel(centre.Add(f[0]), f[1], f[2], color, stuff))
	}
}

func panel(centre, right, up geom3.Vec3, color core.Color, stuff Stuff) Face {
	low, high := centre.Sub(up), centre.Add(up)
	return face([4]geom3.Vec3{low.Sub(right), low.Add(right), high.Sub(right), high.Add(right)}, color, stuff)
}

func face(corners [4]geom3.Vec3, color core.Color, stuff Stuff) Face {
	right := corners[1].Sub(corners[0]).Normalize()
	f := Face{Corners: corners, Normal: right.Cross(corners[2].Sub(corners[0])).Normalize(), Color: color, Stuff: stuff}
	for i, c := range corners {
		c = c.Sub(corners[0])
		f.UVs[i] = geom.Vec2{X: max(c.Dot(right), 0), Y: max(c.Dot(f.Normal.Cross(right)), 0)}
	}
	return f
}
