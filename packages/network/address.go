package network

import (
	"crypto/rand"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"unicode"

	"github.com/weft-engine/weft/packages/network/internal/wire"
)

// An Address says where a room is.
type Address struct {
	// Relay is a URL that starts with ws://, wss://, http:// or https://, or is host:port, which means ws://.
	Relay string `doc:"The relay's URL; empty for the game's own."`
	// Room is up to 32 ASCII letters and digits. Their case does not matter, nor do spaces, hyphens and underscores.
	Room string `doc:"The room's code; empty to make a room with a new one."`
	// Password is set by whoever makes the room. It is never part of a URL.
	Password string `doc:"The room's password, if it has one."`
}

// NewCode returns a random code for a room: eight characters, of which none looks like another, and which spell no words.
// There are about 2^37 of them.
func NewCode() string {
	const alphabet = "BCDFGHJKMNPQRSTVWXZ234679"
	code := make([]byte, 0, 8)
	for len(code) < cap(code) {
		var b [1]byte
		_, _ = rand.Read(b[:]) // It never fails.
		if int(b[0]) < 256/len(alphabet)*len(alphabet) {
			code = append(code, alphabet[int(b[0])%len(alphabet)])
		}
	}
	return string(code)
}

func normalCode(typed string) (string, error) {
	code := strings.Map(func(c rune) rune {
		switch {
		case c == '-' || c == '_' || unicode.IsSpace(c):
			return -1
		case 'a' <= c && c <= 'z':
			return c - 'a' + 'A'
		}
		return c
	}, typed)
	if !wire.IsCode(code) {
		return "", fmt.Errorf("%.40q is no room's code: a code is 1 to %d letters from A to Z and digits", typed, wire.MaxCode)
	}
	return code, nil
}

// resolve returns the room's code in its normal form, and its URL.
func (a Address) resolve() (code string, room *url.URL, err error) {
	if code, err = normalCode(a.Room); err != nil {
		return "", nil, err
	}
	if len(a.Password) > wire.MaxPassword {
		return code, nil, fmt.Errorf("the password is longer than %d bytes", wire.MaxPassword)
	}
	relay := strings.TrimSpace(a.Relay)
	if relay == "" {
		return code, nil, errors.New("no relay is named: give --relay URL")
	}
	if !strings.Contains(relay, "://") {
		relay = "ws://" + relay
	}
	room, err = url.Parse(relay)
	if err != nil || room.Hostname() == "" {
		return code, nil, fmt.Errorf("%.100q is no relay's URL, such as wss://relay.example.com or 127.0.0.1:7700", a.Relay)
	}
	switch room.Scheme {
	case "ws", "http":
		room.Scheme = "ws"
	case "wss", "https":
		room.Scheme = "wss"
	default:
		return code, nil, fmt.Errorf("the relay's URL starts with %.20s://, and must start with ws://, wss://, http:// or https://", room.Scheme)
	}
	if room.User != nil || room.RawQuery != "" || room.Fragment != "" {
		return code, nil, fmt.Errorf("the URL of the relay at %s cannot have a user, a query or a fragment", room.Host)
	}
	return code, &url.URL{Scheme: room.Scheme, Host: room.Host, Path: strings.TrimRight(room.Path, "/") + "/rooms/" + code}, nil
}
