package js_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/js"
	"github.com/weft-engine/weft/packages/physics"
	"github.com/weft-engine/weft/packages/saves"
	"github.com/weft-engine/weft/packages/script"
	"github.com/weft-engine/weft/systems/transform"
)

func TestHooks(t *testing.T) {
	s := newStage(t, files{"a.js": `
		var start = e => { log("start"); world.send(e, "hit", { by: [1, 2] }); world.emit("game.Bell", { for: e }); flow.after(2 / 60, "later", "data") }
		let update = function (e, dt) { log("update", Math.round(1 / dt)) }
		function destroy(e) { console.log("destroy", world.get(e, "transform.Position")) }
		function paused(e) { print("paused"); world.set("core.Pace", { paused: false }) }
		const on = { hit(e, data, from) { log("hit", data.by[1], from === e) }, "game.Bell": (e, bell) => log("bell", bell.for === e) }
		const onAny = { hit: () => log("any") }
		const steps = { later(e, data, event) { log("later", data, event) } }`}, options{})
	e := s.spawn("a.js")
	got := s.step(3)
	for _, want := range []string{"start|update 60", "hit 2 true", "any", "bell true", "later data null"} {
		if strings.Count(got, want) != 1 {
			t.Errorf("no single %q in %s", want, got)
		}
	}
	archetypes.Resource[core.Pace](s.World()).Paused = true
	s.expect(2, "paused|update 60")
	check(t, s.World().Despawn(e))
	contains(t, "destroy", s.step(1), `destroy {"x"`)
}

func TestCollisions(t *testing.T) {
	s := newStage(t, files{"a.js": `
		function collide(e, other, contact) { log("collide", other === world.find("wall"), contact.a === e) }
		function separate(e, other) { log("separate", other === world.find("wall")) }`}, options{more: []core.Package{physics.Package{}}})
	s.World().Spawn(core.Name("wall"), transform.Position{X: 40}, physics.Collider{Height: 1000, Bounce: 1})
	s.spawn("a.js", physics.Body{}, physics.Collider{}, physics.Velocity{X: 600})
	s.expect(15, "collide true true|separate true")
}

const counter = `
	const tally = require("./lib/tally")
	const properties = { speed: field({ default: 1, min: 0, doc: "Units a tick." }), tags: ["a"] }
	const state = { n: 0, seen: [], bag: { coins: 0 } }
	const saved = state
	function start() { flow.after(0.1, "gift", 100) }
	function update(entity) {
		saved.n += properties.speed
		state.seen.push(Math.random())
		tally.coin()
		world.set(entity, "transform.Position", { x: state.n + state.bag.coins + state.seen.length })
	}
	const steps = { gift(entity, amount) { state.n += amount } }`

func counters() files {
	return files{
		"a.js": counter, "lib/tally.js": "exports.coin = () => { state.bag.coins++ }",
		"a.scene.json": `{"version": 1, "entities": [
			{"name": "slow", "components": {"transform.Position": {}, "js.Script": {"source": "a.js"}}},
			{"name": "fast", "components": {"transform.Position": {}, "js.Script": {"source": "a.js", "properties": {"speed": 5}}}}]}`,
	}
}

func (s *stage) find(name core.Name) archetypes.Entity {
	e, _ := core.NewNames(s.World()).Find(name)
	return e
}

