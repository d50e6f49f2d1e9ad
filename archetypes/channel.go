package archetypes

import (
	"reflect"
	"unsafe"
)

// DefineEvent makes T known as an event, so that [NewChannel] can reach it.
func DefineEvent[T any](w *World) { eventsOf[T](w) }

// A Channel is a [Sender] and a [Receiver] for an event whose type is known only at run time.
type Channel struct {
	log    eventLog
	number int
}

// NewChannel returns a channel for a tick system that has the whole world. It panics unless [DefineEvent] was given t.
func NewChannel(s *Scope, t reflect.Type) Channel {
	log := s.world.describe(t).events
	if log == nil || s.role != Simulating {
		misused("%s is not an event, or %s is not a tick system", t, s.name)
	}
	s.declare(log.subject(), useOfEvents, true)
	return Channel{log, log.listen(s.name)}
}

// Read is [Receiver.Read]. It returns the address of the first event, and the rest follow as in a slice.
func (c Channel) Read() (first unsafe.Pointer, count int) { return c.log.unread(c.number) }

// Send is [Sender.Send] for the event at an address.
func (c Channel) Send(event unsafe.Pointer) { c.log.push(event) }

func (l *events[T]) listen(system string) int {
	l.cursors, l.systems = append(l.cursors, l.floor), append(l.systems, system)
	return len(l.cursors) - 1
}

func (l *events[T]) unread(number int) (unsafe.Pointer, int) {
	items := l.items[l.cursors[number]:]
	l.cursors[number] = len(l.items)
	return unsafe.Pointer(unsafe.SliceData(items)), len(items)
}

func (l *events[T]) push(event unsafe.Pointer) { l.items = append(l.items, *(*T)(event)) }
