// Package path finds a registered field by its path, and reads and writes it as a number or a text, without allocating.
// Unlike the fields of tweens, these can be presentation, and are tried before there is anything to read.
package path

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unsafe"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/schema"
)

// MaxBytes is the length of the longest path.
const MaxBytes = 1024

// A Path is a place in a resource or a component. It never changes.
type Path struct {
	// Entity is the name before the slash, if there is one.
	Entity string
	Owner  *core.TypeInfo
	Field
	hops   []hop
	offset uintptr
}

// A hop leaves a value for memory of its own: through the slice, or with an index of -1 the pointer, at an offset.
type hop struct {
	offset, itemSize uintptr
	index            int
}

// An Unlinked is the error for a name of a package that the program does not have.
type Unlinked struct {
	Package string
	Err     error
}

func (u *Unlinked) Error() string { return u.Err.Error() }

// Blame returns err, as an [Unlinked] if the name's package is not in the registry.
func Blame(registry *core.Registry, name string, err error) error {
	owner, _, dotted := strings.Cut(name, ".")
	if dotted && owner != "" && !slices.ContainsFunc(registry.Packages, func(p core.Info) bool { return strings.EqualFold(p.Name, owner) }) {
		return &Unlinked{owner, err}
	}
	return err
}

// Type returns the registered type with a name, in any letter case.
func Type(registry *core.Registry, name string) (*core.TypeInfo, error) {
	if i := slices.IndexFunc(registry.Types, func(t *core.TypeInfo) bool { return strings.EqualFold(t.Name, name) }); i >= 0 {
		return registry.Types[i], nil
	}
	_, err := registry.Type(name)
	return nil, Blame(registry, name, err)
}

// Parse finds a path such as "game.Sound.volume" or "hero/game.Bag.items[2].name". Any goroutine can call it.
func Parse(registry *core.Registry, text string) (*Path, error) {
	if len(text) > MaxBytes {
		return nil, fmt.Errorf("the path is longer than %d bytes", MaxBytes)
	}
	p, slash := new(Path), strings.LastIndexByte(text, '/')
	p.Entity = strings.TrimSpace(text[:max(slash, 0)])
	names := strings.Split(strings.ReplaceAll(strings.ReplaceAll(strings.TrimSpace(text[slash+1:]), "[", "."), "]", ""), ".")
	var err error
	if p.Owner, err = Type(registry, strings.Join(names[:min(2, len(names))], ".")); err != nil {
		if _, bare := registry.Type(names[0]); len(names) > 1 && bare != nil && strings.Contains(bare.Error(), "."+names[0]+`"`) {
			err = bare
		}
		return nil, err
	}
	switch t := p.Owner; {
	case t.Kind != core.ComponentType && t.Kind != core.ResourceType:
		return nil, fmt.Errorf("%s is an %s, and not a component or a resource", t.Name, t.Kind)
	case t.Hidden:
		return nil, fmt.Errorf("%s is hidden", t.Name)
	case t.Kind == core.ResourceType && slash >= 0:
		return nil, fmt.Errorf("%s is a resource, so it has no entity before it", t.Name)
	}
	p.Field = Field{Type: p.Owner.Type, Min: math.Inf(-1), Max: math.Inf(1), ReadOnly: p.Owner.Relation != ""}
	for i := 2; i < len(names); i++ {
		if err := p.enter(names[i]); err != nil {
			return nil, fmt.Errorf("%s: %w", strings.Join(names[:i], "."), err)
		}
	}
	p.dereference()
	p.classify()
	return p, nil
}

func (p *Path) dereference() {
	for depth := 0; depth < schema.MaxDepth && p.Type.Kind == schema.Optional && !p.Type.Serialized(); depth++ {
		p.hops, p.offset, p.Type = append(p.hops, hop{offset: p.offset, index: -1}), 0, p.Type.Elem
	}
}

func (p *Path) enter(name string) error {
	p.dereference()
	t := p.Type
	switch {
	case t.Serialized() || t.Kind != schema.List && t.Kind != schema.Struct:
		return errors.New("it has no fields that a path can reach")
	case t.Kind == schema.List:
		i, err := strconv.ParseUint(name, 10, 31)
		switch {
		case err != nil:
			return fmt.Errorf("it is a list, and %.60q is not a position in it", name)
		case t.Go.Kind() == reflect.Slice:
			p.hops, p.offset = append(p.hops, hop{p.offset, t.Elem.Go.Size(), int(i)}), 0
		case int(i) >= t.Go.Len():
			return fmt.Errorf("it has %d items, counted from 0, so there is no item %d", t.Go.Len(), i)
		default:
			p.offset += uintptr(i) * t.Elem.Go.Size()
		}
		p.Type = t.Elem
		return nil
	}
	f := t.Field(name)
	if f == nil || f.Hidden {
		var known []string
		for _, f := range t.Fields {
			if !f.Hidden {
				known = append(known, f.Name)
			}
		}
		hint := schema.Suggest(name, known)
		if hint == "" && len(known) > 0 {
			hint = "; it has " + strings.Join(known, ", ")
		}
		return fmt.Errorf("unknown field %.60q%s", name, hint)
	}
	for inner, i := t.Go, 0; i < len(f.Index); i++ {
		p.offset, inner = p.offset+inner.Field(f.Index[i]).Offset, inner.Field(f.Index[i]).Type
	}
	p.Field = Field{Type: f.Type, Min: f.Min, Max: f.Max, ReadOnly: p.ReadOnly || f.ReadOnly}
	return nil
}

// In returns the field's address in a value of the owner's type. It is nil if that is, or lacks an item on the way.
func (p *Path) In(at unsafe.Pointer) unsafe.Pointer {
	for i := 0; i < len(p.hops) && at != nil; i++ {
		h := &p.hops[i]
		if at = unsafe.Add(at, h.offset); h.index < 0 {
			at = *(*unsafe.Pointer)(at)
		} else if list := *(*[]struct{})(at); h.index < len(list) {
			at = unsafe.Add(unsafe.Pointer(unsafe.SliceData(list)), uintptr(h.index)*h.itemSize)
		} else {
			at = nil
		}
	}
	if at == nil {
		return nil
	}
	return unsafe.Add(at, p.offset)
}
