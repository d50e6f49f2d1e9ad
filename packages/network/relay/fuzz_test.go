//go:build !js

package relay_test

import (
	"bytes"
	"context"
	"errors"
	"testing"
	"unicode/utf8"

	"github.com/coder/websocket"

	"github.com/weft-engine/weft/packages/network/internal/wire"
	"github.com/weft-engine/weft/packages/network/relay"
)

// A decoder that accepts some bytes must give what encodes as those very bytes.

func FuzzHello(f *testing.F) {
	f.Add(wire.Hello{Role: wire.Client, Resume: true, Received: 1 << 40, Key: wire.Key{1}, Next: wire.Lock{2}, Password: "sesame"}.Append(nil))
	f.Add([]byte("WEFT\x02"))
	f.Fuzz(func(t *testing.T, message []byte) {
		if hello, err := wire.ParseHello(message); err == nil && !bytes.Equal(hello.Append(nil), message) {
			t.Errorf("%x reads as %+v", message, hello)
		}
	})
}

func FuzzAnswer(f *testing.F) {
	f.Add(wire.Welcome{Member: 3, Received: 300, Grace: 15e9, Records: 1000, Bytes: 1 << 20}.Append(nil))
	f.Add(wire.Bye{Reason: wire.Kicked, Text: "go away"}.Append(nil))
	f.Add([]byte("WEFT\x01\x04\x03\x1b\n\xff"))
	f.Fuzz(func(t *testing.T, message []byte) {
		welcome, err := wire.ParseAnswer(message)
		if err == nil && !bytes.Equal(welcome.Append(nil), message) {
			t.Errorf("%x reads as %+v", message, welcome)
		}
		bye, _ := errors.AsType[wire.Bye](err)
		if !utf8.ValidString(bye.Text) || len(bye.Text) > wire.MaxText || bytes.ContainsAny([]byte(bye.Text), "\x00\x1b\r\n\u202e") {
			t.Errorf("a bye says %q", bye.Text)
		}
	})
}

func addFrames(add func([]byte)) {
	add(frame(say("hello"), wire.Record{Kind: wire.Send, Member: 1}, wire.Record{Kind: wire.Kick, Member: 2, Data: []byte("why")}))
	add(frame(wire.Record{Kind: wire.Leave}, say("too late")))
	add(frame(wire.Record{Kind: wire.Private, Member: 1 << 31, Data: make([]byte, 200)}, wire.Record{Kind: wire.Back, Member: 1}))
	add(wire.Header{Received: 1, Stamp: 1 << 50}.Append(nil))
}

func FuzzFrame(f *testing.F) {
	addFrames(func(frame []byte) { f.Add(frame) })
	f.Fuzz(func(t *testing.T, message []byte) {
		header, rest, err := wire.ParseHeader(message)
		again := header.Append(nil)
		for err == nil && len(rest) > 0 {
			var record wire.Record
			if record, rest, err = wire.ParseRecord(rest); len(record.Data) > wire.MaxMessage {
				t.Fatalf("a record holds %d bytes", len(record.Data))
			}
			again = record.Append(again)
		}
		if err == nil && !bytes.Equal(again, message) {
			t.Errorf("%x reads as %x", message, again)
		}
	})
}

// FuzzRelay has a member of a live room send two frames. The site checks that the relay neither panics nor leaks.
func FuzzRelay(f *testing.F) {
	for role := range uint8(3) {
		addFrames(func(first []byte) { f.Add(role, first, frame(say("next"))) })
	}
	f.Fuzz(func(t *testing.T, role uint8, first, second []byte) {
		s := newSite(t, relay.Options{MessageRate: 1 << 20})
		members := []*raw{s.member("A", wire.Role(min(role%3, 1))), s.member("A", wire.Role(min(role%3, 1)*2))}
		sender := members[role%3/2]
		for _, message := range [][]byte{first, second, frame(wire.Record{Kind: wire.Leave})} {
			_ = sender.ws.Write(context.Background(), websocket.MessageBinary, message)
		}
		for {
			if _, message, err := sender.ws.Read(context.Background()); err != nil || wire.IsAnswer(message) {
				break
			}
		}
		if joins := s.metric("joins_total"); joins != 2 || s.metric("members") > 1 {
			t.Errorf("%v joined, and %v remain", joins, s.metric("members"))
		}
	})
}
