package web_test

import (
	"fmt"
	"image/color"

	"github.com/weft-engine/weft/cmd/internal/web/webtest"
)

const selected = `texts('.tree [aria-selected="true"] .name')`

func degrees(name string) string {
	return `Math.round((await value("` + name + `", "transform.Rotation")).angle * 1800 / Math.PI) / 10`
}

func turn(s shop) {
	crate := s.world(-96, 32)
	s.click(crate)
	s.press("e")

	// The ring is pulled from due south to 40 right and 30 down, which is 53.1° against the clock.
	s.pull(s.grip(crate.plus(0, 58)), crate.plus(40, 30))
	s.await(degrees("crate"), "53.1")
	s.shows(crate.plus(29, -4), crateColour) // A corner.
	s.mouse("mouseReleased", crate.plus(40, 30), 0)
	s.with(control).press("z")
	s.await(steps, "[false,true]")

	// Ctrl snaps, to a step that can be set.
	s.with(control).drag(s.grip(crate.plus(0, 58)), crate.plus(40, 30))
	s.await(degrees("crate"), "60")
	s.click(s.at(`$(".step.present input")`))
	s.enter("45")
	s.press("x")
	s.drag(s.grip(crate.plus(0, 58)), crate.plus(40, 30))
	s.await(degrees("crate"), "105")

	// Several turn about their middle, which is at -16, -16.
	s.with(shift).click(s.world(64, -64))
	s.drag(s.grip(s.world(-16, -74)), s.world(42, -16))
	s.await(degrees("cart"), "90")
	s.await(`Object.values(`+position("cart")+`).map(Math.round)`, "[32,64]")
}

func scale(s shop) {
	const size = `await value("crate", "transform.Scale")`
	crate := s.world(-96, 32)
	s.click(crate)
	s.press("r")
	s.drag(s.grip(crate.plus(40, 0)), crate.plus(80, 13))
	s.await(size, `{"x":2,"y":1}`)
	s.shows(crate.plus(-46, 20), crateColour)

	// A pull to 1.53 times as far snaps to 1.5.
	s.press("x")
	s.pull(s.grip(crate.plus(0, -60)), crate.plus(0, -92))
	s.await(size, `{"x":2,"y":1.5}`)
	s.mouse("mouseReleased", crate.plus(0, -92), 0)

	// The middle doubles both in 120 pixels.
	s.drag(crate, crate.plus(60, -60))
	s.await(size, `{"x":4,"y":3}`)
	s.with(control).press("z", "z", "z")
	s.await(`[`+steps+`, (await api("state")).dirty]`, "[[false,true],false]")
}

func cancelDrags(s shop) {
	crate, before := s.world(-96, 32), s.Eval(`api("text")`)
	escape := func(from, to spot) {
		s.pull(from, to)
		s.await(`(await api("state")).dirty`, "true")
		s.press("Escape")
		s.mouse("mouseMoved", to.plus(9, 9), 1)
		s.mouse("mouseReleased", to.plus(9, 9), 0)
		s.await(`[await api("text"), `+steps+`, `+selected+`]`, `[`+before+`,[false,false],["crate"]]`)
	}
	s.click(crate)
	for _, tool := range []string{"w", "e", "r"} {
		s.press(tool)
		escape(s.grip(crate.plus(0, -58)), crate.plus(40, -90))
	}
	letter := s.at(`field("transform.Position", "")?.querySelector(".letter")`)
	escape(letter, letter.plus(30, 0))

	// Shift keeps a move to one axis.
	s.press("w")
	s.grip(crate.plus(40, 0))
	s.with(shift).drag(crate.plus(-15, 15), crate.plus(35, 25))
	s.await(position("crate"), `{"x":-46,"y":32}`)
}

func marquee(s shop) {
	s.pull(s.world(130, 100), s.world(20, -90))
	s.await(fmt.Sprintf(`pixel(".overlay", %v, %v)[3]`, s.origin.X+40, s.origin.Y-24), "34")
	s.mouse("mouseReleased", s.world(20, -90), 0)
	s.await(selected, `["cart","post"]`)

	s.pull(s.world(-150, 90), s.world(-60, 0))
	s.press("Escape")
	s.mouse("mouseReleased", s.world(-60, 0), 0)
	s.with(shift).click(s.world(96, 64))
	s.await(selected, `["cart"]`)

	s.with(shift).drag(s.world(-150, 90), s.world(-60, 0))
	s.await(selected, `["crate","cart"]`)

	// This has a corner of the crate, but not its origin.
	s.drag(s.world(-150, 90), s.world(-110, 40))
	s.await(selected, `[]`)
}

