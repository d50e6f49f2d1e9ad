package ui

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/ui/internal/path"
)

// A record is the input of one tick. It says all that is to be done, so carrying it out needs no widget and no file.
type record struct {
	Deeds []deed `doc:"What the player did, in order."`
}

// A deed is one use of a widget.
type deed struct {
	Event   Event        `doc:"What is sent."`
	Writes  []write      `doc:"What is written first."`
	Command string       `doc:"What is called, if anything."`
	Args    schema.Value `doc:"Its arguments."`
}

// A write is a new value for a simulated field.
type write struct {
	Field  string            `doc:"Its path."`
	Entity archetypes.Entity `doc:"Whose component it is in."`
	Number float64           `doc:"The value, unless it is text."`
	Text   string            `doc:"The value, if it is text."`
}

// maxWaiting bounds the deeds of one tick, and the notices of one frame.
const maxWaiting = 1024

// An outbox holds what the player has done until the next tick, and the next frame, take it.
type outbox struct {
	deeds []deed
	// doers has the widget of each deed, and taken those of the tick that is running.
	doers, taken []*widget
	notices      []Notice
}

// Sample implements [core.InputSource].
func (s *surface) Sample(player int, into *record) {
	if o := &s.outbox; player == 0 {
		into.Deeds, o.taken = append(emptied(into.Deeds), o.deeds...), append(o.taken, o.doers...)
		o.deeds, o.doers = emptied(o.deeds), emptied(o.doers)
	}
}

// Predict implements [core.InputPredictor].
func (*surface) Predict(r *record) { r.Deeds = r.Deeds[:0] }

func (s *surface) ticked(*archetypes.World) error {
	for _, w := range s.outbox.taken {
		w.held--
	}
	s.outbox.taken, s.stale = emptied(s.outbox.taken), true
	return nil
}

func anyDeeds(in core.Players[record]) bool {
	return slices.ContainsFunc(in[:], func(r record) bool { return len(r.Deeds) > 0 })
}

// carryOut does every player's deeds. What reaches outside the game is done only at that player's machine, and only once.
func (c *catalog) carryOut(in core.Players[record], caller *core.Caller, events *archetypes.Sender[Event], errors *archetypes.Errors) {
	first, count := c.monitor.Seats()
	for player := range in {
		here := player >= first && player < first+count && !c.monitor.Repeating()
		for _, d := range in[player].Deeds {
			for _, w := range d.Writes {
				f, err := c.field(w.Field)
				if err != nil {
					errors.Report(fmt.Errorf("writing %.100q: %w", w.Field, err))
				} else if !f.Owner.Presentation && (here || !f.Owner.Privileged) {
					f.Store(f.address(w.Entity, true), path.Value{Number: w.Number, Text: w.Text})
				}
			}
			d.Event.Player = player
			if events.Send(d.Event); d.Command != "" && (here || !c.reachesOutside(d.Command, player-first, count)) {
				if _, err := caller.Call(d.Command, d.Args.Any()); err != nil {
					errors.Report(err)
				}
			}
		}
	}
}

// reachesOutside reports whether a command is only for its own player's machine. Quitting is asked for again in a tick that
// is repeated, since a rollback forgets it.
func (c *catalog) reachesOutside(command string, local, locals int) bool {
	if command == "core.quit" {
		return local < 0 || local >= locals
	}
	info, err := c.registry.Command(command)
	return err == nil && info.Privileged
}

func announce(s *state, notices *archetypes.Sender[Notice]) {
	o := &s.surface.outbox
	for _, n := range o.notices {
		notices.Send(n)
	}
	o.notices = o.notices[:0]
}

func (s *surface) notify(kind EventKind, w *widget) {
	if o := &s.outbox; len(o.notices) < maxWaiting {
		o.notices = append(o.notices, Notice{kind, w.entity})
	}
}

// store writes a presentation field at once, and leaves a simulated one to the deed.
func (s *surface) store(d *deed, b *binding, v path.Value) {
	switch {
	case b == nil || b.field == nil:
	case b.field.Owner.Presentation || b.field.resource == nil && s.presented.Has(*b.owner):
		b.field.Store(b.address(true), v)
	case b.field.resource != nil:
		d.Writes = append(d.Writes, write{b.field.text, 0, v.Number, v.Text})
	default:
		d.Writes = append(d.Writes, write{b.field.text, *b.owner, v.Number, v.Text})
	}
}

