package transform3d_test

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/transform"
	"github.com/weft-engine/weft/systems/transform3d"
)

type (
	entity   = archetypes.Entity
	commands = archetypes.Commands
	position = transform3d.Position
	rotation = transform3d.Rotation
	scale    = transform3d.Scale
	parent   = transform.Parent
	vec      = geom3.Vec3
)

const tick = 10 * time.Millisecond

// A stage is a game whose frames count as drawn, and whose next tick does what it is told.
type stage struct {
	*core.App
	core.Presenter
	t       *testing.T
	w       *archetypes.World
	next    func(c *commands)
	blended *transform3d.Blended
	// marked counts the chunks in which Drawn has changed.
	marked int
}

func newStage(t *testing.T) *stage {
	t.Helper()
	s := &stage{t: t}
	app, err := core.New(nil, s)
	s.must(err)
	t.Cleanup(func() { s.must(app.Close()) })
	s.App, s.w = app, app.World()
	s.must(s.Step(1))
	return s
}

func (*stage) Info() core.Info {
	return core.Info{Name: "stage", Needs: []core.Package{transform3d.Package{}}}
}

type head struct{}

type redrawn struct {
	_ archetypes.With[transform3d.Drawn]
	_ archetypes.Changed[transform3d.Drawn]
}

func (s *stage) Register(r *core.Registrar) {
	r.TickRate(100)
	core.Component[head](r)
	core.Require[head, transform3d.Shown](r)
	r.SetPresenter(s)
	r.System(phases.ScriptExec, func(c *commands) {
		if s.next != nil {
			s.next(c)
			s.next = nil
		}
	})
	r.System(phases.PreRender, func(b *transform3d.Blended) { s.blended = b })
	r.BeforeDraw(func(q *archetypes.Query[redrawn]) {
		for range q.Chunks() {
			s.marked++
		}
	})
}

func (*stage) Active() bool                  { return true }
func (*stage) Draw() (time.Duration, error)  { return 0, nil }
func (*stage) Capture() (*image.RGBA, error) { return nil, nil }

func (s *stage) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

// shows checks where an entity's origin, and the tip of its X axis, appear in this frame.
func (s *stage) shows(e entity, origin geom3.Point, x vec) {
	s.t.Helper()
	drawn, _ := archetypes.NewReader[transform3d.Drawn](s.w).Get(e)
	pose, _ := s.blended.Of(e)
	for _, got := range []transform3d.Placement{drawn.Placement, pose.Placement()} {
		if !(got.Position.Sub(origin).Length()+got.Basis[0].Sub(x).Length() < 1e-5) {
			s.t.Errorf("it is at %v with the axis %v, want %v and %v", got.Position, got.Basis[0], origin, x)
		}
	}
}

func yaw(angle float32) rotation { return rotation(geom3.Euler(angle, 0, 0)) }

func TestChildrenFollowTheirParentsFarFromTheOrigin(t *testing.T) {
	s := newStage(t)
	const far = 5e7
	ship := s.w.Spawn(position{X: far}, yaw(math.Pi/2), scale{X: 2, Y: 2, Z: 2})
	group := s.w.Spawn(parent{Entity: ship})
	lamp := s.w.Spawn(parent{Entity: group}, position{Z: -0.0005})
	s.must(s.Step(1))
	s.shows(lamp, geom3.Point{X: far - 0.001}, vec{Z: -2})

	got, err := s.Call("transform3d.global", map[string]any{"entity": lamp})
	s.must(err)
	if pose := got.(transform3d.Pose); pose.Forward().Sub(vec{X: -1}).Length() > 1e-6 || math.Abs(pose.Position.X-(far-0.001)) > 1e-6 {
		t.Errorf("the command gives %v", pose)
	}
	_, err = s.Call("transform3d.lookAt", map[string]any{"entity": lamp, "at": geom3.Point{X: far - 0.001, Z: 9}})
	s.must(err)
	s.must(s.Step(1))
	s.shows(lamp, geom3.Point{X: far - 0.001}, vec{X: -2})
	_, err = s.Call("transform3d.face", map[string]any{"entity": ship})
	s.must(err)
	s.must(s.Step(1))
	s.shows(lamp, geom3.Point{X: far, Z: -0.001}, vec{Z: -2})
}

func TestShearIsKept(t *testing.T) {
	s := newStage(t)
	child := s.w.Spawn(parent{Entity: s.w.Spawn(scale{X: 4, Y: 1, Z: 1})}, yaw(math.Pi/4))
	got, _ := transform3d.NewGlobal(s.w).Placement(child)
	if off := got.Apply(geom3.Point{X: math.Sqrt2}).Sub(geom3.Point{X: 4, Z: -1}); off.Length() > 1e-5 {
		t.Errorf("its X axis is off by %v", off)
	}
}

