package worldclock

import (
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/terrain/rules"
)

// MaxSpeed is the most that [Clock.Speed] counts for.
const MaxSpeed = 1e6

// Clock is the resource that holds the world's time. Systems can read it, or write any of it.
type Clock struct {
	rules.Clock
	Speed   float32 `weft:"min=0,max=1000000" doc:"How many times faster than its day's length the clock runs. Zero means 1."`
	Stopped bool    `doc:"Whether the clock stands still."`
}

// Blended returns the time that a frame shows, which lies between the last two ticks.
func (c Clock) Blended(t core.Time, f core.Frame) rules.Clock {
	return c.After(c.step(t) * float64(f.Blend-1))
}

// step returns the clock's seconds in a tick.
func (c Clock) step(t core.Time) float64 {
	switch {
	case c.Stopped:
		return 0
	case c.Speed > 0:
		return float64(min(c.Speed, MaxSpeed)) / float64(t.Rate)
	}
	return 1 / float64(t.Rate)
}

func advance(t core.Time, c *Clock) { c.Clock = c.After(c.step(t)) }

type date struct {
	Day    int          `doc:"The whole days that have passed."`
	Hour   float32      `doc:"The time of day, from 0 up to 24."`
	Season rules.Season `doc:"The quarter of the year."`
}

func now(_ struct{}, c Clock) date { return date{c.Day(), c.Hour(), c.Season()} }

type hourArgs struct {
	Hour float32 `weft:"min=0,max=24" doc:"The time of day. Noon is 12."`
}

func setHour(args hourArgs, c *Clock) { c.Clock = c.At(args.Hour) }

type speedArgs struct {
	Speed float32 `weft:"min=0,max=1000000" doc:"How many times faster than usual. Zero means 1."`
}

func setSpeed(args speedArgs, c *Clock) { c.Speed = args.Speed }
