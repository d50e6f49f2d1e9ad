package main

import (
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/physics"
	"github.com/weft-engine/weft/systems/input"
	"github.com/weft-engine/weft/systems/transform"
)

type player struct {
	*input.Live
	t   *testing.T
	app *core.App
}

func start(t *testing.T) player {
	t.Helper()
	app, err := core.New(nil, Quarry{})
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
	v, _ := archetypes.NewReader[T](p.app.World()).Get(e)
	return v
}

func (p player) at(name core.Name) geom.Vec2 { return geom.Vec2(get[transform.Position](p, name)) }

func (p player) wait(ticks int) {
	p.t.Helper()
	if err := p.app.Step(ticks); err != nil {
		p.t.Fatal(err)
	}
}

func (p player) until(what string, done func() bool) {
	p.t.Helper()
	for range 600 {
		if done() {
			return
		}
		p.wait(1)
	}
	p.t.Fatalf("waited in vain for %s: the hero is at %v, with %+v", what, p.at("hero"), get[physics.Footing](p, "hero"))
}

func (p player) runTo(x float32) {
	p.t.Helper()
	p.Press(input.KeyRight)
	p.until("the end of a run", func() bool { return p.at("hero").X >= x })
	p.Release(input.KeyRight)
}

func TestTheLevelCanBePlayedThrough(t *testing.T) {
	p := start(t)
	p.runTo(-20)
	if angle := get[transform.Rotation](p, "seesaw").Angle; angle > -0.1 {
		t.Errorf("the seesaw is at %v, and should have tipped", angle)
	}
	p.runTo(pitLeft - 16)
	p.until("the crate to sink", func() bool { return p.at("crate").Y < waterLevel || p.at("crate").X > pitLeft })
	p.until("the ferry to leave", func() bool { return p.at("ferry").X > 300 })
	p.until("the ferry", func() bool { return p.at("ferry").X < pitLeft+ferryWidth/2+6 })
	p.runTo(pitLeft + 30)
	p.until("the far bank", func() bool { return p.at("ferry").X > pitRight-ferryWidth/2-6 })
	p.runTo(490)
	for range 3 {
		p.Press(input.KeySpace)
		p.wait(50)
		p.Release(input.KeySpace)
		p.wait(2)
	}
	if got := archetypes.Resource[Purse](p.app.World()).Coins; got != len(coinPlaces()) {
		t.Errorf("%d coins of %d, with the hero at %v", got, len(coinPlaces()), p.at("hero"))
	}

	p.Point(p.at("target20"))
	p.Press(input.MouseLeft)
	p.until("the top crate to fall", func() bool { return p.at("target20").Y < 0 })

	p.Press(input.KeyDown)
	p.Press(input.KeySpace)
	p.until("the drop to the floor", func() bool { return p.at("hero").Y < floor+25 })
}

func TestTheWaterSendsTheHeroBack(t *testing.T) {
	p := start(t)
	p.runTo(pitLeft - 16)
	p.until("the ferry to leave", func() bool { return p.at("ferry").X > 320 })
	p.runTo(pitLeft + 10)
	p.until("the rescue", func() bool { return p.at("hero").X < startX+20 })
}
