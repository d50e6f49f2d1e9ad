//go:build cgo

package speaker_test

import (
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/audio"
	"github.com/weft-engine/weft/packages/audio/speaker"
)

// windowed keeps a game from being headless.
type windowed struct{}

func (windowed) Info() core.Info                      { return core.Info{Name: "windowed"} }
func (w windowed) Register(r *core.Registrar)         { r.SetDriver(w) }
func (windowed) Drive(func(time.Duration) bool) error { return nil }

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// tone is never zero, so that the gaps of a busy machine can be told from it.
func tone(side int) []float32 {
	samples := make([]float32, audio.Rate/4)
	for i := range samples {
		samples[i] = float32(0.3 + 0.2*math.Sin(2*math.Pi*float64(440*(side+1)*i)/audio.Rate))
	}
	return samples
}

// TestChild is two games in one process, each playing to one side, until standard input is closed.
// A process can open the card only once, and ALSA reads its settings then.
func TestChild(t *testing.T) {
	if os.Getenv("WEFT_SPEAKER_CHILD") == "" {
		t.Skip("the other tests run it")
	}
	var apps []*core.App
	for side := range 2 {
		app, err := core.New(nil, windowed{}, speaker.Package{})
		check(t, err)
		defer app.Close()
		for status := archetypes.Resource[audio.Status](app.World()); !status.Playing && status.Problem == ""; time.Sleep(time.Millisecond) {
			check(t, app.Step(1))
		}
		sounds := audio.NewSounds(app.World())
		sounds.Start(audio.Shot{Sound: sounds.Add("tone", audio.FromSamples(audio.Rate, tone(side), tone(side))), Pan: float32(2*side - 1)})
		apps = append(apps, app)
	}
	for _, app := range apps {
		if check(t, app.Step(10)); app.Errors() != nil {
			t.Error(app.Errors())
		}
	}
	_, _ = io.Copy(io.Discard, os.Stdin)
}

// child gives ALSA nothing but some settings, so no real card is touched.
func child(t *testing.T, settings string) *exec.Cmd {
	path := filepath.Join(t.TempDir(), "alsa.conf")
	check(t, os.WriteFile(path, []byte(settings), 0o666))
	cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^TestChild$", "-test.timeout=60s")
	cmd.Env = append(os.Environ(), "WEFT_SPEAKER_CHILD=1", "ALSA_CONFIG_PATH="+path)
	return cmd
}

func TestALSAGetsTheMixOfTwoApps(t *testing.T) {
	fifo := filepath.Join(t.TempDir(), "out")
	check(t, syscall.Mkfifo(fifo, 0o666))
	captured, err := os.OpenFile(fifo, os.O_RDWR, 0)
	check(t, err)
	defer captured.Close()
	check(t, captured.SetReadDeadline(time.Now().Add(30*time.Second)))

	var printed strings.Builder
	cmd := child(t, fmt.Sprintf(`pcm.!default { type file; slave.pcm { type null }; file %q; format "raw" }`, fifo))
	cmd.Stdout, cmd.Stderr = &printed, &printed
	stdin, err := cmd.StdinPipe()
	check(t, err)
	check(t, cmd.Start())

	left := [2][]float32{tone(0), tone(1)}
	for block := make([][2]float32, audio.Rate/100); len(left[0])+len(left[1]) > 0; time.Sleep(10 * time.Millisecond) {
		check(t, binary.Read(captured, binary.LittleEndian, block))
		for _, frame := range block {
			for side, sample := range frame {
				if sample == 0 {
					continue
				} else if len(left[side]) == 0 || sample != left[side][0] {
					t.Fatalf("side %d has %v, %d frames before the end of its tone", side, sample, len(left[side]))
				}
				left[side] = left[side][1:]
			}
		}
	}
	check(t, stdin.Close())
	if err := cmd.Wait(); err != nil || strings.Contains(printed.String(), "no sound") {
		t.Errorf("%v: %s", err, &printed)
	}
}

func TestNoCardIsSaidOnceByEachApp(t *testing.T) {
	out, err := child(t, "# There is no device.\n").CombinedOutput()
	before, _, _ := strings.Cut(string(out), "PASS")
	if err != nil || strings.Count(before, "weft: there is no sound") != 2 || strings.Count(before, "\n") != 2 || !strings.Contains(before, "sound card") {
		t.Errorf("%v: %s", err, out)
	}
	t.Log(before)
}
