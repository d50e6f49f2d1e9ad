package assets

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"sort"

	"github.com/weft-engine/weft/archetypes/codec"
)

// The entries of a note, which says how the simulation's view changed. Each of the first two is followed by a kind and a key.
const (
	noteArrival = iota + 1
	noteDrop
	noteCounts
)

// What an arrival was like, as bits.
const (
	arrivedFailed = 1 << iota
	arrivedMissing
	arrivedCooked
)

func (s *store) noteEntry(what uint64, e *entry) {
	s.note.Uint(what)
	s.note.Text(e.kind.name)
	s.note.Uint(e.key)
}

func (s *store) noteArrival(e *entry) {
	enc, l := &s.note, e.seen
	s.noteEntry(noteArrival, e)
	enc.Uint(bit(l.err != nil, arrivedFailed) | bit(errors.Is(l.err, fs.ErrNotExist), arrivedMissing) | bit(l.cooked, arrivedCooked))
	if l.err != nil {
		enc.Text(l.err.Error())
		return
	}
	enc.Text(l.path)
	enc.Uint(l.sum)
	enc.Uint(uint64(len(l.texts)))
	for _, name := range slices.Sorted(maps.Keys(l.texts)) {
		enc.Text(name)
		enc.Text(string(l.texts[name]))
	}
	enc.Uint(uint64(len(l.places)))
	places := slices.Collect(maps.Keys(l.places))
	sort.Slice(places, func(i, j int) bool {
		a, b := &places[i], &places[j]
		return cmp.Or(cmp.Compare(a.From, b.From), cmp.Compare(a.Path, b.Path), slices.Compare(a.ID[:], b.ID[:])) < 0
	})
	for _, r := range places {
		enc.Text(r.Path)
		enc.Text(r.From)
		if enc.Bool(r.ID != ID{}); r.ID != (ID{}) {
			enc.Bytes = append(enc.Bytes, r.ID[:]...)
		}
		enc.Text(l.places[r].path)
		enc.Uint(l.places[r].key)
	}
}

type note struct {
	arrivals []arrival
	drops    []ref
	counts   *counts
}

// An arrival's load has no value.
type arrival struct {
	ref
	*load
}

func (s *store) kindNamed(name string) *kind {
	if i := slices.IndexFunc(s.kinds, func(k *kind) bool { return k.name == name }); i >= 0 {
		return s.kinds[i]
	}
	return nil
}

// readNote skips the kinds of asset that this program has no loader for, and all of a note that is damaged.
func (s *store) readNote(data []byte) (n note) {
	d := codec.Decoder{Bytes: data}
	for len(d.Bytes) > 0 {
		switch what := d.Uint(); what {
		case noteCounts:
			n.counts = new(readCounts(&d))
		case noteArrival:
			if op := (arrival{ref{s.kindNamed(d.Text()), d.Uint()}, readArrival(&d)}); op.kind != nil {
				n.arrivals = append(n.arrivals, op)
			}
		case noteDrop:
			n.drops = append(n.drops, ref{s.kindNamed(d.Text()), d.Uint()})
		default:
			d.Fail(codec.ErrDamaged)
		}
	}
	if d.Err != nil {
		s.problems = append(s.problems, fmt.Errorf("the recording's list of assets: %w", d.Err))
		return note{}
	}
	return n
}

func readArrival(d *codec.Decoder) *load {
	how := d.Uint()
	if how&arrivedMissing != 0 {
		return &load{err: missingError{d.Text()}}
	} else if how&arrivedFailed != 0 {
		return &load{err: errors.New(d.Text())}
	}
	l := &load{path: d.Text(), sum: d.Uint(), cooked: how&arrivedCooked != 0, evidence: evidence{map[string][]byte{}, map[Reference]place{}}}
	for range d.Count(2) {
		name := d.Text()
		l.texts[name] = d.Take(d.Count(1))
	}
	for range d.Count(5) {
		r := Reference{Path: d.Text(), From: d.Text()}
		if d.Bool() {
			copy(r.ID[:], d.Take(len(r.ID)))
		}
		l.places[r] = place{d.Text(), d.Uint()}
	}
	return l
}

// peek returns how an asset is going to arrive at the end of this tick of a replay.
func (s *store) peek(r ref) (op arrival, recorded bool) {
	if !s.journal.Replaying() {
		return op, false
	}
	data := s.journal.Peek()
	if len(data) == 0 {
		return op, false
	}
	if s.peekedAt != &data[0] {
		s.peekedAt, s.peeked = &data[0], map[ref]arrival{}
		for _, op := range slices.Backward(s.readNote(data).arrivals) {
			s.peeked[op.ref] = op
		}
	}
	op, recorded = s.peeked[r]
	return op, recorded
}

// follow does in a replay what publish and sweep did.
func (s *store) follow(n note) {
	s.replayAll(n.arrivals, s.reveal)
	for _, r := range n.drops {
		if e := s.entries[r]; e != nil && !e.added {
			e.seen = nil
		}
	}
	s.wanted = slices.DeleteFunc(s.wanted, func(e *entry) bool {
		e.wanted, e.waited = e.seen == nil, nil
		return !e.wanted
	})
	if s.outdated = nil; n.counts != nil {
		s.counts = *n.counts
	}
}

func (s *store) replayAll(arrivals []arrival, take func(*entry, *load)) {
	for _, op := range arrivals {
		s.request(op.ref)
	}
	for _, op := range arrivals {
		if e := s.request(op.ref); !e.added {
			take(e, s.replay(op))
		}
	}
}

// replay returns an asset as a recording saw it, as nearly as it can.
func (s *store) replay(op arrival) *load {
	if op.err != nil {
		return op.load
	}
	e := s.request(op.ref)
	if s.await(e); e.latest.err == nil && e.latest.sum == op.sum {
		return e.latest
	}
	// Without texts, the files on disk are all there is, and there is no comparing a cooked file with its source.
	if len(op.texts) == 0 && e.latest.err == nil && e.latest.cooked != op.cooked {
		return e.latest
	}
	s.mutex.Unlock()
	f, err := File{Path: op.path}, error(nil)
	if _, kept := op.texts[op.path]; !kept {
		f, err = s.catalog.withKey(op.key)
	}
	again := s.read(op.kind, f, err, op.evidence).load
	s.mutex.Lock()
	if again.err == nil && (e.latest.err != nil || again.sum != e.latest.sum) {
		s.replace(e, again)
	}
	if e.latest.err == nil && e.latest.sum != op.sum && e.latest.cooked == op.cooked {
		s.problems = append(s.problems, Warning{fmt.Errorf("%s is not the same file as when the recording was made", op.path)})
	}
	return e.latest
}
