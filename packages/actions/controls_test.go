package actions_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/actions"
	"github.com/weft-engine/weft/systems/input"
)

func (g *game) changed() string {
	return fmt.Sprint(archetypes.Resource[actions.Bindings](g.World()).Buttons)
}

func TestRebind(t *testing.T) {
	g := start(t)
	for _, c := range []struct {
		slot actions.Slot
		to   input.Button
		want string
	}{
		{actions.Slot{Action: "jump", Index: 1}, input.KeyX, "jump:[space gamepadSouth x]"},
		{actions.Slot{Action: "jump", Index: 9}, input.MouseLeft, "jump:[space gamepadSouth z mouseLeft]"},
		{actions.Slot{Action: "jump", Index: 9}, input.KeyZ, ""},
		{actions.Slot{Action: "jump"}, input.KeySpace, ""},
		{actions.Slot{Action: "jump"}, input.KeyZ, "jump:[z gamepadSouth space]"},
		{actions.Slot{Action: "jump"}, input.NoButton, "jump:[gamepadSouth z]"},
		{actions.Slot{Action: "jump"}, input.KeyW, "jump:[w gamepadSouth z] up:[space leftStickUp]"},
		{actions.Slot{Action: "left"}, input.KeyRight, "1:right:[a leftStickRight] left:[right leftStickLeft]"},
		{actions.Slot{Action: "jump", Device: input.Gamepad, Player: 1}, input.LeftStickUp, "1:jump:[leftStickUp] 1:up:[gamepadSouth]"},
		{actions.Slot{Action: "brake"}, input.KeyW, "brake:[w gamepadLeftTrigger]"},
	} {
		g.Reset()
		must(t, g.Rebind(c.slot, c.to))
		equal(t, g.changed(), "map["+c.want+"]")
	}
	must(t, g.Rebind(actions.Slot{Action: "brake"}, input.KeySpace))
	equal(t, g.changed(), "map[]")
	contains(t, g.Rebind(actions.Slot{Action: "move"}, input.KeyA), `"move" is an axis`)
	contains(t, g.Rebind(actions.Slot{Action: "jump"}, input.GamepadEast), "gamepadEast is not on the keyboard")
	contains(t, g.Rebind(actions.Slot{Action: "jump", Player: 8}, input.KeyA), "no slot")
	equal(t, g.Button(actions.Slot{Action: "jump", Index: 1}), input.KeyZ)
	equal(t, g.Button(actions.Slot{Action: "jump", Player: -1}), input.NoButton)

	var listed []string
	for context, action := range g.Actions() {
		listed = append(listed, context+"/"+action)
	}
	equal(t, strings.Join(listed, " "), "foot/left foot/right foot/up foot/jump foot/pause car/brake map/close")
}

func TestListen(t *testing.T) {
	g := start(t)
	g.Connect(0, "pad")
	tap := func(b input.Button) func() { return func() { g.Press(b); g.Release(b) } }
	var north input.Reading
	north.Hold(input.GamepadNorth)
	for _, c := range []struct {
		action, device string
		event          func()
		want           string
	}{
		{"up", "keyboard", tap(input.KeyD), "right:[w leftStickRight] up:[d leftStickUp]"},
		{"up", "keyboard", func() { g.Scroll(geom.Vec2{Y: -1}) }, "up:[wheelDown leftStickUp]"},
		{"up", "gamepad", func() { g.Read(0, north) }, "up:[w gamepadNorth]"},
		{"up", "gamepad", tap(input.KeyD), ""},
		{"up", "keyboard", tap(input.KeyEscape), ""},
		{"up", "keyboard", g.ReleaseAll, ""},
		{"up", "keyboard", func() { must(t, g.Step(8*60)) }, ""},
		{"pause", "keyboard", func() { must(t, g.Rebind(actions.Slot{Action: "pause"}, input.KeyP)); tap(input.KeyEscape)() }, ""},
	} {
		_, err := g.Call("actions.reset", nil)
		must(t, err)
		_, err = g.Call("actions.listen", map[string]any{"action": c.action, "device": c.device})
		must(t, err)
		g.PointAt(geom.Vec2{}, geom.Vec2{})
		slot, listening := g.Listening()
		equal(t, slot.Action == c.action && listening, true)
		c.event()
		equal(t, g.tick(0), "")
		_, listening = g.Listening()
		equal(t, fmt.Sprint(g.changed(), listening), "map["+c.want+"]false")
	}
}

func TestBindingsAreKept(t *testing.T) {
	g := start(t)
	must(t, g.Rebind(actions.Slot{Action: "jump"}, input.KeyJ))
	archetypes.Resource[actions.Bindings](g.World()).DeadZone = 0.5
	g = g.restart()
	g.Press(input.KeySpace)
	equal(t, g.tick(0), "")
	g.Press(input.KeyJ)
	equal(t, g.tick(0), "jump:PD")
	equal(t, g.DeadZone, 0.5)
}

func TestABrokenFileOfBindings(t *testing.T) {
	g := start(t)
	write(t, g.data, "settings.json", `{"version": 1, "settings": {"actions.Bindings": {"buttons": {
		"jump": ["spcae"],
		"jmup": ["j"], "9:up": ["j"],
		"up": ["I"]}}}}`)
	g = g.restart()
	g.Press(input.KeySpace)
	g.Press(input.KeyI)
	equal(t, g.tick(0), "up:PD jump:PD move:0.00,1.00")
	contains(t, g.Errors(), "settings.json:2: ")
	contains(t, g.Errors(), `did you mean "space"?`)
	contains(t, g.Errors(), `settings.json: actions.Bindings: there is no action "jmup"; did you mean "jump"?`)
	contains(t, g.Errors(), `there is no action "9:up"`)

	write(t, g.data, "settings.json", `{"version": 1, "settings": {"actions.Bi`)
	g = g.restart()
	g.Press(input.KeyW)
	equal(t, g.tick(0), "up:PD move:0.00,1.00")
	contains(t, g.Errors(), "it is set aside as settings.set-aside-1.json")
	_, err := os.Stat(filepath.Join(g.data, "settings.set-aside-1.json"))
	must(t, err)
}

func TestTheGamesDeadZoneStandsUntilThePlayerSetsOne(t *testing.T) {
	g := start(t)
	g.DeadZone, g.NoRumble = 0.4, true
	g.tick(0)
	equal(t, g.DeadZone, 0.4)
	equal(t, g.NoRumble, true)
	archetypes.Resource[actions.Bindings](g.World()).DeadZone = 0.1
	g.tick(0)
	equal(t, g.DeadZone, 0.1)
}
