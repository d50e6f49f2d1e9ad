package main

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/packages/particles"
)

// Weather is what falls. As a component, it marks the emitter, and is what that plays.
type Weather uint8

const (
	fair Weather = iota
	rain
	snow
)

// Names returns each weather's name. Those of rain and snow are also presets.
func (Weather) Names() []string { return []string{"fair", "rain", "snow"} }

func (p *painter) weather() {
	p.spawn(0, 0, fair, particles.Emitter{Backend: particles.GPU, Rate: 0.6, Linger: true, Z: p.z()})
}

type sky struct {
	Weather *Weather
	Emitter *particles.Emitter
}

func changeWeather(show Show, skies *archetypes.Rows[sky]) {
	s, ok := skies.Single()
	if !ok || *s.Weather == show.Weather {
		return
	}
	*s.Weather, s.Emitter.Effect = show.Weather, 0
	if show.Weather != fair {
		s.Emitter.Effect = particles.Named(nameOf(show.Weather))
	}
}
