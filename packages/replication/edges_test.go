package replication_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/network"
	"github.com/weft-engine/weft/packages/replication"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/transform"
)

func TestAViewerSeesWhatCarriesIt(t *testing.T) {
	r := newRoom(t, game{})
	ann, bob := r.join(), r.join()
	near, w := replication.Replicated{To: replication.Near}, r.server.w
	ship := w.Spawn(near, transform.Position{X: 1000})
	sailor := w.Spawn(near, replication.Owner{Client: 2}, replication.Viewer{Radius: 50}, transform.Position{})
	w.Spawn(replication.Owner{Client: 3}, replication.Viewer{Radius: 50}, transform.Position{})
	r.settle()
	was := ann.copyOf(sailor)

	// She boards without moving, so far from the ship's origin that it is out of her range.
	set(r.server, sailor, transform.Parent{Entity: ship})
	set(r.server, sailor, transform.Position{X: -1000})
	r.settle()
	same(t, "Ann's sailor", ann.copyOf(sailor), was)
	same(t, "Ann's entities on board", ann.w.Len(), 2)
	same(t, "Bob's entities", bob.w.Len(), 0)

	set(r.server, sailor, transform.Parent{})
	set(r.server, sailor, transform.Position{})
	r.settle()
	same(t, "Ann's ship once she is ashore", ann.copyOf(ship), 0)
	r.noErrors()
}

func TestNothingIsLeftToAClientThatHasGone(t *testing.T) {
	r := newRoom(t, game{more: func(r *core.Registrar) {
		r.System(phases.ScriptExec, func(joined *archetypes.Receiver[replication.Joined], c *archetypes.Commands) {
			for _, j := range joined.Read() {
				c.Spawn(replication.Owner{Client: j.Client})
			}
		})
	}})
	w := r.server.w
	archetypes.Resource[core.Pace](w).Paused = true
	visitor := r.stranger()
	r.stranger()
	r.settle()
	r.server.line.deliver(network.Left, visitor.self, nil)
	r.settle()
	archetypes.Resource[core.Pace](w).Paused = false
	r.settle()
	same(t, "the players, after one came and went in a pause", w.Len(), 1)

	late := w.Spawn(replication.Owner{Client: visitor.self})
	cart := w.Spawn(replication.Owner{Client: visitor.self, Stays: true})
	reserved, nobodys := w.Spawn(replication.Owner{Client: 9}), w.Spawn(replication.Owner{})
	r.step(2)
	same(t, "who lives", []bool{w.Alive(late), w.Alive(cart), w.Alive(reserved), w.Alive(nobodys)}, []bool{false, true, true, true})
	same(t, "whether the cart has an owner", archetypes.NewReader[replication.Owner](w).Has(cart), false)
}

func TestALoadGivesNewCopiesAndDropsWaitingCalls(t *testing.T) {
	old, r := newRoom(t, game{}), newRoom(t, game{})
	torch := old.server.w.Spawn(replication.Replicated{}, Burning{})
	var snapshot archetypes.Snapshot
	check(t, old.server.w.Snapshot(&snapshot))
	data, err := snapshot.MarshalBinary()
	check(t, err)

	c, hasty := r.join(), r.stranger()
	knight := r.server.w.Spawn(replication.Replicated{}, Stats{})
	same(t, "the handle of both", knight, torch)
	r.settle()
	was := c.copyOf(knight)
	for range 600 {
		hasty.Send(1, walkCall(knight, 0, 0, ""))
	}
	r.step(1)
	save, err := r.server.w.ReadSnapshot(data)
	check(t, err)
	check(t, r.server.w.Restore(save))
	r.settle()
	if c.w.Alive(was) || !archetypes.NewReader[Burning](c.w).Has(c.copyOf(torch)) || !c.session().Ready {
		t.Errorf("the knight's copy was %v, and the torch's is %v", was, c.copyOf(torch))
	}
	same(t, "the calls about the knight that ran on the torch", len(r.server.log.Walks), 0)
	r.noErrors()
}

func TestAWrongOptionIsNamed(t *testing.T) {
	for want, options := range map[string]replication.Package{
		"the option Role is 4": {Role: 4}, "the option SendRate is -1": {SendRate: -1}, "the option CallRate is 1001": {CallRate: 1001},
	} {
		if _, err := core.New(nil, options); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
