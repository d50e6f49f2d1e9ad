package project

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// find describes a listed package, and fetches its module if go.mod has none for it.
func (d *Draft) find(name string, known []goPackage) (goPackage, error) {
	if offer, ours := Offered(name); ours {
		name = offer.Path
	}
	for _, p := range known {
		if p.ImportPath == name && p.Error == nil {
			return p, nil
		}
	}
	flags, err := d.view(false)
	if err != nil {
		return goPackage{}, err
	}
	host, _, _ := strings.Cut(name, "/")
	look := func() (goPackage, error) {
		found, err := d.g.list(d.project.Dir, append(readOnly(flags), "-find", name)...)
		if err != nil {
			return goPackage{}, d.asOriginal(err)
		} else if found[0].Error != nil && len(found[0].GoFiles) == 0 {
			return found[0], errors.New(found[0].Error.Err)
		}
		return found[0], nil
	}
	p, err := look()
	switch {
	case err == nil:
		return p, nil
	case p.Error != nil && (!strings.Contains(host, ".") || strings.HasPrefix(name, EngineModule+"/") && !isOffered(name)):
		return p, unknownPackage(name)
	case isFolder(name) || isOffered(name):
		return p, fmt.Errorf("cannot load %s:%s", name, indented(err))
	}
	if err = d.onCopy("get", name); err == nil {
		p, err = look()
	}
	if err != nil {
		return p, fmt.Errorf("cannot get %s:%s", name, indented(err))
	}
	return p, nil
}

func isOffered(name string) bool {
	_, ok := Offered(name)
	return ok
}

// readOnly keeps a look from fetching: the engine would be upgraded in search of a package that it lacks.
func readOnly(flags []string) []string {
	flags = slices.Clone(flags)
	if i := slices.Index(flags, "-mod=mod"); i >= 0 {
		flags[i] = "-mod=readonly"
	}
	return flags
}

// source writes the link file's text.
func (d *Draft) source() ([]byte, error) {
	flags, err := d.view(false)
	if err != nil {
		return nil, err
	}
	// This brings go.mod up to date after an edit. The engine's packages are then found in one go.
	known, err := d.g.list(d.project.Dir, append(flags, "-find", EngineModule+"/core")...)
	flags = append(readOnly(flags), "-find", EngineModule+"/core")
	for _, e := range d.File.Packages {
		if offer, ours := Offered(e.Package); ours {
			flags = append(flags, offer.Path)
		}
	}
	if err == nil {
		known, err = d.g.list(d.project.Dir, flags...)
	}
	if err != nil {
		return nil, fmt.Errorf("the game's module does not load:%s", indented(d.asOriginal(err)))
	}
	var declarations []declaration
	for _, e := range d.File.Packages {
		var found declaration
		p, err := d.find(e.Package, known)
		if err == nil {
			found, err = declared(p)
		}
		if twin := slices.IndexFunc(declarations, func(other declaration) bool { return other.path == found.path }); err == nil && twin >= 0 {
			err = fmt.Errorf("%s is listed already, as %s", e.Package, d.File.Packages[twin].Package)
		}
		if err != nil && d.project.File.Index(e.Package) >= 0 {
			return nil, e.at.Errorf("%w", err)
		} else if err != nil {
			return nil, err
		}
		declarations = append(declarations, found)
	}
	return generate(d.File, declarations, topNames(d.project.Dir))
}
