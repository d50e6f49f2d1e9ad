package replication

import (
	"fmt"
	"reflect"
	"unsafe"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/packages/network"
	"github.com/weft-engine/weft/packages/replication/internal/wire"
)

// Notifier is the parameter through which a server sends its clients an event. E is a registered event that has flagged
// fields, or was given to [Flag]. Clients read it with an archetypes.Receiver, when they show the tick that sent it.
// The server's own receivers get it too, unless it is for one other client. On a client the methods do nothing.
type Notifier[E any] struct {
	hub    *hub
	local  *archetypes.Sender[E]
	errors *archetypes.Errors
	kind   *kind
	// staged is where an event waits to be encoded, so that the argument can stay on the stack.
	staged E
}

// Bind implements [archetypes.Binder].
func (n *Notifier[E]) Bind(s *archetypes.Scope) {
	n.hub, n.local, n.errors = hubOf(s), archetypes.NewSender[E](s), archetypes.NewErrors(s)
	archetypes.Resource[ownCalls](s)
	n.hub.bound = append(n.hub.bound, func() error {
		for _, n.kind = range n.hub.catalog.events {
			if n.kind.info.Type.Go == reflect.TypeFor[E]() {
				return nil
			}
		}
		return fmt.Errorf("%s: %s is not a replicated event; register it with core.Event, and tag its fields or give it to replication.Flag",
			s.Name(), reflect.TypeFor[E]())
	})
}

// ToAll sends an event to every client.
func (n *Notifier[E]) ToAll(event E) { n.send(notice{}, event) }

// To sends an event to one client. To zero, or to one that is not there, it sends nothing.
func (n *Notifier[E]) To(client network.Member, event E) {
	if client != 0 {
		n.send(notice{to: client}, event)
	}
}

// About sends an event to the clients that have an entity, or are just losing it.
func (n *Notifier[E]) About(e archetypes.Entity, event E) {
	if e != 0 {
		n.send(notice{about: e}, event)
	}
}

func (n *Notifier[E]) send(to notice, event E) {
	s := n.hub.server
	if s == nil {
		return
	}
	if to.to == network.Everyone || to.to == s.session.Self {
		n.local.Send(event)
	}
	n.staged = event
	if err := s.notices.add(to, n.kind, unsafe.Pointer(&n.staged)); err != nil {
		n.errors.Report(err)
	}
	n.staged = *new(E)
}

// notices holds the events that wait for the next capture.
type notices struct {
	list   []notice
	writer wire.Writer
}

type notice struct {
	to    network.Member
	about archetypes.Entity
	slot  int32
	// end is where its bytes end in the writer.
	end int
}

func (n *notices) add(to notice, k *kind, event unsafe.Pointer) error {
	w := &n.writer
	start := len(w.Bytes)
	w.Bytes = wire.AppendUint(w.Bytes, k.number)
	for i := range k.fields {
		w.Field(&k.fields[i], event)
	}
	if err := w.Err; err != nil {
		w.Bytes, w.Err = w.Bytes[:start], nil
		return fmt.Errorf("event %s is not sent: %w", k.info.Name, err)
	}
	to.end = len(w.Bytes)
	n.list = append(n.list, to)
	return nil
}

func (n *notices) findSlots(m *mirror) {
	for i := range n.list {
		if notice := &n.list[i]; notice.slot == 0 {
			notice.slot = m.slot(notice.about)
		}
	}
}

func (n *notices) reset() {
	n.list = n.list[:0]
	n.writer.Reset()
}
