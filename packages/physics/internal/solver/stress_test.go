package solver

import (
	"fmt"
	"reflect"
	"slices"
	"sync"
	"testing"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/physics/internal/team"
)

func (r *rig) expect(ok bool, what string, id int) {
	if !ok {
		r.t.Helper()
		r.t.Fatalf("after step %d, for number %d, it is not so that %s", r.steps, id, what)
	}
}

// check holds the world to what its code takes for granted.
func (r *rig) check() {
	awake, active, paired, colours := 0, 0, map[[2]int32]bool{}, make([]uint32, len(r.bodies))
	for id := range r.pairs {
		p := &r.pairs[id]
		if p.shapes[0] == 0 {
			continue
		}
		key, a, b := [2]int32{min(p.shapes[0], p.shapes[1]), max(p.shapes[0], p.shapes[1])}, &r.bodies[p.bodies[0]], &r.bodies[p.bodies[1]]
		r.expect(!paired[key], "a pair is there once", id)
		paired[key] = true
		r.expect((p.activeAt != 0) == (a.awakeAt|b.awakeAt != 0), "a pair is active just if a body is awake", id)
		r.expect(p.muted == r.joined(p.bodies[0], p.bodies[1]), "a pair is muted just if its bodies are joined", id)
		if p.activeAt != 0 {
			active++
			m := r.active[p.activeAt-1]
			r.expect(int(m.pair) == id && m.points == p.points && m.touching == p.touching && (p.points == 0 || m.colour == p.colour), "an active pair mirrors its own", id)
		}
		for _, body := range p.bodies {
			r.expect(p.points == 0 || p.activeAt == 0 || !r.Asleep(BodyID(body)), "a contact's bodies wake together", id)
			if p.points > 0 && p.colour != overflow && r.bodies[body].Kind == Dynamic {
				r.expect(colours[body]>>p.colour&1 == 0, "a body has each colour once", id)
				colours[body] |= 1 << p.colour
			}
		}
	}
	for id := range r.bodies {
		b := &r.bodies[id]
		r.expect(b.colours == colours[id], "a body knows its colours", id)
		if b.awakeAt != 0 {
			awake++
			r.expect(b.alive && b.Kind != Static && int(r.awake[b.awakeAt-1]) == id && int(b.ring) == id, "an awake body is listed", id)
		}
	}
	r.expect(awake == len(r.awake) && active == len(r.active), "the lists hold nothing else", 0)
	for id := range r.joints {
		a, b := BodyID(r.joints[id].bodies[0]), BodyID(r.joints[id].bodies[1])
		r.expect(min(r.bodies[a].Kind, r.bodies[b].Kind) != Dynamic || max(r.bodies[a].Kind, r.bodies[b].Kind) == Static || r.Asleep(a) == r.Asleep(b), "a joint's bodies wake together", id)
	}
	for i := range r.shapes {
		a := &r.shapes[i]
		if !a.alive {
			continue
		}
		found := false
		r.Search(a.box, func(id ShapeID) bool { found = int(id) == i; return !found })
		r.expect(found && a.box.Covers(r.hulls.of[i].Bounds(r.Pose(BodyID(a.body)))), "a shape is in its box, and that in a tree", i)
		for j := range i {
			if b := &r.shapes[j]; b.alive && min(a.kind, b.kind) != Static && canMeet(a, b) && a.searched.Overlaps(b.searched) {
				r.expect(paired[[2]int32{int32(j), int32(i)}], "shapes whose boxes meet have a pair", i)
				delete(paired, [2]int32{int32(j), int32(i)})
			}
		}
	}
	r.expect(len(paired) == 0, "no other shapes have a pair", len(paired))
}

