package rerun

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/weft-engine/weft/cmd/internal/gobuild"
)

// sources says where the code is that a person can edit. None of it need exist.
type sources struct {
	// packages holds folders, and files single files.
	packages, files []string
	embeds          []embedding
}

// An embedding is a pattern of go:embed, in a package's folder.
type embedding struct{ dir, pattern string }

func (s *session) sources() sources {
	found := sources{files: slices.Clone(s.Extra)}
	if work := s.golang.Settings.GOWORK; filepath.IsAbs(work) {
		found.files = append(found.files, work)
	}
	modules := map[string]string{}
	for _, p := range s.program {
		if !p.Module.Local() {
			continue
		}
		found.packages, modules[p.Module.Path] = append(found.packages, p.Dir), p.Module.Dir
		for _, pattern := range p.EmbedPatterns {
			found.embeds = append(found.embeds, embedding{p.Dir, pattern})
		}
	}
	for path, dir := range modules {
		found.files = append(found.files, filepath.Join(dir, "go.mod"), filepath.Join(dir, "go.sum"))
		// A package may be imported before it is written.
		for _, p := range s.program {
			if inside, ok := strings.CutPrefix(p.ImportPath, path+"/"); ok && p.Module == nil {
				found.packages = append(found.packages, filepath.Join(dir, inside))
			}
		}
	}
	return found
}

// A stamp changes when a file does.
type stamp struct{ size, modified int64 }

// scan returns the stamp of each file, and the folders in which they can change.
func (s sources) scan() (stamps map[string]stamp, folders map[string]bool) {
	stamps, folders = map[string]stamp{}, map[string]bool{}
	note := func(name string) {
		if info, err := os.Stat(name); err == nil && info.Mode().IsRegular() {
			stamps[name], folders[filepath.Dir(name)] = stamp{info.Size(), info.ModTime().UnixNano()}, true
		}
	}
	for _, name := range s.files {
		note(name)
	}
	for _, dir := range s.packages {
		entries, _ := os.ReadDir(dir)
		for _, e := range entries {
			if gobuild.IsSource(e.Name()) {
				note(filepath.Join(dir, e.Name()))
			}
		}
	}
	for _, e := range s.embeds {
		pattern, all := strings.CutPrefix(e.pattern, "all:")
		files := os.DirFS(e.dir)
		roots, _ := fs.Glob(files, pattern)
		for _, root := range roots {
			_ = fs.WalkDir(files, root, func(name string, entry fs.DirEntry, err error) error {
				switch hidden := err == nil && !all && name != root && strings.ContainsAny(entry.Name()[:1], "._"); {
				case err != nil:
				case hidden && entry.IsDir():
					return fs.SkipDir
				case entry.IsDir():
					folders[filepath.Join(e.dir, name)] = true
				case !hidden:
					note(filepath.Join(e.dir, name))
				}
				return nil
			})
		}
	}
	return stamps, folders
}
