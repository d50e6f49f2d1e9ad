//go:build !js

package socket

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"slices"
	"strings"

	"github.com/coder/websocket"

	"github.com/weft-engine/weft/packages/network/internal/wire"
)

// ShortestWait is how long a goroutine must block for sockets to make progress.
const ShortestWait = 0

// A Socket is an open WebSocket.
type Socket struct {
	conn   *websocket.Conn
	buffer []byte
}

// Dial opens a socket to a ws:// or wss:// URL, which lasts until ctx ends.
func Dial(ctx context.Context, url string) (*Socket, error) {
	transport := &http.Transport{Proxy: http.ProxyFromEnvironment, MaxResponseHeaderBytes: 64 << 10}
	defer transport.CloseIdleConnections()
	if path := os.Getenv("SSL_CERT_FILE"); path != "" && strings.HasPrefix(url, "wss:") {
		roots, err := rootsWith(path)
		if err != nil {
			return nil, Refused{fmt.Errorf("SSL_CERT_FILE: %w", err)}
		}
		transport.TLSClientConfig = &tls.Config{RootCAs: roots}
	}
	// A redirect would send the password to somewhere that nobody chose.
	client := &http.Client{Transport: transport, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	conn, response, err := websocket.Dial(ctx, url, &websocket.DialOptions{HTTPClient: client})
	if err != nil {
		return nil, explain(err, response)
	}
	conn.SetReadLimit(wire.MaxFrame)
	context.AfterFunc(ctx, func() { _ = conn.CloseNow() })
	return &Socket{conn: conn, buffer: make([]byte, 0, 4096)}, nil
}

// rootsWith adds a file's certificates to the system's, which Go does not do by itself on Windows or macOS.
func rootsWith(path string) (*x509.CertPool, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	roots, err := x509.SystemCertPool()
	if err != nil {
		roots = x509.NewCertPool()
	}
	if !roots.AppendCertsFromPEM(text) {
		return nil, fmt.Errorf("%s holds no certificate in PEM form", path)
	}
	return roots, nil
}

// explain keeps the cause of a failure, without the layers that it came through.
func explain(err error, response *http.Response) error {
	if response != nil {
		err = fmt.Errorf("it answered with HTTP status %d", response.StatusCode)
		var text []byte
		if response.Body != nil {
			text, _ = io.ReadAll(io.LimitReader(response.Body, 200))
		}
		// These are the words of Go's server.
		if strings.Contains(string(text), "HTTP request to an HTTPS server") {
			return Refused{errors.New("it speaks TLS: use wss://")}
		}
		if len(text) > 0 && strings.HasPrefix(response.Header.Get("Content-Type"), "text/plain") {
			err = fmt.Errorf("%w: %s", err, strings.TrimSpace(wire.Plain(string(text))))
		}
		if response.StatusCode >= 500 || response.StatusCode == http.StatusTooManyRequests {
			return err
		}
		return Refused{err}
	}
	if bad, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return Refused{fmt.Errorf("its certificate is not trusted: %w", bad.Err)}
	}
	if errors.Is(err, http.ErrSchemeMismatch) {
		return Refused{errors.New("it does not speak TLS: use ws://")}
	}
	if failed, ok := errors.AsType[*net.OpError](err); ok {
		return failed.Err
	}
	return err
}

// Read returns the next message, which is valid until the next call.
func (s *Socket) Read() ([]byte, error) {
	kind, message, err := s.conn.Reader(context.Background())
	if err != nil {
		return nil, err
	}
	if kind != websocket.MessageBinary {
		return nil, wire.ErrMalformed
	}
	for s.buffer = s.buffer[:0]; ; {
		s.buffer = slices.Grow(s.buffer, 1)
		n, err := message.Read(s.buffer[len(s.buffer):cap(s.buffer)])
		s.buffer = s.buffer[:len(s.buffer)+n]
		switch {
		case len(s.buffer) > wire.MaxFrame:
			return nil, wire.ErrMalformed
		case err == io.EOF: // A wrapped one is the end of the socket, and not of the message.
			return s.buffer, nil
		case err != nil:
			return nil, err
		}
	}
}

// Write sends a message.
func (s *Socket) Write(message []byte) error {
	return s.conn.Write(context.Background(), websocket.MessageBinary, message)
}
