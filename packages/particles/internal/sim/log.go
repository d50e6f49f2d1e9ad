package sim

import (
	"math"
	"slices"
	"sort"

	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
)

// maxEntries bounds a log. Only tick rates in the hundreds, with long lives, reach it.
const maxEntries = 1 << 16

// one is a whole particle, in the fixed point in which a rate adds up without error.
const one = 1 << 32

// A Burst is some particles at once, a number of ticks into each cycle.
type Burst struct{ Tick, Count int64 }

// A Schedule says when particles are born. Its times are in ticks.
type Schedule struct {
	PerTick float64
	Bursts  []Burst
	// Period is the length of a cycle, or zero for one with no end.
	Period int64
	Loop   bool
	// Life is the most ticks for which a birth has particles to show, and Memory how much longer it is kept, for rewinds.
	Life, Memory int64
	Capacity     int64
	// Inherit turns the distance that the emitter moves in a tick into the velocity that it passes on.
	Inherit float32
}

// Peak estimates the most particles that are held at once, with the rate multiplied by scale.
func (s *Schedule) Peak(scale float32) int {
	ticks, cycles := s.Life, int64(1)
	if s.Loop {
		cycles += s.Life / s.Period
	} else if s.Period > 0 {
		ticks = min(ticks, s.Period)
	}
	peak := s.PerTick * float64(scale) * float64(ticks)
	for _, b := range s.Bursts {
		peak += float64(b.Count * cycles)
	}
	return int(min(math.Ceil(peak), float64(s.Capacity)))
}

// A Source is an emitter as it is in one tick. Its numbers must be finite.
type Source struct {
	Position, Scale geom.Vec2
	// Rate multiplies the schedule's.
	Angle, Rate float32
	Seed        uint32
	On          bool
}

type entry struct {
	Birth
	tick int64
	// first numbers its first particle, among all that the log has had.
	first, count int64
	// origin and carry are the log's, after it.
	origin int64
	carry  uint64
}

// A Log holds an emitter's recent births.
type Log struct {
	schedule Schedule
	entries  []entry
	now      int64
	next     int64
	// origin is the tick at which the schedule last started, and begun that at which it first did.
	origin, begun int64
	// carry is the part of a particle that the rate still owes.
	carry uint64
	// forgotten is the latest tick whose births have been dropped.
	forgotten int64
	source    Source
	// moved is how far the emitter went in the last tick.
	moved float32
	// epoch changes whenever particles that were worked out from the log no longer hold.
	epoch uint64
}

// Begin empties the log, and starts a schedule as if it had already run for some ticks.
func (l *Log) Begin(s Schedule, now, warm int64, from Source) {
	if !from.On {
		warm = 0
	}
	ticks := s.Life + s.Memory
	room := min(s.PerTick*float64(from.Rate), 1) * float64(ticks)
	if s.Loop {
		room += float64(int64(len(s.Bursts)) * (ticks/s.Period + 1))
	} else if s.Period > 0 {
		room = min(room, float64(s.Period))
	}
	entries := slices.Grow(l.entries[:0], min(int(1.25*room)+len(s.Bursts)+8, maxEntries))
	*l = Log{schedule: s, entries: entries, now: now, origin: now - warm, begun: now - warm, source: from, epoch: l.epoch}
	l.refill()
}

// refill makes up the births that still show, as if the emitter had always been as it is now.
func (l *Log) refill() {
	l.Clear()
	from := max(l.origin, l.now-l.schedule.Life)
	if l.forgotten = math.MinInt64; from > l.origin {
		l.forgotten = from - 1
	}
	l.carry = uint64(max(from-1-l.origin, 0)) * l.rate() % one
	for tick := from; tick <= l.now && l.source.On; tick++ {
		l.emit(tick, geom.Vec2{}, 0)
	}
}

// Clear removes every particle.
func (l *Log) Clear() {
	l.entries, l.forgotten = l.entries[:0], l.now
	l.epoch++
}

// Restart starts the schedule again, and leaves the particles that there are.
func (l *Log) Restart() {
	if l.origin == l.now && len(l.entries) > 0 && l.entries[len(l.entries)-1].origin == l.now {
		return
	}
	if l.origin, l.carry = l.now, 0; l.source.On {
		l.emit(l.now, geom.Vec2{}, 0)
	}
}

// jump is how many times further than in the tick before an emitter must move to count as having jumped, not travelled.
const jump = 8

// Follow takes the log to a tick: the next one, the same one again, or any earlier one.
func (l *Log) Follow(now int64, from Source) {
	before, last := l.source, l.now
	l.source, l.now = from, now
	switch {
	case now < last:
		l.rewind()
	case from.On && !before.On:
		l.Restart()
	case now > last:
		moved, turned := from.Position.Sub(before.Position), fmath.WrapAngle(from.Angle-before.Angle)
		distance := moved.Length()
		if !(distance <= jump*l.moved) || !fmath.Finite(distance) {
			moved = geom.Vec2{}
		}
		if l.moved = distance; from.On {
			l.emit(now, moved, turned)
		}
	}
}

