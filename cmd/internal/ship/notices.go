package ship

import (
	"cmp"
	_ "embed"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/image/font/sfnt"

	"github.com/weft-engine/weft/cmd/internal/gobuild"
	"github.com/weft-engine/weft/cmd/internal/project"
	"github.com/weft-engine/weft/cmd/internal/setup"
)

// Notices is the file of a build that holds the licences.
const Notices = "NOTICES.txt"

// The archives of wgpu-native's releases are not counted on to hold its licence.
//
//go:embed wgpu-native.txt
var wgpuLicence string

var (
	licenceName = regexp.MustCompile(`(?i)^(.*[-_. ])?(licen[cs]e|unlicense|copying|copyright|notice|patents|ofl)s?([-_][^.]*)?(\.(txt|md|rst|mit|bsd|apache2?))?$`)
	fontName    = regexp.MustCompile(`(?i)\.[ot]t[fc]$`)
)

// notices holds texts by their headings.
type notices map[string]string

func (j *job) addNotices(assets []string, native bool) error {
	n := notices{}
	if !n.addFolder("Go", j.golang.Settings.GOROOT, j.golang.Settings.GOROOT) {
		fmt.Fprintf(j.Log, "warning: this installation of Go has no LICENSE file; add Go's licence to %s\n", Notices)
	}
	for _, module := range n.addProgram(j.program) {
		fmt.Fprintf(j.Log, "warning: %s has no licence file, so %s says nothing of it\n", module, Notices)
	}
	for _, path := range assets {
		n.addFile(project.Folder, j.Project.Assets, filepath.Join(j.Project.Assets, path))
	}
	if native {
		n["wgpu-native "+setup.WGPUVersion] = wgpuLicence
	}
	text := j.Project.Title + " includes the following works of others.\n" + n.String()
	return os.WriteFile(filepath.Join(j.stage, Notices), []byte(text), 0o666)
}

// addProgram adds what covers each linked package, and returns the downloaded modules for which there is nothing.
func (n notices) addProgram(program gobuild.Program) (unlicensed []string) {
	covered := map[string]bool{}
	for _, p := range program {
		m := p.Module
		if m == nil {
			continue
		}
		root, title, found := p.Root(), m.Path, false
		if from := cmp.Or(m.Replace, m); from.Version != "" {
			title = from.Path + " " + from.Version
		}
		for _, name := range p.EmbedFiles {
			name = filepath.Join(p.Dir, name)
			if n.addFile(title, root, name); fontName.MatchString(name) && (filepath.Dir(name) != root || !m.Main) {
				n.addFolder(title, root, filepath.Dir(name))
			}
		}
		// The terms of the game's own source are not a notice to its players.
		own := m.Path == program.Main().Module.Path && m.Path != gobuild.Engine
		for dir := p.Dir; len(dir) > len(root) || dir == root && !own; dir = filepath.Dir(dir) {
			if found = n.addFolder(title, root, dir) || found; dir == root {
				break
			}
		}
		if len(p.CgoFiles) > 0 && !own {
			// C that a package includes, such as GLFW, lies in folders of its own.
			_ = filepath.WalkDir(p.Dir, func(name string, _ fs.DirEntry, _ error) error {
				if licenceName.MatchString(filepath.Base(name)) {
					n.addFile(title, root, name)
				}
				return nil
			})
		}
		if strings.HasPrefix(p.ImportPath, "golang.org/x/image/font/gofont/") {
			// These fonts are written out as Go, and their terms are with the originals.
			if text, err := os.ReadFile(filepath.Join(p.Dir, "..", "ttfs", "README")); err == nil {
				n["The Go fonts"] = string(text)
			} else {
				n["The Go fonts"] = "Copyright (c) 2016 Bigelow & Holmes Inc. They are under the same terms as Go."
			}
		}
		covered[m.Path] = covered[m.Path] || found || m.Local()
	}
	for _, module := range slices.Sorted(maps.Keys(covered)) {
		if !covered[module] {
			unlicensed = append(unlicensed, module)
		}
	}
	return unlicensed
}

func (n notices) addFolder(title, root, dir string) (found bool) {
	entries, _ := os.ReadDir(dir)
	for _, e := range entries {
		if licenceName.MatchString(e.Name()) {
			found = n.addFile(title, root, filepath.Join(dir, e.Name())) || found
		}
	}
	return found
}

// addFile adds a licence, or what a font says of its own. It passes over any other file.
func (n notices) addFile(title, root, name string) (added bool) {
	font := fontName.MatchString(name)
	if !font && !licenceName.MatchString(filepath.Base(name)) || project.Head(name) == nil {
		return false
	}
	data, _ := os.ReadFile(name)
	text := string(data)
	if font {
		text = fontTerms(data)
	}
	if text == "" {
		return false
	}
	inside, _ := filepath.Rel(root, name)
	n[title+": "+filepath.ToSlash(inside)] = text
	return true
}

func fontTerms(data []byte) string {
	fonts, err := sfnt.ParseCollection(data)
	if err != nil {
		return ""
	}
	font, err := fonts.Font(0)
	if err != nil {
		return ""
	}
	var terms []string
	for _, id := range []sfnt.NameID{sfnt.NameIDFull, sfnt.NameIDCopyright, sfnt.NameIDLicense, sfnt.NameIDLicenseURL} {
		if text, err := font.Name(nil, id); err == nil && text != "" {
			terms = append(terms, text)
		}
	}
	return strings.Join(terms, "\n\n")
}

// String gives a text that several works share once, under all their headings.
func (n notices) String() string {
	var texts []string
	headings := map[string][]string{}
	for _, heading := range slices.Sorted(maps.Keys(n)) {
		text := strings.Trim(strings.ToValidUTF8(strings.ReplaceAll(n[heading], "\r\n", "\n"), "\uFFFD"), "\n")
		if headings[text] == nil {
			texts = append(texts, text)
		}
		headings[text] = append(headings[text], heading)
	}
	var out strings.Builder
	rule := strings.Repeat("=", 80)
	for _, text := range texts {
		fmt.Fprintf(&out, "\n%s\n%s\n%s\n\n%s\n", rule, strings.Join(headings[text], "\n"), rule, text)
	}
	return out.String()
}
