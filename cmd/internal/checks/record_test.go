package checks

import (
	"bufio"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/cmd/internal/all"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
)

const promise = `These have been released, and games rely on them, so they can never be removed or changed.
Put them back, and offer what is new under a new name. Do not edit the record.`

// TestRecord compares what is public with the files in testdata/public.
func TestRecord(t *testing.T) {
	for name, list := range map[string]func(*testing.T) []string{
		"go": goAPI, "flags": allFlags, "editor": editorMethods, "c": cFunctions,
		"registry": registryNames, "loaders": loaderPatterns, "samples": sampleSums,
	} {
		t.Run(name, func(t *testing.T) {
			present := list(t)
			if len(present) == 0 || t.Failed() {
				t.Fatal("nothing was found, or not everything")
			}
			if err := compareRecord(filepath.Join("testdata", "public", name+".txt"), present, os.Getenv("WEFT_RECORD") != ""); err != nil {
				t.Error(err)
			}
		})
	}
}

// compareRecord fails on a line that is recorded and not present. One that is present and not recorded fails too, or is added.
func compareRecord(file string, present []string, add bool) error {
	text, err := os.ReadFile(file)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	recorded := strings.FieldsFunc(string(text), func(c rune) bool { return c == '\n' || c == '\r' })
	slices.Sort(recorded)
	present = slices.Compact(slices.Sorted(slices.Values(present)))
	without := func(lines, others []string) []string {
		return slices.DeleteFunc(slices.Clone(lines), func(line string) bool {
			_, found := slices.BinarySearch(others, line)
			return found
		})
	}
	gone, added := without(recorded, present), without(present, recorded)
	listed := func(mark string, lines []string) string { return mark + strings.Join(lines, mark) }
	switch {
	case len(gone) > 0 && len(added) > 0:
		return fmt.Errorf("%s has lines that are no longer true:%s\n%s\nThese are new:%s", file, listed("\n- ", gone), promise, listed("\n+ ", added))
	case len(gone) > 0:
		return fmt.Errorf("%s has lines that are no longer true:%s\n%s", file, listed("\n- ", gone), promise)
	case len(added) == 0:
		return nil
	case !add:
		return fmt.Errorf("%s lacks these lines:%s\nIf they are to be public for good, record them with: ./task record", file, listed("\n+ ", added))
	}
	return errors.Join(os.MkdirAll(filepath.Dir(file), 0o777), os.WriteFile(file, []byte(strings.Join(present, "\n")+"\n"), 0o666))
}

func TestARecordOnlyGrows(t *testing.T) {
	file := filepath.Join(t.TempDir(), "record.txt")
	write(t, "b\r\nd\r\n", file)
	for _, c := range []struct {
		present    string
		add        bool
		says, left string
	}{
		{"d b", false, "<nil>", "b\r\nd\r\n"},
		{"a b d", false, "+ a\nIf they are to be public for good, record them with: ./task record", "b\r\nd\r\n"},
		{"b", false, "- d\n" + promise, "b\r\nd\r\n"},
		{"b e", true, "- d\n" + promise, "b\r\nd\r\n"},
		{"d c b c", true, "<nil>", "b\nc\nd\n"},
	} {
		if err := compareRecord(file, strings.Fields(c.present), c.add); !strings.Contains(fmt.Sprint(err), c.says) || read(t, file) != c.left {
			t.Errorf("%+v gives %v, and leaves %q", c, err, read(t, file))
		}
	}
}

var (
	// A flag's value is named after one space, and its description after more.
	flagLine   = regexp.MustCompile(`(?m)^ +(?:(-\w), )?(--[\w-]+)( \S+)?  `)
	subcommand = regexp.MustCompile(`(?m)^  ([a-z][\w-]*) +[A-Z]`)
)

// allFlags reads each program's help. The player has the flags of every game and package.
func allFlags(t *testing.T) (lines []string) {
	flagsOf := func(b built, name string, path ...string) (help string) {
		out, errs := b.run(t, t.TempDir(), 0, append(path, "--help")...)
		name = strings.Join(append([]string{name}, path...), " ")
		lines = append(lines, name)
		matches := flagLine.FindAllStringSubmatch(out+errs, -1)
		for _, m := range matches {
			value := ""
			if m[3] != "" {
				value = " VALUE"
			}
			if lines = append(lines, name+" "+m[2]+value); m[1] != "" {
				lines = append(lines, name+" "+m[1]+" is "+m[2])
			}
			if strings.Contains(m[3], "|") {
				for choice := range strings.SplitSeq(m[3][1:], "|") {
					lines = append(lines, name+" "+m[2]+"="+choice)
				}
			}
		}
		if len(matches) == 0 {
			t.Errorf("the help of %s has no flags:\n%s", name, out)
		}
		return out
	}
	flagsOf(buildProgram(t, "weft-player", nil), "weft-player")
	flagsOf(buildProgram(t, "weft-relay", nil), "weft-relay")
	tool := buildTool(t)
	var walk func(path ...string)
	walk = func(path ...string) {
		_, rest, _ := strings.Cut(flagsOf(tool, "weft", path...), "\nUsage:\n")
		for section := range strings.SplitSeq(rest, "\n\n") {
			if !strings.HasPrefix(section, "Examples:") && !strings.HasPrefix(section, " ") {
				for _, m := range subcommand.FindAllStringSubmatch(section, -1) {
					walk(slices.Concat(path, m[1:])...)
				}
			}
		}
	}
	walk()
	return lines
}

