package rollback

import (
	"fmt"

	"github.com/weft-engine/weft/core"
)

// A syncTest serves --sync-test.
type syncTest struct {
	timeline
	status *Status
	depth  int
	inputs core.Players[[]byte]
	// first is a ring of the hashes that ticks had when they first ran.
	first [][]core.HashedPart
}

func newSyncTest(h *host) *syncTest {
	h.pilot.Take()
	return &syncTest{
		timeline: newTimeline(h.pilot, 0, h.testDepth), status: h.status, depth: h.testDepth, first: make([][]core.HashedPart, h.testDepth),
	}
}

func (s *syncTest) frame(due int) error {
	for s.status.Depth = 0; due > 0 && !s.over(); due-- {
		if err := s.step(due == 1); err != nil {
			return fmt.Errorf("rollback: sync test: %w", err)
		}
	}
	if s.status.Tick, s.status.Confirmed = s.tick, s.confirmed; s.over() {
		s.pilot.End()
	}
	return nil
}

// step runs a new tick, and then again all that are not confirmed.
func (s *syncTest) step(last bool) error {
	kept, err := s.keep()
	if err != nil {
		return err
	}
	// What cannot be snapshotted cannot be gone back to.
	for s.confirmed < s.tick && (!kept || s.tick-s.confirmed == s.depth) {
		if _, err := s.confirm(); err != nil {
			return err
		}
	}
	if err := s.pilot.Sample(s.inputs[:]); err != nil {
		return err
	}
	parts, err := s.runAndHash(&s.inputs, last && !kept)
	if err != nil {
		return err
	} else if !kept {
		_, err := s.confirm()
		return err
	}
	first := &s.first[s.tick%s.depth]
	*first = append((*first)[:0], parts...)
	return s.again(last)
}

func (s *syncTest) again(last bool) error {
	latest := s.tick
	s.status.Rollbacks, s.status.Depth = s.status.Rollbacks+1, s.status.Depth+latest-s.confirmed
	if err := s.undo(s.confirmed); err != nil {
		return err
	}
	for s.tick < latest {
		if _, err := s.keep(); err != nil {
			return err
		}
		parts, err := s.runAndHash(&s.at(s.tick+1).inputs, last && s.tick+1 == latest)
		if err != nil {
			return err
		}
		if names := differing(parts, s.first[s.tick%s.depth]); len(names) > 0 {
			return &Desync{Tick: s.tick, Player: -1, Parts: names}
		}
	}
	return nil
}

func (s *syncTest) runAndHash(inputs *core.Players[[]byte], last bool) ([]core.HashedPart, error) {
	if err := s.run(inputs, last); err != nil {
		return nil, err
	}
	return s.pilot.Hashes(nil)
}
