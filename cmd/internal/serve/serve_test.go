package serve

import (
	"cmp"
	"compress/gzip"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

func site(t *testing.T) (dir string, get func(line string, headers ...string) *httptest.ResponseRecorder) {
	root := t.TempDir()
	files := fstest.MapFS{}
	for name, text := range map[string]string{
		"secret.txt": "secret", "wéb site/.weft-build": "secret", "wéb site/index.html": "page", "wéb site/scripts/main.js": "script",
		"wéb site/game.wasm": strings.Repeat("wasm", 1000), "wéb site/assets.pack": "0123456789", "wéb site/é a.txt": "text",
	} {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	if err := os.CopyFS(root, files); err != nil {
		t.Fatal(err)
	}
	dir = filepath.Join(root, "wéb site")
	h := Handler(dir)
	return dir, func(line string, headers ...string) *httptest.ResponseRecorder {
		method, path, _ := strings.Cut(line, " ")
		r, w := httptest.NewRequest(method, "http://127.0.0.1:8080"+path, nil), httptest.NewRecorder()
		for _, header := range headers {
			name, value, _ := strings.Cut(header, ": ")
			if r.Header.Set(name, value); name == "Host" {
				r.Host = value
			}
		}
		h.ServeHTTP(w, r)
		return w
	}
}

func TestAnswers(t *testing.T) {
	dir, get := site(t)
	_ = os.Symlink("../secret.txt", filepath.Join(dir, "link.txt")) // Where that is not allowed, it is missing all the same.
	for _, c := range []struct {
		line, header string
		status       int
		kind, body   string
	}{
		{"GET /", "", 200, "text/html", "page"},
		{"GET /", "Host: LocalHost:1", 200, "text/html", "page"},
		{"GET /", "Host: [::1]:1", 200, "text/html", "page"},
		{"HEAD /game.wasm?v=1", "", 200, "application/wasm", ""},
		{"GET /scripts/main.js", "", 200, "text/javascript", "script"},
		{"GET /%C3%A9%20a.txt", "", 200, "text/plain", "text"},
		{"GET /assets.pack", "Range: bytes=2-4", 206, "application/octet-stream", "234"},
		{"GET /assets.pack", "Range: bytes=-3", 206, "application/octet-stream", "789"},
		{line: "GET /assets.pack", header: "Range: bytes=20-", status: 416},
		{line: "GET /", header: "Host: localhost.example.com", status: 403},
		{line: "PUT /index.html", status: 405},
		{line: "GET /scripts/", status: 404},
		{line: "GET /scripts", status: 404},
		{line: "GET /.weft-build", status: 404},
		{line: "GET /../secret.txt", status: 404},
		{line: "GET /%2e%2e%2fsecret.txt", status: 404},
		{line: "GET /..%5csecret.txt", status: 404},
		{line: "GET /link.txt", status: 404},
		{line: "GET /a%00b", status: 404},
	} {
		w := get(c.line, cmp.Or(c.header, "Accept: */*"))
		if w.Code != c.status || !strings.HasPrefix(w.Header().Get("Content-Type"), c.kind) || c.kind != "" && w.Body.String() != c.body {
			t.Errorf("%s %s: got %d, %v, %q", c.line, c.header, w.Code, w.Header(), w.Body)
		}
	}
}

func TestANewBuildIsServedAtOnce(t *testing.T) {
	dir, get := site(t)
	tag := ""
	for _, text := range []string{strings.Repeat("one", 500), strings.Repeat("other", 500)} {
		if err := os.WriteFile(filepath.Join(dir, "game.wasm"), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		w := get("GET /game.wasm", "Accept-Encoding: br, gzip;q=0.5", "If-None-Match: "+tag)
		if w.Code != http.StatusOK || w.Header().Get("Content-Encoding") != "gzip" || w.Header().Get("Cache-Control") != "no-cache" || w.Body.Len() > len(text)/2 {
			t.Fatalf("got %d, %v", w.Code, w.Header())
		}
		zip, err := gzip.NewReader(w.Body)
		if err != nil {
			t.Fatal(err)
		}
		if got, _ := io.ReadAll(zip); string(got) != text {
			t.Errorf("got %.20q, want %.20q", got, text)
		}
		tag = w.Header().Get("ETag")
		if w := get("GET /game.wasm", "Accept-Encoding: gzip", "If-None-Match: "+tag); w.Code != http.StatusNotModified {
			t.Errorf("the same file again gives %d", w.Code)
		}
		if got := get("GET /game.wasm", "Accept-Encoding: gzip;q=0").Body.String(); got != text {
			t.Errorf("a client that refuses gzip gets %.20q", got)
		}
		if got := get("GET /game.wasm", "Accept-Encoding: gzip", "Range: bytes=1-2").Body.String(); got != text[1:3] {
			t.Errorf("a range is %q", got)
		}
	}
}
