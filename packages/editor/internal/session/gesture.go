package session

import (
	"errors"
	"slices"
)

// A fork is a history as the gesture of its last step found it.
type fork struct{ done, undone []*step }

// partOf returns the latest step that a gesture has made, or nil. Another client's changes can have split it into several.
func partOf(steps []*step, merge string) *step {
	for _, st := range slices.Backward(steps) {
		if merge != "" && st.merge == merge {
			return st
		}
	}
	return nil
}

// overtaken refuses the rest of a gesture that a play has cut short, since stopping would drop it.
func (s *Session) overtaken(merge string) error {
	if s.mode != editing && s.authored.merging(merge) != nil {
		return conflict("stale", "that gesture began while editing, and the game has since been played")
	}
	return nil
}

func (s *Session) abandon(args struct {
	Merge string `doc:"That of the gesture's calls."`
},
) error {
	h := s.history()
	switch {
	case args.Merge == "":
		return errors.New("give the gesture's merge")
	case partOf(h.done, args.Merge) == nil:
		return s.overtaken(args.Merge)
	case h.merging(args.Merge) == nil || h.fork == nil || partOf(h.fork.done, args.Merge) != nil:
		return errors.New("another change has come since that gesture began, so it can only be undone")
	}
	before := h.fork
	if err := s.travel(true); err != nil {
		return err
	}
	h.done, h.undone = before.done, before.undone
	return nil
}
