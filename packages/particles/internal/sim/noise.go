package sim

// Hash scrambles a number, with the steps of a PCG generator. random.wgsl has its twin.
func Hash(x uint32) uint32 {
	x = x*747796405 + 2891336453
	x = (x>>(x>>28+4) ^ x) * 277803737
	return x>>22 ^ x
}

// The draws of a particle. The shaders have the same numbers, and more for its looks.
const (
	drawLife = iota
	drawSpeed
	drawHeading
	drawAcross
	drawAlong
)

// random returns one of a particle's numbers, from 0 up to 1. It depends on nothing that was drawn before.
func random(key, draw uint32) float32 { return unit(Hash(key + draw*0x9e3779b9)) }

func unit(bits uint32) float32 { return float32(int32(bits>>8)) / (1 << 24) }

// swirl is a flow of about unit strength. It is the curl of a noise, so it neither gathers particles nor thins them out.
// Two layers slide over each other at an angle, which hides their grids.
func swirl(x, y, time float32) (flowX, flowY float32) {
	ax, ay := slope(x+time, y+0.4*time)
	bx, by := slope(1.2*x+0.9*y-time+17.5, 1.2*y-0.9*x+0.3*time)
	return 1.5*ay + 0.6*bx + 0.8*by, -1.5*ax - 0.8*bx + 0.6*by
}

// slope is the gradient of a smooth noise with a random height at each whole point.
func slope(x, y float32) (dx, dy float32) {
	column, u := cell(x)
	row, v := cell(y)
	const up = 0x9e3779b9
	corner := column + row*up
	a, b, c, d := unit(Hash(corner)), unit(Hash(corner+1)), unit(Hash(corner+up)), unit(Hash(corner+up+1))
	twist := a - b - c + d
	return 6 * u * (1 - u) * (b - a + twist*v*v*(3-2*v)), 6 * v * (1 - v) * (c - a + twist*u*u*(3-2*u))
}

func cell(x float32) (index uint32, within float32) {
	const far = 1 << 30
	if !(x > -far && x < far) {
		return 0, 0
	}
	whole := int32(x)
	if float32(whole) > x {
		whole--
	}
	return uint32(whole), x - float32(whole)
}
