package ui

import (
	"errors"
	"fmt"
	"strings"
	"unsafe"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/packages/ui/internal/path"
)

// A binding is a field of a resource or of one entity, or the position of a list's item.
type binding struct {
	field *field
	// owner points at the entity, which for a name can change.
	owner *archetypes.Entity
	// position is the value if there is no field.
	position int
	format   format
}

// counting describes a binding that is a position.
var counting = path.Field{Kind: path.Int, ReadOnly: true}

func (b *binding) about() *path.Field {
	if b.field == nil {
		return &counting
	}
	return &b.field.Field
}

func (b *binding) address(write bool) unsafe.Pointer { return b.field.address(*b.owner, write) }

func (b *binding) load() path.Value {
	if b.field == nil {
		return path.Value{Number: float64(b.position)}
	}
	return b.field.Load(b.address(false))
}

// A gate is a condition that has been bound.
type gate struct {
	*binding
	path.Condition
}

// open is true of no gate.
func (g *gate) open() bool { return g == nil || g.Holds(g.about(), g.load()) }

// bonds are a widget's bindings. Each is nil where there is none, or it has a mistake.
type bonds struct {
	value, max, options, selection *binding
	visible, enabled               *gate
	// args has one for each of a label's values.
	args []argument
}

// named returns where the entity with a name is kept up to date.
func (s *surface) named(name string) *archetypes.Entity {
	slot := s.byName[name]
	if slot == nil {
		slot = new(archetypes.Entity)
		*slot, _ = s.names.Find(core.Name(name))
		s.byName[name] = slot
	}
	return slot
}

type nameColumn struct {
	Name     []core.Name           `weft:"read"`
	Disabled []archetypes.Disabled `weft:"optional"`
}

func (s *surface) findNames() {
	if len(s.byName) > 0 && s.nameColumn.ChangedSince(&s.nameVersion) {
		for name, slot := range s.byName {
			*slot, _ = s.names.Find(core.Name(name))
		}
	}
}

// bind returns the binding for a path, or nil if that is empty or, which it reports, wrong.
func (s *surface) bind(w *widget, what, text string, n need) *binding {
	if strings.TrimSpace(text) == "" {
		return nil
	}
	b, err := s.resolve(w, text, n)
	if err != nil {
		s.complain(w, fmt.Errorf("%s %.100q: %w", what, text, err))
	}
	return b
}

func (s *surface) resolve(w *widget, text string, n need) (*binding, error) {
	text, format, err := cutFormat(text)
	if err != nil {
		return nil, err
	}
	whole, err := absolute(text, w.instance.itemPath())
	if err != nil {
		return nil, err
	} else if text == "#" {
		if n.writes || n.kinds&path.Int == 0 {
			return nil, errors.New("it is a position, which can only be shown or tested")
		}
		return &binding{position: w.instance.item, format: format}, nil
	}
	f, err := s.catalog.field(whole)
	if err == nil {
		err = n.check(f.Path)
	}
	if err == nil && f.Owner.Privileged && w.simulated {
		err = s.catalog.permit(f.Owner.Name)
	}
	if err == nil && n.kinds == path.Handle && f.Type.Asset != sprite.Image(0).AssetType() {
		err = errors.New("it is not an image")
	}
	if err != nil {
		return nil, err
	}
	b := &binding{field: f, owner: &w.entity, format: format}
	if f.Entity != "" {
		b.owner = s.named(f.Entity)
	}
	return b, nil
}

func (s *surface) gate(w *widget, what, text string) *gate {
	if strings.TrimSpace(text) == "" {
		return nil
	}
	g := new(gate)
	var err error
	if g.Condition, err = path.ParseCondition(text); err == nil {
		if g.binding, err = s.resolve(w, g.Path, needCondition); err == nil {
			err = g.Fit(g.about())
		}
	}
	if err != nil {
		s.complain(w, fmt.Errorf("%s %.100q: %w", what, text, err))
		return nil
	}
	return g
}

// rebind makes a widget's bindings afresh.
func (s *surface) rebind(w *widget) {
	w.bonds = bonds{
		value: s.bind(w, "bind", w.bind.Value, w.kind.need()), max: s.bind(w, "bindMax", w.bind.Max, needNumber),
		options: s.bind(w, "bindOptions", w.bind.Options, needList), selection: s.bind(w, "selection", w.bind.Selection, needPosition),
		visible: s.gate(w, "visible", w.bind.Visible), enabled: s.gate(w, "enabled", w.bind.Enabled),
	}
	b := &w.bonds
	if w.ownsValue = b.value == nil && w.kind.own() != ""; w.ownsValue {
		f, _ := s.catalog.field(w.kind.own())
		b.value = &binding{field: f, owner: &w.entity}
	}
	for _, arg := range w.label.Values {
		b.args = append(b.args, argument{binding: s.bind(w, "the value", arg.Bind, needShown)})
	}
	if w.kind == buttonKind && b.value != nil {
		var err error
		if w.stamp, err = b.value.about().Read(w.button.Value); err != nil {
			s.complain(w, fmt.Errorf("the value that it writes to %s: %w", w.bind.Value, err))
			b.value = nil
		}
	}
	if w.kind == dropDownKind {
		s.listOptions(w)
	}
	if w.kind == textFieldKind && w.editor == nil {
		w.editor = new(editor)
	}
	w.value, w.outdated = path.Value{}, true
	s.relist = true
}

func (b *bonds) any() bool {
	return b.value != nil || b.max != nil || b.options != nil || b.selection != nil || b.visible != nil || b.enabled != nil || len(b.args) > 0
}

// poll brings a widget up to date with its fields.
func (s *surface) poll(w *widget) {
	b := &w.bonds
	if shut, barred := !b.visible.open(), !b.enabled.open(); shut != w.shut || barred != w.barred {
		w.shut, w.barred, s.reflag = shut, barred, true
	}
	if b.options != nil && w.kind == dropDownKind && w.menu.differs(b.options) {
		s.listOptions(w)
	}
	// What the player has set stays in view until a tick has taken it.
	if b.value != nil && w.held == 0 {
		if v := b.value.load(); v != w.value || w.outdated {
			w.outdated = false
			s.take(w, v)
		}
	}
	if b.max != nil {
		if most := b.max.load().Number; most != w.most {
			w.most = most
			s.touch(w)
		}
	}
	if b.selection != nil {
		if selected := int(min(max(b.selection.load().Number, -1), maxItems)); selected != w.selected {
			w.selected = selected
			for _, item := range w.children {
				s.restate(item)
			}
		}
	}
	for i := range b.args {
		if a := &b.args[i]; a.binding != nil {
			if v := a.load(); v != a.value {
				a.value = v
				s.queue(w, newWords)
			}
		}
	}
}

// take shows a new value.
func (s *surface) take(w *widget, v path.Value) {
	w.value = v
	s.touch(w)
	switch w.kind {
	case imageKind:
		s.queue(w, newPicture)
	case textFieldKind:
		s.showText(w)
	case toggleKind, buttonKind:
		s.restate(w)
	}
	if w.hasLabel || w.kind == dropDownKind {
		s.queue(w, newWords)
	}
}
