package outline_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/tilemap"
	"github.com/weft-engine/weft/packages/tilemap/internal/maptest"
	"github.com/weft-engine/weft/packages/tilemap/internal/outline"
	"github.com/weft-engine/weft/packages/tilemap/solids"
)

type vec = geom.Vec2

func polygon(xy ...float32) tilemap.TileShape {
	s := tilemap.TileShape{Shape: tilemap.Shape{Kind: tilemap.Polygon}}
	for i := 0; i < len(xy); i += 2 {
		s.Points = append(s.Points, vec{X: xy[i], Y: xy[i+1]})
	}
	return s
}

func view(t testing.TB, g tilemap.Geometry, tiles map[int]*tilemap.TileInfo, layers ...*tilemap.Layer) tilemap.View {
	s := &tilemap.Source{
		Tilesets: []*tilemap.Tileset{{Width: 16, Height: 16, Count: 9, Tiles: tiles}},
		Levels:   []*tilemap.Level{{Geometry: g, Layers: layers}},
	}
	maptest.Must(t, s.Check())
	return tilemap.View{Source: s, Level: s.Levels[0]}
}

func outlines(m *outline.Merger) (all []outline.Outline) {
	for _, c := range m.Chunks() {
		all = append(all, m.Outlines(c, 0)...)
	}
	return all
}

func edges(all []outline.Outline) (list [][2]vec) {
	for _, o := range all {
		for i := range o.Points {
			if o.Closed || i > 0 {
				list = append(list, [2]vec{o.Points[(i+len(o.Points)-1)%len(o.Points)], o.Points[i]})
			}
		}
	}
	return list
}

func winding(list [][2]vec, p vec) (n int) {
	for _, e := range list {
		if side := e[1].Sub(e[0]).Cross(p.Sub(e[0])); e[0].Y <= p.Y && e[1].Y > p.Y && side > 0 {
			n++
		} else if e[0].Y > p.Y && e[1].Y <= p.Y && side < 0 {
			n--
		}
	}
	return n
}

// verify checks that the outlines close, go round just what is inside, and have no edge within it.
func verify(t *testing.T, all []outline.Outline, random *rand.Rand, inside func(vec) bool) {
	t.Helper()
	starts, list := map[vec][]outline.Outline{}, edges(all)
	for _, o := range all {
		if !o.Closed {
			starts[o.Points[0]] = append(starts[o.Points[0]], o)
		}
	}
	along := func(a, b vec) bool { return a.Normalize().Dot(b.Normalize()) > 0.999 }
	for _, o := range all {
		n := len(o.Points)
		if end := o.Points[n-1]; !o.Closed && !slices.ContainsFunc(starts[end], func(next outline.Outline) bool {
			return along(o.After.Sub(end), next.Points[1].Sub(end)) && along(next.Before.Sub(end), o.Points[n-2].Sub(end))
		}) {
			t.Fatalf("nothing goes on from %v towards %v", end, o.After)
		}
	}
	if len(starts) == 0 {
		t.Fatal("no outline crosses a chunk's border")
	}
	wrong := 0
	for _, e := range list {
		way := e[1].Sub(e[0])
		if at, out := e[0].Lerp(e[1], 0.437), way.Normalize().Perp().Scale(-0.02); way.Length() > 0.5 && (inside(at.Add(out)) || !inside(at.Sub(out))) {
			wrong++
		}
	}
	// A few lie beside slivers that are thinner than the probe.
	if wrong > len(list)/200 {
		t.Errorf("%d of %d edges do not lie between solid and air", wrong, len(list))
	}
	for range 300 {
		p := list[random.IntN(len(list))][0].Add(vec{X: random.Float32()*30 - 15, Y: random.Float32()*30 - 15})
		if n := winding(list, p); n != map[bool]int{true: 1}[inside(p)] {
			t.Fatalf("the outlines go %d times round %v, where inside is %v", n, p, inside(p))
		}
	}
}

func scatter(random *rand.Rand, l *tilemap.Layer, side int, tile func() tilemap.Tile) *tilemap.Layer {
	for i := range side * side {
		if random.IntN(5) < 3 {
			l.Tiles.Set(tilemap.Cell{X: i%side - side/2, Y: i/side - side/2}, tile())
		}
	}
	return l
}

