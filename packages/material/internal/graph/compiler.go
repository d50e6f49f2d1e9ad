package graph

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/material/internal/userwgsl"
)

type compiler struct {
	userwgsl.Declared
	kinds []Kind
	nodes []*node
	named map[string]*node
	// path holds the nodes that are waiting for their inputs, outermost first.
	path []*node
	body []string
}

// let gives an expression a name.
func (c *compiler) let(code string, size int, note string) value {
	name := fmt.Sprintf("n%d", len(c.body)+1)
	c.body = append(c.body, fmt.Sprintf("let %s: %s = %s;%s", name, typeOf(size).WGSL(), code, note))
	return value{code: name, size: size}
}

func (c *compiler) param(name string) (value, bool) {
	for _, p := range c.Params {
		if strings.EqualFold(p.Name, name) {
			return value{code: "s." + p.Place(), size: p.Type.Size()}, true
		}
	}
	return value{}, false
}

// input gives the value of a literal or a reference. An error from another node is a *[document.Error] already.
func (c *compiler) input(v document.Value) (value, error) {
	if v.Kind() != document.String || strings.HasPrefix(strings.TrimSpace(v.Text()), "#") {
		numbers, err := literal(v)
		if err != nil {
			return value{}, err
		}
		return constant(numbers...), nil
	}
	name, letters, picked := strings.Cut(v.Text(), ".")
	found, err := c.find(name)
	if err != nil || !picked {
		return found, err
	}
	return found.pick(letters)
}

func (c *compiler) find(name string) (value, error) {
	if n := c.named[fold(name)]; n != nil {
		return c.evaluate(n)
	}
	if p, ok := c.param(name); ok {
		return p, nil
	}
	if k := kindNamed(c.kinds, name); k != nil && len(k.Inputs) == 0 {
		return value{code: k.code, size: k.Size}, nil
	}
	if strings.Trim(name, "-0123456789, ") == "" && name != "" {
		return value{}, errors.New("write a number without quotes")
	}
	var known []string
	for _, n := range c.nodes {
		known = append(known, n.name)
	}
	for _, p := range c.Params {
		known = append(known, p.Name)
	}
	for _, k := range c.kinds {
		if len(k.Inputs) == 0 {
			known = append(known, k.Name)
		}
	}
	return value{}, fmt.Errorf("there is no node or parameter %.40q%s", name, schema.Suggest(name, known))
}

func (c *compiler) evaluate(n *node) (value, error) {
	if n.result.size > 0 {
		return n.result, nil
	}
	if first := slices.Index(c.path, n); first >= 0 {
		return value{}, n.errorf(n.at, "it is in a cycle: %s", cycle(c.path[first:]))
	}
	c.path = append(c.path, n)
	args, size, err := c.arguments(n)
	if err != nil {
		return value{}, err
	}
	c.path = c.path[:len(c.path)-1]
	pairs := []string{"$T", typeOf(size).WGSL()}
	for i, arg := range args {
		pairs = append(pairs, fmt.Sprintf("$%d", i+1), arg.code)
	}
	if n.kind.Size != Any {
		size = n.kind.Size
	}
	n.result = c.let(strings.NewReplacer(pairs...).Replace(n.kind.code), size, fmt.Sprintf(" // %s, line %d", n.kind.Name, n.at.Line()))
	return n.result, nil
}

func cycle(nodes []*node) string {
	const shown = 8
	var names []string
	for _, n := range nodes[:min(len(nodes), shown)] {
		names = append(names, n.name)
	}
	if len(nodes) > shown {
		names = append(names, fmt.Sprintf("%d more", len(nodes)-shown))
	}
	return strings.Join(append(names, nodes[0].name), " needs ")
}

// arguments returns a node's inputs, each of the size that it must have, and the size that those of any size agree on.
func (c *compiler) arguments(n *node) (args []value, common int, err error) {
	common = 1
	for i, in := range n.kind.Inputs {
		arg, err := c.argument(in, n.inputs[i], args)
		if err == nil && in.Size == Any {
			common, err = agree(common, arg.size)
		}
		if _, placed := errors.AsType[*document.Error](err); placed {
			return nil, 0, err
		} else if err != nil {
			return nil, 0, n.errorf(n.inputs[i], "input %s: %w", in.Name, err)
		}
		args = append(args, arg)
	}
	for i, in := range n.kind.Inputs {
		if in.Size == Any {
			args[i], _ = args[i].as(common)
		}
	}
	// WGSL works out an expression of literals itself, and refuses one that overflows.
	if len(args) > 0 && !slices.ContainsFunc(args, func(v value) bool { return !v.constant }) {
		args[0] = c.let(args[0].code, args[0].size, "")
	}
	return args, common, nil
}

func agree(a, b int) (int, error) {
	switch {
	case a == 1 || b == 1 || a == b:
		return max(a, b), nil
	case min(a, b) == 3:
		return 3, nil
	}
	return 0, fmt.Errorf("it is a %s, which does not go with the %s before it", typeOf(b), typeOf(a))
}

func (c *compiler) argument(in Input, given document.Value, before []value) (arg value, err error) {
	switch {
	case in.Size == TextureName:
		return c.texture(given)
	case in.Size == Stops:
		return c.ramp(given, before[0])
	case given.Kind() == document.Absent:
		arg = c.fallback(in.Default)
	default:
		arg, err = c.input(given)
	}
	if err != nil || in.Size == Any {
		return arg, err
	}
	return arg.as(in.Size)
}

// fallback reads a default of the catalogue's, which no node of the file can hide.
func (c *compiler) fallback(text string) value {
	if k := kindNamed(c.kinds, text); k != nil {
		return value{code: k.code, size: k.Size}
	}
	parsed, _ := document.Parse("", []byte(text))
	numbers, _ := literal(parsed)
	return constant(numbers...)
}

func (c *compiler) texture(name document.Value) (value, error) {
	var known []string
	for i, t := range c.Textures {
		if known = append(known, t.Name); strings.EqualFold(t.Name, name.Text()) {
			return value{code: sampleFunction(i)}, nil
		}
	}
	return value{}, fmt.Errorf(`%s is not a name among the material's "textures"%s`, name, schema.Suggest(name.Text(), known))
}

func sampleFunction(texture int) string { return fmt.Sprintf("graph_texture_%d", texture) }

// ramp mixes each stop in over those before it.
func (c *compiler) ramp(stops document.Value, x value) (mixed value, err error) {
	const most = 16
	shape := fmt.Errorf(`expected 2 to %d stops in rising order, such as [[0, "#000"], [1, "#fff"]]`, most)
	if stops.Kind() != document.List || stops.Len() < 2 || stops.Len() > most {
		return value{}, shape
	}
	var last float32
	for i, stop := range stops.Items() {
		var pair []document.Value
		for _, v := range stop.Items() {
			pair = append(pair, v)
		}
		if len(pair) != 2 {
			return value{}, shape
		}
		at, err := literal(pair[0])
		if err != nil || len(at) != 1 || i > 0 && at[0] < last {
			return value{}, shape
		}
		color, err := c.input(pair[1])
		if err != nil {
			return value{}, err
		}
		if color.size != 4 {
			if color, err = color.as(3); err != nil {
				return value{}, err
			}
			color = value{code: "vec4f(" + color.code + ", 1.0)", size: 4}
		}
		if i > 0 {
			color = c.let(fmt.Sprintf("mix(%s, %s, graph_rise_f32(%s, %s, %s))", mixed.code, color.code, constant(last).code, constant(at...).code, x.code), 4, "")
		}
		mixed, last = color, at[0]
	}
	return mixed, nil
}