func (l *Log) rewind() {
	l.entries = l.entries[:l.after(l.now)]
	l.epoch++
	last := entry{tick: l.begun, origin: l.begun}
	if len(l.entries) > 0 {
		last = l.entries[len(l.entries)-1]
		l.next, l.moved = last.first+last.count, last.Moved.Length()
	}
	if l.origin > l.now {
		l.origin = last.origin
	} else if l.origin > last.tick {
		last = entry{tick: l.origin}
	}
	l.carry = (last.carry + uint64(max(l.now-last.tick, 0))*l.rate()) % one
	if l.forgotten > l.now-l.schedule.Life {
		l.refill()
	}
}

// after returns the place of the first entry that is later than a tick.
func (l *Log) after(tick int64) int {
	return sort.Search(len(l.entries), func(i int) bool { return l.entries[i].tick > tick })
}

func (l *Log) rate() uint64 {
	return uint64(math.Ceil(min(l.schedule.PerTick*float64(l.source.Rate), float64(l.schedule.Capacity)) * one))
}

// The kinds of birth, each with random numbers of its own.
const (
	steady = iota
	scheduled
	asked
)

func (l *Log) emit(tick int64, moved geom.Vec2, turned float32) {
	s, elapsed := &l.schedule, tick-l.origin
	b := Birth{Moved: moved, Turned: turned, Inherited: moved.Scale(s.Inherit)}
	if rate := l.rate(); rate > 0 && elapsed > 0 && (s.Period == 0 || s.Loop || elapsed <= s.Period) {
		spread, owed := b, l.carry+rate
		spread.Lead, spread.Spacing = float32(1-float64(one-l.carry)/float64(rate)), float32(one/float64(rate))
		l.carry = owed % one
		l.add(spread, tick, int64(owed/one), steady)
	}
	if s.Loop && elapsed > 0 {
		elapsed %= s.Period
	}
	var count int64
	for _, burst := range s.Bursts {
		if burst.Tick == elapsed {
			count += burst.Count
		}
	}
	l.add(b, tick, count, scheduled)
}

// Burst adds particles now, whether or not the emitter is on.
func (l *Log) Burst(count int64) {
	var b Birth
	if n := len(l.entries); n > 0 && l.entries[n-1].tick == l.now {
		// Bursts in a pause share a tick, and must still differ.
		b.Seed = l.entries[n-1].Seed
	}
	l.add(b, l.now, count, asked)
}

func (l *Log) add(b Birth, tick, count int64, kind uint32) {
	if count <= 0 {
		return
	}
	if n := len(l.entries); n == cap(l.entries) || n == maxEntries {
		old := l.after(tick - l.schedule.Life - l.schedule.Memory)
		if n == maxEntries {
			old = max(old, n/8)
		}
		if old > 0 && old >= n/8 {
			l.forgotten = l.entries[old-1].tick
			l.entries = slices.Delete(l.entries, 0, old)
		}
	}
	b.To, b.Angle, b.Scale = l.source.Position, l.source.Angle, l.source.Scale
	b.Seed = Hash(Hash(Hash(l.source.Seed)+uint32(tick-l.begun)) + b.Seed + kind)
	count = min(count, l.schedule.Capacity)
	l.entries = append(l.entries, entry{b, tick, l.next, count, l.origin, l.carry})
	l.next += count
}

// window returns the entries that may have particles to show, and the number of the first such particle.
func (l *Log) window() (entries []entry, first int64) {
	entries = l.entries[l.after(l.now-l.schedule.Life):]
	if len(entries) == 0 {
		return nil, l.next
	}
	return entries, max(entries[0].first, l.next-l.schedule.Capacity)
}

// Held returns how many slots the log's particles need. Some of those have died.
func (l *Log) Held() int {
	_, first := l.window()
	return int(l.next - first)
}

// Alive counts the living particles, without working out their paths.
func (l *Log) Alive(m *Motion) (alive int) {
	entries, first := l.window()
	for i := range entries {
		e := &entries[i]
		for index := uint32(min(max(first-e.first, 0), e.count)); int64(index) < e.count; index++ {
			if (float32(l.now-e.tick)+e.lived(index))*m.Tick < m.life(e.key(index)) {
				alive++
			}
		}
	}
	return alive
}

// Over returns how many ticks ago the last particles of a schedule that ends had died. Until then it is negative.
func (l *Log) Over() int64 { return l.now - l.origin - l.schedule.Period - l.schedule.Life }
