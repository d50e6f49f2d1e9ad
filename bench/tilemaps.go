package bench

import (
	"image"
	"testing"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/packages/tilemap"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform"
)

// plains is a package with a square map of ground, some of it animated, and y-sorted trees. The cells around its
// middle are the same at any size.
type plains struct {
	side            int
	scroll, editing bool
}

func (plains) Info() core.Info {
	return core.Info{Name: "plains", Needs: []core.Package{tilemap.Package{}}}
}

func (p plains) Register(r *core.Registrar) {
	r.System(phases.Startup, p.build)
	r.System(phases.ScriptExec, p.play)
}

func (p plains) build(sources *assets.Of[tilemap.Source], images *sprite.Images, c *archetypes.Commands) error {
	pixels := image.NewGray(image.Rect(0, 0, 128, 128))
	for i := range pixels.Pix {
		pixels.Pix[i] = uint8(i * 7)
	}
	sheet, err := images.Add("sheet", pixels)
	if err != nil {
		return err
	}
	ground, trees := &tilemap.Layer{Name: "ground"}, &tilemap.Layer{Name: "trees", YSort: true}
	for i := range p.side * p.side {
		at := tilemap.Cell{X: i % p.side, Y: i / p.side}
		random := core.NewRand(uint64(uint16(at.X-p.side/2))<<16 | uint64(uint16(at.Y-p.side/2)))
		if ground.Tiles.Set(at, tilemap.Tile(1+random.IntN(64))); random.Chance(0.1) {
			trees.Tiles.Set(at, 65)
		}
	}
	water := &tilemap.TileInfo{Frames: []tilemap.Frame{{ID: 0, Milliseconds: 100}, {ID: 1, Milliseconds: 100}}}
	source := sources.Add("plains", &tilemap.Source{
		Tilesets: []*tilemap.Tileset{
			{Image: sheet, Width: 16, Height: 16, Count: 64, Columns: 8, Tiles: map[int]*tilemap.TileInfo{0: water}},
			{Image: sheet, Width: 16, Height: 48, Count: 1},
		},
		Levels: []*tilemap.Level{{Geometry: tilemap.Geometry{Width: 16, Height: 16}, Columns: p.side, Rows: p.side, Layers: []*tilemap.Layer{ground, trees}}},
	})
	c.Spawn(tilemap.Map{Source: source, Centered: true}, core.Name("map"))
	c.Spawn(render.Camera{}, transform.Position{}, core.Name("camera"))
	return nil
}

func (p plains) play(t core.Time, names *core.Names, positions *archetypes.Accessor[transform.Position], tiles *tilemap.Tiles, errs *archetypes.Errors) {
	var err error
	if camera, _ := names.Find("camera"); p.scroll {
		sin, cos := fmath.SinCos(float32(t.Tick) / 20)
		err = positions.Set(camera, transform.Position{X: 600 * cos, Y: 600 * sin})
	}
	if plains, _ := names.Find("map"); p.editing {
		err = tiles.Set(plains, "ground", tilemap.Cell{X: p.side/2 + int(t.Tick%7), Y: p.side / 2}, tilemap.Tile(1+t.Tick%64))
	}
	if err != nil {
		errs.Report(err)
	}
}

func tilemaps(b *testing.B) {
	b.Run("still", func(b *testing.B) { mapSizes(b, plains{}) })
	b.Run("scrolling", func(b *testing.B) { mapSizes(b, plains{scroll: true}) })
	b.Run("editing", func(b *testing.B) { mapSizes(b, plains{editing: true}) })
	b.Run("rules", tileEdits)
}

// mapSizes compares frames over a large map and a small one, whose edge the view never reaches.
func mapSizes(b *testing.B, p plains) {
	const frames = 8
	var trials []trial
	var cpu [2][]time.Duration
	for i, side := range []int{2048, 128} {
		p.side = side
		g := startGame(b, "640x360", p)
		g.open()
		g.warm()
		trials = append(trials, trial{run: func() {
			for range frames {
				cpu[i] = append(cpu[i], g.Frame())
			}
		}})
	}
	medians := race(b, trials...)
	b.ReportMetric(medians[0]/medians[1], "x-128")
	b.ReportMetric(medians[0]/frames/1e6, "ms/frame")
	b.ReportMetric(float64(Median(cpu[0]))/float64(Median(cpu[1])), "cpu-x-128")
	b.ReportMetric(milliseconds(Median(cpu[0])), "cpu-ms/frame")
}
