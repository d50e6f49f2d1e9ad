package gogen

import (
	"fmt"
	"slices"
	"strings"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/graph/internal/ir"
	"github.com/weft-engine/weft/packages/script"
)

// deliver writes the loop over one type of event, if anything listens for it.
func (s *system) deliver(t *core.TypeInfo) {
	names, messages := []string{t.Name}, t.Name == "script.Message"
	if messages {
		names = s.messageNames()
	}
	before := len(s.body)
	for _, h := range s.program.Hooks {
		if h.Type == t && h.Event == "" {
			s.contact(h)
		}
	}
	for _, name := range names {
		if messages {
			s.line("if event.Name == %q {", name)
			s.listen(t, name, "event.To", "event.From")
			s.line("}")
			continue
		}
		var concerned []string
		for _, f := range script.FieldsOf(t.Type).Fields {
			if f.Scalar() == schema.EntityValue {
				concerned = append(concerned, "event"+selector(t.Type.Go, f))
			}
		}
		s.listen(t, name, strings.Join(concerned, ", "), "0")
	}
	body := string(s.body[before:])
	if s.body = s.body[:before]; body == "" {
		return
	}
	receiver, item := s.globals.take(bare(t)+" events", false), "_, event := "
	if !strings.Contains(body, "event.") && !strings.Contains(body, "event)") && !strings.Contains(body, "event,") {
		item = ""
	}
	s.more = append(s.more, fmt.Sprintf("%s *%s.Receiver[%s]", receiver, s.use(engine+"archetypes"), s.typeName(t)))
	s.line("for %srange %s.Read() {\n%s}", item, receiver, body)
}

func (g *generator) messageNames() (names []string) {
	for _, h := range g.program.Hooks {
		if h.Event != "" && h.Type == nil && !slices.Contains(names, h.Event) {
			names = append(names, h.Event)
		}
	}
	for _, w := range g.program.Waits {
		if w.Event != "" && w.Type == nil && !slices.Contains(names, w.Event) {
			names = append(names, w.Event)
		}
	}
	return names
}

func (s *system) listen(t *core.TypeInfo, name, concerned, from string) {
	var lines []string
	short := name[strings.LastIndex(name, ".")+1:]
	if h := s.hookFor(script.On, name); h != nil {
		lines = append(lines, s.hook("on "+short, "for "+name, h.Body, s.typeName(t), actor(from)))
	}
	for _, w := range s.program.Waits {
		if w.Event == name {
			s.needs["t"] = true
			lines = append(lines, fmt.Sprintf("if a.State.%s.Wake(t) {\n%s\n}", s.waits[w], s.hook("woken "+w.Node, "when "+name+" ends "+w.Node, w.Came, s.typeName(t), actor(from))))
		}
	}
	s.loop("Concerned("+concerned+")", lines...)
	if h := s.hookFor(script.OnAny, name); h != nil {
		s.loop("All()", s.hook("on any "+short, "for "+name+", whomever it concerns", h.Body, s.typeName(t), actor(from)))
	}
}

// contact gives each side the contact with itself as A.
func (s *system) contact(h *ir.Hook) {
	name := map[script.Hook]string{script.Collide: "onCollide", script.Separate: "onSeparate"}[h.Hook]
	s.line("for side, event := 0, event; side < 2; side++ {")
	s.loop("Concerned(event.A, event.BodyA)", s.hook(name, "for "+h.Type.Name+", with its own entity as A", h.Body, s.typeName(h.Type), actor("event.BodyB")))
	s.line("event.A, event.BodyA, event.B, event.BodyB = event.B, event.BodyB, event.A, event.BodyA")
	if h.Hook == script.Collide {
		s.line("event.Normal = %s.Vec2{}.Sub(event.Normal)", s.use(engine+"core/geom"))
	}
	s.line("}")
}

// hooksInterface reports whether the graph has a hook for the event that comes in a pause too, and so starts in one.
func (g *generator) hooksInterface() bool {
	return g.hookFor(script.On, script.InterfaceEvent) != nil || g.hookFor(script.OnAny, script.InterfaceEvent) != nil
}

func (g *generator) hearsInterface() bool {
	return g.hooksInterface() || slices.ContainsFunc(g.program.Waits, func(w *ir.Wait) bool { return w.Event == script.InterfaceEvent })
}

// unlessPaused keeps the body, from a position on, to the ticks that are not paused.
func (s *system) unlessPaused(from int) {
	if body := string(s.body[from:]); body != "" {
		s.body = s.body[:from]
		s.line("if playing {\n%s}", body)
	}
}

func (s *system) deliverWhilePaused(t *core.TypeInfo) {
	var lines []string
	for _, w := range s.program.Waits {
		if w.Event == t.Name {
			lines = append(lines, fmt.Sprintf("a.State.%s.Ripen(t)", s.waits[w]))
		}
	}
	if len(lines) > 0 {
		s.line("if !playing {")
		s.loop("All()", lines...)
		s.line("}")
	}
	s.deliver(t)
}
