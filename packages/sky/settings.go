package sky

import (
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/render3d"
)

// Settings is the presentation resource that says how the sky is drawn. It can change at any time.
type Settings struct {
	Shadows    render3d.Shadows `doc:"The shadows of the sun and the moon."`
	Visibility float32          `weft:"min=0" doc:"Metres at which a clear day's haze hides 63% of what is at sea level. Zero means 5,000."`
	CloudRows  int32            `weft:"min=0,max=2160" doc:"The clouds' resolution from top to bottom, which is never over half the view's. Zero means 540, or 135 on a software GPU."`
}

// Conditions is the presentation resource that holds the weather which the sky shows. The weather package sets it in
// every frame. Without that package it is a fair day, until the game writes to it.
type Conditions struct {
	Cloud float32     `weft:"min=0,max=1" doc:"The part of the sky that clouds cover."`
	Gloom float32     `weft:"min=0,max=1" doc:"How dark and heavy they are."`
	Mist  float32     `weft:"min=0,max=1" doc:"How thick the air is. At 1, little shows beyond 200 m."`
	Wind  geom.Vec2   `doc:"Metres a second along X and Z, for what sways or ripples."`
	Drift geom3.Point `doc:"How far the wind has carried the air. Clouds move with it, and with a steady breeze of their own."`
	Wet   float32     `weft:"min=0,max=1" doc:"How wet surfaces in the open are."`
	Snow  float32     `weft:"min=0,max=1" doc:"How much snow lies on them."`
}

// part returns x limited to 0 to 1, and 0 for NaN.
func part(x float32) float32 {
	if x > 0 {
		return min(x, 1)
	}
	return 0
}

// ease rises smoothly from 0 at one value of x to 1 at another.
func ease(from, to, x float32) float32 {
	t := part((x - from) / (to - from))
	return t * t * (3 - 2*t)
}
