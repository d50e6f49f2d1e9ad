package geometry

import (
	"slices"

	"github.com/weft-engine/weft/core/geom3"
)

// A face is a triangle that is being simplified.
type face struct{ vertices, places [3]uint32 }

func (f *face) corner(place uint32) int { return slices.Index(f.places[:], place) }

func (f *face) gone() bool {
	return f.places[0] == f.places[1] || f.places[1] == f.places[2] || f.places[2] == f.places[0]
}

// area returns the face's normal, as long as twice its area.
func (f *face) area(at []geom3.Vec3) geom3.Vec3 {
	return at[f.places[1]].Sub(at[f.places[0]]).Cross(at[f.places[2]].Sub(at[f.places[0]]))
}

// distance returns how far a point is from the face.
func (f *face) distance(at []geom3.Vec3, p geom3.Vec3) float32 {
	normal, above := f.area(at).Normalize(), true
	least := p.Sub(at[f.places[0]]).Length()
	for i, a := range f.places {
		edge, to := at[f.places[(i+1)%3]].Sub(at[a]), p.Sub(at[a])
		if !(edge.Cross(to).Dot(normal) > 0) {
			above, least = false, min(least, to.Sub(edge.Scale(min(max(to.Dot(edge)/max(edge.Dot(edge), 1e-36), 0), 1))).Length())
		}
	}
	if height := p.Sub(at[f.places[0]]).Dot(normal); above {
		return max(height, -height)
	}
	return least
}

// faces is a list of faces, with those around each place.
type faces struct {
	list            []face
	starts, members []uint32
}

// index drops the faces that have gone, and finds those around each place.
func (fs *faces) index(places int) {
	fs.list = slices.DeleteFunc(fs.list, func(f face) bool { return f.gone() })
	fs.starts, fs.members = make([]uint32, places+2), make([]uint32, 3*len(fs.list))
	for _, f := range fs.list {
		for _, p := range f.places {
			fs.starts[p+2]++
		}
	}
	for p := range places {
		fs.starts[p+2] += fs.starts[p+1]
	}
	for t, f := range fs.list {
		for _, p := range f.places {
			fs.members[fs.starts[p+1]] = uint32(t)
			fs.starts[p+1]++
		}
	}
}

func (fs *faces) clone() *faces { return &faces{slices.Clone(fs.list), fs.starts, fs.members} }

func (fs *faces) around(place uint32) []uint32 {
	return fs.members[fs.starts[place]:fs.starts[place+1]]
}

// mostAround bounds the searches around one place, which a fan of very many faces would make quadratic.
const mostAround = 1024

// aroundBoth returns a list that includes the faces with both places.
func (fs *faces) aroundBoth(a, b uint32) []uint32 {
	fewer := fs.around(a)
	if len(fs.around(b)) < len(fewer) {
		fewer = fs.around(b)
	}
	return fewer[:min(len(fewer), mostAround)]
}

// distance walks from a place towards a point for as long as the faces get nearer, or until one is near enough.
// The result is never less than the true distance to the faces and that place.
func (fs *faces) distance(at []geom3.Vec3, p geom3.Vec3, from uint32, enough float32) float32 {
	least, next := p.Sub(at[from]).Length(), [3]uint32{from, from, from}
	for nearer := true; nearer && least > enough; {
		corners := next
		nearer = false
		for _, place := range slices.Compact(corners[:]) {
			around := fs.around(place)
			for _, t := range around[:min(len(around), mostAround)] {
				if d := fs.list[t].distance(at, p); d < least {
					least, next, nearer = d, fs.list[t].places, true
				}
			}
		}
	}
	return least
}

// A quadric gives the mean square of a point's distances to some planes.
type quadric struct {
	sums   [4][4]float64
	weight float64
}

func (q *quadric) add(normal, through geom3.Vec3, weight float32) {
	x, y, z := float64(normal.X), float64(normal.Y), float64(normal.Z)
	plane := [4]float64{x, y, z, -(float64(x*float64(through.X)) + float64(y*float64(through.Y)) + float64(z*float64(through.Z)))}
	for i, a := range plane {
		for j, b := range plane {
			q.sums[i][j] += float64(a * b * float64(weight))
		}
	}
	q.weight += float64(weight)
}

func (q *quadric) merge(o *quadric) {
	for i := range 16 {
		q.sums[i/4][i%4] += o.sums[i/4][i%4]
	}
	q.weight += o.weight
}

func (q *quadric) at(p geom3.Vec3) float32 {
	if q.weight == 0 {
		return 0
	}
	v, sum := [4]float64{float64(p.X), float64(p.Y), float64(p.Z), 1}, 0.0
	for i := range q.sums {
		row := &q.sums[i]
		sum += float64(v[i] * (float64(row[0]*v[0]) + float64(row[1]*v[1]) + float64(row[2]*v[2]) + row[3]))
	}
	return float32(max(sum, 0) / q.weight)
}