func TestFramesBlendTicks(t *testing.T) {
	s := newStage(t)
	mover, jumper := s.w.Spawn(yaw(0)), s.w.Spawn(position{})
	rider, adopted := s.w.Spawn(parent{Entity: mover}, position{Y: 1}), s.w.Spawn(position{Z: 9})
	looker := s.w.Spawn(position{}, head{})
	s.must(archetypes.NewAccessor[transform3d.Shown](s.w).Set(looker, transform3d.Shown{Rotation: geom3.Euler(math.Pi, 0, 0), UseRotation: true}))
	var fresh entity
	s.next = func(c *commands) {
		archetypes.Set(c, mover, position{X: 8})
		archetypes.Set(c, mover, yaw(2))
		archetypes.Set(c, looker, position{X: 8})
		transform3d.Teleport(c, jumper, position{X: 8})
		archetypes.Add(c, adopted, parent{Entity: jumper})
		archetypes.Set(c, adopted, position{Z: 1})
		fresh = c.Spawn(position{X: 8})
	}
	s.must(s.Advance(tick + tick/4))
	turned := func(angle float32) vec { return geom3.Euler(angle, 0, 0).Rotate(vec{X: 1}) }
	s.shows(mover, geom3.Point{X: 2}, turned(0.5))
	s.shows(rider, geom3.Point{X: 2, Y: 1}, turned(0.5))
	s.shows(looker, geom3.Point{X: 2}, vec{X: -1})
	s.shows(jumper, geom3.Point{X: 8}, vec{X: 1})
	s.shows(fresh, geom3.Point{X: 8}, vec{X: 1})
	s.shows(adopted, geom3.Point{X: 8, Z: 1}, vec{X: 1})
	s.must(s.Advance(tick / 2))
	s.shows(rider, geom3.Point{X: 6, Y: 1}, turned(1.5))
	s.must(s.Advance(tick / 2))
	s.shows(rider, geom3.Point{X: 8, Y: 1}, turned(2))

	s.marked = 0
	if allocs := testing.AllocsPerRun(20, func() { s.must(s.Advance(tick / 3)) }); allocs != 0 || s.marked != 0 {
		t.Errorf("a still frame allocates %v times, and %d chunks were changed", allocs, s.marked)
	}
}

// Drawn skips what has not moved, and must still always be what Blended works out afresh.
func TestDrawnIsNeverStale(t *testing.T) {
	s, r := newStage(t), rand.New(rand.NewPCG(1, 2))
	var all []entity
	for i := range 40 {
		if all = append(all, s.w.Spawn(position{X: r.Float64()})); i%8 == 0 {
			all = append(all, s.w.Spawn(transform.Position{}))
		}
	}
	var saved archetypes.Snapshot
	s.must(s.w.Snapshot(&saved))
	drawn := archetypes.NewReader[transform3d.Drawn](s.w)
	for step := range 3000 {
		i, what := 1+r.IntN(len(all)-1), r.IntN(24)
		e, above := all[i], all[r.IntN(i)]
		s.next = func(c *commands) {
			switch what {
			case 0, 1:
				archetypes.Add(c, e, parent{Entity: above})
			case 2:
				archetypes.Remove[parent](c, e)
			case 3:
				archetypes.Add(c, e, archetypes.Disabled{})
			case 4, 5:
				archetypes.Remove[archetypes.Disabled](c, e)
			case 6:
				archetypes.Remove[rotation](c, e)
			}
			if drawn.Has(e) && what == 7 {
				archetypes.Add(c, e, yaw(r.Float32()))
			} else if drawn.Has(e) && what == 8 {
				archetypes.Add(c, e, position{Y: r.Float64()})
			}
		}
		if step%500 == 499 {
			s.must(s.w.Restore(&saved))
		}
		s.must(s.Advance(tick * 2 / 3))
		for _, e := range all {
			want, _ := s.blended.Placement(e)
			if got, ok := drawn.Get(e); ok && got.Placement != want {
				t.Fatalf("step %d: %v is drawn at %v, want %v", step, e, got.Placement, want)
			}
		}
	}
}

// So many are placed on several cores.
func TestACrowdIsPlacedAsOneIs(t *testing.T) {
	s := newStage(t)
	crowd := make([]entity, 6*archetypes.ChunkRows)
	for i := range crowd {
		crowd[i] = s.w.Spawn(position{Z: float64(i)}, yaw(0), scale{X: 1, Y: 1, Z: 1})
	}
	rider := s.w.Spawn(parent{Entity: crowd[7]}, position{Y: 1})
	s.must(s.Step(1))
	s.next = func(c *commands) {
		for i, e := range crowd {
			archetypes.Set(c, e, position{X: 8, Z: float64(i)})
			archetypes.Set(c, e, yaw(2))
			archetypes.Set(c, e, scale{X: 5, Y: 1, Z: 1})
		}
	}
	for _, frame := range []struct {
		after time.Duration
		part  float32
	}{{tick + tick/4, 0.25}, {tick / 2, 0.75}, {tick, 1}} {
		s.must(s.Advance(frame.after))
		x := geom3.Euler(2*frame.part, 0, 0).Rotate(vec{X: 1 + 4*frame.part})
		for i := 0; i < len(crowd); i += 97 {
			s.shows(crowd[i], geom3.Point{X: float64(8 * frame.part), Z: float64(i)}, x)
		}
		s.shows(rider, geom3.Point{X: float64(8 * frame.part), Y: 1, Z: 7}, x)
	}
	positions, x := archetypes.NewAccessor[position](s.w), 0.0
	if allocs := testing.AllocsPerRun(5, func() {
		x++
		for _, e := range crowd {
			_ = positions.Set(e, position{X: x})
		}
		s.must(s.Advance(tick))
	}); allocs != 0 {
		t.Errorf("a frame in which all move allocates %v times", allocs)
	}
}
