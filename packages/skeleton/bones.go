package skeleton

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/systems/transform"
)

// A Place is where a bone is in the world.
type Place struct {
	Position geom.Vec2 `doc:"Its start."`
	Tip      geom.Vec2 `doc:"Its far end."`
	Angle    float32   `doc:"The way that it points, in radians, however it is mirrored."`
}

// Bones is the system parameter that reads skeletons' bones, as the last Animation phase left them, on the entities'
// present transforms. Before a skeleton's first, they are at rest.
type Bones struct {
	rows   *archetypes.Rows[boned]
	rigs   Rigs
	global transform.Global
}

type boned struct {
	Skeleton *Skeleton `weft:"read"`
	Posture  *posture  `weft:"read"`
}

// NewBones returns a Bones for use outside a system.
func NewBones(w *archetypes.World) *Bones {
	return &Bones{archetypes.NewRows[boned](w), *assets.NewOf[Rig](w), *transform.NewGlobal(w)}
}

// Bind implements [archetypes.Binder].
func (b *Bones) Bind(s *archetypes.Scope) {
	b.rows = archetypes.NewRows[boned](s)
	b.rigs.Bind(s)
	b.global.Bind(s)
}

func (b *Bones) rig(e archetypes.Entity) (boned, *Rig) {
	row, has := b.rows.Get(e)
	if !has {
		return row, nil
	}
	return row, b.rigs.Get(row.Skeleton.Rig)
}

// Of returns a bone's place. It reports false if e has no skeleton or is disabled, its rig has not loaded, or that has no such bone.
func (b *Bones) Of(e archetypes.Entity, bone string) (Place, bool) {
	row, rig := b.rig(e)
	if rig == nil {
		return Place{}, false
	}
	i, known := rig.index[bone]
	if !known {
		return Place{}, false
	}
	world, _ := b.global.Of(e)
	pose := row.Posture.bone(rig, i)
	way := geom.Vec2{X: pose.Scale.X}.Rotate(pose.Angle).Mul(world.Scale).Rotate(world.Angle)
	start := world.Apply(pose.Position)
	return Place{start, start.Add(way.Scale(rig.tree[i].Length)), way.Angle()}, true
}

// Socket keeps its entity on a bone of its parent's skeleton, by setting its position, rotation and scale at the end of
// each tick. An unknown bone, or a parent with no skeleton, is reported once. With no parent, it does nothing.
type Socket struct {
	Bone   string    `doc:"The bone to follow."`
	Offset geom.Vec2 `doc:"In the bone's space: X is along it."`
	Angle  float32   `doc:"Radians from the bone."`
	Scale  geom.Vec2 `doc:"Multiplies the bone's. Zero along an axis means 1."`
	// faulty is set from a report until the bone is found.
	faulty bool
}

type socketed struct {
	Entity   []archetypes.Entity
	Parent   []transform.Parent `weft:"read"`
	Socket   []Socket
	Position []transform.Position
	Rotation []transform.Rotation
	Scale    []transform.Scale
}

var errNoSkeleton = errors.New("has no skeleton.Skeleton")

func attach(
	q *archetypes.Query[socketed], skeletons *archetypes.Reader[Skeleton], postures *archetypes.Reader[posture], rigs *Rigs,
	errs *archetypes.Errors, names *core.Names,
) {
	for c := range q.Chunks() {
		for i := range c.Socket {
			s, parent := &c.Socket[i], c.Parent[i].Entity
			skeleton, has := skeletons.Get(parent)
			rig := rigs.Get(skeleton.Rig)
			if rig == nil {
				if !has && parent != 0 && !s.faulty {
					s.faulty = true
					errs.Report(fmt.Errorf("the socket of %s: its parent, %s, %w", names.Describe(c.Entity[i]), names.Describe(parent), errNoSkeleton))
				}
				continue
			}
			bone, known := rig.index[s.Bone]
			if !known && !s.faulty {
				errs.Report(fmt.Errorf("the socket of %s: %s: %w", names.Describe(c.Entity[i]), rigs.Path(skeleton.Rig), unknown("bone", s.Bone, rig.names)))
			}
			if s.faulty = !known; known {
				at, _ := postures.Get(parent)
				scale := geom.Vec2{X: cmp.Or(s.Scale.X, 1), Y: cmp.Or(s.Scale.Y, 1)}
				pose := at.bone(rig, bone).Child(transform.Pose{Position: s.Offset, Angle: s.Angle, Scale: scale})
				c.Position[i], c.Rotation[i].Angle, c.Scale[i] = transform.Position(pose.Position), pose.Angle, transform.Scale(pose.Scale)
			}
		}
	}
}
