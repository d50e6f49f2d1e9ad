package schema

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// A FieldError says where in a value something is wrong.
type FieldError struct {
	// Path holds field names, keys and list positions, outermost first.
	Path []string
	Err  error
}

func (e *FieldError) Error() string {
	const shown = 12
	if len(e.Path) > shown {
		return strings.Join(e.Path[:shown], ".") + "…: " + e.Err.Error()
	}
	return strings.Join(e.Path, ".") + ": " + e.Err.Error()
}

// Unwrap returns the cause.
func (e *FieldError) Unwrap() error { return e.Err }

func within(name string, err error) error {
	if err == nil {
		return nil
	}
	var inner *FieldError
	if errors.As(err, &inner) {
		return &FieldError{append([]string{name}, inner.Path...), inner.Err}
	}
	return &FieldError{[]string{name}, err}
}

// Assign stores data in the addressable value into, whose type t describes. Data is what a script or encoding/json
// gives: nil, a bool, any number, a [json.Number], a string, a []any or a map[string]any; or a value of the very type that is wanted.
// Fields that data leaves out keep their values. Names of fields and enums match in any letter case.
// After an error, into may be partly written.
func (t *Type) Assign(into reflect.Value, data any) error { return t.assign(into, data, 0) }

func (t *Type) assign(into reflect.Value, data any, depth int) error {
	if depth >= MaxDepth {
		return errTooDeep
	}
	if reflect.TypeOf(data) == t.Go {
		into.Set(reflect.ValueOf(data))
		return nil
	}
	if data == nil && t.Asset != nil {
		data = ""
	}
	if t.serializer != nil {
		return t.throughWire(into, func(wire reflect.Value) error { return t.wire.assign(wire, data, depth+1) })
	}
	if t.Kind == Any {
		v, err := valueOf(data, depth)
		setValue(into, v)
		return err
	}
	if data == nil && (t.Kind == Entity || t.Kind == Optional) {
		into.SetZero()
		return nil
	}
	if number, ok := data.(json.Number); ok && t.Kind != Optional {
		var err error
		if data, err = t.parseNumber(number); err != nil {
			return err
		}
	}
	given := reflect.ValueOf(data)
	list, isList := data.([]any)
	object, isObject := data.(map[string]any)
	switch isText := given.Kind() == reflect.String; {
	case t.Kind == Bool && given.Kind() == reflect.Bool:
		into.SetBool(given.Bool())
	case t.Kind == String && isText:
		into.SetString(given.String())
	case t.Kind == Enum && isText:
		return t.assignName(into, given.String())
	case t.Kind == Float && isText:
		return assignSpecial(into, given.String())
	case t.Kind == Enum && isNumber(given) && !(asFloat(given) >= 0 && asFloat(given) < float64(len(t.Values))):
		return fmt.Errorf("%v is not one of %s", given, t.choices())
	case (t.Kind == Int || t.Kind == Enum || t.Kind == Entity || t.Kind == Float) && isNumber(given):
		return assignNumber(into, given)
	case t.Kind == Struct && isObject:
		return t.assignFields(into, object, depth)
	case t.Kind == Map && isObject:
		return t.assignEntries(into, object, depth)
	case t.Kind == List && isList:
		return t.assignList(into, list, depth)
	case t.Kind == Optional:
		return t.Elem.assign(t.ownTarget(into), data, depth+1)
	default:
		return fmt.Errorf("expected %s, not %s", wanted(t.Kind), found(data))
	}
	return nil
}

// ownTarget points a pointer at a copy of its target, which may be shared with a default, and returns that copy.
func (t *Type) ownTarget(pointer reflect.Value) reflect.Value {
	own := reflect.New(t.Elem.Go)
	if !pointer.IsNil() {
		own.Elem().Set(pointer.Elem())
	}
	pointer.Set(own)
	return own.Elem()
}

