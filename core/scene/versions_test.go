package scene_test

import (
	"fmt"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
)

type (
	armour1 struct {
		Percent int
		Maker   entity
		Marks   []string
	}
	armour2 struct {
		Fraction float32
		Maker    entity
		Marks    []string
	}
	Armour struct {
		Front, Back float32
		Maker       entity
		Marks       []string
	}
	oldWind struct{ Knots int }
	Wind    struct{ Speed int }
	oldTeam struct{ Number int }
	Team    struct{ Label string }
)

var aged = extra(func(r *core.Registrar) {
	core.Component[Armour](r, core.Default(Armour{Back: 9, Marks: []string{"new"}}),
		core.Migrate(1, func(old armour1) armour2 {
			old.Marks[0] += "!"
			return armour2{1 / float32(100/old.Percent), old.Maker, old.Marks}
		}),
		core.Migrate(2, func(old armour2) Armour { return Armour{old.Fraction, old.Fraction / 2, old.Maker, old.Marks} }))
	core.Resource(r, Wind{}, core.Migrate(4, func(old oldWind) Wind { return Wind{2 * old.Knots} }))
	core.Component[Team](r, core.SceneKey("team"), core.Migrate(1, func(old oldTeam) Team { return Team{fmt.Sprint("team ", old.Number)} }))
})

func armoured(version int, entity string) string {
	return fmt.Sprintf("{\"versions\": {\"extra.Armour\": %d}, \"entities\": [\n%s]}", version, entity)
}

func TestMigrations(t *testing.T) {
	g := start(t, files{mainScene: `{"versions": {"EXTRA.wind": 4}, "resources": {"extra.Wind": {"knots": 4}}, "entities": [
		{"name": "a", "team": 3, "components": {"extra.Armour": {"percent": 50, "maker": "b"}}},
		{"name": "b", "components": {"extra.Armour": {"percent": 100}}}]}`}, aged)
	equal(t, get[Armour](g, g.one("a")), Armour{0.5, 0.25, g.one("b"), []string{"new!"}})
	equal(t, get[Armour](g, g.one("b")).Marks, []string{"new!"})
	equal(t, get[Team](g, g.one("a")), Team{"team 3"})
	equal(t, *archetypes.Resource[Wind](g.World()), Wind{8})
	contains(t, g.dump(), "\"versions\": {\n    \"extra.Armour\": 3,\n    \"extra.Team\": 2,\n    \"extra.Wind\": 5\n  },")
	g.reload(nil, usual(aged)...)
}

func TestEachLayerIsReadAtItsOwnVersion(t *testing.T) {
	g := start(t, files{
		"1.prefab.json": entities(`{"name": "a", "components": {"extra.Armour": {"percent": 50}}}`),
		"2.prefab.json": entities(`{"prefab": "1.prefab.json", "components": {"extra.Armour": {"marks": ["old"]}}}`),
		"3.prefab.json": armoured(2, `{"prefab": "2.prefab.json", "components": {"extra.Armour": {"maker": "a"}}}`),
		mainScene:       armoured(3, `{"prefab": "3.prefab.json", "components": {"extra.Armour": {"front": 7}}}`),
	}, aged)
	equal(t, get[Armour](g, g.one("a")), Armour{7, 0.25, g.one("a"), []string{"old!"}})
}

func TestWrongVersions(t *testing.T) {
	for text, want := range map[string]string{
		armoured(4, `{"components": {"extra.Armour": {}}}`):                              `extra.Armour: it has version 4, and this program knows versions up to 3; a newer program wrote it`,
		armoured(4, `{"prefab": "new.prefab.json", "components": {"extra.Armour": {}}}`): `extra.Armour: it has version 4, and this program knows versions up to 3; a newer program wrote it`,
		armoured(1, `{"prefab": "new.prefab.json", "components": {"extra.Armour": {}}}`): `extra.Armour: this changes version 1 of it, and the prefab has version 3; bring this file up to date, with its "versions"`,
		armoured(1, `{"components": {"extra.Armour": {}}}`):                              `extra.Armour: the migration from version 1 panicked: runtime error: integer divide by zero`,
		entities(`{"name": "a", "components": {"extra.Armour": {"front": 1}}}`):          `entity "a": extra.Armour: unknown field "front" (the file's "versions" makes it version 1, and the newest is 3)`,
		entities(`{"team": "red"}`):                                                      `team: expected a whole number, not the text "red" (the file's "versions" makes it version 1, and the newest is 2)`,
		"{\"resources\":\n{\"extra.Wind\": {}}}":                                         `extra.Wind: it has version 1, and this program has migrations only from version 4 on (a type that "versions" leaves out has version 1)`,
	} {
		f := files{mainScene: text, "new.prefab.json": armoured(3, `{"components": {"extra.Armour": {}}}`)}
		equal(t, refusal(t, f, aged), "main.scene.json:2: "+want)
	}
}

func TestAResourceIsPutBackInANewerProgram(t *testing.T) {
	f := files{"gale.json": `{"versions": {"extra.Wind": 4}, "resources": {"extra.Wind": {"knots": 40}}}`}
	old := start(t, f, extra(func(r *core.Registrar) {
		core.Resource(r, oldWind{3}, core.Named("Wind"), core.Migrate(3, func(Team) oldWind { return oldWind{} }))
	}))
	old.call("pushScene", "gale.json")
	var taken archetypes.Snapshot
	must(t, old.World().Snapshot(&taken))
	data, err := taken.MarshalBinary()
	must(t, err)

	g := start(t, f, aged)
	read, _, err := archetypes.NewUpgrader(g.World()).Read(data)
	must(t, err)
	must(t, g.World().Restore(read))
	equal(t, *archetypes.Resource[Wind](g.World()), Wind{80})
	g.call("popScene", "")
	equal(t, *archetypes.Resource[Wind](g.World()), Wind{6})
}
