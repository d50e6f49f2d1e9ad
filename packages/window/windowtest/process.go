package windowtest

import (
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"
)

// A Process is a program that [Display.Launch] has started.
type Process struct {
	t              testing.TB
	cmd            *exec.Cmd
	stdout, stderr transcript
	done           chan struct{}
}

func startProcess(t testing.TB, cmd *exec.Cmd, stop os.Signal) *Process {
	t.Helper()
	p := &Process{t: t, cmd: cmd, done: make(chan struct{})}
	// A child of the process may keep its output open.
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = &p.stdout, &p.stderr, time.Second
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	go func() {
		_ = cmd.Wait() // The status is in ProcessState.
		close(p.done)
	}()
	t.Cleanup(func() {
		_ = cmd.Process.Signal(stop) // It may have ended already.
		select {
		case <-p.done:
		case <-time.After(timeout):
			_ = cmd.Process.Kill()
		}
	})
	return p
}

func (p *Process) ended() bool {
	select {
	case <-p.done:
		return true
	default:
		return false
	}
}

// Wait waits for the process to end and returns its exit status, which is -1 if a signal killed it.
func (p *Process) Wait() int {
	p.t.Helper()
	Until(p.t, p.cmd.Path+" ends", p.ended)
	return p.cmd.ProcessState.ExitCode()
}

// Interrupt does what Ctrl+C does in a terminal.
func (p *Process) Interrupt() {
	p.t.Helper()
	if err := p.cmd.Process.Signal(os.Interrupt); err != nil {
		p.t.Fatal(err)
	}
}

// Stdout returns all that the process has written to its standard output so far.
func (p *Process) Stdout() string { return p.stdout.String() }

// Stderr returns all that the process has written to its standard error so far.
func (p *Process) Stderr() string { return p.stderr.String() }

// A transcript can be read while it is being written.
type transcript struct {
	mutex sync.Mutex
	text  strings.Builder
}

func (s *transcript) Write(data []byte) (int, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.text.Write(data)
}

func (s *transcript) String() string {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.text.String()
}
