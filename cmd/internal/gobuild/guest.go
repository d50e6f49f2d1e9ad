package gobuild

import (
	"bytes"
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// A Guest is a package of the tool that is built into a game, and called in place of core.Main or core.New.
// It has functions of those names and types, and imports only the standard library and what package core does.
//
// It goes in through an overlay, so neither the game's files nor the engine hold any of it. An overlay cannot change
// the module cache, which is why it is the calls that are changed, and not core.
type Guest struct {
	// Source has the package's files in Folder.
	Source fs.FS
	Folder string
}

const (
	corePath  = Engine + "/core"
	guestName = "weft_core"
)

// Overlay writes what [Go.Build] needs to link the guest into dir, a folder, and returns the file to give it.
// That is empty if no local code calls core.Main, and the main package does not call core.New.
func (g Guest) Overlay(program Program, dir string) (string, error) {
	main := program.Main()
	path := main.Module.Path + "/" + guestName
	files := map[string][]byte{}
	for _, p := range program {
		if p.Module.Local() && (p.Name == "main" || p.Module.Path != Engine && slices.Contains(p.Imports, corePath)) {
			redirectAll(files, p.Dir, "Main", path)
		}
	}
	if len(files) == 0 {
		redirectAll(files, main.Dir, "New", path)
	}
	if len(files) == 0 {
		return "", nil
	}
	home := filepath.Join(main.Module.Dir, guestName)
	if exists(home) {
		return "", fmt.Errorf("%s: the tool needs that name for a package of its own; rename it", home)
	}
	entries, err := fs.ReadDir(g.Source, g.Folder)
	if err != nil {
		return "", err
	}
	for _, e := range entries {
		if files[filepath.Join(home, e.Name())], err = fs.ReadFile(g.Source, g.Folder+"/"+e.Name()); err != nil {
			return "", err
		}
	}
	replace := map[string]string{}
	for i, name := range slices.Sorted(maps.Keys(files)) {
		replace[name] = filepath.Join(dir, fmt.Sprintf("overlay-%d.go", i))
		if err := os.WriteFile(replace[name], files[name], 0o666); err != nil {
			return "", err
		}
	}
	overlay := filepath.Join(dir, "overlay.json")
	text, _ := json.Marshal(map[string]any{"Replace": replace}) // Strings cannot fail.
	return overlay, os.WriteFile(overlay, text, 0o666)
}

// redirectAll leaves a file that it cannot read to the compiler, which says why.
func redirectAll(into map[string][]byte, dir, function, guest string) {
	entries, _ := os.ReadDir(dir)
	for _, e := range entries {
		if name := filepath.Join(dir, e.Name()); IsSource(e.Name()) && filepath.Ext(name) == ".go" {
			if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() {
				continue
			}
			text, _ := os.ReadFile(name)
			if changed := redirect(name, text, function, guest); changed != nil {
				into[name] = changed
			}
		}
	}
}

// IsSource reports whether a file of this name, in a package's folder, can be a part of the program.
func IsSource(name string) bool {
	return name[0] != '.' && name[0] != '_' && !strings.HasSuffix(name, "_test.go") &&
		slices.Contains([]string{".go", ".s", ".S", ".c", ".h", ".cc", ".cpp", ".cxx", ".hh", ".hpp", ".m", ".syso"}, filepath.Ext(name))
}

// redirect returns a file that uses the guest's function in place of core's, or nil if it uses neither.
// Line directives keep the places in errors and stack traces those of the original.
func redirect(name string, text []byte, function, guest string) []byte {
	if !bytes.Contains(text, []byte(function)) {
		return nil
	}
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, name, text, parser.SkipObjectResolution)
	if err != nil {
		return nil
	}
	alias := ""
	for _, spec := range file.Imports {
		if path, _ := strconv.Unquote(spec.Path.Value); path == corePath && spec.Name == nil {
			alias = "core"
		} else if path == corePath && spec.Name.Name != "_" {
			alias = spec.Name.Name
		}
	}
	is := func(e ast.Expr, name string) bool {
		ident, ok := e.(*ast.Ident)
		return ok && ident.Name == name
	}
	var uses []ast.Expr
	for node := range ast.Preorder(file) {
		if selector, ok := node.(*ast.SelectorExpr); ok && is(selector.X, alias) && selector.Sel.Name == function {
			uses = append(uses, selector)
		} else if call, ok := node.(*ast.CallExpr); ok && alias == "." && is(call.Fun, function) {
			uses = append(uses, call.Fun)
		}
	}
	if len(uses) == 0 {
		return nil
	}
	var out []byte
	done := 0
	put := func(from, to token.Pos, with string) {
		after := positions.Position(to)
		out = append(out, text[done:positions.Position(from).Offset]...)
		out, done = fmt.Appendf(out, "%s/*line %s:%d:%d*/", with, after.Filename, after.Line, max(after.Column, 1)), after.Offset
	}
	put(file.Name.End(), file.Name.End(), fmt.Sprintf("; import %s %q", guestName, guest))
	for _, use := range uses {
		put(use.Pos(), use.End(), guestName+"."+function)
	}
	// The file may have had no other use for core.
	return fmt.Appendf(append(out, text[done:]...), "\nvar _ = %s\n", strings.TrimLeft(alias+"."+function, "."))
}
