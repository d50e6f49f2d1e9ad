package plants

import (
	"cmp"
	"math"
	"slices"

	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/render3d"
	"github.com/weft-engine/weft/packages/terrain"
	"github.com/weft-engine/weft/packages/terrain/ground"
	"github.com/weft-engine/weft/packages/terrain/rules"
	"github.com/weft-engine/weft/render/gpu"
)

// The numbers of grass.wgsl.
const (
	turfSide        = 2 * rules.Spacing
	mostBlades      = 4608
	bladesPerFlower = 24
	// Every blade is drawn up to one part in fullPart of the grass's reach, and is curved half as far again.
	fullPart, curvedPart = 11, fullPart / 1.5

	turfsAcross = 64 // enough for the greatest reach
	tallest     = 0.7

	// Where each pattern starts in the indices.
	curvedBlades, straightBlades, flowers = 0, mostBlades * 6, mostBlades * 9
)

// A turf is Turf in grass.wgsl.
type turf struct {
	corner geom.Vec2
	seed   uint32
	reach  float32
	ground [9]struct {
		height float32
		cover  uint32
	}
}

// A band is neighbours in a view's turfs that are drawn with as many blades.
type band struct {
	turfs, blades int
	curved        bool
}

type sod struct {
	turf
	i, j                      int64
	known                     bool
	lowest, highest, thickest float32
}

type nearSod struct {
	sod   *sod
	grade int32
	away  float32
}

// grass keeps the turfs around the cameras, and draws them.
type grass struct {
	world terrain.World
	sods  *[turfsAcross][turfsAcross]sod
	near  []nearSod

	layout          *gpu.Layout
	indices         *gpu.Buffer
	blades, flowers *render3d.Program
}

func (g *grass) open(m *maker, f *render3d.Frame) {
	indices := repeated(nil, mostBlades, 4, 0, 1, 2, 2, 1, 3)
	indices = repeated(indices, mostBlades, 4, 2, 1, 3)
	g.indices = m.indices("grass", repeated(indices, mostBlades/bladesPerFlower, 8, 0, 1, 2, 2, 1, 3, 4, 5, 6))
	g.layout = m.layout("grass", gpu.Binding{Kind: gpu.BindStorage, Stages: gpu.VertexStage})
	o := render3d.ProgramOptions{
		Label: "plants/grass.wgsl", Source: grassWGSL + turfsWGSL + leafWGSL, Vertex: "blade_vertex", Fragment: "blade_fragment",
		Layouts: []*gpu.Layout{g.layout}, Cull: gpu.CullNone,
	}
	g.blades = f.NewProgram(o)
	o.Vertex, o.Fragment = "flower_vertex", "flower_fragment"
	g.flowers = f.NewProgram(o)
	g.sods, g.near = new([turfsAcross][turfsAcross]sod), make([]nearSod, 0, turfsAcross*turfsAcross)
}

// sod returns the turf in a column and a row of the world, or nil if its chunk is not loaded.
func (g *grass) sod(stream *terrain.Stream, i, j int64) *sod {
	s := &g.sods[j&(turfsAcross-1)][i&(turfsAcross-1)]
	if s.known && s.i == i && s.j == j {
		return s
	}
	const perChunk = rules.ChunkSize / turfSide
	c := stream.Chunk(rules.KeyAt(float64(i*turfSide), float64(j*turfSide)))
	if c == nil {
		return nil
	}
	*s = sod{i: i, j: j, known: true, lowest: math.MaxFloat32, highest: -math.MaxFloat32}
	s.seed = uint32((uint64(i)*0x9e3779b97f4a7c15 ^ uint64(j)*0xc2b2ae3d27d4eb4f) * 0xbf58476d1ce4e5b9 >> 32)
	for n := range s.ground {
		at := c.Vertex(int(i&(perChunk-1))*2+n%3, int(j&(perChunk-1))*2+n/3)
		thick := ground.Grass(at)
		s.ground[n].height, s.ground[n].cover = at.Height, rooted(ground.Color(at))|unsigned(thick, 8)<<24
		s.lowest, s.highest, s.thickest = min(s.lowest, at.Height), max(s.highest, at.Height), max(s.thickest, thick)
	}
	return s
}

