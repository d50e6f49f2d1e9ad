package session

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/weft-engine/weft/core/atomicfile"
	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/packages/editor/internal/source"
)

// untitled is what a scene that has no file is read as.
const untitled = "untitled.scene.json"

// A file is the scene that is being edited.
type file struct {
	// path is among the assets, and empty for a new scene.
	path string
	// onDisk is what the file held when it was last read or written, or nil if there was none.
	onDisk []byte
	scene  source.Scene
	// keys counts those that entries have been given, and earlierKeys those of the files that were open before.
	keys, earlierKeys int
	// alone is set if it is edited without the other scenes that Startup asks for, since they would hide it.
	alone bool
	// version names the scene's text, and savedVersion that which is on disk.
	version, savedVersion int
	// conflict is set once the file is known to have changed on disk.
	conflict bool
	// overtaken is set if the scene is recovered work that is older than the file, whose changes it therefore lacks.
	overtaken bool
	// unreadable says why the game's own scene could not be opened.
	unreadable error

	looked time.Time
	stamps map[string]string
	backup *backup
	loaded
}

func (s *Session) dirty() bool { return s.file != nil && s.file.version != s.file.savedVersion }

func isScene(path string) bool {
	return strings.HasSuffix(strings.ToLower(path), ".scene.json") || isPrefab(path)
}

func isPrefab(path string) bool { return strings.HasSuffix(strings.ToLower(path), ".prefab.json") }

// ensureFile opens the scene that the game started with, at the first call.
func (s *Session) ensureFile() {
	if s.file != nil {
		return
	}
	var err error
	if s.file, err = s.read(s.first); err != nil {
		s.file, _ = s.read("") // A new scene needs no reading.
		s.file.unreadable = fmt.Errorf("the game's scene cannot be edited, so open another: %w", err)
		s.report(s.file.unreadable)
	}
}

// contents returns nil for a file that is not there.
func (s *Session) contents(path string) ([]byte, error) {
	place, err := s.library.OnDisk(path)
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(place); errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err == nil && (!info.Mode().IsRegular() || info.Size() > document.MaxBytes) {
		return nil, fmt.Errorf("%s: it is not a plain file of at most %d MiB", path, document.MaxBytes>>20)
	}
	return os.ReadFile(place)
}

func (s *Session) read(path string) (f *file, err error) {
	f = &file{path: path, scene: emptyScene}
	if s.file != nil {
		f.keys, f.earlierKeys = s.file.keys, s.file.keys
	}
	if path != "" {
		if s.library.Rescan(); !isScene(path) {
			return nil, fmt.Errorf("%.200s: its name does not end in .scene.json or .prefab.json", path)
		}
		found, err := s.library.Find(path)
		if err != nil {
			return nil, err
		}
		if f.onDisk, err = s.contents(found.Path); err == nil && f.onDisk == nil {
			err = fmt.Errorf("%s: it is in a pack or in the program, and not in the asset folder", found.Path)
		}
		if f.path = found.Path; err == nil {
			f.scene, err = f.parse(f.onDisk)
		}
		if err != nil {
			return nil, err
		}
	}
	f.backup = s.findBackup(f)
	return f, nil
}

// parse gives the entries new keys, but for those that the scene already has word for word, or by a name.
func (f *file) parse(data []byte) (source.Scene, error) {
	name := cmp.Or(f.path, untitled)
	text, err := document.Decode(name, data)
	if err != nil {
		return source.Scene{}, err
	}
	root, err := document.Parse(name, text)
	if err == nil {
		err = root.Expect(document.Object, "a scene")
	}
	if err != nil {
		return source.Scene{}, err
	}
	mark := func(e *source.Entry) string { return cmp.Or(source.Get(e.Text, "name"), e.Text) }
	known, parsed := map[string]int{}, source.Split(string(text))
	for _, e := range f.scene.Entries {
		known[mark(e)] = e.Key
	}
	for _, e := range parsed.Entries {
		if e.Key = 0; len(known) > 0 {
			e.Key = known[mark(e)]
			delete(known, mark(e))
		}
		if e.Key == 0 {
			e.Key = f.newKey()
		}
	}
	return parsed, nil
}

func (f *file) newKey() int {
	f.keys++
	return f.keys
}

func (s *Session) keepsWork(force bool) error {
	if s.dirty() && !force {
		return conflict("unsaved", "%s has unsaved changes; save them, or force this", cmp.Or(s.file.path, "the new scene"))
	}
	return nil
}

type openArgs struct {
	Path  string `doc:"From the asset folder; left out, a new scene."`
	Force bool   `doc:"Drops unsaved changes."`
}

func (s *Session) open(args openArgs) error {
	if err := s.keepsWork(args.Force); err != nil {
		return err
	}
	f, err := s.read(args.Path)
	if err != nil {
		return err
	}
	old, past := s.file, s.authored
	s.file, s.authored = f, history{}
	if err := s.stop(); err != nil {
		s.file, s.authored = old, past
		return err
	}
	if s.selection, s.viewport.aimed = nil, false; old.version != old.savedVersion {
		if old.path == f.path {
			f.backup.found = nil
		}
		s.report(old.backup.drop())
	}
	return nil
}

