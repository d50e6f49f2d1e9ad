/**
 * Makes a field send its text at Enter, when it is left, or at the event "finish", and give it up at Escape.
 * The function that it returns shows a value, unless one is being typed; undefined stands for mixed values.
 * @param {HTMLInputElement | HTMLTextAreaElement} input @param {(text: string) => Promise<unknown>} send
 */
export function textInput(input, send) {
	const { placeholder } = input;
	/** @type {string | undefined} */
	let value = "", sending = 0;
	const show = () => {
		if (sending || input.hasAttribute("data-typed")) return;
		input.placeholder = value === undefined ? "mixed" : placeholder;
		if (input.value === (value ?? "")) return;
		const whole = document.activeElement === input && input.selectionEnd === input.value.length && input.selectionStart === 0;
		input.value = value ?? "";
		if (whole) input.select();
	};
	const finish = async () => {
		if (!input.hasAttribute("data-typed")) return;
		input.removeAttribute("data-typed");
		sending++;
		await send(input.value);
		sending--;
		show();
	};
	input.spellcheck = false;
	input.addEventListener("input", () => input.setAttribute("data-typed", ""));
	input.addEventListener("finish", finish);
	// Going to another window is not the end of typing.
	input.addEventListener("blur", () => document.activeElement === input || finish());
	/** @type {HTMLElement} */ (input).addEventListener("keydown", (event) => {
		if (event.isComposing || (event.key !== "Escape" && (event.key !== "Enter" || (event.shiftKey && input instanceof HTMLTextAreaElement)))) return;
		event.preventDefault();
		if (event.key === "Escape") input.removeAttribute("data-typed");
		finish();
		show();
		/** @type {HTMLElement | null | undefined} */ (input.parentElement?.closest("[tabindex]"))?.focus({ preventScroll: true });
	});
	return (/** @type {string | undefined} */ text) => {
		value = text;
		show();
	};
}
