package physics_test

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/physics"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/transform"
)

const dropScene = `{"version": 1,
 "resources": {"physics.Settings": {"gravity": {"x": 0, "y": -10}, "unitsPerMeter": 1, "sleep": false}},
 "entities": [
  {"name": "ground", "components": {"transform.Position": {"x": 0, "y": -1}, "physics.Body": {"kind": "static"},
   "physics.Collider": {"shape": "box", "width": 200, "height": 2, "friction": 0.6}}},
  {"name": "ball", "components": {"transform.Position": {"x": 0, "y": 20}, "physics.Body": {"kind": "dynamic"},
   "physics.Collider": {"shape": "circle", "radius": 0.5, "friction": 0.6}}},
  {"name": "lamp", "components": {"transform.Position": {"x": 9, "y": 9}, "physics.Body": {}, "physics.Collider": {}, "physics.Joint": {}}}]}`

func write(t *testing.T, dir, name, text string) string {
	t.Helper()
	must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	return filepath.Join(dir, name)
}

func (l *lab) named(name core.Name) entity {
	e, _ := core.NewNames(l.w).Find(name)
	return e
}

func (l *lab) call(name string, args map[string]any) any {
	l.t.Helper()
	result, err := l.Call(name, args)
	must(l.t, err)
	return result
}

func TestADroppedBallRestsAndIsDumped(t *testing.T) {
	dir := t.TempDir()
	l := newLabWith(t, []string{"--scene", write(t, dir, "drop.scene.json", dropScene)})
	l.step(300)
	l.isAt(l.named("ball"), 0, 0.5, 0.002)
	equal(t, "a file's friction", get[collider](l, l.named("lamp")).Friction, 0.6)

	var first, second bytes.Buffer
	must(t, l.Dump(&first))
	loaded := newLabWith(t, []string{"--scene", write(t, dir, "dump.scene.json", first.String())})
	must(t, loaded.Dump(&second))
	equal(t, "the second dump", second.String(), first.String())
	loaded.step(60)
	loaded.isAt(loaded.named("ball"), 0, 0.5, 0.002)
	loaded.isAt(loaded.named("lamp"), 9, 9, 0.002)
	l.noErrors()
}

func TestTheSceneStack(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "menu.scene.json", `{"version": 1, "resources": {"physics.Settings": {"unitsPerMeter": 50}},
	 "entities": [{"name": "logo", "components": {"physics.Body": {}}}]}`)
	l := newLabWith(t, []string{"--scene", write(t, dir, "drop.scene.json", dropScene)})
	after := func(command string, args map[string]any, bodies, joints, touching int) {
		t.Helper()
		l.call(command, args)
		l.step(10)
		counts := l.space.Counts()
		equal(t, "the bodies, joints and contacts after "+command, [3]int{counts.Bodies, counts.Joints, len(l.touching)}, [3]int{bodies, joints, touching})
	}
	l.step(200)
	menu := map[string]any{"scene": "menu.scene.json"}
	after("core.pushScene", menu, 1, 0, 0)
	after("core.popScene", nil, 3, 1, 1)
	l.isAt(l.named("ball"), 0, 0.5, 0.002)
	after("core.restartScene", nil, 3, 1, 0)
	after("core.replaceScene", menu, 1, 0, 0)
	equal(t, "the number of broken joints", len(l.broke), 0)
	l.noErrors()
}

func TestAPauseMovesNothing(t *testing.T) {
	run := func(pause int) velocity {
		l := newLab(t)
		floor, e := l.floor(), l.crate(0, 16)
		l.step(10)
		pace := archetypes.Resource[core.Pace](l.w)
		pace.Paused = true
		must(t, l.w.Despawn(floor))
		l.crate(500, 0)
		l.forces.Kick(e, xy(10, 0))
		l.step(pause)
		l.isAt(e, 0, 16, 0.1)
		pace.Paused = false
		l.step(10)
		equal(t, "the number of contacts that ended", l.ended, 1)
		return get[velocity](l, e)
	}
	equal(t, "the velocity", run(100), run(0))
}

