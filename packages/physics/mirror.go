package physics

import (
	"cmp"
	"fmt"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/physics/internal/solver"
	"github.com/weft-engine/weft/systems/transform"
)

// A mirror is the system parameter that makes the solver's world match the components. It looks only at the chunks that
// something else has written to, and acts only on the entities in them that differ from their records.
type mirror struct {
	*state
	wanted *Settings

	bodies    *archetypes.Query[changed[archetypes.With[Body], archetypes.With[Body]]]
	colliders *archetypes.Query[changed[archetypes.With[Collider], archetypes.Without[Body]]]
	links     *archetypes.Query[changedJoints]
	free      *archetypes.Query[freeBodies]
	plain     *archetypes.Query[changedPlain]
	rows      *archetypes.Rows[row]
	global    *transform.Global
	children  *archetypes.Sources[transform.Parent]

	positions  *archetypes.Accessor[transform.Position]
	rotations  *archetypes.Accessor[transform.Rotation]
	velocities *archetypes.Accessor[Velocity]
	fitted     *archetypes.Accessor[Joint]
	broke      *archetypes.Sender[JointBroke]
	errors     *archetypes.Errors

	// newBodies is set once one has been made in this run, for which a joint may be waiting.
	newBodies bool
	pieces    []solver.Piece
	differing []archetypes.Entity
	// nested lists the bodies whose place under a parent is to be written, and riders those that go along with a body above.
	nested []nestedBody
	riders []archetypes.Entity
	// written is set, by its number, for each body that has been written in bulk and not yet passed over.
	written []bool
}

// changed is the entities that fit two terms, and what may have changed in them.
type changed[A, B any] struct {
	Entity   []archetypes.Entity
	Position []transform.Position  `weft:"read"`
	Rotation []transform.Rotation  `weft:"read,optional"`
	Scale    []transform.Scale     `weft:"read,optional"`
	Parent   []transform.Parent    `weft:"read,optional"`
	Body     []Body                `weft:"read,optional"`
	Velocity []Velocity            `weft:"read,optional"`
	Gravity  []GravityScale        `weft:"read,optional"`
	Collider []Collider            `weft:"read,optional"`
	Outline  []Outline             `weft:"read,optional"`
	Disabled []archetypes.Disabled `weft:"optional"`

	Moved      archetypes.Changes[transform.Position]
	Turned     archetypes.Changes[transform.Rotation]
	Scaled     archetypes.Changes[transform.Scale]
	Relinked   archetypes.Changes[transform.Parent]
	Retuned    archetypes.Changes[Body]
	Sped       archetypes.Changes[Velocity]
	Reweighted archetypes.Changes[GravityScale]
	Reshaped   archetypes.Changes[Collider]
	Redrawn    archetypes.Changes[Outline]

	_ A
	_ B
}

type changedJoints struct {
	Entity   []archetypes.Entity
	Joint    []Joint               `weft:"read"`
	Disabled []archetypes.Disabled `weft:"optional"`
	_        archetypes.Changed[Joint]
}

type row struct {
	Position *transform.Position  `weft:"read,optional"`
	Rotation *transform.Rotation  `weft:"read,optional"`
	Scale    *transform.Scale     `weft:"read,optional"`
	Parent   *transform.Parent    `weft:"read,optional"`
	Body     *Body                `weft:"read,optional"`
	Velocity *Velocity            `weft:"read,optional"`
	Gravity  *GravityScale        `weft:"read,optional"`
	Collider *Collider            `weft:"read,optional"`
	Outline  *Outline             `weft:"read,optional"`
	Joint    *Joint               `weft:"read,optional"`
	Name     *core.Name           `weft:"read,optional"`
	Disabled *archetypes.Disabled `weft:"optional"`
}

// Bind implements [archetypes.Binder].
func (m *mirror) Bind(s *archetypes.Scope) {
	*m = mirror{
		state: archetypes.Resource[state](s), wanted: archetypes.ReadResource[Settings](s),
		bodies:    archetypes.NewQuery[changed[archetypes.With[Body], archetypes.With[Body]]](s),
		colliders: archetypes.NewQuery[changed[archetypes.With[Collider], archetypes.Without[Body]]](s),
		links:     archetypes.NewQuery[changedJoints](s), plain: archetypes.NewQuery[changedPlain](s), rows: archetypes.NewRows[row](s),
		free:   archetypes.NewQuery[freeBodies](s),
		global: transform.NewGlobal(s), children: archetypes.NewSources[transform.Parent](s),
		positions: archetypes.NewAccessor[transform.Position](s), rotations: archetypes.NewAccessor[transform.Rotation](s),
		velocities: archetypes.NewAccessor[Velocity](s), fitted: archetypes.NewAccessor[Joint](s),
		broke: archetypes.NewSender[JointBroke](s), errors: archetypes.NewErrors(s),
	}
}

