package main

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/physics"
	"github.com/weft-engine/weft/systems/transform"
)

const (
	matchSeconds = 90
	// These are in ticks.
	beat, countdown, cheering, podium = 24, 3 * beat, 100, 240
)

// A Stage is a part of a match.
type Stage uint8

// The stages. A match that is level when its time is up goes on to the next goal.
const (
	KickOff Stage = iota
	Playing
	Scored
	Over
)

// Names returns each stage's name in files.
func (Stage) Names() []string { return []string{"kickOff", "playing", "scored", "over"} }

// Match is how the game stands.
type Match struct {
	Stage Stage        `doc:"What is going on."`
	Left  int          `doc:"The ticks until the next stage, unless the ball is in play."`
	Count int          `doc:"The number that the countdown has reached, or 0."`
	Clock float32      `doc:"The seconds of play that are left."`
	Score [players]int `doc:"Each player's goals in this match."`
	Hero  int          `weft:"min=0,max=1" doc:"Who has just scored, or won."`
	Goals int          `doc:"The goals of every match so far."`
}

type piece struct {
	Entity   archetypes.Entity
	Piece    *Piece `weft:"read"`
	Rotation *transform.Rotation
	Velocity *physics.Velocity
}

type ball struct {
	Position *transform.Position `weft:"read"`
	Velocity *physics.Velocity   `weft:"read"`
	_        archetypes.With[Ball]
}

func referee(t core.Time, m *Match, balls *archetypes.Rows[ball], pieces *archetypes.Rows[piece], show *flourish, c *archetypes.Commands) {
	if m.Stage == Playing {
		m.Clock = max(m.Clock-t.Delta, 0)
	} else {
		m.Left--
	}
	decided := m.Clock == 0 && m.Score[0] != m.Score[1]
	switch {
	case m.Stage == Playing && !decided:
		for b := range balls.All() {
			for player := range players {
				if b.Position.X*forward(player) > goalLine+ballRadius {
					m.Stage, m.Left, m.Hero = Scored, cheering, player
					m.Score[player]++
					m.Goals++
					show.goal(player, geom.Vec2(*b.Position))
				}
			}
		}
	case m.Left > 0:
		if count := m.Left/beat + 1; m.Stage == KickOff && count != m.Count {
			m.Count = count
			show.sounds.Play("count")
		}
	case m.Stage == KickOff:
		m.Stage, m.Count = Playing, 0
		show.sounds.Play("go")
	case m.Stage != Over && decided:
		m.Stage, m.Left, m.Hero = Over, podium, 0
		if m.Score[1] > m.Score[0] {
			m.Hero = 1
		}
		show.sounds.Play("fanfare")
	default:
		if m.Stage == Over {
			m.Score, m.Clock = [players]int{}, matchSeconds
		}
		m.Stage, m.Left = KickOff, countdown
		for p := range pieces.All() {
			p.Rotation.Angle, *p.Velocity = p.Piece.Angle, physics.Velocity{}
			transform.Teleport(c, p.Entity, transform.Position(p.Piece.Home))
		}
	}
}
