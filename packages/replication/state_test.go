package replication_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/replication"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/transform"
	"github.com/weft-engine/weft/systems/transform3d"
)

func populate(s *side, n int, more ...any) (entities []entity) {
	for i := range n {
		entities = append(entities, s.w.Spawn(append([]any{replication.Replicated{}, transform.Position{X: float32(i)}, Stats{}}, more...)...))
	}
	return entities
}

func (r *room) bytesIn(ticks int) int64 {
	before := r.server.traffic().Sent
	r.step(ticks)
	return r.server.traffic().Sent - before
}

func TestAnUnchangedEntityCostsNoBytes(t *testing.T) {
	cost := func(bystanders int, edit func(r *room, e entity)) int64 {
		r := newRoom(t, game{})
		r.join()
		// The game writes the position of each burning entity in every tick, with the value that it has.
		entities := populate(r.server, 1+bystanders, Burning{})
		r.step(30)
		// A change brings the heartbeats of both worlds into step.
		set(r.server, entities[0], transform.Position{Y: -1})
		r.step(12)
		edit(r, entities[0])
		return r.bytesIn(60)
	}
	for name, c := range map[string]struct {
		edit func(r *room, e entity)
		want int64
	}{
		// A frame is the message's kind, flags, tick and span. A section adds its length, and a record a slot, a kind and a mask.
		"nothing":         {func(*room, entity) {}, 4},
		"a hidden field":  {func(r *room, e entity) { set(r.server, e, Stats{Secret: 5}) }, 4},
		"one coordinate":  {func(r *room, e entity) { set(r.server, e, transform.Position{X: 8, Y: -1}) }, 4 + 1 + 3 + 4},
		"one small field": {func(r *room, e entity) { set(r.server, e, Stats{Mood: 2}) }, 4 + 1 + 3 + 1},
	} {
		if alone, among := cost(0, c.edit), cost(2000, c.edit); alone != c.want || among != c.want {
			t.Errorf("%s: a second costs %d bytes alone, and %d among 2,000; want %d", name, alone, among, c.want)
		}
	}
}

func TestASteadyTickAllocatesNothing(t *testing.T) {
	if racing {
		t.Skip("the race detector allocates")
	}
	type ember struct {
		replication.Replicated
		transform.Position
		Chases Chases
	}
	type Route struct {
		Points []geom.Vec2 `weft:"replicated"`
	}
	r := newRoom(t, game{more: func(r *core.Registrar) { core.Component[Route](r) }})
	points := make([]geom.Vec2, 4)
	for i := range 2 {
		r.server.w.Spawn(replication.Viewer{Radius: 50}, replication.Owner{Client: r.join().line.self}, transform.Position{X: float32(i) * 90}, Burning{})
	}
	parent := populate(r.server, 200, Burning{}, Route{points}, core.Name("someone"))[0]
	populate(r.server, 5, transform.Parent{Entity: parent})
	embers, ring := archetypes.NewSpawner[ember](r.server.w), [16]entity{}
	routes := archetypes.NewAccessor[Route](r.server.w)
	r.server.log.Wander = true
	tick := func() {
		points[0].X++
		_ = routes.Set(parent, Route{points})
		_ = r.server.w.Despawn(ring[r.now%16]) // The first are none.
		ring[r.now%16] = embers.Spawn(ember{replication.Replicated{To: replication.Near}, transform.Position{X: float32(r.now)}, Chases{Prey: parent}})
		r.server.log.Tell = append(r.server.log.Tell, telling{Hit: Hit{Who: parent}})
		for _, c := range r.clients {
			c.log.Ask, c.log.Hits = append(c.log.Ask, walkArgs{Who: c.copyOf(parent), Step: 1}), c.log.Hits[:0]
		}
		r.server.log.Walks, r.server.log.Hits = r.server.log.Walks[:0], r.server.log.Hits[:0]
		r.step(1)
	}
	for range 600 {
		tick()
	}
	// A collection in progress would empty the pools that calls by reflection use.
	runtime.GC()
	if n := testing.AllocsPerRun(2, func() {
		for range 300 {
			tick()
		}
	}); n != 0 || r.clients[0].traffic().Entities < 210 {
		t.Errorf("300 ticks allocate %v times, with %d entities on a client", n, r.clients[0].traffic().Entities)
	}
	r.noErrors()
}

