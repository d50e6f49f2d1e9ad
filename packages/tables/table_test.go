package tables_test

import (
	"fmt"
	"math"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/tables"
	"github.com/weft-engine/weft/phases"
)

type drop struct {
	Item   tables.Ref[Item] `table:"required"`
	Chance float32          `weft:"max=1"`
}

type pause time.Duration

type foe struct {
	Number int    `table:"key"`
	Name   string `table:"unique"`
	MaxHP  int32  `weft:"min=1"`
	Boss   bool
	Rarity Rarity
	Tint   core.Color
	Cry    assets.Handle[sound]
	Range  *float64
	Size   [2]float32
	Drops  []drop
	Resist map[string]float32
	Rest   pause
	Next   tables.Ref[foe]
}

func bestiary(r *core.Registrar) {
	core.Serializer(r, "duration", func(p pause) string { return time.Duration(p).String() }, func(text string) (pause, error) {
		d, err := time.ParseDuration(text)
		return pause(d), err
	})
	tables.Register(r, "foes.*", foe{MaxHP: 10, Size: [2]float32{1, 1}, Resist: map[string]float32{"ice": 1}})
	tables.Register(r, "items.*", Item{})
}

const someItems = "id,weight\ndagger,1\nsword,2\n"

func withItems(name, text string) files {
	return files{name: text, "items.csv": someItems, "sfx/roar.wav": "RIFF"}
}

var saved = []struct{ name, text string }{
	{"foes.json", `{"version": 1, "rows": [ // By hand.
		{"number": 7, "NAME": "Roi, \"grand\"", "max_hp": 1200, "boss": true, "rarity": "veryRare", "tint": "#ff0000", "cry": "sfx\Roar.wav",
		 "range": -2.5, "size": [1.5, 2], "drops": [{"item": "Sword", "chance": 0.25}, {"item": "dagger"}], "resist": {"fire": 0.5}, "rest": "2s", "next": "8"},
		{"number": 8, "maxHP": null, "#why": "a rat", "comment": "",},
	]}`},
	{"foes.csv", `number,name,maxHP,boss,rarity,tint,cry,range,size,drops,resist,rest,next,Remarks
7,"Roi, ""grand""","1,200",1,veryRare,#f00,sfx/roar.wav,-2.5,"1.5, 2","[{""item"": ""sword"", ""chance"": 0.25}, {""item"": ""dagger""},]",{"fire": 0.5},2s,8,too strong
8`},
	{"Foes.CSV", "\ufeffsep=;\r\nBestiary;;\r\n\r\n" +
		"Next;Number;Name;Max. HP;Boss?;Rarity;Tint;Cry;Range;Size;Drops.10.Item;drops.2.chance;Drops.2.Item;drops.1.item;Resist.fire;Rest;# Why;;\r\n" +
		"8;7;Roi, \"grand\";1.200;VRAI;Very rare;#FF0000;SFX\\roar.wav;−2,5;1,5|2;DAGGER;25 %;sword;;5E-1;2s;;;\r\n;;;\r\n" +
		";8,0;;;no;;;;;;;;;;;;a rat;;\r\n"},
	{"foes.tsv", "number\tname\tmaxHP\tboss\trarity\ttint\tcry\trange\tsize.0\tsize.1\tdrops.0\tdrops.1.item\tresist.fire\trest\tnext\n" +
		"7\tRoi, \"grand\"\t1 200\tyes\tVERYRARE\t#ff0000ff\tsfx/roar.wav\t(2.5)\t1.5\t2\t{\"item\":\"sword\",\"chance\":0.25}\tdagger\t50%\t2s\t8\n8\n"},
}

func TestEveryFormGivesTheSameRows(t *testing.T) {
	want := []foe{
		{
			7, `Roi, "grand"`, 1200, true, 2, core.RGB(255, 0, 0), assets.Named[sound]("sfx/roar.wav"), new(-2.5), [2]float32{1.5, 2},
			[]drop{{"sword", 0.25}, {"dagger", 0}}, map[string]float32{"fire": 0.5}, pause(2 * time.Second), "8",
		},
		{Number: 8, MaxHP: 10, Size: [2]float32{1, 1}, Resist: map[string]float32{"ice": 1}},
	}
	for _, file := range saved {
		app := start(t, withItems(file.name, file.text), bestiary)
		table := tables.NewOf[foe](app.World()).Table()
		if difference := cmp.Diff(want, table.Rows()); difference != "" || len(app.Errors()) > 0 {
			t.Errorf("%s: %v\n%s", file.name, app.Errors(), difference)
			continue
		}
		if table.Get(table.FindInt(7).Next) != &table.Rows()[1] || table.FindInt(9) != nil || table.Get("") != nil {
			t.Errorf("%s: the keys are %q", file.name, table.Keys())
		}
		if resident := library(app).Resident(); resident != 3 {
			t.Errorf("%s: %d assets are loaded, and not two tables and a sound", file.name, resident)
		}
	}
}

