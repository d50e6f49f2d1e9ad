// Package cloth simulates and draws ropes and cloths.
//
// A [Rope] or a [Cloth] hangs from its entity, and from any [Pin]s. Gravity and wind come from the resource [Weather], and
// a [Collider] keeps them out of a circle or a capsule. They are moved by what holds them, and move nothing themselves.
//
// They are simulated at the end of the Animation phase, after skeletons and their sockets, and gameplay can read their [State].
package cloth

import (
	"fmt"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/shapes"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform"
)

// Limits on one rope or cloth. One that passes a limit, or has a number that is not finite, stands still and is not
// drawn, and is reported once.
const (
	// maxSegments is the most in a rope.
	maxSegments = 1024
	// maxCells is the most along each side of a cloth.
	maxCells = 128
	// maxPins is the most pins.
	maxPins = 64
	// maxSubsteps is the most in a tick.
	maxSubsteps = 64
	// maxNumber bounds the size of every setting.
	maxNumber = 1e9
)

// Package adds ropes and cloths.
type Package struct{}

// Info names the package and what it stands on.
func (Package) Info() core.Info {
	return core.Info{Name: "cloth", Needs: []core.Package{shapes.Package{}}}
}

// Register adds the components, the weather, the commands, the system "cloth.simulate", and drawing.
func (Package) Register(r *core.Registrar) {
	core.Resource(r, Weather{Gravity: geom.Vec2{Y: -980}, Gusts: 0.5}, core.Doc("The gravity and the wind that ropes and cloths feel."))
	core.Component[Rope](r, core.Doc("A rope that hangs from its entity."))
	core.Component[Cloth](r, core.Doc("A rectangle of cloth that hangs from its entity."))
	core.Component[State](r, core.Doc("Where the points of a rope or a cloth are."))
	core.Component[Collider](r, core.Doc("Keeps ropes and cloths out of a circle or a capsule."))
	core.Component[sweep](r, core.Named("Sweep"), core.Doc("Where a collider was in the last tick."), core.Hidden())
	core.Component[picture](r, core.Named("Picture"), core.Doc("How a rope or a cloth is being drawn."), core.Presentation(), core.Hidden())
	core.Component[standIn](r, core.Named("StandIn"), core.Doc("Marks the shape that draws a rope or a cloth."), core.Presentation(), core.Hidden())
	core.Require[Rope, State](r)
	core.Require[Cloth, State](r)
	core.Require[State, transform.Position](r)
	core.Require[State, picture](r)
	core.Require[Collider, transform.Position](r)
	core.Require[Collider, sweep](r)

	r.System(phases.Animation, new(solver).simulate, phases.Last(), phases.Previewed())
	r.BeforeBlend(remember)
	r.System(phases.PreRender, new(painter).paint)
	render.Measure(r, measure)

	r.Command("pin", "Pins a point of a rope or a cloth, in place of any pin with the same u and v.", pinCommand)
	r.Command("unpin", "Removes the pins with a u and v.", unpinCommand)
	r.Command("push", "Adds to the velocity of every point.", pushCommand)
	r.Command("carry", "Takes the next move of whatever holds a rope or a cloth as a teleport, however short.", carryCommand)
	r.Command("point", "Returns where a point of a rope or a cloth is in the world.", pointCommand)
}

type controls struct {
	Rope  *Rope  `weft:"optional"`
	Cloth *Cloth `weft:"optional"`
	State *State
}

// controlled is the parameter of the commands that change a rope or a cloth.
type controlled struct {
	*archetypes.Rows[controls]
	names core.Names
}

func (c *controlled) Bind(s *archetypes.Scope) {
	c.Rows = archetypes.NewRows[controls](s)
	c.names.Bind(s)
}

func control(rows *controlled, e archetypes.Entity, change func(*Fabric, *State)) error {
	switch row, _ := rows.Get(e); {
	case row.Rope != nil:
		change(&row.Rope.Fabric, row.State)
	case row.Cloth != nil:
		change(&row.Cloth.Fabric, row.State)
	default:
		return fmt.Errorf("%s has no cloth.Rope or cloth.Cloth", rows.names.Describe(e))
	}
	return nil
}

type pointArgs struct {
	Entity archetypes.Entity `doc:"The rope or cloth."`
	U      float32           `weft:"min=0,max=1" doc:"Across a cloth, from its left."`
	V      float32           `weft:"min=0,max=1" doc:"Along a rope, or down a cloth."`
}

type pinArgs struct {
	pointArgs
	To    archetypes.Entity `doc:"The entity that holds it, or none."`
	Point geom.Vec2         `doc:"In that entity's space, or with none, in the world."`
}

func without(pins []Pin, at pointArgs) []Pin {
	return slices.DeleteFunc(slices.Clone(pins), func(p Pin) bool { return p.U == at.U && p.V == at.V })
}

func pinCommand(args pinArgs, rows *controlled) error {
	return control(rows, args.Entity, func(f *Fabric, _ *State) {
		f.Pins = append(without(f.Pins, args.pointArgs), Pin{args.U, args.V, args.To, args.Point})
	})
}

func unpinCommand(args pointArgs, rows *controlled) error {
	return control(rows, args.Entity, func(f *Fabric, _ *State) { f.Pins = without(f.Pins, args) })
}

type pushArgs struct {
	Entity archetypes.Entity `doc:"The rope or cloth."`
	By     geom.Vec2         `doc:"Units a second."`
}

func pushCommand(args pushArgs, rows *controlled) error {
	return control(rows, args.Entity, func(_ *Fabric, s *State) {
		for i, v := range s.Velocities {
			s.Velocities[i] = v.Add(args.By)
		}
	})
}

type carryArgs struct {
	Entity archetypes.Entity `doc:"The rope or cloth."`
}

func carryCommand(args carryArgs, rows *controlled) error {
	return control(rows, args.Entity, func(_ *Fabric, s *State) { s.Carry = true })
}

func pointCommand(args pointArgs, states *archetypes.Reader[State], names *core.Names) (geom.Vec2, error) {
	s, _ := states.Get(args.Entity)
	point, ok := s.At(args.U, args.V)
	if !ok {
		return point, fmt.Errorf("%s has no cloth.Rope or cloth.Cloth, or that has yet to have a tick", names.Describe(args.Entity))
	}
	return point, nil
}
