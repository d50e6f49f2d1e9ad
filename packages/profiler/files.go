package profiler

import (
	"fmt"
	"maps"
	"os"
	"slices"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/atomicfile"
	"github.com/weft-engine/weft/packages/diagnostics/dated"
	"github.com/weft-engine/weft/packages/userdata"
)

const (
	// keptCaptures is how many files the captures folder holds.
	keptCaptures = 20
	// maxStream is the size past which --profile adds no further frame.
	maxStream = 256 << 20
)

// say tells the user, and the log if there is one.
func say(monitor core.Monitor, text string) {
	fmt.Fprintln(os.Stderr, "weft:", text)
	monitor.Announce("profiler", text)
}

// A shelf writes captures to the user's folder, one at a time, in the background.
type shelf struct {
	folder  *userdata.Folder
	monitor core.Monitor
	// done is closed when the latest write has ended. Only a write uses failing.
	done    chan struct{}
	failing bool
}

func (s *shelf) wait() {
	if s.done != nil {
		<-s.done
	}
}

func (s *shelf) write(r recent) {
	if r.frames == 0 {
		say(s.monitor, "no frame has been timed, so there is no capture")
		return
	}
	s.wait()
	s.done = make(chan struct{})
	go func() {
		defer close(s.done)
		path, err := s.save(r)
		if err == nil {
			say(s.monitor, "the capture is in "+path)
		} else if !s.failing {
			say(s.monitor, "no capture: "+err.Error())
		}
		s.failing = err != nil
	}()
}

func (s *shelf) save(r recent) (string, error) {
	folder, err := s.folder.Path("captures")
	if err != nil {
		return "", err
	}
	path, err := dated.Path(folder, ".json")
	if err != nil {
		return "", err
	}
	file, err := atomicfile.Create(path)
	if err != nil {
		return "", err
	}
	r.write(file.Writer)
	if err := file.Commit(); err != nil {
		return "", err
	}
	dated.Prune(folder, keptCaptures, path)
	return path, nil
}

// A stream serves --profile. Its methods do nothing on nil.
type stream struct {
	monitor       core.Monitor
	file          *atomicfile.File
	trace         *trace
	frames, limit int
	full          bool
}

func openStream(path string, start core.Start, monitor core.Monitor) (*stream, error) {
	for _, flag := range slices.Sorted(maps.Keys(start.Files)) {
		if atomicfile.Replaces(path, start.Files[flag]) {
			return nil, fmt.Errorf("--profile and --%s name the same file, %s", flag, path)
		}
	}
	file, err := atomicfile.Create(path)
	if err != nil {
		return nil, err
	}
	return &stream{monitor: monitor, file: file, trace: startTrace(file.Writer), limit: maxStream}, nil
}

func (s *stream) event(e event, of *scope) {
	if s != nil && !s.full {
		s.trace.event(e, of)
	}
}

func (s *stream) endFrame() {
	if s == nil || s.full {
		return
	}
	s.frames++
	if s.full = s.trace.size >= s.limit; s.full {
		say(s.monitor, fmt.Sprintf("--profile has reached its limit of %d MiB, and holds the first %d frames", maxStream>>20, s.frames))
	}
}

func (s *stream) close() error {
	if s == nil {
		return nil
	}
	if s.frames == 0 {
		s.file.Abandon() // The game never started, so an older file stays.
		return nil
	}
	s.trace.end()
	return s.file.Commit()
}
