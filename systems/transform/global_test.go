package transform_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/systems/transform"
)

func TestGlobal(t *testing.T) {
	s := newStage(t)
	root := s.w.Spawn(position{X: 100}, rotation{Angle: quarter}, archetypes.Disabled{})
	arm := s.w.Spawn(parent{Entity: root}, scale{X: 2, Y: 2})
	hand := s.w.Spawn(parent{Entity: arm}, position{X: 5})
	global := transform.NewGlobal(s.w)
	for e, want := range map[entity]transform.Pose{
		s.w.Spawn():                         at(0, 0),
		s.w.Spawn(parent{}, position{Y: 3}): at(0, 3),
		arm:                                 pose(100, 0, quarter, 2, 2),
		hand:                                pose(100, 10, quarter, 2, 2),
	} {
		got, ok := global.Of(e)
		if near(t, got, want); !ok {
			t.Errorf("%v is not alive", e)
		}
	}

	must(t, s.w.Despawn(root))
	if _, ok := global.Of(hand); ok || s.w.Len() != 2 {
		t.Errorf("%d entities are left, want 2", s.w.Len())
	}
}

func TestACycleIsRefused(t *testing.T) {
	s := newStage(t)
	a := s.w.Spawn(position{X: 1})
	b := s.w.Spawn(parent{Entity: a}, position{X: 2})
	for range 3 {
		s.next = func(c *commands) {
			archetypes.Add(c, a, parent{Entity: b})
			archetypes.Add(c, b, parent{Entity: b})
		}
		must(t, s.Step(1))
	}
	const refusal = "stage.func: transform.Parent of entity %v cannot be entity %v: that would make a cycle"
	if got, want := fmt.Sprint(s.Errors()), fmt.Sprintf("["+refusal+" "+refusal+"]", a, b, b, b); got != want {
		t.Errorf("the errors are %s, want %s", got, want)
	}
	s.shows(b, at(3, 0))
}

func TestADeepChainIsCut(t *testing.T) {
	const length, piece = 100_000, archetypes.MaxDepth + 1
	s := newStage(t)
	chain := make([]entity, 1, length+1)
	s.during(func(c *commands) {
		for i := range length {
			chain = append(chain, c.Spawn(parent{Entity: chain[i]}, position{X: 1}))
		}
	})
	errs := s.Errors()
	if len(errs) != length/piece {
		t.Fatalf("%d errors, want one for each cut", len(errs))
	}
	if text := errs[0].Error(); !strings.Contains(text, "entity "+chain[piece+1].String()) || !strings.Contains(text, "more than 1024 deep") {
		t.Errorf("the first error is %s", text)
	}
	s.shows(chain[piece], at(piece, 0))
	s.shows(chain[piece+1], at(1, 0))
	if must(t, s.w.Despawn(chain[1])); s.w.Len() != length-piece {
		t.Errorf("%d entities are left", s.w.Len())
	}
}

func TestCommands(t *testing.T) {
	s := newStage(t)
	ship, sailor := s.w.Spawn(position{X: 100}), s.w.Spawn()
	for _, c := range []struct {
		name string
		args map[string]any
		want transform.Pose
	}{
		{"teleport", map[string]any{"entity": sailor, "to": map[string]any{"x": 1, "y": 2}}, at(1, 2)},
		{"setParent", map[string]any{"entity": sailor, "parent": float64(ship)}, at(101, 2)},
		{"teleport", map[string]any{"entity": ship, "to": position{X: 200}}, at(201, 2)},
		{"setParent", map[string]any{"entity": sailor, "parent": nil}, at(1, 2)},
		{"teleport", nil, at(1, 2)},
	} {
		_, err := s.Call("transform."+c.name, c.args)
		must(t, errors.Join(err, s.Advance(tick), errors.Join(s.Errors()...)))
		got, err := s.Call("transform.global", map[string]any{"entity": sailor})
		must(t, err)
		near(t, got.(transform.Pose), c.want)
		s.shows(sailor, c.want)
	}
	if _, err := s.Call("transform.global", nil); !errors.Is(err, archetypes.ErrInvalidEntity) {
		t.Errorf("the error is %v", err)
	}
}
