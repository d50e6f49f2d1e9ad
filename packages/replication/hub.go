package replication

import (
	"errors"
	"fmt"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/network"
	"github.com/weft-engine/weft/packages/replication/internal/wire"
)

// A hub is the package's state outside the world. What a tick learns from the network is one note of the journal.
// Whatever the making of that note reads, and whatever is sent, has no other bearing on the simulation.
type hub struct {
	options Package
	flags   struct {
		client, server, host bool
		listen               string
	}
	flagged []flagged
	// bound holds the parameters that wait for the catalog.
	bound []func() error

	link    *network.Link
	time    *core.Time
	journal *core.Journal
	session *Session
	own     *ownCalls
	traffic *Traffic

	catalog  *catalog
	greeting *network.Greeting
	hello    []byte
	// One of these is set from Startup on, unless the role is Off.
	server *server
	client *client

	// calling writes the calls that the game makes.
	calling       wire.Writer
	stopListening func()

	// caller is whose call is being run.
	caller network.Member
	// standIn replaces the link's connection, in tests.
	standIn line
	// problem is why the connection is to be given up at the end of the tick.
	problem error
}

// A line is what replication uses of a [network.Conn].
type line interface {
	Send(to network.Member, data []byte)
	Receive() (network.Message, bool)
	Backlog() int
	Kick(m network.Member, why string)
	Self() network.Member
	State() network.State
	Err() error
}

// A note of the journal is a series of these, each with a member and a block of bytes.
const (
	noteJoined = iota
	noteLeft
	noteData
)

// maxIntake is how many bytes one tick takes from the network. Each message counts for a little more than its own.
const maxIntake, messageCost = 4 << 20, 64

func appendNote(note []byte, what int, who network.Member, data []byte) []byte {
	return wire.AppendBlock(wire.AppendUint(wire.AppendUint(note, what), who), data)
}

func readNote(r *wire.Reader) (what int, who network.Member, data []byte) {
	return r.Below(noteData + 1), network.Member(r.Uint()), r.Block()
}

func hubOf(s *archetypes.Scope) *hub {
	traffic := archetypes.Resource[Traffic](s.World())
	if traffic == nil {
		panic(errors.New("it needs replication; add replication.Package to Needs"))
	}
	return traffic.hub.(*hub)
}

// An intake is the parameter of the system that receives. It is bound when the registry is complete.
type intake struct {
	world    *archetypes.World
	commands core.Caller
	joined   *archetypes.Sender[Joined]
	left     *archetypes.Sender[Left]
	given    *archetypes.Rows[givenRow]
}

// Bind implements [archetypes.Binder].
func (in *intake) Bind(s *archetypes.Scope) {
	in.commands.Bind(s)
	in.world, in.joined, in.left = s.World(), archetypes.NewSender[Joined](s), archetypes.NewSender[Left](s)
	in.given = archetypes.NewRows[givenRow](s)
	h := hubOf(s)
	var err error
	if h.catalog, err = newCatalog(s, in.commands.Registry(), h.flagged); err != nil {
		panic(err)
	}
}

func (h *hub) start(w *archetypes.World) error {
	for _, resolve := range h.bound {
		if err := resolve(); err != nil {
			return err
		}
	}
	h.greeting = h.catalog.greeting(h.time.Rate, h.options.CallRate)
	if h.hello = append([]byte{wire.Greeting}, h.greeting.Bytes()...); len(h.hello) > network.MaxMessage {
		return fmt.Errorf("the description of what is replicated takes %d bytes, and a message holds %d", len(h.hello), network.MaxMessage)
	}
	if f := h.flags; f.client && (f.server || f.host || f.listen != "") {
		return errors.New("--client cannot go with --server, --host or --listen")
	}
	role := Off
	if note := h.journal.Note(func() []byte { return []byte{byte(h.role())} }); len(note) == 1 {
		role = min(Role(note[0]), Host)
	}
	if h.session.Role = role; role == Off {
		return nil
	} else if role == Client {
		h.link.Use(network.Client)
		h.client = newClient(h, w)
		return nil
	}
	h.link.Use(network.Server)
	h.server = newServer(h, w, role)
	if h.flags.listen == "" || h.journal.Replaying() {
		return nil
	}
	return h.listen()
}

func (h *hub) role() Role {
	switch {
	case h.flags.host:
		return Host
	case h.flags.client:
		return Client
	case h.flags.server || h.flags.listen != "" || builtAsServer && h.options.Role != Off:
		return Server
	case h.link.Room != "" && h.options.Role == Host:
		return Client
	}
	return h.options.Role
}

func (h *hub) line() line {
	if conn := h.link.Conn(); conn != nil {
		return conn
	}
	return h.standIn
}

func (h *hub) transmit(on line, to network.Member, data []byte) {
	h.traffic.Sent += int64(len(data))
	on.Send(to, data)
}

// drain hands on what has come, up to a tick's worth, and notes a connection that has failed.
func (h *hub) drain(from line, each func(network.Message)) {
	failed := from.State() == network.Failed
	for taken := 0; taken < maxIntake && h.problem == nil; {
		m, ok := from.Receive()
		if !ok {
			if failed {
				h.problem = from.Err()
			}
			return
		}
		taken += len(m.Data) + messageCost
		h.traffic.Received += int64(len(m.Data))
		each(m)
	}
}

func (h *hub) receive(in *intake) {
	for _, e := range h.catalog.events {
		// A channel listens too, and what it leaves unread would be kept through a pause.
		e.channel.Read()
	}
	if h.server != nil {
		h.server.play(in, h.journal.Note(h.server.gather))
	} else if h.client != nil {
		h.client.play(h.journal.Note(h.client.gather))
	}
}

func (h *hub) send(*archetypes.World) error {
	if h.server != nil {
		h.server.send()
	} else if h.client != nil {
		h.client.send()
	}
	problem := h.problem
	if problem == nil {
		return nil
	}
	h.problem, h.standIn = nil, nil
	return h.link.Fail(problem)
}
