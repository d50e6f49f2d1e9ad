package wire

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"math"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// magic and then the version start a Hello, a Welcome and a Bye, in every version that there will ever be.
const magic = "WEFT"

// A Role is what a member is to its room.
type Role uint8

// The roles.
const (
	Peer Role = iota
	Server
	Client
)

// A Key proves a member's right to its place. It opens the Lock that an earlier Hello gave, and does so only until that
// socket is seen to work. So no key is on the wire before the moment when it is spent.
type Key [16]byte

// A Lock is the hash of a Key.
type Lock [sha256.Size]byte

// Lock returns the lock that the key opens.
func (k Key) Lock() Lock { return sha256.Sum256(k[:]) }

// A Hello asks for a place in the room that the URL names, or to have one back.
type Hello struct {
	Role Role
	// Resume is set once the client has been welcomed: it then wants its old place or none.
	Resume   bool
	Received uint64
	Key      Key
	Next     Lock
	Password string
}

// Append adds the hello to b.
func (h Hello) Append(b []byte) []byte {
	resume := uint64(0)
	if h.Resume {
		resume = 1
	}
	b = appendNumbers(append(b, magic...), Version, uint64(h.Role), resume, h.Received)
	b = append(append(b, h.Key[:]...), h.Next[:]...)
	return append(appendNumbers(b, uint64(len(h.Password))), h.Password...)
}

// ParseHello reads a client's first message. The error is an [OtherVersion] or [ErrMalformed].
func ParseHello(b []byte) (Hello, error) {
	c, err := open(b)
	if err != nil {
		return Hello{}, err
	}
	h := Hello{Role: Role(c.number(uint64(Client))), Resume: c.number(1) == 1, Received: c.number(math.MaxUint64)}
	copy(h.Key[:], c.bytes(len(h.Key)))
	copy(h.Next[:], c.bytes(len(h.Next)))
	h.Password = string(c.sized(MaxPassword))
	return h, c.end()
}

// A Welcome lets a client in.
type Welcome struct {
	Member   uint32
	Received uint64
	// Grace is how long the relay keeps the place of a member that is cut off.
	Grace time.Duration
	// Records and Bytes are how much the client should have on its way at once. With more, its acknowledgements
	// would wait behind its data whenever the relay slows it.
	Records, Bytes int
}

// Append adds the welcome to b.
func (w Welcome) Append(b []byte) []byte {
	return appendNumbers(append(b, magic...), Version, 0, uint64(w.Member), w.Received, uint64(w.Grace.Milliseconds()), uint64(w.Records), uint64(w.Bytes))
}

// MaxGrace bounds Welcome.Grace.
const MaxGrace = time.Hour

// ParseAnswer reads a relay's message that is no frame. The error is a [Bye], an [OtherVersion] or [ErrMalformed].
func ParseAnswer(b []byte) (Welcome, error) {
	c, err := open(b)
	if err != nil {
		return Welcome{}, err
	}
	if reason := Reason(c.number(math.MaxUint8)); reason != 0 {
		bye := Bye{reason, Plain(string(c.sized(MaxText)))}
		if err := c.end(); err != nil {
			return Welcome{}, err
		}
		return Welcome{}, bye
	}
	w := Welcome{
		Member:   uint32(c.number(math.MaxUint32)),
		Received: c.number(math.MaxUint64),
		Grace:    time.Duration(c.number(uint64(MaxGrace.Milliseconds()))) * time.Millisecond,
		Records:  int(c.number(math.MaxInt32)),
		Bytes:    int(c.number(math.MaxInt32)),
	}
	c.bad = c.bad || w.Member == 0 || w.Records == 0 || w.Bytes == 0
	return w, c.end()
}

// IsAnswer tells a message for [ParseAnswer] from a frame.
func IsAnswer(b []byte) bool { return bytes.HasPrefix(b, []byte(magic)) }

func open(b []byte) (cursor, error) {
	c := cursor{rest: b, bad: !IsAnswer(b)}
	c.bytes(len(magic))
	if version := c.number(math.MaxInt32); !c.bad && version != Version {
		return c, OtherVersion(version)
	}
	return c, c.err()
}

// OtherVersion is the error that gives the version of the other side, when it is not ours.
type OtherVersion int

func (v OtherVersion) Error() string {
	return fmt.Sprintf("the other side speaks version %d of the relay protocol, and this one version %d", int(v), Version)
}

// A Bye is the last thing that a relay says on a socket.
type Bye struct {
	Reason Reason
	// Text is for a player.
	Text string
}

func (b Bye) Error() string { return b.Text }

// Append adds the bye to to.
func (b Bye) Append(to []byte) []byte {
	text := Plain(b.Text)
	return append(appendNumbers(append(to, magic...), Version, uint64(b.Reason), uint64(len(text))), text...)
}

// A Reason sorts byes, for programs and metrics.
type Reason uint8

// The reasons. Only after Throttled is it worth trying again.
const (
	Done Reason = 1 + iota
	Mismatch
	Malformed
	Denied
	Throttled
	Full
	Expired
	Slow
	Kicked
	Ended
	Shutdown
	Silent
	// Reasons is one more than the last.
	Reasons
)

func (r Reason) String() string {
	if r == 0 || r >= Reasons {
		return "unknown"
	}
	return [...]string{"done", "mismatch", "malformed", "denied", "throttled", "full", "expired", "slow", "kicked", "ended", "shutdown", "silent"}[r-1]
}

// Plain makes a stranger's text safe to print: valid UTF-8 on one line, with no control characters, within [MaxText].
func Plain(text string) string {
	var b strings.Builder
	for _, c := range text {
		if unicode.IsControl(c) || unicode.In(c, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
			c = ' '
		}
		if b.Len()+utf8.RuneLen(c) > MaxText {
			break
		}
		b.WriteRune(c)
	}
	return b.String()
}
