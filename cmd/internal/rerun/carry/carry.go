// Package carry is the part of "weft run" that is built into the game. It hands the world to the next build, and takes
// it from the last. It is compiled with the user's version of the engine, so it keeps to the public API.
package carry

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync/atomic"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/phases"
)

// Variable names the part of the environment that holds the [Orders], as JSON.
const Variable = "WEFT_RUN"

// Orders are what the tool tells a game.
type Orders struct {
	// Dir is the folder through which one game reaches the next.
	Dir string
	// Pipe is an inherited file. It brings a request, and its end means that the tool has been killed.
	Pipe uintptr
	// Fresh carries only the window's size.
	Fresh bool
}

// These are the requests. Each ends the game after its tick.
const (
	HandOver byte = iota + 1
	Quit
)

// These are the files in [Orders.Dir].
const (
	// Parcel is what the next game starts from.
	Parcel = "parcel"
	// Busy exists while a parcel is being made.
	Busy = "busy"
	// Unstarted is left by a game that ended before Startup.
	Unstarted = "unstarted"
)

const (
	// vetoPatience is how long a handover waits for a world that refuses snapshots just now.
	vetoPatience = time.Second
	// A parcel is also made in case of a crash: as often as this, or as takes one part in spareShare of the time.
	sparePeriod = 2 * time.Second
	spareShare  = 1000
	// orphanPatience is how long a game whose tool has gone has to end by itself.
	orphanPatience = 5 * time.Second
)

// Main is [core.Main], with the carrier.
func Main(packages ...core.Package) { core.Main(with(packages)...) }

// New is [core.New], with the carrier if this is the first app of the process.
func New(args []string, packages ...core.Package) (*core.App, error) {
	return core.New(args, with(packages)...)
}

func with(packages []core.Package) []core.Package {
	c := new(carrier)
	if json.Unmarshal([]byte(os.Getenv(Variable)), &c.Orders) != nil {
		return packages
	}
	// Neither a second app nor a child process is the game.
	_ = os.Unsetenv(Variable)
	go c.listen()
	return append(packages[:len(packages):len(packages)], c)
}

// A carrier adds nothing to the simulation. It comes last, so that it sees the world as other packages leave it between ticks.
type carrier struct {
	Orders
	registry *core.Registry
	library  *assets.Library
	time     *core.Time

	request                atomic.Uint32
	started, arrived, done bool
	// spawned counts the entities that Startup made, and window is as Startup left it.
	spawned int
	window  window
	// spare is when the next parcel is due, and giveUp when a handover stops waiting.
	spare, giveUp time.Time
	snapshot      archetypes.Snapshot
}

func (*carrier) Info() core.Info { return core.Info{Name: "weft_run"} }

func (c *carrier) Register(r *core.Registrar) {
	c.library, c.time = core.Needed[assets.Library](r), core.Needed[core.Time](r)
	r.Monitor().OnStart(func(core.Start) error {
		c.started = true
		return nil
	})
	r.OnClose(func() {
		if !c.started {
			_ = os.WriteFile(c.path(Unstarted), nil, 0o666) // Without it, the tool only waits for an edit.
		}
	})
	r.BetweenTicks(c.endTick)
	r.AfterTick(func(quit *core.Quit) {
		if c.done {
			quit.Now()
		}
	})
	r.System(phases.Startup, func(caller *core.Caller) { c.registry = caller.Registry() })
}

func (c *carrier) path(name string) string { return filepath.Join(c.Dir, name) }

func (c *carrier) listen() {
	pipe := os.NewFile(c.Pipe, "weft run")
	for {
		request := []byte{Quit}
		_, err := pipe.Read(request)
		if c.request.Store(uint32(request[0])); err != nil {
			_ = os.RemoveAll(c.Dir) // Nobody is left to tell.
			time.Sleep(orphanPatience)
			os.Exit(1)
		}
	}
}

func (c *carrier) endTick(w *archetypes.World) error {
	now := time.Now()
	switch request := byte(c.request.Load()); {
	case c.done || request == Quit:
		c.done = true
	case !c.arrived:
		c.arrived, c.spare = true, now.Add(sparePeriod)
		c.arrive(w)
	case request == HandOver:
		if c.giveUp.IsZero() {
			c.giveUp = now.Add(vetoPatience)
		}
		err := c.send(w, now.After(c.giveUp))
		if c.done = !errors.Is(err, archetypes.ErrNotNow); c.done && err != nil {
			say("the world cannot be handed over: %v", err)
		}
	case now.After(c.spare):
		_ = c.send(w, false) // A handover reports it, if it lasts.
		c.spare = now.Add(max(sparePeriod, spareShare*time.Since(now)))
	}
	return nil
}

func say(format string, args ...any) { fmt.Fprintf(os.Stderr, "weft: "+format+"\n", args...) }
