package script

import (
	"fmt"
	"path"
	"slices"
	"strings"
)

// A Grant gives some scripts their namespaces. A package's namespace covers its commands, components, resources and events.
type Grant struct {
	// Files is a pattern for a script's path, in any letter case, as for path.Match. One that ends in "/" takes all
	// that is under that folder, and an empty one takes every script.
	Files string
	// Allow lists packages' names. "*" stands for all of every package that is not core.Privileged, and "-name" takes a
	// package away again. The namespaces world, flow and math are always there.
	Allow []string
}

func (g Grant) check() error {
	if _, err := path.Match(g.Files, ""); err != nil {
		return fmt.Errorf("the grant for %q: %w", g.Files, err)
	}
	return nil
}

func (g Grant) matches(file string) bool {
	pattern, file := strings.ToLower(g.Files), strings.ToLower(file)
	if pattern == "" || strings.HasSuffix(pattern, "/") {
		return strings.HasPrefix(file, pattern)
	}
	matched, _ := path.Match(pattern, file)
	return matched
}

// An allowance is a grant's list.
type allowance []string

func (w *World) allowanceFor(file string) allowance {
	if i := slices.IndexFunc(w.grants, func(g Grant) bool { return g.matches(file) }); i >= 0 {
		return w.grants[i].Allow
	}
	return append(allowance{"*"}, w.allowed...)
}

// check says why a script may not use something that is called "<package>.<name>".
func (a allowance) check(name string, privileged bool) error {
	owner, _, _ := strings.Cut(name, ".")
	allowed := false
	for _, entry := range a {
		if without, minus := strings.CutPrefix(entry, "-"); minus && without == owner {
			allowed = false
			break
		}
		allowed = allowed || entry == owner || entry == "*" && !privileged
	}
	switch {
	case allowed:
		return nil
	case privileged:
		return fmt.Errorf("%s reaches outside the game, and this script has not been granted %q; name it in script.Package's Grants, or in --script-allow", name, owner)
	}
	return fmt.Errorf("this script has not been granted the namespace %q, which %s is in", owner, name)
}
