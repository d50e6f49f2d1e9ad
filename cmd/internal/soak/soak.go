// Package soak plays a game for a long time with random input while its files keep changing, and checks that nothing piles up.
package soak

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/atomicfile"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/rendertest"
	"github.com/weft-engine/weft/systems/input"
)

// A Game says what to soak. Its assets are those of the test's folder.
type Game struct {
	Package core.Package
	Args    []string
	// Buttons are pressed at random. One that is listed more often is pressed more often.
	Buttons []input.Button
	// Steer is called every few seconds of play, to get the game to places that chance would seldom reach.
	Steer func(w *archetypes.World, random *core.Rand)
}

const (
	width, height = 320, 180
	samples       = 40
	// Every tick is drawn. A screenshot is taken, the game steered and a file changed, once in so many.
	shootEvery, steerEvery, changeEvery = 8, 900, 60
)

// Run soaks a game for as long as WEFT_SOAK says, as in "20m", and skips the test if it does not.
func Run(t *testing.T, game Game) {
	length, err := time.ParseDuration(os.Getenv("WEFT_SOAK"))
	if err != nil {
		t.Skip("set WEFT_SOAK to a duration")
	}
	s := start(t, game)
	var used []usage
	for began := time.Now(); len(used) < samples; used = append(used, s.measure()) {
		for time.Since(began) < length*time.Duration(len(used)+1)/samples {
			s.tick()
		}
	}
	// The first quarter is for meeting every level and effect.
	early, late := most(used[samples/4:samples/2]), most(used[3*samples/4:])
	t.Logf("%d ticks, %d files changed and %d rounds of reloads; at most %+v in the second quarter, and %+v in the last", s.Ticks(), s.changes, s.reloads, early, late)
	if late.HeapKB > early.HeapKB*11/10 || late.GPUObjects > early.GPUObjects*11/10 || late.Goroutines > early.Goroutines+2 {
		t.Errorf("something piles up: %+v", used)
	}
	if problems := s.Errors(); len(problems) > 0 {
		t.Errorf("the game has reported %v", problems)
	}
	if s.reloads == 0 {
		t.Error("nothing was reloaded")
	}
}

type soak struct {
	*core.App
	t      *testing.T
	game   Game
	live   *input.Live
	random core.Rand
	dir    string
	files  []string

	changes, reloads int
}

// A witness is an asset that is changed with each of the game's, to show that changes arrive.
type witness struct{}

const witnessFile = "changes.witness"

func (*soak) Info() core.Info { return core.Info{Name: "soak"} }

func (s *soak) Register(r *core.Registrar) {
	r.Director().Rescue = func(err error) bool { return errors.Is(err, core.ErrQuit) }
	core.Asset(r, assets.Loader[witness]{
		Name: "witness", Files: []string{"*.witness"}, Load: func(*assets.Loading) (*witness, error) { return new(witness), nil },
	})
	r.System(phases.PreUpdate, func(witnesses *assets.Of[witness]) {
		if witnesses.Reloaded(witnesses.Load(witnessFile)) {
			s.reloads++
		}
	})
}

func start(t *testing.T, game Game) *soak {
	s := &soak{t: t, game: game, random: core.NewRand(1), dir: t.TempDir()}
	s.must(os.CopyFS(s.dir, os.DirFS("assets")))
	s.must(fs.WalkDir(os.DirFS(s.dir), ".", func(name string, e fs.DirEntry, err error) error {
		if err == nil && !e.IsDir() {
			s.files = append(s.files, name)
		}
		return err
	}))
	s.must(os.WriteFile(filepath.Join(s.dir, witnessFile), nil, 0o666))
	args := []string{"--headless", "--watch", "--assets", s.dir, "--data-dir", t.TempDir(), "--size", "320x180"}
	s.App = rendertest.StartWith(t, append(args, game.Args...), game.Package, s).App
	s.live = archetypes.Resource[input.Live](s.World())
	return s
}

func (s *soak) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func (s *soak) tick() {
	r := &s.random
	switch b := s.game.Buttons[r.IntN(len(s.game.Buttons))]; {
	case r.Chance(0.08):
		s.live.Press(b)
	case r.Chance(0.4):
		s.live.Release(b)
	}
	if r.Chance(0.1) {
		pixel := geom.Vec2{X: r.Range(0, width), Y: r.Range(0, height)}
		s.live.PointAt(pixel, archetypes.Resource[render.View](s.World()).ToWorld(pixel))
		s.live.Move(geom.Vec2{X: r.Range(-60, 60), Y: r.Range(-20, 20)})
	}
	s.must(s.Step(1))
	if s.Ticks()%steerEvery == 0 {
		s.game.Steer(s.World(), r)
	}
	if s.Ticks()%changeEvery == 0 {
		s.change(s.files[r.IntN(len(s.files))])
		s.change(witnessFile)
		s.changes++
	}
	if s.Ticks()%shootEvery == 0 {
		_, err := s.Screenshot()
		s.must(err)
	}
}

// change adds a line's end to a file, which every format here takes.
func (s *soak) change(name string) {
	path := filepath.Join(s.dir, name)
	data, err := os.ReadFile(path)
	s.must(err)
	file, err := atomicfile.Create(path)
	s.must(err)
	_, _ = file.Write(append(data, '\n')) // Commit reports a failure.
	s.must(file.Commit())
}

type usage struct{ HeapKB, Goroutines, GPUObjects, Entities int }

func (s *soak) measure() usage {
	// Loads are given the time to end.
	time.Sleep(200 * time.Millisecond)
	_, err := s.Screenshot()
	s.must(err)
	runtime.GC()
	runtime.GC()
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	objects := archetypes.Resource[render.Renderer](s.World()).Stats().Objects
	return usage{int(memory.HeapAlloc >> 10), runtime.NumGoroutine(), objects, s.World().Len()}
}

func most(all []usage) (m usage) {
	for _, u := range all {
		m = usage{max(m.HeapKB, u.HeapKB), max(m.Goroutines, u.Goroutines), max(m.GPUObjects, u.GPUObjects), max(m.Entities, u.Entities)}
	}
	return m
}
