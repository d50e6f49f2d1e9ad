package skeleton_test

import (
	"math"
	"strings"
	"testing"

	"github.com/weft-engine/weft/packages/skeleton"
	"github.com/weft-engine/weft/packages/tween/ease"
)

// sliders has two roots and a child, whose places show the mix directly.
func sliders() skeleton.Definition {
	at := func(x, y float32) skeleton.Track { return skeleton.Track{Position: []skeleton.PointKey{{X: x, Y: y}}} }
	ramp := func(seconds, x float32) tracks {
		return tracks{"a": {Position: []skeleton.PointKey{{}, {At: seconds, X: x}}}}
	}
	return skeleton.Definition{
		Bones: []bone{{Name: "c", Parent: "b"}, {Name: "a", Length: 1}, {Name: "b"}},
		Clips: map[string]skeleton.Clip{
			"right": {Bones: tracks{"a": at(10, 0), "b": at(10, 0)}},
			"up":    {Bones: tracks{"a": at(0, 10), "b": at(0, 10), "c": at(0, 100)}},
			"big":   {Bones: tracks{"a": {Scale: []skeleton.PointKey{{X: 3, Y: 3}}}}},
			"eased": {Ease: ease.InQuad.Curve(), Bones: ramp(1, 100), Events: []skeleton.Event{{Name: "<"}, {At: 1, Name: ">"}}},
			"round": {Seconds: 1, Loop: true, Bones: tracks{"a": {Position: []skeleton.PointKey{{At: 0.25}, {At: 0.5, X: 30}}}}},
			"spin":  {Bones: tracks{"a": {Angle: []skeleton.AngleKey{{}, {At: 1, Turn: 5 * math.Pi}}}}},
			"walk":  {Loop: true, Bones: ramp(2, 100), Events: []skeleton.Event{{At: 2, Name: "c"}, {Name: "a"}, {At: 0.6, Name: "b"}}},
			"run":   {Loop: true, Bones: ramp(1, 300), Events: []skeleton.Event{{Name: "a"}, {At: 0.7, Name: "b"}, {At: 1, Name: "c"}}},
		},
		Blends: map[string]shares{"move": {"walk": 1, "run": 3}},
		Masks:  map[string]shares{"half": {"b": 0.5}},
	}
}

func TestLayersMix(t *testing.T) {
	s := newStage(t, sliders())
	for name, c := range map[string]struct {
		layers []layer
		bone   string
		x, y   float32
	}{
		"easing":              {[]layer{{Clip: "eased"}}, "a", 26, 0},
		"the end is held":     {[]layer{{Clip: "eased", Speed: 9}}, "a", 101, 0},
		"a pause":             {[]layer{{Clip: "eased", Phase: 0.1, Paused: true}}, "a", 2, 0},
		"after the last key":  {[]layer{{Clip: "round", Phase: 0.25}}, "a", 21, 0},
		"before the first":    {[]layer{{Clip: "round", Phase: 0.5}}, "a", 11, 0},
		"several turns":       {[]layer{{Clip: "spin"}}, "a", 0, 1},
		"a weight":            {[]layer{{Clip: "right"}, {Clip: "up", Mute: 0.75}}, "b", 7.5, 2.5},
		"adding":              {[]layer{{Clip: "right"}, {Clip: "up", Mute: 0.5, Additive: true}}, "b", 10, 5},
		"scales multiply":     {[]layer{{Clip: "big"}, {Clip: "big", Mute: 0.5, Additive: true}}, "a", 6, 0},
		"no keys, no cover":   {[]layer{{Clip: "right"}, {Clip: "big"}}, "a", 13, 0},
		"outside a bone mask": {[]layer{{Clip: "right"}, {Clip: "up", Mask: "b"}}, "a", 11, 0},
		"inside a bone mask":  {[]layer{{Clip: "right"}, {Clip: "up", Mask: "b"}}, "c", 0, 110},
		"a weighted mask":     {[]layer{{Clip: "right"}, {Clip: "up", Mask: "half"}}, "c", 5, 55},
		"a blend in phase":    {[]layer{{Clip: "move", Value: 2}}, "a", 1 + 200*0.5/1.5, 0},
		"past a blend's end":  {[]layer{{Clip: "move", Value: 9}}, "a", 151, 0},
	} {
		e := s.spawn(playing(c.layers...))
		check(s.Step(30))
		s.near(name, s.bone(e, c.bone).Tip, v(c.x, c.y), 0.01)
	}
	reported(t, s.Errors())
}

