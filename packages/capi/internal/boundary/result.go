package boundary

import (
	"errors"
	"fmt"
	"runtime/debug"
	"strings"
	"unicode/utf8"

	"github.com/weft-engine/weft/phases"
)

// The version of the API, as weft.h has it.
const (
	Major = 1
	Minor = 0
)

// A Code is a result of weft.h, which explains them.
type Code int32

// The codes.
const (
	OK Code = iota
	BadVersion
	BadArgument
	BadApp
	BadEntity
	NotFound
	Failed
	Panicked
	Ended
)

type coded struct {
	code Code
	error
}

func (c coded) Unwrap() error { return c.error }

func failf(code Code, format string, args ...any) error {
	return coded{code, fmt.Errorf(format, args...)}
}

// Outcome runs f, and turns its error or its panic into a code, and into text that C can hold.
func Outcome(f func() error) (code Code, text string) {
	defer func() {
		if value := recover(); value != nil {
			code, text = Panicked, (&phases.Panic{Value: value, Stack: debug.Stack()}).Error()
		}
		text = strings.ReplaceAll(strings.ToValidUTF8(text, "\uFFFD"), "\x00", "\uFFFD")
	}()
	err := f()
	if err == nil {
		return OK, ""
	} else if _, panicked := errors.AsType[*phases.Panic](err); panicked {
		return Panicked, err.Error()
	} else if known, ok := errors.AsType[coded](err); ok {
		return known.code, err.Error()
	}
	return Failed, err.Error()
}

// CheckVersion fails unless a program that was compiled for a version of the API can use this one.
func CheckVersion(major, minor uint32) error {
	if major != Major || minor > Minor {
		return failf(BadVersion, "the program needs version %d.%d of the API, and the library has %d.%d", major, minor, Major, Minor)
	}
	return nil
}

// The limits of arguments.
const (
	// MaxText is the most bytes in a string.
	MaxText = 64 << 20
	// MaxCount is the most flags.
	MaxCount = 1 << 16
)

// Arguments checks those of one call.
type Arguments struct {
	// Err is the first thing that was wrong.
	Err error
}

// Refuse notes what is wrong with an argument.
func (a *Arguments) Refuse(name, why string) {
	if a.Err == nil {
		a.Err = failf(BadArgument, "%s %s", name, why)
	}
}

// Missing notes that a pointer is NULL.
func (a *Arguments) Missing(name string) { a.Refuse(name, "is NULL") }

// Count checks the length of a list.
func (a *Arguments) Count(name string, count int) {
	if count < 0 || count > MaxCount {
		a.Refuse(name, fmt.Sprintf("is %d, and must be from 0 to %d", count, MaxCount))
	}
}

// Text checks a string, and copies it.
func (a *Arguments) Text(name string, text []byte) string {
	switch {
	case len(text) > MaxText:
		a.Refuse(name, fmt.Sprintf("is longer than %d MiB", MaxText>>20))
	case !utf8.Valid(text):
		a.Refuse(name, "is not valid UTF-8")
	default:
		return string(text)
	}
	return ""
}
