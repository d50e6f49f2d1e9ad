package network

import (
	"cmp"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
)

// Link is the presentation resource that holds the game's one connection, and describes it for menus and status lines.
// Its fields are brought up to date at the start of PreRender. With --room, Room is set already in Startup.
type Link struct {
	State         State  `weft:"readonly" doc:"How the connection is."`
	Room          string `weft:"readonly" doc:"The code of the room that was last joined, to pass on to other players."`
	Ping          int    `weft:"readonly" doc:"The round trip to the relay, in milliseconds."`
	Reconnections int    `weft:"readonly" doc:"How many times the connection has been cut and resumed, since the room was joined."`
	Problem       string `weft:"readonly" doc:"Why the connection failed, in words for a player."`

	line *line
}

// line is what the copies of a Link share.
type line struct {
	// given is what the flags say, and due is set until the game has joined that room.
	given     Address
	due       bool
	role      Role
	replaying bool

	conn    *Conn
	flagged bool
	leaving sync.WaitGroup
	// asked is how commands, which can run on any goroutine, reach PreRender.
	asked atomic.Pointer[request]
}

// A request is for a room, or for none.
type request struct{ join *Address }

// Use sets the role in which the game joins rooms, which is [Peer] otherwise. It is for the package that speaks
// through the link, while registering or in Startup.
func (l *Link) Use(as Role) { l.line.role = as }

// Host is for a game that runs a relay of its own, and is called in Startup. That relay takes the place of --relay, and
// the game joins at its start as if it had been given --room: that room, or else one with a [NewCode].
func (l *Link) Host(relay string) {
	l.line.given.Relay, l.line.due = relay, !l.line.replaying
	if l.line.due && l.Room == "" {
		l.Room = NewCode()
	}
}

// Conn returns the connection: a new one after each [Link.Join], and nil before any, or after [Link.Leave] or [Link.Fail].
// With --room it is there before the first tick. A replay never has one.
func (l *Link) Conn() *Conn { return l.line.conn }

// Join leaves the room that the game is in, and starts to join another. Call it from PreRender.
// An address with no relay takes the game's, and one with no room makes a room with a [NewCode]. In a replay it does nothing.
func (l *Link) Join(a Address) {
	if l.line.replaying {
		return
	}
	l.Leave()
	a.Relay = cmp.Or(a.Relay, l.line.given.Relay)
	if a.Room == "" && l.line.role != Client {
		a.Room = NewCode()
	}
	l.line.conn = Dial(a, l.line.role)
	l.Room = l.line.conn.code
	l.refresh()
}

// Leave leaves the room, without waiting. What was sent is still delivered. Call it from PreRender.
func (l *Link) Leave() {
	if conn := l.line.conn; conn != nil {
		conn.leave()
		l.line.leaving.Go(conn.Close)
	}
	l.line.conn, l.line.flagged = nil, false
	l.State, l.Ping, l.Problem = Offline, 0, ""
}

// Fail leaves the room, and shows err as the Problem. If the room came from --room there is no menu to go back to, so
// it returns err, with which the caller should end the game. Otherwise it returns nil.
func (l *Link) Fail(err error) error {
	flagged := l.line.flagged
	l.Leave()
	l.State, l.Problem = Failed, err.Error()
	if flagged {
		return err
	}
	return nil
}

func (l *Link) readFlags(start core.Start) (err error) {
	l.line.replaying = start.Files["replay"] != ""
	if l.line.due = l.line.given.Room != "" && !l.line.replaying; l.line.due {
		if l.Room, err = normalCode(l.line.given.Room); err != nil {
			return fmt.Errorf("--room: %w", err)
		}
	}
	return nil
}

// joinAtStart waits for the end of Startup, by when the role is known.
func (l *Link) joinAtStart(*archetypes.World) error {
	if !l.line.due {
		return nil
	}
	a := l.line.given
	if a.Room, l.line.due = l.Room, false; a.Relay == "" {
		return errors.New("--room needs a relay: give --relay URL")
	}
	if _, _, err := a.resolve(); err != nil {
		return err
	}
	l.Join(a)
	l.line.flagged = true
	return nil
}

func (l *Link) refresh() {
	conn := l.line.conn
	if conn == nil {
		return
	}
	conn.mu.Lock()
	defer conn.mu.Unlock()
	l.State, l.Ping, l.Reconnections = conn.state, int(conn.ping.Round(time.Millisecond).Milliseconds()), conn.resumes
	if l.State == Failed && l.Problem == "" {
		l.Problem = conn.err.Error()
	}
}

func update(l *Link) {
	switch asked := l.line.asked.Swap(nil); {
	case asked == nil:
		l.refresh()
	case asked.join == nil:
		l.Leave()
	default:
		l.Join(*asked.join)
	}
}

func (n *line) askToJoin(a Address) { n.asked.Store(&request{join: &a}) }

func (n *line) askToLeave(struct{}) { n.asked.Store(&request{}) }

func (n *line) close() {
	if n.conn != nil {
		n.conn.Close()
	}
	n.leaving.Wait()
}
