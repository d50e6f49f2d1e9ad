package main

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

// A game is the user's own program, built for --game.
type game struct {
	name, binary string
	// args go before all others.
	args []string
	// ended is done when the tool ends.
	ended context.Context
}

// buildGame returns nil for no package.
func (t *tool) buildGame(pkg string) (*game, error) {
	if pkg == "" {
		return nil, nil
	} else if strings.HasPrefix(pkg, "-") {
		return nil, usageError{fmt.Errorf("--game takes a Go package, such as . or ./cmd/game, and not %s", pkg)}
	}
	dir, err := t.scratch()
	if err != nil {
		return nil, err
	}
	ended, end := context.WithCancel(context.Background())
	t.atExit(end)
	g := &game{name: pkg, binary: filepath.Join(dir, "game.exe"), ended: ended}
	fmt.Fprintln(t.stderr, "building", pkg)
	build := exec.CommandContext(ended, "go", "build", "-buildvcs=false", "-ldflags=-w", "-o", g.binary, pkg)
	// A folder is built from inside, since it may be of another module than the working folder.
	if info, err := os.Stat(pkg); err == nil && info.IsDir() {
		build.Dir, build.Args[len(build.Args)-1] = pkg, "."
	}
	build.Stdout, build.Stderr = t.stderr, t.stderr
	if err := build.Run(); err != nil {
		return nil, fmt.Errorf("--game: %s does not build: %w", pkg, err)
	}
	help, _ := g.command("--help").CombinedOutput()
	if !bytes.Contains(help, []byte("  --scene-schema ")) {
		return nil, fmt.Errorf("--game: %s must be a main package that calls core.Main, and that starts\n%s", pkg, bytes.TrimSpace(help))
	}
	if bytes.Contains(help, []byte("  --data-dir ")) {
		g.args = []string{"--data-dir", filepath.Join(dir, "data")}
	}
	return g, nil
}

func (g *game) command(args ...string) *exec.Cmd {
	return exec.CommandContext(g.ended, g.binary, append(g.args, args...)...)
}

var gameSummary = regexp.MustCompile(`files: (\d+), errors: (\d+), warnings: (\d+)\)?$`)

// check has the game load every asset of a folder or a pack, and adds what it says to a report.
func (g *game) check(root string, r *report) error {
	out, err := g.command("--assets", root, "--check").CombinedOutput()
	finished := false
	lines := bufio.NewScanner(bytes.NewReader(out))
	for lines.Buffer(nil, len(out)+1); lines.Scan(); {
		counts := gameSummary.FindStringSubmatch(lines.Text())
		if counts == nil {
			fmt.Fprintln(r.out, r.placed(lines.Text()))
			continue
		}
		finished = true
		for i, total := range []*int{&r.files, &r.errors, &r.warnings} {
			n, _ := strconv.Atoi(counts[i+1])
			*total += n
		}
	}
	if err != nil && (!finished || r.errors == 0) {
		return fmt.Errorf("--game: %s failed: %w", g.name, err)
	} else if !finished {
		return fmt.Errorf("--game: %s ended without checking the assets", g.name)
	}
	return nil
}
