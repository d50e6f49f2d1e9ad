// What the page remembers. It is a cookie, and not local storage, since that is kept by port, and the port often changes.

const defaults = {
	left: 250, right: 330, dock: 220, tab: "",
	tool: "move", grid: true, snap: false, moveStep: 16, turnStep: 15, scaleStep: 0.1,
};

const cookie = "weft-editor=";

export const preferences = { ...defaults };

try {
	const kept = JSON.parse(decodeURIComponent(document.cookie.split("; ").find((c) => c.startsWith(cookie))?.slice(cookie.length) ?? "{}"));
	for (const [key, value] of Object.entries(defaults)) {
		if (typeof kept[key] === typeof value && !(kept[key] <= 0 && typeof value === "number")) Object.assign(preferences, { [key]: kept[key] });
	}
} catch {
	// The defaults stand in for a damaged one.
}

/** @param {Partial<typeof defaults>} changes */
export function prefer(changes) {
	document.cookie = `${cookie}${encodeURIComponent(JSON.stringify(Object.assign(preferences, changes)))}; max-age=31536000; samesite=strict`;
}

export const resetLayout = () => prefer({ left: defaults.left, right: defaults.right, dock: defaults.dock });
