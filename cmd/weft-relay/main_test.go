//go:build unix

package main

import (
	"bufio"
	"bytes"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/weft-engine/weft/packages/network"
)

// TestMain lets the tests run their own binary as the command.
func TestMain(m *testing.M) {
	if os.Getenv("WEFT_TEST_RELAY") != "" {
		main()
		return
	}
	os.Exit(m.Run())
}

func command(args ...string) *exec.Cmd {
	c := exec.Command(os.Args[0], args...)
	c.Env = append(os.Environ(), "WEFT_TEST_RELAY=1")
	return c
}

type process struct {
	*exec.Cmd
	url, host string
	log       bytes.Buffer
}

func start(t *testing.T, args ...string) *process {
	t.Helper()
	p := &process{Cmd: command(append([]string{"--listen", "127.0.0.1:0"}, args...)...)}
	p.Stderr = &p.log
	out, err := p.StdoutPipe()
	must(t, err)
	must(t, p.Start())
	t.Cleanup(func() { _, _ = p.Process.Kill(), p.Wait() })
	line, err := bufio.NewReader(out).ReadString('\n')
	must(t, err)
	p.url = strings.TrimSpace(strings.TrimPrefix(line, "weft-relay is listening on "))
	_, p.host, _ = strings.Cut(p.url, "://")
	return p
}

// stop expects a clean exit.
func (p *process) stop(t *testing.T, signal os.Signal) {
	t.Helper()
	must(t, p.Process.Signal(signal))
	must(t, p.Wait())
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func await(t *testing.T, what string, isSo func() bool) {
	t.Helper()
	for start := time.Now(); !isSo(); time.Sleep(5 * time.Millisecond) {
		if time.Since(start) > 30*time.Second {
			t.Fatalf("waited in vain for %s", what)
		}
	}
}

// missing skips a test for want of a program, except in CI.
func missing(t *testing.T, what string) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatalf("%s is missing: run ./task setup", what)
	}
	t.Skipf("%s is missing: run ./task setup", what)
}

// join returns a peer that has joined, or failed.
func join(t *testing.T, relay, room string) *network.Conn {
	t.Helper()
	c := network.Dial(network.Address{Relay: relay, Room: room}, network.Peer)
	t.Cleanup(c.Close)
	for c.State() == network.Connecting {
		c.Wait(time.Second)
	}
	return c
}

func hear(t *testing.T, c *network.Conn, text string) {
	t.Helper()
	await(t, text, func() bool {
		m, ok := c.Receive()
		for ok && string(m.Data) != text {
			m, ok = c.Receive()
		}
		must(t, c.Err())
		return ok
	})
}

// get returns 0 for a server that is not there.
func get(host, path string) (status int, body string) {
	response, err := http.Get("http://" + host + path)
	if err != nil {
		return 0, ""
	}
	defer response.Body.Close()
	text, _ := io.ReadAll(response.Body)
	return response.StatusCode, string(text)
}

func TestASignalEndsItCleanly(t *testing.T) {
	for _, signal := range []os.Signal{syscall.SIGTERM, syscall.SIGINT} {
		p := start(t, "--verbose", "--log-json")
		if status, body := get(p.host, "/healthz"); status != 200 || body != "ok\n" {
			t.Errorf("/healthz gives %d %q", status, body)
		}
		c := join(t, p.url, "abc")
		p.stop(t, signal)
		await(t, "the game to be told", func() bool { return c.Err() != nil })
		if c.Err().Error() != "the relay is shutting down" {
			t.Errorf("the game was told %q", c.Err())
		}
		var last struct{ Msg, Room, Reason string }
		for line := range strings.Lines(p.log.String()) {
			must(t, json.Unmarshal([]byte(line), &last))
		}
		if fmt.Sprint(last) != "{disconnected ABC shutdown}" {
			t.Errorf("the log is:\n%s", &p.log)
		}
	}
}

func TestMistakesAreNamed(t *testing.T) {
	taken := start(t)
	for args, want := range map[string]string{
		"--listen " + taken.host:                "address already in use",
		"--listen nonsense":                     "--listen: ",
		"--listen=":                             "--listen needs an address",
		"7700":                                  `"7700" is no flag`,
		"--tls-key k.pem":                       "go together",
		"--tls-cert none.pem --tls-key k.pem":   "none.pem: no such file",
		"--tls-cert main.go --tls-key flags.go": "main.go and flags.go: ",
		"--trust-proxy 127.0.0.1,proxy":         `"proxy" is no IP address`,
		"--origins=":                            "is no origin",
		"--max-rooms 0":                         "from 1 to",
		"--max-memory 99999999999999GiB":        "a size such as",
		"--max-backlog 1KiB":                    "is 1024, and must be at least 262144",
		"--grace 0s":                            "more than 0",
	} {
		if out, err := command(strings.Fields(args)...).CombinedOutput(); err == nil || !strings.Contains(string(out), want) {
			t.Errorf("%s gave %v and %q, want %q in it", args, err, out, want)
		}
	}
}

