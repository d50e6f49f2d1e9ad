package weather

import (
	"math"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/terrain/rules"
)

// Weather is the resource that holds the weather. A game sets Forced, and perhaps Sudden, and reads the rest.
type Weather struct {
	Seed   uint64 `doc:"Picks the forecast and the gusts."`
	Forced Kind   `doc:"The kind to turn into and keep. Natural follows the forecast."`
	Sudden bool   `doc:"Makes the next tick finish any change at once, with the ground as if it had long been so."`

	Kind  Kind    `doc:"What the weather is, or is turning into."`
	Cloud float32 `weft:"min=0,max=1" doc:"The part of the sky that clouds cover."`
	Mist  float32 `weft:"min=0,max=1" doc:"How thick the mist is."`
	Rain  float32 `weft:"min=0,max=1" doc:"How hard it rains."`
	Snow  float32 `weft:"min=0,max=1" doc:"How hard it snows."`

	Wind   geom.Vec2   `doc:"Metres a second along X and Z, with gusts."`
	Breeze float32     `weft:"min=0,max=100" doc:"The wind's mean speed."`
	Drift  geom3.Point `doc:"How far the wind has carried the air."`

	Wet       float32 `weft:"min=0,max=1" doc:"How wet the ground is."`
	SnowCover float32 `weft:"min=0,max=1" doc:"How much of it lies under snow."`
}

// A climate is what a kind of weather settles to.
type climate struct{ cloud, mist, rain, snow, breeze float32 }

var climates = [kindCount]climate{
	Clear:    {cloud: 0.09, breeze: 2},
	Fair:     {cloud: 0.3, breeze: 3.5},
	Overcast: {cloud: 0.88, mist: 0.1, breeze: 5},
	Mist:     {cloud: 0.3, mist: 0.72, breeze: 0.8},
	Rain:     {cloud: 1, rain: 0.6, breeze: 4.5},
	Storm:    {cloud: 1, rain: 1, breeze: 11},
	Snow:     {cloud: 1, snow: 1, breeze: 1.8},
}

// These are in the seconds of a clock whose day is usualDay long. Each is the time from none to all, or back.
const (
	usualDay   = rules.DefaultDayLength
	cloudTime  = 25
	fallTime   = 10
	soakTime   = 20
	dryTime    = 120
	settleTime = 60
	meltTime   = 100
	// winterMeltTime lets snow lie from one fall to the next.
	winterMeltTime = 3000
)

// step moves the weather on by a tick of delta seconds, in which the world has aged by some.
func (w *Weather) step(clock rules.Clock, now float64, delta, aged float32) {
	if w.Kind = w.Forced; w.Kind == Natural || w.Kind >= kindCount {
		w.Kind = Forecast(w.Seed, clock)
	}
	if w.Sudden {
		w.Sudden, aged = false, math.MaxFloat32
		w.Rain, w.Snow = 0, 0
	}
	// Nothing falls until the sky has clouded over, and it clears only once that has stopped.
	goal := climates[w.Kind]
	if w.Rain > 0 || w.Snow > 0 {
		goal.cloud = max(goal.cloud, w.Cloud)
	}
	w.Cloud = approach(w.Cloud, goal.cloud, aged/cloudTime)
	if w.Cloud < 0.8 {
		goal.rain, goal.snow = 0, 0
	}
	w.Rain, w.Snow = approach(w.Rain, goal.rain, aged/fallTime), approach(w.Snow, goal.snow, aged/fallTime)
	w.Mist = approach(w.Mist, goal.mist, aged/cloudTime)
	w.Breeze = approach(w.Breeze, goal.breeze, aged/2)
	w.blow(now, delta)
	w.cover(clock, aged)
}

// blow gives a wind that is westerly on the whole, and veers and gusts.
func (w *Weather) blow(now float64, delta float32) {
	// Going to and fro keeps the noise's argument small enough for a float32, with no jump.
	const turn = 1 << 15
	t := float32(math.Abs(math.Mod(now+turn, 2*turn) - turn))
	gust := fmath.Fractal2(w.Seed, t/7, 0.5, 3)
	sin, cos := fmath.SinCos(0.3 + float32(1.2*fmath.Noise2(w.Seed, t/240, 7.5)) + float32(0.3*fmath.Noise2(w.Seed, t/9, 13.5)))
	w.Wind = geom.Vec2{X: cos, Y: sin}.Scale(w.Breeze * (1 + float32(0.9*gust)))
	if w.Drift = w.Drift.Add(geom3.Vec3{X: w.Wind.X, Z: w.Wind.Y}.Scale(delta)); !w.Drift.Finite() {
		w.Drift = geom3.Point{}
	}
}

// cover wets and dries the ground, and lets snow settle and melt.
func (w *Weather) cover(clock rules.Clock, aged float32) {
	switch {
	case w.Snow > 0:
		w.SnowCover = approach(w.SnowCover, 1, aged/settleTime*w.Snow)
	case clock.Season() == rules.Winter && w.Rain == 0:
		w.SnowCover = approach(w.SnowCover, 0, aged/winterMeltTime)
	default:
		w.SnowCover = approach(w.SnowCover, 0, aged/meltTime)
	}
	damp := float32(0.4 * w.Mist)
	switch {
	case w.Rain > 0:
		w.Wet = approach(w.Wet, 1, aged/soakTime*w.Rain)
	case w.SnowCover > 0 && w.Snow == 0:
		w.Wet = approach(w.Wet, 0.6, aged/dryTime)
	default:
		w.Wet = approach(w.Wet, damp, aged/dryTime)
	}
}

// approach moves a value towards a goal by at most a step. One that is absurd, or NaN, becomes the goal.
func approach(value, goal, step float32) float32 {
	switch step = float32(step); {
	case !(value >= 0 && value <= 100):
		return goal
	case value < goal:
		return min(value+step, goal)
	}
	return max(value-step, goal)
}

// drifted returns Drift as a frame shows it, between the last two ticks.
func (w *Weather) drifted(t core.Time, f core.Frame) geom3.Point {
	return w.Drift.Add(geom3.Vec3{X: w.Wind.X, Z: w.Wind.Y}.Scale((f.Blend - 1) * t.Delta))
}
