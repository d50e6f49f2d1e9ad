import { h, setText } from "../dom.js";

/** The seconds that the game keeps. */
const seconds = 10;

/** Makes the strip that rewinds a play. @param {import("../session.js").Session} session */
export function timeline(session) {
	let held = false, sending = 0, latest = 0;
	/** Of the moments that wait for their turn, only the last is gone to. @param {number} tick */
	const scrub = (tick) => {
		const mine = ++latest;
		return session.act("scrub", () => (mine === latest ? { tick } : null));
	};
	const slider = h("input", {
		type: "range", min: 0, max: 0, "aria-label": "Timeline",
		onpointerdown: () => {
			held = true;
			if (session.state.mode === "playing") session.act("pause");
			for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => ((held = false), show()), { once: true });
		},
		oninput: async () => {
			sending++;
			await scrub(slider.valueAsNumber);
			sending--;
		},
	});
	const time = h("span", { class: "time" }), track = h("div", { class: "track" }, slider);
	const resume = h("button", { title: "Play on from this moment, and forget what followed it", onclick: async () => {
		if (await session.act("play")) document.getElementById("viewport")?.focus();
	} }, "Resume");
	function show() {
		const { mode, timeline: { first, last, tick, rate } } = session.state;
		slider.disabled = mode === "editing";
		resume.disabled = mode !== "paused";
		const text = mode === "editing" ? "Play to record" : `${tick < last ? `−${((last - tick) / rate).toFixed(2)} s · ` : ""}tick ${tick.toLocaleString("en")}`;
		setText(time, text);
		if (held || sending) return;
		Object.assign(slider, { min: first, max: last, value: tick, ariaValueText: text });
		track.style.setProperty("--kept", String(Math.min(1, (last - first) / (seconds * rate))));
	}
	session.watch(show);
	return h("div", { id: "timeline", class: "bar" }, h("span", { class: "muted" }, "Timeline"), track, time, resume);
}
