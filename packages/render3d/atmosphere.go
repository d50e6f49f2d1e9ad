package render3d

import (
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/render"
)

// Atmosphere is the air round a view: a sky whose light falls on everything, is reflected, and colours the fog; and the
// weather that surfaces show. It is chosen as a [Sun] is. A view with none gets a dim, neutral light.
type Atmosphere struct {
	Zenith     render.Color `doc:"The sky straight up."`
	Horizon    render.Color `doc:"The sky at the horizon, which is also the fog's colour."`
	Ground     render.Color `doc:"The light that comes from below."`
	Glow       render.Color `doc:"What is added to the sky towards the sun."`
	Brightness float32      `weft:"min=0" doc:"Multiplies those four colours; zero means 1."`
	Ambient    float32      `weft:"min=0" doc:"Multiplies the light that the sky sheds on surfaces; zero means 1."`
	Backdrop   bool         `doc:"Shows that sky behind everything, in place of the background colour."`

	Fog       float32 `weft:"min=0" doc:"How thick the fog is at height 0: at 0.01, it hides 63% of what is 100 m away."`
	FogHeight float32 `weft:"min=0" doc:"Metres of height over which the fog thins to 37%; with zero it is even."`
	FogEnd    float32 `weft:"min=0" doc:"If not zero, everything fades into the sky between 60% and all of this many metres, measured on the level."`

	Wind        geom.Vec2 `doc:"Metres a second along X and Z, for what sways or ripples."`
	Wet         float32   `weft:"min=0,max=1" doc:"How wet surfaces in the open are."`
	Snow        float32   `weft:"min=0,max=1" doc:"How much snow lies on surfaces in the open."`
	CloudShadow float32   `weft:"min=0,max=1" doc:"The part of the land that is in the shadow of clouds."`
	CloudOffset geom.Vec2 `doc:"Metres that the clouds have drifted along X and Z. Their pattern repeats every 4,096."`
}

var plainAir = Atmosphere{
	Zenith:  render.Color{R: 0.3, G: 0.3, B: 0.3, A: 1},
	Horizon: render.Color{R: 0.2, G: 0.2, B: 0.2, A: 1},
	Ground:  render.Color{R: 0.08, G: 0.08, B: 0.08, A: 1},
}
