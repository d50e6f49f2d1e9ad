package particles

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"

	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/render"
)

// largest bounds each number whose tag does not, so that no sum of them overflows.
const largest = 1e6

// check returns the first thing that is wrong with an effect, or nil. A value made in Go has met no tag, so it checks those too.
func (e *Effect) check(described *schema.Type) *schema.FieldError {
	if err := checkNumbers(described, reflect.ValueOf(e).Elem(), &schema.Field{Min: -largest, Max: largest}); err != nil {
		return err
	}
	switch cells := max(e.Sheet.Columns, 1) * max(e.Sheet.Rows, 1); {
	case len(e.Bursts) > MaxBursts:
		return fault([]string{"bursts"}, "there are %d, and the limit is %d", len(e.Bursts), MaxBursts)
	case e.Loop && e.Duration == 0:
		return fault([]string{"loop"}, "a loop needs a duration")
	case e.Lifetime.Min < 0 || e.Lifetime.span().Max > MaxLifetime:
		return fault([]string{"lifetime"}, "it must be from 0 to %d seconds", MaxLifetime)
	case e.Size.Min < 0:
		return fault([]string{"size"}, "it cannot be negative")
	case e.InnerRadius > e.Radius:
		return fault([]string{"innerRadius"}, "%v is more than the radius, %v", e.InnerRadius, e.Radius)
	case e.Shape == View && e.Space == Local:
		return fault([]string{"space"}, `the shape "view" is always in world space`)
	case e.Sheet.Frames > cells:
		return fault([]string{"sheet", "frames"}, "%d is more than the sheet's %d cells", e.Sheet.Frames, cells)
	}
	for i, b := range e.Bursts {
		if e.Duration > 0 && b.At > e.Duration {
			return fault([]string{"bursts", strconv.Itoa(i), "at"}, "%v is after the end of the cycle, %v", b.At, e.Duration)
		}
	}
	for _, f := range described.Fields {
		if err := checkOrder(f.Name, reflect.ValueOf(e).Elem().FieldByIndex(f.Index).Interface()); err != nil {
			return err
		}
	}
	return nil
}

func fault(path []string, format string, args ...any) *schema.FieldError {
	return &schema.FieldError{Path: path, Err: fmt.Errorf(format, args...)}
}

func checkOrder(name string, field any) *schema.FieldError {
	var times []float32
	switch v := field.(type) {
	case Range:
		if v.Max < v.Min && v.Max != 0 {
			return fault([]string{name}, "the max, %v, is below the min, %v", v.Max, v.Min)
		}
	case []render.Color:
		times = make([]float32, len(v))
	case []Key:
		for _, key := range v {
			times = append(times, key.At)
		}
	case []ColorKey:
		for _, key := range v {
			times = append(times, key.At)
		}
	}
	if len(times) > MaxKeys {
		return fault([]string{name}, "there are %d, and the limit is %d", len(times), MaxKeys)
	}
	for i := 1; i < len(times); i++ {
		if times[i] < times[i-1] {
			return fault([]string{name, strconv.Itoa(i), "at"}, "%v is earlier than the key before it", times[i])
		}
	}
	return nil
}

func checkNumbers(t *schema.Type, v reflect.Value, of *schema.Field) *schema.FieldError {
	inside := func(name string, err *schema.FieldError) *schema.FieldError {
		err.Path = slices.Insert(err.Path, 0, name)
		return err
	}
	switch {
	case t.Go == reflect.TypeFor[render.Color]():
		if c := v.Interface().(render.Color); !(min(c.R, c.G, c.B, c.A) >= 0 && max(c.R, c.G, c.B, c.A) <= largest) {
			return fault(nil, "%v is not a colour", [4]float32{c.R, c.G, c.B, c.A})
		}
	case t.Serialized():
	case t.Kind == schema.Struct:
		for i := range t.Fields {
			f := &t.Fields[i]
			if err := checkNumbers(f.Type, v.FieldByIndex(f.Index), f); err != nil {
				return inside(f.Name, err)
			}
		}
	case t.Kind == schema.List:
		for i := range v.Len() {
			if err := checkNumbers(t.Elem, v.Index(i), of); err != nil {
				return inside(strconv.Itoa(i), err)
			}
		}
	case t.Kind == schema.Enum && v.Uint() >= uint64(len(t.Values)):
		return fault(nil, "%d stands for none of %q", v.Uint(), t.Values)
	case t.Kind == schema.Float || t.Kind == schema.Int:
		n, low, high := v.Convert(reflect.TypeFor[float64]()).Float(), max(of.Min, -largest), of.Max
		if math.IsInf(high, 1) {
			high = largest
		}
		if !(n >= low && n <= high) {
			return fault(nil, "%v is not from %.0f to %.0f", v, low, high)
		}
	}
	return nil
}