func TestTheDefaultIsLoopbackAndTheManualHasEveryFlag(t *testing.T) {
	if c, err := parse(nil, nil, nil); err != nil || c.listen != "127.0.0.1:7700" {
		t.Errorf("it listens on %q, with %v", c.listen, err)
	}
	help, err := command("--help").Output()
	must(t, err)
	manual, err := os.ReadFile("../../docs/relay.md")
	must(t, err)
	for _, line := range strings.Split(string(help), "\n  ")[1:] {
		if flag := strings.Fields(line)[0]; !bytes.Contains(manual, []byte("`"+flag)) {
			t.Errorf("the manual lacks %s", flag)
		}
	}
}

func TestPrometheusReadsTheMetrics(t *testing.T) {
	t.Parallel()
	// Debian's module is for Debian's Python.
	const python = "/usr/bin/python3"
	const script = `
import json, sys
from prometheus_client.parser import text_string_to_metric_families as parse
print(json.dumps({s.name + "".join(" " + v for v in s.labels.values()): [f.type, s.value] for f in parse(sys.stdin.read()) for s in f.samples}))`
	p := start(t)
	stays, goes := join(t, p.url, "a"), join(t, p.url, "a")
	goes.Send(network.Everyone, []byte("12345"))
	goes.Close()
	hear(t, stays, "12345")
	_, page := get(p.host, "/metrics")

	parser := exec.Command(python, "-c", script)
	parser.Stdin = strings.NewReader(page)
	out, err := parser.CombinedOutput()
	if err != nil && (len(out) == 0 || bytes.Contains(out, []byte("ModuleNotFoundError"))) {
		missing(t, "python3-prometheus-client")
	}
	var samples map[string][]any
	if json.Unmarshal(out, &samples) != nil {
		t.Fatalf("%s\nfrom\n%s", out, page)
	}
	for name, want := range map[string]string{
		"rooms": "[gauge 1]", "members": "[gauge 1]", "joins_total": "[counter 2]", "received_messages_total": "[counter 2]",
		"received_bytes_total": "[counter 11]", "departures_total done": "[counter 1]", "refusals_total denied": "[counter 0]",
	} {
		if got := fmt.Sprint(samples["weft_relay_"+name]); got != want {
			t.Errorf("%s is %s, want %s", name, got, want)
		}
	}
	manual, err := os.ReadFile("../../docs/relay.md")
	must(t, err)
	for name := range samples {
		if name = strings.TrimPrefix(strings.Fields(name)[0], "weft_relay_"); !bytes.Contains(manual, []byte("`"+name)) {
			t.Errorf("the manual lacks %s", name)
		}
	}
}

// certify writes a new self-signed certificate for loopback, and its key.
func certify(t *testing.T, certFile, keyFile string) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	must(t, err)
	form := &x509.Certificate{NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}}
	cert, err := x509.CreateCertificate(rand.Reader, form, form, &key.PublicKey, key)
	must(t, err)
	secret, err := x509.MarshalPKCS8PrivateKey(key)
	must(t, err)
	must(t, os.WriteFile(certFile, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: cert}), 0o600))
	// As an editor on Windows would save it.
	text := "\uFEFF" + strings.ReplaceAll(string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: secret})), "\n", "\r\n")
	must(t, os.WriteFile(keyFile, []byte(text), 0o600))
}

func TestTLS(t *testing.T) {
	certFile, keyFile := filepath.Join(t.TempDir(), "cert.pem"), filepath.Join(t.TempDir(), "key.pem")
	certify(t, certFile, keyFile)
	p := start(t, "--tls-cert", certFile, "--tls-key", keyFile)
	for url, want := range map[string]string{p.url: "its certificate is not trusted", "ws://" + p.host: "it speaks TLS: use wss://"} {
		if err := join(t, url, "a").Err(); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s gave %v, want %q in it", url, err, want)
		}
	}
	t.Setenv("SSL_CERT_FILE", certFile)
	first := join(t, p.url, "a")

	// A renewal needs no restart, and one that is half done does no harm.
	must(t, os.WriteFile(keyFile, nil, 0o600))
	must(t, join(t, p.url, "a").Err())
	certify(t, certFile, keyFile)
	second := join(t, "https://"+p.host, "a")
	must(t, second.Err())
	second.Send(network.Everyone, []byte("in private"))
	hear(t, first, "in private")
}
