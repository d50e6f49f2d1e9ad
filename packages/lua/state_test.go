package lua_test

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/lua"
	"github.com/weft-engine/weft/packages/saves"
	"github.com/weft-engine/weft/packages/script"
	"github.com/weft-engine/weft/packages/userdata"
	"github.com/weft-engine/weft/systems/transform"
)

func TestStateAndProperties(t *testing.T) {
	g := setup{files: files{"main.lua": `
		DEFAULTS = { "rope" }
		properties = { speed = field { default = 60, min = 0 }, friend = field { type = "entity" }, path = { 1, 2 } }
		state = { n = 0, bag = {}, flag = false }
		local saved = state
		function start() state.bag = DEFAULTS end
		function update(e)
			saved.n = saved.n + properties.speed
			table.insert(state.bag, #state.bag)
			local names = {}
			for name in pairs(properties) do names[#names + 1] = name end
			log(state, properties.friend == world.find("a"), #properties.path, table.concat(names, ","))
			if state.n == 4 then world.set(e, "transform.Position", { x = 1 }) error("undone") end
		end`}}.start(t)
	g.spawn("a", "main.lua")
	b := g.World().Spawn(transform.Position{}, lua.Script{Source: lua.Named("main.lua"), Properties: script.Values(map[string]any{"speed": 2, "friend": "a"})})
	logged, _ := g.run(1)
	for _, want := range []string{
		`{"bag": ["rope", 1], "flag": false, "n": 60} false 2 path,speed`,
		`{"bag": ["rope", 1], "flag": false, "n": 2} true 2 friend,path,speed`,
	} {
		if !strings.Contains(logged, want) {
			t.Errorf("the log lacks %s: %s", want, logged)
		}
	}
	g.expectError(1, "main.lua:13: undone")
	s, _ := archetypes.NewAccessor[lua.Script](g.World()).Get(b)
	at, _ := archetypes.NewAccessor[transform.Position](g.World()).Get(b)
	if got := fmt.Sprint(s.Memory.State.Any()); got != "map[bag:[rope 1] flag:false n:2]" || at.X != 0 {
		t.Errorf("the hook that failed has left %s, at %v", got, at)
	}
}

func TestPause(t *testing.T) {
	g, _ := play(t, `
		function update() log("update") world.set("core.Pace", { paused = true }) end
		function paused() log("paused") world.set("core.Pace", { paused = false }) end`)
	g.expect(3, "update|paused|update")
}

const wanderer = `
	properties = { speed = 3 }
	state = { turns = 0, trail = {}, names = "", self = field { type = "entity" } }
	function start(e) state.self = e flow.after(0.05, "turn", { by = 1 }) end
	function update(e, dt)
		world.add(state.self, "transform.Position", { x = math.sin(state.turns) * properties.speed * dt + 1.1 ^ state.turns % 0.3, y = math.log(state.turns + 2) * dt })
	end
	steps = { turn = function(e, data)
		state.turns = state.turns + data.by
		table.insert(state.trail, { angle = math.atan2(state.turns, 3), text = ("%g %d %s"):format(state.turns / 7, 1e300, 2 ^ 63) })
		for name in pairs { z = 1, a = 2, [{}] = 3, m = 4 } do state.names = state.names .. tostring(name) end
		flow.after(0.05, "turn", data)
	end }`

const wandererScene = `{"version": 1, "entities": [{"name": "w", "components": {"transform.Position": {}, "lua.Script": {"source": "w.lua", "properties": {"speed": 9}}}}]}`

func wander(t *testing.T, scene string, args ...string) *game {
	return setup{files: files{"w.lua": wanderer, "w.scene.json": scene}, args: append(args, "--scene", "w.scene.json")}.start(t)
}

func (g *game) dump() string {
	var out bytes.Buffer
	check(g.t, g.Dump(&out))
	return out.String()
}

func TestSnapshotDumpAndReplay(t *testing.T) {
	recording := filepath.Join(t.TempDir(), "run.replay")
	recorded := wander(t, wandererScene, "--record", recording)
	recorded.expect(20, "")
	want, wantDump := recorded.hash(), recorded.dump()
	check(t, recorded.Close())
	if !strings.Contains(wantDump, `"turns": 6`) {
		t.Fatal(wantDump)
	}
	replayed := wander(t, wandererScene, "--replay", recording, "--headless")
	if replayed.expect(20, ""); replayed.hash() != want {
		t.Error("the replay differs")
	}

	g := wander(t, wandererScene)
	g.expect(8, "")
	var s archetypes.Snapshot
	check(t, g.World().Snapshot(&s))
	halfway := g.dump()
	g.expect(30, "")
	check(t, g.World().Restore(&s))
	if g.expect(12, ""); g.hash() != want {
		t.Error("the game differs after a snapshot")
	}

	loaded := wander(t, halfway)
	if loaded.expect(12, ""); loaded.dump() != wantDump {
		t.Errorf("from a dump it comes to\n%s\nnot\n%s", loaded.dump(), wantDump)
	}
}

