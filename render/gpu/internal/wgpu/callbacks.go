//go:build (darwin || linux || windows) && (amd64 || arm64) && !android && !ios

package wgpu

import (
	"errors"
	"runtime"
	"strings"

	"github.com/ebitengine/purego"
)

// inbox is the user data of every callback. The library calls back only from inside a call, on
// the calling thread, so it needs no lock.
type inbox struct {
	status  uint32
	handle  uintptr
	message string

	fault error
	lost  bool
}

// callbacks are made once, because a process can have only so many.
type callbacks struct {
	requested, mapped, failed, lost uintptr
}

func newCallbacks() callbacks {
	return callbacks{
		requested: newCallback(func(status, handle uintptr, message string, in *inbox) {
			in.status, in.handle, in.message = uint32(status), handle, message
		}),
		failed: newCallback(func(_, kind uintptr, message string, in *inbox) {
			if uint32(kind) == ErrorTypeOutOfMemory {
				message = "out of GPU memory"
			}
			// Most calls report a lost device as one more validation error.
			in.lost = in.lost || strings.HasSuffix(strings.TrimSpace(message), "Parent device is lost")
			if in.fault == nil {
				in.fault = newError(message)
			}
		}),
		lost: newCallback(func(_, _ uintptr, message string, in *inbox) {
			in.lost, in.fault = true, newError(message)
		}),
		mapped: newMapCallback(),
	}
}

// Windows on amd64 passes a StringView by address. Our other ABIs pass its two words.
const viewByAddress = runtime.GOOS == "windows" && runtime.GOARCH == "amd64"

func newCallback(f func(a, b uintptr, message string, in *inbox)) uintptr {
	if viewByAddress {
		return purego.NewCallback(func(a, b uintptr, message *[2]uintptr, in *inbox, _ uintptr) uintptr {
			f(a, b, string(foreign(message[0], message[1])), in)
			return 0
		})
	}
	return purego.NewCallback(func(a, b, data, length uintptr, in *inbox, _ uintptr) uintptr {
		f(a, b, string(foreign(data, length)), in)
		return 0
	})
}

func newMapCallback() uintptr {
	if viewByAddress {
		return purego.NewCallback(func(status uintptr, message *[2]uintptr, in *inbox, _ uintptr) uintptr {
			in.status, in.message = uint32(status), string(foreign(message[0], message[1]))
			return 0
		})
	}
	return purego.NewCallback(func(status, data, length uintptr, in *inbox, _ uintptr) uintptr {
		in.status, in.message = uint32(status), string(foreign(data, length))
		return 0
	})
}

// newError drops the heading and the C function's name, which mean nothing to a Go caller. A
// chain of causes becomes one line; a shader diagnostic keeps its excerpt of the source.
func newError(message string) error {
	message = strings.TrimSpace(strings.TrimPrefix(message, "Validation Error\n\nCaused by:\n"))
	if strings.HasPrefix(message, "In wgpu") {
		_, message, _ = strings.Cut(message, "\n")
	}
	if strings.Contains(message, "┌─") {
		return errors.New(strings.TrimSpace(message))
	}
	var causes []string
	for line := range strings.Lines(message) {
		if line = strings.TrimSpace(line); line != "" {
			causes = append(causes, line)
		}
	}
	return errors.New(strings.Join(causes, ": "))
}

// TakeError returns and forgets the first error that the device has reported since the last call.
func (c *Caller) TakeError() error {
	err := c.inbox.fault
	c.inbox.fault = nil
	return err
}

// Lost reports whether the device has said that it is lost. From then on the library aborts the
// process if the device is polled, submitted to or released.
func (c *Caller) Lost() bool { return c.inbox.lost }
