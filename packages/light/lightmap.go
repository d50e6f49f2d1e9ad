package light

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/atomicfile"
	"github.com/weft-engine/weft/packages/light/internal/field"
	"github.com/weft-engine/weft/packages/light/internal/mapfile"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/gpu"
	"github.com/zeebo/xxh3"
)

// Baked is the asset in a .lightmap file, which the command "light.bake" writes.
type Baked struct{ file mapfile.Map }

// Lightmap offers a file in place of baking. It is used while the [Static] lights and occluders are exactly those that it was
// baked from, so one that is out of date never shows. Any entity can hold it.
type Lightmap struct {
	File assets.Handle[Baked] `doc:"A file from the command light.bake."`
}

const (
	extension    = ".lightmap"
	defaultTexel = 2
)

func loadBaked(l *assets.Loading) (*Baked, error) {
	m, err := mapfile.Read(l.Data)
	if err != nil {
		return nil, err
	}
	return &Baked{*m}, nil
}

// appendBaked appends the static lamps that shine on some layers.
func (s *survey) appendBaked(lamps []field.Light, layers uint32) []field.Light {
	for i := range s.Lights {
		if l := &s.Lights[i]; l.Baked != 0 && l.Layer&layers != 0 && l.Color != [3]float32{} {
			lamps = append(lamps, *l)
		}
	}
	return lamps
}

// digestLamps stands for how some lamps look. Digests are added, so the order of entities does not matter.
func (s *survey) digestLamps(lamps []field.Light, cookie func(index uint32) uint64) (digest uint64) {
	for i := range lamps {
		l, was := &lamps[i], lamps[i]
		var seed uint64
		if l.Cookie != 0 {
			seed = cookie(l.Cookie - 1)
		}
		if l.Kind == field.Polygon {
			seed = xxh3.Hash(gpu.Bytes(s.Corners[l.Outline.First:][:l.Outline.Count])) + 3*seed
		}
		l.Cookie, l.Outline = 0, field.Span{}
		digest += xxh3.Hash(gpu.Bytes(lamps[i:i+1])) * (seed | 1)
		*l = was
	}
	return digest
}

func (s *survey) digestWalls(layers uint32) (digest uint64) {
	filter := field.Filter{Layers: layers, Flags: field.Static}
	for i := range s.Walls.Edges {
		if filter.Admits(&s.Walls.Edges[i]) {
			digest += xxh3.Hash(gpu.Bytes(s.Walls.Edges[i : i+1]))
		}
	}
	return digest
}

type bakeArgs struct {
	Path   string        `doc:"The file to write, from the working folder and within it. Its name ends in .lightmap."`
	Texel  float32       `weft:"min=0,max=10000000" doc:"The units along a texel. Zero means 2."`
	Layers render.Layers `doc:"Those of the view that it is for; none means all."`
}

func bake(args bakeArgs, light *LightAt) error {
	// Scripts can call this, so it replaces nothing but lightmaps.
	if !filepath.IsLocal(args.Path) || !strings.EqualFold(filepath.Ext(args.Path), extension) {
		return fmt.Errorf("the path %q must lie within the working folder, and end in %s", args.Path, extension)
	}
	light.refresh()
	s, layers := &light.survey, maskOf(args.Layers)
	if len(s.awaited) > 0 {
		return fmt.Errorf("the cookie %s has not loaded yet", s.images.Path(s.awaited[0]))
	}
	lamps := s.appendBaked(nil, layers)
	if len(lamps) == 0 {
		return errors.New("there is nothing to bake; add light.Static to some points, cones or polygons")
	}
	cookies := make([]uint64, len(s.cookies))
	for i := range cookies {
		cookies[i] = xxh3.Hash(gpu.Bytes(s.cookies[i].texels()))
	}
	m := mapfile.Map{
		Digest: s.digestLamps(lamps, func(i uint32) uint64 { return cookies[i] }) + s.digestWalls(layers),
		Chart:  field.ChartOf(lamps, texelOr(args.Texel)),
	}
	m.Planes = s.Bake(lamps, m.Chart, layers)
	return atomicfile.Write(args.Path, m.Write)
}

func texelOr(texel float32) float32 {
	if texel > 0 && texel <= far {
		return max(texel, 10*tiny)
	}
	return defaultTexel
}
