package input_test

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/input"
)

type host []string

func (h *host) Rumble(pad int, r input.Rumble) { *h = append(*h, fmt.Sprint(pad, r)) }
func (h *host) Copy(text string)               { *h = append(*h, text) }

func served(live *input.Live) string {
	var h host
	live.Serve(&h)
	return strings.Join(h, ", ")
}

func TestOutput(t *testing.T) {
	w := watch(t, input.Package{Players: 2})
	for pad := range 3 {
		w.Connect(pad, "pad")
	}
	call := func(name string, args map[string]any) {
		_, err := w.Call(name, args)
		must(t, err)
	}
	call("input.rumble", map[string]any{"strong": 1, "seconds": 2})
	call("input.rumble", map[string]any{"weak": 0.1, "seconds": 2})
	call("input.rumble", map[string]any{"player": 1})
	call("input.copy", map[string]any{"text": "seed 7"})
	equal(t, served(w.Live), "seed 7, 0 {1 0 2}, 1 {0 0 0}, 2 {1 0 2}")
	equal(t, served(w.Live), "")

	w.Touch(0, geom.Vec2{}, geom.Vec2{})
	w.Disconnect(0)
	w.Disconnect(2)
	call("input.rumble", map[string]any{"weak": 1, "seconds": 1})
	equal(t, served(w.Live), "16 {0 1 1}")
	w.NoRumble = true
	call("input.rumble", map[string]any{"weak": 1, "seconds": 1})
	equal(t, served(w.Live), "")

	call("input.setTyping", map[string]any{"on": true})
	w.SetTyping(false)
	equal(t, w.Typing(), true)
	call("input.setTyping", nil)
	equal(t, w.Typing(), false)
}

// echo copies what is typed, and rumbles beyond all bounds.
type echo struct{ seen *[]core.Players[input.State] }

func (echo) Info() core.Info {
	return core.Info{Name: "echo", Needs: []core.Package{input.Package{Players: 2}}}
}

func (e echo) Register(r *core.Registrar) {
	r.System(phases.ScriptExec, func(all core.Players[input.State], out *input.Output) {
		if *e.seen = append(*e.seen, all); all[0].Text != "" {
			out.Copy(all[0].Text)
			out.Rumble(0, input.Rumble{Strong: 7, Weak: float32(math.NaN()), Seconds: 1e9})
			out.Rumble(-1, input.Rumble{})
		}
	})
}

func TestAllOfItIsReplayed(t *testing.T) {
	path := filepath.Join(t.TempDir(), "all.replay")
	run := func(flag string, feed func(live *input.Live)) (seen []core.Players[input.State], asked string) {
		app, err := core.New([]string{flag, path}, echo{&seen})
		must(t, err)
		live := archetypes.Resource[input.Live](app.World())
		live.Connect(0, "one")
		feed(live)
		must(t, app.Step(1))
		asked = served(live)
		live.Disconnect(1)
		must(t, app.Step(2))
		must(t, app.Close())
		return seen, asked
	}
	played, asked := run("--record", func(live *input.Live) {
		live.Connect(1, "two")
		live.Read(1, holding(input.GamepadEast, input.RightStickDown))
		live.Type("héllo")
		live.Touch(4, geom.Vec2{}, geom.Vec2{X: 3})
	})
	equal(t, asked, "héllo, 0 {1 0 30}, 16 {1 0 30}")
	replayed, asked := run("--replay", func(live *input.Live) { live.Type("other") })
	equal(t, asked, "0 {1 0 30}")
	equal(t, slices.Equal(played, replayed) && played[0][1].RightStick.Y == -1, true)
}
