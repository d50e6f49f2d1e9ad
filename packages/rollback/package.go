// Package rollback lets two to eight people play one game through a relay, each on their own machine.
//
// Only input is sent. A machine runs each tick at once, guessing at the input that has not arrived, and when a guess
// proves wrong it restores a snapshot and runs the ticks again. A game lists the package, keeps to the rules of
// determinism, and reads its input through core.Players: this machine's first player appears there under its seat.
//
// Until a room is joined, with --room or through network.Link, the game runs as it would without the package.
package rollback

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/network"
)

const (
	maxWindow = 120
	maxDelay  = 60
)

// Package adds rollback play. Players and Seats are those of whoever makes the room; the rest are each machine's own.
type Package struct {
	// Players is how many the game waits for before it begins. Zero means 2.
	Players int
	// Seats is the most players, up to core.MaxPlayers. Those beyond Players join a game that is running. Zero means Players.
	Seats int
	// Delay is the first value of [Options.Delay]. Zero means 2, and a negative number none.
	Delay int
	// Window is the most ticks that run on guesses, up to 120. When they are used up, the game waits. Zero means 30.
	Window int
	// Patience is how long the others wait for a player who sends nothing, before they drop it. Zero means 20 seconds.
	Patience time.Duration
}

// Info names the package and what it stands on.
func (Package) Info() core.Info {
	return core.Info{Name: "rollback", Needs: []core.Package{network.Package{}}}
}

// Register adds the input [Seat], the resources [Status] and [Options], and the flags --spectate, --input-delay and --sync-test.
func (p Package) Register(r *core.Registrar) { p.register(r) }

func (p Package) register(r *core.Registrar) *host {
	p.Players, p.Window, p.Patience = cmp.Or(p.Players, 2), cmp.Or(p.Window, 30), cmp.Or(p.Patience, 20*time.Second)
	p.Seats = cmp.Or(p.Seats, p.Players)
	if p.Players < 1 || p.Players > p.Seats || p.Seats > core.MaxPlayers {
		r.Fail(fmt.Errorf("the options need 1 <= Players <= Seats <= %d, and are Players %d and Seats %d", core.MaxPlayers, p.Players, p.Seats))
	}
	if p.Window < 1 || p.Window > maxWindow || p.Delay > maxDelay || p.Patience < 0 {
		r.Fail(fmt.Errorf("the options need a Window from 1 to %d, a Delay of at most %d, and a Patience that is not negative", maxWindow, maxDelay))
	}
	h := &host{
		Package: p, pilot: r.Pilot(), monitor: r.Monitor(), journal: r.Journal(),
		link: core.Needed[network.Link](r), library: core.Needed[assets.Library](r), time: core.Needed[core.Time](r),
		status:  core.Resource(r, Status{Seat: -1}, core.Doc("How play with others is going."), core.Presentation()),
		options: core.Resource(r, Options{}, core.Doc("This machine's choices for play with others."), core.Presentation()),
	}
	core.Input[Seat](r, seating(p.Players), core.Doc("Whether one player is in the game, for one tick."))

	flags := r.PresentationFlags()
	flags.BoolVar(&h.options.Spectate, "spectate", false, "watch the room's game, and take no seat")
	flags.IntVar(&h.options.Delay, "input-delay", max(cmp.Or(p.Delay, 2), 0), "in a room, hold this player's input back `N` ticks, for fewer rollbacks")
	flags.IntVar(&h.testDepth, "sync-test", 0, "play offline, and after each tick roll `N` back to see that they run the same again")
	h.monitor.OnStart(func(s core.Start) error {
		switch {
		case h.options.Delay < 0 || h.options.Delay > maxDelay:
			return fmt.Errorf("--input-delay must be from 0 to %d", maxDelay)
		case h.testDepth < 0 || h.testDepth > maxWindow:
			return fmt.Errorf("--sync-test must be from 1 to %d", maxWindow)
		case h.testDepth > 0 && s.Files["replay"] != "":
			return errors.New("--sync-test cannot go with --replay, which checks the hashes by itself")
		case h.testDepth > 0:
			h.note = []byte{noteTest}
		}
		return nil
	})
	h.pilot.Frame, h.current = h.frame, h.linked
	h.pilot.BetweenTicks(h.endTick)
	return h
}

// Seat is the input record that tells the simulation who is playing: take core.Players of it. A seat stays empty for at least
// a tick between two players, and an empty one's records of every kind are zero. Offline, [Package.Players] seats are taken.
type Seat struct {
	Taken bool `doc:"Whether a player has the seat."`
}

type seating int

func (s seating) Sample(player int, record *Seat) { record.Taken = player < int(s) }

// Options is the presentation resource that holds this machine's choices.
type Options struct {
	Spectate bool `doc:"Takes no seat in the next room that is joined."`
	Delay    int  `weft:"min=0,max=60" doc:"The ticks by which this player's input is held back. More make rollbacks shorter, and the controls slower."`
}

// Status is the presentation resource that describes play with others, for a lobby or a status line.
type Status struct {
	Phase      Phase   `weft:"readonly" doc:"What the game is doing."`
	Seat       int     `weft:"readonly" doc:"This machine's player, or -1: offline, while joining, and for a spectator."`
	Players    int     `weft:"readonly" doc:"How many seats are taken."`
	Needed     int     `weft:"readonly" doc:"How many must be, for the game to begin."`
	Spectators int     `weft:"readonly" doc:"How many in the room have no seat."`
	Tick       int     `weft:"readonly" doc:"The latest tick that has run, counted from the beginning of the room's game."`
	Confirmed  int     `weft:"readonly" doc:"The latest that can no longer change."`
	Rollbacks  int     `weft:"readonly" doc:"How many there have been."`
	Depth      int     `weft:"readonly" doc:"How many ticks this frame has run again."`
	Lead       float32 `weft:"readonly" doc:"How many ticks this machine is ahead of the slowest other. The pace is bent to keep it near zero."`
}

// A Phase says what a game is doing about other players.
type Phase uint8

// The phases. In Joining and Waiting, frames are drawn and no tick runs.
const (
	// Offline is in no room.
	Offline Phase = iota
	// Joining lasts until the game has the room's world.
	Joining
	// Waiting is for enough players.
	Waiting
	// Playing runs ticks, also for a spectator.
	Playing
	// Stalled has had no input from someone for over a second.
	Stalled
)

// Names lists the phases as files and scripts write them.
func (Phase) Names() []string { return []string{"offline", "joining", "waiting", "playing", "stalled"} }

// String returns the phase's name.
func (p Phase) String() string {
	if names := p.Names(); int(p) < len(names) {
		return names[p]
	}
	return strconv.Itoa(int(p))
}
