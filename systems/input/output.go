package input

import (
	"sync"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
)

// maxRumble is the longest rumble, in seconds.
const maxRumble = 30

// A Rumble shakes a gamepad. The zero Rumble stops it.
type Rumble struct {
	Strong  float32 `weft:"min=0,max=1" doc:"The power of the heavy, slow motor."`
	Weak    float32 `weft:"min=0,max=1" doc:"The power of the light, fast motor."`
	Seconds float32 `weft:"min=0,max=30" doc:"How long it lasts, in real time."`
}

// A Host is a window or a page, which does what the game asks of the player's devices.
type Host interface {
	// Rumble replaces what a gamepad is doing. For [OnScreen] it shakes the device itself. A host that cannot does nothing.
	Rumble(pad int, r Rumble)
	// Copy puts text on the clipboard.
	Copy(text string)
}

// requests holds what systems have asked for since the host last came. Systems that run in parallel share it.
type requests struct {
	sync.Mutex
	rumbles  [core.MaxPlayers]Rumble
	rumbling [core.MaxPlayers]bool
	// asked is a ring for each player, of the ticks that started a rumble, and one of those that stopped it.
	asked   [core.MaxPlayers][2][256]int32
	copied  string
	copying bool
	// Typing is on if either the game or its interface wants it.
	gameTypes, interfaceTypes bool
	journal                   *core.Journal
}

// Output is the system parameter through which a game reaches the player's devices. Any phase can take it.
// Nothing comes back through it, so it is no part of the simulation.
type Output struct {
	requests *requests
	monitor  core.Monitor
}

// Bind implements [archetypes.Binder].
func (o *Output) Bind(s *archetypes.Scope) {
	live := archetypes.Resource[Live](s.World())
	if live == nil {
		panic("input.Output needs input.Package; add it to Needs")
	}
	o.requests, o.monitor = &live.router.requests, live.router.monitor
}

// Rumble shakes a player's gamepads, where the platform can. It replaces what they were doing; of several in one frame,
// the strongest wins. Values are clamped, and a player that there is not, or who is at another machine, is ignored.
// So is a rumble that the player has felt already, in a tick that a rollback runs again.
func (o *Output) Rumble(player int, r Rumble) {
	first, count := o.monitor.Seats()
	if player -= first; player < 0 || player >= count {
		return
	}
	r = Rumble{within(r.Strong, 1), within(r.Weak, 1), within(r.Seconds, maxRumble)}
	q := o.requests
	q.Lock()
	defer q.Unlock()
	if felt := q.note(player, r, o.monitor.Ticks()); felt && o.monitor.Repeating() {
		return
	}
	if before := q.rumbles[player]; !q.rumbling[player] || r.Strong+r.Weak >= before.Strong+before.Weak {
		q.rumbles[player], q.rumbling[player] = r, true
	}
}

// note remembers a rumble, and reports whether there has been one like it at about that tick. A rollback can move it a little.
func (q *requests) note(player int, r Rumble, tick int) (felt bool) {
	const slack = 6
	ring := &q.asked[player][0]
	if r.Strong+r.Weak == 0 || r.Seconds == 0 {
		ring = &q.asked[player][1]
	}
	for near := max(tick-slack, 1); near <= tick+slack; near++ {
		felt = felt || ring[near%len(ring)] == int32(near)
	}
	ring[tick%len(ring)] = int32(tick)
	return felt
}

func within(value, most float32) float32 {
	if value > 0 {
		return min(value, most)
	}
	return 0
}

// Copy puts up to [MaxText] bytes on the clipboard. In a replay it does nothing.
func (o *Output) Copy(text string) {
	if !o.requests.journal.Replaying() {
		o.requests.copy(text)
	}
}

// SetTyping turns text entry on or off. While it is on, what the player types or pastes arrives in [State.Text].
// A rewind or a load leaves it as it is.
func (o *Output) SetTyping(on bool) {
	o.requests.Lock()
	defer o.requests.Unlock()
	o.requests.gameTypes = on
}

func (q *requests) copy(text string) {
	q.Lock()
	defer q.Unlock()
	q.copied, q.copying = shortened(text), true
}

// Copy is [Output.Copy] for an interceptor.
func (l *Live) Copy(text string) { l.router.requests.copy(text) }

// SetTyping is [Output.SetTyping] for an interface. Typing is on while either wants it.
func (l *Live) SetTyping(on bool) {
	l.router.requests.Lock()
	defer l.router.requests.Unlock()
	l.router.requests.interfaceTypes = on
}

// Typing reports whether text is wanted. A host calls [Live.Type] only then, so the clipboard is never read unasked.
func (l *Live) Typing() bool {
	l.router.requests.Lock()
	defer l.router.requests.Unlock()
	return l.router.requests.gameTypes || l.router.requests.interfaceTypes
}

// Serve has a host do what has been asked for since the last call. Call it between frames.
func (l *Live) Serve(host Host) {
	r, q := l.router, &l.router.requests
	if q.copying {
		host.Copy(q.copied)
	}
	for pad := range OnScreen + 1 {
		s := &r.sources[pad]
		used := s.connected || pad == OnScreen && r.players[0].pending[forTick].LastUsed == Touchscreen
		if used && q.rumbling[s.player] && !l.NoRumble {
			host.Rumble(pad, q.rumbles[s.player])
		}
	}
	q.copied, q.copying, q.rumbling = "", false, [core.MaxPlayers]bool{}
}
