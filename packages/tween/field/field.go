// Package field finds a field of any registered component or resource by its path, such as "transform.Position.x" or
// "shapes.Line.points.2", and reads and writes it without allocating. Tweens and timelines stand on it.
//
// It declares nothing to the schedule, so use a field only in a system that takes the whole world.
package field

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/schema"
)

// A Finder finds the fields of one app.
type Finder struct {
	registry *core.Registry
	world    *archetypes.World
	columns  map[*core.TypeInfo]archetypes.Column

	staged  []staged
	staging map[stagedKey]int
}

// NewFinder returns the finder for an app's registry and world. Call it from Startup on.
func NewFinder(registry *core.Registry, w *archetypes.World) *Finder {
	f := &Finder{registry: registry, world: w, columns: map[*core.TypeInfo]archetypes.Column{}, staging: map[stagedKey]int{}}
	for _, t := range registry.Types {
		if t.Kind == core.ComponentType {
			f.columns[t] = archetypes.NewColumn(w, t.Type.Go)
		}
	}
	return f
}

// A Field is a place in a component or a resource: all of it, or a part at any depth. It never changes.
type Field struct {
	// Field has the type and the bounds.
	schema.Field
	// Owner is the component or the resource.
	Owner *core.TypeInfo
	// Lanes names the numbers that the field is made of: one for a number, two for a vector, four for a colour.
	// It is empty for a field that has more than four, or anything else.
	Lanes []string

	finder   *Finder
	column   archetypes.Column
	resource reflect.Value
	hops     []hop
	offset   uintptr
	lanes    []lane
}

// A hop leaves a value for memory of its own: through the slice or the pointer at an offset.
type hop struct {
	offset uintptr
	// index is -1 for a pointer.
	index    int
	itemSize uintptr
}

// maxPath is the most bytes in a path.
const maxPath = 1024

// Find returns the field at a path: a type's name, then fields and positions in lists, with dots between. A position can
// also be in brackets, and a colour has the parts r, g, b and a. An error suggests a near name. What is presentation, hidden,
// read-only or a relation is refused; whether [core.Privileged] matters is for the caller. Any goroutine can call it.
func (f *Finder) Find(path string) (*Field, error) {
	if len(path) > maxPath {
		return nil, fmt.Errorf("a field's path is longer than %d bytes", maxPath)
	}
	names := split(path)
	owner, err := f.registry.Type(OwnerOf(path))
	if err != nil {
		if _, bare := f.registry.Type(names[0]); len(names) > 1 && bare != nil && strings.Contains(bare.Error(), "."+names[0]+`"`) {
			err = bare
		}
		return nil, err
	}
	switch {
	case owner.Kind != core.ComponentType && owner.Kind != core.ResourceType:
		return nil, fmt.Errorf("%s is an %s, and not a component or a resource", owner.Name, owner.Kind)
	case owner.Presentation:
		return nil, fmt.Errorf("%s is presentation data, which the simulation cannot change", owner.Name)
	case owner.Hidden || owner.Relation != "":
		return nil, fmt.Errorf("%s is hidden or a relation, and cannot be animated", owner.Name)
	}
	found := &Field{Field: unbounded(owner.Type), Owner: owner, finder: f, column: f.columns[owner], resource: owner.Resource()}
	for i := 2; i < len(names) && err == nil; i++ {
		if err = found.enter(names[i]); err != nil {
			err = fmt.Errorf("%s: %w", strings.Join(names[:i], "."), err)
		}
	}
	if err != nil {
		return nil, err
	}
	if name := readOnlyIn(found.Type); name != "" {
		return nil, fmt.Errorf("%s has the read-only field %q; name one of its others", path, name)
	}
	if !found.addLanes(found.Field, 0) {
		found.Lanes, found.lanes = nil, nil
	}
	return found, nil
}

// Unlinked reports whether the error of looking for a path, or for a command, means only that its package is not linked,
// rather than a slip. It also returns that package's name.
func (f *Finder) Unlinked(path string, err error) (owner string, unlinked bool) {
	owner, _, dotted := strings.Cut(path, ".")
	linked := slices.ContainsFunc(f.registry.Packages, func(p core.Info) bool { return strings.EqualFold(p.Name, owner) })
	return owner, err != nil && !linked && dotted && !strings.Contains(err.Error(), "did you mean")
}

