//go:build !weftserver

package main

import (
	"fmt"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/network"
	"github.com/weft-engine/weft/packages/replication"
	"github.com/weft-engine/weft/packages/shapes"
	"github.com/weft-engine/weft/packages/text"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform"
)

// looks draws the game, all with presentation entities, of which the server knows nothing.
type looks struct{}

func (looks) Info() core.Info {
	return core.Info{Name: "looks", Needs: []core.Package{commons{}, shapes.Package{}, text.Package{}}}
}

func (looks) Register(r *core.Registrar) {
	core.Component[Tag](r, core.Doc("The name that floats over a walker."), core.Presentation())
	core.Component[Ripple](r, core.Doc("The ring that a picked berry leaves."), core.Presentation())
	core.OnAdd[replication.Replicated](r, dress, core.Presentation())
	s := new(stage)
	r.System(phases.Startup, s.build)
	r.System(phases.PreRender, s.follow)
	r.System(phases.PreRender, s.write)
	r.System(phases.PreRender, label)
	r.System(phases.PreRender, ripple)
}

// A Tag follows a walker without turning.
type Tag struct {
	Of archetypes.Entity `doc:"The walker."`
}

// A Ripple spreads and fades.
type Ripple struct {
	Age float32 `doc:"In seconds."`
}

var (
	night, lamp, glimmer = render.RGB(9, 13, 30), render.RGB(255, 214, 130), render.RGB(130, 236, 255)
	dyes                 = [cloaks]render.Color{
		render.RGB(244, 132, 190), render.RGB(238, 92, 80), render.RGB(250, 176, 60), render.RGB(96, 150, 250), render.RGB(176, 120, 240), render.RGB(235, 235, 225),
	}
)

func filled(b *shapes.Builder, color render.Color, z float32) shapes.Path {
	return shapes.Path{Data: b.Outline(), Fill: shapes.Paint{Color: color}, Z: z}
}

func disc(x, y, radius float32, color render.Color, z float32) shapes.Path {
	return filled(new(shapes.Builder).Circle(x, y, radius), color, z)
}

func glow(x, y, radius float32, color render.Color, z float32) shapes.Path {
	p := disc(x, y, radius, render.Color{}, z)
	p.Fill = shapes.Paint{Radial: true, Gradient: []shapes.Stop{{Color: color}, {At: 0.45, Color: color.WithAlpha(color.A / 4)}, {At: 1, Color: color.WithAlpha(0)}}}
	return p
}

// rosette is some discs round a point.
func rosette(at geom.Vec2, n int, distance, radius float32, color render.Color, z float32) shapes.Path {
	b := new(shapes.Builder).Circle(at.X, at.Y, distance)
	for i := range n {
		p := at.Add(geom.Vec2{X: distance}.Rotate(6.283*float32(i)/float32(n) + z))
		b.Circle(p.X, p.Y, radius)
	}
	return filled(b, color, z)
}

func (s sort) parts() []shapes.Path {
	switch s {
	case tuft:
		return []shapes.Path{{Data: "M-5 0Q-7 7-11 11Q-3 9-2 2Q-2 10 1 16Q3 9 2 2Q4 8 11 10Q6 6 5 0z", Fill: shapes.Paint{Color: render.RGB(78, 142, 92)}, Z: -5}}
	case daisy:
		return []shapes.Path{rosette(geom.Vec2{}, 5, 4, 2.8, render.RGB(226, 222, 244), -4), disc(0, 0, 2.2, render.RGB(250, 196, 70), -3.9)}
	case stone:
		return []shapes.Path{
			glow(4, -5, 34, render.Color{A: 0.9}, -3.2),
			{Data: "M-19-5L-13 11L3 15L18 6L19-8L4-14L-11-13z", Fill: shapes.Paint{Color: render.RGB(98, 110, 128)}, Z: -3.1},
			{Data: "M-14 0L-10 10L3 13L13 6L8-3L-5-5z", Fill: shapes.Paint{Color: render.RGB(140, 152, 168)}, Z: -3},
		}
	}
	return []shapes.Path{
		glow(14, -18, 118, render.Color{A: 1}, 5), rosette(geom.Vec2{}, 9, 42, 20, render.RGB(20, 68, 66), 6),
		rosette(geom.Vec2{X: -5, Y: 6}, 7, 28, 17, render.RGB(32, 98, 80), 7), rosette(geom.Vec2{X: -11, Y: 13}, 5, 13, 12, render.RGB(58, 132, 92), 8),
	}
}

type thingRow struct {
	Plant  *Plant  `weft:"read,optional"`
	Walker *Walker `weft:"read,optional"`
}

// dress hears of an entity when it is whole. The parts are its children, so they go when it does.
func dress(e archetypes.Entity, _ replication.Replicated, things *archetypes.Rows[thingRow], c *archetypes.Commands) {
	var parts []shapes.Path
	switch thing, _ := things.Get(e); {
	case thing.Plant != nil:
		parts = thing.Plant.Sort.parts()
	case thing.Walker != nil:
		dye := dyes[thing.Walker.Cloak]
		parts = []shapes.Path{
			glow(20, -10, 190, lamp.WithAlpha(0.3), -6), glow(0, 0, 34, render.Color{A: 0.9}, 0),
			{Data: "M4-17Q-20-21-24 0Q-20 21 4 17Q12 0 4-17z", Fill: shapes.Paint{Color: dye.Lerp(night, 0.55)}, Z: 1},
			disc(6, 0, 10, render.RGB(255, 212, 176), 2), disc(0, 0, 12, dye, 2.5), disc(14, -15, 4, render.RGB(255, 212, 176), 2),
			glow(22, -15, 24, lamp, 3), disc(22, -15, 5, render.RGB(255, 250, 220), 4),
		}
		c.Spawn(Tag{e}, transform.Position{}, text.Text{Size: 17, Outline: 2, OutlineColor: night, Color: dye.Lerp(lamp, 0.3), Z: 9})
	default:
		parts = []shapes.Path{glow(0, 0, 40, glimmer.WithAlpha(0.6), -2), rosette(geom.Vec2{}, 3, 4.5, 5, glimmer, -1), disc(-2, 3, 2, render.RGB(255, 255, 255), -0.5)}
	}
	for _, part := range parts {
		c.Spawn(transform.Parent{Entity: e}, part)
	}
}

