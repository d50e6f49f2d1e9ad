package archetypes

import (
	"reflect"
	"slices"
	"unsafe"

	"github.com/weft-engine/weft/archetypes/internal/codec"
)

// maxLag is how many ticks an event waits for a receiver outside the simulation.
const maxLag = 64

// An eventLog is the events of one type, seen without that type.
type eventLog interface {
	subject() *component
	age(keepUnread bool)
	shrink()
	// live returns the events that a snapshot would hold. Its mark and cursors count from floor.
	live() (b backlog, floor int)
	// save copies the pending events into an earlier result of save, or nil, and restore brings them back.
	save(into any, arena *codec.Arena) (any, error)
	restore(from any, arena *codec.Arena) error
	// backlog opens a result of save, and withBacklog makes one.
	backlog(saved any) backlog
	withBacklog(b backlog) any
	// receivers names the system of each simulated receiver. With none, the events are no part of the simulation's state.
	receivers() []string
	// These are for a [Channel].
	listen(system string) int
	unread(number int) (unsafe.Pointer, int)
	push(event unsafe.Pointer)
}

// A backlog is the pending events of a snapshot, seen without their type.
type backlog struct {
	items       unsafe.Pointer
	count, mark int
	cursors     []int
}

// pending is the events that have not expired, and how far each simulated receiver has read them.
type pending[T any] struct {
	items []T
	// floor is the first event that simulation can still read, and mark is the first of this tick.
	floor, mark int
	cursors     []int
}

type events[T any] struct {
	pending[T]
	component *component
	// systems is indexed like the cursors.
	systems []string
	// outsiders are the receivers outside the simulation, for whose sake events are kept below the floor.
	outsiders []*Receiver[T]
}

func eventsOf[T any](w *World) *events[T] {
	c := w.describe(reflect.TypeFor[T]())
	if c.events == nil {
		c.events = &events[T]{component: c}
		w.logs = append(w.logs, c.events)
	}
	return c.events.(*events[T])
}

// A Sender sends events of type T. It is a system parameter. Any type can be an event.
type Sender[T any] struct {
	log   *events[T]
	scope *Scope
}

// NewSender returns a sender of T.
func NewSender[T any](from Source) *Sender[T] {
	s := new(Sender[T])
	s.bind(from.scope())
	return s
}

func (s *Sender[T]) bind(scope *Scope) {
	s.log, s.scope = eventsOf[T](scope.world), scope
	scope.declare(s.log.component, useOfEvents, true)
}

// Send makes an event visible at once. It expires at the end of the next tick, so every system that runs each tick
// gets it exactly once, whether it runs before or after the sender.
func (s *Sender[T]) Send(event T) {
	s.scope.mustBeSerial()
	s.log.items = append(s.log.items, event)
}

// Send queues an event, to be sent when the commands are applied. It is how the body of [Parallel] sends one.
func Send[T any](c *Commands, event T) {
	s := storeOf[mail[T]](c)
	s.items = append(s.items, event)
	c.ops = append(c.ops, op{kind: opOther, index: uint32(len(s.items) - 1), store: s})
}

type mail[T any] struct {
	items []T
	log   *events[T]
}

func (s *mail[T]) apply(scope *Scope, o op) error {
	if s.log == nil {
		log := eventsOf[T](scope.world)
		if err := scope.mayWrite(log.component, useOfEvents); err != nil {
			return err
		}
		s.log = log
	}
	s.log.items = append(s.log.items, s.items[o.index])
	return nil
}

func (s *mail[T]) reset() {
	clear(s.items)
	s.items = s.items[:0]
}

// A Receiver reads events of type T, independently of every other. It is a system parameter.
// Outside the simulation, as in PreRender, events wait up to 64 ticks for it, and a restore does not repeat them.
type Receiver[T any] struct {
	log   *events[T]
	scope *Scope
	// number is the receiver's place among the log's cursors, or -1 if it keeps its own.
	number      int
	cursor, lag int
}

// NewReceiver returns a receiver of T.
func NewReceiver[T any](from Source) *Receiver[T] {
	r := new(Receiver[T])
	r.bind(from.scope())
	return r
}

