// Package compile reads graph files, checks them against a registry, and lowers them to instructions.
package compile

import (
	"errors"
	"fmt"
	"strings"

	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/script"
)

// Version is that of the format.
const Version = 1

// The limits of one graph.
const (
	maxNodes = 4096
	// maxWork bounds the instructions, and the visits to nodes, once each path has its own copy of what paths share.
	maxWork = 1 << 17
	// maxDepth bounds flows inside flows, and inputs behind inputs.
	maxDepth = 256
	maxName  = 64
)

// A File is a graph that has been parsed, but not checked against a registry. It never changes.
type File struct {
	Path   string
	Digest uint64
	// Nodes is how many it has.
	Nodes                        int
	doc                          string
	variables, properties, nodes document.Value
}

// Parse reads a file.
func Parse(path string, contents []byte) (*File, error) {
	if len(contents) > script.MaxSourceBytes {
		return nil, fmt.Errorf("%s has %d bytes, and a graph's limit is %d", path, len(contents), script.MaxSourceBytes)
	}
	root, err := document.Parse(path, contents)
	if err != nil {
		return nil, err
	}
	keys, err := schema.Keys(root, "a graph", "version", "comment", "variables", "properties", "nodes", "editor")
	if err != nil {
		return nil, err
	}
	if version := keys[0]; version.Kind() == document.Absent {
		return nil, root.Errorf(`a graph needs "version": %d`, Version)
	} else if version.Kind() != document.Number || strings.TrimSuffix(version.Text(), ".0") != fmt.Sprint(Version) {
		return nil, version.Errorf("the version is %v, and this program reads graphs of version %d", version, Version)
	}
	f := &File{Path: path, Digest: script.Digest(string(root.AppendJSON(nil))), doc: keys[1].Text(), variables: keys[2], properties: keys[3], nodes: keys[4]}
	if f.Nodes = f.nodes.Len(); f.nodes.Kind() == document.Absent {
		return nil, root.Errorf(`a graph needs a list of "nodes"`)
	} else if f.Nodes > maxNodes {
		return nil, f.nodes.Errorf("the graph has %d nodes, and the limit is %d", f.Nodes, maxNodes)
	}
	for _, declared := range keys[2:4] {
		if declared.Kind() != document.Absent {
			err = errors.Join(err, declared.Expect(document.Object, "variables or properties"))
		}
	}
	if err = errors.Join(err, f.nodes.Expect(document.List, "nodes")); err != nil {
		return nil, err
	}
	return f, nil
}

// A node is one of the file's, with its op.
type node struct {
	id       string
	at       document.Value
	op       *Op
	settings map[string]document.Value
	in       map[string]document.Value
	flow     map[string][]document.Value
	// cases lists the flow pins of a switch, in order.
	cases []string
	// linked is set if a flow leads to it, and used once it has been compiled.
	linked, used bool
}

