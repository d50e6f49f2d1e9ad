package particles

import (
	"math"

	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/render"
)

type preset struct {
	name string
	Effect
}

func addPresets(effects *Effects) {
	for _, p := range presets() {
		effects.Of.Add(p.name, &p.Effect)
	}
}

func presets() []preset {
	const up, down = math.Pi / 2, -math.Pi / 2
	white, around := render.RGB(255, 255, 255), Range{-math.Pi, math.Pi}
	embers := func() []ColorKey {
		return []ColorKey{{0, render.RGB(255, 240, 190), 3}, {0.4, render.RGB(255, 160, 50), 2}, {1, render.RGB(220, 50, 10), 1}}
	}
	return []preset{
		{"rain", Effect{
			Shape: View, Rate: 1400, Prewarm: 1, Lifetime: Range{0.5, 0.9},
			Speed: Range{700, 1300}, Direction: Range{down - 0.19, down - 0.15}, Size: Range{1.6, 3}, Stretch: 0.04,
			Colors: []render.Color{
				render.RGB(190, 210, 240).WithAlpha(0.55), render.RGB(160, 185, 225).WithAlpha(0.3), render.RGB(150, 175, 215).WithAlpha(0.15),
			},
			AlphaOverLife: []Key{{0, 0}, {0.15, 1}, {0.85, 1}, {1, 0}},
		}},
		{"snow", Effect{
			Shape: View, Rate: 230, Prewarm: 9, Lifetime: Range{5, 9},
			Speed: Range{35, 85}, Direction: Range{down - 0.4, down + 0.4}, Size: Range{2, 8},
			Gravity: geom.Vec2{Y: -22}, Drag: 0.4, Wind: geom.Vec2{X: -14}, Turbulence: Turbulence{22, 130, 0.35},
			Colors:        []render.Color{white, render.RGB(228, 238, 255).WithAlpha(0.6), render.RGB(200, 218, 255).WithAlpha(0.3)},
			AlphaOverLife: []Key{{0, 0}, {0.12, 1}, {0.85, 1}, {1, 0}},
		}},
		{"fire", Effect{
			Shape: Circle, Radius: 21, Rate: 260, Prewarm: 1, Lifetime: Range{0.5, 1.15},
			Speed: Range{20, 60}, Direction: Range{up - 0.3, up + 0.3}, Size: Range{20, 36}, Stretch: 0.12,
			Gravity: geom.Vec2{Y: 170}, Drag: 1.5, Attraction: 130, Center: geom.Vec2{Y: 130}, Turbulence: Turbulence{170, 40, 2},
			Material: render.Additive,
			ColorOverLife: []ColorKey{
				{0, render.RGB(255, 200, 110), 1.2}, {0.3, render.RGB(255, 135, 35), 1.2}, {0.7, render.RGB(235, 70, 15), 1}, {1, render.RGB(130, 20, 5), 1},
			},
			AlphaOverLife: []Key{{0, 0}, {0.12, 0.4}, {0.6, 0.35}, {1, 0}},
			SizeOverLife:  []Key{{0, 0.7}, {0.2, 1}, {1, 0.2}},
		}},
		{"smoke", Effect{
			Shape: Circle, Radius: 10, Rate: 36, Prewarm: 5, Lifetime: Range{3, 5},
			Speed: Range{40, 70}, Direction: Range{up - 0.25, up + 0.25}, Size: Range{70, 130},
			Gravity: geom.Vec2{X: 6, Y: 24}, Drag: 0.5, Turbulence: Turbulence{30, 80, 0.5},
			Colors:        []render.Color{render.RGB(150, 150, 156), render.RGB(105, 105, 112)},
			AlphaOverLife: []Key{{0, 0}, {0.08, 0.25}, {0.5, 0.1}, {1, 0}},
			SizeOverLife:  []Key{{0, 0.2}, {1, 1.2}},
		}},
		{"sparks", Effect{
			Rate: 140, Lifetime: Range{0.5, 1.3}, Inherit: 0.3,
			Speed: Range{160, 460}, Direction: Range{up - 0.55, up + 0.55}, Size: Range{2.5, 4.5}, Stretch: 0.05,
			Gravity: geom.Vec2{Y: -560}, Drag: 0.7, Material: render.Additive,
			ColorOverLife: embers(), AlphaOverLife: []Key{{0.6, 1}, {1, 0}},
		}},
		{"explosion", Effect{
			Shape: Circle, Radius: 8, Bursts: []TimedBurst{{Count: 400}}, Duration: 0.1, Lifetime: Range{0.35, 0.9},
			Speed: Range{20, 700}, Direction: around, Size: Range{2, 6}, Stretch: 0.09,
			Gravity: geom.Vec2{Y: -120}, Drag: 4, Material: render.Additive,
			ColorOverLife: embers(), AlphaOverLife: []Key{{0, 0.3}, {0.4, 0.8}, {1, 0}}, SizeOverLife: []Key{{0, 1.4}, {1, 0.3}},
		}},
	}
}
