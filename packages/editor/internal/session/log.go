package session

import (
	"slices"
	"strings"
	"sync"

	"github.com/weft-engine/weft/core"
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
	Number  int    `json:"number"`
	Tick    int    `json:"tick"`
	Level   string `json:"level"`
	Source  string `json:"source"`
	Text    string `json:"text"`
	Repeats int    `json:"repeats"`
}

func (l *log) watch(r *core.Registrar) {
	l.monitor = r.Monitor()
	l.monitor.OnProblem(func(err error) { l.add("error", "game", err.Error()) })
	l.monitor.OnAnnounce(func(subject, text string) { l.add("info", subject, text) })
}

func (l *log) begin() {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.on = true
}

// add counts a line that is the same as the last as a repeat of it, under a new number.
func (l *log) add(level, source, text string) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if !l.on {
		return
	}
	l.added++
	next := line{Number: l.added, Tick: l.monitor.Ticks(), Level: level, Source: source, Text: strings.ToValidUTF8(text[:min(len(text), maxLineBytes)], "")}
	if n := len(l.lines); n > 0 && l.lines[n-1].Text == next.Text && l.lines[n-1].Source == source {
		next.Repeats, l.lines = l.lines[n-1].Repeats+1, l.lines[:n-1]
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