func densePixels(s shop) {
	s.Resize(1000, 641, 2)
	s.await(`all("#viewport canvas").map((c) => c.width / $("#viewport").clientWidth)`, "[2,2]")

	// The crate's left edge is at -120.
	s.shows(s.world(-119, 32), crateColour)
	s.click(s.world(-118, 32))
	s.await(selected, `["crate"]`)
	s.click(s.world(-123, 32))
	s.await(selected, `[]`)
	s.drag(s.world(50, -50), s.world(68, -68))
	s.await(selected, `["cart"]`)
	arrow := s.grip(s.world(64, -14))
	s.drag(arrow, arrow.plus(7, -31))
	s.await(position("cart"), `{"x":64,"y":-33}`)
	s.shows(s.world(46, -41), color.RGBA{255, 255, 255, 255})

	// The wheel keeps what is under the pointer there.
	edge := s.world(-120, 32)
	s.Send("Input.dispatchMouseEvent", webtest.Params{"type": "mouseWheel", "x": edge.X, "y": edge.Y, "deltaX": 0, "deltaY": -1000})
	s.shows(edge.plus(78, 0), crateColour)
	s.shows(edge.plus(2, 0), crateColour)
	s.await(fmt.Sprintf(`pixel("#viewport canvas", %v, %v)[0] < 100`, edge.X-2, edge.Y), "true")
}

const gallery = `{"name": "eye", "components": {"render3d.Camera": {}, "transform3d.Position": {"z": 4}}},
	{"name": "box", "components": {"mesh.Mesh": {"model": "box"}, "mesh.Tint": {"color": "#ff0000"}, "transform3d.Position": {}}},
	{"name": "ball", "components": {"mesh.Mesh": {"model": "sphere"}, "mesh.Tint": {"color": "#00ff00"}, "transform3d.Position": {"x": 1.5}}}`

func viewSolids(s shop) {
	middleIs := func(channel int) {
		s.t.Helper()
		s.await(fmt.Sprintf(`((p) => p[%d] > 2 * p[2] + 20)(pixel("#viewport canvas", %v, %v))`, channel, s.origin.X, s.origin.Y), "true")
	}
	middleIs(0)
	s.click(s.origin)
	s.await(`[`+selected+`, $("[data-command=solid]").ariaPressed, $("[data-command=move]").disabled]`, `[["box"],"true",true]`)
	s.click(s.at(`field("mesh.Tint", "color")?.querySelector(".hex")`))
	s.enter("00ff00")
	middleIs(1)
	s.choose("ball")
	s.click(s.at(`field("mesh.Tint", "color")?.querySelector(".hex")`))
	s.enter("ff0000")

	// F goes to five units from the ball, and a drag of 100 pixels goes half a radian round it.
	s.click(s.at(`$("[data-command=frame]")`))
	middleIs(0)
	s.drag(s.origin.plus(50, 80), s.origin.plus(-50, 80))
	s.await(`((c) => [c.yaw, c.x - 1.5 - 5 * Math.sin(0.5), c.z - 5 * Math.cos(0.5)].map((n) => Math.round(n * 100)))(await api("camera"))`, "[50,0,0]")
	middleIs(0)
}

func fly(s shop) {
	const eye = `((c) => [c.x, c.y, c.z - 4].map((n) => Math.sign(Math.round(n * 100)) + 0))(await api("camera"))`
	const tools = `all("[data-command][aria-pressed=true]").map((e) => e.dataset.command)`
	right := func(kind string, at spot, buttons int) {
		s.Send("Input.dispatchMouseEvent", webtest.Params{"type": kind, "x": at.X, "y": at.Y, "button": "right", "buttons": buttons, "clickCount": 1})
	}
	hold := func(key, way string) {
		s.t.Helper()
		s.KeyDown(key)
		s.await(eye, way)
		s.KeyUp(key)
	}
	s.await(`$("[data-command=solid]").ariaPressed`, `"true"`)
	before := s.Eval(tools)

	// The keys are not the tools' meanwhile, and letting go after a flight opens no menu.
	right("mousePressed", s.origin, 2)
	hold("KeyS", "[0,0,1]")
	hold("KeyE", "[0,1,1]")
	hold("KeyA", "[-1,1,1]")
	right("mouseReleased", s.origin, 0)
	s.await(`[$(".menu"), `+tools+`]`, `[null,`+before+`]`)

	// Looking turns the eye where it is, and W then goes that way: ahead and to the right.
	s.press("0")
	s.await(`[`+eye+`, /^Eye 0, 0, 4/.test(showing("span", "Eye ").textContent)]`, "[[0,0,0],true]")
	right("mousePressed", s.origin, 2)
	right("mouseMoved", s.origin.plus(100, 0), 2)
	s.await(`[`+eye+`, Math.round((await api("camera")).yaw * 100)]`, "[[0,0,0],-50]")
	s.KeyDown("KeyW")
	s.await(eye, "[1,0,-1]")

	// The button ends it, though the key is still down.
	right("mouseReleased", s.origin.plus(100, 0), 0)
	s.await(`await (async (x) => (await new Promise((resolve) => setTimeout(resolve, 300)), x === (await api("camera")).x))((await api("camera")).x)`, "true")
	s.KeyUp("KeyW")
	s.await(`[`+steps+`, `+tools+`]`, `[[false,false],`+before+`]`)
}
