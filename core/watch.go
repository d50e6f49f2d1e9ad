package core

import (
	"errors"

	"github.com/weft-engine/weft/core/internal/recording"
	"github.com/weft-engine/weft/phases"
)

// watchers holds what packages have asked to hear of.
type watchers struct {
	starts     []func(args []string) error
	problems   []func(error)
	failures   []func(error)
	ends       []func() error
	recordings []func(recording.Header) *recording.Writer

	// stage names the part of the frame that is running, or that failed.
	stage  string
	failed bool
	// profiler takes effect when the next frame begins.
	profiler phases.Profiler
}

func (a *App) tellStart(args []string) error {
	for _, fn := range a.watchers.starts {
		if err := fn(args); err != nil {
			return err
		}
	}
	return nil
}

// takeProblems empties the error sink.
func (a *App) takeProblems() []error {
	problems := a.world.TakeErrors()
	for _, fn := range a.watchers.problems {
		for _, err := range problems {
			fn(err)
		}
	}
	return problems
}

// tellFailure passes on the first error that is not nil.
func (a *App) tellFailure(err error) {
	if err == nil || a.watchers.failed {
		return
	}
	a.watchers.failed = true
	for _, fn := range a.watchers.failures {
		fn(err)
	}
}

func (a *App) tellEnd() (err error) {
	for _, fn := range a.watchers.ends {
		err = errors.Join(err, fn())
	}
	return err
}
