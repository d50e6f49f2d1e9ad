package particles

import (
	"cmp"
	"math"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/particles/internal/sim"
	"github.com/weft-engine/weft/render"
)

// memory is the seconds for which births are kept after their particles have died, so that a rewind can bring them back.
const memory = 10

// A recipe is a checked effect, with its defaults filled in and its times in ticks.
type recipe struct {
	*Effect
	motion   sim.Motion
	schedule sim.Schedule
	prewarm  int64
	size     sim.Span

	// table holds the curves as draw.wgsl reads them, and curves says where each is in it.
	table  [][4]float32
	curves [4]uint32
	// swell is the largest factor in the curve of size.
	swell float32
	// placed is where the table is in the painter's, in the frame numbered frame.
	placed uint32
	frame  uint64
}

func (r Range) span() sim.Span { return sim.Span{Min: r.Min, Max: max(r.Min, r.Max)} }

func (r Range) or(otherwise float32) sim.Span {
	return cmp.Or(r, Range{otherwise, otherwise}).span()
}

func newRecipe(e *Effect, t core.Time) *recipe {
	r := &recipe{Effect: e, size: e.Size.or(8), swell: 1}
	r.motion = sim.Motion{
		Gravity: e.Gravity, Wind: e.Wind, Extent: e.Extent, Center: e.Center,
		Life: e.Lifetime.or(1), Speed: e.Speed.span(), Heading: e.Direction.span(), Radius: sim.Span{Min: e.InnerRadius, Max: e.Radius},
		Drag: e.Drag, Attraction: e.Attraction, Vortex: e.Vortex, Reach: e.Reach, Softness: max(r.size.Max/2, 1e-6),
		Turbulence: e.Turbulence.Strength, Frequency: 1 / max(cmp.Or(e.Turbulence.Size, 100), 1e-6), Drift: e.Turbulence.Change,
		Shape: uint32(e.Shape), Keys: uint32(len(e.SpeedOverLife)), Tick: t.Delta,
	}
	// A life is divided by.
	r.motion.Life = sim.Span{Min: max(r.motion.Life.Min, 1e-6), Max: max(r.motion.Life.Max, 1e-6)}
	if e.Outward {
		r.motion.Outward = 1
	}
	for i, key := range e.SpeedOverLife {
		r.motion.Pace[i] = sim.Key{At: key.At, Value: key.Value}
	}
	r.plan(float64(t.Rate))
	r.tabulate()
	return r
}

func (r *recipe) plan(rate float64) {
	ticks := func(seconds float32) int64 { return int64(math.Round(float64(seconds) * rate)) }
	s := sim.Schedule{
		PerTick: float64(r.Rate) / rate, Loop: r.Loop, Capacity: int64(cmp.Or(r.Capacity, MaxParticles)),
		Life: int64(math.Ceil(float64(r.motion.Life.Max)*rate)) + 1, Memory: ticks(memory), Inherit: r.Inherit * float32(rate),
	}
	if r.Duration > 0 {
		s.Period = max(ticks(r.Duration), 1)
	}
	for _, b := range r.Bursts {
		burst := sim.Burst{Tick: ticks(b.At), Count: int64(b.Count)}
		if s.Loop {
			burst.Tick = min(burst.Tick, s.Period-1)
		}
		s.Bursts = append(s.Bursts, burst)
	}
	r.schedule, r.prewarm = s, ticks(r.Prewarm)
}

// once returns the schedule of one cycle. An effect with no end gets a second, or as long as its bursts need.
func (r *recipe) once(t core.Time) sim.Schedule {
	s := r.schedule
	if s.Loop = false; s.Period == 0 {
		s.Period = int64(t.Rate)
		for _, b := range s.Bursts {
			s.Period = max(s.Period, b.Tick)
		}
	}
	return s
}

// The curves, in the order of draw.wgsl.
const (
	curvePalette = iota
	curveColor
	curveAlpha
	curveSize
)

// tabulate gives each key two rows: its value, and its time.
func (r *recipe) tabulate() {
	add := func(curve int, at float32, value [4]float32) {
		if r.curves[curve] == 0 {
			r.curves[curve] = uint32(len(r.table)) << 8
		}
		r.curves[curve]++
		r.table = append(r.table, value, [4]float32{at})
	}
	for _, c := range r.Colors {
		add(curvePalette, 0, brightened(c, 1))
	}
	for _, key := range r.ColorOverLife {
		add(curveColor, key.At, brightened(key.Color, key.Intensity))
	}
	for _, key := range r.AlphaOverLife {
		add(curveAlpha, key.At, [4]float32{key.Value})
	}
	for _, key := range r.SizeOverLife {
		add(curveSize, key.At, [4]float32{key.Value})
		r.swell = max(r.swell, key.Value)
	}
}

// brightened takes the zero colour for white, and the zero intensity for 1.
func brightened(c render.Color, intensity float32) [4]float32 {
	c, intensity = cmp.Or(c, render.Color{R: 1, G: 1, B: 1, A: 1}), cmp.Or(intensity, 1)
	return [4]float32{c.R * intensity, c.G * intensity, c.B * intensity, c.A}
}
