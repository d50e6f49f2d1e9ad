package source

import (
	"slices"
	"strings"
)

// Set returns a text in which some keys lead to a value, with any objects that were missing on the way. A new member goes
// last, laid out as its neighbours are.
func Set(text, value string, path ...string) string {
	at := Root(text)
	for i, key := range path {
		if text[at.Start] != '{' {
			return text[:at.Start] + nested(path[i:], value) + text[at.End:]
		}
		item, ok := member(text, at, key)
		if !ok {
			return insert(text, at, path[i:], value)
		}
		at = item.Value
	}
	return text[:at.Start] + value + text[at.End:]
}

func quoteKey(key string) string { return Quote(strings.TrimPrefix(key, exactMark)) + ": " }

func nested(path []string, value string) string {
	for _, key := range slices.Backward(path) {
		value = "{" + quoteKey(key) + value + "}"
	}
	return value
}

// indentAt returns the space before an offset, if nothing else is before it on its line.
func indentAt(text string, at int) (indent string, first bool) {
	start := strings.LastIndexByte(text[:at], '\n') + 1
	line := text[start:at]
	indent = line[:len(line)-len(strings.TrimLeft(line, " \t"))]
	return indent, start > 0 && indent == line
}

// endOfLine passes the comments that follow an offset, if they end its line.
func endOfLine(text string, at int) int {
	gap := text[at:skip(text, at)]
	for i := 0; i < len(gap); i++ {
		switch {
		case strings.HasPrefix(gap[i:], "//"):
			line, _, _ := strings.Cut(gap[i:], "\n")
			return at + i + len(line)
		case strings.HasPrefix(gap[i:], "/*"):
			i += strings.Index(gap[i+2:], "*/") + 3
		case gap[i] == '\n':
			return at + i
		}
	}
	return at
}

// tables are the objects that list one member to a line, where their owner does.
var tables = []string{"components", "resources", "overrides", "versions", "assets"}

func step(indent string) string {
	if strings.Contains(indent, "\t") {
		return indent + "\t"
	}
	return indent + "  "
}

func insert(text string, object Span, path []string, value string) string {
	items := slices.Collect(Items(text, object))
	added := quoteKey(path[0]) + nested(path[1:], value)
	if len(items) == 0 {
		end := object.End - 1
		indent, _ := indentAt(text, object.Start)
		owner := strings.TrimSpace(text[strings.LastIndexByte(text[:object.Start], '\n')+1 : object.Start])
		if strings.Contains(object.In(text), "\n") || slices.Contains(tables, strings.Trim(owner, `": `)) {
			end = endOfLine(text, object.Start+1)
			if added = "\n" + step(indent) + added; !strings.Contains(object.In(text), "\n") {
				added += "\n" + indent
			}
		}
		return text[:end] + added + text[end:]
	}
	last := items[len(items)-1]
	end, before, after := last.Value.End, ",", ""
	if last.comma >= 0 {
		end, before, after = last.comma+1, "", ","
	}
	indent, lined := indentAt(text, last.start)
	if !lined {
		return text[:end] + before + " " + added + after + text[end:]
	}
	if len(path) > 1 && slices.Contains(tables, path[0]) {
		added = quoteKey(path[0]) + "{\n" + step(indent) + quoteKey(path[1]) + nested(path[2:], value) + "\n" + indent + "}"
	}
	line := endOfLine(text, end)
	return text[:end] + before + text[end:line] + "\n" + indent + added + after + text[line:]
}

// SetFirst is [Set] for one key of the outermost object, which goes first if it is new.
func SetFirst(text, value, key string) string {
	root := Root(text)
	if _, ok := member(text, root, key); !ok {
		for first := range Items(text, root) {
			gap := " "
			if indent, lined := indentAt(text, first.start); lined {
				gap = "\n" + indent
			}
			return text[:first.start] + quoteKey(key) + value + "," + gap + text[first.start:]
		}
	}
	return Set(text, value, key)
}

// Remove returns a text without the member that some keys lead to, if there is one, and the comment that ends its line.
func Remove(text string, path ...string) string {
	object, _ := Find(text, path[:len(path)-1]...)
	item, ok := member(text, object, path[len(path)-1])
	if !ok {
		return text
	}
	items := slices.Collect(Items(text, object))
	i := slices.Index(items, item)
	start, end := item.start, max(item.Value.End, item.comma+1)
	indent, lined := indentAt(text, start)
	if line := endOfLine(text, end); lined && text[line] == '\n' {
		start, end = start-len(indent), line+1
	} else if i+1 < len(items) {
		end += len(text[end:]) - len(strings.TrimLeft(text[end:], " "))
	} else if !lined {
		start = len(strings.TrimRight(text[:start], " "))
	}
	rest := text[:start] + text[end:]
	if inside := (Span{object.Start + 1, object.End - 1 - (end - start)}); strings.TrimSpace(inside.In(rest)) == "" {
		return rest[:inside.Start] + rest[inside.End:]
	} else if i > 0 && item.comma < 0 {
		return rest[:items[i-1].comma] + rest[items[i-1].comma+1:]
	}
	return rest
}