type saveArgs struct {
	Path  string `doc:"Another file to save it as, from the asset folder."`
	Force bool   `doc:"Replaces a file that has changed on disk, or another that is there."`
}

func (s *Session) save(args saveArgs) error {
	f := s.file
	path := cmp.Or(strings.ReplaceAll(args.Path, `\`, "/"), f.path)
	switch {
	case f.unreadable != nil:
		return f.unreadable
	case path == "":
		return conflict("untitled", "the scene has no file yet; give a path")
	case !isScene(path) || isPrefab(path) != isPrefab(f.path):
		return fmt.Errorf("%.200s: the name must end in %s", path, map[bool]string{false: ".scene.json", true: ".prefab.json"}[isPrefab(f.path)])
	case slices.ContainsFunc(strings.Split(path, "/"), func(part string) bool { return strings.HasPrefix(part, ".") }):
		return fmt.Errorf("%.200s: no part of the path can start with a dot", path)
	}
	s.library.Rescan()
	there, err := s.contents(path)
	if err != nil {
		return err
	}
	same := strings.EqualFold(path, f.path)
	if !args.Force && there != nil && !same {
		return conflict("exists", "%s is there already; force this to replace it", path)
	} else if !args.Force && there != nil && (f.overtaken || !bytes.Equal(there, f.onDisk)) {
		f.conflict = true
		return conflict("changed", "%s has changed on disk; reload it, save as another file, or force this to replace it", path)
	}
	text := f.scene.Join()
	if !same {
		if err := s.movable(text, path); err != nil {
			return err
		}
	}
	data := source.Encode(text, f.onDisk)
	if old, _ := document.Decode(path, f.onDisk); string(old) == text {
		data = f.onDisk
	}
	place, err := s.library.OnDisk(path)
	if err == nil {
		err = writeFile(place, data)
	}
	if err != nil {
		return err
	}
	s.library.Rescan()
	s.report(f.agree(data))
	if !same {
		found, err := s.library.Find(path)
		f.path, f.stamps = cmp.Or(found.Path, path), nil
		f.backup = s.findBackup(f)
		s.report(err)
	}
	return nil
}

func writeFile(place string, data []byte) error {
	if err := atomicfile.MakeFolder(filepath.Dir(place)); err != nil {
		return err
	}
	return atomicfile.Write(place, func(out io.Writer) error {
		_, err := out.Write(data)
		return err
	})
}

func (s *Session) reload(none) error {
	f := s.file
	if f.path == "" {
		return errors.New("the scene has no file yet")
	}
	data, err := s.contents(f.path)
	if err == nil && data == nil {
		err = fmt.Errorf("%s is no longer there", f.path)
	}
	if err == nil {
		err = s.replaceText("Reload "+f.path, data)
	}
	if err != nil {
		return err
	}
	return f.agree(data)
}

// agree notes that the scene is what its file now holds.
func (f *file) agree(data []byte) error {
	f.onDisk, f.savedVersion, f.conflict, f.overtaken = data, f.version, false, false
	return f.backup.drop()
}

func (s *Session) replaceText(label string, data []byte) error {
	parsed, err := s.file.parse(data)
	if err == nil && s.mode != editing {
		err = s.stop()
	}
	if err != nil {
		return err
	}
	return s.change(label, "", func(e *edit) error {
		e.scene = parsed
		return nil
	})
}

// watchFile looks at the scene's files once a second. It follows a change unless that would lose work or end a play.
func (s *Session) watchFile() error {
	f := s.file
	if time.Since(f.looked) < time.Second {
		return nil
	}
	f.looked = time.Now()
	stamp := func(path string) (changed bool) {
		place, _ := s.library.OnDisk(path) // One that is not on disk does not change.
		now := "none"
		if info, err := os.Stat(place); err == nil {
			now = fmt.Sprint(info.ModTime().UnixNano(), info.Size())
		}
		if f.stamps == nil {
			f.stamps = map[string]string{}
		}
		before, known := f.stamps[path]
		f.stamps[path] = now
		return before != now && (known || path == f.path)
	}
	if f.path != "" && stamp(f.path) {
		data, _ := s.contents(f.path) // Saving reports that.
		f.conflict = data != nil && (f.overtaken || !bytes.Equal(data, f.onDisk))
		s.revision++
		if f.conflict && !s.dirty() && s.mode == editing && f.backup.found == nil {
			return s.reload(none{})
		}
	}
	stale := false
	if s.mode == editing && f.draft != nil {
		for _, path := range f.draft.Prefabs() {
			stale = stamp(path) || stale
		}
	}
	if stale {
		s.revision++
		return s.load(f.scene, editing)
	}
	return f.backup.failure()
}

func (s *Session) quit(args struct {
	Force bool `doc:"Drops unsaved changes."`
},
) error {
	if err := s.keepsWork(args.Force); err != nil {
		return err
	}
	if s.director.Quit(); s.dirty() {
		return s.file.backup.drop()
	}
	return nil
}
