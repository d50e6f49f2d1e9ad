//go:build amd64 || arm64

package diagnostics_test

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"sync"
	"testing"
	"time"

	"github.com/ebitengine/purego"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/diagnostics"
)

func callC(name string, args ...uintptr) {
	library, err := purego.Dlopen("libc.so.6", purego.RTLD_NOW)
	if err != nil {
		panic(err)
	}
	fn, err := purego.Dlsym(library, name)
	if err != nil {
		panic(err)
	}
	purego.SyscallN(fn, args...)
}

func recurse(depth int) int { return recurse(depth+1) + recurse(depth+2) } //nolint:staticcheck // It is meant to overflow.

func init() {
	deeds["segfault"] = func() { callC("strlen", 16) }
	deeds["abort"] = func() { callC("abort") }
	deeds["goroutine"] = func() {
		go func() { panic("elsewhere") }()
		time.Sleep(time.Minute)
	}
	deeds["overflow"] = func() {
		debug.SetMaxStack(1 << 20)
		fmt.Println(recurse(0))
	}
	deeds["unlock"] = func() { new(sync.Mutex).Unlock() }
	deeds["outlive another app"] = func() {
		other, err := core.New([]string{"--data-dir", os.Getenv("OTHER_FOLDER")}, diagnostics.Package{})
		if err != nil || other.Close() != nil {
			panic(err)
		}
		callC("abort")
	}
	deeds["wait"] = func() {
		fmt.Println("waiting")
		_, _ = io.Copy(io.Discard, os.Stdin)
		callC("abort")
	}
}

func TestAFatalErrorLeavesItsStackAndTheNextLaunchReportsIt(t *testing.T) {
	for deed, want := range map[string][]string{
		"segfault":            {"SIGSEGV", "signal arrived during cgo execution", "diagnostics_test.callC(", "phases.(*system).run("},
		"abort":               {"SIGABRT", "diagnostics_test.callC("},
		"goroutine":           {"panic: elsewhere"},
		"overflow":            {"diagnostics_test.recurse("},
		"unlock":              {"sync.(*Mutex).Unlock("},
		"outlive another app": {"SIGABRT"},
	} {
		t.Run(deed, func(t *testing.T) {
			folder, other := t.TempDir(), t.TempDir()
			t.Setenv("OTHER_FOLDER", other)
			if out, status := play(t, deed, folder); status != 2 {
				t.Fatalf("the status is %d, and the output:\n%s", status, out)
			}
			_, stack := only(t, folder, "crashes/*")
			wantIn(t, stack, want...)

			out, status := play(t, "nothing", folder)
			path, report := only(t, folder, "crashes/*")
			wantIn(t, report, append(want, "about=build", `tick=3 level=INFO msg="about to do it"`)...)
			if status != 0 || out != "weft: an earlier run crashed; its report is in "+path+"\n" {
				t.Errorf("the status is %d, and the output:\n%s", status, out)
			}
			if out, _ := play(t, "nothing", folder); out != "" || len(files(t, other, "crashes/*")) > 0 {
				t.Errorf("the launch after that says %q", out)
			}
		})
	}
}

func TestARunningGameKeepsItsFileAndAKilledOneLosesIt(t *testing.T) {
	for _, killed := range []bool{false, true} {
		folder := t.TempDir()
		cmd := child("wait", folder)
		in, err := cmd.StdinPipe()
		must(t, err)
		out, err := cmd.StdoutPipe()
		must(t, err)
		must(t, cmd.Start())
		t.Cleanup(func() { _ = cmd.Process.Kill() })
		_, err = bufio.NewReader(out).ReadString('\n')
		must(t, err)
		path, _ := only(t, folder, "crashes/*")
		must(t, os.Chtimes(path, time.Time{}, time.Now().Add(-time.Hour)))
		play(t, "nothing", folder)

		if killed {
			must(t, cmd.Process.Kill())
		} else {
			must(t, in.Close())
		}
		_ = cmd.Wait() // It fails either way.
		if said, _ := play(t, "nothing", folder); !killed {
			_, report := only(t, folder, "crashes/*")
			wantIn(t, report, "SIGABRT")
		} else if left := files(t, folder, "crashes/*"); said != "" || len(left) > 0 {
			t.Errorf("after a kill, the next launch says %q and leaves %q", said, left)
		}
	}
}
