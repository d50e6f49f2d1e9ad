package tween

import (
	"errors"
	"fmt"
	"math"
	"math/bits"
	"slices"
	"strings"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/tween/field"
)

// A Value is one end of a tween. Files and scripts write it as a number, {"x": 1, "y": 2} or just one of those, "#rrggbb",
// or a list of up to four numbers. The zero Value is none.
type Value struct {
	numbers field.Numbers
	shape   shape
	mask    field.Mask
}

type shape uint8

const (
	none shape = iota
	number
	vector
	color
	list
)

func (s shape) String() string {
	return [...]string{"nothing", "a number", "a vector", "a colour", "a list"}[min(s, list)]
}

// keys has a letter for the name of each lane.
func (s shape) keys() string {
	if s == color {
		return "rgba"
	}
	return "xy"
}

// Number returns the value for a field that is a number. For a vector, it stands for both x and y.
func Number(n float64) Value { return Value{field.Numbers{n}, number, 1} }

// Vector returns the value for a field that has an x and a y.
func Vector(x, y float32) Value { return Value{field.Numbers{float64(x), float64(y)}, vector, 3} }

// Color returns the value for a colour. Colours are mixed in linear light.
func Color(c core.Color) Value {
	return Value{field.Numbers{float64(c.R), float64(c.G), float64(c.B), float64(c.A)}, color, 15}
}

// List returns the value for any field that is made of so many numbers, in their order. It panics unless there are one to four.
func List(numbers ...float64) Value {
	v := Value{shape: list}
	if copy(v.numbers[:], numbers) != len(numbers) || len(numbers) == 0 {
		panic("tween.List takes one to four numbers")
	}
	v.mask = 1<<len(numbers) - 1
	return v
}

func (v Value) wire() schema.Value {
	switch v.shape {
	case none:
		return schema.Value{}
	case number:
		return schema.ValueOf(v.numbers[0])
	case color:
		n := v.numbers
		text := core.Color{R: float32(n[0]), G: float32(n[1]), B: float32(n[2]), A: float32(n[3])}.String()
		if back, _ := core.ParseColor(text); Color(back) == v {
			return schema.ValueOf(text)
		}
	}
	items, table := []any{}, map[string]any{}
	for i, n := range v.numbers {
		if v.mask>>i&1 != 0 {
			if items = append(items, n); v.shape != list {
				table[v.shape.keys()[i:i+1]] = n
			}
		}
	}
	if v.shape == list {
		return schema.ValueOf(items)
	}
	return schema.ValueOf(table)
}

var errValue = errors.New(`expected a number, {"x": 1, "y": 2}, a colour, or a list of one to four numbers`)

func valueFrom(wire schema.Value) (v Value, err error) {
	switch wire.Kind {
	case schema.NoValue:
		return v, nil
	case schema.NumberValue:
		return Number(wire.Number), nil
	case schema.TextValue:
		c, err := core.ParseColor(wire.Text)
		return Color(c), err
	}
	if len(wire.Items) == 0 || len(wire.Items) > len(v.numbers) {
		return v, errValue
	}
	if v.shape = list; wire.Kind == schema.TableValue {
		if v.shape = vector; strings.ContainsAny(wire.Items[0].Key, "rgbaRGBA") {
			v.shape = color
		}
	}
	for i, item := range wire.Items {
		if v.shape != list {
			if i = strings.Index(v.shape.keys(), strings.ToLower(item.Key)); len(item.Key) != 1 {
				i = -1
			}
		}
		if i < 0 || item.Kind != schema.NumberValue {
			return Value{}, errValue
		}
		v.numbers[i], v.mask = item.Number, v.mask|1<<i
	}
	return v, nil
}

// fit checks a value against a field, and spreads a number over a vector.
func (v *Value) fit(f *field.Field) error {
	isVector := slices.Equal(f.Lanes, []string{"x", "y"})
	fits := true
	switch v.shape {
	case number:
		if fits = isVector || len(f.Lanes) == 1; isVector {
			*v = Value{field.Numbers{v.numbers[0], v.numbers[0]}, vector, 3}
		}
	case vector:
		fits = isVector
	case color:
		fits = f.IsColor()
	case list:
		fits = bits.OnesCount8(uint8(v.mask)) == len(f.Lanes)
	}
	switch {
	case fits:
	case f.IsColor():
		return fmt.Errorf("it is a colour, and the tween gives %s; for the alpha alone, end the path with the colour's .a", v.shape)
	case len(f.Lanes) == 1:
		return fmt.Errorf("it is a number, and the tween gives %s", v.shape)
	default:
		return fmt.Errorf("it has the numbers %s, and the tween gives %s that does not fit", strings.Join(f.Lanes, ", "), v.shape)
	}
	for _, n := range v.numbers {
		if math.IsNaN(n) || math.IsInf(n, 0) {
			return fmt.Errorf("the tween gives %v", n)
		}
	}
	return nil
}
