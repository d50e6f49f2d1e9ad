package light_test

import (
	"math"
	"os"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/light"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/render"
)

// bakedRoom has a static lamp at (-20, 0), a static wall whose shadow starts at x = 10, and an occluder that does not count.
func bakedRoom(s stage) (wall entity) {
	s.spawn(light.Point{Radius: 90, Intensity: 0.5}, position{X: -20}, light.Static{})
	s.spawn(light.Occluder{Width: 4, Height: 20}, position{X: -10})
	return s.spawn(light.Occluder{Width: 4, Height: 200}, position{X: 8}, light.Static{})
}

func lightmap(s stage) {
	s.floor()
	wall := bakedRoom(s)
	live := s.spawn(light.Ambient{Intensity: 0.1}, light.Static{})
	shadowFrom := func(side, ambient float64) func(x, y float64) render.Color {
		return func(x, y float64) render.Color {
			switch {
			case math.Abs(x-side) < 4:
				return render.Color{}
			case x > side:
				return grey(ambient)
			}
			return grey(ambient + 0.5*falloff(x+20, y, 90))
		}
	}
	passes := func(side, ambient float64) uint64 {
		return s.Work(func() { s.expect(1, shadowFrom(side, ambient)) }).Passes
	}
	baking, still := passes(10, 0.1), passes(10, 0.1)
	must(s.T, archetypes.NewAccessor[light.Ambient](s.w).Set(live, light.Ambient{Intensity: 0.2}))
	s.spawn(light.Occluder{})
	relit := passes(10, 0.2)
	must(s.T, archetypes.NewAccessor[position](s.w).Set(wall, position{X: 18}))
	if again := passes(20, 0.2); baking != still+2 || relit != still+1 || again != baking {
		s.Errorf("the passes are %d to bake, %d when still, %d when a live light changes and %d when a static wall moves", baking, still, relit, again)
	}
	if got, want := light.NewLightAt(s.w).Brightness(v(5, 0)), 0.2+0.5*falloff(25, 0, 90); math.Abs(float64(got)-want) > 1e-5 {
		s.Errorf("LightAt is %v behind occluders that are not static, want %v", got, want)
	}
}

func lightmapFile(s stage) {
	s.floor(sprite.Surface{Specular: 0.5, Shininess: 4})
	wall := bakedRoom(s)
	s.spawn(light.Polygon{Intensity: 0.3, Cookie: addImage(s, s.w, "baked waves", 16, 8, waves)}, light.Static{})
	onGPU := s.shot()
	_, err := s.Call("light.bake", map[string]any{"path": "room.lightmap"})
	must(s.T, err)

	s.spawn(light.Lightmap{File: assets.NewOf[light.Baked](s.w).Handle("room.lightmap")})
	loading := s.Work(func() {
		s.expect(2, func(x, y float64) render.Color {
			c := onGPU.RGBAAt(int(x+32), int(32-y))
			return render.RGB(c.R, c.G, c.B)
		})
	})
	must(s.T, s.w.Despawn(wall))
	stale := s.Work(func() { s.shot() })
	if loading.UploadedBytes < 90*90*24 || stale.Passes != loading.Passes+1 || s.buffer(0).At(50, 32).R < 0.1 {
		s.Errorf("with the file, a frame does %+v; once it is out of date, %+v", loading, stale)
	}
}

func TestBakingRefuses(t *testing.T) {
	t.Chdir(t.TempDir())
	app := headless(t, nil, light.Package{})
	refused := func(path, want string) {
		if _, err := app.Call("light.bake", map[string]any{"path": path}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("baking to %q gives %v, want %q", path, err, want)
		}
	}
	refused("a.lightmap", "nothing to bake")
	app.World().Spawn(light.Point{Radius: 4}, light.Static{})
	refused("notes.txt", "end in .lightmap")
	refused("../a.lightmap", "within the working folder")
	refused("missing/a.lightmap", "missing")
	if left, _ := os.ReadDir("."); len(left) > 0 {
		t.Errorf("it left %v", left)
	}
}
