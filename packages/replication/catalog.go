package replication

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"sort"
	"strconv"
	"strings"
	"unsafe"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/archetypes/codec"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/network"
	"github.com/weft-engine/weft/packages/replication/internal/wire"
	"github.com/weft-engine/weft/systems/transform"
	"github.com/weft-engine/weft/systems/transform3d"
)

// The components that always travel come first. Those before parentKind are blended.
const (
	positionKind = iota
	rotationKind
	scaleKind
	position3DKind
	rotation3DKind
	scale3DKind
	parentKind
	ownerKind
)

func builtIn() []reflect.Type {
	return []reflect.Type{
		reflect.TypeFor[transform.Position](), reflect.TypeFor[transform.Rotation](), reflect.TypeFor[transform.Scale](),
		reflect.TypeFor[transform3d.Position](), reflect.TypeFor[transform3d.Rotation](), reflect.TypeFor[transform3d.Scale](),
		reflect.TypeFor[transform.Parent](), reflect.TypeFor[Owner](), reflect.TypeFor[core.Name](), reflect.TypeFor[archetypes.Disabled](),
	}
}

// A catalog numbers what can travel, in an order that does not depend on that of registration.
type catalog struct {
	// kinds holds the components, of which the last is [Replicated], and then the resources.
	kinds                 []*kind
	components, resources []*kind
	events                []*kind
	commands              []*command
}

// A kind is a type with flagged fields.
type kind struct {
	number int
	info   *core.TypeInfo
	fields []wire.Field
	// refers has a bit for each field that can hold an entity, and grows for each that can point to memory.
	refers, grows uint64
	// scratch is where a value is put together. It is zero between uses.
	scratch reflect.Value
	plain   bool

	column   archetypes.Column
	resource unsafe.Pointer
	channel  archetypes.Channel
}

// A command is one that is for clients.
type command struct {
	number  int
	info    *core.CommandInfo
	args    wire.Field
	scratch reflect.Value
}

func (k *kind) allFields() uint64 { return 1<<len(k.fields) - 1 }

// marks returns the column of [Replicated].
func (c *catalog) marks() archetypes.Column { return c.components[len(c.components)-1].column }

func newCatalog(s *archetypes.Scope, registry *core.Registry, flags []flagged) (*catalog, error) {
	first, marker := builtIn(), reflect.TypeFor[Replicated]()
	for _, t := range append(builtIn(), marker) {
		flags = append(flags, flagged{typ: t})
	}
	for _, f := range flags {
		if !slices.ContainsFunc(registry.Types, func(t *core.TypeInfo) bool { return reflect.TypeOf(t.Default) == f.typ }) {
			return nil, fmt.Errorf("replication.Flag: %s is not a registered component, resource or event", f.typ)
		}
	}
	c, compiler := new(catalog), new(wire.Compiler)
	for _, info := range registry.Types {
		k, err := newKind(compiler, info, flags)
		switch {
		case err != nil:
			return nil, fmt.Errorf("%s %s cannot be replicated: %w", info.Kind, info.Name, err)
		case k == nil:
		case info.Kind == core.EventType:
			c.events = append(c.events, k)
		case info.Kind == core.ResourceType:
			k.resource, c.resources = info.Resource().Addr().UnsafePointer(), append(c.resources, k)
		default:
			k.column, c.components = archetypes.NewColumn(s.World(), info.Type.Go), append(c.components, k)
		}
	}
	key := func(k *kind) string {
		if i := slices.Index(first, k.info.Type.Go); i >= 0 {
			return string(rune(i))
		} else if k.info.Type.Go == marker {
			return "~"
		}
		return k.info.Name
	}
	for _, list := range [][]*kind{c.components, c.resources, c.events} {
		sort.Slice(list, func(i, j int) bool { return key(list[i]) < key(list[j]) })
	}
	c.kinds = slices.Concat(c.components, c.resources)
	for i, k := range c.kinds {
		k.number = i
	}
	for i, k := range c.events {
		k.number, k.channel = i, archetypes.NewChannel(s, k.info.Type.Go)
	}
	c.addCommands(registry)
	return c, nil
}

