package main

import (
	"fmt"
	"io"
	"os"

	"github.com/weft-engine/weft/core/atomicfile"
)

// readFile reads a regular file of up to limit bytes.
func readFile(name string, limit int64) ([]byte, error) {
	// Opening a pipe would wait for ever.
	switch info, err := os.Stat(name); {
	case err != nil:
		return nil, named(name, err)
	case info.IsDir():
		return nil, fmt.Errorf("%s: it is a folder", name)
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s: it is not a regular file", name)
	case info.Size() > limit:
		return nil, fmt.Errorf("%s: it is larger than %d MiB, the limit for such a file", name, limit>>20)
	}
	data, err := os.ReadFile(name)
	if err != nil {
		return nil, named(name, err)
	}
	return data, nil
}

// writeFile replaces a file with all that fill writes, or leaves it as it was, even on an interrupt.
func (t *tool) writeFile(name string, fill func(io.Writer) error) (size int64, err error) {
	file, err := atomicfile.Create(name)
	if err != nil {
		return 0, err
	}
	t.atExit(file.Abandon)
	w := &countingWriter{out: file}
	if err := fill(w); w.err != nil {
		return 0, named("cannot write "+name, w.err)
	} else if err != nil {
		return 0, err
	}
	return w.size, file.Commit()
}

type countingWriter struct {
	out  io.Writer
	size int64
	err  error
}

func (w *countingWriter) Write(data []byte) (n int, err error) {
	n, w.err = w.out.Write(data)
	w.size += int64(n)
	return n, w.err
}
