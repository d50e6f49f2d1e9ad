package diagnostics

import (
	"context"
	"errors"
	"log/slog"
	"sync/atomic"

	"github.com/weft-engine/weft/archetypes"
)

// Log is the system parameter that writes to the log. Each line gets the tick and the system's name.
//
// Any phase can take it, as can observers, commands and render systems, and it conflicts with no other system.
// Any goroutine can use it, also after the system has returned. The simulation must not depend on Enabled.
// Arguments that are passed as any can allocate even below the level; LogAttrs does not.
type Log struct{ *slog.Logger }

// logs is how a [Log] finds its app's handler.
type logs struct {
	handler  slog.Handler
	listener *atomic.Pointer[listener]
}

// Bind implements [archetypes.Binder].
func (l *Log) Bind(s *archetypes.Scope) {
	found := archetypes.Resource[logs](s.World())
	if found == nil {
		panic(errors.New("no log; add diagnostics.Package to Needs"))
	}
	named := found.handler.WithAttrs([]slog.Attr{slog.String("system", s.Name())})
	l.Logger = slog.New(&followed{Handler: named, listener: found.listener, system: s.Name()})
}

// A level is one of slog's, by name.
type level uint8

func (level) Names() []string { return []string{"info", "debug", "warn", "error"} }

type writeArgs struct {
	Text  string `doc:"What to write."`
	Level level  `doc:"How much it matters."`
}

func write(args writeArgs, log *Log) {
	levels := [...]slog.Level{slog.LevelInfo, slog.LevelDebug, slog.LevelWarn, slog.LevelError}
	log.Log(context.Background(), levels[min(int(args.Level), len(levels)-1)], args.Text)
}
