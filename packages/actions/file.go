package actions

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/settings"
)

const (
	defaultFile  = "controls.actions.json"
	fileVersion  = 1
	maxFileBytes = 1 << 20
)

// declared is a *.actions.json file.
type declared struct {
	Version  int
	Contexts []Context
}

// declarations keeps the catalog up to date with the file.
type declarations struct {
	controls *controls
	path     string
	format   *schema.Type
	library  *assets.Library
	settings *settings.File
	handle   assets.Handle[declared]
	current  *declared
}

func (d *declarations) register(r *core.Registrar) {
	d.library, d.settings = core.Needed[assets.Library](r), core.Needed[settings.File](r)
	r.Describe(reflect.TypeFor[declared](), func(t *schema.Type) { d.format = t })
}

func (d *declarations) load(from *assets.Loading) (*declared, error) {
	if len(from.Data) > maxFileBytes {
		return nil, fmt.Errorf("it is larger than %d MiB", maxFileBytes>>20)
	}
	root, err := from.Parse()
	if err != nil {
		return nil, err
	}
	var file declared
	if version := root.Member("version"); version.Text() != "" && version.Text() != "1" && version.Text() != "1.0" {
		return nil, version.Errorf("the version is %s, and this program reads %d", version.Text(), fileVersion)
	}
	if err := d.format.Read(reflect.ValueOf(&file).Elem(), root, nil); err != nil {
		return nil, err
	}
	// The file alone first, so that a mistake is placed by its own numbering.
	if _, err := newCatalog(file.Contexts); err != nil {
		at := root
		if mistake, ok := errors.AsType[*schema.FieldError](err); ok {
			at, _ = schema.Locate(root, mistake.Path)
		}
		return nil, at.Errorf("%w", err)
	}
	if _, err := d.merged(&file); err != nil {
		return nil, fmt.Errorf("with the contexts that the game declares: %w", errors.Unwrap(err))
	}
	return &file, nil
}

func (d *declarations) merged(file *declared) (*catalog, error) {
	return newCatalog(slices.Concat(d.controls.declared, file.Contexts))
}

func (d *declarations) open(files *assets.Of[declared]) {
	path := cmp.Or(d.path, defaultFile)
	if _, err := d.library.Find(path); err == nil || d.path != "" {
		d.handle = files.Handle(path)
		d.reload(files)
	}
	d.controls.checkSaved(d.settings.Path)
}

func (d *declarations) reload(files *assets.Of[declared]) {
	if d.handle == 0 {
		return
	}
	file := files.Get(d.handle)
	if file == nil || file == d.current {
		return
	}
	catalog, _ := d.merged(file) // Loading has checked it.
	for name, a := range catalog.actions {
		if old := d.controls.catalog.actions[name]; old != nil {
			a.players = old.players
		}
	}
	d.current, d.controls.catalog = file, catalog
}

func inspect(_ *assets.Loading, file *declared) (any, error) {
	facts := map[string]map[string][]string{}
	for _, context := range file.Contexts {
		facts[context.Name] = map[string][]string{}
		for _, a := range context.Actions {
			buttons := []string{}
			for _, b := range a.Buttons {
				buttons = append(buttons, b.String())
			}
			facts[context.Name][a.Name] = buttons
		}
	}
	return map[string]any{"contexts": facts}, nil
}
