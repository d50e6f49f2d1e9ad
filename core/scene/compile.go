package scene

import (
	"encoding/binary"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/schema"
)

// A compiler turns one file, and its prefabs, into columns of values. It never touches a world.
type compiler struct {
	types   *types
	loading *assets.Loading
	// keys lists what an entity can have, and keysGiven which of them the one being read has.
	keys      []string
	keysGiven []bool

	// open lists the files that are being read, outermost first.
	open        []string
	byReference map[assets.Reference]*file
	byPath      map[string]*file

	nodes  []node
	layers int
	// bytes counts the memory of the columns, and values the parts of files that have been read into them.
	bytes, values int

	groups  []*group
	byTypes map[string]*group
	// given and kept describe the entity being built, and scope is that of the value being read.
	given, kept []given
	signature   []byte
	scope       *scope
	links       schema.Links

	unlinkedType *Type
	warned       map[string]bool
	problems     []error
}

// A given is one layer's value for one type.
type given struct {
	// of is nil for a type that is not linked.
	of    *Type
	name  string
	value document.Value
	scope *scope
}

type group struct {
	archetypes.Group
	types []*Type
}

const (
	// maxProblems is the most errors that are listed for one scene.
	maxProblems = 10
	// These bound what a few small files can stand for.
	maxBytes  = 4 << 30
	maxValues = 2 * document.MaxValues
)

func compile(ts *types, l *assets.Loading, prefab bool) (*Scene, error) {
	c := &compiler{
		types: ts, loading: l, keys: []string{"components", "name", "parent", "id", "prefab", "overrides", "$comment"},
		byReference: map[assets.Reference]*file{}, byPath: map[string]*file{}, byTypes: map[string]*group{}, warned: map[string]bool{},
		unlinkedType: ts.byGo[reflect.TypeFor[Unlinked]()],
	}
	for _, t := range ts.keyed {
		if !slices.Contains(c.keys, t.Key) {
			c.keys = append(c.keys, t.Key)
		}
	}
	c.keysGiven, c.links = make([]bool, len(c.keys)), schema.Links{Entity: c.entity, Asset: c.asset}
	f, err := c.outline(l.Contents)
	if err == nil && prefab {
		err = c.checkPrefab(f)
	}
	if err != nil {
		return nil, err
	}
	c.nodes = make([]node, 0, f.size)
	top, err := c.expand(f, prefab)
	if err != nil {
		return nil, err
	}
	s := new(Scene)
	if !prefab {
		c.readResources(top, s)
	}
	c.keepIDs(top)
	for place := 0; place < len(c.nodes) && len(c.problems) < maxProblems; place++ {
		if err := c.build(place); err != nil {
			c.fail(c.label(place, err))
		}
		if c.bytes > maxBytes || c.values > maxValues {
			return nil, fmt.Errorf("with its prefabs, the scene has more than %d values or %d GiB", maxValues, maxBytes>>30)
		}
	}
	if len(c.problems) == 0 {
		c.fail(c.checkHierarchies())
	}
	if len(c.problems) > 0 {
		return nil, errors.Join(c.problems...)
	}
	c.finish(f, s)
	return s, nil
}

func (c *compiler) finish(f *file, s *Scene) {
	s.facts = facts{Entities: len(c.nodes), Prefabs: len(c.byPath), Components: map[string]int{}, Resources: []string{}, Unlinked: []string{}}
	groups := make([]archetypes.Group, len(c.groups))
	for i, g := range c.groups {
		groups[i] = g.Group
		for _, t := range g.types {
			if t != c.unlinkedType {
				s.facts.Components[t.Name] += len(g.Entities)
			}
		}
	}
	for _, r := range s.resources {
		s.facts.Resources = append(s.facts.Resources, r.of.Name)
	}
	for name := range c.warned {
		s.facts.Unlinked = append(s.facts.Unlinked, name)
	}
	slices.Sort(s.facts.Unlinked)
	s.blueprint, s.unlinked.pins = archetypes.NewBlueprint(groups), c.unlinkedPins(f)
}

// fail keeps each problem once, since one in a prefab shows in every copy.
func (c *compiler) fail(err error) {
	at, _ := errors.AsType[*document.Error](err)
	same := func(known error) bool {
		other, _ := errors.AsType[*document.Error](known)
		return at != nil && other != nil && at.File == other.File && at.Line == other.Line
	}
	if err != nil && !slices.ContainsFunc(c.problems, same) {
		c.problems = append(c.problems, err)
	}
}

// label adds the entity's name to an error, which helps where a file is all one line.
func (c *compiler) label(place int, err error) error {
	at, placed := errors.AsType[*document.Error](err)
	if name := c.nodes[place].last().entity.Member("name").Text(); placed && name != "" {
		return &document.Error{File: at.File, Line: at.Line, Err: fmt.Errorf("entity %.60q: %w", name, at.Err)}
	}
	return err
}

func (c *compiler) entity(reference document.Value) (archetypes.Entity, error) {
	place, err := c.scope.resolve(reference)
	return archetypes.Placeholder(place), err
}

func (c *compiler) asset(of reflect.Type, path string) (handle uint64, err error) {
	f, name := c.scope.file, assetName{of, path}
	if handle = f.handles[name]; handle == 0 {
		handle, err = c.loading.Need(of, f.reference(path))
		f.handles[name] = handle
	}
	return handle, err
}

