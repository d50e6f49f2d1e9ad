package solver

import (
	"slices"

	"github.com/weft-engine/weft/packages/physics/internal/wide"
)

// A layout deals the contacts into blocks, by colour. It lasts until a contact comes or goes.
type layout struct {
	// lanes holds, for each lane of each block, one more than a place among the active pairs, or zero.
	lanes []int32
	// ends holds the block at which each colour ends. Each overflowing contact has a block to itself.
	ends     [colourCount + 1]int32
	contacts int32
	stale    bool
}

// bands is the number of ranges of bodies by which a colour's contacts are ordered. So the same part of each colour
// has much the same bodies, and they stay in one core's cache.
const bands = 16

// regroup puts the active pairs back in the order of their bodies, once many have come and gone. The core that updates
// a contact is then the one that solves it.
func (w *World) regroup() {
	const ranges = 1024
	if len(w.active) < ranges || 3*w.churn < len(w.active) {
		return
	}
	var starts [ranges + 1]int32
	scale := (ranges << 32) / uint64(len(w.bodies))
	for i := range w.active {
		starts[uint64(w.active[i].bodies[1])*scale>>32+1]++
	}
	for i := range ranges {
		starts[i+1] += starts[i]
	}
	w.regrouped, w.churn, w.layout.stale = append(w.regrouped[:0], w.active...), 0, true
	for i := range w.regrouped {
		a := &w.regrouped[i]
		at := &starts[uint64(a.bodies[1])*scale>>32]
		w.active[*at] = *a
		*at++
		w.pairs[a.pair].activeAt = *at
	}
}

func (w *World) arrange() {
	l := &w.layout
	if !l.stale {
		return
	}
	const perColour, none = 2 * bands, 1<<16 - 1
	var starts [(colourCount + 1) * perColour]int32
	scale := (bands << 32) / uint64(len(w.bodies))
	w.keys = slices.Grow(w.keys[:0], len(w.active))[:len(w.active)]
	for i := range w.active {
		a, key := &w.active[i], uint16(none)
		if a.points > 0 {
			band := uint16(uint64(a.bodies[1]) * scale >> 32)
			// One point before two, and the other way in every second band, makes fewer mixed blocks.
			key = uint16(a.colour)*perColour + 2*band + (uint16(a.points)^band^1)&1
			starts[key]++
		}
		w.keys[i] = key
	}
	lanes := int32(0)
	l.stale, l.contacts = false, 0
	for colour := range l.ends {
		for key := colour * perColour; key < (colour+1)*perColour; key++ {
			count := starts[key]
			if l.contacts += count; colour == overflow {
				count *= wide.Lanes
			}
			starts[key], lanes = lanes, lanes+count
		}
		l.ends[colour] = (lanes + wide.Lanes - 1) / wide.Lanes
		lanes = l.ends[colour] * wide.Lanes
	}
	l.lanes = slices.Grow(l.lanes[:0], int(lanes))[:lanes]
	clear(l.lanes)
	for i, key := range w.keys {
		if key == none {
			continue
		}
		l.lanes[starts[key]] = int32(i + 1)
		if starts[key]++; key >= overflow*perColour {
			starts[key] += wide.Lanes - 1
		}
	}
}

// blockGrain is the fewest blocks that are worth another core's while.
const blockGrain = 16

// eachColour calls loop for the blocks of each colour in turn, and then done with the number of parts. Unless the
// blocks are independent, overflowing ones are taken in order.
func (w *World) eachColour(loop func(part, from, to int), independent bool, done func(parts int)) {
	from := int32(0)
	for colour, to := range w.layout.ends {
		if to == from {
			continue
		}
		grain := blockGrain
		if colour == overflow && !independent {
			grain = len(w.blocks)
		}
		w.pass.blocks, w.pass.first = w.blocks[from:to], int(from)
		if parts := w.team.Loop(int(to-from), grain, loop); done != nil {
			done(parts)
		}
		from = to
	}
}

func (w *World) runKernel(k wide.Kernel) {
	w.pass.kernel = k
	w.eachColour(w.stages.blocks, false, nil)
}

func (w *World) runBlocks(_, from, to int) {
	w.pass.kernel.Run(w.pass.blocks[from:to], &w.tables, &w.constants, !w.Plain)
}

