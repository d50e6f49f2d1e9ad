package script

import (
	"errors"
	"fmt"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/weft-engine/weft/core"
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

// A Deputy is a component, or a command's arguments, that names other things to change or to call, as a tween does.
// A script can give only one whose reach lies within its own grants. The method takes a value, not a pointer, and for a
// component it is asked when that is spawned, or a field is set that is a list, a map or an asset.
type Deputy interface {
	// Reaches returns the registered names of what it would use. "*" stands for anything that is not privileged.
	// It may call commands that only read. The caller is nil while a timeline is loading, when no command can run.
	Reaches(c *core.Caller) []string
}

func (a allowance) coversAll() bool {
	return slices.Contains(a, "*") && !slices.ContainsFunc(a, func(entry string) bool { return strings.HasPrefix(entry, "-") })
}

// checkDeputy passes any value that is no [Deputy]. What is privileged is for the deputy's own package to refuse.
func (w *World) checkDeputy(v any) error {
	d, is := v.(Deputy)
	if !is || w.actor.program.allow.coversAll() {
		return nil
	}
	for _, name := range d.Reaches(&w.caller) {
		if name == "*" {
			return errors.New("it could change anything, and this script has not been granted every namespace")
		} else if err := w.actor.program.allow.check(name, false); err != nil {
			return err
		}
	}
	return nil
}

// checkPart is [World.checkDeputy] for one field of a component.
func (w *World) checkPart(f *Field, v reflect.Value) error {
	if _, is := f.owner.Default.(Deputy); !is {
		return nil
	}
	whole := reflect.New(f.owner.Type.Go).Elem()
	f.In(Datum{Value: whole}).Value.Set(v)
	return f.within(w.checkDeputy(whole.Interface()))
}
