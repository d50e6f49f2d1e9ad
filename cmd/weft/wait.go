package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"sync"
	"syscall"
	"time"

	"github.com/weft-engine/weft/cmd/internal/gobuild"
	"github.com/weft-engine/weft/cmd/internal/project"
)

// untilExit does some work that tidies up after itself once its context ends. An interrupt ends that, and waits for it,
// so the work must not call atExit.
func (t *tool) untilExit(work func(context.Context) error) error {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	done := make(chan struct{})
	defer close(done)
	t.atExit(func() { cancel(); <-done })
	// SIGHUP, which js has no name for, means that the terminal has been closed. Under nohup it is ignored.
	if hangUp := syscall.Signal(1); !signal.Ignored(hangUp) {
		var stop context.CancelFunc
		ctx, stop = signal.NotifyContext(ctx, hangUp)
		defer stop()
	}
	return work(ctx)
}

// working shows a clock until done is called. What is written to log goes to stderr, and is kept off the spinner's line.
func (t *tool) working(doing string) (log io.Writer, done func()) {
	shown := &clock{out: t.stderr, terminal: t.onTerminal(), doing: doing, next: quietStart}
	stop, stopped := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(stopped)
		defer shown.clear()
		for start := time.Now(); ; shown.tick(time.Since(start)) {
			select {
			case <-stop:
				return
			case <-time.After(100 * time.Millisecond):
			}
		}
	}()
	return shown, func() { close(stop); <-stopped }
}

// patiently is untilExit, for work of one step, with its clock.
func (t *tool) patiently(doing string, work func(ctx context.Context, log io.Writer) error) error {
	return t.untilExit(func(ctx context.Context) error {
		log, done := t.working(doing)
		defer done()
		return work(ctx, log)
	})
}

// withGo is patiently, for work with the go command.
func (t *tool) withGo(doing string, work func(project.Go) error) error {
	return t.patiently(doing, func(ctx context.Context, log io.Writer) error {
		g := project.Go{Context: ctx, Log: log}
		if builder, err := gobuild.Open(ctx, os.TempDir(), os.TempDir()); err == nil { // Otherwise the work says what is wrong with Go.
			g.BuildFlags = builder.Flags()
		}
		return work(g)
	})
}

// A clock shows how long some work has taken: as a spinner on a terminal, and otherwise as lines, ever further apart.
type clock struct {
	out      io.Writer
	terminal bool
	doing    string

	mutex sync.Mutex
	next  time.Duration
	// width is that of the spinner's line, if it is there. midLine is set while the log's last line has no end.
	width   int
	midLine bool
}

func (c *clock) tick(elapsed time.Duration) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	switch {
	case elapsed < c.next || c.midLine || !c.terminal && elapsed < time.Second:
	case c.terminal:
		c.width, _ = fmt.Fprintf(c.out, "\r%c %s (%d s)", `|/-\`[elapsed/(100*time.Millisecond)%4], c.doing, elapsed/time.Second)
	default:
		fmt.Fprintf(c.out, "%s (%d s)\n", c.doing, elapsed/time.Second)
		c.next = elapsed + max(linePeriod, elapsed/2)
	}
}

func (c *clock) Write(data []byte) (int, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.width > 0 {
		fmt.Fprintf(c.out, "\r%*s\r", c.width, "")
		c.width = 0
	}
	if len(data) > 0 {
		c.midLine = data[len(data)-1] != '\n'
	}
	return c.out.Write(data)
}

func (c *clock) clear() { _, _ = c.Write(nil) }
