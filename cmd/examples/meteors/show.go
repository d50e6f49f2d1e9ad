package main

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/rewind"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/states"
	"github.com/weft-engine/weft/systems/transform"
)

// The drawing order.
const (
	zSky = iota
	zPlanet
	zSpark
	zMeteor
	zShip
	zText
)

var (
	ice   = render.RGB(110, 225, 255)
	fire  = render.RGB(255, 120, 40)
	flash = render.RGB(255, 235, 170)
)

type (
	// Spark is a fading point of light.
	Spark struct {
		Velocity         geom.Vec2
		Color            render.Color
		Size, Age, Lasts float32
	}
	// Label says which line of text a sprite shows.
	Label int
)

func registerShow(r *core.Registrar) {
	core.Component[Spark](r, core.Presentation())
	core.Component[Label](r, core.Presentation())
	r.System(phases.Startup, paintAll)
	r.System(phases.Startup, decorate)
	r.System(phases.PreRender, explode)
	r.System(phases.PreRender, trail)
	r.System(phases.PreRender, lockOn)
	r.System(phases.PreRender, fade)
	r.System(phases.PreRender, write)
}

func decorate(c *archetypes.Commands) {
	seen := archetypes.Presentation{}
	c.Spawn(seen, render.Camera{Height: 720})
	c.Spawn(seen, sprite.Sprite{Image: sprite.ImageNamed("nebula"), Width: 1800, Z: zSky})
	c.Spawn(seen, sprite.Sprite{Image: sprite.ImageNamed("planet"), Width: 3 * planetRadius, Z: zPlanet})
	random := core.NewRand(1)
	for range 500 {
		c.Spawn(seen, transform.Position{X: random.Range(-900, 900), Y: random.Range(-360, 360)},
			sprite.Sprite{Image: sprite.ImageNamed("glow"), Width: 3 / random.Range(0.25, 1), Z: zSky + 0.5},
			sprite.Tint{Color: ice.Lerp(flash, random.Float32()).WithAlpha(random.Range(0.2, 1))})
	}
	for i, line := range []struct {
		y, height float32
		color     render.Color
	}{{225, 80, flash}, {-190, 24, ice}, {-320, 16, ice.WithAlpha(0.7)}, {325, 24, flash}} {
		c.Spawn(seen, Label(i), transform.Position{Y: line.y}, sprite.Tint{Color: line.color},
			sprite.Sprite{Height: line.height, Z: zText, Filter: sprite.Nearest})
	}
}

func spawnSpark(c *archetypes.Commands, at geom.Vec2, s Spark) {
	archetypes.Spawn(c, struct {
		Spark
		transform.Position
		sprite.Sprite
		sprite.Tint
	}{s, transform.Position(at), sprite.Sprite{Image: sprite.ImageNamed("glow"), Width: s.Size, Z: zSpark}, sprite.Tint{Color: s.Color}})
}

func explode(c *archetypes.Commands, random *core.Rand, score Score,
	bursts *archetypes.Receiver[Burst], impacts *archetypes.Receiver[Impact],
) {
	for _, b := range bursts.Read() {
		spawnSpark(c, b.At, Spark{Color: fire, Size: 7 * b.Radius, Lasts: 0.5})
		for range int(2 * b.Radius) {
			velocity := geom.Vec2{X: random.Range(1, 7) * b.Radius}.Rotate(random.Range(0, 2*math.Pi))
			spawnSpark(c, b.At, Spark{velocity, fire.Lerp(flash, random.Float32()), random.Range(8, 24), 0, random.Range(0.4, 1.1)})
		}
	}
	if len(impacts.Read()) > 0 && score.Shields > 0 {
		for i := range 360 {
			out := geom.Vec2{X: 1}.Rotate(float32(i) * math.Pi / 180)
			spawnSpark(c, out.Scale(planetRadius), Spark{out.Scale(1500), ice.WithAlpha(0.2), 70, 0, 0.7})
		}
	}
}

