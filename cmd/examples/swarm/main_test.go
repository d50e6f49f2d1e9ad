package main

import (
	"encoding/json"
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/weft-engine/weft/packages/window/windowtest"
	"github.com/weft-engine/weft/render/gpu/gputest"
)

func TestMain(m *testing.M) {
	if os.Getenv("SWARM_CHILD") != "" {
		main()
		return
	}
	m.Run()
}

func swarm(args ...string) *exec.Cmd {
	cmd := exec.Command(os.Args[0], args...)
	cmd.Env = append(os.Environ(), "SWARM_CHILD=1")
	return cmd
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// bright counts the pixels that are brighter than the haze, and returns the middle of those that are nearly white.
func bright(img image.Image) (count int, heart image.Point) {
	white := 0
	for y := range img.Bounds().Dy() {
		for x := range img.Bounds().Dx() {
			r, g, b, _ := img.At(x, y).RGBA()
			if max(r, g, b) > 0x9000 {
				count++
			}
			if min(r, g) > 0xd800 {
				white, heart = white+1, heart.Add(image.Pt(x, y))
			}
		}
	}
	return count, heart.Div(max(white, 1))
}

func TestItFollowsARealMouseAndObeysRealKeys(t *testing.T) {
	gputest.Need(t)
	display, dump := windowtest.Start(t), filepath.Join(t.TempDir(), "world.json")
	game := display.Launch(swarm("--count", "1500", "--size", "480x270", "--dump", dump))
	window := display.Find("Swarm")
	for _, to := range []image.Point{{120, 80}, {370, 190}} {
		window.MoveMouse(to.X, to.Y)
		windowtest.Until(t, "the swarm to reach the pointer", func() bool {
			_, heart := bright(window.Pixels())
			return heart.Sub(to).In(image.Rect(-6, -6, 6, 6))
		})
	}
	display.Click(windowtest.WheelUp)
	display.MouseDown(windowtest.Left)
	display.Tap("3", "Escape")
	if status := game.Wait(); status != 0 {
		t.Fatalf("it ended with status %d", status)
	}
	world, err := os.ReadFile(dump)
	must(t, err)
	for _, want := range []string{`"shape": "knot"`, `"scatter": true`, `"zoom": 1.15`} {
		if !strings.Contains(string(world), want) {
			t.Errorf("the final world lacks %s", want)
		}
	}
}

func TestItRunsHeadlessWithAHundredThousandSprites(t *testing.T) {
	gputest.Need(t)
	shot, report := filepath.Join(t.TempDir(), "swarm.png"), filepath.Join(t.TempDir(), "times.json")
	out, err := swarm("--headless", "--count", "100000", "--frames", "4", "--size", "480x270", "--screenshot", shot, "--benchmark", report).CombinedOutput()
	if err != nil || len(out) > 0 {
		t.Fatalf("%v\n%s", err, out)
	}
	file, err := os.Open(shot)
	must(t, err)
	defer file.Close()
	img, err := png.Decode(file)
	must(t, err)
	if count, heart := bright(img); count < 480*270/20 || !heart.In(image.Rect(230, 125, 250, 145)) {
		t.Errorf("%d pixels are bright, around %v", count, heart)
	}

	var measured struct {
		Entities int
		GPU      struct{ Mean float64 } `json:"gpu_ms"`
	}
	text, err := os.ReadFile(report)
	must(t, err)
	must(t, json.Unmarshal(text, &measured))
	if measured.Entities != 100_003 || measured.GPU.Mean <= 0 {
		t.Errorf("the benchmark says:\n%s", text)
	}
}

func TestAnAbsurdCountIsRefused(t *testing.T) {
	for _, count := range []string{"-1", "99999999999"} {
		if out, err := swarm("--headless", "--frames", "1", "--count", count).CombinedOutput(); err == nil || !strings.Contains(string(out), "--count must be") {
			t.Errorf("--count %s gives %v: %s", count, err, out)
		}
	}
}
