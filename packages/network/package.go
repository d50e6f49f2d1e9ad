// Package network connects a game to others through a relay, on the desktop and in a browser alike.
//
// It carries messages and no more. A game that wants to be played together lists the package rollback or replication,
// which speak through the [Link] that this one adds. A program that is no game can [Dial] for itself.
package network

import (
	"errors"

	"github.com/weft-engine/weft/archetypes"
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
	var flagged Address
	flags := r.PresentationFlags()
	flags.StringVar(&flagged.Relay, "relay", p.Relay, "play through the relay at `URL`")
	flags.StringVar(&flagged.Room, "room", "", "join the room with this `CODE` at the start")
	flags.StringVar(&flagged.Password, "password", "", "give the room this `TEXT` as its password")

	due := false
	r.Monitor().OnStart(func(start core.Start) error {
		l.line.relay, l.line.replaying = flagged.Relay, start.Files["replay"] != ""
		if flagged.Room == "" || l.line.replaying {
			return nil
		}
		if flagged.Relay == "" {
			return errors.New("--room needs a relay: give --relay URL")
		}
		due = true
		_, _, err := flagged.resolve()
		return err
	})
	r.BetweenTicks(func(*archetypes.World) error {
		if due {
			due = false
			l.Join(flagged)
			l.line.flagged = true
		}
		return nil
	})
	r.System(phases.PreRender, update, phases.First())
	r.Command("join", "Leaves the room that the game is in, and joins another.", l.line.askToJoin, core.Privileged())
	r.Command("leave", "Leaves the room that the game is in.", l.line.askToLeave, core.Privileged())
	r.OnClose(l.line.close)
}
