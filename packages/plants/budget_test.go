package plants_test

import (
	"os"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/plants"
	"github.com/weft-engine/weft/packages/render3d"
	"github.com/weft-engine/weft/packages/terrain"
	"github.com/weft-engine/weft/render/rendertest"
	"github.com/weft-engine/weft/systems/transform3d"
)

// Levels follow sizes in pixels, so a picture a quarter as wide, at a detail of 4, has those of 1920 × 1080.
func TestAFullPictureKeepsToItsBudget(t *testing.T) {
	if os.Getenv("WEFT_FULL") == "" {
		t.Skip("set WEFT_FULL to draw the whole default flora")
	}
	probed := &plants.Probed{Package: plants.Package{Settings: plants.Settings{Detail: 4}}}
	g := rendertest.Start(t, "480x270", terrain.Package{World: world}, probed)
	w := g.World()
	camera := w.Spawn(render3d.Camera{Smoothing: render3d.NoSmoothing}, transform3d.Position{}, transform3d.Rotation{})
	w.Spawn(render3d.Sun{Direction: geom3.Vec3{X: 1, Y: -1}, Intensity: 3, Shadows: render3d.Shadows{Size: 1024, Cascades: 3, Distance: 200}})
	for _, view := range []struct {
		name           string
		x, up, z, turn float32
	}{{"meadow", 0, 1.7, 0, 0}, {"forest", -70, 1.7, -70, 0.8}, {"treetops", -20, 35, -20, 0.8}} {
		at := home.Add(geom3.Vec3{X: view.x, Z: view.z})
		at.Y = float64(world.Height(at.X, at.Z) + view.up)
		must(t, archetypes.NewAccessor[transform3d.Position](w).Set(camera, transform3d.Position(at)))
		must(t, archetypes.NewAccessor[transform3d.Rotation](w).Set(camera, transform3d.Rotation(geom3.Euler(view.turn, -0.1, 0))))
		g.Shot()
		work := g.Work(func() { must(t, g.Step(1)) })
		lists, total, full, err := probed.Triangles()
		must(t, err)
		t.Logf("%s: %d draws, %d triangles of grass, and %v", view.name, work.Draws, total, lists)
		for _, triangles := range lists {
			total += triangles
		}
		if loaded := archetypes.Resource[plants.Counts](w).Loaded; full || total > 400_000 || work.Draws > 80 || loaded.Trees < 10_000 || loaded.Shrubs < 70_000 {
			t.Errorf("%s: %d triangles in %d draws for %+v; a list is full: %v", view.name, total, work.Draws, loaded, full)
		}

		settings := archetypes.Resource[plants.Settings](w)
		settings.Compute = true
		must(t, g.Step(1))
		settings.Compute = false
		facets, jobs, full, err := probed.Facets()
		if t.Logf("%s, computed: %d facets in %d jobs", view.name, facets, jobs); err != nil || full {
			t.Errorf("%s: the rasteriser is full, or %v", view.name, err)
		}
	}
}
