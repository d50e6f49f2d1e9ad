//go:build unix

package atomicfile_test

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/weft-engine/weft/core/atomicfile"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func put(path, text string) error {
	return atomicfile.Write(path, func(out io.Writer) error {
		_, err := io.WriteString(out, text)
		return err
	})
}

// wantFolder compares everything in the working folder, given as name=contents.
func wantFolder(t *testing.T, want string) {
	t.Helper()
	entries, err := os.ReadDir(".")
	must(t, err)
	var files []string
	for _, entry := range entries {
		data, _ := os.ReadFile(entry.Name())
		files = append(files, fmt.Sprintf("%s=%s", entry.Name(), data))
	}
	if got := strings.Join(files, " "); got != want {
		t.Errorf("the folder holds %q, want %q", got, want)
	}
}

func TestOldOrNew(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, put("a", "old"))
	must(t, errors.Join(atomicfile.Check("a"), atomicfile.Check("b")))
	err := atomicfile.Write("a", func(out io.Writer) error {
		fmt.Fprint(out, strings.Repeat("new", 1<<16))
		data, _ := os.ReadFile("a")
		return fmt.Errorf("it holds %s", data)
	})
	if fmt.Sprint(err) != "cannot write a: it holds old" {
		t.Errorf("the error is %v", err)
	}
	wantFolder(t, "a=old")
	must(t, put("a", "new"))
	wantFolder(t, "a=new")
}

func TestAFailedCommitLeavesNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	err := atomicfile.Write("a", func(io.Writer) error { return os.Mkdir("a", 0o700) })
	if err == nil || strings.Contains(err.Error(), ".tmp") {
		t.Errorf("the error is %v", err)
	}
	wantFolder(t, "a=")
}

func TestModes(t *testing.T) {
	t.Chdir(t.TempDir())
	defer syscall.Umask(syscall.Umask(0o077))
	for _, want := range []os.FileMode{0o600, 0o664} {
		must(t, put("a", "text"))
		info, err := os.Stat("a")
		must(t, err)
		if info.Mode() != want {
			t.Errorf("the mode is %v, want %v", info.Mode(), want)
		}
		must(t, os.Chmod("a", 0o664))
	}
}

func TestAReadOnlyFileIsRefused(t *testing.T) {
	if os.Getuid() == 0 {
		t.Skip("nothing is read-only to root")
	}
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("a", []byte("old"), 0o400))
	if err := put("a", "new"); !errors.Is(err, os.ErrPermission) {
		t.Errorf("the error is %v", err)
	}
	wantFolder(t, "a=old")
}

func TestLinksAreFollowed(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.Symlink("target", "link"))
	for _, text := range []string{"made", "replaced"} {
		if !atomicfile.Replaces("link", "./target") || atomicfile.Replaces("link", "other") || atomicfile.Replaces("link", "") {
			t.Error("Replaces is wrong")
		}
		must(t, put("link", text))
		wantFolder(t, "link="+text+" target="+text)
	}
}

func TestAPipeIsWrittenDirectly(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, syscall.Mkfifo("pipe", 0o600))
	must(t, atomicfile.Check("pipe"))
	done := make(chan error)
	go func() { done <- put("pipe", "text") }()
	data, err := os.ReadFile("pipe")
	must(t, errors.Join(err, <-done))
	if string(data) != "text" || atomicfile.Replaces("pipe", "pipe") {
		t.Errorf("read %q, or the pipe counts as replaced", data)
	}
}

func TestThePreviousFileIsKept(t *testing.T) {
	t.Chdir(t.TempDir())
	commit := func(text, previous string) error {
		f, err := atomicfile.Create("a")
		must(t, err)
		fmt.Fprint(f, text)
		return f.CommitKeeping(previous)
	}
	must(t, commit("1", "b"))
	wantFolder(t, "a=1")
	must(t, errors.Join(commit("2", "b"), commit("3", "b")))
	wantFolder(t, "a=3 b=2")
	if commit("4", "nowhere\x00") == nil {
		t.Error("the old file was replaced, though it could not be kept")
	}
	wantFolder(t, "a=3 b=2")
}

func TestSweep(t *testing.T) {
	t.Chdir(t.TempDir())
	ended := exec.Command("true")
	must(t, ended.Run())
	ofEnded, old := fmt.Sprintf(".weft-%d-x.tmp", ended.Process.Pid), fmt.Sprintf(".weft-%d-x.tmp", os.Getpid())
	for _, name := range []string{ofEnded, old, "notes.tmp"} {
		must(t, os.WriteFile(name, nil, 0o600))
	}
	longAgo := time.Now().Add(-48 * time.Hour)
	must(t, errors.Join(os.Chtimes(old, longAgo, longAgo), os.Chtimes("notes.tmp", longAgo, longAgo)))
	open, err := atomicfile.Create("a")
	must(t, err)
	atomicfile.Sweep(".")
	must(t, open.Commit())
	wantFolder(t, "a= notes.tmp=")
}

func TestMakeFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, errors.Join(atomicfile.MakeFolder("a/b/c"), atomicfile.MakeFolder("a/b/c"), put("a/b/c/d", "")))
	if err := atomicfile.MakeFolder("a/b/c/d/e"); !errors.Is(err, syscall.ENOTDIR) {
		t.Errorf("a folder inside a file gave %v", err)
	}
}
