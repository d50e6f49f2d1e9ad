package pack

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/klauspost/compress/zstd"
	"github.com/weft-engine/weft/core/assets"
	"github.com/zeebo/xxh3"
)

// Write makes a pack of some files, and of any others that they need. Examine is usually assets.Library.Examine;
// it is called on all cores, and can return nil and no error to leave a file out.
//
// Only a few assets are in memory at a time, and the same files give the same bytes. After an error, what was written is
// no pack: write a file through package atomicfile. A program that never calls Write does not link the compressor.
func Write(out io.Writer, files []assets.File, examine func(path string) (*assets.Examined, error)) error {
	cores := runtime.GOMAXPROCS(0)
	encoder, err := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedBetterCompression), zstd.WithWindowSize(maxWindow),
		zstd.WithEncoderCRC(false), zstd.WithEncoderConcurrency(cores), zstd.WithLowerEncoderMem(true))
	if err != nil {
		return err
	}
	w := &writer{out: out, examine: examine, encoder: encoder, cores: cores, tree: newTree(len(files))}
	if _, err := out.Write(header()); err != nil {
		return err
	}
	asked, paths := make(map[string]bool, len(files)), make([]string, 0, len(files))
	ask := func(path string) {
		if !asked[path] {
			asked[path], paths = true, append(paths, path)
		}
	}
	for _, f := range files {
		ask(f.Path)
	}
	for needed := false; len(paths) > 0; needed = true {
		first := len(w.entries)
		slices.Sort(paths)
		if err := w.addAll(paths, needed); err != nil {
			return err
		}
		paths = nil
		for _, e := range w.entries[first:] {
			for _, path := range e.Needs {
				ask(path)
			}
		}
	}
	index := encodeIndex(w.entries)
	if len(index) > maxIndexBytes {
		return errIndexSize()
	}
	_, err = out.Write(append(index, trailer(index)...))
	return err
}

type writer struct {
	out     io.Writer
	examine func(path string) (*assets.Examined, error)
	encoder *zstd.Encoder
	cores   int

	entries []Entry
	tree    tree
	totals  totals
}

// A prepared is an asset that is ready to be written, unless it has no entry.
type prepared struct {
	entry *Entry
	data  []byte
	err   error
}

// addAll prepares assets on all cores, and writes them in their order.
func (w *writer) addAll(paths []string, needed bool) (err error) {
	// The queue lets the others get a little ahead of a slow asset.
	queue, running := make(chan chan prepared, 4*w.cores), make(chan struct{}, w.cores)
	var failed atomic.Bool
	var group sync.WaitGroup
	defer group.Wait()
	group.Go(func() {
		defer close(queue)
		for _, path := range paths {
			if running <- struct{}{}; failed.Load() {
				return
			}
			result := make(chan prepared, 1)
			queue <- result
			group.Go(func() {
				result <- w.prepare(path, needed)
				<-running
			})
		}
	})
	for result := range queue {
		if err == nil {
			err = w.add(<-result)
			failed.Store(err != nil)
		}
	}
	return err
}

func (w *writer) prepare(path string, needed bool) prepared {
	x, err := w.examine(path)
	if needed && errors.Is(err, fs.ErrNotExist) {
		return prepared{} // It is the name of an asset that the game adds.
	} else if x == nil || err != nil {
		return prepared{err: err}
	}
	f, err := x.Cook()
	if err != nil {
		return prepared{err: err}
	}
	data, err := f.MarshalBinary()
	if err == nil {
		err = new(totals).addSize(uint64(len(data)))
	}
	if err != nil {
		return prepared{err: fmt.Errorf("%s: %w", f.Path, err)}
	}
	e := &Entry{Path: f.Path, ID: f.ID, Pinned: x.Pinned, Kind: f.Kind, Needs: f.Needs, Size: int64(len(data))}
	// Expanding takes time at every load, so it must save a little. A frame for under 256 bytes would not state its size.
	if len(data) >= 256 {
		if packed := w.encoder.EncodeAll(data, nil); len(packed) < len(data)-len(data)/32 {
			data = packed
		}
	}
	e.Stored, e.sum = int64(len(data)), xxh3.Hash(data)
	return prepared{entry: e, data: data}
}

func (w *writer) add(p prepared) error {
	e := p.entry
	if e == nil {
		return p.err
	}
	if err := w.tree.add(e); err != nil {
		return err
	}
	if err := errors.Join(w.totals.addSize(uint64(e.Size)), w.totals.addNeeds(len(e.Needs))); err != nil {
		return fmt.Errorf("%s: %w", e.Path, err)
	}
	w.entries = append(w.entries, *e)
	_, err := w.out.Write(p.data)
	return err
}
