package ease

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/schema"
)

// Names returns the name of each kind, in their order.
func (Kind) Names() []string {
	names := []string{"linear", "step", "bezier"}
	for _, family := range []string{"Quad", "Cubic", "Quart", "Quint", "Sine", "Expo", "Circ", "Back", "Elastic", "Bounce"} {
		names = append(names, "in"+family, "out"+family, "inOut"+family)
	}
	return names
}

// Parse reads a kind's name, such as "outQuad" or "ease-out-quad", in any letter case; one of CSS's "ease", "ease-in",
// "ease-out" and "ease-in-out"; or "cubic-bezier(x1, y1, x2, y2)". No text is linear.
func Parse(text string) (Curve, error) {
	head, points, hasPoints := strings.Cut(text, "(")
	name := strings.ToLower(strings.NewReplacer("-", "", "_", "", " ", "").Replace(head))
	if name == "bezier" || name == "cubicbezier" {
		return parseBezier(text, points)
	}
	if !hasPoints {
		switch name {
		case "":
			return Curve{}, nil
		case "ease":
			return CubicBezier(0.25, 0.1, 0.25, 1), nil
		case "easein":
			return CubicBezier(0.42, 0, 1, 1), nil
		case "easeout":
			return CubicBezier(0, 0, 0.58, 1), nil
		case "easeinout":
			return CubicBezier(0.42, 0, 0.58, 1), nil
		}
		for kind, known := range Linear.Names() {
			if strings.EqualFold(known, strings.TrimPrefix(name, "ease")) && Kind(kind) != Bezier {
				return Kind(kind).Curve(), nil
			}
		}
	}
	return Curve{}, fmt.Errorf("unknown easing %.60q%s", text, schema.Suggest(text, Linear.Names()))
}

func parseBezier(text, points string) (Curve, error) {
	points, ok := strings.CutSuffix(strings.TrimSpace(points), ")")
	parts := strings.SplitN(points, ",", 5)
	var p [4]float32
	ok = ok && len(parts) == len(p)
	for i := 0; ok && i < len(p); i++ {
		n, err := strconv.ParseFloat(strings.TrimSpace(parts[i]), 32)
		p[i] = float32(n)
		ok = err == nil && fmath.Finite(p[i]) && (i%2 == 1 || n >= 0 && n <= 1)
	}
	if !ok {
		return Curve{}, fmt.Errorf("%.60q is not an easing; write cubic-bezier(x1, y1, x2, y2), with each x from 0 to 1", text)
	}
	return CubicBezier(p[0], p[1], p[2], p[3]), nil
}

// String returns the text that [Parse] reads.
func (c Curve) String() string {
	switch {
	case c.Kind == Bezier:
		return fmt.Sprintf("cubic-bezier(%v, %v, %v, %v)", fmath.Clamp(c.X1, 0, 1), c.Y1, fmath.Clamp(c.X2, 0, 1), c.Y2)
	case c.Kind >= kinds:
		return "linear"
	}
	return c.Kind.Names()[c.Kind]
}

// MarshalText implements [encoding.TextMarshaler].
func (c Curve) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler] with [Parse].
func (c *Curve) UnmarshalText(text []byte) (err error) {
	*c, err = Parse(string(text))
	return err
}
