package network

import (
	"strconv"

	"github.com/weft-engine/weft/packages/network/internal/wire"
)

// MaxMessage is the most bytes that one message can hold: 64 KiB.
const MaxMessage = wire.MaxMessage

// A Member is one of those in a room. They are numbered from 1 in the order of their joining, and a room never uses a number again.
type Member uint32

// Everyone addresses a whole room. Among peers that includes the sender, which so learns its message's place in the
// room's order. From a server it means every client, and from a client, the server.
const Everyone Member = 0

// A Role is what a member is to its room.
type Role uint8

// The roles.
const (
	// Peer joins a room of equals, and makes it if there is none.
	Peer Role = iota
	// Server makes a room, which must not exist yet, and which ends when it leaves.
	Server
	// Client joins a server's room. It can reach only the server, and hears nothing of other clients.
	Client
)

// A Message is what a member sent, or news of a member.
type Message struct {
	Kind Kind
	// From is who sent it, or whom it is about. The relay fills it in, so nobody can pose as another.
	From Member
	// Private is set on Data that was not sent to [Everyone].
	Private bool
	// Data is valid until the next [Conn.Receive].
	Data []byte
}

// A Kind says what a [Message] is.
type Kind uint8

// The kinds of message.
const (
	// Data is what a member sent.
	Data Kind = iota
	// Joined tells of a new member. A newcomer first gets one for each member that is there, eldest first, and then its own.
	Joined
	// Left tells of a member that has gone for good.
	Left
	// Away tells of a member whose connection is cut. What is sent to it is kept. Back or Left follows.
	Away
	// Back tells of a member that was away, and has missed nothing.
	Back
)

// String returns the kind's name.
func (k Kind) String() string { return name(k, []string{"data", "joined", "left", "away", "back"}) }

// A State says how a connection is.
type State uint8

// The states.
const (
	// Offline is before a connection, and after it is closed.
	Offline State = iota
	// Connecting lasts until the relay has let the game into the room.
	Connecting
	// Online is in the room.
	Online
	// Reconnecting is still in the room, but cut off from it. What is sent is kept.
	Reconnecting
	// Failed is for good. [Conn.Err] says why.
	Failed
)

// Names lists the states as files and scripts write them.
func (State) Names() []string {
	return []string{"offline", "connecting", "online", "reconnecting", "failed"}
}

// String returns the state's name.
func (s State) String() string { return name(s, s.Names()) }

func name[T ~uint8](value T, names []string) string {
	if int(value) < len(names) {
		return names[value]
	}
	return strconv.Itoa(int(value))
}
