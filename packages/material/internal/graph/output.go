package graph

import (
	_ "embed"
	"errors"
	"slices"
	"strings"

	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/schema"
)

// An output is a part of the surface that a graph can set.
type output struct {
	name string
	size int
	code string
}

func (c *compiler) writeOutput(object document.Value) error {
	if object.Kind() == document.Absent {
		return nil
	}
	outputs := []output{
		{"color", 4, "out.color = $1;"},
		{"alpha", 1, "out.color.a = $1;"},
		{"emission", 3, "out.emission = $1;"},
		{"normal", 3, "out.normal = $1;"},
		{"specular", 1, "out.specular = $1;"},
		{"shininess", 1, "out.shininess = $1;"},
		{"steps", 1, "out.steps = $1;"},
	}
	var names, statements []string
	for _, o := range outputs {
		names = append(names, o.name)
	}
	given, err := schema.Keys(object, "the output", names...)
	if err != nil {
		return err
	}
	for i, o := range outputs {
		if given[i].Kind() == document.Absent {
			continue
		}
		v, err := c.input(given[i])
		if o.size == 4 && v.size != 4 {
			o.size, o.code = 3, "out.color = vec4f($1, s.color.a);"
		}
		if err == nil {
			v, err = v.as(o.size)
		}
		if _, placed := errors.AsType[*document.Error](err); placed {
			return err
		} else if err != nil {
			return given[i].Errorf("output %s: %w", o.name, err)
		}
		statements = append(statements, strings.Replace(o.code, "$1", v.code, 1))
	}
	c.body = append(c.body, statements...)
	return nil
}

//go:embed library.wgsl
var library string

// source returns the function material, and all that it calls.
func (c *compiler) source() string {
	lines := slices.Concat([]string{"fn material(s: Surface) -> Surface {", "var out = s;"}, c.body, []string{"return out;"})
	text := strings.Join(lines, "\n    ") + "\n}\n"
	// Each function of the library comes before those that it calls, so one pass finds them all.
	for function := range strings.SplitSeq(library, "\n\n") {
		for size := 1; size <= 4; size++ {
			code := strings.ReplaceAll(function, "ANY", typeOf(size).WGSL())
			_, name, _ := strings.Cut(code, "fn ")
			if name, _, _ = strings.Cut(name, "("); name != "" && strings.Contains(text, name+"(") {
				text += "\n" + strings.TrimSpace(code) + "\n"
			}
			if code == function {
				break
			}
		}
	}
	for i := range c.Textures {
		text += "\n" + c.TextureWGSL(i, sampleFunction(i))
	}
	return text
}
