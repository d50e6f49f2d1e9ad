package main

import (
	"errors"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/audio"
	"github.com/weft-engine/weft/packages/camera"
	"github.com/weft-engine/weft/packages/particles"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/input"
)

// flourish is the system parameter for what is heard, seen and felt. Ticks use it as they would offline:
// the engine sees to it that one which is run again does not show the same thing twice.
type flourish struct {
	sounds audio.Sounds
	pads   input.Output
	plays  *archetypes.Sender[particles.Play]
	shakes *archetypes.Sender[camera.Shake]
}

func (f *flourish) Bind(s *archetypes.Scope) {
	f.sounds.Bind(s)
	f.pads.Bind(s)
	f.plays, f.shakes = archetypes.NewSender[particles.Play](s), archetypes.NewSender[camera.Shake](s)
}

func (f *flourish) sound(name string, at geom.Vec2, force float32) {
	f.sounds.Start(audio.Shot{Sound: f.sounds.Handle(name), Decibels: 18 * (force - 1), Vary: 1, Pan: at.X / (2 * goalLine)})
}

func (f *flourish) dash(player int, at geom.Vec2, angle float32) {
	f.sound("dash", at, 0.8)
	f.plays.Send(particles.Play{Effect: particles.Named("wake"), At: at, Angle: angle, Tint: colors[player], Z: 1})
}

func (f *flourish) hit(at geom.Vec2, force float32, ball bool) {
	if ball {
		f.sound("kick", at, force)
	} else {
		f.sound("thud", at, force)
	}
	if force > 0.3 {
		f.plays.Send(particles.Play{Effect: particles.Named("clash"), At: at, Scale: 0.4 + force, Z: 20})
	}
}

func (f *flourish) jolt(player int, force float32) {
	f.pads.Rumble(player, input.Rumble{Strong: force, Seconds: 0.12})
}

func (f *flourish) goal(player int, at geom.Vec2) {
	f.sound("goal", at, 1)
	f.plays.Send(particles.Play{Effect: particles.Named("cheer"), At: at, Angle: float32(player) * fmath.Pi, Tint: colors[player], Z: 20})
	f.shakes.Send(camera.Shake{Strength: 12, Seconds: 0.5})
}

func addSparks(effects *particles.Effects) (err error) {
	// Each is a spray backwards, within a spread of radians either way.
	add := func(name string, count int, spread, speed, seconds float32, color render.Color) {
		_, failed := effects.Add(name, particles.Effect{
			Bursts: []particles.TimedBurst{{Count: count}}, Duration: 0.1, Material: render.Additive,
			Direction: particles.Range{Min: fmath.Pi - spread, Max: fmath.Pi + spread}, Speed: particles.Range{Min: speed / 6, Max: speed},
			Lifetime: particles.Range{Min: seconds / 2, Max: seconds}, Drag: 2.5 / seconds, Size: particles.Range{Min: 4, Max: 9}, Stretch: 0.04,
			Colors: []render.Color{color}, Intensity: 2, AlphaOverLife: []particles.Key{{At: 0.4, Value: 1}, {At: 1}},
		})
		err = errors.Join(err, failed)
	}
	add("wake", 40, 0.5, 700, 0.5, white)
	add("clash", 18, fmath.Pi, 520, 0.35, render.RGB(255, 226, 150))
	add("cheer", 400, 1.3, 1500, 1.5, white)
	return err
}

func synthesise(sounds *audio.Sounds, random *core.Rand) {
	const rate = 24000
	sine := func(turns float32) float32 { return fmath.Sin(2 * fmath.Pi * turns) }
	add := func(name string, seconds float32, wave func(t float32) float32) {
		samples := make([]float32, int(seconds*rate))
		for i := range samples {
			t := float32(i) / rate
			samples[i] = wave(t) * min(t*500, 1) * fmath.Exp(-6*t/seconds) / 2
		}
		sounds.Add(name, audio.FromSamples(rate, samples, nil))
	}
	// A chord's notes come in one after the other.
	chord := func(gap float32, notes ...float32) func(float32) float32 {
		return func(t float32) (sum float32) {
			for i, hertz := range notes {
				sum += float32((sine(hertz*t) + sine(2*hertz*t)/3) * fmath.Clamp(200*(t-float32(gap*float32(i))), 0, 1))
			}
			return sum / 2
		}
	}
	add("kick", 0.25, func(t float32) float32 { return 1.6 * sine(float32(330*t)-float32(4*fmath.Exp(-40*t))) })
	add("thud", 0.3, func(t float32) float32 { return 1.8 * sine(float32(65*t)-float32(3*fmath.Exp(-30*t))) })
	add("dash", 0.5, func(t float32) float32 {
		return (random.Range(-1, 1) + sine(float32(120*t)+float32(500*t*t))) * min(t*12, 0.7)
	})
	add("count", 0.25, chord(0, 440))
	add("go", 0.6, chord(0, 880))
	add("goal", 1.8, chord(0.06, 262, 330, 392, 523))
	add("fanfare", 3, chord(0.14, 262, 392, 523, 659, 784))
}
