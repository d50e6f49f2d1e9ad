package checks

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// The stand-in for go notes its arguments, so a try at installing Task would show too.
func TestFirstRunNeedsOnlyGo(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the stand-in is a shell script")
	}
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "go"), []byte("#!/bin/sh\nprintf '<%s>' \"$@\"\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	const install, play = "<run><./cmd/internal/setup/install>", "<run><./cmd/examples/platformer>"
	for want, args := range map[string][]string{install + play: {"run"}, install + play + "<--record><my game>": {"run", "--", "--record", "my game"}} {
		launcher := exec.CommandContext(t.Context(), "sh", append([]string{"../../../task"}, args...)...)
		launcher.Env = []string{"PATH=" + dir + ":/usr/bin:/bin", "HOME=" + dir, "DISPLAY=:9"}
		if out, err := launcher.CombinedOutput(); err != nil || strings.TrimSpace(string(out)) != want {
			t.Errorf("./task %v ran %s (%v), want %s", args, out, err, want)
		}
	}
}
