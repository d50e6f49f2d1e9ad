package tiled

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"image"
	"reflect"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/packages/tilemap"
	"github.com/weft-engine/weft/packages/tilemap/internal/limit"
)

type tileset struct {
	*tilemap.Tileset
	// anchor is the point of a tile object that lies at its position, from its centre, or nil for the map's default.
	anchor *geom.Vec2
	// inherited holds the properties that each tile gives its objects.
	inherited map[int][]tilemap.Property
	facts     tilesetFacts
}

type tilesetFacts struct {
	Kind            string `json:"kind,omitempty"`
	FirstGID        int    `json:"first_gid,omitempty"`
	Name            string `json:"name"`
	TileCount       int    `json:"tile_count"`
	Margin          int    `json:"margin"`
	Spacing         int    `json:"spacing"`
	WangSets        int    `json:"wang_sets"`
	WangTiles       int    `json:"wang_tiles"`
	AnimatedTiles   int    `json:"animated_tiles"`
	CollisionShapes int    `json:"collision_shapes"`
	ImageCollection bool   `json:"image_collection"`
}

const (
	maxID    = int(tilemap.Turn120 - 1)
	maxPixel = 1 << 16
)

// use adds a tileset that a map or a template names to the source, at first, or with zero after all the others.
// Only then does it look for one that is there already.
func (r *reader) use(e *element, first int) *tileset {
	file := ""
	if a := e.find("source"); a != nil {
		if e = r.open(*a, "tileset"); e == nil {
			return nil
		}
		if file = e.File; first == 0 && r.external[file] != nil {
			return r.external[file]
		}
	}
	set := r.tileset(e)
	if set.First = tilemap.Tile(first); first == 0 && len(r.sets) > 0 {
		set.First = r.sets[len(r.sets)-1].First + tilemap.Tile(max(r.sets[len(r.sets)-1].End(), 1))
	}
	set.First = max(set.First, 1)
	r.sets, r.source.Tilesets = append(r.sets, set), append(r.source.Tilesets, set.Tileset)
	if len(r.sets) > maxTilesets {
		r.fail(e.Place, "a map has at most %d tilesets", maxTilesets)
	}
	r.external[file] = cmp.Or(r.external[file], set)
	return set
}

const maxTilesets = 4096

func (r *reader) tileset(e *element) *tileset {
	r.expect(e, "image", "tileoffset", "grid", "properties", "terraintypes", "wangsets", "transformations", "tile", "editorsettings")
	turns, sheet := e.child("transformations"), e.child("image")
	t := &tilemap.Tileset{
		Name: e.attr("name"), Class: e.attr("class"), Properties: r.table(e), Tiles: map[int]*tilemap.TileInfo{},
		Width: r.whole(e, "tilewidth", 0, limit.TileSize), Height: r.whole(e, "tileheight", 0, limit.TileSize),
		Margin: r.whole(e, "margin", 0, limit.TileSize), Spacing: r.whole(e, "spacing", 0, limit.TileSize),
		Offset:  r.point(e.child("tileoffset"), "x", "y"),
		FitCell: r.choice(e, "tilerendersize", "tile", "grid") == 1, KeepShape: r.choice(e, "fillmode", "stretch", "preserve-aspect-fit") == 1,
		MayFlipX: r.flag(turns, "hflip", false), MayFlipY: r.flag(turns, "vflip", false),
		MayTurn: r.flag(turns, "rotate", false), PreferPlain: r.flag(turns, "preferuntransformed", false),
	}
	set := &tileset{Tileset: t, inherited: map[int][]tilemap.Property{}}
	at := r.choice(e, "objectalignment", "unspecified", "topleft", "top", "topright", "left", "center", "right", "bottomleft", "bottom", "bottomright")
	if at--; at >= 0 {
		set.anchor = &geom.Vec2{X: float32(at%3-1) / 2, Y: float32(1-at/3) / 2}
	}
	if hasImage(sheet) {
		r.sheet(t, e, sheet)
	}
	for _, tile := range e.all("tile") {
		r.tile(set, tile)
	}
	for _, tile := range e.all("tile") {
		for _, frame := range tile.child("animation").all("frame") {
			if id := r.whole(frame, "tileid", 0, maxID); !t.Has(id) {
				r.fail(frame.Place, "the frame shows tile %d, which the tileset does not have", id)
			}
		}
	}
	r.wangSets(set, e)
	f := &set.facts
	f.Name, f.Margin, f.Spacing, f.WangSets, f.ImageCollection = t.Name, t.Margin, t.Spacing, len(t.WangSets), !hasImage(sheet)
	if f.TileCount = t.Count; f.ImageCollection {
		f.TileCount = len(t.Tiles)
	}
	return set
}

func hasImage(e *element) bool { return e.attr("source") != "" || e.child("data") != nil }

