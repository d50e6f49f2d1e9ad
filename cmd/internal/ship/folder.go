package ship

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/weft-engine/weft/cmd/internal/project"
)

// manifest lists a build's files, one to a line. It is how the next build knows that it may remove them.
const manifest = ".weft-build"

// checkFolder returns the real path of a folder that a build may replace.
func checkFolder(name string, p *project.Project) (out string, err error) {
	out = project.Real(name)
	if _, holds := project.Inside(out, project.Real(p.Dir)); holds {
		return "", fmt.Errorf("--out: %s is, or holds, the game's own folder; name a new one, such as build/game", name)
	}
	if _, among := project.Inside(project.FolderIn(p.Dir), out); among {
		return "", fmt.Errorf("--out: %s is in the asset folder, so the next build would pack it", name)
	}
	if info, err := os.Lstat(out); errors.Is(err, fs.ErrNotExist) {
		return out, nil
	} else if err != nil {
		return "", fmt.Errorf("--out: %s: %w", name, errors.Unwrap(err))
	} else if !info.IsDir() {
		return "", fmt.Errorf("--out: %s is not a folder", name)
	}
	var ours []string
	if list := filepath.Join(out, manifest); project.Head(list) != nil {
		text, _ := os.ReadFile(list) // If it cannot be read, no file is ours.
		ours = append(strings.Split(string(text), "\n"), manifest)
	}
	return out, fs.WalkDir(os.DirFS(out), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return fmt.Errorf("--out: %s: %w", name, err)
		} else if path != "." && !slices.Contains(ours, path) && !project.IsLitter(entry.Name()) {
			return fmt.Errorf("--out: %s holds %s, which no build put there; move that away, or name another folder", name, path)
		}
		return nil
	})
}

// stageFor makes a hidden folder on the file system of out, so that the last step is a rename. It makes no parent of out,
// which a failure would leave behind.
func stageFor(out string) (string, error) {
	near := filepath.Dir(out)
	for _, err := os.Stat(near); err != nil && near != filepath.Dir(near); _, err = os.Stat(near) {
		near = filepath.Dir(near)
	}
	holder, err := os.MkdirTemp(near, ".weft-stage-")
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return "", fmt.Errorf("--out: cannot write in %s: %w", near, cause.Err)
	}
	return holder, err
}

// seal writes the manifest, and sends the files to the disk before they take the place of others.
func seal(stage string) (r Result, err error) {
	var list strings.Builder
	err = fs.WalkDir(os.DirFS(stage), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || path == "." {
			return err
		}
		if list.WriteString(path + "\n"); entry.IsDir() {
			return nil
		}
		file, err := os.OpenFile(filepath.Join(stage, path), os.O_RDWR, 0)
		if err != nil {
			return err
		}
		defer file.Close()
		info, err := file.Stat()
		if err != nil {
			return err
		}
		r.Files, r.Bytes = r.Files+1, r.Bytes+info.Size()
		return file.Sync()
	})
	if err != nil {
		return r, err
	}
	return r, os.WriteFile(filepath.Join(stage, manifest), []byte(list.String()), 0o666)
}

// replace puts stage at out, and whatever was there in stage's parent.
func replace(out, stage string) error {
	if _, err := os.Lstat(out); errors.Is(err, fs.ErrNotExist) {
		if err := os.MkdirAll(filepath.Dir(out), 0o777); err != nil {
			return err
		}
		return errors.Unwrap(os.Rename(stage, out))
	}
	if exchange(stage, out) == nil {
		return nil
	}
	old := filepath.Join(filepath.Dir(stage), "old")
	if err := os.Rename(out, old); err != nil {
		return errors.Unwrap(err)
	}
	if err := os.Rename(stage, out); err != nil {
		return errors.Join(err, os.Rename(old, out))
	}
	return nil
}