func TestSave(t *testing.T) {
	dir := t.TempDir()
	begin := func() *game {
		return setup{
			files: files{"w.lua": wanderer, "w.scene.json": wandererScene}, args: []string{"--scene", "w.scene.json", "--data-dir", dir},
			more: []core.Package{userdata.Package{Game: "Wander"}, saves.Package{}},
		}.start(t)
	}
	// Each game runs until the same turn, which is too far off for one that has not loaded the save.
	finish := func(g *game) string {
		for ticks := 0; !strings.Contains(g.dump(), `"turns": 40`); ticks++ {
			if g.expect(1, ""); ticks > 100 {
				t.Fatal(g.dump())
			}
		}
		return g.dump()
	}
	g := begin()
	g.expect(90, "")
	_, err := g.Call("saves.save", map[string]any{"slot": "quick"})
	check(t, err)
	want := finish(g)
	check(t, g.Close())

	g = begin()
	_, err = g.Call("saves.load", map[string]any{"slot": "quick"})
	if check(t, err); finish(g) != want {
		t.Errorf("from a save it comes to\n%s\nnot\n%s", g.dump(), want)
	}
}

func TestReload(t *testing.T) {
	const main = `
		local words = require "words"
		state = { ticks = 0, %s }
		function start() log("start") flow.start(function() flow.waitFor("end") log("old", words) end) end
		function update() state.ticks = state.ticks + 1 log(words, state.ticks == world.tick(), state.extra) end`
	dir := files{"main.lua": fmt.Sprintf(main, "extra = 1"), "words.lua": `return "one"`}.write(t, t.TempDir())
	g := setup{args: []string{"--assets", dir, "--watch"}}.start(t)
	g.spawn("hero", "main.lua")
	g.expect(1, "start|one true 1")
	until := func(want string) {
		t.Helper()
		for deadline := time.Now().Add(20 * time.Second); ; time.Sleep(time.Millisecond) {
			logged, problems := g.run(1)
			if strings.Contains(logged+problems, want) {
				return
			} else if strings.Contains(logged, "start") || time.Now().After(deadline) {
				t.Fatalf("waiting for %q, it has %q and %s", want, logged, problems)
			}
		}
	}
	files{"words.lua": `return "two"`}.write(t, dir)
	until("two true 1")
	archetypes.NewSender[script.Message](g.World()).Send(script.Message{Name: "end"})
	until("old one")
	files{"words.lua": "\nreturn return"}.write(t, dir)
	until("words.lua:2: syntax error")
	g.expect(1, "two true 1")
	files{"words.lua": `return "three"`, "main.lua": fmt.Sprintf(main, `extra = "text"`)}.write(t, dir)
	until("three true text")
}

// On js/wasm this prints the hash, and elsewhere it compares that with its own.
func TestSameUnderNode(t *testing.T) {
	if runtime.GOOS != "js" && os.Getenv("WEFT_FULL") == "" {
		t.Skip("set WEFT_FULL to run it")
	}
	g := wander(t, wandererScene)
	g.expect(120, "")
	line := fmt.Sprintf("hash %x\n", g.hash())
	if runtime.GOOS == "js" {
		fmt.Print(line)
		return
	}
	binary := filepath.Join(t.TempDir(), "lua.wasm")
	build := exec.Command("go", "test", "-c", "-o", binary, ".")
	build.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	goroot, err := exec.Command("go", "env", "GOROOT").Output()
	check(t, err)
	loader := filepath.Join(strings.TrimSpace(string(goroot)), "lib", "wasm", "wasm_exec_node.js")
	node := exec.Command("node", "--stack-size=8192", loader, binary, "-test.run", "SameUnderNode|Language|Budget|Timeout")
	// The loader has 8 kB for the arguments and the environment together.
	node.Env = []string{"PATH=" + os.Getenv("PATH")}
	if out, err := node.CombinedOutput(); err != nil || !strings.Contains(string(out), line) {
		t.Errorf("want %s%v: %s", line, err, out)
	}
}