// OwnerOf returns the name of the component or the resource that a path leads into, whether there is one or not.
func OwnerOf(path string) string {
	names := split(path)
	return strings.Join(names[:min(2, len(names))], ".")
}

func split(path string) []string {
	return strings.Split(strings.NewReplacer("[", ".", "]", "", " ", "").Replace(path), ".")
}

func unbounded(t *schema.Type) schema.Field {
	return schema.Field{Type: t, Min: math.Inf(-1), Max: math.Inf(1)}
}

func readOnlyIn(t *schema.Type) string {
	for _, inner := range t.Fields {
		if inner.ReadOnly {
			return inner.Name
		}
		if name := readOnlyIn(inner.Type); name != "" {
			return name
		}
	}
	return ""
}

// IsColor reports whether the field is a colour, or a struct of nothing else.
func (f *Field) IsColor() bool {
	t := f.Type
	for len(t.Fields) == 1 {
		t = t.Fields[0].Type
	}
	return t.Go == reflect.TypeFor[core.Color]()
}

// members returns the fields of a struct, and those of a colour, which files write as text.
func members(t *schema.Type) []schema.Field {
	if t.Go == reflect.TypeFor[core.Color]() {
		var parts []schema.Field
		for i, name := range []string{"r", "g", "b", "a"} {
			part := unbounded(&schema.Type{Go: reflect.TypeFor[float32](), Kind: schema.Float})
			if part.Name, part.Index, part.Min = name, []int{i}, 0; name == "a" {
				part.Max = 1
			}
			parts = append(parts, part)
		}
		return parts
	}
	if t.Serialized() {
		return nil
	}
	return t.Fields
}

func offsetOf(t reflect.Type, index []int) (offset uintptr) {
	for _, i := range index {
		offset, t = offset+t.Field(i).Offset, t.Field(i).Type
	}
	return offset
}

// enter makes f one of its own parts.
func (f *Field) enter(name string) error {
	t := f.Type
	switch {
	case t.Kind == schema.Optional && !t.Serialized():
		f.hops, f.offset, f.Type = append(f.hops, hop{offset: f.offset, index: -1}), 0, t.Elem
		return f.enter(name)
	case t.Kind == schema.List && !t.Serialized():
		i, err := strconv.ParseUint(name, 10, 31)
		switch {
		case err != nil:
			return fmt.Errorf("it is a list, and %.60q is not a position in it", name)
		case t.Go.Kind() == reflect.Slice:
			f.hops, f.offset = append(f.hops, hop{f.offset, int(i), t.Elem.Go.Size()}), 0
		case int(i) >= t.Go.Len():
			return fmt.Errorf("it has %d items, counted from 0, so there is no item %d", t.Go.Len(), i)
		default:
			f.offset += uintptr(i) * t.Elem.Go.Size()
		}
		f.Type = t.Elem
		return nil
	}
	var known []string
	for _, inner := range members(t) {
		if inner.Hidden {
			continue
		}
		if known = append(known, inner.Name); strings.EqualFold(inner.Name, name) {
			if inner.ReadOnly {
				return fmt.Errorf("%s is read-only", inner.Name)
			}
			f.Field, f.offset = inner, f.offset+offsetOf(t.Go, inner.Index)
			return nil
		}
	}
	if len(known) == 0 {
		return errors.New("it has no fields that a path can reach")
	}
	hint := schema.Suggest(name, known)
	if hint == "" {
		hint = "; it has " + strings.Join(known, ", ")
	}
	return fmt.Errorf("unknown field %.60q%s", name, hint)
}

// addLanes reports whether a part of f, at an offset in it, is all numbers, and they fit.
func (f *Field) addLanes(part schema.Field, offset uintptr) bool {
	t := part.Type
	switch plain := !t.Serialized(); {
	case part.Hidden:
		return false
	case plain && (t.Kind == schema.Float || t.Kind == schema.Int):
		f.Lanes, f.lanes = append(f.Lanes, part.Name), append(f.lanes, newLane(part, offset))
		return len(f.lanes) <= len(Numbers{})
	case plain && t.Go.Kind() == reflect.Array:
		part.Type = t.Elem
		for i := range t.Go.Len() {
			if !f.addLanes(part, offset+uintptr(i)*t.Elem.Go.Size()) {
				return false
			}
		}
		return true
	}
	inner := members(t)
	for _, m := range inner {
		if !f.addLanes(m, offset+offsetOf(t.Go, m.Index)) {
			return false
		}
	}
	return len(inner) > 0
}
