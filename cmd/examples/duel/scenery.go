package main

import (
	"embed"
	"io/fs"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/physics"
	"github.com/weft-engine/weft/packages/rollback"
	"github.com/weft-engine/weft/packages/shapes"
	"github.com/weft-engine/weft/packages/ui"
	"github.com/weft-engine/weft/packages/ui/onscreen"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform"
)

//go:embed assets
var embedded embed.FS

const viewWidth, viewHeight = 1280, 720

// scenery draws the game, with presentation entities alone: a rollback never touches those.
type scenery struct{}

func (scenery) Info() core.Info {
	return core.Info{Name: "scenery", Needs: []core.Package{duel{}, shapes.Package{}, ui.Package{Width: viewWidth, Height: viewHeight}, onscreen.Package{}}}
}

func (scenery) Register(r *core.Registrar) {
	files, _ := fs.Sub(embedded, "assets")
	core.Needed[assets.Library](r).Mount(files)
	core.Component[Shell](r, core.Doc("The look of a piece, of which it is a child."), core.Presentation())
	core.Component[Gauge](r, core.Doc("A part of a car that grows and shrinks."), core.Presentation())
	r.System(phases.Startup, paintPitch)
	r.System(phases.PreRender, dress)
	r.System(phases.PreRender, smooth)
	r.System(phases.PreRender, showGauges)
	r.System(phases.PreRender, fitPitch)
	commentate(r)
}

// A Shell is the look of a piece. It trails the piece for a moment after a rollback has moved that.
type Shell struct {
	Last   geom.Vec2 `doc:"Where its piece was in the last frame."`
	Behind geom.Vec2 `doc:"How far it is from its piece."`
}

// A Gauge is a car's flame, or the lamp that shows whether it can dash.
type Gauge struct {
	Car  archetypes.Entity `doc:"Whose it is."`
	Lamp bool              `doc:"Whether it is the lamp."`
}

type bare struct {
	Entity archetypes.Entity
	Car    *Car  `weft:"read,optional"`
	Ball   *Ball `weft:"read,optional"`
	_      archetypes.With[Piece]
}

func dress(pieces *archetypes.Rows[bare], children *archetypes.Sources[transform.Parent], c *archetypes.Commands) {
pieces:
	for p := range pieces.All() {
		for range children.Of(p.Entity) {
			continue pieces
		}
		on := transform.Parent{Entity: c.Spawn(Shell{}, transform.Parent{Entity: p.Entity})}
		switch {
		case p.Car != nil:
			paintCar(c, on, p.Entity, colors[p.Car.Player])
		case p.Ball != nil:
			paintBall(c, on)
		default:
			paintCrate(c, on)
		}
	}
}

type shell struct {
	*Shell
	Parent   *transform.Parent `weft:"read"`
	Position *transform.Position
	_        archetypes.With[archetypes.Presentation]
}

// smooth spreads the jump that a rollback makes over a tenth of a second or so. The game plays the same without it.
func smooth(frame core.Frame, status rollback.Status, m Match,
	shells *archetypes.Rows[shell], poses *transform.Blended, velocities *archetypes.Reader[physics.Velocity],
) {
	const lag, furthest = 0.06, 200
	for s := range shells.All() {
		pose, _ := poses.Of(s.Parent.Entity)
		if v, _ := velocities.Get(s.Parent.Entity); status.Depth > 0 {
			expected := s.Last.Add(vec(v.X, v.Y).Scale(frame.Delta))
			s.Behind = s.Behind.Add(expected.Sub(pose.Position))
		}
		if m.Stage == KickOff || s.Behind.Length() > furthest {
			s.Behind = geom.Vec2{}
		}
		s.Last, s.Behind = pose.Position, s.Behind.Scale(fmath.Exp(-frame.Delta/lag))
		*s.Position = transform.Position(s.Behind.Rotate(-pose.Angle))
	}
}

type gauge struct {
	Gauge *Gauge `weft:"read"`
	Scale *transform.Scale
	_     archetypes.With[archetypes.Presentation]
}

func showGauges(t core.Time, gauges *archetypes.Rows[gauge], cars *archetypes.Reader[Car]) {
	for g := range gauges.All() {
		car, _ := cars.Get(g.Gauge.Car)
		if g.Gauge.Lamp {
			*g.Scale = transform.Scale{X: 1 - car.Spent, Y: 1 - car.Spent}
		} else {
			flicker := 0.8 + float32(fmath.Sin(float32(t.Tick%7))/8)
			*g.Scale = transform.Scale{X: 0.25 + float32(car.Throttle*flicker) + float32(6*max(car.Spent-0.75, 0)), Y: 1}
		}
	}
}

// fitPitch keeps both goals in a window of any shape.
func fitPitch(screen render.Screen, cameras *archetypes.Rows[struct {
	Camera *render.Camera
	_      archetypes.With[archetypes.Presentation]
}],
) {
	if c, ok := cameras.Single(); ok && screen.Width > 0 {
		c.Camera.Height = max(viewHeight, viewWidth*float32(screen.Height)/float32(screen.Width))
	}
}
