// Probe is the game that the browser's tests play: an orange square on navy, 40 units wide, at (20, 30).
// The page's function probe(order) carries an order out, and returns what the game has seen.
package main

import (
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"syscall/js"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/saves"
	"github.com/weft-engine/weft/packages/settings"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/packages/touch"
	"github.com/weft-engine/weft/packages/window"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/input"
	"github.com/weft-engine/weft/systems/transform"
)

func main() { core.Main(window.Package{Title: "Probe"}, &probe{taps: map[string]int{}}) }

// Diary is saved, by F2, and loaded, by F3. The key C counts.
type Diary struct{ Count int }

// Options is a setting, which the key V raises.
type Options struct{ Volume int }

// A Blob is any file.
type Blob struct{ Sum int }

type order struct {
	Window       json.RawMessage
	Typing       *bool
	Rumble       *input.Rumble
	Copy, Load   string
	Icon, Spawn  int
	Panic, Quits bool
	Recurse      bool
}

type probe struct {
	order  order
	taps   map[string]int
	held   []string
	last   input.State
	motion geom.Vec2
	wheel  geom.Vec2
	pinch  float32
	text   string
	saves  []string
	blob   assets.Handle[Blob]
	loaded string
	frames int
}

func (*probe) Info() core.Info {
	return core.Info{Name: "probe", Needs: []core.Package{sprite.Package{}, touch.Package{}, saves.Package{}, settings.Package{}, window.Package{}}}
}

func (p *probe) Register(r *core.Registrar) {
	diary, options := core.Resource(r, Diary{}), settings.Add(r, Options{})
	w, screen := core.Needed[window.Window](r), core.Needed[render.Screen](r)
	core.Asset(r, assets.Loader[Blob]{Name: "blob", Load: func(file *assets.Loading) (*Blob, error) {
		var blob Blob
		for _, b := range file.Data {
			blob.Sum += int(b)
		}
		return &blob, nil
	}})
	r.System(phases.Startup, func(c *archetypes.Commands, settings *render.Settings) {
		settings.Background = render.RGB(16, 32, 96)
		c.Spawn(transform.Position{X: 20, Y: 30}, sprite.Sprite{Width: 40, Height: 40}, sprite.Tint{Color: render.RGB(255, 128, 0)})
	})
	r.System(phases.ScriptExec, p.watch)
	r.System(phases.ScriptExec, play)
	r.System(phases.ScriptExec, p.spawn)
	r.System(phases.PreRender, p.obey)
	js.Global().Set("probe", js.FuncOf(func(_ js.Value, args []js.Value) any {
		text := js.Global().Get("JSON")
		if len(args) > 0 {
			check(json.Unmarshal([]byte(text.Call("stringify", args[0]).String()), &p.order))
		}
		seen, err := json.Marshal(map[string]any{
			"taps": p.taps, "held": fmt.Sprint(p.held), "last": p.last, "motion": p.motion, "wheel": p.wheel, "pinch": p.pinch, "text": p.text,
			"count": diary.Count, "volume": options.Volume, "saves": fmt.Sprint(p.saves), "loaded": p.loaded, "frames": p.frames, "window": w, "screen": screen,
		})
		check(err)
		return text.Call("parse", string(seen))
	}))
}

func (p *probe) watch(in input.State, fingers touch.State, results *archetypes.Receiver[saves.Result]) {
	p.held = p.held[:0]
	for b := input.KeyA; b <= input.RightStickUp; b++ {
		if in.Released(b) {
			p.taps[b.String()]++
		}
		if in.Held(b) {
			p.held = append(p.held, b.String())
		}
	}
	p.last, p.motion, p.wheel, p.pinch, p.text = in, p.motion.Add(in.Motion), p.wheel.Add(in.Wheel), p.pinch+fingers.Pinch, p.text+in.Text
	for _, result := range results.Read() {
		p.saves = append(p.saves, result.Slot+":"+result.Error)
	}
}

func play(in input.State, diary *Diary, options *Options, ask *saves.Requests) {
	switch {
	case in.Pressed(input.KeyC):
		diary.Count++
	case in.Pressed(input.KeyV):
		options.Volume++
	case in.Pressed(input.KeyF2):
		ask.Save("quick", saves.Details{})
	case in.Pressed(input.KeyF3):
		ask.Load("quick")
	}
}

type mover struct{ Position *transform.Position }

// spawn adds specks, every other of which moves in each tick.
func (p *probe) spawn(c *archetypes.Commands, movers *archetypes.Rows[mover]) {
	for ; p.order.Spawn > 0; p.order.Spawn-- {
		c.Spawn(transform.Position{X: float32(p.order.Spawn % 100), Y: -90}, sprite.Sprite{Width: 1, Height: 1})
	}
	for m := range movers.All() {
		if m.Position.Y < 0 && int(m.Position.X)%2 == 0 {
			m.Position.Y = -170 - m.Position.Y
		}
	}
}

func (p *probe) obey(w *window.Window, out *input.Output, blobs *assets.Of[Blob], quit *core.Quit) {
	o := p.order
	p.order, p.frames = order{Spawn: o.Spawn}, p.frames+1
	switch {
	case o.Window != nil:
		check(json.Unmarshal(o.Window, w))
	case o.Typing != nil:
		out.SetTyping(*o.Typing)
	case o.Rumble != nil:
		out.Rumble(0, *o.Rumble)
	case o.Copy != "":
		out.Copy(o.Copy)
	case o.Load != "":
		p.blob = blobs.Load(o.Load)
	case o.Icon > 0:
		w.SetIcon(image.NewPaletted(image.Rect(0, 0, o.Icon, o.Icon), color.Palette{color.White}))
	case o.Panic:
		panic("<b>on purpose</b>")
	case o.Recurse:
		p.frames = endless(0)
	case o.Quits:
		time.AfterFunc(time.Hour, func() {}) // It outlives the game.
		quit.Now()
	}
	if p.blob != 0 {
		p.loaded = fmt.Sprint(blobs.Get(p.blob), blobs.Err(p.blob))
	}
}

func endless(n int) int { return endless(n+1) + n }

func check(err error) {
	if err != nil {
		panic(err)
	}
}
