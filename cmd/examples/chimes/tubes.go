package main

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/audio"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/input"
	"github.com/weft-engine/weft/systems/transform"
)

// Tube is a chime, on the entity that it hangs from.
type Tube struct {
	Pitch   float32           `doc:"How many times higher than the file it rings."`
	Length  float32           `doc:"From the bough to its foot."`
	Speed   float32           `doc:"Radians a second."`
	Ringing float32           `doc:"How loud it still is, from 0 to 1."`
	Touched bool              `doc:"Whether the pointer is on it."`
	Body    archetypes.Entity `doc:"The metal."`
	Halo    archetypes.Entity `doc:"The light around it."`
}

// Weather is the wind and the hour.
type Weather struct {
	Wind  float32 `doc:"The wind's strength, from 0 to about 2."`
	Night bool    `doc:"Whether night is falling or has fallen."`
	Dark  float32 `doc:"How far it has, from 0 to 1."`
}

const cord, girth = 70, 22

func hangChimes(sounds *audio.Sounds, c *archetypes.Commands) {
	sounds.Load("chime.wav")
	c.Spawn(audio.Source{Sound: sounds.Load("wind.wav"), Bus: audio.Ambience, Loop: true, Fade: 2, Decibels: audio.Silent})
	c.Spawn(audio.Zone{LowPass: 500, Decibels: -3, Fade: 0.6, Off: true})
	c.Spawn(audio.Listener{Width: 260})

	// In a pentatonic scale, any notes go together.
	for i, semitones := range []float32{-5, -3, 0, 2, 4, 7, 9, 12, 14, 16, 19} {
		pitch, x := fmath.Pow(2, semitones/12), float32(i-5)*68
		metal := 300 / fmath.Sqrt(pitch)
		hook := c.Spawn(transform.Position{X: x, Y: boughAt(x)}, transform.Rotation{})
		part := func(y float32, s sprite.Sprite, tint render.Color) archetypes.Entity {
			return c.Spawn(transform.Parent{Entity: hook}, transform.Position{Y: y}, s, sprite.Tint{Color: tint})
		}
		part(-cord/2, sprite.Sprite{Width: 1.5, Height: cord + 8, Z: 5}, render.RGB(36, 24, 44))
		archetypes.Add(c, hook, Tube{
			Pitch: pitch, Length: cord + metal,
			Body: part(-cord-metal/2, sprite.Sprite{Image: sprite.ImageNamed("tube"), Width: girth + 2, Height: metal, Z: 6}, render.RGB(255, 255, 255)),
			Halo: part(-cord-metal/2, sprite.Sprite{Image: sprite.ImageNamed("glow"), Width: 150, Height: metal + 170, Z: 7, Material: render.Additive}, render.Color{}),
		})
	}
}

func blow(t core.Time, in input.State, weather *Weather, winds *archetypes.Rows[struct{ Source *audio.Source }]) {
	want := 0.55 + 0.5*fmath.Noise2(1, float32(t.Seconds())/4, 0.5)
	if in.Down(input.KeySpace) {
		want = 2
	}
	weather.Wind = fmath.Lerp(weather.Wind, want, 2*t.Delta)
	for wind := range winds.All() {
		wind.Source.Decibels, wind.Source.Pitch = fmath.Lerp(-34, -24, weather.Wind), fmath.Lerp(0.8, 1.2, weather.Wind)
	}
}

type hanging struct {
	Tube     *Tube
	Hook     *transform.Position `weft:"read"`
	Rotation *transform.Rotation
}

func swing(t core.Time, in input.State, weather Weather, random *core.Rand, sounds *audio.Sounds,
	tubes *archetypes.Rows[hanging], tints *archetypes.Accessor[sprite.Tint],
) {
	for h := range tubes.All() {
		tube, angle := h.Tube, &h.Rotation.Angle
		at := transform.Pose{Position: geom.Vec2(*h.Hook), Angle: *angle, Scale: geom.Vec2{X: 1, Y: 1}}.Local(in.Pointer)
		touched := in.HasPointer && max(at.X, -at.X) < girth && at.Y < -cord && at.Y > -tube.Length
		var force float32
		if touched && !tube.Touched {
			force = fmath.Clamp(0.5+in.Motion.Length()/40, 0, 1)
			tube.Speed -= float32(force*at.X) / girth / 2
		} else if random.Chance(weather.Wind * weather.Wind * t.Delta * 0.5) {
			force = random.Range(0.2, 0.7)
			tube.Speed += float32(force * random.Range(-0.2, 0.2))
		}
		if tube.Touched = touched; force > 0 {
			sounds.Start(audio.Shot{
				Sound: sounds.Handle("chime.wav"), Pitch: tube.Pitch, Decibels: fmath.Lerp(-26, -8, force),
				Follow: tube.Body, Range: audio.Range{Near: 400, Far: 3000},
			})
		}
		gust := weather.Wind * (0.12 + float32(0.3*fmath.Noise2(2, float32(t.Seconds())-h.Hook.X/500, 0.5)))
		tube.Speed += float32((gust - float32(2400/tube.Length*fmath.Sin(*angle)) - float32(0.9*tube.Speed)) * t.Delta)
		*angle += float32(tube.Speed * t.Delta)
		tube.Ringing = max(force, tube.Ringing*fmath.Exp(-1.3*t.Delta))
		_ = tints.Set(tube.Halo, sprite.Tint{Color: render.RGB(255, 200, 120).WithAlpha(0.8 * tube.Ringing)}) // It was spawned with one.
	}
}
