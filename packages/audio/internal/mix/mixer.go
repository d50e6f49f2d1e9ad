// Package mix adds voices up through a tree of buses. It knows nothing of the game.
//
// One goroutine, the game's, gives orders and commits them. Another can read the mix meanwhile, and neither waits for the other.
package mix

import (
	"cmp"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/weft-engine/weft/packages/audio/internal/dsp"
)

const (
	// Rate is the frames in a second of the mix.
	Rate = dsp.Rate
	// Latency is the frames by which the mix is late.
	Latency = dsp.Latency
	// block is the most frames that are mixed at once.
	block = 256
	// Without vector instructions, more voices than crowd are too many for the fine filters, and only the foremost keep them.
	crowd, foremost = 32, 8
)

// A Mixer is a beep.Streamer that never ends, until it is closed.
type Mixer struct {
	// These are the game's.
	draft []order
	spare []*Voice
	plan  Plan

	post     sync.Mutex
	inbox    []order
	posted   Plan
	replan   bool
	problems []Problem

	// work guards the rest.
	work            sync.Mutex
	taken           []order
	limit           int
	patient, closed bool
	scalar          bool
	voices, ranked  []*Voice
	rerank          bool
	serial          uint64
	tree
	filters dsp.Filters
	// window holds what a voice is made from, and made what it makes.
	window [2][block*dsp.MaxStep + dsp.MaxTaps]float32
	made   [2][block]float32

	mixed atomic.Int32
	peak  atomic.Uint32
}

// New returns a mixer that mixes at most limit voices, with just a master bus. A patient one waits for a stream that is not decoded
// yet, so that its output does not depend on timing.
func New(limit int, patient bool) *Mixer {
	m := &Mixer{limit: limit, patient: patient, scalar: !dsp.Vectors()}
	// With room from the start, a frame that is a little busier than any before it allocates nothing.
	const room = 256
	m.draft, m.inbox, m.taken = make([]order, 0, room), make([]order, 0, room), make([]order, 0, room)
	m.SetPlan(Plan{Buses: []Bus{{Gain: 1, DuckBy: -1}}, Ceiling: 1})
	return m
}

type orderKind uint8

const (
	start orderKind = iota
	set
	stop
)

type order struct {
	kind    orderKind
	voice   *Voice
	params  Params
	seconds float32
	// These are for a start.
	sound *Sound
	loop  Loop
	frame int64
}

// Start plays a sound from a frame, counted through every pass of the loop, and fades it in.
func (m *Mixer) Start(sound *Sound, loop Loop, frame int64, p Params, fade float32) *Voice {
	var v *Voice
	if last := len(m.spare) - 1; last >= 0 {
		v, m.spare = m.spare[last], m.spare[:last]
	} else {
		v = new(Voice)
	}
	frame = loop.Wrap(frame)
	v.ended.Store(false)
	v.place.Store(frame)
	v.asked = p
	m.draft = append(m.draft, order{kind: start, voice: v, params: p, seconds: fade, sound: sound, loop: loop, frame: frame})
	return v
}

// Set changes a voice, all but its bus.
func (m *Mixer) Set(v *Voice, p Params) {
	if p != v.asked {
		v.asked, m.draft = p, append(m.draft, order{kind: set, voice: v, params: p})
	}
}

// Stop fades a voice out, after which it has ended.
func (m *Mixer) Stop(v *Voice, seconds float32) {
	m.draft = append(m.draft, order{kind: stop, voice: v, seconds: seconds})
}

// Recycle takes back a voice that has ended.
func (m *Mixer) Recycle(v *Voice) { m.spare = append(m.spare, v) }

// SetPlan changes the buses. It copies them.
func (m *Mixer) SetPlan(p Plan) {
	if p.Ceiling != m.plan.Ceiling || !slices.Equal(p.Buses, m.plan.Buses) {
		m.plan.copy(p)
		m.post.Lock()
		defer m.post.Unlock()
		m.posted.copy(p)
		m.replan = true
	}
}

// Commit makes the orders so far take effect together, and returns the problems that streams have had since the last time.
func (m *Mixer) Commit() (problems []Problem) {
	m.post.Lock()
	m.inbox = append(m.inbox, m.draft...)
	problems, m.problems = m.problems, nil
	unread := len(m.inbox) > 1<<15
	m.post.Unlock()
	clear(m.draft)
	if m.draft = m.draft[:0]; unread {
		m.Skip(0)
	}
	return problems
}

