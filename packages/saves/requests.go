package saves

import "maps"

// Requests is the resource through which Startup or a tick system asks for work on the slots, paused or not. The requests of a
// tick are served in order at its end, and the game waits for them. They are no part of a snapshot, so a rewind neither cancels
// nor repeats one.
//
// A slot's name is any text of up to [MaxName] bytes. Letter case does not count.
type Requests struct{ queue []request }

type request struct {
	action  Action
	slot    string
	details Details
}

// Save saves the game as it is at the end of this tick. What the slot held becomes its previous copy.
func (q *Requests) Save(slot string, details Details) {
	details.Values = maps.Clone(details.Values)
	q.queue = append(q.queue, request{Saving, slot, details})
}

// Load replaces the simulation with a saved one, its clock and its pause included. If that fails, the game goes on as it was.
func (q *Requests) Load(slot string) { q.queue = append(q.queue, request{action: Loading, slot: slot}) }

// Delete removes a slot and its previous copy. It is no error if there is none.
func (q *Requests) Delete(slot string) {
	q.queue = append(q.queue, request{action: Deleting, slot: slot})
}

// Refresh reads [Slots] from the disk again, in case another program has changed the folder. It gives no [Result].
func (q *Requests) Refresh() { q.queue = append(q.queue, request{action: refreshing}) }

// An Action is what was asked for.
type Action uint8

// The actions.
const (
	Saving Action = iota
	Loading
	Deleting
	refreshing
)

// Names gives the actions their names in files and scripts.
func (Action) Names() []string { return []string{"save", "load", "delete"} }

// A Result is the event that answers a request, at the start of the next tick. Its error and warnings go to the error sink too.
type Result struct {
	Action   Action   `doc:"What was asked for."`
	Slot     string   `doc:"The slot's name, as it was given."`
	Error    string   `doc:"Why it failed; empty if it worked."`
	Warnings []string `doc:"What the player may want to know, such as that an older copy was loaded."`
}
