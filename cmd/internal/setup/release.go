package setup

import (
	"archive/zip"
	"context"
	"fmt"
	"io/fs"
	"net/http"
	"path/filepath"
	"strings"
	"time"
)

// releaseArchive shows a release in the installed layout, which has the
// headers one folder higher.
type releaseArchive struct{ *zip.ReadCloser }

func (a releaseArchive) Open(name string) (fs.File, error) {
	return a.ReadCloser.Open(strings.Replace(name, "include/", "include/webgpu/", 1))
}

func (w wgpuInstall) fromRelease(ctx context.Context, scratch string) (fs.FS, error) {
	url := w.release + "/" + wgpuBuilds[w.platform].archive
	path := filepath.Join(scratch, "release.zip")
	fmt.Fprintln(w.log, "Downloading", url)
	if err := w.download(ctx, url, path); err != nil {
		return nil, fmt.Errorf("downloading %s: %w", url, err)
	}
	archive, err := zip.OpenReader(path)
	if err != nil {
		return nil, fmt.Errorf("reading %s: %w", url, err)
	}
	return releaseArchive{archive}, nil
}

func (w wgpuInstall) download(ctx context.Context, url, path string) error {
	ctx, cancel := context.WithTimeout(ctx, 15*time.Minute)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("the server answered %s", response.Status)
	}
	return w.save(path, response.Body)
}