func checkName(name string) error {
	valid := name != "" && len(name) <= maxName
	for _, r := range name {
		valid = valid && (r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' || r >= '0' && r <= '9' || r == '_' || r == '-')
	}
	if !valid {
		return fmt.Errorf("%.70q is no name; a name has up to %d ASCII letters, digits, underscores and hyphens", name, maxName)
	}
	if name == "self" {
		return errors.New(`the name "self" is taken, for the graph's own entity`)
	}
	return nil
}

// reference returns what follows the @ of an input that refers to something. Two of them stand for one that is text.
func reference(v document.Value) (string, bool) {
	rest, marked := strings.CutPrefix(v.Text(), "@")
	return rest, marked && v.Kind() == document.String && !strings.HasPrefix(rest, "@")
}

func (c *compiler) read(at document.Value) {
	c.node = nil
	c.check(at, at.Expect(document.Object, "a node"))
	id, name := at.Member("id"), at.Member("op")
	if id.Kind() != document.String && id.Kind() != document.Number {
		c.fail(at, `a node needs an "id"`)
	}
	c.claim(id, id.Text())
	n := &node{id: id.Text(), at: at, settings: map[string]document.Value{}, in: map[string]document.Value{}, flow: map[string][]document.Value{}}
	c.node, c.nodes[n.id], c.order = n, n, append(c.order, n)
	if name.Kind() != document.String {
		c.fail(at, `it needs an "op"`)
	}
	if n.op = c.ops[name.Text()]; n.op == nil {
		c.fail(name, "unknown op %.70q%s", name.Text(), suggestOp(name.Text(), c.opNames))
	}
	names := []string{"id", "op", "at", "comment", "in", "flow", "next"}
	keys, err := schema.Keys(at, "a node of "+n.op.Name, append(names, pinNames(n.op.Settings)...)...)
	c.check(at, err)
	for i, setting := range n.op.Settings {
		if n.settings[setting.Name] = keys[len(names)+i]; setting.Required && keys[len(names)+i].Kind() == document.Absent {
			c.fail(at, "%s needs %q: %s", n.op.Name, setting.Name, setting.Doc)
		}
	}
	c.readInputs(n, keys[4])
	if keys[5].Kind() != document.Absent {
		c.check(at, keys[5].Expect(document.Object, "flow"))
	}
	for pin, links := range keys[5].Members() {
		c.readLinks(n, pin, links)
	}
	if keys[6].Kind() != document.Absent {
		c.readLinks(n, "next", keys[6])
	}
}

func (c *compiler) claim(at document.Value, name string) {
	c.check(at, checkName(name))
	if c.nodes[name] != nil || c.declared[name] != nil {
		c.fail(at, "%q is already the name of a node, a variable or a property", name)
	}
	c.names = append(c.names, name)
}

func (c *compiler) readInputs(n *node, inputs document.Value) {
	if inputs.Kind() != document.Absent {
		c.check(inputs, inputs.Expect(document.Object, "in"))
	}
	for key, input := range inputs.Members() {
		name, known := match(key, pinNames(n.op.In))
		if _, twice := n.in[name]; twice {
			c.fail(input, "the input %s is given twice", name)
		} else if !known {
			c.fail(input, "%s has no input %.70q%s", n.op.Name, key, choices(key, pinNames(n.op.In)))
		}
		n.in[name] = input
	}
	for _, pin := range n.op.In {
		if _, given := n.in[pin.Name]; !given && pin.Required {
			c.fail(n.at, "%s needs the input %q", n.op.Name, pin.Name)
		}
	}
}

func (c *compiler) readLinks(n *node, key string, links document.Value) {
	pin, known := match(key, n.op.Flow)
	if !known && !n.op.Cases {
		c.fail(links, "%s has no flow pin %.70q%s", n.op.Name, key, choices(key, n.op.Flow))
	} else if !known {
		n.cases = append(n.cases, pin)
	}
	if _, twice := n.flow[pin]; twice {
		c.fail(links, "the flow pin %.70q is given twice", pin)
	}
	n.flow[pin] = nil
	for _, link := range links.Items() {
		n.flow[pin] = append(n.flow[pin], link)
	}
	if links.Kind() != document.List && links.Kind() != document.Null {
		n.flow[pin] = []document.Value{links}
	}
}

// target returns the node that a flow link names.
func (c *compiler) target(link document.Value) *node {
	id := strings.TrimPrefix(link.Text(), "@")
	n := c.nodes[id]
	if n == nil {
		c.fail(link, "a flow leads to %v, and no node has that id%s", link, schema.Suggest(id, c.names))
	} else if n.op.Role == Event {
		c.fail(link, "a flow leads to %q, but that is an event, where flows begin", id)
	}
	return n
}

func match(key string, names []string) (string, bool) {
	for _, name := range names {
		if strings.EqualFold(name, key) {
			return name, true
		}
	}
	return key, false
}

// choices ends an error with a near name, or with all of them.
func choices(mistaken string, names []string) string {
	if near := schema.Suggest(mistaken, names); near != "" || len(names) == 0 || len(names) > 24 {
		return near
	}
	return "; it has " + strings.Join(names, ", ")
}

func suggestOp(mistaken string, names []string) string {
	for _, name := range names {
		if _, bare, _ := strings.Cut(name, "."); strings.EqualFold(bare, mistaken) {
			return fmt.Sprintf("; did you mean %q?", name)
		}
	}
	return schema.Suggest(mistaken, names)
}
