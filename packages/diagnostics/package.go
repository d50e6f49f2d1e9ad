// Package diagnostics writes a log for each launch, and a report when the game crashes.
//
// Systems log through [Log]. A crash report has the stack, the system that was running and the end of the log, and beside
// it lies a recording that --replay plays into the same crash. Both go in the user's data folder. If that cannot be
// written, the package says so once and the game goes on. It has no effect on the simulation.
package diagnostics

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"sync/atomic"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/userdata"
)

// minLogSize leaves room for the start of a log, its end, and the longest line.
const minLogSize = 64 << 10

// Package adds the log and crash reports.
type Package struct {
	// Level is the least that is logged, unless --log-level says otherwise. Zero is slog.LevelInfo.
	Level slog.Level
	// Keep is how many logs are kept, and how many crash reports. Zero means 20.
	Keep int
	// LogSize is the most bytes in a log, which then loses its middle. Zero means 8 MiB, and the least is 64 KiB.
	LogSize int
	// RecordingSize is the most bytes in the recording that is kept for a crash, which then stops. Zero means 128 MiB.
	RecordingSize int
}

// Info names the package and what it stands on.
func (Package) Info() core.Info {
	return core.Info{Name: "diagnostics", Needs: []core.Package{userdata.Package{}}}
}

func (p Package) check() error {
	switch {
	case p.Keep < 0:
		return fmt.Errorf("the option Keep is %d, and must be 0 or more", p.Keep)
	case p.LogSize != 0 && p.LogSize < minLogSize:
		return fmt.Errorf("the option LogSize is %d, and must be 0 or at least %d", p.LogSize, minLogSize)
	case p.RecordingSize < 0:
		return fmt.Errorf("the option RecordingSize is %d, and must be 0 or more", p.RecordingSize)
	}
	return nil
}

// Register adds the parameter [Log], the command "diagnostics.write", the hooks that hear of problems and crashes, and the flags --log-level and --log-echo.
func (p Package) Register(r *core.Registrar) {
	if err := p.check(); err != nil {
		r.Fail(err)
		return
	}
	monitor := r.Monitor()
	l := &launch{
		monitor:   monitor,
		folder:    core.Needed[userdata.Folder](r),
		keep:      cmp.Or(p.Keep, 20),
		recording: monitor.KeepRecording(cmp.Or(p.RecordingSize, 128<<20)),
		repeats:   map[string]int{},
	}
	l.level.Set(p.Level)
	l.sink = &sink{monitor: monitor, limit: int64(cmp.Or(p.LogSize, 8<<20)), complain: l.complain}
	l.handler = slog.NewTextHandler(l.sink, &slog.HandlerOptions{Level: &l.level})
	core.Resource(r, logs{l.handler, new(atomic.Pointer[listener])}, core.Named("Logs"), core.Doc("Where log lines go."), core.Presentation(), core.Hidden())

	r.Command("write", "Writes a line to the game's log.", write)

	flags := r.PresentationFlags()
	usage := "log from `LEVEL` up: debug, info, warn or error (default " + strings.ToLower(p.Level.String()) + ")"
	flags.Func("log-level", usage, func(text string) error {
		if strings.EqualFold(text, "warning") {
			text = "warn"
		}
		if l.level.UnmarshalText([]byte(text)) != nil {
			return errors.New("expected debug, info, warn or error")
		}
		return nil
	})
	flags.BoolVar(&l.sink.echo, "log-echo", false, "copy the log to standard error")

	monitor.OnStart(l.start)
	monitor.OnAnnounce(l.announce)
	monitor.OnProblem(l.problem)
	monitor.OnFailure(l.crash)
	r.OnClose(l.close)
}
