// Gamepads and rumble, for window.web.js.

const maxGamepads = 16;
/** The place in the standard layout of each of Go's buttons, from GamepadSouth to GamepadLeft. */
const places = [0, 1, 2, 3, 4, 5, 8, 9, 16, 10, 11, 12, 15, 13, 14];

export class Gamepads {
	/** The name of what is in each port. @type {(string | undefined)[]} */
	names = [];

	/** @param {import("./window.web.js").Pane} pane */
	constructor(pane) {
		this.pane = pane;
	}

	list() {
		try {
			return navigator.getGamepads();
		} catch {
			return []; // The page around this one does not allow them.
		}
	}

	/** Out of focus, they count as at rest. @param {boolean} focused */
	poll(focused) {
		const all = this.list();
		for (let n = 0; n < maxGamepads; n++) {
			const pad = all[n]?.connected ? all[n] : null;
			if (pad?.id !== this.names[n]) this.replug(n, pad);
			if (pad?.mapping !== "standard") continue;
			const held = places.reduce((bits, place, bit) => bits | (Number(pad.buttons[place]?.pressed) << bit), 0);
			const [leftX, leftY, rightX, rightY] = pad.axes;
			if (focused) this.pane.push("padRead", n + maxGamepads * held, leftX, -leftY, rightX, -rightY, pad.buttons[6]?.value, pad.buttons[7]?.value);
			else this.pane.push("padRead", n, 0, 0, 0, 0, 0, 0);
		}
	}

	/** @param {number} n @param {Gamepad | null} pad */
	replug(n, pad) {
		if (this.names[n] !== undefined) {
			console.warn(`weft: the gamepad "${this.names[n]}" was unplugged`);
			this.pane.push("unplugged", n);
		}
		this.names[n] = pad?.id;
		if (pad?.mapping === "standard") this.pane.pushText("plugged", n, pad.id);
		else if (pad) console.warn(`weft: this browser does not know the layout of the gamepad "${pad.id}"`);
	}

	/** The gamepad after the last is the device itself. @param {number} n @param {number} strong @param {number} weak @param {number} seconds */
	rumble(n, strong, weak, seconds) {
		const duration = strong || weak ? Math.round(1000 * seconds) : 0;
		if (n === maxGamepads) navigator.vibrate?.(duration);
		else this.list()[n]?.vibrationActuator?.playEffect("dual-rumble", { duration, strongMagnitude: strong, weakMagnitude: weak }).catch(() => {});
	}
}
