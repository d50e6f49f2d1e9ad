package pattern

// item returns the part of the pattern at p that matches one character. It is empty after an error.
func (s *Search) item(p int) string {
	rest := s.Pattern[p:]
	switch {
	case rest == "" || rest == "%":
		s.fail("it ends too soon")
		return ""
	case rest[0] == '%':
		return rest[:2]
	case rest[0] != '[':
		return rest[:1]
	}
	first := 1
	if len(rest) > 1 && rest[1] == '^' {
		first++
	}
	for i := first; i < len(rest); i++ {
		if rest[i] == '%' {
			i++
		} else if rest[i] == ']' && i > first {
			s.step(i / 4)
			return rest[:i+1]
		}
	}
	s.fail("a ] is missing")
	return ""
}

// takes reports whether an item matches the character at i.
func (s *Search) takes(item string, i int) bool {
	if !s.step(1+len(item)/4) || i >= len(s.Text) {
		return false
	}
	switch c := s.Text[i]; item[0] {
	case '.':
		return true
	case '%':
		return inClass(item[1], c)
	case '[':
		return inSet(item, c)
	default:
		return item[0] == c
	}
}

func inSet(set string, c byte) bool {
	set = set[1 : len(set)-1]
	wanted := set[0] != '^'
	if !wanted {
		set = set[1:]
	}
	for len(set) > 0 {
		length, found := 1, set[0] == c
		if set[0] == '%' && len(set) > 1 {
			length, found = 2, inClass(set[1], c)
		} else if len(set) > 2 && set[1] == '-' {
			length, found = 3, set[0] <= c && c <= set[2]
		}
		if found {
			return wanted
		}
		set = set[length:]
	}
	return !wanted
}

// inClass knows only ASCII, whatever the locale.
func inClass(class, c byte) bool {
	const toLower = 'a' - 'A'
	lower, upper, digit := 'a' <= c && c <= 'z', 'A' <= c && c <= 'Z', '0' <= c && c <= '9'
	var in bool
	switch class | toLower {
	case 'a':
		in = lower || upper
	case 'c':
		in = c < ' ' || c == 0x7f
	case 'd':
		in = digit
	case 'l':
		in = lower
	case 'p':
		in = '!' <= c && c <= '~' && !lower && !upper && !digit
	case 's':
		in = c == ' ' || '\t' <= c && c <= '\r'
	case 'u':
		in = upper
	case 'w':
		in = lower || upper || digit
	case 'x':
		in = digit || 'a' <= c|toLower && c|toLower <= 'f'
	case 'z':
		in = c == 0
	default:
		return class == c
	}
	return in == (class >= 'a')
}
