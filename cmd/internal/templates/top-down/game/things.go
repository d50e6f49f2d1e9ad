package game

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/core/scene"
	"github.com/weft-engine/weft/packages/audio"
	"github.com/weft-engine/weft/packages/physics"
	"github.com/weft-engine/weft/systems/transform"
)

// reach is how near the hero must be to touch something, in pixels.
const reach = 10

// Gem is there to be gathered.
type Gem struct{}

type gem struct {
	Entity   archetypes.Entity
	Position *transform.Position `weft:"read"`
	_        archetypes.With[Gem]
}

func gather(heroes *archetypes.Rows[hero], gems *archetypes.Rows[gem], score *Score, sounds *audio.Sounds, c *archetypes.Commands) {
	h, ok := heroes.Single()
	for g := range gems.All() {
		if !ok || h.distance(g.Position) > reach {
			continue
		}
		c.Despawn(g.Entity)
		score.Gems++
		if score.Won = score.Gems >= score.Total; score.Won {
			sounds.Play("sounds/win.wav")
		} else {
			sounds.Play("sounds/pickup.wav")
		}
	}
}

// Slime sits still, and chases a hero who comes near.
type Slime struct {
	Speed float32 `weft:"min=0" doc:"In pixels a second."`
	Sight float32 `weft:"min=0" doc:"From how far it sees the hero, in pixels."`
}

type slime struct {
	Slime     *Slime `weft:"read"`
	Character *physics.Character
	Position  *transform.Position `weft:"read"`
}

// chase goes straight for the hero. Package navigation finds ways around things.
func chase(heroes *archetypes.Rows[hero], slimes *archetypes.Rows[slime], score Score) {
	h, ok := heroes.Single()
	for s := range slimes.All() {
		s.Character.Velocity = geom.Vec2{}
		if ok && !score.Won && h.distance(s.Position) < s.Slime.Sight {
			towards := geom.Vec2(*h.Position).Sub(geom.Vec2(*s.Position)).Normalize()
			s.Character.Velocity = towards.Scale(s.Slime.Speed)
		}
	}
}

func getCaught(heroes *archetypes.Rows[hero], slimes *archetypes.Rows[slime], score Score, scenes *scene.Stack, sounds *audio.Sounds) {
	h, ok := heroes.Single()
	for s := range slimes.All() {
		if ok && !score.Won && !scenes.Busy() && h.distance(s.Position) < reach {
			sounds.Play("sounds/ouch.wav")
			scenes.Restart()
		}
	}
}
