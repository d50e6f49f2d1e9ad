package relay

import (
	"crypto/sha256"
	"crypto/subtle"
	"fmt"
	"math"

	"github.com/weft-engine/weft/packages/network/internal/wire"
)

// admit gives a link the place that its hello asks for, or says why not.
//
// Whether the address may try is settled before the room is looked at, and under the same lock as the charge for a miss.
// So a guesser gains nothing by guessing in parallel, or by not waiting for answers.
func (r *Relay) admit(l *link, hello wire.Hello) (refusal wire.Bye) {
	password, lock := sha256.Sum256([]byte(hello.Password)), hello.Key.Lock()
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.closing {
		return wire.Bye{Reason: wire.Shutdown, Text: shuttingDown}
	}
	room := r.rooms[l.code]
	if room != nil {
		room.mu.Lock()
		defer room.mu.Unlock()
		defer room.settle()
		if room.ended {
			room = nil
		}
	}
	knows := room != nil && subtle.ConstantTimeCompare(password[:], room.password[:]) == 1

	// A key cannot be guessed, so its holder is not kept waiting by a neighbour's guesses.
	if knows {
		if m := room.holder(lock); m != nil {
			return room.resume(m, l, hello)
		}
	}
	if hello.Resume {
		return wire.Bye{Reason: wire.Expired, Text: "the connection was lost or too slow for too long, or the room has ended"}
	}
	tries := &l.address.tries
	if tries.wait(r.now()) > 0 {
		return wire.Bye{Reason: wire.Throttled, Text: "there have been too many tries from this address: wait a little"}
	}
	if refusal = deny(room, l.code, hello.Role, knows); refusal.Reason != 0 {
		tries.take(missCost)
		return refusal
	}
	tries.take(joinCost)

	if room == nil {
		if len(r.rooms) >= r.options.Rooms {
			return wire.Bye{Reason: wire.Full, Text: "the relay has no space for another room"}
		}
		if l.address.rooms >= r.options.AddressRooms {
			return wire.Bye{Reason: wire.Full, Text: "this address has made too many rooms"}
		}
		room = newRoom(r, l, hello.Role == wire.Server, password)
		r.rooms[l.code] = room
		l.address.rooms++
		room.mu.Lock()
		defer room.mu.Unlock()
	}
	most := r.options.Peers
	if room.served {
		most = r.options.Clients
	}
	if len(room.audience()) >= most || room.last == math.MaxUint32 {
		return wire.Bye{Reason: wire.Full, Text: fmt.Sprintf("room %s is full", l.code)}
	}
	room.join(l, hello)
	return wire.Bye{}
}

// deny refuses a hello that does not fit its room, which is nil if there is none. A client is not told which of
// the code and the password was wrong.
func deny(room *room, code string, role wire.Role, knows bool) wire.Bye {
	var text string
	switch {
	case role == wire.Client && !knows:
		text = "there is no room %s, or the password is wrong"
	case room == nil:
		return wire.Bye{}
	case role == wire.Server:
		text = "there is a room %s already"
	case !knows:
		text = "the password for room %s is wrong"
	case role == wire.Peer && room.served:
		text = "room %s is a server's, and this game plays among peers"
	case role == wire.Client && !room.served:
		text = "room %s is one of peers, and this game needs a server"
	default:
		return wire.Bye{}
	}
	return wire.Bye{Reason: wire.Denied, Text: fmt.Sprintf(text, code)}
}
