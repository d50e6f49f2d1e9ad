package ui

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/scene"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/ui/internal/path"
)

// judge makes a mistake of an error about a name. If the name's package is not linked, as a game's own is not in the
// tool, it warns of that once instead.
func (r *reader) judge(at document.Value, what, name string, err error) {
	unlinked, _ := errors.AsType[*path.Unlinked](err)
	switch {
	case err == nil:
	case unlinked == nil:
		r.fail(at.Errorf("%s %.100q: %w", what, name, err))
	case !slices.Contains(r.unlinked, unlinked.Package) && len(r.unlinked) < mostMistakes:
		r.unlinked = append(r.unlinked, unlinked.Package)
		r.file.Warn(at.Errorf("%s %.100q: this program has no package %.60q, so what is of that is not checked, and does nothing", what, name, unlinked.Package))
	}
}

// checkPath tries a binding. It returns nil for one that is wrong, or that cannot be tried, and the path in full.
func (r *reader) checkPath(d *draft, at document.Value, what, text string, n need) (*path.Path, string) {
	if strings.TrimSpace(text) == "" {
		return nil, ""
	}
	short, _, err := cutFormat(text)
	r.facts.Bindings = append(r.facts.Bindings, short)
	whole, _ := absolute(short, d.item)
	if err == nil && (short == "#" || strings.HasPrefix(whole, unknownItem) && whole != short) {
		return nil, ""
	}
	var p *path.Path
	if err == nil {
		p, err = path.Parse(r.registry, whole)
	}
	if err == nil {
		err = n.check(p)
	}
	if r.judge(at, what, text, err); err != nil {
		return nil, ""
	}
	return p, whole
}

// checkBindings finds what would otherwise be reported only when the node is shown, and reads a list's item.
func (r *reader) checkBindings(d *draft, n *sketch) {
	var b Bind
	if n.find(reflect.TypeOf(b)) >= 0 {
		b = *part[Bind](n)
	}
	at := func(key string) document.Value {
		if v := n.value.Member(key); v.Kind() != document.Absent {
			return v
		}
		return n.value
	}
	value, whole := r.checkPath(d, at("bind"), "bind", b.Value, n.form.kind.need())
	r.checkPath(d, at("bindMax"), "bindMax", b.Max, needNumber)
	r.checkPath(d, at("bindOptions"), "bindOptions", b.Options, needList)
	r.checkPath(d, at("selection"), "selection", b.Selection, needPosition)
	for i, text := range [...]string{b.Visible, b.Enabled} {
		key := [...]string{"visible", "enabled"}[i]
		c, err := path.ParseCondition(text)
		if p, _ := r.checkPath(d, at(key), key, c.Path, needCondition); p != nil {
			err = c.Fit(&p.Field)
		}
		r.judge(at(key), key, text, err)
	}
	if n.find(reflect.TypeFor[Label]()) >= 0 {
		for _, arg := range part[Label](n).Values {
			r.checkPath(d, at("values"), "the value", arg.Bind, needShown)
		}
	}
	item := n.value.Member("item")
	switch kind := n.form.kind; {
	case kind == listKind && item.Kind() != document.Absent && b.Value == "":
		r.fail(item.Errorf(`a list with an "item" needs "bind", the path of a slice`))
	case kind == listKind && item.Kind() == document.Object && value == nil:
		n.item = r.page(item, unknownItem, n.depth+1)
	case kind == listKind && item.Kind() == document.Object:
		n.item = r.page(item, whole+".0", n.depth+1)
	case value == nil:
	case kind == listKind && item.Kind() == document.Absent && value.Element().Kind&needShown.kinds == 0:
		r.fail(at("bind").Errorf(`the items of %s are not numbers or text, so the list needs an "item" that shows one`, whole))
	case kind == buttonKind:
		_, err := value.Read(part[Button](n).Value)
		if err == nil && part[Button](n).Value == "" && n.value.Member("value").Kind() == document.Absent {
			err = errors.New(`it has none, so a press would empty the field; to show the field, write "text": "{x}" and "values": {"x": …}`)
		}
		r.judge(at("value"), `the "value" that it writes to`, b.Value, err)
	case kind == dropDownKind:
		for _, o := range part[DropDown](n).Options {
			if _, err := value.Read(o.Value); o.Value != "" {
				r.judge(at("options"), "an option for", b.Value, err)
			}
		}
	}
}

