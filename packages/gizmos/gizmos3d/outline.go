package gizmos3d

import "math"

// trace adds a mark's lines.
func (t *tracer) trace(m *mark) {
	at, size := t.place(m.at), spot{float64(m.size.X), float64(m.size.Y), float64(m.size.Z)}
	switch m.form {
	case line:
		t.line(at, t.place(m.to), m, 0)
	case arrow:
		t.arrow(at, t.place(m.to), m)
	case box:
		if !t.hidden(at, size.length()/2, m) {
			t.box(at, size, m)
		}
	case circle:
		if !t.hidden(at, size[0], m) {
			axes := t.basis(m.turn)
			t.circle(at, axes[0], axes[2], size[0], m)
		}
	case sphere:
		if !t.hidden(at, size[0], m) {
			t.sphere(at, size[0], m)
		}
	case grid:
		t.grid(at, size[0], size[1], m)
	}
}

// sight returns the direction from the eye to a spot, of any length.
func (t *tracer) sight(to spot) spot {
	if t.spread == 0 {
		return spot{0, 0, 1}
	}
	return to
}

func (t *tracer) arrow(tail, tip spot, m *mark) {
	t.line(tail, tip, m, 0)
	back := tail.plus(tip, -1)
	side := back.cross(t.sight(tip))
	if side.length() == 0 {
		return
	}
	// The barbs lie in the plane that faces the eye, so the head keeps its shape however the arrow points.
	flat := t.sight(tip).cross(side)
	head := min(float64(6+2*m.width)*t.pixel(tip), back.dot(flat)/flat.length()/2)
	base := tip.plus(flat, head/flat.length())
	t.line(tip, base.plus(side, head/2/side.length()), m, 0)
	t.line(tip, base.plus(side, -head/2/side.length()), m, 0)
}

func (t *tracer) box(center, size spot, m *mark) {
	axes := t.basis(m.turn)
	var corners [8]spot
	for i := range corners {
		corners[i] = center
		for a, axis := range axes {
			corners[i] = corners[i].plus(axis, size[a]*(float64(i>>a&1)-0.5))
		}
	}
	for i, corner := range corners {
		for _, bit := range [...]int{1, 2, 4} {
			if i&bit == 0 {
				t.line(corner, corners[i|bit], m, 0)
			}
		}
	}
}

func (t *tracer) circle(center, x, y spot, radius float64, m *mark) {
	// With n sides, the middle of each is π²r/2n² inside the circle. These keep that to a fifth of a pixel.
	pixels := radius / t.pixel(center.plus(spot{0, 0, 1}, -radius))
	if !(pixels >= 0) {
		return
	}
	sides := int(min(max(5*math.Sqrt(pixels), 8), 256))
	sin, cos := math.Sincos(2 * math.Pi / float64(sides))
	u, v := radius, 0.0
	from := center.plus(x, u)
	for range sides {
		u, v = u*cos-v*sin, u*sin+v*cos
		to := center.plus(x, u).plus(y, v)
		t.line(from, to, m, joined)
		from = to
	}
}

func (t *tracer) sphere(center spot, radius float64, m *mark) {
	axes := t.basis(m.turn)
	for i, axis := range axes {
		t.circle(center, axis, axes[(i+1)%3], radius, m)
	}
	// In perspective, the outline is nearer and smaller than a great circle. From inside there is none.
	sight, part := t.sight(center), 0.0
	if t.spread != 0 {
		part = radius * radius / center.dot(center)
	}
	x := sight.cross(spot{0, 1, 0})
	if !(part < 1) || x.length() == 0 {
		return
	}
	y := sight.cross(x)
	t.circle(center.plus(center, -part), spot{}.plus(x, 1/x.length()), spot{}.plus(y, 1/y.length()), radius*math.Sqrt(1-part), m)
}

func (t *tracer) grid(center spot, cell, cells float64, m *mark) {
	axes, half := t.basis(m.turn), cell*cells/2
	for _, way := range [2][2]spot{{axes[0], axes[2]}, {axes[2], axes[0]}} {
		for i := range int(cells) + 1 {
			middle := center.plus(way[0], float64(i)*cell-half)
			t.line(middle.plus(way[1], -half), middle.plus(way[1], half), m, 0)
		}
	}
}
