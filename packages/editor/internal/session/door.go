package session

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"time"

	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/editor/internal/server"
)

// maxWaiting is the most calls that wait for the game at once.
const maxWaiting = 256

// A door takes calls from other goroutines to the game's.
type door struct {
	methods map[string]method
	calls   chan *call
	ended   chan struct{}
}

type call struct {
	run    func(*Session) (any, error)
	result any
	err    error
	done   chan struct{}
}

func newDoor() door {
	d := door{methods: map[string]method{}, calls: make(chan *call, maxWaiting), ended: make(chan struct{})}
	for _, m := range methods() {
		d.methods[m.Name] = m
	}
	return d
}

// Call implements [server.API]. A call that has been taken in is carried out even if its caller leaves, as a closed tab does.
func (d *door) Call(ctx context.Context, name string, args []byte) (any, error) {
	m, ok := d.methods[name]
	if !ok {
		err := fmt.Errorf("there is no method %.60q%s", name, schema.Suggest(name, slices.Sorted(maps.Keys(d.methods))))
		return nil, server.Refusal{Status: http.StatusNotFound, Code: "method", Err: err}
	}
	if len(bytes.TrimSpace(args)) == 0 {
		args = []byte("{}")
	}
	run, err := m.bind(args)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	c := &call{run: run, done: make(chan struct{})}
	select {
	case d.calls <- c:
	default:
		return nil, server.Refusal{Status: http.StatusTooManyRequests, Code: "busy", Err: fmt.Errorf("%d calls are waiting for the game", maxWaiting)}
	}
	select {
	case <-c.done:
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-d.ended:
		select {
		case <-c.done:
		default:
			return nil, server.Refusal{Status: http.StatusServiceUnavailable, Code: "ended", Err: errors.New("the game has ended")}
		}
	}
	if finish, ok := c.result.(later); ok && c.err == nil {
		c.err = guarded(func() (err error) {
			c.result, err = finish()
			return err
		})
	}
	return c.result, c.err
}

// A later is the result of a method whose slow part can run on the caller's goroutine, while the game goes on.
type later func() (any, error)

// answerCalls takes only those that are waiting, so that a flood cannot stop the frames.
func (s *Session) answerCalls() {
	for range len(s.calls) {
		c := <-s.calls
		s.lastCall = time.Now()
		c.err = guarded(func() (err error) {
			s.ensureFile()
			s.report(s.keepWhole())
			c.result, err = c.run(s)
			return err
		})
		s.lastCall = time.Now()
		close(c.done)
	}
}

// conflict is the error of a call that would lose something unless it is forced.
func conflict(code, format string, args ...any) error {
	return server.Refusal{Status: http.StatusConflict, Code: code, Err: fmt.Errorf(format, args...)}
}
