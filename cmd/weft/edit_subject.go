package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/weft-engine/weft/cmd/internal/project"
	"github.com/weft-engine/weft/core/atomicfile"
)

// A subject is what "weft edit" opens. Its paths are absolute, and need not exist yet.
type subject struct {
	// game is nil where there is none.
	game   *project.Project
	assets string
	// scene is empty for the one that the game starts with, if any.
	scene string
}

func subjectAt(path string) (s subject, err error) {
	info, err := os.Stat(path)
	missing := errors.Is(err, fs.ErrNotExist)
	isDir := err == nil && info.IsDir()
	switch {
	case err != nil && !missing:
		return s, named(path, err)
	case isDir:
	case missing && !project.IsScene(path) && !isPrefab(path):
		return s, fmt.Errorf("%s: there is no such file or folder; the name of a new scene ends in .scene.json", path)
	case !project.IsScene(path) && !isPrefab(path):
		return s, fmt.Errorf("%s: it is not a .scene.json or a .prefab.json", path)
	}
	dir := project.Real(path)
	for info, err := os.Stat(dir); (err != nil || !info.IsDir()) && dir != filepath.Dir(dir); info, err = os.Stat(dir) {
		dir = filepath.Dir(dir)
	}
	// Such a path counts from the asset folder, unless it leads there from the working folder.
	asset := missing && filepath.IsLocal(path)
	if s.game, err = project.Open(dir); err != nil && !errors.Is(err, project.ErrNoGame) {
		return s, err
	}
	around, inAssets := project.Around(project.Real(path))
	if s.game != nil && inAssets {
		// The whole game may lie under some folder of that name.
		_, inAssets = project.Inside(s.game.Dir, around)
	}
	switch {
	case inAssets:
		s.assets = around
	case s.game != nil:
		s.assets = project.FolderIn(s.game.Dir)
	case project.HasScenes(dir) || !missing && !isDir:
		s.assets = dir
	case asset && project.HasScenes("."):
		s.assets = "."
	case asset:
		s.assets = project.FolderIn(".")
	default:
		s.assets = project.FolderIn(dir)
	}
	if s.assets = project.Real(s.assets); isDir {
		if s.game == nil {
			s.scene = mainSceneIn(s.assets)
		}
		return s, nil
	}
	s.scene = project.Real(path)
	if _, inside := project.Inside(s.assets, path); asset && !inside {
		s.scene = filepath.Join(s.assets, path)
	} else if missing && !inside {
		return s, fmt.Errorf("%s: a new scene must be inside an asset folder, such as %s", path, project.Shown(s.assets))
	}
	return s, nil
}

func isPrefab(name string) bool { return strings.HasSuffix(strings.ToLower(name), ".prefab.json") }

// mainSceneIn returns the scene that the player would run, or else the folder's first, or else a new main one.
func mainSceneIn(assets string) string {
	const name = "main.scene.json"
	entries, _ := os.ReadDir(assets) // It may have yet to be made.
	first := slices.IndexFunc(entries, func(e os.DirEntry) bool { return project.IsScene(e.Name()) })
	if _, err := os.Stat(filepath.Join(assets, name)); err != nil && first >= 0 {
		return filepath.Join(assets, entries[first].Name())
	}
	return filepath.Join(assets, name)
}

// make creates the asset folder and the scene, where they are missing.
func (s subject) make(log io.Writer) error {
	target := s.scene
	if target == "" {
		target = s.assets
	}
	if _, err := os.Lstat(target); !errors.Is(err, fs.ErrNotExist) {
		return os.MkdirAll(s.assets, 0o777)
	}
	err := os.MkdirAll(s.assets, 0o777)
	if err == nil && s.scene != "" {
		entities := ""
		if isPrefab(s.scene) {
			entities = "{}"
		}
		if err = os.MkdirAll(filepath.Dir(s.scene), 0o777); err == nil {
			err = atomicfile.Write(s.scene, func(out io.Writer) error {
				_, err := fmt.Fprintf(out, "{\n  \"version\": 1,\n  \"entities\": [%s]\n}\n", entities)
				return err
			})
		}
	}
	if err == nil {
		fmt.Fprintln(log, "weft: made", project.Shown(target))
	}
	return err
}
