package atomicfile

import (
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// A temporary file's name holds the ID of the process that writes it.
const temporaryStart, temporaryEnd = ".weft-", ".tmp"

func temporaryName() string {
	return temporaryStart + strconv.Itoa(os.Getpid()) + "-" + strconv.FormatUint(rand.Uint64(), 36) + temporaryEnd
}

// Sweep removes the temporary files that killed processes have left in a folder. It spares those of a process that is still
// running, unless they are a day old, since the system reuses IDs. It is no error if it can do nothing.
func Sweep(folder string) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		rest, ours := strings.CutPrefix(entry.Name(), temporaryStart)
		if !ours || !strings.HasSuffix(rest, temporaryEnd) {
			continue
		}
		owner, _, _ := strings.Cut(rest, "-")
		if info, err := entry.Info(); err == nil && (ended(owner) || time.Since(info.ModTime()) > 24*time.Hour) {
			_ = os.Remove(filepath.Join(folder, entry.Name()))
		}
	}
}

func ended(id string) bool {
	pid, err := strconv.Atoi(id)
	if err != nil || pid <= 0 {
		return false
	}
	// Windows fails to find a process that is gone, and the others fail to signal it.
	process, err := os.FindProcess(pid)
	if err != nil {
		return true
	}
	defer func() { _ = process.Release() }()
	return errors.Is(process.Signal(syscall.Signal(0)), os.ErrProcessDone)
}

// MakeFolder is [os.MkdirAll], but waits until the new folders are on the disk.
func MakeFolder(path string) error {
	var parents []string
	for at := filepath.Clean(path); at != filepath.Dir(at); at = filepath.Dir(at) {
		if _, err := os.Stat(at); !errors.Is(err, fs.ErrNotExist) {
			break
		}
		parents = append(parents, filepath.Dir(at))
	}
	if err := os.MkdirAll(path, 0o777); err != nil {
		return err
	}
	for _, parent := range parents {
		syncFolder(parent)
	}
	return nil
}

// syncFolder makes a folder's entries outlast a power cut. Windows and some file systems cannot, which is no reason to fail.
func syncFolder(path string) {
	if folder, err := os.Open(path); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
}
