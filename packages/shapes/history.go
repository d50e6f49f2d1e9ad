package shapes

import (
	"cmp"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/systems/transform"
)

// A footprint is a place in the world where a trail's entity has been.
type footprint struct {
	at   geom.Vec2
	time float64
	// first is set if no line leads here.
	first bool
}

// history is the presentation component that comes with a Trail. A restore empties it, as it does all such components,
// so the tracker puts it back after a rollback.
type history struct {
	// prints go from the oldest, which may have expired, since the tail lies between it and the next.
	prints []footprint
	// head is where the entity is now, and since is when it got there.
	head  footprint
	since float64
	// frame is the last that saw it. A trail that has missed one, by being disabled, starts again.
	frame uint64
}

// visible reports whether there is anything between the tail and the head.
func (h *history) visible() bool {
	return len(h.prints) > 1 || len(h.prints) == 1 && h.prints[0].at != h.head.at
}

// follow moves the head, and leaves footprints behind it.
func (h *history) follow(t *Trail, to footprint) {
	to.first = to.first || len(h.prints) == 0
	moved, rested := to.at != h.head.at, h.head.time > h.since
	if len(h.prints) > 0 && (to.first || moved && rested) && h.last().time < h.head.time {
		h.prints = append(h.prints, footprint{at: h.head.at, time: h.head.time})
	}
	if to.first || moved && to.time > h.last().time && to.at.Sub(h.last().at).Length() >= t.spacing() {
		h.prints = append(h.prints, to)
	}
	if h.head = to; moved || to.first {
		h.since = to.time
	}

	oldest, gone := to.time-t.lifetime(), max(len(h.prints)-MaxTrailPoints, 0)
	for gone+1 < len(h.prints) && h.prints[gone+1].time <= oldest {
		gone++
	}
	if h.prints = slices.Delete(h.prints, 0, gone); h.since <= oldest {
		h.prints = append(h.prints[:0], to)
	}
}

func (h *history) last() footprint { return h.prints[len(h.prints)-1] }

// A tracker gathers every trail's history.
type tracker struct {
	tick, frame uint64
	now         float64
	// spare holds the memory of trails that are gone, so that a stream of bullets makes no garbage.
	spare      [][]footprint
	teleported []archetypes.Entity
	// rolledBack is set in a frame that has run ticks again. Since the first of those, kept has had each history as a frame left it.
	rolledBack, keeping bool
	kept, next          []keptHistory
}

type keptHistory struct {
	entity archetypes.Entity
	history
}

func (h keptHistory) compare(e archetypes.Entity) int { return cmp.Compare(h.entity, e) }

func (k *tracker) noteRollback() {
	k.rolledBack, k.keeping = true, true
	slices.SortFunc(k.kept, func(a, b keptHistory) int { return a.compare(b.entity) })
}

type tracked struct {
	Entity   []archetypes.Entity
	Trail    []Trail   `weft:"read"`
	History  []history `weft:"quiet"`
	Changes  archetypes.Changes[history]
	Restyled archetypes.Changes[Trail]
}

func (k *tracker) track(
	clock core.Time, frame core.Frame, q *archetypes.Query[tracked], poses *transform.Blended,
	teleports *archetypes.Receiver[transform.Teleported], parents *archetypes.Reader[transform.Parent],
) {
	// A restore leaves presentation entities as they are, so theirs are cleared here.
	if k.frame++; clock.Tick < k.tick {
		k.now, k.frame = 0, k.frame+1
	}
	k.tick = clock.Tick
	// In a pause the blend goes round while the clock stands still.
	k.now = max(k.now, clock.Seconds()-float64((1-frame.Blend)*clock.Delta))

	k.teleported = k.teleported[:0]
	for _, event := range teleports.Read() {
		k.teleported = append(k.teleported, event.Entity)
	}
	slices.Sort(k.teleported)

	for c := range q.Chunks() {
		changed := c.Restyled.In(0)
		for i, e := range c.Entity {
			h := &c.History[i]
			if k.rolledBack && h.prints == nil {
				if at, found := slices.BinarySearchFunc(k.kept, e, keptHistory.compare); found {
					*h = k.kept[at].history
				}
			}
			changed = changed || h.visible()
			if last := len(k.spare) - 1; h.prints == nil && last >= 0 {
				h.prints, k.spare = k.spare[last], k.spare[:last]
			}
			pose, _ := poses.Of(e)
			lost := !sane(pose.Position.X, pose.Position.Y)
			if lost || h.frame != k.frame-1 {
				*h = history{prints: h.prints[:0]}
			}
			if h.frame = k.frame; !lost {
				h.follow(&c.Trail[i], footprint{pose.Position, k.now, k.jumped(e, parents)})
			}
			if changed = changed || h.visible(); k.keeping {
				k.next = append(k.next, keptHistory{e, *h})
			}
		}
		if changed {
			c.Changes.Mark(0)
		}
	}
	clear(k.kept)
	k.kept, k.next, k.rolledBack = k.next, k.kept[:0], false
}

// jumped reports whether an entity, or one that it is under, has been teleported since the last frame.
func (k *tracker) jumped(e archetypes.Entity, parents *archetypes.Reader[transform.Parent]) bool {
	for e != 0 && len(k.teleported) > 0 {
		if _, found := slices.BinarySearch(k.teleported, e); found {
			return true
		}
		parent, _ := parents.Get(e)
		e = parent.Entity
	}
	return false
}

func (k *tracker) recycle(_ archetypes.Entity, h history) {
	if h.prints != nil {
		k.spare = append(k.spare, h.prints[:0])
	}
}
