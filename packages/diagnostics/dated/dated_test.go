package dated_test

import (
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"github.com/weft-engine/weft/packages/diagnostics/dated"
)

func names(t *testing.T, folder string) (found []string) {
	t.Helper()
	entries, err := os.ReadDir(folder)
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		found = append(found, entry.Name())
	}
	return found
}

func TestFilesMadeAtOnceAreDistinct(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "new", "logs")
	var group sync.WaitGroup
	for range 30 {
		group.Go(func() {
			file, err := dated.Create(folder, ".log")
			if err != nil || dated.Stem(file.Name())+".log" != filepath.Base(file.Name()) || file.Close() != nil {
				t.Errorf("Create gives %v, %v", file, err)
			}
		})
	}
	group.Wait()
	if got := names(t, folder); len(got) != 30 {
		t.Errorf("the files are %q", got)
	}
}

func TestPruneRemovesOnlyOldDatedFiles(t *testing.T) {
	folder := t.TempDir()
	removed := []string{"2021-01-01_00-00-00.000.replay", "2021-01-01_00-00-00.000.txt", "2022-01-01_00-00-00.000.txt"}
	kept := []string{
		"2001-01-01_00-00-00.000 (mine).txt", "2020-01-01_00-00-00.000.replay", "2020-01-01_00-00-00.000.txt", "2020-13-01_00-00-00.000.txt",
		"2023-01-01_00-00-00.000.txt", "notes.txt",
	}
	for _, name := range slices.Concat(removed, kept) {
		if err := os.WriteFile(filepath.Join(folder, name), nil, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	dated.Prune(folder, 2, "", "elsewhere/2020-01-01_00-00-00.000.replay")
	if got := names(t, folder); !slices.Equal(got, kept) {
		t.Errorf("the files are %q, want %q", got, kept)
	}
}
