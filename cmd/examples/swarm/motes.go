package main

import (
	"fmt"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/motion"
	"github.com/weft-engine/weft/systems/transform"
)

const (
	maxCount   = 10_000_000
	viewHeight = 720
	radius     = 560
)

// A Shape is a formation of the swarm.
type Shape uint8

// The shapes.
const (
	Galaxy Shape = iota
	Flower
	Knot
)

// Names returns each shape's name in files.
func (Shape) Names() []string { return []string{"galaxy", "flower", "knot"} }

// Flock is what the motes have in common.
type Flock struct {
	Count   int       `weft:"min=0" doc:"How many motes hatch."`
	Center  geom.Vec2 `doc:"The point that they circle."`
	Shape   Shape     `doc:"Their formation."`
	Scatter bool      `doc:"Whether they flee from the centre."`
}

// A Mote chases its own point of the formation.
type Mote struct {
	Ring   float32   `weft:"min=0,max=1" doc:"How far out it flies."`
	Phase  float32   `doc:"How far round it is, in radians."`
	Jitter geom.Vec2 `doc:"Its offset from that point."`
	Eager  float32   `weft:"min=0" doc:"How briskly it chases."`
}

// Heart marks the glow at the centre.
type Heart struct{}

type hatchlings struct {
	Mote     []Mote
	Position []transform.Position
	Sprite   []sprite.Sprite
	Tint     []sprite.Tint
	_        archetypes.With[transform.Rotation]
	_        archetypes.With[motion.Velocity]
}

func hatch(w *archetypes.World, flock Flock, random *core.Rand) error {
	if flock.Count < 0 || flock.Count > maxCount {
		return fmt.Errorf("--count must be from 0 to %d", maxCount)
	}
	w.Spawn(core.Name("camera"), render.Camera{Zoom: 1, Height: viewHeight})
	glow := sprite.ImageNamed("glow")
	heart := w.Spawn(core.Name("heart"), Heart{}, sprite.Sprite{Image: glow, Width: 260, Height: 190, Z: 1},
		transform.Rotation{Angle: tilt}, sprite.Tint{Color: render.RGB(255, 236, 196).WithAlpha(0.9)})
	w.Spawn(transform.Parent{Entity: heart}, sprite.Sprite{Image: glow, Width: 1700, Height: 1050, Z: -1},
		sprite.Tint{Color: render.RGB(70, 36, 140).WithAlpha(0.8)})

	// The more there are, the smaller and fainter each is.
	crowd := fmath.Sqrt(float32(max(flock.Count, 1)))
	length, alpha := fmath.Clamp(1500/crowd, 3.6, 26), fmath.Clamp(420/crowd, 0.3, 1)
	comet, colors := sprite.ImageNamed("comet"), dusk()
	for c := range archetypes.SpawnBatch[hatchlings](w, flock.Count) {
		for i := range c.Mote {
			ring, rare := fmath.Pow(random.Float32(), 0.9), fmath.Pow(random.Float32(), 24)
			blur := geom.Vec2{X: fmath.Pow(random.Float32(), 5) * 46}.Rotate(random.Range(0, fmath.Tau))
			c.Mote[i] = Mote{Ring: ring, Phase: random.Range(-fmath.Pi, fmath.Pi), Jitter: blur, Eager: fmath.Lerp(9, 3, ring) + random.Float32()}
			c.Position[i] = transform.Position(c.Mote[i].place(flock.Shape, 0))
			c.Sprite[i] = sprite.Sprite{Image: comet, Width: length * fmath.Lerp(0.8, 2, rare)}
			color := colors.at(ring+random.Range(-0.09, 0.09)).Lerp(render.Color{R: 1, G: 1, B: 1}, rare/2)
			c.Tint[i].Color = color.WithAlpha(alpha * random.Range(0.3, 1))
		}
	}
	return nil
}

// tilt is the angle at which the galaxy lies.
const tilt = 0.32

// place returns a mote's point of a formation, from its centre.
func (m *Mote) place(shape Shape, seconds float32) geom.Vec2 {
	sin, cos := fmath.SinCos(m.Phase)
	var p geom.Vec2
	switch shape {
	case Galaxy:
		// Each orbit is an ellipse, turned a little more than the one inside it. Where they crowd together are the arms.
		p = geom.Vec2{X: cos, Y: sin * 0.7}.Rotate(fmath.Lerp(0, -7.6, m.Ring) + float32(seconds/16))
		// The disc is seen at a slant, with its long axis at the tilt.
		p = geom.Vec2{X: 1.063, Y: 0.352}.Scale(p.X).Add(geom.Vec2{X: -0.195, Y: 0.589}.Scale(p.Y))
		p = p.Scale(fmath.Lerp(0.03, 1, m.Ring) * radius)
	case Flower:
		petal := fmath.Sin(float32(m.Phase*6) + fmath.Lerp(seconds, 5, m.Ring/2))
		p = geom.Vec2{X: cos, Y: sin}.Scale(fmath.Lerp(0.1, 0.5, m.Ring) * fmath.Lerp(1, 1.24, petal) * radius)
	case Knot:
		p = geom.Vec2{X: fmath.Sin(float32(m.Phase*3) + m.Ring), Y: fmath.Sin(float32(m.Phase*2)+float32(seconds/4)) * 0.56}
		p = p.Scale(fmath.Lerp(0.55, 0.95, m.Ring) * radius)
	}
	return p.Add(m.Jitter)
}

type motes struct {
	Mote     []Mote
	Velocity []motion.Velocity
	Rotation []transform.Rotation
	Position []transform.Position `weft:"read"`
}

type moment struct {
	Flock
	seconds, delta float32
}

func steer(t core.Time, flock Flock, q *archetypes.Query[motes]) {
	archetypes.Parallel(q, moment{flock, float32(t.Seconds()), t.Delta}, func(c motes, now moment) {
		for i := range c.Mote {
			m, at, velocity := &c.Mote[i], geom.Vec2(c.Position[i]), geom.Vec2(c.Velocity[i])
			m.Phase = fmath.WrapAngle(m.Phase + now.delta/fmath.Lerp(0.9, 4, m.Ring))
			wanted := now.Center.Add(m.place(now.Shape, now.seconds)).Sub(at).Scale(m.Eager / 2)
			if away := at.Sub(now.Center); now.Scatter {
				wanted = wanted.Add(away.Normalize().Scale(m.Eager * 130))
			}
			velocity = velocity.Lerp(wanted, m.Eager*now.delta)
			c.Velocity[i], c.Rotation[i].Angle = motion.Velocity(velocity), velocity.Angle()
		}
	})
}
