package core_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/weft-engine/weft/core"
)

func TestEveryByteRoundTrips(t *testing.T) {
	for v := range 256 {
		text := fmt.Sprintf("#%02x%02x%02x%02x", v, 255-v, v^0x55, v)
		c, err := core.ParseColor(text)
		must(t, err)
		if v == 255 {
			text = text[:7]
		}
		equal(t, c.String(), text)

		want := float64(v) / 255 / 12.92
		if v > 10 {
			want = math.Pow((float64(v)/255+0.055)/1.055, 2.4)
		}
		if math.Abs(float64(c.R)-want) > 1e-6 {
			t.Errorf("%d is %v in linear light, want %v", v, c.R, want)
		}
	}
	equal(t, core.RGB(255, 255, 0), core.Color{R: 1, G: 1, A: 1})
}

func TestParseColor(t *testing.T) {
	for text, want := range map[string]string{"#F80": "#ff8800", "#f808": "#ff880088", "#AbCdEf": "#abcdef"} {
		c, err := core.ParseColor(text)
		must(t, err)
		equal(t, c.String(), want)
	}
	for _, text := range []string{"", "#", "red", "ff8800", "#12", "#12345", "#1234567", "#123456789a", "#ggg", "#é1", "##fff"} {
		_, err := core.ParseColor(text)
		wantError(t, err, "is not a colour; write #rrggbb")
	}
}

func TestColorsAreClamped(t *testing.T) {
	nan, inf := float32(math.NaN()), float32(math.Inf(1))
	equal(t, core.Color{R: -1, G: 7, B: nan, A: inf}.String(), "#00ff00")
	equal(t, core.Color{R: inf, G: -inf, A: nan}.String(), "#ff000000")
}

func TestLerpIsInLinearLight(t *testing.T) {
	equal(t, core.Color{}.Lerp(core.RGB(255, 255, 255), 0.5).String(), "#bcbcbc80")
}
