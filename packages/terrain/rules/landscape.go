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

// The large shapes of the land change slowly and cost the most, so they are worked out only at knots, which are this many
// vertices apart: 2 to the power of knotShift.
const (
	knotShift = 2
	knotCells = 1 << knotShift
)

// A knot is the land at one place, before the rain has cut into it.
type knot struct {
	ground                sloped
	wildness              float64 // how mountainous it is, from 0 to 1
	moisture, temperature float64
}

// knot returns the knot in a column and a row of the whole world's knots.
func (l *landscape) knot(i, j int64) (k knot) {
	x, z := l.place(i*knotCells), l.place(j*knotCells)
	// Looking the shapes up a little way off bends them, and hides the lattice.
	bentX := sloped{x, 1, 0}.plus(95, noise(l.seed, warpField, x, z, 1.0/720))
	bentZ := sloped{z, 0, 1}.plus(95, noise(l.seed, warpField+1, x, z, 1.0/720))
	bent, wildness := l.shape(bentX.v, bentZ.v)
	k.ground = sloped{bent.v, float64(bent.dx*bentX.dx) + float64(bent.dz*bentZ.dx), float64(bent.dx*bentX.dz) + float64(bent.dz*bentZ.dz)}
	knolls := noise(l.seed, bumpField, x, z, 1.0/47)
	k.ground, k.wildness = k.ground.plus(1.1, knolls), wildness
	k.moisture = 0.5 + float64(0.4*l.rain) + float64(0.07*knolls.v) +
		float64(0.33*noise(l.seed, moistureField, bentX.v, bentZ.v, 1.0/690).v) +
		float64(0.2*noise(l.seed, moistureField+1, x, z, 1.0/190).v)
	k.temperature = 0.63 + float64(0.5*l.warmth) + float64(0.03*knolls.v) + float64(0.15*noise(l.seed, temperatureField, x, z, 1.0/4400).v)
	return k
}

// place returns where a column or a row of vertices lies in a world of size 1.
func (l *landscape) place(i int64) float64 { return float64(float64(i*Spacing) * l.shrink) }

// shape returns the hills and mountains.
func (l *landscape) shape(x, z float64) (ground sloped, wildness float64) {
	land := sloped{v: 0.08 - float64(0.85*l.sea)}.
		plus(0.62, noise(l.seed, landField, x, z, 1.0/2600)).
		plus(0.58, noise(l.seed, landField+1, x, z, 1.0/870))
	hills := sloped{}.
		plus(36, noise(l.seed, hillField, x, z, 1.0/390)).
		plus(11, noise(l.seed, hillField+1, x, z, 1.0/150))
	ground = hills.times(sloped{v: 0.6}.plus(0.55, land.step(0, 0.7))).plus(50, land)

	ranges := sloped{v: float64(0.7 * max(l.mountains, 0))}.plus(1, noise(l.seed, rangeField, x, z, 1.0/1900)).plus(0.3, land).
		step(-0.22, 0.68).times(sloped{v: 0.3}.plus(0.7, land.step(-0.5, 0.5)))
	ranges = sloped{}.plus(1+min(l.mountains, 0), ranges)
	if ranges.v == 0 {
		return ground, 0
	}
	main, spurs := noise(l.seed, peakField, x, z, 1.0/1500).crest(), noise(l.seed, peakField+1, x, z, 1.0/620).crest()
	crags := noise(l.seed, peakField+2, x, z, 1.0/240).crest()
	peaks := main.times(main).times(sloped{v: 0.36}.plus(0.56, spurs.times(spurs)).plus(0.16, crags))
	return ground.plus(450, peaks.times(ranges)), ranges.v
}

// A span is the knots at the corners of a square: north-west, north-east, south-west and south-east.
type span [4]knot

// span returns the square that holds a cell.
func (l *landscape) span(i, j int64) span {
	i, j = i>>knotShift, j>>knotShift
	return span{l.knot(i, j), l.knot(i+1, j), l.knot(i, j+1), l.knot(i+1, j+1)}
}

