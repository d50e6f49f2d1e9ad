package terrain

import (
	"math"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/terrain/rules"
)

// A tally is a builder that sums each chunk's heights, a few rows at a step, and checks how it is called.
type tally struct {
	t     *testing.T
	slots [MaxChunks]struct {
		begun, ended bool
		row          int
		sum          float64
	}
	ends  int
	order []rules.Key // of the ends, while it has room
	step  func()
}

func (b *tally) Begin(c *Chunk) bool {
	s := &b.slots[c.Slot]
	if s.begun && !s.ended {
		b.t.Errorf("chunk %v is offered while its job is under way", c.Key)
	}
	wanted := !s.begun
	s.begun = true
	return wanted
}

func (b *tally) Step(c *Chunk) bool {
	if b.step != nil {
		b.step()
	}
	s := &b.slots[c.Slot]
	for end := min(s.row+50, rules.Stride); s.row < end; s.row++ {
		for _, h := range c.Heights()[s.row*rules.Stride:][:rules.Stride] {
			s.sum += float64(h)
		}
	}
	return s.row == rules.Stride
}

func (b *tally) End(c *Chunk) {
	b.slots[c.Slot].ended = true
	if b.ends++; len(b.order) < cap(b.order) {
		b.order = append(b.order, c.Key)
	}
}

func (b *tally) Drop(c *Chunk) {
	s := &b.slots[c.Slot]
	s.begun, s.ended, s.row, s.sum = false, false, 0, 0
}

type rig struct {
	*Stream
	*tally
	World    World
	Settings Settings
}

// newRig streams flat land, which is the quickest to make.
func newRig(t *testing.T, settings Settings) *rig {
	r := &rig{new(Stream), &tally{t: t, order: make([]rules.Key, 0, 64)}, World{Seed: 4, Mountains: -1}, settings.Resolved()}
	r.Add(r.tally)
	t.Cleanup(r.close)
	return r
}

func (r *rig) frame(allowance time.Duration, eyes ...geom3.Point) {
	r.t.Helper()
	if err := r.update(r.World, r.Settings, eyes, allowance); err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) sums() map[rules.Key]float64 {
	out := map[rules.Key]float64{}
	for _, c := range r.Chunks() {
		out[c.Key] = r.slots[c.Slot].sum
	}
	return out
}

func TestASeedGivesOneWorldWhateverTheOrder(t *testing.T) {
	goal := geom3.Point{X: 50_048, Z: -128}
	direct := newRig(t, Settings{Distance: 150, Workers: -1})
	direct.frame(forever, goal)

	// This one comes the long way, on three workers, through another world, and never waits for a job to end.
	devious := newRig(t, Settings{Distance: 150, Workers: 3})
	devious.World.Seed++
	devious.frame(0, goal)
	devious.World = direct.World
	for _, offset := range []geom3.Vec3{{X: 300, Z: 300}, {X: -9e4}, {Z: -300}} {
		for range 5 {
			devious.frame(0, goal.Add(offset))
			time.Sleep(time.Millisecond)
		}
	}
	devious.frame(forever, goal)

	if len(direct.Chunks()) != 9 || devious.Progress != 1 {
		t.Fatalf("%d chunks, and a progress of %v", len(direct.Chunks()), devious.Progress)
	}
	for _, want := range direct.Chunks() {
		got := devious.Chunk(want.Key)
		if got == nil || got.Chunk != want.Chunk || devious.sums()[want.Key] != direct.sums()[want.Key] {
			t.Errorf("chunk %v differs", want.Key)
		}
		if o := want.Key.Origin(); want.At(31, 77) != direct.World.At(o.X+31, o.Z+77) {
			t.Errorf("chunk %v is not the rules'", want.Key)
		}
	}
}

func TestWithoutWorkersAFrameDoesOneStepAndTheNearestComeFirst(t *testing.T) {
	r, eye := newRig(t, Settings{Distance: 64, Workers: -1}), geom3.Point{X: 10, Z: 40}
	frames := 0
	for last := float32(0); r.Progress < 1; last = r.Progress {
		r.frame(0, eye)
		if frames++; r.Progress < last || frames > 10_000 {
			t.Fatalf("in frame %d, progress goes from %v to %v", frames, last, r.Progress)
		}
	}
	want := []rules.Key{{}, {X: -1}, {Z: -1}, {X: -1, Z: -1}}
	if !slices.Equal(r.order, want) || frames < len(want)*rules.Stride {
		t.Errorf("%d frames built %v, want %v", frames, r.order, want)
	}
	for i, c := range r.Chunks() {
		if c.Key != want[i] || c.Distance != want[i].Distance(eye.X, eye.Z) {
			t.Errorf("chunk %d is %v, %v m away", i, c.Key, c.Distance)
		}
	}
}

func TestGoingToAndFroLoadsNothing(t *testing.T) {
	r := newRig(t, Settings{Distance: 64})
	for range 3 {
		r.frame(forever, geom3.Point{X: 130, Z: 128})
		r.frame(forever, geom3.Point{X: 200, Z: 128})
	}
	r.frame(forever)
	if r.ends != 2 || len(r.Chunks()) != 2 {
		t.Errorf("%d chunks were built, and %d are kept with no camera; want 2", r.ends, len(r.Chunks()))
	}
	if r.frame(forever, geom3.Point{X: 20, Z: 128}); r.Chunk(rules.Key{X: 1}) != nil {
		t.Error("a chunk is kept well out of sight")
	}
}

