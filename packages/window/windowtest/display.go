// Package windowtest tests a game through a real window. It starts a private X server with a window manager, runs the
// game on it as a child process, sends it keys and mouse events, and reads its pixels.
//
// It needs Xvfb, openbox, xdotool, xprop, xwininfo and xwd. Without them a test is skipped, unless the environment
// variable CI is set: then it fails. Whatever goes wrong fails the test that called [Start], so use a [Display] and all
// that comes from it only on that test's goroutine. Events reach a game a moment after they are sent: wait with [Until].
package windowtest

import (
	"bufio"
	"bytes"
	"context"
	_ "embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// The size of a display, in pixels.
const (
	ScreenWidth  = 1280
	ScreenHeight = 800
)

// timeout is far longer than anything takes, so that only a hang meets it.
const timeout = 30 * time.Second

//go:embed openbox.xml
var openboxSettings []byte

// A Display is an X server that lasts until its test ends. Its pointer starts in the bottom right corner.
type Display struct {
	t         testing.TB
	name, dir string
	games     []*Process
}

// Start starts a display. Tests can have one each and run in parallel.
func Start(t testing.TB) *Display {
	t.Helper()
	for _, program := range []string{"Xvfb", "openbox", "xdotool", "xprop", "xwininfo", "xwd"} {
		if _, err := exec.LookPath(program); err != nil && os.Getenv("CI") != "" {
			t.Fatalf("CI is set, so a display is required: %v", err)
		} else if err != nil {
			t.Skipf("no display to test with: %v", err)
		}
	}
	d := &Display{t: t, dir: t.TempDir()}
	d.startServer()
	d.startOpenbox()
	d.MoveMouse(ScreenWidth-1, ScreenHeight-1)
	return d
}

func (d *Display) startServer() {
	d.t.Helper()
	numbers, numberWriter, err := os.Pipe()
	if err != nil {
		d.t.Fatal(err)
	}
	defer numbers.Close()
	screen := fmt.Sprintf("%dx%dx24", ScreenWidth, ScreenHeight)
	cmd := exec.Command("Xvfb", "-displayfd", "3", "-screen", "0", screen, "-nolisten", "tcp", "-noreset")
	cmd.ExtraFiles = []*os.File{numberWriter}
	server := startProcess(d.t, cmd, syscall.SIGTERM)
	_ = numberWriter.Close() // With only the server's copy open, its death ends the read.
	_ = numbers.SetReadDeadline(time.Now().Add(timeout))
	number, err := bufio.NewReader(numbers).ReadString('\n')
	if err != nil {
		d.t.Fatalf("Xvfb gave no display: %v\n%s", err, server.Stderr())
	}
	d.name = ":" + strings.TrimSpace(number)
}

func (d *Display) startOpenbox() {
	d.t.Helper()
	if err := os.WriteFile(filepath.Join(d.dir, "openbox.xml"), openboxSettings, 0o600); err != nil {
		d.t.Fatal(err)
	}
	cmd := exec.Command("openbox", "--sm-disable", "--config-file", "openbox.xml", "--startup", "touch ready")
	cmd.Dir, cmd.Env = d.dir, append(append(os.Environ(), d.Env()...), "HOME="+d.dir, "XDG_CACHE_HOME="+d.dir)
	openbox := startProcess(d.t, cmd, os.Kill)
	Until(d.t, "openbox starts", func() bool {
		if openbox.ended() {
			d.t.Fatalf("openbox ended:\n%s", openbox.Stderr())
		}
		_, err := os.Stat(filepath.Join(d.dir, "ready"))
		return err == nil
	})
}

// Name returns the display's name, such as ":3".
func (d *Display) Name() string { return d.name }

// Env returns what to add to a child's environment to put it on this display.
func (d *Display) Env() []string {
	return []string{"DISPLAY=" + d.name, "WAYLAND_DISPLAY=none", "XDG_RUNTIME_DIR=" + d.dir}
}

// Launch starts a command on this display, taking over its standard output and error. It is killed when the test ends,
// and if the test has failed, its standard error is logged.
func (d *Display) Launch(cmd *exec.Cmd) *Process {
	d.t.Helper()
	cmd.Env = append(cmd.Environ(), d.Env()...)
	game := startProcess(d.t, cmd, os.Kill)
	d.games = append(d.games, game)
	d.t.Cleanup(func() {
		if text := game.Stderr(); d.t.Failed() && text != "" {
			d.t.Logf("the standard error of %s:\n%s", filepath.Base(cmd.Path), text)
		}
	})
	return game
}

// Run runs an X program, such as xdotool, on this display, and returns its standard output.
func (d *Display) Run(program string, args ...string) string {
	d.t.Helper()
	out, err := d.try(program, args...)
	if err != nil {
		d.t.Fatal(err)
	}
	return out
}

func (d *Display) try(program string, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	defer cancel()
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Env, cmd.Stderr = append(append(os.Environ(), d.Env()...), "LC_ALL=C.UTF-8"), &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s %q: %w\n%s", program, args, err, &stderr)
	}
	return string(out), nil
}

// SetDPI sets the density that games launched from now on see: 96 is ordinary, and 192 has two pixels to a point.
func (d *Display) SetDPI(dpi int) {
	d.t.Helper()
	d.Run("xprop", "-root", "-f", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER", fmt.Sprintf("Xft.dpi: %d\n", dpi))
}

// Until calls holds until it returns true. After 30 seconds it fails the test, saying what it was waiting for.
func Until(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(timeout); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}