// equip gives a sight room for turfs.
func (g *grass) equip(m *maker, s *sight) {
	if s.turfData == nil {
		s.turfs, s.bands = make([]turf, turfsAcross*turfsAcross), make([]band, 0, 64)
		s.turfData = m.buffer("grass", len(gpu.Bytes(s.turfs)), gpu.StorageBuffer)
		s.turfGroup = m.group(g.layout, s.turfData)
	}
}

// gather lists the turfs that a view sees, nearest first, and sends them.
func (g *grass) gather(m *maker, s *sight, v *render3d.View, stream *terrain.Stream, reach float32) {
	chunks := stream.Chunks()
	if len(chunks) == 0 {
		return
	}
	if world := chunks[0].World; world != g.world {
		g.world = world
		clear(g.sods[:])
	}
	cellOf := func(x float64) int64 { return int64(math.Floor(x / turfSide)) }
	g.near = g.near[:0]
	for j := cellOf(v.Eye.Z - float64(reach)); j <= cellOf(v.Eye.Z+float64(reach)); j++ {
		for i := cellOf(v.Eye.X - float64(reach)); i <= cellOf(v.Eye.X+float64(reach)); i++ {
			corner := geom3.Point{X: float64(i * turfSide), Z: float64(j * turfSide)}.Sub(v.Eye)
			x, z := max(corner.X, -corner.X-turfSide, 0), max(corner.Z, -corner.Z-turfSide, 0)
			if x*x+z*z >= reach*reach {
				continue
			}
			t := g.sod(stream, i, j)
			if t == nil || t.thickest == 0 {
				continue
			}
			y := max(corner.Y+t.lowest, -corner.Y-t.highest, 0)
			away := fmath.Sqrt(x*x + y*y + z*z)
			box := geom3.Box{Min: geom3.Vec3{X: -tallest, Y: t.lowest, Z: -tallest}, Max: geom3.Vec3{X: turfSide + tallest, Y: t.highest + tallest, Z: turfSide + tallest}}
			if away < reach && v.Frustum.HitsBox(moved(box, corner)) {
				t.corner, t.reach = geom.Vec2{X: corner.X, Y: corner.Z}, reach
				g.near = append(g.near, nearSod{t, grade(t.thickest, away/reach), away})
			}
		}
	}
	slices.SortFunc(g.near, func(a, b nearSod) int { return cmp.Or(cmp.Compare(b.grade, a.grade), cmp.Compare(a.away, b.away)) })
	for n, near := range g.near {
		if n == 0 || near.grade != g.near[n-1].grade {
			s.bands = append(s.bands, band{blades: int(near.grade &^ curvedGrade), curved: near.grade&curvedGrade != 0})
		}
		s.turfs[n] = near.sod.turf
		s.bands[len(s.bands)-1].turfs++
	}
	if m.err == nil && len(g.near) > 0 {
		s.turfData.Write(0, gpu.Bytes(s.turfs[:len(g.near)]))
	}
}

const curvedGrade = 1 << 16

// grade returns how many blades a turf needs at a part of the reach, rounded up to one of a few numbers, and whether they are curved.
func grade(thickness, away float32) int32 {
	need := mostBlades * thickness / max(away*away*fullPart*fullPart, 1)
	blades := int32(mostBlades)
	for blades > 40 && float32(blades*3/4) >= need {
		blades = blades * 3 / 4
	}
	if away*curvedPart < 1 {
		blades |= curvedGrade
	}
	return blades
}

func (g *grass) draw(pass render3d.Pass, s *sight) {
	if len(s.bands) == 0 || !g.blades.Use(pass) {
		return
	}
	pass.SetBindGroup(1, s.turfGroup)
	pass.SetIndexBuffer(g.indices, gpu.Index16)
	first := 0
	for _, b := range s.bands {
		if b.curved {
			pass.DrawIndexed(b.blades*6, b.turfs, curvedBlades, 0, first)
		} else {
			pass.DrawIndexed(b.blades*3, b.turfs, straightBlades, 0, first)
		}
		first += b.turfs
	}
	if first = 0; g.flowers.Use(pass) {
		for _, b := range s.bands {
			pass.DrawIndexed(min(b.blades/bladesPerFlower+1, mostBlades/bladesPerFlower)*9, b.turfs, flowers, 0, first)
			first += b.turfs
		}
	}
}
