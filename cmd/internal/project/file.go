package project

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/schema"
)

// FileName is the project file's name.
const FileName = "weft.json"

const (
	fileVersion  = 1
	maxFileBytes = 1 << 20
	maxPackages  = 1000
	maxName      = 100
	maxTitle     = 1000
)

// A File is what a project file says.
type File struct {
	// Name and Title are empty where the file leaves them out.
	Name, Title string
	// Packages is nil if the file has no such list, which leaves linking to a hand-written main.
	Packages []Entry

	path string
	// raw is the file as saved, and text is that as UTF-8 with \n.
	raw, text []byte
}

// An Entry is one of a project's packages.
type Entry struct {
	// Package is the short name of an engine package, an import path, or "./" and a folder of the project.
	Package string
	// Options is an object, or absent.
	Options document.Value

	at document.Value
}

// ReadFile reads a project file.
func ReadFile(path string) (*File, error) {
	info, err := os.Stat(path)
	var data []byte
	switch {
	case err != nil:
	case !info.Mode().IsRegular():
		err = errors.New("it is not a regular file")
	case info.Size() > maxFileBytes:
		err = fmt.Errorf("it is larger than %d MiB, the limit for a project file", maxFileBytes>>20)
	default:
		data, err = os.ReadFile(path)
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return ParseFile(path, data)
}

// ParseFile reads the contents of a project file. Its errors name the path and the line.
func ParseFile(path string, data []byte) (*File, error) {
	text, err := document.Decode(path, data)
	if err != nil {
		return nil, err
	}
	root, err := document.Parse(path, text)
	if err != nil {
		return nil, err
	}
	if err := root.Expect(document.Object, "a project file"); err != nil {
		return nil, err
	}
	// A later version's keys would otherwise be taken for mistakes.
	if err := checkVersion(root.Member("version")); err != nil {
		return nil, err
	}
	if err := checkKeys(root, "version", "name", "title", "packages"); err != nil {
		return nil, err
	}
	f := &File{path: path, raw: data, text: text}
	if f.Name, err = checkedText(root.Member("name"), "name", CheckName); err != nil {
		return nil, err
	}
	if f.Title, err = checkedText(root.Member("title"), "title", CheckTitle); err != nil {
		return nil, err
	}
	list := root.Member("packages")
	if list.Kind() == document.Absent {
		return f, nil
	} else if err := list.Expect(document.List, "packages"); err != nil {
		return nil, err
	} else if list.Len() > maxPackages {
		return nil, list.Errorf("there are %d packages, and the limit is %d", list.Len(), maxPackages)
	}
	f.Packages = []Entry{}
	for _, item := range list.Items() {
		entry, err := readEntry(item)
		if err != nil {
			return nil, err
		}
		if f.Index(entry.Package) >= 0 {
			return nil, item.Errorf("the package %q is listed twice", entry.Package)
		}
		f.Packages = append(f.Packages, entry)
	}
	return f, nil
}

func checkVersion(v document.Value) error {
	if v.Kind() == document.Absent {
		return nil
	}
	switch n, err := strconv.ParseFloat(strings.TrimSpace(v.Text()), 64); {
	case err == nil && n == fileVersion:
		return nil
	case err == nil && n > fileVersion:
		return v.Errorf("the file has version %s, and this weft reads version %d; install a newer weft", v.Text(), fileVersion)
	}
	return v.Errorf("version must be %d, not %s; it is the version of the file's format, not of the game", fileVersion, v)
}

// checkKeys lets through keys that start with $, _ or //, which people and editors use for notes.
func checkKeys(object document.Value, known ...string) error {
	var seen []string
	for key, value := range object.Members() {
		switch lower := strings.ToLower(key); {
		case strings.HasPrefix(key, "$") || strings.HasPrefix(key, "_") || strings.HasPrefix(key, "//"):
		case slices.Contains(seen, lower):
			return value.Errorf("%q is given twice", key)
		case slices.Contains(known, lower):
			seen = append(seen, lower)
		default:
			return value.Errorf("unknown key %q%s", key, Hint(key, known))
		}
	}
	return nil
}

// Hint ends a message about an unknown name: with the one that was probably meant, or else with all of a few.
func Hint(name string, known []string) string {
	if near := schema.Suggest(name, known); near != "" {
		return near
	} else if len(known) == 0 || len(known) > 20 {
		return ""
	}
	return "; the choices are " + strings.Join(known, ", ")
}

func checkedText(v document.Value, what string, check func(string) error) (string, error) {
	// A game can be called 2048.
	if kind := v.Kind(); kind == document.Absent || kind == document.Null {
		return "", nil
	} else if err := v.Expect(document.String, what); err != nil && kind != document.Number {
		return "", err
	} else if err := check(v.Text()); err != nil && v.Text() != "" {
		return "", v.Errorf("%w", err)
	}
	return v.Text(), nil
}

// CheckName fails for a name that cannot be a program's file on every system.
func CheckName(name string) error {
	stem, _, _ := strings.Cut(strings.ToUpper(name), ".")
	device := slices.Contains([]string{"CON", "PRN", "AUX", "NUL"}, stem) ||
		len(stem) == 4 && (stem[:3] == "COM" || stem[:3] == "LPT") && stem[3] >= '1' && stem[3] <= '9'
	switch {
	case len(name) > maxName:
		return fmt.Errorf("the name has %d bytes, and the limit is %d", len(name), maxName)
	case strings.ContainsAny(name, `/\:*?"<>|`) || strings.ContainsFunc(name, unicode.IsControl):
		return fmt.Errorf(`the name %q is that of the program's file, so it cannot have any of / \ : * ? " < > | or a control character`, name)
	case name == "" || name != strings.Trim(name, ". ") || name[0] == '-':
		return fmt.Errorf("the name %q is that of the program's file, so it cannot be empty, start with a dash, or start or end with a dot or a space", name)
	case device || strings.EqualFold(name, Folder) || strings.EqualFold(name, Pack):
		return fmt.Errorf("the name %q is reserved, by Windows or for the game's assets", name)
	}
	return nil
}

// CheckTitle fails for a title that no window can have.
func CheckTitle(title string) error {
	if len(title) > maxTitle {
		return fmt.Errorf("the title has %d bytes, and the limit is %d", len(title), maxTitle)
	} else if strings.ContainsRune(title, 0) {
		return errors.New("the title has a NUL character")
	}
	return nil
}

func readEntry(item document.Value) (Entry, error) {
	entry, name := Entry{at: item}, item
	if item.Kind() == document.Object {
		if err := checkKeys(item, "package", "options"); err != nil {
			return entry, err
		}
		name = item.Member("package")
		if options := item.Member("options"); options.Kind() != document.Absent && options.Kind() != document.Null {
			if err := options.Expect(document.Object, "options"); err != nil {
				return entry, err
			}
			entry.Options = options
		}
	}
	if name.Kind() != document.String {
		return entry, item.Errorf(`a package is a name such as "sprite", or an object such as {"package": "window", "options": {"width": 960}}`)
	}
	var err error
	if entry.Package, err = canonical(name.Text()); err != nil {
		return entry, name.Errorf("%w", err)
	}
	return entry, nil
}

// Index returns the place in the list of a package, by any of its names, or -1.
func (f *File) Index(name string) int {
	if c, err := canonical(name); err == nil {
		name = c
	}
	return slices.IndexFunc(f.Packages, func(e Entry) bool { return e.Package == name })
}

// Names returns the listed packages.
func (f *File) Names() (names []string) {
	for _, e := range f.Packages {
		names = append(names, e.Package)
	}
	return names
}
