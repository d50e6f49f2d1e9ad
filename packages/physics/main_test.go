package physics_test

import (
	"image"
	"math"
	"reflect"
	"testing"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/physics"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/transform"
)

type (
	entity   = archetypes.Entity
	disabled = archetypes.Disabled
	position = transform.Position
	rotation = transform.Rotation
	scale    = transform.Scale
	parent   = transform.Parent
	body     = physics.Body
	collider = physics.Collider
	velocity = physics.Velocity
	joint    = physics.Joint
	vec      = geom.Vec2
)

func xy(x, y float32) vec { return vec{X: x, Y: y} }

// rules is a package made of a function.
type rules func(r *core.Registrar)

func (rules) Info() core.Info {
	return core.Info{Name: "rules", Needs: []core.Package{physics.Package{}}}
}
func (f rules) Register(r *core.Registrar) { f(r) }

// A lab is a game that checks, in every tick, that each pair's contacts begin and end in turn.
type lab struct {
	*core.App
	t      *testing.T
	w      *archetypes.World
	space  *physics.Space
	forces *physics.Forces

	// next is done in the next ScriptExec.
	next     func(c *archetypes.Commands)
	touching map[touch]bool
	changes  map[touch][2]int
	// These count events.
	began, ended, hits int
	broke              []physics.JointBroke
}

type touch struct {
	low, high entity
	sensor    bool
}

func touchOf(p physics.Pair) touch { return touch{min(p.A, p.B), max(p.A, p.B), p.Sensor} }

func start(t *testing.T, args []string, packages ...core.Package) *core.App {
	t.Helper()
	app, err := core.New(args, packages...)
	must(t, err)
	t.Cleanup(func() { must(t, app.Close()) })
	return app
}

func newLab(t *testing.T, more ...core.Package) *lab { return newLabWith(t, nil, more...) }

func newLabWith(t *testing.T, args []string, more ...core.Package) *lab {
	t.Helper()
	l := &lab{t: t, touching: map[touch]bool{}, changes: map[touch][2]int{}}
	l.App = start(t, args, append([]core.Package{l}, more...)...)
	l.w = l.World()
	l.space, l.forces = physics.NewSpace(l.w), physics.NewForces(l.w)
	return l
}

func (*lab) Info() core.Info { return core.Info{Name: "lab", Needs: []core.Package{physics.Package{}}} }

func (l *lab) Register(r *core.Registrar) {
	r.System(phases.ScriptExec, func(c *archetypes.Commands) {
		if do := l.next; do != nil {
			l.next = nil
			do(c)
		}
	})
	r.System(phases.PostPhysics, l.listen)
}

func (l *lab) listen(began *archetypes.Receiver[physics.ContactBegan], ended *archetypes.Receiver[physics.ContactEnded],
	hits *archetypes.Receiver[physics.ContactHit], broke *archetypes.Receiver[physics.JointBroke],
) {
	clear(l.changes)
	for _, e := range began.Read() {
		counts := l.changes[touchOf(e.Pair)]
		l.changes[touchOf(e.Pair)], l.began = [2]int{counts[0] + 1, counts[1]}, l.began+1
	}
	for _, e := range ended.Read() {
		counts := l.changes[touchOf(e.Pair)]
		l.changes[touchOf(e.Pair)], l.ended = [2]int{counts[0], counts[1] + 1}, l.ended+1
	}
	for pair, counts := range l.changes {
		switch was := l.touching[pair]; {
		case counts == [2]int{1, 0} && !was:
			l.touching[pair] = true
		// A fast body can leave a sensor and cross it again.
		case was && (counts == [2]int{0, 1} || pair.sensor && counts == [2]int{1, 2}):
			delete(l.touching, pair)
		case counts != [2]int{1, 1} || was:
			l.t.Errorf("tick %d: %v, touching: %v, began and ended %v times", l.Ticks(), pair, was, counts)
		}
	}
	l.hits, l.broke = l.hits+len(hits.Read()), append(l.broke, broke.Read()...)
}

func (l *lab) step(ticks int) {
	l.t.Helper()
	must(l.t, l.Step(ticks))
}

// floor has its top at a height of zero.
func (l *lab) floor() entity {
	return l.w.Spawn(position{Y: -50}, collider{Width: 4000, Height: 100, Friction: 0.6})
}

// crate is 32 units across.
func (l *lab) crate(x, y float32, more ...any) entity {
	return l.w.Spawn(append(more, position{X: x, Y: y}, body{}, collider{Friction: 0.6})...)
}

func (l *lab) settings() *physics.Settings { return archetypes.Resource[physics.Settings](l.w) }

func (l *lab) set(e entity, components ...any) {
	l.t.Helper()
	for _, c := range components {
		must(l.t, l.w.Add(e, c))
	}
}

func (l *lab) remove(e entity, component any) {
	l.t.Helper()
	must(l.t, l.w.Remove(e, reflect.TypeOf(component)))
}

func get[T any](l *lab, e entity) T {
	value, _ := archetypes.NewReader[T](l.w).Get(e)
	return value
}

func (l *lab) where(e entity) vec {
	pose, _ := transform.NewGlobal(l.w).Of(e)
	return pose.Position
}

func (l *lab) isAt(e entity, x, y, within float32) {
	l.t.Helper()
	if got := l.where(e); !(got.Sub(xy(x, y)).Length() <= within) {
		l.t.Errorf("tick %d: %v is at %v, want (%v, %v)", l.Ticks(), e, got, x, y)
	}
}

func (l *lab) info(e entity) physics.BodyInfo {
	info, _ := l.space.Body(e)
	return info
}

func (l *lab) settle() {
	l.t.Helper()
	l.step(150)
	equal(l.t, "the number awake", l.space.Counts().Awake, 0)
}

func (l *lab) noErrors() {
	l.t.Helper()
	if errs := l.Errors(); len(errs) > 0 {
		l.t.Error(errs)
	}
}

func hash(t *testing.T, app *core.App) uint64 {
	t.Helper()
	h, err := app.Hash()
	must(t, err)
	return h
}

// A screen makes frames count as drawn.
type screen struct{}

func (screen) Active() bool                                   { return true }
func (screen) Draw() (time.Duration, error)                   { return 0, nil }
func (screen) Capture() (*image.RGBA, error)                  { return nil, nil }
func (screen) Measure() error                                 { return nil }
func (screen) Measurements() (string, []time.Duration, error) { return "", nil, nil }

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func about(t *testing.T, what string, got, want, within float32) {
	t.Helper()
	if !(math.Abs(float64(got-want)) <= float64(within)) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
