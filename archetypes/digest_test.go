package archetypes_test

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
	"unsafe"

	"github.com/weft-engine/weft/archetypes"
)

func TestDigestIgnores(t *testing.T) {
	type world = *archetypes.World
	receive := func(w world) {
		s := archetypes.NewScope(w, "listen", archetypes.Simulating)
		archetypes.NewReceiver[hit](s)
		archetypes.NewReceiver[label](s)
		archetypes.NewSender[hit](w).Send(hit{1})
		archetypes.NewSender[label](w).Send("a")
	}
	// Each case builds one of two worlds, according to other.
	for name, build := range map[string]func(w world, other bool){
		"padding": func(w world, other bool) {
			row, _ := archetypes.NewRows[struct{ V *size16 }](w).Get(w.Spawn(size16{1, 2}))
			if other {
				(*[16]byte)(unsafe.Pointer(row.V))[2] = 0xff
			}
		},
		"NaN payloads": func(w world, other bool) {
			bits := map[bool]uint64{false: 0x7ff8000000000000, true: 0xfff8000000000123}[other]
			w.Spawn(size16{B: math.Float64frombits(bits)}, position{X: math.Float32frombits(uint32(bits >> 32))})
		},
		"addresses and spare capacity": func(w world, other bool) {
			list := []int{1}
			if other {
				list = []int{1, 2, 3}[:1]
				archetypes.NewSpawner[struct{ I items }](w).Reserve(5000)
			}
			w.Spawn(items{list}, boxed{&[4]int{1}})
		},
		"the order of map entries": func(w world, other bool) {
			by := map[string]int{}
			for i := range 50 {
				if other {
					i = 49 - i
				}
				by[string(rune('A'+i))] = i
			}
			w.Spawn(scores{by})
		},
		"empty tables and the order of types": func(w world, other bool) {
			if other {
				archetypes.NewSpawner[mover](w)
				archetypes.NewSpawner[struct{ H health }](w)
			}
			w.Spawn(label("a"), position{})
			w.Spawn(health(1))
		},
		"presentation data": func(w world, other bool) {
			if other {
				archetypes.Require[position, glow](w)
				archetypes.SetResource(w, glow{5})
				archetypes.Keep(archetypes.NewScope(w, "draw", archetypes.Presenting), new(7))
				w.Spawn(archetypes.Presentation{}, position{}, glow{})
			}
			if e := w.Spawn(position{}); other {
				w.Spawn(archetypes.Presentation{}, parent{e})
			}
		},
		"input and resources at their default": func(w world, other bool) {
			if other {
				archetypes.Define(w, archetypes.Definition[health]{Default: 9})
				archetypes.Define(w, archetypes.Definition[hit]{Input: true})
				archetypes.SetResource(w, health(9))
				archetypes.SetResource(w, hit{3})
			}
		},
		"the order in which resources were made": func(w world, other bool) {
			if other {
				archetypes.SetResource(w, label("a"))
			}
			archetypes.SetResource(w, health(1))
			archetypes.SetResource(w, label("a"))
		},
		"a presentation receiver that comes first": func(w world, other bool) {
			if other {
				archetypes.NewReceiver[label](archetypes.NewScope(w, "draw", archetypes.Presenting))
			}
			receive(w)
		},
		"events that the simulation does not receive": func(w world, other bool) {
			if other {
				archetypes.NewSender[hit](w).Send(hit{1})
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			a, b := newWorld(), newWorld()
			build(a, false)
			build(b, true)
			sameDigest(t, name, a, b)
		})
	}
}

func TestDigestCovers(t *testing.T) {
	type scene struct {
		*archetypes.World
		a, b, c  entity
		state    *int
		receiver *archetypes.Receiver[hit]
	}
	build := func() scene {
		w := newWorld()
		s := archetypes.NewScope(w, "test", archetypes.Simulating)
		made := scene{World: w, state: new(int), receiver: archetypes.NewReceiver[hit](s)}
		archetypes.Keep(s, made.state)
		archetypes.NewSender[hit](w).Send(hit{1})
		made.a = w.Spawn(position{}, items{[]int{1}})
		made.b, made.c = w.Spawn(parent{made.a}), w.Spawn(parent{made.a})
		return made
	}
	base := digest(t, build().World)
	for name, change := range map[string]func(scene){
		"the sign of zero": func(s scene) { must(t, s.Add(s.a, position{X: float32(math.Copysign(0, -1))})) },
		"an element":       func(s scene) { get[items](t, s.World, s.a).List[0]++ },
		"a tag":            func(s scene) { must(t, s.Add(s.a, frozen{})) },
		"the free list":    func(s scene) { must(t, s.Despawn(s.Spawn())) },
		"a resource":       func(s scene) { archetypes.SetResource(s.World, health(1)) },
		"a system's state": func(s scene) { *s.state++ },
		"an event":         func(s scene) { archetypes.NewSender[hit](s.World).Send(hit{}) },
		"an event's age":   func(s scene) { s.Control().AgeEvents() },
		"what was read":    func(s scene) { s.receiver.Read() },
		"row order": func(s scene) {
			must(t, s.Add(s.b, frozen{}))
			must(t, s.Remove(s.b, reflect.TypeFor[frozen]()))
		},
		"the order of children": func(s scene) {
			must(t, s.Add(s.b, parent{}))
			must(t, s.Add(s.b, parent{s.a}))
		},
	} {
		s := build()
		if change(s); digest(t, s.World) == base {
			t.Errorf("the digest misses %s", name)
		}
	}
}

