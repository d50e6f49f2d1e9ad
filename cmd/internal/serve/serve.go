// Package serve is the handler of "weft serve", which gives a web build to a browser on the same machine.
package serve

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"fmt"
	"io"
	"io/fs"
	"mime"
	"net/http"
	"net/url"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

// Handler serves the files of a folder, as they are at each request, so a new build can take its place.
// It answers only to the names of loopback, since any other is a site that has pointed its own name here.
// It lists no folder, and serves no name that starts with a dot, nor a link that leads out.
func Handler(dir string) http.Handler { return &handler{dir: dir} }

type handler struct {
	dir string

	// The mutex guards the last file that was compressed, which is the file of that name and tag.
	mutex  sync.Mutex
	key    string
	zipped []byte
}

func (h *handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	host := strings.ToLower((&url.URL{Host: r.Host}).Hostname())
	if !slices.Contains([]string{"localhost", "127.0.0.1", "::1"}, host) {
		http.Error(w, "This server answers only to localhost and 127.0.0.1.", http.StatusForbidden)
		return
	}
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		w.Header().Set("Allow", "GET, HEAD")
		http.Error(w, "This server takes only GET and HEAD.", http.StatusMethodNotAllowed)
		return
	}
	w.Header().Set("Cache-Control", "no-cache")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	name := strings.TrimPrefix(r.URL.Path, "/")
	if name == "" || strings.HasSuffix(name, "/") {
		name += "index.html"
	}
	file, info := h.open(name)
	if file == nil {
		http.NotFound(w, r)
		return
	}
	defer file.Close()

	var content io.ReadSeeker = file
	tag := fmt.Sprintf("%x-%x", info.Size(), info.ModTime().UnixNano())
	if path.Ext(name) == ".wasm" {
		w.Header().Set("Vary", "Accept-Encoding")
		if r.Header.Get("Range") == "" && takesGzip(r) {
			zipped, err := h.compress(name+tag, file)
			if err != nil {
				http.Error(w, "The file cannot be read.", http.StatusInternalServerError)
				return
			}
			content, tag = bytes.NewReader(zipped), tag+"-gzip"
			w.Header().Set("Content-Encoding", "gzip")
		}
	}
	w.Header().Set("Content-Type", mediaType(name))
	w.Header().Set("ETag", `"`+tag+`"`)
	// A date would be in whole seconds, and two builds can share one.
	http.ServeContent(w, r, name, time.Time{}, content)
}

// open returns nil for whatever is not served.
func (h *handler) open(name string) (*os.File, fs.FileInfo) {
	if !fs.ValidPath(name) || strings.Contains("/"+name, "/.") || strings.Contains(name, `\`) {
		return nil, nil
	}
	root, err := os.OpenRoot(h.dir)
	if err != nil {
		return nil, nil
	}
	defer root.Close()
	// Opening a pipe would wait for ever.
	if info, err := root.Stat(name); err != nil || !info.Mode().IsRegular() {
		return nil, nil
	}
	file, err := root.Open(name)
	if err != nil {
		return nil, nil
	}
	info, err := file.Stat()
	if err != nil {
		_ = file.Close()
		return nil, nil
	}
	return file, info
}

func (h *handler) compress(key string, file io.Reader) ([]byte, error) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if h.key != key {
		var out bytes.Buffer
		zip, _ := gzip.NewWriterLevel(&out, gzip.BestSpeed) // The level is valid.
		if _, err := io.Copy(zip, file); err != nil {
			return nil, err
		}
		_ = zip.Close() // A buffer cannot fail.
		h.key, h.zipped = key, out.Bytes()
	}
	return h.zipped, nil
}

func takesGzip(r *http.Request) bool {
	for choice := range strings.SplitSeq(strings.Join(r.Header.Values("Accept-Encoding"), ","), ",") {
		if coding, options, _ := mime.ParseMediaType(choice); coding == "gzip" {
			weight, _ := strconv.ParseFloat(cmp.Or(options["q"], "1"), 64)
			return weight > 0
		}
	}
	return false
}

// mediaType asks the system only about what a build does not hold: Windows can have wrong types for scripts.
func mediaType(name string) string {
	switch ext := strings.ToLower(path.Ext(name)); ext {
	case ".html":
		return "text/html; charset=utf-8"
	case ".js", ".mjs":
		return "text/javascript; charset=utf-8"
	case ".css":
		return "text/css; charset=utf-8"
	case ".txt":
		return "text/plain; charset=utf-8"
	case ".wasm":
		return "application/wasm"
	case ".pack":
		return "application/octet-stream"
	default:
		return cmp.Or(mime.TypeByExtension(ext), "application/octet-stream")
	}
}
