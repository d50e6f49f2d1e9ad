package tween

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/tween/field"
	"github.com/weft-engine/weft/phases"
)

const (
	maxSpeed = 1000
	// maxCached bounds the paths and the messages that are remembered.
	maxCached = 1 << 16
)

// A runner holds nothing but what the registry gives, so a restore need not touch it.
type runner struct {
	world    *archetypes.World
	finder   *field.Finder
	all      *archetypes.Accessor[Tweens]
	finished *archetypes.Sender[Finished]

	fields   map[string]*field.Field
	lastPath string
	last     *field.Field
	reported map[string]bool
	// fetched only keeps the compiler from dropping the reads of fetch.
	fetched int
}

func (r *runner) prepare(w *archetypes.World, caller *core.Caller) {
	*r = runner{
		world: w, finder: field.NewFinder(caller.Registry(), w), all: archetypes.NewAccessor[Tweens](w),
		fields: map[string]*field.Field{}, reported: map[string]bool{},
	}
}

type tweening struct {
	Entity  []archetypes.Entity
	Tweens  []Tweens `weft:"quiet"`
	Changes archetypes.Changes[Tweens]
}

func (r *runner) run(_ *archetypes.World, now core.Time, before *phases.Local[uint64], asked *requests,
	q *archetypes.Query[tweening], finished *archetypes.Sender[Finished],
) {
	// Pace.Paused acts only from the next tick, so the clock is what tells.
	paused, seconds := before.Value == now.Tick, 1/float64(now.Rate)
	before.Value, r.finished = now.Tick, finished
	r.serve(asked)
	r.advance(0, &asked.Loose, seconds, paused)
	for c := range q.Chunks() {
		changed := false
		for from := 0; from < len(c.Tweens); from += batch {
			to := min(from+batch, len(c.Tweens))
			changed = r.advanceRows(c.Entity[from:to], c.Tweens[from:to], seconds, paused) || changed
		}
		if changed {
			c.Changes.Mark(0)
		}
	}
	r.finder.Flush()
}

func (t *Tweens) scaled(seconds float64) float64 {
	if t.Speed > 0 {
		return float64(seconds * float64(min(t.Speed, maxSpeed)))
	}
	return seconds
}

func (r *runner) advance(e archetypes.Entity, t *Tweens, seconds float64, paused bool) {
	seconds = t.scaled(seconds)
	t.keep(func(chain []Tween) bool {
		return t.Paused || paused && !chain[0].WhilePaused || r.playChain(e, chain, seconds)
	})
}

// keep takes out the chains that are not wanted, in place.
func (t *Tweens) keep(wanted func(chain []Tween) bool) {
	kept := 0
	for at := 0; at < len(t.List); {
		chain := firstChain(t.List[at:])
		if wanted(chain) {
			if kept != at {
				copy(t.List[kept:], chain)
			}
			kept += len(chain)
		}
		at += len(chain)
	}
	if kept < len(t.List) {
		clear(t.List[kept:])
		t.List = t.List[:kept]
	}
}

func (r *runner) serve(asked *requests) {
	for i := range asked.List {
		q := &asked.List[i]
		t, had := r.all.Get(q.Entity)
		if q.Entity == 0 {
			t = asked.Loose
		} else if !had && (q.Action != starting || !r.world.Alive(q.Entity)) {
			continue
		}
		if name := q.Tween.Name; q.Action != starting || q.Tween.Join == Alone && name != "" {
			t.keep(func(chain []Tween) bool {
				hit := matches(chain, name)
				if hit && q.Action == finishing {
					r.playChain(q.Entity, chain, math.Inf(1))
				}
				return !hit
			})
		}
		if q.Action == starting {
			t.List = append(t.List, q.Tween)
		}
		if q.Entity == 0 {
			asked.Loose = t
		} else if err := r.all.Add(q.Entity, t); err != nil {
			r.world.Report(err)
		}
	}
	clear(asked.List)
	asked.List = asked.List[:0]
}

func (r *runner) find(path string) (*field.Field, error) {
	if path == r.lastPath && r.last != nil {
		return r.last, nil
	}
	f := r.fields[path]
	if f == nil {
		var err error
		if f, err = r.resolve(path); err != nil {
			return nil, err
		} else if len(r.fields) >= maxCached {
			clear(r.fields)
		}
		r.fields[path] = f
	}
	r.lastPath, r.last = path, f
	return f, nil
}

// resolve is find for any goroutine.
func (r *runner) resolve(path string) (*field.Field, error) {
	switch f, err := r.finder.Find(path); {
	case err != nil:
		return nil, err
	case f.Owner.Privileged:
		return nil, errors.New("it is privileged, so no tween can change it")
	case len(f.Lanes) == 0:
		return nil, notNumbers(f)
	default:
		return f, nil
	}
}

func notNumbers(f *field.Field) error {
	const what = "it is not a number, a vector or a colour"
	for _, inner := range f.Type.Fields {
		if kind := inner.Type.Kind; (kind == schema.Float || kind == schema.Int) && !inner.Hidden {
			return fmt.Errorf("%s; name one of its fields, such as %q", what, inner.Name)
		}
	}
	return errors.New(what)
}

// report names only the first entity that has a mistake, since a prefab repeats it in all its copies.
func (r *runner) report(e archetypes.Entity, path string, err error) {
	if key := path + err.Error(); !r.reported[key] && len(r.reported) < maxCached {
		r.reported[key] = true
		whose := "no entity"
		if e != 0 {
			whose = cmp.Or(r.world.Label(e), fmt.Sprint("entity ", e))
		}
		r.world.Report(fmt.Errorf("the tween of %.100q on %s: %w", path, whose, err))
	}
}
