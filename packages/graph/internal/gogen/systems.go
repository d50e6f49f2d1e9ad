package gogen

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/graph/internal/ir"
	"github.com/weft-engine/weft/packages/script"
)

// A column is a component of the graph's own entity that the update has in its query.
type column struct {
	of *core.TypeInfo
	// field is its name in the view, all that of the slice, and one that of the entity's value as the step began.
	field, all, one         string
	optional, written, read bool
}

func (f *function) columnOf(in *ir.Instr) *column {
	i := slices.IndexFunc(f.columns, func(c *column) bool { return c.of == in.Type })
	if i < 0 || len(in.Args) == 0 || in.Args[0] != f.program.Self {
		return nil
	}
	return f.columns[i]
}

// columnsOf picks the components that the update can reach in place, with nothing in the same step able to tell.
func (g *generator) columnsOf(update []*ir.Instr) (columns []*column) {
	var inside, outside []*ir.Instr
	ir.Walk(update, func(in *ir.Instr) { inside = append(inside, in) })
	collect := func(in *ir.Instr) { outside = append(outside, in) }
	for _, h := range g.program.Hooks {
		// A destroy can be set off in the middle of the step's writes.
		if h.Hook != script.Update && h.Hook != script.Start && h.Hook != script.Paused {
			ir.Walk(h.Body, collect)
		}
	}
	for _, w := range g.program.Waits {
		ir.Walk(slices.Concat(w.Came, w.Due), collect)
	}
	own := func(in *ir.Instr) bool {
		return (in.Code == ir.Get || in.Code == ir.Set || in.Code == ir.Add) && len(in.Args) == 1 && in.Args[0] == g.program.Self
	}
	names, seen := scopeOf("Entity Behavior"), map[*core.TypeInfo]bool{}
	for _, first := range inside {
		t := first.Type
		if !own(first) || seen[t] {
			continue
		}
		seen[t] = true
		writes := func(in *ir.Instr) bool { return in.Type == t && own(in) && in.Code != ir.Get }
		observes := func(in *ir.Instr) bool { return in.Code == ir.Call || in.Type == t && in.Code != ir.Has }
		c := &column{of: t, written: slices.ContainsFunc(inside, writes), optional: !slices.ContainsFunc(update, writes)}
		inPlace := t.Relation == "" && !slices.ContainsFunc(outside, observes) && !slices.ContainsFunc(inside, func(in *ir.Instr) bool {
			return observes(in) && (!own(in) || in.Code != ir.Get && (len(in.Writes) == 0 || slices.ContainsFunc(in.Writes, func(w ir.Write) bool { return !g.simple(w.Field) })))
		})
		if (inPlace || !c.written) && (!c.optional || reflect.ValueOf(t.Default).IsZero()) {
			c.field, columns = names.take(bare(t), true), append(columns, c)
		}
	}
	return columns
}

// A system is one of the generated ones.
type system struct {
	*generator
	body []byte
	// needs holds its parameters and what it works out from them, and more has those that are its alone.
	needs map[string]bool
	more  []string
	// hooks holds the functions that it calls.
	hooks strings.Builder
}

func (g *generator) system() *system { return &system{generator: g, needs: map[string]bool{}} }

func (s *system) line(format string, args ...any) { s.body = fmt.Appendf(s.body, format+"\n", args...) }

func (s *system) parameter(name string) string {
	switch name {
	case "s":
		return "s *step"
	case "t":
		return "t " + s.use(engine+"core") + ".Time"
	case "actors":
		return "actors *" + s.use(engine+"packages/graph/native") + ".Actors[Behavior]"
	case "v":
		return "v *Behavior"
	case "dt":
		return "dt float64"
	}
	return name + " " + s.kindName(ir.Entity)
}

// hook writes a function, and returns the Go that calls it, given what stands for its parameters.
func (s *system) hook(name, doc string, body []*ir.Instr, event string, given map[string]string) string {
	f, name := s.function(body, nil), s.globals.take(name, false)
	var parameters, args []string
	for _, p := range []string{"s", "t", "dt", "self", "v", "other", "event"} {
		if !f.needs[p] {
			continue
		}
		if p == "event" {
			parameters = append(parameters, "event "+event)
		} else {
			parameters = append(parameters, s.parameter(p))
		}
		arg, replaced := given[p]
		if !replaced {
			arg, s.needs[p] = p, true
		}
		args = append(args, arg)
	}
	fmt.Fprintf(&s.hooks, "\n// %s runs %s.\nfunc %[1]s(%[3]s) {\n%s}\n", name, prose(doc), strings.Join(parameters, ", "), f.text.String())
	return call(name, args...).text
}

// actor returns what stands for a hook's parameters in a loop over actors.
func actor(other string) map[string]string {
	return map[string]string{"self": "a.Entity", "v": "a.State", "other": other, "event": "event"}
}

// loop writes a loop over some actors that have started, unless it would do nothing.
func (s *system) loop(actors string, lines ...string) {
	body := strings.Join(lines, "\n")
	if body == "" {
		return
	}
	if s.needs["actors"] = true; s.starts {
		body = "if !a.State.Started {\ncontinue\n}\n" + body
	}
	if strings.Contains(body, "a.State") || strings.Contains(body, "a.Entity") {
		s.line("for _, a := range actors.%s {\n%s\n}", actors, body)
	} else {
		s.line("for range actors.%s {\n%s\n}", actors, body)
	}
}

