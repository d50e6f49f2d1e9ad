package graph_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/graph"
	"github.com/weft-engine/weft/packages/script"
	"github.com/weft-engine/weft/systems/motion"
	"github.com/weft-engine/weft/systems/transform"
)

// A dreamer makes random graphs. They are mostly of what can run over columns, and some fail as they run.
type dreamer struct {
	*rand.Rand
	nodes   []string
	indexes []string
	// component is the name of one with the fields of Health, or empty.
	component string
}

func (d *dreamer) pick(choices ...string) string { return choices[d.IntN(len(choices))] }

func (d *dreamer) node(format string, args ...any) string {
	id := fmt.Sprint("n", len(d.nodes))
	d.nodes = append(d.nodes, "'id': '"+id+"', 'op': "+fmt.Sprintf(format, args...))
	return id
}

func (d *dreamer) value(format string, args ...any) string {
	return "'@" + d.node(format, args...) + "'"
}

func (d *dreamer) field(component string, fields ...string) string {
	return "'@" + d.node("'world.get', 'type': '%s'", component) + "." + d.pick(fields...) + "'"
}

func (d *dreamer) number(depth int) string {
	switch n := d.IntN(4 + 4*min(depth, 2)); {
	case n == 0:
		return fmt.Sprint(float64(d.IntN(17)-8) / 4)
	case n == 1:
		return d.pick(append([]string{"'@u'", "'@v'", "'@w.x'", "'@p'", "'@q.y'", "'@tick.dt'"}, d.indexes...)...)
	case n == 2 || d.component == "" && n == 3:
		return d.field(d.pick("transform.Position", "transform.Position", "motion.Velocity", "transform.Scale"), "x", "y")
	case n == 3:
		return d.field(d.component, "points", "shield", "exact")
	case n == 4:
		return d.value("'math.%s', 'in': {'x': %s}", d.pick("neg", "abs", "floor", "round", "atan", "sign"), d.number(depth-1))
	case n == 5:
		return d.value("'logic.select', 'in': {'if': %s, 'then': %s, 'else': %s}", d.boolean(depth-1), d.number(depth-1), d.number(depth-1))
	case n == 6:
		return d.value("'math.lerp', 'in': {'a': %s, 'b': %s, 't': %s}", d.number(depth-1), d.number(depth-1), d.number(0))
	}
	return d.value("'math.%s', 'in': {'a': %s, 'b': %s}", d.pick("add", "add", "sub", "sub", "mul", "min", "max", "div", "mod"), d.number(depth-1), d.number(depth-1))
}

func (d *dreamer) boolean(depth int) string {
	switch n := d.IntN(4 + min(depth, 2)); {
	case n == 0 && d.component != "":
		return d.field(d.component, "hurt")
	case n == 1:
		return d.pick("'@f'", "'@f'", "true", d.value("'world.has', 'type': 'motion.Velocity'"))
	case n == 4:
		return d.value("'logic.%s', 'in': {'a': %s, 'b': %s}", d.pick("and", "or"), d.boolean(depth-1), d.boolean(depth-1))
	case n == 5:
		return d.value("'logic.not', 'in': {'x': %s}", d.boolean(depth-1))
	}
	return d.value("'compare.%s', 'in': {'a': %s, 'b': %s}", d.pick("lt", "le", "gt", "ge", "eq", "ne"), d.number(depth), d.number(depth))
}

func (d *dreamer) flow(depth int) string {
	var ids []string
	for range 1 + d.IntN(3) {
		ids = append(ids, "'"+d.action(depth)+"'")
	}
	return "[" + strings.Join(ids, ", ") + "]"
}

func (d *dreamer) action(depth int) string {
	switch n := d.IntN(7 + 4*min(depth, 2)); {
	case n == 0:
		return d.node("'variable.%s', 'name': '%s', 'in': {'value': %s}", d.pick("set", "add"), d.pick("u", "v"), d.number(2))
	case n == 1:
		return d.node("'variable.set', 'name': 'f', 'in': {'value': %s}", d.boolean(1))
	case n == 2:
		return d.node("'variable.set', 'name': 'w', 'in': {'value': {'x': '@w.y', 'y': %s}}", d.number(1))
	case n == 3 && d.component != "":
		return d.node("'world.add', 'type': '%s', 'in': {'value': {'points': %s, 'shield': %s}}", d.component, d.value("'math.floor', 'in': {'x': %s}", d.number(1)), d.number(1))
	case n == 4 && d.component != "":
		return d.node("'world.set', 'type': '%s', 'in': {'value': {'hurt': %s, 'exact': %s}}", d.component, d.boolean(1), d.number(2))
	case n < 7:
		return d.node("'world.%s', 'type': '%s', 'in': {'value': {'%s': %s}}", d.pick("set", "add"),
			d.pick(append(slices.Repeat([]string{"transform.Position"}, 9), "motion.Velocity")...), d.pick("x", "y"), d.number(2))
	case n == 7:
		return d.node("'flow.once', 'flow': {'first': %s, 'later': %s}", d.flow(depth-1), d.flow(depth-1))
	case n == 8:
		id := d.node("")
		at := len(d.nodes) - 1
		count := d.pick("2", "3", "'@p'")
		d.indexes = append(d.indexes, "'@"+id+"'")
		body := d.flow(depth - 1)
		d.indexes = d.indexes[:len(d.indexes)-1]
		d.nodes[at] += fmt.Sprintf("'flow.repeat', 'in': {'count': %s}, 'flow': {'body': %s}", count, body)
		return id
	case n == 11:
		return d.node("'flow.switch', 'in': {'value': %s}, 'flow': {'1': %s, '-1': %s, 'default': %s}",
			d.value("'math.sign', 'in': {'x': %s}", d.number(1)), d.flow(0), d.flow(0), d.flow(0))
	case n == 12:
		return d.node("'flow.wait', 'in': {'seconds': 0.03}, 'next': %s", d.flow(0))
	}
	return d.node("'flow.branch', 'in': {'if': %s}, 'flow': {'then': %s, 'else': %s}", d.boolean(1), d.flow(depth-1), d.flow(depth-1))
}

