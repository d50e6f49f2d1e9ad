package editor_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/phases"
)

func TestAnEarlierRunsWorkWaitsForAnAnswer(t *testing.T) {
	const hidden = ".keep.scene.json.unsaved"
	mine := strings.Replace(keep, "sentry", "mine", 1)
	r := &rig{t: t, dir: t.TempDir()}
	for name, text := range map[string]string{"keep.scene.json": keep, "tower.prefab.json": tower, hidden: mine} {
		r.write(name, text)
	}
	r.must(os.Chtimes(filepath.Join(r.dir, hidden), time.Time{}, time.Now().Add(-time.Hour)))
	r = r.again("--edit --scene keep.scene.json", fort{})
	r.do("reload", nil)
	r.do("save", nil)
	r.equal(r.read(hidden), mine)

	// The file is newer than that work, so saving would lose what has been done to it since.
	r.equal(r.do("recover", nil).Conflict, true)
	r.refuses("save", nil, "changed: ")
	r.equal(r.do("save", `{"force": true}`).Conflict, false)
	r.equal(r.read("keep.scene.json"), mine)
	r.do("save", nil)
}

func TestSaveAsKeepsWhatPathsMean(t *testing.T) {
	r := start(t, map[string]string{
		"a/one.scene.json": `{"entities": [{"components": {"moat.Bridge": {"plans": ["plan.txt"]}}}]}`, "a/plan.txt": "oak", "b/plan.txt": "elm",
	}, "--edit --scene a/one.scene.json", fort{})
	r.refuses("save", `{"path": "b/two.scene.json"}`, `"plan.txt" would no longer mean a/plan.txt`)
	r.equal(r.do("save", `{"path": "a/two.scene.json"}`).Scene, "a/two.scene.json")
}

func TestAPrefabKeepsItsRoot(t *testing.T) {
	r := startKeep(t)
	r.do("open", `{"path": "tower.prefab.json"}`)
	r.refuses("delete", `{"entities": ["@tower"]}`, "the prefab's root")
	r.refuses("duplicate", `{"entities": ["@tower"]}`, "the prefab's root")
	r.refuses("reparent", `{"entities": ["@tower"], "parent": "@keeper"}`, "the prefab's root")
	r.refuses("reparent", `{"entities": ["@flag"], "before": "@tower"}`, "root must stay")
	r.do("transform", `{"entities": ["@tower"], "move": {"x": 10}}`)
	r.do("create", `{"name": "door", "at": {"x": 14}}`)
	r.equal(r.value("@door", "transform.Position"), `{"x":4,"y":0}`)
	r.do("reparent", `{"entities": ["@door"], "parent": "@flag"}`)
	r.do("reparent", `{"entities": ["@door"]}`)
	r.equal(call[[]struct{ Parent string }](r, "inspect", nil), "[{s5}]")
	r.equal(r.value("@door", "transform.Position"), `{"x":4,"y":0}`)
}

func TestAnOverrideSpeltByIDIsTheOneThatChanges(t *testing.T) {
	const scene = `{"versions": {"fort.Armour": 1}, "entities": [{"prefab": "tower.prefab.json", "overrides": {"7": {"fort.Armour": {"percent": 50}}}}]}`
	r := start(t, map[string]string{
		"main.scene.json": scene, "tower.prefab.json": strings.Replace(tower, `{"name": "flag"`, `{"id": 7, "name": "flag"`, 1),
	}, "--edit --scene main.scene.json", fort{})
	r.do("set", `{"entities": ["@flag"], "type": "fort.Armour", "path": ["weight"], "value": 3}`)
	r.equal(r.text(), strings.NewReplacer(": 1}", ": 2}", `"percent": 50`, `"fraction": 0.5, "weight": 3`).Replace(scene))
}

// reaper's preview despawns what has swayed for long enough.
type reaper struct{ after int }

func (reaper) Info() core.Info { return core.Info{Name: "reaper", Needs: []core.Package{fort{}}} }

func (p reaper) Register(r *core.Registrar) {
	r.System(phases.Animation, func(c *archetypes.Commands, rows *archetypes.Rows[struct {
		Entity archetypes.Entity
		Sway   *Sway
	}],
	) {
		for row := range rows.All() {
			if row.Sway.Ticks >= p.after {
				c.Despawn(row.Entity)
			}
		}
	}, phases.Previewed())
}

