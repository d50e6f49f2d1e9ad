package graph

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/packages/material/internal/userwgsl"
)

// A value is a WGSL expression that needs no brackets around it.
type value struct {
	code string
	// size is how many numbers it has, from 1 to 4. The zero value is none.
	size int
	// constant is set for a literal.
	constant bool
}

func typeOf(size int) userwgsl.Type {
	return []userwgsl.Type{userwgsl.Number, userwgsl.Vec2, userwgsl.Vec3, userwgsl.Vec4}[size-1]
}

// literal reads a number, a list of numbers or a colour.
func literal(v document.Value) (numbers []float32, err error) {
	switch {
	case v.Kind() == document.Number:
		n, err := strconv.ParseFloat(v.Text(), 32)
		if err != nil {
			return nil, fmt.Errorf("%.40s is too large", v.Text())
		}
		return []float32{float32(n)}, nil
	case v.Kind() == document.String && strings.HasPrefix(strings.TrimSpace(v.Text()), "#"):
		c, err := core.ParseColor(v.Text())
		return []float32{c.R, c.G, c.B, c.A}, err
	case v.Kind() == document.List && v.Len() >= 2 && v.Len() <= 4:
		for _, item := range v.Items() {
			if item.Kind() != document.Number {
				return nil, fmt.Errorf("a list holds only numbers, not %s; a vec2, vec3 or vec4 node joins other values", item)
			}
			n, err := literal(item)
			if err != nil {
				return nil, err
			}
			numbers = append(numbers, n...)
		}
		return numbers, nil
	}
	return nil, fmt.Errorf("expected a number, a list of 2 to 4 numbers or a #colour, not %s", v)
}

func constant(numbers ...float32) value {
	var parts []string
	for _, n := range numbers {
		text := strconv.FormatFloat(float64(min(max(n, -3.4e38), 3.4e38)), 'g', -1, 32)
		if !strings.ContainsAny(text, ".e") {
			text += ".0"
		}
		parts = append(parts, text)
	}
	code := strings.Join(parts, ", ")
	if len(numbers) > 1 {
		code = typeOf(len(numbers)).WGSL() + "(" + code + ")"
	} else if code[0] == '-' {
		code = "(" + code + ")"
	}
	return value{code, len(numbers), true}
}

// as converts a value: a number fills any vector, and a vec4 drops its last part to be a vec3.
func (v value) as(size int) (value, error) {
	switch {
	case v.size == size:
	case v.size == 1:
		v.code = typeOf(size).WGSL() + "(" + v.code + ")"
	case v.size == 4 && size == 3:
		v.code += ".xyz"
	case v.size > size:
		return v, fmt.Errorf("expected a %s, not a %s; pick parts with .%s", typeOf(size), typeOf(v.size), "xyzw"[:size])
	default:
		return v, fmt.Errorf("expected a %s, not a %s", typeOf(size), typeOf(v.size))
	}
	v.size = size
	return v, nil
}

// pick returns the parts of a value that letters such as "xy" or "rgb" name.
func (v value) pick(letters string) (value, error) {
	var parts []byte
	for _, letter := range fold(letters) {
		i := strings.IndexRune("xyzwrgba", letter)
		if i < 0 || len(parts) == 4 {
			parts = nil
			break
		}
		if i%4 >= v.size {
			return v, fmt.Errorf("a %s has no part %c", typeOf(v.size), letter)
		}
		parts = append(parts, "xyzw"[i%4])
	}
	if parts == nil {
		return v, fmt.Errorf("after the dot come 1 to 4 of the letters xyzw or rgba, not %.40q", letters)
	}
	if v.size == 1 {
		return v.as(len(parts))
	}
	return value{v.code + "." + string(parts), len(parts), v.constant}, nil
}
