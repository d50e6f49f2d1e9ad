// Package gobuild runs the go command for "weft run" and "weft build", with the flags that every game needs.
package gobuild

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"time"
)

// Engine is the path of Weft's module.
const Engine = "github.com/weft-engine/weft"

// A Go is the go command, set up for one main package. A copy can be changed freely, if its slices are replaced.
type Go struct {
	// Dir is the main package's folder.
	Dir string
	// Env is added to the environment.
	Env []string
	// Tags and Link are added to the user's -tags and -ldflags.
	Tags, Link []string
	// Trim leaves this machine's paths out of the program.
	Trim bool
	// Settings is what "go env" says, without Env.
	Settings Settings

	// scratch takes the temporary files of the go command and its children, which leave them behind when they are killed.
	scratch string
}

// Settings holds values of "go env".
type Settings struct {
	GOROOT, GOFLAGS, GOHOSTOS, GOHOSTARCH, GOWORK, CC string
}

// Open finds the go command. The caller removes scratch, a folder, after use.
func Open(ctx context.Context, dir, scratch string) (Go, error) {
	g := Go{Dir: dir, scratch: scratch}
	if _, err := exec.LookPath("go"); err != nil {
		return g, errors.New("there is no go command on the PATH; install Go from https://go.dev/dl/")
	}
	out, err := g.output(ctx, "env", "-json", "GOROOT", "GOFLAGS", "GOHOSTOS", "GOHOSTARCH", "GOWORK", "CC")
	if err == nil {
		err = json.Unmarshal(out, &g.Settings)
	}
	return g, err
}

// For returns the command for another system, or for this one whatever GOOS and GOARCH say.
func (g Go) For(system, arch string, env ...string) Go {
	g.Env = slices.Concat(g.Env, []string{"GOOS=" + system, "GOARCH=" + arch}, env)
	return g
}

// Host returns the command for programs that run here.
func (g Go) Host() Go { return g.For(g.Settings.GOHOSTOS, g.Settings.GOHOSTARCH) }

// Build writes the program to a file. If overlay is not empty, it is a result of [Guest.Overlay].
// The error holds what the compiler said.
func (g Go) Build(ctx context.Context, program, overlay string) error {
	args := append([]string{"build", "-o", program}, g.Flags()...)
	if overlay != "" {
		args = append(args, "-overlay", overlay)
	}
	_, err := g.output(ctx, append(args, ".")...)
	return err
}

func (g Go) output(ctx context.Context, args ...string) ([]byte, error) {
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = g.Dir, &stdout, &stderr, 5*time.Second
	cmd.Env = slices.Concat(cmd.Environ(), g.Env)
	for _, name := range []string{"GOTMPDIR", "TMPDIR", "TMP"} {
		cmd.Env = append(cmd.Env, name+"="+g.scratch)
	}
	cancelWithChildren(cmd)
	switch err := cmd.Run(); {
	case err == nil:
		return stdout.Bytes(), nil
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case stderr.Len() == 0:
		return nil, fmt.Errorf("go %s: %w", args[0], err)
	}
	return nil, errors.New(withoutChatter(stderr.String()))
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
