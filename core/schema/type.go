// Package schema describes Go types as files, scripts and editors see them, and converts values to and from that form.
// A type is read once, by reflection. Games meet it through the tags on their fields:
//
//	Speed float32 `weft:"min=0,max=900" doc:"Units per second."`
//
// The words of a weft tag are min=N, max=N, name=TEXT, hidden, readonly, replicated and unsaved. The tag "-" leaves
// a field out, as being unexported does.
//
// A game may also use [Value], for data of any shape, and [Enumerated]. The rest is for loaders, interpreters and
// editors, which get a [Type] from core.Registrar.Describe or from the registry.
package schema

import (
	"encoding"
	"fmt"
	"reflect"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/internal/backstage"
)

// A Kind is the shape of a value outside Go.
type Kind string

// The kinds.
const (
	Bool   Kind = "bool"
	Int    Kind = "int"
	Float  Kind = "float"
	String Kind = "string"
	// Enum is an integer written as one of Values.
	Enum Kind = "enum"
	// Entity is a reference to an entity.
	Entity Kind = "entity"
	// Struct has Fields.
	Struct Kind = "struct"
	// List is a slice or an array of Elem.
	List Kind = "list"
	// Map has string keys and values of Elem.
	Map Kind = "map"
	// Optional is a pointer to Elem, or null.
	Optional Kind = "optional"
	// Any is a [Value].
	Any Kind = "any"
)

// Enumerated is implemented by an integer type whose values have names.
type Enumerated interface {
	// Names returns the name of each value, from zero up.
	Names() []string
}

type assetHandle interface{ AssetType() reflect.Type }

// A Type describes one Go type. It can refer to itself through Elem.
type Type struct {
	Go   reflect.Type
	Kind Kind
	// Format tells editors what a value with a serializer stands for, such as "color".
	Format string
	Fields []Field
	Elem   *Type
	Values []string
	// Asset is set for a handle to an asset, to the asset's Go type. The handle is written as a path.
	Asset reflect.Type

	door       //nolint:unused // Package core opens it.
	serializer *backstage.Serializer
	// wire describes what the serializer makes.
	wire *Type
}

// Serialized reports whether the type is written as another. Its Kind, Fields, Elem and Values are then that one's,
// and the fields' indices do not apply to a value of this type.
func (t *Type) Serialized() bool { return t.serializer != nil }

// Wire returns what a value of a serialized type is written as, and the type of that.
func (t *Type) Wire(v reflect.Value) (*Type, reflect.Value, error) {
	wire, err := t.serializer.Encode(v.Interface())
	return t.wire, reflect.ValueOf(wire), err
}

func (t *Type) numeric() bool { return t.Kind == Int || t.Kind == Float }

func (t *Type) optionalNumber() bool {
	return t.Go.Kind() == reflect.Pointer && !t.Serialized() && t.Elem != nil && t.Elem.numeric() && !t.Elem.Serialized()
}

// Of describes t as it is without an app, and so without the serializers that packages register: it cannot hold a
// handle to an asset. In an app, use core.Registrar.Describe or the registry. It fails on a malformed tag, and on an
// exported field that no file could hold, such as a func.
func Of(t reflect.Type) (*Type, error) { return new(catalog).Of(t) }

// door is package core's way to a catalog.
type door = backstage.Door[catalog] //nolint:unused // It is embedded.

// A catalog holds the descriptions of one app's types. Its zero is ready to use.
type catalog struct {
	types       map[reflect.Type]*Type
	serializers map[reflect.Type]*backstage.Serializer
	// begun holds the types that the current call of Of has met for the first time.
	begun []*Type
}

// Serialize gives t a serializer. It must come before the first call of Of that involves t.
func (s *catalog) Serialize(t reflect.Type, serializer backstage.Serializer) error {
	if s.serializers[t] != nil {
		return fmt.Errorf("%s has a serializer already", t)
	}
	if serializer.Wire == t {
		return fmt.Errorf("the serializer of %s must write it as another type", t)
	}
	if s.serializers == nil {
		s.serializers = map[reflect.Type]*backstage.Serializer{}
	}
	s.serializers[t] = &serializer
	return nil
}

// Of is the function of that name, with the catalog's serializers.
func (s *catalog) Of(t reflect.Type) (*Type, error) {
	defer func() { s.begun = nil }()
	described, err := s.of(t)
	// Only now is every stand-in complete, since one can contain the type that it stands for.
	for _, d := range s.begun {
		if err == nil {
			err = d.takeWireShape()
		}
	}
	if err != nil {
		for _, d := range s.begun {
			delete(s.types, d.Go)
		}
		return nil, err
	}
	return described, nil
}

