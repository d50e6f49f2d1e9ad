package web_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/weft-engine/weft/cmd/internal/web"
)

func folderOf(t *testing.T, names ...string) string {
	t.Helper()
	dir := t.TempDir()
	for _, name := range names {
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(dir), 0o600))
	}
	return dir
}

func TestWrite(t *testing.T) {
	root, err := exec.CommandContext(t.Context(), "go", "env", "GOROOT").Output()
	must(t, err)
	game := web.Game{
		Name: `</script><script>alert(1)`, Title: `Ö</title></script><script>alert("x")</script>`, GoRoot: strings.TrimSpace(string(root)),
		Packages: []string{folderOf(t, "chat.web.js", "chat_emoji.web.js", "other.js")},
	}
	index := func(out string) string {
		must(t, web.Write(out, game))
		text, err := os.ReadFile(filepath.Join(out, "index.html"))
		must(t, err)
		return string(text)
	}
	out := folderOf(t, web.Program)
	page := index(out)
	contains(t, page, `<title>Ö&lt;/title&gt;&lt;/script&gt;&lt;script&gt;alert(&#34;x&#34;)&lt;/script&gt;</title>`)
	contains(t, page, `"pack":null,"modules":["chat"]`)
	equal(t, strings.Contains(page, "<script>alert"), false)
	scripts, _ := filepath.Glob(filepath.Join(out, "scripts-*", "*.web.js"))
	equal(t, len(scripts), 2)
	// Another program, or another script, has another address.
	equal(t, index(out), page)
	equal(t, index(folderOf(t, web.Program)) == page, false)
	game.Packages = []string{folderOf(t, "chat.web.js", "chat_emoji.web.js")}
	equal(t, index(out) == page, false)

	contains(t, fmt.Sprint(web.Write(t.TempDir(), game)), "game.wasm: no such file")
	game.Packages = append(game.Packages, folderOf(t, "chat.web.js"))
	contains(t, fmt.Sprint(web.Write(out, game)), "have one name")
	game.Packages = []string{folderOf(t, "a#b.web.js")}
	contains(t, fmt.Sprint(web.Write(out, game)), "the name must be")
}
