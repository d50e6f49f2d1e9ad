package setup

import (
	"archive/zip"
	"cmp"
	"compress/flate"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"os"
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
	origin, path := cmp.Or(w.source, w.release), w.source
	if strings.HasPrefix(origin, "http://") || strings.HasPrefix(origin, "https://") {
		if !strings.Contains(origin, ".zip") {
			origin = strings.TrimSuffix(origin, "/") + "/" + wgpuBuilds[w.platform].archive
		}
		path = filepath.Join(scratch, "release.zip")
		fmt.Fprintln(w.log, "Downloading", origin)
		if err := w.download(ctx, origin, path); err != nil {
			return nil, fmt.Errorf("downloading %s: %w", origin, damaged(err))
		}
	} else if info, err := os.Stat(path); err != nil {
		return nil, fmt.Errorf("%s: there is no such file", path)
	} else if info.IsDir() {
		path = filepath.Join(path, wgpuBuilds[w.platform].archive)
	} else if !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s: it is not a regular file", path)
	}
	archive, err := zip.OpenReader(path)
	if err != nil {
		return nil, fmt.Errorf("reading %s: %w", origin, damaged(err))
	}
	return releaseArchive{archive}, nil
}

// damaged says what the errors of a bad archive mean.
func damaged(err error) error {
	_, corrupt := errors.AsType[flate.CorruptInputError](err)
	if corrupt || errors.Is(err, zip.ErrFormat) || errors.Is(err, zip.ErrChecksum) || errors.Is(err, io.ErrUnexpectedEOF) {
		return fmt.Errorf("the archive is damaged or cut short (%w)", err)
	} else if failure, ok := errors.AsType[*url.Error](err); ok {
		return failure.Err
	}
	return err
}

func (w wgpuInstall) download(ctx context.Context, address, path string) error {
	ctx, cancel := context.WithTimeout(ctx, 15*time.Minute)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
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
	return w.save(path, &meter{response.Body, w.log, 0, response.ContentLength, time.Now()})
}

// A meter says every two seconds how much has been read.
type meter struct {
	from        io.Reader
	log         io.Writer
	done, total int64
	said        time.Time
}

func (m *meter) Read(data []byte) (int, error) {
	n, err := m.from.Read(data)
	if m.done += int64(n); time.Since(m.said) >= 2*time.Second {
		line := fmt.Sprintf("%.1f", float64(m.done)/1e6)
		if m.said = time.Now(); m.total > 0 {
			line += fmt.Sprintf(" of %.1f", float64(m.total)/1e6)
		}
		fmt.Fprintln(m.log, line, "MB")
	}
	return n, err
}
