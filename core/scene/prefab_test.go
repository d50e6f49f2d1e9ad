package scene_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/scene"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/transform"
)

// fleet is a scene of two ships, each with two guns.
func fleet() files {
	return files{
		"parts/gun.prefab.json": entities(
			`{"name": "gun", "components": {"game.Stats": {"hp": 1, "speed": 2}, "game.Aim": {"at": "barrel"}}}`,
			`{"name": "barrel", "id": 1, "components": {"game.Stats": {"hp": 5}}}`),
		"parts/ship.prefab.json": entities(
			`{"name": "hull", "rank": 2, "components": {"game.Bag": {"items": ["rope", "tar"], "slots": {"a": 1}, "spare": {"hp": 4}}}}`,
			`{"prefab": "gun.prefab.json", "name": "left", "components": {"game.Stats": {"hp": 20}}}`,
			`{"prefab": "parts/gun.prefab.json", "name": "right", "parent": "left/barrel", "overrides": {"barrel": {"game.Aim": {"at": "hull"}}}}`),
		mainScene: entities(
			`{"prefab": "parts/ship.prefab.json"}`,
			`{"prefab": "parts/ship.prefab.json", "name": "flagship", "parent": "port", "rank": null,
				"components": {"game.Bag": {"items": ["flag"], "slots": {"b": 2}, "spare": {"speed": 3}}}, "overrides": {
				"left": {"game.Stats": {"mood": "cross"}, "game.Aim": {"all": ["port", "hull/right"]}},
				"left/1": {"game.Stats": null},
				"right/barrel": {"name": "muzzle", "parent": null, "rank": 5, "components": {"game.Stats": {"hp": 6}}}
			}}`,
			`{"name": "port", "follows": "flagship/left/barrel"}`),
	}
}

func TestNestedPrefabsAndOverrides(t *testing.T) {
	g := start(t, fleet())
	equal(t, g.names(), "hull left barrel right barrel flagship left barrel right muzzle port")
	e := slices.Collect(g.World().Entities())
	var parents []int
	for _, child := range e {
		parents = append(parents, slices.Index(e, g.parent(child)))
	}
	equal(t, parents, []int{-1, 0, 1, 2, 3, 10, 5, 6, 7, -1, -1})

	equal(t, get[Stats](g, e[1]), Stats{HP: 20, Speed: 2})
	equal(t, get[Stats](g, e[3]), Stats{HP: 1, Speed: 2})
	equal(t, get[Stats](g, e[6]), Stats{HP: 20, Speed: 2, Mood: 1})
	equal(t, get[Stats](g, e[9]), Stats{HP: 6, Speed: 1})
	equal(t, []bool{has[Stats](g, e[2]), has[Stats](g, e[7]), has[Rank](g, e[0]), has[Rank](g, e[5])}, []bool{true, false, true, false})
	equal(t, get[Rank](g, e[9]), Rank{5})
	equal(t, get[Bag](g, e[0]), Bag{Items: []string{"rope", "tar"}, Slots: map[string]uint8{"a": 1}, Spare: &Stats{HP: 4}})
	equal(t, get[Bag](g, e[5]), Bag{Items: []string{"flag"}, Slots: map[string]uint8{"b": 2}, Spare: &Stats{HP: 4, Speed: 3}})

	equal(t, get[Aim](g, e[6]), Aim{At: e[7], All: []entity{e[10], e[3]}})
	equal(t, []entity{get[Aim](g, e[4]).At, get[Aim](g, e[9]).At, get[Follows](g, e[10]).Leader}, []entity{e[0], e[5], e[7]})
	equal(t, g.problems(), "[]")
	g.reload(nil, usual()...)
}

func TestAComponentThatWasRemovedStartsAfresh(t *testing.T) {
	g := start(t, files{
		"a.prefab.json": entities(`{"name": "a", "components": {"game.Stats": {"hp": 1}}}`),
		"b.prefab.json": entities(`{"prefab": "a.prefab.json", "components": {"game.Stats": null}}`),
		mainScene:       entities(`{"prefab": "b.prefab.json", "overrides": {"a": {"game.Stats": {"speed": 7}}}}`),
	})
	equal(t, get[Stats](g, g.one("a")), Stats{HP: 10, Speed: 7})
}

func TestAPrefabsResourcesAreIgnored(t *testing.T) {
	g := start(t, files{
		"a.prefab.json": `{"resources": {"game.Rules": {"gravity": 3}}, "entities": [{}]}`,
		mainScene:       entities(`{"prefab": "a.prefab.json"}`),
	})
	equal(t, g.rules().Gravity, 10)
	equal(t, g.problems(), "[warning: a.prefab.json:1: the file is used as a prefab, so its resources are ignored]")
}

// tower returns a scene with some levels of prefabs under it, each holding copies of the next, and a leaf at the bottom.
func tower(levels, copies int, leaf string) files {
	f := files{fmt.Sprint(levels, ".prefab.json"): entities(leaf), mainScene: entities(`{"prefab": "1.prefab.json"}`)}
	for i := 1; i < levels; i++ {
		f[fmt.Sprint(i, ".prefab.json")] = entities(slices.Repeat([]string{fmt.Sprintf(`{"prefab": "%d.prefab.json"}`, i+1)}, copies)...)
	}
	return f
}

