package input

import (
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
)

// A router takes each source's events past the interceptors to its player.
type router struct {
	interceptors []interceptor
	sources      [sourceCount]source
	players      [core.MaxPlayers]player
	// seats is the number of local players.
	seats        int
	pixel, world geom.Vec2
	fingers      []finger
	requests     requests
	monitor      core.Monitor
	labels       [256]string
}

// The sources after the gamepads.
const (
	keyboard = OnScreen + 1 + iota
	touchscreen
	sourceCount
)

// A source is something with buttons.
type source struct {
	// down has what is held, and passed the part of that which no interceptor took.
	down, passed buttons
	player       int

	name      string
	connected bool
	analog    Analog
}

type player struct {
	// pending collects what the next tick and the next frame will see, and seen has what the last ones did.
	pending, seen [2]State
}

const (
	forTick = iota
	forFrame
)

func (r *router) change(player int, fn func(*State)) {
	p := &r.players[player]
	fn(&p.pending[forTick])
	fn(&p.pending[forFrame])
}

func (r *router) press(from int, b Button) {
	s := &r.sources[from]
	if !b.valid() || s.down.has(b) {
		return
	}
	s.down.add(b)
	device := b.Device()
	if from == OnScreen || from == touchscreen {
		device = Touchscreen
	}
	r.change(s.player, func(state *State) { state.LastUsed = device })
	// A finger has been offered already, as a touch.
	if from != touchscreen && r.offer(Event{Kind: ButtonPressed, Button: b, Player: s.player}) || !s.down.has(b) {
		return
	}
	s.passed.add(b)
	r.change(s.player, func(state *State) {
		if !state.held.has(b) {
			state.held.add(b)
			state.pressed.add(b)
		}
	})
}

func (r *router) release(from int, b Button) {
	s := &r.sources[from]
	if !s.down.has(b) {
		return
	}
	s.down.remove(b)
	s.passed.remove(b)
	if from != touchscreen {
		r.offer(Event{Kind: ButtonReleased, Button: b, Player: s.player})
	}
	for i := range r.sources {
		if other := &r.sources[i]; other.player == s.player && other.passed.has(b) {
			return
		}
	}
	r.change(s.player, func(state *State) {
		if state.held.has(b) {
			state.held.remove(b)
			state.released.add(b)
		}
	})
}

// rest lets go of all that a source holds.
func (r *router) rest(from int) {
	for b := range buttonCount {
		r.release(from, b)
	}
	r.sources[from].analog = Analog{}
	r.gather(r.sources[from].player)
}

// Sample implements core.InputSource.
func (r *router) Sample(player int, record *State) {
	p := &r.players[player]
	p.seen[forTick] = p.pending[forTick].take()
	*record = p.seen[forTick]
}

// Predict implements core.InputPredictor.
func (*router) Predict(record *State) { record.take() }

func beginFrame(l *Live) {
	for i := range l.router.seats {
		p := &l.router.players[i]
		p.seen[forFrame] = p.pending[forFrame].take()
	}
	l.State = l.router.players[0].seen[forFrame]
}
