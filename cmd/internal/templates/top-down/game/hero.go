package game

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/actions"
	"github.com/weft-engine/weft/packages/physics"
	"github.com/weft-engine/weft/packages/sheets"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/systems/transform"
)

// Hero is the player. Its numbers are in assets/prefabs/hero.prefab.json.
type Hero struct {
	Speed float32 `weft:"min=0" doc:"In pixels a second."`
}

// hero is a view: the components that an entity must have for a system to see it.
type hero struct {
	Hero      *Hero `weft:"read"`
	Character *physics.Character
	Position  *transform.Position `weft:"read"`
}

// distance returns how far the hero is from a place.
func (h hero) distance(to *transform.Position) float32 {
	return geom.Vec2(*to).Sub(geom.Vec2(*h.Position)).Length()
}

// walk is a system. It runs 60 times a second, and its parameters say what it touches.
// The actions that it reads are declared in assets/controls.actions.json. Physics slides the hero along what is in the way.
func walk(in *actions.Reader, heroes *archetypes.Rows[hero]) {
	for h := range heroes.All() {
		h.Character.Velocity = in.Vector("walk").Scale(h.Hero.Speed)
	}
}

type figure struct {
	Animator  *sheets.Animator
	Sprite    *sprite.Sprite
	Character *physics.Character `weft:"read"`
	_         archetypes.With[Hero]
}

// animate picks one of the clips in assets/art/things.sheet.json.
func animate(figures *archetypes.Rows[figure]) {
	for f := range figures.All() {
		switch v := f.Character.Velocity; {
		case v.Length() < 1:
			f.Animator.Clip = "idle"
		case max(v.X, -v.X) >= max(v.Y, -v.Y):
			f.Animator.Clip, f.Sprite.FlipX = "side", v.X < 0
		case v.Y > 0:
			f.Animator.Clip = "up"
		default:
			f.Animator.Clip = "down"
		}
	}
}
