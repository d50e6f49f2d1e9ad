package rules_test

import (
	"math"
	"testing"

	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/terrain/rules"
)

func TestTheClockTellsTheDate(t *testing.T) {
	c := rules.Clock{Days: 12.25, DayLength: 100, YearLength: 20}.After(150)
	if c.Day() != 13 || c.Hour() != 18 || c.YearPart() != 0.6875 || c.Season() != rules.Autumn {
		t.Errorf("it is day %d, hour %v, %v of the year, %v", c.Day(), c.Hour(), c.YearPart(), c.Season())
	}
	for hour, want := range map[float32]float64{6: 13.25, 24: 13, -12: 13.5, float32(math.NaN()): 13.75} {
		if got := c.At(hour).Days; got != want {
			t.Errorf("hour %v is %v days, want %v", hour, got, want)
		}
	}
	if got := (rules.Clock{}).After(rules.DefaultDayLength * 36); got.Days != 36 || got.Season() != rules.Winter {
		t.Errorf("36 usual days are %v, in %v", got.Days, got.Season())
	}
}

func TestTheSunCrossesTheSouthernSky(t *testing.T) {
	// With a year this long, the first day is all equinox.
	equinox := rules.Clock{YearLength: 1e6}
	sin, cos := math.Sincos(0.72)
	for hour, want := range map[float32]geom3.Vec3{6: {X: 1}, 12: {Y: float32(cos), Z: float32(sin)}, 18: {X: -1}} {
		c := equinox.At(hour)
		if got := c.Sun(); got.Sub(want).Length() > 1e-4 {
			t.Errorf("at %v the sun is at %v, want %v", hour, got, want)
		}
		if star := c.Stars().Rotate(equinox.At(12).Sun()); star.Sub(want).Length() > 1e-4 {
			t.Errorf("at %v the star behind the sun is at %v, want %v", hour, star, want)
		}
	}
	var daylight [4]int
	for hours := range 24 * rules.DefaultYearLength {
		c := rules.Clock{Days: float64(hours) / 24}
		if c.Sun().Y < 0 && c.Moon().Y < 0 {
			t.Fatalf("on day %d at %v there is neither sun nor moon", c.Day(), c.Hour())
		}
		if c.Day()%12 == 0 && c.Sun().Y > 0 {
			daylight[c.Season()]++
		}
	}
	if daylight[rules.Summer] < 13 || daylight[rules.Winter] > 11 {
		t.Errorf("the seasons start with %v hours of daylight", daylight)
	}
}

func TestAbsurdClocksStayInRange(t *testing.T) {
	absurd := []float64{math.NaN(), math.Inf(1), math.Inf(-1), -1, 1e-40, 1e30, math.Nextafter(1, 0)}
	for _, days := range absurd {
		for _, x := range absurd {
			given := rules.Clock{Days: days, DayLength: float32(x), YearLength: float32(x)}
			for _, c := range []rules.Clock{given, given.After(x), given.After(1), given.At(float32(x))} {
				if c.Day() < 0 || !(c.Hour() >= 0 && c.Hour() < 24) || c.Season() > rules.Winter || !c.Sun().Add(c.Moon()).Finite() {
					t.Fatalf("%+v gives day %d, hour %v, season %d and the sun at %v", c, c.Day(), c.Hour(), c.Season(), c.Sun())
				}
			}
		}
	}
}
