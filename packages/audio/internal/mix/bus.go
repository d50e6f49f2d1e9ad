package mix

import (
	"slices"

	"github.com/weft-engine/weft/packages/audio/internal/dsp"
)

// A Plan describes the buses. The first is the master, every other leads to it, and a later plan has no fewer.
type Plan struct {
	Buses   []Bus
	Ceiling float32
}

func (p *Plan) copy(from Plan) {
	p.Buses, p.Ceiling = append(p.Buses[:0], from.Buses...), from.Ceiling
}

// A Bus is the settings of one bus. All its numbers are finite.
type Bus struct {
	Parent int
	Gain   float32
	// Paused holds its own voices.
	Paused  bool
	LowPass float32
	Delay   dsp.DelaySettings
	Reverb  dsp.ReverbSettings
	// DuckBy is the bus whose output ducks this one, or -1.
	DuckBy int
	Duck   dsp.DuckSettings
}

type bus struct {
	Bus
	samples [2][block]float32
	depth   int
	// reach is its gain on the way to the output.
	reach float32
	// ducks is set if another bus listens to peak, which is that of its last output.
	ducks bool
	peak  float32

	started bool
	gain    dsp.Ramp
	ducked  float32
	lowPass dsp.LowPass
	delay   dsp.Delay
	reverb  dsp.Reverb
	ducker  dsp.Ducker
}

type tree struct {
	// upward has each bus before its parent.
	buses, upward []*bus
	replanned     bool
	ceiling       float32
	limiter       dsp.Limiter
	output        [2][block]float32
}

func (t *tree) adopt(p Plan) {
	for len(t.buses) < len(p.Buses) {
		t.buses = append(t.buses, new(bus))
	}
	for i, b := range t.buses {
		b.Bus, b.depth, b.reach, b.ducks = p.Buses[i], 0, p.Buses[i].Gain, false
		for up := i; up != 0; b.depth++ {
			up = p.Buses[up].Parent
			b.reach *= p.Buses[up].Gain
		}
	}
	for _, b := range t.buses {
		if b.DuckBy >= 0 {
			t.buses[b.DuckBy].ducks = true
		}
	}
	t.upward = append(t.upward[:0], t.buses...)
	slices.SortStableFunc(t.upward, func(a, b *bus) int { return b.depth - a.depth })
	t.ceiling, t.replanned = p.Ceiling, true
}

// sum takes what the voices have put on the buses to the output, and leaves the buses empty.
func (t *tree) sum(n int) (left, right []float32) {
	left, right = t.output[0][:n], t.output[1][:n]
	clear(left)
	clear(right)
	for _, b := range t.upward {
		own, into := [2][]float32{b.samples[0][:n], b.samples[1][:n]}, &t.output
		if b.depth > 0 {
			into = &t.buses[b.Parent].samples
		}
		if !b.started {
			b.started, b.ducked = true, 1
			b.gain.Jump(b.Gain)
			b.delay.Settle(b.Delay)
			b.reverb.Settle(b.Reverb)
		}
		b.lowPass.Process(own[0], own[1], b.LowPass)
		b.delay.Process(own[0], own[1], b.Delay)
		b.reverb.Process(own[0], own[1], b.Reverb)

		var key float32
		if b.DuckBy >= 0 {
			key = t.buses[b.DuckBy].peak
		}
		from, to := b.gain.Towards(b.Gain, n)
		from *= b.ducked
		b.ducked = b.ducker.Gain(key, n, b.Duck)
		if to *= b.ducked; b.ducks {
			b.peak = to * max(dsp.Peak(own[0]), dsp.Peak(own[1]))
		}
		for channel, samples := range own {
			dsp.Add(into[channel][:n], samples, from, to)
			clear(samples)
		}
	}
	// Levels can multiply up through the tree past what a number holds, and the limiter must never see that.
	for _, samples := range [2][]float32{left, right} {
		for i, x := range samples {
			if x-x != 0 {
				samples[i] = 0
			}
		}
	}
	t.limiter.Process(left, right, t.ceiling)
	return left, right
}
