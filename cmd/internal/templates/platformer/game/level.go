package game

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/scene"
	"github.com/weft-engine/weft/packages/actions"
	"github.com/weft-engine/weft/packages/camera"
	"github.com/weft-engine/weft/packages/camera/sidescroller"
	"github.com/weft-engine/weft/packages/tilemap"
)

// Score is a resource: there is one, and any system can ask for it. assets/hud.gui shows it.
type Score struct {
	Coins int  `doc:"How many the hero has."`
	Total int  `doc:"How many the level had."`
	Won   bool `doc:"Whether the game is over."`
}

func begin(scenes *scene.Stack) { scenes.Replace(scenes.Handle("main.scene.json")) }

func restart(in *actions.Reader, scenes *scene.Stack) {
	if in.Pressed("restart") {
		scenes.Restart()
	}
}

// newcomer is a hero whom the map has just spawned.
type newcomer struct {
	Entity archetypes.Entity
	_      archetypes.Added[Hero]
}

type view struct {
	Camera *sidescroller.Camera
	Bounds *camera.Bounds
}

// enter has the camera follow the hero and stay within the map, and starts the score.
func enter(heroes *archetypes.Rows[newcomer], views *archetypes.Rows[view], coins *archetypes.Rows[coin],
	names *core.Names, maps *tilemap.Reader, score *Score) {
	for h := range heroes.All() {
		*score = Score{Total: coins.Count()}
		entity, _ := names.Find("level")
		level, loaded := maps.Of(entity)
		if v, ok := views.Single(); ok && loaded {
			edges := level.Bounds()
			v.Camera.Target, v.Bounds.Min, v.Bounds.Max = h.Entity, edges.Min, edges.Max
		}
	}
}