// toward returns the knot that is the part t of the way from k to the next, which is across and down from it. Heights
// follow a parabola that fits both slopes. At either end the result is exact, so squares agree along their edges.
func (k knot) toward(o knot, t, across, down float64) knot {
	mix := func(a, b float64) float64 { return float64((1-t)*a) + float64(t*b) }
	bulge := float64((k.ground.dx-o.ground.dx)*across) + float64((k.ground.dz-o.ground.dz)*down)
	return knot{
		sloped{mix(k.ground.v, o.ground.v) + float64(bulge*t*(1-t)*0.5), mix(k.ground.dx, o.ground.dx), mix(k.ground.dz, o.ground.dz)},
		mix(k.wildness, o.wildness), mix(k.moisture, o.moisture), mix(k.temperature, o.temperature),
	}
}

// southward and eastward return the knot that is some vertices from a, on the way to the next one, b.
func (l *landscape) southward(a, b knot, vertices int64) knot {
	return a.toward(b, float64(float64(vertices)/knotCells), 0, l.place(knotCells))
}

func (l *landscape) eastward(a, b knot, vertices int64) knot {
	return a.toward(b, float64(float64(vertices)/knotCells), l.place(knotCells), 0)
}

// corner returns a vertex of the cell i, j, which is in a span: the one that is right and down from its first by 0 or 1.
func (l *landscape) corner(s *span, i, j, right, down int64) vertex {
	south := j&(knotCells-1) + down
	return l.vertex(i+right, j+down, l.eastward(l.southward(s[0], s[2], south), l.southward(s[1], s[3], south), i&(knotCells-1)+right))
}

// vertex finishes the vertex in a column and a row of the whole world's grid.
func (l *landscape) vertex(i, j int64, k knot) vertex {
	x, z := l.place(i), l.place(j)
	height, gully := l.erode(x, z, k.ground, k.wildness)
	bumps := noise(l.seed, bumpField+1, x, z, 1.0/12).v
	height += float64(bumps * (0.2 + float64(0.9*k.wildness)))
	// Waves level the shore.
	inland := hermite(clamped(float64(math.Abs(height) * (1.0 / 12))))
	if height > 0 {
		height = float64(height * between(0.55, 1, inland))
	} else {
		height = float64(height * between(0.55, 1.6, inland))
	}
	moisture := k.moisture + float64(0.13*gully) + float64(0.11*(1-inland)) + float64(0.03*bumps)
	temperature := k.temperature - float64(max(height, 0)*(1.0/440)) - float64(0.06*gully)
	return vertex{float32(height * l.relief), quantized(moisture), quantized(temperature)}
}

func quantized(x float64) uint8 { return uint8(clamped(x) * 255) }

// erode cuts gullies down the slopes, each size following the flanks of the last, so that they branch. It returns the
// height, and how far down a gully the place lies, from about -1 on a rib to 1.
func (l *landscape) erode(x, z float64, ground sloped, wildness float64) (height, gully float64) {
	gentle, frequency, depth, weight := 0.07, 1.0/250, between(4, 25, math.Sqrt(wildness)), 0.6
	for octave := range uint64(4) {
		slope := math.Sqrt(float64(ground.dx*ground.dx) + float64(ground.dz*ground.dz))
		if slope <= gentle {
			break
		}
		strength, per := hermite(clamped(float64((slope-gentle)*2.6))), 1/slope
		cut := furrows(l.seed, gullyField+octave, x, z, frequency, float64(ground.dz*per), float64(-ground.dx*per))
		ground = ground.plus(float64(depth*strength), cut)
		gully -= float64(weight * strength * cut.v)
		gentle, frequency, depth, weight = gentle+0.07, frequency*2.13, depth*0.43, weight*0.75
	}
	return ground.v, gully
}