// A Problem is what has ended a stream.
type Problem struct {
	Tag uint64
	Err error
}

func (m *Mixer) report(p Problem) {
	m.post.Lock()
	defer m.post.Unlock()
	m.problems = append(m.problems, p)
}

// Meter returns how many voices were last mixed, and the output's peak, which falls by half in a tenth of a second.
func (m *Mixer) Meter() (voices int, peak float32) {
	return int(m.mixed.Load()), math.Float32frombits(m.peak.Load())
}

func (m *Mixer) obey() {
	m.post.Lock()
	m.inbox, m.taken = m.taken[:0], m.inbox
	if m.replan {
		m.adopt(m.posted)
		m.replan = false
	}
	m.post.Unlock()
	for i := range m.taken {
		switch o := &m.taken[i]; {
		case o.kind == start:
			m.serial++
			o.voice.begin(o, m.serial)
			m.voices = append(m.voices, o.voice)
		case o.voice.sound == nil:
		case o.kind == set:
			o.voice.params = o.params
		default:
			o.voice.fadeOut(o.seconds)
		}
		m.rerank = true
	}
	clear(m.taken)
}

// rank chooses the voices to be mixed: by priority, then the loudest, then the newest. The others only keep time.
func (m *Mixer) rank() {
	m.ranked, m.rerank = m.ranked[:0], false
	for _, v := range m.voices {
		// One that is being heard has an edge, so that two alike do not take turns.
		if v.loudness = v.params.Gain * m.buses[v.bus].reach; v.chosen || v.fresh {
			v.loudness *= 1.25
		}
		if v.chosen = v.loudness > 0 && !m.holds(v); v.chosen {
			m.ranked = append(m.ranked, v)
		}
	}
	crowded := m.scalar && min(len(m.ranked), m.limit) > crowd
	if crowded || len(m.ranked) > m.limit {
		slices.SortFunc(m.ranked, foremostFirst)
	}
	for i, v := range m.ranked {
		v.chosen, v.rough = i < m.limit, crowded && i >= foremost
	}
	m.mixed.Store(int32(min(len(m.ranked), m.limit)))
}

func foremostFirst(a, b *Voice) int {
	switch {
	case a.params.Priority != b.params.Priority:
		return cmp.Compare(b.params.Priority, a.params.Priority)
	case a.loudness != b.loudness:
		return cmp.Compare(b.loudness, a.loudness)
	}
	return cmp.Compare(b.serial, a.serial)
}

func (m *Mixer) holds(v *Voice) bool { return v.params.Paused || m.buses[v.bus].Paused }

// each plays every voice for n frames, and lets go of those that end.
func (m *Mixer) each(n int, play func(*Voice, *Mixer, int) bool) {
	kept := m.voices[:0]
	for _, v := range m.voices {
		if play(v, m, n) {
			kept = append(kept, v)
		} else {
			v.end()
			m.rerank = true
		}
	}
	m.voices = kept
}

// Stream implements beep.Streamer.
func (m *Mixer) Stream(out [][2]float64) (n int, ok bool) {
	m.work.Lock()
	defer m.work.Unlock()
	if m.closed {
		return 0, false
	}
	for rest := out; len(rest) > 0; rest = rest[n:] {
		n = min(len(rest), block)
		if m.obey(); m.rerank || m.replanned {
			m.rank()
			m.replanned = false
		}
		m.each(n, (*Voice).play)
		left, right := m.sum(n)
		for i := range left {
			rest[i] = [2]float64{float64(left[i]), float64(right[i])}
		}
		_, peak := m.Meter()
		if peak *= float32(math.Exp2(-10 * float64(n) / Rate)); peak < 1e-6 {
			peak = 0
		}
		m.peak.Store(math.Float32bits(max(peak, dsp.Peak(left), dsp.Peak(right))))
	}
	return len(out), true
}

// Err implements beep.Streamer.
func (*Mixer) Err() error { return nil }

// Skip lets some frames pass unheard. It decodes nothing.
func (m *Mixer) Skip(frames int) {
	m.work.Lock()
	defer m.work.Unlock()
	if m.obey(); frames > 0 {
		m.each(frames, (*Voice).skip)
		m.mixed.Store(0)
		m.peak.Store(0)
	}
}

// Close ends every voice, and the goroutines of streams.
func (m *Mixer) Close() {
	m.work.Lock()
	defer m.work.Unlock()
	m.each(0, func(*Voice, *Mixer, int) bool { return false })
	m.closed = true
}
