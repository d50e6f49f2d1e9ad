package checks

import (
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/weft-engine/weft/packages/window/windowtest"
	"github.com/weft-engine/weft/render/gpu/gputest"
)

// TestBoidsGivesOneHash runs boids everywhere. The example's own tests cover frame rates and snapshots.
func TestBoidsGivesOneHash(t *testing.T) {
	untouched := []string{"--count", "2500", "--frames", "90"}
	if os.Getenv("WEFT_FULL") != "" {
		untouched = []string{"--count", "50000", "--frames", "240"}
	}
	givesOneHash(t, "boids", untouched, playBoids)
}

// TestTheSandboxGivesOneHash runs the sandbox everywhere, until after the wrecking ball has hit a pyramid that is large
// enough for several workers. The example's own tests cover snapshots.
func TestTheSandboxGivesOneHash(t *testing.T) {
	untouched := []string{"--rows", "40", "--frames", "110"}
	if os.Getenv("WEFT_FULL") != "" {
		untouched = []string{"--rows", "60", "--frames", "600"}
	}
	givesOneHash(t, "sandbox", untouched, playSandbox, "SANDBOX_WORKERS=3", "SANDBOX_WORKERS=8")
}

// givesOneHash runs an example everywhere: untouched, and replaying a game that was played in a real window.
// A replay checks every tick's hash by itself. Variants are more settings of the environment that must change nothing.
func givesOneHash(t *testing.T, example string, untouched []string,
	play func(t *testing.T, display *windowtest.Display, binary, recording string) string, variants ...string,
) {
	gputest.Need(t)
	build := func(t *testing.T, env target) string {
		binary := filepath.Join(t.TempDir(), example+".exe")
		output(t, command(t, root, env, "go", "build", "-o", binary, "./cmd/examples/"+example))
		return binary
	}
	native, display := build(t, nil), windowtest.Start(t)
	untouched = append(untouched, "--seed", "7", "--hash")
	inWindow := display.Launch(exec.Command(native, append([]string{"--size", "320x180"}, untouched...)...))
	if status := inWindow.Wait(); status != 0 {
		t.Fatalf("%s ended with status %d", example, status)
	}
	recording := filepath.Join(t.TempDir(), example+".replay")
	runs := map[string][]string{
		lastLine(inWindow.Stdout()):         untouched,
		play(t, display, native, recording): {"--replay", recording, "--hash"},
	}
	if len(runs) != 2 {
		t.Fatal("two different games have one hash")
	}
	check := func(t *testing.T, prepare func(args ...string) *exec.Cmd) {
		for want, args := range runs {
			if got := lastLine(output(t, prepare(append([]string{"--headless"}, args...)...))); got != want || len(got) != 16 {
				t.Errorf("%v gives the hash %q, and in a window %q", args, got, want)
			}
		}
	}
	with := func(t *testing.T, env string, first ...string) func(...string) *exec.Cmd {
		return func(args ...string) *exec.Cmd { return command(t, root, []string{env}, append(first, args...)...) }
	}
	for _, env := range append(variants, "GOMAXPROCS=1", "GOMAXPROCS=2", "GOMAXPROCS=8", "GODEBUG=cpu.avx2=off") {
		t.Run(env, func(t *testing.T) { check(t, with(t, env, native)) })
	}
	t.Run("every system in parallel", func(t *testing.T) { check(t, with(t, "GOMAXPROCS=8", native, "--executor", "parallel")) })
	t.Run("arm64", func(t *testing.T) {
		needArm64(t)
		needProgram(t, "qemu-aarch64")
		// A game that can load wgpu-native is linked against the C library, even without cgo.
		check(t, with(t, "QEMU_LD_PREFIX=/usr/aarch64-linux-gnu", "qemu-aarch64", build(t, arm64)))
	})
	t.Run("wasm", func(t *testing.T) {
		binary := build(t, wasm)
		check(t, func(args ...string) *exec.Cmd { return underNode(t, binary, args...) })
	})
	t.Run("amd64 v3", func(t *testing.T) {
		if os.Getenv("WEFT_FULL") == "" || runtime.GOARCH != "amd64" {
			t.Skip("this needs WEFT_FULL, on amd64")
		}
		check(t, with(t, "GOMAXPROCS=2", build(t, target{"CGO_ENABLED=0", "GOAMD64=v3", mayFuse})))
	})
}

