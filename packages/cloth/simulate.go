package cloth

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/cloth/internal/weave"
	"github.com/weft-engine/weft/systems/transform"
)

type body struct {
	Entity archetypes.Entity
	Rope   *Rope  `weft:"optional"`
	Cloth  *Cloth `weft:"optional"`
	State  *State
}

// A solver works on one rope or cloth after another. It keeps only memory between ticks.
type solver struct {
	sheet     weave.Sheet
	global    *transform.Global
	weather   Weather
	seconds   float32
	obstacles obstacles
}

// A cut is the shape of a rope or a cloth, before the entity's scale.
type cut struct {
	columns, rows            int
	top, bottom, height, pad float32
	held                     Hold
}

func (r *Rope) cut() cut {
	c := cut{columns: 1, rows: cmp.Or(r.Segments, 16) + 1, height: cmp.Or(r.Length, 100), pad: cmp.Or(r.Width, 2) / 2}
	if r.Loose {
		c.held = Nothing
	}
	return c
}

func (c *Cloth) cut() cut {
	width := cmp.Or(c.Width, 64)
	return cut{cmp.Or(c.Columns, 8) + 1, cmp.Or(c.Rows, 8) + 1, cmp.Or(c.TopWidth, width), width, cmp.Or(c.Height, 64), 0, c.Held}
}

var (
	errBoth    = errors.New("it has both a rope and a cloth; give each an entity of its own")
	errCount   = errors.New("it has a negative number of segments, cells or substeps, or more of those or of pins than the limits")
	errNumber  = errors.New("one of its settings or pins, or its transform, is not finite or is beyond ±1e9; or a size or a rate is negative")
	errWeather = errors.New("the weather has a number that is not finite, or is beyond ±1e9")
)

func sane(values ...float32) bool {
	for _, v := range values {
		if !(fmath.Abs(v) <= maxNumber) {
			return false
		}
	}
	return true
}

func (s *solver) simulate(
	t core.Time, weather Weather, bodies *archetypes.Rows[body], colliders *archetypes.Rows[collider], global *transform.Global,
	errs *archetypes.Errors, names *core.Names,
) {
	s.global, s.weather, s.seconds = global, weather, t.Delta
	s.obstacles.gather(colliders, global)
	for b := range bodies.All() {
		var err error
		switch {
		case b.Rope != nil && b.Cloth != nil:
			err = errBoth
		case b.Rope != nil:
			err = s.step(b.Entity, b.Rope.cut(), &b.Rope.Fabric, b.State)
		case b.Cloth != nil:
			err = s.step(b.Entity, b.Cloth.cut(), &b.Cloth.Fabric, b.State)
		}
		if err != nil && !b.State.faulty {
			errs.Report(fmt.Errorf("the rope or cloth of %s: %w", names.Describe(b.Entity), err))
		}
		b.State.faulty = err != nil
	}
}

func (c cut) check(f *Fabric, pose transform.Pose, w Weather) error {
	most := maxCells
	if c.columns == 1 && c.bottom == 0 {
		most = maxSegments
	} else if c.columns < 2 {
		return errCount
	}
	switch {
	case c.rows < 2 || max(c.columns, c.rows) > most+1 || f.Substeps < 0 || f.Substeps > maxSubsteps || len(f.Pins) > maxPins:
		return errCount
	case !sane(c.top, c.bottom, c.height, c.pad, f.Stiffness, f.Drag, f.Damping, f.Flutter, f.Lift, f.Stretch, f.Teleport),
		!sane(pose.Position.X, pose.Position.Y, pose.Angle, pose.Scale.X, pose.Scale.Y),
		min(c.top, c.bottom, c.height, c.pad, f.Drag, f.Damping, f.Stretch, f.Teleport) < 0:
		return errNumber
	case !sane(w.Gravity.X, w.Gravity.Y, w.Wind.X, w.Wind.Y, w.Gusts, w.GustSize):
		return errWeather
	}
	return nil
}

func largerScale(p transform.Pose) float32 { return max(fmath.Abs(p.Scale.X), fmath.Abs(p.Scale.Y)) }

// settleTicks is how long something new with pins of its own hangs unseen, so that it does not appear with a jolt.
const settleTicks = 60

