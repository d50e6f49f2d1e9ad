package ui_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/ui"
	"github.com/weft-engine/weft/systems/input"
)

// fuzzFile shows and uses whatever loads as one file. One game serves every input, since starting it is the cost.
func fuzzFile[T any](f *testing.F, name string) {
	mounted := fstest.MapFS{"a.gui": {Data: []byte(form)}, "a.theme.json": {Data: []byte("{}")}}
	app, err := core.New([]string{"--headless", "--watch=false", "--size", "200x100"}, fixture{ui.Package{ThemeFile: "a.theme.json"}, func(r *core.Registrar) {
		core.Needed[assets.Library](r).Mount(mounted)
	}})
	must(f, err)
	f.Cleanup(func() { must(f, app.Close()) })
	w := app.World()
	loaded, widgets := assets.NewOf[T](w), ui.NewWidgets(w)
	f.Fuzz(func(t *testing.T, text string) {
		mounted[name].Data = []byte(text)
		if _, err := archetypes.Resource[assets.Library](w).Verify(name); err != nil {
			if strings.Contains(err.Error(), "panic") && !strings.Contains(text, "panic") {
				t.Fatal(err)
			}
			return
		}
		// This frees the asset, so that the file is read again.
		loaded.Remove(loaded.Add(name, new(T)))
		*archetypes.Resource[State](w) = State{Words: []string{"a", "b"}}
		screen := w.Spawn(ui.Show("a.gui"))
		p := &player{App: app, t: t, live: archetypes.Resource[input.Live](w)}
		if p.step(); widgets.Stats().Widgets < 2 {
			t.Fatal("the file loads, and is not shown")
		}
		for range 3 {
			for _, b := range [...]input.Button{input.KeyEnter, input.KeyRight, input.KeyDown, input.KeyEscape, input.KeyTab} {
				p.live.Press(b)
				p.live.Release(b)
			}
			p.live.Type("é")
			p.clickAt(100, 50)
		}
		must(t, w.Despawn(screen))
		p.step()
		equal(t, "the widgets left", widgets.Stats().Widgets, 0)
	})
}

const form = `{"type": "panel", "children": ["Hi", {"type": "dropDown", "options": ["a", 1]}, {"type": "textField"}, {"type": "slider"},
	{"type": "list", "bind": "game.State.words"}, {"type": "button", "bind": "game.State.asking", "value": true},
	{"type": "dialog", "visible": "game.State.asking", "children": [{"type": "toggle"}]}]}`

func FuzzPage(f *testing.F) {
	f.Add(sample)
	f.Add(form)
	f.Add(`{"type": "list", "wrap": true, "height": "50%", "children": [{"type": "progress", "text": "{value}", "max": 3, "grow": 1, "shrink": 2}]}`)
	fuzzFile[ui.Page](f, "a.gui")
}

func FuzzTheme(f *testing.F) {
	f.Add(`{"fontSize": 9, "transition": 0, "palette": {"text": "#000"}, "styles": {"button": {"padding": [1, 2], "hover": {"radius": 3}}}}`)
	f.Add(`{"styles": {"popup": {"minHeight": 900, "gap": 0}, "list": {"skin": {"borders": 4, "scale": 2}}}}`)
	fuzzFile[ui.Theme](f, "a.theme.json")
}
