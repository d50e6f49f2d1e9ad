package tables_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/weft-engine/weft/core"
)

const spellColumns = `{"version": 1.0, "key": "ID", "columns": {
	"id": "text",
	"cost": {"type": "int", "min": 0, "default": 5, "doc": "Mana."},
	"school": {"values": ["fire", "ice"], "required": true},
	"glow": {"type": "color", "default": "#00ff00"},
	"loud": "bool",
	"cry": "asset",
	"range": {"type": "float", "optional": true},
	"book": {"table": "../books.table.json", "default": "PRIMER"},
	"area": {"columns": {"width": {"type": "float", "default": 1}, "height": "float"}},
	"steps": {"list": true, "columns": {"after": "float", "cast": {"table": "first.spells.table.csv"}}},
}}`

func spellbook() files {
	return files{
		"magic/spells.columns.json": spellColumns,
		"magic/first.spells.table.csv": "ID;Cost;School;Loud;Cry;Range;Area.Height;Steps.1.After;Steps.1.Cast\n" +
			"spark;;fire;;;;2,5;;\nstorm;9007199254740993;Ice;yes;Boom.wav;7;;0,5;SPARK\n",
		"magic/boom.wav":     "RIFF",
		"books.columns.json": `{"key": "id", "columns": {"id": "text", "first": {"table": "magic/first.spells.table.csv"}}}`,
		"books.table.json":   `[{"id": "primer", "first": "spark"}]`,
		"items.csv":          someItems,
	}
}

func TestCommands(t *testing.T) {
	app := start(t, spellbook(), registering[Item]("items.*"))
	expect(t, library(app).Check(nil))
	const spells = `magic\first.spells.table.csv`
	for _, c := range []struct{ command, table, key, column, want string }{
		{"count", spells, "", "", "2"},
		{"count", spells, "storm", "steps", "1"},
		{"number", spells, "spark", "cost", "5"},
		{"number", spells, "", "Area.Height", "2.5"},
		{"number", spells, "spark", "range", "0"},
		{"number", spells, "STORM", "range", "7"},
		{"bool", spells, "storm", "loud", "true"},
		{"text", spells, "storm", "cost", "9007199254740993"},
		{"text", spells, "storm", "school", "ice"},
		{"text", spells, "storm", "cry", "magic/boom.wav"},
		{"text", spells, "storm", "glow", "#00ff00"},
		{"text", spells, "storm", "book", "primer"},
		{"text", spells, "storm", "steps.0.cast", "spark"},
		{"text", spells, "storm", "steps.1.cast", ""},
		{"text", spells, "spark", "area", `{"width": 1, "height": 2.5}`},
		{"text", "books.table.json", "", "", `{"id": "primer", "first": "spark"}`},
		{"number", "Items.csv", "sword", "weight", "2"},
		{"number", spells, "strom", "cost", `magic/first.spells.table.csv has no row "strom"; did you mean "storm"?`},
		{"number", spells, "storm", "area.widht", `column "area.widht": there is no such column; did you mean "area.width"?`},
		{"number", spells, "storm", "id", `column "id": its kind is string, not float`},
		{"count", "book.table.json", "", "", `there is no asset "book.table.json"; did you mean "books.table.json"?`},
	} {
		got, err := app.Call("tables."+c.command, map[string]any{"table": c.table, "key": c.key, "column": c.column})
		if err == nil && fmt.Sprint(got) != c.want || err != nil && (len(c.want) < 20 || !strings.HasSuffix(err.Error(), c.want)) {
			t.Errorf("%+v: got %v, %v", c, got, err)
		}
	}
	for command, want := range map[string]string{
		"keys": "[spark storm]", "columns": "[id cost school glow loud cry range book area.width area.height steps]",
	} {
		if got, err := app.Call("tables."+command, map[string]any{"table": spells}); fmt.Sprint(got) != want {
			t.Errorf("%s: got %v, %v", command, got, err)
		}
	}
	_, err := app.Call("tables.text", map[string]any{"table": spells, "row": 2})
	expect(t, []error{err}, "has 2 rows, so none is at 2")
}