// parseNumber keeps every digit that the type can hold, which a float64 on the way would not.
func (t *Type) parseNumber(number json.Number) (any, error) {
	text, bits := number.String(), 64
	if t.Kind == Float {
		bits = t.Go.Bits()
	} else if n, err := strconv.ParseInt(text, 10, 64); err == nil {
		return n, nil
	} else if n, err := strconv.ParseUint(text, 10, 64); err == nil {
		return n, nil
	}
	f, err := strconv.ParseFloat(text, bits)
	if errors.Is(err, strconv.ErrRange) {
		return nil, fmt.Errorf("%.40s is too large", text)
	} else if err != nil {
		return nil, fmt.Errorf("%.40q is not a number", text)
	}
	return f, nil
}

func wanted(k Kind) string {
	return map[Kind]string{
		Bool: "true or false", Int: "a whole number", Float: "a number", String: "text", Enum: "a name",
		Entity: "an entity", Struct: "an object", Map: "an object", List: "a list",
	}[k]
}

func found(data any) string {
	switch data := data.(type) {
	case nil:
		return "null"
	case string:
		return fmt.Sprintf("the text %.40q", data)
	case []any:
		return "a list"
	case map[string]any:
		return "an object"
	}
	if v := reflect.ValueOf(data); v.Kind() != reflect.Bool && !isNumber(v) {
		return fmt.Sprintf("a %T", data) // Its contents might be endless.
	}
	return fmt.Sprintf("%.40s", fmt.Sprint(data))
}

// throughWire lets fill change the value that stands in for into.
func (t *Type) throughWire(into reflect.Value, fill func(wire reflect.Value) error) error {
	wire := reflect.New(t.wire.Go).Elem()
	// Only these can be given in part.
	if t.Kind == Struct || t.Kind == List || t.Kind == Optional {
		if current, err := t.serializer.Encode(into.Interface()); err == nil {
			wire.Set(reflect.ValueOf(current))
		}
	}
	if err := fill(wire); err != nil {
		return err
	}
	value, err := t.serializer.Decode(wire.Interface())
	switch {
	case err != nil:
	case value == nil:
		into.SetZero()
	default:
		into.Set(reflect.ValueOf(value))
	}
	return err
}

func (t *Type) choices() string {
	const shown = 12
	if len(t.Values) > shown {
		return fmt.Sprintf("%s and %d more", strings.Join(t.Values[:shown], ", "), len(t.Values)-shown)
	}
	return strings.Join(t.Values, ", ")
}

func (t *Type) assignName(into reflect.Value, name string) error {
	i := slices.Index(t.Values, name)
	if i < 0 {
		i = slices.IndexFunc(t.Values, func(known string) bool { return strings.EqualFold(known, name) })
	}
	if i < 0 {
		return fmt.Errorf("%.40q is not one of %s%s", name, t.choices(), Suggest(name, t.Values))
	}
	return assignNumber(into, reflect.ValueOf(i))
}

func assignSpecial(into reflect.Value, text string) error {
	f, ok := map[string]float64{"NaN": math.NaN(), "Infinity": math.Inf(1), "-Infinity": math.Inf(-1)}[text]
	if !ok {
		return fmt.Errorf("expected a number, not %s", found(text))
	}
	into.SetFloat(f)
	return nil
}

func isNumber(v reflect.Value) bool {
	return v.IsValid() && (v.CanInt() || v.CanUint() || v.CanFloat())
}

func asFloat(v reflect.Value) float64 {
	switch {
	case v.CanInt():
		return float64(v.Int())
	case v.CanUint():
		return float64(v.Uint())
	}
	return v.Float()
}

