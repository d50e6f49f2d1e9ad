//go:build cgo && linux && !wayland && !android

package window_test

import (
	"encoding/json"
	"image/png"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/weft-engine/weft/packages/window/windowtest"
)

func TestEndingWritesOutputs(t *testing.T) {
	for name, end := range map[string]func(*game){
		"close button": func(g *game) { g.window.Close() },
		"interrupt while minimised": func(g *game) {
			g.window.Minimize()
			g.until("it is minimised", func(s status) bool { return s.Screen.Width == 0 })
			g.Interrupt()
		},
	} {
		t.Run(name, func(t *testing.T) {
			dump, shot := filepath.Join(t.TempDir(), "world.json"), filepath.Join(t.TempDir(), "shot.png")
			g := play(t, "", "--hash", "--dump", dump, "--screenshot", shot)
			end(g)
			g.wantCleanExit()
			if rest := g.Stdout()[g.read:]; !regexp.MustCompile(`^[0-9a-f]{16}\n$`).MatchString(rest) {
				t.Errorf("the game printed %q, want a hash", rest)
			}
			if world := readFile(t, dump); !strings.Contains(world, "sprite.Sprite") {
				t.Errorf("the dump has no sprite:\n%s", world)
			}
			if picture, err := png.Decode(strings.NewReader(readFile(t, shot))); err != nil || !isProbe(picture, 320, 200, 1) {
				t.Errorf("the screenshot is not the window's picture (%v)", err)
			}
		})
	}
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func finish(t *testing.T, d *windowtest.Display, args ...string) string {
	t.Helper()
	g := game{Process: d.Launch(command(t, "", args...)), t: t}
	g.wantCleanExit()
	return g.Stdout()
}

// The probe's hash covers its count of ticks.
func TestFramesGivesTheHeadlessHash(t *testing.T) {
	d := newDisplay(t)
	windowed := finish(t, d, "--frames", "20", "--hash")
	if headless := finish(t, d, "--frames", "20", "--hash", "--headless"); windowed != headless {
		t.Errorf("the hash is %q with a window and %q without", windowed, headless)
	}
	if windowed == finish(t, d, "--frames", "21", "--hash", "--headless") {
		t.Error("the hash does not tell one more tick")
	}
}

func TestSteadyFramesAllocateNothing(t *testing.T) {
	if racing {
		t.Skip("the race detector allocates")
	}
	path := filepath.Join(t.TempDir(), "benchmark.json")
	finish(t, newDisplay(t), "--frames", "160", "--benchmark", path)
	var report struct {
		Frames int
		Allocs float64 `json:"allocs_per_frame"`
	}
	if err := json.Unmarshal([]byte(readFile(t, path)), &report); err != nil || report.Frames == 0 {
		t.Fatalf("no frames were measured (%v)", err)
	}
	t.Logf("%v allocations a frame, over %d frames", report.Allocs, report.Frames)
	// The count covers the whole process, where the runtime now and then starts a thread.
	if report.Allocs >= 0.3 {
		t.Errorf("a frame allocates %v times", report.Allocs)
	}
}

func TestOneWindowAtATime(t *testing.T) {
	g := play(t, "")
	if got := g.ask(order{SecondApp: true}).SecondApp; !strings.Contains(got, "another app in this process") {
		t.Errorf("a second app gave %q", got)
	}
	g.wantPicture(320, 200, 1)
}

func wantOneError(t *testing.T, code int, stderr string, phrases ...string) {
	t.Helper()
	if code != 1 || !strings.HasPrefix(stderr, "weft: ") || strings.Count(stderr, "weft: ") != 1 || strings.Contains(stderr, "goroutine") {
		t.Errorf("want status 1 and one error, got %d and:\n%s", code, stderr)
	}
	for _, phrase := range phrases {
		if !strings.Contains(stderr, phrase) {
			t.Errorf("the error lacks %q:\n%s", phrase, stderr)
		}
	}
}

func TestCannotOpen(t *testing.T) {
	d := newDisplay(t)
	missing := filepath.Join(t.TempDir(), "missing")
	for name, c := range map[string]struct {
		env  []string
		want string
	}{
		"no display":  {[]string{"DISPLAY="}, "DISPLAY is not set"},
		"bad display": {[]string{"DISPLAY=nonsense"}, `the display "nonsense"`},
		"bad screen":  {[]string{"DISPLAY=" + d.Name() + ".7"}, "cannot open the display"},
		"no library":  {[]string{"WEFT_WGPU=" + missing}, "WEFT_WGPU"},
		"no GPU":      {[]string{"WEFT_BACKEND=vulkan", "VK_ICD_FILENAMES=" + missing, "VK_DRIVER_FILES=" + missing}, "no adapter"},
	} {
		t.Run(name, func(t *testing.T) {
			cmd := command(t, "", "--frames", "1")
			cmd.Env = append(append(cmd.Env, d.Env()...), c.env...)
			out, _ := cmd.CombinedOutput()
			wantOneError(t, cmd.ProcessState.ExitCode(), string(out), c.want, "--headless")
		})
	}
}

func TestWindowTakenAway(t *testing.T) {
	for _, c := range []struct{ name, verb, fields string }{
		{"destroyed", "windowclose", ""},
		{"destroyed while captured", "windowclose", `"CursorMode": 2`},
		{"destroyed while minimised", "windowclose", `"Minimized": true`},
		{"disconnected", "windowkill", ""},
		{"disconnected while captured", "windowkill", `"CursorMode": 2`},
		{"disconnected while minimised", "windowkill", `"Minimized": true`},
	} {
		t.Run(c.name, func(t *testing.T) {
			g := play(t, "")
			g.set(c.fields)
			g.until("the change is made", func(s status) bool { return s.Window.Minimized == (s.Screen.Width == 0) })
			g.display.Run("xdotool", c.verb, g.window.ID)
			code := g.Wait()
			wantOneError(t, code, g.Stderr(), "surface is gone")
		})
	}
}
