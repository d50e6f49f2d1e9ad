// Package server is the editor's door: it lets in only requests that have the token and come from the editor's own page,
// or from no page at all.
package server

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log"
	"net"
	"net/http"
	"runtime"
	"time"
)

// An API answers calls, from any goroutine. A result is a [Blob], or else a value for encoding/json.
// The context ends once the answer has been sent, or its client has gone.
type API interface {
	Call(ctx context.Context, method string, args []byte) (any, error)
}

// A Blob is a result that is not JSON. It is written on the request's goroutine.
type Blob struct {
	Type  string
	Write func(io.Writer) error
}

// A Refusal is an error that a client can act on by its code. Any other has the code "refused".
type Refusal struct {
	Status int
	Code   string
	Err    error
}

func (r Refusal) Error() string { return r.Err.Error() }

// A Server serves the page and the API.
type Server struct {
	token, host string
	public      bool
	page        fs.FS
	api         API
	address     net.Addr
	http        http.Server
	load        load
}

// Listen starts to serve at an address, which must be a loopback one unless public is set.
func Listen(address string, public bool, page fs.FS, api API) (*Server, error) {
	if runtime.GOOS == "js" {
		return nil, errors.New("a game in a browser cannot serve")
	}
	host, port, err := net.SplitHostPort(address)
	switch {
	case err != nil:
		return nil, fmt.Errorf("%.100q is not HOST:PORT; try 127.0.0.1:0", address)
	case host == "localhost" || host == "" && !public:
		host = "127.0.0.1"
	case !public && !net.ParseIP(host).IsLoopback():
		return nil, fmt.Errorf("%.100s is not a loopback address; whoever has the URL can change your files, so that needs --editor-public", host)
	}
	listener, err := new(net.ListenConfig).Listen(context.Background(), "tcp", net.JoinHostPort(host, port))
	if err != nil {
		return nil, err
	}
	s := &Server{token: rand.Text(), host: host, public: public, page: page, api: api, address: listener.Addr()}
	s.http = http.Server{
		Handler: s, ReadHeaderTimeout: 10 * time.Second, ReadTimeout: time.Minute, IdleTimeout: 2 * time.Minute, MaxHeaderBytes: 64 << 10,
		ErrorLog: log.New(io.Discard, "", 0),
	}
	go func() { _ = s.http.Serve(listener) }() // It ends only by Close.
	return s, nil
}

// URL returns the page's address, with the token.
func (s *Server) URL() string {
	host, port, _ := net.SplitHostPort(s.address.String()) // A listener's address has both.
	if net.ParseIP(host).IsUnspecified() {
		host = "127.0.0.1"
	}
	return "http://" + net.JoinHostPort(host, port) + "/?token=" + s.token
}

// Close stops serving, once the answers that are on their way have gone, or after a second.
func (s *Server) Close() error {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	if s.http.Shutdown(ctx) != nil {
		return s.http.Close()
	}
	return nil
}
