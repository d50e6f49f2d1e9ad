package locale

import "golang.org/x/sys/windows"

func platformLanguages() []string {
	names, _ := windows.GetUserPreferredUILanguages(windows.MUI_LANGUAGE_NAME) // Without any, the default language is shown.
	return names
}
