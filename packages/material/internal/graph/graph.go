// Package graph compiles a .material file, which is a graph of nodes in JSON, to WGSL.
//
// Nothing that a file spells reaches the shader: values are numbered, literals are printed from their parsed value, and
// all else comes from the catalogue.
package graph

import (
	"strings"

	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/material/internal/userwgsl"
)

const (
	version  = "1"
	maxNodes = 512
	maxName  = 64
)

// A Material is a compiled graph.
type Material struct {
	userwgsl.Declared
	// WGSL defines the function material, and binds the textures.
	WGSL string
}

// Compile checks a whole graph, and writes code for the nodes that its output uses. Its error is a *[document.Error].
func Compile(file document.Value) (*Material, error) {
	parts, err := schema.Keys(file, "a material", "version", "blend", "unlit", "params", "textures", "nodes", "output")
	if err != nil {
		return nil, err
	}
	c := &compiler{kinds: Catalogue(), named: map[string]*node{}}
	for i, read := range []func(document.Value) error{checkVersion, c.readBlend, c.readUnlit, c.readParams, c.readTextures, c.readNodes} {
		if parts[i].Kind() == document.Absent {
			continue
		}
		if err := read(parts[i]); err != nil {
			return nil, err
		}
	}
	if parts[6].Kind() == document.Absent && len(c.nodes) > 0 {
		return nil, file.Errorf(`the material has nodes and no "output"`)
	}
	if err := c.writeOutput(parts[6]); err != nil {
		return nil, err
	}
	m := &Material{Declared: c.Declared, WGSL: c.source()}
	for _, n := range c.nodes {
		if _, err := c.evaluate(n); err != nil {
			return nil, err
		}
	}
	return m, nil
}

func checkVersion(v document.Value) error {
	if v.Text() != version && v.Text() != version+".0" {
		return v.Errorf("this program reads version %s of materials, not %s", version, v)
	}
	return nil
}

func (c *compiler) readBlend(v document.Value) error {
	if err := v.Expect(document.String, "blend"); err != nil {
		return err
	}
	return placed(v, c.SetBlend(strings.Clone(v.Text())))
}

func (c *compiler) readUnlit(v document.Value) (err error) {
	c.Unlit, err = flag(v, "unlit")
	return err
}

func flag(v document.Value, what string) (bool, error) {
	if v.Kind() == document.Absent {
		return false, nil
	}
	return v.Text() == "true", v.Expect(document.Bool, what)
}

func placed(v document.Value, err error) error {
	if err == nil {
		return nil
	}
	return v.Errorf("%w", err)
}

// each visits the members of an object of names.
func each(object document.Value, what string, visit func(name string, v document.Value) error) error {
	if err := object.Expect(document.Object, what); err != nil {
		return err
	}
	for name, v := range object.Members() {
		if name == "$comment" {
			continue
		}
		if name == "" || len(name) > maxName || name[0] == '#' || strings.Contains(name, ".") {
			return v.Errorf("%.40q cannot be a name: a name has 1 to %d bytes, no dot, and no # at the start", name, maxName)
		}
		if err := visit(strings.Clone(name), v); err != nil {
			return err
		}
	}
	return nil
}

func (c *compiler) readParams(params document.Value) error {
	return each(params, "params", func(name string, v document.Value) error {
		numbers, err := literal(v)
		if err != nil {
			return v.Errorf("parameter %q: %w", name, err)
		}
		p := userwgsl.Param{Name: name, Type: typeOf(len(numbers)), Default: numbers}
		if v.Kind() == document.String {
			p.Type = userwgsl.Color
		}
		return placed(v, c.AddParam(p))
	})
}

func (c *compiler) readTextures(textures document.Value) error {
	return each(textures, "textures", func(name string, v document.Value) error {
		t, image := userwgsl.Texture{Name: name, Line: v.Line()}, v
		if v.Kind() != document.String {
			keys := []string{"image", "repeat", "nearest", "data"}
			parts, err := schema.Keys(v, "the texture "+name, keys...)
			for i, option := range []*bool{&t.Repeat, &t.Nearest, &t.Data} {
				if err == nil {
					*option, err = flag(parts[i+1], keys[i+1])
				}
			}
			if err != nil {
				return err
			}
			image = parts[0]
		}
		if image.Kind() == document.String {
			t.Path = strings.Clone(image.Text())
		}
		return placed(v, c.AddTexture(t))
	})
}

func (c *compiler) readNodes(nodes document.Value) error {
	return each(nodes, "nodes", func(name string, v document.Value) error {
		n := &node{name: name, at: v}
		if len(c.nodes) == maxNodes {
			return v.Errorf("a material can have at most %d nodes", maxNodes)
		}
		if first := c.named[fold(name)]; first != nil {
			return n.errorf(v, "there is one of that name on line %d", first.at.Line())
		}
		if _, taken := c.param(name); taken {
			return n.errorf(v, "a parameter has the same name")
		}
		c.named[fold(name)], c.nodes = n, append(c.nodes, n)
		return n.read(c.kinds)
	})
}

func fold(name string) string { return strings.ToLower(name) }