func TestAPreviewThatDespawnsLosesNoReference(t *testing.T) {
	for _, after := range []int{1, 4} {
		r := start(t, map[string]string{"main.scene.json": `{"entities": [
			{"name": "reed", "components": {"fort.Sway": {}, "transform.Position": {}}},
			{"name": "sentry", "components": {"fort.Guard": {"rounds": [{"post": "reed"}]}}}
		]}`}, "--edit --scene main.scene.json", reaper{after})
		for range 8 {
			r.must(r.Advance(time.Second / 60))
		}
		r.do("set", `{"entities": ["@sentry"], "type": "fort.Guard", "path": ["rounds", 0, "wait"], "value": 2}`)
		r.equal(strings.Contains(r.text(), `{"post": "reed", "wait": 2}`), true)
		r.equal(call[struct{ Preview bool }](r, "state", nil).Preview, false)
	}
}

func TestADragAfterAnotherStepCountsAfresh(t *testing.T) {
	r := startKeep(t)
	const drag = `{"entities": ["@gate"], "move": {"x": 1}, "merge": "drag"}`
	r.do("transform", drag)
	r.do("set", `{"entities": ["@gate"], "type": "transform.Position", "path": ["y"], "value": 9}`)
	r.do("transform", drag)
	r.equal(r.value("@gate", "transform.Position"), `{"x":102,"y":9}`)
}

func TestASceneThatCannotBeEditedIsNotSavedAsAnEmptyOne(t *testing.T) {
	r := start(t, map[string]string{"level.json": keep, "tower.prefab.json": tower}, "--edit --scene level.json", fort{})
	r.refuses("save", `{"path": "level.scene.json"}`, "cannot be edited")
	r.refuses("create", nil, "cannot be edited")
	r.do("open", nil)
	r.do("create", nil)
	r.do("save", `{"path": "level.scene.json"}`)
}

type (
	gallery struct{}
	Album   struct {
		Pages  []struct{ Photo *sprite.Image }
		Covers map[string]sprite.Image
	}
)

func (gallery) Info() core.Info { return core.Info{Name: "gallery", Needs: []core.Package{fort{}}} }

func (gallery) Register(r *core.Registrar) {
	core.Component[Album](r)
	r.Command("hang", "", func(struct{ Photo sprite.Image }) {})
}

func TestAnAssetOfAnotherKindIsRefused(t *testing.T) {
	r := start(t, map[string]string{"a.png": halves(2, 2), "b.photo": halves(2, 2), "tower.prefab.json": tower, "main.scene.json": `{"entities": [
		{"name": "it", "components": {"sprite.Sprite": {}, "gallery.Album": {"pages": [{"photo": "main.scene.json"}, {}]}}}
	]}`}, "--edit --scene main.scene.json", gallery{})
	const why = `tower.prefab.json is of the kind "prefab", and the field takes "image"`
	for _, then := range []string{"pause", "stop"} {
		r.refuses("set", `{"entities": ["s1"], "type": "sprite.Sprite", "path": ["image"], "value": "tower.prefab.json"}`, why)
		r.refuses("set", `{"entities": ["s1"], "type": "gallery.Album", "path": ["pages", 1, "photo"], "value": "tower.prefab.json"}`, why)
		r.refuses("add", `{"entities": ["@keeper"], "type": "gallery.Album", "value": {"covers": {"front": "tower.prefab.json"}}}`, why)
		r.refuses("create", `{"components": {"sprite.Sprite": {"image": "tower.prefab.json"}}}`, why)
		r.refuses("call", `{"command": "gallery.hang", "args": {"photo": "tower.prefab.json"}}`, why)

		// The mistake that the file came with bars nothing, and an image can have any name.
		r.do("set", `{"entities": ["s1"], "type": "gallery.Album", "path": ["pages", 1, "photo"], "value": "a.png"}`)
		r.do("set", `{"entities": ["s1"], "type": "sprite.Sprite", "path": ["image"], "value": "b.photo"}`)
		r.do("duplicate", `{"entities": ["s1"]}`)
		r.do(then, nil)
	}
}

func TestANameMeansTheScenesOwnEntity(t *testing.T) {
	r := startKeep(t)
	r.refuses("delete", `{"entities": ["@"]}`, `there is no entity "@"`)
	r.do("duplicate", `{"entities": ["@tower"]}`)
	r.refuses("select", `{"entities": ["@flag"]}`, `2 entities are called "flag"; use an id, such as s3/flag or s5/flag`)
	r.do("rename", `{"entity": "@gate", "name": "flag"}`)
	r.equal(r.do("select", `{"entities": ["@flag"]}`).Selection, "[s1]")
}
