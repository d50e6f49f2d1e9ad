package bench

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/assets/pack"
)

// packs times a pack of 10,000 assets of text, each of about 4 kB.
func packs(b *testing.B) {
	const count = 10_000
	folder, size := fstest.MapFS{}, 0
	for i := range count {
		var text []byte
		for n := range 160 {
			text = fmt.Appendf(text, "{\"x\": %d, \"y\": %d},\n", i*n%9973, i+n)
		}
		folder[fmt.Sprintf("zone-%02d/thing-%05d.txt", i%100, i)] = &fstest.MapFile{Data: text}
		size += len(text)
	}
	host, library := assets.NewHost()
	defer host.Close()
	library.Mount(folder)
	files, err := library.Files()
	must(b, err)
	var packed bytes.Buffer
	must(b, pack.Write(&packed, files, library.Examine))
	path := filepath.Join(b.TempDir(), "game.pack")
	must(b, os.WriteFile(path, packed.Bytes(), 0o666))
	p, err := pack.Open(path)
	must(b, err)
	defer p.Close()

	b.Run("open-10000", func(b *testing.B) {
		file, err := os.Open(path)
		must(b, err)
		defer file.Close()
		counted := &countedFile{file: file}
		for b.Loop() {
			_, err := pack.New(path, counted, int64(packed.Len()))
			must(b, err)
		}
		b.ReportMetric(float64(counted.bytes)/float64(b.N), "bytes-read")
		b.ReportMetric(float64(packed.Len()), "pack-bytes")
	})
	b.Run("read-one", func(b *testing.B) {
		b.SetBytes(int64(size / count))
		for i := 0; b.Loop(); i++ {
			_, err := p.ReadFile(files[i*7919%count].Path)
			must(b, err)
		}
	})
	b.Run("write-10000", func(b *testing.B) {
		b.SetBytes(int64(size))
		for b.Loop() {
			must(b, pack.Write(io.Discard, files, library.Examine))
		}
	})
}

type countedFile struct {
	file  *os.File
	bytes int
}

func (c *countedFile) ReadAt(data []byte, offset int64) (int, error) {
	c.bytes += len(data)
	return c.file.ReadAt(data, offset)
}
