package replication_test

import (
	"fmt"
	"log"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/replication"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/input"
	"github.com/weft-engine/weft/systems/transform"
)

type Knight struct {
	Health int `weft:"replicated"`
	Luck   int
}

type Sleeping struct{}

type Shout struct {
	Text string `weft:"replicated"`
}

type Castle struct{}

func (Castle) Info() core.Info {
	return core.Info{Name: "castle", Needs: []core.Package{replication.Package{Role: replication.Host}, input.Package{}}}
}

func (Castle) Register(r *core.Registrar) {
	core.Component[Knight](r)
	core.Component[Sleeping](r)
	replication.Flag[Sleeping](r)
	core.Event[Shout](r)
	r.Command("drink", "Heals the caller's knight.", drink, core.ForClients())
	r.System(phases.ScriptExec, greet, replication.OnServer())
	r.System(phases.ScriptExec, thirst)
	r.System(phases.ScriptExec, overhear)
}

func greet(joined *archetypes.Receiver[replication.Joined], c *archetypes.Commands) {
	for _, j := range joined.Read() {
		c.Spawn(replication.Replicated{To: replication.Near}, replication.Owner{Client: j.Client},
			replication.Viewer{Radius: 600}, transform.Position{}, Knight{Health: 5})
	}
}

type drinkArgs struct {
	Knight archetypes.Entity
	Sips   int `weft:"min=1,max=3"`
}

func drink(args drinkArgs, by *replication.Caller, knights *archetypes.Accessor[Knight], tell *replication.Notifier[Shout]) {
	if k, ok := knights.Get(args.Knight); ok && by.Owns(args.Knight) {
		k.Health += args.Sips
		_ = knights.Set(args.Knight, k)
		tell.About(args.Knight, Shout{fmt.Sprint("health ", k.Health)})
	}
}

type owned struct {
	Entity archetypes.Entity
	Owner  *replication.Owner `weft:"read"`
}

func thirst(in input.State, s replication.Session, rows *archetypes.Rows[owned], server *replication.Remote[drinkArgs]) {
	for row := range rows.All() {
		if row.Owner.Client == s.Self && in.Pressed(input.KeySpace) {
			server.Call(drinkArgs{Knight: row.Entity, Sips: 2})
		}
	}
}

func overhear(shouts *archetypes.Receiver[Shout]) {
	for _, shout := range shouts.Read() {
		fmt.Println(shout.Text)
	}
}

func Example() {
	app, err := core.New(nil, Castle{})
	if err != nil {
		log.Panic(err)
	}
	defer app.Close()
	_ = app.Step(1)
	archetypes.Resource[input.Live](app.World()).Press(input.KeySpace)
	_ = app.Step(2)
	// Output: health 7
}
