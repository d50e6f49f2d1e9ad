package checks

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"testing"
)

// TestEachExampleGivesOneHash plays each twice, on one core and with every system that can be in parallel.
// Each takes a link, so without WEFT_FULL one is picked, by the commit.
func TestEachExampleGivesOneHash(t *testing.T) {
	dirs, err := filepath.Glob(filepath.Join(root, "cmd", "examples", "*"))
	if err != nil || len(dirs) == 0 {
		t.Fatal("there are no examples", err)
	}
	frames := "240"
	if os.Getenv("WEFT_FULL") == "" {
		commit, _ := tryOutput(command(t, root, nil, "git", "rev-parse", "HEAD"))
		seed, _ := strconv.ParseUint(commit[:min(len(commit), 8)], 16, 64)
		dirs, frames = dirs[rand.New(rand.NewPCG(seed, 0)).IntN(len(dirs)):][:1], "30"
	}
	for _, dir := range dirs {
		t.Run(filepath.Base(dir), func(t *testing.T) {
			example := built{filepath.Join(t.TempDir(), "example.exe"), ""}
			if _, err := os.Stat(filepath.Join(dir, "main.go")); err == nil {
				output(t, command(t, dir, nil, "go", "build", "-buildvcs=false", "-ldflags=-s -w", "-o", example.binary, "."))
			} else {
				example = buildProgram(t, "weft-player", nil)
			}
			play := func(cores, executor string) string {
				example.home = t.TempDir()
				cmd := example.command(t, dir, "--headless", "--frames", frames, "--seed", "7", "--executor", executor, "--hash")
				cmd.Env = append(cmd.Env, "GOMAXPROCS="+cores)
				return lastLine(output(t, cmd))
			}
			if first, second := play("1", "serial"), play("4", "parallel"); first != second || len(first) != 16 {
				t.Errorf("the hashes are %q and %q", first, second)
			}
		})
	}
}
