package main

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/actions"
	"github.com/weft-engine/weft/packages/audio"
	"github.com/weft-engine/weft/systems/input"
	"github.com/weft-engine/weft/systems/transform"
)

const (
	seats    = 4
	fullRing = 270
	girth    = 36
)

// Match is who is playing, and how the bout stands.
type Match struct {
	Seats   []Seat  `doc:"One for each player."`
	Ring    float32 `doc:"The ring's radius, which shrinks during a bout."`
	Rest    int     `doc:"The ticks until the next bout."`
	Winner  string  `doc:"Who won the last bout."`
	Options bool    `doc:"Whether the options are open."`
	Touched bool    `doc:"Whether anyone has touched the screen."`
}

// A Seat is a place for a player.
type Seat struct {
	Name    string            `doc:"What the player is called."`
	Wins    int               `doc:"The bouts won since joining."`
	Playing bool              `doc:"Whether someone has joined."`
	Gamepad bool              `doc:"Whether it had a gamepad in the last tick."`
	Body    archetypes.Entity `doc:"Its wrestler."`
}

// A Wrestler is a player in the ring.
type Wrestler struct {
	Player   int       `weft:"min=0,max=3" doc:"Whose it is."`
	Velocity geom.Vec2 `doc:"In units a second."`
	Winded   int       `doc:"The ticks until it can shove again."`
	Fallen   float32   `doc:"How far it has fallen, from 0 to 1."`
}

type wrestler struct {
	*Wrestler
	Position *transform.Position
	Rotation *transform.Rotation
	Scale    *transform.Scale
}

func comeAndGo(in *actions.Reader, devices core.Players[input.State], m *Match, contexts *actions.Contexts, sounds *audio.Sounds, c *archetypes.Commands) {
	m.Touched = m.Touched || devices[0].LastUsed == input.Touchscreen
	for n := range min(seats, len(m.Seats)) {
		seat := &m.Seats[n]
		unplugged := seat.Gamepad && !devices[n].HasGamepad
		seat.Gamepad = devices[n].HasGamepad
		switch {
		case !seat.Playing && in.Player(n).Pressed("join"):
			seat.Playing, seat.Wins, seat.Body = true, 0, enter(c, n)
			contexts.Enable("ring", n)
			sounds.Start(audio.Shot{Sound: sounds.Handle("clap"), Pitch: 1 + float32(n)/8})
		case seat.Playing && (unplugged || in.Player(n).Pressed("leave")):
			seat.Playing = false
			contexts.Disable("ring", n)
			c.Despawn(seat.Body)
		}
	}
}

func steer(t core.Time, in *actions.Reader, all *archetypes.Rows[wrestler], sounds *audio.Sounds) {
	for w := range all.All() {
		player := in.Player(w.Player)
		if lean := player.Vector("move"); w.Fallen == 0 && lean != (geom.Vec2{}) {
			w.Velocity = w.Velocity.Add(lean.Scale(900 * t.Delta))
			w.Rotation.Angle += fmath.WrapAngle(lean.Angle()-w.Rotation.Angle) / 4
		}
		if w.Winded = max(w.Winded-1, 0); w.Winded == 0 && w.Fallen == 0 && player.Pressed("shove") {
			w.Velocity, w.Winded = w.Velocity.Add(geom.Vec2{X: 520}.Rotate(w.Rotation.Angle)), 45
			sounds.Start(audio.Shot{Sound: sounds.Handle("rush"), Vary: 2, Pan: w.Position.X / 400})
		}
		w.Velocity = w.Velocity.Scale(0.95)
		*w.Position = transform.Position(geom.Vec2(*w.Position).Add(w.Velocity.Scale(t.Delta)))
		lunge := float32(max(w.Winded-30, 0)) / 64
		*w.Scale = transform.Scale(geom.Vec2{X: 1 + lunge, Y: 1 - lunge}.Scale(1 - w.Fallen))
	}
}

func bump(m Match, all *archetypes.Rows[wrestler], out *input.Output, sounds *audio.Sounds) {
	for a := range all.All() {
		for _, seat := range m.Seats {
			b, ok := all.Get(seat.Body)
			if !ok || b.Player <= a.Player || a.Fallen+b.Fallen > 0 {
				continue
			}
			from, to := geom.Vec2(*a.Position), geom.Vec2(*b.Position)
			way, overlap := to.Sub(from).Normalize(), 2*girth-to.Sub(from).Length()
			if overlap <= 0 {
				continue
			}
			*a.Position, *b.Position = transform.Position(from.Sub(way.Scale(overlap/2))), transform.Position(to.Add(way.Scale(overlap/2)))
			speed := max(a.Velocity.Sub(b.Velocity).Dot(way), 0)
			a.Velocity, b.Velocity = a.Velocity.Sub(way.Scale(speed)), b.Velocity.Add(way.Scale(speed))
			if force := min(speed/700, 1); force > 0.1 {
				out.Rumble(a.Player, input.Rumble{Weak: force, Seconds: 0.15})
				out.Rumble(b.Player, input.Rumble{Strong: force, Seconds: 0.15})
				sounds.Start(audio.Shot{Sound: sounds.Handle("drum"), Vary: 2, Decibels: 18 * (force - 1), Pan: from.X / 400})
			}
		}
	}
}

func judge(t core.Time, m *Match, all *archetypes.Rows[wrestler], sounds *audio.Sounds, c *archetypes.Commands) {
	playing, standing, last := 0, 0, 0
	for w := range all.All() {
		playing++
		if w.Fallen == 0 && geom.Vec2(*w.Position).Length() <= m.Ring+girth/2 {
			standing, last = standing+1, w.Player
			continue
		}
		if w.Fallen == 0 {
			sounds.Play("fall")
		}
		w.Fallen, w.Rotation.Angle = min(w.Fallen+float32(1.5*t.Delta), 1), w.Rotation.Angle+0.2
	}
	switch {
	case m.Rest > 1:
		m.Rest--
	case m.Rest == 1:
		m.Rest = 0
		for n := range m.Seats {
			if seat := &m.Seats[n]; seat.Playing {
				c.Despawn(seat.Body)
				seat.Body = enter(c, n)
			}
		}
		m.Ring = fullRing
		sounds.Play("clap")
	case standing > 1:
		m.Ring = max(m.Ring-float32(5*t.Delta), 2*girth)
	case playing > standing:
		m.Rest, m.Winner = 120, "Nobody"
		if standing == 1 {
			m.Winner = m.Seats[last].Name
			m.Seats[last].Wins++
			sounds.Play("gong")
		}
	}
}
