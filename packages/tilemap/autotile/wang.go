package autotile

import (
	"github.com/weft-engine/weft/packages/tilemap"
	"github.com/weft-engine/weft/packages/tilemap/internal/wang"
)

func wangPlaces(w *tilemap.WangSet) (places uint8) {
	if w.Edges {
		places |= wang.Sides
	}
	if w.Corners {
		places |= wang.Corners
	}
	return places
}

// compileWang knows each tile under every flip, and chooses those that the tileset allows. Tiled marks a hexagon as it does a diamond,
// with a corner for each straight side.
func compileWang(set *tilemap.Tileset, w *tilemap.WangSet, o outline) *wang.Set {
	var tiles []wang.Tile
	plain := map[wang.ID]bool{}
	for flips := range tilemap.Tile(8) {
		// Only a square still fits its cell when it is transposed, and on a hexagon that bit is a turn.
		if flips *= tilemap.Transpose; flips&tilemap.Transpose != 0 && o != square {
			continue
		}
		for _, t := range w.Tiles {
			id, chance := flip(t.Colors, flips, o), weight(probabilityOf(set, t.ID))
			for _, colour := range id {
				if colour > 0 && int(colour) <= len(w.Colors) {
					chance *= weight(w.Colors[colour-1].Probability)
				}
			}
			if flips == 0 {
				plain[id] = plain[id] || chance > 0
			} else if !allows(set, flips) || set.PreferPlain && plain[id] {
				chance = 0
			}
			if set.Has(t.ID) {
				tiles = append(tiles, wang.Tile{Value: uint32(set.First + tilemap.Tile(t.ID) | flips), ID: id, Weight: chance})
			}
		}
	}
	return wang.NewSet(tiles, wang.Square(wangPlaces(w)))
}

// allows reports whether some flips can be made of the tileset's.
func allows(set *tilemap.Tileset, flips tilemap.Tile) bool {
	x, y, transposed := flips&tilemap.FlipX != 0, flips&tilemap.FlipY != 0, flips&tilemap.Transpose != 0
	if mirrored := x != y != transposed; set.MayTurn {
		return !mirrored || set.MayFlipX || set.MayFlipY
	}
	return !transposed && (!x || set.MayFlipX) && (!y || set.MayFlipY)
}

func flip(colours [8]uint8, flips tilemap.Tile, o outline) (id wang.ID) {
	// Flips are of the picture, in which a diamond's places lie an eighth of a turn further round.
	turn := 1
	if o == square {
		turn = 0
	}
	for place, colour := range colours {
		place = (place + turn) % 8
		if flips&tilemap.Transpose != 0 {
			place = (14 - place) % 8
		}
		if flips&tilemap.FlipX != 0 {
			place = (8 - place) % 8
		}
		if flips&tilemap.FlipY != 0 {
			place = (12 - place) % 8
		}
		id[(place+8-turn)%8] = colour
	}
	return id
}
