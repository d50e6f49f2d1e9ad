package session

import (
	"log/slog"
	"slices"
	"sort"
	"strings"
	"sync"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/diagnostics"
)

const (
	maxLines     = 2000
	maxLineBytes = 8 << 10
)

// A log keeps the latest lines. Any goroutine can add one.
type log struct {
	mutex   sync.Mutex
	on      bool
	monitor core.Monitor
	lines   []line
	// added counts all the lines so far, and repeats.
	added int
}

type line struct {
	Number int `json:"number"`
	// First is the number that it had before any repeat.
	First   int    `json:"first"`
	Tick    int    `json:"tick"`
	Level   string `json:"level"`
	Source  string `json:"source"`
	Text    string `json:"text"`
	Repeats int    `json:"repeats"`
}

func (l *log) watch(r *core.Registrar) {
	l.monitor = r.Monitor()
	l.monitor.OnProblem(func(err error) {
		if assets.IsWarning(err) {
			l.add("warn", "game", strings.TrimPrefix(err.Error(), "warning: "))
		} else {
			l.add("error", "game", err.Error())
		}
	})
	l.monitor.OnAnnounce(func(subject, text string) { l.add("info", subject, text) })
}

func (l *log) begin(w *archetypes.World) {
	diagnostics.Follow(w, func(level slog.Level, system, text string) {
		// The levels of slog are 4 apart.
		l.add([]string{"debug", "info", "warn", "error"}[min(max((level-slog.LevelDebug)/4, 0), 3)], system, text)
	})
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.on = true
}

type logArgs struct {
	After int  `doc:"Leaves out the lines up to this number."`
	Clear bool `doc:"First forgets all the lines."`
}

func (l *log) read(args logArgs) []line {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if args.Clear {
		l.lines = nil
	}
	first := sort.Search(len(l.lines), func(i int) bool { return l.lines[i].Number > args.After })
	return append([]line{}, l.lines[first:]...)
}

// add counts a line that is the same as the last as a repeat of it, under a new number.
func (l *log) add(level, source, text string) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if !l.on {
		return
	}
	l.added++
	next := line{Number: l.added, First: l.added, Tick: l.monitor.Ticks(), Level: level, Source: source, Text: strings.ToValidUTF8(text[:min(len(text), maxLineBytes)], "")}
	if n := len(l.lines); n > 0 && l.lines[n-1].Text == next.Text && l.lines[n-1].Source == source && l.lines[n-1].Level == level {
		next.First, next.Repeats, l.lines = l.lines[n-1].First, l.lines[n-1].Repeats+1, l.lines[:n-1]
	} else if n == maxLines {
		l.lines = slices.Delete(l.lines, 0, maxLines/10)
	}
	l.lines = append(l.lines, next)
}

func (l *log) count() int {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.added
}
