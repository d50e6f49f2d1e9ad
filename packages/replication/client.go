package replication

import (
	"fmt"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/packages/network"
	"github.com/weft-engine/weft/packages/replication/internal/playout"
	"github.com/weft-engine/weft/packages/replication/internal/wire"
)

const (
	// receiptEvery is how many bytes a client takes between receipts.
	receiptEvery = 32 << 10
	// maxWaiting is how many bytes of frames can wait for their time. Beyond that they are applied early.
	maxWaiting = 8 << 20
)

// A client is the side of a hub that shows a server's world.
type client struct {
	*hub
	// These belong to the connection.
	conn              line
	greeted, welcomed bool
	taken, receipted  uint64
	note, message     []byte

	// The rest follows from the journal's notes and the simulation alone.
	self     network.Member
	ready    bool
	restores uint64
	// lost is set from a restore until the next fresh frame, and asking until the server has been asked for one.
	lost, asking bool
	// partial is the start of a frame, and waiting holds whole ones, as blocks.
	partial, waiting []byte
	// latest is the tick of the last frame to come, and span its span.
	latest, span int64
	clock        playout.Clock
	replicas     *replicas
	motion       motion

	calls     []byte
	allowance allowance
}

func newClient(h *hub, w *archetypes.World) *client {
	c := &client{hub: h, replicas: newReplicas(w, h.catalog)}
	h.calling.Map = func(local archetypes.Entity) archetypes.Entity { return c.replicas.remotes[local] }
	return c
}

// gather makes the tick's note: that the server has been joined or left, and its frames.
func (c *client) gather() []byte {
	c.note = c.note[:0]
	if conn := c.line(); conn != c.conn {
		if c.welcomed {
			c.note = appendNote(c.note, noteLeft, 0, nil)
		}
		c.conn, c.greeted, c.welcomed, c.taken, c.receipted = conn, false, false, 0, 0
	}
	if c.conn != nil {
		c.drain(c.conn, c.hear)
	}
	return c.note
}

func (c *client) hear(m network.Message) {
	switch {
	case m.Kind == network.Joined && !c.greeted:
		c.greeted = true
		c.transmit(c.conn, network.Everyone, c.hello)
	case m.Kind != network.Data:
	case len(m.Data) == 0 || (m.Data[0] == wire.Greeting) == c.welcomed:
		c.problem = fromServer(wire.ErrDamaged)
	case c.welcomed:
		c.note, c.taken = appendNote(c.note, noteData, 0, m.Data), c.taken+uint64(len(m.Data)-1)
	default:
		if c.problem = c.greeting.Check(m.Data[1:]); c.problem == nil {
			c.welcomed, c.note = true, appendNote(c.note, noteJoined, c.conn.Self(), nil)
		}
	}
}

func fromServer(err error) error {
	return fmt.Errorf("the server sent what this game cannot use: %w", err)
}

// play applies a tick's note, and the frames whose time has come.
func (c *client) play(note []byte) {
	if restores := c.replicas.world.Restores(); restores != c.restores {
		// The copies are now those of another time, and the frames that follow do not fit them.
		c.restores, c.asking = restores, c.asking || !c.lost
		c.lost, c.ready = true, false
		c.replicas.forget()
		c.motion.stop()
	}
	var err error
	for r := (wire.Reader{Bytes: note}); r.More() && err == nil; {
		if what, who, data := readNote(&r); what != noteData {
			c.begin(who)
		} else if c.self != 0 {
			err = c.assemble(data)
		}
	}
	if err == nil {
		err = c.show()
	}
	if err != nil {
		c.problem = fromServer(err)
		c.begin(0)
	}
	c.allowance.refill(c.options.CallRate, c.time.Rate)
	*c.session = Session{Role: Client, Self: c.self, Ready: c.ready}
}

// begin starts on a server as some member, or with zero leaves one.
func (c *client) begin(self network.Member) {
	if c.self != 0 {
		c.replicas.clear()
	}
	c.self, c.ready, c.lost, c.asking, c.latest = self, false, true, false, 0
	c.partial, c.waiting, c.calls, c.clock = c.partial[:0], c.waiting[:0], c.calls[:0], playout.New(c.time.Rate)
	c.motion.stop()
	c.allowance.fill(c.options.CallRate, c.time.Rate)
}

func (c *client) assemble(message []byte) error {
	if len(message) == 0 || message[0] != wire.Part && message[0] != wire.LastPart || len(c.partial)+len(message)-1 > wire.MaxFrame {
		return wire.ErrDamaged
	}
	if c.partial = append(c.partial, message[1:]...); message[0] == wire.Part {
		return nil
	}
	f, err := wire.ParseFrame(c.partial)
	if err != nil || f.Tick <= c.latest {
		return wire.ErrDamaged
	}
	c.clock.Arrive(f.Tick - f.Span)
	c.waiting, c.partial, c.latest, c.span = wire.AppendBlock(c.waiting, c.partial), c.partial[:0], f.Tick, f.Span
	return nil
}

func (c *client) show() error {
	if c.self == 0 {
		return nil
	}
	c.clock.Tick()
	c.replicas.eventWeight = 0
	now, rest := c.clock.Now(), c.waiting
	for r := (wire.Reader{Bytes: rest}); r.More(); rest = r.Bytes {
		f, _ := wire.ParseFrame(r.Block()) // It was parsed when it came.
		if c.lost && !f.Fresh {
			continue
		}
		part, whole := now-(f.Tick-f.Span)*playout.One, f.Span*playout.One
		if len(rest) > maxWaiting {
			part = whole
		} else if part <= 0 {
			break
		}
		if err := c.motion.start(c.replicas, f.Sections[wire.Moves]); err != nil {
			return err
		}
		if part < whole {
			c.motion.blend(float32(part) / float32(whole))
			break
		}
		c.motion.finish()
		if err := c.replicas.apply(&f); err != nil {
			return err
		}
		c.lost, c.ready = false, f.Whole
	}
	if len(rest) < len(c.waiting) {
		c.waiting = c.waiting[:copy(c.waiting, rest)]
	}
	return nil
}

// send ends a tick.
func (c *client) send() {
	c.traffic.Entities, c.traffic.Delay = len(c.replicas.locals), 0
	if c.welcomed && c.problem == nil {
		if c.ready {
			c.traffic.Delay = int((max(c.clock.Behind(), 0)*1000/playout.One + 1000*c.span) / int64(c.time.Rate))
		}
		c.sendCalls()
		if c.taken-c.receipted >= receiptEvery {
			c.message, c.receipted = wire.AppendUint(append(c.message[:0], wire.Receipt), c.taken), c.taken
			c.transmit(c.conn, network.Everyone, c.message)
		}
		if c.asking {
			c.message = append(c.message[:0], wire.Again)
			c.transmit(c.conn, network.Everyone, c.message)
		}
	}
	c.calls, c.asking = c.calls[:0], false
}

func (c *client) sendCalls() {
	for r := (wire.Reader{Bytes: c.calls}); r.More(); {
		for c.message = append(c.message[:0], wire.Calls); r.More() && len(c.message) < network.MaxMessage-2*maxCall; {
			c.message = wire.AppendBlock(c.message, r.Block())
		}
		c.transmit(c.conn, network.Everyone, c.message)
	}
}
