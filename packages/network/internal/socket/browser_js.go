package socket

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"syscall/js"
	"time"

	"github.com/weft-engine/weft/packages/network/internal/wire"
)

// ShortestWait is how long a goroutine must block for sockets to make progress: the browser's event loop needs a turn.
const ShortestWait = 2 * time.Millisecond

// mostUnread bounds what waits for Read, since a browser cannot be told to stop reading.
const mostUnread = 32 << 20

// A Socket is an open WebSocket. It needs no lock, since wasm has one thread and nothing here is interrupted.
type Socket struct {
	socket, bytes, outgoing js.Value

	open    bool
	err     error
	arrived []js.Value
	unread  int
	news    chan struct{}
	buffer  []byte
}

// Dial opens a socket to a ws:// or wss:// URL, which lasts until ctx ends.
func Dial(ctx context.Context, url string) (*Socket, error) {
	s := &Socket{bytes: js.Global().Get("Uint8Array"), news: make(chan struct{}, 1)}
	if err := s.construct(url); err != nil {
		return nil, Refused{err}
	}
	s.outgoing = s.bytes.New(wire.MaxFrame)
	s.socket.Set("binaryType", "arraybuffer")
	// A page is told no more than this, whatever went wrong.
	broken := func(js.Value) { s.fail(errors.New("the browser's connection failed")) }
	handlers := map[string]js.Func{
		"onopen":    s.handler(func(js.Value) { s.open = true }),
		"onmessage": s.handler(s.arrive),
		"onerror":   s.handler(broken),
		"onclose":   s.handler(broken),
	}
	for name, handler := range handlers {
		s.socket.Set(name, handler)
	}
	context.AfterFunc(ctx, func() {
		for name, handler := range handlers {
			s.socket.Set(name, js.Null())
			handler.Release()
		}
		s.socket.Call("close")
		s.fail(ctx.Err())
		s.tell()
	})
	for !s.open && s.err == nil {
		<-s.news
	}
	if !s.open {
		return nil, s.err
	}
	return s, nil
}

// construct catches what the browser throws, as it does for ws:// on a page that came by https://.
func (s *Socket) construct(url string) (err error) {
	defer func() {
		if thrown := recover(); thrown != nil {
			err = fmt.Errorf("%v", thrown)
		}
	}()
	s.socket = js.Global().Get("WebSocket").New(url)
	return nil
}

func (s *Socket) handler(handle func(event js.Value)) js.Func {
	return js.FuncOf(func(_ js.Value, args []js.Value) any {
		handle(args[0])
		s.tell()
		return nil
	})
}

func (s *Socket) tell() {
	select {
	case s.news <- struct{}{}:
	default:
	}
}

func (s *Socket) fail(err error) {
	if s.err == nil {
		s.err = err
	}
}

func (s *Socket) arrive(event js.Value) {
	data := event.Get("data")
	if s.err != nil || data.Type() != js.TypeObject {
		s.fail(wire.ErrMalformed)
		return
	}
	message := s.bytes.New(data)
	switch size := message.Length(); {
	case size == 0 || size > wire.MaxFrame:
		s.fail(wire.ErrMalformed)
	case s.unread+size > mostUnread:
		s.fail(errors.New("too much is unread"))
	default:
		s.arrived, s.unread = append(s.arrived, message), s.unread+size
	}
}

// Read returns the next message, which is valid until the next call.
func (s *Socket) Read() ([]byte, error) {
	for len(s.arrived) == 0 {
		if s.err != nil {
			return nil, s.err
		}
		<-s.news
	}
	message := s.arrived[0]
	s.arrived[0], s.arrived = js.Undefined(), s.arrived[1:]
	size := message.Length()
	s.buffer, s.unread = slices.Grow(s.buffer[:0], size)[:size], s.unread-size
	js.CopyBytesToGo(s.buffer, message)
	return s.buffer, nil
}

// Write sends a message.
func (s *Socket) Write(message []byte) error {
	if s.err == nil {
		js.CopyBytesToJS(s.outgoing, message)
		s.socket.Call("send", s.outgoing.Call("subarray", 0, len(message)))
	}
	return s.err
}
