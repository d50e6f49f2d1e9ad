// Package web writes the page that a js/wasm game runs in.
package web

import (
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"errors"
	"fmt"
	"html/template"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/weft-engine/weft/core/atomicfile"
)

// The files that [Write] expects to find. A game need not have a pack.
const (
	Program = "game.wasm"
	Pack    = "assets.pack"
)

// suffix marks a package's JavaScript.
const suffix = ".web.js"

//go:embed page
var page embed.FS

// A Game is what a page is written for.
type Game struct {
	// Name is the program's, as on the desktop, where it names the folder of the game's saves.
	Name, Title string
	// GoRoot is the toolchain that built the program, whose wasm_exec.js it needs.
	GoRoot string
	// Packages has the folder of each Go package that the program links.
	Packages []string
}

// A file is one that the page fetches. Its URL changes with its contents, so no cache gives an old one.
type file struct {
	URL  string `json:"url"`
	Size int64  `json:"size"`
}

// Write adds index.html and the scripts to a folder that holds [Program].
func Write(out string, game Game) error {
	scripts, err := gather(game)
	if err != nil {
		return err
	}
	var manifest struct {
		Name    string   `json:"name"`
		Program file     `json:"program"`
		Pack    *file    `json:"pack"`
		Modules []string `json:"modules"`
	}
	manifest.Name = game.Name
	if manifest.Program, err = describe(out, Program); err != nil {
		return err
	}
	if pack, err := describe(out, Pack); err == nil {
		manifest.Pack = &pack
	} else if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	sum := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(scripts)) {
		sum.Write(scripts[name])
		if module, ok := strings.CutSuffix(name, suffix); ok && !strings.Contains(module, "_") {
			manifest.Modules = append(manifest.Modules, module)
		}
	}
	// Modules import each other by name, so it is their folder that changes with them.
	folder := "scripts-" + hex.EncodeToString(sum.Sum(nil)[:4])
	if err := os.MkdirAll(filepath.Join(out, folder), 0o777); err != nil {
		return err
	}
	for name, text := range scripts {
		if err := os.WriteFile(filepath.Join(out, folder, name), text, 0o666); err != nil {
			return err
		}
	}
	index := template.Must(template.ParseFS(page, "page/index.html"))
	return atomicfile.Write(filepath.Join(out, "index.html"), func(w io.Writer) error {
		return index.Execute(w, map[string]any{"Title": game.Title, "Scripts": folder, "Manifest": manifest})
	})
}

var scriptName = regexp.MustCompile(`^[a-z][a-zA-Z0-9_]*\.web\.js$`)

// gather returns the page's own scripts, Go's, and those of the packages, by name.
func gather(game Game) (map[string][]byte, error) {
	scripts, from := map[string][]byte{}, map[string]string{}
	own, _ := fs.Glob(page, "page/*.js")
	for _, path := range own {
		scripts[filepath.Base(path)], _ = page.ReadFile(path)
	}
	paths := []string{filepath.Join(game.GoRoot, "lib", "wasm", "wasm_exec.js")}
	for _, dir := range slices.Compact(slices.Sorted(slices.Values(game.Packages))) {
		entries, err := os.ReadDir(dir)
		if err != nil {
			return nil, err
		}
		for _, e := range entries {
			if path := filepath.Join(dir, e.Name()); scriptName.MatchString(e.Name()) {
				paths = append(paths, path)
			} else if strings.HasSuffix(e.Name(), suffix) && !strings.HasPrefix(e.Name(), ".") {
				return nil, fmt.Errorf("%s: before %s, the name must be a small letter and then letters, digits and underscores", path, suffix)
			}
		}
	}
	for _, path := range paths {
		name := filepath.Base(path)
		if other, taken := from[name]; taken {
			return nil, fmt.Errorf("%s and %s have one name; rename either", other, path)
		}
		text, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		scripts[name], from[name] = text, path
	}
	return scripts, nil
}

func describe(out, name string) (file, error) {
	f, err := os.Open(filepath.Join(out, name))
	if err != nil {
		return file{}, err
	}
	defer f.Close()
	sum := sha256.New()
	size, err := io.Copy(sum, f)
	return file{name + "?v=" + hex.EncodeToString(sum.Sum(nil)[:6]), size}, err
}