func TestStateSurvives(t *testing.T) {
	data := t.TempDir()
	tape := filepath.Join(data, "a.replay")
	open := func(f files, args ...string) *stage {
		return newStage(t, f, options{args: append(args, "--data-dir", data), more: []core.Package{saves.Package{}}})
	}
	finish := func(how string, s *stage, ticks int) uint64 {
		t.Helper()
		if s.expect(ticks, ""); s.x(s.find("slow")) != 130 || s.x(s.find("fast")) != 170 {
			t.Errorf("%s: the entities are at %v and %v", how, s.x(s.find("slow")), s.x(s.find("fast")))
		}
		return s.hash()
	}
	s := open(counters(), "--scene", "a.scene.json")
	s.expect(3, "")
	var snapshot archetypes.Snapshot
	var dump bytes.Buffer
	check(t, errors.Join(s.World().Snapshot(&snapshot), s.Dump(&dump), saves.Save(s.World(), "one", saves.Details{})))
	want := finish("straight", s, 7)
	check(t, s.World().Restore(&snapshot))
	hashes := []uint64{finish("restored", s, 7), finish("loaded", open(counters(), "--load", "one"), 7)}

	dumped := counters()
	dumped["a.scene.json"] = dump.String()
	finish("dumped", open(dumped, "--scene", "a.scene.json"), 7)

	recorded := open(counters(), "--scene", "a.scene.json", "--record", tape)
	finish("recorded", recorded, 10)
	check(t, recorded.Close())
	for i, hash := range append(hashes, finish("replayed", open(counters(), "--scene", "a.scene.json", "--replay", tape), 10)) {
		if hash != want {
			t.Errorf("hash %d differs", i)
		}
	}
}

func TestReloadingKeepsState(t *testing.T) {
	const main = `const word = require("word"); const state = { n: 0 }
		function start() { state.n = 7 }
		function update() { log(word, state.n) }`
	s := newStage(t, files{"a.js": main, "word.js": `module.exports = "old"`}, options{args: []string{"--watch"}})
	s.spawn("a.js")
	s.expect(1, "old 7")
	until := func(f files, want string) {
		t.Helper()
		f.write(t, s.dir)
		for start := time.Now(); !strings.Contains(s.step(1), want); time.Sleep(10 * time.Millisecond) {
			if time.Since(start) > 20*time.Second {
				t.Fatalf("still waiting for %s", want)
			}
		}
	}
	until(files{"word.js": `module.exports = "newer"`}, "newer 7")
	until(files{"a.js": "\nfunction ("}, "a.js:2:")
	s.expect(1, "newer 7")
	until(files{"a.js": `const state = { n: 0, m: 3 }; function update() { log(state.m, state.n) }`}, "3 7")
}

func TestCoroutines(t *testing.T) {
	s := newStage(t, files{"a.js": `
		const state = { list: [] }
		function* pause(ticks) { yield flow.wait(ticks / 60); return ticks }
		function* story(entity, word) {
			state.list.push(word)
			log(yield* pause(2), world.tick())
			state.list.push(yield flow.waitFor("never", 1 / 60))
			yield
			world.send(entity, "go", { n: 5 })
			const event = yield flow.waitFor("go")
			log(JSON.stringify(state), event.n, world.tick())
			world.send(entity, "empty")
			log(yield flow.waitFor("empty", 1))
		}
		function start(entity) { flow.start(story, entity, "once"); log(state.list) }`}, options{})
	s.spawn("a.js", core.Name("teller"))
	s.expect(1, `["once"]`)
	err := s.World().Snapshot(new(archetypes.Snapshot))
	contains(t, "a snapshot", errors.Join(err, errors.New("")).Error(), `"teller"…a.js`)
	s.expect(6, `2 3|{"list":["once",null]} 5 6|true`)
	check(t, s.World().Snapshot(new(archetypes.Snapshot)))
}

func TestModules(t *testing.T) {
	s := newStage(t, files{
		"game/a.js": `const u = require("lib/util"), again = require("../lib/util.js")
			function start() { log(u === again, u.next(), u.near, require("./data.json").n, require("late").length); u.near = 1 }`,
		"b.js":           `function start() { log(require("lib/util").next()) }`,
		"lib/util.js":    "const state = new Map([[1, 2]])\nexports.next = (n => () => ++n)(0)\nexports.near = require('near')",
		"lib/near.js":    `module.exports = "near"`,
		"late.js":        `module.exports = [1, 2]`,
		"game/data.json": `{"n": 4, /* four */}`,
	}, options{})
	s.spawn("game/a.js")
	s.spawn("b.js")
	contains(t, "modules", s.step(1), "true 1 near 4 2|1|error: …game/a.js:2: …read only…state")
	library := archetypes.Resource[assets.Library](s.World())
	check(t, errors.Join(library.Check(nil)...))
}