// edit makes one change at random.
func (r *rig) edit(random *core.Rand) {
	place := func() Vec { return v(random.Range(-7, 7), random.Range(0, 6)) }
	pieces := func() []Piece {
		r.surface.Sensor, r.surface.Bounce, r.surface.Up = random.Chance(0.1), float32(random.IntN(4)/3)/2, v(0, float32(random.IntN(12)/11))
		size := random.Range(0.2, 1)
		return [][]Piece{
			{circle(size / 2)}, {box(size, 0.5)}, {capsule(size, 0.2)}, {box(size, 0.2), box(0.2, size)}, chain(v(-size, 0), v(0, -0.2), v(size, 0)),
		}[random.IntN(5)]
	}
	options := BodyOptions{Kind: Kind(max(random.IntN(10)-7, 0)), Bullet: random.Chance(0.1), LockRotation: random.Chance(0.1), GravityScale: 1}
	// The ground is the first body, and stays.
	pick := func() BodyID { return BodyID(2 + random.IntN(max(len(r.bodies)-2, 1))) }
	id, other := pick(), pick()
	if int(id) >= len(r.bodies) || !r.bodies[id].alive || random.Chance(0.15) {
		r.add(options, place(), random.Range(-3, 3), pieces()...)
		return
	}
	switch b := &r.bodies[id]; random.IntN(10) {
	case 0:
		r.RemoveBody(id)
	case 1:
		r.attach(id, pieces()...)
	case 2:
		if b.shapes != 0 {
			r.RemoveCollider(ColliderID(b.shapes))
		}
	case 3:
		r.Teleport(id, place(), random.Range(-3, 3))
	case 4:
		options.Tag = b.Tag
		r.SetOptions(id, options)
	case 5:
		if b.Kind == Dynamic {
			r.throw(id, v(random.Range(-60, 60), random.Range(-60, 0)), random.Range(-20, 20))
		}
	case 6:
		if other != id && r.bodies[other].alive && r.at(id).Sub(r.at(other)).Length() < 4 {
			r.hinge(other, id, r.at(id), JointOptions{Kind: JointKind(random.IntN(int(Mouse))), Axis: v(1, 0), Collide: random.Chance(0.3), BreakForce: 500})
		}
	case 7:
		if b.joints != 0 {
			r.RemoveJoint(JointID(b.joints))
		}
	case 8:
		if b.Kind == Kinematic {
			r.Steer(id, r.at(id).Add(v(0.3, 0.1)), 0)
		}
	case 9:
		r.Kick(id, v(0, 1), 0.1)
	}
}

func TestRandomEdits(t *testing.T) {
	for seed := range sample(3) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			r, random, touching := newRig(t, sleepy), core.NewRand(uint64(seed)), map[[2]uint64]int{}
			r.ground()
			for step := range 900 {
				// The pauses let bodies fall asleep.
				for step%300 < 120 && random.Chance(0.7) || random.Chance(0.03) {
					r.edit(&random)
				}
				r.run(1, r.check)
				changed := map[[2]uint64]int{}
				for _, touch := range r.Events.Began {
					changed[touch.key()]++
				}
				for _, touch := range r.Events.Ended {
					changed[touch.key()]--
				}
				for _, touch := range r.Events.Began {
					// A fast body can leave a sensor and cross it again in one step.
					r.expect(touching[touch.key()] == 0 || touch.Sensor && changed[touch.key()] == -1, "only what is apart begins to touch", int(touch.A))
				}
				for key, change := range changed {
					if touching[key] += change; touching[key] == 0 {
						delete(touching, key)
					}
				}
				want := map[[2]uint64]int{}
				for id := range r.pairs {
					if touch := r.touchOf(int32(id), false); r.pairs[id].touching {
						want[touch.key()] = 1
					}
				}
				r.expect(reflect.DeepEqual(touching, want), "the events add up to what touches", 0)
			}
		})
	}
}

func onGoroutines(size int, job *team.Team) {
	var group sync.WaitGroup
	for member := 1; member < size; member++ {
		group.Go(func() { job.Do(member) })
	}
	job.Do(0)
	group.Wait()
}

func TestSameStateOnAnyWorkersAndKernels(t *testing.T) {
	play := func(workers int, plain bool) (*State, []Touch) {
		r, random, largest := newRig(t, sleepy), core.NewRand(3), 1
		r.Workers, r.Plain, r.Run = workers, plain, func(size int, job *team.Team) {
			largest = max(largest, size)
			onGoroutines(size, job)
		}
		r.ground()
		r.pyramid(50)
		r.dynamic(v(60, 0.5), box(50, 1))
		for i := range 400 {
			r.throw(r.add(BodyOptions{Bullet: i%2 == 0}, v(40+float32(i%40), 2+float32(i/40)), 0, circle(0.2)), v(0, -30), 0)
		}
		var touches []Touch
		r.run(sample(12), func() {
			touches = slices.Concat(touches, r.Events.Began, r.Events.Ended)
			for range 5 {
				r.edit(&random)
			}
		})
		if largest != workers {
			t.Errorf("%d of %d workers were used", largest, workers)
		}
		return r.State, touches
	}
	want, wantTouches := play(1, false)
	for _, c := range []struct {
		workers int
		plain   bool
	}{{1, true}, {2, false}, {5, false}, {5, true}} {
		if got, touches := play(c.workers, c.plain); !reflect.DeepEqual(got, want) || !slices.Equal(touches, wantTouches) {
			t.Errorf("%+v gives another state, or other events", c)
		}
	}
}
