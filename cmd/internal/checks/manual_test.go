package checks

import (
	"net/url"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

type snippet struct {
	line int
	code string
}

// page is what the checks need of a Markdown file.
type page struct {
	snippets []snippet // the blocks fenced as Go
	links    []string
}

var (
	inlineCode = regexp.MustCompile("``[^`].*?``|`[^`]*`")
	linkTarget = regexp.MustCompile(`(?m)\]\(([^)\s]+)|^\[[^\]^]+\]:\s+(\S+)|\b(?:src|href)="([^"]+)"`)
)

func parsePage(text string) page {
	var p page
	var prose strings.Builder
	var block snippet
	fenced, isGo := false, false
	for i, line := range strings.Split(text, "\n") {
		language, fence := strings.CutPrefix(strings.TrimSpace(line), "```")
		switch {
		case fence && !fenced:
			language, _, _ = strings.Cut(strings.TrimSpace(language), " ")
			fenced, isGo, block = true, language == "go", snippet{line: i + 1}
		case fence:
			if fenced = false; isGo {
				p.snippets = append(p.snippets, block)
			}
		case fenced:
			block.code += line + "\n"
		default:
			prose.WriteString(line + "\n")
		}
	}
	// Generic calls in inline code look like links.
	for _, match := range linkTarget.FindAllStringSubmatch(inlineCode.ReplaceAllString(prose.String(), ""), -1) {
		p.links = append(p.links, match[1]+match[2]+match[3])
	}
	return p
}

// squeeze drops indentation and blank lines, and puts a newline on both sides
// of every line so that a substring search matches whole lines only.
func squeeze(code string) string {
	var b strings.Builder
	for line := range strings.Lines(code) {
		if line = strings.TrimSpace(line); line != "" {
			b.WriteString("\n" + line)
		}
	}
	return b.String() + "\n"
}

func manual(t *testing.T) map[string]page {
	t.Helper()
	pages := map[string]page{}
	for _, name := range repositoryFiles(t) {
		if name == "README.md" || strings.HasPrefix(name, "docs/") && path.Ext(name) == ".md" {
			pages[name] = parsePage(read(t, root, name))
		}
	}
	return pages
}

func TestSnippetsAreRealCode(t *testing.T) {
	var sources []string
	for _, name := range repositoryFiles(t) {
		if compiled(name) {
			sources = append(sources, squeeze(read(t, root, name)))
		}
	}
	for name, p := range manual(t) {
		for _, s := range p.snippets {
			code := squeeze(s.code)
			if !slices.ContainsFunc(sources, func(source string) bool { return strings.Contains(source, code) }) {
				t.Errorf("%s:%d: no Go file has these lines in this order; copy them from an example:\n%s", name, s.line, s.code)
			}
		}
	}
}

func TestLinksResolve(t *testing.T) {
	for name, p := range manual(t) {
		for _, link := range p.links {
			to, err := url.Parse(link)
			if err == nil && to.Scheme == "" && to.Host == "" {
				_, err = os.Stat(filepath.Join(root, path.Dir(name), to.Path))
			}
			if err != nil {
				t.Errorf("%s: the link %s is broken: %v", name, link, err)
			}
		}
	}
}

func TestParsePage(t *testing.T) {
	p := parsePage("See [a](a.md#top), ![b](b.png \"B\") and `core.Component[T](r)`.\n" +
		"```sh\nx[0](y)\n```\n  ```go\n  f[T](x)\n\n\tg()\n  ```\n[c]: c.md\n")
	if want := []string{"a.md#top", "b.png", "c.md"}; !slices.Equal(p.links, want) {
		t.Errorf("links are %q, want %q", p.links, want)
	}
	if len(p.snippets) != 1 || p.snippets[0].line != 5 || squeeze(p.snippets[0].code) != "\nf[T](x)\ng()\n" {
		t.Errorf("snippets are %+v", p.snippets)
	}
}
