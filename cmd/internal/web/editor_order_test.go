package web_test

import "strings"

// meddle puts the page's calls in the test's hands. The answers to a method that is held wait until it is let go, and
// the next call of one that is broken fails as a dropped connection does.
const meddle = `window.held = new Map(); window.broken = new Set();
	window.hold = (method) => void held.set(method, []);
	window.letGo = (method) => { held.get(method).forEach((resume) => resume()); held.delete(method); };
	window.fetch = async (url, options) => {
		const method = url.split("/").pop();
		if (broken.delete(method)) throw new TypeError("Failed to fetch");
		const response = await plainFetch(url, options);
		if (held.has(method)) await new Promise((resume) => held.get(method).push(resume));
		return response;
	}; 0`

// paintSlowly makes three strokes, undoes one and saves, all before the first call is answered.
func paintSlowly(s shop) {
	s.takeBrush()
	s.Eval(meddle + `; hold("paint")`)
	for _, y := range []float64{0, 2, 3} {
		s.drag(s.cell(0, y), s.cell(3, y))
	}
	s.with(control).press("z", "s")
	s.await(cells, `"1000 0000 0000 0000"`)
	s.Eval(`letGo("paint")`)
	s.at(`showing(".toast", "Saved")`)
	s.await(`[`+cells+`, `+steps+`, (await api("state")).dirty]`, `["1111 0000 1111 0000",[true,true],false]`)
	equal(s.t, s.read(s.scene), s.Text(`api("text")`))
}

func editSlowly(s shop) {
	s.choose("crate")
	arrow := s.grip(s.world(-46, 32))

	// The end of a drag is saved.
	s.Eval(meddle + `; hold("transform")`)
	s.drag(arrow, arrow.plus(50, 0))
	s.with(control).press("s")
	s.Eval(`letGo("transform")`)
	s.at(`showing(".toast", "Saved")`)
	equal(s.t, s.read(s.scene), strings.Replace(sceneOf(yard), "-96", "-46", 1))

	// Delete takes what was clicked, and not what was selected before.
	s.Eval(`hold("pick")`)
	s.click(s.world(64, -64))
	s.press("Delete")
	s.Eval(`letGo("pick")`)
	s.await(names, `["1crate","1post"]`)

	// A look at the state from before a save does not bring back the mark of unsaved work.
	s.Eval(`hold("state")`)
	s.Until(`held.get("state").length`)
	s.with(control).press("s")
	s.await(`document.title[0] === "•"`, "false")
	s.Eval(`letGo("state"); hold("state")`)
	s.Until(`held.get("state").length`)
	equal(s.t, s.Text("document.title"), s.scene+" – Weft")
}

func breakCalls(s shop) {
	s.takeBrush()
	s.Eval(meddle + `; broken.add("paint")`)
	s.drag(s.cell(0, 0), s.cell(3, 0))
	s.at(`showing(".toast.error", "may be missing")`)

	// The panel reads the map again when it is selected. The brush stays in hand though that fails.
	s.Eval(`broken.add("hierarchy") && 0`)
	s.post("select", `{"entities": ["@home field"]}`)
	s.Until(`broken.size === 0`)
	s.drag(s.cell(0, 1), s.cell(3, 1))
	s.await(cells, `"0000 1111 0000 0000"`)
}
