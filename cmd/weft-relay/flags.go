package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"log/slog"
	"math"
	"net/netip"
	"strconv"
	"strings"

	"github.com/weft-engine/weft/packages/network/relay"
)

const usage = `weft-relay keeps rooms for games that play together, and passes on their messages.
It serves /rooms/CODE by WebSocket, /healthz and /metrics.

Flags:
`

type config struct {
	listen, certFile, keyFile string
	options                   relay.Options
}

func parse(args []string, help, log io.Writer) (config, error) {
	c := config{options: relay.Defaults()}
	o := &c.options
	flags := flag.NewFlagSet("weft-relay", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.StringVar(&c.listen, "listen", "127.0.0.1:7700", "listen on `ADDR`; port 0 picks one, and :7700 lets other machines in")
	flags.StringVar(&c.certFile, "tls-cert", "", "serve wss:// with the certificates in this PEM `FILE`")
	flags.StringVar(&c.keyFile, "tls-key", "", "the PEM `FILE` with the certificate's key")
	flags.Func("origins", "let only the web pages in this `LIST` connect, such as game.example.com,*.example.org", eachOf(func(origin string) error {
		o.Origins = append(o.Origins, origin)
		return nil
	}))
	flags.Func("trust-proxy", "believe X-Forwarded-For from the addresses in this `LIST`, such as 127.0.0.1,10.0.0.0/8", eachOf(func(text string) error {
		proxy, err := parseNetwork(text)
		o.Proxies = append(o.Proxies, proxy)
		return err
	}))
	flags.DurationVar(&o.Grace, "grace", o.Grace, "keep the place of a member that is cut off for this `TIME`")
	flags.DurationVar(&o.HelloWait, "hello-wait", o.HelloWait, "close a connection that has said nothing in this `TIME`")
	flags.Var(count{&o.Connections}, "max-connections", "allow `N` connections")
	flags.Var(count{&o.Rooms}, "max-rooms", "allow `N` rooms")
	flags.Var(count{&o.AddressConnections}, "max-address-connections", "allow `N` connections from one address")
	flags.Var(count{&o.AddressRooms}, "max-address-rooms", "allow `N` rooms made from one address")
	flags.Var(count{&o.Peers}, "max-peers", "allow `N` members in a room of peers")
	flags.Var(count{&o.Clients}, "max-clients", "allow `N` clients in a server's room")
	flags.Var(count{&o.MessageRate}, "message-rate", "slow a peer or client that sends over `N` messages a second")
	flags.Var(size{&o.ByteRate}, "byte-rate", "slow a peer or client that sends over `SIZE` a second")
	flags.Var(size{&o.Backlog}, "max-backlog", "drop a member that has over `SIZE` waiting for it")
	flags.Var(size{&o.Memory}, "max-memory", "drop the members furthest behind when over `SIZE` is waiting in all")
	verbose := flags.Bool("verbose", false, "log every connection, and not only denials and drops")
	asJSON := flags.Bool("log-json", false, "log in JSON, and not as key=value")

	err := flags.Parse(args)
	switch {
	case errors.Is(err, flag.ErrHelp):
		printHelp(flags, help)
	case err != nil:
	case flags.NArg() > 0:
		err = fmt.Errorf("%q is no flag", flags.Arg(0))
	case c.listen == "":
		// To Go that would mean every interface, which an unset variable in a script must not open.
		err = errors.New("--listen needs an address, such as 127.0.0.1:7700")
	case (c.certFile == "") != (c.keyFile == ""):
		err = errors.New("--tls-cert and --tls-key go together")
	case o.Grace <= 0 || o.HelloWait <= 0:
		err = errors.New("--grace and --hello-wait must be more than 0")
	}

	detail := &slog.HandlerOptions{}
	if *verbose {
		detail.Level = slog.LevelDebug
	}
	if o.Log = slog.New(slog.NewTextHandler(log, detail)); *asJSON {
		o.Log = slog.New(slog.NewJSONHandler(log, detail))
	}
	return c, err
}

func printHelp(flags *flag.FlagSet, out io.Writer) {
	fmt.Fprint(out, usage)
	flags.VisitAll(func(f *flag.Flag) {
		value, text := flag.UnquoteUsage(f)
		if value != "" && f.DefValue != "" {
			text += " (default " + f.DefValue + ")"
		}
		fmt.Fprintf(out, "  %-29s %s\n", "--"+f.Name+" "+value, text)
	})
}

// eachOf reads a list with commas.
func eachOf(add func(string) error) func(string) error {
	return func(list string) error {
		for item := range strings.SplitSeq(list, ",") {
			if err := add(strings.TrimSpace(item)); err != nil {
				return err
			}
		}
		return nil
	}
}

func parseNetwork(text string) (netip.Prefix, error) {
	if one, err := netip.ParseAddr(text); err == nil {
		return one.Unmap().Prefix(one.Unmap().BitLen())
	}
	network, err := netip.ParsePrefix(text)
	if err != nil {
		return network, fmt.Errorf("%q is no IP address, nor a network such as 10.0.0.0/8", text)
	}
	return network, nil
}

// A count is a limit. Zero is refused, since some would expect it to mean none, and others no limit.
type count struct{ value *int }

func (c count) String() string { return strconv.Itoa(*c.value) }

func (c count) Set(text string) error {
	n, err := strconv.ParseInt(text, 10, 32)
	if err != nil || n < 1 {
		return errors.New("it must be a whole number from 1 to 2147483647")
	}
	*c.value = int(n)
	return nil
}

// A size is a number of bytes, with or without a unit.
type size struct{ value *int }

func (s size) String() string { return fmt.Sprint(*s.value>>20, "MiB") }

func (s size) Set(text string) error {
	unit := 1
	for i, suffix := range []string{"KiB", "MiB", "GiB"} {
		if number, has := strings.CutSuffix(text, suffix); has {
			text, unit = number, 1<<(10*(i+1))
			break
		}
	}
	n, err := strconv.Atoi(strings.TrimSpace(text))
	if err != nil || n < 1 || n > math.MaxInt/unit {
		return errors.New("it must be a size such as 65536, 512KiB, 8MiB or 2GiB")
	}
	*s.value = n * unit
	return nil
}
