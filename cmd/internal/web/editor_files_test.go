package web_test

import (
	"os"
	"path/filepath"
	"strings"
	"time"
)

const question = `texts("dialog h2")`

func askOfUnsavedWork(s shop) {
	const alt = 1
	const warns = `!dispatchEvent(new Event("beforeunload", {cancelable: true}))`
	before := s.read(s.scene)
	s.await(warns, "false")
	s.nudge(-95)
	s.await(warns, "true")
	s.with(alt).press("n")
	s.await(question, `["Save your changes?"]`)
	s.press("Escape")
	s.await(`[`+question+`, `+selected+`]`, `[[],["crate"]]`)

	reopen := func(answer, scene string) {
		s.with(control).press("o")
		s.tap("[role=option]", scene)
		s.tap("dialog button", answer)
		s.await(`document.title`, `"`+scene+` – Weft"`)
	}
	reopen("Discard", s.scene)
	s.await(position("crate"), `{"x":-96,"y":32}`)
	equal(s.t, s.read(s.scene), before)

	s.nudge(-95)
	s.with(alt).press("n")
	s.tap("dialog button", "Save")
	s.await(`document.title`, `"New scene – Weft"`)
	equal(s.t, s.read(s.scene), strings.Replace(before, "-96", "-95", 1))

	// A new scene is asked for a name, and does not take another's unasked.
	s.press("n")
	s.enter("first")
	s.await(names, `["1first"]`)
	s.with(control).press("s")
	s.await(question, `["Save as"]`)
	s.enter("main")
	s.await(question, `["Replace the file?"]`)
	s.tap("dialog button", "Save as…")
	s.enter("fresh")
	s.await(`document.title`, `"fresh.scene.json – Weft"`)
	contains(s.t, s.read("fresh.scene.json"), `"first"`)
}

func askOfChangedFile(s shop) {
	theirs := strings.Replace(s.read(s.scene), `"cart"`, `"wagon"`, 1)
	s.nudge(-95)
	s.write(s.scene, theirs)
	s.await(`texts(".banner span")`, `["`+s.scene+` has changed on disk."]`)
	s.with(control).press("s")
	s.await(question, `["The file has changed on disk"]`)
	s.tap("dialog button", "Cancel")

	s.tap(".banner button", "Take the file")
	s.await(`[`+names+`, $(".banner"), (`+position("crate")+`).x]`, `[["1crate","1wagon","1post"],null,-96]`)
	equal(s.t, s.read(s.scene), theirs)
	s.with(control).press("z")
	s.await(`[`+names+`, (`+position("crate")+`).x]`, `[["1crate","1cart","1post"],-95]`)

	s.write(s.scene, sceneOf(""))
	s.tap(".banner button", "Keep mine")
	s.tap("dialog button", "Overwrite")
	s.await(`[$(".banner"), document.title]`, `[null,"`+s.scene+` – Weft"]`)
	equal(s.t, s.read(s.scene), strings.Replace(sceneOf(yard), "-96", "-95", 1))
}

// recoverWork kills a game of its own.
func recoverWork(s shop) {
	s.home = editorProject(s.t, yard)
	backup := filepath.Join(s.home, "assets", ".main.scene.json.unsaved")
	game := playerIn(s.t, s.game, s.home, editing("main.scene.json")...)
	s.visit(serve(s.t, game))
	s.nudge(-95)
	for _, err := os.Stat(backup); err != nil; _, err = os.Stat(backup) {
		if time.Sleep(20 * time.Millisecond); s.Eval(`performance.now() > 90000`) == "true" {
			s.t.Fatal(err)
		}
	}
	must(s.t, game.Process.Kill())
	s.await(`[`+question+`, /will be offered/.test($("dialog").textContent)]`, `[["The game is out of reach"],true]`)

	s.visit(serve(s.t, playerIn(s.t, s.game, s.home, editing("main.scene.json")...)))
	s.await(question, `["Recover unsaved work?"]`)
	s.press("Escape")
	s.tap(".banner button", "Choose")
	s.tap("dialog button", "Recover")
	s.await(`[(`+position("crate")+`).x, $(".banner"), document.title[0]]`, `[-95,null,"•"]`)
	equal(s.t, strings.Contains(s.read("main.scene.json"), "-95"), false)
}
