package phases_test

import (
	"fmt"
	"log"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/phases"
)

type (
	Height  float32
	Gravity float32
)

func drop(c *archetypes.Commands) { c.Spawn(Height(10)) }

func fall(g Gravity, q *archetypes.Query[struct{ Height []Height }]) {
	for c := range q.Chunks() {
		for i := range c.Height {
			c.Height[i] -= Height(g)
		}
	}
}

type ball struct {
	Height *Height `weft:"read"`
}

func report(tick *phases.Local[int], balls *archetypes.Rows[ball]) {
	tick.Value++
	if b, ok := balls.Single(); ok {
		fmt.Println("tick", tick.Value, "height", *b.Height)
	}
}

func Example() {
	w := archetypes.NewWorld()
	archetypes.SetResource(w, Gravity(2))

	s := phases.NewSchedule(w)
	defer s.Close()
	s.Add(phases.Startup, "game", drop)
	s.Add(phases.Physics, "game", report, phases.After(fall))
	s.Add(phases.Physics, "game", fall, phases.If(func(g Gravity) bool { return g != 0 }))
	if err := s.Build(); err != nil {
		log.Print(err)
		return
	}
	for _, phase := range []phases.Phase{phases.Startup, phases.Physics, phases.Physics} {
		if err := s.Run(phase); err != nil {
			log.Print(err)
			return
		}
	}
	fmt.Print(s.Text())
	// Output:
	// tick 1 height 8
	// tick 2 height 6
	// Startup
	//   game.drop (spawns in turn)
	// Physics
	//   game.fall (conditional)
	//   game.report
	//       after game.fall: asked for with After
}
