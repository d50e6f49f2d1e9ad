package assets

import (
	"errors"
	"iter"
	"maps"
	"slices"
	"sort"
	"time"

	"github.com/weft-engine/weft/archetypes"
)

// A feed holds the assets that have changed since one parameter last heard of them.
type feed struct {
	keys   []uint64
	next   int
	listed map[uint64]bool
}

func (f *feed) add(key uint64) {
	if !f.listed[key] {
		f.listed[key], f.keys = true, append(f.keys, key)
	}
}

func (s *store) announce(r ref) {
	for _, f := range r.kind.feeds {
		f.add(r.key)
	}
}

// Changes yields each asset that has arrived or been reloaded since this parameter last heard of it, and nil for each that has
// failed or been freed. It is where presentation does slow work on new assets, such as sending them to the GPU: all such loops
// share [Library.Budget] for the frame, and stop once it is spent, leaving the rest for the next. Headless frames and
// screenshots have no limit, and wait for those on their way. It panics in a tick system.
func (o *Of[T]) Changes() iter.Seq2[Handle[T], *T] {
	return func(yield func(Handle[T], *T) bool) {
		if o.feed == nil {
			o.Restart()
		}
		if o.waits() {
			o.store.awaitKind(o.kind)
		}
		for s := o.store; o.hasTime(); {
			start := time.Now()
			key, l := s.takeChange(o.kind, o.feed)
			if key == 0 {
				return
			}
			value, _ := unpack[T](l)
			more := yield(Handle[T](key), value)
			if s.account.charge(start); !more {
				return
			}
		}
	}
}

// awaitKind takes the mutex.
func (s *store) awaitKind(k *kind) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.workers+len(s.queue)+len(s.postponed) == 0 {
		return
	}
	var list []*entry
	for _, e := range s.entries {
		if e.kind == k && pending(e) {
			list = append(list, e)
		}
	}
	s.awaitAll(list)
}

func (o *Of[T]) mustNotTick() {
	if o.role == archetypes.Simulating {
		panic(errors.New("a tick system cannot follow the changes of assets, whose timing varies; use Reloaded"))
	}
}

// Restart makes [Of.Changes] start again, with every asset that is there: for a new GPU device, say.
func (o *Of[T]) Restart() {
	o.mustNotTick()
	s := o.store
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if o.feed == nil {
		o.feed = new(feed)
		o.kind.feeds = append(o.kind.feeds, o.feed)
	}
	*o.feed = feed{listed: map[uint64]bool{}}
	all := slices.AppendSeq(slices.Collect(maps.Keys(s.entries)), maps.Keys(s.shown))
	sort.Slice(all, func(i, j int) bool { return compareRefs(all[i], all[j]) < 0 })
	for _, r := range all {
		if r.kind == o.kind && s.presented(r) != nil {
			o.feed.add(r.key)
		}
	}
}

// presented returns what presentation has of an asset, or nil.
func (s *store) presented(r ref) *load {
	if shown, hides := s.shown[r]; hides {
		return shown
	} else if e := s.entries[r]; e != nil {
		return e.latest
	}
	return nil
}

// takeChange takes the mutex.
func (s *store) takeChange(k *kind, f *feed) (key uint64, l *load) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if f.next == len(f.keys) {
		return 0, nil
	}
	key = f.keys[f.next]
	delete(f.listed, key)
	if f.next++; f.next == len(f.keys) {
		f.keys, f.next = f.keys[:0], 0
	}
	return key, s.presented(ref{k, key})
}
