package phases

import (
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/weft-engine/weft/archetypes"
)

// A Schedule holds the systems of one world. Add them, call Build once, then Run each phase.
type Schedule struct {
	// Paused makes Run skip the systems of ScriptExec, Physics, PostPhysics and Animation that lack [WhilePaused].
	Paused bool
	// Previewing makes Run skip the tick systems that lack [Previewed], whether or not the game is paused.
	Previewing bool
	// Mode says when systems run on several cores. It never changes a result.
	Mode Mode

	world   *archetypes.World
	pool    *pool
	systems []*system
	names   map[string]int
	plans   [phaseCount]plan
	built   bool
}

// A Mode says when a [Schedule] runs systems on several cores.
type Mode uint8

const (
	// Auto does so where the measured time of the systems makes it pay.
	Auto Mode = iota
	// Serial never does. Parallel loops inside systems still run in parallel.
	Serial
	// Parallel always does, which lets the race detector see every overlap.
	Parallel
)

type system struct {
	name  string
	phase Phase
	fn    any

	band              int
	before, after     []any
	standing          standing
	unboundConditions []func(*archetypes.Scope) (func() bool, error)

	scope      *archetypes.Scope
	routine    Routine
	conditions []func() bool
	// edges lists the earlier systems of the phase that must have ended before this one starts.
	edges []edge

	cost time.Duration
	// track is that of the goroutine that runs the system.
	track int
	ran   bool
	err   error
}

type edge struct {
	from   *system
	reason string
}

// A plan is one phase's systems in order, and the same cut into groups.
type plan struct {
	systems []*system
	groups  []*group
}

// NewSchedule returns an empty schedule, and gives w its workers for [archetypes.Parallel].
// They start when first needed; Close stops them.
func NewSchedule(w *archetypes.World) *Schedule {
	s := &Schedule{world: w, pool: newPool(), names: map[string]int{}}
	w.Control().SetRunner(s.pool)
	return s
}

// Close stops the workers. Anything run afterwards runs on the calling goroutine.
func (s *Schedule) Close() { s.pool.close() }

// Add adds a system, called "<owner>.<function>", with "#2" and so on after a name that is taken.
// Whatever is wrong with it is reported by Build.
func (s *Schedule) Add(phase Phase, owner string, fn any, options ...Option) {
	if s.built {
		panic("phases: a system cannot be added after Build; add it while registering")
	}
	added := &system{name: FuncName(fn), phase: phase, fn: fn}
	for _, option := range options {
		option(added)
	}
	added.name = s.Claim(owner + "." + added.name)
	s.systems = append(s.systems, added)
}

// Claim returns name, made distinct from every name claimed before, for a scope outside the schedule.
func (s *Schedule) Claim(name string) string {
	if s.names[name]++; s.names[name] > 1 {
		return s.Claim(name + "#" + strconv.Itoa(s.names[name]))
	}
	return name
}

// Build binds every system's parameters and fixes the order. Its error names each system that is wrong.
func (s *Schedule) Build() error {
	if s.built {
		return errors.New("the schedule is built already")
	}
	s.built = true
	var errs []error
	for _, sys := range s.systems {
		if err := sys.bind(s.world); err != nil {
			errs = append(errs, fmt.Errorf("system %s: %w", sys.name, err))
		}
	}
	if len(errs) > 0 {
		return errors.Join(errs...)
	}
	for phase := range phaseCount {
		ordered, err := order(s.systems, phase)
		if err != nil {
			return err
		}
		s.plans[phase] = plan{ordered, s.group(ordered)}
	}
	return nil
}

func (sys *system) bind(w *archetypes.World) (err error) {
	defer catch(&err)
	if sys.phase >= phaseCount {
		return fmt.Errorf("there is no %v", sys.phase)
	}
	sys.scope = archetypes.NewScope(w, sys.name, sys.phase.role())
	if err := sys.routine.Bind(sys.scope, sys.fn); err != nil {
		return err
	}
	if t := sys.routine.Result(); t != nil {
		return fmt.Errorf("it returns a %s, and a system can return only an error", t)
	}
	for _, bind := range sys.unboundConditions {
		condition, err := bind(sys.scope)
		if err != nil {
			return fmt.Errorf("its condition: %w", err)
		}
		sys.conditions = append(sys.conditions, condition)
	}
	return nil
}

// Run runs one phase and applies its commands. If a system returns an error or panics, Run names it in a
// *[Failure] and stops there, leaving the phase half done and dropping its commands; the world can then be restored.
func (s *Schedule) Run(phase Phase) error {
	if !s.built {
		return errors.New("the schedule must be built before it runs")
	}
	p := &s.plans[phase]
	var needed standing
	if s.Previewing && phase >= PreUpdate && phase <= Animation {
		needed = previewed
	} else if s.Paused && phase.gameplay() {
		needed = whilePaused
	}
	for _, g := range p.groups {
		if failed := g.run(s.Mode, needed); failed != nil {
			p.discard()
			return failed.routine.Failure(failed.err)
		}
	}
	if profiler := s.pool.profiler; profiler != nil && len(p.systems) > 0 {
		profiler.Begin(0, StepSpan, "apply commands")
		defer profiler.End(0, StepSpan)
	}
	return p.apply()
}

func (p *plan) apply() error {
	for _, sys := range p.systems {
		if err := apply(sys.scope); err != nil {
			p.discard()
			failure := sys.routine.Failure(err)
			failure.What = "applying the commands of system"
			return failure
		}
	}
	return nil
}

func (p *plan) discard() {
	for _, sys := range p.systems {
		sys.scope.Control().Discard()
	}
}

// run is called with the scope entered, on any goroutine.
func (sys *system) run(needed standing, profiler Profiler, track int) {
	sys.ran, sys.err, sys.track = false, nil, track
	if needed&^sys.standing != 0 {
		return
	}
	defer catch(&sys.err)
	for _, holds := range sys.conditions {
		if !holds() {
			return
		}
	}
	sys.ran = true
	if profiler != nil {
		profiler.Begin(track, SystemSpan, sys.name)
		defer profiler.End(track, SystemSpan)
	}
	_, sys.err = sys.routine.Call()
}
