package script

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/scene"
)

// World is what scripts see of the game. A [Language] is given it, and can use it while a script is opened or a hook runs.
// Its methods that write only queue the change.
type World struct {
	grants  []Grant
	allowed []string
	log     io.Writer
	journal *core.Journal
	time    *core.Time
	casts   []caster

	world    *archetypes.World
	caller   core.Caller
	names    core.Names
	prefabs  scene.Prefabs
	own      *archetypes.Commands
	errors   *archetypes.Errors
	disabled archetypes.Column
	kept     kept
	catalog
	mail
	chance

	// playing is set in a tick that is not paused, by a system that runs only then.
	playing bool
	// calm is set if this tick's start step has run no hook, and so has changed nothing.
	calm bool
	// steps counts the steps, and calls the hooks of this one.
	steps, calls uint64
	// cutOff lists the calls of this step that the wall clock has stopped.
	cutOff []byte
	// commands and queue take this step's writes.
	commands *archetypes.Commands
	queue    *queue
	spare    []*queue
	threads  map[threadKey]thread
	logged   int
	// reported counts the errors of each place in a script.
	reported map[string]int

	// These are the running hook's. Its state is empty until it sets any.
	actor   actor
	call    Call
	state   []Value
	waits   waitChanges
	work    int
	since   mark
	scratch scratch
	rows    Rows
}

// kept is the part of the script step that is simulated.
type kept struct {
	// Halted lists the digests of the scripts that have run too long.
	Halted []uint64
	// Held lists the messages that have come before their scripts' start hooks.
	Held []held
}

// binding is the parameter through which the system gives the world its scope.
type binding struct{}

func (*binding) Bind(s *archetypes.Scope) {
	w := archetypes.Resource[World](s.World())
	w.caller.Bind(s)
	w.names.Bind(s)
	w.prefabs.Bind(s)
	w.random.Bind(s)
	w.world, w.own, w.errors = s.World(), archetypes.NewCommands(s), archetypes.NewErrors(s.World())
	w.disabled = archetypes.NewColumn(w.world, reflect.TypeFor[archetypes.Disabled]())
	w.threads, w.streams = map[threadKey]thread{}, map[archetypes.Entity]core.Rand{}
	w.reported = map[string]int{}
	archetypes.Keep(s, &w.kept)
	w.fill(w, s)
	w.message = w.types["script.Message"]
	for _, c := range w.casts {
		c.bind(s)
	}
	w.world.Veto(w.vetoThreads)
}

func (w *World) tick() {
	w.logged = 0
	if w.random.Uint64(); w.time.Tick%forgetSteps == 0 {
		w.sweepThreads()
	}
	w.step(caster.start, nil)
	w.calm = w.calls == 0
	if w.playing {
		w.step(caster.update, (*World).deliver)
	} else {
		w.step(caster.pause, (*World).deliver)
	}
	w.playing = false
}

func (w *World) runPaused(a actor) {
	// The clock stands still, so it does not show that these began in an earlier step.
	for i := range a.memory.Waits {
		if wait := &a.memory.Waits[i]; wait.Event == InterfaceEvent && wait.since == w.time.Tick {
			wait.since--
		}
	}
	w.enlist(a)
	if a.program.has(Paused) {
		w.run(a, Call{Hook: Paused})
	}
}

func (w *World) step(each func(caster), then func(*World)) {
	w.steps++
	w.begin(w.own)
	for _, c := range w.casts {
		c.refresh()
		each(c)
	}
	if then != nil {
		then(w)
	}
	w.end()
	w.own.Apply()
}

// begin starts a step, whose spawns and then other writes go into commands.
func (w *World) begin(commands *archetypes.Commands) {
	if last := len(w.spare) - 1; last >= 0 {
		w.queue, w.spare = w.spare[last], w.spare[:last]
	} else {
		w.queue = &queue{world: w}
	}
	w.commands, w.calls, w.cutOff = commands, 0, nil
	if clear(w.streams); w.journal.Replaying() {
		w.cutOff = w.journal.Note(nil)
	}
}

func (w *World) end() {
	if !w.journal.Replaying() {
		w.journal.Note(func() []byte { return w.cutOff })
	}
	w.commands.Then(w.queue)
	w.commands, w.queue = nil, nil
}

// A mark is how far a step's writes had come when a hook began.
type mark struct {
	commands archetypes.Mark
	queue    queueMark
}

func (w *World) enter(a actor) {
	w.actor, w.work, w.since = a, 0, mark{w.commands.Mark(), w.queue.mark()}
	w.calls++
}

func (w *World) leave(keep bool) {
	if !keep {
		w.commands.Undo(w.since.commands)
		w.queue.undo(w.since.queue)
	}
	if len(w.state) > 0 {
		if keep {
			copy(w.actor.memory.State.Items, w.state)
		}
		clear(w.state)
		w.state = w.state[:0]
	}
	w.settleWaits(keep)
	w.scratch.reset()
	w.actor = actor{}
}

// run calls a hook, and reports whether it has succeeded.
func (w *World) run(a actor, call Call) bool {
	w.enter(a)
	w.call = call
	w.call.Entity, w.call.Delta, w.call.Timed = a.entity, w.delta(), !w.journal.Replaying()
	var err error
	if !w.call.Timed && len(w.cutOff) >= 8 && binary.LittleEndian.Uint64(w.cutOff) == w.calls {
		w.cutOff, err = w.cutOff[8:], fmt.Errorf("%s: as recorded, %w", a.program.path, ErrTooSlow)
	} else {
		err = w.runGuarded()
	}
	if w.leave(err == nil); err == nil {
		return true
	}
	if w.call.Timed && errors.Is(err, ErrTooSlow) {
		w.cutOff = binary.LittleEndian.AppendUint64(w.cutOff, w.calls)
	}
	w.stop(a, err)
	return false
}