func TestCheckAndInspect(t *testing.T) {
	s := newStage(t, files{
		"good.js": `const { double } = game; require("m"); const properties = { speed: 2 }; const state = { n: [1] }
			function update() {} const on = { hit() {} }; function starts() {} function destroyed() {} starts(destroyed)`,
		"m.js": "", "near.js": "function Update() {}\nfunction onStart() {}\nfunction colide() {}",
		"missing.js": "\nrequire('nothing')", "one.js": "require('two')", "two.js": "\nrequire('one')",
		"top.js": "\n\nworld.find('a')", "user.js": "require('wrong')", "wrong.js": "\nnull.x",
	}, options{})
	library := archetypes.Resource[assets.Library](s.World())
	problems := errors.Join(library.Check(nil)...).Error()
	contains(t, "problems", problems, `missing.js:2: require("nothing")…near.js:1:…"update"…near.js:2:…"start"…near.js:3:…"collide"…`+
		"two.js:2:…one.js → two.js → one.js…top.js:3: world.find: it can be used only in a hook…wrong.js:2: TypeError…called from user.js:1")
	if strings.Contains(problems, "good.js") {
		t.Error(problems)
	}
	examined, err := library.Examine("good.js")
	check(t, err)
	facts, err := examined.Inspect()
	check(t, err)
	text, err := json.Marshal(facts)
	check(t, err)
	contains(t, "facts", string(text), `{"hooks":["update"],"on":["hit"],"properties":{"speed":2},"state":{"n":[1]},"modules":["m.js"]}`)
}

func TestGrants(t *testing.T) {
	const text = `function start() { log(game.double({ n: 4 })) }`
	s := newStage(t, files{"a.js": text, "mods/b.js": text}, options{grants: []script.Grant{{Files: "mods/", Allow: []string{"transform"}}}})
	s.spawn("a.js")
	s.spawn("mods/b.js")
	contains(t, "grants", s.step(1), "8|error: …mods/b.js:1: game.double")
}

func TestBatches(t *testing.T) {
	s := newStage(t, files{"a.js": `function update() {
		const rows = world.select("transform.Position", "!js.Script"), x = rows.get("transform.Position", "x")
		rows.set("transform.Position", "x", x.mul(2).add(1), x.lt(10))
		log(rows.count(), x.sum())
	}`}, options{})
	a, b := s.World().Spawn(transform.Position{X: 3}), s.World().Spawn(transform.Position{X: 30})
	s.spawn("a.js")
	if s.expect(1, "2 33"); s.x(a) != 7 || s.x(b) != 30 {
		t.Errorf("they are at %v and %v", s.x(a), s.x(b))
	}
}

func TestAHookThatTheClockCutOffReplays(t *testing.T) {
	f := files{"a.scene.json": `{"version": 1, "entities": [{"name": "a", "components": {"transform.Position": {}, "js.Script": {"source": "a.js"}}}]}`,
		"a.js": `function update(e) {
			world.add(e, "transform.Position", { x: 1 })
			while (world.tick() == 3) try { for (;;); } catch {}
		}`}
	tape := filepath.Join(t.TempDir(), "a.replay")
	var hashes [2]uint64
	for i, flag := range []string{"--record", "--replay"} {
		s := newStage(t, f, options{args: []string{"--scene", "a.scene.json", flag, tape}, js: js.Package{Budget: 1 << 60, Timeout: time.Millisecond}})
		if contains(t, flag, s.step(5), "a.js…run too long"); s.x(s.find("a")) != 2 {
			t.Errorf("%s: it is at %v", flag, s.x(s.find("a")))
		}
		hashes[i] = s.hash()
		_ = s.Close()
	}
	if hashes[0] != hashes[1] {
		t.Error("the replay differs")
	}
}
