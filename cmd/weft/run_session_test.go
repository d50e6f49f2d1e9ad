//go:build linux

package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

var checkout = must(filepath.Abs("../.."))

// TestBeingTheTool is how a test gets the tool as a process, without building it.
func TestBeingTheTool(t *testing.T) {
	if os.Getenv("WEFT_TEST_TOOL") == "" {
		t.Skip("other tests start this one")
	}
	os.Args = os.Args[slices.Index(os.Args, "--"):]
	main()
}

// A source is a copy of a game in testdata, in a folder with an awkward name.
type source struct {
	t *testing.T
	// temp is the temporary folder of the tool and all that it starts.
	dir, temp string
	env       []string
}

// sourceOf joins the game to the engine by a workspace, so that what has been compiled for the engine's own tests serves.
func sourceOf(t *testing.T, name string) *source {
	root := t.TempDir()
	s := &source{t: t, dir: filepath.Join(root, "mes jeux", "jeu d'été"), temp: filepath.Join(root, "tëmp files")}
	must(0, os.Mkdir(s.temp, 0o777))
	must(0, os.CopyFS(s.dir, os.DirFS(filepath.Join(checkout, "cmd/weft/testdata", name))))
	s.write("go.mod", "module example.com/game\n\ngo 1.26.0\n")
	s.write("go.work", fmt.Sprintf("go 1.26.0\n\nuse .\nuse %q\n", checkout))
	return s
}

func (s *source) write(name, text string) { files{filepath.Join(s.dir, name): text}.write() }

func (s *source) read(name string) string {
	return string(must(os.ReadFile(filepath.Join(s.dir, name))))
}

// edit replaces texts in main.go, and saves it as editors do: by a rename.
func (s *source) edit(pairs ...string) {
	s.t.Helper()
	text := s.read("main.go")
	for pair := range slices.Chunk(pairs, 2) {
		if !strings.Contains(text, pair[0]) {
			s.t.Fatalf("main.go has no %q", pair[0])
		}
		text = strings.Replace(text, pair[0], pair[1], 1)
	}
	s.write(".main.go.swap", text)
	must(0, os.Rename(filepath.Join(s.dir, ".main.go.swap"), filepath.Join(s.dir, "main.go")))
}

func (s *source) command(args ...string) *exec.Cmd {
	cmd := exec.Command(must(os.Executable()), append([]string{"-test.run=^TestBeingTheTool$", "--"}, args...)...)
	cmd.Dir = s.dir
	cmd.Env = slices.Concat(cmd.Environ(), []string{"WEFT_TEST_TOOL=1", "TMPDIR=" + s.temp, "GOPROXY=off", "GOWORK="}, s.env)
	return cmd
}

// weft runs the tool to its end, and wants a status and some patterns in what it prints.
func (s *source) weft(line string, status int, wanted ...string) {
	s.t.Helper()
	r := s.start(strings.Fields(line)...)
	r.end(status)
	for _, want := range wanted {
		if !regexp.MustCompile(want).MatchString(r.text()) {
			s.t.Errorf("weft %s does not say %q:\n%s", line, want, r.text())
		}
	}
}

// A running is a process and what it has printed.
type running struct {
	t     *testing.T
	cmd   *exec.Cmd
	temp  string
	ended chan struct{}

	mutex sync.Mutex
	out   bytes.Buffer
	// seen is where the last match of await ended.
	seen int
}

func (s *source) start(args ...string) *running { return launch(s.t, s.command(args...), s.temp) }

// launch gives the process a group of its own, as a shell does.
func launch(t *testing.T, cmd *exec.Cmd, temp string) *running {
	r := &running{t: t, cmd: cmd, temp: temp, ended: make(chan struct{})}
	cmd.Stdout, cmd.Stderr, cmd.SysProcAttr = r, r, &syscall.SysProcAttr{Setpgid: true}
	must(0, cmd.Start())
	// This ends only once no child holds the output either.
	go func() { _ = cmd.Wait(); close(r.ended) }()
	t.Cleanup(func() {
		select {
		case <-r.ended:
		default:
			_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL)
			<-r.ended
		}
	})
	return r
}

func (r *running) Write(data []byte) (int, error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.out.Write(data)
}

func (r *running) text() string {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.out.String()
}

// buildPatience allows for an empty cache on a busy machine.
const buildPatience = 8 * time.Minute

// await returns the groups of the next match in the output.
func (r *running) await(pattern string) []string {
	r.t.Helper()
	expression := regexp.MustCompile(pattern)
	for limit, over := time.Now().Add(buildPatience), false; ; {
		text := r.text()[r.seen:]
		if at := expression.FindStringIndex(text); at != nil {
			r.seen += at[1]
			return expression.FindStringSubmatch(text)[1:]
		} else if over || strings.Contains(text, "waiting for an edit") {
			r.t.Fatalf("the output has no %q after:\n%s\n\nbut only:\n%.3000s", pattern, r.text()[max(r.seen-300, 0):r.seen], text)
		}
		select {
		case <-r.ended:
			over = true
		case <-time.After(5 * time.Millisecond):
			over = time.Now().After(limit)
		}
	}
}

// interrupt does what Ctrl+C does.
func (r *running) interrupt() { must(0, syscall.Kill(-r.cmd.Process.Pid, syscall.SIGINT)) }

// end waits for the process and its children, and wants one of some statuses and no temporary file.
func (r *running) end(statuses ...int) {
	r.t.Helper()
	select {
	case <-r.ended:
	case <-time.After(buildPatience):
		r.t.Fatalf("it has not ended:\n%s", r.text())
	}
	if got := r.cmd.ProcessState.ExitCode(); !slices.Contains(statuses, got) {
		r.t.Fatalf("it ends with %d, want %d:\n%s", got, statuses, r.text())
	}
	if left, _ := os.ReadDir(r.temp); len(left) > 0 {
		r.t.Errorf("it leaves %v behind", left)
	}
}

func onlyInFull(t *testing.T) {
	if os.Getenv("WEFT_FULL") == "" {
		t.Skip("WEFT_FULL is not set")
	}
}