func problems(t *testing.T, f files) []error { return library(start(t, f, bestiary)).Check(nil) }

func TestErrorsInASheet(t *testing.T) {
	expect(t, problems(t, withItems("foes.csv", `Title
Number,Name,Max HP,Boss,Rarty,Rarity,Tint,Cry,Size,Drops.1.Item,Drops.2.Item,Drops.2.Chance,Next,Colour
1,a,0,maybe,,rar,red,sfx/rore.wav
1,"two
lines",1.5
,A,#DIV/0!
4,,3e9,,,,,,"1,2",,swrod,,44
5,,,,,,,,1|2|3,,sword,150%
6,,,,,,,,,,,0.5
`)),
		`foes.csv:2: column "Rarty": there is no such column; did you mean "rarity"?`,
		`foes.csv:2: column "Colour": there is no such column; they are number, name, maxHP,`,
		`foes.csv:3: column "Boss": "maybe" is not true or false`,
		`foes.csv:3: column "Max HP": 0 is below the minimum, 1`,
		`foes.csv:3: column "Rarity": "rar" is not one of common, rare, veryRare; did you mean "rare"?`,
		`foes.csv:3: column "Tint": "red" is not a colour`,
		`foes.csv:3: column "Cry": there is no asset "sfx/rore.wav"; did you mean "sfx/roar.wav"?`,
		`foes.csv:4: column "Number": the row at line 3 has 1 too`,
		`foes.csv:5: column "Max HP": expected a whole number, not 1.5`,
		`foes.csv:6: column "Max HP": its formula failed in the spreadsheet, with #DIV/0!`,
		`foes.csv:6: column "Name": the row at line 3 has the text "A" too`,
		`foes.csv:6: column "Number": it is required, and is blank`,
		`foes.csv:7: column "Size": "1,2" could be one number or several`,
		`foes.csv:7: column "Max HP": 3e+09 does not fit in int32`,
		`foes.csv:7: column "Drops.2.Item": items.csv has no row "swrod"; did you mean "sword"?`,
		`foes.csv:7: column "Next": foes.csv has no row "44"`,
		`foes.csv:8: column "Size": expected a list of 2, not of 3`,
		`foes.csv:8: column "Drops.2.Chance": 1.5 is above the maximum, 1`,
		`foes.csv:9: column "Drops.2.Item": it is required, and is blank`)

	for text, want := range map[string][]string{
		"nmber,name\n1,a":           {`:1: column "nmber": there is no such column; did you mean "number"?`, `:1: column "number": it is required, and the header lacks it`},
		"number,size,size.0\n1":     {`:1: column "size.0": the column "size" gives this value too`},
		"number;range\n1;1.234":     {`:2: column "range": "1.234" could be 1.234 or 1234; say which`},
		"number,resist\n1,fire":     {`:2: column "resist": "fire" is not JSON`},
		"number,drops\n1,[{":        {`:2: column "drops": in the cell's JSON, the file ends too soon`},
		"name,number\na,1\nTotal,2": {`warning: foes.csv:3: the last row, "Total", is read as data`},
	} {
		expect(t, problems(t, withItems("foes.csv", text)), want...)
	}
}

