package particles_test

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/packages/particles"
	"github.com/weft-engine/weft/render"
)

var badFiles = map[string]string{
	`"rat": 1`:                                 `an effect has the unknown key "rat"; did you mean "rate"?`,
	`"rate": -1`:                               "rate: -1 is below the minimum, 0",
	`"rate": "NaN"`:                            "rate: NaN is out of range",
	`"capacity": 1e9`:                          "capacity: 1000000000 is above the maximum",
	`"gravity": {"y": "-Infinity"}`:            "gravity.y: -Inf is not from -1000000 to 1000000",
	`"speed": {"min": 5, "max": 2}`:            "speed: the max, 2, is below the min, 5",
	`"speed": [2, 5]`:                          `speed: expected a number or {"min": …, "max": …}, not a list`,
	`"lifetime": 500`:                          "lifetime: it must be from 0 to 120 seconds",
	`"size": -1`:                               "size: it cannot be negative",
	`"loop": true`:                             "loop: a loop needs a duration",
	`"shape": "circel"`:                        `did you mean "circle"?`,
	`"preset": "rian"`:                         `there is no preset "rian"`,
	`"version": 2`:                             "the version is 2, and this program reads 1",
	`"image": "none.png"`:                      "image: ",
	`"innerRadius": 1`:                         "innerRadius: 1 is more than the radius, 0",
	`"sheet": {"rows": 2, "frames": 3}`:        "sheet.frames: 3 is more than the sheet's 2 cells",
	`"preset": "snow", "space": "local"`:       "space: the shape",
	`"sizeOverLife": [{"at": 1}, {"at": 0.5}]`: "sizeOverLife.1.at: 0.5 is earlier than the key before it",
	`"duration": 1, "bursts": [{"at": 2}]`:     "bursts.0.at: 2 is after the end of the cycle, 1",
	`"alphaOverLife": [` + strings.Repeat("{},", 17) + "]": "alphaOverLife: there are 17, and the limit is 16",
}

func TestBadFilesNameTheLineAndTheField(t *testing.T) {
	dir, wants := t.TempDir(), map[string]string{}
	for text, want := range badFiles {
		name := fmt.Sprint(len(wants), ".particles")
		wants[name] = want
		must(t, os.WriteFile(filepath.Join(dir, name), []byte("{\n\"drag\": 1,\n"+text+"\n}"), 0o600))
	}
	library := archetypes.Resource[assets.Library](newStage(t, []string{"--assets", dir}).world)
	for name, want := range wants {
		if _, err := library.Examine(name); err == nil || !strings.HasPrefix(err.Error(), name+":3: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestBadEffectsInGoAreRefusedOrReportedOnce(t *testing.T) {
	s, nan := newStage(t, nil), float32(math.NaN())
	effects := particles.NewEffects(s.world)
	for want, e := range map[string]effect{
		"rate: NaN is not from 0 to 10000000":           {Rate: nan},
		"capacity: -1 is not from 0 to 2097152":         {Capacity: -1},
		"bursts.0.count: -5 is not from 0 to 2097152":   {Bursts: []particles.TimedBurst{{Count: -5}}},
		"colors.0: [NaN 0 0 0] is not a colour":         {Colors: []render.Color{{R: nan}}},
		`space: 9 stands for none of ["world" "local"]`: {Space: 9},
	} {
		_, err := effects.Add("bad", e)
		equal(t, "error", fmt.Sprint(err), "effect bad: "+want)
	}
	for _, name := range []string{"rain", "snow", "fire", "smoke", "sparks", "explosion"} {
		e, err := particles.Preset(name)
		must(t, err)
		s.add(e)
	}
	s.world.Spawn(emitter{Effect: effects.Of.Add("unchecked", &effect{Rate: nan})})
	s.world.Spawn(emitter{Effect: effects.Handle("missing.particles")})
	s.step(5)
	equal(t, fmt.Sprint(s.Errors()), len(s.Errors()), 2)
	equal(t, "particles", s.live.Count(), 0)
}

func TestAFileChangesAPreset(t *testing.T) {
	s := newStage(t, []string{"--assets", "testdata"})
	got, err := particles.NewEffects(s.world).Wait(particles.Named("embers.particles"))
	must(t, err)
	want, _ := particles.Preset("sparks")
	want.Rate, want.Shape, want.Extent, want.Size, want.Speed = 40, particles.Line, vec{X: 200}, span{Min: 3, Max: 3}, span{Min: 20, Max: 60}
	want.Gravity.Y, want.Turbulence, want.Material = 30, particles.Turbulence{Strength: 80, Size: 60, Change: 0.5}, render.Additive
	want.ColorOverLife = []particles.ColorKey{{Color: render.RGB(255, 208, 128), Intensity: 4}, {At: 1, Color: render.RGB(192, 32, 0)}}
	if !reflect.DeepEqual(*got, want) {
		t.Errorf("got %+v\nwant %+v", *got, want)
	}
}

func TestFilesReloadLive(t *testing.T) {
	dir := t.TempDir()
	write := func(text string) { must(t, os.WriteFile(filepath.Join(dir, "a.particles"), []byte(text), 0o600)) }
	write(`{"bursts": [{"count": 3}], "lifetime": 100}`)
	s := newStage(t, []string{"--assets", dir, "--watch"})
	s.world.Spawn(emitter{Effect: particles.Named("a.particles")})
	until := func(what string, done func() bool) {
		for start := time.Now(); !done(); s.step(1) {
			if time.Sleep(10 * time.Millisecond); time.Since(start) > 20*time.Second {
				t.Fatalf("still waiting for %s", what)
			}
		}
	}
	until("the file", func() bool { return s.live.Count() == 3 })
	write(`{"bursts": [{"count": 5}], "lifetime": 100}`)
	until("the change", func() bool { return s.live.Count() == 5 })
	write(`{"rate": -1}`)
	until("the error", func() bool { return len(s.Errors()) > 0 })
	equal(t, "the last good effect", s.live.Count(), 5)
}

// Whatever is read can be played, and gives particles that are finite.
func FuzzEffect(f *testing.F) {
	sample, err := os.ReadFile("testdata/embers.particles")
	must(f, err)
	f.Add(string(sample))
	f.Add(`{"rate": 900, "lifetime": 1e-30, "duration": 1e-9, "loop": true, "bursts": [{"count": 3}], "prewarm": 9, "size": 1e-40}`)
	f.Add(`{"rate": 90, "shape": "cone", "vortex": 1e6, "reach": 1e-40, "drag": 1000, "turbulence": {"strength": 1e6, "size": 1e-30}}`)
	app, err := core.New(nil, particles.Package{})
	must(f, err)
	defer app.Close()
	f.Fuzz(func(t *testing.T, text string) {
		all, err := particles.ReadAndRun(app.World(), text)
		if _, placed := errors.AsType[*document.Error](err); err != nil && !placed {
			t.Errorf("the error has no place: %v", err)
		}
		for _, p := range all {
			if sum := float64(p.Position.X + p.Position.Y + p.Previous.X + p.Age); math.IsNaN(sum) || math.IsInf(sum, 0) {
				t.Fatalf("a particle is %+v", p)
			}
		}
	})
}
