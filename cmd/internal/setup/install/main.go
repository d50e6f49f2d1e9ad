// Install puts whatever Weft needs and this machine lacks in place. The tasks
// in Taskfile.yml run it first.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/signal"

	"github.com/weft-engine/weft/cmd/internal/setup"
)

func main() {
	tests := flag.Bool("test", false, "also install what the tests need")
	flag.Parse()
	if err := install(*tests); err != nil {
		fmt.Fprintln(os.Stderr, "setup:", err)
		os.Exit(1)
	}
}

func install(tests bool) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	purpose := setup.ForGames
	if tests {
		purpose = setup.ForTests
	}
	if err := setup.SystemPackages(ctx, purpose, os.Stderr); err != nil {
		return err
	}
	if os.Getenv("WEFT_WGPU") != "" {
		return nil
	}
	return setup.WGPU(ctx, os.Stderr)
}