func TestErrorsInJSON(t *testing.T) {
	expect(t, problems(t, withItems("foes.json", `[
		{"number": 1, "maxhq": 2,
		 "boss": "yes", "drops": [
			{"item": "sword", "chanse": 1}]},
		{"name": "b", "Name": "c", "drops": [
			{"item": "axe"}]},
		3]`)),
		`foes.json:2: column "maxhq": there is no such column; did you mean "maxHP"?`,
		`foes.json:3: column "boss": expected true or false, not the text "yes"`,
		`foes.json:4: column "drops.0": unknown field "chanse"; did you mean "chance"?`,
		`foes.json:5: column "name": it is given twice`,
		`foes.json:6: column "drops.0.item": items.csv has no row "axe"`,
		`foes.json:5: column "number": it is required`,
		"foes.json:7: a row must be an object, not 3")
	expect(t, problems(t, withItems("foes.json", `{"version": 2}`)), "foes.json:1: the version is 2")
	expect(t, problems(t, withItems("foes.json", `{"rat": {}}`)), "foes.json:1: a table is a list of rows")
	expect(t, problems(t, files{"foes.json": `[{"number": 1, "drops": [{"item": "a"}, {"item": "b"}]}]`, "items.csv": "weight\n1"}),
		`foes.json:1: column "drops.0.item": the table that it refers to cannot be read: items.csv:1: the header lacks the key`,
		`items.csv:1: column "id": it is required`)

	many := problems(t, withItems("foes.json", "["+strings.Repeat("{},\n", 1000)+"]"))
	expect(t, many[19:], "foes.json:20:", "foes.json: reading stopped after 20 errors")
}

func TestABrokenTableHasNoRows(t *testing.T) {
	app := start(t, withItems("foes.csv", "number\nx"), bestiary)
	if table := tables.NewOf[foe](app.World()).Table(); table.Len() != 0 || table.FindInt(1) != nil || table.Columns() != nil {
		t.Errorf("got %v", table.Rows())
	}
	expect(t, app.Errors(), `foes.csv:2: column "number": "x" is not a number`)
}

func registering[T any](pattern string) game {
	return func(r *core.Registrar) { tables.Register(r, pattern, *new(T)) }
}

type keyless struct{ Next tables.Ref[keyless] }

func TestMistakesInGo(t *testing.T) {
	for want, g := range map[string]game{
		`there is no asset "itens.csv"; did you mean "items.csv"?`: registering[Item]("itens.*"),
		"could be two.csv or two.json; keep one":                   registering[Item]("two.*"),
		"tables_test.Item has many tables":                         registering[Item]("*.csv"),
		"field Item: tables_test.Item has no table":                registering[drop]("items.csv"),
		"tables_test.keyless has no field with the tag":            registering[keyless]("items.csv"),
		"a row is a struct":                                        registering[int]("items.csv"),
		"a row cannot hold an entity":                              registering[struct{ E []archetypes.Entity }]("items.csv"),
		`unknown table tag "kye"; did you mean "key"?`: registering[struct {
			A int `table:"kye"`
		}]("items.csv"),
		"a key is text, a whole number or an enum": registering[struct {
			A float32 `table:"key"`
		}]("items.csv"),
		"tables_test.foe has no table; give it one with tables.Register": func(r *core.Registrar) {
			r.System(phases.ScriptExec, func(*tables.Of[foe]) {})
		},
	} {
		_, err := open(files{"items.csv": someItems, "two.csv": "", "two.json": ""}, g)
		expect(t, []error{err}, want)
	}
}

type wave struct{ Count float32 }

func TestManyTablesOfOneType(t *testing.T) {
	app := start(t, files{"waves/1.csv": "count\n1,5\nInfinity", "waves/2.json": `[{"count": true}]`}, registering[wave]("waves/*.*"))
	of := assets.NewOf[tables.Table[wave]](app.World())
	if rows := of.Get(of.Handle("waves/1.csv")).Rows(); !cmp.Equal(rows, []wave{{1.5}, {float32(math.Inf(1))}}) {
		t.Errorf("got %v", rows)
	}
	expect(t, library(app).Check(nil), `waves/2.json:1: column "count": expected a number`)
}

func TestReadingAllocatesNothing(t *testing.T) {
	if racing {
		t.Skip("the race detector allocates")
	}
	ticks, total := 0, float64(0)
	app := start(t, withItems("foes.csv", saved[1].text), func(r *core.Registrar) {
		bestiary(r)
		r.System(phases.ScriptExec, func(foes *tables.Of[foe], items *tables.Of[Item]) {
			chance, _ := foes.Table().Cell(0, "Drops.0.Chance")
			tint, _ := foes.Table().Cell(0, "tint")
			rarity, _ := foes.Table().Cell(0, "rarity")
			if ticks++; items.Table().Find("Nothing") == nil && tint.Color().R == 1 && rarity.Text() == "veryRare" {
				total += float64(items.Table().Get(foes.Table().FindInt(7).Drops[0].Item).Weight+items.Table().Find("DAGGER").Weight) + chance.Number()
			}
		})
	})
	// The ticks span several sweeps of unused assets.
	if n := testing.AllocsPerRun(3, func() { check(t, app.Step(1000)) }); n > 0 || total != 3.25*float64(ticks) {
		t.Errorf("%v allocations, and a total of %v in %d ticks", n, total, ticks)
	}
}

