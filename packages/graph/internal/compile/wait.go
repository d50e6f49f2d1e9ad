package compile

import (
	"maps"
	"slices"
	"strings"

	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/graph/internal/ir"
	"github.com/weft-engine/weft/packages/script"
)

// A wait is compiled once, however many flows lead to it. What follows it can use the values that all of those have.
type wait struct {
	*ir.Wait
	node *node
	// sites holds the places where it begins, whose blocks store the kept values.
	sites []place
	kept  map[string]*kept
}

// kept is a value from before a wait, in the state.
type kept struct {
	declared
	at   document.Value
	node *node
	path []string
}

// A resumption is one end of a wait.
type resumption struct {
	*wait
	// first loads the kept values before anything else runs, since the wait may begin again.
	first  []*ir.Instr
	loaded map[string]value
}

func (c *compiler) waitOf(n *node) *wait {
	if c.waits[n] == nil {
		c.waits[n] = &wait{Wait: &ir.Wait{Node: n.id}, node: n, kept: map[string]*kept{}}
		c.program.Waits = append(c.program.Waits, c.waits[n].Wait)
	}
	return c.waits[n]
}

func (c *compiler) namedWait() *ir.Wait {
	at := c.node.settings["wait"]
	n := c.nodes[strings.TrimPrefix(at.Text(), "@")]
	if n == nil || n.op.Role != Wait {
		c.fail(at, "%v is not the id of a node that waits%s", at, schema.Suggest(at.Text(), c.names))
	}
	return c.waitOf(n).Wait
}

func (c *compiler) wait() outputs {
	w := c.waitOf(c.node)
	in := c.emit(ir.Instr{Code: ir.Begin, Wait: w.Wait, Args: c.inputs()})
	if seconds := in.Args[0]; seconds.Constant && !(seconds.Value.Number >= 0) {
		c.fail(c.node.at, "%v is no time to wait", seconds.Value.Number)
	}
	site := place{&in.Body, c.ran, c.after}
	for _, key := range slices.Sorted(maps.Keys(w.kept)) {
		c.keepLater(w, w.kept[key], site)
	}
	if w.sites = append(w.sites, site); len(w.sites) > 1 {
		return nil
	}
	event, given := c.node.settings["event"]
	switch {
	case !given:
		c.resume(w, &w.Due, "next")
		return nil
	case strings.Contains(event.Text(), "."):
		w.Type = c.eventType("event")
		w.Event = w.Type.Name
	default:
		w.Event = c.messageName("event")
	}
	c.resume(w, &w.Came, "next")
	c.resume(w, &w.Due, "timeout")
	return nil
}

func (c *compiler) resume(w *wait, block *[]*ir.Instr, pin string) {
	r := &resumption{wait: w, loaded: map[string]value{}}
	var body []*ir.Instr
	c.chores = append(c.chores, func() {
		c.node, c.place = w.node, place{block: &body, after: r}
		if block == &w.Came {
			from := c.program.Other
			if w.Type != nil {
				from = c.constant(ir.Entity, script.Value{Kind: schema.EntityValue})
			}
			c.ran = &ran{node: w.node, outputs: outputs{c.event(w.Type), scalar(from)}}
		}
		c.all(pin)
	})
	c.joins = append(c.joins, func() { *block = slices.Concat(r.first, body) })
}

// recall returns an output of a node that must have run.
func (c *compiler) recall(at document.Value, n *node, path []string) value {
	for r := c.ran; r != nil; r = r.before {
		if r.node == n {
			return c.output(at, n, r.outputs, path)
		}
	}
	r := c.after
	if r == nil {
		c.fail(at, "%.100s is used where %q has not run; put that earlier in the same flow, or keep its value in a variable", at.Text(), n.id)
	}
	key, here := strings.Join(append([]string{n.id}, path...), "."), c.place
	if r.kept[key] == nil {
		k := &kept{at: at, node: n, path: path}
		c.place = r.sites[0]
		v := c.recall(at, n, path)
		k.typ = v.typ
		for i, s := range v.slots() {
			name, kind := r.Node+":"+key, s.Kind
			if v.y != nil {
				name += ":" + "xy"[i:i+1]
			} else if kind == ir.Entities {
				kind = ir.Data
			}
			k.parts = append(k.parts, c.ownVariable(name, "The value of "+key+", kept during "+r.Node+".", kind))
		}
		c.store(&k.declared, v)
		r.kept[key] = k
		for _, site := range r.sites[1:] {
			c.keepLater(r.wait, k, site)
		}
	}
	if _, ok := r.loaded[key]; !ok {
		c.block = &r.first
		r.loaded[key] = c.load(&r.kept[key].declared)
	}
	c.place = here
	return r.loaded[key]
}

func (c *compiler) keepLater(w *wait, k *kept, site place) {
	c.spend()
	c.chores = append(c.chores, func() {
		c.node, c.place = w.node, site
		c.store(&k.declared, c.as(k.at, "on each way here, the value", c.recall(k.at, k.node, k.path), k.typ.name))
	})
}
