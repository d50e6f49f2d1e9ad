package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"github.com/weft-engine/weft/cmd/internal/setup"
	"github.com/weft-engine/weft/render/gpu"
)

func (t *tool) doctorCommand() *cobra.Command {
	var asJSON bool
	c := &cobra.Command{
		Use:   "doctor",
		Short: "Say what this machine lacks, and how to get it",
		Long: "Look for Go, a C compiler, the X11 and ALSA headers, wgpu-native, a GPU, a display and the compiler for Windows.\n" +
			"It changes nothing. The exit status is 1 if something is missing, other than those last two.",
		Example: "  weft doctor\n  weft doctor --json",
		Args:    cobra.NoArgs, ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(*cobra.Command, []string) error {
			var findings []setup.Finding
			_ = t.patiently("looking", func(ctx context.Context, _ io.Writer) error {
				findings = setup.Machine{OS: runtime.GOOS, Family: setup.Family(), GPU: describeGPU}.Examine(ctx)
				return nil
			})
			return t.printFindings(findings, asJSON)
		},
	}
	c.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return c
}

func describeGPU() (name string, software bool, err error) {
	device, err := gpu.Open(gpu.Options{})
	if err != nil {
		return "", false, err
	}
	defer device.Close()
	info := device.Info()
	return info.Name + " through " + info.Backend, info.Software, nil
}

func (t *tool) printFindings(findings []setup.Finding, asJSON bool) error {
	var missing []string
	var table strings.Builder
	for _, f := range findings {
		state, text := "ok", f.Detail
		if !f.OK && f.Optional {
			state = "optional"
		} else if !f.OK {
			state, missing = "MISSING", append(missing, f.Name)
		}
		if f.Advice != "" {
			text += "\nto get it: " + f.Advice
		}
		fmt.Fprintf(&table, "%-10s%-18s%s\n", state, f.Name, strings.ReplaceAll(text, "\n", "\n"+strings.Repeat(" ", 28)))
	}
	if !asJSON {
		fmt.Fprint(t.stdout, &table)
	} else if err := t.printJSON(findings); err != nil {
		return err
	}
	if len(missing) > 0 {
		return fmt.Errorf("missing: %s", strings.Join(missing, ", "))
	}
	return nil
}

func (t *tool) setupCommand() *cobra.Command {
	var from string
	var force, system bool
	c := &cobra.Command{
		Use:   "setup",
		Short: "Fetch wgpu-native, the library that games draw with",
		Long: "Put wgpu-native " + setup.WGPUVersion + " in the user's cache, where every game looks for it. If it is there, nothing is done.\n" +
			"It comes from its release on GitHub, or on linux/amd64 with micromamba on PATH, from conda-forge.",
		Example: "  weft setup\n  weft setup --system\n  weft setup --force --from ~/Downloads/wgpu-linux-x86_64-release.zip",
		Args:    cobra.NoArgs, ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(*cobra.Command, []string) error {
			if system {
				// No spinner may cover sudo's prompt.
				ctx, cancel := context.WithCancel(context.Background())
				t.atExit(cancel)
				if err := setup.SystemPackages(ctx, setup.ForGames, t.stderr); err != nil {
					return err
				}
			}
			err := t.patiently("fetching wgpu-native", func(ctx context.Context, log io.Writer) error {
				return setup.WGPUFrom(ctx, from, force, log)
			})
			if err != nil {
				return err
			} else if chosen := os.Getenv("WEFT_WGPU"); chosen != "" {
				fmt.Fprintf(t.stderr, "note: while WEFT_WGPU is set, games look only in %s\n", chosen)
			}
			dir, err := setup.WGPUFolder()
			fmt.Fprintf(t.stdout, "wgpu-native %s is in %s\n", setup.WGPUVersion, dir)
			return err
		},
	}
	c.Flags().StringVar(&from, "from", "", "take the release's archive from `SOURCE`: a file, a folder, or the URL of either")
	c.Flags().BoolVar(&force, "force", false, "fetch it even if it is there")
	c.Flags().BoolVar(&system, "system", false, "on Debian and Ubuntu, also install the missing system packages, through sudo")
	return c
}
