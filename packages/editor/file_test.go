package editor_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/scene"
	"github.com/weft-engine/weft/phases"
)

func TestAFileThatHasChangedOnDiskIsNotOverwrittenUnasked(t *testing.T) {
	r := startKeep(t)
	r.do("rename", `{"entity": "@sentry", "name": "mine"}`)
	theirs := strings.Replace(keep, "sentry", "theirs", 1)
	r.write("keep.scene.json", theirs)
	r.refuses("save", nil, "changed: keep.scene.json has changed on disk")
	r.equal(r.read("keep.scene.json"), theirs)
	r.refuses("open", nil, "unsaved: ")

	r.equal(r.do("reload", nil).Dirty, false)
	r.equal(r.text(), theirs)
	r.equal(r.do("undo", nil).Dirty, true)
	r.write("other.scene.json", "{}")
	r.refuses("save", `{"path": "OTHER.scene.json"}`, "exists: ")
	r.equal(r.do("save", `{"path": "levels/é 2.scene.json"}`).Scene, "levels/é 2.scene.json")
	r.equal(r.read("levels/é 2.scene.json"), strings.Replace(keep, "sentry", "mine", 1))

	// With nothing to lose, it follows the file, and its prefabs.
	r.write("levels/é 2.scene.json", theirs)
	r.write("tower.prefab.json", strings.Replace(tower, "30", "300", 1))
	for deadline := time.Now().Add(20 * time.Second); r.text() != theirs && time.Now().Before(deadline); {
		time.Sleep(50 * time.Millisecond)
	}
	r.equal(r.text(), theirs)
	r.equal(r.value("@flag", "transform.Position"), `{"x":0,"y":300}`)
}

func TestNoPathLeavesTheProject(t *testing.T) {
	r, outside := startKeep(t), t.TempDir()
	r.must(os.WriteFile(filepath.Join(outside, "secret.scene.json"), []byte("{}"), 0o644))
	r.must(os.Symlink(outside, filepath.Join(r.dir, "link")))
	r.must(os.Symlink(filepath.Join(outside, "new.scene.json"), filepath.Join(r.dir, "dangling.scene.json")))
	up := "../" + filepath.Base(outside)
	for _, path := range []string{
		up + "/secret.scene.json", "a/../" + up + "/new.scene.json", strings.ReplaceAll(up, "/", `\`) + `\new.scene.json`,
		filepath.Join(outside, "secret.scene.json"), "link/secret.scene.json", "link/deep/new.scene.json", "dangling.scene.json", "main.go", ".git/x.scene.json",
	} {
		r.refuses("save", object{"path": path, "force": true}, "refused: ")
		r.refuses("open", object{"path": path}, "refused: ")
		r.refuses("create", object{"asset": path}, "refused: ")
	}
	left, err := os.ReadDir(outside)
	r.must(err)
	r.equal(len(left), 1)
}

func TestUnsavedWorkOutlivesTheGame(t *testing.T) {
	r := startKeep(t)
	r.do("create", `{"name": "well"}`)
	edited := r.text()
	r.must(r.Close())
	r.equal(r.read("keep.scene.json"), keep)

	r = r.again("--edit --scene keep.scene.json", fort{})
	r.equal(r.do("state", nil).Recovery, true)
	r.refuses("create", nil, "recovery: ")
	r.equal(r.do("recover", nil).Dirty, true)
	r.equal(r.text(), edited)
	r.do("save", nil)
	left, err := os.ReadDir(r.dir)
	r.must(err)
	r.equal(len(left), 2)
}

func TestNewScenesAndPrefabs(t *testing.T) {
	r := start(t, map[string]string{"tower.prefab.json": tower, "bad.scene.json": `{"entities": [{"components": {"fort.Guard": 1}}]}`}, "--edit", fort{})
	r.do("create", `{"asset": "tower.prefab.json", "at": {"x": 1.23456}}`)
	r.do("create", `{"parent": "@flag", "components": {"fort.Guard": {"ward": "@tower"}}}`)
	r.refuses("save", nil, "untitled: ")
	r.do("save", `{"path": "new.scene.json"}`)
	r.equal(r.read("new.scene.json"), `{
  "version": 1,
  "entities": [
    {
      "name": "tower",
      "prefab": "tower.prefab.json",
      "components": {
        "transform.Position": {"x": 1.235, "y": 0}
      }
    },
    {
      "name": "entity",
      "parent": "tower/flag",
      "components": {
        "fort.Guard": {"ward": "tower"}
      }
    }
  ]
}
`)
	r.refuses("open", `{"path": "bad.scene.json"}`, "bad.scene.json:1: ")
	r.do("open", `{"path": "tower.prefab.json"}`)
	r.do("transform", `{"entities": ["@flag"], "move": {"y": 1}}`)
	r.do("save", nil)
	r.do("open", `{"path": "new.scene.json"}`)
	r.equal(r.value("@flag", "transform.Position"), `{"x":0,"y":31}`)
}

// opening is a game whose Startup asks for scenes.
type opening func(*scene.Stack)

func (opening) Info() core.Info { return core.Info{Name: "opening", Needs: []core.Package{fort{}}} }

func (o opening) Register(r *core.Registrar) {
	r.System(phases.Startup, func(stack *scene.Stack) { o(stack) })
}

func TestAStartupThatLoadsSeveralScenes(t *testing.T) {
	one := func(name string) string { return `{"entities": [{"name": "` + name + `"}]}` }
	files := map[string]string{"a.scene.json": one("a"), "b.scene.json": one("b"), "c.scene.json": one("c")}
	lists := func(r *rig, want string) {
		t.Helper()
		// A saved file is read again once the watcher has seen it.
		got := ""
		for deadline := time.Now().Add(10 * time.Second); got != want && time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
			r.must(r.Step(1))
			r.do("stop", nil)
			got = fmt.Sprint(call[struct {
				Rows []struct{ Name, Origin string }
			}](r, "hierarchy", nil).Rows)
			got = strings.TrimPrefix(strings.Trim(got, "[]"), "{keeper code} ")
		}
		r.equal(got, want)
	}
	type request = func(*scene.Stack, assets.Handle[scene.Scene])
	begin := func(then request, flags string) *rig {
		return start(t, files, flags, opening(func(s *scene.Stack) {
			s.Replace(s.Handle("a.scene.json"))
			then(s, s.Handle("b.scene.json"))
		}))
	}
	for _, then := range []request{(*scene.Stack).Add, (*scene.Stack).Overlay} {
		r := begin(then, "--edit --watch=true")
		lists(r, "{a scene} {b code}")
		r.refuses("delete", `{"entities": ["@b"]}`, "made by code")
		r.do("rename", `{"entity": "@a", "name": "first"}`)
		r.do("save", nil)
		r.equal(r.read("a.scene.json"), one("first"))
		lists(r, "{first scene} {b code}")
		r.do("open", `{"path": "b.scene.json"}`)
		lists(r, "{first code} {b scene}")
		r.do("rename", `{"entity": "@b", "name": "second"}`)
		r.do("save", nil)
		r.do("open", `{"path": "a.scene.json"}`)
		lists(r, "{first scene} {second code}")
		r.do("open", `{"path": "c.scene.json"}`)
		lists(r, "{c scene}")
	}

	// One that the next hides is edited alone, and played as the game has it.
	for _, then := range []request{(*scene.Stack).Replace, (*scene.Stack).Push} {
		r := begin(then, "--edit")
		lists(r, "{a scene}")
		r.equal(r.value("@a", "core.Disabled"), "")
		r.do("pause", nil)
		r.do("select", `{"entities": ["@b"]}`)
	}
}