func TestLimitsOfPrefabs(t *testing.T) {
	equal(t, start(t, tower(32, 1, `{"name": "leaf"}`)).names(), "leaf")
	contains(t, refusal(t, tower(33, 1, `{}`)), "32.prefab.json:2: prefabs nest more than 32 deep")
	// A prefab that has been read once is still too deep further down.
	twice := tower(33, 1, `{}`)
	twice[mainScene] = entities(`{"prefab": "9.prefab.json"}`, `{"prefab": "1.prefab.json"}`)
	contains(t, refusal(t, twice), "8.prefab.json:2: prefabs nest more than 32 deep")

	// Each of these would take more memory than there is.
	contains(t, refusal(t, tower(20, 10, `{}`)), "13.prefab.json:10: with its prefabs, the scene has more than 8388608 entities")
	contains(t, refusal(t, tower(7, 10, `{"name": "`+strings.Repeat("ha", 1<<19)+`"}`)), "3.prefab.json:4: with its prefabs written out, the scene is larger than 2 GiB")
	many := `{"components": {"game.Bag": {"items": [` + strings.Repeat(`"",`, 100_000) + `]}}}`
	contains(t, refusal(t, tower(7, 10, many)), "the scene is larger than 2 GiB")
}

func TestAMistakeInAPrefabIsListedOnce(t *testing.T) {
	equal(t, refusal(t, tower(5, 10, `{"name": "leaf", "rank": "high"}`)), `5.prefab.json:2: entity "leaf": rank: expected a whole number, not the text "high"`)
}

type Nest struct{ Young assets.Handle[scene.Prefab] }

func TestSpawningFromTicksAndCommands(t *testing.T) {
	f := fleet()
	delete(f, mainScene)
	f["bad.prefab.json"] = entities(`{}`, `{"rank": 0}`)
	var roots []entity
	g := start(t, f, extra(func(r *core.Registrar) {
		r.System(phases.ScriptExec, func(time core.Time, prefabs *scene.Prefabs, c *archetypes.Commands) {
			if time.Tick == 1 {
				roots = append(roots, prefabs.Spawn(prefabs.Handle("parts/ship.prefab.json")), prefabs.Spawn(0), prefabs.Spawn(prefabs.Handle("bad.prefab.json")))
				archetypes.Add(c, roots[0], transform.Position{X: 4})
			}
		})
	}))
	must(t, g.Step(1))
	equal(t, roots, []entity{g.one("hull"), 0, 0})
	equal(t, get[transform.Position](g, roots[0]).X, 4)
	equal(t, g.problems(), "[bad.prefab.json:3: rank: 0 is below the minimum, 1]")

	first := get[Bag](g, roots[0])
	first.Items[0], first.Slots["a"], first.Spare.HP = "worn", 9, 9
	g.call("spawnPrefab", "parts/ship.prefab.json")
	second := g.all("hull")[1]
	equal(t, get[Bag](g, second), Bag{Items: []string{"rope", "tar"}, Slots: map[string]uint8{"a": 1}, Spare: &Stats{HP: 4}})
	equal(t, g.parent(g.all("left")[1]), second)
	equal(t, get[Aim](g, g.all("barrel")[3]).At, second)

	// The slots of a copy that has gone are reused in the order of the file.
	must(t, g.World().Despawn(roots[0]))
	g.call("spawnPrefab", "parts/ship.prefab.json")
	equal(t, g.names(), "hull left barrel right barrel hull left barrel right barrel")
}

func TestAPrefabCanHoldAHandleToItself(t *testing.T) {
	g := start(t, files{
		"hen.prefab.json": entities(`{"name": "hen", "components": {"extra.Nest": {"young": "hen.prefab.json"}}}`),
		mainScene:         entities(`{"prefab": "hen.prefab.json"}`),
	}, extra(func(r *core.Registrar) {
		core.Component[Nest](r)
		r.System(phases.ScriptExec, func(prefabs *scene.Prefabs, nests *archetypes.Rows[struct{ Nest *Nest }]) {
			for row := range nests.All() {
				prefabs.Spawn(row.Nest.Young)
			}
		})
	}))
	must(t, g.Step(3))
	equal(t, len(g.all("hen")), 8)
}

func TestSpawningInPreRenderLeavesTheSimulationAlone(t *testing.T) {
	plain, drawn := start(t, fleet()), start(t, fleet(), extra(func(r *core.Registrar) {
		r.System(phases.PreRender, func(prefabs *scene.Prefabs) { prefabs.Spawn(prefabs.Handle("parts/gun.prefab.json")) })
	}))
	must(t, plain.Step(2))
	must(t, drawn.Step(2))
	equal(t, drawn.hash(), plain.hash())
	equal(t, drawn.dump(), plain.dump())
	guns := drawn.all("gun")
	equal(t, len(guns), 2)
	for _, gun := range guns {
		barrel := get[Aim](drawn, gun).At
		equal(t, has[archetypes.Presentation](drawn, gun) && has[archetypes.Presentation](drawn, barrel), true)
		equal(t, drawn.parent(barrel), gun)
	}
}

func TestSteadySpawningAllocatesNothing(t *testing.T) {
	cycle := func(prefabs *scene.Prefabs, c *archetypes.Commands, last *phases.Local[entity]) {
		c.Despawn(last.Value)
		last.Value = prefabs.Spawn(prefabs.Handle("shot.prefab.json"))
	}
	g := start(t, files{
		mainScene:          plainForms,
		"hello.txt":        "",
		"shot.prefab.json": entities(`{"name": "shot", "components": {"game.Stats": {}}}`, `{"name": "trail", "follows": "shot"}`),
	}, extra(func(r *core.Registrar) {
		r.System(phases.ScriptExec, cycle)
		r.System(phases.PreRender, cycle)
	}))
	must(t, g.Step(10))
	equal(t, testing.AllocsPerRun(50, func() { _ = g.Step(1) }), 0)
	equal(t, len(g.all("trail")), 2)
}
