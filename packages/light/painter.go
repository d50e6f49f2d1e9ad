package light

import (
	_ "embed"
	"errors"
	"math"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/light/internal/field"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform"
)

//go:embed surface.wgsl
var surfaceWGSL string

var errCompute = errors.New("this GPU has no compute shaders, so nothing is lit")

// A painter lights the views of a device.
type painter struct {
	gatherer
	baker  baker
	survey *survey
	views  []view
	// frame counts the frames that are drawn, and submits is the device's count at the start of the last.
	frame, submits uint64
}

// A view holds the light of the render.View at the same index.
type view struct {
	sheet
	lightmap *lightmap
	// wallDigest is that of the static edges on some layers, at one of the survey's counts.
	wallDigest, walls uint64
	layers            uint32
}

// blendedSurvey is the system parameter that reads the world as the frame shows it.
type blendedSurvey struct{ survey }

// Bind implements [archetypes.Binder].
func (b *blendedSurvey) Bind(s *archetypes.Scope) {
	poses, images := new(transform.Blended), new(sprite.Images)
	poses.Bind(s)
	images.Bind(s)
	b.survey = newSurvey(s, poses, images)
	b.errors = archetypes.NewErrors(s)
}

func (p *painter) prepare(f *render.Frame, s *blendedSurvey, offers *archetypes.Rows[lightmapRow], files *assets.Of[Baked]) {
	if f.Fresh {
		*p = painter{gatherer: gatherer{device: f.Device}, survey: &s.survey}
	}
	s.read()
	if len(s.Lights) > 0 && !f.Device.Limits().Compute {
		s.exceed(errCompute)
		s.Lights = s.Lights[:0]
	}
	p.tidy(len(f.Views))
	p.baker.begin(p.frame, offers, files)
	if len(s.Lights) == 0 {
		return
	}
	var err error
	if p.read == nil {
		if p.read, err = readLayout(f.Device); err == nil {
			f.SetLighting(p.read, surfaceWGSL)
		}
	}
	if err == nil {
		err = p.upload(p.survey)
	}
	f.Fail(err)
}

// tidy starts a frame with a number of views.
func (p *painter) tidy(views int) {
	for i := views; i < len(p.views); i++ {
		p.views[i].release()
	}
	p.views = p.views[:min(views, len(p.views))]
	for len(p.views) < views {
		p.views = append(p.views, view{})
	}
	// The passes of a frame that failed never ran.
	submits := p.device.Stats().Submits
	if submits == p.submits {
		p.revision++
		for _, m := range p.baker.maps {
			m.valid = false
		}
	}
	p.frame, p.submits = p.frame+1, submits
}

func (p *painter) illuminate(f *render.Frame, settings Settings) {
	v, layers := &p.views[f.ViewIndex], maskOf(f.View.Layers)
	if !slices.ContainsFunc(p.survey.Lights, func(l field.Light) bool { return l.Layer&layers != 0 }) {
		v.release()
		return
	}
	base, err := p.lightmapFor(f.Encoder, v, layers, texelOr(settings.LightmapTexel))
	if err == nil {
		err = p.gatherView(f, v, layers, settings.Resolution, base)
	}
	if err != nil {
		f.Fail(err)
		return
	}
	f.Light(v.read)
}

func (p *painter) gatherView(f *render.Frame, v *view, layers uint32, resolution float32, base *lightmap) error {
	if !(resolution > 0 && resolution < 1) {
		resolution = 1
	}
	texels := func(pixels float32) float32 { return float32(max(math.Ceil(float64(pixels*resolution)), 1)) }
	size := f.View.Size
	width, height := texels(size.X), texels(size.Y)
	if err := p.resize(&v.sheet, int(width), int(height)); err != nil {
		return err
	}
	right := geom.Vec2{X: 1 / f.View.PixelsPerUnit}.Rotate(f.View.Angle)
	layout := sheetLayout{right: right.Scale(size.X / width), down: right.Perp().Scale(-size.Y / height)}
	layout.corner = f.View.Center.Sub(layout.right.Scale(width / 2)).Sub(layout.down.Scale(height / 2))
	margin := layout.right.Length() + layout.down.Length()
	p.choose(p.survey, f.View.Bounds().Grow(geom.Vec2{X: margin, Y: margin}), field.Filter{Layers: layers})
	return p.gather(f.Encoder, "light", &v.sheet, layout, base)
}
