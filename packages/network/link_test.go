//go:build !js

package network_test

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/network"
	"github.com/weft-engine/weft/packages/network/internal/roomtest"
	"github.com/weft-engine/weft/phases"
)

// startup is a package that does something with the link in Startup.
type startup func(*network.Link)

func (startup) Info() core.Info {
	return core.Info{Name: "test", Needs: []core.Package{network.Package{}}}
}

func (s startup) Register(r *core.Registrar) {
	link := core.Needed[network.Link](r)
	r.System(phases.Startup, func() { s(link) })
}

type game struct {
	*core.App
	t    *testing.T
	link *network.Link
}

func newGame(t *testing.T, p core.Package, args ...string) game {
	t.Helper()
	app, err := core.New(args, p)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = app.Close() })
	return game{app, t, archetypes.Resource[network.Link](app.World())}
}

func (g game) until(isSo func(network.Link) bool) {
	g.t.Helper()
	roomtest.Await(g.t, "the link to change", func() bool {
		if err := errors.Join(g.Step(1), errors.Join(g.Errors()...)); err != nil {
			g.t.Fatal(err)
		}
		return isSo(*g.link)
	})
}

func (g game) call(command string, args any, want network.State) {
	g.t.Helper()
	if _, err := g.Call(command, args); err != nil {
		g.t.Fatal(err)
	}
	g.until(func(l network.Link) bool { return l.State == want })
}

func TestJoiningByFlags(t *testing.T) {
	a := room(t)
	a.Password = "sesame"
	server := roomtest.Join(t, a, network.Server)
	far, proxy := through(t, a, 1e6, 0)
	var early string
	g := newGame(t, startup(func(l *network.Link) {
		early = l.Room
		l.Use(network.Client)
	}), "--relay", far.Relay, "--room", "Test", "--password", "sesame")
	if g.link.Conn() == nil || g.link.Conn().Role() != network.Client || early != "TEST" {
		t.Fatalf("before the first tick the link is %+v, and in Startup its room was %q", *g.link, early)
	}
	g.until(func(l network.Link) bool { return l.State == network.Online && l.Ping >= 2 })
	proxy.Cut()
	g.until(func(l network.Link) bool { return l.State == network.Online && l.Reconnections == 1 })
	if n := testing.AllocsPerRun(20, func() { _ = g.Step(1) }); n != 0 && !racing {
		t.Errorf("a frame allocates %v times", n)
	}

	problem := errors.New("the versions differ")
	if err := g.link.Fail(problem); !errors.Is(err, problem) || g.link.Conn() != nil {
		t.Errorf("Fail returned %v", err)
	}
	g.until(func(l network.Link) bool { return l.State == network.Failed && l.Problem == "the versions differ" })
	roomtest.Expect(t, server, "joined 2", "away 2", "back 2", "left 2")
}

func TestJoiningFromAMenu(t *testing.T) {
	t.Parallel()
	a := room(t)
	g := newGame(t, network.Package{Relay: a.Relay})
	g.until(func(l network.Link) bool { return l.State == network.Offline && l.Conn() == nil })
	g.call("network.join", nil, network.Online)
	a.Room = g.link.Room
	friend := roomtest.Dial(t, a, network.Peer)
	roomtest.Expect(t, friend, "joined 1", "joined 2")

	g.call("network.join", map[string]any{"room": a.Room, "password": "wrong"}, network.Failed)
	if roomtest.Expect(t, friend, "left 1"); !strings.Contains(g.link.Problem, "password") {
		t.Errorf("the problem is %q", g.link.Problem)
	}
	if err := g.link.Fail(errors.New("shown")); err != nil {
		t.Errorf("a game with a menu is ended by %v", err)
	}
	g.call("network.join", map[string]any{"room": strings.ToLower(a.Room)}, network.Online)
	g.call("network.leave", nil, network.Offline)
	g.call("network.join", map[string]any{"room": a.Room}, network.Online)
	if err := g.Close(); err != nil || g.link.Problem != "" {
		t.Errorf("closing gave %v, with the problem %q", err, g.link.Problem)
	}
	heard := map[string]bool{}
	for range 4 {
		heard[roomtest.Describe(roomtest.Next(t, friend))] = true
	}
	if !heard["left 3"] || !heard["left 4"] {
		t.Errorf("the friend heard %v", heard)
	}
}

func TestHosting(t *testing.T) {
	t.Parallel()
	a := room(t)
	g := newGame(t, startup(func(l *network.Link) {
		l.Use(network.Server)
		l.Host(a.Relay)
		a.Room = l.Room
	}))
	g.until(func(l network.Link) bool { return l.State == network.Online })
	roomtest.Expect(t, roomtest.Dial(t, a, network.Client), "joined 1", "joined 2")
}

func TestBadFlagsStopTheStart(t *testing.T) {
	for want, args := range map[string][]string{
		"--room needs a relay":  {"--room", "a"},
		`--room: "é" is no`:     {"--room", "é"},
		"must start with ws://": {"--room", "a", "--relay", "udp://127.0.0.1:1"},
	} {
		if _, err := core.New(args, network.Package{}); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%v gave %v, want %q in it", args, err, want)
		}
	}
}

func TestAReplayStaysOfflineAndARecordingKeepsNoPassword(t *testing.T) {
	t.Parallel()
	file := filepath.Join(t.TempDir(), "game.replay")
	flags := []string{"--relay", room(t).Relay, "--room", "a", "--password", "sesame"}
	played := newGame(t, network.Package{}, append(flags, "--record", file)...)
	if err := errors.Join(played.Step(3), played.Close()); err != nil {
		t.Fatal(err)
	}
	data, _ := os.ReadFile(file)
	if contents, err := core.InspectRecording(data); err != nil || strings.Contains(fmt.Sprintf("%+v", contents), "sesame") {
		t.Errorf("the recording is %+v, %v", contents, err)
	}
	g := newGame(t, network.Package{}, append(flags, "--replay", file)...)
	g.link.Join(network.Address{Room: "b"})
	if err := g.Step(1); err != nil || g.link.Conn() != nil {
		t.Errorf("a replay has the link %+v, and %v", *g.link, err)
	}
}

func TestAGameLinksNoServerAndInABrowserNoHTTP(t *testing.T) {
	t.Parallel()
	for system, unwanted := range map[string]string{"GOOS=linux GOARCH=amd64": "github.com/weft-engine/weft/packages/network/relay", "GOOS=js GOARCH=wasm": "net/http"} {
		list := exec.Command("go", "list", "-deps", ".")
		list.Env = append(os.Environ(), strings.Fields(system)...)
		if out, err := list.Output(); err != nil || slices.Contains(strings.Fields(string(out)), unwanted) {
			t.Errorf("with %s, %s is linked, or %v", system, unwanted, err)
		}
	}
}
