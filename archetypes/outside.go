package archetypes

import "reflect"

// Outside makes the resource T belong to the world outside the simulation, as input does: tick systems can use it, but hashes
// and snapshots leave it out, and a restore leaves it as it is. It suits a player's settings, and requests that are
// served between ticks. The game stays replayable only if whatever comes into T from outside is recorded.
func Outside[T any](w *World) { componentOf[T](w).input = true }

func (c *cell) inSnapshots() bool { return c.simulated() && (c.owner != "" || !c.component.input) }

// loads is a presentation resource, so that no restore takes the count back.
type loads uint64

// Restores counts the restores of snapshots, so that presentation can tell when the world has jumped.
func (w *World) Restores() uint64 { return w.restores }

// Loads counts the restores of snapshots that were read from bytes. After one, the snapshots taken before it may be of another
// game altogether, whatever their clocks say.
func (w *World) Loads() uint64 {
	if c := w.resources[reflect.TypeFor[loads]()]; c != nil {
		return uint64(*(*loads)(c.value))
	}
	return 0
}

func (w *World) countLoad() {
	componentOf[loads](w).presentation = true
	SetResource(w, loads(w.Loads()+1))
}
