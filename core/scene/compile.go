package scene

import (
	"encoding/binary"
	"errors"
	"fmt"
	"reflect"
	"runtime"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/schema"
)

// A compiler turns one file, and its prefabs, into columns of values. It never touches a world.
type compiler struct {
	types   *types
	loading *assets.Loading
	problems

	// open lists the files that are being read, outermost first.
	open        []string
	byReference map[assets.Reference]*file
	byPath      map[string]*file
	// keysGiven says which keys the entity being outlined has.
	keysGiven []bool

	top   *file
	nodes []node
	// given and kept describe the entity being built, and scope is that of the value being read.
	given, kept []given
	scope       scope
	links       schema.Links
	// objects numbers the objects of components. The last that had a type is in listedIn, by the type's index,
	// or for one that is not linked in keptIn, by its name in lower case.
	objects  int
	listedIn []int
	keptIn   map[string]int
	// unlinked lists what has been warned of.
	unlinked []string

	groups    []*group
	byTypes   map[string]*group
	signature []byte
	// bytes counts the memory of the columns.
	bytes int64
}

type group struct {
	archetypes.Group
	types []*Type
}

func compile(ts *types, l *assets.Loading, prefab bool) (*Scene, error) {
	return newCompiler(ts, l).compile(prefab)
}

func newCompiler(ts *types, l *assets.Loading) *compiler {
	c := &compiler{
		types: ts, loading: l, byReference: map[assets.Reference]*file{}, byPath: map[string]*file{}, keysGiven: make([]bool, len(ts.keys)),
		listedIn: make([]int, len(ts.list)), keptIn: map[string]int{}, byTypes: map[string]*group{},
	}
	c.links = schema.Links{Entity: c.entity, Asset: c.asset}
	return c
}

func (c *compiler) compile(prefab bool) (*Scene, error) {
	f, err := c.outline(c.loading.Contents, prefab)
	if err != nil {
		return nil, err
	}
	c.top, c.nodes = f, make([]node, 0, f.size)
	c.expand(f, prefab)
	c.keepIDs(f)
	s := new(Scene)
	c.readResources(f, s)
	for place := 0; place < len(c.nodes) && !c.enough(); place++ {
		if err := c.build(place); err != nil {
			c.fail(err, c.nodes[place].name())
		}
		if c.bytes > maxColumns {
			return nil, fmt.Errorf("with its prefabs, the scene's components take more than %d GiB", maxColumns>>30)
		}
	}
	if c.failures == 0 {
		c.checkHierarchies()
	}
	// A web game has no --check.
	if runtime.GOOS != "js" && c.failures == 0 && c.loading.Probe != nil {
		c.runChecks()
	}
	if c.failures > 0 {
		return nil, errors.Join(c.listed...)
	}
	c.finish(s)
	return s, nil
}

func (c *compiler) readResources(f *file, s *Scene) {
	if err := c.gather(scope{file: f}, f.resources, true); err != nil {
		c.fail(err, "")
		return
	}
	for i, g := range c.given {
		value := reflect.New(g.of.Schema.Go).Elem()
		value.Set(g.of.facts.Default)
		if err := c.read(g.of, value, c.given[i:i+1]); err != nil {
			c.fail(err, "")
		}
		s.resources = append(s.resources, resourceValue{g.of, value})
	}
	s.unlinked = c.keptValues()
}

// build adds a node's row to its group.
func (c *compiler) build(place int) error {
	n := &c.nodes[place]
	parent, err := c.gatherEntity(n)
	if err != nil {
		return err
	}
	unlinked := Unlinked{n.id, parent, c.keptValues()}
	if unlinked.id != 0 || unlinked.parent != 0 || unlinked.values != nil {
		c.given = append(c.given, given{of: c.types.unlinked})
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
		c.bytes += int64(t.Schema.Go.Size())
		into.Set(t.facts.Default)
		layers := rest[:count]
		if rest = rest[count:]; t == c.types.unlinked {
			into.Set(reflect.ValueOf(unlinked))
			continue
		} else if layers[0].value.Kind() == document.Absent {
			_, link := keyed(t.Schema, into)
			link.SetUint(uint64(n.root))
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

func (c *compiler) finish(s *Scene) {
	slices.Sort(c.unlinked)
	s.facts = facts{len(c.nodes), len(c.byPath), map[string]int{}, []string{}, append([]string{}, c.unlinked...)}
	groups := make([]archetypes.Group, len(c.groups))
	for i, g := range c.groups {
		groups[i] = g.Group
		for _, t := range g.types {
			if t != c.types.unlinked {
				s.facts.Components[t.Name] += len(g.Entities)
			}
		}
	}
	for _, r := range s.resources {
		s.facts.Resources = append(s.facts.Resources, r.of.Name)
	}
	s.blueprint = archetypes.NewBlueprint(groups)
}
