// Package editor serves a web page in which a running game can be seen, changed, undone and rewound, and a JSON API with
// the same abilities. It does nothing without the flag --editor.
//
// It knows types and commands only through the registry, so any package appears in it with no code for that.
// docs/editor.md describes the page, and docs/editor-api.md the API.
package editor

import (
	"errors"
	"fmt"
	"os"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/editor/internal/page"
	"github.com/weft-engine/weft/packages/editor/internal/server"
	"github.com/weft-engine/weft/packages/editor/internal/session"
	"github.com/weft-engine/weft/packages/profiler"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/input"
)

// Package adds the editor.
type Package struct {
	// Ready, if there is one, is given the page's URL, which is then not printed.
	Ready func(url string)
}

// Info names the package and what it stands on.
func (Package) Info() core.Info {
	return core.Info{Name: "editor", Needs: []core.Package{render.Package{}, input.Package{}, profiler.Package{}}}
}

// Register adds the flags --editor, --edit and --editor-public. It adds no system.
func (p Package) Register(r *core.Registrar) {
	flags := r.PresentationFlags()
	address := flags.String("editor", "", "serve the editor at `HOST:PORT`, such as 127.0.0.1:0, where 0 picks a port")
	stopped := flags.Bool("edit", false, "with --editor, start by editing the scene, and not by playing it")
	public := flags.Bool("editor-public", false, "let --editor listen beyond this machine, unencrypted")

	s := session.New(r)
	var listening *server.Server
	r.Monitor().OnStart(func(start core.Start) (err error) {
		switch {
		case *address == "" && (*stopped || *public):
			return errors.New("--edit and --editor-public need --editor, as in --editor 127.0.0.1:0")
		case *address == "":
			return nil
		case start.Files["record"] != "" || start.Files["replay"] != "":
			return errors.New("--editor cannot go with --record or --replay, since a recording does not hold what an editor does")
		}
		if listening, err = server.Listen(*address, *public, page.Files(), s); err != nil {
			return fmt.Errorf("--editor: %w", err)
		}
		s.Begin(*stopped, func() {
			if p.Ready != nil {
				p.Ready(listening.URL())
			} else {
				_, _ = fmt.Fprintln(os.Stdout, listening.URL()) // With nowhere to print, the game still runs.
			}
		})
		return nil
	})
	r.Monitor().OnEnd(func() error {
		if listening == nil {
			return nil
		}
		return errors.Join(s.End(), listening.Close())
	})
}
