// Package templates holds what "weft new" and "weft new-package" start from.
//
// Each template is an ordinary package of the engine's module, so it is compiled, linted and tested with the rest.
package templates

import (
	"embed"
	"fmt"
	"go/format"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/weft-engine/weft/cmd/internal/project"
)

//go:generate go run ./paint
//go:embed empty platformer top-down scaffold
var files embed.FS

const here = project.EngineModule + "/cmd/internal/templates/"

// A Template is a game to start from.
type Template struct{ Name, Summary string }

// Games lists the templates, with the default first.
func Games() []Template {
	return []Template{
		{"empty", "A window, a scene, and one component with its system"},
		{"platformer", "Run and jump through a Tiled level, with coins, slimes and a flag"},
		{"top-down", "Walk around a garden and gather its gems, while slimes give chase"},
	}
}

// Find returns the template with a name, whatever its letter case and hyphens.
func Find(name string) (Template, error) {
	var names []string
	plain := strings.NewReplacer("-", "", "_", "", " ", "").Replace
	for _, t := range Games() {
		if names = append(names, t.Name); strings.EqualFold(plain(t.Name), plain(name)) {
			return t, nil
		}
	}
	return Template{}, fmt.Errorf("there is no template %q%s", name, project.Hint(name, names))
}

// Write puts the game into a folder, but for go.mod, go.sum and the link file.
func (t Template) Write(dir, module, name, title string) error {
	err := unpack(t.Name, dir, strings.NewReplacer(here+t.Name, module))
	if err != nil {
		return err
	}
	file, err := project.ReadFile(filepath.Join(dir, project.FileName))
	if err == nil {
		file, err = file.Named(name, title)
	}
	if err == nil {
		err = os.WriteFile(filepath.Join(dir, project.FileName), file.Bytes(), 0o666)
	}
	if err != nil {
		return err
	}
	ignored := fmt.Sprintf("/build/\n/dist/\n/assets.pack\n.*.unsaved\n/%s\n/%[1]s.exe\n", path.Base(module))
	return os.WriteFile(filepath.Join(dir, ".gitignore"), []byte(ignored), 0o666)
}

// WritePackage puts a package with a component, a system, a command and a test into a folder.
func WritePackage(dir, name string) error {
	return unpack("scaffold", dir, strings.NewReplacer("scaffold", name))
}

func unpack(folder, dir string, names *strings.Replacer) error {
	return fs.WalkDir(files, folder, func(name string, e fs.DirEntry, err error) error {
		to := filepath.Join(dir, strings.TrimPrefix(name, folder))
		if err != nil || e.Name() == project.LinkFile {
			return err
		} else if e.IsDir() {
			return os.MkdirAll(to, 0o777)
		}
		data, err := files.ReadFile(name)
		if err == nil && path.Ext(name) == ".go" {
			data, err = format.Source([]byte(names.Replace(string(data))))
		}
		if err != nil {
			return err
		}
		return os.WriteFile(to, data, 0o666)
	})
}

var separators = regexp.MustCompile(`[^a-z0-9]+`)

// ModulePath makes up a path for a module that is not published, from its folder's name.
func ModulePath(folder string) string {
	slug := strings.Trim(separators.ReplaceAllString(strings.ToLower(folder), "-"), "-")
	// go build names its program after the module, and no file can have the name of one of the game's folders.
	taken := slices.Contains([]string{"game", "testdata", "vendor", "internal", "build", "dist"}, slug)
	if slug == "" || len(slug) > 50 {
		slug = "my-game"
	} else if taken || project.CheckName(slug) != nil || strings.Trim(slug, "0123456789") == "v" {
		slug = "my-" + slug
	}
	return "example.com/" + slug
}
