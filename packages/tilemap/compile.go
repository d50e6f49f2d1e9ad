package tilemap

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/core/scene"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/tilemap/internal/limit"
)

// A compiler writes a level's objects as a scene, so that prefabs, references and errors work as they do there.
type compiler struct {
	scenes  scene.Compiler
	loading *assets.Loading
	source  *Source
	ids     map[int]bool
	// prefabs holds the prefab of each class that has been met, or nothing.
	prefabs  map[string]string
	versions map[string]int
	warned   map[string]bool

	text bytes.Buffer
	// places holds what each line of the text stands for.
	places []Place
}

// A node is a value of that scene: JSON, or else an object.
type node struct {
	key     string
	json    string
	members []*node
	Place
}

// member returns the one with a key, in any letter case, which it adds if need be.
func (n *node) member(key string, at Place) *node {
	// No struct has more fields, and a file could make a search of them all take hours.
	const mostSearched = 256
	n.json = ""
	for _, m := range n.members[:min(len(n.members), mostSearched)] {
		if strings.EqualFold(m.key, key) {
			m.Place = at
			return m
		}
	}
	n.members = append(n.members, &node{key: key, Place: at})
	return n.members[len(n.members)-1]
}

// set takes keys and JSON in turn.
func (n *node) set(pairs ...string) {
	for i := 0; i < len(pairs); i += 2 {
		n.member(pairs[i], n.Place).json = pairs[i+1]
	}
}

func quote(text string) string { return string(document.AppendString(nil, text)) }
func number(x float32) string  { return strconv.FormatFloat(float64(x+0), 'g', -1, 32) }
func vector(v geom.Vec2) string {
	return `{"x":` + number(v.X) + `,"y":` + number(v.Y) + "}"
}

func (c *compiler) write(n *node) {
	if n.Place != c.places[len(c.places)-1] {
		c.text.WriteByte('\n')
		c.places = append(c.places, n.Place)
	}
	if n.key != "" {
		c.text.WriteString(quote(n.key) + ":")
	}
	if n.json != "" {
		c.text.WriteString(n.json + ",")
		return
	}
	c.text.WriteByte('{')
	for _, m := range n.members {
		c.write(m)
	}
	c.text.WriteString("},")
}

const maxObjectBytes = 256 << 20

func compileObjects(scenes scene.Compiler, l *assets.Loading, s *Source, level *Level) (err error) {
	c := compiler{
		scenes: scenes, loading: l, source: s, places: []Place{{File: l.Path}},
		ids: map[int]bool{}, prefabs: map[string]string{}, versions: map[string]int{}, warned: map[string]bool{},
	}
	count := 0
	for _, layer := range level.Layers {
		for _, o := range layer.Objects {
			if count++; count > limit.Objects {
				return o.Errorf("a level has at most %d objects", limit.Objects)
			} else if o.ID > 0 && c.ids[o.ID] {
				l.Warn(o.Errorf("an earlier object has the id %d too, and references lead to that one", o.ID))
			}
			c.ids[o.ID] = o.ID > 0
		}
	}
	if count == 0 {
		return nil
	}
	c.text.WriteString(`{"entities":[`)
	numbered := map[int]bool{}
	for _, layer := range level.Layers {
		for i := range layer.Objects {
			o := &layer.Objects[i]
			entity, err := c.entity(layer, o)
			if err != nil {
				return err
			} else if o.ID > 0 && !numbered[o.ID] {
				numbered[o.ID] = true
				entity.set("id", strconv.Itoa(o.ID))
			}
			// A template can multiply a small file.
			if c.write(entity); c.text.Len() > maxObjectBytes {
				return o.Errorf("written out, the level's objects take more than %d MiB", maxObjectBytes>>20)
			}
		}
	}
	c.text.WriteString(`],"versions":{`)
	for _, name := range slices.Sorted(maps.Keys(c.versions)) {
		fmt.Fprintf(&c.text, "%s:%d,", quote(name), c.versions[name])
	}
	c.text.WriteString("}}")
	level.objects, err = scenes.Compile(l, c.text.Bytes())
	return c.relocate(err)
}

// relocate moves errors from the lines of the text to the places that those stand for.
func (c *compiler) relocate(err error) error {
	if several, ok := err.(interface{ Unwrap() []error }); ok {
		var each []error
		for _, one := range several.Unwrap() {
			each = append(each, c.relocate(one))
		}
		return errors.Join(each...)
	}
	at, placed := errors.AsType[*document.Error](err)
	switch {
	case !placed:
	case at.File == c.loading.Path && at.Line >= 1 && at.Line <= len(c.places):
		return c.places[at.Line-1].Errorf("%w", at.Err)
	case at.File != c.loading.Path:
		// What is wrong is in a prefab, and the rest of the message gives a line of the text.
		return at
	}
	return err
}

func (c *compiler) warn(once string, err error) {
	if !c.warned[once] {
		c.warned[once] = true
		c.loading.Warn(err)
	}
}

