package sheets

import (
	"cmp"
	"fmt"
	"math"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/sheets/machine"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/phases"
)

const (
	maxSpeed = 1000
	// slack lets six sixtieths reach a tenth.
	slack = 1 + 2e-7
)

type animated struct {
	Entity   []archetypes.Entity
	Animator []Animator
	Runner   []machine.Runner `weft:"optional"`
	Shown    []Shown          `weft:"quiet"`
	Sprite   []sprite.Sprite  `weft:"quiet"`
	Showing  archetypes.Changes[Shown]
	Drawing  archetypes.Changes[sprite.Sprite]
}

// A projector is the system parameter that moves animators on.
type projector struct {
	sheets   assets.Of[Sheet]
	driver   machine.Driver
	cues     *archetypes.Sender[Cue]
	looped   *archetypes.Sender[Looped]
	finished *archetypes.Sender[Finished]
	errors   *archetypes.Errors
	reported map[unknown]bool
}

type unknown struct {
	sheet *Sheet
	name  string
}

func (p *projector) Bind(s *archetypes.Scope) {
	p.sheets.Bind(s)
	p.driver.Bind(s)
	p.cues, p.looped, p.finished = archetypes.NewSender[Cue](s), archetypes.NewSender[Looped](s), archetypes.NewSender[Finished](s)
	p.errors, p.reported = archetypes.NewErrors(s), map[unknown]bool{}
}

// A turn is one animator's tick.
type turn struct {
	*projector
	*Animator
	entity archetypes.Entity
	sheet  *Sheet
	runner *machine.Runner
	state  *machine.State
	// clip is nil for a still frame, and for an unknown name.
	clip *clip
}

func animate(now core.Time, before *phases.Local[uint64], q *archetypes.Query[animated], p *projector) {
	// Pace.Paused acts only from the next tick, so the clock is what tells.
	paused := before.Value == now.Tick
	before.Value = now.Tick
	var handle assets.Handle[Sheet]
	var sheet *Sheet
	for c := range q.Chunks() {
		changed := false
		for i := range c.Animator {
			a, shown, s := &c.Animator[i], &c.Shown[i], &c.Sprite[i]
			if a.Sheet != handle {
				if handle, sheet = a.Sheet, nil; handle != 0 {
					sheet = p.sheets.Get(handle)
				}
			}
			if shown.Hid && (sheet != nil || handle == 0 || p.sheets.Err(handle) != nil) {
				shown.Hid, s.Hidden, changed = false, false, true
			}
			if sheet == nil {
				continue
			}
			t := turn{projector: p, Animator: a, entity: c.Entity[i], sheet: sheet}
			if c.Runner != nil {
				t.runner = &c.Runner[i]
			}
			seconds := 1 / float64(now.Rate)
			if a.Paused || paused && !a.WhilePaused {
				seconds = 0
			}
			if frame, ok := t.take(seconds); ok && shown.put(s, frame, &sheet.frames[frame]) {
				changed = true
			}
		}
		if changed {
			c.Showing.Mark(0)
			c.Drawing.Mark(0)
		}
	}
}

// take returns the frame to show, if there is one.
func (t *turn) take(seconds float64) (frame int, ok bool) {
	// A machine that has not started runs even in a pause, so that there is something to show.
	if t.runner != nil && (seconds > 0 || t.runner.State != t.runner.Entered || t.runner.State == "") {
		var entered bool
		if t.state, entered = t.driver.Step(t.entity, t.runner, seconds, t.Done); entered {
			t.Restart(t.state.Clip)
		} else if t.state != nil {
			t.Clip = t.state.Clip
		}
	}
	if t.Clip != t.Playing {
		t.start()
	} else if t.findClip(); t.clip != nil {
		t.advance(seconds)
	}
	switch {
	case t.clip != nil:
		return t.clip.at(t.Step).frame, true
	case t.Clip != "":
		return 0, false
	case t.Frame == "":
		return 0, true
	}
	if frame, ok = t.sheet.find(t.Frame); !ok && t.isNews(t.Frame) {
		_, err := t.sheet.Find(t.Frame)
		t.report(err)
	}
	return frame, ok
}

