package game

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/shapes"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/input"
	"github.com/weft-engine/weft/systems/motion"
	"github.com/weft-engine/weft/systems/spatial"
	"github.com/weft-engine/weft/systems/states"
	"github.com/weft-engine/weft/systems/transform"
)

// Tower is a component.
type Tower struct {
	Range  float32 `weft:"min=0" doc:"How far it shoots."`
	Reload float32 `doc:"The seconds until it can shoot again."`
}

func registerTowers(r *core.Registrar) {
	core.Component[Tower](r, core.Doc("Shoots at creeps."))
	spatial.Track[Tower](r, 40)
	spatial.Track[Creep](r, 120)
	r.System(phases.ScriptExec, place, states.In(Playing))
	r.System(phases.ScriptExec, shoot, states.In(Playing))
}

func place(in input.State, s *Siege, towers *spatial.Index[Tower], c *archetypes.Commands) {
	const price = 40
	if !in.Pressed(input.MouseLeft) || !in.HasPointer || s.Gold < price || onRoad(in.Pointer) {
		return
	}
	for range towers.Current().Near(in.Pointer, 36) {
		return
	}
	s.Gold -= price
	c.Spawn(
		Tower{Range: 120}, states.During[Screen]{State: Playing}, transform.Position(in.Pointer),
		shapes.Path{Data: "M-13-16H13V6H17V18H9V12H4V18H-4V12H-9V18H-17V6H-13z", Fill: shapes.Paint{Color: render.RGB(214, 222, 235)}},
	)
}

func onRoad(p geom.Vec2) bool {
	for i, to := range road[1:] {
		along := to.Sub(road[i])
		nearest := road[i].Lerp(to, fmath.Clamp(p.Sub(road[i]).Dot(along)/along.LengthSquared(), 0, 1))
		if p.Sub(nearest).Length() < 36 {
			return true
		}
	}
	return false
}

type armed struct {
	Tower    *Tower
	Position *transform.Position `weft:"read"`
}

type victim struct{ Creep *Creep }

func shoot(t core.Time, s *Siege, towers *archetypes.Rows[armed], index *spatial.Index[Creep], victims *archetypes.Rows[victim], c *archetypes.Commands) {
	grid := index.Current()
	for e := range towers.All() {
		e.Tower.Reload -= t.Delta
		from := geom.Vec2(*e.Position)
		for near := range grid.Near(from, e.Tower.Range) {
			v, ok := victims.Get(near.Entity)
			if !ok || v.Creep.Health <= 0 || e.Tower.Reload > 0 {
				continue
			}
			e.Tower.Reload = 0.4
			c.Spawn(shapes.Line{Points: []geom.Vec2{from, near.Position}, Width: 3, Color: render.RGB(255, 230, 140)}, motion.Lifetime{Seconds: 0.1})
			if v.Creep.Health--; v.Creep.Health == 0 {
				s.Gold += 8
				c.Despawn(near.Entity)
			}
		}
	}
}
