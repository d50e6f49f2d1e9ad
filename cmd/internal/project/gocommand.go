package project

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"time"
)

// Go runs the go command, with the user's own settings and caches.
type Go struct {
	Context context.Context
	// Log is told of downloads as they start, and of changes to go.mod. It can be nil.
	Log io.Writer
	// BuildFlags are those that the game is built with, so that a trial compiles nothing twice.
	BuildFlags []string

	env []string
}

// alone leaves any workspace out.
func (g Go) alone() Go {
	g.env = append(slices.Clip(g.env), "GOWORK=off")
	return g
}

// run returns standard output. An error is in the go command's own words.
func (g Go) run(dir string, args ...string) ([]byte, error) {
	cmd := exec.CommandContext(g.Context, "go", args...)
	cmd.Dir, cmd.WaitDelay = dir, 2*time.Second
	cmd.Env = append(cmd.Environ(), g.env...)
	if runtime.GOOS != "windows" {
		cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) } // So that it removes its temporary files.
	}
	said := &sieve{log: g.Log}
	cmd.Stderr = said
	out, err := cmd.Output()
	if errors.Is(err, exec.ErrNotFound) {
		return nil, errors.New("the go command is not on PATH; install Go from https://go.dev/dl")
	} else if text := strings.TrimSpace(string(said.kept) + string(said.line)); err != nil && text != "" {
		return out, errors.New(text)
	} else if err != nil {
		return out, fmt.Errorf("go %s: %w", args[0], err)
	}
	return out, nil
}

// A sieve passes on the lines that tell of progress, and keeps the others.
type sieve struct {
	log        io.Writer
	line, kept []byte
}

func (s *sieve) Write(data []byte) (int, error) {
	for _, b := range data {
		if s.line = append(s.line, b); b != '\n' {
			continue
		}
		if words := strings.Fields(string(s.line)); len(words) < 2 || words[0] != "go:" || !slices.Contains([]string{"downloading", "upgraded", "downgraded"}, words[1]) {
			s.kept = append(s.kept, s.line...)
		} else if s.log != nil {
			fmt.Fprintf(s.log, "%s", s.line)
		}
		s.line = s.line[:0]
	}
	return len(data), nil
}

type goPackage struct {
	ImportPath, Name, Dir string
	GoFiles, CgoFiles     []string
	Error                 *struct{ Err string }
}

// list describes packages, including those that have something wrong with them.
func (g Go) list(dir string, args ...string) (packages []goPackage, err error) {
	out, err := g.run(dir, append([]string{"list", "-e", "-buildvcs=false", "-json=ImportPath,Name,Dir,GoFiles,CgoFiles,Error"}, args...)...)
	for stream := json.NewDecoder(bytes.NewReader(out)); err == nil && stream.More(); {
		var p goPackage
		err = stream.Decode(&p)
		packages = append(packages, p)
	}
	if err == nil && len(packages) == 0 {
		err = errors.New("go list found no package")
	}
	return packages, err
}

// Workspace returns the go.work file that governs a folder, if one does.
func (g Go) Workspace(dir string) string {
	out, _ := g.run(dir, "env", "GOWORK") // Whatever is wrong, the next command says.
	if file := strings.TrimSpace(string(out)); file != "off" {
		return file
	}
	return ""
}

// Imports returns the import paths of all that the game links.
func (p *Project) Imports(g Go) (paths []string, err error) {
	packages, err := g.list(p.Dir, "-deps", ".")
	for _, found := range packages {
		paths = append(paths, found.ImportPath)
	}
	return paths, err
}

func indented(err error) string { return "\n  " + strings.ReplaceAll(err.Error(), "\n", "\n  ") }
