// Commons is a meadow at night that many can walk in, with WASD or the arrows. Space picks up a glow-berry.
//
// With no flags it is played alone. With --listen 7700 --room MEADOW it is a server, and with
// --relay localhost:7700 --room MEADOW a client, which gets only what is near its lantern. With --bot, the computer walks.
package main

import (
	"time"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/network"
	"github.com/weft-engine/weft/packages/replication"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/input"
)

func main() { core.Main(append(front(), commons{}, punctual{})...) }

// commons is the game, for a server and its clients alike.
type commons struct{}

func (commons) Info() core.Info {
	return core.Info{Name: "commons", Needs: []core.Package{replication.Package{Role: replication.Host}, input.Package{}}}
}

func (commons) Register(r *core.Registrar) {
	core.Component[Walker](r, core.Doc("A player in the meadow."))
	core.Component[Plant](r, core.Doc("Something that grows there."))
	core.Component[Berry](r, core.Doc("Marks what can be picked."))
	replication.Flag[Berry](r)
	core.Resource(r, Harvest{}, core.Doc("How everyone is doing."))
	core.Event[Picked](r, core.Doc("A berry has been picked."))

	r.Command("walk", "Sets where a walker is going.", walk, core.ForClients())
	r.Command("pick", "Picks a berry that is within a walker's reach.", pick, core.ForClients())
	r.System(phases.Startup, sow, replication.OnServer())
	r.System(phases.ScriptExec, welcome, replication.OnServer())
	r.System(phases.ScriptExec, tend, replication.OnServer())
	r.System(phases.Physics, move, replication.OnServer())

	p := &player{bot: r.Flags().Bool("bot", false, "let the computer walk")}
	r.System(phases.ScriptExec, p.play)
}

// punctual keeps a game that is in a room to the clock, which with --headless and --frames it would outrun.
type punctual struct{}

func (punctual) Info() core.Info {
	return core.Info{Name: "punctual", Needs: []core.Package{network.Package{}}}
}

func (punctual) Register(r *core.Registrar) {
	var began time.Time
	r.System(phases.PreRender, func(link network.Link, launch core.Launch, t core.Time) {
		if began.IsZero() {
			began = time.Now()
		}
		if launch.Headless && link.Conn() != nil {
			time.Sleep(time.Until(began.Add(time.Duration(t.Seconds() * float64(time.Second)))))
		}
	})
}
