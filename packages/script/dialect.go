package script

import (
	"errors"

	"github.com/weft-engine/weft/core/schema"
)

// valueDialect is the [Dialect] of a language whose values are [Value]s. It has no rows or columns.
type valueDialect struct{}

// Scalar implements [Dialect].
func (valueDialect) Scalar(kind schema.ValueKind, number float64, text string) Value {
	return Value{Kind: kind, Number: number, Text: text}
}

// List implements [Dialect].
func (valueDialect) List(items []Value) Value {
	return Value{Kind: schema.ListValue, Items: append([]Value(nil), items...)}
}

// Table implements [Dialect].
func (d valueDialect) Table(keys []string, values []Value) Value {
	v := d.List(values)
	for i, key := range keys {
		v.Items[i].Key = key
	}
	v.Kind = schema.TableValue
	v.Sort()
	return v
}

// Object implements [Dialect]. It gives nothing.
func (valueDialect) Object(any) Value { return Value{} }

// Inspect implements [Dialect].
func (valueDialect) Inspect(v Value) (Inspected, error) {
	switch {
	case v.Kind > schema.TableValue:
		return Inspected{}, errors.New("a value of no known kind")
	case v.Kind != schema.EntityValue:
		return Inspected{Kind: v.Kind, Number: v.Number, Text: v.Text}, nil
	case v.Entity == 0:
		return Inspected{}, nil
	}
	return Inspected{Kind: schema.NumberValue, Number: Number(v.Entity)}, nil
}

// Members implements [Dialect].
func (valueDialect) Members(into []Member[Value], v Value) ([]Member[Value], error) {
	for _, item := range v.Items {
		into = append(into, Member[Value]{item.Key, item})
	}
	return into, nil
}