func (c *catalog) addCommands(registry *core.Registry) {
	compiler := wire.Compiler{Strict: true}
	for _, info := range registry.Commands {
		if info.ForClients && info.Args != nil {
			c.commands = append(c.commands, &command{info: info, args: compiler.Whole(info.Args), scratch: reflect.New(info.Args.Go).Elem()})
		}
	}
	sort.Slice(c.commands, func(i, j int) bool { return c.commands[i].info.Name < c.commands[j].info.Name })
	for i, command := range c.commands {
		command.number = i
	}
}

// newKind returns nil for a type that does not travel.
func newKind(compiler *wire.Compiler, info *core.TypeInfo, flags []flagged) (*kind, error) {
	t := info.Type
	if t == nil {
		return nil, nil // The game has failed to start already.
	}
	whole, plainStruct := false, t.Kind == schema.Struct && !t.Serialized()
	var named []*schema.Field
	for _, f := range flags {
		if f.typ != t.Go {
			continue
		}
		whole = whole || len(f.fields) == 0
		for _, name := range f.fields {
			if !plainStruct || t.Field(name) == nil {
				return nil, unknownField(t, name)
			}
			named = append(named, t.Field(name))
		}
	}
	k := &kind{info: info}
	if plainStruct {
		k.addFields(compiler, t, "", 0, func(f *schema.Field) bool { return whole || slices.Contains(named, f) })
	} else if whole {
		k.fields = []wire.Field{compiler.Whole(t)}
	}
	switch {
	case !whole && len(k.fields) == 0:
		return nil, nil
	case info.Presentation || info.Kind == core.InputType:
		return nil, errors.New("only simulated components, resources and events can be")
	case info.Privileged:
		return nil, errors.New("it is privileged, and a server can be a stranger's")
	case len(k.fields) > wire.MaxFields:
		return nil, fmt.Errorf("it has more than %d flagged fields; gather some into a struct, and flag that", wire.MaxFields)
	}
	k.scratch, k.plain = reflect.New(t.Go).Elem(), codec.For(t.Go).Plain()
	for i, f := range k.fields {
		if f.Type.Refers() {
			k.refers |= 1 << i
		}
		if f.Type.Grows() {
			k.grows |= 1 << i
		}
	}
	return k, nil
}

func unknownField(t *schema.Type, name string) error {
	var names []string
	for _, f := range t.Fields {
		names = append(names, f.Name)
	}
	if t.Serialized() {
		return errors.New("it has a serializer, so it can only be flagged whole")
	}
	return fmt.Errorf("it has no field %q%s", name, schema.Suggest(name, names))
}

// addFields takes the flagged fields of a struct whole, and looks for more in the structs that are not flagged.
func (k *kind) addFields(compiler *wire.Compiler, of *schema.Type, path string, offset uintptr, chosen func(*schema.Field) bool) {
	for i := range of.Fields {
		switch f := &of.Fields[i]; {
		case f.Replicated || chosen(f):
			field := compiler.Field(of, f)
			field.Name, field.Offset = path+f.Name, offset+field.Offset
			k.fields = append(k.fields, field)
		case f.Type.Kind == schema.Struct && !f.Type.Serialized():
			k.addFields(compiler, f.Type, path+f.Name+".", offset+wire.OffsetOf(of, f), chosen)
		}
	}
}

// greeting holds only what gives meaning to the bytes, so the two games can differ in all else.
func (c *catalog) greeting(tickRate, callRate int) *network.Greeting {
	g := network.NewGreeting("replication", wire.Version)
	g.Add("tick rate", strconv.Itoa(tickRate))
	g.Add("call rate", strconv.Itoa(callRate))
	for _, k := range slices.Concat(c.kinds, c.events) {
		name := fmt.Sprintf("replicated %s %s", k.info.Kind, k.info.Name)
		var order []string
		for _, f := range k.fields {
			order = append(order, f.Name)
			g.Add(name+", field "+cmp.Or(f.Name, "value"), f.String())
		}
		g.Add(name, "{"+strings.Join(order, ", ")+"}")
	}
	for _, command := range c.commands {
		g.Add("command "+command.info.Name, command.args.String())
	}
	return g
}