func (s *solver) step(e archetypes.Entity, c cut, f *Fabric, state *State) error {
	pose, _ := s.global.Of(e)
	if err := c.check(f, pose, s.weather); err != nil {
		return err
	}
	sheet, scale, count := &s.sheet, max(largerScale(pose), 1e-6), c.columns*c.rows
	cells := float32(max(c.columns-1, 1))
	sheet.Columns, sheet.Rows, sheet.Top, sheet.Bottom, sheet.Drop = c.columns, c.rows, c.top*scale/cells, c.bottom*scale/cells, c.height*scale/float32(c.rows-1)
	sheet.Drag, sheet.Damping, sheet.Stiffness = cmp.Or(f.Drag, 1.5), cmp.Or(f.Damping, 30), unit(f.Stiffness)
	sheet.Stretch, sheet.Substeps, sheet.Gravity = cmp.Or(f.Stretch, 0.02), cmp.Or(f.Substeps, 8), s.weather.Gravity.Scale(1-f.Lift)
	// The sheet's rest positions have the larger scale in them already.
	flat := transform.Pose{Position: pose.Position, Angle: pose.Angle, Scale: geom.Vec2{X: pose.Scale.X / scale, Y: pose.Scale.Y / scale}}
	if err := s.pin(c.held, f, flat); err != nil {
		return err
	}
	fresh := len(state.Points) != count || state.Columns != c.columns || slices.ContainsFunc(state.Points, lost)
	if fresh || len(state.Velocities) != count || slices.ContainsFunc(state.Velocities, lost) {
		state.Velocities = weave.Resized(state.Velocities, count)
		clear(state.Velocities)
	}
	flipped := c.held != Nothing && c.columns > 1 && mirrored(pose) != mirrored(state.Pose)
	if fresh {
		state.Points, state.Columns = weave.Resized(state.Points, count), c.columns
		for i := range state.Points {
			state.Points[i] = flat.Apply(sheet.Rest(i))
		}
	} else if flipped {
		state.flip(pose)
	}
	sheet.Points, sheet.Velocities, sheet.Mirrored = state.Points, state.Velocities, mirrored(pose)

	size := float32(max(c.top, c.bottom, c.height) * scale)
	far, carried := cmp.Or(f.Teleport, size), fresh || flipped || state.Carry
	for _, pin := range sheet.Pins {
		carried = carried || pin.To.Sub(state.Points[pin.Point]).Length() > far
	}
	if carried {
		sheet.Carry()
		far = 0
	}
	sheet.Colliders = s.obstacles.near(sheet.Colliders[:0], f, geom.Bounds(state.Points).Grow(geom.Vec2{X: size, Y: size}), float32(c.pad*scale), far)
	s.blow(state)
	s.flutter(state, f.Flutter, size)
	if drag := sheet.Drag; fresh && len(f.Pins) > 0 {
		sheet.Drag = max(drag, 6)
		for range settleTicks {
			sheet.Step(1.0 / 60)
		}
		sheet.Drag = drag
	}
	sheet.Step(s.seconds)
	state.Carry, state.Pose, state.Seconds = false, pose, state.Seconds+float64(s.seconds)
	if slices.ContainsFunc(state.Points, lost) || slices.ContainsFunc(state.Velocities, lost) {
		state.Points, state.Velocities = state.Points[:0], state.Velocities[:0]
	}
	return nil
}

// lost reports whether a vector is so long that arithmetic on it could overflow.
func lost(v geom.Vec2) bool { return !(fmath.Abs(v.X)+fmath.Abs(v.Y) < 1e15) }

func mirrored(p transform.Pose) bool { return p.Scale.X < 0 != (p.Scale.Y < 0) }

// flip mirrors the points with their entity. Left where it was, a cape would be twisted, and on the wrong side of its wearer.
func (s *State) flip(to transform.Pose) {
	signs := geom.Vec2{X: 1, Y: -1}
	if to.Scale.X < 0 != (s.Pose.Scale.X < 0) {
		signs = geom.Vec2{X: -1, Y: 1}
	}
	turn := func(v geom.Vec2) geom.Vec2 { return v.Rotate(-s.Pose.Angle).Mul(signs).Rotate(to.Angle) }
	for i, p := range s.Points {
		s.Points[i], s.Velocities[i] = to.Position.Add(turn(p.Sub(s.Pose.Position))), turn(s.Velocities[i])
	}
}

// pin gives the sheet its pins. Those of entities that have gone are removed, since a dump would turn them into points of the world.
func (s *solver) pin(held Hold, f *Fabric, flat transform.Pose) error {
	sheet := &s.sheet
	sheet.Pins = sheet.Pins[:0]
	count, stride := 0, 1
	switch held {
	case Top:
		count = sheet.Columns
	case Left:
		count, stride = sheet.Rows, sheet.Columns
	case Corners:
		count, stride = 2, sheet.Columns-1
	}
	for i := range count {
		sheet.Pins = append(sheet.Pins, weave.Pin{Point: i * stride, To: flat.Apply(sheet.Rest(i * stride)), Edge: held != Corners})
	}
	nearest := func(t float32, count int) int { return int(float32(unit(t)*float32(count-1)) + 0.5) }
	for i := 0; i < len(f.Pins); i++ {
		pin := f.Pins[i]
		if pin.Entity != 0 {
			pose, alive := s.global.Of(pin.Entity)
			if !alive {
				f.Pins, i = slices.Concat(f.Pins[:i], f.Pins[i+1:]), i-1
				continue
			}
			pin.Point = pose.Apply(pin.Point)
		}
		if !sane(pin.Point.X, pin.Point.Y) {
			return errNumber
		}
		point := nearest(pin.V, sheet.Rows)*sheet.Columns + nearest(pin.U, sheet.Columns)
		sheet.Pins = slices.DeleteFunc(sheet.Pins, func(p weave.Pin) bool { return p.Point == point })
		sheet.Pins = append(sheet.Pins, weave.Pin{Point: point, To: pin.Point})
	}
	return nil
}
