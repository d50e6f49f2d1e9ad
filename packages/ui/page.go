package ui

import (
	"errors"
	"fmt"
	"hash/fnv"
	"reflect"
	"slices"
	"strings"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/schema"
)

// A Page is the asset that a .gui file becomes.
type Page struct {
	path      string
	blueprint *archetypes.Blueprint
	nodes     []pageNode
	styles    *sheet
	facts     pageFacts
}

// A pageNode is what is known of a node besides its components.
type pageNode struct {
	// key tells it from the others, and stays the same while the file is edited elsewhere.
	key  string
	line int
	// item is the page that a list shows for each of its items.
	item *Page
}

// pageFacts is what "weft inspect" prints of a .gui file.
type pageFacts struct {
	Nodes    int            `json:"nodes"`
	Types    map[string]int `json:"types"`
	Names    []string       `json:"names"`
	Styles   []string       `json:"styles"`
	Bindings []string       `json:"bindings"`
	Commands []string       `json:"commands"`
	Keys     []string       `json:"keys"`
}

func inspectPage(_ *assets.Loading, p *Page) (any, error) { return p.facts, nil }

// mostMistakes is how many of a file's are listed.
const mostMistakes = 10

func (c *catalog) loadPage(file *assets.Loading) (*Page, error) {
	root, err := file.Parse()
	if err == nil {
		err = root.Expect(document.Object, "a .gui file")
	}
	if err == nil {
		err = checkVersion(root.Member("version"))
	}
	if err != nil {
		return nil, err
	}
	r := &reader{catalog: c, file: file, facts: pageFacts{Types: map[string]int{}}}
	var own Theme
	r.fail(readField(c.theme.Field("styles"), reflect.ValueOf(&own).Elem(), root.Member("styles"), file.Links()))
	page := r.page(root, unknownItem, 0)
	if len(r.mistakes) > 0 {
		return nil, errors.Join(r.mistakes...)
	}
	if len(own.Styles) > 0 {
		page.styles = newSheet(own.Styles)
	}
	f := &r.facts
	f.Styles = sortedKeys(own.Styles)
	for _, list := range []*[]string{&f.Names, &f.Bindings, &f.Commands, &f.Keys} {
		*list = append([]string{}, slices.Compact(slices.Sorted(slices.Values(*list)))...)
	}
	page.facts = *f
	return page, nil
}

// A reader turns one file into pages. It never touches a world.
type reader struct {
	*catalog
	file     *assets.Loading
	mistakes []error
	// unlinked lists the packages that have been warned of.
	unlinked []string
	facts    pageFacts
}

func (r *reader) fail(err error) {
	if err != nil && len(r.mistakes) < mostMistakes {
		r.mistakes = append(r.mistakes, err)
	}
}

// A draft is a page that is being read.
type draft struct {
	// item is the path of an item of the list that it is for, or one of noItem and unknownItem.
	item  string
	nodes []*sketch
	// places has the place of each name, or -1 if several nodes have it; keys counts the uses of each key.
	places, keys map[string]int
}

// unknownItem stands for the item of a list that cannot be checked, such as one in another file.
const unknownItem = "?"

// page reads a tree of nodes.
func (r *reader) page(root document.Value, item string, depth int) *Page {
	d := &draft{item: item, places: map[string]int{}, keys: map[string]int{}}
	r.outline(d, root, nil, depth)
	links := r.file.Links()
	links.Entity = d.entity
	page := &Page{path: r.file.Path}
	for _, n := range d.nodes {
		if len(r.mistakes) < mostMistakes {
			r.read(d, n, links)
		}
		page.nodes = append(page.nodes, n.pageNode)
	}
	if len(r.mistakes) == 0 {
		page.blueprint = blueprintOf(d.nodes)
	}
	return page
}

// outline finds the nodes, their names and their keys, so that any can then refer to any other.
func (r *reader) outline(d *draft, v document.Value, parent *sketch, depth int) {
	switch r.facts.Nodes++; {
	case r.facts.Nodes == maxWidgets+1:
		r.fail(v.Errorf("the file has more than %d nodes", maxWidgets))
		return
	case r.facts.Nodes > maxWidgets:
		return
	case depth >= maxDepth:
		r.fail(v.Errorf("nodes nest more than %d deep", maxDepth))
		return
	case v.Kind() != document.Object && v.Kind() != document.String:
		r.fail(v.Errorf(`a node is an object such as {"type": "button"}, or a label's text, not %s`, v))
		return
	}
	n := &sketch{value: v, place: len(d.nodes), parent: parent, depth: depth, pageNode: pageNode{line: v.Line()}}
	d.nodes = append(d.nodes, n)
	name, typeName := v.Member("name").Text(), strings.ToLower(v.Member("type").Text())
	digest := fnv.New64a()
	switch bind := v.Member("bind").Text(); {
	case name != "":
		if _, taken := d.places[name]; taken {
			d.places[name] = -1
		} else {
			d.places[name] = n.place
		}
		fmt.Fprintln(digest, "name", name)
	case bind != "":
		fmt.Fprintln(digest, typeName, bind, v.Member("value").Text())
	case parent != nil:
		fmt.Fprintln(digest, parent.key, typeName)
	}
	n.key = fmt.Sprintf(" %x", digest.Sum64())
	d.keys[n.key]++
	n.key += fmt.Sprint(" ", d.keys[n.key])
	if children := v.Member("children"); children.Kind() != document.Absent && children.Kind() != document.Null {
		r.fail(children.Expect(document.List, `"children"`))
		for _, child := range children.Items() {
			r.outline(d, child, n, depth+1)
		}
	}
}

func (d *draft) entity(reference document.Value) (archetypes.Entity, error) {
	place, known := d.places[reference.Text()]
	switch {
	case reference.Kind() != document.String:
		return 0, fmt.Errorf("expected a node's name, or null, not %s", reference)
	case !known:
		return 0, fmt.Errorf("no node here is called %.60q%s", reference.Text(), schema.Suggest(reference.Text(), sortedKeys(d.places)))
	case place < 0:
		return 0, fmt.Errorf("several nodes are called %.60q", reference.Text())
	}
	return archetypes.Placeholder(place), nil
}

func blueprintOf(nodes []*sketch) *archetypes.Blueprint {
	var groups []archetypes.Group
	numbers := map[string]int{}
	for _, n := range nodes {
		var signature strings.Builder
		for _, part := range n.parts {
			fmt.Fprintln(&signature, part.Type().PkgPath(), part.Type())
		}
		number, known := numbers[signature.String()]
		if !known {
			number, groups = len(groups), append(groups, archetypes.Group{})
			numbers[signature.String()] = number
			for _, part := range n.parts {
				groups[number].Columns = append(groups[number].Columns, reflect.Zero(reflect.SliceOf(part.Type())))
			}
		}
		g := &groups[number]
		g.Entities = append(g.Entities, n.place)
		for i, part := range n.parts {
			g.Columns[i] = reflect.Append(g.Columns[i], part)
		}
	}
	return archetypes.NewBlueprint(groups)
}

// rowPage returns what a list shows for each item if it is given nothing else.
func rowPage() *Page {
	n := new(sketch)
	part[Button](n)
	part[origin](n)
	*part[Node](n), *part[Label](n) = Node{Style: "item"}, Label{Text: "{item}", Values: []Arg{{Name: "item", Bind: "."}}}
	return &Page{blueprint: blueprintOf([]*sketch{n}), nodes: []pageNode{{}}}
}
