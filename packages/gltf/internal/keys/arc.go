package keys

import "github.com/weft-engine/weft/core/geom3"

// An arc is spherical interpolation at one part of the way, which many channels share.
//
// An end's weight, sin(tθ)/sin θ, is a power series in cos θ - 1, and the arc holds the first terms for each end.
type arc struct {
	part     float32
	from, to [5]float32
}

func (a *arc) set(part float32) {
	series := func(terms *[5]float32, t float32) {
		terms[0] = t
		for i := 1; i < len(terms); i++ {
			terms[i] = float32(terms[i-1]*(float32(t*t)-float32(i*i))) / float32(i*(2*i+1))
		}
	}
	a.part = part
	series(&a.from, 1-part)
	series(&a.to, part)
}

func sum(terms *[5]float32, x float32) float32 {
	return terms[0] + float32(x*(terms[1]+float32(x*(terms[2]+float32(x*(terms[3]+float32(x*terms[4])))))))
}

// between is [geom3.Quat.Slerp] for turns of length 1. It needs no sine for those that are within 50 degrees of each other.
func (a *arc) between(q, o geom3.Quat) geom3.Quat {
	x := float32(q.X*o.X) + float32(q.Y*o.Y) + float32(q.Z*o.Z) + float32(q.W*o.W) - 1
	if x < -0.1 {
		return q.Slerp(o, a.part)
	}
	from, to := sum(&a.from, x), sum(&a.to, x)
	return geom3.Quat{
		X: float32(q.X*from) + float32(o.X*to), Y: float32(q.Y*from) + float32(o.Y*to),
		Z: float32(q.Z*from) + float32(o.Z*to), W: float32(q.W*from) + float32(o.W*to),
	}
}
