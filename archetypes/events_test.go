package archetypes_test

import (
	"slices"
	"testing"

	"github.com/weft-engine/weft/archetypes"
)

func newReceiver[T any](w *archetypes.World, name string, role archetypes.Role) *archetypes.Receiver[T] {
	return archetypes.NewReceiver[T](archetypes.NewScope(w, name, role))
}

func TestEventsArriveExactlyOnce(t *testing.T) {
	w := newWorld()
	early, late := newReceiver[int](w, "early", archetypes.Simulating), newReceiver[int](w, "late", archetypes.Simulating)
	slow, drawing := newReceiver[int](w, "slow", archetypes.Simulating), newReceiver[int](w, "draw", archetypes.Presenting)
	sender := archetypes.NewSender[int](w)
	var sent []int
	var got [3][]int
	for tick := range 31 {
		got[0] = append(got[0], early.Read()...)
		for range tick % 3 {
			sent = append(sent, len(sent))
			sender.Send(len(sent) - 1)
		}
		got[1] = append(got[1], late.Read()...)
		if tick == 29 {
			equal(t, "what has not expired", slow.Read(), sent[len(sent)-3:])
		}
		if w.Control().AgeEvents(); tick%10 == 0 {
			got[2] = append(got[2], drawing.Read()...)
		}
	}
	equal(t, "events", got, [3][]int{sent, sent, sent})
}

func TestOutsiderWaitsALimitedTime(t *testing.T) {
	for ticks, want := range map[int]int{64: 1, 70: 0} {
		w := newWorld()
		receiver := archetypes.NewReceiver[entity](w)
		archetypes.NewSender[entity](w).Send(w.Spawn())
		for range ticks {
			w.Control().AgeEvents()
		}
		equal(t, "events left", len(receiver.Read()), want)
	}
}

func TestEventsAcrossARestore(t *testing.T) {
	w := newWorld()
	behind, ahead := newReceiver[int](w, "behind", archetypes.Simulating), newReceiver[int](w, "ahead", archetypes.Simulating)
	drawing, sender := newReceiver[int](w, "draw", archetypes.Presenting), archetypes.NewSender[int](w)
	for _, n := range []int{0, 1} {
		sender.Send(n)
		w.Control().AgeEvents()
	}
	ahead.Read()
	sender.Send(2)
	s := snapshot(t, w)
	for range 2 {
		sender.Send(3)
		behind.Read()
		w.Control().AgeEvents()
		must(t, w.Restore(s))
		equal(t, "behind", behind.Read(), []int{1, 2})
		equal(t, "ahead", ahead.Read(), []int{2})
		equal(t, "events repeated to presentation", len(drawing.Read()), 0)
	}
	must(t, w.Restore(s))
	w.Control().AgeEvents()
	equal(t, "a tick later", behind.Read(), []int{2})
}

// backwards does the parts of a job last first, which is harmless so long as none spawns.
type backwards struct{}

func (backwards) Run(parts int, job archetypes.Job) {
	for part := range parts {
		job.Do(parts - 1 - part)
	}
}

func TestSendFromParallelKeepsChunkOrder(t *testing.T) {
	type view struct {
		Entity   []entity
		Commands *archetypes.Commands
	}
	w := newWorld()
	w.Control().SetRunner(backwards{})
	all := spawnPositions(w, 3*chunk)
	s := archetypes.NewScope(w, "test", archetypes.Simulating)
	q, c, receiver := archetypes.NewQuery[view](s), archetypes.NewCommands(s), archetypes.NewReceiver[entity](w)
	run(s, func() {
		for range 2 {
			archetypes.Parallel(q, 0, func(c view, _ int) { archetypes.Send(c.Commands, c.Entity[0]) })
			archetypes.Send(c, entity(0))
		}
	})
	equal(t, "events", receiver.Read(), slices.Repeat([]entity{all[0], all[chunk], all[2*chunk], 0}, 2))
}
