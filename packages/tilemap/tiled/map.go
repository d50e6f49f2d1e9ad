package tiled

import (
	"cmp"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/tilemap"
	"github.com/weft-engine/weft/packages/tilemap/internal/limit"
	"github.com/weft-engine/weft/render"
)

type mapFacts struct {
	Kind               string         `json:"kind"`
	Orientation        string         `json:"orientation"`
	Size               [2]int         `json:"size"`
	TileSize           [2]int         `json:"tile_size"`
	Infinite           bool           `json:"infinite"`
	StaggerAxis        string         `json:"stagger_axis,omitempty"`
	StaggerIndex       string         `json:"stagger_index,omitempty"`
	HexSide            int            `json:"hex_side,omitempty"`
	TileLayers         []layerFacts   `json:"tile_layers"`
	ImageLayers        int            `json:"image_layers"`
	Groups             int            `json:"groups"`
	Objects            int            `json:"objects"`
	TemplateObjects    int            `json:"template_objects"`
	FlaggedTileObjects int            `json:"flagged_tile_objects"`
	Tilesets           []tilesetFacts `json:"tilesets"`
}

func loadMap(l *assets.Loading) (*tilemap.Source, error) {
	root, err := parse(l.Contents)
	if err != nil {
		return nil, err
	} else if root.name != "map" {
		return nil, root.Errorf("it is a %.40s, and no map", root.name)
	}
	r := newReader(l)
	defer r.close()
	r.header(root)
	for _, e := range root.all("tileset") {
		first := r.required(e, "firstgid", 1, maxID)
		if n := len(r.sets); n > 0 && first <= int(r.sets[n-1].First) {
			r.fail(e.Place, "firstgid: %d is not above that of the tileset before", first)
		}
		if set := r.use(e, first); r.err == nil {
			set.facts.FirstGID = first
			r.facts.Tilesets = append(r.facts.Tilesets, set.facts)
		}
	}
	top := tilemap.Layer{Tint: core.RGB(255, 255, 255)}
	if g := r.level.Geometry; g.Orientation == tilemap.Isometric {
		// Tiled's origin is at the left of the whole diamond.
		top.Offset.X = float32(float32(r.facts.Size[1]) * g.Width / 2)
	}
	r.layers(root, top, "tileset", "editorsettings")
	r.source.Levels, r.source.Facts = []*tilemap.Level{r.level}, r.facts
	return r.source, r.err
}

func (r *reader) header(e *element) {
	names := tilemap.Orientation(0).Names()
	f := &r.facts
	*f = mapFacts{
		Kind: "Tiled map", Infinite: r.flag(e, "infinite", false), TileLayers: []layerFacts{}, Tilesets: []tilesetFacts{},
		Size:     [2]int{r.required(e, "width", 0, tilemap.MaxCoordinate), r.required(e, "height", 0, tilemap.MaxCoordinate)},
		TileSize: [2]int{r.required(e, "tilewidth", 1, limit.TileSize), r.required(e, "tileheight", 1, limit.TileSize)},
	}
	g := tilemap.Geometry{Orientation: tilemap.Orientation(r.choice(e, "orientation", names...)), Width: float32(f.TileSize[0]), Height: float32(f.TileSize[1])}
	if f.Orientation = names[g.Orientation]; g.Orientation >= tilemap.Staggered {
		r.stagger(e, &g)
	}
	order := r.choice(e, "renderorder", "right-down", "right-up", "left-down", "left-up")
	r.level = &tilemap.Level{
		Class: e.attr("class"), Properties: r.table(e), Geometry: g, Upwards: order&1 != 0, Leftwards: order&2 != 0,
		Background: r.color(e, "backgroundcolor", core.Color{}), ParallaxOrigin: r.point(e, "parallaxoriginx", "parallaxoriginy"),
	}
	if !f.Infinite {
		r.level.Columns, r.level.Rows = f.Size[0], f.Size[1]
		r.level.Bounds = bounds(g, f.Size[0], f.Size[1])
	}
}

// bounds is the rectangle that Tiled shows a map in, which the offsets of layers do not change.
func bounds(g tilemap.Geometry, columns, rows int) geom.Rect {
	if g.Orientation == tilemap.Isometric {
		sides := float32(columns+rows) / 2
		return geom.Rect{Min: geom.Vec2{Y: -sides * g.Height}, Max: geom.Vec2{X: sides * g.Width}}
	}
	var corners []geom.Vec2
	for _, c := range [...]tilemap.Cell{{X: columns - 1, Y: rows - 1}, {X: columns - 2, Y: rows - 1}, {X: columns - 1, Y: rows - 2}} {
		corners = g.Outline(corners, tilemap.Cell{X: max(c.X, 0), Y: max(c.Y, 0)})
	}
	return geom.Bounds(corners).Union(geom.Rect{})
}

