package replication

import (
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/packages/network"
	"github.com/weft-engine/weft/packages/replication/internal/wire"
)

// A roster holds who is really there, as the journal tells it. A restore can put other clients in the [Session],
// so the events come from comparing the two.
type roster struct {
	role    Role
	present []network.Member
	loads   uint64
	owned   *archetypes.Rows[ownedRow]
	queue   *archetypes.Commands
}

type ownedRow struct {
	Entity   archetypes.Entity
	Owner    *Owner               `weft:"read"`
	Disabled *archetypes.Disabled `weft:"optional"`
	_        archetypes.Without[archetypes.Presentation]
}

// A givenRow is an ownedRow whose owner may be new.
type givenRow struct {
	Entity   archetypes.Entity
	Owner    *Owner               `weft:"read"`
	Disabled *archetypes.Disabled `weft:"read,optional"`
	_        archetypes.Changed[Owner]
}

func newRoster(w *archetypes.World, role Role) roster {
	r := roster{role: role, owned: archetypes.NewRows[ownedRow](w), queue: archetypes.NewCommands(w)}
	if role == Host {
		r.present = append(r.present, serverMember)
	}
	return r
}

func (r *roster) describe(s *Session) {
	if s.Role, s.Self, s.Ready = r.role, 0, true; r.role == Host {
		s.Self = serverMember
	}
}

// play applies a tick's note to the world.
func (s *server) play(in *intake, note []byte) {
	r, session := &s.roster, s.session
	r.describe(session)
	r.cleanUp(in, session)
	if loads := in.world.Loads(); loads != r.loads {
		// The clients of a saved game are other people, whatever their numbers.
		r.loads = loads
		dismiss(in, session, func(m network.Member) bool { return m != serverMember })
	}
	r.admit(in, session)
	s.runOwnCalls(in)
	for reader := (wire.Reader{Bytes: note}); reader.More(); {
		switch what, who, data := readNote(&reader); {
		case what == noteJoined:
			r.present = append(r.present, who)
			r.admit(in, session)
		case what == noteLeft:
			r.present = slices.DeleteFunc(r.present, func(m network.Member) bool { return m == who })
		case slices.Contains(session.Clients, who):
			s.run(in, who, data)
		}
	}
	if !slices.Equal(r.present, session.Clients) {
		dismiss(in, session, func(m network.Member) bool { return !slices.Contains(r.present, m) })
	}
}

func (r *roster) admit(in *intake, s *Session) {
	if slices.Equal(r.present, s.Clients) {
		return
	}
	for _, m := range r.present {
		if i, there := slices.BinarySearch(s.Clients, m); !there && !slices.Contains(s.leaving, m) {
			s.Clients, s.newest = slices.Insert(s.Clients, i, m), max(s.newest, m)
			in.joined.Send(Joined{m})
		}
	}
	if len(r.present) == len(s.Clients) {
		slices.Sort(r.present)
	}
}

func dismiss(in *intake, s *Session, gone func(network.Member) bool) {
	s.Clients = slices.DeleteFunc(s.Clients, func(m network.Member) bool {
		if !gone(m) {
			return false
		}
		s.leaving = append(s.leaving, m)
		in.left.Send(Left{m})
		return true
	})
}

// cleanUp deals with what is owned by those who left in the last tick, and with what has been given to any who left before,
// as by a system that heard of their joining only after a pause.
func (r *roster) cleanUp(in *intake, s *Session) {
	if len(s.leaving) > 0 {
		for row := range r.owned.All() {
			if slices.Contains(s.leaving, row.Owner.Client) {
				r.disown(row.Entity, row.Owner)
			}
		}
		s.leaving = s.leaving[:0]
		r.queue.Apply()
	}
	for row := range in.given.All() {
		m := row.Owner.Client
		if _, there := slices.BinarySearch(s.Clients, m); !there && m > serverMember && m <= s.newest {
			r.disown(row.Entity, row.Owner)
		}
	}
	r.queue.Apply()
}

func (r *roster) disown(e archetypes.Entity, owner *Owner) {
	if owner.Stays {
		archetypes.Remove[Owner](r.queue, e)
	} else {
		r.queue.Despawn(e)
	}
}
