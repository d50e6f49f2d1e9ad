package ribbon

import "math"

// mostRivals is how many neighbours on each side a segment can give way to.
const mostRivals = 64

// Rivals counts the segments on each side of one, as far as the last that may cover the same pixels.
type Rivals struct{ Before, After int }

// A disc holds all that a segment draws.
type disc struct{ x, y, radius float32 }

func root(v float32) float32 { return float32(math.Sqrt(float64(v))) }

// Rivals returns those of each segment, valid until the next call. A miter limit of 1 means that there are no miters.
// Without crossings, segments are rivals only within a bend, and not where the line comes back to itself.
func (r *Ribbon) Rivals(closed bool, miterLimit float32, crossings bool) []Rivals {
	count := len(r.Knots) - 1
	largest, longest := r.enclose(miterLimit)
	r.rivals = append(r.rivals[:0], make([]Rivals, count)...)
	for i, own := range r.discs {
		most := count - 1 - i
		if closed {
			most = count / 2
		}
		for ahead := 1; ahead <= min(most, mostRivals); ahead++ {
			j, between := i+ahead, -r.Knots[i+1].Distance
			if j >= count {
				j, between = j-count, between+r.Length()
			}
			other := r.discs[j]
			dx, dy := other.x-own.x, other.y-own.y
			gap := root(dx*dx+dy*dy) - own.radius - 4*r.pixel
			if gap > other.radius {
				// The next segments cannot have come back any faster than this.
				ahead += int(min(max((gap-largest)/longest, 0), mostRivals))
			} else if crossings || between+r.Knots[j].Distance <= 3*(r.radius(i)+r.radius(j))+4*r.pixel {
				r.rivals[i].After, r.rivals[j].Before = ahead, max(r.rivals[j].Before, ahead)
			}
		}
	}
	return r.rivals
}

func (r *Ribbon) radius(segment int) float32 {
	return max(r.Knots[segment].Radius, r.Knots[segment+1].Radius)
}

// enclose finds the discs, and returns the largest of their radii and the length of the longest segment.
func (r *Ribbon) enclose(miterLimit float32) (largest, longest float32) {
	r.discs = r.discs[:0]
	count := len(r.Knots) - 1
	for i, k := range r.Knots[:count] {
		reach, next := float32(1), r.Knots[0]
		if i+1 < count {
			next = r.Knots[i+1]
		}
		if i == 0 || i == count-1 {
			reach = math.Sqrt2
		}
		if bend := 1 + k.DX*next.DX + k.DY*next.DY; miterLimit > 1 && bend*miterLimit*miterLimit >= 1.99 {
			reach = max(reach, root(2/bend))
		}
		d := disc{k.X + k.DX*k.Length/2, k.Y + k.DY*k.Length/2, k.Length/2 + reach*r.radius(i)}
		r.discs, largest, longest = append(r.discs, d), max(largest, d.radius), max(longest, k.Length)
	}
	return largest, longest
}

// Bounds returns a rectangle that holds the whole line, as [Ribbon.Rivals] last saw it.
func (r *Ribbon) Bounds() (left, bottom, right, top float32) {
	left, bottom, right, top = math.MaxFloat32, math.MaxFloat32, -math.MaxFloat32, -math.MaxFloat32
	for _, d := range r.discs {
		left, bottom, right, top = min(left, d.x-d.radius), min(bottom, d.y-d.radius), max(right, d.x+d.radius), max(top, d.y+d.radius)
	}
	return left, bottom, right, top
}
