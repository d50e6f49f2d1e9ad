package project

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/weft-engine/weft/core/atomicfile"
)

// A Draft is a change to a project's packages. It works on copies, and touches none of the project's files before Commit.
type Draft struct {
	// File is the project file as it will be.
	File *File

	project *Project
	g       Go
	// scratch has the copies. before has the originals' contents by their paths, and nil for one that is missing.
	scratch   string
	before    map[string][]byte
	workspace bool
}

// Draft starts a change. Close it afterwards.
func (p *Project) Draft(g Go) (*Draft, error) {
	if !p.Links() {
		return nil, fmt.Errorf("%s has no list of packages in a %s, so its main is written by hand: give packages to core.Main there", p.Dir, FileName)
	} else if p.Module == "" {
		return nil, fmt.Errorf("there is no go.mod in or above %s; `go mod init` makes one", p.Dir)
	}
	scratch, err := os.MkdirTemp("", "weft-")
	if err != nil {
		return nil, err
	}
	d := &Draft{File: p.File, project: p, g: g, scratch: scratch, before: map[string][]byte{}, workspace: g.Workspace(p.Dir) != ""}
	if err := d.copyIn(); err != nil {
		d.Close()
		return nil, err
	}
	return d, nil
}

// Links reports whether the project's packages are listed in its project file.
func (p *Project) Links() bool { return p.File != nil && p.File.Packages != nil }

// Stale reports whether the project file has been edited since the link file was written. It runs no program.
func (p *Project) Stale() bool {
	if !p.Links() {
		return false
	}
	return !bytes.Contains(Head(filepath.Join(p.Dir, LinkFile)), []byte(strings.TrimSpace(p.File.stamp())))
}

// Link writes the link file from the project file as it is.
func (p *Project) Link(g Go) error {
	d, err := p.Draft(g)
	if err != nil {
		return err
	}
	defer d.Close()
	return d.Commit()
}

// files lists what a draft can change, in an order in which the project builds after each.
func (d *Draft) files() []string {
	p := d.project
	return []string{filepath.Join(p.Module, "go.sum"), filepath.Join(p.Module, "go.mod"), filepath.Join(p.Dir, LinkFile), filepath.Join(p.Dir, FileName)}
}

func (d *Draft) copyOf(file string) string { return filepath.Join(d.scratch, filepath.Base(file)) }

func (d *Draft) copyIn() error {
	for _, file := range d.files() {
		data, err := os.ReadFile(file)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		if filepath.Base(file) == LinkFile && len(data) > 0 && !bytes.Contains(data, []byte(strings.TrimSpace(linkHeader))) {
			return fmt.Errorf("%s was not written by weft, which needs that name; rename it", Shown(file))
		} else if filepath.Base(file) == FileName {
			data = d.File.raw
		}
		d.before[file] = data
		if err := os.WriteFile(d.copyOf(file), data, 0o666); err != nil {
			return err
		}
	}
	return nil
}

// Close removes the copies.
func (d *Draft) Close() { _ = os.RemoveAll(d.scratch) }

// onCopy runs a go command that edits go.mod, on the copy.
func (d *Draft) onCopy(verb string, args ...string) error {
	_, err := d.g.alone().run(d.project.Dir, slices.Concat(strings.Fields(verb), []string{"-modfile=" + d.copyOf("go.mod")}, args)...)
	return d.asOriginal(err)
}

// asOriginal puts the project's own files in place of the copies in a message.
func (d *Draft) asOriginal(err error) error {
	if err == nil {
		return nil
	}
	text := err.Error()
	if relative, err := filepath.Rel(d.project.Dir, d.scratch); err == nil {
		text = strings.ReplaceAll(text, relative+string(filepath.Separator), "")
	}
	return errors.New(strings.ReplaceAll(text, d.scratch+string(filepath.Separator), ""))
}

// view returns the flags with which the go command sees the copies. A workspace allows no -modfile, and no changes.
func (d *Draft) view(linked bool) ([]string, error) {
	var shown []string
	flags := []string{"-overlay=" + d.copyOf("overlay.json")}
	if d.workspace {
		shown = d.files()[:2]
	} else {
		flags = append(flags, "-mod=mod", "-modfile="+d.copyOf("go.mod"))
	}
	if linked {
		shown = append(shown, filepath.Join(d.project.Dir, LinkFile))
	}
	replace := map[string]string{}
	for _, file := range shown {
		replace[file] = d.copyOf(file)
	}
	overlay, _ := json.Marshal(map[string]any{"Replace": replace})
	return flags, os.WriteFile(d.copyOf("overlay.json"), overlay, 0o666)
}

