// Package saves keeps whole games in named slots, in the player's data folder.
//
// A system asks through [Requests], the work is done at the end of the tick, and a [Result] event follows in the next.
// A save holds the whole simulation, so a loaded game goes on exactly as the saved one did. It opens in later versions
// of the game too, as [archetypes.Upgrader] describes.
//
// A recording keeps whatever was read from the disk, so it replays without the saves; and a replay writes and deletes nothing.
package saves

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/userdata"
	"github.com/weft-engine/weft/phases"
)

// Package adds saved games.
type Package struct{}

// Info names the package.
func (Package) Info() core.Info {
	return core.Info{Name: "saves", Needs: []core.Package{userdata.Package{}}}
}

// Register adds the resources [Requests] and [Slots], the event [Result], the flag --load, and the commands
// "saves.save", "saves.load", "saves.delete" and "saves.list".
func (Package) Register(r *core.Registrar) {
	k := core.Resource(r, keeper{}, core.Named("Keeper"), core.Doc("Serves the requests."), core.Presentation(), core.Hidden())
	*k = keeper{
		requests: core.Resource(r, Requests{}, core.Doc("Asks to save, load or delete a game at the end of this tick."), core.Unsaved(), core.Privileged()),
		slots:    core.Resource(r, Slots{}, core.Doc("The saved games."), core.Unsaved(), core.Privileged()),
		journal:  r.Journal(),
		monitor:  r.Monitor(),
		userdata: core.Needed[userdata.Folder](r),
		library:  core.Needed[assets.Library](r),
		time:     core.Needed[core.Time](r),
	}
	core.Event[Result](r, core.Doc("Sent in the tick after a game was saved, loaded or deleted, or that failed."))
	r.Flags().StringVar(&k.first, "load", "", "start from the game that is saved in `SLOT`")
	r.System(phases.Startup, k.start, phases.First())
	r.System(phases.PreUpdate, k.announce, phases.First())
	r.BetweenTicks(k.serve)

	outside := []core.Option{core.Privileged(), core.Replayable()}
	r.Command("save", "Saves the game at the end of this tick.", func(args saveArgs, q *Requests) { q.Save(args.Slot, args.Details) }, outside...)
	r.Command("load", "Loads a game at the end of this tick.", func(args slotArgs, q *Requests) { q.Load(args.Slot) }, outside...)
	r.Command("delete", "Deletes a saved game at the end of this tick.", func(args slotArgs, q *Requests) { q.Delete(args.Slot) }, outside...)
	r.Command("list", "Returns the saved games, newest first.", func(_ struct{}, slots Slots) []Slot { return slots.All }, outside...)
}

type slotArgs struct {
	Slot string `doc:"The slot's name."`
}

type saveArgs struct {
	slotArgs
	Details
}

func keeperOf(w *archetypes.World) *keeper {
	k := archetypes.Resource[keeper](w)
	if k == nil {
		panic("saves: the app does not list saves.Package")
	}
	return k
}

// Save saves an app's world at once, for a test or a tool. Call it between steps. It panics if the app lacks [Package].
// The game still gets its [Result].
func Save(w *archetypes.World, slot string, details Details) error {
	_, err := keeperOf(w).do(w, request{action: Saving, slot: slot, details: details})
	return err
}

// Load is like [Save], but loads a game. The warnings say what was left out, or that the slot's previous copy was used.
// After an error, the world is as it was.
func Load(w *archetypes.World, slot string) (warnings []string, err error) {
	return keeperOf(w).do(w, request{action: Loading, slot: slot})
}

// Delete is like [Save], but deletes a slot.
func Delete(w *archetypes.World, slot string) error {
	_, err := keeperOf(w).do(w, request{action: Deleting, slot: slot})
	return err
}