func TestBodiesAreBlendedAndTeleportsAreNot(t *testing.T) {
	var blended *transform.Blended
	l := newLab(t, rules(func(r *core.Registrar) {
		r.TickRate(100)
		r.SetPresenter(screen{})
		r.System(phases.PreRender, func(b *transform.Blended) { blended = b })
	}))
	e := l.crate(0, 0, velocity{X: 800, Spin: 4}, physics.GravityScale{})
	l.step(1)
	must(t, l.Advance(12500*time.Microsecond))
	shown, _ := blended.Of(e)
	about(t, "the place shown", shown.Position.X, 10, 0.001)
	about(t, "the angle shown", shown.Angle, 0.05, 0.001)
	l.next = func(c *archetypes.Commands) { transform.Teleport(c, e, position{X: 1000}) }
	must(t, l.Advance(10*time.Millisecond))
	shown, _ = blended.Of(e)
	about(t, "the place shown after a teleport", shown.Position.X, 1008, 0.001)
}

type probes struct {
	Position []position `weft:"read"`
	Rotation []rotation
	_        archetypes.Without[body]
}

// sound puts each probe's height above the ground in its angle.
func sound(q *archetypes.Query[probes], space *physics.Space) {
	archetypes.Parallel(q, space, func(c probes, space *physics.Space) {
		for i, p := range c.Position {
			hit, _ := space.Ray(vec(p), xy(p.X, p.Y-100), physics.Filter{})
			c.Rotation[i].Angle = hit.Fraction * 100
		}
	})
}

func TestQueriesWorkInTheFirstTickAndInEveryPhase(t *testing.T) {
	var drawn int
	l := newLabWith(t, []string{"--executor", "parallel"}, rules(func(r *core.Registrar) {
		r.System(phases.ScriptExec, sound)
		r.System(phases.PreRender, func(space *physics.Space) { drawn = len(space.At(nil, xy(0, -1), physics.Filter{})) })
	}))
	_, found := l.space.Cast(collider{}, xy(0, 50), xy(0, -50), physics.Filter{})
	equal(t, "finding something in an empty world", found || l.space.Overlapping(nil, collider{}, vec{}, physics.Filter{}) != nil, false)
	l.floor()
	var all []entity
	for i := range 3000 {
		all = append(all, l.w.Spawn(position{X: float32(i - 1500), Y: float32(1 + i%90)}, rotation{}))
	}
	l.step(1)
	for i, e := range all {
		about(t, "the height", get[rotation](l, e).Angle, float32(1+i%90), 0.001)
	}
	equal(t, "the number found in PreRender", drawn, 1)

	for _, bad := range []float32{nan, inf, -1e30} {
		_, ray := l.space.Ray(xy(0, 9), xy(0, bad), physics.Filter{})
		_, cast := l.space.Cast(collider{Width: bad}, xy(0, 50), xy(0, -50), physics.Filter{})
		list := l.space.Overlapping(l.space.At(nil, xy(bad, -9), physics.Filter{}), collider{}, xy(bad, -9), physics.Filter{})
		equal(t, "finding something with a bad number", ray || cast || len(list) > 0, false)
	}
}

func TestCommands(t *testing.T) {
	type args = map[string]any
	point := func(x, y float64) args { return args{"x": x, "y": y} }
	l := newLab(t)
	floor, e := l.floor(), l.w.Spawn(body{Mass: 2}, collider{}, position{Y: 16})
	lamp := l.crate(500, 500, joint{})
	l.settle()

	down := args{"from": point(0, 100), "to": point(0, -100)}
	equal(t, "the ray's hit", l.call("physics.ray", down).(*physics.Hit).Collider, e)
	equal(t, "the number of its hits", len(l.call("physics.rayAll", down).([]physics.Hit)), 2)
	down["ignore"], down["shape"] = e, args{"shape": "circle", "radius": 10}
	about(t, "the cast's fraction", l.call("physics.cast", down).(*physics.Hit).Fraction, 0.45, 0.001)
	equal(t, "what is at a point", l.call("physics.at", args{"at": point(0, -9)}).([]entity)[0], floor)
	equal(t, "the number overlapping", len(l.call("physics.overlapping", args{"at": point(0, 0), "shape": args{"width": 9}}).([]entity)), 2)
	equal(t, "what it touches", l.call("physics.touching", args{"entity": e}).([]physics.Contact)[0].B, floor)
	equal(t, "its mass", l.call("physics.bodyInfo", args{"entity": e}).(physics.BodyInfo).Mass, 2)
	about(t, "the joint's load", l.call("physics.jointInfo", args{"entity": lamp}).(physics.JointInfo).Force.Y, 0.1024*980, 0.1)

	l.call("physics.wake", args{"entity": lamp})
	l.step(1)
	equal(t, "the number awake", l.call("physics.counts", nil).(physics.Counts).Awake, 1)
	l.call("physics.push", args{"entity": e, "x": 120})
	l.step(2)
	about(t, "the speed after a push", get[velocity](l, e).X, 1, 0.01)
	l.call("physics.kick", args{"entity": e, "y": 1000, "at": point(1, 16)})
	l.step(1)
	about(t, "the spin after a kick", get[velocity](l, e).Spin, 1000/l.info(e).Inertia, 0.2)

	for name, bad := range map[string]args{
		"physics.bodyInfo": {"entity": l.w.Spawn()}, "physics.jointInfo": {"entity": e},
		"physics.cast": {"shape": args{"shape": "polygon"}}, "physics.overlapping": {"shape": args{"width": 1e-9}},
	} {
		if _, err := l.Call(name, bad); err == nil {
			t.Errorf("%s accepts %v", name, bad)
		}
	}
}

