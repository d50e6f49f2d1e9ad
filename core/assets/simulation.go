package assets

import (
	"cmp"
	"fmt"
	"maps"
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
}

type counts struct{ done, failed, total int }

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
	return c.done, c.failed, c.total
}

// Done reports whether nothing is still loading.
func (p *Progress) Done() bool { return p.store.counts.done == p.store.counts.total }

// Fraction returns the part that is finished, from 0 to 1.
func (p *Progress) Fraction() float32 {
	if p.Done() {
		return 1
	}
	return float32(p.store.counts.done) / float32(p.store.counts.total)
}

// see returns what the simulation has of an asset, and asks for it if that is nothing. It takes the mutex.
func (s *store) see(r ref, wait bool) *load {
	if l := s.known(r, simulating); l != nil {
		return l
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	e := s.request(r)
	e.used[simulating].Store(true)
	if s.want(e); !wait {
		return nil
	}
	// The asset becomes seen only at the end of the tick, or a system that runs beside this one could notice.
	if s.journal.Replaying() {
		for _, op := range s.readNote(s.journal.Peek()).arrivals {
			if op.ref == r {
				return s.replay(op)
			}
		}
	}
	s.awaitWhole(e)
	return s.forSimulation(e)
}

func (s *store) want(e *entry) {
	if !e.wanted {
		e.wanted, s.wanted = true, append(s.wanted, e)
	}
}

// forSimulation hides what presentation has added.
func (s *store) forSimulation(e *entry) *load {
	if e.added && e.seen != e.latest {
		return &load{err: fmt.Errorf("the %s %q was added in PreRender, so the simulation cannot see it", e.kind.name, e.latest.path)}
	}
	return e.latest
}

// The entries of a note. Each of the first two is followed by a kind and a key.
const (
	noteArrival = iota + 1
	noteDrop
	noteCounts
)

// boundary brings the simulation's view up to date. It takes the mutex.
func (s *store) boundary(epoch uint64) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, e := range s.reloaded {
		e.reloaded = false
	}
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
	s.wanted = slices.DeleteFunc(s.wanted, func(e *entry) bool { return !e.wanted })
}

func compareEntries(a, b *entry) int {
	return cmp.Or(cmp.Compare(a.key, b.key), cmp.Compare(a.kind.name, b.kind.name))
}

func (s *store) sorted() []*entry { return slices.SortedFunc(maps.Values(s.entries), compareEntries) }

// publish lets the simulation see what has been loaded, with all that it needs.
func (s *store) publish() {
	if len(s.wanted)+len(s.outdated) == 0 {
		return
	}
	if s.patient.Load() {
		s.awaitWhole(slices.Concat(s.wanted, s.outdated)...)
	}
	s.count()
	settle := func(root *entry) bool {
		if s.scratch = s.whole(s.scratch[:0], root); slices.ContainsFunc(s.scratch, pending) {
			return false
		}
		for _, e := range s.scratch {
			if e.wanted = false; e.seen != e.latest && (!e.added || e.seen == nil) {
				s.reveal(e, s.forSimulation(e))
				s.noteArrival(e)
			}
		}
		return true
	}
	s.wanted, s.outdated = slices.DeleteFunc(s.wanted, settle), slices.DeleteFunc(s.outdated, settle)
}

func (s *store) reveal(e *entry, l *load) {
	if e.seen != nil && l.err == nil {
		e.reloaded, s.reloaded = true, append(s.reloaded, e)
	}
	e.seen, e.wanted = l, false
	e.used[simulating].Store(true)
}

func (s *store) count() {
	if len(s.wanted) == 0 {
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
		for _, n := range [...]int{noteCounts, c.done, c.failed, c.total} {
			s.note.Uint(uint64(n))
		}
	}
}

func (s *store) noteEntry(what uint64, e *entry) {
	s.note.Uint(what)
	s.note.Text(e.kind.name)
	s.note.Uint(e.key)
}

func (s *store) noteArrival(e *entry) {
	s.noteEntry(noteArrival, e)
	s.note.Text(e.seen.path)
	s.note.Uint(e.seen.sum)
	s.note.Bool(e.seen.err != nil)
	if e.seen.err != nil {
		s.note.Text(e.seen.err.Error())
	}
	s.note.Uint(uint64(len(e.seen.texts)))
	for _, name := range slices.Sorted(maps.Keys(e.seen.texts)) {
		s.note.Text(name)
		s.note.Text(string(e.seen.texts[name]))
	}
}

type note struct {
	arrivals []arrival
	drops    []ref
	counts   *counts
}

type arrival struct {
	ref
	path    string
	sum     uint64
	failure error
	texts   map[string][]byte
}

func (s *store) kindNamed(name string) *kind {
	if i := slices.IndexFunc(s.kinds, func(k *kind) bool { return k.name == name }); i >= 0 {
		return s.kinds[i]
	}
	return nil
}

// readNote skips the kinds of asset that this program has no loader for.
func (s *store) readNote(data []byte) (n note) {
	for d := (codec.Decoder{Bytes: data}); len(d.Bytes) > 0; {
		what := d.Uint()
		if what == noteCounts {
			n.counts = &counts{int(d.Uint()), int(d.Uint()), int(d.Uint())}
			continue
		}
		op := arrival{ref: ref{s.kindNamed(d.Text()), d.Uint()}, texts: map[string][]byte{}}
		if what == noteArrival {
			if op.path, op.sum = d.Text(), d.Uint(); d.Bool() {
				op.failure = missingError{d.Text()}
			}
			for range d.Count(2) {
				name := d.Text()
				op.texts[name] = d.Take(d.Count(1))
			}
		}
		if op.kind != nil && d.Err == nil && what == noteArrival {
			n.arrivals = append(n.arrivals, op)
		} else if op.kind != nil && d.Err == nil {
			n.drops = append(n.drops, op.ref)
		}
	}
	return n
}

func (s *store) follow(n note) {
	for _, op := range n.arrivals {
		l := s.replay(op)
		s.reveal(s.request(op.ref), l)
	}
	for _, r := range n.drops {
		if e := s.entries[r]; e != nil {
			e.seen = nil
		}
	}
	if s.outdated = s.outdated[:0]; n.counts != nil {
		s.counts = *n.counts
	}
}

// replay returns an asset as a recording saw it, as nearly as it can.
func (s *store) replay(op arrival) *load {
	if op.failure != nil {
		return &load{err: op.failure}
	}
	e := s.request(op.ref)
	if s.await(e); e.latest.sum != op.sum && len(op.texts) > 0 {
		s.mutex.Unlock()
		f, err := s.catalog.withKey(op.key)
		if op.texts[op.path] != nil {
			f, err = File{Path: op.path, source: new(source)}, nil
		}
		kept := s.read(op.kind, f, err, op.texts).load
		s.mutex.Lock()
		if kept.err == nil {
			s.replace(e, kept)
		}
	}
	if e.latest.err == nil && e.latest.sum != op.sum {
		s.problems = append(s.problems, Warning{fmt.Errorf("%s is not the same file as when the recording was made", op.path)})
	}
	return e.latest
}