// finish returns the system, and the functions that it calls.
func (s *system) finish(name, doc, first, end string) string {
	var parameters []string
	if first != "" {
		parameters = append(parameters, first)
	}
	body := string(s.body)
	if s.needs["dt"] {
		s.needs["t"], body = true, "dt := 1 / float64(t.Rate)\n"+body
	}
	if s.needs["s"] {
		body += "s." + end + "()\n"
	}
	for _, p := range []string{"s", "t", "actors"} {
		if s.needs[p] {
			parameters = append(parameters, s.parameter(p))
		}
	}
	return fmt.Sprintf("\n// %s %s\nfunc %s {\n%s}\n%s", name, doc, call(name, append(parameters, s.more...)...).text, body, s.hooks.String())
}

func (g *generator) start() string {
	s, run := g.system(), ""
	if h := g.hookFor(script.Start, ""); h != nil {
		run = s.hook("onStart", "once for each entity", h.Body, "", actor("")) + "\n"
	}
	s.needs["actors"] = true
	s.line("for _, a := range actors.All() {\nif !a.State.Started {\na.State.Started = true\n%s}\n}", run)
	return s.finish("start", "starts the entities that are new.", "", "Apply")
}

func (g *generator) paused(h *ir.Hook) string {
	s := g.system()
	s.needs["t"], s.more = true, []string{"pause *" + g.use(engine+"packages/graph/native") + ".Pause"}
	s.line("if !pause.Now(t) {\nreturn\n}")
	s.loop("All()", s.hook("onPaused", "in each tick of a pause", h.Body, "", actor("")))
	return s.finish("paused", "runs while the game is paused.", "", "Apply")
}

func (g *generator) destroy(h *ir.Hook) string {
	s := g.system()
	s.line("if v.Started {\n%s\n}", s.hook("onDestroy", "just before the entity goes", h.Body, "", map[string]string{"self": "self", "v": "&v"}))
	return s.finish("destroy", "observes the loss of a Behavior.", s.parameter("self")+", v Behavior", "End")
}

// update is all of the second step: the updates, the events, and the waits whose time is up.
func (g *generator) update() string {
	s, view, wakeful := g.system(), "", g.hearsInterface()
	if h := g.hookFor(script.Update, ""); h != nil {
		view = s.each(h.Body)
	}
	played := 0
	for _, t := range g.registry.Types {
		if wakeful && t.Name == script.InterfaceEvent {
			s.unlessPaused(0)
			s.deliverWhilePaused(t)
			played = len(s.body)
		} else if t.Kind == core.EventType {
			s.deliver(t)
		}
	}
	var due []string
	for _, w := range g.program.Waits {
		s.needs["t"] = true
		if len(w.Due) == 0 {
			due = append(due, fmt.Sprintf("a.State.%s.Due(t)", g.waits[w]))
		} else {
			due = append(due, fmt.Sprintf("if a.State.%s.Due(t) {\n%s\n}", g.waits[w], s.hook("after "+w.Node, "when the time of "+w.Node+" is up", w.Due, "", actor(""))))
		}
	}
	if s.loop("All()", due...); len(s.body) == 0 {
		return ""
	}
	if wakeful {
		s.unlessPaused(played)
	}
	if wakeful && strings.Contains(string(s.body), "playing {\n") {
		s.body = append([]byte("playing := !pause.Now(t)\n"), s.body...)
		s.needs["t"], s.more = true, append(s.more, "pause *"+g.use(engine+"packages/graph/native")+".Pause")
	}
	return view + s.finish("update", "runs in each tick.", "", "Apply")
}

// each writes the loop over the columns, and returns its view.
func (s *system) each(update []*ir.Instr) string {
	f := s.function(update, s.columnsOf(update))
	var view, outer, inner strings.Builder
	over, archetypes := "", s.use(engine+"archetypes")
	for _, c := range f.columns {
		if !c.read && !c.written {
			continue
		}
		var tags []string
		if !c.written {
			tags = append(tags, "read")
		}
		if c.optional {
			tags = append(tags, "optional")
		} else {
			over = c.all
		}
		fmt.Fprintf(&view, "%s []%s %s\n", c.field, s.typeName(c.of), strings.TrimPrefix("`weft:\""+strings.Join(tags, ",")+"\"`", "`weft:\"\"`"))
		fmt.Fprintf(&outer, "%s := c.%s\n", c.all, c.field)
		if c.read && c.optional {
			fmt.Fprintf(&inner, "var %s %s\nif %s != nil {\n%[1]s = %[3]s[i]\n}\n", c.one, s.typeName(c.of), c.all)
		} else if c.read {
			fmt.Fprintf(&inner, "%s := %s[i]\n", c.one, c.all)
		}
	}
	head := ""
	if f.needs["self"] || over == "" {
		over = cmp.Or(over, "c.Entity")
		view.WriteString("Entity []" + archetypes + ".Entity\n")
	}
	if f.needs["v"] || s.starts {
		head = "v := &c.Behavior[i]\n"
		view.WriteString("Behavior []Behavior\n")
	} else {
		view.WriteString("_ " + archetypes + ".With[Behavior]\n")
	}
	if s.starts {
		head += "if !v.Started {\ncontinue\n}\n"
	}
	if f.needs["self"] {
		head += "self := c.Entity[i]\n"
	}
	index := "i := "
	if head == "" && outer.Len() == 0 {
		index = ""
	}
	for _, p := range []string{"s", "t", "dt"} {
		s.needs[p] = f.needs[p]
	}
	s.more = append(s.more, "q *"+archetypes+".Query[updated]")
	s.line("for c := range q.Chunks() {\n%sfor %srange %s {\n%s%s%s}\n}", outer.String(), index, over, head, inner.String(), f.text.String())
	return "\n// updated is what update has of each entity.\ntype updated struct {\n" + view.String() + "}\n"
}
