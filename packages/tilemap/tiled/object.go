package tiled

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/tilemap"
	"github.com/weft-engine/weft/packages/tilemap/internal/limit"
)

func (r *reader) objectLayer(e *element, l *tilemap.Layer) {
	r.expect(e, "properties", "object")
	type standing struct {
		tilemap.Blueprint
		y float32
	}
	var list []standing
	for _, o := range e.all("object") {
		if r.objects++; r.objects > limit.Objects {
			r.fail(o.Place, "a map has at most %d objects", limit.Objects)
		}
		if r.err != nil {
			return
		}
		if r.facts.Objects++; o.find("template") != nil {
			r.facts.TemplateObjects++
		}
		if gid, _ := parseGID(o.attr("gid")); gid != gid.Plain() {
			r.facts.FlaggedTileObjects++
		}
		list = append(list, standing{r.object(r.inherited(o), l.YSort), r.project(r.point(o, "x", "y")).Y})
	}
	// Entities that tie are drawn in the order of their spawning.
	if r.choice(e, "draworder", "topdown", "index") == 0 {
		slices.SortStableFunc(list, func(a, b standing) int { return cmp.Compare(b.y, a.y) })
	}
	for _, o := range list {
		l.Objects = append(l.Objects, o.Blueprint)
	}
}

// project places a point of an object. On an isometric map those are along the grid, a cell's height to a cell.
func (r *reader) project(p geom.Vec2) geom.Vec2 {
	g := r.level.Geometry
	if g.Orientation != tilemap.Isometric {
		return p
	}
	return geom.Vec2{X: float32((p.X + p.Y) * g.Width / g.Height / 2), Y: float32((p.Y - p.X) / 2)}
}

func (r *reader) angle(e *element) float32 {
	return 0 - float32(r.number(e, "rotation", 0)*(math.Pi/180))
}

func (r *reader) object(e *element, ySorted bool) tilemap.Blueprint {
	r.expect(e, "properties", "ellipse", "point", "capsule", "polygon", "polyline", "text")
	o := tilemap.Blueprint{
		ID: r.whole(e, "id", 0, math.MaxInt32), Name: e.attr("name"), Class: e.class(), Angle: r.angle(e), Shape: r.shape(e),
		Hidden: !r.flag(e, "visible", true), Fade: 1 - min(max(r.number(e, "opacity", 1), 0), 1), Place: e.Place,
	}
	// anchor is the point that Tiled gives the position of.
	anchor := geom.Vec2{X: -0.5, Y: 0.5}
	if gid := e.find("gid"); gid != nil && gid.value != "0" {
		if anchor = r.tileObject(&o, *gid); ySorted {
			o.Pivot.Y = -0.5
		}
	} else if label := e.child("text"); label != nil {
		o.Text = r.label(label)
		o.Pivot = geom.Vec2{X: float32(o.Text.AlignX) / 2, Y: float32(o.Text.AlignY) / 2}
	}
	toPivot := o.Pivot.Sub(anchor).Mul(o.Shape.Size)
	if o.Tile == 0 && o.Text == nil && r.level.Geometry.Orientation == tilemap.Isometric {
		toPivot, o.Shape = r.project(toPivot), r.projected(o.Shape)
	}
	o.Position = r.project(r.point(e, "x", "y")).Add(toPivot.Rotate(o.Angle))
	o.Properties = append(o.Properties, r.properties(e)...)
	if r.inherits += len(o.Properties); r.inherits > maxElements {
		r.fail(e.Place, "the map's objects have more than %d properties", maxElements)
	}
	return o
}

// tileObject gives an object what its tile does, and returns its anchor.
func (r *reader) tileObject(o *tilemap.Blueprint, gid attribute) (anchor geom.Vec2) {
	o.Tile, _ = parseGID(strings.TrimSpace(gid.value))
	found, id := r.source.Find(o.Tile)
	if found == nil {
		r.fail(gid.Place, "the object has tile %.40s, which no tileset has", cmp.Or(plainText(o.Tile), gid.value))
		return anchor
	}
	set := r.sets[slices.Index(r.source.Tilesets, found)]
	_, region := set.Region(id)
	size := geom.Vec2{X: cmp.Or(o.Shape.Size.X, float32(region.Dx())), Y: cmp.Or(o.Shape.Size.Y, float32(region.Dy()))}
	o.Shape, o.Properties = tilemap.Shape{Kind: tilemap.Rectangle, Size: size}, slices.Clone(set.inherited[id])
	if info := set.Tiles[id]; info != nil {
		o.Class = cmp.Or(o.Class, info.Class)
	}
	switch {
	case set.anchor != nil:
		return *set.anchor
	case r.level.Geometry.Orientation == tilemap.Isometric:
		return geom.Vec2{Y: -0.5}
	}
	return geom.Vec2{X: -0.5, Y: -0.5}
}

