//go:build !race

// The race detector can see nothing in other programs.

package gen

import (
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestTypeScript(t *testing.T) {
	need(t, "node")
	need(t, "npm")
	install := exec.CommandContext(t.Context(), "sh", "../../../.ci/tool", "tsc")
	install.Stderr = os.Stderr
	tsc := strings.TrimSpace(string(must(install.Output())))
	declarations := write(t, "weft.d.ts", must(Read(sample(t))).TypeScript())
	out, _ := exec.CommandContext(t.Context(), "node", tsc, "--checkJs", "--noEmit", "--strict", "--skipDefaultLibCheck", "--target", "es2020", "--lib", "es2020",
		"--module", "commonjs", "--moduleDetection", "force", "--baseUrl", "testdata", declarations, "testdata/right.js", "testdata/wrong.js").CombinedOutput()

	var got, want []string
	for _, match := range regexp.MustCompile(`(?m)^(\S[^(\n]*)(?:\((\d+),)?`).FindAllStringSubmatch(string(out), -1) {
		got = append(got, match[1]+":"+match[2])
	}
	for i, line := range strings.Split(string(must(os.ReadFile("testdata/wrong.js"))), "\n") {
		if strings.HasSuffix(line, "// wrong") {
			want = append(want, fmt.Sprint("testdata/wrong.js:", i+1))
		}
	}
	if !slices.Equal(slices.Compact(got), want) {
		t.Errorf("tsc must refuse the %d lines that are marked wrong, and no other:\n%s", len(want), out)
	}
}

func TestPython(t *testing.T) {
	need(t, "python3")
	module := write(t, "weft.py", must(Read(sample(t))).Python())
	check := exec.CommandContext(t.Context(), "python3", "-B", "-W", "error", "testdata/inspect_module.py")
	check.Env = append(check.Environ(), "PYTHONPATH="+strings.TrimSuffix(module, "weft.py"))
	if out, err := check.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}