// admit lets gameplay's queries find what Startup, a scene or the last tick has added.
func admit(m *mirror) { m.update() }

func (m *mirror) update() {
	if !m.arrivals && len(m.records) == 0 {
		return
	}
	m.arrivals, m.newBodies = false, false
	m.configure()

	for _, e := range m.gone {
		m.refresh(e, false)
	}
	m.differing = m.differing[:0]
	m.checkCarriers()
	compare(m, m.bodies)
	compare(m, m.colliders)
	for _, e := range m.differing {
		m.refresh(e, false)
	}
	m.updateJoints()
	m.gone = m.gone[:0]
	m.world.Weigh()
}

func (m *mirror) configure() {
	s, had := *m.wanted, m.world.Settings()
	if had.Metre != 0 && same(&s, &m.settings, Settings.tamed) {
		return
	}
	m.settings = s
	wanted := solver.Settings{
		Gravity: s.Gravity, Metre: cmp.Or(s.UnitsPerMeter, defaultUnitsPerMeter), Substeps: cmp.Or(s.Substeps, defaultSubsteps), Sleep: s.Sleep,
	}
	err := checkBounds(bounded{"unitsPerMeter", wanted.Metre, 1e-3, 1e4}, bounded{"substeps", float32(wanted.Substeps), 1, 64},
		bounded{"gravity.x", s.Gravity.X, -1e9, 1e9}, bounded{"gravity.y", s.Gravity.Y, -1e9, 1e9})
	if err != nil {
		m.errors.Report(fmt.Errorf("physics.Settings: %w", err))
		wanted = cmp.Or(had, solver.Settings{Metre: defaultUnitsPerMeter, Substeps: defaultSubsteps})
	}
	if wanted.Metre == had.Metre || len(m.records) == 0 {
		m.world.Configure(wanted)
		return
	}
	// Every size and mass depends on the metre, so everything is made again.
	var all []archetypes.Entity
	for i := range m.records {
		r := &m.records[i]
		m.removeBody(r)
		r.seen, all = sight{}, append(all, r.entity)
	}
	m.world.Configure(wanted)
	m.gone = append(m.gone, all...)
}

func at[T any](column []T, i int) *T {
	if column == nil {
		return nil
	}
	return &column[i]
}

func compare[A, B any](m *mirror, q *archetypes.Query[changed[A, B]]) {
	for c := range q.Chunks() {
		redrawn := c.Redrawn.In(0)
		if !redrawn && !c.Moved.In(0) && !c.Turned.In(0) && !c.Scaled.In(0) && !c.Relinked.In(0) && !c.Retuned.In(0) && !c.Sped.In(0) &&
			!c.Reweighted.In(0) && !c.Reshaped.In(0) {
			continue
		}
		for i, e := range c.Entity {
			now := row{
				Position: &c.Position[i], Rotation: at(c.Rotation, i), Scale: at(c.Scale, i), Parent: at(c.Parent, i), Body: at(c.Body, i),
				Velocity: at(c.Velocity, i), Gravity: at(c.Gravity, i), Collider: at(c.Collider, i), Disabled: at(c.Disabled, i),
			}
			r := m.find(e)
			var seen sight
			if now.look(&seen); c.Outline != nil && r != nil && !redrawn {
				seen.outline = r.seen.outline
			} else if c.Outline != nil {
				seen.outline = hashOf(c.Outline[i].Points)
			}
			if r == nil || !same(&seen, &r.seen, sight.tamed) {
				m.differing = append(m.differing, e)
			}
		}
	}
}

func (r *row) stance() stance {
	s := stance{pose: transform.Pose{Scale: geom.Vec2{X: 1, Y: 1}}, hasBody: r.Body != nil, disabled: r.Disabled != nil}
	if r.Position != nil {
		s.pose.Position = geom.Vec2(*r.Position)
	}
	if r.Rotation != nil {
		s.pose.Angle = r.Rotation.Angle
	}
	if r.Scale != nil {
		s.pose.Scale = geom.Vec2(*r.Scale)
	}
	if r.Parent != nil {
		s.parent = r.Parent.Entity
	}
	return s
}

// look fills in all of a zero sight but its outline.
func (r *row) look(s *sight) {
	if s.stance = r.stance(); r.Body != nil {
		if s.body, s.velocity, s.gravity = *r.Body, *r.Velocity, 1; r.Gravity != nil {
			s.gravity = r.Gravity.Scale
		}
	}
	if s.hasCollider = r.Collider != nil; s.hasCollider {
		s.collider = *r.Collider
	}
}

func (m *mirror) metre() float32 { return m.world.Settings().Metre }

func (v Velocity) finite() bool {
	return fmath.Finite(v.X) && fmath.Finite(v.Y) && fmath.Finite(v.Spin)
}
