package skeleton_test

import (
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/skeleton"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/motion"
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

func v(x, y float32) geom.Vec2 { return geom.Vec2{X: x, Y: y} }

type (
	bone   = skeleton.Bone
	layer  = skeleton.Layer
	tracks = map[string]skeleton.Track
	shares = map[string]float32
)

// A stage is a game with one rig, which notes every event.
type stage struct {
	*core.App
	t        *testing.T
	rig      skeleton.Definition
	bones    *skeleton.Bones
	cues     []string
	finishes int
}

func (*stage) Info() core.Info {
	return core.Info{Name: "stage", Needs: []core.Package{skeleton.Package{}, motion.Package{}}}
}

func (s *stage) Register(r *core.Registrar) {
	r.System(phases.Startup, func(rigs *skeleton.Rigs) { rigs.Add("rig", must(skeleton.New(s.rig))) })
	r.System(phases.Animation, func(cues *archetypes.Receiver[skeleton.Cue], ends *archetypes.Receiver[skeleton.Finished]) {
		for _, c := range cues.Read() {
			s.cues = append(s.cues, c.Name)
		}
		s.finishes += len(ends.Read())
	})
}

func start(t *testing.T, flags []string, packages ...core.Package) *core.App {
	app := must(core.New(append(flags, "--headless"), packages...))
	t.Cleanup(func() { check(app.Close()) })
	return app
}

func newStage(t *testing.T, rig skeleton.Definition) *stage {
	s := &stage{t: t, rig: rig}
	s.App = start(t, nil, s)
	s.bones = skeleton.NewBones(s.World())
	return s
}

func (s *stage) spawn(components ...any) archetypes.Entity {
	return s.World().Spawn(append(components, skeleton.Skeleton{Rig: assets.Named[skeleton.Rig]("rig")})...)
}

func playing(layers ...layer) skeleton.Animator { return skeleton.Animator{Layers: layers} }

func (s *stage) layer(e archetypes.Entity) *layer {
	a, _ := archetypes.NewReader[skeleton.Animator](s.World()).Get(e)
	return &a.Layers[0]
}

func (s *stage) bone(e archetypes.Entity, name string) skeleton.Place {
	s.t.Helper()
	place, ok := s.bones.Of(e, name)
	if !ok {
		s.t.Fatalf("there is no bone %q", name)
	}
	return place
}

func (s *stage) near(what string, got, want geom.Vec2, tolerance float32) {
	s.t.Helper()
	if !(got.Sub(want).Length() <= tolerance) {
		s.t.Errorf("%s is %v, want %v", what, got, want)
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
