package main

import (
	"fmt"
	"strings"
	"time"
)

// working shows how long some work of unknown length has taken, until its result is called: in one line on a terminal,
// and otherwise in a line each time that has doubled, since a first build can take minutes.
func (t *tool) working(doing string) (done func()) {
	terminal, start := t.progress(doing).terminal, time.Now()
	stop, stopped := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(stopped)
		line := ""
		for wait := quietStart; ; {
			select {
			case <-stop:
				if terminal && line != "" {
					fmt.Fprintf(t.stderr, "%s\r", strings.Repeat(" ", len(line)))
				}
				return
			case <-time.After(wait):
			}
			if line = fmt.Sprintf("%s: %.0f s", doing, time.Since(start).Seconds()); terminal {
				fmt.Fprint(t.stderr, line, "\r")
			} else {
				fmt.Fprintln(t.stderr, line)
				wait = max(linePeriod, time.Since(start))
			}
		}
	}()
	return func() { close(stop); <-stopped }
}