func (r *reader) shape(e *element) tilemap.Shape {
	s := tilemap.Shape{Kind: tilemap.Rectangle, Size: geom.Vec2{X: r.number(e, "width", 0), Y: r.number(e, "height", 0)}}
	for kind, name := range tilemap.Point.Names() {
		if e.child(name) != nil {
			s.Kind = tilemap.ShapeKind(kind)
		}
	}
	if s.Kind == tilemap.Point || s.Kind >= tilemap.Polygon {
		s.Size = geom.Vec2{}
	}
	if a := e.child(tilemap.Point.Names()[s.Kind]).find("points"); a != nil && s.Kind >= tilemap.Polygon {
		for pair := range strings.FieldsSeq(a.value) {
			x, y, _ := strings.Cut(pair, ",")
			s.Points = append(s.Points, geom.Vec2{X: r.parseNumber(attribute{a.name, x, a.Place}), Y: 0 - r.parseNumber(attribute{a.name, y, a.Place})})
		}
		if r.inherits += len(s.Points); r.inherits > maxElements {
			r.fail(a.Place, "the map's objects have more than %d points and properties", maxElements)
		}
	}
	return s
}

// projected returns the polygon that a shape looks like on an isometric map.
func (r *reader) projected(s tilemap.Shape) tilemap.Shape {
	const sides = 24
	half := s.Size.Scale(0.5)
	switch {
	case s.Kind == tilemap.Point || s.Kind >= tilemap.Polygon || half == (geom.Vec2{}):
	case s.Kind == tilemap.Rectangle:
		s = tilemap.Shape{Kind: tilemap.Polygon, Points: []geom.Vec2{{X: -half.X, Y: -half.Y}, {X: half.X, Y: -half.Y}, half, {X: -half.X, Y: half.Y}}}
	default:
		radius := half
		if s.Kind == tilemap.Capsule {
			radius = geom.Vec2{X: min(half.X, half.Y), Y: min(half.X, half.Y)}
		}
		s = tilemap.Shape{Kind: tilemap.Polygon}
		for i := range sides {
			sin, cos := fmath.SinCos(float32((float32(i) + 0.5) * (2 * math.Pi / sides)))
			quadrant := geom.Vec2{X: cos / fmath.Abs(cos), Y: sin / fmath.Abs(sin)}
			s.Points = append(s.Points, radius.Mul(geom.Vec2{X: cos, Y: sin}).Add(half.Sub(radius).Mul(quadrant)))
		}
	}
	for i, p := range s.Points {
		s.Points[i] = r.project(p)
	}
	return s
}

func (r *reader) label(e *element) *tilemap.Label {
	var ignored []string
	for _, style := range [...]string{"bold", "italic", "underline", "strikeout"} {
		if r.flag(e, style, false) {
			ignored = append(ignored, style)
		}
	}
	if !r.flag(e, "kerning", true) {
		ignored = append(ignored, "kerning")
	}
	if family := e.attr("fontfamily"); family != "" && family != "sans-serif" {
		ignored = append(ignored, "fontfamily")
	}
	across := r.choice(e, "halign", "left", "center", "right", "justify")
	if across == 3 {
		ignored = append(ignored, "justify")
	}
	if ignored != nil {
		r.warn(e.Place, "text is drawn without "+strings.Join(ignored, ", ")+"; the property text.Text.font gives it a font")
	}
	return &tilemap.Label{
		Text: e.text, Size: max(r.number(e, "pixelsize", 16), 1), Color: r.color(e, "color", core.RGB(0, 0, 0)), Wrap: r.flag(e, "wrap", false),
		AlignX: across%3 - 1, AlignY: 1 - r.choice(e, "valign", "top", "center", "bottom"),
	}
}