func (c *compiler) entity(layer *Layer, o *Blueprint) (*node, error) {
	entity := &node{Place: o.Place}
	if o.Name != "" {
		entity.set("name", quote(o.Name))
	}
	components := entity.member("components", o.Place)
	position, offset := o.Position.Add(layer.Offset), o.Shape.Size.Mul(o.Pivot).Scale(-1)
	components.member("transform.Position", o.Place).set("x", number(position.X), "y", number(position.Y))
	if o.Angle != 0 {
		components.member("transform.Rotation", o.Place).set("angle", number(o.Angle))
	}
	points := make([]string, len(o.Shape.Points))
	for i, p := range o.Shape.Points {
		points[i] = vector(p)
	}
	object := components.member("tilemap.Object", o.Place)
	object.set("id", strconv.Itoa(o.ID), "class", quote(o.Class), "layer", quote(layer.Name), "offset", vector(offset))
	object.member("shape", o.Place).set("kind", quote(o.Shape.Kind.Names()[o.Shape.Kind]), "size", vector(o.Shape.Size), "points", "["+strings.Join(points, ",")+"]")
	if o.Tile != 0 {
		if set, _ := c.source.Find(o.Tile); set == nil {
			return nil, o.Errorf("the object has tile %d, which no tileset has", o.Tile.Plain())
		}
		components.member("tilemap.Decal", o.Place).set("layer", quote(layer.Name), "tile", fmt.Sprint(uint32(o.Tile)),
			"size", vector(o.Shape.Size), "pivot", vector(o.Pivot), "fade", number(o.Fade), "hidden", strconv.FormatBool(o.Hidden))
	}
	if o.Text != nil {
		object.set("text", quote(o.Text.Text))
		c.label(components, layer, o)
	}
	plain, err := c.properties(entity, components, o)
	if len(plain) > 0 {
		var members []string
		for _, name := range slices.Sorted(maps.Keys(plain)) {
			members = append(members, quote(name)+":"+plain[name])
		}
		object.set("properties", "{"+strings.Join(members, ",")+"}")
	}
	return entity, err
}

// label draws a text object with package text, if the game has that.
func (c *compiler) label(components *node, layer *Layer, o *Blueprint) {
	if t, _ := c.scenes.Component("text.Text"); t == nil {
		c.warn("text", o.Errorf("text objects are drawn only if the game lists text.Package"))
		return
	}
	if layer.Follow != (geom.Vec2{}) {
		c.warn("text parallax", o.Errorf("text objects do not follow their layer's parallax"))
	}
	l, color := o.Text, o.Text.Color
	color.R, color.G, color.B = color.R*layer.Tint.R, color.G*layer.Tint.G, color.B*layer.Tint.B
	text := components.member("text.Text", o.Place)
	text.set("text", quote(l.Text), "size", number(l.Size), "color", quote(color.WithAlpha(1).String()),
		"fade", number(1-min(max(color.A*layer.Tint.A*(1-layer.Fade)*(1-o.Fade), 0), 1)), "z", number(layer.Z),
		"ySort", strconv.FormatBool(layer.YSort), "hidden", strconv.FormatBool(o.Hidden || layer.Hidden),
		"align", quote([]string{"left", "center", "right"}[min(max(l.AlignX, -1), 1)+1]), "pivot", vector(o.Pivot))
	if l.Wrap {
		text.set("wrap", number(o.Shape.Size.X))
	}
}

// properties gives an entity the prefab and the components that an object's class and properties name, and returns the rest as JSON.
func (c *compiler) properties(entity, components *node, o *Blueprint) (plain map[string]string, err error) {
	class, _, err := c.component(o.Class, o.Place)
	if prefab := c.prefab(o.Class); prefab != "" {
		entity.set("prefab", quote(prefab))
	} else if err != nil {
		return plain, err
	} else if class != nil {
		components.member(class.Name, o.Place)
	}
	plain = map[string]string{}
	for _, p := range o.Properties {
		t, path, err := c.component(p.Name, p.Place)
		if first, _, _ := strings.Cut(p.Name, "."); t == nil && class != nil && class.Schema.Field(first) != nil {
			t, path, err = class, strings.Split(p.Name, "."), nil
		}
		switch {
		case err != nil:
			return plain, err
		case t != nil:
			c.assign(components.member(t.Name, p.Place), t.Schema, path, p.Value, p.Place)
		case !strings.EqualFold(p.Name, "prefab") || p.Value.Kind != schema.TextValue:
			plain[p.Name] = c.json(p.Value, nil, p.Place)
			c.suspect(class, p)
		case p.Value.Text != "":
			entity.member("prefab", p.Place).json = quote(p.Value.Text)
		}
	}
	return plain, nil
}

// suspect warns of a plain property whose name is nearly that of a field of the object's class.
func (c *compiler) suspect(class *scene.Type, p Property) {
	// Any short name is near to any other.
	const shortest = 4
	if class == nil || len(p.Name) < shortest || c.warned[class.Name+" "+p.Name] {
		return
	}
	c.warned[class.Name+" "+p.Name] = true
	var fields []string
	for _, f := range class.Schema.Fields {
		fields = append(fields, f.Name)
	}
	if near := schema.Suggest(p.Name, fields); near != "" {
		c.loading.Warn(p.Errorf("%s has no field %q, so that is kept as a plain property%s", class.Name, p.Name, near))
	}
}

// prefab returns the path of the prefab that a class names, if any.
func (c *compiler) prefab(class string) string {
	const ending = ".prefab.json"
	if class == "" || strings.HasSuffix(strings.ToLower(class), ending) {
		return class
	}
	found, known := c.prefabs[class]
	for _, folder := range [...]string{"./", "prefabs/"} {
		if known || found != "" {
			break
		}
		if file, err := c.loading.Read(assets.Reference{Path: folder + class + ending}); err == nil {
			found = file.Path
		}
	}
	c.prefabs[class] = found
	return found
}