// gather adds to given and kept what an object of components or resources has. Null takes away what earlier layers gave.
func (c *compiler) gather(s *scope, object document.Value, resources bool) error {
	here := 0
	for name, value := range object.Members() {
		t, err := c.types.find(name, resources)
		if err != nil {
			return value.Errorf("%w", err)
		}
		list := &c.given
		if t == nil {
			list = &c.kept
			c.warnUnlinked(s.file, name, value)
		}
		same := func(g given) bool { return g.of == t && (t != nil || strings.EqualFold(g.name, name)) }
		// Those of this object are the last on the list.
		for _, g := range (*list)[max(0, len(*list)-here):] {
			if same(g) && g.scope == s && hasValue(object, g.value) {
				return value.Errorf("%.100s is given twice", name)
			}
		}
		if c.values, here = c.values+1+value.Size(), here+1; here > maxComponents {
			return value.Errorf("there are more than %d components or resources here", maxComponents)
		}
		if value.Kind() == document.Null && (t == nil || t.Schema.Kind != schema.Optional) {
			*list = slices.DeleteFunc(*list, same)
		} else {
			*list = append(*list, given{t, name, value, s})
		}
	}
	return nil
}

// maxComponents is the most that one object lists.
const maxComponents = 1024

func hasValue(object, value document.Value) bool {
	for _, member := range object.Members() {
		if member == value {
			return true
		}
	}
	return false
}

// gatherLayer returns the layer's "parent" if no package has that key.
func (c *compiler) gatherLayer(l layer) (unlinkedParent document.Value, err error) {
	for key, value := range l.entity.Members() {
		for _, t := range c.types.keyed {
			switch {
			case len(key) != len(t.Key) || !strings.EqualFold(key, t.Key):
			case value.Kind() == document.Null && t != c.types.parent:
				c.given = slices.DeleteFunc(c.given, func(g given) bool { return g.of == t })
			default:
				c.given = append(c.given, given{t, t.Key, value, l.scope})
			}
		}
		if c.types.parent == nil && strings.EqualFold(key, "parent") {
			unlinkedParent = value
		}
	}
	return unlinkedParent, c.gather(l.scope, l.components, false)
}

func (c *compiler) build(place int) error {
	n := &c.nodes[place]
	c.given, c.kept = c.given[:0], c.kept[:0]
	unlinked := Unlinked{id: n.id}
	if c.types.parent == nil {
		unlinked.parent = archetypes.Entity(n.root)
	} else if n.root != 0 {
		c.given = append(c.given, given{of: c.types.parent})
	}
	for i := -1; i < len(n.rest); i++ {
		l := n.first
		if i >= 0 {
			l = n.rest[i]
		}
		parent, err := c.gatherLayer(l)
		if err == nil && parent.Kind() != document.Absent {
			unlinked.parent, err = c.unlinkedParent(l.scope, parent)
		}
		if err != nil {
			return err
		}
	}
	if unlinked.values = c.keptValues(); unlinked.id != 0 || unlinked.parent != 0 || unlinked.values != nil {
		c.given = append(c.given, given{of: c.unlinkedType})
	}
	slices.SortStableFunc(c.given, func(a, b given) int { return a.of.index - b.of.index })

	g, rest := c.groupFor(), c.given
	row := len(g.Entities)
	g.Entities = append(g.Entities, place)
	for _, column := range g.Columns {
		column.Grow(1)
		column.SetLen(row + 1)
	}
	for i, t := range g.types {
		into, count := g.Columns[i].Index(row), run(rest)
		c.bytes += int(t.Schema.Go.Size())
		into.Set(t.Default)
		layers := rest[:count]
		if rest = rest[count:]; t == c.unlinkedType {
			into.Set(reflect.ValueOf(unlinked))
			continue
		} else if layers[0].scope == nil {
			_, link := keyed(t.Schema, into)
			link.SetUint(uint64(archetypes.Placeholder(n.root - 1)))
			layers = layers[1:]
		}
		if err := c.read(t, into, layers); err != nil {
			return err
		}
	}
	return nil
}

// run returns how many of the first values are of one type.
func run(list []given) (n int) {
	for n < len(list) && list[n].of == list[0].of {
		n++
	}
	return n
}

func (c *compiler) groupFor() *group {
	c.signature = c.signature[:0]
	for rest := c.given; len(rest) > 0; rest = rest[run(rest):] {
		c.signature = binary.AppendUvarint(c.signature, uint64(rest[0].of.index))
	}
	g := c.byTypes[string(c.signature)]
	if g == nil {
		g = new(group)
		for rest := c.given; len(rest) > 0; rest = rest[run(rest):] {
			g.types, g.Columns = append(g.types, rest[0].of), append(g.Columns, reflect.New(reflect.SliceOf(rest[0].of.Schema.Go)).Elem())
		}
		c.byTypes[string(c.signature)], c.groups = g, append(c.groups, g)
	}
	return g
}

func (c *compiler) readResources(top *scope, s *Scene) {
	if c.fail(c.gather(top, top.file.resources, true)); len(c.problems) > 0 {
		return
	}
	for i, g := range c.given {
		value := reflect.New(g.of.Schema.Go).Elem()
		value.Set(g.of.Default)
		c.fail(c.read(g.of, value, c.given[i:i+1]))
		s.resources = append(s.resources, resourceValue{g.of, value})
	}
	s.unlinked.values = c.keptValues()
}
