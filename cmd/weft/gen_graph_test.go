package main

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/graph"
	"github.com/weft-engine/weft/packages/script"
)

const spinGraph = `{"version": 1, "nodes": [{"id": "tick", "op": "on.update", "next": "turn"},
{"id": "turn", "op": "world.add", "type": "transform.Rotation", "in": {"value": {"angle": "@tick.dt"}}}]}`

func TestGenGraph(t *testing.T) {
	files{"Spin-Fast.graph.json": spinGraph, "bad.graph.json": strings.Replace(spinGraph, "angle", "angel", 1), "kept": "as it was"}.enter(t)
	code := weft(t, "gen Spin-Fast.graph.json", 0, "\npackage spinfast\n", "Rotation []transform.Rotation")
	if weft(t, "gen graph Spin-Fast.graph.json -o spin.go", 0); filesHere()["spin.go"] != code {
		t.Error("the two forms differ")
	}
	weft(t, "gen graph Spin-Fast.graph.json --package whirl", 0, "\npackage whirl\n")
	weft(t, "gen graph Spin-Fast.graph.json --package physics", 1, "choose another name")
	if weft(t, "gen bad.graph.json -o kept", 1, `bad.graph.json:2: node "turn"`, `did you mean "angle"`); filesHere()["kept"] != "as it was" {
		t.Error("a failure has replaced the file")
	}
	weft(t, "check .", 1, `bad.graph.json:2: node "turn"`)
	weft(t, "gen graph", 2, "--schema")
	weft(t, "gen graph --schema", 0, `"physics.kick"`)
}

// TestGenGraphCoversTheRegistry compiles the Go of a node for every command, with all its pins, and of a copy of every type.
func TestGenGraphCoversTheRegistry(t *testing.T) {
	if os.Getenv("WEFT_FULL") == "" {
		t.Skip("it runs the compiler; set WEFT_FULL")
	}
	type object = map[string]any
	weftTool := &tool{stdout: io.Discard, stderr: io.Discard}
	registry := must(weftTool.app("--describe")).Registry()
	defer weftTool.cleanUp(func() {})
	variables, nodes, steps := object{"record": object{"type": "any"}}, []any{}, []string{}
	for _, name := range []string{"number", "boolean", "string", "entity", "vector", "list", "any"} {
		variables[name] = object{"type": name}
	}
	add := func(node object) string {
		id := fmt.Sprint("n", len(nodes))
		node["id"], nodes, steps = id, append(nodes, node), append(steps, id)
		return "@" + id
	}
	commands := graph.Ops(registry)[len(graph.Ops(nil)):]
	if len(commands) != len(registry.Commands) {
		t.Errorf("%d of %d commands have an op", len(commands), len(registry.Commands))
	}
	for _, op := range commands {
		in := object{}
		for _, pin := range op.In {
			in[pin.Name] = "@" + pin.Type
		}
		if result := add(object{"op": op.Name, "in": in}); len(op.Out) > 0 {
			add(object{"op": "variable.set", "name": op.Out[0].Type, "in": object{"value": result}})
		}
	}
	for _, info := range registry.Types {
		if name := info.Type.Go.Name(); script.Usable(info) && info.Kind != core.EventType && name[0] < 'a' && !strings.Contains(info.Type.Go.PkgPath(), "/internal/") {
			add(object{"op": "world.set", "type": info.Name, "in": object{"value": add(object{"op": "world.get", "type": info.Name})}})
		}
	}
	nodes = append(nodes, object{"id": "tick", "op": "on.update", "next": steps})
	code := must(graph.Generate(registry, "whole.graph.json", must(json.Marshal(object{"version": 1, "variables": variables, "nodes": nodes})), ""))
	// The go command leaves such a folder out of ./... while it is there.
	dir := must(os.MkdirTemp(".", "_whole"))
	defer func() { must(0, os.RemoveAll(dir)) }()
	files{filepath.Join(dir, "whole.go"): string(code)}.write()
	if out, err := exec.CommandContext(t.Context(), "go", "build", "./"+dir).CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}