// A stage is the camera, and what goes about with it.
type stage struct {
	camera, score, status archetypes.Entity
	// clock counts to the next writing of the lines, and received is the traffic at the last.
	clock    float32
	received int64
}

func (s *stage) build(settings *render.Settings, c *archetypes.Commands) {
	var shown archetypes.Presentation
	settings.Background = night
	c.Spawn(shown, disc(0, 0, radius+40, render.RGB(44, 96, 76), -9))
	c.Spawn(shown, glow(0, 0, 330, render.RGB(150, 134, 92).WithAlpha(0.8), -8))
	s.camera = c.Spawn(shown, render.Camera{Height: 720}, transform.Position{})
	held, dark := transform.Parent{Entity: s.camera}, disc(0, 0, 4*sight, render.Color{}, 10)
	dark.Fill = shapes.Paint{Radial: true, Gradient: []shapes.Stop{
		{At: 0.06, Color: night.WithAlpha(0)}, {At: 0.15, Color: night.WithAlpha(0.55)}, {At: 0.21, Color: night.WithAlpha(0.9)}, {At: 0.25, Color: night},
	}}
	c.Spawn(shown, held, dark)
	s.score = c.Spawn(shown, held, transform.Position{Y: 325}, text.Text{Size: 26, Color: lamp, Outline: 2, OutlineColor: night, Z: 11})
	s.status = c.Spawn(shown, held, transform.Position{Y: -335}, text.Text{Size: 17, Color: render.RGB(176, 196, 220), Outline: 2, OutlineColor: night, Z: 11})
}

type shownRow struct {
	Entity   archetypes.Entity
	Position *transform.Position
	Text     *text.Text `weft:"optional"`
	_        archetypes.With[archetypes.Presentation]
}

func (s *stage) follow(session replication.Session, walkers *archetypes.Rows[ownedRow], poses *transform.Blended, shown *archetypes.Rows[shownRow]) {
	me, _ := own(session, walkers)
	if pose, ok := poses.Of(me.Entity); ok {
		camera, _ := shown.Get(s.camera)
		*camera.Position = transform.Position(pose.Position)
	}
}

func (s *stage) write(f core.Frame, session replication.Session, h Harvest, link network.Link, traffic replication.Traffic, shown *archetypes.Rows[shownRow]) {
	const every = 0.5
	if s.clock -= f.Delta; s.clock > 0 {
		return
	}
	score, _ := shown.Get(s.score)
	status, _ := shown.Get(s.status)
	if score.Text.Text = "Find the glow-berries, and pick them with Space"; h.Most > 0 {
		score.Text.Text = fmt.Sprintf("%s leads, with %d", h.Best, h.Most)
	}
	switch {
	case link.State == network.Offline:
		status.Text.Text = "Alone in the meadow"
	case link.State != network.Online:
		status.Text.Text = link.State.String()
	case !session.Ready:
		status.Text.Text = "Finding the way to the meadow"
	case session.Role == replication.Client:
		status.Text.Text = fmt.Sprintf("%d in the meadow  ·  %d things in sight  ·  %.1f kB a second  ·  ping %d ms",
			h.Walkers, traffic.Entities, float32(traffic.Received-s.received)/every/1000, link.Ping)
	default:
		status.Text.Text = fmt.Sprintf("Serving room %s to %d", link.Room, h.Walkers)
	}
	s.clock, s.received = every, traffic.Received
}

type tagRow struct {
	Entity   archetypes.Entity
	Tag      *Tag `weft:"read"`
	Position *transform.Position
	Text     *text.Text
	_        archetypes.With[archetypes.Presentation]
}

func label(tags *archetypes.Rows[tagRow], names *archetypes.Reader[core.Name], poses *transform.Blended, c *archetypes.Commands) {
	for t := range tags.All() {
		pose, alive := poses.Of(t.Tag.Of)
		if !alive {
			c.Despawn(t.Entity)
		}
		name, _ := names.Get(t.Tag.Of)
		*t.Position, t.Text.Text = transform.Position(pose.Position.Add(geom.Vec2{Y: 38})), string(name)
	}
}

type rippleRow struct {
	Entity archetypes.Entity
	Ripple *Ripple
	Scale  *transform.Scale
	Path   *shapes.Path
	_      archetypes.With[archetypes.Presentation]
}

func ripple(f core.Frame, picked *archetypes.Receiver[Picked], ripples *archetypes.Rows[rippleRow], c *archetypes.Commands) {
	for _, p := range picked.Read() {
		ring := disc(0, 0, 60, render.Color{}, 4)
		ring.Stroke, ring.Width = shapes.Paint{Color: glimmer}, 4
		c.Spawn(Ripple{}, ring, transform.Position(p.At), transform.Scale{})
	}
	for r := range ripples.All() {
		r.Ripple.Age += f.Delta
		left := max(1-2*r.Ripple.Age, 0)
		if *r.Scale, r.Path.Color = (transform.Scale{X: 1 - left*left, Y: 1 - left*left}), (render.Color{R: 1, G: 1, B: 1, A: left}); left == 0 {
			c.Despawn(r.Entity)
		}
	}
}
