package sheets

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/weft-engine/weft/core/fmath"
)

// shortestStep bounds the steps of one tick.
const shortestStep = 0.001

// A clip is a [Clip] as a cycle of steps, with its direction worked in.
type clip struct {
	steps []step
	// length is how many steps it takes when it does not loop.
	length int64
	loops  bool
	// returns marks a ping-pong, whose last step can be the first of the cycle.
	returns bool
	cue     string
}

type step struct {
	frame   int
	seconds float64
	events  []string
}

var errTooLong = fmt.Errorf("the sheet's clips have more than %d frames and events", maxSteps)

func (s *Sheet) framesOf(c *Clip) (frames []int, err error) {
	ranged := c.From != 0 || c.To != 0
	switch {
	case len(c.Frames) > 0 && len(c.Names) > 0 || ranged && len(c.Frames)+len(c.Names) > 0:
		return nil, errors.New("give only one of from and to, frames, and names")
	case len(c.Names) > 0:
		frames = make([]int, len(c.Names))
		for i := 0; i < len(frames) && err == nil; i++ {
			frames[i], err = s.Find(c.Names[i])
		}
		return frames, err
	case c.To != 0 && c.To < c.From:
		return nil, fmt.Errorf("it goes from frame %d down to %d; swap them, and set the direction", c.From, c.To)
	}
	for _, n := range append([]int{c.From, c.To}, c.Frames...) {
		if n < 0 || n >= len(s.frames) {
			return nil, fmt.Errorf("there is no frame %d; the sheet has 0 to %d", n, len(s.frames)-1)
		}
	}
	if len(c.Frames) > 0 {
		return c.Frames, nil
	}
	for n := c.From; n <= max(c.From, c.To); n++ {
		frames = append(frames, n)
	}
	return frames, nil
}

// decimal returns the number that was written, such as 0.1, so that a long loop does not drift from the clock.
func decimal(n float32) float64 {
	exact, _ := strconv.ParseFloat(strconv.FormatFloat(float64(n), 'g', -1, 32), 64)
	return exact
}

func (s *Sheet) compile(c Clip, room *int) (*clip, error) {
	frames, err := s.framesOf(&c)
	switch {
	case err != nil:
		return nil, err
	case len(c.Seconds) > 0 && len(c.Seconds) != len(frames):
		return nil, fmt.Errorf("it has %d frames, but seconds for %d", len(frames), len(c.Seconds))
	case c.Direction > PingPongReverse || c.Repeat < 0 || c.Repeat > 1<<16:
		return nil, errors.New("its direction or its repeat is out of range")
	}
	var steps []step
	for i, n := range frames {
		f := &s.frames[n]
		seconds := decimal(f.Seconds)
		if len(c.Seconds) > 0 {
			seconds = decimal(c.Seconds[i])
		} else if c.FPS != 0 {
			seconds = 1 / float64(c.FPS)
		}
		if !(seconds >= 0) || !fmath.Finite(float32(seconds)) {
			return nil, fmt.Errorf("a frame cannot last %v seconds", seconds)
		}
		if *room -= 1 + len(f.Events); *room < 0 {
			return nil, errTooLong
		}
		steps = append(steps, step{n, max(seconds, shortestStep), slices.Clip(f.Events)})
	}
	for _, e := range c.Events {
		if e.At < 0 || e.At >= len(steps) {
			return nil, fmt.Errorf("the event %.60q is at %d, but the clip's places are 0 to %d", e.Name, e.At, len(steps)-1)
		}
		steps[e.At].events = append(steps[e.At].events, e.Name)
	}
	if c.Direction == Reverse || c.Direction == PingPongReverse {
		slices.Reverse(steps)
	}
	n, plays := int64(len(steps)), int64(c.Repeat)
	if c.Direction < PingPong || n == 1 {
		return &clip{steps, n * max(plays, 1), plays == 0, false, c.Cue}, nil
	}
	for i := n - 2; i > 0; i-- {
		steps = append(steps, steps[i])
	}
	if plays == 0 {
		plays = 2
	}
	return &clip{steps, 1 + plays*(n-1), c.Repeat == 0, true, c.Cue}, nil
}

// at returns the step that a count of steps comes to, whatever a file or a reload has made of that count.
func (c *clip) at(count int64) *step { return &c.steps[max(count, 0)%int64(len(c.steps))] }
