package bench

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/editor"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/input"
	"github.com/weft-engine/weft/systems/motion"
)

// editors times a scene of moving sprites under the editor, with nothing drawn.
func editors(b *testing.B) {
	const n = 100_000
	text := []byte(`{"version": 1, "entities": [`)
	for i := range n {
		text = fmt.Appendf(text, "\n"+`  {"name": "mover %d", "components": {"transform.Position": {"x": %d, "y": %d}, "motion.Velocity": {"x": 3}, "sprite.Sprite": {}}},`,
			i, i%400, i/400)
	}
	scene := filepath.Join(b.TempDir(), "crowd.scene.json")
	must(b, os.WriteFile(scene, append(bytes.TrimSuffix(text, []byte(",")), "\n]}\n"...), 0o666))
	b.Run("playing", func(b *testing.B) { editorOverhead(b, scene) })
	b.Run("editing", func(b *testing.B) { editorCalls(b, scene) })
}

// A directed is a game whose frames the benchmark runs.
type directed struct {
	*core.App
	b           *testing.B
	base, token string
	// ticks and frames sum the time of the tick phases, and of whole frames with the calls that are answered before them.
	ticks, frames time.Duration
}

func newDirected(b *testing.B, scene string, flags ...string) *directed {
	g := &directed{b: b}
	var began time.Time
	packages := []core.Package{motion.Package{}, sprite.Package{}, input.Package{}, systems(func(r *core.Registrar) {
		r.System(phases.PreUpdate, func() { began = time.Now() }, phases.First())
		r.System(phases.Animation, func() { g.ticks += time.Since(began) }, phases.Last())
	})}
	if len(flags) > 0 {
		packages = append(packages, editor.Package{Ready: func(url string) { g.base, g.token, _ = strings.Cut(url, "/?token=") }})
	}
	var err error
	g.App, err = core.New(append(flags, "--headless", "--watch=false", "--scene", scene), packages...)
	must(b, err)
	b.Cleanup(func() { must(b, g.Close()) })
	must(b, g.Step(1))
	return g
}

// send makes a call, such as `step {"ticks": 2}`, on another goroutine.
func (g *directed) send(call string) <-chan error {
	done := make(chan error, 1)
	method, args, _ := strings.Cut(call, " ")
	go func() {
		response, err := http.Post(g.base+"/api/"+method+"?token="+g.token, "application/json", strings.NewReader(args))
		if err == nil {
			defer response.Body.Close()
			var body []byte
			if body, err = io.ReadAll(response.Body); response.StatusCode != http.StatusOK {
				err = cmp.Or(err, fmt.Errorf("%s: %s", call, body))
			}
		}
		done <- err
	}()
	return done
}

// call waits for the answer.
func (g *directed) call(call string) { g.await(g.send(call), 200*time.Microsecond) }

// await runs a frame with no tick now and then, until a call has been answered.
func (g *directed) await(done <-chan error, period time.Duration) {
	for {
		select {
		case err := <-done:
			must(g.b, err)
			return
		case <-time.After(period):
			g.timed(func() error { return g.Advance(0) })
		}
	}
}

func (g *directed) timed(frame func() error) {
	start := time.Now()
	must(g.b, frame())
	g.frames += time.Since(start)
}

const (
	rowsCall    = `hierarchy {"from": 50000, "count": 40}`
	inspectCall = `inspect {"entities": ["s50000"]}`
)

// second runs 60 frames, if polled with the calls that the page makes in that time. Every game has the same pauses, in which those arrive.
func (g *directed) second(polled bool) {
	g.ticks, g.frames = 0, 0
	for frame := range 60 {
		var sent []<-chan error
		if polled && frame%6 == 0 {
			sent = append(sent, g.send("state"))
		}
		if polled && frame%15 == 0 {
			sent = append(sent, g.send(rowsCall), g.send(inspectCall))
		}
		time.Sleep(2 * time.Millisecond)
		g.timed(func() error { return g.Step(1) })
		for _, done := range sent {
			g.await(done, time.Second/60)
		}
	}
}

// editorOverhead compares four games. An editor that is open but not polled only keeps its timeline, which tells that cost from the polls'.
func editorOverhead(b *testing.B, scene string) {
	const none, unopened, timeline, open = 0, 1, 2, 3
	const listen = "--editor=127.0.0.1:0"
	games := [...]*directed{newDirected(b, scene), newDirected(b, scene, listen), newDirected(b, scene, listen), newDirected(b, scene, listen)}
	// The timeline fills, and from then on uses its memory again.
	for _, g := range games[timeline:] {
		g.call("stop")
		g.call("play")
		must(b, g.Step(700))
	}
	var ticks, frames [len(games)][]time.Duration
	for b.Loop() {
		games[timeline].call("state")
		for i, g := range games {
			g.second(i == open)
			ticks[i], frames[i] = append(ticks[i], g.ticks/60), append(frames[i], g.frames/60)
		}
	}
	tick := func(i int) float64 { return float64(Median(ticks[i])) }
	frame := func(i int) float64 { return float64(Median(frames[i])) }
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(tick(none)/1000, "µs/tick")
	b.ReportMetric(frame(none)/1000, "µs/frame")
	b.ReportMetric(tick(unopened)/tick(none), "x-tick-unopened")
	b.ReportMetric(frame(unopened)/frame(none), "x-frame-unopened")
	b.ReportMetric(tick(open)/tick(none), "x-tick-open")
	b.ReportMetric(tick(open)/tick(timeline), "x-tick-polls")
	b.ReportMetric(frame(open)/frame(none), "x-frame-open")
	b.ReportMetric((frame(timeline)-frame(none))/1000, "timeline-µs/frame")
	b.ReportMetric((frame(open)-frame(timeline))/1000, "polls-µs/frame")
}

// editorCalls times calls from their sending to their answer.
func editorCalls(b *testing.B, scene string) {
	g := newDirected(b, scene, "--editor=127.0.0.1:0", "--edit")
	turn := 0
	calling := func(call string) trial {
		return trial{run: func() {
			turn++
			g.call(strings.ReplaceAll(call, "#", fmt.Sprint(turn)))
		}}
	}
	medians := race(b,
		calling(rowsCall), calling(`hierarchy {"search": "mover 9#", "count": 40}`),
		calling(`set {"entities": ["s50000"], "type": "sprite.Sprite", "path": ["z"], "value": #}`),
		calling(`transform {"entities": ["s50000"], "move": {"x": #}, "merge": "drag"}`),
		calling(`create {"name": "new #", "components": {"sprite.Sprite": {}}}`),
		calling(`rename {"entity": "s50000", "name": "renamed #"}`), calling(`delete {"entities": ["s#"]}`),
	)
	for i, unit := range []string{"hierarchy-ms", "search-ms", "set-ms", "drag-ms", "create-ms", "rename-ms", "delete-ms"} {
		b.ReportMetric(medians[i]/1e6, unit)
	}
}
