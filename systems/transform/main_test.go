package transform_test

import (
	"image"
	"math"
	"testing"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/transform"
)

type (
	entity   = archetypes.Entity
	commands = archetypes.Commands
	position = transform.Position
	rotation = transform.Rotation
	scale    = transform.Scale
	parent   = transform.Parent
)

const tick = 10 * time.Millisecond

// A stage is a game whose frames count as drawn, and whose next tick does what it is told.
type stage struct {
	*core.App
	t     *testing.T
	w     *archetypes.World
	next  func(c *commands)
	blank bool
	// blended is bound in PreRender, and is used here between frames.
	blended *transform.Blended
}

func newStage(t *testing.T) *stage {
	t.Helper()
	s := &stage{t: t}
	app, err := core.New(nil, s)
	must(t, err)
	t.Cleanup(func() { must(t, app.Close()) })
	s.App, s.w = app, app.World()
	must(t, s.Step(1))
	return s
}

func (*stage) Info() core.Info {
	return core.Info{Name: "stage", Needs: []core.Package{transform.Package{}}}
}

func (s *stage) Register(r *core.Registrar) {
	r.TickRate(100)
	r.SetPresenter(s)
	r.System(phases.ScriptExec, func(c *commands) {
		if s.next != nil {
			s.next(c)
			s.next = nil
		}
	})
	r.System(phases.PreRender, func(b *transform.Blended) { s.blended = b })
}

func (s *stage) Active() bool                                 { return !s.blank }
func (*stage) Draw() (time.Duration, error)                   { return 0, nil }
func (*stage) Capture() (*image.RGBA, error)                  { return nil, nil }
func (*stage) Measure() error                                 { return nil }
func (*stage) Measurements() (string, []time.Duration, error) { return "", nil, nil }

// during runs the first blended tick, and stops a quarter of the way from the tick before.
func (s *stage) during(do func(c *commands)) {
	s.t.Helper()
	s.next = do
	must(s.t, s.Advance(tick+tick/4))
}

// shows checks where an entity appears in this frame.
func (s *stage) shows(e entity, want transform.Pose) {
	s.t.Helper()
	got, _ := s.blended.Of(e)
	near(s.t, got, want)
	if drawn, ok := archetypes.NewReader[transform.Drawn](s.w).Get(e); ok && drawn.Pose != got {
		s.t.Errorf("Drawn is %v, and Blended gives %v", drawn.Pose, got)
	}
}

func pose(x, y, angle, scaleX, scaleY float32) transform.Pose {
	return transform.Pose{Position: geom.Vec2{X: x, Y: y}, Angle: angle, Scale: geom.Vec2{X: scaleX, Y: scaleY}}
}

func at(x, y float32) transform.Pose { return pose(x, y, 0, 1, 1) }

func near(t *testing.T, got, want transform.Pose) {
	t.Helper()
	off := got.Position.Sub(want.Position).Length() + got.Scale.Sub(want.Scale).Length()
	if !(float64(off)+math.Abs(math.Remainder(float64(got.Angle-want.Angle), 2*math.Pi)) < 1e-4) {
		t.Errorf("the pose is %v, want %v", got, want)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
