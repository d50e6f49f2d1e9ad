package sprite_test

import (
	"math"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform"
)

type marker struct{}

func (s stage) expectOnTop(want render.Color) {
	s.Helper()
	s.Shot().Expect(at(-1, -1, 1, 1), want, 0)
}

func TestHigherZIsInFront(t *testing.T) {
	s := newStage(t)
	var stack []archetypes.Entity
	inks := []render.Color{red, green, blue, yellow, white}
	for i, z := range []float32{1e9, 0.5, 0, -0.25, -3} {
		stack = append(stack, s.square(0, 0, 8, z, inks[i]))
	}
	for i, e := range stack {
		s.expectOnTop(inks[i])
		s.must(s.world.Despawn(e))
	}
}

func TestTiesKeepTheirOrderThroughStructuralChanges(t *testing.T) {
	s := newStage(t)
	first, lower := s.square(0, 0, 8, 0, red), s.square(0, 0, 8, 0, green)
	upper := s.square(0, 0, 8, float32(math.Copysign(0, -1)), blue)
	s.expectOnTop(blue)
	s.must(s.world.Despawn(first))
	s.expectOnTop(blue)
	for _, e := range []archetypes.Entity{lower, upper} {
		s.must(s.world.Add(e, marker{}))
		s.expectOnTop(blue)
	}
}

func (s stage) standing(y, z float32, c render.Color, more ...any) archetypes.Entity {
	return s.world.Spawn(append(more, transform.Position{Y: y}, sprite.Sprite{Z: z, YSort: true}, sprite.Tint{Color: c})...)
}

func TestYSortPutsTheLowerInFront(t *testing.T) {
	s := newStage(t)
	walker := s.standing(-2, 0, red)
	s.standing(1, 0, green)
	s.square(0, -9, 32, 0, blue)
	s.standing(-9, -1, yellow)
	s.expectOnTop(red)
	s.must(archetypes.NewAccessor[transform.Position](s.world).Set(walker, transform.Position{Y: 2}))
	s.expectOnTop(green)
}

func TestASortGroupIsDrawnAsOneThing(t *testing.T) {
	s := newStage(t)
	positions, groups := archetypes.NewAccessor[transform.Position](s.world), archetypes.NewAccessor[render.SortGroup](s.world)
	hero := s.square(0, 2, 16, 0, red, render.SortGroup{YSort: true})
	arm := s.world.Spawn(transform.Parent{Entity: hero})
	hat := s.square(0, 0, 16, 100, green, transform.Parent{Entity: arm})
	s.standing(0, 0, blue)
	s.expectOnTop(blue)

	s.must(positions.Set(hero, transform.Position{Y: -2}))
	s.expectOnTop(green)

	s.must(groups.Add(arm, render.SortGroup{Z: -1}))
	s.expectOnTop(red)

	s.must(positions.Set(hero, transform.Position{Y: 2}))
	s.expectOnTop(blue)
	// The hat's own chunk does not change when its arm leaves the hero.
	s.must(groups.Remove(arm))
	s.must(s.world.Add(arm, transform.Parent{}))
	s.expectOnTop(green)

	s.must(s.world.Despawn(hat))
	s.must(groups.Set(hero, render.SortGroup{Z: 1}))
	s.expectOnTop(red)
}

func TestADisabledSortGroupStillHoldsItsMembers(t *testing.T) {
	s := newStage(t)
	group := s.world.Spawn(render.SortGroup{Z: -1}, archetypes.Disabled{})
	s.square(0, 0, 8, 1, red, transform.Parent{Entity: group})
	s.square(0, 0, 8, 0, blue)
	s.expectOnTop(blue)
}

func TestChildrenOfOneParentJoinAndLeaveAGroupWithIt(t *testing.T) {
	s := newStage(t)
	group, level := s.world.Spawn(render.SortGroup{Z: -1}), s.world.Spawn(transform.Position{})
	tile := s.square(0, 0, 8, 1, red, transform.Parent{Entity: level})
	s.square(0, 0, 8, 0, blue)
	parents := archetypes.NewAccessor[transform.Parent](s.world)
	s.expectOnTop(red)
	s.must(parents.Add(level, transform.Parent{Entity: group}))
	s.expectOnTop(blue)
	s.must(parents.Remove(level))
	s.expectOnTop(red)
	s.must(parents.Set(tile, transform.Parent{Entity: group}))
	s.expectOnTop(blue)
}
