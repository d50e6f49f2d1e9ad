package solver

import "github.com/weft-engine/weft/packages/physics/internal/wide"

// Bodies that touch or are joined sleep and wake together. So a contact or a joint never has one body awake and one asleep.

// Asleep reports whether a body is asleep. A static one never is.
func (s *State) Asleep(id BodyID) bool {
	return s.bodies[id].awakeAt == 0 && s.bodies[id].Kind != Static
}

// Awake lists the bodies that are awake, until the world next changes.
func (s *State) Awake() []int32 { return s.awake }

// Wake wakes a body and all that fell asleep with it, and makes it wait afresh before it sleeps.
func (s *State) Wake(id BodyID) {
	s.wakeSleeper(int32(id))
	s.bodies[id].rested = 0
}

func (s *State) wakeSleeper(id int32) {
	if b := &s.bodies[id]; b.awakeAt != 0 || b.Kind == Static || !b.alive {
		return
	}
	for next := id; s.bodies[next].awakeAt == 0; {
		at := next
		b := &s.bodies[at]
		s.awake = append(s.awake, at)
		next, b.ring, b.awakeAt, b.rested = b.ring, at, int32(len(s.awake)), 0
		s.jointsStale = s.jointsStale || b.joints != 0
		s.eachPair(at, func(pair, _ int32) { s.activate(pair) })
	}
}

// rouse wakes a body, and what is near it or joined to it, since it is about to change.
func (s *State) rouse(id int32) {
	s.Wake(BodyID(id))
	if s.bodies[id].Kind == Static {
		s.eachPair(id, func(_, other int32) { s.Wake(BodyID(other)) })
	}
	s.eachJoint(id, func(_ *joint, other int32) { s.Wake(BodyID(other)) })
}

func (s *State) leaveAwake(id int32) {
	b := &s.bodies[id]
	if b.awakeAt == 0 {
		return
	}
	last := s.awake[len(s.awake)-1]
	s.awake[b.awakeAt-1], s.bodies[last].awakeAt = last, b.awakeAt
	s.awake, b.awakeAt = s.awake[:len(s.awake)-1], 0
}

// sleep puts to sleep each island whose bodies have all rested. Islands are found afresh, though not in every step.
func (w *World) sleep() {
	const every = 8
	if !w.settings.Sleep || w.steps%every != 0 || !w.anyRested() {
		return
	}
	// The groups are by place among the awake, from 1. Group 0 takes in every island that must stay awake.
	w.groups = append(w.groups[:0], 0)
	for i, id := range w.awake {
		if w.groups = append(w.groups, int32(i+1)); w.bodies[id].rested < restTime {
			w.groups[i+1] = 0
		}
	}
	for i := range w.active {
		if a := &w.active[i]; a.points > 0 {
			w.unite(a.bodies)
		}
	}
	w.listJoints()
	for _, id := range w.liveJoints {
		w.unite(w.joints[id].bodies)
	}
	for i, id := range w.awake {
		if group := w.groupOf(int32(i + 1)); group != 0 {
			b, first := &w.bodies[id], &w.bodies[w.awake[group-1]]
			b.ring, first.ring = first.ring, b.ring
			w.Events.Slept = append(w.Events.Slept, id)
		}
	}
	for _, id := range w.Events.Slept {
		w.leaveAwake(id)
		w.motions[id], w.jointsStale = wide.Motion{}, w.jointsStale || w.bodies[id].joints != 0
	}
	for _, id := range w.Events.Slept {
		w.eachPair(id, func(pair, other int32) {
			if w.bodies[other].awakeAt == 0 {
				w.deactivate(pair)
			}
		})
	}
}

func (s *State) anyRested() bool {
	for _, id := range s.awake {
		if s.bodies[id].rested >= restTime {
			return true
		}
	}
	return false
}

func (w *World) groupOf(at int32) int32 {
	for w.groups[at] != at {
		w.groups[at] = w.groups[w.groups[at]]
		at = w.groups[at]
	}
	return at
}

func (w *World) unite(bodies [2]int32) {
	if a, b := w.bodies[bodies[0]].awakeAt, w.bodies[bodies[1]].awakeAt; a != 0 && b != 0 {
		a, b = w.groupOf(a), w.groupOf(b)
		w.groups[max(a, b)] = min(a, b)
	}
}