func (w *World) runGuarded() (err error) {
	defer catch(w.actor.program, &err)
	return w.actor.program.Run(&w.call)
}

func (w *World) updateAll(rows Rows) (done bool) {
	p := rows.actors.first.program
	if p.batcher == nil {
		return false
	}
	w.enter(actor{program: p})
	w.rows = rows
	w.rows.epoch = w.scratch.epoch
	done = p.batcher.UpdateAll(&w.rows, w.delta())
	w.leave(done)
	return done
}

func guard(p *program, do func() error) (err error) {
	defer catch(p, &err)
	return do()
}

// catch must be deferred directly.
func catch(p *program, err *error) {
	if value := recover(); value != nil {
		*err = fmt.Errorf("%s: the interpreter failed: %v", p.path, value)
	}
}

func (w *World) stop(a actor, err error) {
	if errors.Is(err, ErrBudget) || errors.Is(err, ErrTooSlow) {
		a.program.halted = true
		if !slices.Contains(w.kept.Halted, a.program.Digest) {
			w.kept.Halted = append(w.kept.Halted, a.program.Digest)
		}
		w.report(a.entity, fmt.Errorf("%w (the script stops for every entity)", err))
		return
	}
	a.memory.stopped = a.program.Digest
	w.report(a.entity, fmt.Errorf("%w (the script stops for this entity)", err))
}

// maxAlike is how many entities are named for one mistake. A crowd's would use up all the problems that an app shows.
const maxAlike, maxPlaces = 3, 1024

func (w *World) report(e archetypes.Entity, err error) {
	place := err.Error()
	if start, _, _ := strings.Cut(place, ": "); strings.Contains(start, ":") {
		place = start
	}
	if len(w.reported) >= maxPlaces {
		clear(w.reported)
	}
	switch w.reported[place]++; {
	case w.reported[place] > maxAlike:
		return
	case w.reported[place] == maxAlike:
		err = fmt.Errorf("%w; more like this are not shown", err)
	}
	w.errors.Report(fmt.Errorf("%s: %w", w.label(e), err))
}

func (w *World) label(e archetypes.Entity) string {
	if name := w.world.Label(e); name != "" {
		return fmt.Sprintf("entity %.60q (%v)", name, e)
	}
	return "entity " + e.String()
}

// maxWork bounds what one hook can ask of the engine, whatever its language counts. A call costs about 100, and a
// column's operation 1 for each row.
const maxWork = 1 << 28

// Charge counts work that is done for the running hook, and fails with [ErrBudget] past 2²⁸ in all. A call of the engine
// costs about 100, and an operation on a column 1 for each row.
func (w *World) Charge(work int) error {
	if w.work += work; w.work > maxWork {
		return ErrBudget
	}
	return nil
}

var errNoHook = errors.New("it can be used only in a hook, not while the script loads")

// inHook says why the game cannot be read or changed now, as while a script loads.
func (w *World) inHook() error {
	if w.queue == nil || w.actor.program == nil || w.actor.program.Program == nil {
		return errNoHook
	}
	return nil
}

// Path returns that of the script that is running or being opened.
func (w *World) Path() string { return w.actor.program.path }

// Time returns the simulation's clock.
func (w *World) Time() core.Time { return *w.time }

// delta returns the length of a tick in seconds.
func (w *World) delta() float64 { return 1 / float64(w.time.Rate) }

// Alive reports whether an entity is.
func (w *World) Alive(e archetypes.Entity) bool { return e.Index()>>31 == 0 && w.world.Alive(e) }

// Find returns the entity with a name, or none.
func (w *World) Find(name string) archetypes.Entity {
	e, _ := w.names.Find(core.Name(name))
	return e
}

// numberBits is how much of a handle a float64 holds exactly.
const numberBits = 1<<53 - 1

// Number returns the number that stands for an entity in scripts: its handle, less the top 11 bits of the generation.
func Number(e archetypes.Entity) float64 { return float64(e & numberBits) }

// EntityOf undoes [Number]. Anything else gives a handle that is not alive.
func (w *World) EntityOf(number float64) archetypes.Entity {
	if !(number >= 1 && number <= numberBits) || number != float64(uint64(number)) {
		return 0
	}
	e := archetypes.Entity(number)
	if latest := w.world.HandleAt(e.Index() &^ (1 << 31)); latest&numberBits == e {
		return latest
	}
	return e &^ (1 << 31)
}

// chance gives each entity a stream of its own in each step, so that the order of scripts changes nobody's numbers.
type chance struct {
	random  core.Rand
	streams map[archetypes.Entity]core.Rand
}

// Random returns the running entity's next random number, from 0 up to 1.
func (w *World) Random() float64 {
	e := w.actor.entity
	stream, begun := w.streams[e]
	if !begun {
		// The three steps that an entity can have in one tick must differ.
		stream = w.random.Fork(uint64(e))
		stream = stream.Fork(uint64(w.stepKind()))
	}
	number := float64(stream.Uint64()>>11) / (1 << 53)
	w.streams[e] = stream
	return number
}

func (w *World) stepKind() Hook {
	if w.actor.memory != nil && (w.call.Hook == Start || w.call.Hook == Destroy) {
		return w.call.Hook
	}
	return Update
}
