package session

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/editor/internal/source"
	"github.com/weft-engine/weft/systems/transform"
)

// A hierarchy keeps the tree of the simulated entities, and its rows as they were last asked for.
type hierarchy struct {
	members *archetypes.Query[member]
	parents *archetypes.Reader[transform.Parent]
	version archetypes.Version

	// nodes is by an entity's index, plus one: the first is the root of them all.
	nodes []node
	// stale is set once the world has changed. While it plays, the tree is built no sooner than rested.
	stale    bool
	rested   time.Time
	revision int

	asked  string
	listed []listed
}

type member struct {
	Entity   []archetypes.Entity
	Name     []core.Name           `weft:"read,optional"`
	Parent   []transform.Parent    `weft:"read,optional"`
	Disabled []archetypes.Disabled `weft:"optional"`
	_        archetypes.Without[archetypes.Presentation]
}

type node struct {
	entity                        archetypes.Entity
	parent, first, next, children int32
}

type listed struct{ node, depth int32 }

// restFactor keeps the building of the tree, in a game that keeps spawning, to a hundredth of its time.
const restFactor = 100

func (h *hierarchy) bind(w *archetypes.World) {
	h.members, h.parents = archetypes.NewQuery[member](w), archetypes.NewReader[transform.Parent](w)
}

func (h *hierarchy) forget() { *h = hierarchy{members: h.members, parents: h.parents} }

func (h *hierarchy) build() {
	h.nodes, h.stale, h.asked = append(h.nodes[:0], node{}), false, ""
	for c := range h.members.Chunks() {
		for i, e := range c.Entity {
			at := int(e.Index()) + 1
			if at >= len(h.nodes) {
				h.nodes = append(h.nodes, make([]node, at+1-len(h.nodes))...)
			}
			if h.nodes[at].entity = e; c.Parent != nil && c.Parent[i].Entity != 0 {
				h.nodes[at].parent = int32(c.Parent[i].Entity.Index()) + 1
			}
		}
	}
	for at := len(h.nodes) - 1; at > 0; at-- {
		if n := &h.nodes[at]; n.entity != 0 {
			parent := &h.nodes[n.parent]
			n.next, parent.first = parent.first, int32(at)
			parent.children++
		}
	}
}

func (h *hierarchy) list(under, depth int32, open func(int32) bool) {
	for at := h.nodes[under].first; at != 0; at = h.nodes[at].next {
		if h.listed = append(h.listed, listed{at, depth}); h.nodes[at].first != 0 && open(at) {
			h.list(at, depth+1, open)
		}
	}
}

const maxRows = 10_000

type rowsArgs struct {
	From     int      `doc:"The first row, from 0."`
	Count    *int     `doc:"How many; left out, 100."`
	Expanded []string `doc:"The ids of the entities whose children are listed; left out, all."`
	Search   string   `doc:"Lists, flat, the entities that have each word in their names, or for has:WORD in a component's."`
	Locate   string   `doc:"An entity whose row is wanted, as located: -1 if it has none. The ids above it come as ancestors."`
}

type rows struct {
	Total     int      `json:"total"`
	Rows      []row    `json:"rows"`
	Located   int      `json:"located"`
	Ancestors []string `json:"ancestors,omitempty"`
}

type row struct {
	ID       string `json:"id"`
	Name     string `json:"name"`
	Depth    int32  `json:"depth"`
	Children int32  `json:"children"`
	Origin   origin `json:"origin"`
	Prefab   string `json:"prefab,omitempty"`
	Disabled bool   `json:"disabled,omitempty"`
	// Kind is the component that tells most of what it is: that which was registered last.
	Kind string `json:"kind,omitempty"`
}

func (s *Session) rows(args rowsArgs) (rows, error) {
	h, count := &s.hierarchy, 100
	if args.Count != nil {
		count = *args.Count
	}
	if args.From < 0 || count < 0 || count > maxRows {
		return rows{}, fmt.Errorf("from cannot be negative, and count must be from 0 to %d", maxRows)
	}
	started := time.Now()
	h.stale = h.members.ChangedSince(&h.version) || h.stale
	rebuilt := h.stale && (s.mode != playing || h.revision != s.revision || started.After(h.rested))
	if rebuilt {
		h.build()
	}
	if asked := fmt.Sprintf("%q %#v", args.Search, args.Expanded); asked != h.asked {
		h.asked = asked
		s.listRows(args)
	}
	if h.revision = s.revision; rebuilt {
		h.rested = time.Now().Add(restFactor * time.Since(started))
	}

	result := rows{Total: len(h.listed), Rows: []row{}, Located: -1}
	from := min(args.From, len(h.listed))
	for _, l := range h.listed[from:min(from+count, len(h.listed))] {
		result.Rows = append(result.Rows, s.row(h.nodes[l.node], l.depth))
	}
	if t, err := s.find(args.Locate); err == nil {
		result.Located = slices.IndexFunc(h.listed, func(l listed) bool { return h.nodes[l.node].entity == t.entity })
		for e := s.parentOf(t.entity); e != 0; e = s.parentOf(e) {
			result.Ancestors = append(result.Ancestors, s.targetOf(e).id())
		}
	}
	return result, nil
}

func (s *Session) listRows(args rowsArgs) {
	h, words := &s.hierarchy, strings.Fields(strings.ToLower(args.Search))
	h.listed = h.listed[:0]
	if len(words) > 0 {
		for at, n := range h.nodes {
			if n.entity != 0 && !slices.ContainsFunc(words, func(word string) bool { return !s.matches(n.entity, word) }) {
				h.listed = append(h.listed, listed{node: int32(at)})
			}
		}
		return
	}
	open := map[archetypes.Entity]bool{}
	for _, id := range args.Expanded {
		t, _ := s.find(id) // One that has gone opens nothing.
		open[t.entity] = true
	}
	h.list(0, 0, func(at int32) bool { return args.Expanded == nil || open[h.nodes[at].entity] })
}

func (s *Session) matches(e archetypes.Entity, word string) bool {
	if part, ok := strings.CutPrefix(word, "has:"); ok {
		return slices.ContainsFunc(s.liveValues(e), func(v value) bool { return visible(v.of) && strings.Contains(strings.ToLower(v.of.Name), part) })
	}
	return strings.Contains(strings.ToLower(s.w.Label(e)), word)
}

func (s *Session) row(n node, depth int32) row {
	t := s.targetOf(n.entity)
	r := row{ID: t.id(), Name: s.w.Label(n.entity), Depth: depth, Children: n.children, Origin: t.origin()}
	if r.Origin == fromScene {
		r.Prefab = source.Unquote(source.Get(s.file.scene.Entries[s.file.indices[t.key]].Text, "prefab"))
	}
	values := s.liveValues(n.entity)
	r.Disabled = findValue(values, s.types.components[reflect.TypeFor[archetypes.Disabled]()]) != nil
	r.Kind = s.kindOf(values)
	return r
}

// kindOf prefers a component that no other of the entity's has brought. A relation tells nothing of what it is.
func (s *Session) kindOf(values []value) (kind string) {
	best := -1
	for _, v := range values {
		brought := slices.ContainsFunc(values, func(other value) bool { return slices.Contains(other.of.Requires, v.of.Type.Go) })
		if rank := slices.Index(s.types.registry.Types, v.of); visible(v.of) && v.of.Saved && v.of.Relation == "" && !brought && rank > best {
			best, kind = rank, v.of.Name
		}
	}
	return kind
}
