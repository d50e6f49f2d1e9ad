package locale

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/locale/internal/plural"
	"golang.org/x/text/language"
)

// state is the resource by which systems declare their use of the catalog.
type state struct{ *catalog }

// A catalog is the messages that are shown. It looks for no file until it is first used, since that lists every asset.
type catalog struct {
	fallback language.Tag
	library  *assets.Library
	// tables is presentation's way to them, so that neither a recording nor a loading screen learns the language.
	tables assets.Of[table]
	flag   string
	loaded sync.Once

	// asked is the tag that is wanted, or empty for the system's, and granted the last such that there were tables for.
	asked, granted string
	// stale is set while the entries are not those of asked and of the files as they now are.
	stale bool

	sources   []source
	languages []string
	shown     string
	chain     []language.Tag
	// entries is by the key in lower case, and is nil before the first use.
	entries  map[string]entry
	keys     []string
	revision uint64
	problems problems
}

// A source is a file that is in use. Its table is nil if it has failed.
type source struct {
	handle assets.Handle[table]
	table  *table
}

func (c *catalog) ask(tag string) {
	if tag != c.asked {
		c.asked, c.stale = tag, true
	}
}

func (c *catalog) obeyFlag() error {
	if c.flag == "" {
		return nil
	}
	c.ask(c.flag)
	if c.loaded.Do(c.load); c.granted != c.flag {
		return fmt.Errorf("--language: %w", c.unknown(c.flag))
	}
	return nil
}

func (c *catalog) unknown(tag string) error {
	if _, err := parseTag(tag); err != nil {
		return err
	}
	return fmt.Errorf("there is no string table for %q; the languages are: %s", tag, strings.Join(c.offered(), ", "))
}

func (c *catalog) offered() []string {
	if len(c.languages) == 0 {
		return []string{c.fallback.String()}
	}
	return c.languages
}

// A keeper is the parameter of the one system that changes the catalog.
type keeper struct{}

// Bind implements [archetypes.Binder].
func (*keeper) Bind(s *archetypes.Scope) { stateIn(s.World()).tables.Bind(s) }

func refresh(c *state, _ *keeper, requests *archetypes.Receiver[request]) {
	for _, r := range requests.Read() {
		c.ask(r.Language)
	}
	for _, s := range c.sources {
		c.stale = c.tables.Get(s.handle) != s.table || c.stale
	}
	if c.stale && c.entries != nil && c.rebuild(false) {
		c.revision++
	}
}

func (c *catalog) load() { c.rebuild(true) }

// rebuild reports whether it has changed anything. Unless it waits, it does nothing while a table is on its way.
func (c *catalog) rebuild(wait bool) bool {
	mixed, single := c.listFiles()
	sources, ready := c.fetch(nil, mixed, wait)
	if !ready {
		return false
	}
	available := c.available(sources, single)
	before := c.granted
	wanted, chosen, found := c.choose(c.asked, available)
	if !found {
		c.problems.add(c.unknown(c.asked))
		c.asked = c.granted
		wanted, chosen, _ = c.choose(c.asked, available)
	}
	chain := appendParents(appendParents(nil, chosen), c.fallback)
	var paths []string
	for _, tag := range chain {
		paths = append(paths, single[tag]...)
	}
	if sources, ready = c.fetch(sources, paths, wait); !ready {
		return false
	}
	c.stale, c.granted = false, c.asked
	if c.entries != nil && c.granted == before && slices.Equal(sources, c.sources) {
		return false
	}
	c.sources, c.shown, c.chain, c.entries, c.keys = sources, chosen.String(), nil, map[string]entry{}, nil
	for _, tag := range chain {
		if tag == c.fallback || slices.Contains(available, tag) {
			c.chain = append(c.chain, tag)
			c.merge(&voice{tag, plural.For(tag), notationOf(regional(tag, wanted))})
		}
	}
	return true
}

// listFiles returns the paths of the tables that must be read to know their languages, and those of the rest by language.
func (c *catalog) listFiles() (mixed []string, single map[language.Tag][]string) {
	files, err := c.library.Files()
	if err != nil {
		c.problems.add(err)
	}
	single = map[language.Tag][]string{}
	for _, f := range files {
		if !isTable(f.Path) {
			continue
		}
		if name, err := parseName(f.Path); err == nil {
			single[name.tag] = append(single[name.tag], f.Path)
		} else {
			mixed = append(mixed, f.Path)
		}
	}
	return mixed, single
}

func (c *catalog) fetch(sources []source, paths []string, wait bool) (_ []source, ready bool) {
	first := len(sources)
	for _, path := range paths {
		sources = append(sources, source{handle: c.tables.Load(path)})
	}
	ready = true
	for i := first; i < len(sources); i++ {
		s := &sources[i]
		if wait {
			s.table, _ = c.tables.Wait(s.handle) // The error sink hears of a failure.
		} else if s.table = c.tables.Get(s.handle); s.table == nil && c.tables.Err(s.handle) == nil {
			ready = false
		}
	}
	return sources, ready
}

// available also brings the list of languages up to date.
func (c *catalog) available(mixed []source, single map[language.Tag][]string) (tags []language.Tag) {
	for tag := range single {
		tags = append(tags, tag)
	}
	for _, s := range mixed {
		for _, w := range s.table.all() {
			tags = append(tags, w.tag)
		}
	}
	slices.SortFunc(tags, func(a, b language.Tag) int { return cmp.Compare(a.String(), b.String()) })
	tags, c.languages = slices.Compact(tags), nil
	for _, tag := range tags {
		c.languages = append(c.languages, tag.String())
	}
	return tags
}

// merge adds the messages of one language that the catalog does not have yet.
func (c *catalog) merge(v *voice) {
	for _, s := range c.sources {
		for _, w := range s.table.all() {
			if w.tag != v.tag {
				continue
			}
			for _, m := range w.messages {
				folded := strings.ToLower(m.key)
				if other, known := c.entries[folded]; !known {
					c.entries[folded], c.keys = entry{m, v, s.table.file}, append(c.keys, m.key)
				} else if other.voice == v && c.problems.first(m.key, s.table.file) {
					c.problems.add(fmt.Errorf("%s:%d: %q is not used, since %s:%d has it too", s.table.file, m.line, m.key, other.file, other.line))
				}
			}
		}
	}
}
