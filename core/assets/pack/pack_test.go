package pack

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/fstest"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/assets/cooked"
	"github.com/weft-engine/weft/core/internal/backstage"
)

// A list is an asset that reads the file named on each of its lines. Cooking puts it in upper case.
type list struct{}

func library(t testing.TB, files fs.FS) *assets.Library {
	t.Helper()
	host := backstage.Open[interface {
		Start(w *archetypes.World, journal backstage.Journal) assets.Library
		Install(loader any) (write, read any, err error)
		Close()
	}](&assets.Host{})
	l := host.Start(archetypes.NewWorld(), nil)
	t.Cleanup(host.Close)
	_, _, err := host.Install(&assets.Loader[list]{
		Name: "list", Files: []string{"*.list"},
		Load: func(l *assets.Loading) (*list, error) {
			for path := range strings.FieldsSeq(string(l.Data)) {
				if _, err := l.Read(assets.Reference{Path: path}); err != nil {
					return nil, err
				}
			}
			return new(list), nil
		},
		Cook: func(l *assets.Loading, _ *list) ([]cooked.Section, error) {
			return []cooked.Section{{Tag: "LOUD", Data: bytes.ToUpper(l.Data)}}, nil
		},
	})
	if err != nil {
		t.Fatal(err)
	}
	l.Mount(files)
	return &l
}

func tryPacking(t testing.TB, out io.Writer, texts map[string]string) error {
	t.Helper()
	folder := fstest.MapFS{}
	for name, text := range texts {
		folder[name] = &fstest.MapFile{Data: []byte(text)}
	}
	l := library(t, folder)
	files, err := l.Files()
	if err != nil {
		t.Fatal(err)
	}
	return Write(out, files, l.Examine)
}

