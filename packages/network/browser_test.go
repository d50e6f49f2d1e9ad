//go:build !js

package network_test

import (
	"bytes"
	"context"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/weft-engine/weft/packages/network"
	"github.com/weft-engine/weft/packages/network/internal/roomtest"
)

// Node has the browser's WebSocket. This is the far side of TestInABrowser, which it runs there.
func TestTheBrowsersSocket(t *testing.T) {
	if !roomtest.Full() {
		t.Skip("it builds for wasm: set WEFT_FULL")
	}
	if _, err := exec.LookPath("node"); err != nil && os.Getenv("CI") == "" {
		t.Skip("node is missing: run ./task setup")
	}
	t.Parallel()
	binary := filepath.Join(t.TempDir(), "network.wasm")
	build := exec.Command("go", "test", "-c", "-o", binary)
	build.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	root, err := exec.Command("go", "env", "GOROOT").Output()
	check(err)

	a := room(t)
	a.Password = "sesame"
	far, proxy := through(t, a, 0, 0)
	native := roomtest.Join(t, a, network.Peer)
	down := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }))
	defer down.Close()

	ctx, stop := context.WithTimeout(t.Context(), 2*roomtest.Patience)
	loader := filepath.Join(strings.TrimSpace(string(root)), "lib", "wasm", "wasm_exec_node.js")
	node := exec.CommandContext(ctx, "node", "--experimental-websocket", loader, binary, "-test.v", "-test.run=InABrowser")
	var out bytes.Buffer
	node.Env = []string{"PATH=" + os.Getenv("PATH"), "WEFT_TEST_RELAY=" + far.Relay, "WEFT_TEST_DOWN=" + down.URL}
	node.Stdout, node.Stderr = &out, &out
	check(node.Start())
	defer func() {
		if t.Failed() {
			stop()
		}
		if err := node.Wait(); err != nil || !strings.Contains(out.String(), "--- PASS: TestInABrowser") {
			t.Errorf("under Node: %v\n%s", err, &out)
		}
		stop()
	}()

	roomtest.Expect(t, native, "joined 2", "2> cut me")
	proxy.Cut()
	native.Send(2, bytes.Repeat([]byte("x"), network.MaxMessage))
	roomtest.Expect(t, native, "away 2", "back 2", "2> heard", "left 2")
}
