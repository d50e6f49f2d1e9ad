package ship

import (
	"bytes"
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/weft-engine/weft/cmd/internal/gobuild"
	"github.com/weft-engine/weft/cmd/internal/project"
	"github.com/weft-engine/weft/cmd/internal/ship/cook"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/assets/pack"
)

//go:embed cook/*.go
var guest embed.FS

// assets returns the paths to pack: none if the program embeds them all.
func (j *job) assets() (paths []string, err error) {
	root := j.Project.Assets
	if root == "" {
		return nil, nil
	}
	host, library := assets.NewHost()
	defer host.Close()
	if err := host.MountFolder(project.Real(root), ""); err != nil {
		return nil, err
	}
	files, err := library.Files()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", project.Shown(root), err)
	}
	embedded, needed := map[string]bool{}, false
	for _, p := range j.program {
		for _, name := range p.EmbedFiles {
			embedded[filepath.Join(p.Dir, name)] = true
		}
	}
	for _, f := range files {
		if name := filepath.Join(root, f.Path); !pack.Is(project.Head(name)) {
			paths, needed = append(paths, f.Path), needed || !embedded[name]
		}
	}
	if !needed {
		return nil, nil
	}
	return paths, nil
}

// addPack builds the game once more, for this machine and with package cook, and has that write the pack and try it.
func (j *job) addPack(ctx context.Context, paths []string) error {
	log, done := j.Working(fmt.Sprintf("packing %d assets", len(paths)))
	defer done()
	program, err := j.host.List(ctx)
	if err != nil {
		return err
	}
	overlay, err := gobuild.Guest{Source: guest, Folder: "cook"}.Overlay(program, j.scratch)
	if err != nil {
		return err
	} else if overlay == "" {
		return errors.New("the game's loaders cannot be reached to pack its assets, since no code of this module calls core.Main")
	}
	cooker := filepath.Join(j.scratch, "cook.exe")
	if err := j.host.Build(ctx, cooker, overlay); err != nil {
		return fmt.Errorf("%s does not build for this machine, where it must run to pack its assets:\n%w", j.Project.Name, err)
	}
	order := cook.Order{Assets: project.Real(j.Project.Assets), Out: filepath.Join(j.stage, project.Pack), Files: map[string]bool{}}
	for _, path := range paths {
		order.Files[path] = j.Raw != nil && j.Raw(path)
	}
	if err := j.cook(ctx, cooker, order, log); err != nil {
		return fmt.Errorf("%s cannot be packed: %w", project.Shown(j.Project.Assets), err)
	}
	// The warnings would be the same again.
	var said bytes.Buffer
	if err := j.cook(ctx, cooker, cook.Order{Assets: order.Out}, &said); err != nil {
		return fmt.Errorf("the game loads its assets, but not once they are cooked; keep some as they are with --raw PATTERN: %w\n%s", err, bytes.TrimSpace(said.Bytes()))
	}
	return nil
}

func (j *job) cook(ctx context.Context, cooker string, order cook.Order, log io.Writer) error {
	file := filepath.Join(j.scratch, "order.json")
	text, _ := json.Marshal(order) // Plain data cannot fail.
	if err := os.WriteFile(file, text, 0o666); err != nil {
		return err
	}
	cmd := exec.CommandContext(ctx, cooker)
	cmd.Dir, cmd.Stderr, cmd.WaitDelay = j.Project.Dir, log, time.Second
	// The game's logs and settings must not land in the player's data folder.
	cmd.Env = append(cmd.Environ(), cook.Variable+"="+file, "XDG_DATA_HOME="+j.scratch, "HOME="+j.scratch, "AppData="+j.scratch)
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("the game's check ended with %w", err)
	} else if _, err := os.Stat(file); err == nil {
		return errors.New("the game ended without calling core.Main")
	}
	return nil
}