func TestALargeStateIsPacedAndASlowClientHoldsNobodyBack(t *testing.T) {
	r := newRoom(t, game{})
	fast, slow := r.join(), r.join()
	entities := populate(r.server, 1500, core.Name(strings.Repeat("x", 600)))
	own := r.server.w.Spawn(replication.Replicated{}, replication.Owner{Client: fast.line.self}, Burning{}, transform.Position{})
	r.step(2)
	slow.line.held, r.server.log.Wander = true, true
	for fast.traffic().Entities == 0 {
		r.step(1)
	}
	if n := fast.traffic().Entities; n > 120 || fast.copyOf(own) == 0 || fast.session().Ready {
		t.Errorf("the first frame has %d entities, of which its own is %v, and ready is %v", n, fast.copyOf(own), fast.session().Ready)
	}
	r.step(90)
	waiting := 0
	for _, l := range slow.line.inbox[slow.line.next:] {
		waiting += len(l.Data)
	}
	if !fast.session().Ready || waiting > 580<<10 {
		t.Errorf("ready is %v for the fast client, and %d bytes wait for the slow one", fast.session().Ready, waiting)
	}
	check(t, r.server.w.Despawn(entities[0]))
	check(t, r.server.w.Remove(entities[1], reflect.TypeFor[Stats]()))
	r.step(3)
	slow.line.held, r.server.log.Wander = false, false
	r.step(60)
	compare(t, r.server, slow, geom.Vec2{})
	compare(t, r.server, fast, geom.Vec2{})
}

func TestInterestHasHysteresisAndReferencesFollowIt(t *testing.T) {
	r := newRoom(t, game{})
	c, w := r.join(), r.server.w
	w.Spawn(replication.Viewer{Radius: 100}, replication.Owner{Client: c.line.self}, transform3d.Position{Y: 1e9})
	bird := w.Spawn(replication.Replicated{To: replication.Near}, transform3d.Position{})
	wing := w.Spawn(replication.Replicated{To: replication.Near}, transform.Parent{Entity: bird})
	cat := w.Spawn(replication.Replicated{}, Chases{bird, 7})
	for _, step := range []struct {
		height float64
		seen   bool
	}{{200, false}, {115, false}, {99, true}, {115, true}, {126, false}, {50, true}} {
		set(r.server, bird, transform3d.Position{Y: 1e9 + step.height})
		r.settle()
		if got := get[Chases](c, c.copyOf(cat)); c.w.Alive(c.copyOf(bird)) != step.seen || c.w.Alive(c.copyOf(wing)) != step.seen ||
			got != (Chases{c.copyOf(bird), 7}) {
			t.Errorf("at %v: the bird is %v, its wing %v, and the cat %+v", step.height, c.copyOf(bird), c.copyOf(wing), got)
		}
	}
	r.noErrors()
}

func TestMotionIsEvenUnderJitter(t *testing.T) {
	r := newRoom(t, game{})
	c, random := r.join(), rand.New(rand.NewPCG(1, 2))
	c.line.lag = func() int { return 5 + random.IntN(6) }
	runner := populate(r.server, 1, Burning{})[0]
	r.server.log.Wander = true
	x := func() float32 { return get[transform.Position](c, c.copyOf(runner)).X }
	even := func(when string) {
		for range 600 {
			before := x()
			r.step(1)
			if step, behind := x()-before, get[transform.Position](r.server, runner).X-x(); step < 0.79 || step > 1.07 || behind > 15 {
				t.Fatalf("%s: a step of %v, at %v ticks behind", when, step, behind)
			}
		}
	}
	r.step(180)
	even("at first")
	c.line.held = true
	r.step(200)
	c.line.held = false
	r.step(420)
	even("after an outage")
	for range 90 {
		check(t, c.Step(1))
	}
	r.step(180)
	even("after the server has stalled")
	if delay := c.traffic().Delay; delay < 50 || delay > 150 {
		t.Errorf("the delay is %d ms", delay)
	}
}

