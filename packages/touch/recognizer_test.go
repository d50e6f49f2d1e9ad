package touch_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/actions"
	"github.com/weft-engine/weft/packages/touch"
	"github.com/weft-engine/weft/systems/input"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// play runs a game on a screen of 200 by 100 until it ends, and returns each tick's record.
func play(t *testing.T, args ...string) (ticks []touch.State) {
	t.Helper()
	app, err := core.New(append(args, "--size", "200x100", "--data-dir", t.TempDir()), touch.Package{}, actions.Package{})
	must(t, err)
	for !app.Done() {
		must(t, app.Step(1))
		state, err := app.Call("touch.state", nil)
		must(t, err)
		ticks = append(ticks, state.(touch.State))
	}
	must(t, app.Close())
	return ticks[2:]
}

// scripted plays some lines, with semicolons between, and checks that a replay gives the same.
func scripted(t *testing.T, lines string) []touch.State {
	t.Helper()
	dir := t.TempDir()
	script, recording := filepath.Join(dir, "a.input"), filepath.Join(dir, "a.replay")
	must(t, os.WriteFile(script, []byte(strings.ReplaceAll("wait 2;"+lines+";wait 1;quit", ";", "\n")), 0o600))
	ticks := play(t, "--input", script, "--record", recording)
	if again := play(t, "--replay", recording); fmt.Sprint(again) != fmt.Sprint(ticks) {
		t.Errorf("%s is replayed as %v, and not %v", lines, again, ticks)
	}
	return ticks
}

func TestGestures(t *testing.T) {
	const tap = "touch 1 110 30;wait 3;lift 1;"
	for lines, want := range map[string]string{
		tap:                                        "3 tap {10 20}",
		"touch 1 100 50;touch 1 107 57;lift 1":     "0 tap {0 0}",
		tap + "wait 18;" + tap + tap:               "3 tap {10 20}, 24 tap {10 20}, 24 doubleTap {10 20}, 27 tap {10 20}",
		tap + "wait 19;" + tap:                     "3 tap {10 20}, 25 tap {10 20}",
		tap + "touch 2 160 30;lift 2":              "3 tap {10 20}, 3 tap {60 20}",
		"touch 1 100 50;wait 90;lift 1":            "29 longPress {0 0}",
		"touch 1 0 90;wait 9;touch 1 30 50;lift 1": "9 swipe {-100 -40} {0.6 0.8}",

		"touch 1 0 0;wait 1;touch 1 20 0;wait 1;touch 1 0 0;wait 60;lift 1": "",
		"touch 1 0 0;touch 1 20 0;wait 30;touch 1 90 0;lift 1":              "",
		"touch 1 0 0;touch 2 9 9;lift 2;wait 60;lift 1":                     "",
	} {
		var made []string
		for i, s := range scripted(t, lines) {
			for _, g := range s.Gestures {
				made = append(made, strings.TrimSuffix(fmt.Sprintf("%d %s %v %.1f", i, g.Kind.Names()[g.Kind], g.At, g.Direction), " {0.0 0.0}"))
			}
		}
		if got := strings.Join(made, ", "); got != want {
			t.Errorf("%s makes %q, want %q", lines, got, want)
		}
	}
}

func TestTwoFingers(t *testing.T) {
	ticks := scripted(t, "touch 1 90 50;touch 2 110 50;wait 1;touch 1 110 70;touch 2 110 30;wait 1;lift 1;touch 1 100 50")
	s := ticks[1]
	if got, want := fmt.Sprintf("%v %.4f %.4f", s.Pan, s.Pinch, s.Twist), fmt.Sprintf("{10 0} %.4f %.4f", math.Ln2, math.Pi/2); got != want {
		t.Errorf("the pan, pinch and twist are %s, want %s", got, want)
	}
	if got := fmt.Sprint(ticks[2]); got != "{[{1 {10 -20} false true} {2 {10 20} false false} {1 {0 0} true false}] [] {0 0} 0 0}" {
		t.Errorf("a finger that comes down again gives %s", got)
	}
}

func TestTakenAndCancelledFingersMakeNothing(t *testing.T) {
	app, err := core.New(nil, touch.Package{})
	must(t, err)
	defer app.Close()
	live, state := archetypes.Resource[input.Live](app.World()), archetypes.Resource[touch.State](app.World())
	live.Intercept(input.InterfaceLayer, func(e input.Event) bool { return e.Kind == input.TouchBegan && e.Finger == 1 })
	live.Touch(1, geom.Vec2{}, geom.Vec2{})
	live.Touch(1, geom.Vec2{X: 1}, geom.Vec2{})
	live.Touch(2, geom.Vec2{}, geom.Vec2{})
	live.ReleaseAll()
	must(t, app.Step(1))
	if got := fmt.Sprint(*state); got != "{[{2 {0 0} true true}] [] {0 0} 0 0}" {
		t.Errorf("got %s", got)
	}
}
