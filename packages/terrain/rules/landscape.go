package rules

import "math"

// A landscape is a world's numbers, bounded and ready for use.
type landscape struct {
	seed                         uint64
	shrink, relief               float64
	sea, mountains, warmth, rain float64
}

func (w World) landscape() landscape {
	return landscape{
		seed:   stir(stir(stir(w.Seed + strideX))),
		shrink: 1 / factor(w.Size, 0.5, 8), relief: factor(w.Relief, 0.01, 2),
		sea: leaning(w.Sea), mountains: leaning(w.Mountains), warmth: leaning(w.Warmth), rain: leaning(w.Rain),
	}
}

func factor(x float32, lo, hi float64) float64 {
	if !(x > 0) {
		return 1
	}
	return min(max(float64(x), lo), hi)
}

func leaning(x float32) float64 {
	if math.IsNaN(float64(x)) {
		return 0
	}
	return min(max(float64(x), -1), 1)
}

// The fields of noise. Those with octaves take the numbers that follow.
const (
	warpField = iota * 8
	landField
	hillField
	rangeField
	peakField
	gullyField
	bumpField
	moistureField
	temperatureField
)

// vertex returns the vertex in a column and a row of the whole world's grid.
func (l *landscape) vertex(i, j int64) vertex {
	x, z := float64(float64(i*Spacing)*l.shrink), float64(float64(j*Spacing)*l.shrink)
	// Looking the large shapes up a little way off bends them, and hides the lattice.
	bend := noise(l.seed, warpField, x, z, 1.0/760)
	bentX, bentZ := x+float64(bend.dz*42000), z-float64(bend.dx*42000)

	ground, wildness := l.shape(bentX, bentZ)
	height, gully := l.erode(x, z, ground, wildness)
	bumps := float64(noise(l.seed, bumpField, x, z, 1.0/37).v*0.7) + float64(noise(l.seed, bumpField+1, x, z, 1.0/11).v*0.16)
	height += float64(bumps * (1 + float64(3*wildness)))
	// Waves level the shore.
	height = float64(height * between(0.42, 1, smoothStep(0, 14, math.Abs(height))))

	moisture := 0.47 + float64(0.4*l.rain) + float64(0.1*gully) + float64(0.1*(1-smoothStep(0, 9, height))) +
		float64(0.34*noise(l.seed, moistureField, bentX, bentZ, 1.0/830).v) +
		float64(0.2*noise(l.seed, moistureField+1, bentX, bentZ, 1.0/210).v) + float64(0.07*bumps)
	temperature := 0.63 + float64(0.5*l.warmth) - float64(max(height, 0)*(1.0/480)) - float64(0.05*gully) + float64(0.02*bumps) +
		float64(0.16*noise(l.seed, temperatureField, x, z, 1.0/4700).v)
	return vertex{float32(height * l.relief), quantized(moisture), quantized(temperature)}
}

func quantized(x float64) uint8 { return uint8(float64(min(max(x, 0), 1)*255) + 0.5) }

// shape returns the land before the rain has cut into it, and how mountainous it is, from 0 to 1.
func (l *landscape) shape(x, z float64) (ground sloped, wildness float64) {
	land := sloped{v: 0.24 - float64(0.75*l.sea)}.
		plus(0.75, noise(l.seed, landField, x, z, 1.0/2900)).
		plus(0.5, noise(l.seed, landField+1, x, z, 1.0/1050))
	hills := sloped{}.
		plus(24, noise(l.seed, hillField, x, z, 1.0/410)).
		plus(7.5, noise(l.seed, hillField+1, x, z, 1.0/155))
	ground = hills.times(sloped{v: 0.55}.plus(0.6, land.step(0, 0.7))).plus(46, land)

	ranges := sloped{v: float64(0.9 * l.mountains)}.plus(1, noise(l.seed, rangeField, x, z, 1.0/2300)).plus(0.4, land).
		step(0.02, 0.72).times(land.step(-0.25, 0.35))
	if l.mountains < 0 {
		ranges = sloped{}.plus(1+l.mountains, ranges)
	}
	if ranges.v == 0 {
		return ground, 0
	}
	main, spurs := noise(l.seed, peakField, x, z, 1.0/1350).crest(), noise(l.seed, peakField+1, x, z, 1.0/520).crest()
	peaks := main.times(main).times(sloped{v: 0.62}.plus(0.48, spurs.times(spurs)))
	return ground.plus(400, peaks.times(ranges)), ranges.v
}

// erode cuts gullies down the slopes, each size following the flanks of the last, so that they branch. It returns the
// height, and how far down a gully the place lies, from about -1 on a rib to 1.
func (l *landscape) erode(x, z float64, ground sloped, wildness float64) (height, gully float64) {
	const gentle = 0.05 // a slope that the rain leaves alone
	frequency, depth, weight := 1.0/190, between(3, 17, wildness), 0.6
	for octave := range uint64(4) {
		slope := math.Sqrt(float64(ground.dx*ground.dx) + float64(ground.dz*ground.dz))
		if slope <= gentle {
			break
		}
		strength := smoothStep(gentle, 0.55, slope)
		cut := furrows(l.seed, gullyField+octave, x, z, frequency, ground.dz/slope, -ground.dx/slope)
		ground = ground.plus(float64(depth*strength), cut)
		gully -= float64(weight * strength * cut.v)
		frequency, depth, weight = frequency*2.13, depth*0.4, weight*0.75
	}
	return ground.v, gully
}
