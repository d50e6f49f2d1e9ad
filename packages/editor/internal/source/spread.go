package source

import "strings"

// shortList is the most bytes in a list of objects that stays on one line.
const shortList = 100

// Spread gives each item a line of its own, if some keys lead to a long list of objects, so that a change to one is a small diff.
func Spread(text string, path ...string) string {
	list, ok := Find(text, path...)
	if !ok || list.End-list.Start <= shortList || !strings.HasPrefix(list.In(text), "[{") {
		return text
	}
	indent, _ := indentAt(text, list.Start)
	if !strings.Contains(text[:list.Start], "\n") {
		indent = "    " // An entry's text starts after its own indent, which is usually this.
	}
	var lines []string
	for item := range Items(text, list) {
		lines = append(lines, "\n"+step(indent)+item.Value.In(text))
	}
	return text[:list.Start] + "[" + strings.Join(lines, ",") + "\n" + indent + "]" + text[list.End:]
}
