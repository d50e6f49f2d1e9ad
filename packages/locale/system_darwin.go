package locale

import (
	"os/exec"
	"strings"
)

// platformLanguages reads a list such as ("en-GB", fr). A program that the Finder starts has no LANG.
func platformLanguages() []string {
	out, _ := exec.Command("/usr/bin/defaults", "read", "-g", "AppleLanguages").Output() // Without any, the default language is shown.
	return strings.FieldsFunc(string(out), func(r rune) bool { return strings.ContainsRune("()\", \t\n", r) })
}