type load struct {
	Weight  float32
	Reloads int
}

func TestAReloadIsRecordedInput(t *testing.T) {
	dir, recording := withItems("foes.csv", saved[1].text).write(t, t.TempDir()), filepath.Join(t.TempDir(), "a.replay")
	var carried *load
	g := game(func(r *core.Registrar) {
		bestiary(r)
		carried = core.Resource(r, load{})
		r.System(phases.ScriptExec, func(items *tables.Of[Item], l *load) {
			if l.Weight += items.Table().Find("dagger").Weight; items.Reloaded() {
				l.Reloads++
			}
		})
	})
	app, err := core.New([]string{"--assets", dir, "--watch", "--record", recording}, g)
	check(t, err)
	until := func(done func() bool) {
		t.Helper()
		for deadline := time.Now().Add(20 * time.Second); !done(); time.Sleep(time.Millisecond) {
			if check(t, app.Step(1)); time.Now().After(deadline) {
				t.Fatalf("nothing happened; the errors are %v", app.Errors())
			}
		}
	}
	check(t, app.Step(3))
	files{"items.csv": "id,weight\ndagger,100\n"}.write(t, dir)
	until(func() bool {
		return carried.Reloads > 0 && strings.Contains(fmt.Sprint(app.Errors()), `items.csv has no row "sword"`)
	})
	files{"items.csv": "id,weight\ndagger,lots\n"}.write(t, dir)
	until(func() bool { return strings.Contains(fmt.Sprint(app.Errors()), `"lots" is not a number`) })
	if weight := tables.NewOf[Item](app.World()).Table().Find("dagger").Weight; weight != 100 {
		t.Errorf("after a bad edit the weight is %v", weight)
	}
	check(t, app.Close())

	played := *carried
	files{"items.csv": someItems}.write(t, dir)
	app, err = core.New([]string{"--replay", recording, "--headless"}, g)
	check(t, err)
	defer app.Close()
	if check(t, app.Run()); *carried != played {
		t.Errorf("the replay gave %v, and the game %v", *carried, played)
	}
}

func FuzzTable(f *testing.F) {
	for _, file := range saved {
		f.Add(file.text, file.name == "foes.json")
	}
	f.Fuzz(func(t *testing.T, text string, isJSON bool) {
		name := map[bool]string{true: "foes.json", false: "foes.csv"}[isJSON]
		app := start(t, withItems(name, text), bestiary)
		for _, err := range library(app).Check(nil) {
			if !strings.Contains(err.Error(), name+":") || strings.Contains(err.Error(), "its loader panicked") {
				t.Fatal(err)
			}
		}
		table := tables.NewOf[foe](app.World()).Table()
		for i, row := range table.Rows() {
			if table.FindInt(row.Number) != &table.Rows()[i] || row.MaxHP < 1 || row.Next != "" && table.Get(row.Next) == nil {
				t.Fatalf("%+v was let through", row)
			}
		}
	})
}

func manyItems(n int) files {
	var text strings.Builder
	text.WriteString("id,rarity,weight,stack,stats.damage,tags\n")
	for i := range n {
		fmt.Fprintf(&text, "item%d,rare,%d.5,3,%d,a|b\n", i, i%100, i)
	}
	return files{"items.csv": text.String()}
}

func BenchmarkLoad(b *testing.B) {
	f := manyItems(10_000)
	for b.Loop() {
		app, err := open(f, registering[Item]("items.*"))
		check(b, err)
		check(b, app.Close())
	}
}

func BenchmarkFind(b *testing.B) {
	items := tables.NewOf[Item](start(b, manyItems(10_000), registering[Item]("items.*")).World())
	for b.Loop() {
		if items.Table().Find("item5000") == nil {
			b.Fatal("it is not there")
		}
	}
}