// editorMethods asks a running editor.
func editorMethods(t *testing.T) (lines []string) {
	dir := t.TempDir()
	write(t, `{"entities": []}`, dir, "main.scene.json")
	game := buildProgram(t, "weft-player", nil).command(t, dir, "main.scene.json", "--headless", "--editor", "127.0.0.1:0", "--edit")
	said, err := game.StdoutPipe()
	game.Stderr = game.Stdout
	if err = errors.Join(err, game.Start()); err != nil {
		t.Fatal(err)
	}
	defer func() { _, _ = game.Process.Kill(), game.Wait() }()
	address, url := regexp.MustCompile(`http://127\.0\.0\.1:\d+/\?token=\S+`), ""
	for scanner := bufio.NewScanner(said); url == "" && scanner.Scan(); {
		url = address.FindString(scanner.Text())
	}
	if url == "" {
		t.Fatal("the editor has printed no address")
	}
	response, err := http.Post(strings.Replace(url, "/?", "/api/help?", 1), "application/json", strings.NewReader("{}"))
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	var answer struct {
		Result []struct {
			Name string
			Args []struct{ Name, Type string }
		}
	}
	if err := json.NewDecoder(response.Body).Decode(&answer); err != nil {
		t.Fatal(err)
	}
	for _, m := range answer.Result {
		lines = append(lines, "method "+m.Name)
		for _, a := range m.Args {
			lines = append(lines, "method "+m.Name+", argument "+a.Name+" "+a.Type)
		}
	}
	return lines
}

// cFunctions reads the header. The library's own tests hold the two together.
func cFunctions(t *testing.T) (lines []string) {
	header := regexp.MustCompile(`(?s)/\*.*?\*/`).ReplaceAllString(read(t, root, "packages/capi/weft.h"), "")
	declaration := regexp.MustCompile(`(?m)^typedef [^;]+|^#define WEFT_API_MAJOR \d+|\bWEFT_\w+ = \d+|^\w[\w *]*\bweft_\w+\([^)]*\)`)
	parameterName := regexp.MustCompile(`(\w) \w+([,)])|(\*)\w+([,)])`)
	for _, found := range declaration.FindAllString(header, -1) {
		lines = append(lines, parameterName.ReplaceAllString(strings.Join(strings.Fields(found), " "), "$1$2$3$4"))
	}
	return lines
}

// A shape is what --describe says of a type, a field or a command.
type shape struct {
	Name, Type, Format, GoType, SceneKey string
	Values                               []string
	Length                               *int
	Elem, Result                         *shape
	Fields, Args                         []shape
}

func (s shape) lines(path string) (lines []string) {
	line := strings.TrimSpace(path + " " + s.Type)
	if s.Format != "" {
		line += " (" + s.Format + ")"
	}
	if s.Type == "enum" {
		line += " " + s.GoType
	}
	if s.Length != nil {
		line += fmt.Sprint(" of ", *s.Length)
	}
	if lines = append(lines, line); s.SceneKey != "" {
		lines = append(lines, path+" has the scene key "+s.SceneKey)
	}
	for i, value := range s.Values {
		lines = append(lines, fmt.Sprintf("enum %s value %d %s", s.GoType, i, value))
	}
	for _, f := range slices.Concat(s.Fields, s.Args) {
		lines = append(lines, f.lines(path+"."+f.Name)...)
	}
	if s.Elem != nil {
		lines = append(lines, s.Elem.lines(path+"[]")...)
	}
	if s.Result != nil {
		lines = append(lines, s.Result.lines(path+"()")...)
	}
	return lines
}

func registryNames(t *testing.T) (lines []string) {
	out, _ := buildProgram(t, "weft-player", nil).run(t, t.TempDir(), 0, "--describe")
	var r struct{ Packages, Components, Resources, Events, Inputs, Commands []shape }
	if err := json.Unmarshal([]byte(out), &r); err != nil {
		t.Fatal(err)
	}
	for kind, list := range map[string][]shape{
		"package": r.Packages, "component": r.Components, "resource": r.Resources, "event": r.Events, "input": r.Inputs, "command": r.Commands,
	} {
		for _, s := range list {
			lines = append(lines, s.lines(kind+" "+s.Name)...)
		}
	}
	return lines
}

// loaderPatterns looks inside the library, which has no reason to list its loaders for a game.
func loaderPatterns(t *testing.T) (lines []string) {
	app, err := core.New([]string{"--headless", "--data-dir", t.TempDir()}, all.Packages()...)
	if err != nil {
		t.Fatal(err)
	}
	defer app.Close()
	library := reflect.ValueOf(archetypes.Resource[assets.Library](app.World())).Elem()
	for _, kind := range library.FieldByName("store").Elem().FieldByName("kinds").Seq2() {
		name := "loader " + kind.Elem().FieldByName("name").String()
		lines = append(lines, name)
		for _, pattern := range kind.Elem().FieldByName("patterns").Seq2() {
			lines = append(lines, name+", files "+pattern.String())
		}
	}
	return lines
}

// sampleSums keeps the samples of the stored formats from being edited or remade to suit a later engine.
func sampleSums(t *testing.T) (lines []string) {
	samples := os.DirFS(filepath.Join(root, "cmd/internal/all/testdata/formats"))
	err := fs.WalkDir(samples, ".", func(name string, e fs.DirEntry, err error) error {
		if err != nil || e.IsDir() || e.Name()[0] == '.' {
			return err
		}
		data, err := fs.ReadFile(samples, name)
		lines = append(lines, fmt.Sprintf("%s %x", name, sha256.Sum256(data)))
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return lines
}