func dream(seed uint64, component string) string {
	d := &dreamer{Rand: rand.New(rand.NewPCG(seed, 7)), component: component}
	next := d.flow(2)
	return file("'variables': {'u': 1, 'v': {'default': 0, 'min': -99, 'max': 99}, 'f': false, 'w': {'x': 1, 'y': 2}}, 'properties': {'p': 2, 'q': {'x': 0, 'y': 3}},",
		append(d.nodes, "'id': 'tick', 'op': 'on.update', 'next': "+next)...)
}

func TestColumnsAgreeWithOneEntityAtATime(t *testing.T) {
	graphs, ran := uint64(80), 0
	if os.Getenv("WEFT_FULL") != "" {
		graphs = 1000
	}
	for seed := range graphs {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			text := dream(seed, "own.Health")
			games := []game{start(t, nil, graph.Package{}), start(t, nil, graph.OneAtATime())}
			for _, g := range games {
				random := rand.New(rand.NewPCG(seed, 8))
				for i, s := 0, g.script(text); i < 20; i++ {
					if s.Properties = (script.Value{}); i%3 == 0 {
						s.Properties = script.Values(map[string]any{"p": i % 4, "q": map[string]any{"y": random.Float64()}})
					}
					e := g.World().Spawn(s, transform.Position{X: random.Float32()*4 - 2, Y: float32(i%3 - 1)}, Health{Points: i - 9, Hurt: i%2 == 0})
					if i > 7 {
						check(t, g.World().Add(e, motion.Velocity{X: random.Float32()}))
					}
				}
			}
			for tick := range 6 {
				check(t, games[0].Step(1))
				check(t, games[1].Step(1))
				if games[0].hash() != games[1].hash() || fmt.Sprint(games[0].Errors()) != fmt.Sprint(games[1].Errors()) {
					t.Fatalf("they differ in tick %d\n%v\n%v\n%s", tick+1, games[0].Errors(), games[1].Errors(), text)
				}
			}
			for row := range archetypes.NewRows[struct{ Script *graph.Script }](games[0].World()).All() {
				if row.Script.Memory.Started && !row.Script.Memory.Stopped() {
					ran++
				}
			}
		})
	}
	if ran < int(graphs)*20/2 {
		t.Errorf("only %d entities ran to the end, which proves too little", ran)
	}
}

// Whole chunks that run as batches are not looked at again until they change, so each way of changing one must show.
func TestLargeBatchesNoticeChangesToOneScript(t *testing.T) {
	walk := func(field string) string {
		return file("'variables': {'n': 1},", onUpdate, "'id': 'a', 'op': 'world.add', 'type': 'transform.Position', 'in': {'value': {'"+field+"': '@n'}}")
	}
	games := []game{start(t, nil, graph.Package{}), start(t, nil, graph.OneAtATime())}
	hashes := make([][]uint64, len(games))
	for i, g := range games {
		w, right := g.World(), g.script(walk("x"))
		source, err := graph.Compile("up.graph.json", walk("y"))
		check(t, err)
		up := graph.Script{Source: assets.NewOf[graph.Source](w).Add("up.graph.json", source)}
		var all []archetypes.Entity
		for range 3*archetypes.ChunkRows + 100 {
			all = append(all, w.Spawn(right, transform.Position{}))
		}
		var mixed archetypes.Snapshot
		for _, change := range []func(){
			func() {},
			func() { check(t, w.Add(all[70], up)) },
			func() { check(t, w.Snapshot(&mixed)) },
			func() { check(t, w.Add(all[70], right)) },
			func() { check(t, w.Restore(&mixed)) },
			func() { check(t, w.Add(all[1100], get[graph.Script](g, all[70]))) },
			func() { w.Spawn(up, transform.Position{}) },
			func() { check(t, w.Despawn(all[2100])) },
		} {
			change()
			g.step(3)
			hashes[i] = append(hashes[i], g.hash())
		}
		if p := get[transform.Position](g, all[1100]); p.X == 0 || p.Y != 9 {
			t.Errorf("an entity that went right, and then up for nine ticks, is at %v", p)
		}
	}
	if !slices.Equal(hashes[0], hashes[1]) {
		t.Errorf("batches give the hashes %x, and single entities %x", hashes[0], hashes[1])
	}
}
