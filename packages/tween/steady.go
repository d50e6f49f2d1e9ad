package tween

import "github.com/weft-engine/weft/archetypes"

// batch is how many rows take each step together. One tween is a long chain of dependent loads and arithmetic, and short
// loops over many let the processor overlap them.
const batch = 64

// advanceRows moves on up to a batch of rows, in order, and reports whether any had work. A row whose one tween is in the middle
// of its run skips the logic of chains, with the same result as [runner.advance].
func (r *runner) advanceRows(entities []archetypes.Entity, rows []Tweens, seconds float64, paused bool) (changed bool) {
	var steady [batch]*Tween
	var elapsed [batch]float64
	var along [batch]float32
	r.fetch(rows)
	for i := range rows {
		if row := &rows[i]; len(row.List) == 1 && !row.Paused && !paused {
			if t := &row.List[0]; t.Stage == Running && t.Field != "" {
				steady[i], elapsed[i] = t, t.Elapsed
			}
		}
	}
	for i, t := range steady[:len(rows)] {
		if t == nil {
			continue
		}
		at, left := t.clock(rows[i].scaled(seconds))
		if along[i] = at; at < 0 || left >= 0 {
			steady[i], t.Elapsed = nil, elapsed[i]
		}
	}
	for i, t := range steady[:len(rows)] {
		if t != nil {
			along[i] = t.Ease.At(along[i])
		}
	}
	for i, t := range steady[:len(rows)] {
		if t != nil {
			if changed = true; r.write(entities[i], t, along[i]) {
				continue
			}
			t.Elapsed = elapsed[i]
		}
		if row := &rows[i]; len(row.List) > 0 && !row.Paused {
			r.advance(entities[i], row, seconds, paused)
			changed = true
		}
	}
	return changed
}

// fetch reads from each cache line of each row's first tween, so that the waits for memory overlap.
func (r *runner) fetch(rows []Tweens) {
	sum := 0
	for i := range rows {
		if list := rows[i].List; len(list) > 0 {
			t := &list[0]
			sum += len(t.Field) + int(t.From.mask) + int(t.To.mask) + int(t.Ease.Kind) + int(t.Stage)
		}
	}
	r.fetched = sum
}

// write sets the field of a running tween, unless something is wrong.
func (r *runner) write(e archetypes.Entity, t *Tween, along float32) bool {
	f := r.last
	if t.Field != r.lastPath {
		if f, _ = r.find(t.Field); f == nil {
			return false
		}
	}
	place, err := f.Of(e, false)
	if err == nil {
		place.Mix(t.To.mask, &t.From.numbers, &t.To.numbers, along, t.Shortest && t.By.shape == none)
	}
	return err == nil
}