func packed(t testing.TB, texts map[string]string) []byte {
	t.Helper()
	var out bytes.Buffer
	if err := tryPacking(t, &out, texts); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func parse(data []byte) (*Pack, error) {
	return New("game.pack", bytes.NewReader(data), int64(len(data)))
}

func opened(t testing.TB, data []byte) *Pack {
	t.Helper()
	p, err := parse(data)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func readCooked(t testing.TB, p *Pack, name string) *cooked.File {
	t.Helper()
	data, err := p.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	f, err := cooked.Read(data)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func noise(n int) string {
	data := make([]byte, n)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	return string(data)
}

var pinnedID = assets.IDFor("where it was first")

func sample() map[string]string {
	return map[string]string{
		"main.list":          "art/noise.bin .hidden/deep.list",
		"art/noise.bin":      noise(600),
		"art/noise.bin.meta": string(assets.Meta(pinnedID)),
		"Art/Île de Ré.txt":  strings.Repeat("sand ", 200),
		"art.txt":            "",
		".hidden/deep.list":  ".hidden/deeper",
		".hidden/deeper":     "needed",
		".hidden/unused":     "not needed",
	}
}

func TestAPackHoldsTheCookedFiles(t *testing.T) {
	texts := sample()
	p := opened(t, packed(t, texts))
	want := []string{"Art/Île de Ré.txt", "art.txt", "art/noise.bin", "main.list", ".hidden/deep.list", ".hidden/deeper"}
	if err := fstest.TestFS(p, want...); err != nil {
		t.Error(err)
	}
	var paths []string
	for _, e := range p.Entries() {
		paths = append(paths, e.Path)
		tag, text, id := cooked.Data, texts[e.Path], assets.IDFor(e.Path)
		if e.Kind == "list" {
			tag, text = "LOUD", strings.ToUpper(text)
		}
		if data, ok := readCooked(t, p, e.Path).Section(tag); !ok || string(data) != text {
			t.Errorf("%s holds %q, want %q", e.Path, data, text)
		}
		if e.Path == "art/noise.bin" {
			id = pinnedID
		}
		if got, pinned := p.Identity(e.Path); got != id || pinned != (id == pinnedID) {
			t.Errorf("%s has the ID %x, pinned %v", e.Path, got, pinned)
		}
		if compressed := e.Stored < e.Size; compressed != strings.HasPrefix(e.Path, "Art/") {
			t.Errorf("%s takes %d bytes for %d", e.Path, e.Stored, e.Size)
		}
		if e.Path == "main.list" && !slices.Equal(e.Needs, strings.Fields(texts[e.Path])) {
			t.Errorf("main.list needs %q", e.Needs)
		}
	}
	if !slices.Equal(paths, want) {
		t.Errorf("the pack holds %q, want %q", paths, want)
	}
	for name, want := range map[string]error{"gone": fs.ErrNotExist, "../main.list": fs.ErrInvalid, "/main.list": fs.ErrInvalid} {
		if _, err := p.Open(name); !errors.Is(err, want) {
			t.Errorf("opening %s gives %v, want %v", name, err, want)
		}
	}
}

func TestALibraryFindsAssetsInAPack(t *testing.T) {
	l := library(t, opened(t, packed(t, sample())))
	for _, name := range []string{"art/noise.bin", `ART\Noise.BIN`, "where it was first"} {
		if x, err := l.Examine(name); err != nil || x.Path != "art/noise.bin" || x.ID != pinnedID || !x.Pinned {
			t.Errorf("%s gives %+v, %v", name, x, err)
		}
	}
}

func TestAnEmptyPack(t *testing.T) {
	if err := fstest.TestFS(opened(t, packed(t, nil))); err != nil {
		t.Error(err)
	}
}

func TestAssetsOfEverySizeComeBack(t *testing.T) {
	texts := map[string]string{"over the window": strings.Repeat(noise(5000), maxWindow/5000+100)}
	for _, size := range []int{0, 1, 180, 200, 220, 256, 1000, 1100, zstdBlock, 8 * zstdBlock} {
		texts[fmt.Sprint(size)] = strings.Repeat("\x00", size)
	}
	p := opened(t, packed(t, texts))
	for name, text := range texts {
		if data, _ := readCooked(t, p, name).Section(cooked.Data); string(data) != text {
			t.Errorf("%s comes back as %d other bytes", name, len(data))
		}
	}
}

type countingReader struct {
	io.ReaderAt
	bytes, lowest atomic.Int64
}

func (r *countingReader) ReadAt(data []byte, offset int64) (int, error) {
	if r.bytes.Add(int64(len(data))); offset > 0 && (r.lowest.Load() == 0 || offset < r.lowest.Load()) {
		r.lowest.Store(offset)
	}
	return r.ReaderAt.ReadAt(data, offset)
}

func TestOpeningReadsOnlyTheIndex(t *testing.T) {
	texts := map[string]string{}
	for i := range 10_000 {
		texts[fmt.Sprintf("%d/%d.txt", i%100, i)] = strings.Repeat(fmt.Sprint(i), 25)
	}
	data := packed(t, texts)
	r := &countingReader{ReaderAt: bytes.NewReader(data)}
	p, err := New("game.pack", r, int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	l := library(t, p)
	if files, err := l.Files(); err != nil || len(files) != len(texts) {
		t.Fatalf("the library lists %d files, %v", len(files), err)
	}
	last := p.Entries()[len(texts)-1]
	index := last.Offset + last.Stored
	if got, want := r.bytes.Swap(0), headerBytes+int64(len(data))-index; got != want || r.lowest.Load() != index {
		t.Errorf("opening and listing read %d bytes from %d, want the %d of the header and the index at %d", got, r.lowest.Load(), want, index)
	}
	one := p.Entries()[4321]
	if _, err := l.Examine(one.Path); err != nil || r.bytes.Load() != one.Stored || r.lowest.Load() != one.Offset {
		t.Errorf("one asset read %d bytes from %d (%v), want %d from %d", r.bytes.Load(), r.lowest.Load(), err, one.Stored, one.Offset)
	}
}

func prose() map[string]string {
	texts, random := map[string]string{}, rand.New(rand.NewPCG(1, 2))
	for i := range 40 {
		var text strings.Builder
		for range random.IntN(1 << random.IntN(17)) {
			fmt.Fprint(&text, random.IntN(500), " ")
		}
		texts[fmt.Sprint(i)] = text.String()
	}
	return texts
}

func TestTheSameFilesGiveTheSameBytes(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	texts := prose()
	want := packed(t, texts)
	for _, cores := range []int{2, 7} {
		if runtime.GOMAXPROCS(cores); !bytes.Equal(packed(t, texts), want) {
			t.Errorf("%d cores give other bytes than one", cores)
		}
	}
}

func TestGoroutinesShareAPack(t *testing.T) {
	texts := prose()
	p := opened(t, packed(t, texts))
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			for name, text := range texts {
				if data, err := fs.ReadFile(p, name); err != nil || !bytes.HasSuffix(data, []byte(text)) {
					t.Errorf("%s is wrong: %v", name, err)
				}
			}
		})
	}
	group.Wait()
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(data []byte) (int, error) { return f(data) }

func TestWritingStreamsAndStopsAtAFailure(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	folder := fstest.MapFS{}
	for i := range 500 {
		folder[fmt.Sprint(i)] = &fstest.MapFile{}
	}
	l := library(t, folder)
	files, _ := l.Files()
	var examined atomic.Int64
	full, writes := errors.New("the disk is full"), 0
	err := Write(writerFunc(func(data []byte) (int, error) {
		if writes++; writes > 10 {
			return 0, full
		}
		return len(data), nil
	}), files, func(path string) (*assets.Examined, error) {
		examined.Add(1)
		return l.Examine(path)
	})
	if !errors.Is(err, full) || examined.Load() > 25 {
		t.Errorf("got %v after %d files, want the writer's error after a few", err, examined.Load())
	}
}

func TestWritingCooksOnSeveralCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(3))
	var met sync.WaitGroup
	met.Add(3)
	var out bytes.Buffer
	// Each call returns only once all three have begun.
	err := Write(&out, []assets.File{{Path: "a"}, {Path: "b"}, {Path: "c"}}, func(string) (*assets.Examined, error) {
		met.Done()
		met.Wait()
		return nil, nil
	})
	if err != nil || len(opened(t, out.Bytes()).Entries()) != 0 {
		t.Errorf("want an empty pack, got %v", err)
	}
}

func TestWritingRefusesWhatCouldNotBeRead(t *testing.T) {
	for want, texts := range map[string]map[string]string{
		`a.list: there is no asset "gone"`:   {"a.list": "gone"},
		`is both a file and a folder`:        {"art": "", "ART/a": ""},
		`differ only in letter case`:         {"a": "", "A": ""},
		`cannot hold a backslash or a contr`: {"a\x01": ""},
	} {
		if err := tryPacking(t, io.Discard, texts); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestOpenAFile(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "game.pack")
	for _, bad := range []string{dir, path} {
		if _, err := Open(bad); err == nil || !strings.HasPrefix(err.Error(), bad+": ") {
			t.Errorf("opening %s gives %v", bad, err)
		}
	}
	if err := os.WriteFile(path, packed(t, sample()), 0o666); err != nil {
		t.Fatal(err)
	}
	p, err := Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer p.Close()
	readCooked(t, p, "main.list")
	if err := os.Truncate(path, 20); err != nil {
		t.Fatal(err)
	}
	if _, err := p.Open("main.list"); err == nil || !strings.Contains(err.Error(), path+" cannot be read: it has become shorter") {
		t.Errorf("after the file was cut: %v", err)
	}
}
