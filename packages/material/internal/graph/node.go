package graph

import (
	"fmt"
	"slices"
	"strings"

	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/schema"
)

// A node is one use of a kind in a file.
type node struct {
	name string
	at   document.Value
	kind *Kind
	// inputs has a value for each of the kind's, which is absent where the file gives none.
	inputs []document.Value
	result value
}

func (n *node) errorf(at document.Value, format string, args ...any) error {
	return at.Errorf("node %q: %w", n.name, fmt.Errorf(format, args...))
}

func kindNamed(kinds []Kind, name string) *Kind {
	if i := slices.IndexFunc(kinds, func(k Kind) bool { return strings.EqualFold(k.Name, name) }); i >= 0 {
		return &kinds[i]
	}
	return nil
}

func (n *node) read(kinds []Kind) error {
	name := n.at.Member("type")
	if name.Kind() != document.String {
		return n.errorf(n.at, `a node is an object with a "type", such as {"type": "add", "a": 1, "b": "time"}`)
	}
	if n.kind = kindNamed(kinds, name.Text()); n.kind == nil {
		var names []string
		for _, k := range kinds {
			names = append(names, k.Name)
		}
		return n.errorf(name, "there is no type %.40q%s", name.Text(), schema.Suggest(name.Text(), names))
	}
	var keys []string
	for _, in := range n.kind.Inputs {
		keys = append(keys, in.Name)
	}
	given := make([]document.Value, len(keys)+1)
	for key, v := range n.at.Members() {
		i := slices.Index(append(keys, "type"), fold(key))
		switch {
		case key == "$comment" || fold(key) == "editor":
		case i < 0 && len(keys) == 0:
			return n.errorf(v, "%s takes no inputs, so not %.40q", n.kind.Name, key)
		case i < 0:
			return n.errorf(v, "%s takes %s, not %.40q%s", n.kind.Name, strings.Join(keys, ", "), key, schema.Suggest(key, keys))
		case given[i].Kind() != document.Absent:
			return n.errorf(v, "%q is given twice", key)
		default:
			given[i] = v
		}
	}
	n.inputs = given[:len(keys)]
	for i, in := range n.kind.Inputs {
		if n.inputs[i].Kind() == document.Absent && in.Default == "" {
			return n.errorf(n.at, "%s needs the input %q", n.kind.Name, in.Name)
		}
	}
	return nil
}
