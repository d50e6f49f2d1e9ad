package ease_test

import (
	"math"
	"strings"
	"testing"

	"github.com/weft-engine/weft/packages/tween/ease"
)

func TestCurvesHaveTheirUsualValues(t *testing.T) {
	for _, c := range []struct {
		name     string
		at, want float64
	}{
		{"linear", 0.3, 0.3}, {"step", 0.99, 0}, {"inQuad", 0.5, 0.25}, {"ease-out-cubic", 0.5, 0.875}, {"InOutQuart", 0.25, 1.0 / 32},
		{"inOutQuint", 0.75, 63.0 / 64}, {"outSine", 1.0 / 3, 0.5}, {"inExpo", 0.5, 1.0 / 32}, {"inCirc", 0.6, 0.2},
		{"inBack", 0.5, 2.70158/8 - 1.70158/4}, {"outElastic", 0.15, 1 + math.Pow(2, -1.5)}, {"outBounce", 0.5, 0.765625},
		{"inOutElastic", 0.3, -math.Pow(2, -4) * math.Sin((6-11.125)*2*math.Pi/4.5) / 2},
		{"ease", 0.5, 0.8024034}, {"cubic-bezier(1, 0, 0, 1)", 0.5, 0.5}, {"bezier(0,0,0,1)", 0.125, 0.5},
	} {
		curve, err := ease.Parse(c.name)
		if got := curve.At(float32(c.at)); err != nil || math.Abs(float64(got)-c.want) > 1e-5 {
			t.Errorf("%s at %v is %v, want %v (%v)", c.name, c.at, got, c.want, err)
		}
	}
}

func TestEveryKindRunsFromZeroToOneWithoutAJump(t *testing.T) {
	for k := ease.InQuad; k <= ease.InOutBounce; k++ {
		c, last := k.Curve(), float32(0)
		for i := range 4001 {
			now := c.At(float32(i) / 4000)
			if !(math.Abs(float64(now-last)) < 0.03) {
				t.Fatalf("%v jumps from %v to %v at step %d", c, last, now, i)
			}
			last = now
		}
		if back, err := ease.Parse(c.String()); last != 1 || c.At(float32(math.NaN())) != 0 || back != c || err != nil {
			t.Errorf("%v ends at %v and reads back as %v, %v", c, last, back, err)
		}
	}
	if _, err := ease.Parse("outQaud"); err == nil || !strings.Contains(err.Error(), `"outQuad"`) {
		t.Errorf("got %v", err)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("cubic-bezier(0.1, -3, 1, 2)")
	f.Add("bezier(2,NaN,0)")
	f.Fuzz(func(t *testing.T, text string) {
		c, _ := ease.Parse(text)
		if back, err := ease.Parse(c.String()); err != nil || back != c || math.IsNaN(float64(c.At(0.4))) {
			t.Errorf("%v reads back as %v, %v", c, back, err)
		}
	})
}
