package editor_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/systems/input"
	"github.com/weft-engine/weft/systems/transform"
)

func (r *rig) hash() string { return call[string](r, "hash", nil) }

func TestAPlayIsAFreshRunOfTheEditedScene(t *testing.T) {
	r := startKeep(t)
	r.do("create", `{"asset": "tower.prefab.json", "at": {"x": 3, "y": 4}, "components": {"fort.Sway": {}}}`)
	r.must(r.Step(25))
	r.do("step", `{"ticks": 30}`)
	played := r.hash()
	r.equal(r.do("stop", nil).Mode, "editing")
	r.equal(inWorld[transform.Position](r, "tower"), "{0 0}")
	r.do("save", nil)

	app, err := core.New([]string{"--assets", r.dir, "--scene", "keep.scene.json"}, fort{})
	r.must(err)
	defer func() { r.must(app.Close()) }()
	r.must(app.Step(30))
	hash, err := app.Hash()
	r.must(err)
	r.equal(played, fmt.Sprintf("%016x", hash))
}

func TestPreviewsMoveButAreNotSaved(t *testing.T) {
	r := startKeep(t)
	r.do("add", `{"entities": ["@gate"], "type": "fort.Sway"}`)
	text, before := r.text(), inWorld[transform.Position](r, "gate").X
	r.must(r.Step(10))
	r.equal(inWorld[transform.Position](r, "gate").X, before+10)
	r.equal(inWorld[Guard](r, "sentry").Health, 50)
	r.equal(r.value("@gate", "transform.Position"), `{"x":100,"y":0}`)
	r.equal(r.text(), text)

	r.do("select", `{"entities": ["@gate"]}`)
	r.must(r.Step(10))
	r.do("state", nil)
	r.equal(inWorld[transform.Position](r, "gate").X, 100)
	r.do("preview", `{"on": false}`)
	ticks := inWorld[Sway](r, "gate").Ticks
	r.must(r.Step(10))
	r.equal(inWorld[Sway](r, "gate").Ticks, ticks)
}

func TestTheTimelineGoesBackAndOn(t *testing.T) {
	r := startKeep(t)
	r.do("play", nil)
	r.must(r.Step(650))
	at650 := r.hash()
	r.must(r.Step(50))
	at700 := r.hash()
	r.equal(r.do("state", nil).Timeline, "{100 700 700}")
	r.equal(r.do("scrub", `{"tick": 0}`).Timeline, "{100 700 100}")
	r.do("scrub", `{"tick": 700}`)
	r.equal(r.hash(), at700)
	r.do("scrub", `{"tick": 650}`)
	r.must(r.Step(5))
	r.equal(r.hash(), at650)
	r.equal(r.do("play", nil).Timeline, "{100 650 650}")
	r.must(r.Step(50))
	r.equal(r.hash(), at700)
}

func TestChangesWhilePlayingAreUndoneAndNeverSaved(t *testing.T) {
	r := start(t, map[string]string{"keep.scene.json": keep, "tower.prefab.json": tower}, "--scene keep.scene.json", fort{})
	r.must(r.Step(3))
	r.equal(r.do("pause", nil).Mode, "paused")
	before := r.dump()
	r.do("transform", `{"entities": ["@sentry"], "move": {"y": 2}, "rotate": 1}`)
	r.do("add", `{"entities": ["@keeper"], "type": "motion.Spin"}`)
	r.do("set", `{"type": "fort.Rules", "value": {"lives": 1}}`)
	r.do("reparent", `{"entities": ["@sentry"], "parent": "@flag"}`)
	r.do("rename", `{"entity": "@gate", "name": "door"}`)
	r.do("duplicate", `{"entities": ["@tower"]}`)
	r.do("create", `{"asset": "tower.prefab.json", "name": "third"}`)
	r.do("call", `{"command": "fort.muster"}`)
	if s := r.do("delete", `{"entities": ["@door"]}`); s.Entities != 6+3+2+1-1 || s.Dirty {
		t.Errorf("the state is %+v", s)
	}
	for range 9 {
		r.do("undo", nil)
	}
	r.equal(r.dump(), before)
	r.equal(r.text(), keep)

	r.do("input", `{"events": [{"press": "space"}]}`)
	r.do("step", nil)
	r.equal(archetypes.Resource[input.State](r.World()).Down(input.KeySpace), true)
	r.refuses("input", `{"events": [{"press": "spice"}]}`, `did you mean "space"?`)

	// A change to what code has made lasts while the scene is open, though no file can hold it.
	r.do("stop", nil)
	r.equal(r.do("set", `{"entities": ["@keeper"], "type": "fort.Guard", "value": {"stance": "alert"}}`).Dirty, false)
	r.do("step", nil)
	r.equal(inWorld[Guard](r, "keeper").Stance, 1)
}

func TestAFailureOrAQuitLosesNoWork(t *testing.T) {
	r := startKeep(t)
	r.do("add", `{"entities": ["@gate"], "type": "fort.Trap", "value": {"tick": 5}}`)
	r.do("play", nil)
	r.must(r.Step(20))
	if s := r.do("state", nil); s.Mode != "paused" || !strings.Contains(s.Failure, "sprung") || !s.Dirty {
		t.Fatalf("the state is %+v", s)
	}
	r.equal(r.do("scrub", `{"tick": 2}`).Failure, "")
	r.do("stop", nil)
	r.do("add", `{"entities": ["@gate"], "type": "fort.Exit"}`)
	r.do("play", nil)
	r.must(r.Step(3))
	r.equal(r.do("state", nil).Failure, "the game has quit")
	r.refuses("quit", nil, "unsaved: keep.scene.json has unsaved changes")
	r.do("quit", `{"force": true}`)
	r.equal(r.Done(), true)
}

func TestTicksCostNothingExtra(t *testing.T) {
	r := start(t, map[string]string{"keep.scene.json": keep, "tower.prefab.json": tower}, "--scene keep.scene.json", fort{})
	allocs := func() float64 {
		least := 99.0
		for range 3 {
			least = min(least, testing.AllocsPerRun(20, func() { r.must(r.Advance(time.Second / 60)) }))
		}
		return least
	}
	r.equal(allocs(), 0)
	r.equal(r.do("state", nil).Undo, "")
	r.must(r.Step(700))
	r.equal(allocs(), 0)
}
