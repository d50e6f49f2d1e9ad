package native

import (
	"math"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/graph/internal/data"
	"github.com/weft-engine/weft/packages/script"
)

// A Vector is a property of two numbers.
type Vector struct {
	X float64 `doc:"To the right."`
	Y float64 `doc:"Up."`
}

// Plain is what [Value] takes. Integers are there for the sake of untyped constants.
type Plain interface {
	float64 | int | bool | string | archetypes.Entity | []archetypes.Entity | script.Value
}

// Value returns a value of any type. It allocates only for a list of entities.
func Value[V Plain](of V) (v script.Value) {
	switch of := any(&of).(type) {
	case *float64:
		v.Kind, v.Number = schema.NumberValue, *of
	case *int:
		v.Kind, v.Number = schema.NumberValue, float64(*of)
	case *bool:
		v.Kind, v.Number = schema.BoolValue, data.Truth(*of)
	case *string:
		v.Kind, v.Text = schema.TextValue, *of
	case *archetypes.Entity:
		v.Kind, v.Entity = schema.EntityValue, *of
	case *script.Value:
		v = *of
	case *[]archetypes.Entity:
		v.Kind = schema.ListValue
		for _, e := range *of {
			v.Items = append(v.Items, script.Value{Kind: schema.EntityValue, Entity: e})
		}
	}
	return v
}

// Named returns a member of a table, or an argument of a command.
func Named[V Plain](name string, of V) script.Value {
	v := Value(of)
	v.Key = name
	return v
}

// Table returns a table of members, which are in the order of their names.
func Table(members ...script.Value) script.Value {
	return script.Value{Kind: schema.TableValue, Items: members}
}

// List returns a list.
func List(items ...script.Value) script.Value {
	return script.Value{Kind: schema.ListValue, Items: items}
}

// Member returns a table's member, or nothing.
func Member(table script.Value, name string) script.Value { return Named("", table.Member(name)) }

// Item returns a list's item, counting from zero, or nothing.
func Item(list script.Value, index float64) script.Value { return data.Item(list, index) }

// Append returns a copy of a list, with one more item.
func Append(list, item script.Value) script.Value {
	return List(append(slices.Clip(list.Items), item)...)
}

// Equal compares values at any depth.
func Equal(a, b script.Value) bool { return data.Equal(a, b) }

// Join returns the text of some values, with nothing between.
func Join(parts ...script.Value) string { return join(parts, "") }

func join(parts []script.Value, between string) string {
	var text []byte
	for i, part := range parts {
		if i > 0 {
			text = append(text, between...)
		}
		text = data.AppendText(text, part)
	}
	return string(text)
}

func (s *Step) convert(v script.Value, kind schema.ValueKind) script.Value {
	v, err := data.Convert(v, kind, s.entityOf)
	s.report(err)
	return v
}

// entityOf undoes script.Number, for an entity in the data of a message from Lua or JavaScript.
func (s *Step) entityOf(number float64) archetypes.Entity {
	if !(number >= 1 && number < 1<<53) {
		return 0
	}
	e := archetypes.Entity(number) &^ (1 << 31)
	if latest := s.world.HandleAt(e.Index()); script.Number(latest) == number {
		return latest
	}
	return e
}

// Number returns a value as a number. Nothing is zero, as is a value of another type, which is reported.
func (s *Step) Number(v script.Value) float64 { return s.convert(v, schema.NumberValue).Number }

// Bool is [Step.Number] for a boolean.
func (s *Step) Bool(v script.Value) bool { return s.convert(v, schema.BoolValue).Number != 0 }

// Text is [Step.Number] for a string.
func (s *Step) Text(v script.Value) string { return s.convert(v, schema.TextValue).Text }

// Entity is [Step.Number] for an entity.
func (s *Step) Entity(v script.Value) archetypes.Entity {
	return s.convert(v, schema.EntityValue).Entity
}

// Choose returns yes or no.
func Choose[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}

// Mod returns a remainder with the sign of b.
func Mod(a, b float64) float64 { return data.Mod(a, b) }

// Sum adds to a number within bounds. Infinities that cancel leave it as it was.
func Sum(old, amount, least, most float64) float64 {
	if n := old + amount; !math.IsNaN(n) {
		return min(max(n, least), most)
	}
	return old
}

// Math returns the function of script.MathFunctions with a name, and panics if there is none.
func Math(name string) func(a, b, c float64) float64 {
	all := script.MathFunctions()
	return all[slices.IndexFunc(all, func(m script.MathFunction) bool { return m.Name == name })].Do
}

// Math1 is [Math] for a function of one number.
func Math1(name string) func(float64) float64 {
	do := Math(name)
	return func(a float64) float64 { return do(a, 0, 0) }
}

// Math2 is [Math] for a function of two.
func Math2(name string) func(a, b float64) float64 {
	do := Math(name)
	return func(a, b float64) float64 { return do(a, b, 0) }
}
