package gltf_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/gltf"
	"github.com/weft-engine/weft/packages/gltf/internal/fixture"
	"github.com/weft-engine/weft/packages/mesh"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/transform3d"
)

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

type files map[string][]byte

func (f files) write(folder string) string {
	for name, data := range f {
		check(os.MkdirAll(filepath.Dir(filepath.Join(folder, name)), 0o700))
		check(os.WriteFile(filepath.Join(folder, name), data, 0o600))
	}
	return folder
}

// A stage is a game that counts the package's events.
type stage struct {
	*core.App
	t        *testing.T
	corpus   string
	spawned  int
	finished []string
}

func (*stage) Info() core.Info {
	return core.Info{Name: "stage", Needs: []core.Package{gltf.Package{}}}
}

func (s *stage) Register(r *core.Registrar) {
	if s.corpus != "" {
		core.Needed[assets.Library](r).Mount(os.DirFS(filepath.Join(s.corpus, "gltf")))
	}
	r.System(phases.Animation, func(spawned *archetypes.Receiver[gltf.Spawned], finished *archetypes.Receiver[gltf.Finished]) {
		s.spawned += len(spawned.Read())
		for _, f := range finished.Read() {
			s.finished = append(s.finished, f.Clip)
		}
	})
}

func start(t *testing.T, flags ...string) *stage {
	s := &stage{t: t}
	s.App = must(core.New(append(flags, "--headless"), s))
	t.Cleanup(func() { check(s.Close()) })
	return s
}

// startArm returns a game with the nodes of one arm, whose clip has not advanced.
func startArm(t *testing.T, components ...any) (*stage, archetypes.Entity) {
	s := start(t, "--assets", files{"arm.glb": fixture.Arm().GLB()}.write(t.TempDir()))
	arm := s.World().Spawn(append(components, core.Name("arm"), s.model("arm.glb"))...)
	s.step(1)
	return s, arm
}

func (s *stage) model(path string) gltf.Model {
	return gltf.Model{File: mesh.NewModels(s.World()).Load(path)}
}

func (s *stage) step(ticks int) { check(s.Step(ticks)) }

func (s *stage) named(name core.Name) archetypes.Entity {
	e, _ := core.NewNames(s.World()).Find(name)
	return e
}

func get[T any](s *stage, e archetypes.Entity) T {
	value, _ := archetypes.NewReader[T](s.World()).Get(e)
	return value
}

func has[T any](s *stage, e archetypes.Entity) bool { return archetypes.NewReader[T](s.World()).Has(e) }

func change[T any](s *stage, e archetypes.Entity, edit func(*T)) {
	value := get[T](s, e)
	edit(&value)
	check(s.World().Add(e, value))
}

func (s *stage) at(name core.Name, x, y, z float64) {
	s.t.Helper()
	pose, ok := transform3d.NewGlobal(s.World()).Of(s.named(name))
	if want := (geom3.Point{X: x, Y: y, Z: z}); !ok || !(pose.Position.Sub(want).Length() < 1e-3) {
		s.t.Errorf("%s is at %v (%t), want %v", name, pose.Position, ok, want)
	}
}

func (s *stage) dump() string {
	var text bytes.Buffer
	check(s.Dump(&text))
	return text.String()
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func reported(t *testing.T, got []error, texts ...string) {
	t.Helper()
	if len(got) != len(texts) {
		t.Fatalf("the reports are %v, want %q", got, texts)
	}
	for i, text := range texts {
		if !strings.Contains(got[i].Error(), text) {
			t.Errorf("the report is %q, want %q in it", got[i], text)
		}
	}
}