// A game is a small simulation that uses most of the store, and whose course depends on every order in it.
type game struct {
	world *archetypes.World
	// systems run in order each tick, with the tick's random numbers.
	systems []func(*rand.Rand)
	// trace holds every handle that the systems have met, in order.
	trace []entity
}

func (g *game) add(name string, role archetypes.Role, bind func(*archetypes.Scope) func(*rand.Rand)) {
	s := archetypes.NewScope(g.world, name, role)
	system := bind(s)
	g.systems = append(g.systems, func(r *rand.Rand) { run(s, func() { system(r) }) })
}

func (g *game) tick(seed uint64) {
	r := rand.New(rand.NewPCG(seed, 1))
	for _, system := range g.systems {
		system(r)
	}
	g.world.Control().AgeEvents()
}

// addDrawing adds everything that a package that only draws can.
func (g *game) addDrawing() {
	type anchor struct{ To entity }
	w := g.world
	archetypes.Define(w, archetypes.Definition[anchor]{Presentation: true})
	archetypes.Relate[anchor](w, archetypes.Owned)
	archetypes.Require[position, glow](w)
	archetypes.Require[health, anchor](w)
	archetypes.Require[glow, size40](w)

	sparks := archetypes.NewScope(w, "sparks", archetypes.Presenting)
	c := archetypes.NewCommands(sparks)
	archetypes.OnAdd(sparks, func(e entity, _ velocity) { c.Spawn(position{}, parent{e}, glow{}) })
	archetypes.OnRemove(sparks, func(e entity, _ health) { c.Spawn(aim{At: e}) })

	g.add("draw", archetypes.Presenting, func(s *archetypes.Scope) func(*rand.Rand) {
		hits, c := archetypes.NewReceiver[hit](s), archetypes.NewCommands(s)
		fresh := archetypes.NewRows[struct {
			Entity entity
			Glow   *glow
			_      archetypes.Added[position]
		}](s)
		anchors, all := archetypes.NewAccessor[anchor](s), archetypes.NewQuery[everything](s)
		archetypes.NewQuery[struct{ _ archetypes.Removed[frozen] }](s)
		return func(*rand.Rand) {
			if len(hits.Read()) > 0 {
				c.Spawn(label("ouch"))
			}
			for row := range fresh.All() {
				row.Glow.Level++
			}
			var previous entity
			for _, e := range selected(all) {
				if anchors.Has(e) {
					_ = anchors.Set(e, anchor{previous}) // It is queued.
					previous = e
				}
			}
		}
	})
}

func newGame(drawing bool) *game {
	g := &game{world: newWorld()}
	w := g.world
	if drawing {
		g.addDrawing()
	}
	deaths := archetypes.NewScope(w, "deaths", archetypes.Simulating)
	afterDeath := archetypes.NewCommands(deaths)
	archetypes.OnRemove(deaths, func(e entity, _ label) { g.trace = append(g.trace, e, afterDeath.Spawn(position{})) })

	g.add("churn", archetypes.Simulating, func(s *archetypes.Scope) func(*rand.Rand) {
		all, c := archetypes.NewQuery[everything](s), archetypes.NewCommands(s)
		hits, spawned := archetypes.NewSender[hit](s), new([]entity)
		archetypes.Keep(s, spawned)
		return func(r *rand.Rand) {
			living := append(selected(all), 0)
			g.trace = append(g.trace, living...)
			for range 12 {
				e, n := living[r.IntN(len(living))], r.IntN(100)
				values := []any{position{X: float32(n)}, velocity{1, 0}, health(n), label("l"), items{[]int{n}}, parent{e}, aim{At: e}}
				values = slices.DeleteFunc(values, func(any) bool { return r.IntN(2) == 0 })
				*spawned = append(*spawned, c.Spawn(values...))
				switch r.IntN(6) {
				case 0:
					c.Despawn((*spawned)[r.IntN(len(*spawned))])
				case 1:
					archetypes.Remove[velocity](c, e)
				case 2:
					hits.Send(hit{n})
				}
			}
		}
	})
	g.add("react", archetypes.Simulating, func(s *archetypes.Scope) func(*rand.Rand) {
		changed, added := archetypes.NewQuery[changedPositions](s), archetypes.NewQuery[addedPositions](s)
		removed := archetypes.NewQuery[removedOf[velocity]](s)
		hits, total := archetypes.NewReceiver[hit](s), new(int)
		archetypes.Keep(s, total)
		return func(r *rand.Rand) {
			if r.IntN(4) > 0 {
				for _, h := range hits.Read() {
					*total += h.Damage
				}
			}
			g.trace = slices.Concat(g.trace, selected(changed), selected(added), selected(removed), []entity{entity(*total)})
		}
	})
	g.add("sweep", archetypes.Simulating, func(s *archetypes.Scope) func(*rand.Rand) {
		moving, cold := archetypes.NewQuery[movers](s), archetypes.NewQuery[columnOf[frozen]](s)
		return func(r *rand.Rand) {
			// In a system these are queued, and so cannot fail.
			switch r.IntN(6) {
			case 0:
				_ = archetypes.AddAll(moving, frozen{})
			case 1:
				_ = archetypes.RemoveAll[frozen](cold)
			case 2:
				_ = archetypes.DespawnAll(cold)
			case 3:
				for c := range moving.Chunks() {
					c.Position[0].X++
				}
			}
		}
	})
	// A world can read only the types that it knows.
	archetypes.NewReader[items](w)
	archetypes.NewReader[health](w)
	return g
}

