package walkable

import (
	"math/rand/v2"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/packages/navigation"
	"github.com/weft-engine/weft/packages/tilemap"
	"github.com/weft-engine/weft/packages/tilemap/internal/maptest"
	"github.com/weft-engine/weft/packages/tilemap/solids"
)

func TestAnEditFillsItsChunkAndGivesWhatTheWholeMapDoes(t *testing.T) {
	const side = 2 * tilemap.ChunkSize
	for n, g := range maptest.Geometries() {
		// Every other layer has no edge, and starts before the origin.
		l, from := &tilemap.Layer{Columns: side * (n / 2 % 2), Rows: side * (n / 2 % 2)}, -tilemap.ChunkSize*(1-n/2%2)
		for i := range side * side {
			l.Tiles.Set(tilemap.Cell{X: from + i%side, Y: from + i/side}, 1)
		}
		app := maptest.Start(t, nil, Package{}, maptest.Game{Source: &tilemap.Source{
			Tilesets: []*tilemap.Tileset{{Width: 16, Height: 16, Count: 3, Tiles: map[int]*tilemap.TileInfo{1: {Class: "solid"}, 2: {Class: "mud"}}}},
			Levels:   []*tilemap.Level{{Geometry: g, Layers: []*tilemap.Layer{l}}},
		}})
		w, random := app.World(), rand.New(rand.NewPCG(10, uint64(n)))
		e := w.Spawn(maptest.Map(), FromTiles{Costs: []Cost{{Tiles: solids.Filter{Marks: []string{"mud"}}, Cost: 4}}})
		tiles, rows, errs := tilemap.NewTiles(w), archetypes.NewRows[row](w), archetypes.NewErrors(w)
		type follower struct {
			keeper
			seen  seen
			grid  navigation.Grid
			graph navigation.Graph
		}
		follow := func(f *follower) (cells int) {
			f.filled = 0
			f.update(rows, &tiles.Reader, &f.seen, &f.grid, &f.graph, errs)
			return f.filled
		}
		var edited, whole follower
		follow(&edited)
		for range 30 {
			// These are at the borders of the chunks.
			at := tilemap.Cell{X: from + 30 + random.IntN(4), Y: from + 30 + random.IntN(4)}
			layer, err := tiles.Layer(e, "")
			maptest.Must(t, err)
			maptest.Must(t, tiles.Set(e, "", at, (layer.Tile(at)+tilemap.Tile(random.IntN(2)))%3+1))
			if cells := follow(&edited); cells != tilemap.ChunkSize*tilemap.ChunkSize {
				t.Fatalf("in %+v, an edit of %v fills %d cells", g, at, cells)
			}
		}
		state := func(f *follower) string { return string(f.graph.AppendState(f.grid.AppendState(nil))) }
		if cells := follow(&whole); cells != side*side || state(&edited) != state(&whole) {
			t.Errorf("in %+v, the edits have left something else than the %d cells of the whole map give", g, cells)
		}
	}
}