func trail(c *archetypes.Commands, frame core.Frame, pace core.Pace, random *core.Rand, poses *transform.Blended,
	shots *archetypes.Rows[flying], meteors *archetypes.Rows[falling],
) {
	if pace.Paused || frame.Delta == 0 {
		return
	}
	for s := range shots.All() {
		pose, _ := poses.Of(s.Entity)
		spawnSpark(c, pose.Position, Spark{Color: ice, Size: 26, Lasts: 0.45})
	}
	for m := range meteors.All() {
		if random.Chance(frame.Delta * pace.Speed * 2 * m.Meteor.Radius) {
			pose, _ := poses.Of(m.Entity)
			at := pose.Apply(geom.Vec2{X: random.Range(0, 0.8) * m.Meteor.Radius}.Rotate(random.Range(0, 2*math.Pi)))
			spawnSpark(c, at, Spark{at.Normalize().Scale(60), fire.WithAlpha(0.25), random.Range(0.8, 2.6) * m.Meteor.Radius, 0, 1.3})
		}
	}
}

type locked struct {
	Target *Target `weft:"read"`
	_      archetypes.Added[Target]
}

// lockOn flashes on a meteor when a shot has just chosen it. After a rewind, everything counts as added.
func lockOn(c *archetypes.Commands, history rewind.History, shots *archetypes.Rows[locked], poses *transform.Blended) {
	if history.Rewinding {
		return
	}
	for s := range shots.All() {
		pose, _ := poses.Of(s.Target.Meteor)
		spawnSpark(c, pose.Position, Spark{Color: ice, Size: 200, Lasts: 0.2})
	}
}

type sparkling struct {
	Entity   archetypes.Entity
	Spark    *Spark
	Position *transform.Position
	Sprite   *sprite.Sprite
	Tint     *sprite.Tint
	_        archetypes.With[archetypes.Presentation]
}

func fade(c *archetypes.Commands, frame core.Frame, pace core.Pace, sparks *archetypes.Rows[sparkling]) {
	if pace.Paused {
		return
	}
	seconds := frame.Delta * pace.Speed
	for s := range sparks.All() {
		s.Spark.Age += seconds
		left := 1 - s.Spark.Age/s.Spark.Lasts
		if left <= 0 {
			c.Despawn(s.Entity)
			continue
		}
		*s.Position = transform.Position(geom.Vec2(*s.Position).Add(s.Spark.Velocity.Scale(seconds * left)))
		s.Sprite.Width = s.Spark.Size * (0.4 + 0.6*left)
		s.Tint.Color.A = s.Spark.Color.A * left
	}
}

type labelled struct {
	Label  *Label `weft:"read"`
	Sprite *sprite.Sprite
	_      archetypes.With[archetypes.Presentation]
}

// status is all that the words depend on.
type status struct {
	screen                   Screen
	score                    Score
	known, paused, rewinding bool
}

// write goes by the state and not by events, so that the words are right after a rewind too.
func write(screen states.Machine[Screen], score Score, pace core.Pace, history rewind.History,
	shown *phases.Local[status], labels *archetypes.Rows[labelled], images *sprite.Images, errs *archetypes.Errors,
) {
	now := status{screen.Current, score, true, pace.Paused, history.Rewinding}
	if now == shown.Value {
		return
	}
	shown.Value = now
	lines := [4]string{3: fmt.Sprintf("%05d%s", score.Points, strings.Repeat(" *", score.Shields))}
	switch {
	case now.rewinding:
		lines[1] = "<< REWIND"
	case now.paused:
		lines[0] = "PAUSED"
	case now.screen == Title:
		lines = [4]string{"METEORS", "PRESS SPACE", "< > FLY    SPACE FIRE    S SLOW    R REWIND    P PAUSE"}
	case now.screen == Over:
		lines[0], lines[1] = "GAME OVER", "PRESS SPACE OR HOLD R"
	}
	for l := range labels.All() {
		var err error
		if l.Sprite.Image, err = images.Add(fmt.Sprint("line", *l.Label), letter(cmp.Or(lines[*l.Label], " "))); err != nil {
			errs.Report(err)
		}
	}
}
