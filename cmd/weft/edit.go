package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"

	"github.com/spf13/cobra"
	"github.com/weft-engine/weft/cmd/internal/all"
	"github.com/weft-engine/weft/cmd/internal/rerun"
	"github.com/weft-engine/weft/core"
)

type editOptions struct {
	port           uint16
	window, noOpen bool
}

func (t *tool) editCommand() *cobra.Command {
	var o editOptions
	c := &cobra.Command{
		Use:   "edit [SCENE|DIR] [-- GAME FLAGS]",
		Short: "Open a scene in the editor",
		Long: "Build the game around SCENE, DIR or the working folder with the editor linked, and open that in a browser.\n" +
			"Where there is no game, edit with every package of the engine. A SCENE that is not there is made.\n" +
			"The address is printed on standard output. It runs until Ctrl+C, and unsaved work is offered again the next time.",
		Example: "  weft edit\n  weft edit levels/cave.scene.json\n  weft edit games/moths --window\n  weft edit --no-open --port 7000 -- --seed 7",
		Args: func(c *cobra.Command, args []string) error {
			own, games := splitAtDash(c, args)
			switch {
			case len(own) > 1:
				return errors.New("edit takes one scene or folder; the game's flags go after --")
			case len(own) == 1 && own[0] == "":
				return errors.New("the path is empty")
			case hasFlag(games, "scene", "assets"):
				return errors.New("give edit the scene or the folder itself, and not --scene or --assets")
			}
			return nil
		},
		RunE: func(c *cobra.Command, args []string) error {
			own, games := splitAtDash(c, args)
			return t.edit(append(slices.Clone(own), ".")[0], games, o)
		},
	}
	c.Flags().Uint16VarP(&o.port, "port", "p", 0, "listen on port `N`; 0 picks a free one")
	c.Flags().BoolVar(&o.window, "window", false, "show the game in its own window too, with sound")
	c.Flags().BoolVar(&o.noOpen, "no-open", false, "only print the address")
	c.SetFlagErrorFunc(func(_ *cobra.Command, err error) error {
		return fmt.Errorf("%w; the game's own flags go after --, as in: weft edit -- --seed 7", err)
	})
	return c
}

func (t *tool) edit(path string, flags []string, o editOptions) error {
	s, err := subjectAt(path)
	if err != nil {
		return err
	}
	run := rerun.Options{Edit: true, Working: t.working, Stdin: os.Stdin, Stderr: t.stderr}
	if s.game != nil {
		run.Dir, run.Name, run.Prepare = s.game.Dir, s.game.Name, t.linkIfStale(s.game)
	} else if run.Program, run.Args, err = player(o.window); err != nil {
		return err
	}
	if err := s.make(t.stderr); err != nil {
		return err
	}
	run.Args = append(run.Args, "--edit", fmt.Sprintf("--editor=127.0.0.1:%d", o.port), "--assets="+s.assets)
	if s.scene != "" {
		run.Args = append(run.Args, "--scene="+s.scene)
	}
	if !o.window {
		run.Args = append(run.Args, "--headless")
	}
	run.Args = append(run.Args, flags...)
	run.Stdout = &urlWatcher{out: t.stdout, found: func(url string) {
		if fmt.Fprintln(t.stderr, "weft: editing until Ctrl+C"); !o.noOpen {
			go t.browse(url)
		}
	}}
	err = t.untilExit(func(ctx context.Context) error { return rerun.Run(ctx, run) })
	if exit, ok := errors.AsType[*rerun.Exit](err); ok && exit.Status == 2 {
		return usageError{err}
	}
	return err
}

// playArgument, as its first, makes the tool a game with every package that it links.
const playArgument = "--be-the-player"

func playIfAsked() bool {
	if len(os.Args) < 2 || os.Args[1] != playArgument {
		return false
	}
	os.Args = slices.Delete(os.Args, 1, 2)
	core.Main(all.Packages()...)
	return true
}

// player returns a program that has every package, and its first arguments. The tool itself can open no window.
func player(window bool) (program string, args []string, err error) {
	if program, err = os.Executable(); err != nil || !window {
		return program, []string{playArgument}, err
	}
	for _, name := range []string{filepath.Join(filepath.Dir(program), "weft-player"), "weft-player"} {
		if program, err = exec.LookPath(name); err == nil {
			return program, nil, nil
		}
	}
	return "", nil, errors.New("outside a game, --window needs weft-player, beside this program or on the PATH")
}

// A urlWatcher passes a game's output on, and finds the first line that is the editor's address.
type urlWatcher struct {
	out   io.Writer
	found func(url string)
	line  []byte
}

// editorURL lets nothing through that an opener could take for a flag, a file or a command.
var editorURL = regexp.MustCompile(`(http://[0-9.]+:\d+/\?token=\w+)\r?\n$`)

func (w *urlWatcher) Write(data []byte) (int, error) {
	const kept = 256
	n, err := w.out.Write(data)
	for part := range bytes.Lines(data) {
		if w.found == nil {
			break
		}
		w.line = append(w.line[max(len(w.line)-kept, 0):], part...)
		if match := editorURL.FindSubmatch(w.line); match != nil {
			w.found(string(match[1]))
			w.found = nil
		}
	}
	return n, err
}

// browse opens an address in the user's browser. BROWSER can name the program.
func (t *tool) browse(url string) {
	words := []string{"xdg-open", url}
	switch {
	case os.Getenv("BROWSER") != "":
		words[0] = os.Getenv("BROWSER")
	case runtime.GOOS == "darwin":
		words[0] = "open"
	case runtime.GOOS == "windows":
		words = []string{"rundll32", "url.dll,FileProtocolHandler", url}
	}
	opener := exec.Command(words[0], words[1:]...)
	detach(opener)
	if err := opener.Run(); err != nil {
		fmt.Fprintf(t.stderr, "weft: no browser could be opened (%v); paste the address above into one\n", err)
	}
}
