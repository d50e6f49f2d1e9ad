package diagnostics

import (
	"context"
	"fmt"
	"log/slog"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/diagnostics/dated"
	"github.com/weft-engine/weft/packages/userdata"
)

// maxCounted bounds the distinct problems whose repeats are counted at a time.
const maxCounted = 1024

// A launch is the package's state for one run of a game.
type launch struct {
	monitor   core.Monitor
	folder    *userdata.Folder
	keep      int
	recording *core.Recording

	level   slog.LevelVar
	sink    *sink
	handler slog.Handler

	started bool
	// logPath is empty if there is no log file, and replayed unless the game is a replay.
	logPath, replayed string
	trap              *trap
	repeats           map[string]int
	complained        sync.Once

	// facts describes the launch, for a crash report: the log's first lines, and the latest news on each subject.
	factsMutex sync.Mutex
	facts      []fact
}

type fact struct{ subject, text string }

// complain speaks only of the first trouble, since the rest usually have the same cause.
func (l *launch) complain(what string, err error) {
	l.complained.Do(func() { fmt.Fprintf(os.Stderr, "weft: %s: %v\n", what, err) })
}

// note logs whatever the level.
func (l *launch) note(level slog.Level, message string, attrs ...slog.Attr) {
	record := slog.NewRecord(time.Now(), level, message, 0)
	record.AddAttrs(attrs...)
	_ = l.handler.Handle(context.Background(), record) // The sink never fails.
}

func (l *launch) start(start core.Start) error {
	l.started, l.replayed = true, start.Files["replay"]
	file, err := l.openLog()
	if err != nil {
		l.complain("this game keeps no log", err)
	}
	l.sink.open(file)
	for _, f := range describe(start) {
		l.announce(f.subject, f.text)
	}
	if err := l.watchForFatalErrors(); err != nil {
		l.complain("this game keeps no crash reports", err)
	}
	// This comes last, since the report of a fatal error draws on an old log.
	if file != nil {
		dated.Prune(filepath.Dir(l.logPath), l.keep, l.logPath)
	}
	return nil
}

func (l *launch) openLog() (*os.File, error) {
	folder, err := l.folder.Path("logs")
	if err != nil {
		return nil, err
	}
	file, err := dated.Create(folder, ".log")
	if err == nil {
		l.logPath = file.Name()
	}
	return file, err
}

// withoutPasswords blanks the value of each flag whose name ends in "password", since players pass logs on.
func withoutPasswords(args []string) []string {
	args = slices.Clone(args)
	for i, arg := range args {
		switch name, _, joined := strings.Cut(arg, "="); {
		case !strings.HasPrefix(name, "-") || !strings.HasSuffix(name, "password"):
		case joined:
			args[i] = name + "=***"
		case i+1 < len(args):
			args[i+1] = "***"
		}
	}
	return args
}

func describe(start core.Start) []fact {
	var packages []string
	for _, p := range start.Packages {
		packages = append(packages, strings.TrimSuffix(p.Name+"@"+p.Version, "@"))
	}
	command := []string{os.Args[0]}
	for _, arg := range withoutPasswords(start.Args) {
		if arg == "" || strings.ContainsAny(arg, " \t\r\n\"") {
			arg = fmt.Sprintf("%q", arg)
		}
		command = append(command, arg)
	}
	return []fact{
		{"command", strings.Join(command, " ")},
		{"build", build()},
		{"machine", fmt.Sprintf("%s/%s, %d of %d cores, process %d", runtime.GOOS, runtime.GOARCH, runtime.GOMAXPROCS(0), runtime.NumCPU(), os.Getpid())},
		{"packages", strings.Join(packages, " ")},
		{"seed", fmt.Sprint(start.Seed)},
	}
}

func build() string {
	parts := []string{runtime.Version()}
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return parts[0]
	}
	parts = append(parts, strings.TrimSpace(info.Path+" "+info.Main.Version))
	for _, module := range info.Deps {
		if module.Path == "github.com/weft-engine/weft" {
			parts = append(parts, "weft "+module.Version)
		}
	}
	for _, s := range info.Settings {
		if slices.Contains([]string{"vcs.revision", "vcs.modified", "-tags", "-gcflags", "-race", "CGO_ENABLED", "GOAMD64"}, s.Key) {
			parts = append(parts, s.Key+" "+s.Value)
		}
	}
	return strings.Join(parts, ", ")
}

func (l *launch) announce(subject, text string) {
	const maxFacts = 64
	l.note(slog.LevelInfo, text, slog.String("about", subject))
	l.factsMutex.Lock()
	defer l.factsMutex.Unlock()
	if i := slices.IndexFunc(l.facts, func(f fact) bool { return f.subject == subject }); i >= 0 {
		l.facts[i].text = text
	} else if len(l.facts) < maxFacts {
		l.facts = append(l.facts, fact{subject, text})
	}
}

// problem logs the 1st, 10th, 100th and so on of the same problem, so that one in every tick leaves room for the rest.
func (l *launch) problem(err error) {
	text := err.Error()
	if _, known := l.repeats[text]; !known && len(l.repeats) == maxCounted {
		l.sumUpProblems()
	}
	l.repeats[text]++
	if times := l.repeats[text]; isPowerOfTen(times) {
		l.noteProblem(text, times)
	}
}

func (l *launch) noteProblem(text string, times int) {
	l.note(slog.LevelError, text, slog.String("about", "problem"), slog.Int("times", times))
}

func (l *launch) sumUpProblems() {
	for _, text := range slices.Sorted(maps.Keys(l.repeats)) {
		if times := l.repeats[text]; !isPowerOfTen(times) {
			l.noteProblem(text, times)
		}
	}
	clear(l.repeats)
}

func isPowerOfTen(n int) bool {
	for n%10 == 0 {
		n /= 10
	}
	return n == 1
}

func (l *launch) close() {
	if l.started {
		l.sumUpProblems()
		l.note(slog.LevelInfo, "the game has ended", slog.String("about", "end"))
		l.trap.remove()
		l.sink.close()
	}
}
