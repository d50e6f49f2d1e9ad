//go:build !js

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/weft-engine/weft/packages/network/networktest"
)

// TestMain makes the test binary the game itself, for the tests that start it.
func TestMain(m *testing.M) {
	if os.Getenv("DUEL_MAIN") != "" {
		main()
		return
	}
	os.Exit(m.Run())
}

// A process is a program that runs until it ends, or its test does.
type process struct {
	t      *testing.T
	output string
	ended  chan struct{}
	err    error
}

func launch(t *testing.T, program string, args ...string) *process {
	t.Helper()
	p := &process{t: t, output: filepath.Join(t.TempDir(), "output"), ended: make(chan struct{})}
	file, err := os.Create(p.output)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Env, cmd.Stdout, cmd.Stderr = append(os.Environ(), "DUEL_MAIN=1"), file, file
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	go func() { p.err = cmd.Wait(); close(p.ended) }()
	t.Cleanup(func() { <-p.ended })
	return p
}

func play(t *testing.T, args ...string) *process {
	t.Helper()
	return launch(t, os.Args[0], append(args, "--headless", "--hash", "--data-dir", t.TempDir())...)
}

func (p *process) said() string {
	text, _ := os.ReadFile(p.output)
	return string(text)
}

// await returns the groups of a pattern, once the process has printed it.
func (p *process) await(pattern string) []string {
	p.t.Helper()
	wanted, over, patience := regexp.MustCompile(pattern), false, time.After(8*time.Minute)
	for {
		if found := wanted.FindStringSubmatch(p.said()); found != nil {
			return found[1:]
		} else if over {
			p.t.Fatalf("no %q in:\n%s", pattern, p.said())
		}
		select {
		case <-p.ended:
			over = true
		case <-patience:
			over = true
		case <-time.After(20 * time.Millisecond):
		}
	}
}

// hash waits for a game to end well.
func (p *process) hash() string {
	p.t.Helper()
	hash := p.await(`(?m)^([0-9a-f]{16})$`)[0]
	if <-p.ended; p.err != nil || strings.Contains(p.said(), "weft:") {
		p.t.Fatalf("%v:\n%s", p.err, p.said())
	}
	return hash
}

func TestTwoProcessesPlayOverABadNetwork(t *testing.T) {
	t.Parallel()
	// Two bots can take a minute over a goal, so in the short run one has an open net.
	ticks, orange := 300, "--input=testdata/dither.input"
	if full() {
		ticks, orange = 10_000, "--bot"
	}
	dir := t.TempDir()
	program, recording := filepath.Join(dir, "relay.exe"), filepath.Join(dir, "match.replay")
	if out, err := exec.CommandContext(t.Context(), "go", "build", "-ldflags=-s -w", "-o", program, "../../weft-relay").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	relay := launch(t, program, "--listen", "127.0.0.1:0").await(`listening on (\S+)\n`)[0]
	join := func(url string, args ...string) *process {
		return play(t, append(args, "--relay", url, "--room", "MATCH", "--frames", strconv.Itoa(ticks))...)
	}
	lag := func() *networktest.Proxy {
		return networktest.NewProxy(t, relay, 150*time.Millisecond, 30*time.Millisecond)
	}

	began, flaky := time.Now(), lag()
	first := join(lag().URL, "--bot")
	first.await("link online")
	second := join(flaky.URL, orange, "--record", recording, "--record-hashes", "10")
	first.await("match playing")
	spectator := join(relay, "--spectate")
	second.await("match scored")
	flaky.Cut()

	want := first.hash()
	for name, p := range map[string]*process{"second player": second, "spectator": spectator} {
		if got := p.hash(); got != want {
			t.Errorf("the %s ends on %s, and the first player on %s", name, got, want)
		}
	}
	t.Logf("%d ticks took %v", ticks, time.Since(began).Round(time.Second/10))
	if got := play(t, "--replay", recording).hash(); got != want {
		t.Errorf("the replay ends on %s, and the match on %s", got, want)
	}

	for _, p := range []*process{first, second} {
		t.Log(p.await(fmt.Sprintf(`(%d ticks, [1-9]\d* goals, [1-9]\d* rollbacks)`, ticks))[0])
	}
	second.await(`(?s)link reconnecting.*link online`)
	if joined := spectator.await(`tick (\d+): link online, room playing`)[0]; len(joined) < 2 {
		t.Errorf("the spectator was there from tick %s, which is not late", joined)
	}
}

func TestTheGamePassesTheSyncTest(t *testing.T) {
	t.Parallel()
	ticks := "700"
	if full() {
		ticks = "10000"
	}
	tested, plain := play(t, "--bot", "--frames", ticks, "--sync-test", "4"), play(t, "--bot", "--frames", ticks)
	if got, want := tested.hash(), plain.hash(); got != want {
		t.Errorf("with rollbacks the game ends on %s, and without on %s", got, want)
	}
}
