package ui

import (
	"cmp"
	"errors"
	"reflect"
	"slices"
	"strings"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/ui/internal/path"
	"github.com/weft-engine/weft/systems/transform"
)

// A sketch is a node of a file that is being read.
type sketch struct {
	pageNode
	value        document.Value
	place, depth int
	parent       *sketch
	form         *form
	// parts are its components, which can be set.
	parts []reflect.Value
}

func (n *sketch) find(t reflect.Type) int {
	return slices.IndexFunc(n.parts, func(v reflect.Value) bool { return v.Type() == t })
}

// part returns a sketch's component of a type, which it adds if need be.
func (n *sketch) part(t reflect.Type) reflect.Value {
	at := n.find(t)
	if at < 0 {
		at, n.parts = len(n.parts), append(n.parts, reflect.New(t).Elem())
	}
	return n.parts[at]
}

func part[T any](n *sketch) *T { return n.part(reflect.TypeFor[T]()).Addr().Interface().(*T) }

// A form is a "type" of node.
type form struct {
	name string
	kind kind
	// components have the keys that it takes besides a Node's. It always has the first.
	components []string
}

var forms = [...]form{
	{"column", groupKind, nil},
	{"row", groupKind, nil},
	{"grid", groupKind, nil},
	{"panel", groupKind, nil},
	{"spacer", groupKind, nil},
	{"label", labelKind, []string{"ui.Label"}},
	{"image", imageKind, []string{"ui.Image"}},
	{"button", buttonKind, []string{"ui.Button", "ui.Label", "ui.Image"}},
	{"toggle", toggleKind, []string{"ui.Toggle", "ui.Label"}},
	{"slider", sliderKind, []string{"ui.Slider"}},
	{"textField", textFieldKind, []string{"ui.TextField"}},
	{"dropDown", dropDownKind, []string{"ui.DropDown"}},
	{"list", listKind, []string{"ui.List"}},
	{"progress", progressKind, []string{"ui.Progress", "ui.Label"}},
	{"dialog", dialogKind, []string{"ui.Dialog"}},
	{"document", documentKind, []string{"ui.Document"}},
}

// ownKeys are those of a node that are no component's field.
var ownKeys = [...]string{
	"type", "name", "children", "components", "command", "args", "show", "bind", "visible", "enabled", "bindMax", "bindOptions", "selection",
	"$comment", "$schema",
}

func formOf(v document.Value) (*form, error) {
	name := v.Member("type")
	switch {
	case v.Kind() == document.String:
		return &forms[slices.IndexFunc(forms[:], func(f form) bool { return f.kind == labelKind })], nil
	case name.Kind() == document.Absent:
		return &forms[0], nil
	}
	var names []string
	for i, f := range forms {
		if names = append(names, f.name); name.Kind() == document.String && strings.EqualFold(f.name, strings.TrimSpace(name.Text())) {
			return &forms[i], nil
		}
	}
	return nil, name.Errorf("there is no type %.60q%s", name.Text(), cmp.Or(schema.Suggest(name.Text(), names), "; there are "+strings.Join(names, ", ")))
}

// fieldOf returns the component of a form, and its field, that a key stands for.
func (r *reader) fieldOf(f *form, key string) (*schema.Type, *schema.Field) {
	for _, name := range append(slices.Clip(f.components), "ui.Node") {
		t, _ := r.registry.Type(name)
		if field := t.Type.Field(key); field != nil {
			return t.Type, field
		}
	}
	return nil, nil
}

