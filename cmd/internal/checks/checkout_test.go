package checks

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

const (
	module = "github.com/weft-engine/weft"
	root   = "../../.."
)

// target is the environment that selects what a go command builds for.
type target []string

// mayFuse undoes CI's flag against fused arithmetic, which the engine must do without.
const mayFuse = "GOFLAGS=-trimpath -gcflags=all=-dwarf=false"

var (
	noCgo = target{"CGO_ENABLED=0"}
	wasm  = target{"CGO_ENABLED=0", "GOOS=js", "GOARCH=wasm"}
	arm64 = target{"CGO_ENABLED=0", "GOOS=linux", "GOARCH=arm64", mayFuse}
)

// unavailable skips the test, or fails it in CI.
func unavailable(t *testing.T, format string, args ...any) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatalf(format, args...)
	}
	t.Skipf(format, args...)
}

func needProgram(t *testing.T, name string) {
	t.Helper()
	if _, err := exec.LookPath(name); err != nil {
		unavailable(t, "%s is not installed; see docs/setup.md", name)
	}
}

func command(t *testing.T, dir string, env []string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), args[0], args[1:]...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), env...)
	return cmd
}

// tryOutput returns what cmd prints on standard output. An error holds all that it printed.
func tryOutput(cmd *exec.Cmd) (string, error) {
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%v: %w\n%s%s", cmd, err, out, &stderr)
	}
	return string(out), nil
}

func output(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	out, err := tryOutput(cmd)
	if err != nil {
		t.Fatal(err)
	}
	return out
}

// underNode prepares to run a js/wasm binary.
func underNode(t *testing.T, binary string, args ...string) *exec.Cmd {
	t.Helper()
	needProgram(t, "node")
	goroot := strings.TrimSpace(output(t, command(t, root, nil, "go", "env", "GOROOT")))
	loader := filepath.Join(goroot, "lib", "wasm", "wasm_exec_node.js")
	cmd := command(t, t.TempDir(), nil, append([]string{"node", "--stack-size=8192", loader, binary}, args...)...)
	// The loader has 8 kB for the arguments and the environment together.
	if runtime.GOOS != "windows" {
		cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + os.Getenv("HOME")}
	}
	return cmd
}

// repositoryFiles lists the files that git does not ignore, committed or not,
// as slash-separated paths from the root.
func repositoryFiles(t *testing.T) []string {
	t.Helper()
	needProgram(t, "git")
	if _, err := os.Stat(filepath.Join(root, ".git")); err != nil {
		unavailable(t, "this is not a git checkout")
	}
	var names []string
	listing := output(t, command(t, root, nil, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"))
	for name := range strings.SplitSeq(listing, "\x00") {
		if info, err := os.Stat(filepath.Join(root, name)); err == nil && !info.IsDir() {
			names = append(names, name)
		}
	}
	return names
}

// compiled reports whether the go command would ever look at the named file.
func compiled(name string) bool {
	return strings.HasSuffix(name, ".go") && !strings.Contains("/"+name, "/testdata/")
}

func read(t *testing.T, path ...string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func write(t *testing.T, text string, path ...string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(path...), []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}