// set gives a control the value that the player has chosen, which is shown at once, and tells of it.
func (s *surface) set(w *widget, e Event, v path.Value) {
	d := deed{Event: e}
	s.store(&d, w.bonds.value, v)
	w.touched = true
	s.take(w, v)
	s.do(w, d)
}

// do completes a deed, and keeps it for the next tick if the simulation has any use for it.
func (s *surface) do(w *widget, d deed) {
	e := &d.Event
	s.notify(e.Kind, w)
	name, _ := s.nameOf.Get(w.entity)
	if e.Item = -1; w.instance != nil && w.instance.list != nil {
		list := w.instance.list
		listName, _ := s.nameOf.Get(list.entity)
		if e.Item, name = w.instance.item, cmp.Or(name, listName); e.Kind == Activated {
			s.store(&d, list.bonds.selection, path.Value{Number: float64(e.Item)})
		}
	}
	e.Name = string(name)
	for above := w; above != nil && e.Entity == 0; above = above.parent {
		if above.simulated {
			e.Entity = above.entity
		}
	}
	if action, _ := s.actions.Get(w.entity); action.Command != "" && (w.kind != textFieldKind || e.Kind == Submitted) {
		if err := s.call(&d, w, action); err != nil {
			s.complain(w, err)
		}
	}
	o := &s.outbox
	switch last := len(o.deeds) - 1; {
	case !w.simulated && e.Name == "" && e.Item < 0 && d.Command == "" && len(d.Writes) == 0:
	case last >= 0 && o.doers[last] == w && e.Kind == Changed && o.deeds[last].Event.Kind == Changed && (w.kind == sliderKind || w.kind == textFieldKind):
		o.deeds[last] = d
	case len(o.deeds) < maxWaiting:
		o.deeds, o.doers = append(o.deeds, d), append(o.doers, w)
		w.held++
	}
}

// call gives a deed an action's command, with what its arguments stand for.
func (s *surface) call(d *deed, w *widget, a Action) error {
	c, err := s.catalog.command(a.Command)
	if err == nil && c.Privileged && w.simulated {
		err = s.catalog.permit(c.Name)
	}
	if err != nil {
		return err
	}
	// The component's own items can be changed in place by a restore, before the tick has used them.
	args := s.detached(a.Args)
	for i := 0; i < len(args.Items) && args.Kind == schema.TableValue; i++ {
		arg := &args.Items[i]
		f := c.Args.Field(arg.Key)
		if f == nil || arg.Kind != schema.TextValue {
			continue
		}
		var value any = arg.Text
		switch e, kind := &d.Event, f.Type.Kind; {
		case arg.Text == "$entity":
			value = e.Entity
		case arg.Text == "$item":
			value = e.Item
		case arg.Text == "$value" && kind == schema.Bool:
			value = e.Number != 0
		case arg.Text == "$value" && (kind == schema.Int || kind == schema.Float || kind != schema.String && e.Text == ""):
			value = e.Number
			if v, err := new(path.Field).Read(e.Text); err == nil {
				value = v.Number
			}
		case arg.Text == "$value":
			value = e.Text
		case kind == schema.Entity:
			entity, found := s.names.Find(core.Name(arg.Text))
			if value = entity; !found || s.presented.Has(entity) {
				return fmt.Errorf("command %s: %s: no simulated entity is called %.60q", c.Name, f.Name, arg.Text)
			}
		}
		key := arg.Key
		*arg = schema.ValueOf(value)
		arg.Key = key
	}
	if c.Name == "ui.show" && d.Event.Entity == 0 && a.Args.Member("entity").Text == "$entity" {
		s.showInPlace(w, args.Member("document").Text)
		return nil
	}
	d.Command, d.Args = c.Name, args
	return nil
}

type ownDocument struct {
	Document *Document
	_        archetypes.With[archetypes.Presentation]
}

// showInPlace is "ui.show" for a document that is itself presentation, of which the simulation knows nothing.
func (s *surface) showInPlace(w *widget, path string) {
	for w.instance != nil {
		w = w.instance.host
	}
	if row, ok := s.documents.Get(w.entity); ok {
		if row.Document.Source = 0; path != "" {
			row.Document.Source = s.pages.Handle(path)
		}
	}
}

// detached returns a copy of a value in which no presentation entity is left, since the simulation must know of none.
func (s *surface) detached(v schema.Value) schema.Value {
	if s.presented.Has(v.Entity) {
		v.Entity = 0
	}
	v.Items = slices.Clone(v.Items)
	for i, item := range v.Items {
		v.Items[i] = s.detached(item)
	}
	return v
}