func TestAnglesGoTheShortWayAndTeleportsAreNotBlended(t *testing.T) {
	r := newRoom(t, game{options: replication.Package{SendRate: 6}})
	c := r.join()
	teleports := archetypes.NewReceiver[transform.Teleported](c.w)
	e := r.server.w.Spawn(replication.Replicated{}, transform.Position{}, transform.Rotation{Angle: 3})
	solid := r.server.w.Spawn(replication.Replicated{}, transform3d.Rotation(geom3.Euler(3, 0, 0)))
	r.step(30)
	watch := func(see func() float32) (seen []float32) {
		for range 30 {
			r.step(1)
			seen = append(seen, see())
		}
		return slices.Compact(seen)
	}
	set(r.server, e, transform.Rotation{Angle: -3})
	set(r.server, solid, transform3d.Rotation(geom3.Euler(-3, 0, 0)))
	angles := watch(func() float32 {
		angle := get[transform.Rotation](c, c.copyOf(e)).Angle
		if yaw, _, _ := geom3.Quat(get[transform3d.Rotation](c, c.copyOf(solid))).Euler(); math.Abs(float64(fmath.WrapAngle(yaw-angle))) > 1e-3 {
			t.Errorf("the yaw is %v at the angle %v", yaw, angle)
		}
		return angle
	})
	if len(angles) != 11 || angles[10] != -3 || math.Abs(float64(angles[5])-math.Pi) > 1e-5 {
		t.Errorf("the angles are %v", angles)
	}
	x := func() float32 { return get[transform.Position](c, c.copyOf(e)).X }
	set(r.server, e, transform.Position{X: 10})
	if got := fmt.Sprintf("%.0f", watch(x)); got != "[0 1 2 3 4 5 6 7 8 9 10]" || len(teleports.Read()) != 0 {
		t.Errorf("a move gives %v", got)
	}
	_, err := r.server.Call("transform.teleport", map[string]any{"entity": e, "to": map[string]any{"x": 500}})
	check(t, err)
	if got := watch(x); !slices.Equal(got, []float32{10, 500}) || len(teleports.Read()) != 1 {
		t.Errorf("a teleport gives %v", got)
	}
}

func TestAFieldThatIsTooLargeIsReportedAndTheRestGoesOn(t *testing.T) {
	r := newRoom(t, game{})
	c := r.join()
	e := populate(r.server, 1, core.Name(strings.Repeat("x", 1<<20+1)))[0]
	r.settle()
	if errs := fmt.Sprint(r.server.Errors()); !strings.Contains(errs, "core.Name of entity 0v1 is not sent") || c.copyOf(e) == 0 {
		t.Errorf("the errors are %s, and the copy is %v", errs, c.copyOf(e))
	}
}

func TestMistakesStopTheStart(t *testing.T) {
	type (
		stray  struct{}
		Glow   struct{ Power int }
		double struct{}
	)
	for want, more := range map[string]func(r *core.Registrar){
		"stray is not a registered":                func(r *core.Registrar) { replication.Flag[stray](r) },
		`no field "secrit"; did you mean "secret"`: func(r *core.Registrar) { replication.Flag[Stats](r, "secrit") },
		"game.Glow cannot be replicated": func(r *core.Registrar) {
			core.Component[Glow](r, core.Presentation())
			replication.Flag[Glow](r)
		},
		"no command for clients takes": func(r *core.Registrar) { r.System(phases.ScriptExec, func(*replication.Remote[stray]) {}) },
		"is not a replicated event":    func(r *core.Registrar) { r.System(phases.ScriptExec, func(*replication.Notifier[stray]) {}) },
		"game.a and game.b both take": func(r *core.Registrar) {
			r.Command("a", "", func(double) {}, core.ForClients())
			r.Command("b", "", func(double) {}, core.ForClients())
			r.System(phases.ScriptExec, func(*replication.Remote[double]) {})
		},
	} {
		if _, err := core.New(nil, game{more: more}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
