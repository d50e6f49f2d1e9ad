package actions

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/actions/internal/playscript"
	"github.com/weft-engine/weft/systems/input"
)

// maxStepsInATick stops a repeat that never waits.
const maxStepsInATick = 1_000_000

// playback plays --input. It stands where the player does, outside the simulation, so a rewind does not take it back.
type playback struct {
	*controls
	journal *core.Journal
	path    string
	quit    *core.Quit
	view    view

	steps        []step
	next, player int
	// ended is set by a quit, which came after the tick endedAt.
	ended   bool
	endedAt int
	held    []input.Button
	fingers []int
}

// A view is a render.View, which is found by name so that a server need not link the renderer.
type view interface {
	ToWorld(pixel geom.Vec2) geom.Vec2
	ToScreen(point geom.Vec2) geom.Vec2
}

type step struct {
	playscript.Step
	buttons   []input.Button
	actions   []string
	condition *condition
	// done counts the ticks of a wait, or the turns of a repeat.
	done int
}

func (p *playback) open(w *archetypes.World, caller *core.Caller, quit *core.Quit) error {
	if p.path == "" || p.journal.Replaying() {
		return nil
	}
	file, err := os.Open(p.path)
	if err != nil {
		return fmt.Errorf("--input: %w", err)
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, playscript.MaxBytes+1))
	if err != nil {
		return fmt.Errorf("--input: %w", err)
	}
	written, err := playscript.Parse(p.path, data, p.time.Rate)
	if err != nil {
		return err
	}
	if info, err := caller.Registry().Type("render.View"); err == nil {
		p.view, _ = info.Resource().Addr().Interface().(view)
	}
	steps := make([]step, len(written))
	names := core.NewNames(w)
	for i := range written {
		s := &steps[i]
		s.Step = written[i]
		if err = p.resolve(s); err == nil && s.Condition.Operator != "" {
			s.condition, err = newCondition(s.Condition, w, caller.Registry(), names)
		}
		if err != nil {
			return &document.Error{File: p.path, Line: s.Line, Err: err}
		}
	}
	p.quit, p.steps = quit, steps
	return nil
}

func (p *playback) resolve(s *step) error {
	if s.Verb == "player" && s.Count >= core.MaxPlayers {
		return fmt.Errorf("the players are numbered from 0 to %d", core.MaxPlayers-1)
	}
	for _, name := range s.Names {
		switch inner := strings.Trim(name, "<>"); {
		case inner != name && s.Verb != "set":
			known := input.NoButton.Names()
			b := slices.IndexFunc(known, func(known string) bool { return strings.EqualFold(known, inner) })
			if b <= 0 {
				return fmt.Errorf("there is no button %.40q%s", inner, schema.Suggest(inner, known))
			}
			s.buttons = append(s.buttons, input.Button(b))
		case p.catalog.actions[name] != nil || s.Verb == "set" && p.catalog.axes[name] != nil:
			s.actions = append(s.actions, name)
		case slices.Contains(input.NoButton.Names(), name) && !p.catalog.has(name):
			return fmt.Errorf("%w; the button is written <%s>", p.catalog.noAction(name), name)
		default:
			return p.catalog.noAction(name)
		}
	}
	return nil
}

// advance does all that comes before the next tick.
func (p *playback) advance(*archetypes.World) error {
	// A rollback forgets a quit, so it is asked for again.
	if p.ended && p.monitor.Shared() && p.monitor.Ticks() >= p.endedAt {
		p.quit.Now()
	}
	if p.monitor.Repeating() {
		return nil
	}
	for budget := maxStepsInATick; p.next < len(p.steps); p.next++ {
		s := &p.steps[p.next]
		fail := func(format string, args ...any) error {
			p.next = len(p.steps)
			return &document.Error{File: p.path, Line: s.Line, Err: fmt.Errorf(format, args...)}
		}
		if budget--; budget == 0 {
			return fail("the script has taken %d steps with no wait", maxStepsInATick)
		}
		switch s.Verb {
		case "wait", "until":
			met := s.condition != nil && s.condition.holds()
			if !met && s.done < s.Count {
				s.done++
				return nil
			}
			if s.done = 0; !met && s.condition != nil {
				return fail("after %d ticks, %s", s.Count, s.condition.failure())
			}
		case "expect":
			if !s.condition.holds() {
				return fail("%s", s.condition.failure())
			}
		case "repeat":
			if s.done++; s.done > s.Count {
				s.done, p.next = 0, s.Partner
			}
		case "end":
			p.next = s.Partner - 1
		case "quit":
			p.quit.Now()
			p.next, p.ended, p.endedAt = len(p.steps), true, p.monitor.Ticks()
		default:
			p.act(s)
		}
	}
	return nil
}

// unfinished tells of a check that the game ended before, since its status would pass for the script's verdict.
func (p *playback) unfinished() error {
	for _, s := range p.steps[min(p.next, len(p.steps)):] {
		if s.condition != nil {
			fmt.Fprintf(os.Stderr, "weft: %s:%d: the game ended before this line's condition was met\n", p.path, s.Line)
			break
		} else if s.Verb == "quit" {
			break
		}
	}
	return nil
}

func (p *playback) act(s *step) {
	at := geom.Vec2{X: s.Numbers[0], Y: s.Numbers[1]}
	pixel, world := at, at
	if p.view != nil && s.Verb == "point" {
		pixel = p.view.ToScreen(at)
	} else if p.view != nil {
		world = p.view.ToWorld(at)
	}
	switch s.Verb {
	case "hold":
		for _, b := range s.buttons {
			if p.live.Press(b); !slices.Contains(p.held, b) {
				p.held = append(p.held, b)
			}
		}
		for _, name := range s.actions {
			p.set(p.catalog.actions[name], 1)
		}
	case "release":
		p.release(s)
	case "set":
		p.set(p.catalog.actions[s.actions[0]], at.X)
		if x := p.catalog.axes[s.actions[0]]; x != nil {
			for side, value := range [...]float32{-at.X, at.X, -at.Y, at.Y} {
				p.set(x.parts[side], value)
			}
		}
	case "type":
		p.live.Type(s.Text)
	case "point", "aim":
		p.live.PointAt(pixel, world)
	case "scroll":
		p.live.Scroll(at)
	case "touch":
		if p.live.Touch(s.Count, pixel, world); !slices.Contains(p.fingers, s.Count) {
			p.fingers = append(p.fingers, s.Count)
		}
	case "lift":
		p.live.Lift(s.Count)
	case "player":
		p.player = s.Count
	}
}

func (p *playback) release(s *step) {
	for _, b := range s.buttons {
		p.live.Release(b)
	}
	for _, name := range s.actions {
		p.set(p.catalog.actions[name], 0)
	}
	if len(s.Names) > 0 {
		return
	}
	for _, b := range p.held {
		p.live.Release(b)
	}
	for _, finger := range p.fingers {
		p.live.Lift(finger)
	}
	p.held, p.fingers = p.held[:0], p.fingers[:0]
	for _, a := range p.catalog.actions {
		for player := range a.players {
			a.players[player].drive(0)
		}
	}
}

// set does nothing for nil, which a reload can make of a name.
func (p *playback) set(a *action, value float32) {
	if a != nil {
		a.players[p.player].drive(value)
	}
}

func (p *progress) drive(value float32) {
	s := &p.script
	was, is := s.value >= 0.5, value >= 0.5
	s.value, s.pressed, s.released = max(value, 0), s.pressed || is && !was, s.released || was && !is
}
