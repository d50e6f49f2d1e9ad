// Package ship is "weft build": it makes a folder that holds a game and all that it needs to run elsewhere.
package ship

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/weft-engine/weft/cmd/internal/gobuild"
	"github.com/weft-engine/weft/cmd/internal/project"
	"github.com/weft-engine/weft/cmd/internal/web"
)

// Options says what to build.
type Options struct {
	Project *project.Project
	// Target is one of [Targets]. Arch is "amd64", "arm64", or empty for the usual one.
	Target, Arch string
	// Out is the folder to make. It must be missing, empty, or an earlier build with nothing added.
	Out string
	// WGPU names wgpu-native for the target: the library, or what "weft setup" can take it from. It can be empty.
	WGPU string
	// Raw, if not nil, picks the assets that are packed without being cooked.
	Raw func(path string) bool
	// Prepare, if not nil, runs before the game's code is read.
	Prepare func(ctx context.Context, buildFlags []string) error
	// Log takes warnings.
	Log io.Writer
	// Working is called as each long step starts, and done as that ends. Meanwhile, log stands in for Log.
	Working func(doing string) (log io.Writer, done func())
}

// A Result describes a build.
type Result struct {
	// Program is the file to start, within the folder.
	Program string
	Files   int
	Bytes   int64
}

// A job is one call of Build.
type job struct {
	Options
	target target
	// host builds for this machine, and golang for the target.
	host, golang gobuild.Go
	program      gobuild.Program
	// stage becomes Out.
	scratch, stage string
}

// Build replaces Out in one step. After an error, or once ctx has ended, Out is as it was and nothing is left over.
func Build(ctx context.Context, o Options) (result Result, err error) {
	j := &job{Options: o}
	out, err := checkFolder(o.Out, o.Project)
	if err != nil {
		return result, err
	}
	if j.scratch, err = os.MkdirTemp("", "weft-build-"); err != nil {
		return result, err
	}
	j.scratch = project.Real(j.scratch)
	defer func() { err = errors.Join(err, os.RemoveAll(j.scratch)) }()
	if err := j.plan(ctx); err != nil {
		return result, err
	}
	holder, err := stageFor(out)
	if err != nil {
		return result, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(holder)) }()
	// Unlike its holder, it gets the permissions of any new folder.
	j.stage = filepath.Join(holder, "new")
	if err := os.Mkdir(j.stage, 0o777); err != nil {
		return result, err
	}
	if err := j.fill(ctx); err != nil {
		return result, err
	}
	if result, err = seal(j.stage); err != nil {
		return result, err
	}
	// Files may have come while the compiler worked.
	if _, err := checkFolder(o.Out, o.Project); err != nil || ctx.Err() != nil {
		return result, errors.Join(err, ctx.Err())
	}
	if result.Program = j.programName(); j.target.system == "js" {
		result.Program = "index.html"
	}
	if err := replace(out, j.stage); err != nil {
		return result, fmt.Errorf("cannot replace %s: %w", o.Out, err)
	}
	return result, nil
}

// fill does first what fails soonest.
func (j *job) fill(ctx context.Context) error {
	native := j.target.system != "js" && j.Target != Server && j.program.Links("render/gpu")
	if native {
		if err := j.addLibrary(ctx); err != nil {
			return err
		}
	}
	assets, err := j.assets()
	if err != nil {
		return err
	}
	if j.target.system == "js" && len(assets) > 0 {
		j.golang.Tags = []string{"weftpack"}
		if j.program, err = j.golang.List(ctx); err != nil {
			return err
		}
	}
	_, done := j.Working("building " + j.Project.Name + " for " + j.Target)
	err = j.golang.Build(ctx, filepath.Join(j.stage, j.programName()), "")
	if done(); err != nil {
		return fmt.Errorf("%s does not build:\n%w", j.Project.Name, err)
	}
	if len(assets) > 0 {
		if err := j.addPack(ctx, assets); err != nil {
			return err
		}
	}
	if err := j.addNotices(assets, native); err != nil || j.target.system != "js" {
		return err
	}
	page := web.Game{Name: j.Project.Name, Title: j.Project.Title, GoRoot: j.golang.Settings.GOROOT}
	for _, p := range j.program {
		page.Packages = append(page.Packages, p.Dir)
	}
	return web.Write(j.stage, page)
}

func (j *job) programName() string {
	switch j.target.system {
	case "js":
		return web.Program
	case "windows":
		return j.Project.Name + ".exe"
	}
	return j.Project.Name
}
