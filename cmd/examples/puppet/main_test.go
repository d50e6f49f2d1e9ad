package main

import (
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/packages/cloth"
	"github.com/weft-engine/weft/packages/skeleton"
	"github.com/weft-engine/weft/packages/timeline"
	"github.com/weft-engine/weft/systems/input"
	"github.com/weft-engine/weft/systems/transform"
)

// ankle is the height of a planted foot's bone.
const ankle = 7

type player struct {
	*input.Live
	t   *testing.T
	app *core.App
}

func start(t *testing.T) player {
	t.Helper()
	app, err := core.New(nil, puppet{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := app.Close(); err != nil || len(app.Errors()) > 0 {
			t.Error(err, app.Errors())
		}
	})
	return player{archetypes.Resource[input.Live](app.World()), t, app}
}

func get[T any](p player, name core.Name) T {
	e, _ := core.NewNames(p.app.World()).Find(name)
	value, _ := archetypes.NewReader[T](p.app.World()).Get(e)
	return value
}

func (p player) check(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

func (p player) wait(ticks int) { p.check(p.app.Step(ticks)) }

func (p player) bone(name string) skeleton.Place {
	fox, _ := core.NewNames(p.app.World()).Find("fox")
	place, ok := skeleton.NewBones(p.app.World()).Of(fox, name)
	if !ok {
		p.t.Fatalf("the fox has no %s", name)
	}
	return place
}

func (p player) clearance(foot string) float32 {
	at := p.bone(foot).Position
	return at.Y - ankle - ground(at.X)
}

func TestTheFoxWalksInStandsOnASlopeAndReaches(t *testing.T) {
	p := start(t)
	p.wait(260)
	if at := get[transform.Position](p, "fox"); !get[timeline.Player](p, "opening").Done || fmath.Abs(at.X) > 20 {
		t.Fatalf("the opening left the fox at %v", at)
	}
	near, far := p.bone("nearFoot").Position, p.bone("farFoot").Position
	if far.Y-near.Y < 4 || fmath.Abs(p.clearance("nearFoot")) > 0.1 || fmath.Abs(p.clearance("farFoot")) > 0.1 {
		t.Errorf("the feet are at %v and %v, over ground at %v and %v", near, far, ground(near.X), ground(far.X))
	}
	target := p.bone("arm").Position.Add(v(30, 25))
	p.Point(target)
	p.wait(20)
	if hand := p.bone("forearm").Tip; hand.Sub(target).Length() > 0.1 {
		t.Errorf("the hand is at %v, want %v", hand, target)
	}
}

func TestAFootIsAlwaysDownAndTheCapeTrails(t *testing.T) {
	p := start(t)
	for key, way := range map[input.Button]float32{input.KeyRight: 1, input.KeyLeft: -1} {
		p.Press(key)
		p.wait(60)
		for range 150 {
			p.wait(1)
			if lower := min(p.clearance("nearFoot"), p.clearance("farFoot")); fmath.Abs(lower) > 1 {
				t.Fatalf("at %v the lower foot is %v over the ground", get[transform.Position](p, "fox"), lower)
			}
		}
		p.Press(input.KeyLeftShift)
		p.wait(60)
		cape := get[cloth.State](p, "cape")
		neck, _ := cape.At(0.5, 0)
		if hem, _ := cape.At(0.5, 1); (neck.X-hem.X)*way < 40 {
			t.Errorf("running along %v, the cape goes from %v to %v", way, neck, hem)
		}
		p.ReleaseAll()
	}
}

func TestARestoreInTheOpeningPlaysOutTheSame(t *testing.T) {
	p := start(t)
	p.wait(100)
	var before archetypes.Snapshot
	p.check(p.app.World().Snapshot(&before))
	play := func() uint64 {
		p.wait(90)
		hash, err := p.app.Hash()
		p.check(err)
		return hash
	}
	first := play()
	p.check(p.app.World().Restore(&before))
	if second := play(); second != first {
		t.Errorf("the hash is %x, and was %x", second, first)
	}
}
