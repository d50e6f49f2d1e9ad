package web_test

import (
	"bufio"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/weft-engine/weft/cmd/internal/web/webtest"
	"github.com/weft-engine/weft/packages/network/networktest"
)

// startRelay runs weft-relay until the test ends, and returns its URL.
func startRelay(t *testing.T) string {
	program := filepath.Join(t.TempDir(), "relay.exe")
	if out, err := exec.CommandContext(t.Context(), "go", "build", "-ldflags=-s -w", "-o", program, "../../weft-relay").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	relay := exec.CommandContext(t.Context(), program, "--listen", "127.0.0.1:0")
	out, err := relay.StdoutPipe()
	must(t, err)
	must(t, relay.Start())
	t.Cleanup(func() { _ = relay.Wait() })
	line, err := bufio.NewReader(out).ReadString('\n')
	must(t, err)
	return strings.TrimSpace(line[strings.LastIndex(line, " "):])
}

func TestABrowserPlaysTheDuelWithANativePeer(t *testing.T) {
	if !full() {
		t.Skip("WEFT_FULL is not set; the duel's own tests play a short match between two processes")
	}
	const ticks = 10_000
	w, relay := newTwins(t, webtest.Start(t), "duel"), startRelay(t)
	lag := func() *networktest.Proxy {
		return networktest.NewProxy(t, relay, 150*time.Millisecond, 30*time.Millisecond)
	}
	flags, flaky := fmt.Sprint("--headless --bot --hash --room MATCH --frames ", ticks), lag()

	var hash, said strings.Builder
	native := exec.CommandContext(t.Context(), w.native, append(strings.Fields(flags), "--relay", lag().URL, "--data-dir", t.TempDir())...)
	native.Stdout, native.Stderr = &hash, &said
	must(t, native.Start())
	t.Cleanup(func() { _ = native.Wait() })

	began := time.Now()
	w.Open(w.With(flags + " --relay " + flaky.URL))
	// Each wait is bounded, and these come a few seconds apart.
	for tick := 0; tick <= ticks/2; tick += 1000 {
		w.Until(fmt.Sprintf(`[...weft.output[1].matchAll(/tick (\d+)/g)].some((line) => line[1] >= %d)`, tick))
	}
	flaky.Cut()
	got := w.AwaitEnd()
	if err := native.Wait(); err != nil {
		t.Fatalf("%v: %s", err, said.String())
	}
	t.Logf("%d ticks took %v", ticks, time.Since(began).Round(time.Second))
	if len(got) != 17 || got != hash.String() {
		t.Errorf("the browser ends on %q, and the native peer on %q", got, hash.String())
	}

	browser := w.Text("weft.output[1]")
	if !regexp.MustCompile(`(?s)link reconnecting.*link online`).MatchString(browser) {
		t.Errorf("the browser never reconnected:\n%s", browser)
	}
	for _, text := range []string{browser, said.String()} {
		summary := regexp.MustCompile(fmt.Sprintf(`%d ticks, [1-9]\d* goals, [1-9]\d* rollbacks`, ticks)).FindString(text)
		if t.Log(summary); summary == "" || strings.Contains(text, "weft:") {
			t.Errorf("a peer says:\n%s", text)
		}
	}
}
