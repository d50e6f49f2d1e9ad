package ui

import (
	"cmp"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/systems/transform"
)

type linkColumns struct {
	Entity   []archetypes.Entity
	Parent   []transform.Parent    `weft:"read,optional"`
	Disabled []archetypes.Disabled `weft:"optional"`
	_        archetypes.With[Node]
}

// link makes the tree of widgets that of the entities. Only a widget whose children have changed is laid out again.
func (s *surface) link() {
	s.sweeps++
	for c := range s.linkColumns.Chunks() {
		for _, e := range c.Entity {
			w := s.widgets[e]
			if w == nil {
				w = &widget{entity: e, simulated: !s.presented.Has(e), born: s.sweeps, surface: s, selected: -1}
				s.widgets[e], s.fresh = w, append(s.fresh, w)
				s.queue(w, allChores)
			}
			w.seen = s.sweeps
		}
	}
	var orphans []archetypes.Entity
	for e, w := range s.widgets {
		if w.seen != s.sweeps {
			w.dead, w.shown = true, false
			delete(s.widgets, e)
			// The entity can live on as something else, after a load.
			orphans = append(orphans, w.holder.roots...)
		}
	}
	slices.Sort(orphans)
	s.despawn(orphans)
	s.roots = emptied(s.roots)
	for c := range s.linkColumns.Chunks() {
		for i, e := range c.Entity {
			if s.widgets[at(c.Parent, i).Entity] == nil {
				s.roots = append(s.roots, s.widgets[e])
			}
		}
	}
	for _, w := range s.roots {
		s.adopt(w, nil)
	}
	clear(s.arriving)
	s.spawned, s.relist, s.reflag = 0, true, true
	if len(s.widgets) == 0 {
		s.bound, s.holders, s.queued = emptied(s.bound), emptied(s.holders), emptied(s.queued)
		clear(s.pictures)
		clear(s.byName)
	}
}

func (s *surface) adopt(w, parent *widget) {
	in := cmp.Or(s.arriving[w.entity], w.instance)
	if in == nil || in.root != w.entity {
		if in = nil; parent != nil {
			in = parent.instance
		}
	}
	if in != w.instance || parent != w.parent {
		w.instance, w.parent = in, parent
		s.queue(w, newBonds|newStyle)
	}
	w.children = emptied(w.children)
	for e := range s.children.Of(w.entity) {
		if child := s.widgets[e]; child != nil {
			w.children = append(w.children, child)
		}
	}
	for _, child := range w.children {
		s.adopt(child, w)
	}
}

// at returns a row of a column that may be absent.
func at[T any](column []T, row int) (value T) {
	if column != nil {
		value = column[row]
	}
	return value
}

type columns struct {
	Entity    []archetypes.Entity
	Node      []Node                `weft:"read"`
	Label     []Label               `weft:"read,optional"`
	Image     []Image               `weft:"read,optional"`
	Button    []Button              `weft:"read,optional"`
	Toggle    []Toggle              `weft:"read,optional"`
	Slider    []Slider              `weft:"read,optional"`
	TextField []TextField           `weft:"read,optional"`
	DropDown  []DropDown            `weft:"read,optional"`
	List      []List                `weft:"read,optional"`
	Progress  []Progress            `weft:"read,optional"`
	Dialog    []Dialog              `weft:"read,optional"`
	Document  []Document            `weft:"read,optional"`
	Bind      []Bind                `weft:"read,optional"`
	Disabled  []archetypes.Disabled `weft:"optional"`

	Nodes      archetypes.Changes[Node]
	Labels     archetypes.Changes[Label]
	Images     archetypes.Changes[Image]
	Buttons    archetypes.Changes[Button]
	Sliders    archetypes.Changes[Slider]
	TextFields archetypes.Changes[TextField]
	DropDowns  archetypes.Changes[DropDown]
	Lists      archetypes.Changes[List]
	Progresses archetypes.Changes[Progress]
	Dialogs    archetypes.Changes[Dialog]
	Documents  archetypes.Changes[Document]
	Binds      archetypes.Changes[Bind]
}

func (c *columns) changed() bool {
	return c.Nodes.In(0) || c.Labels.In(0) || c.Images.In(0) || c.Buttons.In(0) || c.Sliders.In(0) || c.TextFields.In(0) ||
		c.DropDowns.In(0) || c.Lists.In(0) || c.Progresses.In(0) || c.Dialogs.In(0) || c.Documents.In(0) || c.Binds.In(0)
}

func (c *columns) kind() (k kind) {
	for i, has := range [...]bool{
		imageKind: c.Image != nil, labelKind: c.Label != nil, documentKind: c.Document != nil, progressKind: c.Progress != nil,
		listKind: c.List != nil, dialogKind: c.Dialog != nil, buttonKind: c.Button != nil, toggleKind: c.Toggle != nil,
		sliderKind: c.Slider != nil, dropDownKind: c.DropDown != nil, textFieldKind: c.TextField != nil,
	} {
		if has {
			k = kind(i)
		}
	}
	return k
}