func TestAFadeCanBeInterrupted(t *testing.T) {
	s := newStage(t, sliders())
	e := s.spawn(playing(layer{Clip: "right"}))
	must(s.Call("skeleton.play", map[string]any{"entity": e, "clip": "up", "fade": 1}))
	check(s.Step(15))
	s.near("a quarter of the way", s.bone(e, "b").Position, v(7.5, 2.5), 0.01)
	s.layer(e).Play("", 0.5)
	check(s.Step(15))
	s.near("half of the way to rest", s.bone(e, "b").Position, v(3.75, 1.25), 0.01)
	for i := range 40 {
		was := s.bone(e, "b").Position
		s.layer(e).Play([]string{"up", "right"}[i%2], 1)
		check(s.Step(1))
		s.near("in a flurry of fades", s.bone(e, "b").Position, was, 0.8)
	}
	check(s.Step(60))
	s.near("at the end", s.bone(e, "b").Position, v(10, 0), 0)

	must(s.Call("skeleton.setLayer", map[string]any{"entity": e, "weight": 0.25}))
	check(s.Step(1))
	s.near("with a weight", must(s.Call("skeleton.bone", map[string]any{"entity": e, "bone": "b"})).(skeleton.Place).Position, v(2.5, 0), 0)
}

func TestCuesAreNeitherSkippedNorDoubled(t *testing.T) {
	s := newStage(t, sliders())
	run := func(l layer, ticks int, each func(tick int, l *layer)) string {
		e := s.spawn(playing(l))
		s.cues, s.finishes = nil, 0
		for tick := range ticks {
			if each != nil {
				each(tick, s.layer(e))
			}
			check(s.Step(1))
		}
		check(s.World().Despawn(e))
		return strings.Join(s.cues, "")
	}
	for _, speed := range []float32{1, 7.3, 15, 60, 211} {
		// The 61 ticks end within a lap at most speeds, and exactly on one at 60.
		laps := float64(speed) * 61 / 60
		count := int(math.Ceil(laps) + math.Ceil(laps-0.7) + math.Floor(laps))
		if got := run(layer{Clip: "run", Speed: speed}, 61, nil); got != strings.Repeat("abc", 300)[:count] {
			t.Errorf("at speed %g there are %d cues, want %d: %s", speed, len(got), count, got)
		}
	}
	if got := run(layer{Clip: "run", Speed: -2.5}, 60, nil); got != "cbacbacb" {
		t.Errorf("backwards, the cues are %s", got)
	}
	swerve := func(tick int, l *layer) { l.Value = float32(1 + tick/7%2*2) }
	if got := run(layer{Clip: "move"}, 600, swerve); len(got) < 21 || !strings.HasPrefix(strings.Repeat("abc", 9), got) {
		t.Errorf("in a changing blend, the cues are %s", got)
	}
	if got := run(layer{Clip: "eased"}, 200, nil); got != "<>" || s.finishes != 1 {
		t.Errorf("a clip that ends gave %s and finished %d times", got, s.finishes)
	}
	if got := run(layer{Clip: "run"}, 50, func(_ int, l *layer) { l.Play("eased", 2) }); got != "<" {
		t.Errorf("in a fade, the cues are %s", got)
	}
}

func TestMistakesAreReportedOnce(t *testing.T) {
	s, nan := newStage(t, sliders()), float32(math.NaN())
	s.spawn(playing(layer{Clip: "wakl"}))
	s.spawn(playing(layer{Clip: "walk", Mask: "halv"}))
	s.spawn(skeleton.Goals{List: []skeleton.Goal{{IK: "arm"}}})
	wild := s.spawn(playing(layer{Clip: "move", Value: nan, Speed: nan, Mute: nan, Phase: nan, FadeLeft: nan}, layer{Clip: "run", Speed: 3e38}))
	check(s.Step(3))
	reported(t, s.Errors(), `no clip "wakl"; did you mean "walk"?`, `did you mean "half"?`, `no IK constraint "arm"`)
	s.near("a bone under wild settings", s.bone(wild, "a").Position, v(0, 0), 300)
}

func TestACrowdFromOneValueSharesNoLayersOrGoals(t *testing.T) {
	s := newStage(t, skeleton.Definition{
		Bones: []bone{{Name: "arm", Length: 1}}, IK: []skeleton.IK{{Bone: "arm", Chain: 1}}, Clips: map[string]skeleton.Clip{"idle": {Seconds: 1}},
	})
	animator, goals := playing(layer{Clip: "idle"}), skeleton.Goals{List: []skeleton.Goal{{IK: "arm", Point: v(5, 0)}}}
	first, second := s.spawn(animator, goals), s.spawn(animator, goals)
	must(s.Call("skeleton.reach", map[string]any{"entity": first, "ik": "arm", "point": map[string]any{"y": 5}}))
	check(s.Step(15))
	s.near("the phases", v(s.layer(first).Phase, s.layer(second).Phase), v(0.25, 0.25), 1e-4)
	s.near("the first's hand", s.bone(first, "arm").Tip, v(0, 1), 1e-4)
	s.near("the second's hand", s.bone(second, "arm").Tip, v(1, 0), 1e-4)
}