func TestEachCameraHasItsChunksAndAChangeRebuildsThem(t *testing.T) {
	r := newRig(t, Settings{Distance: 64})
	// These two share a bucket of the table.
	near, far := geom3.Point{X: 128, Z: 128}, geom3.Point{X: 128 + 32*256, Z: 128}
	r.frame(forever, near, far, near)
	before := r.sums()
	r.World.Relief, r.World.Rain, r.Settings.Workers = 2, float32(math.NaN()), 2
	r.frame(forever, near, far)
	r.frame(forever, near, far)
	after := r.sums()
	if r.ends != 4 || len(after) != 2 || after[rules.Key{}] != 2*before[rules.Key{}] || after[rules.Key{X: 32}] != 2*before[rules.Key{X: 32}] {
		t.Errorf("after %d builds, twice the relief turns %v into %v", r.ends, before, after)
	}
}

func TestTooManyCamerasGetTheNearestChunks(t *testing.T) {
	var s survey
	eyes := []geom3.Point{{}, {X: 1e5}, {Z: 1e5}}
	s.update(eyes[:1], 3072)
	if last := s.wanted[len(s.wanted)-1]; len(s.wanted) >= MaxChunks || last.distance < 3072 {
		t.Errorf("one camera at the greatest distance gets %d chunks, out to %v m", len(s.wanted), last.distance)
	}
	s.update(eyes, 3072)
	if last := s.wanted[len(s.wanted)-1]; len(s.wanted) != MaxChunks || last.distance < 1800 || last.distance > 2100 {
		t.Errorf("three get %d, out to %v m", len(s.wanted), last.distance)
	}
	if os.Getenv("WEFT_FULL") == "" {
		return
	}
	// What the first camera had beyond that must make room.
	r := newRig(t, Settings{Distance: 3072})
	r.frame(forever, eyes[0])
	if r.frame(forever, eyes...); r.Progress != 1 || len(r.Chunks()) != MaxChunks {
		t.Errorf("%d chunks are loaded, and the progress is %v", len(r.Chunks()), r.Progress)
	}
}

func TestAFlightAllocatesNothing(t *testing.T) {
	r, eyes := newRig(t, Settings{Distance: 64, Workers: 2}), []geom3.Point{{Z: 10}}
	fly := func(metres float64) {
		for end := eyes[0].X + metres; eyes[0].X < end; eyes[0].X += 32 {
			r.frame(forever, eyes...)
		}
	}
	fly(1024)
	made, length := r.made, 1536.0
	if os.Getenv("WEFT_FULL") != "" {
		length = 25_088
	}
	// The Go runtime takes a record for a goroutine that blocks, whenever its core has none to spare.
	if n := testing.AllocsPerRun(1, func() { fly(length) }); (n > 4 && !raceDetector) || r.made != made || r.ends < int(4*length/256) {
		t.Errorf("%v allocations and %d new slots, for %d chunks", n, r.made-made, r.ends)
	}
}

// A restless builder always has another job, as plants do under a clock that races.
type restless struct{}

func (restless) Begin(*Chunk) bool { return true }
func (restless) Step(*Chunk) bool  { return true }
func (restless) End(*Chunk)        {}
func (restless) Drop(*Chunk)       {}

func TestEndlessRebuildingDoesNotHoldUpLoading(t *testing.T) {
	r := newRig(t, Settings{Distance: 720, Workers: -1})
	r.Add(restless{})
	for frame := 0; r.Progress < 1; frame++ {
		if r.frame(0, geom3.Point{X: 128, Z: 128}); frame > 20_000 {
			t.Fatalf("the progress stays at %v, with %d of %d chunks", r.Progress, len(r.Chunks()), len(r.survey.wanted))
		}
	}
	if len(r.Chunks()) <= maxJobs || r.ends != len(r.Chunks()) {
		t.Errorf("%d of %d chunks are built", r.ends, len(r.Chunks()))
	}
}

func TestABuildersPanicIsAnError(t *testing.T) {
	r := newRig(t, Settings{Distance: 64})
	r.step = func() { panic("no seeds") }
	err := r.update(r.World, r.Settings, []geom3.Point{{X: 384, Z: 128}}, forever)
	if err == nil || !strings.HasPrefix(err.Error(), "building chunk 1, 0: panic: no seeds") {
		t.Errorf("got %v", err)
	}
}

func TestClosingStopsTheWorkersInTheMiddleOfAJob(t *testing.T) {
	r := newRig(t, Settings{Workers: 4})
	r.frame(0, geom3.Point{})
	r.close()
	stacks := make([]byte, 1<<20)
	if all := string(stacks[:runtime.Stack(stacks, true)]); strings.Contains(all, "(*crew).work") {
		t.Errorf("a worker is left:\n%s", all)
	}
}

func TestSettingsAreBounded(t *testing.T) {
	got := Settings{Distance: float32(math.Inf(1)), Detail: 1e-9, Budget: float32(math.NaN()), Workers: -9}.Resolved()
	if want := (Settings{Distance: 3072, Detail: 32, Budget: 0.004, Workers: -1}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if quick, slow := got.allowance(1.0/60), got.allowance(0.125); quick != 4*time.Millisecond || slow != 31250*time.Microsecond {
		t.Errorf("a quick frame is allowed %v, and a slow one %v", quick, slow)
	}
}
