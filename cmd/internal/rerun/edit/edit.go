// Package edit is the part of "weft edit" that is built into the game. It links the editor, which the game need not list.
package edit

import (
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/editor"
)

// Main is [core.Main], with the editor.
func Main(packages ...core.Package) { core.Main(with(packages)...) }

// New is [core.New], with the editor.
func New(args []string, packages ...core.Package) (*core.App, error) {
	return core.New(args, with(packages)...)
}

func with(packages []core.Package) []core.Package {
	return append(packages[:len(packages):len(packages)], tools{})
}

// tools only needs its packages, so that those that the game does list keep their options.
type tools struct{}

func (tools) Info() core.Info {
	return core.Info{Name: "weft_edit", Needs: append(overlays(), editor.Package{})}
}

func (tools) Register(*core.Registrar) {}
