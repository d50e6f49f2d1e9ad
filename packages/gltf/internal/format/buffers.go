package format

import (
	"encoding/base64"
	"net/url"
	"strings"
)

// resolve returns what a URI holds, or else the path that it names.
func resolve(v value) (data []byte, path string) {
	uri := strings.TrimSpace(v.text())
	scheme, rest, hasScheme := strings.Cut(uri, ":")
	switch {
	case hasScheme && strings.EqualFold(scheme, "data"):
		return embedded(v, rest), ""
	case uri == "":
		v.refuse("it is empty")
	case hasScheme && !strings.ContainsAny(scheme, `/\`) || uri[0] == '/' || uri[0] == '\\':
		v.refuse("%.200q is outside the assets; it must be a path from this file, or a data URI", uri)
	}
	path, err := url.PathUnescape(uri)
	if err != nil { // A name such as "100%.bin" was never encoded.
		path = uri
	}
	return nil, strings.Clone(path)
}

func (r *reader) fetch(uri value) []byte {
	data, path := resolve(uri)
	if path == "" {
		return data
	}
	data, err := r.source.Open(path)
	if err != nil {
		uri.refuse("%w", err)
	}
	if r.taken += int64(len(data)); r.taken > MaxBytes {
		uri.refuse("the model's files come to more than %d MiB", MaxBytes>>20)
	}
	return data
}

func embedded(v value, uri string) []byte {
	kind, text, found := strings.Cut(uri, ",")
	if !found {
		v.refuse("the data URI has no comma before its data")
	}
	text, err := url.PathUnescape(text)
	if err != nil {
		v.refuse("the data URI cannot be read: %w", err)
	}
	if !strings.HasSuffix(strings.ToLower(kind), ";base64") {
		return []byte(text)
	}
	data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(text, "="))
	if err != nil {
		v.refuse("the data URI cannot be read: %w", err)
	}
	return data
}

// A buffer with no data is nil. It is a mistake only when it is used, since extensions leave such stand-ins.
func (r *reader) buffer(v value) []byte {
	length, data := v.get("byteLength").required(), []byte(nil)
	switch uri := v.get("uri"); {
	case uri.given():
		data = r.fetch(uri)
	case v.at == "buffers[0]" && r.chunk != nil:
		data = r.chunk
	default:
		return nil
	}
	n := length.whole(1, MaxBytes)
	if n > len(data) {
		length.refuse("it is %d, but the buffer has only %d bytes", n, len(data))
	}
	return data[:n]
}

// A view is a part of a buffer.
type view struct {
	data           []byte
	buffer, stride int
}

func (r *reader) view(v value) view {
	offset, length := v.get("byteOffset"), v.get("byteLength").required()
	buffer := v.get("buffer").required().index("buffers", len(r.buffers))
	data, start, n := r.buffers[buffer], offset.whole(0, MaxBytes), length.whole(1, MaxBytes)
	switch {
	case data == nil:
		return view{buffer: buffer}
	case start >= len(data):
		offset.refuse("it is %d, but buffers[%d] has only %d bytes", start, buffer, len(data))
	case n > len(data)-start:
		length.refuse("%d bytes from %d reach past the end of buffers[%d], which has %d", n, start, buffer, len(data))
	}
	return view{data[start:][:n], buffer, v.get("byteStride").whole(0, 252)}
}

// viewAt returns the view that an index refers to.
func (r *reader) viewAt(v value) view {
	found := r.views[v.required().index("bufferViews", len(r.views))]
	if found.data == nil {
		v.refuse("buffers[%d] is missing: it has no uri, and is not the binary chunk of a GLB", found.buffer)
	}
	return found
}