func (r *reader) stagger(e *element, g *tilemap.Geometry) {
	f := &r.facts
	g.StaggerX, g.StaggerEven = r.choice(e, "staggeraxis", "y", "x") == 1, r.choice(e, "staggerindex", "odd", "even") == 1
	f.StaggerAxis, f.StaggerIndex = cmp.Or(e.attr("staggeraxis"), "y"), cmp.Or(e.attr("staggerindex"), "odd")
	across, along := f.TileSize[1], f.TileSize[0]
	if g.StaggerX {
		across, along = along, across
	}
	if g.Orientation == tilemap.Hexagonal {
		f.HexSide = r.whole(e, "hexsidelength", 0, across)
	}
	// Tiled keeps every corner on a whole pixel.
	across, along = max((across-f.HexSide)&^1+f.HexSide, 1), max(along&^1, 1)
	if g.Width, g.Height, g.Side = float32(along), float32(across), float32(f.HexSide); g.StaggerX {
		g.Width, g.Height = g.Height, g.Width
	}
}

// layers reads those of a map or a group, which has given them what is in the layer above.
func (r *reader) layers(parent *element, above tilemap.Layer, others ...string) {
	kinds := []string{"layer", "objectgroup", "imagelayer", "group"}
	r.expect(parent, slices.Concat(kinds, others, []string{"properties"})...)
	for _, e := range parent.children {
		if r.err != nil || !slices.Contains(kinds, e.name) {
			continue
		}
		l := r.layer(e, above)
		switch e.name {
		case "group":
			r.facts.Groups++
			l.Groups = append(slices.Clip(l.Groups), l.Name)
			r.layers(e, l)
			continue
		case "layer":
			r.tiles(e, &l)
		case "objectgroup":
			r.objectLayer(e, &l)
		default:
			r.picture(e, &l)
		}
		if r.level.Layers = append(r.level.Layers, &l); len(r.level.Layers) > limit.Layers {
			r.fail(e.Place, "a map has at most %d layers", limit.Layers)
		}
	}
}

func (r *reader) layer(e *element, l tilemap.Layer) tilemap.Layer {
	l.Name, l.Class, l.Properties = e.attr("name"), e.attr("class"), r.table(e)
	l.Offset, l.Hidden = l.Offset.Add(r.point(e, "offsetx", "offsety")), l.Hidden || !r.flag(e, "visible", true)
	l.Fade = 1 - float32((1-l.Fade)*min(max(r.number(e, "opacity", 1), 0), 1))
	l.Follow = geom.Vec2{X: 1 - float32((1-l.Follow.X)*r.number(e, "parallaxx", 1)), Y: 1 - float32((1-l.Follow.Y)*r.number(e, "parallaxy", 1))}
	tint := r.color(e, "tintcolor", core.RGB(255, 255, 255))
	if l.Tint = (core.Color{R: l.Tint.R * tint.R, G: l.Tint.G * tint.G, B: l.Tint.B * tint.B, A: l.Tint.A * tint.A}); l.Tint.A == 0 {
		l.Fade = 1
	}
	switch mode := e.attr("mode"); mode {
	case "", "normal":
	case "add":
		l.Material = render.Additive
	case "multiply":
		l.Material = render.Multiply
	case "screen":
		l.Material = render.ScreenBlend
	default:
		r.warn(e.Place, "the blend mode "+strconv.Quote(mode[:min(len(mode), 40)])+" is not supported, and is drawn as normal")
	}
	for _, p := range r.properties(e) {
		r.style(&l, p)
	}
	return l
}

// style applies a property of a layer, if it is one of those that say how the engine draws it.
func (r *reader) style(l *tilemap.Layer, p tilemap.Property) {
	// One that was left as a string still means what it says.
	given := &element{attrs: []attribute{{p.Name, p.Value.Text, p.Place}}}
	if p.Value.Kind != schema.TextValue {
		given.attrs[0].value = strconv.FormatFloat(p.Value.Number, 'g', -1, 64)
	}
	switch strings.ToLower(strings.Join(strings.FieldsFunc(p.Name, func(c rune) bool { return c == '_' || c == '-' || c == ' ' }), "")) {
	case "ysort":
		l.YSort = r.flag(given, p.Name, false)
	case "sortoffset":
		l.SortOffset = r.number(given, p.Name, 0)
	case "z":
		l.Z, l.OwnZ = r.number(given, p.Name, 0), true
	case "material":
		handle, err := r.loading.Need(reflect.TypeFor[render.Shading](), assets.Reference{Path: p.Value.Text, From: p.File})
		switch {
		case err == nil:
			l.Material = render.Material(handle)
		case strings.Contains(p.Value.Text, "."):
			r.fail(p.Place, "material: %w", err)
		case p.Value.Text != "":
			r.warn(p.Place, "the layer's material "+strconv.Quote(p.Value.Text)+" is no built-in one, so it is only a property")
		}
	}
}

func (r *reader) picture(e *element, l *tilemap.Layer) {
	r.facts.ImageLayers++
	r.expect(e, "properties", "image")
	if e.find("offsetx") == nil && e.find("offsety") == nil {
		l.Offset = l.Offset.Add(r.point(e, "x", "y"))
	}
	if g := r.level.Geometry; g.Orientation == tilemap.Isometric {
		l.Offset.X -= float32(float32(r.facts.Size[1]) * g.Width / 2)
	}
	if img := e.child("image"); hasImage(img) {
		l.Picture = &tilemap.Picture{RepeatX: r.flag(e, "repeatx", false), RepeatY: r.flag(e, "repeaty", false)}
		l.Picture.Image, l.Picture.Transparent = r.image(img)
	}
}
