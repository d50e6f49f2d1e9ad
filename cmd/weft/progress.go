package main

import (
	"fmt"
	"io"
	"os"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// Work that ends within quietStart shows nothing. After that, a log gets a line in each linePeriod.
const (
	quietStart = 500 * time.Millisecond
	linePeriod = 2 * time.Second
)

// A progress shows how far some work on files has come: as a bar on a terminal, and otherwise as lines.
// Any goroutine can use it.
type progress struct {
	out      io.Writer
	terminal bool
	doing    string

	mutex sync.Mutex
	done  int
	next  time.Time
	bar   *progressbar.ProgressBar
}

func (t *tool) progress(doing string) *progress {
	return &progress{out: t.stderr, terminal: t.onTerminal(), doing: doing, next: time.Now().Add(quietStart)}
}

func (t *tool) onTerminal() bool {
	file, isFile := t.stderr.(*os.File)
	return isFile && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

// step counts one more file of a total.
func (p *progress) step(total int) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.done = min(p.done+1, total)
	switch now := time.Now(); {
	case now.Before(p.next):
	case !p.terminal:
		fmt.Fprintf(p.out, "%s: %d of %d files\n", p.doing, p.done, total)
		p.next = now.Add(linePeriod)
	default:
		if p.bar == nil {
			p.bar = progressbar.NewOptions(total, progressbar.OptionSetWriter(p.out), progressbar.OptionSetDescription(p.doing),
				progressbar.OptionShowCount(), progressbar.OptionSetWidth(30), progressbar.OptionSetPredictTime(false),
				progressbar.OptionThrottle(50*time.Millisecond), progressbar.OptionClearOnFinish())
		}
		_ = p.bar.Set(p.done) // The work goes on without its bar.
	}
}

// end takes the bar away.
func (p *progress) end() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}

// forEach does some work for each of n files, on all cores, and shows its progress.
func (t *tool) forEach(doing string, n int, work func(i int)) {
	bar := t.progress(doing)
	defer bar.end()
	var next atomic.Int64
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
				work(i)
				bar.step(n)
			}
		})
	}
	workers.Wait()
}
