package scene

import (
	"strings"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/assets"
)

// Compile is for the loader of a file that holds entities, such as a tile map. It reads text as a scene at that file's
// path, and returns its entities.
func (c Compiler) Compile(file *assets.Loading, text []byte) (*archetypes.Blueprint, error) {
	as := *file
	as.Data = text
	s, err := compile(&c.host.types, &as, false)
	if err != nil {
		return nil, err
	}
	return s.blueprint, nil
}

// Component is for such a loader too. It returns the component that files can hold under a name, in any letter case,
// or nil and no error if its package is not linked.
func (c Compiler) Component(name string) (*Type, error) { return c.host.types.find(name, false) }

// Wrap lets files of another kind be used as scenes; call it while a package registers. For such a file the function
// returns the text of a scene that shows it, and for any other nil. It runs as a loader does.
func (c Compiler) Wrap(wrap func(assets.Contents) []byte) { c.host.wraps = append(c.host.wraps, wrap) }

func (h *host) wrapped(file *assets.Loading) *assets.Loading {
	for i := 0; i < len(h.wraps) && !strings.HasSuffix(strings.ToLower(file.Path), ".scene.json"); i++ {
		if text := h.wraps[i](file.Contents); text != nil {
			as := *file
			as.Data = text
			return &as
		}
	}
	return file
}