// checkBind finds the mistakes in a scene's bindings that do not depend on the widget.
func (c *catalog) checkBind(_ scene.Subject, b Bind) error {
	var mistakes []error
	for i, text := range [...]string{b.Value, b.Max, b.Options, b.Selection, b.Visible, b.Enabled} {
		name := [...]string{"value", "max", "options", "selection", "visible", "enabled"}[i]
		condition, err := path.ParseCondition(text)
		short, _, _ := cutFormat(condition.Path)
		if err == nil && short != "" {
			var p *path.Path
			if p, err = path.Parse(c.registry, short); err == nil {
				err = cmp.Or(needCondition.check(p), condition.Fit(&p.Field))
			}
		}
		mistakes = append(mistakes, linkedOnly(name, err))
	}
	return errors.Join(mistakes...)
}

func (c *catalog) checkAction(_ scene.Subject, a Action) error {
	if a.Command == "" {
		return nil
	}
	_, err := c.command(a.Command)
	return linkedOnly("command", err)
}

// linkedOnly leads an error to a field, unless it is only that a package is not linked.
func linkedOnly(field string, err error) error {
	if _, unlinked := errors.AsType[*path.Unlinked](err); err == nil || unlinked {
		return nil
	}
	return schema.At(err, field)
}

// readAction reads "command" and "args", or "show".
func (r *reader) readAction(n *sketch) error {
	command, args, show := n.value.Member("command"), n.value.Member("args"), n.value.Member("show")
	given := func(v document.Value) bool { return v.Kind() != document.Absent }
	switch {
	case !given(command) && given(args):
		return args.Errorf(`"args" are for a "command"`)
	case !given(command) && !given(show):
		return nil
	case given(command) && given(show):
		return show.Errorf(`"show" is itself a command, so a node cannot have both; call ui.show from the other`)
	case !n.form.kind.control() && n.form.kind != dialogKind && !given(n.value.Member("components")):
		return n.value.Errorf(`a %s calls no command; make its "type" a button`, n.form.name)
	case given(show):
		c, _ := r.command("ui.show")
		to, err := r.readArg(c.Args.Field("document"), show)
		*part[Action](n) = Action{c.Name, schema.ValueOf(map[string]any{"entity": "$entity", "document": to})}
		r.facts.Commands = append(r.facts.Commands, c.Name)
		return schema.Within("show", err)
	}
	if err := command.Expect(document.String, `"command"`); err != nil {
		return err
	}
	action := part[Action](n)
	action.Command = strings.Clone(command.Text())
	r.facts.Commands = append(r.facts.Commands, action.Command)
	c, err := r.command(action.Command)
	if r.judge(command, "command", action.Command, err); err != nil || !given(args) {
		return nil
	}
	var names []string
	for _, f := range c.Args.Fields {
		names = append(names, f.Name)
	}
	values, err := schema.Keys(args, fmt.Sprintf(`"args" of %s`, c.Name), names...)
	table := map[string]any{}
	for i := 0; i < len(values) && err == nil; i++ {
		if given(values[i]) {
			table[names[i]], err = r.readArg(&c.Args.Fields[i], values[i])
			err = schema.Within(names[i], err)
		}
	}
	action.Args = schema.ValueOf(table)
	return err
}

// readArg checks one argument of a command, and returns it as the command is to get it.
func (r *reader) readArg(f *schema.Field, v document.Value) (arg schema.Value, err error) {
	text, isText := strings.Clone(v.Text()), v.Kind() == document.String
	standIns := []string{"$value", "$item", "$entity"}
	switch dollar := isText && strings.HasPrefix(text, "$"); {
	case dollar && slices.Contains(standIns, text):
		return schema.ValueOf(text), nil
	case dollar && (f.Type.Kind == schema.Int || f.Type.Kind == schema.Float || f.Type.Kind == schema.Bool || schema.Suggest(text, standIns) != ""):
		return arg, v.Errorf("%.60q stands for nothing; there are %s", text, strings.Join(standIns, ", "))
	case isText && f.Type.Kind == schema.Entity:
		return schema.ValueOf(text), nil
	}
	typed := reflect.New(f.Type.Go).Elem()
	if err := f.Read(typed, v, r.file.Links()); err != nil {
		return arg, err
	}
	// A path may be relative to this file, of which the command knows nothing.
	if f.Type.Asset != nil && typed.Uint() != 0 {
		if _, wire, err := f.Type.Wire(typed); err == nil && wire.String() != "" {
			return schema.ValueOf(wire.String()), nil
		}
	}
	action, _ := r.registry.Type("ui.Action")
	err = action.Type.Field("args").Type.Read(reflect.ValueOf(&arg).Elem(), v, nil)
	return arg, err
}
