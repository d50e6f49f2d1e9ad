package core

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// These are looked for, in any letter case, in the working folder, and then beside the program, when no flag says where the assets are.
const (
	assetFolder = "assets"
	assetPack   = "assets.pack"
)

// mount adds the files that the flags name to those that packages have mounted.
func (c *content) mount() error {
	a := c.app
	o := &a.options
	if o.watch == "true" || o.watch == "" && a.limit < 0 && !o.check {
		c.assets.Watch()
	}
	c.scene = o.scene
	var onDisk string
	if info, err := os.Stat(o.scene); err == nil && info.IsDir() {
		return fmt.Errorf("--scene: %s is a folder", o.scene)
	} else if err == nil && strings.EqualFold(filepath.Ext(o.scene), filepath.Ext(assetPack)) {
		return fmt.Errorf("--scene: %s is a pack; give it to --assets, and a path in it to --scene", o.scene)
	} else if err == nil {
		onDisk = realPath(filepath.Dir(o.scene))
	}
	root := o.assets
	if root == "" && onDisk != "" {
		root = rootAround(onDisk)
	} else if root == "" {
		root = defaultRoot()
	}
	if err := c.mountRoot(root); err != nil {
		return c.unfound(fmt.Errorf("--assets: %w", err))
	}
	if onDisk == "" || c.packHasScene(root) {
		return c.unfound(c.findScene())
	}
	// A link counts as the file that it leads to, so that the paths in that are found.
	if inside, err := filepath.Rel(realPath(root), realPath(o.scene)); err == nil && filepath.IsLocal(inside) {
		c.scene = filepath.ToSlash(inside)
		return nil
	}
	c.scene = filepath.Base(o.scene)
	return c.assets.MountFolder(onDisk, c.scene)
}

// packHasScene tells whether the root is a pack that has the scene's path. One that starts with "./" means the disk.
func (c *content) packHasScene(root string) bool {
	if info, err := os.Stat(root); err != nil || info.IsDir() || strings.HasPrefix(c.scene, ".") || !filepath.IsLocal(c.scene) {
		return false
	}
	_, err := c.library.Find(c.scene)
	return err == nil
}

// unfound explains an error about a flag that the user may not have typed.
func (c *content) unfound(err error) error {
	if err == nil || c.app.options.replay == "" {
		return err
	}
	return fmt.Errorf("%w; a replay takes --scene and --assets as they were recorded, so run it in the same folder, or give them again", err)
}

// findScene fails early, and in the words of the command line, on a scene that is neither a file nor an asset.
func (c *content) findScene() error {
	if c.scene == "" {
		return nil
	}
	if _, err := c.library.Find(c.scene); errors.Is(err, fs.ErrNotExist) && c.app.options.assets != "" {
		return fmt.Errorf("--scene: %w", err)
	} else if err != nil && (errors.Is(err, fs.ErrNotExist) || !filepath.IsLocal(c.scene)) {
		if _, near, ok := strings.Cut(err.Error(), "; did you mean "); ok {
			return fmt.Errorf("--scene: %s: there is no such file or asset; did you mean %s", c.scene, near)
		}
		return fmt.Errorf("--scene: %s: there is no such file or asset", c.scene)
	}
	return nil
}

func (c *content) mountRoot(root string) error {
	if root == "" {
		return nil
	}
	info, err := os.Stat(root)
	switch {
	case err != nil:
		return fmt.Errorf("%s: %w", root, errors.Unwrap(err))
	case info.IsDir():
		return c.assets.MountFolder(realPath(root), "")
	}
	return c.mountPack(root)
}

func realPath(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if followed, err := filepath.EvalSymlinks(path); err == nil {
		return followed
	}
	return path
}

// rootAround returns the nearest folder called "assets" that a folder lies in, or else that folder itself.
func rootAround(folder string) string {
	for above := folder; above != filepath.Dir(above); above = filepath.Dir(above) {
		if strings.EqualFold(filepath.Base(above), assetFolder) {
			return above
		}
	}
	return folder
}

func defaultRoot() string {
	folders := []string{"."}
	if program, err := os.Executable(); err == nil {
		folders = append(folders, filepath.Dir(program))
	}
	for _, folder := range folders {
		entries, _ := os.ReadDir(folder) // One that cannot be listed has none.
		for _, name := range []string{assetFolder, assetPack} {
			// Backwards, since small letters sort last, and win.
			for _, e := range slices.Backward(entries) {
				if !strings.EqualFold(e.Name(), name) {
					continue
				}
				if info, err := os.Stat(filepath.Join(folder, e.Name())); err == nil && info.IsDir() == (name == assetFolder) {
					return filepath.Join(folder, e.Name())
				}
			}
		}
	}
	return ""
}