// copyComponents compares the chunks that have been written to with the widgets, and queues what their changes call for.
func (s *surface) copyComponents() {
	for c := range s.columns.Chunks() {
		if !c.changed() {
			continue
		}
		kind := c.kind()
		for i, e := range c.Entity {
			w := s.widgets[e]
			due := when(update(&w.kind, kind), allChores) | when(update(&w.hasLabel, c.Label != nil), allChores) |
				when(update(&w.hasImage, c.Image != nil), allChores)
			if update(&w.suspended, c.Disabled != nil) || due != 0 {
				s.reflag = true
			}
			if c.Node[i] != w.node {
				due |= s.copyNode(w, c.Node[i].sane())
			}
			if due |= s.copyParts(w, &c, i); due != 0 {
				s.queue(w, due)
			}
		}
	}
}

// update stores a value, and reports whether it differs from what was there.
func update[T comparable](into *T, value T) bool {
	differs := *into != value
	*into = value
	return differs
}

func when(due bool, c chores) chores {
	if due {
		return c
	}
	return 0
}

func (n Node) sane() Node {
	for _, l := range [...]*Length{&n.Width, &n.Height, &n.MinWidth, &n.MinHeight, &n.MaxWidth, &n.MaxHeight} {
		*l = Length(sane(float32(*l)))
	}
	n.Margin, n.Padding, n.Offset = n.Margin.sane(), n.Padding.sane(), geom.Vec2{X: sane(n.Offset.X), Y: sane(n.Offset.Y)}
	n.Grow, n.Shrink, n.Gap, n.FontSize, n.Z = sane(n.Grow), sane(n.Shrink), sane(n.Gap), sane(n.FontSize), sane(n.Z)
	n.Color, n.TextColor, n.Fade = saneColor(n.Color), saneColor(n.TextColor), unit(n.Fade)
	return n
}

func (e Edges) sane() Edges { return Edges{sane(e.Top), sane(e.Right), sane(e.Bottom), sane(e.Left)} }

func (s *surface) copyNode(w *widget, n Node) chores {
	old := w.node
	if !update(&w.node, n) {
		return 0
	}
	flags := func(n *Node) [5]bool {
		return [...]bool{n.Hidden, n.Disabled, n.PassThrough, n.PointerOnly, n.Autofocus}
	}
	s.reflag = s.reflag || flags(&n) != flags(&old) || n.Z != old.Z
	s.moved = s.moved || n.Offset != old.Offset || n.Fade != old.Fade || n.Clip != old.Clip
	if w.outfit != nil && (n.Color != old.Color || n.TextColor != old.TextColor) {
		s.recoat(w, false)
	}
	return newBox | when(n.Style != old.Style || n.FontSize != old.FontSize, newStyle) |
		when(w.hasImage && (n.Width != old.Width || n.Height != old.Height), newPicture)
}

func (s *surface) copyParts(w *widget, c *columns, i int) (due chores) {
	due = when(update(&w.bind, at(c.Bind, i)), newBonds|newWords|newPicture) | when(update(&w.button, at(c.Button, i)), newBonds) |
		when(update(&w.image, at(c.Image, i).sane()), newPicture)
	w.dialog, w.source = at(c.Dialog, i), at(c.List, i).Item
	if w.kind == documentKind {
		w.source = c.Document[i].Source
	}

	l, old := at(c.Label, i), &w.label
	if !slices.Equal(l.Values, old.Values) {
		due |= newWords | when(!slices.EqualFunc(l.Values, old.Values, func(a, b Arg) bool { return a.Bind == b.Bind }), newBonds)
		old.Values = append(old.Values[:0], l.Values...)
	}
	due |= when(update(&old.Text, l.Text), newWords) | when(update(&old.Key, l.Key), newWords) |
		when(update(&old.TextAlign, l.TextAlign), newShape) | when(update(&old.NoWrap, l.NoWrap), newShape) |
		when(update(&old.Markup, l.Markup), newShape)

	slider, field := at(c.Slider, i), at(c.TextField, i)
	if update(&w.slider, Slider{Min: finite(slider.Min), Max: finite(slider.Max), Step: finite(slider.Step)}) ||
		update(&w.progress, Progress{Max: finite(at(c.Progress, i).Max)}) {
		s.touch(w)
	}
	field.Text = ""
	due |= when(update(&w.field, field), newWords)
	if options := at(c.DropDown, i).Options; !slices.Equal(options, w.options) {
		w.options, due = append(w.options[:0], options...), due|newBonds
	}
	return due
}

func (i Image) sane() Image {
	i.Tint = saneColor(i.Tint)
	return i
}
