package editor_test

import (
	"net/http"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/editor"
)

func TestOnlyThePageGetsIn(t *testing.T) {
	r := startKeep(t)
	host, token := strings.TrimPrefix(r.base, "http://"), "?token="+r.token
	for _, c := range []struct {
		method, path, header, body string
		status                     int
	}{
		{"GET", "/" + token, "", "", 200},
		{"GET", "/page/" + r.token + "/main.js", "", "", 200},
		{"POST", "/api/state" + token, "Origin: " + r.base, "", 200},
		{"POST", "/api/state" + token, "Host: localhost:9", "", 200},
		{"GET", "/", "", "", 401},
		{"GET", "/main.js", "", "", 401},
		{"GET", "/page//main.js" + token, "", "", 401},
		{"POST", "/api/state?token=" + r.token[1:], "", "", 401},
		{"POST", "/api/state", "Authorization: Bearer ", "", 401},
		{"POST", "/api/state" + token, "Host: rebound.example", "", 403},
		{"POST", "/api/state" + token, "Host: " + host + ".example", "", 403},
		{"POST", "/api/state" + token, "Origin: http://127.0.0.1:1", "", 403},
		{"POST", "/api/state" + token, "Origin: null", "", 403},
		{"GET", "/api/delete" + token, "", "", 405},
		{"GET", "/page/" + r.token + "/../page.go", "", "", 404},
		{"POST", "/api/state" + token, "", strings.Repeat(" ", 8<<20+1), 413},
	} {
		request, err := http.NewRequestWithContext(t.Context(), c.method, r.base+c.path, strings.NewReader(c.body))
		r.must(err)
		if name, value, ok := strings.Cut(c.header, ": "); name == "Host" {
			request.Host = value
		} else if ok {
			request.Header.Set(name, value)
		}
		status, header, body := r.send(request)
		if status != c.status || !strings.Contains(header.Get("Content-Security-Policy"), "default-src 'self'") {
			t.Errorf("%s %s with %q: got %d and %.100s, want %d", c.method, c.path, c.header, status, body, c.status)
		}
	}
	if other := r.again("", fort{}); other.token == r.token || len(r.token) < 26 {
		t.Errorf("the tokens are %s and %s", r.token, other.token)
	}
}

func TestFlagsThatAreRefused(t *testing.T) {
	for flags, want := range map[string]string{
		"--editor 0.0.0.0:0":     "needs --editor-public",
		"--editor example.com:0": "needs --editor-public",
		"--editor 7000":          "is not HOST:PORT",
		"--edit":                 "need --editor",
		"--editor 127.0.0.1:0 --record " + t.TempDir() + "/r": "cannot go with --record",
	} {
		if _, err := core.New(strings.Fields(flags), editor.Package{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", flags, err, want)
		}
	}
}

func TestTheManualHasEveryMethod(t *testing.T) {
	r := start(t, nil, "")
	var manual string
	for _, page := range []string{"editor-api.md", "editor-panels.md"} {
		text, _ := os.ReadFile("../../docs/" + page)
		manual += string(text)
	}
	type method struct {
		Name, Doc string
		Args      []struct{ Name, Doc string }
	}
	for _, m := range call[[]method](r, "help", nil) {
		rows := regexp.MustCompile("(?m)^\\|[^|]*`"+m.Name+"`.*").FindAllString(manual, -1)
		if rows == nil || m.Doc == "" {
			t.Errorf("the method %s has no row in the manual, or no doc", m.Name)
		}
		for _, arg := range m.Args {
			if arg.Doc == "" || !strings.Contains(strings.Join(rows, ""), "`"+arg.Name+"`") {
				t.Errorf("the argument %s of %s is not in its row of the manual, or has no doc", arg.Name, m.Name)
			}
		}
	}
}
