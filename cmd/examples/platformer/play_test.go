package main

import (
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/physics"
	"github.com/weft-engine/weft/systems/input"
)

// The woods start on level ground, and have a pond further on.
const woodsFloor, pondEdge = -256, 608

func TestTheJump(t *testing.T) {
	p := startIn(t, Woods)
	rising := func() bool { return get[physics.Character](p, "hero").Velocity.Y > 200 }
	height := func(held int) (top float32) {
		p.Press(input.KeySpace)
		for i := range 60 {
			if i == held {
				p.Release(input.KeySpace)
			}
			p.wait(1)
			top = max(top, p.at("hero").Y-woodsFloor)
		}
		return top
	}
	if tap, some, whole := height(1), height(9), height(50); tap > 26 || some < tap+10 || whole < some+8 || whole < 50 || whole > 62 {
		t.Errorf("the jumps are %v, %v and %v high, and only the last should clear three tiles", tap, some, whole)
	}

	for late, works := range map[int]bool{coyoteTicks - 1: true, coyoteTicks + 1: false} {
		p.put(pondEdge-20, woodsFloor)
		p.until("the ground", p.grounded)
		p.Press(input.KeyRight)
		p.until("the edge", func() bool { return !p.grounded() })
		p.Release(input.KeyRight)
		p.wait(late - 1)
		if p.hold(input.KeySpace, 1); rising() != works {
			t.Errorf("%d ticks past the edge, jumping should be %v", late, works)
		}
		p.put(100, woodsFloor)
		p.wait(60)
	}

	for above, works := range map[float32]bool{12: true, 50: false} {
		p.put(100, woodsFloor+90)
		p.until("the fall", func() bool { return p.at("hero").Y < woodsFloor+above })
		p.hold(input.KeySpace, 1)
		p.until("the ground", p.grounded)
		if squashed := get[Hero](p, "hero").Stretch; squashed > -0.2 {
			t.Errorf("a hard landing stretches the hero by %v", squashed)
		}
		if p.wait(1); rising() != works {
			t.Errorf("a press %v above the ground should be remembered: %v", above, works)
		}
		p.wait(60)
	}
}

func TestRewindBringsTheHeroBack(t *testing.T) {
	p := startIn(t, Woods)
	p.put(pondEdge-60, woodsFloor)
	p.Press(input.KeyRight)
	p.until("the pond", func() bool { return p.mood() == Out })
	p.Release(input.KeyRight)
	beetle := p.at("beetle1")
	p.wait(20)

	// A pause is no part of what is lived again.
	p.tap(input.KeyEscape)
	p.reach(Paused)
	p.tap(input.KeyEscape)
	p.reach(Playing)

	p.Press(input.KeyR)
	p.until("the bank", func() bool { return p.at("hero").X < pondEdge-20 })
	if p.mood() != Lively || resource[Journey](p).Falls != 0 || p.at("beetle1") == beetle {
		t.Errorf("the hero is %+v, with %+v, and the beetle is at %v", get[Hero](p, "hero"), resource[Journey](p), p.at("beetle1"))
	}
	for range 120 {
		if p.wait(1); resource[screens](p).Current != Playing {
			t.Fatalf("the rewind left the level, for screen %d", resource[screens](p).Current)
		}
	}
	if x := p.at("hero").X; x > 100 {
		t.Errorf("the rewind ended at %v, and not at the level's start", x)
	}
}

func TestWithNoRewindTheHeroComesBackAtTheLastLamp(t *testing.T) {
	p := startIn(t, Woods)
	p.hold(input.KeyRight, 70)
	lamp := resource[Journey](p).Lamp
	p.put(pondEdge+24, woodsFloor)
	p.until("the pond", func() bool { return p.mood() == Out })
	p.until("the flame", func() bool { return p.mood() == Lively })
	if at := p.at("hero"); lamp.X != 184 || at.Sub(lamp).Length() > 1 || resource[Journey](p).Falls != 1 {
		t.Errorf("the hero is at %v, with %+v", at, resource[Journey](p))
	}
}

func TestFoesAndSlabs(t *testing.T) {
	p := startIn(t, Woods)
	fallOn := func(name core.Name) {
		t.Helper()
		p.until("the hero to meet "+string(name), func() bool {
			if at := p.at(name); p.mood() == Lively {
				p.put(at.X, max(at.Y+8, min(p.at("hero").Y, at.Y+30)))
			}
			return p.mood() == Out || !archetypes.NewReader[Foe](p.World()).Has(p.find(name))
		})
	}
	stomp := func(name core.Name) {
		t.Helper()
		p.put(p.at(name).X, p.at(name).Y+20)
		if fallOn(name); p.mood() != Lively || get[physics.Character](p, "hero").Velocity.Y < 200 {
			t.Errorf("the hero did not bounce off %s: %+v", name, get[Hero](p, "hero"))
		}
		p.put(100, resource[Journey](p).Lamp.Y)
		p.until("its script to despawn it", func() bool { return p.find(name) == 0 })
	}
	stomp("beetle1")
	p.put(p.at("beetle2").X-30, p.at("beetle2").Y)
	p.until("the beetle to walk into the hero", func() bool { return p.mood() == Out })

	p.enter(Caves)
	roost := p.at("bat1")
	p.put(roost.X-90, -320)
	p.until("the bat to dive", func() bool { return p.at("bat1").Y < roost.Y-50 })
	stomp("bat1")
	p.put(560, -320)
	p.until("the frog to leap", func() bool { return p.at("frog1").Y > -300 })
	p.until("the frog to land", func() bool { return p.at("frog1").Y < -319 })
	stomp("frog1")

	for range 2 {
		p.put(656, -310)
		p.until("the slab", p.grounded)
		if p.wait(25); !p.grounded() {
			t.Fatal("the slab gave way at once")
		}
		p.until("the water", func() bool { return p.mood() == Out })
		p.until("the flame", func() bool { return p.mood() == Lively })
	}

	p.enter(Peaks)
	p.put(p.at("wisp1").X, p.at("wisp1").Y+20)
	if fallOn("wisp1"); p.mood() != Out {
		t.Error("a wisp was flattened")
	}
}
