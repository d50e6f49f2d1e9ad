package replication

import (
	"github.com/weft-engine/weft/packages/network"
	"github.com/weft-engine/weft/phases"
)

// A Role is a game's part in playing together. It is settled before the game's own Startup systems run.
type Role uint8

const (
	// Off leaves the network to other packages.
	Off Role = iota
	// Client shows a server's world.
	Client
	// Server runs the world, and has no player.
	Server
	// Host is a server with a player of its own, who joins and calls as a client does. With no room, it plays alone.
	Host
)

// Names returns each role's name in files and scripts.
func (Role) Names() []string { return []string{"off", "client", "server", "host"} }

// serverMember is the server's number in its room, since it makes the room. A host's player has it too.
const serverMember network.Member = 1

// Session is the resource that tells the simulation its part.
type Session struct {
	Role    Role             `weft:"readonly" doc:"What the game is."`
	Self    network.Member   `weft:"readonly" doc:"Who plays here, as owners name them; zero on a server, and on a client that has none."`
	Ready   bool             `weft:"readonly" doc:"Whether the world is all there: on a client, from when its first state has come."`
	Clients []network.Member `weft:"readonly" doc:"On a server: who has joined, eldest first."`

	// leaving holds those who left in the last tick.
	leaving []network.Member
	// newest is the highest number that has joined.
	newest network.Member
}

// Joined is the event of a client whose game has been found to match the server's.
type Joined struct {
	Client network.Member `doc:"Who has come."`
}

// Left is the event of a client that has gone or been sent away. What it owns is there until the next tick.
type Left struct {
	Client network.Member `doc:"Who has gone."`
}

// OnServer is the option that runs a system only on a server or a host.
func OnServer() phases.Option { return phases.If(func(s Session) bool { return s.Role >= Server }) }

// Traffic is the presentation resource that counts what replication does, for status lines.
type Traffic struct {
	Sent     int64  `weft:"readonly" doc:"The bytes that have been sent in all."`
	Received int64  `weft:"readonly" doc:"The bytes that have been received in all."`
	Entities int    `weft:"readonly" doc:"The entities that a client has copies of, or that a server last had to send."`
	Delay    int    `weft:"readonly" doc:"On a client: how long a frame waits before it holds, in milliseconds."`
	Relay    string `weft:"readonly" doc:"The URL, on this machine, of the relay that --listen has started."`

	// hub is behind an interface, where the search for asset handles does not go.
	hub any
}
