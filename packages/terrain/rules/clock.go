package rules

import (
	"math"

	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom3"
)

// What a zero field of a [Clock] stands for.
const (
	DefaultDayLength  = 1200
	DefaultYearLength = 48
)

// MaxDays is where a [Clock] stops.
const MaxDays = 1e9

// Clock is the world's date and time. It starts at midnight on the first day of spring, when day and night are equal.
// Its methods give the same bits on every platform, and take Days that are out of range, or NaN, as the nearest end.
type Clock struct {
	Days       float64 `weft:"min=0,max=1000000000" doc:"The days since the world began. The fraction is the time of day, with noon at 0.5."`
	DayLength  float32 `weft:"min=0,max=1000000000" doc:"The seconds in a day. Zero means 1200."`
	YearLength float32 `weft:"min=0,max=1000000" doc:"The days in a year. Zero means 48."`
}

// A Season is a quarter of the year.
type Season uint8

// The seasons.
const (
	Spring Season = iota
	Summer
	Autumn
	Winter
)

// Names lists the seasons as files write them.
func (Season) Names() []string { return []string{"spring", "summer", "autumn", "winter"} }

// String returns the season's name in files.
func (s Season) String() string { return s.Names()[s%4] }

// After returns the clock some seconds later, or earlier if they are negative.
func (c Clock) After(seconds float64) Clock {
	if step := seconds / clockLength(c.DayLength, DefaultDayLength); !math.IsNaN(step) {
		c.Days = c.days() + step
	}
	c.Days = c.days()
	return c
}

// At returns the clock at another hour of the same day. Hours outside 0 to 24 wrap round.
func (c Clock) At(hour float32) Clock {
	if fmath.Finite(hour) {
		c.Days = float64(c.Day()) + clockFraction(float64(hour)/24)
	}
	return c
}

// Day returns the number of whole days that have passed.
func (c Clock) Day() int { return int(c.days()) }

// Hour returns the time of day, from 0 up to 24.
func (c Clock) Hour() float32 { return min(float32(clockFraction(c.days())*24), 23.999998) }

// YearPart returns how much of the year has passed, from 0 up to 1. The longest day is at 0.25, and the shortest at 0.75.
func (c Clock) YearPart() float32 {
	return min(float32(clockFraction(c.days()/clockLength(c.YearLength, DefaultYearLength))), 0.99999994)
}

// Season returns the quarter of the year.
func (c Clock) Season() Season { return Season(c.YearPart() * 4) }

// Sun returns the unit direction towards the sun. It rises in the east (+X), and is in the south (+Z) at noon.
func (c Clock) Sun() geom3.Vec3 {
	const tilt = 0.3
	return skyDirection(c.hourAngle(), float32(tilt*fmath.Sin(c.YearPart()*fmath.Tau)))
}

// Moon returns the unit direction towards the moon. Whatever its phase, it is up all night, so that no night is black.
func (c Clock) Moon() geom3.Vec3 {
	const tilt, north = 0.3, 0.2
	return skyDirection(c.hourAngle()+fmath.Pi, north-float32(tilt*fmath.Sin(c.YearPart()*fmath.Tau)))
}

// MoonPhase runs from 0 up to 1 in 16 days: full at 0, and new at 0.5.
func (c Clock) MoonPhase() float32 { return min(float32(clockFraction(c.days()/16)), 0.99999994) }

// Stars returns the turn of the fixed stars about the pole, which stands in the north.
func (c Clock) Stars() geom3.Quat {
	sin, cos := fmath.SinCos(skyLatitude)
	return geom3.AxisAngle(geom3.Vec3{Y: sin, Z: -cos}, -c.hourAngle())
}

const skyLatitude = 0.72

func (c Clock) hourAngle() float32 { return float32((clockFraction(c.days()) - 0.5) * fmath.Tau) }

func (c Clock) days() float64 {
	if !(c.Days > 0) {
		return 0
	}
	return min(c.Days, MaxDays)
}

// skyDirection returns where a body stands, from its angles west of the meridian and north of the sky's equator.
func skyDirection(west, north float32) geom3.Vec3 {
	sinWest, cosWest := fmath.SinCos(west)
	sinNorth, cosNorth := fmath.SinCos(north)
	sin, cos := fmath.SinCos(skyLatitude)
	meridian := float32(cosNorth * cosWest)
	return geom3.Vec3{
		X: float32(-cosNorth * sinWest),
		Y: float32(cos*meridian) + float32(sin*sinNorth),
		Z: float32(sin*meridian) - float32(cos*sinNorth),
	}
}

func clockLength(length float32, otherwise float64) float64 {
	if length > 0 {
		return float64(length)
	}
	return otherwise
}

func clockFraction(x float64) float64 { return float64(x) - math.Floor(x) }
