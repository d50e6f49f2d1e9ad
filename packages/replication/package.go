// Package replication plays a game on one server, and shows it on many clients.
//
// The server sends the flagged fields of its [Replicated] entities to the clients that are to see them, and after that
// only what changes. A client keeps copies, which move smoothly a little in the past. It acts only by calling the
// commands that are marked core.ForClients, through a [Remote].
package replication

import (
	"cmp"
	"fmt"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/network"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/transform3d"
)

// maxCallRate bounds Package.CallRate.
const maxCallRate = 1000

// Package makes the game a server or a client, by the flags --client, --server, --host, --listen and --room.
type Package struct {
	// Role is what the game is when no flag says. A Host is a client when it is given only --room, and either is
	// a server when it is built with the tag weftserver.
	Role Role
	// SendRate is how many times in a second a server sends what has changed. Zero means 20.
	SendRate int
	// CallRate is how many calls a client can make in a second, up to 1,000. Zero means 120.
	CallRate int
}

// Info names the package and what it stands on.
func (Package) Info() core.Info {
	return core.Info{Name: "replication", Needs: []core.Package{network.Package{}, transform3d.Package{}}}
}

// Register adds the components, the resources [Session] and [Traffic], the events [Joined] and [Left], the commands
// "replication.call" and "replication.kick", and the system "replication.receive", which is among the first of PreUpdate.
func (p Package) Register(r *core.Registrar) {
	switch {
	case p.Role > Host:
		r.Fail(fmt.Errorf("the option Role is %d, and must be Off, Client, Server or Host", p.Role))
	case p.SendRate < 0:
		r.Fail(fmt.Errorf("the option SendRate is %d, and must be 0 or more", p.SendRate))
	case p.CallRate < 0 || p.CallRate > maxCallRate:
		r.Fail(fmt.Errorf("the option CallRate is %d, and must be from 0 to %d", p.CallRate, maxCallRate))
	}
	h := &hub{
		options: Package{Role: p.Role, SendRate: cmp.Or(p.SendRate, 20), CallRate: cmp.Or(p.CallRate, 120)},
		link:    core.Needed[network.Link](r), time: core.Needed[core.Time](r), journal: r.Journal(), stopListening: func() {},
	}
	core.Component[Replicated](r, core.Doc("Makes a server send an entity to its clients. Their copies have it too."))
	core.Component[Owner](r, core.Doc("The client that an entity belongs to."), core.Unsaved())
	core.Component[Viewer](r, core.Doc("Shows an entity's owner what is near it."))
	h.session = core.Resource(r, Session{}, core.Doc("The game's part in playing together."), core.Unsaved())
	h.own = core.Resource(r, ownCalls{}, core.Doc("The calls of a host's own player."), core.Unsaved(), core.Hidden())
	h.traffic = core.Resource(r, Traffic{}, core.Doc("What replication sends and receives."), core.Presentation())
	h.traffic.hub = h
	core.Event[Joined](r, core.Doc("On a server: a client has come."))
	core.Event[Left](r, core.Doc("On a server: a client has gone. What it owns is still there in this tick."))

	flags := r.PresentationFlags()
	flags.BoolVar(&h.flags.client, "client", false, "be a client of the room's server")
	flags.BoolVar(&h.flags.server, "server", false, "be the server of the room")
	flags.BoolVar(&h.flags.host, "host", false, "be the server of the room, and play too")
	flags.StringVar(&h.flags.listen, "listen", "", "be a server with a relay of its own at `ADDR`; a port alone is on loopback")

	r.System(phases.Startup, h.start, phases.First())
	r.System(phases.PreUpdate, h.receive, phases.First())
	r.BetweenTicks(h.send)
	r.OnClose(func() { h.stopListening() })
	r.Command("call", "Asks the server to run a command that is for clients.", h.callByName)
	r.Command("kick", "On a server: sends a client away.", h.kick)
}
