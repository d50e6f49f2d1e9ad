package peers

import (
	"cmp"
	"fmt"
	"os"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/weft-engine/weft/bench"
	"github.com/weft-engine/weft/bench/scene"
)

// Ebitengine runs one game in a process, on the main thread. So that game is a server of frames for the benchmarks.
var frames = server{requests: make(chan *game), times: make(chan time.Duration)}

func TestMain(m *testing.M) {
	go func() {
		defer close(frames.requests)
		m.Run()
	}()
	area := bench.Moving().Area
	ebiten.SetWindowSize(int(area.X), int(area.Y))
	ebiten.SetTPS(ebiten.SyncWithFPS)
	ebiten.SetVsyncEnabled(false)
	if err := ebiten.RunGame(&frames); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

type server struct {
	requests chan *game
	times    chan time.Duration
	current  *game
	took     time.Duration
}

func (s *server) Update() error {
	s.current = <-s.requests
	if s.current == nil {
		return ebiten.Termination
	}
	start := time.Now()
	s.current.move()
	s.took = time.Since(start)
	return nil
}

// Draw times only the game's own calls. What Ebitengine does with them afterwards, which is to upload the vertices and
// call the driver, cannot be told apart from a software GPU's work, so the peer gets it for free.
func (s *server) Draw(screen *ebiten.Image) {
	if s.current == nil {
		return
	}
	start := time.Now()
	s.current.draw(screen)
	took := s.took + time.Since(start)
	s.current = nil
	s.times <- took
}

func (s *server) Layout(width, height int) (int, int) { return width, height }

// A game is the scene as one writes it for Ebitengine: a slice of sprites, and a DrawImage for each.
type game struct {
	scene  scene.Sprites
	movers []scene.Mover
	images []*ebiten.Image
}

func newGame(s scene.Sprites) *game {
	g := &game{scene: s, movers: s.Movers()}
	for i := range s.Images {
		g.images = append(g.images, ebiten.NewImageFromImage(s.Image(i)))
	}
	return g
}

func (g *game) move() {
	half := g.scene.Area.Scale(0.5)
	for i := range g.movers {
		m := &g.movers[i]
		m.Position = m.Position.Add(m.Velocity.Scale(1.0 / 60))
		scene.Bounce(m.Position, &m.Velocity, half)
	}
	if g.scene.YSort {
		slices.SortFunc(g.movers, func(a, b scene.Mover) int { return cmp.Compare(b.Position.Y, a.Position.Y) })
	}
}

func (g *game) draw(screen *ebiten.Image) {
	var options ebiten.DrawImageOptions
	left, top := float64(g.scene.Area.X/2)-float64(g.scene.Side)/2, float64(g.scene.Area.Y/2)-float64(g.scene.Side)/2
	for i := range g.movers {
		m := &g.movers[i]
		options.GeoM.Reset()
		options.GeoM.Translate(left+float64(m.Position.X), top-float64(m.Position.Y))
		screen.DrawImage(g.images[m.Image], &options)
	}
}

// frame times one frame, and then runs empty ones until the GPU has drawn it, so that the next has the cores to itself.
// Reading a pixel would wait too, but it stops Ebitengine from reusing its buffers, which doubles its time.
func (g *game) frame() time.Duration {
	frames.requests <- g
	took := <-frames.times
	for range 4 {
		frames.requests <- new(game)
		<-frames.times
	}
	return took
}

func BenchmarkSprites(b *testing.B) {
	b.Run("moving", func(b *testing.B) { compare(b, bench.Moving()) })
	b.Run("y-sorted", func(b *testing.B) { compare(b, bench.YSorted()) })
}

func compare(b *testing.B, s scene.Sprites) {
	// Ebitengine moves images into its atlas only after they have been drawn for some frames. Until then, eight images
	// would cost it a draw call a sprite, so it warms up on a small scene.
	const warmUp, burst = 30, 5
	// The engine counts its workers when it first needs them. With none, its time is all on one thread, like the peer's.
	cores := runtime.GOMAXPROCS(1)
	weft := bench.NewGame(b, s)
	runtime.GOMAXPROCS(cores)
	peer := newGame(s)
	all := peer.movers
	peer.movers = slices.Repeat([]scene.Mover{{}}, s.Images)
	for i := range peer.movers {
		peer.movers[i].Image = i
	}
	for range warmUp {
		peer.frame()
	}
	peer.movers = all
	// Its buffers take several full frames to stop growing.
	for range 12 {
		peer.frame()
	}

	var ours, theirs []time.Duration
	for b.Loop() {
		for range burst {
			theirs = append(theirs, peer.frame())
		}
		for range burst {
			ours = append(ours, weft.Frame())
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(bench.Median(theirs))/float64(bench.Median(ours)), "x-less-cpu")
	b.ReportMetric(bench.Median(ours).Seconds()*1000, "weft-ms/frame")
	b.ReportMetric(bench.Median(theirs).Seconds()*1000, "ebitengine-ms/frame")
}
