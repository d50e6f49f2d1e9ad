package core

import (
	"errors"
	"fmt"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/archetypes/codec"
)

// A Pilot runs a game's ticks in the app's place, on input of its own choosing, and can take them back: it is what rollback
// play stands on. Set Frame while registering, and call the methods from it.
//
// It deals in a player's input as bytes, which hold a record of each kind. No bytes at all stand for zero records.
// A recording gets each tick when it is confirmed, so it replays with no pilot.
type Pilot struct {
	// Frame is called in each frame, with the number of ticks that are due. An error ends the game.
	Frame func(due int) error
	// Speed multiplies the rate at which ticks come due, from Take until Release. Zero counts as 1.
	Speed float32

	app   *App
	taken bool
	// release is Release, in a form that costs a game with no pilot nothing.
	release func()
	// blend and clocked describe the frame in progress.
	blend, clocked bool
	// first and others say which players are this machine's: MaxPlayers - others of them, from first on.
	first, others int
	shared        bool
	// furthest is the most that the app's ticks have been, and repeating is set during a tick that has run before.
	furthest  int
	repeating bool
	// held has the ticks that are not confirmed, oldest first, and beyond its length, memory for more.
	held  []heldTick
	parts []HashedPart
}

// A heldTick is what a recording will need of a tick.
type heldTick struct {
	inputs Players[[]byte]
	notes  []heldNote
}

type heldNote struct {
	journal string
	call    int
	data    []byte
}

// Pilot returns the app's pilot. There can be only one.
func (r *Registrar) Pilot() *Pilot {
	p := &r.app.pilot
	if p.app != nil {
		r.Fail(errors.New("another package already runs the game's ticks"))
	}
	p.app, p.release = r.app, p.Release
	return p
}

// BetweenTicks is [Registrar.BetweenTicks], but after every package's. So a world that fn loads meets the next tick just as it was
// snapshotted. Call it while registering.
func (p *Pilot) BetweenTicks(fn func(w *archetypes.World) error) {
	a := p.app
	a.watchers.starts = append(a.watchers.starts, func(Start) error {
		a.betweenTicks = append(a.betweenTicks, func(w *archetypes.World) error {
			return guarded(func() error { return fn(w) })
		})
		return nil
	})
}

// Seats returns the players who are at this machine: count of them, from first on. Input sources number them from 0.
// Offline they are all of them. The simulation must not depend on the answer.
func (m Monitor) Seats() (first, count int) {
	return m.app.pilot.first, MaxPlayers - m.app.pilot.others
}

// Shared reports whether the ticks must come out the same when they run again, or on another machine, as in rollback play.
// Then nothing that only this machine knows may reach them.
func (m Monitor) Shared() bool { return m.app.pilot.shared }

// Repeating reports whether the tick in progress has run before, and was rolled back. The simulation must not depend on the answer.
func (m Monitor) Repeating() bool { return m.app.pilot.repeating }

// fly reports whether the pilot has seen to the frame's ticks.
func (p *Pilot) fly(due int, blend bool) (bool, error) {
	if p.Frame == nil || p.app.replayer != nil {
		return false, nil
	}
	was := p.taken
	if p.blend = blend; was && due > 0 {
		p.app.canBlend = false
	}
	err := p.Frame(due)
	return was || p.taken, err
}

// land leaves the recording with every tick that the world has had.
func (p *Pilot) land() {
	if p.release != nil {
		p.release()
	}
}

func (p *Pilot) speed() float32 {
	if p.taken && p.Speed > 0 {
		return p.Speed
	}
	return 1
}

// Take stops the app from running ticks, and from ending at --frames.
func (p *Pilot) Take() {
	if !p.taken {
		p.taken, p.furthest = true, p.app.ticks
		for _, c := range p.app.inputs {
			c.divert(true)
		}
	}
}

// Release undoes Take. The ticks that have run stand, confirmed or not.
func (p *Pilot) Release() {
	if !p.taken {
		return
	}
	for len(p.held) > 0 {
		p.record()
	}
	for _, c := range p.app.inputs {
		c.divert(false)
	}
	p.taken, p.repeating = false, false
}

// End is Release, and ends the game as --frames does.
func (p *Pilot) End() {
	p.Release()
	p.app.limit = p.app.ticks
}

// Limit returns the N of --frames, or -1.
func (p *Pilot) Limit() int { return p.app.limit }

// Clocked reports whether this frame keeps to real time. If not, the game runs as fast as it can.
func (p *Pilot) Clocked() bool { return p.blend || p.clocked }

// Share says that this machine has only count players, from first on. It also makes what ticks see of assets independent of
// history: they wait for whatever they ask for, hear of no reload, and find nothing in [assets.Progress].
// A replay must do the same at the same point, so call it between ticks, on the word of a [Journal].
func (p *Pilot) Share(first, count int) {
	p.first, p.others, p.shared = first, MaxPlayers-count, true
	p.app.content.assets.Lockstep(true)
}

// Unshare undoes Share.
func (p *Pilot) Unshare() {
	p.first, p.others, p.shared = 0, 0, false
	p.app.content.assets.Lockstep(false)
}

// Sample asks the sources for one tick's input, and writes that of this machine's first players over the elements of into.
func (p *Pilot) Sample(into [][]byte) error {
	for player := range into {
		into[player] = into[player][:0]
	}
	for _, c := range p.app.inputs {
		if err := c.sample(true); err != nil {
			return err
		}
		for player := range into {
			record, err := c.sampled(player)
			if err != nil {
				return err
			}
			into[player] = appendRecord(into[player], record)
		}
	}
	return nil
}

