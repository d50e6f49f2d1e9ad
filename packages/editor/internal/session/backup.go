package session

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"sync"
	"time"

	"github.com/weft-engine/weft/packages/editor/internal/source"
)

// backupDelay gathers the steps of a drag into one write.
const backupDelay = time.Second

// A backup is a hidden file beside the scene that holds unsaved work, in case the game ends or dies.
type backup struct {
	// place is empty if there is nowhere to keep it.
	place string
	// found is what an earlier run left, until that is taken or dropped.
	found []byte
	// older is set if the scene's file has been written since that was.
	older bool

	// writing is held throughout a write, and mutex only for the rest.
	writing, mutex sync.Mutex
	pending        *source.Scene
	err            error
}

func (s *Session) findBackup(f *file) *backup {
	folder, name := path.Split(cmp.Or(f.path, untitled))
	hidden := folder + "." + name + ".unsaved"
	b := new(backup)
	// Work goes on without one where there is no asset folder.
	if b.place, _ = s.library.OnDisk(hidden); b.place != "" {
		if data, _ := s.contents(hidden); data != nil && string(data) != f.scene.Join() {
			b.found, b.older = data, s.written(f.path).After(s.written(hidden))
		}
	}
	return b
}

// written returns the zero time for a file that is not there.
func (s *Session) written(path string) (at time.Time) {
	place, _ := s.library.OnDisk(path) // Then there is no place.
	if info, err := os.Stat(place); err == nil {
		at = info.ModTime()
	}
	return at
}

// keep writes a scene soon, on another goroutine.
func (b *backup) keep(scene source.Scene) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if b.pending == nil {
		time.AfterFunc(backupDelay, func() {
			err := b.flush()
			b.mutex.Lock()
			defer b.mutex.Unlock()
			b.err = err
		})
	}
	b.pending = &scene
}

func (b *backup) take() *source.Scene {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	scene := b.pending
	b.pending = nil
	return scene
}

func (b *backup) flush() error {
	b.writing.Lock()
	defer b.writing.Unlock()
	if scene := b.take(); scene != nil && b.place != "" {
		if err := writeFile(b.place, scene.Bytes()); err != nil {
			return fmt.Errorf("keeping a copy of the unsaved scene: %w", err)
		}
	}
	return nil
}

// failure returns the error of the last write, once.
func (b *backup) failure() (err error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	err, b.err = b.err, nil
	return err
}

// drop spares an earlier run's work until the user has said what is to become of it.
func (b *backup) drop() error {
	b.writing.Lock()
	defer b.writing.Unlock()
	if b.take(); b.place == "" || b.found != nil {
		return nil
	} else if err := os.Remove(b.place); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// setVersion notes a change of the scene's text.
func (s *Session) setVersion(version int) {
	f := s.file
	if f.version = version; s.dirty() {
		f.backup.keep(f.scene)
	} else {
		s.report(f.backup.drop())
	}
}

func (s *Session) recoverWork(args struct {
	Drop bool `doc:"Throws it away."`
},
) error {
	b := s.file.backup
	found := b.found
	if b.found = nil; found == nil {
		return errors.New("no earlier run has left unsaved work on this scene")
	} else if args.Drop {
		return b.drop()
	}
	err := s.replaceText("Recover unsaved work", found)
	if err != nil {
		b.found = found
	} else if b.older {
		s.file.overtaken, s.file.conflict = true, true
	}
	return err
}
