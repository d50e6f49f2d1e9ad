package main

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

const about = `Make, run, check and ship games with the Weft engine.

Results go to standard output; problems and progress go to standard error.
The exit status is 0 for success, 1 for a failure, 2 for a wrong command line, and 130 after an interrupt.`

// version gives the module's, which for a build in a checkout names the commit, unless Go was told to leave that out.
func version() string {
	name := ""
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "(devel)" {
		name = info.Main.Version
	}
	return fmt.Sprintf("%s (%s %s/%s)", cmp.Or(name, "devel"), runtime.Version(), runtime.GOOS, runtime.GOARCH)
}

// arrange adds the commands to the root under headings, with cobra's own, and gives examples to those that have none.
func arrange(root *cobra.Command, commands []*cobra.Command) {
	root.AddCommand(commands...)
	root.InitDefaultCompletionCmd()
	root.InitDefaultHelpCmd()
	for _, group := range []struct{ title, names string }{
		{"Making a game:", "new new-package add remove link packages"},
		{"Running and shipping it:", "run edit remote build serve"},
		{"Its content:", "check pack inspect pin mv schema gen"},
		{"This machine:", "doctor setup completion"},
	} {
		root.AddGroup(&cobra.Group{ID: group.title, Title: group.title})
		for _, c := range root.Commands() {
			if slices.Contains(strings.Fields(group.names), c.Name()) {
				c.GroupID = group.title
			}
		}
	}
	for path, lines := range examples() {
		if c, rest, err := root.Find(strings.Fields(path)); err == nil && len(rest) == 0 && c.Example == "" {
			c.Example = "  " + strings.Join(lines, "\n  ")
		}
	}
	// Left alone, these two answer a mistake with help and status 0.
	for _, c := range root.Commands() {
		switch c.Name() {
		case "completion":
			c.RunE = func(*cobra.Command, []string) error {
				return usageError{fmt.Errorf("completion needs one of bash, zsh, fish and powershell")}
			}
		case "help":
			c.Args = func(_ *cobra.Command, args []string) error {
				_, _, err := root.Find(args)
				return err
			}
		}
	}
}

func examples() map[string][]string {
	return map[string][]string{
		"":                      {"weft new hop --template platformer", "cd hop", "weft run"},
		"check":                 {"weft check", "weft check --game . --strict", "weft check assets/levels/one.scene.json"},
		"pack":                  {"weft pack", "weft pack --game . --out build/assets.pack"},
		"inspect":               {"weft inspect assets/art/hero.png", "weft inspect assets.pack art/hero.png"},
		"pin":                   {"weft pin", "weft pin assets/art"},
		"mv":                    {"weft mv assets/hero.png assets/art/hero.png"},
		"schema":                {"weft schema --game . --out scene.schema.json"},
		"gen":                   {"weft gen ts --game . --out weft.d.ts", "weft gen reference"},
		"gen lua":               {"weft gen lua --game . --out weft.d.lua"},
		"gen ts":                {"weft gen ts --game . --out weft.d.ts"},
		"gen python":            {"weft gen python --out weft.py"},
		"gen reference":         {"weft gen reference --game . --out reference.md"},
		"gen graph":             {"weft gen graph assets/door.graph.json --game . --out door.go"},
		"help":                  {"weft help new"},
		"completion":            {"source <(weft completion bash)", "weft completion fish | source"},
		"completion bash":       {"source <(weft completion bash)"},
		"completion zsh":        {"source <(weft completion zsh)"},
		"completion fish":       {"weft completion fish | source"},
		"completion powershell": {"weft completion powershell | Out-String | Invoke-Expression"},
	}
}
