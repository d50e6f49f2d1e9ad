package project

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
)

// An Engine is the copy of Weft that a new module is to use: a folder, or else a version.
type Engine struct{ Dir, Version string }

func (e Engine) String() string {
	if e.Dir != "" {
		return "the engine in " + e.Dir
	}
	return EngineModule + "@" + e.Version
}

var (
	versionQuery = regexp.MustCompile(`^(latest|v\d[\w.+-]*|@[\w./+-]+)$`)
	engineLine   = regexp.MustCompile(`(?m)^module\s+"?` + regexp.QuoteMeta(EngineModule) + `"?\s*(//.*)?$`)
)

func isEngine(dir string) bool { return engineLine.Match(Head(filepath.Join(dir, "go.mod"))) }

// ChosenEngine reads a user's choice: a checkout's folder, a version such as v1.2.0 or latest, or @ and a branch or commit.
func ChosenEngine(choice string) (Engine, error) {
	if isEngine(choice) {
		return Engine{Dir: Real(choice)}, nil
	} else if versionQuery.MatchString(choice) {
		return Engine{Version: strings.TrimPrefix(choice, "@")}, nil
	}
	return Engine{}, fmt.Errorf("%s is neither a version, such as v1.2.0, nor a folder with the go.mod of %s", choice, EngineModule)
}

// OwnEngine finds the engine that this program was built from.
func OwnEngine() (Engine, error) {
	var main debug.Module
	if info, ok := debug.ReadBuildInfo(); ok {
		main = info.Main
	}
	_, source, _, _ := runtime.Caller(0)
	program, _ := os.Executable()
	here, _ := os.Getwd()
	return engineOf(main, filepath.Dir(source), here, filepath.Dir(program))
}

// engineOf takes the places in which a checkout may lie. Under -trimpath, that of the source is no absolute path.
func engineOf(main debug.Module, places ...string) (Engine, error) {
	// Only what came through the module cache has a sum. A checkout's build has a version too, which nobody else may know.
	if main.Replace == nil && main.Sum != "" {
		return Engine{Version: main.Version}, nil
	} else if main.Replace != nil {
		places = slices.Insert(places, 0, main.Replace.Path)
	}
	for _, place := range places {
		for ; filepath.IsAbs(place) && place != filepath.Dir(place); place = filepath.Dir(place) {
			if isEngine(place) {
				return Engine{Dir: place}, nil
			}
		}
	}
	if main.Replace == nil && strings.HasPrefix(main.Version, "v") && !strings.HasSuffix(main.Version, "+dirty") {
		return Engine{Version: main.Version}, nil
	}
	return Engine{}, errors.New("this weft was built in a checkout that it cannot find, having been built with -trimpath or moved; name its folder, or a version, with --engine")
}

type modFile struct {
	Module  struct{ Path string }
	Go      string
	Require []struct{ Path, Version string }
}

func (g Go) readModule(dir string) (mod modFile, err error) {
	out, err := g.alone().run(os.TempDir(), "mod", "edit", "-json", filepath.Join(dir, "go.mod"))
	if err != nil {
		return mod, err
	}
	return mod, json.Unmarshal(out, &mod)
}

// replace points a go.mod at a folder. It writes the line itself, since go mod edit splits a path at an @.
func (g Go) replace(file, module, dir string) error {
	if _, err := g.alone().run(filepath.Dir(file), "mod", "edit", "-dropreplace="+module, file); err != nil {
		return err
	}
	text, err := os.ReadFile(file)
	if err == nil {
		err = os.WriteFile(file, fmt.Appendf(text, "\nreplace %s => %q\n", module, filepath.ToSlash(dir)), 0o666)
	}
	if err == nil {
		_, err = g.alone().run(filepath.Dir(file), "mod", "edit", "-fmt", file)
	}
	return err
}

// InitModule writes go.mod and go.sum for the code in a folder, downloads what that imports, and writes the link file if
// there is a project file. It returns the engine with its exact version. After a failure the folder is of no use.
//
// The module starts with all of the engine's requirements and sums. So it can import any engine package with no further step,
// has the versions that the engine was tested with, and needs no network for what is in the module cache.
func (g Go) InitModule(dir, module string, e Engine) (Engine, error) {
	g = g.alone()
	if !importPath.MatchString(module) || strings.HasPrefix(module+"/", EngineModule+"/") {
		return e, fmt.Errorf("%q cannot be the module's path, which is like example.com/ann/rockets", module)
	} else if _, err := g.run(dir, "mod", "init", module); err != nil {
		return e, err
	}
	source, sums := e.Dir, ""
	if e.Dir == "" {
		var got struct{ Version, Dir, Sum, GoModSum, Error string }
		out, err := g.run(dir, "mod", "download", "-json", EngineModule+"@"+e.Version)
		if json.Unmarshal(out, &got) == nil && got.Error != "" {
			err = errors.New(got.Error)
		}
		if err != nil {
			return e, fmt.Errorf("cannot get %s; --engine takes another version, or a checkout's folder:%s", e, indented(err))
		}
		source, e.Version = got.Dir, got.Version
		sums = fmt.Sprintf("%s %s %s\n%[1]s %[2]s/go.mod %[4]s\n", EngineModule, got.Version, got.Sum, got.GoModSum)
	}
	engine, err := g.readModule(source)
	if err != nil {
		return e, err
	}
	text := fmt.Sprintf("module %s\n\ngo %s\n\nrequire %s %s\n\nrequire (\n", module, engine.Go, EngineModule, cmp.Or(e.Version, "v0.0.0"))
	for _, r := range engine.Require {
		text += fmt.Sprintf("\t%s %s // indirect\n", r.Path, r.Version)
	}
	engineSums, err := os.ReadFile(filepath.Join(source, "go.sum"))
	err = errors.Join(err, os.WriteFile(filepath.Join(dir, "go.mod"), []byte(text+")\n"), 0o666),
		os.WriteFile(filepath.Join(dir, "go.sum"), []byte(strings.Join(slices.Sorted(strings.Lines(string(engineSums)+sums)), "")), 0o666))
	if err == nil && e.Dir != "" {
		err = g.replace(filepath.Join(dir, "go.mod"), EngineModule, e.Dir)
	}
	if err == nil {
		err = g.linkNew(dir)
	}
	if err != nil {
		return e, err
	}
	if _, err := g.run(dir, "list", "-mod=mod", "-buildvcs=false", "-deps", "-test", "./..."); err != nil {
		return e, fmt.Errorf("cannot get the modules that %s needs:%s", e, indented(err))
	}
	return e, nil
}

// linkNew compiles nothing, so that a game can be made before there is a C compiler.
func (g Go) linkNew(dir string) error {
	if Head(filepath.Join(dir, FileName)) == nil {
		return nil
	}
	p, err := Open(dir)
	if err != nil {
		return err
	}
	d, err := p.Draft(g)
	if err != nil {
		return err
	}
	defer d.Close()
	if err := d.prepare(); err != nil {
		return err
	}
	return d.copyOut()
}
