package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"path/filepath"
	"strconv"
	"time"

	"github.com/spf13/cobra"
	"github.com/weft-engine/weft/cmd/internal/project"
	"github.com/weft-engine/weft/cmd/internal/serve"
	"github.com/weft-engine/weft/cmd/internal/ship"
	"github.com/weft-engine/weft/cmd/internal/web"
)

func (t *tool) serveCommand() *cobra.Command {
	var port uint16
	var raw patterns
	c := &cobra.Command{
		Use:   "serve [DIR]",
		Short: "Serve a game to a browser on this machine",
		Long: "Serve the web build in DIR, or the working folder, until Ctrl+C. In a game's folder, make a temporary build first.\n" +
			"The address is printed on standard output. Only this machine can reach it.",
		Example:           "  weft serve\n  weft serve build/web --port 0",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
		RunE:              func(_ *cobra.Command, args []string) error { return t.serve(args, port, raw) },
	}
	c.Flags().Uint16VarP(&port, "port", "p", 8080, "listen on port `N`; 0 picks a free one")
	c.Flags().StringArrayVar((*[]string)(&raw), "raw", nil, "as for weft build: do not cook the files that match `PATTERN`")
	return c
}

func (t *tool) serve(args []string, port uint16, raw patterns) (err error) {
	if err := raw.validate("--raw"); err != nil {
		return err
	}
	dir := filepath.Join(append([]string{""}, args...)...)
	var game *project.Project
	if project.Head(filepath.Join(dir, "index.html")) == nil || project.Head(filepath.Join(dir, web.Program)) == nil {
		if game, err = gameIn(args); err != nil {
			return fmt.Errorf("%w; nor is there a web build, with index.html and %s", err, web.Program)
		}
	}
	// A port that is taken shows before the wait for a build.
	listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(int(port))))
	if failure, ok := errors.AsType[*net.OpError](err); ok {
		return fmt.Errorf("cannot listen on port %d (%w); name another with --port, or give that 0", port, failure.Err)
	} else if err != nil {
		return err
	}
	defer listener.Close()
	if game != nil {
		if dir, err = t.scratch(); err != nil {
			return err
		}
		dir = filepath.Join(dir, "web")
		if _, err := t.ship(ship.Options{Project: game, Target: ship.Web, Out: dir}, raw); err != nil {
			return err
		}
	}
	// A later build replaces the folder, so it is found by its path even if it is the working one.
	if dir, err = filepath.Abs(dir); err != nil {
		return err
	}
	server := &http.Server{Handler: serve.Handler(dir), ReadHeaderTimeout: time.Minute}
	fmt.Fprintf(t.stdout, "http://%s/\n", listener.Addr())
	fmt.Fprintln(t.stderr, "weft: serving until Ctrl+C")
	return t.untilExit(func(ctx context.Context) error {
		context.AfterFunc(ctx, func() { _ = server.Close() })
		if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			return err
		}
		return nil
	})
}
