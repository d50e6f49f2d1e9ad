// Command weft-relay runs the server through which games play together. docs/relay.md describes it.
package main

import (
	"context"
	"crypto/tls"
	"errors"
	"flag"
	"fmt"
	"io"
	"net"
	"os"
	"os/signal"
	"syscall"

	"github.com/weft-engine/weft/packages/network/relay"
)

func main() {
	c, err := parse(os.Args[1:], os.Stdout, os.Stderr)
	if errors.Is(err, flag.ErrHelp) {
		return
	} else if err != nil {
		fmt.Fprintf(os.Stderr, "weft-relay: %v\nweft-relay --help lists the flags.\n", err)
		os.Exit(2)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// A second signal ends the process at once.
	context.AfterFunc(ctx, stop)
	if err := run(ctx, c, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "weft-relay:", err)
		os.Exit(1)
	}
}

// run serves until ctx ends, and then shuts down.
func run(ctx context.Context, c config, out io.Writer) error {
	server, err := relay.New(c.options)
	if err != nil {
		return err
	}
	listener, url, err := listen(c)
	if err != nil {
		return err
	}
	fmt.Fprintln(out, "weft-relay is listening on", url)
	ended := make(chan error, 1)
	go func() { ended <- server.Serve(listener) }()
	select {
	case err = <-ended:
	case <-ctx.Done():
	}
	c.options.Log.Info("shutting down")
	// Shutdown bounds its own wait.
	return errors.Join(err, server.Shutdown(context.Background()))
}

func listen(c config) (listener net.Listener, url string, err error) {
	var secure *certificate
	if c.certFile != "" {
		if secure, err = loadCertificate(c.certFile, c.keyFile, c.options.Log); err != nil {
			return nil, "", err
		}
	}
	if listener, err = net.Listen("tcp", c.listen); err != nil {
		return nil, "", fmt.Errorf("--listen: %w", err)
	}
	if secure == nil {
		return listener, "ws://" + listener.Addr().String(), nil
	}
	return tls.NewListener(listener, &tls.Config{GetCertificate: secure.get}), "wss://" + listener.Addr().String(), nil
}