func (t *turn) findClip() {
	if t.clip = t.sheet.clips[t.Clip]; t.clip == nil && t.Clip != "" && t.isNews(t.Clip) {
		t.report(t.sheet.noClip(t.Clip))
	}
}

func (t *turn) isNews(name string) bool {
	const most = 1024
	if t.reported[unknown{t.sheet, name}] || len(t.reported) >= most {
		return false
	}
	t.reported[unknown{t.sheet, name}] = true
	return true
}

func (t *turn) report(err error) { t.errors.Report(fmt.Errorf("%s: %w", t.sheets.Path(t.Sheet), err)) }

// pace returns the speed, and whether the clip loops.
func (t *turn) pace() (speed float64, loops bool) {
	speed, loop := float64(cmp.Or(t.Speed, 1)), t.Loop
	if t.state != nil {
		speed, loop = float64(speed*float64(t.state.Speed)), cmp.Or(t.state.Loop, loop)
	}
	if math.IsNaN(speed) {
		speed = 0
	}
	return min(max(speed, -maxSpeed), maxSpeed), loop == Forever || loop == Auto && t.clip.loops
}

// start shows the clip's first frame, whose time begins with the next tick.
func (t *turn) start() {
	t.Playing, t.Step, t.Seconds, t.Done = "", 0, 0, false
	if t.findClip(); t.clip == nil {
		return
	}
	speed, loops := t.pace()
	if t.Playing = t.Clip; speed < 0 {
		if t.Step = t.clip.length - 1; loops {
			t.Step = int64(len(t.clip.steps)) - 1
		}
	}
	t.arrive(loops)
}

func (t *turn) arrive(loops bool) {
	c := t.clip
	s := c.at(t.Step)
	if c.cue != "" && s == &c.steps[0] && (loops || !c.returns || t.Step < c.length-1) {
		t.cues.Send(Cue{t.entity, t.Clip, c.cue, s.frame})
	}
	for _, name := range s.events {
		t.cues.Send(Cue{t.entity, t.Clip, name, s.frame})
	}
}

func (t *turn) advance(seconds float64) {
	speed, loops := t.pace()
	way, length := int64(1), t.clip.length
	if speed < 0 {
		way = -1
	}
	// A clip that has finished goes on if its speed is turned round.
	if next := t.Step + way; seconds == 0 || t.Done && !loops && (next < 0 || next >= length) {
		return
	}
	if loops {
		length = int64(len(t.clip.steps))
		t.Step = max(t.Step, 0) % length
	}
	// A file or a reload can leave any time here, which must not all be played out.
	if !(t.Seconds <= t.clip.at(t.Step).seconds) {
		t.Seconds = t.clip.at(t.Step).seconds
	}
	t.Done, t.Seconds = false, t.Seconds+float64(seconds*math.Abs(speed))
	for float64(t.Seconds*slack) >= t.clip.at(t.Step).seconds {
		t.Seconds = max(t.Seconds-t.clip.at(t.Step).seconds, 0)
		next := t.Step + way
		if next < 0 || next >= length {
			if !t.end(loops) {
				return
			}
			next = (next + length) % length
		}
		t.Step = next
		t.arrive(loops)
	}
}

// end reports whether the same clip goes on.
func (t *turn) end(loops bool) bool {
	if loops {
		t.looped.Send(Looped{t.entity, t.Clip})
	} else {
		t.finished.Send(Finished{t.entity, t.Clip})
		t.Done, t.Seconds = true, 0
	}
	if t.runner != nil {
		if next := t.driver.End(t.entity, t.runner); next != nil {
			t.state, t.Clip = next, next.Clip
			t.start()
			return false
		}
	}
	return loops
}
