package locale

import "syscall/js"

func platformLanguages() (names []string) {
	navigator := js.Global().Get("navigator")
	if !navigator.Truthy() || !navigator.Get("languages").Truthy() {
		return nil
	}
	languages := navigator.Get("languages")
	for i := range languages.Length() {
		names = append(names, languages.Index(i).String())
	}
	return names
}