func (t *Type) takeWireShape() error {
	wire := t
	for hops := 0; wire.wire != nil; hops++ {
		if wire = wire.wire; hops == MaxDepth {
			return fmt.Errorf("the serializer of %s leads back to itself", t.Go)
		}
	}
	t.Kind, t.Fields, t.Elem, t.Values = wire.Kind, wire.Fields, wire.Elem, wire.Values
	return nil
}

func (s *catalog) of(t reflect.Type) (*Type, error) {
	if known := s.types[t]; known != nil {
		return known, nil
	}
	if s.types == nil {
		s.types = map[reflect.Type]*Type{}
	}
	described := &Type{Go: t}
	s.types[t], s.begun = described, append(s.begun, described)
	return described, s.describe(described)
}

func (s *catalog) describe(d *Type) (err error) {
	t := d.Go
	if handle, ok := reflect.Zero(t).Interface().(assetHandle); ok && t.Kind() == reflect.Uint64 {
		if d.Asset = handle.AssetType(); s.serializers[t] == nil {
			return fmt.Errorf("no package loads assets of type %s; register a loader with core.Asset, or add its package to Needs", d.Asset)
		}
	}
	if d.serializer = s.serializerOf(t); d.serializer != nil {
		if d.wire, err = s.of(d.serializer.Wire); err == nil {
			d.Kind, d.Format = d.wire.Kind, d.serializer.Format
		}
		return err
	}
	switch zero := reflect.Zero(t); {
	case t == reflect.TypeFor[archetypes.Entity]():
		d.Kind = Entity
	case t == reflect.TypeFor[Value]():
		d.Kind = Any
	case zero.CanInt() || zero.CanUint():
		d.Kind = Int
		if named, ok := reflect.New(t).Interface().(Enumerated); ok {
			d.Kind, d.Values = Enum, named.Names()
		}
	case zero.CanFloat():
		d.Kind = Float
	case t.Kind() == reflect.Bool:
		d.Kind = Bool
	case t.Kind() == reflect.String:
		d.Kind = String
	case t.Kind() == reflect.Struct:
		d.Kind = Struct
		err = s.addFields(d, t, nil)
	case t.Kind() == reflect.Slice || t.Kind() == reflect.Array:
		d.Kind = List
		d.Elem, err = s.of(t.Elem())
	case t.Kind() == reflect.Map && t.Key().Kind() == reflect.String:
		d.Kind = Map
		d.Elem, err = s.of(t.Elem())
	case t.Kind() == reflect.Pointer:
		d.Kind = Optional
		d.Elem, err = s.of(t.Elem())
	default:
		err = fmt.Errorf("a %s cannot be written to a file; tag the field `weft:\"-\"`, or give its type a serializer", t)
	}
	return err
}

// serializerOf falls back on a type's own text form, such as that of time.Time.
func (s *catalog) serializerOf(t reflect.Type) *backstage.Serializer {
	if given := s.serializers[t]; given != nil {
		return given
	}
	if !hasTextForm(t) {
		return nil
	}
	return &backstage.Serializer{
		Wire: reflect.TypeFor[string](),
		Encode: func(value any) (any, error) {
			own := reflect.New(t)
			own.Elem().Set(reflect.ValueOf(value))
			text, err := own.Interface().(encoding.TextMarshaler).MarshalText()
			return string(text), err
		},
		Decode: func(wire any) (any, error) {
			value := reflect.New(t)
			err := value.Interface().(encoding.TextUnmarshaler).UnmarshalText([]byte(wire.(string)))
			return value.Elem().Interface(), err
		},
	}
}

type textForm interface {
	encoding.TextMarshaler
	encoding.TextUnmarshaler
}

// hasTextForm is false for a struct that embeds such a type, since promoted methods know nothing of its other fields.
func hasTextForm(t reflect.Type) bool {
	form := reflect.TypeFor[textForm]()
	if t.Kind() == reflect.Struct {
		for f := range t.Fields() {
			if f.Anonymous && (f.Type.Implements(form) || reflect.PointerTo(f.Type).Implements(form)) {
				return false
			}
		}
	}
	return reflect.PointerTo(t).Implements(form)
}
