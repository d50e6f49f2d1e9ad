package ldtk

import (
	"math"
	"strings"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/tilemap"
)

// A holder is the entity whose fields are being read.
type holder struct {
	cell geom.Vec2
	// step is the size of a cell.
	step float32
	// links holds the references of the field that is being read.
	links []any
}

func (p *patch) readEntity(v document.Value) {
	def := p.entities[p.id(v, "defUid")]
	if !given(def) {
		p.fail(v, "there is no entity with the uid %v", v.Member("defUid"))
	}
	name, iid, pivot, step := p.text(v, "__identifier"), p.text(v, "iid"), p.pair(v, "__pivot"), p.layer.Geometry.Width
	size := geom.Vec2{X: float32(p.whole(v, "width", 0, far)), Y: float32(p.whole(v, "height", 0, far))}
	o := tilemap.Blueprint{
		ID: p.ids[iid], Name: name, Class: p.dotted(name), Place: placeOf(v), Pivot: geom.Vec2{X: pivot.X - 0.5, Y: 0.5 - pivot.Y},
		Position: up(p.pair(v, "px").Scale(p.scale).Add(geom.Vec2{X: float32(p.first.X), Y: float32(p.first.Y)}.Scale(step))),
		Shape:    tilemap.Shape{Kind: tilemap.Rectangle, Size: size.Scale(p.scale)}, Fade: 1 - p.number(def, "tileOpacity", 1, 0, 1),
	}
	if def.Member("renderMode").Text() == "Ellipse" {
		o.Shape.Kind = tilemap.Ellipse
	}
	if tile, mode := v.Member("__tile"), def.Member("tileRenderMode"); given(tile) {
		var own geom.Vec2
		how := natural
		if mode.Text() == "FitInside" {
			how = inside
		}
		if o.Tile, own = p.rectangle(tile, how); o.Tile != 0 && own != size && how != inside && given(mode) && mode.Text() != "Stretch" {
			p.warn("mode "+name, mode, "the tile render mode %v is not supported, so the tile of %.60q is stretched", mode, name)
		}
	}
	add := func(name string, value any, at document.Value) {
		o.Properties = append(o.Properties, tilemap.Property{Name: name, Value: schema.ValueOf(value), Place: placeOf(at)})
	}
	for _, tag := range p.list(v, "__tags").Items() {
		if component := p.dotted(tag.Text()); component != tag.Text() {
			add(component, true, tag)
		}
	}
	h, links := holder{cell: p.pair(v, "__grid"), step: step}, map[string]any{}
	for _, f := range p.list(v, "fieldInstances").Items() {
		h.links = nil
		key, value := p.text(f, "__identifier"), p.field(f, &h)
		if h.links != nil {
			links[key] = h.links
		}
		if text, ok := value.(string); ok && text != "" && strings.EqualFold(key, "name") {
			o.Name = text
		}
		if value != nil {
			add(p.fieldName(key, f), value, f)
		}
	}
	add("ldtk", map[string]any{"iid": iid, "tags": p.texts(v, "__tags"), "links": links}, v)
	p.layer.Objects = append(p.layer.Objects, o)
}

// dotted turns "physics_Body_kind" into "physics.Body.kind", if it starts with a component. LDtk allows no dot in a name.
func (p *project) dotted(name string) string {
	const mostWords = 8
	words := strings.SplitN(name, "_", 4*mostWords)
	for i := 1; i < min(len(words), mostWords); i++ {
		if t, _ := p.scenes.Component(strings.Join(words[:i], "_") + "." + words[i]); t != nil {
			return strings.Join(append([]string{t.Name}, words[i+1:]...), ".")
		}
	}
	return name
}

// fieldName is dotted, and warns of what looks like a misspelt component.
func (p *project) fieldName(name string, at document.Value) string {
	full := p.dotted(name)
	if words := strings.SplitN(name, "_", 3); full == name && len(words) == 3 && words[1] != strings.ToLower(words[1]) {
		if _, err := p.scenes.Component(words[0] + "." + words[1]); err != nil {
			p.warn("field "+name, at, "the field %.100q is kept as a plain property: %w", name, err)
		}
	}
	return full
}

// field returns a field's value as [schema.ValueOf] takes it. A level's fields have no holder.
func (s *stage) field(f document.Value, h *holder) any {
	kind := s.text(f, "__type")
	element, isArray := strings.CutPrefix(kind, "Array<")
	if !isArray {
		return s.value(kind, f.Member("__value"), h)
	}
	items := []any{}
	for _, item := range s.list(f, "__value").Items() {
		items = append(items, s.value(strings.TrimSuffix(element, ">"), item, h))
	}
	return items
}

func (s *stage) value(kind string, v document.Value, h *holder) any {
	if !given(v) {
		return nil
	}
	expect := func(want document.Kind) {
		if s.err == nil {
			s.err = v.Expect(want, "the value")
		}
	}
	switch family, _, _ := strings.Cut(kind, "."); family {
	case "Int", "Float":
		expect(document.Number)
	case "Bool":
		expect(document.Bool)
	case "String", "Multilines", "Color", "LocalEnum", "ExternEnum":
		expect(document.String)
	case "FilePath":
		expect(document.String)
		return s.fromAssets(v.Text())
	case "Tile":
		tile, _ := s.rectangle(v, natural)
		return float64(tile)
	case "Point":
		at := geom.Vec2{X: float32(s.whole(v, "cx", -far, far)), Y: float32(s.whole(v, "cy", -far, far))}
		if h != nil {
			at = up(at.Sub(h.cell).Scale(h.step))
		}
		return map[string]any{"x": float64(at.X), "y": float64(at.Y)}
	case "EntityRef":
		return s.reference(v, h)
	default:
		s.warn("type "+kind, v, "fields of the type %.60q are not supported, and are kept as they are written", kind)
	}
	return s.plain(v)
}

func (s *stage) reference(v document.Value, h *holder) any {
	iid := s.text(v, "entityIid")
	level, known := s.names[s.text(v, "levelIid")]
	if !known {
		s.fail(v, "there is no level with the iid %v", v.Member("levelIid"))
	} else if s.ids[iid] == 0 && s.holds[level] {
		s.fail(v, "the level %.60q has no entity with the iid %.60q", level, iid)
	}
	link := map[string]any{"level": level, "iid": iid}
	if h == nil {
		return link
	}
	if h.links = append(h.links, link); s.ids[iid] == 0 {
		return nil
	}
	return archetypes.Entity(s.ids[iid])
}

// plain returns any JSON as [schema.ValueOf] takes it.
func (r *reader) plain(v document.Value) any { return r.nested(v, schema.MaxDepth/2) }

func (r *reader) nested(v document.Value, depth int) any {
	if depth == 0 {
		r.fail(v, "a value is nested more than %d deep", schema.MaxDepth/2)
		return nil
	}
	switch v.Kind() {
	case document.Bool:
		return v.Text() == "true"
	case document.Number:
		return r.parse(v, "a value", -math.MaxInt64, math.MaxInt64)
	case document.String:
		return strings.Clone(v.Text())
	case document.List:
		items := []any{}
		for _, item := range v.Items() {
			items = append(items, r.nested(item, depth-1))
		}
		return items
	case document.Object:
		members := map[string]any{}
		for key, member := range v.Members() {
			members[r.key(key, member)] = r.nested(member, depth-1)
		}
		return members
	}
	return nil
}
