package shapes

import (
	"cmp"
	"slices"

	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/figure"
)

// Trail draws a line, with round joins, through the places in the world where its entity has just been. The entity's rotation
// and scale do not bear on it.
//
// It ages by simulated time, so a pause stops it. transform.Teleport, of the entity or of one that it is under, breaks it.
// Its history is not simulated: a rewind, a load or being disabled clears it, though a rollback does not, and it goes with its entity.
type Trail struct {
	Lifetime float32         `weft:"min=0" doc:"The seconds that each part lasts; zero means 1."`
	Spacing  float32         `weft:"min=0" doc:"The least distance between the points that it keeps; zero means a quarter of the width."`
	Width    float32         `weft:"min=0" doc:"In units of the world; zero means 1."`
	Widths   []float32       `doc:"Factors of the width, at even steps of age: [1, 0] tapers to a point."`
	Color    render.Color    `doc:"Multiplies the gradient and the image. All zeros means white."`
	Gradient []Stop          `doc:"Colours by age, from new to a whole lifetime."`
	Cap      Cap             `doc:"The shape of its ends."`
	Image    sprite.Image    `doc:"Laid along the trail, with its left edge at the entity."`
	Region   sprite.Region   `doc:"The part of the image to use."`
	Filter   sprite.Filter   `doc:"How the image looks when it is not drawn pixel for pixel."`
	Repeat   float32         `weft:"min=0" doc:"The length of each repeat of the image, in units. Zero stretches it over a lifetime."`
	Material render.Material `doc:"A built-in material or a file; none is default_sprite."`
	Z        float32         `doc:"The place in the drawing order; higher is in front."`
	YSort    bool            `doc:"Sorts by the entity's height among things at the same z; lower is in front."`
	Hidden   bool            `doc:"Draws nothing, but goes on gathering."`
}

func (t *Trail) lifetime() float64 { return float64(cmp.Or(t.Lifetime, 1)) }

func (t *Trail) spacing() float32 { return cmp.Or(t.Spacing, cmp.Or(t.Width, 1)/4) }

func (h *history) build(p *painter, f *figure.Figure, k *kept) {
	t, found := p.trails.Get(f.Entity())
	if f.Fixed = true; !p.show(f, k, "Trail", look{t.Color, t.Material, t.Z, t.YSort, t.Hidden || !found || !h.visible()}) {
		return
	}
	// A trail that shows changes with time, so a digest would spare little.
	s := &p.sketch
	s.reset()
	style := Line{
		Width: t.Width, Widths: t.Widths, Gradient: t.Gradient, Join: RoundJoin, Cap: t.Cap,
		Image: t.Image, Region: t.Region, Filter: t.Filter, Repeat: t.Repeat,
	}
	if style.checkStyle(s) && s.checkSizes("lifetime", t.Lifetime) && s.checkSizes("spacing", t.Spacing) {
		h.sketch(s, &style, t.lifetime())
		// Where it crosses itself, the newer part is in front.
		slices.Reverse(s.elements)
	}
	p.commit(f, k, "Trail", t.Image)
}

// sketch goes from the head back, and adds a ribbon for each stretch between breaks.
func (h *history) sketch(s *sketch, style *Line, lifetime float64) {
	age := func(p footprint) float32 { return float32((h.head.time - p.time) / lifetime) }
	finish := func() {
		if len(s.ribbon.Knots) > 1 {
			style.addRibbon(s, false)
		}
		s.ribbon.Reset(s.pixel)
	}
	newer := h.head
	s.ribbon.Reset(s.pixel)
	s.ribbon.Add(newer.at.X, newer.at.Y, 0)
	for i := len(h.prints) - 1; i >= 0; i-- {
		p := h.prints[i]
		if age(p) > 1 {
			tail := newer.at.Lerp(p.at, (1-age(newer))/(age(p)-age(newer)))
			s.ribbon.Add(tail.X, tail.Y, 1)
			break
		}
		if s.ribbon.Add(p.at.X, p.at.Y, age(p)); p.first {
			finish()
		}
		newer = p
	}
	finish()
}
