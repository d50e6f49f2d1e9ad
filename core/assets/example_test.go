package assets_test

import (
	"errors"
	"fmt"
	"log"
	"strings"
	"testing/fstest"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/scene"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/phases"
)

// A game would use an embed.FS, or leave its files in the folder "assets".
var bundled = fstest.MapFS{
	"talk/guard.lines": {Data: []byte("Halt!\nWho goes there?\n")},
	"talk/cook.lines":  {Data: []byte("Soup's on.\n")},
}

type Dialogue struct{ Lines []string }

func loadDialogue(file *assets.Loading) (*Dialogue, error) {
	if len(file.Data) == 0 {
		return nil, errors.New("it has no lines")
	}
	return &Dialogue{strings.Split(strings.TrimSpace(string(file.Data)), "\n")}, nil
}

type Talk struct{}

func (Talk) Info() core.Info { return core.Info{Name: "talk"} }

func (Talk) Register(r *core.Registrar) {
	core.Asset(r, assets.Loader[Dialogue]{Name: "dialogue", Files: []string{"*.lines"}, Load: loadDialogue})
	core.Needed[assets.Library](r).Mount(bundled)
}

func greet(dialogues *assets.Of[Dialogue]) {
	guard := dialogues.Handle("talk/guard.lines")
	if d := dialogues.Get(guard); d != nil {
		fmt.Println(d.Lines[0])
	}
}

// playing is a game of one system.
type playing struct{ system any }

func (playing) Info() core.Info { return core.Info{Name: "game", Needs: []core.Package{Talk{}}} }

func (p playing) Register(r *core.Registrar) { r.System(phases.ScriptExec, p.system) }

func play(ticks string, system any) {
	app, err := core.New([]string{"--frames", ticks}, playing{system})
	if err == nil {
		err = errors.Join(app.Run(), app.Close())
	}
	if err != nil {
		log.Fatal(err)
	}
}

// The first tick asks for the asset, and the second has it.
func ExampleLoader() {
	play("2", greet)
	// Output: Halt!
}

func loadingScreen(held *phases.Local[[]assets.Handle[Dialogue]], dialogues *assets.Of[Dialogue], progress *assets.Progress) {
	switch {
	case held.Value == nil:
		held.Value = append(held.Value, dialogues.Load("talk/guard.lines"), dialogues.Load("talk/cook.lines"))
		fmt.Println("loading")
	case !progress.Done():
		fmt.Printf("%.0f%%\n", 100*progress.Fraction())
	default:
		done, failed, _ := progress.Count()
		fmt.Println(done, "loaded,", failed, "failed")
	}
}

// A headless run waits at the end of each tick, so it shows no step in between.
func ExampleProgress() {
	play("2", loadingScreen)
	// Output:
	// loading
	// 2 loaded, 0 failed
}

type Speaker struct {
	Dialogue assets.Handle[Dialogue]
	Line     int
}

func checkSpeaker(s scene.Subject, speaker Speaker) error {
	if d, path := assets.Peek(s.Probe, speaker.Dialogue); d != nil && speaker.Line >= len(d.Lines) {
		return schema.At(fmt.Errorf("%s has only %d lines", path, len(d.Lines)), "line")
	}
	return nil
}

type Speakers struct{}

func (Speakers) Info() core.Info { return core.Info{Name: "speakers", Needs: []core.Package{Talk{}}} }

func (Speakers) Register(r *core.Registrar) {
	core.Component[Speaker](r)
	core.Check(r, checkSpeaker)
	core.Needed[assets.Library](r).Mount(fstest.MapFS{"inn.scene.json": {Data: []byte(`{"entities": [
		{"components": {"speakers.Speaker": {"dialogue": "talk/guard.lines", "line": 2}}}]}`)}})
}

func ExamplePeek() {
	app, err := core.New(nil, Speakers{})
	if err != nil {
		log.Fatal(err)
	}
	defer app.Close()
	fmt.Println(archetypes.Resource[assets.Library](app.World()).Check(nil))
	// Output: [inn.scene.json:2: speakers.Speaker.line: talk/guard.lines has only 2 lines]
}
