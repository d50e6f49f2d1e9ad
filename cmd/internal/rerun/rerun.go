// Package rerun is "weft run": it builds a game, runs it, and does both again whenever its code changes.
// Package carry, inside the game, takes the world from one run to the next. It also runs a game for "weft edit".
package rerun

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/weft-engine/weft/cmd/internal/gobuild"
)

// Options says what to run.
type Options struct {
	// Dir is the main package's folder, where the game runs too. Name is the program's file name, with no extension.
	Dir, Name string
	// Args is the game's command line.
	Args []string
	// Watch rebuilds and restarts on each change. Without it, the game runs once.
	Watch bool
	// Edit, which cannot go with Watch, links the editor, whether or not the game lists it.
	Edit bool
	// Program, if there is one, is run once in place of anything built.
	Program string
	// Fresh starts each run with a new world.
	Fresh bool
	// Extra lists more files whose change needs a build, and Prepare, if not nil, runs before each build.
	Extra   []string
	Prepare func(ctx context.Context, buildFlags []string) error
	// Working is called as a build starts, and done as that ends.
	Working func(doing string) (log io.Writer, done func())

	// The game is given these. Run's own messages go to Stderr, so that must be safe for several goroutines.
	Stdin          io.Reader
	Stdout, Stderr io.Writer
}

// An Exit is the error of a game that ended with a status other than 0, having said why.
type Exit struct {
	// Status is the game's, or 1 if a signal ended it.
	Status int
	how    string
}

func (e *Exit) Error() string { return "the game ended with " + e.how }

// A session is one call of Run.
type session struct {
	Options
	golang  gobuild.Go
	scratch string
	// program is what the game links, as last listed.
	program gobuild.Program
	// game is nil while none is running.
	game           *process
	builds, starts int
}

// Run returns when the game ends by itself, or when ctx does: then with no error. If it is watching, a game that fails
// is started again at the next change, unless its flags are wrong. The first build must succeed.
// By the time that Run returns, its processes have ended and its files are gone.
func Run(ctx context.Context, o Options) (err error) {
	s := &session{Options: o}
	if s.scratch, err = os.MkdirTemp("", "weft-run-"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(s.scratch)) }()
	if s.scratch, err = filepath.Abs(s.scratch); err != nil {
		return err
	}
	if err = s.run(ctx); s.game != nil {
		s.game.stop(true)
	}
	if ctx.Err() != nil {
		return nil
	}
	return err
}

func (s *session) run(ctx context.Context) (err error) {
	if s.Program != "" {
		if err := s.restart(build{file: s.Program}); err != nil {
			return err
		}
		return s.wait(ctx)
	}
	if s.golang, err = gobuild.Open(ctx, s.Dir, s.scratch); err != nil {
		return err
	}
	// Debugging data and the symbol table are most of the linker's work, and stack traces need neither.
	s.golang = s.golang.Host()
	s.golang.Link = []string{"-s", "-w"}
	if s.Prepare != nil {
		if err := s.Prepare(ctx, s.golang.Flags()); err != nil {
			return err
		}
	}
	// This is when Go downloads what is missing.
	_, done := s.Working("finding the packages of " + s.Name)
	s.program, err = s.golang.List(ctx)
	if done(); err != nil {
		return err
	}
	var code *watcher
	if s.Watch {
		code = watch(s.sources())
		defer code.close()
	}
	first := s.build(ctx, s.program)
	if first.err != nil {
		return fmt.Errorf("%s does not build:\n%w", s.Name, first.err)
	}
	if err := s.restart(first); err != nil {
		return err
	}
	if s.Watch {
		return s.follow(ctx, code)
	}
	return s.wait(ctx)
}

func (s *session) wait(ctx context.Context) error {
	select {
	case <-ctx.Done():
		return nil
	case <-s.game.ended:
		return s.game.err
	}
}

// follow is the loop of a watching session. One job, a build or a listing, runs beside it at a time.
func (s *session) follow(ctx context.Context, code *watcher) error {
	var jobs sync.WaitGroup
	var built chan build
	var listed chan gobuild.Program
	cancel := func() {}
	abandon := func() {
		cancel()
		jobs.Wait()
		built, listed = nil, nil
	}
	defer abandon()
	begin := func(job func(context.Context)) {
		abandon()
		var jobCtx context.Context
		jobCtx, cancel = context.WithCancel(ctx)
		jobs.Go(func() { job(jobCtx) })
	}
	for {
		var ended chan struct{}
		if s.game != nil {
			ended = s.game.ended
		}
		select {
		case <-ctx.Done():
			return nil
		case <-ended:
			game := s.game
			if s.game = nil; game.err == nil || s.starts == 1 && game.misused() {
				return game.err
			}
			s.say("%v; waiting for an edit, or Ctrl+C", game.err)
		case <-code.wake:
			if !code.changed() {
				continue
			}
			result, program := make(chan build, 1), s.program
			begin(func(ctx context.Context) { result <- s.build(ctx, program) })
			built = result
		case b := <-built:
			s.take(b)
			// Imports may have changed. Finding out waits until now, so that it does not delay the restart.
			result := make(chan gobuild.Program, 1)
			begin(func(ctx context.Context) { result <- s.relist(ctx) })
			listed = result
		case program := <-listed:
			if program != nil {
				s.program = program
				code.follow(s.sources())
			}
		}
	}
}

func (s *session) take(b build) {
	if b.err == nil {
		if b.err = s.restart(b); b.err == nil {
			return
		}
	}
	state := "waiting for an edit"
	if s.game != nil {
		state = "the last build goes on running"
	}
	fmt.Fprintln(s.Stderr, b.err)
	s.say("%s does not build; %s", s.Name, state)
}

// relistPause leaves the processor to a game that is starting.
const relistPause = 300 * time.Millisecond

// relist returns nil if the packages cannot be listed, which the build has reported.
func (s *session) relist(ctx context.Context) gobuild.Program {
	select {
	case <-ctx.Done():
		return nil
	case <-time.After(relistPause):
	}
	program, _ := s.golang.List(ctx)
	return program
}

// restart waits for the old game to end, since the new one may want its files, its ports or its sound card.
func (s *session) restart(b build) (err error) {
	if s.game != nil && s.game.stop(false) {
		s.say("the game did not answer, so it was killed")
	}
	if s.starts++; s.Watch && !s.Fresh && !b.carries {
		s.say("each run starts fresh, since no code of this module calls core.Main")
	}
	s.game, err = s.start(b)
	return err
}

func (s *session) say(format string, args ...any) {
	fmt.Fprintf(s.Stderr, "weft: "+format+"\n", args...)
}
