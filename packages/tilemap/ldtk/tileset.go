package ldtk

import (
	"errors"
	"image"
	"reflect"
	"strings"

	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/packages/tilemap"
	"github.com/weft-engine/weft/packages/tilemap/internal/limit"
)

const (
	// maxTiles is the most in a project's tilesets, and the most pieces with one fit.
	maxTiles = 1 << 22
	// maxImage bounds the sides of an image.
	maxImage = 1 << 16
)

type sheet struct {
	*tilemap.Tileset
	json   document.Value
	bounds image.Rectangle
}

func (p *project) image(v document.Value, key string) sprite.Image {
	handle, err := p.loading.Need(reflect.TypeFor[sprite.Picture](), p.beside(v, key))
	if err != nil {
		p.fail(v.Member(key), "%w", err)
	}
	return sprite.Image(handle)
}

func (p *project) readTilesets(defs document.Value) {
	p.sheets = map[int]*sheet{}
	next := 1
	for _, v := range p.list(defs, "tilesets").Items() {
		size := p.whole(v, "tileGridSize", 1, limit.TileSize)
		set := &tilemap.Tileset{
			Name: p.text(v, "identifier"), First: tilemap.Tile(next), Width: size, Height: size, Columns: p.whole(v, "__cWid", 0, maxImage),
			Margin: p.whole(v, "padding", 0, limit.TileSize), Spacing: p.whole(v, "spacing", 0, limit.TileSize),
			Tiles: map[int]*tilemap.TileInfo{}, Properties: schema.ValueOf(map[string]any{"tags": p.texts(v, "tags")}),
		}
		set.Count = set.Columns * p.whole(v, "__cHei", 0, maxImage)
		if next += max(set.Count, 1); next > maxTiles {
			p.fail(v, "a project's tilesets have at most %d tiles", maxTiles)
		}
		uid := p.id(v, "uid")
		if p.sheets[uid] != nil {
			p.fail(v, "an earlier tileset has the uid %d too", uid)
		}
		if p.err != nil {
			return
		}
		if file := v.Member("relPath"); strings.HasSuffix(strings.ToLower(file.Text()), ".aseprite") || strings.HasSuffix(strings.ToLower(file.Text()), ".ase") {
			p.warn("aseprite "+set.Name, file, "the tileset %.60q is an Aseprite file, so its tiles are left out; export it as a PNG image", set.Name)
			p.warned["image "+set.Name] = true
		} else if given(file) {
			set.Image = p.image(v, "relPath")
		}
		p.sheets[uid] = &sheet{set, v, image.Rect(0, 0, p.whole(v, "pxWid", 0, maxImage), p.whole(v, "pxHei", 0, maxImage))}
		p.describeTiles(set, v)
		p.source.Tilesets = append(p.source.Tilesets, set)
	}
	p.pieces.white = tilemap.Tile(next)
	p.source.Tilesets = append(p.source.Tilesets, &tilemap.Tileset{Name: "white", First: p.pieces.white, Width: 1, Height: 1, Count: 1, FitCell: true})
	p.pieces.numbers = map[piece]tilemap.Tile{}
	for i, name := range [...]string{"pieces", "pieces in cells", "pieces in shape"} {
		p.pieces.sets[i] = &tilemap.Tileset{
			Name: name, First: tilemap.Tile(next + 1 + i*maxTiles), FitCell: fit(i) == toCell, KeepShape: fit(i) == inside, Tiles: map[int]*tilemap.TileInfo{},
		}
	}
}

func (p *project) texts(v document.Value, key string) []any {
	all := []any{}
	for _, item := range p.list(v, key).Items() {
		all = append(all, strings.Clone(item.Text()))
	}
	return all
}

