package tables_test

import (
	"fmt"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/tables"
	"github.com/weft-engine/weft/phases"
)

type Rarity uint8

func (Rarity) Names() []string { return []string{"common", "rare", "veryRare"} }

type Item struct {
	ID      string `table:"key"`
	Rarity  Rarity
	Weight  float32 `weft:"min=0" table:"required"`
	Stack   int     `weft:"min=1,max=99"`
	Stats   struct{ Damage, MaxHP int }
	Tags    []string
	Upgrade tables.Ref[Item]
}

type Shop struct{}

func (Shop) Info() core.Info {
	return core.Info{Name: "shop", Needs: []core.Package{tables.Package{}}}
}

func (Shop) Register(r *core.Registrar) {
	tables.Register(r, "tables/items.*", Item{Stack: 1})
	r.System(phases.ScriptExec, offer)
}

func offer(items *tables.Of[Item]) {
	table := items.Table()
	dagger := table.Find("dagger")
	better := table.Get(dagger.Upgrade)
	fmt.Println(len(table.Rows()), dagger.Stack, better.ID, better.Weight, better.Stats.Damage, better.Tags)
}

func Example() {
	app, err := core.New([]string{"--assets", "testdata"}, Shop{})
	if err != nil {
		panic(err)
	}
	defer app.Close()
	if err := app.Step(1); err != nil {
		panic(err)
	}
	// Output: 2 1 sword 1.25 9 [sharp heavy]
}

func ExampleUntyped() {
	app, err := core.New([]string{"--assets", "testdata"}, tables.Package{})
	if err != nil {
		panic(err)
	}
	defer app.Close()

	of := assets.NewOf[tables.Untyped](app.World())
	foes := of.Get(of.Handle("tables/foes.table.csv"))
	king, _ := foes.Index("king")
	health, _ := foes.Cell(king, "maxHP")
	fmt.Println(health.Int())

	fmt.Println(app.Call("tables.number", map[string]any{"table": "tables/foes.table.csv", "key": "rat", "column": "maxHP"}))
	// Output:
	// 1200
	// 10 <nil>
}