func (r *Receiver[T]) bind(s *Scope) {
	log := eventsOf[T](s.world)
	s.declare(log.component, useOfEvents, false)
	r.log, r.scope, r.number, r.cursor = log, s, -1, log.floor
	if s.role == Simulating && s != &s.world.root {
		r.number = log.listen(s.name)
	} else {
		log.outsiders = append(log.outsiders, r)
	}
}

// Read returns the events that this receiver has not yet read, oldest first.
// The slice must not be changed, and is valid until the end of the tick.
func (r *Receiver[T]) Read() []T {
	r.scope.mustBeSerial()
	cursor := &r.cursor
	if r.number >= 0 {
		cursor = &r.log.cursors[r.number]
	}
	unread := slices.Clip(r.log.items[*cursor:])
	*cursor, r.lag = len(r.log.items), 0
	return unread
}

func (l *events[T]) subject() *component { return l.component }
func (l *events[T]) received() bool      { return len(l.cursors) > 0 }
func (l *events[T]) receivers() []string { return l.systems }

func (l *events[T]) age(keepUnread bool) {
	if len(l.items) == 0 {
		return
	}
	l.floor, l.mark = l.mark, len(l.items)
	if keepUnread && l.received() {
		l.floor = min(l.floor, slices.Min(l.cursors))
	}
	drop := l.floor
	for _, r := range l.outsiders {
		if r.cursor < l.floor {
			if r.lag++; r.lag > maxLag {
				r.cursor = l.floor
			}
		}
		drop = min(drop, r.cursor)
	}
	for i, cursor := range l.cursors {
		l.cursors[i] = max(cursor, l.floor) - drop
	}
	for _, r := range l.outsiders {
		r.cursor -= drop
	}
	l.items = slices.Delete(l.items, 0, drop)
	l.floor, l.mark = l.floor-drop, l.mark-drop
}

func (l *events[T]) live() (b backlog, floor int) {
	if !l.received() || len(l.items) == l.floor {
		return backlog{}, 0
	}
	return backlog{unsafe.Pointer(&l.items[l.floor]), len(l.items) - l.floor, l.mark, l.cursors}, l.floor
}

func (l *events[T]) backlog(saved any) backlog {
	p, _ := saved.(*pending[T])
	if p == nil {
		return backlog{}
	}
	return backlog{unsafe.Pointer(unsafe.SliceData(p.items)), len(p.items), p.mark, p.cursors}
}

func (l *events[T]) withBacklog(b backlog) any {
	return &pending[T]{items: unsafe.Slice((*T)(b.items), b.count), mark: b.mark, cursors: b.cursors}
}

func (l *events[T]) save(into any, arena *codec.Arena) (any, error) {
	p, _ := into.(*pending[T])
	if p == nil {
		p = new(pending[T])
	}
	p.cursors = p.cursors[:0]
	for _, cursor := range l.cursors {
		p.cursors = append(p.cursors, cursor-l.floor)
	}
	if !l.received() {
		p.items, p.mark = p.items[:0], 0
		return p, nil
	}
	// Events come in few ticks. Without room set aside, each snapshot of a ring would allocate when its own turn came.
	const mostRoom = 128
	if room := min(cap(l.items), mostRoom); cap(p.items) < room {
		p.items = make([]T, 0, room)
	}
	p.mark = l.mark - l.floor
	return p, l.copyItems(&p.items, l.items[l.floor:], arena)
}

func (l *events[T]) restore(from any, arena *codec.Arena) error {
	var saved pending[T]
	if p, _ := from.(*pending[T]); p != nil {
		saved = *p
	}
	l.floor, l.mark = 0, saved.mark
	clear(l.cursors)
	copy(l.cursors, saved.cursors)
	for _, r := range l.outsiders {
		r.cursor, r.lag = len(saved.items), 0
	}
	return l.copyItems(&l.items, saved.items, arena)
}

func (l *events[T]) copyItems(dst *[]T, src []T, arena *codec.Arena) error {
	clear(*dst)
	if *dst = grown((*dst)[:0], len(src)); len(src) == 0 {
		return nil
	}
	return l.component.codec.Copy(unsafe.Pointer(&(*dst)[0]), unsafe.Pointer(&src[0]), len(src), arena)
}
