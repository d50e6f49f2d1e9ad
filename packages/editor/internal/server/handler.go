package server

import (
	"bytes"
	"crypto/subtle"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/http"
	"net/url"
	"path"
	"strings"
	"time"
)

// MaxBody is the most bytes in a request.
const MaxBody = 8 << 20

const policy = "default-src 'self'; img-src 'self' blob: data:; object-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

func refusal(status int, code, format string, args ...any) Refusal {
	return Refusal{status, code, fmt.Errorf(format, args...)}
}

// ServeHTTP answers one request.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	h := w.Header()
	h.Set("Content-Security-Policy", policy)
	h.Set("X-Content-Type-Options", "nosniff")
	h.Set("Referrer-Policy", "no-referrer")
	h.Set("Cross-Origin-Resource-Policy", "same-origin")
	h.Set("Cache-Control", "no-store")
	name, err := s.admit(r)
	if method, isCall := strings.CutPrefix(name, "api/"); err == nil && isCall {
		err = s.call(w, r, method)
	} else if err == nil {
		err = s.file(w, r, name)
	}
	if err != nil {
		refused, ok := errors.AsType[Refusal](err)
		if !ok {
			refused = Refusal{Status: http.StatusBadRequest, Code: "refused"}
		}
		answer(w, refused.Status, map[string]string{"error": err.Error(), "code": refused.Code})
	}
}

// admit returns the path that a request is for.
func (s *Server) admit(r *http.Request) (name string, err error) {
	// A name that its owner can point at this machine would make their page one of ours.
	host := (&url.URL{Host: r.Host}).Hostname()
	if ip := net.ParseIP(host); !ip.IsLoopback() && !strings.EqualFold(host, "localhost") && (!s.public || ip == nil && !strings.EqualFold(host, s.host)) {
		return "", refusal(http.StatusForbidden, "host", "the editor does not answer to that Host")
	}
	if origins := r.Header.Values("Origin"); len(origins) > 1 || len(origins) == 1 && origins[0] != "http://"+r.Host {
		return "", refusal(http.StatusForbidden, "origin", "the editor does not answer to other pages")
	}
	// A module cannot give its imports a header or a query, and a cookie would go to every other port too.
	token, name := r.URL.Query().Get("token"), strings.TrimPrefix(r.URL.Path, "/")
	if rest, ok := strings.CutPrefix(name, "page/"); ok {
		token, name, _ = strings.Cut(rest, "/")
	} else if bearer, ok := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer "); ok {
		token = bearer
	}
	if subtle.ConstantTimeCompare([]byte(token), []byte(s.token)) != 1 {
		return "", refusal(http.StatusUnauthorized, "token", "the token is missing or wrong; use the whole URL that the game printed")
	}
	return name, nil
}

var fileTypes = map[string]string{
	".html": "text/html; charset=utf-8", ".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8", ".svg": "image/svg+xml",
}

func (s *Server) file(w http.ResponseWriter, r *http.Request, name string) error {
	if name == "" {
		name = "index.html"
	}
	data, err := fs.ReadFile(s.page, name)
	if err != nil || r.Method != http.MethodGet && r.Method != http.MethodHead {
		return refusal(http.StatusNotFound, "missing", "there is no such page")
	}
	if name == "index.html" {
		data = bytes.ReplaceAll(data, []byte("{{base}}"), []byte("/page/"+s.token))
	}
	w.Header().Set("Content-Type", fileTypes[path.Ext(name)])
	_, _ = w.Write(data) // The client has gone.
	return nil
}

func (s *Server) call(w http.ResponseWriter, r *http.Request, method string) error {
	if r.Method != http.MethodPost {
		w.Header().Set("Allow", http.MethodPost)
		return refusal(http.StatusMethodNotAllowed, "post", "a call is a POST")
	}
	body, size := http.MaxBytesReader(w, r.Body, MaxBody), r.ContentLength
	if size < 0 || size > MaxBody {
		size = MaxBody
	}
	if err := s.load.add(size); err != nil {
		_, _ = io.Copy(io.Discard, body) // A client that is still sending would miss the refusal.
		return err
	}
	defer s.load.remove(size)
	args, err := io.ReadAll(body)
	if _, large := errors.AsType[*http.MaxBytesError](err); large {
		return refusal(http.StatusRequestEntityTooLarge, "size", "a request can have at most %d MiB", MaxBody>>20)
	} else if err != nil {
		return err
	}
	result, err := s.api.Call(r.Context(), method, args)
	if err != nil {
		return err
	}
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(time.Minute)) // Only a test's recorder has none.
	if blob, ok := result.(Blob); ok {
		w.Header().Set("Content-Type", blob.Type)
		_ = blob.Write(w) // The client has gone.
		return nil
	}
	answer(w, http.StatusOK, map[string]any{"result": result})
	return nil
}

func answer(w http.ResponseWriter, status int, body any) {
	data, err := json.Marshal(body)
	if err != nil {
		status = http.StatusInternalServerError
		data, _ = json.Marshal(map[string]string{"error": err.Error(), "code": "internal"}) // Strings always can be.
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_, _ = w.Write(append(data, '\n')) // The client has gone.
}
