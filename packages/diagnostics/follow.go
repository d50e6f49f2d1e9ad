package diagnostics

import (
	"context"
	"log/slog"
	"strings"
	"sync/atomic"

	"github.com/weft-engine/weft/archetypes"
)

type listener = func(level slog.Level, system, text string)

// Follow has fn told, on the writer's goroutine, of each line that goes through a [Log], with its attributes after its message.
// It replaces any earlier fn, and does nothing in a world without this package.
func Follow(w *archetypes.World, fn func(level slog.Level, system, text string)) {
	if found := archetypes.Resource[logs](w); found != nil {
		found.listener.Store(&fn)
	}
}

// A followed is a handler that also tells a listener.
type followed struct {
	slog.Handler
	listener *atomic.Pointer[listener]
	// attrs is the text of the attributes so far, and group what the keys of further ones start with.
	system, attrs, group string
}

func (f *followed) Handle(ctx context.Context, record slog.Record) error {
	if fn := f.listener.Load(); fn != nil {
		text := record.Message + f.attrs
		record.Attrs(func(a slog.Attr) bool {
			text += f.text(a)
			return true
		})
		(*fn)(record.Level, f.system, strings.TrimSpace(text))
	}
	return f.Handler.Handle(ctx, record)
}

func (f *followed) text(a slog.Attr) string {
	return " " + f.group + a.Key + "=" + a.Value.Resolve().String()
}

func (f *followed) WithAttrs(attrs []slog.Attr) slog.Handler {
	next := *f
	next.Handler = f.Handler.WithAttrs(attrs)
	for _, a := range attrs {
		next.attrs += f.text(a)
	}
	return &next
}

func (f *followed) WithGroup(name string) slog.Handler {
	next := *f
	next.Handler, next.group = f.Handler.WithGroup(name), f.group+name+"."
	return &next
}