func assignNumber(into, given reflect.Value) error {
	f := asFloat(given)
	if into.CanFloat() {
		// The shortest text of the largest float32 is a little above it, and rounds back down.
		const roundsToInfinity = 0x1.ffffffp127
		if into.Kind() == reflect.Float32 && math.Abs(f) >= roundsToInfinity && !math.IsInf(f, 0) {
			return fmt.Errorf("%v is too large", given)
		}
		into.SetFloat(f)
		return nil
	}
	if f != math.Trunc(f) {
		return fmt.Errorf("expected a whole number, not %v", given)
	}
	// Decimal text is the one form in which every integer and every whole float is exact.
	var text string
	switch {
	case given.CanInt():
		text = strconv.FormatInt(given.Int(), 10)
	case given.CanUint():
		text = strconv.FormatUint(given.Uint(), 10)
	default:
		text = strconv.FormatFloat(f+0, 'f', 0, 64)
	}
	if n, err := strconv.ParseInt(text, 10, into.Type().Bits()); into.CanInt() && err == nil {
		into.SetInt(n)
	} else if n, err := strconv.ParseUint(text, 10, into.Type().Bits()); into.CanUint() && err == nil {
		into.SetUint(n)
	} else {
		return fmt.Errorf("%v does not fit in %s", given, into.Kind())
	}
	return nil
}

func (t *Type) assignFields(into reflect.Value, object map[string]any, depth int) error {
	for _, name := range slices.Sorted(maps.Keys(object)) {
		f := t.Field(name)
		if f == nil {
			return t.unknownField(name)
		}
		value := into.FieldByIndex(f.Index)
		err := f.Type.assign(value, object[name], depth+1)
		if err == nil {
			err = f.checkRange(value)
		}
		if err != nil {
			return within(f.Name, err)
		}
	}
	return nil
}

func (t *Type) unknownField(name string) error {
	var names []string
	for _, known := range t.Fields {
		names = append(names, known.Name)
	}
	return fmt.Errorf("unknown field %.60q%s", name, Suggest(name, names))
}

// Assign is [Type.Assign] for the value of one field, which must be within its bounds.
func (f *Field) Assign(into reflect.Value, data any) error {
	if err := f.Type.Assign(into, data); err != nil {
		return err
	}
	return f.checkRange(into)
}

func (f *Field) checkRange(value reflect.Value) error {
	if math.IsInf(f.Min, -1) && math.IsInf(f.Max, 1) {
		return nil
	}
	if f.Type.optionalNumber() {
		if value = value.Elem(); !value.IsValid() {
			return nil
		}
	}
	for t := f.Type; t.serializer != nil && t.numeric(); t = t.wire {
		wire, err := t.serializer.Encode(value.Interface())
		if err != nil {
			return err
		}
		value = reflect.ValueOf(wire)
	}
	n, lo, hi := asFloat(value), f.Min, f.Max
	if value.Kind() == reflect.Float32 {
		// Otherwise 0.1 would be above max=0.1.
		lo, hi = float64(float32(lo)), float64(float32(hi))
	}
	switch {
	case n < lo:
		return fmt.Errorf("%v is below the minimum, %v", value, f.Min)
	case n > hi:
		return fmt.Errorf("%v is above the maximum, %v", value, f.Max)
	case math.IsNaN(n):
		return errors.New("NaN is out of range")
	}
	return nil
}

func (t *Type) assignEntries(into reflect.Value, object map[string]any, depth int) error {
	into.Set(reflect.MakeMapWithSize(t.Go, len(object)))
	for _, key := range slices.Sorted(maps.Keys(object)) {
		value := reflect.New(t.Elem.Go).Elem()
		if err := t.Elem.assign(value, object[key], depth+1); err != nil {
			return within(key, err)
		}
		into.SetMapIndex(reflect.ValueOf(key).Convert(t.Go.Key()), value)
	}
	return nil
}

// resize gives a slice n new elements, and checks that an array has n.
func (t *Type) resize(list reflect.Value, n int) error {
	if t.Go.Kind() == reflect.Slice {
		list.Set(reflect.MakeSlice(t.Go, n, n))
	} else if n != list.Len() {
		return fmt.Errorf("expected a list of %d, not of %d", list.Len(), n)
	}
	return nil
}

func (t *Type) assignList(into reflect.Value, list []any, depth int) error {
	if err := t.resize(into, len(list)); err != nil {
		return err
	}
	for i, item := range list {
		if err := t.Elem.assign(into.Index(i), item, depth+1); err != nil {
			return within(strconv.Itoa(i), err)
		}
	}
	return nil
}