func (w *World) prepareContacts() {
	w.arrange()
	count := len(w.layout.lanes) / wide.Lanes
	if count > cap(w.blocks) {
		w.blocks = make([]wide.Block, count+count/2)
	}
	w.blocks, w.tables, w.bouncy = w.blocks[:count], wide.Tables{Motions: w.motions, Frames: w.frames, Manifolds: w.manifolds}, false
	w.eachColour(w.stages.prepare, true, func(parts int) {
		for i := range parts {
			w.bouncy = w.bouncy || w.parts[i].bouncy
		}
	})
}

// batch is how many blocks are worked on at a time, so that they stay in the nearest cache between two loops.
const batch = 16

func (w *World) prepareBlocks(part, from, to int) {
	bouncy := false
	for ; from < to; from += batch {
		blocks := w.pass.blocks[from:min(from+batch, to)]
		for i := range blocks {
			w.fill(&blocks[i], w.lanesOf(from+i))
		}
		wide.Prepare.Run(blocks, &w.tables, &w.constants, !w.Plain)
		for i := 0; i < len(blocks) && !bouncy; i++ {
			bouncy = slices.ContainsFunc(blocks[i].Bounce[:blocks[i].Count], func(bounce float32) bool { return bounce > 0 })
		}
	}
	w.parts[part].bouncy = bouncy
}

// lanesOf takes the place of a block in the pass.
func (w *World) lanesOf(block int) *[wide.Lanes]int32 {
	return (*[wide.Lanes]int32)(w.layout.lanes[(w.pass.first+block)*wide.Lanes:])
}

func (w *World) fill(b *wide.Block, lanes *[wide.Lanes]int32) {
	var count int32
	var points, touching uint8
	for i, at := range lanes {
		if at == 0 {
			b.A[i], b.B[i], b.Manifold[i] = 1, 1, 1
			continue
		}
		a := &w.active[at-1]
		b.A[i], b.B[i] = wide.Ref[wide.Motion](a.bodies[0], a.fixed&1), wide.Ref[wide.Motion](a.bodies[1], a.fixed>>1)
		b.Manifold[i] = wide.Ref[wide.Manifold](a.pair, 0)
		if count, points = count+1, points|a.points; a.touching {
			touching |= 1 << i
		}
	}
	b.Count, b.Two, b.Touching = count, points&2 != 0, touching
}

// storeContacts keeps the impulses for the next step, and finds the contacts that have begun to push, and the hits.
func (w *World) storeContacts() {
	w.eachColour(w.stages.store, true, func(parts int) {
		for i := range parts {
			for _, id := range w.parts[i].touched {
				w.setTouching(id, true, &w.Events.Began)
			}
			w.Events.Hits = append(w.Events.Hits, w.parts[i].hits...)
		}
	})
}

func (w *World) storeBlocks(part, from, to int) {
	out, lively := &w.parts[part], -w.metres(livelySpeed)
	out.touched, out.hits = out.touched[:0], out.hits[:0]
	for ; from < to; from += batch {
		blocks := w.pass.blocks[from:min(from+batch, to)]
		wide.Store.Run(blocks, &w.tables, &w.constants, !w.Plain)
		for at := range blocks {
			b := &blocks[at]
			first, second := &b.Points[0], &b.Points[0]
			if b.Two {
				second = &b.Points[1]
			}
			for i := range b.Count & (2*wide.Lanes - 1) {
				if b.Touching>>i&1 == 0 || first.Speed[i] < lively || second.Speed[i] < lively {
					w.notice(out, b, int(i), w.active[w.lanesOf(from + at)[i]-1].pair)
				}
			}
		}
	}
}

func (w *World) notice(out *part, b *wide.Block, lane int, id int32) {
	var speed, impulse float32
	for i := range w.pairs[id].points {
		if p := &b.Points[i]; p.Total[lane] > 0 {
			speed, impulse = max(speed, -p.Speed[lane]), impulse+p.Total[lane]
		}
	}
	if impulse > 0 && b.Touching>>lane&1 == 0 {
		out.touched = append(out.touched, id)
	}
	if speed > w.metres(livelySpeed) {
		out.hits = append(out.hits, Hit{w.touchOf(id, true), speed, impulse})
	}
}
