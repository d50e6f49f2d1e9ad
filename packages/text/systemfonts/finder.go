package systemfonts

import (
	"cmp"
	"io"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"
	"github.com/go-text/typesetting/fontscan"

	"github.com/weft-engine/weft/packages/text"
)

const (
	maxFileBytes = 256 << 20
	maxFaces     = 10_000
)

// A candidate is an installed face, of which only the list of characters has been read.
type candidate struct {
	path  string
	index int
	cmap  font.Cmap
	// oddness is how far it is from an upright sans-serif face of normal weight and width.
	oddness float32
}

// A finder keeps no index on disk, unlike fontscan's, which is also shared by the whole process.
type finder struct {
	folders []string

	mutex      sync.Mutex
	candidates []candidate
	// loaded is nil until the folders have been searched, and has nil for a file that cannot be used.
	loaded map[string]*text.Typeface
}

func (f *finder) find(r rune) (*text.Typeface, int) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.loaded == nil {
		f.search()
	}
	for _, c := range f.candidates {
		if !c.has(r) {
			continue
		}
		typeface, tried := f.loaded[c.path]
		if !tried {
			if data, err := os.ReadFile(c.path); err == nil {
				typeface, _ = text.Parse(data)
			}
			f.loaded[c.path] = typeface
		}
		if typeface != nil {
			return typeface, c.index
		}
	}
	return nil, 0
}

func (c *candidate) has(r rune) bool {
	defer func() { _ = recover() }()
	glyph, ok := c.cmap.Lookup(r)
	return ok && glyph != 0
}

// search passes over whatever it cannot read: the player can do nothing about it.
func (f *finder) search() {
	f.loaded = map[string]*text.Typeface{}
	folders := f.folders
	if len(folders) == 0 {
		folders, _ = fontscan.DefaultFontDirectories(log.New(io.Discard, "", 0))
	}
	seen := map[string]bool{}
	for _, folder := range folders {
		_ = filepath.WalkDir(folder+string(filepath.Separator), func(path string, _ fs.DirEntry, _ error) error {
			if len(f.candidates) >= maxFaces {
				return fs.SkipAll
			}
			if !seen[path] && slices.Contains([]string{".ttf", ".otf", ".ttc", ".otc"}, strings.ToLower(filepath.Ext(path))) {
				seen[path] = true
				f.examine(path)
			}
			return nil
		})
	}
	slices.SortStableFunc(f.candidates, func(a, b candidate) int { return cmp.Compare(a.oddness, b.oddness) })
}

func (f *finder) examine(path string) {
	defer func() { _ = recover() }()
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || info.Size() > maxFileBytes {
		return
	}
	file, err := os.Open(path)
	if err != nil {
		return
	}
	defer file.Close()
	loaders, _ := opentype.NewLoaders(file)
	for index, loader := range loaders {
		has := func(tag string) bool { return loader.HasTable(opentype.MustNewTag(tag)) }
		// A font of coloured glyphs can have outlines that are blank.
		if !has("glyf") && !has("CFF ") && !has("CFF2") || has("sbix") || has("CBDT") {
			continue
		}
		raw, _ := loader.RawTable(opentype.MustNewTag("cmap"))
		table, _, err := tables.ParseCmap(raw)
		if err != nil {
			continue
		}
		if cmap, _, err := font.ProcessCmap(table, tables.FPNone); err == nil {
			about, _ := font.Describe(loader, nil)
			f.candidates = append(f.candidates, candidate{path, index, cmap, oddness(about)})
		}
	}
}

func oddness(about font.Description) float32 {
	away := func(x, from float32) float32 { return max(x-from, from-x) / from }
	odd := away(float32(about.Aspect.Weight), float32(font.WeightNormal)) + away(float32(about.Aspect.Stretch), float32(font.StretchNormal))
	if about.Aspect.Style == font.StyleItalic {
		odd++
	}
	switch family := font.NormalizeFamily(about.Family); {
	// Apple's font of that name has a placeholder for every character.
	case strings.Contains(family, "lastresort"):
		odd += 100
	case strings.Contains(family, "mono") || !strings.Contains(family, "sans"):
		odd += 0.1
	}
	return odd
}
