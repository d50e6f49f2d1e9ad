package audio

import (
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/actions"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/input"
	"github.com/weft-engine/weft/systems/transform"
)

// A stage is all that presentation reads of the world in order to be heard.
type stage struct {
	world   *archetypes.World
	errors  *archetypes.Errors
	sounds  assets.Of[Sound]
	global  transform.Global
	blended transform.Blended
	// exact makes it show the last tick unblended, and wait for sounds to load.
	exact bool

	time    *core.Time
	pace    *core.Pace
	players *core.Players[input.State]
	// actions is nil in a game without them.
	actions *core.Players[actions.State]
	mix     *Mix
	music   *Music
	volumes *Volumes
	status  *Status

	sources   *archetypes.Rows[shown[Source]]
	zones     *archetypes.Rows[shown[Zone]]
	listeners *archetypes.Rows[shown[Listener]]
	cameras   *archetypes.Rows[shown[render.Camera]]
}

type shown[T any] struct {
	Entity       archetypes.Entity
	Value        *T                       `weft:"read"`
	Presentation *archetypes.Presentation `weft:"optional"`
}

// Bind implements [archetypes.Binder].
func (s *stage) Bind(scope *archetypes.Scope) {
	*s = stage{
		world: scope.World(), errors: archetypes.NewErrors(scope), status: archetypes.Resource[Status](scope),
		time: archetypes.ReadResource[core.Time](scope), pace: archetypes.ReadResource[core.Pace](scope),
		mix: archetypes.ReadResource[Mix](scope), music: archetypes.ReadResource[Music](scope),
		volumes: archetypes.ReadResource[Volumes](scope), players: archetypes.ReadResource[core.Players[input.State]](scope),
		sources: archetypes.NewRows[shown[Source]](scope), zones: archetypes.NewRows[shown[Zone]](scope),
		listeners: archetypes.NewRows[shown[Listener]](scope), cameras: archetypes.NewRows[shown[render.Camera]](scope),
	}
	s.actions = archetypes.Resource[core.Players[actions.State]](s.world)
	archetypes.Resource[desk](scope)
	s.sounds.Bind(scope)
	s.global.Bind(scope)
	s.blended.Bind(scope)
}

func (s *stage) pose(e archetypes.Entity) (transform.Pose, bool) {
	if s.exact {
		return s.global.Of(e)
	}
	return s.blended.Of(e)
}

// sound returns nil for one that has failed or is on its way.
func (s *stage) sound(h Handle) *Sound {
	sound := s.sounds.Get(h)
	if sound == nil && h != 0 && s.exact {
		sound, _ = s.sounds.Wait(h) // The library reports it.
	}
	return sound
}

func (s *stage) ears() ears {
	var chosen archetypes.Entity
	var l Listener
	consider := func(e archetypes.Entity, other Listener) {
		if chosen == 0 || other.Priority > l.Priority || other.Priority == l.Priority && e.Index() < chosen.Index() {
			chosen, l = e, other
		}
	}
	for row := range s.listeners.All() {
		consider(row.Entity, *row.Value)
	}
	if chosen == 0 {
		for row := range s.cameras.All() {
			consider(row.Entity, Listener{Turns: true, Priority: row.Value.Priority})
		}
	}
	e := ears{right: geom.Vec2{X: 1}, width: 400}
	if width := positive(l.Width); width > 0 {
		e.width = width
	}
	pose, _ := s.pose(chosen)
	if e.at = pose.Position; l.Turns && fmath.Finite(pose.Angle) {
		e.right.Y, e.right.X = fmath.SinCos(pose.Angle)
	}
	return e
}

// touched reports whether any player has a hand on the controls in this tick.
func (s *stage) touched() bool {
	for i := range s.players {
		for b := range 256 {
			if s.players[i].Value(input.Button(b)) > 0 {
				return true
			}
		}
		// A script, or a stick on the screen, presses no button.
		if s.actions != nil && slices.ContainsFunc(s.actions[i].Active, func(a actions.Active) bool { return a.Down || a.Value != geom.Vec2{} }) {
			return true
		}
	}
	return false
}
