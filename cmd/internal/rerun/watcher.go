package rerun

import (
	"maps"
	"time"

	"github.com/fsnotify/fsnotify"
)

const (
	// settle is how long the files must be left alone, since an editor saves in several steps.
	settle = 15 * time.Millisecond
	// poll is for what the system does not announce: a network's disk, a new folder, or more folders than it will watch.
	poll = time.Second
)

// A watcher tells when code has changed. The system's events only say when to look, so none that is lost or needless matters.
type watcher struct {
	// wake has a value when it is worth asking changed.
	wake chan struct{}

	sources sources
	// built is what the last build started from, and since is when that was.
	built  map[string]stamp
	since  time.Time
	events *fsnotify.Watcher
	closed chan struct{}
}

func watch(s sources) *watcher {
	w := &watcher{wake: make(chan struct{}, 1), sources: s, closed: make(chan struct{})}
	w.events, _ = fsnotify.NewWatcher() // Polling is enough without.
	w.changed()
	go w.listen()
	return w
}

func (w *watcher) listen() {
	var events chan fsnotify.Event
	var lost chan error
	if w.events != nil {
		events, lost = w.events.Events, w.events.Errors
		defer w.events.Close()
	}
	quiet, regular := time.NewTimer(poll), time.NewTicker(poll)
	for {
		select {
		case <-w.closed:
			return
		case <-lost:
		case <-events:
			quiet.Reset(settle)
		case <-quiet.C:
			w.nudge()
		case <-regular.C:
			w.nudge()
		}
	}
}

func (w *watcher) nudge() {
	select {
	case w.wake <- struct{}{}:
	default:
	}
}

func (w *watcher) close() { close(w.closed) }

// changed reports whether the files differ from when it last said so.
func (w *watcher) changed() bool {
	now := time.Now()
	stamps, folders := w.sources.scan()
	if w.events != nil {
		for _, dir := range w.events.WatchList() {
			delete(folders, dir)
		}
		for dir := range folders {
			_ = w.events.Add(dir) // It is polled too.
		}
	}
	if w.built != nil && maps.Equal(stamps, w.built) {
		return false
	}
	w.built, w.since = stamps, now
	return true
}

// follow changes the sources. A file that is new among them counts as built, unless it was written after the build began.
func (w *watcher) follow(s sources) {
	before, _ := w.sources.scan()
	after, _ := s.scan()
	for name := range before {
		if _, stays := after[name]; !stays {
			delete(w.built, name)
		}
	}
	for name, stamp := range after {
		if _, known := before[name]; !known && stamp.modified < w.since.UnixNano() {
			w.built[name] = stamp
		}
	}
	w.sources = s
	w.nudge()
}
