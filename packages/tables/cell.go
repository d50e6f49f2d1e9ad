package tables

import (
	"encoding/json"
	"math"
	"reflect"
	"strconv"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/schema"
)

// A Cell is one value of a row. A method that does not suit its kind returns zero, as all do for a blank cell.
type Cell struct {
	typ *schema.Type
	// value is not valid in a blank cell.
	value reflect.Value
}

// inside looks through optional values.
func (c Cell) inside() Cell {
	for c.typ != nil && c.typ.Kind == schema.Optional && !c.typ.Serialized() {
		if c.typ = c.typ.Elem; c.value.IsValid() {
			c.value = c.value.Elem()
		}
	}
	return c
}

// part returns the zero Cell for a name that no such value could have.
func (c Cell) part(name string) (part Cell) {
	switch t := c.typ; {
	case t.Serialized():
	case t.Kind == schema.Struct:
		if f := t.Field(name); f != nil {
			if part.typ = f.Type; !c.Blank() {
				part.value = c.value.FieldByIndex(f.Index)
			}
		}
	case t.Kind == schema.List:
		if i, err := strconv.Atoi(name); err == nil && i >= 0 {
			if part.typ = t.Elem; i < c.Len() {
				part.value = c.value.Index(i)
			}
		}
	case t.Kind == schema.Map:
		if part.typ = t.Elem; !c.Blank() {
			part.value = c.value.MapIndex(reflect.ValueOf(name).Convert(t.Go.Key()))
		}
	}
	return part.inside()
}

// Kind returns the kind of value that the column holds, as files write it.
func (c Cell) Kind() schema.Kind {
	if c.typ == nil {
		return ""
	}
	return c.typ.Kind
}

// Blank reports whether the cell is an optional value that is not given, or an item that its list or map lacks.
func (c Cell) Blank() bool { return !c.value.IsValid() }

// Number returns a number, or the position of an enum's name.
func (c Cell) Number() float64 {
	switch {
	case c.Blank() || !isNumeric(c.typ) && c.typ.Kind != schema.Enum:
		return 0
	case c.typ.Serialized():
		number, _ := strconv.ParseFloat(c.Text(), 64) // An enum that stands in for another type gives zero.
		return number
	case c.value.CanInt():
		return float64(c.value.Int())
	case c.value.CanUint():
		return float64(c.value.Uint())
	}
	return c.value.Float()
}

// Int is [Cell.Number] without its fraction. It is exact for every whole number.
func (c Cell) Int() int64 {
	if c.Kind() == schema.Int && c.value.CanInt() && !c.typ.Serialized() {
		return c.value.Int()
	}
	// Processors disagree on what a conversion that overflows gives.
	const largest = 1<<63 - 1024
	if n := c.Number(); !math.IsNaN(n) {
		return int64(min(max(n, -largest), largest))
	}
	return 0
}

// Bool returns true or false.
func (c Cell) Bool() bool {
	if c.Kind() == schema.Bool && c.typ.Serialized() {
		return c.Text() == "true"
	}
	return c.value.Kind() == reflect.Bool && c.value.Bool()
}

// Color returns a colour.
func (c Cell) Color() (color core.Color) {
	if !c.Blank() {
		color, _ = reflect.TypeAssert[core.Color](c.value)
	}
	return color
}

// Len returns the length of a list or a map.
func (c Cell) Len() int {
	if c.Blank() || c.typ.Elem == nil || c.typ.Serialized() {
		return 0
	}
	return c.value.Len()
}

// Text returns text, an enum's name, a row's key or an asset's path. Any other value comes as JSON, which allocates.
func (c Cell) Text() string {
	switch {
	case c.Blank():
		return ""
	case c.typ.Serialized():
	case c.typ.Kind == schema.String:
		return c.value.String()
	case c.typ.Kind == schema.Enum && c.Int() >= 0 && c.Int() < int64(len(c.typ.Values)):
		return c.typ.Values[c.Int()]
	}
	var w schema.Writer
	var text string
	if w.Value(c.typ, c.value) != nil {
		return ""
	} else if w.Bytes[0] == '"' && json.Unmarshal(w.Bytes, &text) == nil {
		return text
	}
	return string(w.Bytes)
}