// playBoids sets a hawk on the birds, rewinds, goes on and quits. It returns the final hash.
func playBoids(t *testing.T, display *windowtest.Display, binary, recording string) string {
	game := display.Launch(exec.Command(binary, "--count", "2500", "--size", "640x360", "--record", recording, "--hash"))
	window := display.Find("Boids")
	// The bar is blue while time runs forwards and amber while it runs backwards, and as long as the history.
	barIs := func(amber bool, length int) func() bool {
		return func() bool {
			pixels, count := window.Pixels().SubImage(image.Rect(0, 335, 640, 360)).(*image.RGBA), 0
			for i := 0; i+3 < len(pixels.Pix); i += 4 {
				if p := string(pixels.Pix[i : i+3]); amber && p == "\xff\xbe\x5a" || !amber && p == "\x78\xc8\xff" {
					count++
				}
			}
			return count >= length
		}
	}
	window.MoveMouse(200, 150)
	display.Click(windowtest.Left)
	windowtest.Until(t, "two seconds of history", barIs(false, 120))
	display.KeyDown("r")
	windowtest.Until(t, "time to run backwards", barIs(true, 1))
	display.KeyUp("r")
	display.Click(windowtest.Left)
	windowtest.Until(t, "time to run forwards", barIs(false, 10))
	display.Tap("Escape")
	if status := game.Wait(); status != 0 {
		t.Fatalf("boids ended with status %d", status)
	}
	return lastLine(game.Stdout())
}

// playSandbox lifts a block out of the pyramid with the mouse, drops it, drives, rewinds and quits. It returns the final hash.
func playSandbox(t *testing.T, display *windowtest.Display, binary, recording string) string {
	game := display.Launch(exec.Command(binary, "--rows", "4", "--size", "640x360", "--record", recording, "--hash"))
	window := display.Find("Sandbox")
	shows := func(rgb string, area image.Rectangle) func() bool {
		return func() bool {
			pixels := window.Pixels()
			for y := area.Min.Y; y < area.Max.Y; y++ {
				if strings.Contains(string(pixels.Pix[pixels.PixOffset(area.Min.X, y):pixels.PixOffset(area.Max.X, y)]), rgb) {
					return true
				}
			}
			return false
		}
	}
	// A green dot marks the place on a body that is held. The ball swings clear of the bottom row.
	const held, amber = "\x00\xff\xaa", "\xff\xbe\x5a"
	window.MoveMouse(530, 262)
	display.MouseDown(windowtest.Left)
	windowtest.Until(t, "a block to be held", shows(held, image.Rect(510, 242, 550, 282)))
	window.MoveMouse(590, 100)
	windowtest.Until(t, "the block to follow the mouse", shows(held, image.Rect(580, 90, 600, 110)))
	display.MouseUp(windowtest.Left)
	display.KeyDown("Right")
	windowtest.Until(t, "the block to be dropped", func() bool { return !shows(held, image.Rect(0, 0, 640, 360))() })
	display.KeyDown("r")
	windowtest.Until(t, "time to run backwards", shows(amber, image.Rect(200, 8, 440, 16)))
	display.KeyUp("r")
	display.KeyUp("Right")
	display.Tap("Escape")
	if status := game.Wait(); status != 0 {
		t.Fatalf("the sandbox ended with status %d", status)
	}
	return lastLine(game.Stdout())
}

// TestTheCompilerFlagStopsFusing pins the flag that the manual gives for games' own code. It is a debug flag of the
// compiler, so a new Go could drop it.
func TestTheCompilerFlagStopsFusing(t *testing.T) {
	const flag = "-d=fmahash=n"
	if page := read(t, root, "docs", "determinism.md"); !strings.Contains(page, "-gcflags=all="+flag) {
		t.Errorf("the manual does not give %s", flag)
	}
	dir := t.TempDir()
	write(t, "module sample\n", dir, "go.mod")
	write(t, "package sample\nfunc Step(x, v, dt float32) float32 { return x + v*dt }\n", dir, "sample.go")
	for instruction, env := range map[string]target{"FMADD": arm64, "VFMADD": {"GOOS=linux", "GOARCH=amd64", "GOAMD64=v3", mayFuse}} {
		for flags, want := range map[string]bool{"-S": true, "-S " + flag: false} {
			listing, err := command(t, dir, env, "go", "build", "-gcflags="+flags, ".").CombinedOutput()
			if err != nil || !strings.Contains(string(listing), "sample.Step") {
				t.Fatalf("%v\n%s", err, listing)
			}
			if fused := strings.Contains(string(listing), instruction); fused != want {
				t.Errorf("with %v and %s, fused is %v", env, flags, fused)
			}
		}
	}
}
