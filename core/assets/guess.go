package assets

import (
	"fmt"
	"iter"
	"path"
	"slices"
	"strings"
)

// errUnnamed is for a handle from [Named], which is only a digest, and has no file.
var errUnnamed = missingError{"no asset has the path or name that was given to assets.Named; take the handle from Of.Handle to see which"}

// guess finds the path that such a handle was made from by trying the slips that people make, so that Named need
// remember nothing. Failing that, it lists what the handle could have been for.
func (s *store) guess(r ref) error {
	const mostTries, mostListed = 200_000, 8
	s.catalog.mutex.Lock()
	all := slices.Clone(s.catalog.all)
	s.catalog.mutex.Unlock()
	var paths []string
	tries := 0
	for _, f := range all {
		if s.kindFor(f.Path) != r.kind {
			continue
		}
		paths = append(paths, f.Path)
		for slip := range slipsOf(f.Path) {
			if tries++; tries > mostTries {
				break
			} else if keyOf(slip) == r.key {
				return missingError{fmt.Sprintf("there is no asset %q; did you mean %q?", slip, f.Path)}
			}
		}
	}
	known := "there is no such file"
	if len(paths) > mostListed {
		paths = append(paths[:mostListed], "and more")
	}
	if len(paths) > 0 {
		known = "the files are " + strings.Join(paths, ", ")
	}
	return missingError{fmt.Sprintf("%v (its kind is %s, and %s)", errUnnamed, r.kind.name, known)}
}

// slipsOf yields a path without its folders or its ending, from the folder above, and with each mistake of one character.
func slipsOf(name string) iter.Seq[string] {
	const typed = "abcdefghijklmnopqrstuvwxyz0123456789_-./ "
	return func(yield func(string) bool) {
		if !yield(path.Base(name)) || !yield("assets/"+name) || !yield(strings.TrimSuffix(name, path.Ext(name))) {
			return
		}
		for i := range len(name) + 1 {
			before, rest, after := name[:i], name[i:], name[min(i+1, len(name)):]
			if !yield(before+after) || after != "" && !yield(before+after[:1]+rest[:1]+after[1:]) {
				return
			}
			for j := range len(typed) {
				if !yield(before+typed[j:j+1]+rest) || !yield(before+typed[j:j+1]+after) {
					return
				}
			}
		}
	}
}
