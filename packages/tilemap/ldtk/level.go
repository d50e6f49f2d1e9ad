package ldtk

import (
	"cmp"
	"image"
	"slices"

	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/tilemap"
	"github.com/weft-engine/weft/packages/tilemap/internal/limit"
)

// A stage is a level of the source while it is being made: one of LDtk's levels, or all those of a world.
type stage struct {
	*project
	out *tilemap.Level
	// corner is its top left in the world, with Y down.
	corner geom.Vec2
	shared map[layerKey]*tilemap.Layer
	ranks  map[*tilemap.Layer]rank
	// ids holds the number of each entity, by its iid.
	ids map[string]int
	// holds has the names of its levels.
	holds map[string]bool
}

// A rank is a layer's place from back to front.
type rank struct{ depth, order int }

func (p *project) newStage(name string, levels ...*level) *stage {
	area := geom.Rect{Min: levels[0].corner, Max: levels[0].corner}
	s := &stage{project: p, shared: map[layerKey]*tilemap.Layer{}, ranks: map[*tilemap.Layer]rank{}, ids: map[string]int{}, holds: map[string]bool{}}
	for _, l := range levels {
		area, s.holds[l.name] = area.Union(geom.Rect{Min: l.corner, Max: l.corner.Add(l.size)}), true
		for _, layer := range p.need(l.json, "layerInstances", document.List).Items() {
			for _, e := range p.list(layer, "entityInstances").Items() {
				if iid := p.text(e, "iid"); s.ids[iid] == 0 {
					s.ids[iid] = len(s.ids) + 1
				} else {
					p.fail(e, "an earlier entity has the iid %.60q too", iid)
				}
			}
		}
	}
	size, grid := area.Size(), p.number(p.root, "defaultGridSize", 16, 1, limit.TileSize)
	s.corner, s.out = area.Min, &tilemap.Level{
		Name: name, Position: up(area.Min), Bounds: geom.Rect{Min: geom.Vec2{Y: -size.Y}, Max: geom.Vec2{X: size.X}},
		ParallaxOrigin: up(size.Scale(0.5)), Geometry: tilemap.Geometry{Width: grid, Height: grid},
	}
	return s
}

func (p *project) single(w *world, l *level) *tilemap.Level {
	s := p.newStage(l.name, l)
	s.out.Class, s.out.Background = "level", p.color(l.json, "__bgColor")
	fields := map[string]any{"ldtk": map[string]any{"iid": l.iid, "world": w.name, "depth": float64(l.depth), "neighbors": append([]any{}, l.neighbours...)}}
	for _, f := range p.list(l.json, "fieldInstances").Items() {
		if value := s.field(f, nil); value != nil {
			fields[p.text(f, "__identifier")] = value
		}
	}
	s.out.Properties = schema.ValueOf(fields)
	s.add(l, false)
	return s.finish()
}

// together returns nil for a world that is too large to be one level.
func (p *project) together(w *world) *tilemap.Level {
	s, names := p.newStage(w.name, w.levels...), []any{}
	s.out.Class, s.out.Background = "world", p.color(p.root, "bgColor")
	for _, l := range w.levels {
		s.add(l, true)
		names = append(names, l.name)
	}
	s.out.Properties = schema.ValueOf(map[string]any{"ldtk": map[string]any{"layout": w.layout, "levels": names}})
	if p.err == nil && len(s.out.Layers) > limit.Layers {
		p.warn("world "+w.name, w.json, "the world %.60q would need more than %d layers, so it can be shown only a level at a time", w.name, limit.Layers)
		return nil
	}
	return s.finish()
}

func (s *stage) finish() *tilemap.Level {
	slices.SortStableFunc(s.out.Layers, func(a, b *tilemap.Layer) int {
		return cmp.Or(s.ranks[a].depth-s.ranks[b].depth, s.ranks[a].order-s.ranks[b].order)
	})
	return s.out
}

func (s *stage) put(layer *tilemap.Layer, r rank) *tilemap.Layer {
	s.out.Layers, s.ranks[layer] = append(s.out.Layers, layer), r
	return layer
}

func (s *stage) add(l *level, amongOthers bool) {
	corner := l.corner.Sub(s.corner)
	backdrop := func(name string, at geom.Vec2, picture *tilemap.Picture) *tilemap.Layer {
		return s.put(&tilemap.Layer{Name: l.name + "/" + name, Groups: []string{"backgrounds"}, Offset: up(corner.Add(at)), Picture: picture}, rank{l.depth, -1})
	}
	if color := s.color(l.json, "__bgColor"); amongOthers && color.A > 0 {
		backdrop("color", geom.Vec2{}, &tilemap.Picture{Size: l.size}).Tint = color
	}
	if given(l.json.Member("bgRelPath")) {
		picture, at := &tilemap.Picture{Image: s.image(l.json, "bgRelPath")}, geom.Vec2{}
		if position := l.json.Member("__bgPos"); given(position) {
			var from, size geom.Vec2
			s.numbers(position, "cropRect", &from.X, &from.Y, &size.X, &size.Y)
			round := func(x float32) int { return int(fmath.Floor(x + 0.5)) }
			picture.Region = image.Rect(round(from.X), round(from.Y), round(from.X+size.X), round(from.Y+size.Y))
			picture.Size, at = size.Mul(s.pair(position, "scale")), s.pair(position, "topLeftPx")
		}
		if mode := l.json.Member("bgPos"); mode.Text() == "Repeat" && amongOthers {
			s.warn("repeat", mode, "a background that repeats is drawn only once when its whole world is shown")
		} else if mode.Text() == "Repeat" {
			picture.RepeatX, picture.RepeatY, picture.Region, picture.Size = true, true, image.Rectangle{}, geom.Vec2{}
		}
		backdrop("image", at, picture)
	}
	instances := l.json.Member("layerInstances")
	if instances.Len() > limit.Layers {
		s.fail(instances, "a level has at most %d layers", limit.Layers)
	}
	var patches []*patch
	byUID := map[int]*patch{}
	for i, v := range instances.Items() {
		p := s.addLayer(l, v, rank{l.depth, instances.Len() - i})
		if s.err != nil {
			return
		}
		patches, byUID[p.key.uid] = append(patches, p), p
	}
	s.follow(l, byUID, patches)
}