func (r *reader) read(d *draft, n *sketch, links *schema.Links) {
	var err error
	if n.form, err = formOf(n.value); err != nil {
		r.fail(err)
		return
	}
	r.facts.Types[n.form.name]++
	node := part[Node](n)
	if part[origin](n).Place = n.place; n.parent != nil {
		part[transform.Parent](n).Entity = archetypes.Placeholder(n.parent.place)
	}
	if len(n.form.components) > 0 {
		t, _ := r.registry.Type(n.form.components[0])
		n.part(t.Type.Go)
	}
	switch {
	case n.value.Kind() == document.String:
		part[Label](n).Text = strings.Clone(n.value.Text())
	case n.form.name == "row":
		node.Direction = Row
	case n.form.name == "spacer" && n.value.Member("width").Kind() == document.Absent && n.value.Member("height").Kind() == document.Absent:
		node.Grow = 1
	}
	before := len(r.mistakes)
	var given []string
	for key, v := range n.value.Members() {
		if slices.ContainsFunc(given, func(other string) bool { return strings.EqualFold(other, key) }) {
			r.fail(v.Errorf("the %s has %.60q twice", n.form.name, key))
		} else {
			given = append(given, key)
			r.fail(r.readKey(n, key, v, links))
		}
		if len(r.mistakes) >= mostMistakes {
			return
		}
	}
	// In Go, zero stands for the default; here it is what was written.
	wrote := func(key string) bool { return n.value.Member(key).Kind() != document.Absent }
	if wrote("padding") && node.Padding == (Edges{}) {
		node.Padding = All(None)
	}
	if wrote("gap") {
		node.Gap = cmp.Or(node.Gap, None)
	}
	if wrote("shrink") {
		node.Shrink = cmp.Or(node.Shrink, None)
	}
	if n.form.name == "panel" {
		node.Style = strings.TrimSpace("panel " + node.Style)
	}
	if n.form.name == "grid" && strings.TrimSpace(string(node.Columns)) == "" && len(r.mistakes) == before {
		r.fail(n.value.Errorf(`a grid needs "columns", such as "auto 1fr"`))
	}
	r.fail(r.readAction(n))
	r.readComponents(n, links)
	r.checkBindings(d, n)
}

func (r *reader) readKey(n *sketch, key string, v document.Value, links *schema.Links) error {
	is := func(name string) bool { return strings.EqualFold(key, name) }
	text := func(into *string) error {
		*into = strings.Clone(v.Text())
		return v.Expect(document.String, `"`+key+`"`)
	}
	t, f := r.fieldOf(n.form, key)
	switch {
	case is("name"):
		r.facts.Names = append(r.facts.Names, strings.Clone(v.Text()))
		return text((*string)(part[core.Name](n)))
	case is("bind"):
		return text(&part[Bind](n).Value)
	case is("visible"), is("enabled"):
		if v.Kind() == document.Bool {
			return v.Errorf(`%q is a condition, such as "game.Menu.open"; for a fixed state there are "hidden" and "disabled"`, key)
		} else if is("enabled") {
			return text(&part[Bind](n).Enabled)
		}
		return text(&part[Bind](n).Visible)
	case is("bindMax"):
		return text(&part[Bind](n).Max)
	case is("bindOptions"):
		return text(&part[Bind](n).Options)
	case is("selection"):
		return text(&part[Bind](n).Selection)
	case slices.ContainsFunc(ownKeys[:], is), n.depth == 0 && (is("version") || is("styles")):
		return nil
	case f == nil:
		return v.Errorf("the %s has the unknown key %.60q%s", n.form.name, key, r.hint(n.form, key))
	case (is("columns") || is("rows")) && v.Kind() == document.Number:
		return v.Errorf(`%q is a text of tracks; for that many of one size, write "%.20s*1fr"`, key, v.Text())
	case is("values") && v.Kind() == document.Object:
		return r.readValues(part[Label](n), f.Type.Elem, v)
	case is("options") && v.Kind() == document.List:
		return r.readOptions(part[DropDown](n), f.Type.Elem, v)
	case is("item") && v.Kind() == document.Object:
		return nil
	case is("value") && n.form.kind == buttonKind && (v.Kind() == document.Number || v.Kind() == document.Bool):
		part[Button](n).Value = strings.Clone(v.Text())
		return nil
	case (is("key") || is("placeholderKey")) && v.Text() != "":
		r.facts.Keys = append(r.facts.Keys, strings.Clone(v.Text()))
	}
	return readField(f, n.part(t.Go), v, links)
}

