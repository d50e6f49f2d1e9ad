package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/weft-engine/weft/cmd/internal/project"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/assets/pack"
)

const mainScene = "main.scene.json"

var errNothingToRun = errors.New("there is nothing to run")

// flagsFor turns the player's arguments into the flags that every game takes.
func flagsFor(args []string) ([]string, error) {
	target, flags := split(args)
	if has(flags, "help") || has(flags, "h") {
		return flags, nil
	}
	root, chosen := valueOf(flags, "assets")
	if target != "" {
		info, err := os.Stat(target)
		isRoot := err == nil && (info.IsDir() || project.IsPack(target))
		switch {
		case isRoot && chosen:
			return nil, fmt.Errorf("%s and --assets both say where the assets are", target)
		case !isRoot && has(flags, "scene"):
			return nil, fmt.Errorf("%s is no folder or pack, and --scene names the scene already", target)
		case err != nil && !chosen && !project.IsScene(target):
			return nil, fmt.Errorf("%s: %w", target, errors.Unwrap(err))
		case !isRoot:
			return append([]string{"--scene=" + target}, flags...), nil
		}
		root = project.Assets(target)
		flags = append([]string{"--assets=" + root}, flags...)
	} else if !chosen {
		root = project.DefaultRoot()
	}
	if slices.ContainsFunc([]string{"scene", "replay", "check", "describe", "schedule", "scene-schema"}, func(name string) bool { return has(flags, name) }) {
		return flags, nil
	}
	scene, err := findMain(root)
	switch {
	case err == nil:
		return append([]string{"--scene=" + scene}, flags...), nil
	case len(args) == 0 && root == "":
		return nil, errNothingToRun
	case len(args) == 0 || target != "" && !has(flags, "load"):
		return nil, err
	}
	return flags, nil
}

// split takes out the first argument that is neither a flag nor the value of one, and joins each other value to its flag.
func split(args []string) (target string, flags []string) {
	for i := 0; i < len(args); i++ {
		switch arg := args[i]; {
		case arg == "--" && target == "" && i+1 < len(args):
			return args[i+1], append(flags, args[i+2:]...)
		case !strings.HasPrefix(arg, "-") && target == "":
			target = arg
		case strings.HasPrefix(arg, "-") && !strings.Contains(arg, "=") && i+1 < len(args) && !strings.HasPrefix(args[i+1], "--") && takesValue(arg):
			i++
			flags = append(flags, arg+"="+args[i])
		default:
			flags = append(flags, arg)
		}
	}
	return target, flags
}

// takesValue asks the engine, since any package can add a flag. An app that is only to describe itself starts nothing.
func takesValue(flag string) bool {
	if has([]string{flag}, "help") || has([]string{flag}, "h") {
		return false
	}
	app, err := core.New([]string{"--describe", flag}, packages()...)
	if err == nil {
		_ = app.Close()
	}
	return err != nil
}

// valueOf returns the last value of a flag, among those that split has been through.
func valueOf(flags []string, name string) (value string, given bool) {
	for _, flag := range flags {
		if key, text, _ := strings.Cut(flag, "="); key == "--"+name || key == "-"+name {
			value, given = text, true
		}
	}
	return value, given
}

func has(flags []string, name string) bool {
	_, given := valueOf(flags, name)
	return given
}

// findMain returns the value of --scene for the main scene of a folder or a pack.
func findMain(root string) (string, error) {
	host, library := assets.NewHost()
	defer host.Close()
	if info, err := os.Stat(root); err == nil && !info.IsDir() {
		p, err := pack.Open(root)
		if err != nil {
			return "", err
		}
		defer p.Close()
		library.Mount(p)
	} else if err := host.MountFolder(root, ""); err != nil {
		return "", err
	}
	if _, err := library.Find(mainScene); errors.Is(err, fs.ErrNotExist) {
		return "", fmt.Errorf("%s has no %s%s", root, mainScene, otherScenes(&library))
	}
	// To --scene, a file in the working folder comes before an asset, and a slash at the end makes it no file's name.
	if _, err := os.Stat(mainScene); err == nil {
		return mainScene + "/", nil
	}
	return mainScene, nil
}

func otherScenes(library *assets.Library) string {
	const most = 8
	files, _ := library.Files()
	var scenes []string
	for _, f := range files {
		if project.IsScene(f.Path) {
			scenes = append(scenes, f.Path)
		}
	}
	if len(scenes) == 0 {
		return ", nor any other scene"
	} else if len(scenes) > most {
		scenes = append(scenes[:most], fmt.Sprintf("and %d more", len(scenes)-most))
	}
	return "; pick one of these with --scene: " + strings.Join(scenes, ", ")
}
