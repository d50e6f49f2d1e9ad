package session

import (
	"fmt"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/input"
)

func (s *Session) stop() error {
	if err := s.load(s.file.scene, editing); err != nil {
		return err
	}
	s.played, s.timeline, s.viewport.Own = history{}, timeline{}, true
	s.live().ReleaseAll()
	s.setFlow()
	return nil
}

func (s *Session) run(m mode) error {
	if s.mode == editing {
		if err := s.load(s.file.scene, m); err != nil {
			return err
		}
		s.timeline, s.viewport.Own = timeline{counted: s.monitor.Ticks()}, false
		s.viewport.putAway(s.w)
	} else {
		s.mode, s.failure = m, ""
	}
	if s.remember(); s.mode == playing {
		s.timeline.forgetFuture()
	}
	s.setFlow()
	return nil
}

// maxSteps bounds how long one call keeps the others waiting.
const maxSteps = 100_000

func (s *Session) step(args struct {
	Ticks *int `doc:"How many; left out, one."`
},
) error {
	n := 1
	if args.Ticks != nil {
		n = *args.Ticks
	}
	if n < 1 || n > maxSteps {
		return fmt.Errorf("ticks must be from 1 to %d", maxSteps)
	}
	if err := s.run(paused); err != nil {
		return err
	}
	s.timeline.forgetFuture()
	for ; n > 0; n-- {
		if err := s.director.Step(core.Running, 1); err != nil {
			s.rescue(err)
			break
		}
		s.remember()
	}
	return nil
}

func (s *Session) setPreview(args struct {
	On bool `doc:"Whether they move."`
},
) error {
	if s.preview = args.On; s.mode == editing && !args.On {
		return s.load(s.file.scene, editing)
	}
	return nil
}

func (s *Session) hash(none) (string, error) {
	hash, err := s.director.Hash()
	return fmt.Sprintf("%016x", hash), err
}

func (s *Session) live() *input.Live { return archetypes.Resource[input.Live](s.w) }

type inputArgs struct {
	Events []inputEvent `doc:"In order. Each has one of press and release (a button's name), point (a pixel of the picture), move, scroll, text and releaseAll."`
	pictureArgs
}

type inputEvent struct {
	Press, Release, Text string
	Point, Move, Scroll  *geom.Vec2
	ReleaseAll           bool
}

func (s *Session) input(args inputArgs) (any, error) {
	named, err := schema.Of(typeOf[input.Button]())
	pairs := make([][2]input.Button, len(args.Events))
	for i, e := range args.Events {
		for k, name := range [2]string{e.Press, e.Release} {
			if name != "" && err == nil {
				err = named.Assign(valueAt(&pairs[i][k]), name)
			}
		}
	}
	if err != nil || s.mode == editing {
		return nil, err
	} else if err := s.lookAt(args.pictureArgs); err != nil {
		return nil, err
	}
	live, views := s.live(), archetypes.Resource[render.Views](s.w)
	for i, e := range args.Events {
		if e.Point != nil {
			view, ok := views.At(*e.Point)
			if !ok {
				view = *archetypes.Resource[render.View](s.w)
			}
			live.PointAt(*e.Point, view.ToWorld(*e.Point))
		}
		if e.Move != nil {
			live.Move(*e.Move)
		}
		if e.Scroll != nil {
			live.Scroll(*e.Scroll)
		}
		if e.Text != "" {
			live.Type(e.Text)
		}
		live.Press(pairs[i][0])
		if live.Release(pairs[i][1]); e.ReleaseAll {
			live.ReleaseAll()
		}
	}
	return nil, nil
}
