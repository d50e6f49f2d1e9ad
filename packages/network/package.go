// Package network connects a game to others through a relay, on the desktop and in a browser alike.
//
// It carries messages and no more. A game that wants to be played together lists the package rollback or replication,
// which speak through the [Link] that this one adds. A program that is no game can [Dial] for itself.
package network

import (
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/phases"
)

// Package adds the game's connection, and the flags --relay, --room and --password. With --room the game joins at its start.
type Package struct {
	// Relay is the relay to use when neither --relay nor an [Address] names one.
	Relay string
}

// Info names the package.
func (Package) Info() core.Info { return core.Info{Name: "network"} }

// Register adds the resource [Link], the commands "network.join" and "network.leave", and the system "network.update",
// which is among the first of PreRender.
func (p Package) Register(r *core.Registrar) {
	l := core.Resource(r, Link{}, core.Doc("The game's connection to a room."), core.Presentation(), core.Unsaved())
	l.line = &line{}
	flags, given := r.PresentationFlags(), &l.line.given
	flags.StringVar(&given.Relay, "relay", p.Relay, "play through the relay at `URL`")
	flags.StringVar(&given.Room, "room", "", "join the room with this `CODE` at the start")
	flags.StringVar(&given.Password, "password", "", "give the room this `TEXT` as its password")

	r.Monitor().OnStart(l.readFlags)
	r.BetweenTicks(l.joinAtStart)
	r.System(phases.PreRender, update, phases.First())
	r.Command("join", "Leaves the room that the game is in, and joins another.", l.line.askToJoin, core.Privileged(), core.Replayable())
	r.Command("leave", "Leaves the room that the game is in.", l.line.askToLeave, core.Privileged(), core.Replayable())
	r.OnClose(l.line.close)
}