func TestWholeCellsInEachGeometry(t *testing.T) {
	for i, g := range maptest.Geometries() {
		random := rand.New(rand.NewPCG(1, uint64(i)))
		l := scatter(random, &tilemap.Layer{Name: "walls", Offset: vec{X: 3, Y: -5}}, 20, func() tilemap.Tile { return 1 })
		m := outline.NewMerger(view(t, g, nil, l), solids.Filter{Layers: []string{"walls"}})
		verify(t, outlines(m), random, func(p vec) bool { return l.Tiles.At(g.CellAt(p.Sub(l.Offset))) != 0 })
	}
}

func TestOverlappingShapesWithFlips(t *testing.T) {
	shapes := []tilemap.TileShape{
		polygon(0, 0, 16, 0, 16, 16, 0, 16), polygon(0, 0, 16, 0, 16, 16), polygon(0, 0, 0, 8, 16, 8, 16, 0),
		polygon(0, 0, 16, 0, 16, 8), polygon(-5, 3, 21, 1, 9, 7, 12, 27),
	}
	tiles := map[int]*tilemap.TileInfo{}
	for i := range shapes {
		tiles[i] = &tilemap.TileInfo{Shapes: shapes[i : i+1]}
	}
	for seed := range uint64(6) {
		random := rand.New(rand.NewPCG(2, seed))
		pick := func() tilemap.Tile {
			return tilemap.Tile(1+random.IntN(5)) | tilemap.Tile(random.IntN(8))*tilemap.Transpose
		}
		layers := []*tilemap.Layer{scatter(random, &tilemap.Layer{}, 10, pick), scatter(random, &tilemap.Layer{Offset: vec{X: float32(seed * 4)}}, 10, pick)}
		var polygons [][][2]vec
		for _, l := range layers {
			for c, tile := range l.Tiles.All() {
				var points []vec
				for _, p := range shapes[tile.Plain()-1].Points {
					// Tiled's order, with Y down: transpose, then mirror.
					x, y := p.X, 16-p.Y
					if tile&tilemap.Transpose != 0 {
						x, y = y, x
					}
					if tile&tilemap.FlipX != 0 {
						x = 16 - x
					}
					if tile&tilemap.FlipY != 0 {
						y = 16 - y
					}
					points = append(points, vec{X: float32(16*c.X) + x, Y: -float32(16*c.Y) - y}.Add(l.Offset))
				}
				polygons = append(polygons, edges([]outline.Outline{{Points: points, Closed: true}}))
			}
		}
		m := outline.NewMerger(view(t, tilemap.Geometry{Width: 16, Height: 16}, tiles, layers...), solids.Filter{})
		verify(t, outlines(m), random, func(p vec) bool {
			return slices.ContainsFunc(polygons, func(g [][2]vec) bool { return winding(g, p) != 0 })
		})
	}
}

func describe(all []outline.Outline) string {
	var parts []string
	for _, o := range all {
		parts = append(parts, fmt.Sprint([]string{"solid", "line", "ledge"}[o.Kind], o.Points))
	}
	return strings.Join(parts, " ")
}

