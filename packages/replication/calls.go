package replication

import (
	"errors"
	"fmt"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/packages/network"
	"github.com/weft-engine/weft/packages/replication/internal/wire"
	"github.com/weft-engine/weft/phases"
)

const (
	// maxCall bounds the bytes of a call. One counts as another call for each callUnit of them.
	maxCall, callUnit = 16 << 10, 256
	// queuedSeconds is how many seconds' worth of a client's calls can wait. It outlasts the longest cut in a connection,
	// after which they come all at once.
	queuedSeconds = 20
)

// Caller is the parameter through which a command learns which client has called it.
type Caller struct {
	hub    *hub
	owners *archetypes.Reader[Owner]
}

// Bind implements [archetypes.Binder].
func (c *Caller) Bind(s *archetypes.Scope) {
	c.hub, c.owners = hubOf(s), archetypes.NewReader[Owner](s)
}

// Client returns who has called, or zero if it was the game itself, as by a script.
func (c *Caller) Client() network.Member { return c.hub.caller }

// Owns reports whether an entity is alive, and its [Owner] is the caller. The game itself owns what no client does.
func (c *Caller) Owns(e archetypes.Entity) bool {
	owner, _ := c.owners.Get(e)
	return owner.Client == c.Client() && c.owners.Alive(e)
}

// An allowance is a bucket of calls that fills in a second. A call is worth as many of its units as a second has ticks.
type allowance int

func (a *allowance) fill(calls, ticks int) { *a = allowance(calls * ticks) }

func (a *allowance) refill(calls, ticks int) { *a = min(*a+allowance(calls), allowance(calls*ticks)) }

func (a *allowance) spend(call []byte, ticks int) bool {
	if int(*a) < ticks {
		return false
	}
	*a -= allowance(cost(call) * ticks)
	return true
}

func cost(call []byte) int { return 1 + len(call)/callUnit }

// A callQueue holds the calls of a client that have been checked, and wait for its allowance.
type callQueue struct {
	blocks    []byte
	cost      int
	allowance allowance
}

// decode checks a call, and leaves its arguments in the command's scratch, which the caller must then clear.
func (c *catalog) decode(call []byte, entities func(archetypes.Entity) archetypes.Entity) (*command, error) {
	r := wire.Reader{Bytes: call, Strict: true, Map: entities}
	number := r.Uint()
	if r.Err != nil || number >= uint64(len(c.commands)) {
		return nil, errors.New("the game called a command that is not for clients")
	}
	command := c.commands[number]
	if len(call) > maxCall {
		r.Fail(fmt.Errorf("its arguments take more than %d KiB", maxCall>>10))
	}
	if r.Field(&command.args, command.scratch.Addr().UnsafePointer()); r.End() != nil {
		command.scratch.SetZero()
		return nil, fmt.Errorf("command %s: %w", command.info.Name, r.Err)
	}
	return command, nil
}

// encode writes a call of the arguments in the command's scratch, which it clears.
func (c *command) encode(w *wire.Writer) {
	w.Reset()
	w.Bytes = wire.AppendUint(w.Bytes, c.number)
	w.Field(&c.args, c.scratch.Addr().UnsafePointer())
	c.scratch.SetZero()
}

// queueCall turns each entity that the client has not been sent into none. An honest one can name one that has just left.
func (s *server) queueCall(p *peer, call []byte) error {
	s.speaker = p
	command, err := s.catalog.decode(call, s.seenBySpeaker)
	if err != nil {
		return err
	}
	if command.encode(&s.writer); s.writer.Err != nil {
		return fmt.Errorf("command %s: %w", command.info.Name, s.writer.Err)
	}
	q := &p.calls
	if q.cost > queuedSeconds*s.options.CallRate {
		return fmt.Errorf("the game made more than %d calls a second", s.options.CallRate)
	}
	q.blocks, q.cost = wire.AppendBlock(q.blocks, s.writer.Bytes), q.cost+cost(s.writer.Bytes)
	return nil
}

// release moves as many of a client's calls as it is allowed into the note.
func (s *server) release(p *peer) {
	q := &p.calls
	rest := q.blocks
	for r := (wire.Reader{Bytes: rest}); r.More(); rest = r.Bytes {
		call := r.Block()
		if !q.allowance.spend(call, s.time.Rate) {
			break
		}
		s.note, q.cost = appendNote(s.note, noteData, p.member, call), q.cost-cost(call)
	}
	q.blocks = q.blocks[:copy(q.blocks, rest)]
}

func (s *server) runOwnCalls(in *intake) {
	// A command that calls another through a Remote adds to the end, for the next tick.
	due := len(s.own.blocks)
	for r := (wire.Reader{Bytes: s.own.blocks}); r.More(); {
		s.run(in, serverMember, r.Block())
	}
	s.own.blocks = s.own.blocks[:copy(s.own.blocks, s.own.blocks[due:])]
}

// run ends the game for nothing that a client asks. A call that makes its command panic gets the client sent away.
func (s *server) run(in *intake, who network.Member, call []byte) {
	command, err := s.catalog.decode(call, nil)
	if err == nil {
		s.caller = who
		_, err = in.commands.Run(command.info, command.scratch)
		s.caller = 0
		command.scratch.SetZero()
	}
	if err == nil {
		return
	}
	in.world.Report(fmt.Errorf("replication: client %d: %w", who, err))
	if _, panicked := errors.AsType[*phases.Panic](err); panicked {
		s.kicks = append(s.kicks, kickArgs{who, "the server failed to run " + command.info.Name})
	}
}

type kickArgs struct {
	Client network.Member `doc:"Who is to go."`
	Why    string         `doc:"What their game shows as the problem."`
}

func (h *hub) kick(args kickArgs, _ *ownCalls) {
	if h.server != nil {
		h.server.kicks = append(h.server.kicks, args)
	}
}
