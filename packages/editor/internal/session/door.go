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

const (
	// maxPictures is the most frames that are being asked for or sent at once. Each can take 64 MiB.
	maxPictures = 8
	// patience is how long calls can keep the next frame waiting, unless one alone takes longer.
	patience = 25 * time.Millisecond
)

// A door takes calls from other goroutines to the game's.
type door struct {
	methods map[string]method
	calls   chan *call
	ended   chan struct{}
	// pictures has a token for each.
	pictures chan struct{}
}

type call struct {
	run    func(*Session) (any, error)
	result any
	err    error
	done   chan struct{}
}

func newDoor() door {
	d := door{methods: map[string]method{}, calls: make(chan *call, server.MaxCalls), ended: make(chan struct{}), pictures: make(chan struct{}, maxPictures)}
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
	if name == "frame" {
		select {
		case d.pictures <- struct{}{}:
			context.AfterFunc(ctx, func() { <-d.pictures })
		default:
			return nil, server.Busy("%d pictures are on their way", maxPictures)
		}
	}
	// There is room, since the server counts a call for as long as this waits.
	c := &call{run: run, done: make(chan struct{})}
	d.calls <- c
	select {
	case <-c.done:
	case <-d.ended:
		select {
		case <-c.done:
		default:
			return nil, server.Refusal{Status: http.StatusServiceUnavailable, Code: "ended", Err: errors.New("the game has ended")}
		}
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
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

// answerCalls takes only those that are waiting, and only for a while, so that a flood cannot stop the frames.
func (s *Session) answerCalls() {
	for n, start := len(s.calls), time.Now(); n > 0; n-- {
		c := <-s.calls
		s.lastCall = time.Now()
		c.err = guarded(func() (err error) {
			s.ensureFile()
			s.report(s.keepWhole())
			c.result, err = c.run(s)
			return err
		})
		s.lastCall = time.Now()
		if close(c.done); s.lastCall.Sub(start) > patience {
			return
		}
	}
}

// conflict is the error of a call that would lose something unless it is forced.
func conflict(code, format string, args ...any) error {
	return server.Refusal{Status: http.StatusConflict, Code: code, Err: fmt.Errorf(format, args...)}
}
