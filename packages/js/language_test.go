package js_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/weft-engine/weft/packages/js"
	"github.com/weft-engine/weft/packages/script"
)

// The sandbox replaces much, and all of it must still act as the standard says.
func TestTheLanguageIsIntact(t *testing.T) {
	s := newStage(t, nil, options{})
	for text, want := range standard {
		if got := s.run(inStart("log(JSON.stringify((() => {" + text + "})()))")); got != want {
			t.Errorf("%s\ngot  %s\nwant %s", text, got, want)
		}
	}
}

var standard = map[string]string{
	`let a = 3, o = {x: 2}, l = [2], i = 0; a **= 2; o.x **= 3; l[i++] **= 4; return [2 ** 3 ** 2, a, o.x, l, i]`:                       `[512,9,8,[16],1]`,
	`class A { #n = 3; static s = 1; f = () => 1; sq() { this.#n **= 2; return ++this.#n } }; return [new A().sq(), new A().f.name]`:    `[10,"f"]`,
	`let n = 0; out: for (let i = 0; i < 3; i++) for (const j of [1, 2]) { if (j == 2) continue out; n++ } do n++; while (0); return n`: `4`,
	`const fs = []; for (let i = 0; i < 2; i++) fs.push(() => i); return fs.map(f => f())`:                                              `[0,1]`,
	`let a, b; [a, b = a + a] = [2]; const {c = 5, ["d"]: d, ...r} = {d: 1, e: 2}; return [a, b, c, d, r, ((x, y = x + x) => y)(4)]`:    `[2,4,5,1,{"e":2},8]`,
	"const o = null; return [o?.a.b, `a${1 + 1}`, String.raw`\\n${2}`, (() => ({a: 1}))()]":                                             `[null,"a2","\\n2",{"a":1}]`,
	`class E extends Error { constructor() { super(); this.name = "E"; this.message = "m" } }; return String(new E())`:                  `"E: m"`,
	`function F() {}; F.prototype.toString = () => "f"; F.toString = () => "F"; const o = {}; o.valueOf = () => 2; o.constructor = 1
	 return [new F() + "", F + "", o + 1, Object.keys(o), String({}), F instanceof Function]`: `["f","F",3,["valueOf","constructor"],"[object Object]",true]`,
	`return [[3, 1, 2].sort(), [1, [2, [3]]].flat(), [1, [2, null]].join("-"), [1].concat([2], 3), Array.from("ab"), [1].flatMap(x => [x, x])]`:                                                       `[[1,2,3],[1,2,[3]],"1-2,",[1,2,3],["a","b"],[1,1]]`,
	`return [[...new Map([[1, 2]])], [...new Set([1]).union(new Set([2]))], Math.max.apply(null, [1, 2]), [1, 2].values().map(x => x * 2).toArray()]`:                                                 `[[[1,2]],[1,2],2,[2,4]]`,
	`const a = new Float32Array([1, 2]); return [[...a.map(x => x * 2)], a instanceof Float32Array, a.slice(1).join(), new Uint8Array(a.buffer).length, [...Int8Array.from([3])]]`:                    `[[2,4],true,"2",8,[3]]`,
	`return ["a".repeat(2), "1".padStart(3, "0"), "a".concat(1, "b"), "aba".replaceAll("a", "[$&]"), "ab".replace("b", x => x + x), " é ".trim().toUpperCase()]`:                                      `["aa","001","a1b","[a]b[a]","abb","É"]`,
	`return [JSON.stringify({a: 1, b: [2], c: 3}, ["b", "a"]), JSON.stringify({a: 1}, (k, v) => k ? v + 1 : v), JSON.parse('["[\\"", 1]', (k, v) => v)]`:                                              `["{\"b\":[2],\"a\":1}","{\"a\":2}",["[\"",1]]`,
	`return ["a1 b22".match(/\d+/g), "a, b,c".split(/,\s*/), "x-y".replace(/(?<l>\w)-(\w)/, "$2$<l>"), "ab".search(/b/), /^B$/im.test("a\nb")]`:                                                       `[["1","22"],["a","b","c"],"yx",1,true]`,
	`return [[..."aa ab".matchAll(/\ba(b)?/g)].map(m => [m.index, m[1]]), "aaa".replace(/^a/g, "b"), "ab".replace(/(?:)/g, "-"), /a/y.test("ba")]`:                                                    `[[[0,null],[3,"b"]],"baa","-a-b-",false]`,
	`return ["é😀x".match(/./gu).length, "é😀x".match(/./g).length, /x/.exec("😀x").index, /\u{1F600}\p{L}/u.test("😀é"), /😀/.test("😀"), /[^\S\n][\]\/[]/.test("\u00a0["), /[^]\x41\u0042/.test("\nAB")]`: `[3,4,2,true,true,true,true]`,
}

