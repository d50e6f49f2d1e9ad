package light

import (
	"image"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/light/internal/field"
	"github.com/weft-engine/weft/render/gpu"
)

// A lightmap holds the static lamps of the views that have the same ones.
type lightmap struct {
	sheet
	recipe
	chart field.Chart
	// filled differs each time that any lightmap is filled. used is the last frame that needed this one.
	filled, used uint64
}

// A recipe is what decides a lightmap's texels: a file, or else their size.
type recipe struct {
	digest uint64
	file   *Baked
	texel  float32
}

type lightmapRow struct {
	Lightmap *Lightmap `weft:"read"`
}

// A baker keeps the lightmaps of a device.
type baker struct {
	maps   []*lightmap
	lamps  []field.Light
	offers []*Baked
	fills  uint64
}

// begin drops the lightmaps that the last frame did not need, and finds the files on offer.
func (b *baker) begin(frame uint64, rows *archetypes.Rows[lightmapRow], files *assets.Of[Baked]) {
	b.maps = slices.DeleteFunc(b.maps, func(m *lightmap) bool {
		if m.used+1 < frame {
			m.release()
		}
		return m.read == nil
	})
	clear(b.offers)
	b.offers = b.offers[:0]
	for r := range rows.All() {
		if r.Lightmap.File == 0 {
			continue
		}
		if file := files.Get(r.Lightmap.File); file != nil {
			b.offers = append(b.offers, file)
		}
	}
}

// lightmapFor returns the lightmap for a view, baking it if need be, or nil if the view has no static lamp.
func (p *painter) lightmapFor(encoder *gpu.Encoder, v *view, layers uint32, texel float32) (*lightmap, error) {
	b, s := &p.baker, p.survey
	if b.lamps = s.appendBaked(b.lamps[:0], layers); len(b.lamps) == 0 {
		return nil, nil
	}
	if v.walls != s.walls || v.layers != layers {
		v.walls, v.layers, v.wallDigest = s.walls, layers, s.digestWalls(layers)
	}
	want := recipe{digest: v.wallDigest + s.digestLamps(b.lamps, func(i uint32) uint64 { return p.jar.current[i].digest }), texel: texel}
	if i := slices.IndexFunc(b.offers, func(o *Baked) bool { return o.file.Digest == want.digest }); i >= 0 {
		want.file, want.texel = b.offers[i], 0
	}
	if i := slices.IndexFunc(b.maps, func(m *lightmap) bool { return m.valid && m.recipe == want }); i >= 0 {
		v.lightmap, b.maps[i].used = b.maps[i], p.frame
		return v.lightmap, nil
	}
	m := v.lightmap
	if m == nil || m.used == p.frame || m.read == nil {
		m = new(lightmap)
		b.maps = append(b.maps, m)
	}
	b.fills++
	v.lightmap, m.recipe, m.filled, m.used, m.valid = m, want, b.fills, p.frame, false
	if want.file != nil {
		return m, p.load(m)
	}
	m.chart = field.ChartOf(b.lamps, texel)
	if err := p.resize(&m.sheet, m.chart.Width, m.chart.Height); err != nil {
		return nil, err
	}
	p.choose(s, m.chart.Bounds(), field.Filter{Layers: layers, Flags: field.Static})
	layout := sheetLayout{corner: m.chart.Corner, right: geom.Vec2{X: m.chart.Texel}, down: geom.Vec2{Y: -m.chart.Texel}}
	return m, p.gather(encoder, "lightmap", &m.sheet, layout, nil)
}

func (g *gatherer) load(m *lightmap) error {
	m.chart = m.file.file.Chart
	if err := g.resize(&m.sheet, m.chart.Width, m.chart.Height); err != nil {
		return err
	}
	for i, plane := range m.planes {
		plane.Write(0, image.Rect(0, 0, m.chart.Width, m.chart.Height), m.file.file.Planes[i])
	}
	m.valid = true
	return nil
}
