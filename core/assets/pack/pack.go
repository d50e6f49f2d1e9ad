// Package pack reads and writes packs: many cooked assets in one file, each compressed and checksummed on its own.
//
// A game reads one through --assets, or gives a [Pack] to assets.Library.Mount. docs/packs.md describes the format.
package pack

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"sync"

	"github.com/klauspost/compress/zstd"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/assets/cooked"
	"github.com/zeebo/xxh3"
)

// A Pack is a file system whose files are the cooked assets, under the paths of their sources. Any goroutine can use it.
type Pack struct {
	name    string
	from    io.ReaderAt
	closer  io.Closer
	entries []Entry
	tree    tree
	decoder func() (*zstd.Decoder, error)
}

// An Entry is what a pack's index says of one asset.
type Entry struct {
	Path string
	ID   assets.ID
	// Pinned is set if the ID came from a .meta file.
	Pinned bool
	// Kind and Needs are those of the cooked file.
	Kind  string
	Needs []string
	// Size is the length of the cooked file. It takes Stored bytes of the pack, from Offset, and is compressed if that is less.
	Size, Stored, Offset int64

	sum uint64
}

// Is reports whether data starts as a pack does. Eight bytes are enough.
func Is(data []byte) bool { return bytes.HasPrefix(data, []byte(magic)) }

// Open opens the pack in a file, as [New] does. Close it after use.
func Open(path string) (*Pack, error) {
	// Opening a pipe would wait for ever.
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s: a pack must be a regular file", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, cause(err))
	}
	var p *Pack
	info, err := file.Stat()
	if err == nil {
		p, err = New(path, file, info.Size())
	}
	if err != nil {
		_ = file.Close() // It was only read.
		return nil, err
	}
	p.closer = file
	return p, nil
}

// New reads and checks the index of the pack in the first size bytes of r, and reads no asset. Errors give it the name.
// Damage to an asset shows when that asset is opened, and leaves the others usable.
func New(name string, r io.ReaderAt, size int64) (*Pack, error) {
	entries, err := readIndex(r, size)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	p := &Pack{name: name, from: r, entries: entries, tree: newTree(len(entries))}
	for i := range entries {
		if err := p.tree.add(&entries[i]); err != nil {
			return nil, fmt.Errorf("%s: the pack is refused: %w", name, err)
		}
	}
	p.tree.finish()
	p.decoder = sync.OnceValues(func() (*zstd.Decoder, error) {
		return zstd.NewReader(nil, zstd.WithDecoderConcurrency(0), zstd.WithDecodeAllCapLimit(true), zstd.WithDecoderMaxWindow(maxWindow))
	})
	return p, nil
}

// Close closes the file that [Open] opened. It does nothing to a pack from [New].
func (p *Pack) Close() error {
	if p.closer == nil {
		return nil
	}
	return p.closer.Close()
}

// Entries returns the index, in the order of the file. Their Needs must not be changed.
func (p *Pack) Entries() []Entry { return slices.Clone(p.entries) }

// Identity returns the UUID of the asset at a path, and whether it is pinned. It is zero if there is no such asset.
func (p *Pack) Identity(name string) (id [16]byte, pinned bool) {
	if n := p.tree.nodes[name]; n != nil && n.entry != nil {
		return n.entry.ID, n.entry.Pinned
	}
	return id, false
}

// read returns an asset's cooked file. Its errors name the pack, and leave the asset to the caller.
func (p *Pack) read(e *Entry) ([]byte, error) {
	data, err := readAt(p.from, e.Offset, e.Stored)
	if err != nil {
		return nil, fmt.Errorf("the pack %s cannot be read: %w", p.name, err)
	}
	if xxh3.Hash(data) != e.sum {
		err = errors.New("this asset's checksum is wrong")
	} else if e.Stored < e.Size {
		data, err = p.expand(data, int(e.Size))
	}
	if err == nil {
		err = agrees(data, e)
	}
	if err != nil {
		return nil, fmt.Errorf("the pack %s is damaged: %w", p.name, err)
	}
	return data, nil
}

func (p *Pack) expand(stored []byte, size int) ([]byte, error) {
	wrongSize := func() error {
		return fmt.Errorf("this asset does not expand to the %d bytes that the index states", size)
	}
	var frame zstd.Header
	if err := frame.Decode(stored); err != nil {
		return nil, fmt.Errorf("this asset is not zstd: %w", err)
	}
	switch {
	case !frame.HasFCS || frame.FrameContentSize != uint64(size):
		return nil, wrongSize()
	case frame.WindowSize > maxWindow || frame.SingleSegment && size > maxWindow:
		return nil, fmt.Errorf("this asset's zstd window is over the limit of %d MiB", maxWindow>>20)
	}
	decoder, err := p.decoder()
	if err != nil {
		return nil, err
	}
	// The decoder's fast path wants 16 bytes to spare. It notices a false size only after the block that passes it,
	// so a large asset has room for that block, or all of it would be copied to make room.
	spare := 16
	if size >= 8*zstdBlock {
		spare += zstdBlock
	}
	data, err := decoder.DecodeAll(stored, make([]byte, 0, size+spare))
	switch {
	case len(data) > size || err == nil && len(data) < size || errors.Is(err, zstd.ErrFrameSizeMismatch):
		return nil, wrongSize()
	case err != nil:
		return nil, fmt.Errorf("this asset does not expand: %w", err)
	}
	return data, nil
}

func agrees(data []byte, e *Entry) error {
	f, err := cooked.ReadHeader(data)
	if err == nil && (f.Path != e.Path || f.ID != e.ID || f.Kind != e.Kind || !slices.Equal(f.Needs, e.Needs)) {
		err = errors.New("this asset is not the one that the index describes")
	}
	return err
}

func readAt(r io.ReaderAt, offset, size int64) ([]byte, error) {
	data := make([]byte, size)
	if n, err := r.ReadAt(data, offset); n == len(data) {
		return data, nil
	} else if err != nil && !errors.Is(err, io.EOF) {
		return nil, cause(err)
	}
	return nil, errors.New("it has become shorter since it was opened")
}

// cause drops the name that the system gave an error.
func cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
