package light

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform"
)

// LightAt is the system parameter that works out how lit a point is, with shadows, cookies and occlusion, as the picture shows it
// on a flat surface. It needs no GPU, gives the same bits on every platform, and allocates nothing once it has room.
//
// It shows the world, unblended, as it is at the first call in each run of its system. It is for one goroutine,
// so not for the body of a parallel loop.
type LightAt struct {
	survey  survey
	watch   *archetypes.Query[watched]
	version archetypes.Version
	scope   *archetypes.Scope
	run     uint64
}

// watched is all that a survey reads. Any entity can be the parent of a light.
type watched struct {
	Position []transform.Position  `weft:"read,optional"`
	Rotation []transform.Rotation  `weft:"read,optional"`
	Scale    []transform.Scale     `weft:"read,optional"`
	Parent   []transform.Parent    `weft:"read,optional"`
	Layer    []render.Layer        `weft:"read,optional"`
	Ambient  []Ambient             `weft:"read,optional"`
	Sun      []Sun                 `weft:"read,optional"`
	Point    []Point               `weft:"read,optional"`
	Cone     []Cone                `weft:"read,optional"`
	Polygon  []Polygon             `weft:"read,optional"`
	Occluder []Occluder            `weft:"read,optional"`
	Disabled []archetypes.Disabled `weft:"read,optional"`
}

// NewLightAt returns a [LightAt] for use outside a system. It shows the world as it is at each call.
func NewLightAt(w *archetypes.World) *LightAt {
	return &LightAt{survey: newSurvey(w, transform.NewGlobal(w), sprite.NewImages(w)), watch: archetypes.NewQuery[watched](w)}
}

// Bind implements [archetypes.Binder].
func (l *LightAt) Bind(s *archetypes.Scope) {
	images := new(sprite.Images)
	images.Bind(s)
	*l = LightAt{survey: newSurvey(s, transform.NewGlobal(s), images), watch: archetypes.NewQuery[watched](s), scope: s}
}

func (l *LightAt) refresh() {
	if l.scope != nil {
		if l.run == l.scope.RunID() {
			return
		}
		l.run = l.scope.RunID()
	}
	if l.watch.ChangedSince(&l.version) || l.survey.cookiesChanged() {
		l.survey.read()
	}
}

// Color returns the light at a point, in linear colour that can be above 1, as a view with some layers sees it; zero
// means all. With no source on those layers it is white, as nothing is darkened; a point that is not finite is black.
func (l *LightAt) Color(point geom.Vec2, layers render.Layers) render.Color {
	if !(point.LengthSquared() < 1e30) {
		return render.Color{A: 1}
	}
	l.refresh()
	sum, lit := l.survey.At(point, maskOf(layers))
	if !lit {
		return render.Color{R: 1, G: 1, B: 1, A: 1}
	}
	return render.Color{R: sum.Color[0], G: sum.Color[1], B: sum.Color[2], A: 1}
}

// Brightness returns the luminance of [LightAt.Color] on all layers: 0 in the dark, and 1 where colours show as they are.
func (l *LightAt) Brightness(point geom.Vec2) float32 { return luminance(l.Color(point, 0)) }

func luminance(c render.Color) float32 {
	return float32(0.2126*c.R) + float32(0.7152*c.G) + float32(0.0722*c.B)
}

type atArgs struct {
	Point  geom.Vec2     `doc:"In the world."`
	Layers render.Layers `doc:"The layers whose lights and occluders count; none means all."`
}

// reading holds numbers, since a colour would be written as hex, which ends at 1.
type reading struct {
	Brightness float32 `doc:"0 in the dark, and 1 where colours show as they are."`
	R          float32 `doc:"The red, in linear light."`
	G          float32 `doc:"The green."`
	B          float32 `doc:"The blue."`
}

func at(args atArgs, light *LightAt) reading {
	c := light.Color(args.Point, args.Layers)
	return reading{luminance(c), c.R, c.G, c.B}
}
