package profiler

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/weft-engine/weft/phases"
)

// A trace writes Chrome's trace-event JSON: an array of "complete" events, one thread for each track.
// A failed write stays in out, for its Flush to report.
type trace struct {
	out   *bufio.Writer
	line  []byte
	size  int
	named [gpuTrack + 1]bool
}

func quoted(text string) []byte {
	encoded, _ := json.Marshal(text) // A string cannot fail.
	return encoded
}

func opening(kind phases.SpanKind, name string) []byte {
	category := [...]string{
		phases.FrameSpan: "frame", phases.TickSpan: "tick", phases.PhaseSpan: "phase", phases.SystemSpan: "system",
		phases.StepSpan: "engine", phases.UserSpan: "scope", gpuSpan: "gpu",
	}[kind]
	return fmt.Appendf(nil, ",\n"+`{"name":%s,"cat":"%s","ph":"X","pid":1,"tid":`, quoted(name), category)
}

func startTrace(out *bufio.Writer) *trace {
	fmt.Fprintf(out, `{"traceEvents":[`+"\n"+`{"name":"process_name","ph":"M","pid":1,"tid":1,"args":{"name":%s}}`,
		quoted(filepath.Base(os.Args[0])))
	return &trace{out: out, line: make([]byte, 0, 1024)}
}

func (t *trace) event(e event, s *scope) {
	line, thread := t.line[:0], int64(e.track)+1
	if !t.named[e.track] {
		t.named[e.track] = true
		line = strconv.AppendInt(append(line, ",\n"+`{"name":"thread_name","ph":"M","pid":1,"tid":`...), thread, 10)
		line = append(appendTrackName(append(line, `,"args":{"name":"`...), e.track), `"}}`...)
	}
	line = strconv.AppendInt(append(line, s.opening...), thread, 10)
	line = appendMicroseconds(append(line, `,"ts":`...), e.start)
	line = appendMicroseconds(append(line, `,"dur":`...), e.end-e.start)
	if s.kind <= phases.TickSpan {
		line = append(strconv.AppendInt(append(line, `,"args":{"tick":`...), int64(e.tick), 10), '}')
	}
	line = append(line, '}')
	t.line, t.size = line, t.size+len(line)
	_, _ = t.out.Write(line)
}

func (t *trace) end() { _, _ = t.out.WriteString("\n]}\n") }

func appendTrackName(line []byte, track uint16) []byte {
	switch track {
	case 0:
		return append(line, "game"...)
	case gpuTrack:
		return append(line, "GPU"...)
	}
	return strconv.AppendInt(append(line, "worker "...), int64(track), 10)
}

// appendMicroseconds keeps every nanosecond, so that spans nest as they did.
func appendMicroseconds(line []byte, d time.Duration) []byte {
	n := int64(max(d, 0))
	return append(strconv.AppendInt(line, n/1000, 10), '.', byte('0'+n/100%10), byte('0'+n/10%10), byte('0'+n%10))
}

// recent is a copy of the recent frames.
type recent struct {
	frames int
	events []event
	scopes []*scope
}

func (r recent) write(out *bufio.Writer) {
	t := startTrace(out)
	for _, e := range r.events {
		t.event(e, r.scopes[e.scope])
	}
	t.end()
}
