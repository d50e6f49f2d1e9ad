package main

import "time"

// working shows a clock until its result is called. Unlike patiently, it is for one step of some longer work.
func (t *tool) working(doing string) (done func()) {
	shown := &clock{out: t.stderr, terminal: t.progress(doing).terminal, doing: doing, next: quietStart}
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
	return func() { close(stop); <-stopped }
}
