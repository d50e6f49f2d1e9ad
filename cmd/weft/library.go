package main

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/cmd/internal/all"
	"github.com/weft-engine/weft/cmd/internal/project"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/diagnostics"
)

// app starts the engine as the player has it, but keeps it out of the user's data folder.
func (t *tool) app(args ...string) (*core.App, error) {
	data, err := t.scratch()
	if err != nil {
		return nil, err
	}
	packages := slices.DeleteFunc(all.Packages(), func(p core.Package) bool { return p.Info().Name == diagnostics.Package{}.Info().Name })
	app, err := core.New(append(args, "--data-dir", data), packages...)
	if err != nil {
		return nil, errors.New(strings.TrimPrefix(err.Error(), "--assets: "))
	}
	t.atExit(func() { _ = app.Close() }) // It has nothing to write.
	return app, nil
}

// library returns the assets of a folder or a pack, with all of the engine's loaders.
func (t *tool) library(root string) (*assets.Library, error) {
	app, err := t.app("--check", "--assets", root)
	if err != nil {
		return nil, err
	}
	return archetypes.Resource[assets.Library](app.World()), nil
}

// plainLibrary returns the files of a folder with no loader at all, so that cooking leaves them as they are.
func (t *tool) plainLibrary(root string) (*assets.Library, error) {
	host, library := assets.NewHost()
	t.atExit(host.Close)
	return &library, host.MountFolder(root, "")
}

// defaultFolder returns the asset folder that a command with no path means.
func defaultFolder() (string, error) {
	dir := project.Assets(".")
	if root, found := project.Around(dir); found || project.HasScenes(dir) {
		return root, nil
	}
	return "", errors.New("there is no folder called assets here; name the asset folder")
}

// under reports whether an asset's path is that of a file or folder, or lies in it.
func under(name, place string) bool {
	return place == "." || name == place || strings.HasPrefix(name, place+"/")
}

// patterns picks files as a loader's patterns do.
type patterns []string

func (ps patterns) validate(flag string) error {
	for _, pattern := range ps {
		if _, err := path.Match(pattern, ""); err != nil {
			return usageError{fmt.Errorf("%s: the pattern %q is malformed", flag, pattern)}
		}
	}
	return nil
}

func (ps patterns) match(name string) bool {
	return slices.ContainsFunc(ps, func(pattern string) bool {
		subject, pattern := name, strings.ReplaceAll(pattern, `\`, "/")
		if !strings.Contains(pattern, "/") {
			subject = path.Base(name)
		}
		matches, _ := path.Match(strings.ToLower(pattern), strings.ToLower(subject))
		return matches
	})
}
