package input

import (
	"iter"
	"strconv"

	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
)

const (
	// MaxGamepads is the most gamepads that are plugged in at once. They are numbered from 0.
	MaxGamepads = 16
	// OnScreen is the number of the gamepad that is drawn on a touchscreen. It is the first player's, and needs no [Live.Connect].
	OnScreen = MaxGamepads
)

const (
	defaultDeadZone = 0.2
	triggerDeadZone = 0.05
	// Few sticks reach the rim in every direction.
	fullTilt = 0.95
	// An analog button comes up lower than it goes down, so that a trembling thumb presses it once.
	downAt, upAt = 0.5, 0.4
)

// A Reading is the position of everything on a gamepad, as the hardware gives it.
type Reading struct {
	Analog
	held buttons
}

// Hold puts a gamepad's button down, or pushes a trigger or a stick all the way.
func (r *Reading) Hold(b Button) {
	if value, sign := r.lane(b); value != nil {
		*value = sign
	} else {
		r.held.add(b)
	}
}

// A Pad describes a gamepad that is plugged in.
type Pad struct {
	Number int
	Name   string
	Player int
}

// Gamepads yields the gamepads that are plugged in.
func (l *Live) Gamepads() iter.Seq[Pad] {
	return func(yield func(Pad) bool) {
		for n := range MaxGamepads {
			if s := &l.router.sources[n]; s.connected && !yield(Pad{n, s.name, s.player}) {
				return
			}
		}
	}
}

// Connect plugs a gamepad in, and gives it to the first of the local players who have the fewest.
// So one that is unplugged and plugged in again goes back to its player. A number that is taken or out of range is ignored.
func (l *Live) Connect(pad int, name string) {
	r := l.router
	if pad < 0 || pad >= MaxGamepads || r.sources[pad].connected {
		return
	}
	var counts [len(r.players)]int
	for p := range l.Gamepads() {
		counts[p.Player]++
	}
	player := 0
	for p := range r.seats {
		if counts[p] < counts[player] {
			player = p
		}
	}
	// Of several that come back, each goes to the player who had it.
	if s := &r.sources[pad]; s.name == name && counts[s.player] == counts[player] {
		player = s.player
	}
	r.sources[pad] = source{name: name, connected: true, player: player}
	r.gather(player)
	r.monitor.Announce("gamepad", strconv.Quote(name)+" is plugged in, for player "+strconv.Itoa(player))
}

// Disconnect unplugs a gamepad, which lets go of all that it held.
func (l *Live) Disconnect(pad int) {
	if r := l.router; r.plugged(pad) {
		r.sources[pad].connected = false
		r.rest(pad)
		r.monitor.Announce("gamepad", strconv.Quote(r.sources[pad].name)+" was unplugged")
	}
}

// Seat gives a gamepad to another of the local players. It reports false if there is no such gamepad or player.
// Call it where events are fed in, or from an interceptor.
func (l *Live) Seat(pad, player int) bool {
	r := l.router
	if !r.plugged(pad) || player < 0 || player >= r.seats {
		return false
	}
	if before := r.sources[pad].player; before != player {
		r.rest(pad)
		r.sources[pad].player = player
		r.gather(before)
		r.gather(player)
	}
	return true
}

func (r *router) plugged(pad int) bool {
	return pad >= 0 && pad < MaxGamepads && r.sources[pad].connected
}

// Read takes the position of a gamepad that is plugged in, or of [OnScreen], which has no dead zone.
func (l *Live) Read(pad int, reading Reading) {
	r := l.router
	if !r.plugged(pad) && pad != OnScreen {
		return
	}
	dead := l.DeadZone
	if pad == OnScreen {
		dead = 0
	} else if !(dead > 0 && dead <= 0.9) {
		dead = defaultDeadZone
	}
	s := &r.sources[pad]
	s.analog = Analog{
		pastDeadZone(reading.LeftStick, dead), pastDeadZone(reading.RightStick, dead),
		stretch(reading.LeftTrigger, triggerDeadZone), stretch(reading.RightTrigger, triggerDeadZone),
	}
	for b := GamepadSouth; b < buttonCount; b++ {
		down := reading.held.has(b)
		if value, sign := s.analog.lane(b); value != nil {
			down = *value*sign >= downAt || *value*sign >= upAt && s.down.has(b)
		}
		if down {
			r.press(pad, b)
		} else {
			r.release(pad, b)
		}
	}
	r.gather(s.player)
}

// pastDeadZone shortens a stick's lean and keeps its direction, so that diagonals do not snap to the axes.
func pastDeadZone(stick geom.Vec2, dead float32) geom.Vec2 {
	length := fmath.Hypot(stick.X, stick.Y)
	if !(length > dead) || !fmath.Finite(length) {
		return geom.Vec2{}
	}
	lean := stretch(length, dead)
	return geom.Vec2{X: stick.X / length * lean, Y: stick.Y / length * lean}
}

func stretch(value, dead float32) float32 {
	if !(value > dead) {
		return 0
	}
	return min((value-dead)/(fullTilt-dead), 1)
}

// gather gives a player, for each stick and trigger, that of the gamepad where it is pushed furthest.
func (r *router) gather(player int) {
	var all Analog
	has := false
	for n := range OnScreen + 1 {
		s := &r.sources[n]
		if s.player != player || !s.connected && n != OnScreen {
			continue
		}
		own := s.analog
		for b := GamepadLeftTrigger; b < buttonCount; b++ {
			if s.down.has(b) && !s.passed.has(b) {
				value, _ := own.lane(b)
				*value = 0
			}
		}
		has = has || s.connected
		all = Analog{
			further(all.LeftStick, own.LeftStick), further(all.RightStick, own.RightStick),
			max(all.LeftTrigger, own.LeftTrigger), max(all.RightTrigger, own.RightTrigger),
		}
	}
	r.change(player, func(s *State) { s.Analog, s.HasGamepad = all, has })
}

func further(a, b geom.Vec2) geom.Vec2 {
	if b.Dot(b) > a.Dot(a) {
		return b
	}
	return a
}