type (
	changedPositions struct {
		Entity []entity
		_      archetypes.Changed[position]
	}
	addedPositions struct {
		Entity []entity
		_      archetypes.Added[position]
	}
	removedOf[T any] struct {
		Entity []entity
		_      archetypes.Removed[T]
	}
)

// inStep runs two games on the same input, and checks that they never differ.
func inStep(t *testing.T, a, b *game, seed uint64, ticks int) {
	t.Helper()
	for tick := range uint64(ticks) {
		a.trace, b.trace = nil, nil
		a.tick(seed<<16 + tick)
		b.tick(seed<<16 + tick)
		equal(t, "the handles met", b.trace, a.trace)
		sameDigest(t, "after a tick", a.world, b.world)
	}
}

func TestDrawingNeverChangesTheSimulation(t *testing.T) {
	for seed := range uint64(scaled(10)) {
		bare, drawn := newGame(false), newGame(true)
		inStep(t, bare, drawn, seed, 30)
		if drawn.world.Len() <= bare.world.Len() {
			t.Fatal("nothing was drawn")
		}
	}
}

func TestAbandonedFutureLeavesNoTrace(t *testing.T) {
	for seed := range uint64(scaled(10)) {
		fresh, rewound := newGame(false), newGame(seed%2 == 0)
		inStep(t, fresh, rewound, seed, int(seed%7))
		w := rewound.world
		s := snapshot(t, w)
		for tick := range uint64(20) {
			w.Spawn(size12{}, position{}, size1(tick))
			archetypes.SetResource(w, size12{A: 1})
			archetypes.NewSender[size1](w).Send(1)
			rewound.tick(999 - tick)
		}
		must(t, w.Shrink())
		must(t, w.Restore(s))
		for _, g := range []*game{fresh, rewound} {
			g.world.Spawn(size1(1), position{})
			g.world.Spawn(size12{}, position{}, size1(2))
			archetypes.SetResource(g.world, size1(1))
			archetypes.SetResource(g.world, size12{A: 2})
		}
		inStep(t, fresh, rewound, seed+100, 20)
	}
}

func TestASnapshotKeepsItsDigest(t *testing.T) {
	for seed := range uint64(scaled(4)) {
		g := newGame(seed%2 == 0)
		var snapshots []*archetypes.Snapshot
		var digests []string
		for tick := range uint64(20) {
			snapshots, digests = append(snapshots, snapshot(t, g.world)), append(digests, digest(t, g.world))
			g.tick(seed<<16 + tick)
		}
		g.world.Spawn(size12{}, position{}, size1(1))
		archetypes.SetResource(g.world, size12{A: 1})
		archetypes.NewSender[size1](g.world).Send(1)
		for tick, s := range snapshots {
			if digest(t, s) != digests[tick] {
				t.Fatalf("seed %d: the snapshot of tick %d has another digest than its world had", seed, tick)
			}
		}
	}
}

func TestLateJoinerStaysInStep(t *testing.T) {
	for seed := range uint64(scaled(10)) {
		host, joiner := newGame(seed%2 == 0), newGame(seed%3 == 0)
		for tick := range uint64(12) {
			host.tick(seed + tick)
		}
		for tick := range seed % 20 {
			joiner.tick(500 + tick)
		}
		transfer(t, host.world, joiner.world)
		inStep(t, host, joiner, seed, 15)
	}
}