func TestMaths(t *testing.T) {
	s := newStage(t, nil, options{})
	var sine float64
	for _, f := range script.MathFunctions() {
		if f.Name == "sin" {
			sine = f.Do(1, 0, 0)
		}
	}
	got := s.run(inStart(`log([Math.sin(1), 2 ** 0.3, Math === math, Math.log2(8), Math.log10(1000), Math.cbrt(-27), Math.hypot(3, 4, 12),
		Math.tanh(1000), Math.min(3, 1, 2), typeof Math.expm1, Math.random() < 1, Math.clamp(5, 0, 1), 2 ** 64 * 3 >>> 0].join())`))
	if want := fmt.Sprint(sine, ",", script.Pow(2, 0.3), ",true,3,3,-3,13,1,1,undefined,true,1,0"); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestFreezing(t *testing.T) {
	s := newStage(t, nil, options{})
	const top = `let n = 0; var v = 0; const o = { list: [1], map: new Map([[1, {}]]), set: new Set(), weak: new WeakMap() }; function f() {} ` +
		`class C { static count = 0; #p = 0; bump() { this.#p++ } }; const c = new C(); const re = /a/g; (() => { n++; o.list.push(2) })(); `
	for _, write := range []string{
		"n++", "v = 1", "n += n", "n **= 2", "n ||= 1, v ||= 1", "[n] = [1]", "({ v } = { v: 1 })", "for (n of [1]);", "f = 1", "(() => () => --n)()()",
		"o.x = 1", "o.list.push(1)", "o.list[0] = 2", "delete o.list", "o.map.set(2, 2)", "o.map.get(1).x = 1", "o.set.add(1)", "o.weak.set(o, 1)",
		"f.x = 1", "C.count++", "C.prototype.bump = 1", "re.x = 1", "module.exports.x = 1",
		"world = 1", "world.get = 1", "Math.PI = 3", "globalThis.x = 1", "Array.prototype.x = 1", "Object.prototype.toString = 1", "Object.prototype.toString.x = 1",
		"Object.getPrototypeOf([].keys()).next = 1", "Object.getPrototypeOf(function* () {}).prototype.x = 1", "Uint8Array.x = 1", "Uint8Array.prototype.x = 1",
		"Object.getPrototypeOf(world.select('transform.Position')).get = 1",
	} {
		contains(t, write, s.run(top+inStart(write)), "t.js:2: …keep what changes in state")
	}
	for body, want := range map[string]string{
		"let n = 5; n++; { var v = 1; v++ } for (let f = 0; f < 1; f++); try { throw 1 } catch (C) { C++ } (o => o = 1)(); log(n, v)": "6 2",
		"const own = new C(); own.bump = own.bump.bind(own); own.bump(); log(n, o.list.length, 'aa'.replace(re, 'b'))":                "1 2 bb",
	} {
		if got := s.run(top + inStart(body)); got != want {
			t.Errorf("%s: got %s", body, got)
		}
	}
	contains(t, "a private field", s.run(top+inStart("c.bump()")), "t.js:1: …keep what changes in state")
	if got := s.run(`const re = /a/g; function update() { log(re.test("a")) }`); got != "true|true" {
		t.Errorf("a pattern has kept its place: %s", got)
	}
	contains(t, "at the top level", s.run("Array.prototype.last = 1"), "t.js:1: …built-ins are frozen")
}

// Whatever a script can reach without making it is shared with other scripts.
func TestEveryBuiltInIsFrozen(t *testing.T) {
	s := newStage(t, nil, options{})
	got := s.run(inStart(`
		const made = [[].keys(), ""[Symbol.iterator](), new Map().keys(), new Set().keys(), "".matchAll(/a/g), [].keys().map(x => x),
			Iterator.from({ next() {} }), function* () {}, new Uint8Array(1).buffer, new DataView(new ArrayBuffer(1)), new AggregateError([])]
		const seen = new Set([globalThis, ...made.map(Object.getPrototypeOf), (function () { return Object.getOwnPropertyDescriptor(arguments, "callee").get })()])
		for (const o of seen) {
			if (Object(o) !== o || o === state || o === properties) continue
			if (!Object.isFrozen(o)) log(Reflect.ownKeys(o).map(String), o.name)
			seen.add(Object.getPrototypeOf(o))
			for (const key of Reflect.ownKeys(o)) {
				const d = Object.getOwnPropertyDescriptor(o, key)
				seen.add(d.value).add(d.get).add(d.set)
				try { seen.add(o[key]) } catch {}
			}
		}
		log(seen.size > 500)`))
	if got != "true" {
		t.Error(got)
	}
}

func TestStateAndProperties(t *testing.T) {
	s := newStage(t, nil, options{})
	for text, want := range map[string]string{
		`let state; state = { a: [] }; state.b = 2; function update() { const own = [state.a.length]; state.a = own; own.push(1); log(state) }`:                 `[0, 1]…[2, 1]`,
		`const LIST = [1], state = { a: null }; function start() { state.a = LIST; state.a.push(2) } function update() { log(state.a) }`:                        `[1, 2]`,
		`const properties = { n: 4 }, state = { n: properties.n }; function start() { log({ ...state }.n, "n" in state, String(state)) }`:                       "4 true [object Object]",
		`const state = { a: {} }; function start() { state.a = JSON.parse('{"__proto__": 1, "toString": 2}') } function update() { log(Object.keys(state.a)) }`: `["__proto__", "toString"]`,
	} {
		contains(t, text, s.run(text), want)
	}
}

func TestErrors(t *testing.T) {
	s := newStage(t, nil, options{})
	const declared = "const state = { count: 0, list: [] }, properties = { tags: [] }; "
	for text, want := range map[string]string{
		"\nlet x = ;":                           "t.js:2: Unexpected token",
		"let a\nlet a":                          "t.js:2: …already been declared",
		"\nwith (a) {}":                         "t.js:2: Strict mode",
		"\nimport a from 'a'":                   "t.js:2: import and export are not available…require",
		"\nexport function update() {}":         "t.js:2: import and export",
		"\nasync function f() {}":               "t.js:2: async…flow.start",
		"\nconst f = async () => 1":             "t.js:2: async",
		"\nconst n = 1n":                        "t.js:2: BigInt",
		"\nrequire('a' + 1)":                    "t.js:2: require takes one path",
		"\nrequire('a')":                        "t.js:2: …no modules",
		"\n/a(?=b)/":                            "t.js:2: …lookaheads",
		"\nconst update = 1":                    "t.js:2: update: it must be a function",
		"\nfunction* update() {}":               "t.js:2: …flow.start",
		"\nconst on = { a: 1 }":                 "t.js:2: on: a: it must be a function",
		"const on = { 'game.Bel'() {} }":        `t.js…"game.Bell"`,
		"\nconst state = 1":                     "t.js:2: state must be an object",
		"\nstate = {}":                          "t.js:2: …const state =",
		"\nconst { state } = { state: {} }":     "t.js:2: …on its own",
		"\nconst state = { f() {} }":            "t.js:2: state.f: a function",
		"\nconst state = { m: new Map() }":      "t.js:2: state.m: a Map",
		"\nconst state = { n: field({mn: 1}) }": `t.js:2: state.n: …"min"`,
		"\nconst o = { a: new Uint8Array(1) }":  "t.js:2: o: …typed array",
		"\nconst i = (function* () {})()":       "t.js:2: i: …iterator",
		"\nMath.random()":                       "t.js:2: math.random: …only in a hook",
		"\nflow.start(function* () {})":         "t.js:2: …only in a hook",
		"module.exports = { update() {} }":      "this is a module",

		"function f() {\nthrow new Error('no') }\nfunction start() { f() }": "entity …t.js:2: no (called from t.js:3)",

		inStart("throw { toString() { throw 1 } }"):                              "t.js:2: it threw something",
		inStart("wrold.get()"):                                                   `t.js:2: …"world"`,
		inStart("world.spwan()"):                                                 `t.js:2: …"spawn"`,
		inStart("Date.now()"):                                                    "t.js:2: …world.time()",
		inStart("new Promise(() => {})"):                                         "t.js:2: …flow.start",
		inStart("eval('1')"):                                                     "t.js:2: …do not have it",
		inStart("(() => {}).constructor('1')"):                                   "t.js:2: …code from text",
		inStart("(function* () {}).constructor('1')"):                            "t.js:2: …code from text",
		inStart("'a'.localeCompare('b')"):                                        "t.js:2: TypeError",
		inStart(`new RegExp("(a)\\1").test("")`):                                 "t.js:2: …backreferences",
		inStart("Math.sin('a')"):                                                 "t.js:2: math.sin: argument 1",
		inStart("world.get(entity, 'transform.Positon')"):                        `t.js:2: world.get: …"transform.Position"`,
		inStart("world.set(entity, 'transform.Position', { x: NaN })"):           "t.js:2: world.set: …x",
		inStart("world.set(entity, 'transform.Position', { x: Symbol() })"):      "t.js:2: world.set: …a symbol",
		inStart("world.set('game.Score', { get points() { throw 'why' } })"):     "t.js:2: world.set: …why",
		inStart("game.double({ m: 1 })"):                                         `t.js:2: game.double: …"m"`,
		inStart("try { world.find(1) } catch (e) { log(e instanceof Error) }"):   "true",
		inStart("world.select('transform.Position').random() * 2"):               "t.js:2: operators",
		inStart("flow.wait(1)"):                                                  "t.js:2: …yield flow.wait",
		inStart("flow.start(function* () { flow.wait(1); yield flow.wait(1) })"): "t.js:2: …yield flow.wait",
		inStart("flow.start(function* () {\nyield 1 })"):                         "t.js:2: a coroutine can yield",
		inStart("flow.start(function* () {\nyield flow.wait(-1) })"):             "t.js:3: flow.wait: -1",
		inStart("flow.start(function* () { yield\nnull.x })"):                    "t.js:3: TypeError",
		inStart("flow.start(1)"):                                                 "t.js:2: flow.start: argument 1",
		declared + inStart("state.cuont"):                                        `t.js:2: …"count"`,
		declared + inStart("state.other = 1"):                                    `t.js:2: …declares no "other"`,
		declared + inStart("state.count = 'a'"):                                  "t.js:2: state.count: expected a number",
		declared + inStart("state.list.push(start)"):                             "t.js:2: state.list: …a function",
		declared + inStart("state.list.push(state.list)"):                        "t.js:2: …holds itself",
		declared + inStart("flow.start(function* () { state.list.push(yield) })") + " function update() { state.list.push(1) }": "t.js:2: …after each yield",
		declared + inStart("delete state.list"):       "t.js:2: …cannot be deleted",
		declared + inStart("properties.tags = 1"):     "t.js:2: properties.tags cannot be set",
		declared + inStart("properties.tags.push(1)"): "t.js:2: …not extensible",
	} {
		contains(t, text, s.run(text), want)
	}
}

func TestBudgetsAndBombs(t *testing.T) {
	s := newStage(t, nil, options{js: js.Package{Budget: 1_000_000}})
	const budget, deep, long, nests = "budget", "calls nest", "over the limit", "nests more than"
	const big, chain = "const big = 'x'.repeat(1e5); ", "let a = []; for (let i = 0; i < 5000; i++) a = [a]; "
	for body, want := range map[string]string{
		"for (;;);":                              budget,
		"do {} while (true)":                     budget,
		"for (;;) try { for (;;); } catch {}":    budget,
		"try { for (;;); } finally { return }":   budget,
		"flow.start(function* () { for (;;); })": budget,
		"[...(function* () { try { for (;;) yield } finally { for (;;); } })()]": budget,
		"world.set('game.Score', { get points() { for (;;); } })":                budget,
		"throw { toString() { for (;;); } }":                                     budget,
		"const a = []; for (;;) a.push({})":                                      budget,
		"const m = new Map([[0, 0]]); m.forEach((v, k) => m.set(k + 1, 0))":      budget,
		"let a = [1]; for (;;) a = [...a, ...a]":                                 budget,
		"const a = [1]; for (;;) a.push(...a)":                                   budget,
		"let a = [1]; for (;;) a = a.concat(a)":                                  budget,
		"const a = Array(1e4).fill(0); a.flatMap(() => a)":                       budget,
		big + "big.replace(/x/g, big)":                                           budget,
		big + "big.replace(/x/g, () => big)":                                     budget,
		big + "big.replace(/x/g, '$`')":                                          budget,
		big + "/(x{1,50}){1,20}y/.test(big)":                                     budget,

		"const f = () => { try { f() } finally { f() } }; f()":                      deep,
		"function f(a = f()) {} f()":                                                deep,
		"function f({ a = f({}) }) {} f({})":                                        deep,
		"class A { a = new A() } new A()":                                           deep,
		"({ get a() { return this.a } }).a":                                         deep,
		"const f = () => [1].map(f); f()":                                           deep,
		"function* g() { yield* g() } [...g()]":                                     deep,
		"let i = [].keys(); for (let n = 0; n < 5000; n++) i = i.drop(0); i.next()": deep,
		"function* g() { flow.start(g) } flow.start(g)":                             deep,

		"let s = 'x'; for (;;) try { s += s } catch {}":    long,
		"let s = 'x'; for (;;) s = s + '' + s":             long,
		"let s = 'x'.repeat(3e6); s = `${s}${s}`":          long,
		"'x'.repeat(1e9)":                                  long,
		"''.padEnd(1e9)":                                   long,
		big + "big.concat(...Array(1e4).fill(big))":        long,
		big + "big.replaceAll('x', big)":                   long,
		big + "Array(1e4).join(big)":                       long,
		big + "JSON.stringify(Array(1e4).fill(big))":       long,
		"Array(1e9).fill(0)":                               long,
		"[...Array(1e9)]":                                  long,
		"Array(1e9).includes(1)":                           long,
		"Array.from({ length: 1e9 })":                      long,
		"[].indexOf.call({ length: 2 ** 53 }, 1)":          long,
		"Math.max.apply(null, { length: 1e9 })":            long,
		"String.raw({ raw: { length: 1e9 } })":             long,
		"new Float64Array(1e9)":                            long,
		"new (new Uint8Array(1).buffer.constructor)(1e10)": long,
		"new ArrayBuffer(1).transfer(1e10)":                long,
		"world.send('a', Array(1e9))":                      long,

		chain + "a.flat(Infinity)":    nests,
		chain + "String(a)":           nests,
		chain + "JSON.stringify(a)":   nests,
		"JSON.parse('['.repeat(1e5))": nests,
	} {
		contains(t, body, s.run(inStart(body)), "t.js:2: …"+want)
	}
	for text, want := range map[string]string{
		"\nwhile (true) {}": "t.js:2: …" + budget,
		inStart("log(/(a+)+$/.test('a'.repeat(100) + 'b'))"):     "false",
		inStart("const f = n => n && 1 + f(n - 1); log(f(900))"): "900",
		strings.Repeat("(", 1e5):                                 "t.js:1: …" + nests,
		strings.Repeat("`${", 1e5):                               "t.js:1: …" + nests,
		strings.Repeat("!", 1e5):                                 "t.js:1: Maximum nesting",
		strings.Repeat("x=>", 1e5):                               "t.js:1: Maximum nesting",
		strings.Repeat("new ", 1e5):                              "t.js:1: Maximum nesting",
		strings.Repeat("if (x) ", 1e5):                           "t.js:1: Maximum nesting",
		"x" + strings.Repeat("+x", 990):                          "t.js:1: ReferenceError",
		inStart(strings.Repeat("'(' + `[${'{'}(` + /[(]\\(/ /* ( */ // (\n;", 300) + "log('well')"): "well",
		"x" + strings.Repeat("+x", 1e5):                                       "t.js:1: …" + nests,
		"x" + strings.Repeat(".x", 1e5):                                       "t.js:1: …" + nests,
		strings.Repeat("(a=", 60) + "1" + strings.Repeat(")", 60):             "t.js:1: ",
		strings.Repeat("(a=", 60) + "1" + strings.Repeat(")=>1", 60) + ";y":   "t.js:1: ",
		strings.Repeat(" ", script.MaxSourceBytes+1):                          "limit",
		inStart("log('well')") + "\n//# sourceMappingURL=no-such-file.js.map": "well",
	} {
		contains(t, text, s.run(text), want)
	}
}

func FuzzScript(f *testing.F) {
	for text := range standard {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		s := newStage(t, nil, options{js: js.Package{Budget: 100_000}})
		if got := s.run(inStart(text)); strings.Contains(got, "interpreter failed") || strings.Contains(got, "compiler failed") {
			t.Error(got)
		}
	})
}
