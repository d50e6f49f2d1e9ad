package machine

import (
	"fmt"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/assets"
)

// Driver is the system parameter with which a player of clips runs machines. In each tick it calls [Driver.Step] before it
// moves the clip on, and [Driver.End] whenever the clip finishes or comes round. It is for one goroutine.
type Driver struct {
	machines assets.Of[Machine]
	entered  *archetypes.Sender[Entered]
	errors   *archetypes.Errors
	reported map[unknown]bool
}

type unknown struct {
	machine *Machine
	name    string
}

// Bind implements [archetypes.Binder].
func (d *Driver) Bind(s *archetypes.Scope) {
	d.machines.Bind(s)
	d.entered, d.errors, d.reported = archetypes.NewSender[Entered](s), archetypes.NewErrors(s), map[unknown]bool{}
}

// Step lets some seconds pass, and takes at most one transition. Finished says that the clip has stopped at its end.
// It returns the present state, which must not be changed, and whether that has just been entered, in which case the clip
// starts afresh. The state is nil while there is no machine.
func (d *Driver) Step(e archetypes.Entity, r *Runner, seconds float64, finished bool) (now *State, entered bool) {
	m := d.machine(r)
	if m == nil {
		return nil, false
	}
	at, known := m.byName[r.State]
	if !known {
		if at = m.byName[r.Entered]; r.State != "" && d.isNews(m, r.State) {
			_, err := m.state(r.State)
			d.report(r, err)
		}
		if r.State == "" {
			at = 0
		}
		r.State = m.states[at].Name
	}
	if r.Seconds += seconds; r.State != r.Entered {
		d.enter(e, r, &m.states[at])
		entered, finished = true, false
	}
	if to := d.leave(e, r, m, at, finished); to >= 0 {
		at, entered = to, true
	}
	d.tidy(r, m, at)
	return &m.states[at], entered
}

// End says that the clip has just finished or come round. It returns the state that this leads to, or nil for no change.
func (d *Driver) End(e archetypes.Entity, r *Runner) *State {
	if m := d.machine(r); m != nil {
		if at, known := m.byName[r.State]; known {
			if to := d.leave(e, r, m, at, true); to >= 0 {
				d.tidy(r, m, to)
				return &m.states[to]
			}
		}
	}
	return nil
}

func (d *Driver) machine(r *Runner) *Machine {
	if r.Machine == 0 {
		return nil
	}
	return d.machines.Get(r.Machine)
}

func (d *Driver) enter(e archetypes.Entity, r *Runner, s *State) {
	d.entered.Send(Entered{e, r.Entered, s.Name})
	r.State, r.Entered, r.Seconds = s.Name, s.Name, 0
}

// leave takes the first transition that is open, and returns where to, or -1.
func (d *Driver) leave(e archetypes.Entity, r *Runner, m *Machine, from int, ended bool) int {
	for _, x := range m.exits[from] {
		if x.atEnd && !ended || float32(r.Seconds) < x.after || !x.open(r) {
			continue
		}
		for _, c := range x.when {
			if c.pulled() {
				r.Set(c.name, 0)
			}
		}
		d.enter(e, r, &m.states[x.to])
		return x.to
	}
	return -1
}

func (x *exit) open(r *Runner) bool {
	for _, c := range x.when {
		n := c.first
		if p := r.find(c.name); p != nil {
			n = p.Value
		}
		if !c.holds(n) {
			return false
		}
	}
	return true
}

// tidy lets go of the triggers that nothing waits for, and reports unknown names.
func (d *Driver) tidy(r *Runner, m *Machine, at int) {
	for i := range r.Parameters {
		p := &r.Parameters[i]
		switch declared, known := m.parameters[p.Name]; {
		case !known && d.isNews(m, p.Name):
			_, err := m.parameter(p.Name)
			d.report(r, err)
		case declared.trigger && p.Value != 0 && !m.awaits(at, p.Name):
			p.Value = 0
		}
	}
}

func (m *Machine) awaits(state int, trigger string) bool {
	return slices.ContainsFunc(m.exits[state], func(x *exit) bool {
		return (x.atEnd || x.after > 0) && slices.ContainsFunc(x.when, func(c condition) bool { return c.name == trigger && c.pulled() })
	})
}

func (d *Driver) isNews(m *Machine, name string) bool {
	const most = 1024
	if d.reported[unknown{m, name}] || len(d.reported) >= most {
		return false
	}
	d.reported[unknown{m, name}] = true
	return true
}

func (d *Driver) report(r *Runner, err error) {
	d.errors.Report(fmt.Errorf("%s: %w", d.machines.Path(r.Machine), err))
}