// Add lists a package, sets options of it, and returns the name under which it is listed.
// The package is an engine package, an import path with an optional @version, or a folder, which can be of another module.
func (d *Draft) Add(arg string, options ...Option) (name string, err error) {
	name, version, versioned := strings.Cut(arg, "@")
	if filepath.IsAbs(arg) || isFolder(filepath.ToSlash(arg)) {
		name, err = d.folder(arg)
		versioned = false
	}
	if err == nil {
		name, err = canonical(strings.TrimPrefix(name, "https://"))
	}
	if err != nil {
		return "", err
	}
	if _, ours := Offered(name); ours && versioned {
		return "", fmt.Errorf("%s has the engine's version; `go get %s@%s` changes that", name, EngineModule, version)
	} else if versioned {
		if err := d.onCopy("get", name+"@"+version); err != nil {
			return "", fmt.Errorf("cannot get %s:%s", arg, indented(err))
		}
	}
	next, err := d.File.With(name, options...)
	if err != nil {
		return "", err
	}
	d.File = next
	return name, nil
}

// folder returns the name of the package in a folder, and points go.mod at that folder's module if it is another.
func (d *Draft) folder(arg string) (string, error) {
	dir, p := Real(arg), d.project
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return "", fmt.Errorf("%s: there is no such folder; `weft new-package` makes a package", arg)
	}
	module := ModuleAround(dir)
	if module == "" {
		return "", fmt.Errorf("%s is in no Go module", arg)
	} else if module == Real(p.Module) {
		relative, err := filepath.Rel(Real(p.Dir), dir)
		return "./" + filepath.ToSlash(relative), err
	}
	mod, err := d.g.readModule(module)
	if err != nil {
		return "", err
	}
	inside, _ := Inside(module, dir)
	name := path.Join(mod.Module.Path, inside)
	if mod.Module.Path == EngineModule {
		return name, nil
	}
	if relative, err := filepath.Rel(Real(p.Module), module); err == nil && !filepath.IsAbs(arg) {
		if module = filepath.ToSlash(relative); !isFolder(module) {
			module = "./" + module
		}
	}
	return name, d.g.replace(d.copyOf("go.mod"), mod.Module.Path, module)
}

// Remove takes a package off the list, and returns the name under which it was listed.
func (d *Draft) Remove(arg string) (name string, err error) {
	name, _, _ = strings.Cut(arg, "@")
	index := d.File.Index(name)
	if relative, err := filepath.Rel(Real(d.project.Dir), Real(arg)); err == nil && index < 0 {
		index = d.File.Index("./" + filepath.ToSlash(relative))
	}
	if index < 0 {
		return "", fmt.Errorf("%s does not list %q%s", d.File.path, arg, Hint(name, d.File.Names()))
	}
	next, err := d.File.Without(index)
	if err != nil {
		return "", err
	}
	name, d.File = d.File.Packages[index].Package, next
	return name, nil
}

// Commit fetches what is missing, and compiles the game as it will be. Only if that works does it replace go.mod, go.sum,
// the link file and the project file.
func (d *Draft) Commit() error {
	if err := d.prepare(); err != nil {
		return err
	}
	flags, err := d.view(true)
	if err != nil {
		return err
	}
	// This compiles, and unlike go build, links no program.
	if _, err := d.g.run(d.project.Dir, slices.Concat([]string{"list", "-export", "-buildvcs=false"}, d.g.BuildFlags, flags, []string{"."})...); err != nil {
		return fmt.Errorf("the game does not compile with these packages, so nothing was changed:%s", indented(d.asOriginal(err)))
	}
	return d.copyOut()
}

func (d *Draft) prepare() error {
	source, err := d.source()
	if err != nil {
		return err
	}
	return errors.Join(os.WriteFile(d.copyOf(LinkFile), source, 0o666), os.WriteFile(d.copyOf(FileName), d.File.raw, 0o666))
}

// copyOut has every file written before the first takes its place, so that a full disk changes none.
func (d *Draft) copyOut() error {
	var ready []*atomicfile.File
	for _, file := range d.files() {
		data, err := os.ReadFile(d.copyOf(file))
		if err != nil {
			return err
		} else if bytes.Equal(data, d.before[file]) {
			continue
		} else if now, _ := os.ReadFile(file); !bytes.Equal(now, d.before[file]) {
			return fmt.Errorf("%s was edited meanwhile, so nothing was changed; try again", Shown(file))
		}
		out, err := atomicfile.Create(file)
		if err != nil {
			return err
		}
		defer out.Abandon()
		_, _ = out.Write(data) // Flush reports it.
		if err := out.Flush(); err != nil {
			return fmt.Errorf("cannot write %s: %w", Shown(file), err)
		}
		ready = append(ready, out)
	}
	for _, out := range ready {
		if err := out.Commit(); err != nil {
			return err
		}
	}
	d.project.File = d.File
	return nil
}
