package project

import (
	"errors"
	"fmt"
	"go/ast"
	"go/build/constraint"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// ErrNoGame is what [Open] wraps when it finds nothing.
var ErrNoGame = errors.New("there is no game")

// A Project is a game's source: the folder of a main package, with a project file or without.
type Project struct {
	// Dir is the main package's folder, as an absolute path.
	Dir string
	// Module is the folder of the go.mod that Dir belongs to, or empty if there is none.
	Module string
	// Name is the program's file name, with no extension.
	Name string
	// Title is what players call the game. It can be any text, so escape it wherever it goes.
	Title string
	// Assets is the asset folder, as an absolute path, or empty if the game has none.
	Assets string
	// File is the project file, or nil for a game with a hand-written main.
	File *File
}

// Open finds the game that a folder belongs to: the nearest folder, from there up to its module's, that has a project file
// or a main package. With no project file, the name is the folder's, and the title is the one that the code gives its window.
func Open(dir string) (*Project, error) {
	start, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(start); err != nil {
		return nil, fmt.Errorf("%s: there is no such folder", dir)
	} else if !info.IsDir() {
		return nil, fmt.Errorf("%s: it is not a folder", dir)
	}
	module := ModuleAround(start)
	for at := start; ; at = filepath.Dir(at) {
		if p, err := openHere(at, module); p != nil || err != nil {
			return p, err
		} else if at == module || at == filepath.Dir(at) {
			return nil, fmt.Errorf("%w in or above %s: no %s, and no main package; `weft new DIR` makes one", ErrNoGame, start, FileName)
		}
	}
}

// openHere returns nil for a folder that is no game's.
func openHere(dir, module string) (*Project, error) {
	p := &Project{Dir: dir, Module: module, Name: filepath.Base(dir)}
	if folder, found := find(dir, Folder); found {
		p.Assets = folder
	}
	if _, err := os.Lstat(filepath.Join(dir, FileName)); err == nil {
		if p.File, err = ReadFile(Shown(filepath.Join(dir, FileName))); err != nil {
			return nil, err
		}
		if p.File.Name != "" {
			p.Name = p.File.Name
		}
		p.Title = p.File.Title
	} else if files := mainFiles(dir); len(files) == 0 || module == "" {
		return nil, nil
	} else {
		p.Title = windowTitle(files)
	}
	if p.Title == "" {
		p.Title = p.Name
	}
	return p, nil
}

// Shown returns a path as messages give it: from the working folder, if it lies there.
func Shown(path string) string {
	if here, err := os.Getwd(); err == nil {
		if relative, err := filepath.Rel(here, path); err == nil && filepath.IsLocal(relative) {
			return relative
		}
	}
	return path
}

// ModuleAround returns the nearest folder with a go.mod, from an absolute path upwards, or else nothing.
func ModuleAround(dir string) string {
	for ; ; dir = filepath.Dir(dir) {
		if info, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil && !info.IsDir() {
			return dir
		} else if dir == filepath.Dir(dir) {
			return ""
		}
	}
}

// mainFiles parses a folder's main package. A file with a syntax error counts for as much as can be read: the compiler reports it.
func mainFiles(dir string) (files []*ast.File) {
	entries, _ := os.ReadDir(dir)
	for _, e := range entries {
		name := e.Name()
		if !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") || name[0] == '.' || name[0] == '_' || Head(filepath.Join(dir, name)) == nil {
			continue
		}
		file, _ := parser.ParseFile(token.NewFileSet(), filepath.Join(dir, name), nil, parser.ParseComments|parser.SkipObjectResolution)
		if file != nil && file.Name.Name == "main" && !ignored(file) {
			files = append(files, file)
		}
	}
	return files
}

// ignored reports whether a file is a generator that is kept out of its folder's package.
func ignored(file *ast.File) bool {
	return slices.ContainsFunc(file.Comments, func(group *ast.CommentGroup) bool {
		line, err := constraint.Parse(group.List[0].Text)
		return group.Pos() < file.Package && err == nil && line.String() == "ignore"
	})
}

// windowTitle finds the text of window.Package{Title: "..."}.
func windowTitle(files []*ast.File) string {
	for _, file := range files {
		for node := range ast.Preorder(file) {
			literal, ok := node.(*ast.CompositeLit)
			if !ok {
				continue
			}
			if name, ok := literal.Type.(*ast.SelectorExpr); !ok || !isName(name.X, "window") || name.Sel.Name != "Package" {
				continue
			}
			for _, element := range literal.Elts {
				if field, ok := element.(*ast.KeyValueExpr); ok && isName(field.Key, "Title") {
					if text, ok := field.Value.(*ast.BasicLit); ok {
						title, _ := strconv.Unquote(text.Value)
						return title
					}
				}
			}
		}
	}
	return ""
}

func isName(e ast.Expr, name string) bool {
	ident, ok := e.(*ast.Ident)
	return ok && ident.Name == name
}
