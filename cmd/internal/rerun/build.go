package rerun

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/weft-engine/weft/cmd/internal/gobuild"
)

//go:embed carry/*.go edit/*.go
var guest embed.FS

// A build is a program in a folder of its own: Windows cannot replace one that is running.
type build struct {
	dir, file string
	// carries is set if it has package carry.
	carries bool
	err     error
}

func (s *session) build(ctx context.Context, program gobuild.Program) (b build) {
	s.builds++
	b.dir = filepath.Join(s.scratch, strconv.Itoa(s.builds))
	// The name is that of the game's data folder, and of a window with no title.
	if b.file = filepath.Join(b.dir, "bin", s.Name); runtime.GOOS == "windows" {
		b.file += ".exe"
	}
	_, done := s.Working("building " + s.Name)
	defer done()
	if b.err = s.compile(ctx, program, &b); b.err != nil {
		_ = os.RemoveAll(b.dir) // It goes with the session otherwise.
	}
	return b
}

func (s *session) compile(ctx context.Context, program gobuild.Program, b *build) (err error) {
	if err := os.MkdirAll(filepath.Dir(b.file), 0o777); err != nil {
		return err
	}
	if s.builds > 1 && s.Prepare != nil {
		if err := s.Prepare(ctx, s.golang.Flags()); err != nil {
			return err
		}
	}
	if s.Edit {
		return s.compileWithEditor(ctx, program, b)
	}
	overlay, carrier := "", gobuild.Guest{Source: guest, Folder: "carry"}
	if s.Watch {
		if overlay, err = carrier.Overlay(program, b.dir); overlay == "" && err == nil && s.builds > 1 {
			// The call may have moved to a new package.
			if program, err = s.golang.List(ctx); err == nil {
				overlay, err = carrier.Overlay(program, b.dir)
			}
		}
		if err != nil {
			return err
		}
	}
	b.carries = overlay != ""
	return s.golang.Build(ctx, b.file, overlay)
}

func (s *session) compileWithEditor(ctx context.Context, program gobuild.Program, b *build) error {
	overlay, err := gobuild.Guest{Source: guest, Folder: "edit"}.Overlay(program, b.dir)
	if err != nil {
		return err
	} else if overlay == "" && !program.Links("packages/editor") {
		return errors.New("no code of this module calls core.Main, so the game must list editor.Package itself")
	}
	golang := s.golang
	if program.Links("packages/navigation") {
		golang.Tags = append(slices.Clone(golang.Tags), "weftpaths")
	}
	err = golang.Build(ctx, b.file, overlay)
	if err != nil && !program.Links("packages/editor") && slices.ContainsFunc([]string{"go.sum", "go.mod", "-mod=vendor"}, func(sign string) bool {
		return strings.Contains(err.Error(), sign)
	}) {
		return fmt.Errorf("%w\nThe module lacks something that the editor needs; `weft add editor` lists it, and fetches that", err)
	}
	return err
}