// Predict writes over into the input that is likeliest to follow last, as each source's [InputPredictor] has it.
// It fails if last is not input of this game, so it is also the check for what a stranger sends.
func (p *Pilot) Predict(into, last []byte) ([]byte, error) {
	if into = into[:0]; len(last) == 0 {
		return into, nil
	}
	d := codec.Decoder{Bytes: last}
	for _, c := range p.app.inputs {
		record, err := c.predict(d.Take(d.Count(1)))
		if err != nil {
			return into[:0], err
		}
		into = appendRecord(into, record)
	}
	if d.Err != nil || len(d.Bytes) > 0 {
		return into[:0], errors.New("the input has the wrong length")
	}
	return into, nil
}

func appendRecord(to, record []byte) []byte {
	enc := codec.Encoder{Bytes: to}
	enc.Uint(uint64(len(record)))
	return append(enc.Bytes, record...)
}

// Tick runs a tick. Say which is the frame's last, since the picture blends into that one. If a system has called
// [Quit.Now], Tick reports it, and the game does not end.
func (p *Pilot) Tick(inputs *Players[[]byte], last bool) (quit bool, err error) {
	a := p.app
	for player, input := range inputs {
		d := codec.Decoder{Bytes: input}
		for _, c := range a.inputs {
			if err := c.set(player, d.Take(d.Count(1))); err != nil {
				return false, fmt.Errorf("player %d: %w", player, err)
			}
		}
	}
	p.held = slices.Grow(p.held, 1)[:len(p.held)+1]
	held := &p.held[len(p.held)-1]
	held.notes = nil
	for player := 0; a.recorder != nil && player < MaxPlayers; player++ {
		held.inputs[player] = append(held.inputs[player][:0], inputs[player]...)
	}
	p.repeating, p.furthest = a.ticks < p.furthest, max(p.furthest, a.ticks+1)
	asked := a.quit.Swap(false)
	err = a.runTick(p.blend && last)
	p.repeating = false
	return a.quit.Swap(asked), err
}

// Undo takes back some of the ticks that are not confirmed. The snapshot is of the world before them.
func (p *Pilot) Undo(ticks int, before *archetypes.Snapshot) error {
	if ticks < 0 || ticks > len(p.held) {
		return fmt.Errorf("%d ticks cannot be undone, since only %d are not confirmed", ticks, len(p.held))
	}
	a := p.app
	p.held, a.ticks, a.canBlend = p.held[:len(p.held)-ticks], a.ticks-ticks, false
	a.runs++
	return a.world.Restore(before)
}

// Confirm makes the oldest tick that is not yet confirmed final, and returns [Pilot.Hashes] of the world after it.
func (p *Pilot) Confirm(after *archetypes.Snapshot) ([]HashedPart, error) {
	if len(p.held) == 0 {
		return nil, errors.New("there is no tick to confirm")
	}
	parts, err := p.Hashes(after)
	if err != nil {
		return nil, err
	}
	a := p.app
	p.record()
	if tick := a.ticks - len(p.held); a.recorder.hasFile() && tick%a.options.hashEvery == 0 {
		a.recorder.hashes(&a.hasher, tick)
	}
	return parts, nil
}

// A HashedPart is the hash of "entities", or of a component, a resource, a system's state or an event.
type HashedPart struct {
	Name string
	Hash uint64
}

// Hashes returns the parts of a snapshot's hash, or with nil the world's, sorted by name. They last until the next call.
func (p *Pilot) Hashes(of *archetypes.Snapshot) ([]HashedPart, error) {
	h := &p.app.hasher
	var err error
	if of == nil {
		err = h.update(p.app.world)
	} else {
		err = h.update(of)
	}
	p.parts = p.parts[:0]
	for _, part := range h.parts {
		if part.hash != 0 {
			p.parts = append(p.parts, HashedPart{part.name, part.hash})
		}
	}
	return p.parts, err
}

// record passes the oldest held tick on to the recordings.
func (p *Pilot) record() {
	oldest := p.held[0]
	if r := p.app.recorder; r != nil {
		r.tick()
		for player, input := range oldest.inputs {
			d := codec.Decoder{Bytes: input}
			for i, c := range p.app.inputs {
				c.changed(player, d.Take(d.Count(1)), r.writes[i])
			}
		}
		for _, n := range oldest.notes {
			r.note(n.journal, n.call, n.data)
		}
	}
	last := copy(p.held, p.held[1:])
	p.held[last] = oldest
	p.held = p.held[:last]
}

// note keeps a journal's note for the recordings: with its tick, if that can still be taken back.
func (a *App) note(journal string, call int, data []byte) {
	if held := a.pilot.held; len(held) == 0 {
		a.recorder.note(journal, call, data)
	} else if a.recorder != nil && len(data) > 0 {
		last := &held[len(held)-1]
		last.notes = append(last.notes, heldNote{journal, call, slices.Clone(data)})
	}
}

// Simulation lists what two programs must share to run the same ticks, besides their types: each tick system, as
// "<phase> <name>", in order.
func (p *Pilot) Simulation() []string { return p.app.schedule.TickSystems() }

// Registry is [App.Registry].
func (p *Pilot) Registry() *Registry { return &p.app.registry }

// World is [App.World].
func (p *Pilot) World() *archetypes.World { return p.app.world }
