package assets

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/archetypes/codec"
)

// simulation is what the store knows of the simulation's view of the assets, which changes only between ticks.
// Each change is made either live, and noted in the journal, or from that note in a replay.
type simulation struct {
	// wanted lists the entries that it waits for, outdated those that have been reloaded since it saw them,
	// and reloaded those whose reload it has just seen.
	wanted, outdated, reloaded []*entry
	// batch holds everything asked for since it last waited for nothing.
	batch   []*entry
	counts  counts
	scratch []*entry
	note    codec.Encoder
	// peeked holds the first arrival of each asset in the note that starts at peekedAt.
	peeked   map[ref]arrival
	peekedAt *byte
	// lockstep is that of [host.Lockstep].
	lockstep bool
}

type counts struct{ done, failed, total int }

func (c counts) write(enc *codec.Encoder) {
	for _, n := range [...]int{c.done, c.failed, c.total} {
		enc.Uint(uint64(n))
	}
}

func readCounts(d *codec.Decoder) counts {
	done, failed, total := d.Uint(), d.Uint(), d.Uint()
	if failed > done || done > total || total > math.MaxInt32 {
		d.Fail(codec.ErrDamaged)
	}
	return counts{int(done), int(failed), int(total)}
}

// Progress is the system parameter for a loading screen. It counts the assets that Startup, tick systems and the scene stack
// have asked for since loading last came to rest, with all that those need. It changes only between ticks, so a tick system
// can act on it; a request counts from the tick after it is made.
type Progress struct{ store *store }

// NewProgress returns a world's progress, for use outside a system.
func NewProgress(w *archetypes.World) *Progress { return &Progress{storeIn(w)} }

// Bind implements [archetypes.Binder].
func (p *Progress) Bind(s *archetypes.Scope) { *p = *NewProgress(s.World()) }

// Count returns how many assets are finished, how many of those have failed, and how many there are.
// The total grows as assets turn out to need others.
func (p *Progress) Count() (done, failed, total int) {
	c := p.store.counts
	if p.store.lockstep {
		return 0, 0, 0
	}
	return c.done, c.failed, c.total
}

// Done reports whether nothing is still loading.
func (p *Progress) Done() bool {
	done, _, total := p.Count()
	return done == total
}

// Fraction returns the part that is finished, from 0 to 1.
func (p *Progress) Fraction() float32 {
	if p.Done() {
		return 1
	}
	return float32(p.store.counts.done) / float32(p.store.counts.total)
}

// see asks for an asset that the simulation does not have. It takes the mutex.
func (s *store) see(r ref, wait bool) *load {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	e := s.request(r)
	e.used[simulating].Store(true)
	if s.want(e); !wait {
		return nil
	}
	// The asset becomes seen only at the end of the tick, or a system that runs beside this one could notice.
	if e.waited == nil {
		var l *load
		if op, recorded := s.peek(r); recorded {
			l = s.replay(op)
		} else {
			s.awaitWhole(e)
			l = e.latest
		}
		// Another system may have waited too, and a reload must not come between the two.
		e.waited = cmp.Or(e.waited, l)
	}
	return e.waited
}

func (s *store) want(e *entry) {
	if !e.wanted {
		e.wanted, s.wanted = true, append(s.wanted, e)
	}
}

// boundary brings the simulation's view up to date. It takes the mutex.
func (s *store) boundary(epoch uint64) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.started()
	for _, e := range s.reloaded {
		e.reloaded = false
	}
	clear(s.reloaded)
	s.reloaded = s.reloaded[:0]
	s.note.Reset()
	replaying := s.journal.Replaying()
	if !replaying {
		s.publish()
	}
	s.sweep(epoch, !replaying)
	if data := s.journal.Note(s.note.Bytes); replaying {
		s.follow(s.readNote(data))
	}
}

func compareRefs(a, b ref) int {
	return cmp.Or(cmp.Compare(a.key, b.key), cmp.Compare(a.kind.name, b.kind.name))
}

func compareEntries(a, b *entry) int { return compareRefs(a.ref, b.ref) }

func (s *store) sorted() []*entry { return slices.SortedFunc(maps.Values(s.entries), compareEntries) }

// publish lets the simulation see what has been loaded, with all that it needs.
func (s *store) publish() {
	if s.lockstep && len(s.wanted) > 0 {
		s.awaitWhole(s.wanted...)
	} else if !s.lockstep && s.patient.Load() && len(s.wanted)+len(s.outdated) > 0 {
		s.awaitWhole(slices.Concat(s.wanted, s.outdated)...)
	}
	// The order of requests depends on the threads, and a recording should not.
	slices.SortFunc(s.wanted, compareEntries)
	slices.SortFunc(s.outdated, compareEntries)
	s.count()
	for _, e := range s.wanted {
		if e.waited != nil {
			s.reveal(e, e.waited)
			s.noteArrival(e)
		}
	}
	settle := func(root *entry) bool {
		if s.scratch = s.whole(s.scratch[:0], root); slices.ContainsFunc(s.scratch, pending) {
			return false
		}
		for _, e := range s.scratch {
			if e.wanted = false; e.seen != e.latest {
				s.reveal(e, e.latest)
				s.noteArrival(e)
			}
		}
		return true
	}
	if s.wanted = slices.DeleteFunc(s.wanted, settle); !s.lockstep {
		s.outdated = slices.DeleteFunc(s.outdated, settle)
	}
}

func (s *store) reveal(e *entry, l *load) {
	if e.seen != nil && l.err == nil {
		e.reloaded, s.reloaded = true, append(s.reloaded, e)
	}
	if shown := s.shown[e.ref]; shown != nil && errors.Is(l.err, fs.ErrNotExist) {
		s.problems = append(s.problems, fmt.Errorf("the %s %q was added in PreRender, so the simulation cannot see it", e.kind.name, shown.path))
	}
	e.seen, e.waited = l, nil
	e.used[simulating].Store(true)
}

func (s *store) count() {
	if len(s.wanted) == 0 && s.counts.done == s.counts.total {
		return
	}
	if s.counts.done == s.counts.total {
		s.batch = s.batch[:0]
	}
	s.scratch = append(append(s.scratch[:0], s.batch...), s.wanted...)
	s.batch = s.whole(s.batch[:0], s.scratch...)
	c := counts{total: len(s.batch)}
	for _, e := range s.batch {
		if e.latest != nil {
			if c.done++; e.latest.err != nil {
				c.failed++
			}
		}
	}
	if c != s.counts {
		s.counts = c
		s.note.Uint(noteCounts)
		c.write(&s.note)
	}
}
