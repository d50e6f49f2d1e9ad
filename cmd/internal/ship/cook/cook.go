// Package cook is the part of "weft build" that is built into a copy of the game, so that the game's own loaders check and
// cook its assets. It is compiled with the user's version of the engine, so it keeps to the public API.
package cook

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/assets/pack"
	"github.com/weft-engine/weft/core/atomicfile"
)

// Variable names the part of the environment that holds the path of an [Order], as JSON.
const Variable = "WEFT_COOK"

// An Order asks for a check of a folder or a pack, and then, unless Out is empty, for a pack.
type Order struct {
	Assets, Out string
	// Files holds the paths to pack, and for each whether it is left uncooked.
	Files map[string]bool
}

// Main carries out the order in place of [core.Main].
func Main(packages ...core.Package) {
	if err := Fill(os.Getenv(Variable), packages); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	os.Exit(0)
}

// New carries out the order in place of [core.New], and does not return.
func New(_ []string, packages ...core.Package) (*core.App, error) {
	Main(packages...)
	return nil, errors.ErrUnsupported
}

// Fill carries out the order in a file, and then removes that, to show that it has.
func Fill(file string, packages []core.Package) error {
	var order Order
	text, err := os.ReadFile(file)
	if err == nil {
		err = json.Unmarshal(text, &order)
	}
	if err != nil {
		return err
	}
	app, err := core.New([]string{"--check", "--assets", order.Assets}, packages...)
	if err != nil {
		return err
	}
	if err = app.Run(); err == nil && order.Out != "" {
		err = order.write(archetypes.Resource[assets.Library](app.World()))
	}
	if err := errors.Join(err, app.Close()); err != nil {
		return err
	}
	return os.Remove(file)
}

func (o Order) write(game *assets.Library) error {
	host, plain := assets.NewHost()
	defer host.Close()
	if err := host.MountFolder(o.Assets, ""); err != nil {
		return err
	}
	var files []assets.File
	for path := range o.Files {
		files = append(files, assets.File{Path: path})
	}
	return atomicfile.Write(o.Out, func(out io.Writer) error {
		return pack.Write(out, files, func(path string) (*assets.Examined, error) {
			if o.Files[path] {
				return plain.Examine(path)
			} else if _, err := plain.Find(path); err != nil {
				// Something needs it, and the game embeds it or makes it.
				return nil, nil
			}
			return game.Examine(path)
		})
	})
}
