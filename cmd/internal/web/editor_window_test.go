package web_test

import (
	"slices"
	"strconv"

	"github.com/weft-engine/weft/packages/window/windowtest"
)

func showWindow(d desk, player string) {
	if !full() {
		d.t.Skip("a window is opened only with WEFT_FULL")
	}
	display := windowtest.Start(d.t)
	cmd := playerIn(d.t, player, editorProject(d.t, yard), append(editing("main.scene.json"), "--size", "640x240")...)
	cmd.Args = slices.DeleteFunc(cmd.Args, func(arg string) bool { return arg == "--headless" })
	cmd.Env = append(cmd.Env, display.Env()...)
	d.visit(serve(d.t, cmd))

	// The picture keeps the window's shape, and is fitted to the viewport's width.
	d.await(`((c) => [c.width, c.height, c.clientWidth === $("#viewport").clientWidth])($("#viewport canvas"))`, "[640,240,true]")
	fit, err := strconv.ParseFloat(d.Eval(`$("#viewport").clientWidth / 640`), 64)
	must(d.t, err)
	crate := d.at(`$("#viewport")`).plus(-96*fit, -32*fit)
	d.shows(crate, crateColour)
	d.click(crate.plus(-20*fit, 20*fit))
	d.await(selected, `["crate"]`)
	d.press("x")
	arrow := d.grip(crate.plus(50, 0))
	d.drag(arrow, arrow.plus(160*fit, 0))
	d.await(position("crate"), `{"x":64,"y":32}`)
	d.shows(crate.plus(160*fit, 0), crateColour)
}
