package sim

import (
	"math"
	"sort"

	"github.com/weft-engine/weft/core/geom"
)

// A Job brings a ring of particles up to date. They lie in the order of their births, from the slot First on.
type Job struct {
	// Mask is one less than the ring's size, which is a power of two.
	First, Mask uint32
	// Of Count particles, the first Old are in the ring already, as they were Behind ticks ago.
	Count, Old, Behind uint32
	// Stride is the most ticks in one step.
	Stride uint32
	Now    uint32
	Births uint32
}

// Idle reports whether the ring is up to date as it is.
func (j *Job) Idle() bool { return j.Old == j.Count && (j.Behind == 0 || j.Count == 0) }

// Progress is how far one ring has got with one log. The zero Progress is that of an empty ring.
type Progress struct {
	epoch      uint64
	tick, next int64
}

// Plan returns the job for a ring of at least [Log.Held] slots, and appends the births that it lacks. It notes the job as done.
// Steps are made longer where a particle would need more than most of them.
func (l *Log) Plan(m *Motion, done *Progress, slots, most int, births []Birth) (Job, []Birth) {
	entries, first := l.window()
	job := Job{First: uint32(first) & uint32(slots-1), Mask: uint32(slots - 1), Count: uint32(l.next - first), Now: uint32(l.now)}
	if done.epoch == l.epoch && done.next > first {
		job.Old, job.Behind = uint32(done.next-first), uint32(l.now-done.tick)
	}
	longest, fresh := job.Behind, first+int64(job.Old)
	for _, e := range entries[sort.Search(len(entries), func(i int) bool { return entries[i].first+entries[i].count > fresh }):] {
		e.Start, e.Ago = int32(e.first-first), uint32(l.now-e.tick)
		births, longest = append(births, e.Birth), max(longest, e.Ago)
		job.Births++
	}
	if m.Exact() {
		most = 1
	}
	job.Stride = max((longest+uint32(most)-1)/uint32(most), 1)
	*done = Progress{l.epoch, l.now, l.next}
	return job, births
}

// Run does a job on the CPU.
func (m *Motion) Run(job *Job, births []Birth, ring []Particle) {
	one := m.stride(m.Tick)
	for i := uint32(0); i < job.Old && job.Behind > 0; i++ {
		m.advance(&ring[(job.First+i)&job.Mask], job.Behind, job, &one)
	}
	for i := job.Old; i < job.Count; i++ {
		for len(births) > 1 && births[1].Start <= int32(i) {
			births = births[1:]
		}
		b, p := &births[0], &ring[(job.First+i)&job.Mask]
		*p = m.spawn(b, uint32(int32(i)-b.Start), job.Now-b.Ago)
		m.advance(p, b.Ago, job, &one)
	}
}

// Gather appends those of a job's particles that can show, in order. It returns the bounds of their positions, and
// the furthest that any went in the last tick.
func (m *Motion) Gather(job *Job, ring, into []Particle) (all []Particle, bounds geom.Rect, moved float32) {
	const far = math.MaxFloat32
	left, bottom, right, top := float32(far), float32(far), float32(-far), float32(-far)
	for i := range job.Count {
		p := &ring[(job.First+i)&job.Mask]
		if p.Gone(m.Tick) {
			continue
		}
		into = append(into, *p)
		// Unlike min and max, comparisons pass over a NaN, and are quicker.
		if p.Position.X < left {
			left = p.Position.X
		}
		if p.Position.X > right {
			right = p.Position.X
		}
		if p.Position.Y < bottom {
			bottom = p.Position.Y
		}
		if p.Position.Y > top {
			top = p.Position.Y
		}
		if squared := p.Position.Sub(p.Previous).LengthSquared(); squared > moved {
			moved = squared
		}
	}
	return into, geom.Rect{Min: geom.Vec2{X: left, Y: bottom}, Max: geom.Vec2{X: right, Y: top}}, sqrt(moved)
}
