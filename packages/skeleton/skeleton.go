package skeleton

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/packages/skeleton/internal/bones"
	"github.com/weft-engine/weft/packages/skeleton/internal/reach"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform"
)

// Skeleton shows a rig at its entity's transform, as one thing in the drawing order. It brings an [Animator] and [Goals].
// Until the rig has loaded, nothing is drawn and no clip advances. To face the other way, give the entity a negative scale.
type Skeleton struct {
	Rig      Handle          `doc:"The bones, attachments and clips."`
	Show     []string        `doc:"Attachments to draw although the rig hides them."`
	Hide     []string        `doc:"Attachments to leave out."`
	Color    render.Color    `doc:"Multiplies every attachment. All zeros means white."`
	Material render.Material `doc:"A built-in material or a file; none is default_sprite."`
	Z        float32         `doc:"The place in the drawing order; higher is in front."`
	YSort    bool            `doc:"Sorts by the entity's height among things at the same z; lower is in front."`
	Hidden   bool            `doc:"Draws nothing. The bones still move."`
}

// A posture is saved in scenes, so that gameplay reads the same bones in the first tick after a dump is loaded.
type posture struct {
	Bones  []transform.Pose `weft:"readonly" doc:"In the entity's space, each parent before its children."`
	Swings []swing          `weft:"readonly" doc:"One for each jiggle."`
	// faulty is set from a report until all is right again.
	faulty bool
}

type posed struct {
	Entity   []archetypes.Entity
	Skeleton []Skeleton `weft:"read"`
	Goals    []Goals
	Animator []Animator
	Posture  []posture
}

// A poser works on one skeleton after another. It keeps only memory between them.
type poser struct {
	global   *transform.Global
	cues     *archetypes.Sender[Cue]
	finishes *archetypes.Sender[Finished]
	seconds  float32

	entity archetypes.Entity
	rig    *Rig
	// world is the entity's pose, if the skeleton needs it.
	world   bones.Frame
	sums    []bones.Sum
	offsets []bones.Offset
	frames  []bones.Frame
	links   [maxChain]reach.Link
	// faulty is set by the first thing that is wrong, and fault describes it unless the skeleton was faulty before.
	faulty, wasFaulty bool
	fault             error
}

func resized[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

func (p *poser) animate(
	t core.Time, q *archetypes.Query[posed], rigs *Rigs, global *transform.Global,
	cues *archetypes.Sender[Cue], finishes *archetypes.Sender[Finished], errs *archetypes.Errors, names *core.Names,
) {
	p.global, p.cues, p.finishes, p.seconds, p.rig = global, cues, finishes, t.Delta, nil
	var handle Handle
	for c := range q.Chunks() {
		for i := range c.Skeleton {
			if c.Skeleton[i].Rig != handle {
				handle = c.Skeleton[i].Rig
				p.rig = rigs.Get(handle)
			}
			if p.rig == nil {
				continue
			}
			at := &c.Posture[i]
			p.entity, p.faulty, p.wasFaulty, p.fault = c.Entity[i], false, at.faulty, nil
			p.forget(&c.Goals[i])
			p.pose(&c.Animator[i], c.Goals[i].List, at)
			if at.faulty = p.faulty; p.fault != nil {
				errs.Report(fmt.Errorf("%s: %s: %w", names.Describe(p.entity), rigs.Path(handle), p.fault))
			}
		}
	}
}

// fail notes that something is wrong, and reports whether that is news, for which the caller then sets the fault.
func (p *poser) fail() (news bool) {
	news, p.faulty = !p.faulty && !p.wasFaulty, true
	return news
}

func (p *poser) pose(a *Animator, goals []Goal, at *posture) {
	tree := p.rig.tree
	p.sums, p.offsets, p.frames = resized(p.sums, len(tree)), resized(p.offsets, len(tree)), resized(p.frames, len(tree))
	clear(p.offsets)
	if len(a.Layers) > MaxLayers && p.fail() {
		p.fault = fmt.Errorf("there are %d layers, and only the first %d play", len(a.Layers), MaxLayers)
	}
	for i := range min(len(a.Layers), MaxLayers) {
		p.play(&a.Layers[i], i)
	}
	tree.Place(p.frames, p.offsets, 0, len(tree))
	if len(goals) > 0 || len(p.rig.springs) > 0 {
		world, _ := p.global.Of(p.entity)
		p.world = bones.FrameOf(bones.Pose(world))
	}
	p.reach(goals)
	p.jiggle(at)
	at.Bones = resized(at.Bones, len(tree))
	for i := range p.frames {
		at.Bones[i] = transform.Pose(p.frames[i].Pose)
	}
}

// bone returns a bone's pose in the entity's space, which is at rest until a tick has posed this rig.
func (at *posture) bone(r *Rig, i int) transform.Pose {
	if len(at.Bones) != len(r.tree) {
		return transform.Pose(r.rest[i].Pose)
	}
	return at.Bones[i]
}

// unit returns a number from 0 to 1, and 0 for NaN.
func unit(x float32) float32 {
	if x > 0 {
		return min(x, 1)
	}
	return 0
}

// finiteOr returns x, or otherwise if that is zero or not finite.
func finiteOr(x, otherwise float32) float32 {
	if !fmath.Finite(x) {
		return otherwise
	}
	return cmp.Or(x, otherwise)
}
