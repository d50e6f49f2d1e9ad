package machine

import (
	"fmt"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/schema"
)

// Runner is the component that runs a machine for one entity. It acts only beside a component that plays clips.
// Adding it copies the parameters; to overwrite it, give each entity a list of its own.
type Runner struct {
	Machine    assets.Handle[Machine] `doc:"The states and transitions."`
	State      string                 `doc:"The present state. Set it to go there at once; none is the first."`
	Parameters []Parameter            `doc:"Those that have been set. The rest have the machine's first values."`
	Entered    string                 `weft:"readonly" doc:"The state that was last entered."`
	Seconds    float64                `weft:"readonly" doc:"How long it has been there."`
}

// A Parameter is a value that conditions test.
type Parameter struct {
	Name  string  `doc:"One of the machine's parameters or triggers."`
	Value float32 `doc:"True, and a pulled trigger, are 1."`
}

// Entered is the event that is sent when a machine enters a state, the first included.
type Entered struct {
	Entity archetypes.Entity `doc:"Whose machine it is."`
	From   string            `doc:"The state that it has left, or none."`
	To     string            `doc:"The state that it is in."`
}

// Set gives a parameter a value. A name that the machine lacks is reported once, when it next runs.
func (r *Runner) Set(name string, value float32) {
	if p := r.find(name); p != nil {
		p.Value = value
	} else {
		r.Parameters = append(r.Parameters, Parameter{name, value})
	}
}

// SetBool is [Runner.Set] with 1 for true.
func (r *Runner) SetBool(name string, on bool) {
	if on {
		r.Set(name, 1)
	} else {
		r.Set(name, 0)
	}
}

// Trigger pulls a trigger. It springs back when the machine next runs, unless a transition out of the present state that
// waits, for the clip's end or for a time, needs it. So a second blow can be asked for during the first.
func (r *Runner) Trigger(name string) { r.Set(name, 1) }

func (r *Runner) find(name string) *Parameter {
	for i := range r.Parameters {
		if r.Parameters[i].Name == name {
			return &r.Parameters[i]
		}
	}
	return nil
}

func adopt(e archetypes.Entity, r Runner, all *archetypes.Accessor[Runner], machines *assets.Of[Machine]) {
	if r.Machine != 0 {
		machines.Request(r.Machine)
	}
	if cap(r.Parameters) > 0 {
		r.Parameters = slices.Clone(r.Parameters)
		_ = all.Set(e, r) // It has just been added.
	}
}

type setArgs struct {
	Entity archetypes.Entity `doc:"Who has the machine."`
	Name   string            `doc:"The parameter."`
	Value  schema.Value      `doc:"A number, true or false."`
}

func set(args setArgs, all *core.Target[Runner]) error {
	n, err := amount(args.Value)
	if err != nil {
		return fmt.Errorf("value: %w", err)
	}
	r, _ := all.Get(args.Entity)
	r.Set(args.Name, n)
	return all.Set(args.Entity, r)
}

type triggerArgs struct {
	Entity archetypes.Entity `doc:"Who has the machine."`
	Name   string            `doc:"The trigger."`
}

func trigger(args triggerArgs, all *core.Target[Runner]) error {
	return set(setArgs{args.Entity, args.Name, schema.ValueOf(true)}, all)
}
