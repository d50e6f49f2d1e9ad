//go:build cgo && linux && !wayland && !android

package window_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/packages/window"
	"github.com/weft-engine/weft/packages/window/windowtest"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/gpu/gputest"
	"github.com/weft-engine/weft/systems/input"
	"github.com/weft-engine/weft/systems/transform"
)

// With this variable set to a window.Package as JSON, the test binary is the game.
const gameVariable = "WEFT_TEST_WINDOW"

func TestMain(m *testing.M) {
	text := os.Getenv(gameVariable)
	if text == "" {
		m.Run()
		return
	}
	options := window.Package{Title: "Probe", Width: 320, Height: 200}
	if err := json.Unmarshal([]byte(text), &options); err != nil {
		panic(err)
	}
	core.Main(options, input.Package{Players: 2}, probe{})
}

var (
	orange = color.RGBA{R: 255, G: 128, A: 255}
	navy   = color.RGBA{R: 16, G: 32, B: 96, A: 255}
)

// probe is an orange square on navy, 40 units wide, at (20, 30). The C key moves its camera 100 units right.
// It answers each order on its standard input with a status on its standard output.
type probe struct{}

// Tally adds up what the ticks have seen.
type Tally struct {
	Presses, Releases [256]int
	Motion, Wheel     geom.Vec2
	Pointer           geom.Vec2
	HasPointer        bool
	HoldsA            bool
	Ticks             int
	Text              string
	Backspaces        int
	LastUsed          input.Device
	Analog            input.Analog
	HasGamepad        [2]bool
	Held              [2][]input.Button
}

type order struct {
	Window json.RawMessage `json:",omitempty"`
	// Icon is the side of an orange icon; a negative one removes it.
	Icon int
	// SecondApp tries to open another window.
	SecondApp bool
	// Rumble is for the second player.
	Rumble *input.Rumble
	Typing *bool
	Copy   string
}

type status struct {
	Tally
	Window    window.Window
	Screen    render.Screen
	Frames    int
	SecondApp string
	LabelOfW  string
}

func (probe) Info() core.Info {
	return core.Info{Name: "probe", Needs: []core.Package{sprite.Package{}, input.Package{}}}
}

func (probe) Register(r *core.Registrar) {
	core.Resource(r, Tally{})
	r.System(phases.Startup, func(c *archetypes.Commands, settings *render.Settings) {
		settings.Background = render.RGB(navy.R, navy.G, navy.B)
		c.Spawn(render.Camera{})
		c.Spawn(transform.Position{X: 20, Y: 30}, sprite.Sprite{Width: 40, Height: 40}, sprite.Tint{Color: render.RGB(255, 128, 0)})
	})
	r.System(phases.ScriptExec, count)

	orders, frames := make(chan order, 1), 0
	go func() {
		for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
			var o order
			check(json.Unmarshal(lines.Bytes(), &o))
			orders <- o
		}
	}()
	r.System(phases.PreRender, func(w *window.Window, screen render.Screen, tally Tally, live input.Live, out *input.Output) {
		if frames++; len(orders) > 0 {
			obey(<-orders, w, out, status{Tally: tally, Window: *w, Screen: screen, Frames: frames, LabelOfW: live.Label(input.KeyW)})
		}
	})
}

type cameraRow struct {
	Position *transform.Position
	Camera   *render.Camera `weft:"read"`
}

func count(in input.State, all core.Players[input.State], tally *Tally, cameras *archetypes.Rows[cameraRow]) {
	for b := range tally.Presses {
		if in.Pressed(input.Button(b)) {
			tally.Presses[b]++
		}
		if in.Released(input.Button(b)) {
			tally.Releases[b]++
		}
	}
	tally.Motion, tally.Wheel = tally.Motion.Add(in.Motion), tally.Wheel.Add(in.Wheel)
	tally.Pointer, tally.HasPointer, tally.HoldsA = in.Pointer, in.HasPointer, in.Down(input.KeyA)
	tally.Ticks++
	tally.Text, tally.Analog, tally.LastUsed = tally.Text+in.Text, in.Analog, in.LastUsed
	if in.Repeated(input.KeyBackspace) {
		tally.Backspaces++
	}
	for p := range tally.Held {
		tally.HasGamepad[p], tally.Held[p] = all[p].HasGamepad, tally.Held[p][:0]
		for b := input.GamepadSouth; b <= input.RightStickUp; b++ {
			if all[p].Down(b) {
				tally.Held[p] = append(tally.Held[p], b)
			}
		}
	}
	for camera := range cameras.All() {
		if in.Pressed(input.KeyC) {
			camera.Position.X += 100
		}
	}
}

