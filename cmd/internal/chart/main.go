// Chart draws the picture in docs/performance.md from that page's own tables, so that the two cannot disagree.
package main

import (
	"fmt"
	"io"
	"os"

	"github.com/weft-engine/weft/core/atomicfile"
)

//go:generate go run .

const pagePath, chartPath = "../../../docs/performance.md", "../../../docs/images/targets.svg"

func main() {
	chart, err := chartOf(pagePath)
	if err == nil {
		err = atomicfile.Write(chartPath, func(w io.Writer) error {
			_, err := w.Write(chart)
			return err
		})
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "chart:", err)
		os.Exit(1)
	}
}

func chartOf(path string) ([]byte, error) {
	page, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	targets, err := read(string(page))
	if err != nil {
		return nil, fmt.Errorf("%s:%w", path, err)
	}
	return draw(targets), nil
}
