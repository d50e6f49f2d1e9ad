package core

import (
	"encoding/hex"
	"fmt"
	"strings"

	"github.com/weft-engine/weft/core/fmath"
)

// A Color is linear light with straight alpha, each normally from 0 to 1. Files hold it as sRGB hex.
// The zero Color is transparent.
type Color struct{ R, G, B, A float32 }

// RGB returns the opaque colour with the given sRGB values, as a paint program shows them.
func RGB(r, g, b uint8) Color { return Color{linear(r), linear(g), linear(b), 1} }

// WithAlpha returns c with another alpha.
func (c Color) WithAlpha(alpha float32) Color { return Color{c.R, c.G, c.B, alpha} }

// Lerp mixes two colours in linear light: t of 0 gives c, and 1 gives to.
func (c Color) Lerp(to Color, t float32) Color {
	return Color{fmath.Lerp(c.R, to.R, t), fmath.Lerp(c.G, to.G, t), fmath.Lerp(c.B, to.B, t), fmath.Lerp(c.A, to.A, t)}
}

// SRGB returns the colour's 8-bit sRGB values and alpha, clamped.
func (c Color) SRGB() (r, g, b, a uint8) {
	return encoded(c.R), encoded(c.G), encoded(c.B), toByte(c.A)
}

// String returns "#rrggbb", or "#rrggbbaa" if the colour is not opaque.
func (c Color) String() string {
	r, g, b, a := c.SRGB()
	if a == 0xff {
		return "#" + hex.EncodeToString([]byte{r, g, b})
	}
	return "#" + hex.EncodeToString([]byte{r, g, b, a})
}

// ParseColor reads "#rrggbb" or "#rrggbbaa", or the short "#rgb" and "#rgba", in either letter case.
func ParseColor(text string) (Color, error) {
	digits, marked := strings.CutPrefix(strings.TrimSpace(text), "#")
	if len(digits) == 3 || len(digits) == 4 {
		var doubled []byte
		for _, digit := range []byte(digits) {
			doubled = append(doubled, digit, digit)
		}
		digits = string(doubled)
	}
	if len(digits) == 6 {
		digits += "ff"
	}
	values, err := hex.DecodeString(digits)
	if !marked || err != nil || len(values) != 4 {
		return Color{}, fmt.Errorf("%.40q is not a colour; write #rrggbb or #rrggbbaa", text)
	}
	return RGB(values[0], values[1], values[2]).WithAlpha(float32(values[3]) / 0xff), nil
}

func linear(srgb uint8) float32 {
	v := float32(srgb) / 0xff
	if v <= 0.04045 {
		return v / 12.92
	}
	return fmath.Pow((v+0.055)/1.055, 2.4)
}

func encoded(v float32) uint8 {
	if v <= 0.0031308 {
		return toByte(v * 12.92)
	}
	return toByte(float32(1.055*fmath.Pow(v, 1/2.4)) - 0.055)
}

func toByte(v float32) uint8 {
	if !(v > 0) {
		return 0
	}
	return uint8(float32(min(v, 1)*0xff) + 0.5)
}
