// Package scene builds the scenes that the benchmarks, the peers' benchmarks and the tests share.
package scene

import (
	"fmt"
	"image"
	"image/color"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/motion"
	"github.com/weft-engine/weft/systems/transform"
)

// Sprites is a package that fills the picture with square sprites, which bounce off its edges.
type Sprites struct {
	Count int
	// Side is each sprite's size in pixels, and Images the number of different ones.
	Side, Images int
	// Area is the size of the picture.
	Area         geom.Vec2
	YSort, Still bool
}

// Size returns the value of --size that shows the whole scene.
func (s Sprites) Size() string { return fmt.Sprintf("%.0fx%.0f", s.Area.X, s.Area.Y) }

// A Mover is where one sprite starts.
type Mover struct {
	Position, Velocity geom.Vec2
	Image              int
}

// Movers returns every sprite's start, which is the same each time.
func (s Sprites) Movers() []Mover {
	random, half := core.NewRand(1), s.Area.Scale(0.5)
	movers := make([]Mover, s.Count)
	for i := range movers {
		movers[i] = Mover{
			Position: geom.Vec2{X: random.Range(-half.X, half.X), Y: random.Range(-half.Y, half.Y)},
			Velocity: geom.Vec2{X: random.Range(-120, 120), Y: random.Range(-120, 120)},
			Image:    random.IntN(s.Images),
		}
	}
	return movers
}

// Image returns one of the images: a disc with a colour of its own.
func (s Sprites) Image(number int) image.Image {
	img := image.NewNRGBA(image.Rect(0, 0, s.Side, s.Side))
	ink := color.NRGBA{R: uint8(250 - 27*number), G: uint8(90 + 67*number), B: uint8(40 + 29*number), A: 255}
	for y := range s.Side {
		for x := range s.Side {
			if dx, dy := 2*x+1-s.Side, 2*y+1-s.Side; dx*dx+dy*dy <= s.Side*s.Side {
				img.SetNRGBA(x, y, ink)
			}
		}
	}
	return img
}

// Info names the package and what it stands on.
func (Sprites) Info() core.Info {
	return core.Info{Name: "scene", Needs: []core.Package{sprite.Package{}, motion.Package{}}}
}

// Register adds the systems that spawn the sprites and bounce them.
func (s Sprites) Register(r *core.Registrar) {
	r.System(phases.Startup, s.spawn)
	if !s.Still {
		r.System(phases.PostPhysics, s.bounce)
	}
}

type spawned struct {
	Position []transform.Position
	Velocity []motion.Velocity
	Sprite   []sprite.Sprite
	Span     archetypes.Span
}

func (s Sprites) spawn(w *archetypes.World, images *sprite.Images) (err error) {
	handles := make([]sprite.Image, s.Images)
	for i := range handles {
		if handles[i], err = images.Add(fmt.Sprint("disc ", i), s.Image(i)); err != nil {
			return err
		}
	}
	movers := s.Movers()
	for c := range archetypes.SpawnBatch[spawned](w, s.Count) {
		for i, m := range movers[c.Span.Index:][:len(c.Sprite)] {
			c.Position[i] = transform.Position(m.Position)
			c.Sprite[i] = sprite.Sprite{Image: handles[m.Image], YSort: s.YSort}
			if !s.Still {
				c.Velocity[i] = motion.Velocity(m.Velocity)
			}
		}
	}
	return nil
}

type bouncing struct {
	Position []transform.Position `weft:"read"`
	Velocity []motion.Velocity
}

func (s Sprites) bounce(q *archetypes.Query[bouncing]) {
	archetypes.Parallel(q, s.Area.Scale(0.5), func(c bouncing, half geom.Vec2) {
		velocities := geom.Vectors(c.Velocity)[:len(c.Position)]
		for i, p := range c.Position {
			Bounce(geom.Vec2(p), &velocities[i], half)
		}
	})
}

// Bounce turns a velocity inwards if the position is more than half from the origin along an axis.
func Bounce(position geom.Vec2, velocity *geom.Vec2, half geom.Vec2) {
	if position.X*position.X > half.X*half.X && position.X*velocity.X > 0 {
		velocity.X = -velocity.X
	}
	if position.Y*position.Y > half.Y*half.Y && position.Y*velocity.Y > 0 {
		velocity.Y = -velocity.Y
	}
}
