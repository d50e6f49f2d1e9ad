package carry

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/assets"
)

// A label is the first line of a parcel. The list of assets follows, and then the world as a portable snapshot.
type label struct {
	// Refusal says why there is no world.
	Refusal string
	// Window is nil if it is as the game made it, so that an edit to its size shows.
	Window *window
	// Types names all that were registered.
	Types             []string
	Spawned, Manifest int
}

// send makes a parcel of the world. Unless it is the last chance, a world that refuses just now gives that error.
func (c *carrier) send(w *archetypes.World, last bool) error {
	busy, err := os.Create(c.path(Busy))
	if err != nil {
		return err
	}
	defer func() { _, _ = busy.Close(), os.Remove(busy.Name()) }() // Both fail once it has become the parcel.
	l := label{Spawned: c.spawned}
	if now := c.readWindow(); now != c.window {
		l.Window = &now
	}
	var manifest, world []byte
	if !c.Fresh {
		if err = w.Snapshot(&c.snapshot); err == nil {
			world, err = c.snapshot.MarshalBinary()
			manifest = c.library.Manifest(w)
		}
		if errors.Is(err, archetypes.ErrNotNow) && !last {
			return err
		} else if err != nil {
			l.Refusal = err.Error()
		}
	}
	for _, t := range c.registry.Types {
		l.Types = append(l.Types, t.Name)
	}
	l.Manifest = len(manifest)
	line, _ := json.Marshal(l) // Plain data cannot fail.
	for _, piece := range [][]byte{line, {'\n'}, manifest, world} {
		if _, err := busy.Write(piece); err != nil {
			return err
		}
	}
	if err := busy.Close(); err != nil {
		return err
	}
	return os.Rename(busy.Name(), c.path(Parcel))
}

// arrive follows Startup. The parcel stays, for the next build if this one fails at once.
func (c *carrier) arrive(w *archetypes.World) {
	c.spawned, c.window = len(simulated(w)), c.readWindow()
	data, err := os.ReadFile(c.path(Parcel))
	if errors.Is(err, os.ErrNotExist) {
		return
	} else if err == nil {
		err = c.open(w, data)
	}
	if err != nil {
		say("starting fresh, since the world cannot be carried over: %v", err)
	}
}

func (c *carrier) open(w *archetypes.World, data []byte) error {
	var l label
	line, data, _ := bytes.Cut(data, []byte{'\n'})
	if json.Unmarshal(line, &l) != nil || l.Manifest < 0 || l.Manifest > len(data) {
		return errors.New("its file is damaged")
	}
	if l.Window != nil {
		c.writeWindow(*l.Window)
	}
	if c.Fresh {
		return nil
	} else if l.Refusal != "" {
		return errors.New(l.Refusal)
	}
	manifest, world := data[:l.Manifest], data[l.Manifest:]
	if err := assets.CheckManifest(manifest); err != nil {
		return err
	}
	snapshot, warnings, err := archetypes.NewUpgrader(w).Read(world)
	if err != nil {
		return err
	}
	own, added := *c.time, c.additions(w, l)
	if err := w.Restore(snapshot); err != nil {
		return err
	}
	c.time.Delta, c.time.Rate = own.Delta, own.Rate
	for _, problem := range slices.Concat(added.apply(w), []error{c.library.Adopt(w, manifest)}) {
		if problem != nil {
			warnings = append(warnings, problem.Error())
		}
	}
	if l.Spawned != c.spawned {
		warnings = append(warnings, "Startup now spawns other entities; they show once weft run is started again")
	}
	for _, warning := range warnings {
		say("warning: %s", warning)
	}
	say("carried the world over, at tick %d", c.time.Tick)
	return nil
}
