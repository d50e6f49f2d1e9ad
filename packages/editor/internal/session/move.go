package session

import (
	"fmt"
	"path"
	"strings"

	"github.com/weft-engine/weft/core/document"
)

// movable refuses another place for the scene's text, if there it would have a mistake or lose a file that it finds beside it.
func (s *Session) movable(text, to string) error {
	root, err := document.Parse(to, []byte(text))
	if err != nil {
		return err
	}
	// Any text may be a path, since the types of a package that is not linked are unknown.
	seen := map[string]bool{}
	for left := []document.Value{root}; len(left) > 0; {
		v := left[len(left)-1]
		left = left[:len(left)-1]
		switch v.Kind() {
		case document.Object:
			for _, member := range v.Members() {
				left = append(left, member)
			}
		case document.List:
			for _, item := range v.Items() {
				left = append(left, item)
			}
		default:
			said := v.Text()
			if v.Kind() != document.String || seen[said] || !strings.Contains(said, ".") {
				continue
			}
			seen[said] = true
			if was := s.meant(said, s.file.path); was != "" && was != s.meant(said, to) {
				return fmt.Errorf("in %s, %.200q would no longer mean %s; save it in the same folder, or write that path in full first", to, said, was)
			}
		}
	}
	_, err = s.launched.Draft(s.library.Draft(to, []byte(text)))
	return err
}

// meant returns the file that a path in a scene stands for, or nothing.
func (s *Session) meant(said, in string) string {
	said = strings.ReplaceAll(said, `\`, "/")
	places := []string{said, path.Join(path.Dir(in), said)}
	if strings.HasPrefix(said, "./") {
		places[0], places[1] = places[1], places[0]
	}
	for _, place := range places {
		if f, err := s.library.Find(place); err == nil {
			return f.Path
		}
	}
	return ""
}
