package js_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// TestUnderNode reads this test's log.
func TestHashOfMaths(t *testing.T) {
	hash := hashOfMaths(t)
	if t.Log(hash); hash != hashOfMaths(t) {
		t.Error("two runs differ")
	}
}

func hashOfMaths(t *testing.T) string {
	s := newStage(t, files{"a.js": `
		const state = { results: [] }
		function update() {
			const x = Math.random() * 40 - 20, y = Math.random() * 3
			for (const name of Object.getOwnPropertyNames(Math)) {
				if (typeof Math[name] == "function") state.results.push(String(Math[name](x, y, 0.3)), String(Math[name](y / 3, x, 9)))
			}
			state.results.push(x * y + x, x % y, y ** x, x * 1e25 | 0, x * 1e18 >>> 0, x.toFixed(3), x.toString(3), parseFloat(x + "e9"))
		}`}, options{})
	s.spawn("a.js")
	s.expect(20, "")
	return fmt.Sprintf("hash %016x", s.hash())
}

// On wasm no other goroutine can stop a loop, and the stack is the host's.
func TestUnderNode(t *testing.T) {
	if os.Getenv("WEFT_FULL") == "" || runtime.GOOS == "js" {
		t.Skip("set WEFT_FULL to build for js/wasm")
	}
	if _, err := exec.LookPath("node"); err != nil {
		t.Skip(err)
	}
	output := func(cmd *exec.Cmd) string {
		out, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("%v: %v\n%s", cmd, err, out[max(0, len(out)-4000):])
		}
		return strings.TrimSpace(string(out))
	}
	binary := filepath.Join(t.TempDir(), "js.wasm")
	build := exec.Command("go", "test", "-c", "-o", binary)
	build.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	output(build)
	loader := filepath.Join(output(exec.Command("go", "env", "GOROOT")), "lib", "wasm", "wasm_exec_node.js")
	node := exec.Command("node", "--stack-size=7000", loader, binary, "-test.v", "-test.run=HashOfMaths|Budgets|Clock|Intact")
	node.Env = []string{"PATH=" + os.Getenv("PATH")}
	contains(t, "under Node", output(node), hashOfMaths(t))
}
