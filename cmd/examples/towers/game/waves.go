package game

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/packages/tables"
	"github.com/weft-engine/weft/packages/ui"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/motion"
	"github.com/weft-engine/weft/systems/states"
	"github.com/weft-engine/weft/systems/transform"
)

// Wave is a row of waves.csv.
type Wave struct {
	Count, Health int     `weft:"min=1" table:"required"`
	Speed, Gap    float32 `weft:"min=0"`
	Color         core.Color
}

// Creep is a component.
type Creep struct {
	Health int `doc:"The hits that it can still take."`
}

// Siege is a resource: the world has one.
type Siege struct {
	Gold  int     `doc:"What there is to spend."`
	Lives int     `doc:"How many creeps may yet get through."`
	Wave  int     `weft:"min=1" doc:"Which wave this is, from 1."`
	Sent  int     `doc:"How many of its creeps have set out."`
	Wait  float32 `doc:"The seconds until the next one does."`
}

func registerWaves(r *core.Registrar) {
	tables.Register(r, "waves.csv", Wave{Speed: 90, Gap: 0.8})
	core.Component[Creep](r, core.Doc("Walks the road."))
	core.Resource(r, Siege{Wave: 1}, core.Doc("How the game stands."))
	states.OnEnter(r, Playing, begin)
	r.System(phases.ScriptExec, send, states.In(Playing))
	r.System(phases.PostPhysics, arrive, states.In(Playing))
}

func begin(s *Siege, c *archetypes.Commands) {
	*s = Siege{Gold: 100, Lives: 5, Wave: 1}
	c.Spawn(ui.Show("hud.gui"), states.During[Screen]{State: Playing})
}

type creeps struct{ _ archetypes.With[Creep] }

func send(t core.Time, s *Siege, table *tables.Of[Wave], alive *archetypes.Query[creeps], screen *states.Machine[Screen], c *archetypes.Commands) {
	waves := table.Table().Rows()
	s.Wait -= t.Delta
	switch {
	case s.Wave > len(waves):
		screen.Go(Won)
	case s.Wait > 0:
	case s.Sent < waves[s.Wave-1].Count:
		wave := waves[s.Wave-1]
		s.Sent, s.Wait = s.Sent+1, wave.Gap
		c.Spawn(
			Creep{Health: wave.Health}, states.During[Screen]{State: Playing},
			transform.Position(road[0]), motion.Patrol{Points: road, Absolute: true, Speed: wave.Speed, Repeat: motion.Once},
			sprite.Sprite{Width: 20, Height: 20}, sprite.Tint{Color: wave.Color},
		)
	case alive.Count() == 0:
		s.Wave, s.Sent, s.Wait = s.Wave+1, 0, 2
	}
}

func arrive(arrivals *archetypes.Receiver[motion.Arrived], s *Siege, screen *states.Machine[Screen], c *archetypes.Commands) {
	for _, arrival := range arrivals.Read() {
		if arrival.Done {
			c.Despawn(arrival.Entity)
			s.Lives--
		}
	}
	if s.Lives <= 0 {
		screen.Go(Lost)
	}
}
