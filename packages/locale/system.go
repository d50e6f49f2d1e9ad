package locale

import (
	"cmp"
	"os"
	"strings"
)

// systemLanguages returns the user's languages, best first: those of the environment, read as gettext does, and then
// those of the platform's settings.
func systemLanguages() []string {
	name := cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG"))
	if bare, _, _ := strings.Cut(name, "."); bare == "" || bare == "C" || bare == "POSIX" {
		return platformLanguages()
	}
	return append(append(strings.Split(os.Getenv("LANGUAGE"), ":"), name), platformLanguages()...)
}
