// Package skeleton animates and draws figures that are made of bones.
//
// A [Rig] is an asset: a *.skeleton.json file, or a [Definition] given to [New]. An entity with a [Skeleton] shows it,
// its [Animator] plays and mixes clips, and its [Goals] steer the rig's inverse kinematics. Bones are not entities: read
// them through [Bones], and hang entities on them with a [Socket].
//
// Poses are simulated, in the Animation phase. Frames show them between the last two ticks, skinned on the GPU.
package skeleton

import (
	"reflect"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/skeleton/internal/reach"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform"
)

// Limits on one rig or entity.
const (
	// maxBones is the most bones, and also the most masks, constraints of each kind, and attachments.
	maxBones = 1024
	// maxTriangles is the most in all of a rig's attachments, and also the most vertices.
	maxTriangles = 1 << 16
	// maxChain is the most bones in one IK constraint.
	maxChain = reach.MaxLinks
	// MaxLayers is the most that an animator plays.
	MaxLayers = 64
	// maxNumber bounds the size of every number in a definition.
	maxNumber = 1e6
)

// Package adds skeletons.
type Package struct{}

// Info names the package and what it stands on.
func (Package) Info() core.Info {
	return core.Info{Name: "skeleton", Needs: []core.Package{sprite.Package{}}}
}

// Register adds the loader "skeleton", the components, events and commands, the systems "skeleton.animate" and
// "skeleton.attach", and drawing.
func (Package) Register(r *core.Registrar) {
	files := new(loader)
	r.Describe(reflect.TypeFor[Definition](), func(t *schema.Type) { files.described = t })
	core.Asset(r, assets.Loader[Rig]{Name: "skeleton", Files: []string{"*.skeleton.json"}, Load: files.load, Inspect: inspect})

	core.Component[Skeleton](r, core.Doc("Shows a rig of bones."))
	core.Component[Animator](r, core.Doc("Plays clips on a skeleton."))
	core.Component[Goals](r, core.Doc("What a skeleton's IK constraints reach for."))
	core.Component[Socket](r, core.Doc("Keeps an entity on a bone of its parent's skeleton."))
	core.Component[posture](r, core.Named("Posture"), core.Doc("Where a skeleton's bones are, and how they are swinging."), core.Hidden())
	core.Component[past](r, core.Named("Past"), core.Doc("Where the bones were one tick ago."), core.Presentation(), core.Hidden())
	core.Require[Skeleton, transform.Position](r)
	core.Require[Skeleton, Animator](r)
	core.Require[Skeleton, Goals](r)
	core.Require[Skeleton, posture](r)
	core.Require[posture, past](r)
	core.Require[Socket, transform.Position](r)
	core.Require[Socket, transform.Rotation](r)
	core.Require[Socket, transform.Scale](r)
	core.OnAdd[Animator](r, ownLayers)
	core.OnAdd[Goals](r, ownGoals)
	registerChecks(r)
	core.Event[Cue](r, core.Doc("A clip has passed one of its events."))
	core.Event[Finished](r, core.Doc("A clip that does not loop has reached its end."))

	r.System(phases.Animation, new(poser).animate, phases.Previewed())
	r.System(phases.Animation, attach, phases.Previewed())
	r.BeforeBlend(remember)
	p := new(painter)
	render.System(r, render.Prepare, p.prepare)
	render.Measure(r, p.measure)

	r.Command("play", "Fades a layer to a clip or a blend, or with none, out. If it is playing already, it goes on.", playCommand)
	r.Command("setLayer", "Changes those of a layer's settings that are given.", layerCommand)
	r.Command("reach", "Has an IK constraint reach for an entity or a point.", reachCommand)
	r.Command("release", "Takes an IK constraint's goal away.", releaseCommand)
	r.Command("attach", "Puts an entity on a bone, as a child of the skeleton.", attachCommand)
	r.Command("show", "Shows or hides an attachment.", showCommand)
	r.Command("bone", "Returns a bone's place in the world.", boneCommand)
}
