package ui

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/ui/internal/layout"
)

// maxLength is the longest length, in units. A longer one in Go counts as this.
const maxLength = layout.MaxLength

// A Length is a number of units, or a [Percent]. Files hold 120, "50%" or "auto", which is zero.
type Length float32

// Percent returns a part of the room inside a node's parent, less the node's own margin.
func Percent(percent float32) Length { return Length(-percent) }

func (l Length) wire() schema.Value {
	if l < 0 {
		return schema.ValueOf(strconv.FormatFloat(float64(sane(float32(-l))), 'f', -1, 32) + "%")
	}
	return wireNumber(float32(l))
}

func wireNumber(x float32) schema.Value { return schema.ValueOf(widened(sane(x))) }

func lengthOf(v schema.Value) (Length, error) {
	text := strings.TrimSpace(v.Text)
	digits, percent := strings.CutSuffix(text, "%")
	n, err := strconv.ParseFloat(strings.TrimSpace(digits), 32)
	switch {
	case v.Kind == schema.NumberValue:
		n = v.Number
	case strings.EqualFold(text, "auto"):
		return 0, nil
	case err != nil:
		return 0, fmt.Errorf(`%s is not a length; write a number, a percentage such as "50%%", or "auto"`, quoted(v))
	}
	if !(n >= 0 && n <= maxLength) {
		return 0, fmt.Errorf("a length is from 0 to %d, not %v", maxLength, n)
	}
	if percent && n > 0 {
		n = -n
	}
	return Length(n), nil
}

func quoted(v schema.Value) string {
	if v.Kind == schema.TextValue {
		return fmt.Sprintf("%.40q", v.Text)
	}
	return "this " + v.Kind.String()
}

// Edges holds a length in units for each side. Files hold one number, [vertical, horizontal] or [top, right, bottom, left].
type Edges struct{ Top, Right, Bottom, Left float32 }

// All returns edges that are the same on every side.
func All(units float32) Edges { return Edges{units, units, units, units} }

func (e Edges) wire() schema.Value {
	if e == All(e.Top) {
		return wireNumber(e.Top)
	}
	return schema.ValueOf([]any{wireNumber(e.Top), wireNumber(e.Right), wireNumber(e.Bottom), wireNumber(e.Left)})
}

func edgesOf(v schema.Value) (Edges, error) {
	items := []schema.Value{v}
	if v.Kind == schema.ListValue {
		items = v.Items
	}
	wrong := errors.New("write one number, [vertical, horizontal] or [top, right, bottom, left]")
	if len(items) != 1 && len(items) != 2 && len(items) != 4 {
		return Edges{}, wrong
	}
	var sides [4]float32
	for i := range sides {
		item := items[i%len(items)]
		if item.Kind != schema.NumberValue {
			return Edges{}, wrong
		} else if !(math.Abs(item.Number) <= maxLength) {
			return Edges{}, fmt.Errorf("an edge is from -%d to %[1]d, not %v", maxLength, item.Number)
		}
		sides[i] = float32(item.Number)
	}
	return Edges{sides[0], sides[1], sides[2], sides[3]}, nil
}

// Tracks lists a grid's columns or rows, with spaces between. Each is a number of units, "auto" to fit its content, or a
// share of the room that is left, such as "2fr". "3*1fr" is three of one.
type Tracks string

func tracksOf(text string) (Tracks, error) {
	_, err := layout.ParseTracks(text)
	return Tracks(text), err
}

// sane makes a number from Go one that layout can use.
func sane(x float32) float32 { return min(max(finite(x), -maxLength), maxLength) }

func finite(x float32) float32 {
	if x-x != 0 {
		return 0
	}
	return x
}

// widened keeps a float's shortest digits, which a conversion would not.
func widened(x float32) float64 {
	shortest, _ := strconv.ParseFloat(strconv.FormatFloat(float64(x), 'g', -1, 32), 64)
	return shortest
}
