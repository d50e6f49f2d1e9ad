package scaffold

import (
	"fmt"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
)

// Charge is a component. In a scene it is "scaffold.Charge": {"rate": 0.5}.
type Charge struct {
	Level float32 `weft:"min=0,max=1" doc:"How full it is."`
	Rate  float32 `weft:"min=0" doc:"How much it gains in a second."`
}

// charged is a view: the components that an entity must have for a system to see it.
type charged struct {
	Charge *Charge
}

// recharge is a system. It runs in every tick, and its parameters say what it touches.
func recharge(t core.Time, all *archetypes.Rows[charged]) {
	for e := range all.All() {
		e.Charge.Level = min(1, e.Charge.Level+float32(e.Charge.Rate*t.Delta))
	}
}

type spendArgs struct {
	Entity archetypes.Entity `doc:"Whose charge."`
	Amount float32           `weft:"min=0,max=1" doc:"How much of it."`
}

// spend is a command. Scripts, menus and App.Call know it as scaffold.spend.
func spend(args spendArgs, charges *core.Target[Charge]) error {
	charge, ok := charges.Get(args.Entity)
	if ok && charge.Level < args.Amount {
		return fmt.Errorf("the charge is %g, which is less than %g", charge.Level, args.Amount)
	}
	charge.Level -= args.Amount
	return charges.Set(args.Entity, charge)
}