func (r *reader) hint(f *form, key string) string {
	if strings.Contains(key, ".") {
		return `; components go inside "components"`
	}
	var owners []string
	for i := range forms {
		if _, field := r.fieldOf(&forms[i], key); field != nil {
			owners = append(owners, forms[i].name)
		}
	}
	if len(owners) > 0 {
		return `; it is for the "type" ` + strings.Join(owners, " or ")
	}
	if lower := strings.ToLower(key); lower == "action" || strings.HasPrefix(lower, "on") && len(lower) > len("only") {
		return `; a control calls its "command", and sends a ui.Event with its "name"`
	}
	known := slices.Clone(ownKeys[:])
	for _, name := range append(slices.Clip(f.components), "ui.Node") {
		t, _ := r.registry.Type(name)
		for _, field := range t.Type.Fields {
			known = append(known, field.Name)
		}
	}
	return schema.Suggest(key, known)
}

// readValues takes an object in which text is a path, and a number is itself.
func (r *reader) readValues(l *Label, t *schema.Type, values document.Value) error {
	for name, v := range values.Members() {
		arg := Arg{Name: strings.Clone(name)}
		var err error
		switch into := reflect.ValueOf(&arg).Elem(); {
		case len(l.Values) >= maxDepth:
			err = v.Errorf("a label has more than %d", maxDepth)
		case slices.ContainsFunc(l.Values, func(other Arg) bool { return strings.EqualFold(other.Name, name) }):
			err = v.Errorf("it is given twice")
		case v.Kind() == document.String:
			err = readField(t.Field("bind"), into, v, nil)
		case v.Kind() == document.Number:
			err = readField(t.Field("number"), into, v, nil)
		default:
			err = t.Read(into, v, nil)
		}
		if bad := format(arg.Format).check(); err == nil && bad != nil {
			err = v.Errorf("%w", bad)
		}
		if l.Values = append(l.Values, arg); err != nil {
			return schema.Within("values", schema.Within(name, err))
		}
	}
	return nil
}

// readOptions takes a list in which an option can be just its text.
func (r *reader) readOptions(d *DropDown, t *schema.Type, options document.Value) error {
	if options.Len() > maxItems {
		return options.Errorf("there are more than %d options", maxItems)
	}
	for _, v := range options.Items() {
		var o Option
		if v.Kind() == document.String || v.Kind() == document.Number {
			if o.Text = strings.Clone(v.Text()); v.Kind() == document.Number {
				o.Value = o.Text
			}
		} else {
			values, err := schema.Keys(v, "an option", "text", "key", "value")
			if err != nil {
				return err
			}
			for i, into := range [...]*string{&o.Text, &o.Key, &o.Value} {
				if *into = strings.Clone(values[i].Text()); values[i].Kind() > document.String {
					return values[i].Expect(document.String, "an option's "+t.Fields[i].Name)
				}
			}
		}
		if d.Options = append(d.Options, o); o.Key != "" {
			r.facts.Keys = append(r.facts.Keys, o.Key)
		}
	}
	return nil
}

func (r *reader) readComponents(n *sketch, links *schema.Links) {
	components := n.value.Member("components")
	if components.Kind() == document.Absent {
		return
	}
	r.fail(components.Expect(document.Object, `"components"`))
	var given []*core.TypeInfo
	for name, v := range components.Members() {
		t, err := path.Type(r.registry, name)
		switch {
		case err != nil:
		case t.Kind != core.ComponentType:
			err = errors.New("it is not a component")
		case t.SceneKey != "" || t.Hidden || t.Type.Go == reflect.TypeFor[archetypes.Presentation]():
			err = errors.New("a .gui file cannot give it")
		case slices.Contains(given, t):
			err = errors.New("it is given twice")
		default:
			if given = append(given, t); n.find(t.Type.Go) < 0 {
				n.part(t.Type.Go).Set(archetypes.Resolve(reflect.ValueOf(t.Default), nil))
			}
			r.fail(schema.Within(t.Name, t.Type.Read(n.part(t.Type.Go), v, links)))
		}
		if r.judge(v, "component", name, err); len(r.mistakes) >= mostMistakes {
			return
		}
	}
}
