package diagnostics

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/weft-engine/weft/packages/diagnostics/dated"
)

const (
	fatalSuffix = ".fatal.txt"
	// grace keeps a launch from taking another's file for abandoned in the moment before it is locked.
	grace = 10 * time.Second
)

// A trap is the file to which the Go runtime writes its last words: after a signal in native code, a fatal error, or a
// panic on a goroutine that is not the game's. No Go code runs then, so the file is open from the start.
type trap struct{ file *os.File }

// traps lists the open ones, because the runtime has one crash output for the whole process. The last is in use.
var traps struct {
	sync.Mutex
	open []*trap
}

func (l *launch) watchForFatalErrors() error {
	path, err := l.crashPath(fatalSuffix)
	if err != nil {
		return err
	}
	for _, left := range fatalFiles(filepath.Dir(path)) {
		l.salvage(left)
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return err
	}
	claim(file)
	traps.Lock()
	defer traps.Unlock()
	if err := debug.SetCrashOutput(file, debug.CrashOptions{}); err != nil {
		// Under wasm a file cannot be handed to the runtime. Other crashes still get their report.
		_ = errors.Join(file.Close(), os.Remove(path))
		return nil
	}
	l.trap = &trap{file}
	traps.open = append(traps.open, l.trap)
	return nil
}

// remove does nothing on nil.
func (n *trap) remove() {
	if n == nil {
		return
	}
	traps.Lock()
	defer traps.Unlock()
	traps.open = slices.DeleteFunc(traps.open, func(other *trap) bool { return other == n })
	var next *os.File
	if len(traps.open) > 0 {
		next = traps.open[len(traps.open)-1].file
	}
	// At worst an empty file stays, and the next launch removes it.
	_ = errors.Join(debug.SetCrashOutput(next, debug.CrashOptions{}), n.file.Close(), os.Remove(n.file.Name()))
}

func fatalFiles(folder string) (paths []string) {
	entries, _ := os.ReadDir(folder) // Creating a file there will tell what is wrong.
	for _, entry := range entries {
		if name := entry.Name(); name == dated.Stem(name)+fatalSuffix && name != fatalSuffix {
			paths = append(paths, filepath.Join(folder, name))
		}
	}
	return paths
}

// salvage makes a report of what an earlier launch left in its trap. An empty one is from a game that was killed,
// or is still running.
func (l *launch) salvage(path string) {
	file, err := os.Open(path)
	if err != nil {
		return
	}
	info, err := file.Stat()
	var stack []byte
	abandoned := err == nil && claim(file)
	if abandoned {
		stack, err = io.ReadAll(file)
	}
	_ = file.Close()
	if !abandoned || err != nil || len(stack) == 0 && time.Since(info.ModTime()).Abs() < grace {
		return
	}
	if len(stack) == 0 {
		_ = os.Remove(path) // Windows refuses while the file's game is running.
		return
	}
	report := strings.TrimSuffix(path, fatalSuffix) + reportSuffix
	text := l.fatalReport(dated.Stem(path), info.ModTime(), stack)
	// A game can fail, write its report, and then die while closing.
	if earlier, err := os.ReadFile(report); err == nil {
		text = slices.Concat(earlier, []byte("\n"), text)
	}
	if writeFile(report, bytes.NewReader(text)) == nil && os.Remove(path) == nil {
		l.tell("an earlier run crashed; its report is in " + report)
		l.pruneCrashes(report)
	}
}

func (l *launch) fatalReport(stem string, at time.Time, stack []byte) []byte {
	var log []byte
	logPath, err := l.folder.Path("logs", stem+".log")
	if err == nil {
		log, err = os.ReadFile(logPath)
	}
	if err != nil {
		logPath = "none"
	}
	var text bytes.Buffer
	text.WriteString("The game crashed, and the Go runtime ended it.\n\n")
	writeFacts(&text, []fact{{"time", at.Format(time.RFC3339)}, {"recording", "none"}, {"log", logPath}})
	fmt.Fprintf(&text, "\n== Error ==\n%s\n\n== Launch ==\n", bytes.TrimSpace(stack))
	for line := range bytes.Lines(log[:bytes.LastIndexByte(log[:min(len(log), tailSize)], '\n')+1]) {
		if bytes.Contains(line, []byte(" about=")) {
			text.Write(line)
		}
	}
	fmt.Fprintf(&text, "\n== The end of the log ==\n%s", lastLines(log, tailSize))
	return text.Bytes()
}