func inspect(t *testing.T, app *core.App, name string) (string, []string) {
	t.Helper()
	examined, err := library(app).Examine(name)
	check(t, err)
	facts, err := examined.Inspect()
	check(t, err)
	text, err := json.Marshal(facts)
	check(t, err)
	return string(text), examined.Needs
}

func TestInspect(t *testing.T) {
	got, needs := inspect(t, start(t, spellbook(), nil), "books.table.json")
	if got != `{"rows":1,"columns":["id","first"],"key":"id","first_rows":[{"id":"primer","first":"spark"}]}` ||
		fmt.Sprint(needs) != "[books.columns.json magic/first.spells.table.csv magic/spells.columns.json]" {
		t.Errorf("got %s, which needs %v", got, needs)
	}
}

func TestErrorsInColumns(t *testing.T) {
	for text, want := range map[string][]string{
		`{"columns": {
			"a": "flaot",
			"b": {"type": "int", "mni": 1},
			"c": {"type": "text", "min": 1},
			"d": {"type": "int", "max": 1, "default": 2},
			"e": {"values": ["x", "x"]},
			"f": {"list": true},
			"g.h": "int",
			"A": "int",
			"i": {"columns": {"j": {"type": "int", "unique": true}}},
			"k": {"type": "int", "list": "yes"}}}`: {
			`t.columns.json:2: column "a": its type is the text "flaot", and not one of text, int, float, bool, color, asset; did you mean "float"?`,
			`:3: column "b": it has the unknown key "mni"; did you mean "min"?`, `:4: column "c": min and max are numbers`,
			`:5: column "d": its default, 2, is not from min to max`, `:6: column "e": each of the values is a name of its own`,
			`:7: column "f": it needs just one of`, `:8: column "g.h": a name has letters`, `:9: column "A": its name is too like "a"`,
			`:10: column "i.j": a part of another column cannot be unique`, `:11: column "k": "list" must be true or false`,
		},
		`{"key": "nam", "columns": {"name": "text", "b": {"type": "bool", "default": 3}}}`: {
			`:1: column "nam": there is no such column; did you mean "name"?`, `:1: column "b": its default: expected true or false`,
		},
		`{"version": 2}`:  {"t.columns.json:1: the version is 2"},
		`{"columns": []}`: {`t.columns.json:1: "columns" must be an object`},
		`{"columns": {"a": {"table": "t.table.csv"}}}`:                                {`t.table.csv:2: column "a": the table that it refers to cannot be read: t.table.csv has no key`},
		`{"columns": {"a": "asset"}}`:                                                 {`t.table.csv:2: column "a": there is no asset "x"`},
		`{"columns": {"a": "text", "b": {"type": "asset", "default": "y"}}}`:          {`t.columns.json:1: column "b": there is no asset "y"`},
		strings.Repeat(`{"columns": {"a": `, 30) + `"int"` + strings.Repeat("}}", 30): {"or they nest more than 16 deep"},
	} {
		expect(t, library(start(t, files{"t.columns.json": text, "t.table.csv": "a\nx"}, nil)).Check(nil), want...)
	}
	expect(t, library(start(t, files{"t.table.csv": "a\nx"}, nil)).Check(nil), "t.table.csv: there is no t.columns.json beside it")
}

func FuzzColumns(f *testing.F) {
	f.Add(spellColumns)
	f.Fuzz(func(t *testing.T, text string) {
		book := spellbook()
		book["magic/spells.columns.json"] = text
		app := start(t, book, nil)
		problems := library(app).Check(nil)
		for _, err := range problems {
			if strings.HasPrefix(err.Error(), ":") || strings.Contains(err.Error(), "its loader panicked") {
				t.Fatal(err)
			}
		}
		if len(problems) == 0 {
			inspect(t, app, "magic/first.spells.table.csv")
		}
	})
}
