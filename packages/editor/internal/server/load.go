package server

import (
	"net/http"
	"sync"
)

const (
	// MaxCalls is the most that are being read, carried out or answered at once.
	MaxCalls = 256
	// maxBodies is the most bytes in all their requests.
	maxBodies = 64 << 20
)

// Busy returns the refusal of a call that can be made again later.
func Busy(format string, args ...any) Refusal {
	return refusal(http.StatusTooManyRequests, "busy", format+"; try again", args...)
}

// A load counts the calls that have been let in, which bounds the memory that a flood can take.
type load struct {
	mutex sync.Mutex
	calls int
	bytes int64
}

func (l *load) add(bytes int64) error {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.calls == MaxCalls {
		return Busy("%d calls are waiting for the game", MaxCalls)
	} else if l.bytes+bytes > maxBodies {
		return Busy("the calls that are waiting for the game can have %d MiB in all", maxBodies>>20)
	}
	l.calls, l.bytes = l.calls+1, l.bytes+bytes
	return nil
}

func (l *load) remove(bytes int64) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.calls, l.bytes = l.calls-1, l.bytes-bytes
}
