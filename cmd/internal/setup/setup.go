// Package setup installs what Weft needs on a machine: system packages and
// the wgpu-native library. With nothing missing it changes nothing and uses no
// network.
package setup

import (
	"context"
	"fmt"
	"io"
	"os/exec"
	"strings"
)

func onPath(program string) bool {
	_, err := exec.LookPath(program)
	return err == nil
}

// run shows a command line on log, and runs it with its output going there too.
func run(ctx context.Context, log io.Writer, args ...string) error {
	line := strings.Join(args, " ")
	fmt.Fprintln(log, "+", line)
	cmd := exec.CommandContext(ctx, args[0], args[1:]...)
	cmd.Stdout, cmd.Stderr = log, log
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("%s: %w", line, err)
	}
	return nil
}
