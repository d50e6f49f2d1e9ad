package ui_test

import (
	"image"
	"image/png"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/ui"
	"github.com/weft-engine/weft/systems/input"
)

func TestReload(t *testing.T) {
	gui := func(before string) string {
		return `{"anchor": "topLeft", "width": 200, "style": "mine", "children": [` + before + `
			{"type": "list", "height": 100, "padding": 0, "gap": 0, "children": [` + rows(20) + `]},
			{"name": "field", "type": "textField"}, {"name": "toggle", "type": "toggle"}]}`
	}
	theme := func(padding string) string { return `{"styles": {"mine": {"gap": 0, "padding": ` + padding + `}}}` }
	p := playWith(t, files{"a.gui": gui(""), "a.theme.json": theme("0")}, fixture{ui.Package{ThemeFile: "a.theme.json"}, showing}, "--watch")
	p.point(50, 50)
	p.live.Scroll(geom.Vec2{Y: -2})
	p.rest()
	p.click("toggle")
	p.click("field")
	p.typeText("hello")
	p.tap(input.KeyLeft, input.KeyLeft)

	files{"a.gui": gui(`{"name": "new", "type": "button", "height": 30, "autofocus": true},`)}.write(t, p.dir)
	p.until("the new button", func() bool { return p.shown("new") })
	p.focused("field")
	p.typeText("_")
	p.reads("field", "hel_lo")
	p.at("ra", 0, 30-112, 200, 20)
	on, _ := p.Value(p.Find("toggle"))
	equal(t, "the toggle", on, 1)

	field := p.Find("field")
	files{"a.gui": gui(`{"type": "buton"},`)}.write(t, p.dir)
	p.until("the error", func() bool { return len(p.Errors()) > 0 })
	p.reported(`a.gui:1: there is no type "buton"; did you mean "button"?`)
	equal(t, "the field", p.Find("field"), field)

	files{"a.theme.json": theme("10")}.write(t, p.dir)
	p.until("the theme", func() bool { return p.rect("new").Min.X == 10 })
	p.focused("field")
}

func menus() files {
	return files{
		"a.gui":      `{"children": [{"name": "play", "type": "button"}, {"name": "options", "type": "button", "show": "more/b.gui"}]}`,
		"more/b.gui": `{"children": [{"name": "close", "type": "button", "show": null}, {"type": "document", "source": "c.gui"}]}`,
		"more/c.gui": `{"name": "back", "type": "button", "back": true, "show": "../a.gui"}`,
	}
}

func TestShow(t *testing.T) {
	for _, extra := range [][]any{nil, {archetypes.Presentation{}}} {
		p := playWith(t, menus(), fixture{})
		p.World().Spawn(append(extra, ui.Show("a.gui"))...)
		p.step()
		for range 2 {
			p.click("options")
			p.focused("close")
			p.tap(input.KeyDown, input.KeyEscape)
			p.focused("options")
		}
		p.tap(input.KeyEnter, input.KeyEnter)
		equal(t, "the widgets left", p.Stats().Widgets, 1)
	}
}

func TestDocumentsFollowRestores(t *testing.T) {
	p := playWith(t, menus(), fixture{more: showing})
	w := p.World()
	var title archetypes.Snapshot
	must(t, w.Snapshot(&title))
	p.click("options")
	equal(t, "whether the options are shown", p.shown("back") && !p.shown("play"), true)
	must(t, w.Restore(&title))
	p.step()
	equal(t, "whether the title is back", p.shown("play") && !p.shown("back"), true)

	// No frame sees it gone.
	must(t, w.Despawn(p.Find("screen")))
	must(t, w.Restore(&title))
	p.step()
	equal(t, "whether the title is back", p.shown("play"), true)

	// In another game's bytes, the handle is no widget.
	other := playWith(t, menus(), fixture{})
	other.World().Spawn(core.Name("rock"))
	var rock archetypes.Snapshot
	must(t, other.World().Snapshot(&rock))
	saved, err := rock.MarshalBinary()
	must(t, err)
	for _, c := range []struct {
		from    func() ([]byte, error)
		widgets int
	}{{func() ([]byte, error) { return saved, nil }, 0}, {title.MarshalBinary, 4}} {
		data, err := c.from()
		must(t, err)
		read, err := w.ReadSnapshot(data)
		must(t, err)
		must(t, w.Restore(read))
		p.step()
		equal(t, "the widgets", p.Stats().Widgets, c.widgets)
	}
}

func TestDocumentThatHoldsItself(t *testing.T) {
	p := play(t, `{"type": "document", "source": "a.gui"}`)
	p.reported("a.gui:1: nodes nest more than 64 deep")
	equal(t, "the widgets", p.Stats().Widgets, 64)
}

func TestMissingDocument(t *testing.T) {
	p := playWith(t, nil, fixture{})
	_, err := p.Call("ui.show", map[string]any{"document": "a.gui"})
	if err == nil {
		p.step()
		p.reported("a.gui")
	} else if !strings.Contains(err.Error(), "a.gui") {
		t.Error(err)
	}
}

func TestMistypedShow(t *testing.T) {
	p := playWith(t, files{"ui/pause.gui": "{}"}, fixture{})
	for _, typed := range []string{"ui/pasue.gui", "ui/paused.gui", "ui/pase.gui", "ui/pauze.gui", "pause.gui", "ui/pause", "assets/ui/pause.gui"} {
		p.World().Spawn(ui.Show(typed))
		p.reported(`there is no asset "` + typed + `"; did you mean "ui/pause.gui"?`)
	}
	p.World().Spawn(ui.Show("menu.gui"))
	p.reported("its kind is gui, and the files are ui/pause.gui")
}

func TestFontsAndImagesReload(t *testing.T) {
	p := playWith(t, files{
		"a.gui": `{"align": "start", "styles": {"label": {"font": "a.ttf"}}, "children": [
			{"name": "words", "type": "label", "text": "iiiiiiiiii", "fontSize": 20}, {"name": "image", "type": "image", "image": "a.png"}]}`,
		"a.ttf": string(goregular.TTF), "a.png": blank(t, 5),
	}, fixture{more: showing}, "--watch")
	equal(t, "the image's size", p.rect("image").Size(), geom.Vec2{X: 5, Y: 5})
	if width := p.rect("words").Size().X; width > 60 {
		t.Fatalf("the words are %v wide", width)
	}
	files{"a.ttf": string(gomono.TTF), "a.png": blank(t, 9)}.write(t, p.dir)
	// Each letter of Go Mono is 0.6 ems wide.
	p.until("the new sizes", func() bool { return p.rect("words").Size().X == 120 && p.rect("image").Size().X == 9 })
}

func blank(t *testing.T, size int) string {
	var b strings.Builder
	must(t, png.Encode(&b, image.NewRGBA(image.Rect(0, 0, size, size))))
	return b.String()
}