func TestASteadyTickAllocatesNothing(t *testing.T) {
	if raceDetector {
		t.Skip("the race detector allocates")
	}
	type shot struct {
		Body     body
		Collider collider
		Position position
		Velocity velocity
	}
	var (
		shots    [30]entity
		dragged  entity
		found    []entity
		hits     []physics.Hit
		contacts []physics.Contact
		seen     int
	)
	l := newLab(t, rules(func(r *core.Registrar) {
		r.System(phases.ScriptExec, func(now core.Time, c *archetypes.Commands, space *physics.Space, forces *physics.Forces, joints *archetypes.Accessor[joint]) {
			slot := now.Tick % uint64(len(shots))
			if shots[slot] != 0 {
				c.Despawn(shots[slot])
			}
			shots[slot] = archetypes.Spawn(c, shot{body{}, collider{Shape: physics.Shape(slot % 3)}, position{X: float32(slot * 50), Y: 30}, velocity{Y: -300}})
			forces.KickAt(shots[slot], xy(1, 0), vec{})
			j, _ := joints.Get(dragged)
			j.AnchorA = xy(-500+float32(slot), 100)
			must(t, joints.Set(dragged, j))

			hits = space.RayAll(hits[:0], xy(-99, 16), xy(2000, 16), physics.Filter{})
			found = space.Overlapping(space.At(found[:0], xy(0, -1), physics.Filter{}), collider{Width: 500}, vec{}, physics.Filter{})
			contacts = space.Touching(contacts[:0], shots[0])
			if _, ok := space.Cast(collider{}, xy(0, 99), xy(0, -99), physics.Filter{}); ok {
				seen += len(hits) + len(found) + len(contacts)
			}
		})
	}))
	l.floor()
	dragged = l.crate(-500, 100, joint{Kind: physics.Mouse})
	l.crate(-900, 16, parent{Entity: l.w.Spawn(body{Kind: physics.Kinematic}, velocity{X: 1})})
	l.step(600)
	// The runtime allocates for itself at random moments. What a tick allocates shows in every try.
	try := func() float64 { return testing.AllocsPerRun(1, func() { l.step(60) }) }
	equal(t, "the number of allocations in 60 ticks", min(try(), try(), try(), try()), 0)
	if seen == 0 || l.hits < 100 || l.ended < 100 {
		t.Errorf("queries found %d, %d hit and %d ended", seen, l.hits, l.ended)
	}
	l.noErrors()
}

func TestSleepersAreNotMarkedChanged(t *testing.T) {
	l := newLab(t)
	l.floor()
	l.crate(0, 16)
	l.crate(100, 16, parent{Entity: l.w.Spawn(position{})})
	l.settle()
	l.crate(500, 9000, core.Name("awake"))
	q := archetypes.NewQuery[struct {
		Position []position `weft:"read"`
		Rotation []rotation `weft:"read"`
		Velocity []velocity `weft:"read"`
		_        archetypes.Without[core.Name]
	}](l.w)
	var version archetypes.Version
	q.ChangedSince(&version)
	l.step(20)
	equal(t, "having changed", q.ChangedSince(&version), false)
}
