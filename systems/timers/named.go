package timers

import (
	"slices"
	"strings"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
)

type running struct {
	Timers []namedTimer `weft:"readonly" doc:"Each one, in the order of their names."`
}

type namedTimer struct {
	Name  string `doc:"What it is called."`
	Ticks uint64 `doc:"How many ticks it has counted."`
}

func (r *running) find(name string) (int, bool) {
	return slices.BinarySearchFunc(r.Timers, name, func(t namedTimer, name string) int { return strings.Compare(t.Name, name) })
}

// ticks returns a timer's count, and starts it if there is none.
func (r *running) ticks(name string) *uint64 {
	i, found := r.find(name)
	if !found {
		r.Timers = slices.Insert(r.Timers, i, namedTimer{Name: name})
	}
	return &r.Timers[i].Ticks
}

func countNamed(r *running) {
	for i := range r.Timers {
		r.Timers[i].Ticks++
	}
}

// Named is the parameter through which a tick system uses timers by name. All systems share the names.
// A timer starts when it is first asked about, and runs whether or not it is asked again.
type Named struct {
	running *running
	time    *core.Time
}

// Bind implements [archetypes.Binder].
func (n *Named) Bind(s *archetypes.Scope) {
	n.running, n.time = archetypes.Resource[running](s), archetypes.ReadResource[core.Time](s)
}

// After reports true once the timer has run for d, and from then on until it is restarted or stopped.
func (n *Named) After(name string, d time.Duration) bool {
	return *n.running.ticks(name) >= ticksIn(d.Seconds(), *n.time)
}

// Every is like [Named.After], but restarts the timer whenever it reports true.
func (n *Named) Every(name string, d time.Duration) bool {
	due := n.After(name, d)
	if due {
		n.Restart(name)
	}
	return due
}

// Restart starts the timer from zero.
func (n *Named) Restart(name string) { *n.running.ticks(name) = 0 }

// Stop forgets the timer, so that it starts afresh when it is next asked about.
func (n *Named) Stop(name string) {
	if i, found := n.running.find(name); found {
		n.running.Timers = slices.Delete(n.running.Timers, i, i+1)
	}
}

type nameArgs struct {
	Name string `doc:"The timer's name."`
}

func start(args nameArgs, n *Named) { n.Restart(args.Name) }

func stop(args nameArgs, n *Named) { n.Stop(args.Name) }

func elapsed(args nameArgs, r running, t core.Time) float64 {
	if i, found := r.find(args.Name); found {
		return float64(r.Timers[i].Ticks) / float64(t.Rate)
	}
	return -1
}
