// Keys and text, for window.web.js.

/** The codes whose names in Go follow no rule. @type {Record<string, string>} */
const irregular = {
	Backquote: "grave", Quote: "apostrophe", ContextMenu: "menu", MetaLeft: "leftSuper", MetaRight: "rightSuper",
	IntlBackslash: "international", IntlRo: "international", IntlYen: "international",
};

/** Returns Go's name for a KeyboardEvent's code. @param {string} code */
function nameOf(code) {
	const name = code.replace(/^(Key|Digit|Arrow)/, "").replace(/^Numpad/, "pad").replace(/^(.+)(Left|Right)$/, "$2$1");
	return irregular[code] ?? name.charAt(0).toLowerCase() + name.slice(1);
}

/** A phone's Enter and Backspace have no code. @param {KeyboardEvent} event */
const keyOf = (event) => nameOf(event.code || (["Enter", "Backspace"].includes(event.key) ? event.key : ""));

/** The field always holds this, so that a phone's keyboard has something to delete. */
const filler = "\u200b";

export class Keyboard {
	typing = false;
	/** @type {Set<string>} */
	held = new Set();

	/** @param {import("./window.web.js").Pane} pane */
	constructor(pane) {
		this.pane = pane;
		// Only a real field brings input methods, dead keys, pasting and a phone's keyboard.
		const field = (this.field = document.createElement("textarea"));
		Object.assign(field, { value: filler, autocapitalize: "off", autocomplete: "off", spellcheck: false, tabIndex: -1, ariaLabel: "Text for the game" });
		Object.assign(field.style, { position: "fixed", left: "50%", top: "50%", width: "1px", height: "1px", opacity: "0", pointerEvents: "none", fontSize: "16px" });
		document.body.append(field);

		pane.on(window, "keydown", (event) => this.press(event));
		pane.on(window, "keyup", (event) => this.release(event));
		pane.on(field, "input", (/** @type {InputEvent} */ event) => event.isComposing || this.take(event.inputType));
		pane.on(field, "compositionend", () => this.take(""));
		pane.on(window, "pointerup", () => this.typing && field.focus());
		/** @type {any} */ (navigator).keyboard?.getLayoutMap().then((/** @type {Map<string, string>} */ layout) => {
			for (const [code, label] of layout) {
				const button = pane.buttons.indexOf(nameOf(code));
				if (button > 0) pane.pushText("labelled", button, label);
			}
		}, () => {}); // A page in a frame is refused.
	}

	/** @param {KeyboardEvent} event */
	press(event) {
		if (event.isComposing) return;
		const name = keyOf(event);
		this.pane.focus(true);
		this.held.add(name);
		this.pane.pushButton(event.repeat ? "repeated" : "pressed", name);
		const isBrowsers = event.ctrlKey || event.metaKey || ["F5", "F11", "F12"].includes(event.code);
		const edits = /^(Tab|Enter|Backspace|Delete|Home|End|Arrow.*|Page.*)$/.test(event.key);
		// The game does the editing, and the field only takes in text.
		if (this.typing ? edits || (isBrowsers && /^[axz]$/i.test(event.key)) : !isBrowsers) event.preventDefault();
	}

	/** @param {KeyboardEvent} event */
	release(event) {
		// On macOS, keys that come up while Command is held are never reported.
		for (const name of event.key === "Meta" ? [...this.held] : [keyOf(event)]) {
			this.held.delete(name);
			this.pane.pushButton("released", name);
		}
	}

	/** Passes on what has been put in the field. @param {string} how */
	take(how) {
		const text = this.field.value.replaceAll(filler, "");
		if (how === "deleteContentBackward") this.pane.tap("backspace");
		else if (how === "insertLineBreak") this.pane.tap("enter");
		else if (text && this.typing) this.pane.pushText("typed", 0, text);
		this.field.value = filler;
	}

	/** @param {boolean} on */
	setTyping(on) {
		if (on && !this.typing) this.field.focus();
		if (!on) this.field.blur();
		this.typing = on;
	}
}
