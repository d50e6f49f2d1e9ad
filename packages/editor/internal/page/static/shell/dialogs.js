import { iconButton } from "../controls.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";

/** @type {import("../editor.js").Editor["ask"]} */
export function ask({ title, text, input, buttons: given }) {
	/** @type {NonNullable<typeof given>} */
	const buttons = given ?? (input === undefined ? [{ label: "Close", kind: "primary" }] : [{ label: "Cancel" }, { label: "OK", kind: "primary" }]);
	return new Promise((resolve) => {
		const line = input === undefined ? undefined : h("input", { value: input, "aria-label": title, spellcheck: "false" });
		const answer = (/** @type {string | undefined} */ value) => {
			dialog.close();
			dialog.remove();
			resolve(value);
		};
		const made = buttons.map(({ label, value, kind }) => h("button", { class: kind, onclick: () => answer(line && kind === "primary" ? line.value : value) }, label));
		const primary = made[buttons.findIndex((button) => button.kind === "primary")];
		const dialog = h("dialog", { class: "question", "aria-label": title, onclose: () => answer(undefined) },
			h("h2", null, title), text && h("div", { class: "words" }, text), line, h("footer", null, made));
		line?.addEventListener("keydown", (event) => {
			if (event.key !== "Enter" || event.isComposing) return;
			event.preventDefault();
			primary?.click();
		});
		document.body.append(dialog);
		dialog.showModal();
		(line ?? primary)?.focus();
		line?.setSelectionRange(line.value.lastIndexOf("/") + 1, (line.value + ".").indexOf(".", line.value.lastIndexOf("/") + 1));
	});
}

export const toasts = h("div", { class: "toasts", "aria-live": "polite" });

const maxToasts = 4;

/** @type {import("../editor.js").Editor["notify"]} */
export function notify(text, kind = "info") {
	const toast = h("div", { class: `toast ${kind}`, role: kind === "error" && "alert" },
		icon(kind === "success" ? "check" : kind === "info" ? "info" : "warning"), h("span", { class: "grow" }, text), iconButton("close", "Dismiss", () => toast.remove()));
	for (const other of [...toasts.children]) if (other.textContent === text || toasts.children.length >= maxToasts) other.remove();
	toasts.append(toast);
	const expire = () => (toast.matches(":hover") ? setTimeout(expire, 1000) : toast.remove());
	setTimeout(expire, kind === "error" || kind === "warning" ? 8000 : 2500);
}
