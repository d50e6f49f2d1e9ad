package web_test

import "strconv"

const fused = yard + `, {"name": "fuse", "components": {"workshop.Fuse": {"tick": 20}}}`

func showFailure(s shop) {
	s.nudge(-95)
	s.press("F5")
	s.await(`[/workshop.burn.*the <b>fuse<\/b> has blown/.test($(".banner.error").innerText), $(".banner b"), document.body.dataset.mode]`, `[true,null,"paused"]`)
	s.tap("#dock [role=tab]", "Log")
	s.at(`showing(".log-line.level-error", "has blown")`)
	s.await(`[$("#banners"), showing(".log-line", "has blown")].map((e) => e.offsetHeight < 60)`, "[true,true]")
	s.tap(".banner button", "Details")
	s.at(`showing("dialog pre", "workshop/main.go")`)
	s.press("Escape")
	s.tap(".banner button", "Stop")
	s.await(`[$(".banner"), document.body.dataset.mode, (`+position("crate")+`).x]`, `[null,"editing",-95]`)
}

func split(s shop) {
	const sizes = `[$("#hierarchy").offsetWidth, $("#inspector").offsetWidth, $("#dock").offsetHeight]`
	s.await(sizes, "[250,330,220]")
	for side, by := range map[string]spot{"left": {-50, 9}, "right": {40, 9}, "dock": {9, -30}} {
		from := s.at(`$(".splitter.` + side + `")`)
		s.drag(from, from.plus(by.X, by.Y))
	}
	s.await(sizes, "[200,290,250]")
	s.await(`$("#viewport canvas").width === $("#viewport").clientWidth`, "true")

	// There is a least size, and Escape gives up a drag.
	left := s.at(`$(".splitter.left")`)
	s.pull(left, spot{5, left.Y})
	s.await(sizes, "[170,290,250]")
	s.press("Escape")
	s.mouse("mouseReleased", spot{5, left.Y}, 0)
	s.press("ArrowRight")
	s.await(sizes, "[216,290,250]")

	s.tap("#dock [role=tab]", "Tables")
	s.press("e")
	s.load(s.address)
	s.await(`[`+sizes+`, texts('#dock [role=tab][aria-selected="true"]'), $("[data-command=rotate]").ariaPressed]`, `[[216,290,250],["Tables"],"true"]`)
	s.tap("#top button", "View")
	s.tap(".menu button", "Reset the layout")
	s.await(sizes, "[250,330,220]")
}

func dropOnFields(s shop) {
	const target, image = `field("motion.LookAt", "target")?.querySelector(".reference")`, `field("sprite.Sprite", "image")?.querySelector(".reference")`
	card := func(path string) spot { return s.at(`$('.asset[data-path="` + path + `"]')`) }
	s.choose("post")
	s.drag(card("crate.png"), s.at(target))
	s.pull(s.at(`row("cart")`), s.at(target))
	s.await(`[`+target+`.matches(".dropping"), `+steps+`]`, "[true,[false,false]]")
	s.mouse("mouseReleased", s.at(target), 0)
	s.await(`[`+target+`.textContent, $(".dropping"), `+selected+`]`, `["cart",null,["post"]]`)
	contains(s.t, s.Text(`api("text")`), `"target": "cart"`)

	s.choose("cart")
	s.drag(card("crate.png"), s.at(image))
	s.await(image+`.textContent`, `"crate.png"`)
	s.shows(s.world(54, -68), crateColour)

	// A prefab is no image.
	s.drag(card("cart.prefab.json"), s.at(image))
	s.choose("crate")
	s.await(`(await value("cart", "sprite.Sprite")).image`, `"crate.png"`)
}

func reparent(s shop) {
	s.drag(s.at(`row("post")`), s.at(`row("crate")`).plus(0, -10))
	s.await(names, `["1post","1crate","1cart"]`)
	s.drag(s.at(`row("cart")`), s.at(`row("post")`))
	s.await(`[`+names+`, `+position("cart")+`]`, `[["1post","2cart","1crate"],{"x":-32,"y":-128}]`)

	// Nothing goes under its own child.
	s.drag(s.at(`row("post")`), s.at(`row("cart")`))
	s.await(`[texts(".toast.error").length, `+names+`]`, `[1,["1post","2cart","1crate"]]`)
	s.drag(s.at(`row("cart")`), s.at(`row("crate")`).plus(0, 100))
	s.await(`[`+names+`, `+position("cart")+`]`, `[["1post","1crate","1cart"],{"x":64,"y":-64}]`)
}

func secondTab(s shop) {
	other := s
	other.desk = newDesk(s.t)
	other.visit(s.address)
	s.choose("crate")
	s.press("F2")
	s.enter(hostileName)
	other.await(selected, "["+strconv.Quote(hostileName)+"]")

	arrow := other.grip(s.world(-46, 32))
	other.drag(arrow, arrow.plus(60, 0))
	s.await(`field("transform.Position", "").querySelector("input").value`, `"-36"`)
	s.shows(s.world(-20, 20), crateColour)

	// They have one history, and each a picture of its own size.
	other.Resize(1200, 700, 1)
	other.await(`$("#viewport canvas").width === $("#viewport").clientWidth && $("#viewport").clientWidth > 500`, "true")
	// The other's picture comes just before each of this tab's picks.
	s.Eval(`window.fetch = async (url, options) => {
		if (url === "/api/pick") await plainFetch("/api/frame" + location.search, {method: "POST", body: '{"width": 900, "height": 500}'});
		return plainFetch(url, options);
	}; 0`)
	s.click(s.world(64, -64))
	other.await(selected, `["cart"]`)
	s.with(control).press("z", "z")
	other.await(`[`+names+`, document.title]`, `[["1crate","1cart","1post"],"`+s.scene+` – Weft"]`)
}
