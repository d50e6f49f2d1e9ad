package diagnostics

import (
	"bytes"
	"os"
	"strconv"
	"sync"
	"unicode/utf8"

	"github.com/weft-engine/weft/core"
)

const (
	// maxLine is the most bytes in a line of the log; the rest is cut off.
	maxLine = 8 << 10
	// tailSize is how much of the log's end a crash report has.
	tailSize = 16 << 10

	gapLine = "... the log reached its limit, and lines were dropped here ...\n"
)

// A sink takes the handler's lines, and adds the tick to each. It writes them at once, so that a crash loses none.
type sink struct {
	monitor  core.Monitor
	limit    int64
	echo     bool
	complain func(what string, err error)

	mutex sync.Mutex
	// file is nil if there is none, or once it has failed. The tail is kept even then.
	file       *os.File
	size       int64
	line, tail []byte
}

func (s *sink) open(file *os.File) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.file, s.line, s.tail = file, make([]byte, 0, maxLine), make([]byte, 0, 2*tailSize+maxLine)
}

// Write takes one whole line. The tick goes in here, and not through the handler, where a user's group would take it in.
func (s *sink) Write(record []byte) (int, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	afterTime := bytes.IndexByte(record[:min(len(record), 64)], ' ') + 1
	line := append(append(s.line[:0], record[:afterTime]...), "tick="...)
	line = append(strconv.AppendInt(line, int64(s.monitor.Ticks()), 10), ' ')
	if rest, room := record[afterTime:], maxLine-len(line); len(rest) <= room {
		line = append(line, rest...)
	} else {
		for room -= len("…\n"); room > 0 && !utf8.RuneStart(rest[room]); {
			room--
		}
		line = append(append(line, rest[:room]...), "…\n"...)
	}
	s.line = line

	if s.tail = append(s.tail, line...); len(s.tail) > 2*tailSize {
		s.tail = s.tail[:copy(s.tail, lastLines(s.tail, tailSize))]
	}
	if s.echo {
		_, _ = os.Stderr.Write(line)
	}
	if s.file != nil {
		if err := s.append(line); err != nil {
			s.complain("the log has stopped", err)
			_ = s.file.Close()
			s.file = nil
		}
	}
	return len(record), nil
}

func (s *sink) append(line []byte) error {
	if s.size+int64(len(line)) > s.limit {
		if err := s.dropMiddle(); err != nil {
			return err
		}
	}
	n, err := s.file.WriteAt(line, s.size)
	s.size += int64(n)
	return err
}

// dropMiddle keeps an eighth of the limit from the start, where the launch is described, and three from the end.
func (s *sink) dropMiddle() error {
	head, end := make([]byte, s.limit/8), make([]byte, s.limit/8*3)
	if _, err := s.file.ReadAt(head, 0); err != nil {
		return err
	}
	if _, err := s.file.ReadAt(end, s.size-int64(len(end))); err != nil {
		return err
	}
	head, _, _ = bytes.Cut(head, []byte("\n"+gapLine[:4]))
	kept := int64(len(head) + 1)
	if int64(len(head)) == s.limit/8 {
		kept = int64(bytes.LastIndexByte(head, '\n') + 1)
	}
	n, err := s.file.WriteAt(append([]byte(gapLine), lastLines(end, len(end)-1)...), kept)
	if s.size = kept + int64(n); err != nil {
		return err
	}
	return s.file.Truncate(s.size)
}

// lastLines returns the whole lines within the last size bytes of text.
func lastLines(text []byte, size int) []byte {
	if len(text) > size {
		_, text, _ = bytes.Cut(text[len(text)-size-1:], []byte("\n"))
	}
	return text
}

func (s *sink) recent() []byte {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return bytes.Clone(lastLines(s.tail, tailSize))
}

func (s *sink) close() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.file != nil {
		_ = s.file.Close() // Every write has been checked.
		s.file = nil
	}
}
