package cloth

import (
	"cmp"

	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/cloth/internal/weave"
)

// blow works out the wind at each point. Gusts are noise that drifts downwind, along the wind and across it.
func (s *solver) blow(state *State) {
	w, sheet := &s.weather, &s.sheet
	sheet.Air = weave.Resized(sheet.Air, len(state.Points))
	gusty, fineness := w.Gusts != 0 && w.Wind != geom.Vec2{}, 1/max(cmp.Or(w.GustSize, 100), 1e-6)
	// The drift has its own pace, so that a change of wind does not make the pattern jump.
	drift, way := float32(float64(state.Seconds*2)), w.Wind.Normalize()
	for i, p := range state.Points {
		if sheet.Air[i] = w.Wind; gusty {
			x, y := float32(p.Dot(way)*fineness)-drift, float32(p.Cross(way)*fineness)+0.37
			gust := w.Wind.Scale(fmath.Noise2(1, float32(x/2), y)).Add(w.Wind.Perp().Scale(fmath.Noise2(2, x, y)))
			sheet.Air[i] = w.Wind.Add(gust.Scale(w.Gusts))
		}
	}
}

// flutter sends waves away from the first pin. A real flag ripples out of the plane, which drag alone cannot show. The waves
// go by the air's speed past that pin, and not past each point, so that they cannot feed themselves.
func (s *solver) flutter(state *State, amount, size float32) {
	if amount == 0 || len(s.sheet.Pins) == 0 {
		return
	}
	pin := s.sheet.Pins[0].Point
	air := s.weather.Wind.Sub(state.Velocities[pin])
	push, way := air.Perp().Scale(float32(amount*s.seconds)*7), air.Normalize()
	cycles := float32(float64(state.Seconds * 2.5))
	cycles += fmath.Noise2(3, float32(cycles/3), 0.5)
	for i, p := range state.Points {
		p = p.Sub(state.Points[pin]).Scale(1 / size)
		phase := cycles - float32(p.Dot(way)*1.6) + float32(p.Cross(way)*0.6)
		state.Velocities[i] = state.Velocities[i].Add(push.Scale(fmath.Sin(float32(phase * fmath.Tau))))
	}
}
