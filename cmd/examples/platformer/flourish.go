package main

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/audio"
	"github.com/weft-engine/weft/packages/camera"
	"github.com/weft-engine/weft/packages/particles"
	"github.com/weft-engine/weft/systems/input"
)

// A flourish is all that is heard, seen and felt when something happens.
type flourish struct {
	sound, particles string
	// vary is in semitones, so that a sound that comes often does not tire.
	vary float32
	// above is how far over the place the particles are, and shake how far the camera strays.
	above, shake float32
	rumble       input.Rumble
}

var (
	stepped   = flourish{sound: "sounds/step.ogg", vary: 3, particles: "effects/step.particles"}
	jumped    = flourish{sound: "sounds/jump.ogg", vary: 1, particles: "effects/dust.particles"}
	landed    = flourish{sound: "sounds/land.ogg", vary: 2, particles: "effects/dust.particles", rumble: input.Rumble{Weak: 0.2, Seconds: 0.05}}
	gathered  = flourish{sound: "sounds/ember.ogg", particles: "effects/sparkle.particles", above: 8}
	sprung    = flourish{sound: "sounds/spring.ogg", vary: 1, particles: "effects/poof.particles", rumble: input.Rumble{Weak: 0.5, Seconds: 0.1}}
	stomped   = flourish{sound: "sounds/stomp.ogg", vary: 1, particles: "effects/poof.particles", shake: 2, rumble: input.Rumble{Strong: 0.5, Seconds: 0.1}}
	snuffed   = flourish{sound: "sounds/snuff.ogg", particles: "effects/smoke.particles", above: 18, shake: 4, rumble: input.Rumble{Strong: 1, Weak: 0.5, Seconds: 0.3}}
	kindled   = flourish{sound: "sounds/kindle.ogg", particles: "effects/sparkle.particles", above: 22}
	lampLit   = flourish{sound: "sounds/lamp.ogg", particles: "effects/sparkle.particles", above: 35, rumble: input.Rumble{Weak: 0.4, Seconds: 0.15}}
	beaconLit = flourish{sound: "sounds/beacon.ogg", particles: "effects/blaze.particles", above: 50, shake: 3, rumble: input.Rumble{Strong: 0.6, Weak: 0.6, Seconds: 0.6}}
)

// flourishes is a system parameter of the game's own, made of four of the engine's.
type flourishes struct {
	sounds  audio.Sounds
	effects particles.Effects
	plays   *archetypes.Sender[particles.Play]
	shakes  *archetypes.Sender[camera.Shake]
	output  input.Output
}

// Bind implements archetypes.Binder.
func (s *flourishes) Bind(scope *archetypes.Scope) {
	s.sounds.Bind(scope)
	s.effects.Bind(scope)
	s.plays, s.shakes = archetypes.NewSender[particles.Play](scope), archetypes.NewSender[camera.Shake](scope)
	s.output.Bind(scope)
}

func (s *flourishes) play(f flourish, at geom.Vec2) {
	s.sounds.Start(audio.Shot{Sound: s.sounds.Handle(f.sound), Vary: f.vary})
	s.plays.Send(particles.Play{Effect: s.effects.Handle(f.particles), At: at.Add(geom.Vec2{Y: f.above}), Z: 6})
	if f.shake > 0 {
		s.shakes.Send(camera.Shake{Strength: f.shake, Seconds: 0.3})
	}
	if f.rumble.Seconds > 0 {
		s.output.Rumble(0, f.rumble)
	}
}
