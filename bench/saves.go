package bench

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/atomicfile"
	saved "github.com/weft-engine/weft/packages/saves"
	"github.com/weft-engine/weft/systems/motion"
	"github.com/weft-engine/weft/systems/transform"
)

// saves compares a slot with a scene file, for a world in which one entity in ten has a name. Each is written to the disk and
// synced, and loaded into a new app. The slot is overwritten, so the save pays for checking the old file too.
func saves(b *testing.B) {
	const n = 1_000_000
	dir := b.TempDir()
	start := func(args ...string) *core.App {
		app, err := core.New(append(args, "--data-dir", dir), saved.Package{}, motion.Package{})
		must(b, err)
		return app
	}
	load := func(args ...string) trial {
		return trial{run: func() {
			app := start(args...)
			if got := app.World().Len(); got != n {
				b.Fatalf("%v gave %d entities", args, got)
			}
			must(b, app.Close())
		}}
	}
	app := start()
	defer app.Close()
	for i := range n {
		at, speed := transform.Position{X: float32(i) / 7, Y: float32(i % 1000)}, motion.Velocity{X: 3, Y: float32(i%97) / 8}
		if i%10 == 0 {
			app.World().Spawn(at, speed, core.Name(fmt.Sprint("mover ", i)))
		} else {
			app.World().Spawn(at, speed)
		}
	}

	slot, scene := filepath.Join(dir, "saves", "a.save"), filepath.Join(dir, "world.scene.json")
	medians := race(b,
		trial{run: func() { must(b, saved.Save(app.World(), "a", saved.Details{})) }}, load("--load", "a"),
		trial{run: func() { must(b, atomicfile.Write(scene, app.Dump)) }}, load("--scene", scene),
	)
	for i, unit := range []string{"save-ms", "load-ms", "json-save-ms", "json-load-ms"} {
		b.ReportMetric(medians[i]/1e6, unit)
	}
	b.ReportMetric((medians[2]+medians[3])/(medians[0]+medians[1]), "x-faster")
	for unit, path := range map[string]string{"B/entity": slot, "json-B/entity": scene} {
		info, err := os.Stat(path)
		must(b, err)
		b.ReportMetric(float64(info.Size())/n, unit)
	}
}
