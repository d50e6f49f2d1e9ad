package rerun

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"time"

	"github.com/weft-engine/weft/cmd/internal/rerun/carry"
)

const (
	// A game has patience to end once it is asked, or savingPatience if it is writing its world.
	patience       = 3 * time.Second
	savingPatience = time.Minute
)

// A process is a game that has been started.
type process struct {
	cmd *exec.Cmd
	// shared is the folder of [carry.Orders], and pipe the tool's end of theirs: nil for a game with no carrier.
	shared string
	pipe   *os.File
	// err is set once ended is closed.
	ended chan struct{}
	err   error
}

func (s *session) start(b build) (*process, error) {
	p := &process{cmd: exec.Command(b.file, s.Args...), shared: s.scratch, ended: make(chan struct{})}
	p.cmd.Dir, p.cmd.Stdin, p.cmd.Stdout, p.cmd.Stderr, p.cmd.WaitDelay = s.Dir, s.Stdin, s.Stdout, s.Stderr, time.Second
	// A game that was killed may have left it.
	_ = os.Remove(filepath.Join(p.shared, carry.Busy))
	if b.carries {
		theirs, ours, err := os.Pipe()
		if err != nil {
			return nil, err
		}
		defer theirs.Close()
		p.pipe = ours
		orders, _ := json.Marshal(carry.Orders{Dir: p.shared, Pipe: inherit(p.cmd, theirs), Fresh: s.Fresh}) // Plain data cannot fail.
		p.cmd.Env = append(p.cmd.Environ(), carry.Variable+"="+string(orders))
	}
	if err := p.cmd.Start(); err != nil {
		_ = p.pipe.Close()
		return nil, fmt.Errorf("cannot start the game: %w", err)
	}
	go func() {
		defer close(p.ended)
		if exit, failed := errors.AsType[*exec.ExitError](p.cmd.Wait()); failed {
			p.err = &Exit{Status: max(exit.ExitCode(), 1), how: exit.String()}
		}
		_, _ = p.pipe.Close(), os.RemoveAll(b.dir) // The session removes what is left.
	}()
	return p, nil
}

// stop asks the game to end, waits for that, and reports whether it had to be killed.
func (p *process) stop(last bool) (killed bool) {
	switch {
	case p.pipe != nil && last:
		_, _ = p.pipe.Write([]byte{carry.Quit}) // It may have ended.
	case p.pipe != nil:
		_, _ = p.pipe.Write([]byte{carry.HandOver})
	case last && p.wait(time.Second):
		// Ctrl+C has reached it too, and a second signal would cost it its outputs.
		return false
	case p.cmd.Process.Signal(syscall.SIGTERM) != nil:
		// Windows has no such signal.
		_ = p.cmd.Process.Kill()
	}
	for limit := time.Now().Add(savingPatience); !p.wait(patience); {
		if last || !p.left(carry.Busy) || time.Now().After(limit) {
			_ = p.cmd.Process.Kill() // It may just have ended.
			<-p.ended
			return true
		}
	}
	return false
}

func (p *process) wait(limit time.Duration) bool {
	select {
	case <-p.ended:
		return true
	case <-time.After(limit):
		return false
	}
}

// misused reports whether the game refused its command line. The status alone does not tell, since a panic gives the same.
func (p *process) misused() bool {
	exit, ok := errors.AsType[*Exit](p.err)
	return ok && exit.Status == 2 && p.left(carry.Unstarted)
}

func (p *process) left(name string) bool {
	_, err := os.Stat(filepath.Join(p.shared, name))
	return err == nil
}
