package gltf

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/packages/mesh"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform"
	"github.com/weft-engine/weft/systems/transform3d"
)

type shown struct {
	Entity   archetypes.Entity
	Instance *instance            `weft:"read"`
	Model    *Model               `weft:"read,optional"`
	Layer    *render.Layer        `weft:"read,optional"`
	Tint     *mesh.Tint           `weft:"read,optional"`
	Disabled *archetypes.Disabled `weft:"optional"`
	_        archetypes.Without[archetypes.Presentation]
}

func white() core.Color { return core.Color{R: 1, G: 1, B: 1, A: 1} }

func (s *shown) look() (l look) {
	// A NaN would differ from itself in every tick.
	if l.Tint = white(); s.Tint != nil && fmath.Finite(s.Tint.Color.R+s.Tint.Color.G+s.Tint.Color.B+s.Tint.Color.A) {
		l.Tint = s.Tint.Color
	}
	if s.Model != nil {
		l.Model = *s.Model
	}
	if s.Layer != nil {
		l.Layer = *s.Layer
	}
	if l.Model.Hidden = l.Model.Hidden || s.Disabled != nil; !(l.Model.Brightness > 0) {
		l.Model.Brightness = 0
	}
	return l
}

// A keeper gives models their nodes. It runs between ticks, after scenes have changed, so that the first tick of a scene
// finds them there. All that it goes by is in the world, so a restore needs nothing of it.
type keeper struct {
	world     *archetypes.World
	shown     *archetypes.Rows[shown]
	socketed  *archetypes.Rows[socketed]
	suns      *archetypes.Rows[sunlit]
	instances *archetypes.Accessor[instance]
	players   *archetypes.Reader[Player]
	marks     *archetypes.Accessor[Node]
	sockets   *archetypes.Accessor[Socket]
	parents   *archetypes.Accessor[transform.Parent]
	meshes    *archetypes.Accessor[mesh.Mesh]
	tints     *archetypes.Accessor[mesh.Tint]
	owned     *archetypes.Sources[Node]
	children  *archetypes.Sources[transform.Parent]
	spawned   *archetypes.Sender[Spawned]
	global    *transform3d.Global
	names     *core.Names
	nodes     Nodes
	poser     poser
	due       []archetypes.Entity
}

func newKeeper(w *archetypes.World) keeper {
	k := keeper{
		world: w, shown: archetypes.NewRows[shown](w), socketed: archetypes.NewRows[socketed](w), suns: archetypes.NewRows[sunlit](w),
		instances: archetypes.NewAccessor[instance](w), players: archetypes.NewReader[Player](w), marks: archetypes.NewAccessor[Node](w),
		sockets: archetypes.NewAccessor[Socket](w), parents: archetypes.NewAccessor[transform.Parent](w),
		meshes: archetypes.NewAccessor[mesh.Mesh](w), tints: archetypes.NewAccessor[mesh.Tint](w),
		owned: archetypes.NewSources[Node](w), children: archetypes.NewSources[transform.Parent](w),
		spawned: archetypes.NewSender[Spawned](w), global: transform3d.NewGlobal(w), names: core.NewNames(w),
		nodes: *NewNodes(w), poser: newPoser(w),
	}
	// As in a tick, a file that is still loading holds nothing up.
	k.nodes.models.Bind(archetypes.NewScope(w, "gltf.spawn", archetypes.Simulating))
	return k
}

func (k *keeper) run(w *archetypes.World) error {
	if k.world == nil {
		*k = newKeeper(w)
	}
	k.due = k.due[:0]
	var handle assets.Handle[mesh.Model]
	f, ready := k.fileAt(0)
	for s := range k.shown.All() {
		l := s.look()
		if l.Model.File != handle {
			handle = l.Model.File
			f, ready = k.fileAt(handle)
		}
		if s.Model == nil || l != s.Instance.Look || ready && !s.Instance.fits(f) {
			k.due = append(k.due, s.Entity)
		}
	}
	for _, e := range k.due {
		k.update(e)
	}
	k.fitSockets()
	k.aimSuns()
	return nil
}

// fileAt returns no file for a handle that leads to none, and is not ready while that is unknown.
func (k *keeper) fileAt(h assets.Handle[mesh.Model]) (f *file, ready bool) {
	if h == 0 {
		return nil, true
	}
	m := k.nodes.models.Get(h)
	return fileOf(m), m != nil || k.nodes.models.Err(h) != nil
}

func (k *keeper) report(e archetypes.Entity, err error) {
	k.world.Report(fmt.Errorf("the model of %s: %w", k.names.Describe(e), err))
}

func (k *keeper) update(e archetypes.Entity) {
	s, alive := k.shown.Get(e)
	if !alive {
		return
	}
	in, l, removed := *s.Instance, s.look(), s.Model == nil
	f, ready := k.fileAt(l.Model.File)
	if !ready {
		return
	}
	was, models := in.Look, &k.nodes.models
	if f == nil && l.Model.File != was.Model.File && models.Get(l.Model.File) != nil {
		k.report(e, notGLTF(models.Path(l.Model.File)))
	}
	rebuilt := !in.fits(f) || l.Model.File != was.Model.File || l.Model.Scene != was.Model.Scene
	if in.Look = l; rebuilt {
		k.rebuild(e, &in, f)
	}
	if f != nil {
		if name := l.Model.Camera; (rebuilt || name != was.Model.Camera) && name != "" && !slices.Contains(f.cameraNames(), name) {
			k.report(e, unknown(models.Path(l.Model.File), "camera", name, f.cameraNames()))
		}
		k.dress(&in, f, was, rebuilt)
	}
	if f != nil && rebuilt {
		// No frame is to show the rest pose on the way to a clip's.
		player, _ := k.players.Get(e)
		k.poser.pose(&player, &in, f)
		k.spawned.Send(Spawned{e})
	}
	// An observer can have despawned it.
	if _ = k.instances.Set(e, in); removed {
		_ = k.instances.Remove(e)
	}
}

func notGLTF(path string) error {
	return fmt.Errorf("%s is not a glTF file, and has no nodes; draw it with a mesh.Mesh", path)
}

// add and remove pass over a node that the game has despawned, or whose other components require what would go.
func (k *keeper) add(e archetypes.Entity, components ...any) {
	for _, c := range components {
		_ = k.world.Add(e, c)
	}
}

func (k *keeper) remove(e archetypes.Entity, types ...reflect.Type) {
	for _, t := range types {
		_ = k.world.Remove(e, t)
	}
}

// mark sets or clears bits of a node's Given, and reports whether any was set before.
func (k *keeper) mark(e archetypes.Entity, bits uint8, set bool) (was bool) {
	node, _ := k.marks.Get(e)
	given := node.Given &^ bits
	if was = given != node.Given; set {
		given |= bits
	}
	if given != node.Given {
		node.Given = given
		_ = k.marks.Set(e, node)
	}
	return was
}
