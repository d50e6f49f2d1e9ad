package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"github.com/weft-engine/weft/cmd/internal/gobuild"
	"github.com/weft-engine/weft/cmd/internal/project"
)

// patiently does work whose length is not known, and shows that it goes on. What the work writes to log goes to stderr.
// An interrupt cancels the work and waits for it, so that it can finish or undo what it is writing. It must not call atExit.
func (t *tool) patiently(doing string, work func(ctx context.Context, log io.Writer) error) error {
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan struct{})
	t.atExit(func() {
		cancel()
		<-done
	})
	shown := &clock{out: t.stderr, terminal: t.progress(doing).terminal, doing: doing, next: quietStart}
	var err error
	go func() {
		defer close(done)
		err = work(ctx, shown)
	}()
	defer shown.clear()
	ticks := time.NewTicker(100 * time.Millisecond)
	defer ticks.Stop()
	for start := time.Now(); ; shown.tick(time.Since(start)) {
		select {
		case <-done:
			return err
		case <-ticks.C:
		}
	}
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