func (r *reader) sheet(t *tilemap.Tileset, e, sheet *element) {
	t.Image, t.Transparent = r.image(sheet)
	if t.Width == 0 || t.Height == 0 {
		r.fail(e.Place, "the tileset has an image, and no tilewidth or no tileheight")
		return
	}
	t.Columns, t.Count = r.whole(e, "columns", 0, maxPixel), r.whole(e, "tilecount", 0, maxID)
	if t.Columns == 0 || t.Count == 0 {
		size := r.imageSize(sheet)
		fit := func(pixels, side int) int { return max(pixels-t.Margin+t.Spacing, 0) / (side + t.Spacing) }
		t.Columns = cmp.Or(t.Columns, fit(size.X, t.Width))
		t.Count = cmp.Or(t.Count, int(min(int64(t.Columns)*int64(fit(size.Y, t.Height)), int64(maxID))))
	}
}

func (r *reader) image(e *element) (img sprite.Image, transparent core.Color) {
	if e.attr("source") == "" {
		r.warn(e.Place, "embedded images are not supported, and are drawn white; save the image as a file")
	} else if r.err == nil {
		handle, err := r.loading.Need(reflect.TypeFor[sprite.Picture](), reference(*e.find("source")))
		if img = sprite.Image(handle); err != nil {
			r.fail(e.find("source").Place, "image: %w", err)
		}
	}
	return img, r.color(e, "trans", core.Color{})
}

// imageSize looks in the image's file only if the element does not say.
func (r *reader) imageSize(e *element) image.Point {
	size := image.Pt(r.whole(e, "width", 0, maxPixel), r.whole(e, "height", 0, maxPixel))
	if size.X > 0 && size.Y > 0 || r.err != nil || e.attr("source") == "" {
		return size
	}
	file, err := r.loading.Read(reference(*e.find("source")))
	// A cooked image comes with an error, since it has no plain bytes.
	if file.Cooked != nil {
		if header, _ := file.Cooked.Section("IMAG"); len(header) >= 12 {
			return image.Pt(int(binary.LittleEndian.Uint32(header[4:])), int(binary.LittleEndian.Uint32(header[8:])))
		}
	}
	var config image.Config
	if err == nil {
		config, _, err = image.DecodeConfig(bytes.NewReader(file.Data))
	}
	if err != nil {
		r.fail(e.Place, "the size of the image %.100q cannot be read: %w", e.attr("source"), err)
	}
	return image.Pt(config.Width, config.Height)
}

// probability keeps Tiled's zero, which is never, apart from the engine's, which is the default.
func (r *reader) probability(e *element) float32 {
	if p := r.number(e, "probability", 1); p > 0 {
		return p
	}
	return -1
}

func (r *reader) tile(set *tileset, e *element) {
	r.expect(e, "properties", "image", "objectgroup", "animation")
	id := r.required(e, "id", 0, maxID)
	info := set.Tiles[id]
	if info == nil {
		info = &tilemap.TileInfo{Class: e.class(), Probability: r.probability(e)}
		set.Tiles[id] = info
	}
	if e.child("properties") != nil {
		info.Properties, set.inherited[id] = r.table(e), r.properties(e)
	}
	if own := e.child("image"); hasImage(own) {
		info.Image, info.Transparent = r.image(own)
		size, corner := r.imageSize(own), image.Pt(r.whole(e, "x", 0, maxPixel), r.whole(e, "y", 0, maxPixel))
		size = image.Pt(cmp.Or(r.whole(e, "width", 0, maxPixel), size.X, 1), cmp.Or(r.whole(e, "height", 0, maxPixel), size.Y, 1))
		info.Region = image.Rectangle{corner, corner.Add(size)}
	}
	for _, frame := range e.child("animation").all("frame") {
		info.Frames = append(info.Frames, tilemap.Frame{ID: r.required(frame, "tileid", 0, maxID), Milliseconds: r.whole(frame, "duration", 0, 1<<30)})
	}
	set.facts.AnimatedTiles += min(len(e.child("animation").all("frame")), 1)
	_, region := set.Region(id)
	for _, o := range e.child("objectgroup").all("object") {
		if o.find("template") != nil {
			r.warn(o.Place, "templates are not supported in a tile's collision shapes, and are ignored")
		}
		shape := tilemap.TileShape{Name: o.attr("name"), Class: o.class(), Properties: r.table(o), Angle: r.angle(o), Shape: r.shape(o)}
		toMiddle := geom.Vec2{X: shape.Size.X / 2, Y: -shape.Size.Y / 2}.Rotate(shape.Angle)
		shape.Position = r.point(o, "x", "y").Add(geom.Vec2{Y: float32(region.Dy())}).Add(toMiddle)
		info.Shapes = append(info.Shapes, shape)
		set.facts.CollisionShapes++
	}
}
