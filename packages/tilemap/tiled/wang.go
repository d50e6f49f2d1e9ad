package tiled

import (
	"strconv"
	"strings"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/tilemap"
)

func (r *reader) wangSets(set *tileset, e *element) {
	for _, w := range e.child("wangsets").all("wangset") {
		if w.child("wangcornercolor") != nil || w.child("wangedgecolor") != nil {
			r.warn(w.Place, "Wang sets from before Tiled 1.5 are not supported, and are left out; save the tileset with a newer one")
			continue
		}
		kind := r.choice(w, "type", "mixed", "corner", "edge")
		s := tilemap.WangSet{Name: w.attr("name"), Class: w.attr("class"), Properties: r.table(w), Edges: kind != 1, Corners: kind != 2}
		s.Colors = r.wangColors(w.all("wangcolor"))
		for _, tile := range w.all("wangtile") {
			t := tilemap.WangTile{ID: r.required(tile, "tileid", 0, maxID)}
			for i, color := range r.numbers(tile, "wangid", len(t.Colors), len(s.Colors)) {
				t.Colors[i] = uint8(max(color, 0))
			}
			// A tile stays in its Wang set when its image shrinks.
			if set.Has(t.ID) {
				s.Tiles = append(s.Tiles, t)
			} else {
				r.warn(tile.Place, "a Wang set has tiles that its tileset does not, which are left out")
			}
		}
		set.WangSets, set.facts.WangTiles = append(set.WangSets, s), set.facts.WangTiles+len(s.Tiles)
	}
	if terrains := e.child("terraintypes").all("terrain"); len(terrains) > 0 {
		r.terrains(set, e, terrains)
	}
}

func (r *reader) wangColors(list []*element) (colors []tilemap.WangColor) {
	for i, c := range list {
		if i == 255 {
			r.fail(c.Place, "a Wang set has at most 255 colours")
		}
		colors = append(colors, tilemap.WangColor{
			Name: c.attr("name"), Class: c.attr("class"), Properties: r.table(c), Color: r.color(c, "color", core.Color{}), Probability: r.probability(c),
		})
	}
	return colors
}

// terrains makes a corner set of what Tiled had before Wang sets.
func (r *reader) terrains(set *tileset, e *element, terrains []*element) {
	s := tilemap.WangSet{Name: "Terrains", Corners: true, Colors: r.wangColors(terrains)}
	for _, tile := range e.all("tile") {
		if t := (tilemap.WangTile{ID: r.whole(tile, "id", 0, maxID)}); tile.attr("terrain") != "" && set.Has(t.ID) {
			// They are listed from the top left to the bottom right.
			places := [...]int{7, 1, 5, 3}
			for i, terrain := range r.numbers(tile, "terrain", len(places), len(terrains)-1) {
				t.Colors[places[i]] = uint8(terrain + 1)
			}
			s.Tiles = append(s.Tiles, t)
		}
	}
	set.WangSets, set.facts.WangTiles = append(set.WangSets, s), set.facts.WangTiles+len(s.Tiles)
}

// numbers reads a list with commas, in which nothing is -1.
func (r *reader) numbers(e *element, name string, count, most int) []int {
	parts, list := strings.SplitN(e.attr(name), ",", count+1), make([]int, count)
	for i, part := range parts {
		n, err := strconv.Atoi(strings.TrimSpace(part))
		if strings.TrimSpace(part) == "" {
			n, err = -1, nil
		}
		if len(parts) != count || err != nil || n < -1 || n > most {
			r.fail(e.Place, "%s: %.60q is not %d numbers of at most %d", name, e.attr(name), count, most)
			return nil
		}
		list[i] = n
	}
	return list
}
