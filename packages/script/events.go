package script

import (
	"reflect"
	"slices"
	"unsafe"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/geom"
)

// mail is what a step needs to hand events on.
type mail struct {
	message *Type
	// listeners holds, by an event's name, the actors that take it whomever it concerns, and waiting those that have any wait.
	listeners map[string][]listener
	listening bool
	waiting   []actor
	// open counts the actors that take any event.
	open     int
	concerns []archetypes.Entity
	// current is the event that is being delivered, and visit is deliverTo as a value that is made once.
	current delivery
	visit   func(actor)
}

type listener struct {
	actor
	index int
}

type delivery struct {
	name  string
	event Datum
	from  archetypes.Entity
}

// A held message was sent, by a start hook, to an entity that a start hook had only just given its script.
type held struct {
	// Cast is the position of that script's language.
	Cast    int
	Message Message
}

// enlist notes what an actor listens and waits for in this step.
func (w *World) enlist(a actor) {
	if p := a.program; len(p.On) > 0 || len(p.OnAny) > 0 || len(a.memory.Waits) > 0 {
		w.enlistSlowly(a)
	}
}

func (w *World) enlistSlowly(a actor) {
	if w.open++; len(a.memory.Waits) > 0 {
		w.waiting = append(w.waiting, a)
	}
	for i, name := range a.program.OnAny {
		if w.listeners == nil {
			w.listeners = map[string][]listener{}
		}
		w.listeners[name], w.listening = append(w.listeners[name], listener{a, i}), true
	}
}

// InterfaceEvent is the name of the one event that scripts hear while the game is paused, so that they can work a pause menu.
const InterfaceEvent = "ui.Event"

// wakeful reports whether a script has anything to do in a pause, and so starts in one.
func (p *program) wakeful() bool {
	_, listens := p.on[InterfaceEvent]
	return listens || p.has(Paused) || slices.Contains(p.OnAny, InterfaceEvent)
}

// deliver comes after the updates, so that what a script does about an event outlasts what it does in every tick.
func (w *World) deliver() {
	if w.visit == nil {
		w.visit = w.deliverTo
	}
	if w.playing {
		w.deliverHeld()
	}
	for _, t := range w.events {
		if !w.playing && t.Name != InterfaceEvent {
			continue
		}
		first, count := t.channel.Read()
		for i := range count {
			w.deliverOne(t, t.at(unsafe.Add(first, uintptr(i)*t.Type.Go.Size())))
		}
	}
	for i := 0; i < len(w.waiting) && w.playing; i++ {
		w.countDown(w.waiting[i])
	}
	clear(w.waiting)
	w.waiting, w.open, w.current = w.waiting[:0], 0, delivery{}
	if w.listening {
		for name, list := range w.listeners {
			clear(list)
			w.listeners[name] = list[:0]
		}
		w.listening = false
	}
}

func (w *World) deliverHeld() {
	for i := range w.kept.Held {
		h := &w.kept.Held[i]
		if h.Cast >= len(w.casts) {
			continue // A save can come from a game with more languages.
		}
		if a, ok := w.casts[h.Cast].find(h.Message.To, true); ok {
			whole := Datum{w.message.Type, reflect.ValueOf(&h.Message).Elem()}
			w.current = delivery{h.Message.Name, w.message.Root.Fields[3].In(whole), h.Message.From}
			w.deliverTo(a)
		}
	}
	w.kept.Held = nil
}

func (w *World) hold(m *Message) {
	for i, c := range w.casts {
		if c.unstarted(m.To) {
			w.kept.Held = append(w.kept.Held, held{i, *m})
		}
	}
}

func (w *World) deliverOne(t *Type, event Datum) {
	w.current, w.concerns = delivery{name: t.Name, event: event}, w.concerns[:0]
	for _, f := range t.concerns {
		if e := f.Load(event).Entity; e != 0 && !slices.Contains(w.concerns, e) {
			w.concerns = append(w.concerns, e)
		}
	}
	switch t.Name {
	case "script.Message":
		m := event.Value.Addr().Interface().(*Message)
		if w.current, w.concerns = (delivery{m.Name, t.Root.Fields[3].In(event), m.From}), w.concerns[:0]; m.To != 0 {
			w.concerns = append(w.concerns, m.To)
			w.hold(m)
		}
	case "physics.ContactBegan":
		w.collide(t, event, Collide)
	case "physics.ContactEnded":
		w.collide(t, event, Separate)
	}
	if w.open == 0 {
		return
	}
	for _, c := range w.casts {
		if len(w.concerns) == 0 {
			c.each(w.visit)
		}
		for _, e := range w.concerns {
			if a, ok := c.find(e, true); ok {
				w.deliverTo(a)
			}
		}
	}
	for _, l := range w.listeners[w.current.name] {
		if l.runs() {
			w.run(l.actor, Call{Hook: OnAny, Index: l.index, Event: w.current.event, Other: w.current.from})
		}
	}
}

func (w *World) deliverTo(a actor) {
	if index, listens := a.program.on[w.current.name]; listens {
		w.run(a, Call{Hook: On, Index: index, Event: w.current.event, Other: w.current.from})
	}
	w.wake(a, w.current.name, w.current.event)
}

// collide calls a hook for each collider and body of a contact. It goes by the event's names, so that physics need not be linked.
// Each gets the contact with itself as a, so that the normal points away from it.
func (w *World) collide(t *Type, event Datum, hook Hook) {
	var sides [4]*Field
	for i, name := range [...]string{"a", "bodyA", "b", "bodyB"} {
		if sides[i], _ = t.Root.member(name); sides[i] == nil {
			return
		}
	}
	var entities [4]archetypes.Entity
	for i, side := range sides {
		entities[i] = side.Load(event).Entity
	}
	for i, e := range entities {
		if i%2 == 1 && e == entities[i-1] {
			continue
		}
		for _, c := range w.casts {
			a, ok := c.find(e, true)
			if !ok || !a.program.has(hook) {
				continue
			}
			own := event
			if i >= 2 {
				own = swapped(t, event, sides, entities)
			}
			w.run(a, Call{Hook: hook, Other: entities[3-i&2], Event: own})
		}
	}
}

func swapped(t *Type, event Datum, sides [4]*Field, entities [4]archetypes.Entity) Datum {
	own := Datum{t.Type, t.staged}
	own.Value.Set(event.Value)
	for i, side := range sides {
		side.In(own).Value.SetUint(uint64(entities[i^2]))
	}
	for _, f := range t.Root.Fields {
		if f.Name == "normal" {
			if normal, ok := f.In(own).Value.Addr().Interface().(*geom.Vec2); ok {
				*normal = geom.Vec2{}.Sub(*normal)
			}
		}
	}
	return own
}