func obey(o order, w *window.Window, out *input.Output, s status) {
	if o.Rumble != nil {
		out.Rumble(1, *o.Rumble)
	}
	if o.Typing != nil {
		out.SetTyping(*o.Typing)
	}
	if o.Copy != "" {
		out.Copy(o.Copy)
	}
	if o.Window != nil {
		check(json.Unmarshal(o.Window, w))
		w.Title = strings.ReplaceAll(w.Title, "<invalid>", "\xff") // JSON cannot carry it.
	}
	if o.Icon < 0 {
		w.SetIcon(nil)
	} else if o.Icon > 0 {
		icon := image.NewPaletted(image.Rect(0, 0, o.Icon, o.Icon), color.Palette{orange})
		w.SetIcon(icon)
	}
	if o.SecondApp {
		app, err := core.New(nil, window.Package{})
		check(err)
		s.SecondApp = fmt.Sprint(app.Run())
		check(app.Close())
	}
	check(json.NewEncoder(os.Stdout).Encode(s))
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func command(t *testing.T, options string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), os.Args[0], args...)
	// The race detector otherwise holds every exit back by a second.
	cmd.Env = append(os.Environ(), gameVariable+"={"+options+"}", "GORACE=atexit_sleep_ms=0")
	return cmd
}

// A game is a running probe.
type game struct {
	*windowtest.Process
	t       *testing.T
	display *windowtest.Display
	window  *windowtest.Window
	orders  io.Writer
	read    int
}

func newDisplay(t *testing.T) *windowtest.Display {
	t.Helper()
	t.Parallel()
	gputest.Need(t)
	return windowtest.Start(t)
}

func play(t *testing.T, options string, args ...string) *game {
	t.Helper()
	return playOn(t, newDisplay(t), "Probe", command(t, options, args...))
}

func playOn(t *testing.T, d *windowtest.Display, title string, cmd *exec.Cmd) *game {
	t.Helper()
	orders, err := cmd.StdinPipe()
	if err != nil {
		t.Fatal(err)
	}
	g := &game{Process: d.Launch(cmd), t: t, display: d, orders: orders}
	g.window = d.Find(title)
	g.until("it has the focus", func(s status) bool { return s.Window.Focused })
	return g
}

// ask returns the status from just before the order.
func (g *game) ask(o order) (s status) {
	g.t.Helper()
	if err := json.NewEncoder(g.orders).Encode(o); err != nil {
		g.t.Fatal(err)
	}
	windowtest.Until(g.t, "the game answers", func() bool {
		line, _, whole := strings.Cut(g.Stdout()[g.read:], "\n")
		if whole {
			g.read += len(line) + 1
			check(json.Unmarshal([]byte(line), &s))
		}
		return whole
	})
	return s
}

// set changes fields of the Window resource, given as JSON.
func (g *game) set(fields string) {
	g.t.Helper()
	g.ask(order{Window: json.RawMessage("{" + fields + "}")})
}

func (g *game) until(what string, holds func(status) bool) (s status) {
	g.t.Helper()
	for deadline := time.Now().Add(20 * time.Second); ; {
		if s = g.ask(order{}); holds(s) {
			return s
		}
		if time.Now().After(deadline) {
			g.t.Fatalf("gave up waiting until %s; the window is %+v, the screen %+v, the pointer %v (%v), the motion %v and the wheel %v",
				what, s.Window, s.Screen, s.Pointer, s.HasPointer, s.Motion, s.Wheel)
		}
	}
}

func (g *game) afterTicks(n int) status {
	g.t.Helper()
	end := g.ask(order{}).Ticks + n
	return g.until("ticks pass", func(s status) bool { return s.Ticks >= end })
}

// wantPicture waits for the Screen, and every pixel of the window, to be those of the probe at a size and scale.
func (g *game) wantPicture(width, height int, scale float32) status {
	g.t.Helper()
	s := g.until(fmt.Sprintf("the screen is %dx%d at %v", width, height, scale), func(s status) bool {
		return s.Screen.Width == width && s.Screen.Height == height && s.Screen.Scale == scale
	})
	windowtest.Until(g.t, "the window shows the square", func() bool { return isProbe(g.window.Pixels(), width, height, scale) })
	return s
}

func isProbe(picture image.Image, width, height int, scale float32) bool {
	if picture.Bounds() != image.Rect(0, 0, width, height) {
		return false
	}
	square := image.Rect(0, int(-50*scale), int(40*scale), int(-10*scale)).Add(image.Pt(width/2, height/2))
	for y := range height {
		for x := range width {
			want := navy
			if image.Pt(x, y).In(square) {
				want = orange
			}
			if color.RGBAModel.Convert(picture.At(x, y)) != want {
				return false
			}
		}
	}
	return true
}

func (g *game) wantCleanExit() {
	g.t.Helper()
	if code := g.Wait(); code != 0 || g.Stderr() != "" {
		g.t.Fatalf("the game ended with status %d, and said %q", code, g.Stderr())
	}
}
