package locale_test

import (
	"fmt"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/locale"
	"github.com/weft-engine/weft/phases"
)

type Purse struct{}

func (Purse) Info() core.Info {
	return core.Info{Name: "purse", Needs: []core.Package{locale.Package{Default: "en"}}}
}

type label struct{ Text *locale.Text }

func spawn(commands *archetypes.Commands) {
	commands.Spawn(locale.Text{Key: "coins", Args: []locale.Arg{locale.String("who", "Ana")}})
}

func earn(t core.Time, labels *archetypes.Rows[label], language *locale.Switch) {
	for l := range labels.All() {
		l.Text.Set(locale.Int("count", int(t.Tick)))
	}
	if t.Tick == 3 {
		language.To("ru")
	}
}

type shown struct {
	Text *locale.Text `weft:"read"`
}

func show(words *locale.Strings, labels *archetypes.Rows[shown], line *phases.Local[[]byte]) {
	for l := range labels.All() {
		line.Value = words.Append(line.Value[:0], l.Text.Key, l.Text.Args...)
		fmt.Printf("%s\n", line.Value)
	}
}

func (Purse) Register(r *core.Registrar) {
	r.System(phases.Startup, spawn)
	r.System(phases.ScriptExec, earn)
	r.System(phases.PreRender, show)
}

func Example() {
	app, err := core.New([]string{"--assets", "testdata", "--language", "en"}, Purse{})
	if err != nil {
		panic(err)
	}
	defer app.Close()
	if err := app.Step(5); err != nil {
		panic(err)
	}
	// Output:
	// Ana has 1 coin.
	// Ana has 2 coins.
	// Ana: 3 монеты.
	// Ana: 4 монеты.
	// Ana: 5 монет.
}

func ExampleStrings_Get() {
	app, err := core.New([]string{"--assets", "testdata", "--language", "en-GB"}, locale.Package{})
	if err != nil {
		panic(err)
	}
	defer app.Close()

	words := locale.NewStrings(app.World())
	fmt.Println(words.Language(), words.Languages(), words.Get("menu.play"))
	fmt.Println(words.Get("coins", locale.String("who", "{count}"), locale.Decimal("count", 1234.5, 2)))
	// Output:
	// en [en ru] Play
	// {count} has 1,234.50 coins.
}
