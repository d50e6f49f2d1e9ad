package gltf

import (
	"errors"
	"fmt"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/mesh"
	"github.com/weft-engine/weft/systems/transform"
)

// Nodes is the system parameter that finds the entities which models have spawned.
type Nodes struct {
	instances *archetypes.Reader[instance]
	models    assets.Of[mesh.Model]
}

// NewNodes returns a Nodes for use outside a system.
func NewNodes(w *archetypes.World) *Nodes {
	return &Nodes{archetypes.NewReader[instance](w), *assets.NewOf[mesh.Model](w)}
}

// Bind implements [archetypes.Binder].
func (n *Nodes) Bind(s *archetypes.Scope) {
	n.instances = archetypes.NewReader[instance](s)
	n.models.Bind(s)
}

// Find returns the entity for a model's node; of several with one name, the first in the file. It reports false if the
// nodes have not been spawned yet, the scene has no such node, or the game has despawned it. It allocates nothing.
func (n *Nodes) Find(model archetypes.Entity, name string) (archetypes.Entity, bool) {
	if in, f := n.of(model); f != nil {
		for _, i := range f.named[name] {
			if n.instances.Alive(in.Nodes[i]) {
				return in.Nodes[i], true
			}
		}
	}
	return 0, false
}

// of returns no file until the model's nodes have been spawned.
func (n *Nodes) of(model archetypes.Entity) (instance, *file) {
	in, _ := n.instances.Get(model)
	if f := fileOf(n.models.Get(in.Look.Model.File)); in.fits(f) {
		return in, f
	}
	return in, nil
}

var errNoModel = errors.New("has no gltf.Model")

// explain says why Find has failed.
func (n *Nodes) explain(model archetypes.Entity, name string, names *core.Names) error {
	in, f := n.of(model)
	switch path := n.models.Path(in.Look.Model.File); {
	case !n.instances.Has(model):
		return fmt.Errorf("%s %w", names.Describe(model), errNoModel)
	case f == nil:
		return fmt.Errorf("%s has no nodes, since its file has not loaded", names.Describe(model))
	case f.named[name] != nil:
		return fmt.Errorf("%s: the node %.60q of %s is in another scene, or has been despawned", names.Describe(model), name, path)
	default:
		return fmt.Errorf("%s: %w", names.Describe(model), unknown(path, "node", name, f.facts.NodeNames))
	}
}

// Socket makes an entity whose parent is a model, or a node of one, the child of a node of that model as soon as there is one.
// Its own transform is then relative to the node. An unknown node is reported once. With no parent, it does nothing.
type Socket struct {
	Node string `doc:"The name of the node, such as a bone."`
	// faulty is set from a report until the node is found.
	faulty bool
}

type socketed struct {
	Entity archetypes.Entity
	Socket *Socket           `weft:"read"`
	Parent *transform.Parent `weft:"read"`
	_      archetypes.Without[archetypes.Presentation]
}

func (k *keeper) fitSockets() {
	k.due = k.due[:0]
	for s := range k.socketed.All() {
		if node, is := k.marks.Get(s.Parent.Entity); s.Parent.Entity != 0 && (!is || node.Name != s.Socket.Node) {
			k.due = append(k.due, s.Entity)
		}
	}
	for _, e := range k.due {
		socket, _ := k.sockets.Get(e)
		parent, _ := k.parents.Get(e)
		model := parent.Entity
		if node, is := k.marks.Get(model); is {
			model = node.Model
		}
		var err error
		node, found := k.nodes.Find(model, socket.Node)
		switch _, f := k.nodes.of(model); {
		case found:
			err = k.parents.Set(e, transform.Parent{Entity: node})
		case socket.faulty || f == nil && k.instances.Has(model):
			continue
		default:
			err = k.nodes.explain(model, socket.Node, k.names)
		}
		if err != nil && !socket.faulty {
			k.world.Report(fmt.Errorf("the socket of %s: %w", k.names.Describe(e), err))
		}
		socket.faulty = err != nil
		_ = k.sockets.Set(e, socket)
	}
}
