// Package systemfonts shows the characters that a game's fonts lack in those that are installed on the player's machine,
// as for names and chat in scripts that the game does not ship.
//
// It changes only what is seen: a simulation that measures text still counts such a character as a box.
// The fonts are listed when a character is first missing, which holds up that frame. A browser has none to offer.
package systemfonts

import (
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/text"
)

// Package makes the system's fonts the [text.LastResort].
type Package struct {
	// Folders are searched, with their subfolders, in place of those in which the system keeps fonts.
	Folders []string
}

// Info names the package and what it stands on.
func (Package) Info() core.Info {
	return core.Info{Name: "systemfonts", Needs: []core.Package{text.Package{}}}
}

// Register reads no file.
func (p Package) Register(r *core.Registrar) {
	text.LastResort(r, (&finder{folders: p.Folders}).find)
}
