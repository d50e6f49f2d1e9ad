package gen

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/weft-engine/weft/core/schema"
)

// A named is a struct or an enum, which each output declares once.
type named struct {
	// label is for people, as "geom.Vec2", and ident for code, as "GeomVec2".
	label, ident, doc string
	shape             *shape
	// registered is set for a component, a resource or an event.
	registered bool
}

// partial ends the name of a struct's form for writing, in which any field can be left out.
const partial = "Fields"

type names struct {
	byGoType map[string]*named
	taken    map[string]bool
}

func newNames() names {
	n := names{map[string]*named{}, map[string]bool{}}
	for _, word := range regexp.MustCompile(`\b[A-Z]\w+`).FindAllString(luaPrelude+typeScriptPrelude+pythonPrelude+" App Rows Column Columns", -1) {
		n.taken[word] = true
	}
	return n
}

// claim makes an identifier that is valid in every output, is no keyword there, and is not in use.
func (n *names) claim(label string) string {
	base := ""
	for _, word := range strings.FieldsFunc(label, func(c rune) bool { return !wordy(c) }) {
		base += strings.ToUpper(word[:1]) + word[1:]
	}
	ident := base
	for i := 2; n.taken[ident] || n.taken[ident+partial]; i++ {
		ident = base + strconv.Itoa(i)
	}
	n.taken[ident], n.taken[ident+partial] = true, true
	return ident
}

// register gives a registered struct or enum its own name, wherever else it is met.
func (n *names) register(e *entry) {
	if e.Type == schema.Struct || e.Type == schema.Enum {
		n.name(&e.shape, e.Name)
		e.named.doc, e.named.registered = e.Doc, true
	}
}

// name goes by the members too, since two Go packages can have one name.
func (n *names) name(s *shape, label string) {
	s.Fields = slices.DeleteFunc(s.Fields, func(f *field) bool { return f == nil || f.Hidden })
	key := fmt.Sprintf("%s%q", s.GoType, s.Values)
	for _, f := range s.Fields {
		key += fmt.Sprintf("%q%s", f.Name, f.Type)
	}
	if s.named = n.byGoType[key]; s.named == nil || s.GoType == "" {
		s.named = &named{label: label, ident: n.claim(label), shape: s}
		n.byGoType[key] = s.named
	}
}

// link names the structs and enums in a shape, and ties each repeat to what it repeats. Place labels one that Go does not name.
func (n *names) link(s *shape, place string, enclosing []*shape) error {
	if s.Recursive != "" {
		repeat(s, enclosing)
		return nil
	}
	switch s.Type {
	case schema.Struct, schema.Enum:
		if owner, name, _ := strings.Cut(s.GoType, "."); plain(owner) && plain(name) {
			place = owner + "." + strings.ToUpper(name[:1]) + name[1:]
		}
		if s.named == nil {
			n.name(s, place)
		}
		for _, f := range s.Fields {
			if err := n.link(&f.shape, s.named.label+"."+f.Name, append(enclosing, s)); err != nil {
				return err
			}
		}
	case schema.List, schema.Map, schema.Optional:
		if s.Elem == nil {
			return fmt.Errorf("%s: a %s has no elem", place, s.Type)
		}
		return n.link(s.Elem, place, append(enclosing, s))
	}
	return nil
}

// repeat leaves a cycle untyped if it has no struct, and so no name to refer to, or nothing but structs, and so no end.
func repeat(s *shape, enclosing []*shape) {
	goType, passed, indirect := s.Recursive, false, false
	*s = shape{Type: schema.Any}
	for _, outer := range slices.Backward(enclosing) {
		passed, indirect = passed || outer.Type == schema.Struct, indirect || outer.Type != schema.Struct
		if outer.GoType == goType && passed && indirect {
			*s = *outer
			return
		}
	}
}

// A use is a named type, as it is read or as it is written.
type use struct {
	*named
	input bool
}

func (u use) name() string {
	if u.input {
		return u.ident + partial
	}
	return u.ident
}

func (u use) fields() []*field {
	return slices.DeleteFunc(slices.Clone(u.shape.Fields), func(f *field) bool { return u.input && f.ReadOnly })
}

// uses lists the types that an output has mentioned, and so must declare. Declaring one can add more.
type uses []use

func (list *uses) mention(s *shape, input bool) string {
	u := use{s.named, input && s.Type == schema.Struct}
	if !slices.Contains(*list, u) {
		*list = append(*list, u)
	}
	return u.name()
}

func (list *uses) declare(each func(use)) {
	for i := 0; i < len(*list); i++ {
		each((*list)[i])
	}
}