// describeTiles turns enum tags and custom data into properties.
func (p *project) describeTiles(set *tilemap.Tileset, v document.Value) {
	properties := map[int]map[string]any{}
	of := func(at document.Value) map[string]any {
		id := p.parseWhole(at, "the tile id", 0, max(set.Count-1, 0))
		if properties[id] == nil {
			properties[id] = map[string]any{}
		}
		return properties[id]
	}
	for _, entry := range p.list(v, "customData").Items() {
		if id, text := p.need(entry, "tileId", document.Number), p.text(entry, "data"); p.err == nil {
			own := of(id)
			own["data"] = text
			// Text that is no JSON object has no members.
			parsed, _ := document.Parse("", []byte(text))
			var inner reader
			for key, member := range parsed.Members() {
				own[inner.key(key, member)] = inner.plain(member)
			}
			if inner.err != nil {
				p.fail(entry, "the custom data of tile %v is not valid: %w", id, errors.Unwrap(inner.err))
			}
		}
	}
	for _, tag := range p.list(v, "enumTags").Items() {
		name := p.text(tag, "enumValueId")
		for _, id := range p.list(tag, "tileIds").Items() {
			of(id)[name] = true
		}
	}
	for id, own := range properties {
		set.Tiles[id] = &tilemap.TileInfo{Properties: schema.ValueOf(own)}
	}
}

// sheet returns the tileset that a member names, or nil if that cannot be drawn.
func (p *project) sheet(v document.Value, key string) *sheet {
	s := p.sheets[p.id(v, key)]
	switch {
	case s == nil:
		p.fail(v.Member(key), "there is no tileset with the uid %v", v.Member(key))
	case s.Image != 0:
		return s
	case given(s.json.Member("embedAtlas")):
		p.warn("image "+s.Name, s.json, "the tileset %.60q is built into the editor, so its tiles are left out", s.Name)
	default:
		p.warn("image "+s.Name, s.json, "the tileset %.60q has no image, so its tiles are left out", s.Name)
	}
	return nil
}

// A fit is how a piece is sized.
type fit uint8

const (
	natural fit = iota
	toCell
	inside
)

// A piece is a part of a tileset's image that is moved, faded or not on its grid. Each becomes a tile of its own.
type piece struct {
	sheet *sheet
	// like is the tile whose properties it has, or -1.
	like   int
	region image.Rectangle
	offset geom.Vec2
	fade   float32
	fit    fit
}

type pieces struct {
	sets    [3]*tilemap.Tileset
	numbers map[piece]tilemap.Tile
	// white fills a cell, for a layer to tint.
	white tilemap.Tile
}

// plain returns the tile of its sheet that a piece is, or zero if it differs from them all.
func (k piece) plain() tilemap.Tile {
	if _, region := k.sheet.Region(max(k.like, 0)); k == (piece{sheet: k.sheet, like: k.like, region: region}) && k.like >= 0 {
		return k.sheet.First + tilemap.Tile(k.like)
	}
	return 0
}

func (p *project) tileOf(k piece, at document.Value) tilemap.Tile {
	if tile := k.plain(); tile != 0 {
		return tile
	} else if tile, known := p.pieces.numbers[k]; known {
		return tile
	}
	set, info := p.pieces.sets[k.fit], &tilemap.TileInfo{Image: k.sheet.Image, Region: k.region, Offset: k.offset, Fade: k.fade}
	if len(set.Tiles) == maxTiles {
		p.fail(at, "a project has at most %d different tiles that are moved or faded", maxTiles)
		return 0
	} else if like := k.sheet.Tiles[k.like]; like != nil {
		info.Properties = like.Properties
	}
	p.pieces.numbers[k], set.Tiles[len(set.Tiles)] = set.First+tilemap.Tile(len(set.Tiles)), info
	return p.pieces.numbers[k]
}

// rectangle reads a part of a tileset. It returns zero if that cannot be drawn.
func (p *project) rectangle(v document.Value, how fit) (tilemap.Tile, geom.Vec2) {
	s := p.sheet(v, "tilesetUid")
	x, y, w, h := p.whole(v, "x", 0, maxImage), p.whole(v, "y", 0, maxImage), p.whole(v, "w", 1, maxImage), p.whole(v, "h", 1, maxImage)
	if s == nil || p.err != nil {
		return 0, geom.Vec2{}
	}
	k := piece{sheet: s, like: -1, region: image.Rect(x, y, x+w, y+h), fit: how}
	if !k.region.Overlaps(s.bounds) {
		p.fail(v, "the rectangle %v is outside the tileset %.60q", k.region, s.Name)
	}
	if id := max(y-s.Margin, 0)/(s.Height+s.Spacing)*s.Columns + max(x-s.Margin, 0)/(s.Width+s.Spacing); id < s.Count {
		k.like = id
	}
	return p.tileOf(k, v), geom.Vec2{X: float32(w), Y: float32(h)}
}
