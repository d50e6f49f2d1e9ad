package main

import "math"

const side = 16

// A patch is the kinds of a cell and its eight neighbours, by row: '#' is rock, '/' and '\' are slopes, and '.' is air.
type patch [3][3]byte

// solid takes a pixel from the top left of the middle cell.
func (p patch) solid(x, y int) bool {
	u, v := wrap(x, side), wrap(y, side)
	switch p[(y+side)/side][(x+side)/side] {
	case '/':
		return u+v >= side-1
	case '\\':
		return v >= u
	case '#':
		return true
	}
	return false
}

// depth is how far a pixel is from the air, up to a cell.
func (p patch) depth(x, y int) float64 {
	nearest := side * side
	for v := -side; v <= side; v++ {
		for u := -side; u <= side; u++ {
			if u*u+v*v < nearest && !p.solid(x+u, y+v) {
				nearest = u*u + v*v
			}
		}
	}
	return math.Sqrt(float64(nearest))
}

// A masonry says which stone a pixel is in, and how lit it is: below zero in a joint. It repeats after two cells.
type masonry func(x, y int) (id int, light float64)

func cobbles(x, y int) (id int, light float64) {
	const size, count = 8, 2 * side / 8
	first, second := 99.0, 99.0
	for n := range 9 {
		i, j := x/size+n%3-1, y/size+n/3-1
		key := wrap(i, count) + count*wrap(j, count)
		dx, dy := float64(x)-(float64(i)+chance(key, 1))*size, float64(y)-(float64(j)+0.15+0.7*chance(key, 2))*size
		if far := math.Hypot(0.8*dx, dy); far < first {
			first, second, id, light = far, first, key, 0.5+(0.4*dx-dy)/9
		} else {
			second = min(second, far)
		}
	}
	if second-first < 1 {
		return id, -1
	}
	return id, clamp(light)
}

func bricks(x, y int) (id int, light float64) {
	row := y / 8
	x = wrap(x+row%2*8+row/2*3, 2*side)
	switch id = row*2 + x/side; {
	case y%8 == 7 || x%side == 0:
		return id, -1
	case y%8 == 0 || x%side == side-1:
		return id, 0.95
	}
	return id, 0.3 + 0.3*chance(x/3, y/2)
}

// ground paints the middle of a patch, for a cell in an even or odd column and row.
func (l *land) ground(p patch, column, row int) canvas {
	c := blank(side, side)
	c.fill(func(x, y int) ink {
		if !p.solid(x, y) {
			return 0
		}
		open := func(dx, dy int) bool { return !p.solid(x+dx, y+dy) }
		if p[1][1] == '#' && ((open(-1, 0) || open(1, 0)) && (open(0, -1) || open(0, 3)) || (open(-3, 0) || open(3, 0)) && open(0, 1)) {
			return 0
		}
		u, v := x+column*side, y+row*side
		under := 1
		for under < side && !open(0, -under) {
			under++
		}
		turf := 3 + round(4*noise(float64(u)/2, 0, side, 7))
		if under <= turf {
			return l.turf.at(1.2 - float64(under)/float64(turf)*0.95 - 0.12*chance(u, v))
		}
		depth := p.depth(x, y)
		id, light := l.masonry(u, v)
		switch shade := 0.98 - depth/19 + 0.35*(light-0.5) + 0.3*(chance(id)-0.5); {
		case depth <= 1 || under <= turf+1:
			return l.rock[1]
		case light < 0:
			return l.rock[:2].at(1 - depth/14)
		case depth >= side-1 || shade < 0.2:
			return l.rock[0].mix(l.rock[1], math.Round(light+0.2)*math.Round(chance(id, 3))*0.55)
		default:
			return l.rock.at(shade)
		}
	})
	return c
}

// ledge paints a plank, with a bracket at each end that is free.
func ledge(left, right bool) canvas {
	c := blank(side, side)
	for y, paint := range []ink{wood[3], wood[2], wood[2], wood[1], outline} {
		c.box(0, y, side, 1, paint)
	}
	c.box(side-1, 1, 1, 3, wood[0])
	c.dot(2, 2, wood[0])
	for x, free := range map[int]bool{3: left, 10: right} {
		if free {
			c.stamp(x, 5, "kwk kwk .k.", map[rune]ink{'w': wood[1], 'k': outline})
		}
	}
	return c
}

func (l *land) spikes() canvas {
	c := blank(side, side)
	for i, height := range []int{9, 12, 8} {
		for up := range height {
			half := round(2.4 * (1 - float64(up)/float64(height)))
			c.box(3+5*i-half, side-1-up, half, 1, l.thorn[0])
			c.box(3+5*i, side-1-up, max(half, 1), 1, l.thorn[1:].at(float64(up)/float64(height)))
		}
	}
	c.edge(outline)
	return c
}

// waves paints the water's surface, t of the way through its motion.
func (l *land) waves(t float64) canvas {
	c := blank(side, side)
	c.each(func(x, y int) {
		switch down := float64(y) - 4 - 1.1*wave(float64(x)/side+t); {
		case down < 0:
		case down < 1 || y == 9 && wrap(x-round(side*t), side) < 4 || y == 13 && wrap(x+round(side*t), side) < 2:
			c.dot(x, y, l.water[2])
		default:
			c.veil(x, y, ramp{l.water[1], l.water[0]}.bands(float64(y-5)/10, 3, x, y), 0.92)
		}
	})
	return c
}

func (l *land) depths() canvas {
	c := blank(side, side)
	c.each(func(x, y int) { c.veil(x, y, l.water[0], 0.92) })
	return c
}

// tuft paints what grows on the ground, t of the way through its swaying.
func (l *land) tuft(seed int, t float64) canvas {
	c := blank(side, side)
	for i := range l.blades {
		x, height := 2+12*chance(i, seed), 1+5*math.Pow(chance(i, seed, 1), 2)
		flower := i == 0 && seed%2 == 0
		if flower {
			height = 7
		}
		tip := x + height*(0.5*(chance(i, seed, 2)-0.5)+0.13*wave(t+x/40))
		c.stroke(x, side, tip, side-height, 0.5, 0.5, flat(l.turf.at(0.4+0.6*chance(i, seed, 3))))
		if flower {
			c.stamp(floor(tip)-1, side-9, ".p. pyp .p.", map[rune]ink{'p': l.petals[seed/2%len(l.petals)], 'y': fire[2]})
		}
	}
	return c
}

// drip paints what hangs from a roof: roots, dripstones or icicles.
func (l *land) drip(seed int) canvas {
	c := blank(side, side)
	for i := range 3 {
		x := 2.5 + 4*float64(i) + 3*chance(i, seed)
		c.stroke(x, -1, x, 2+12*math.Pow(chance(i, seed, 1), 2), 1.8, 0.3, func(u, _ float64) ink { return l.drips.at(0.5 + 0.6*u) })
	}
	return c
}
