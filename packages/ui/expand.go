package ui

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/ui/internal/path"
	"github.com/weft-engine/weft/systems/transform"
)

// origin is the component that says which node of its page a widget was made from.
type origin struct {
	Place int `weft:"readonly" doc:"The node's place in the order of the file."`
}

// An instance is one copy of a page: a document's, or that for one item of a list. Its methods take nil for none.
type instance struct {
	page *Page
	root archetypes.Entity
	host *widget
	// list is the nearest bound list around it, item the position in that, and path the item's.
	list   *widget
	item   int
	path   string
	styles *sheet
}

func (in *instance) itemPath() string {
	if in == nil {
		return ""
	}
	return in.path
}

func (in *instance) sheet() *sheet {
	if in == nil {
		return nil
	}
	return in.styles
}

// A holder is what a document or a list has spawned.
type holder struct {
	source assets.Handle[Page]
	page   *Page
	// path is a list's binding, and count the copies that were last wanted, of which roots has those that there was room for.
	path  string
	count int
	roots []archetypes.Entity
	// focus has, for each file that a document has left, the key of the widget that had the focus.
	focus map[assets.Handle[Page]]string
}

// expansion is the state of spawning.
type expansion struct {
	// arriving has the instances that have been spawned and not yet seen, by their roots, and spawned counts their widgets.
	arriving map[archetypes.Entity]*instance
	spawned  int
	// fresh has the widgets that this round has found, and memos what those with the same keys had before a reload.
	fresh []*widget
	memos map[string]memo
	// row is the page of a list that has no other.
	row *Page
}

// A memo is what a widget keeps across a reload.
type memo struct {
	kind           kind
	focus, touched bool
	value          path.Value
	scroll         float32
	caret, anchor  int
}

func (s *surface) pageNode(w *widget) *pageNode {
	if o, ok := s.origins.Get(w.entity); ok && w.instance != nil && o.Place >= 0 && o.Place < len(w.instance.page.nodes) {
		return &w.instance.page.nodes[o.Place]
	}
	return nil
}

// keyOf returns what a widget has in common with the one that takes its place.
func (s *surface) keyOf(w *widget) string {
	if n := s.pageNode(w); n != nil {
		return s.keyOf(w.instance.host) + "\n" + strconv.Itoa(w.instance.item) + n.key
	}
	return w.entity.String()
}

// expand spawns and despawns so that a document shows its file, and a list its items.
func (s *surface) expand(w *widget) {
	h := &w.holder
	var page *Page
	var count int
	var items string
	switch {
	case w.kind == documentKind:
		page, count = await(&s.pages, w.source), 1
	case w.kind == listKind && w.bonds.value != nil:
		page, count, items = s.itemPage(w), int(min(w.value.Number, maxItems+1)), w.bonds.value.field.text
	}
	if page == nil {
		count = 0
	}
	// A restore can bring back an entity that has been despawned since the last frame, but not what was below it.
	if len(h.roots) > 0 && s.widgets[h.roots[0]] == nil {
		h.page = nil
	}
	if page == h.page && items == h.path && count == h.count && w.source == h.source {
		return
	}
	keep := min(count, len(h.roots))
	if page != h.page || items != h.path {
		keep = 0
		s.leave(w)
	}
	s.despawn(h.roots[keep:])
	h.source, h.page, h.path, h.count, h.roots = w.source, page, items, count, h.roots[:keep]
	if count > maxItems {
		s.complain(w, fmt.Errorf("the list has more than %d items, and the rest are not shown", maxItems))
	}
	for i := keep; i < min(count, maxItems) && s.hasRoom(w, page); i++ {
		in := &instance{page: page, root: s.commands.Instantiate(page.blueprint), host: w, styles: cmp.Or(page.styles, w.instance.sheet())}
		if w.kind == listKind {
			in.list, in.item, in.path = w, i, items+"."+strconv.Itoa(i)
		} else if around := w.instance; around != nil {
			in.list, in.item, in.path = around.list, around.item, around.path
		}
		archetypes.Add(s.commands, in.root, transform.Parent{Entity: w.entity})
		h.roots, s.arriving[in.root], s.spawned, s.again = append(h.roots, in.root), in, s.spawned+len(page.nodes), true
	}
}

func (s *surface) despawn(roots []archetypes.Entity) {
	for _, root := range roots {
		if s.presented.Has(root) {
			s.commands.Despawn(root)
			s.again = true
		}
	}
}

func (s *surface) itemPage(w *widget) *Page {
	if w.source != 0 {
		return await(&s.pages, w.source)
	}
	if n := s.pageNode(w); n != nil && n.item != nil {
		return n.item
	}
	if s.row == nil {
		s.row = rowPage()
	}
	return s.row
}

func (s *surface) hasRoom(w *widget, page *Page) bool {
	depth := 0
	for above := w; above != nil; above = above.parent {
		depth++
	}
	switch {
	case depth >= maxDepth:
		s.complain(w, fmt.Errorf("nodes nest more than %d deep; does a document hold itself?", maxDepth))
	case len(s.widgets)+s.spawned+len(page.nodes) > maxWidgets:
		s.complain(w, fmt.Errorf("there are more than %d widgets, and the rest are not made", maxWidgets))
	default:
		return true
	}
	return false
}

// leave notes what is to be kept of the widgets that a holder is about to lose.
func (s *surface) leave(w *widget) {
	h, focus := &w.holder, s.keys.focus
	if w.source == h.source {
		s.remember(w.children)
		return
	}
	// Coming back to a menu finds the focus on the button that left it, unless that was the way out.
	if delete(h.focus, h.source); focus != nil && focus.within(w) && !focus.button.Back {
		if h.focus == nil {
			h.focus = map[assets.Handle[Page]]string{}
		}
		h.focus[h.source] = s.keyOf(focus)
	}
	if key, ok := h.focus[w.source]; ok {
		s.memos[key] = memo{focus: true}
	}
}

func (s *surface) remember(widgets []*widget) {
	for _, w := range widgets {
		m := memo{kind: w.kind, focus: w == s.keys.focus, touched: w.touched && w.ownsValue, value: w.value, scroll: w.goal}
		if w.editor != nil {
			m.caret, m.anchor = w.editor.Caret, w.editor.Anchor
		}
		if m.focus || m.touched || m.scroll != 0 {
			s.memos[s.keyOf(w)] = m
		}
		s.remember(w.children)
	}
}

// recall gives the new widgets what their forerunners had.
func (s *surface) recall() {
	for i := 0; i < len(s.fresh) && len(s.memos) > 0; i++ {
		w := s.fresh[i]
		m, ok := s.memos[s.keyOf(w)]
		if m.focus {
			s.keys.wanted, s.keys.recalled = w, m.kind == w.kind
		}
		if !ok || m.kind != w.kind {
			continue
		}
		if w.scroll, w.goal = m.scroll, m.scroll; m.touched && w.ownsValue && !w.simulated {
			w.touched = true
			s.store(nil, w.bonds.value, m.value)
			s.take(w, m.value)
		}
		if w.editor != nil {
			w.editor.MoveTo(m.anchor, false)
			w.editor.MoveTo(m.caret, true)
		}
	}
	s.fresh = emptied(s.fresh)
}
