package diagnostics

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"
	"time"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/atomicfile"
	"github.com/weft-engine/weft/packages/diagnostics/dated"
	"github.com/weft-engine/weft/phases"
)

const (
	reportSuffix    = ".txt"
	recordingSuffix = ".replay"
)

func (l *launch) crash(f core.Failure) {
	headline, _, _ := strings.Cut(f.Err.Error(), "\n")
	l.sumUpProblems()
	l.note(slog.LevelError, headline, slog.String("about", "crash"))
	path, err := l.writeReport(f, headline)
	if err != nil {
		l.complain("there is no crash report", err)
		return
	}
	l.tell("the crash report is in " + path)
	l.pruneCrashes(path)
}

func (l *launch) tell(text string) {
	fmt.Fprintln(os.Stderr, "weft:", text)
	l.note(slog.LevelInfo, text, slog.String("about", "crash"))
}

// pruneCrashes does not count the file that waits for a fatal error, and spares the recording that is being replayed.
func (l *launch) pruneCrashes(newest string) {
	folder, keep := filepath.Dir(newest), l.keep
	waiting := fatalFiles(folder)
	for _, path := range waiting {
		if dated.Stem(path) != dated.Stem(newest) {
			keep++
		}
	}
	dated.Prune(folder, keep, append(waiting, newest, l.replayed)...)
}

// crashPath gives a launch's files in the crashes folder the stem of its log.
func (l *launch) crashPath(suffix string) (string, error) {
	folder, err := l.folder.Path("crashes")
	if err != nil {
		return "", err
	}
	if l.logPath == "" {
		return dated.Path(folder, suffix)
	}
	return filepath.Join(folder, dated.Stem(l.logPath)+suffix), os.MkdirAll(folder, 0o777)
}

func (l *launch) writeReport(f core.Failure, headline string) (string, error) {
	path, err := l.crashPath(reportSuffix)
	if err != nil {
		return "", err
	}
	var text bytes.Buffer
	fmt.Fprintf(&text, "The game crashed: %s\n\n", headline)
	writeFacts(&text, []fact{
		{"time", time.Now().Format(time.RFC3339)},
		{"system", cmp.Or(f.System, "none")},
		{"source", f.Source},
		{"phase", f.Phase},
		{"tick", fmt.Sprint(f.Tick)},
		{"recording", l.writeRecording(strings.TrimSuffix(path, reportSuffix) + recordingSuffix)},
		{"log", l.logPath},
	})
	fmt.Fprintf(&text, "\n== Error ==\n%s\n", strings.TrimSpace(f.Err.Error()))
	if _, panicked := errors.AsType[*phases.Panic](f.Err); !panicked {
		fmt.Fprintf(&text, "\nIt was returned as an error, so this stack is that of the game's loop:\n\n%s", debug.Stack())
	}
	text.WriteString("\n== Launch ==\n")
	l.factsMutex.Lock()
	writeFacts(&text, l.facts)
	l.factsMutex.Unlock()
	fmt.Fprintf(&text, "\n== The end of the log ==\n%s", l.sink.recent())
	return path, writeFile(path, &text)
}

// writeRecording returns what the report says of it. The report is worth having without it.
func (l *launch) writeRecording(path string) string {
	if err := writeFile(path, l.recording); err != nil {
		return "none: " + err.Error()
	}
	if ticks, cut := l.recording.Cut(); cut {
		return fmt.Sprintf("%s (it reached its size limit, and ends before the crash, at tick %d)", path, ticks)
	}
	return path + " (play it with --replay)"
}

func writeFacts(out io.Writer, facts []fact) {
	for _, f := range facts {
		if f.text != "" {
			fmt.Fprintf(out, "%-10s %s\n", f.subject+":", f.text)
		}
	}
}

func writeFile(path string, contents io.WriterTo) error {
	return atomicfile.Write(path, func(out io.Writer) error {
		_, err := contents.WriteTo(out)
		return err
	})
}