func TestFilters(t *testing.T) {
	line, sloppy := polygon(0, 4, 16, 4), polygon(0.2, -0.1, 15.9, 0.1, 16.1, 15.8)
	line.Kind = tilemap.Polyline
	spike := tilemap.TileShape{Class: "spike", Position: vec{X: 8, Y: 2}, Shape: tilemap.Shape{Kind: tilemap.Rectangle, Size: vec{X: 4, Y: 4}}}
	tiles := map[int]*tilemap.TileInfo{
		1: {Class: "Solid"}, 2: {Properties: schema.ValueOf(map[string]any{"one_way": true, "solid": false})},
		3: {Shapes: []tilemap.TileShape{sloppy}}, 4: {Shapes: []tilemap.TileShape{line}}, 5: {Shapes: []tilemap.TileShape{spike}},
		6: {Shapes: []tilemap.TileShape{polygon(0, 0, float32(math.NaN()), 1, 5, 5), polygon(), polygon(0, 0, 1e30, 0, 0, 1)}},
	}
	values := func() *tilemap.Layer {
		l := maptest.Draw("a", "111")
		l.ValueNames = map[int32]string{7: "Deep water"}
		l.Values.Set(tilemap.Cell{X: 1}, 7)
		l.Values.Set(tilemap.Cell{X: 2}, 8)
		return l
	}
	with := func(l *tilemap.Layer, change func(*tilemap.Layer)) *tilemap.Layer { change(l); return l }
	box := func(from, to int) string {
		return fmt.Sprintf("solid[{%d -16} {%d -16} {%[2]d 0} {%[1]d 0}]", from, to)
	}
	a := []string{"a"}
	for i, c := range []struct {
		layer  *tilemap.Layer
		filter solids.Filter
		want   string
	}{
		{maptest.Draw("a", "1221"), solids.Filter{}, box(16, 48)},
		{maptest.Draw("a", "1221"), solids.Filter{Layers: a}, box(0, 64)},
		{maptest.Draw("b", "1221"), solids.Filter{Layers: a}, ""},
		{with(maptest.Draw("b", "1"), func(l *tilemap.Layer) { l.Groups = a }), solids.Filter{Layers: a}, box(0, 16)},
		{with(maptest.Draw("a", "11"), func(l *tilemap.Layer) { l.Class = "solid" }), solids.Filter{}, box(0, 32)},
		{with(maptest.Draw("a", "2"), func(l *tilemap.Layer) { l.Follow.X = 0.5 }), solids.Filter{}, ""},
		{maptest.Draw("a", "333"), solids.Filter{}, "ledge[{48 0} {0 0}]"},
		{maptest.Draw("a", "42"), solids.Filter{}, "solid[{0 -16} {32 -16} {32 0} {16 0}]"},
		{maptest.Draw("a", "42"), solids.Filter{Form: solids.Cells}, box(0, 32)},
		{maptest.Draw("a", "42"), solids.Filter{Form: solids.Shapes}, "solid[{0 -16} {16 -16} {16 0}]"},
		{with(maptest.Draw("a", "55"), func(l *tilemap.Layer) { l.Tiles.Set(tilemap.Cell{}, 5|tilemap.FlipX) }), solids.Filter{}, "line[{32 -12} {0 -12}]"},
		{maptest.Draw("a", "62"), solids.Filter{Marks: []string{"spike"}}, "solid[{6 -16} {10 -16} {10 -12} {6 -12}]"},
		{maptest.Draw("a", "7"), solids.Filter{}, ""},
		{values(), solids.Filter{Layers: a}, box(16, 48)},
		{values(), solids.Filter{Values: []int32{8}}, box(32, 48)},
		{values(), solids.Filter{Marks: []string{"deepWater"}}, box(16, 32)},
	} {
		all := outlines(outline.NewMerger(view(t, tilemap.Geometry{Width: 16, Height: 16}, tiles, c.layer), c.filter))
		for _, o := range all {
			lowest := slices.MinFunc(o.Points, func(a, b vec) int { return int((a.Y-b.Y)*1000 + a.X - b.X) })
			if at := slices.Index(o.Points, lowest); o.Closed {
				copy(o.Points, slices.Concat(o.Points[at:], o.Points[:at]))
			}
		}
		if got := describe(all); got != c.want {
			t.Errorf("case %d gives %s, want %s", i, got, c.want)
		}
	}
}

func TestFilledJoinsBoxes(t *testing.T) {
	m := outline.NewMerger(view(t, tilemap.Geometry{Width: 1, Height: 1}, nil, maptest.Draw("a", "111", "111", "1..")), solids.Filter{Layers: []string{"a"}})
	if got, want := describe(m.Filled(tilemap.Chunk{}, 0)), "solid[{0 -3} {1 -3} {1 -2} {0 -2}] solid[{0 -2} {3 -2} {3 0} {0 0}]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestOnlyWhatIsListedIsLinked(t *testing.T) {
	for dir, want := range map[string]string{"solids": "", "solids/collision": "physics", "solids/occluders": "light", "walkable": "navigation", "ldtk": "", "autotile": ""} {
		out, err := exec.CommandContext(t.Context(), "go", "list", "-deps", "../../"+dir).Output()
		maptest.Must(t, err)
		for _, name := range []string{"physics", "light", "navigation"} {
			if linked := strings.Contains(string(out), "/packages/"+name+"\n"); linked != (name == want) {
				t.Errorf("%s links %s: %v", dir, name, linked)
			}
		}
	}
}

func BenchmarkChunk(b *testing.B) {
	l := scatter(rand.New(rand.NewPCG(1, 1)), &tilemap.Layer{Name: "a"}, 128, func() tilemap.Tile { return 1 })
	m := outline.NewMerger(view(b, tilemap.Geometry{Width: 16, Height: 16}, nil, l), solids.Filter{Layers: []string{"a"}})
	for b.Loop() {
		m.Outlines(tilemap.Chunk{}, 0)
	}
}
