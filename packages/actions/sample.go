package actions

import (
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/systems/input"
)

// State is one player's input record. Systems read it through [Reader].
type State struct {
	Active []Active `doc:"The actions and axes that are not at rest."`
}

// Active is an action or an axis in one tick.
type Active struct {
	Name     string    `doc:"Which one."`
	Value    geom.Vec2 `doc:"An axis's direction, or in X how hard an action is pressed."`
	Down     bool      `doc:"Whether the action was held at any time in the tick."`
	Pressed  bool      `doc:"Whether it began."`
	Released bool      `doc:"Whether it ended."`
}

// controls turns buttons into actions.
type controls struct {
	live     *input.Live
	switches *Contexts
	saved    *Bindings
	time     *core.Time
	monitor  core.Monitor
	// declared has the contexts from Go, and catalog those from the file too.
	declared []Context
	catalog  *catalog

	// applied has the player's settings as the live input was last given them.
	applied  Bindings
	listener listener
	mistakes mistakes
}

// progress is one player's action, from tick to tick.
type progress struct {
	held  bool
	value float32
	// script is what --input is doing with it.
	script struct {
		value             float32
		pressed, released bool
	}
}

// grip sums up an action's buttons in one tick.
type grip struct {
	value float32
	// A steady button has been held since the tick before.
	held, steady, pressed, released bool
}

func (g *grip) add(value float32, held, pressed, released bool) {
	*g = grip{max(g.value, value), g.held || held, g.steady || held && !pressed, g.pressed || pressed, g.released || released}
}

// Sample implements core.InputSource.
func (c *controls) Sample(player int, record *State) {
	if player == 0 {
		c.applySettings()
		c.listener.age()
	}
	devices := [...]input.State{input.Keyboard: c.live.Sampled(0), input.Gamepad: c.live.Sampled(player)}
	var taken [256]bool
	blocked := false
	first, _ := c.monitor.Seats()
	record.Active = record.Active[:0]
	for i := len(c.catalog.contexts) - 1; i >= 0; i-- {
		g := &c.catalog.contexts[i]
		on := !blocked && c.switches.on(&g.Context, (first+player)%core.MaxPlayers)
		for _, a := range g.actions {
			p, now := &a.players[player], grip{}
			if on {
				now.add(p.script.value, p.script.value >= 0.5, p.script.pressed, p.script.released)
				for _, b := range c.buttons(a, player) {
					if s := &devices[b.Device()]; !taken[b] {
						now.add(s.Value(b), s.Held(b), s.Pressed(b), s.Released(b))
					}
				}
			}
			record.add(p.advance(a.name, now))
		}
		for _, x := range g.axes {
			record.add(Active{Name: x.name, Value: x.direction(player)})
		}
		for j := 0; on && i > 0 && j < len(g.actions); j++ {
			for _, b := range c.buttons(g.actions[j], player) {
				taken[b] = true
			}
		}
		blocked = blocked || on && g.Blocks
	}
}

// Predict implements core.InputPredictor.
func (*controls) Predict(record *State) {
	last := record.Active
	record.Active = last[:0]
	for _, a := range last {
		if a.Released {
			a.Down, a.Value = false, geom.Vec2{}
		}
		a.Pressed, a.Released = false, false
		record.add(a)
	}
}

// applySettings passes on only what the player has changed, so that the game's own choices stand until then.
func (c *controls) applySettings() {
	if c.applied.DeadZone != c.saved.DeadZone {
		c.live.DeadZone, c.applied.DeadZone = c.saved.DeadZone, c.saved.DeadZone
	}
	if c.applied.NoRumble != c.saved.NoRumble {
		c.live.NoRumble, c.applied.NoRumble = c.saved.NoRumble, c.saved.NoRumble
	}
}

func (s *State) add(a Active) {
	if a.Down || a.Released || a.Value != (geom.Vec2{}) {
		s.Active = append(s.Active, a)
	}
}

// advance makes the buttons one: a second that joins the first is no new press.
func (p *progress) advance(name string, now grip) Active {
	a := Active{
		Name: name, Value: geom.Vec2{X: now.value}, Down: now.held || now.pressed, Pressed: now.pressed && !now.steady,
		Released: (p.held || now.pressed) && !now.steady && (now.released || !now.held),
	}
	p.held, p.value, p.script.pressed, p.script.released = now.held, now.value, false, false
	return a
}

func (x *composite) direction(player int) geom.Vec2 {
	var sides [4]float32
	for i, a := range x.parts {
		if a != nil {
			sides[i] = a.players[player].value
		}
	}
	v := geom.Vec2{X: sides[1] - sides[0], Y: sides[3] - sides[2]}
	if length := fmath.Hypot(v.X, v.Y); length > 1 {
		return geom.Vec2{X: v.X / length, Y: v.Y / length}
	}
	return v
}
