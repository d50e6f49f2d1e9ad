package tween

import (
	"cmp"
	"errors"
	"math"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/packages/tween/field"
)

const (
	// slack lets thirty sixtieths reach a half, and six reach the float32 nearest to a tenth.
	slack = 1 + 2e-7
	// shortestLoop is the least time that a pass of a chain counts as, so that one of no length cannot hang.
	shortestLoop = 0.001
	// maxPasses bounds the passes of one chain in one call.
	maxPasses = 1 << 16
)

var errNoField = errors.New("it has a value but no field")

// playChain moves a chain on, and reports whether there is more of it. Infinite seconds finish it.
func (r *runner) playChain(e archetypes.Entity, chain []Tween, seconds float64) bool {
	head, finishing := &chain[0], seconds > math.MaxFloat64
	for pass := range maxPasses {
		last := head.Loops == 0 || finishing && head.Loops < 0
		left, err := r.playPass(e, chain, seconds, last)
		switch {
		case err != nil:
			return false
		case left < 0:
			return true
		case last:
			return false
		}
		if head.Loops > 0 {
			head.Loops--
		}
		for i := range chain {
			chain[i].rewind()
		}
		// The first pass can be the last sliver of a long one.
		if pass > 0 {
			left = min(left, seconds-shortestLoop)
		}
		if seconds = left; !(seconds > 0) {
			break
		}
	}
	return true
}

// playPass returns the seconds that are left over at the end of the chain, or -1 if that has not been reached.
func (r *runner) playPass(e archetypes.Entity, chain []Tween, seconds float64, last bool) (float64, error) {
	left := seconds
	for i := range chain {
		t := &chain[i]
		if t.Join == After {
			if seconds = left; left < 0 {
				break
			}
		}
		if t.Stage == Done {
			continue
		}
		over, err := r.play(e, t, seconds)
		if err != nil {
			if !errors.Is(err, archetypes.ErrNoComponent) {
				r.report(e, t.Field, err)
			}
			return 0, err
		}
		if over < left {
			left = over
		}
		if over >= 0 {
			r.finished.Send(Finished{e, cmp.Or(t.Name, chain[0].Name), t.Field, last && left >= 0 && allDone(chain[i+1:])})
		}
	}
	return left, nil
}

func allDone(tweens []Tween) bool {
	for i := range tweens {
		if tweens[i].Stage != Done {
			return false
		}
	}
	return true
}

func (t *Tween) rewind() {
	if t.TookFrom {
		t.From = Value{}
	}
	if t.TookTo {
		t.To = Value{}
	}
	t.Elapsed, t.Stage, t.TookFrom, t.TookTo = 0, Waiting, false, false
}

// positive makes zero of NaN too.
func positive(n float32) float64 {
	if n > 0 {
		return float64(n)
	}
	return 0
}

// clock moves a tween on, and returns the part of the way that it is at, or -1 during its delay; and the seconds that are
// left over, or -1 if it is not done.
func (t *Tween) clock(seconds float64) (at float32, left float64) {
	delay, length := positive(t.Delay), positive(t.Seconds)
	period, end := length, float32(1)
	if t.Yoyo {
		period, end = length+length, 0
	}
	if seconds > math.MaxFloat64 {
		return end, seconds
	}
	if t.Elapsed += seconds; !(t.Elapsed >= 0) {
		t.Elapsed = 0
	}
	reached, played := float64(t.Elapsed*slack), t.Elapsed-delay
	switch total := delay + float64(period*(float64(t.Repeat)+1)); {
	case reached < delay:
		return -1, -1
	case t.Repeat >= 0 && reached >= total:
		return end, max(t.Elapsed-total, 0)
	case period == 0:
		return end, -1
	case played > period:
		if played -= float64(math.Floor(played/period) * period); t.Repeat < 0 {
			t.Elapsed = delay + played
		}
	}
	if played > length {
		played = period - played
	}
	return max(float32(played/length), 0), -1
}

// play returns the seconds that are left over, or -1 if the tween is not done.
func (r *runner) play(e archetypes.Entity, t *Tween, seconds float64) (float64, error) {
	at, left := t.clock(seconds)
	switch {
	case at < 0:
		return left, nil
	case t.Field != "":
		f, err := r.find(t.Field)
		if err != nil {
			return 0, err
		}
		place, err := f.Of(e, t.Stage == Waiting)
		if t.Stage == Waiting {
			if err == nil {
				err = t.begin(f, place)
			} else if e == 0 && !errors.Is(err, field.ErrNoItem) {
				err = errors.New("it is a component's, so it needs an entity")
			}
		}
		if err != nil {
			return 0, err
		}
		place.Mix(t.To.mask, &t.From.numbers, &t.To.numbers, t.Ease.At(at), t.Shortest && t.By.shape == none)
	case t.From.shape|t.To.shape|t.By.shape != none:
		return 0, errNoField
	}
	if t.Stage = Running; left >= 0 {
		t.Stage = Done
	}
	return left, nil
}

// begin checks the ends, and fills in those that were left out.
func (t *Tween) begin(f *field.Field, place field.Place) error {
	var given Value
	for _, v := range [...]*Value{&t.From, &t.To, &t.By} {
		if v.shape == none {
			continue
		}
		if err := v.fit(f); err != nil {
			return err
		}
		if given.shape != none && given.mask != v.mask {
			return errors.New("its ends give different parts of the field")
		}
		given = *v
	}
	switch {
	case given.shape == none:
		return errors.New("it needs a from, a to or a by")
	case t.To.shape != none && t.By.shape != none:
		return errors.New("it has both a to and a by")
	}
	for i, n := range place.Numbers() {
		if given.mask>>i&1 != 0 {
			if given.numbers[i] = n; math.IsNaN(n) || math.IsInf(n, 0) {
				given.numbers[i] = 0
			}
		}
	}
	if t.TookFrom = t.From.shape == none; t.TookFrom {
		t.From = given
	}
	if t.TookTo = t.To.shape == none; t.TookTo {
		t.To = given
	}
	if t.By.shape != none {
		for i, n := range t.By.numbers {
			t.To.numbers[i] = t.From.numbers[i] + n
		}
	}
	return nil
}
