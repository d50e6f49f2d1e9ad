package project

import (
	_ "embed" // For the catalog.
	"fmt"
	"path"
	"regexp"
	"strings"
)

// EngineModule is the engine's module path.
const EngineModule = "github.com/weft-engine/weft"

// catalog has a line for each engine package: its folder, and the first sentence of its doc comment.
//
//go:generate go test -run TestCatalog -update
//go:embed catalog.txt
var catalog string

// An Offer is one of the engine's packages.
type Offer struct {
	// Name is the short name, by which a project file lists it.
	Name string `json:"name"`
	// Path is the import path.
	Path    string `json:"path"`
	Summary string `json:"summary"`
}

// Catalog lists the engine's packages, by name.
func Catalog() (offers []Offer) {
	for line := range strings.Lines(catalog) {
		folder, summary, _ := strings.Cut(strings.TrimSpace(line), "\t")
		offers = append(offers, Offer{path.Base(folder), EngineModule + "/" + folder, summary})
	}
	return offers
}

// Offered finds an engine package by its short name, or by as much of the end of its import path as is given.
func Offered(name string) (Offer, bool) {
	name = "/" + strings.ToLower(name)
	for _, offer := range Catalog() {
		if strings.HasSuffix("/"+offer.Path, name) {
			return offer, true
		}
	}
	return Offer{}, false
}

// importPath takes no pattern, and nothing that the go command would read as a flag.
var importPath = regexp.MustCompile(`^\w[\w~+-]*(\.[\w~+-]+)*(/[\w~+][\w~+-]*(\.[\w~+-]+)*)*$`)

// canonical returns the one name under which a package is listed.
func canonical(name string) (string, error) {
	name = strings.TrimSuffix(strings.ReplaceAll(strings.TrimSpace(name), `\`, "/"), "/")
	if offer, ok := Offered(name); ok {
		return offer.Name, nil
	}
	host, _, _ := strings.Cut(name, "/")
	switch {
	case isFolder(name):
		folder := path.Clean(name)
		inner := folder
		for strings.HasPrefix(inner, "../") {
			inner = inner[len("../"):]
		}
		if !importPath.MatchString(inner) {
			return "", fmt.Errorf("the folder %q cannot be imported; name one beside the main package, in ASCII letters and digits with no spaces", name)
		} else if inner == folder {
			folder = "./" + folder
		}
		return folder, nil
	case strings.Contains(name, "@"):
		return "", fmt.Errorf("%q has a version, which belongs in go.mod; `weft add %s` puts it there", name, name)
	case !importPath.MatchString(name):
		return "", fmt.Errorf("%q is no package; give an engine package's name, an import path such as example.com/ann/fog, or a folder such as ./enemies", name)
	case !strings.Contains(name, "/") && !strings.Contains(host, "."):
		return "", unknownPackage(name)
	}
	return name, nil
}

func isFolder(name string) bool {
	return name == "." || name == ".." || strings.HasPrefix(name, "./") || strings.HasPrefix(name, "../")
}

func unknownPackage(name string) error {
	var names []string
	for _, offer := range Catalog() {
		names = append(names, offer.Name)
	}
	hint := Hint(path.Base(name), names)
	if hint == "" {
		hint = "; `weft packages` lists the engine's, and your own are written as ./" + name
	}
	return fmt.Errorf("there is no package %q%s", name, hint)
}
