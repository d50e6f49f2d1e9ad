// A plant or a house. Its place is from its chunk's origin, and its days are from its chunk's.
struct Stand {
	position: vec3f,
	size: f32,
	born: f32,
	// Zero for what does not age.
	life: f32,
	gone: f32,
	// Eight bits of model, twelve of turn and twelve of luck.
	traits: u32,
}

// A cell of stands that a view may see, or with a count of zero a specimen, whose model is first and whose age is day.
struct Cell {
	origin: vec3f,
	day: f32,
	turn: vec4f,
	first: u32,
	count: u32,
	// A bit for the view, and one for each cascade.
	passes: u32,
	scale: f32,
}

@group(0) @binding(0) var<storage, read> models: array<Model>;
@group(1) @binding(0) var<uniform> sight: Sight;
@group(1) @binding(1) var<storage, read> cells: array<Cell>;
@group(1) @binding(2) var<storage, read_write> pieces: array<Piece>;
@group(1) @binding(3) var<storage, read_write> draws: array<atomic<u32>>;
@group(2) @binding(0) var<storage, read> stands: array<Stand>;

const withering = 0.94;

// A stand as it is now.
struct Shown {
	foot: vec3f,
	scale: f32,
	turn: vec4f,
	wither: f32,
	bloom: f32,
	tint: u32,
}

// Takes places in a list, and returns the first and the end. A list that is full gives fewer.
fn claim(list: u32, count: u32) -> vec2u {
	let room = sight.lists[list].y;
	let first = atomicAdd(&draws[list * 5u + 1u], count);
	if first + count > room {
		atomicMin(&draws[list * 5u + 1u], room);
	}
	return sight.lists[list].x + min(vec2u(first, first + count), vec2u(room));
}

fn add_runs(list: u32, m: Model, s: Shown, part: vec3u, detail: f32, leaf_scale: f32) {
	let kept = mix(f32(part.y), f32(part.z), detail);
	// The last few of those kept are still growing.
	let fading = (kept - f32(part.y)) * 0.3 * saturate(4.0 - 4.0 * detail);
	let count = min(u32(ceil(kept)), part.z);
	if count == 0u {
		return;
	}
	let places = claim(list, (count + run - 1u) / run);
	for (var at = places.x; at < places.y; at++) {
		let done = (at - places.x) * run;
		pieces[at] = Piece(
			vec4f(s.foot, s.scale * m.extent), s.turn, vec4f(s.wither, kept - f32(done), max(fading, 1.0), enlargement(m, kept - fading / 2.0)),
			vec4u(part.x + done, part.x + count, s.tint, pack4x8unorm(vec4f(m.sway, s.bloom, leaf_scale, 0.0))),
		);
	}
}

// Adds a card that faces back, with the two pictures that are nearest to that way of looking.
fn add_board(list: u32, m: Model, s: Shown, centre: vec3f, back: vec3f, pixels_per_metre: f32, opacity: f32) {
	let right = normalize(vec3f(back.z, 0.0, -back.x) + sight.right * 1e-3);
	let own = turned(vec4f(-s.turn.xyz, s.turn.w), right);
	let way = vec2f((atan2(-own.z, own.x) / 6.2831853 + 1.0) * f32(board_sides), clamp(asin(clamp(back.y, -1.0, 1.0)) / board_step, 0.0, f32(board_heights - 1u)));
	let nearest = round(way);
	let off = way - nearest;
	let other = vec2u(nearest + select(vec2f(0.0, sign(off.y)), vec2f(sign(off.x), 0.0), abs(off.x) > abs(off.y)));
	let blend = saturate((max(abs(off.x), abs(off.y)) - 0.36) / 0.28);

	let half = board_half(m, back.y) * s.scale;
	let pixels = 2.0 * sqrt(half.x * half.y) * pixels_per_metre;
	let luck = f32(s.tint >> 24u) / 255.0;
	let level = u32(clamp(log2(f32(board_size) / pixels) + 0.2 + 0.3 * luck, 0.0, f32(board_levels - 1u)));
	let places = claim(list, 1u);
	if places.x < places.y {
		pieces[places.x] = Piece(
			vec4f(centre, opacity), vec4f(right * half.x, half.y),
			m.board.xyxy + vec4f(board_corner(u32(nearest.y) * board_sides + u32(nearest.x) % board_sides, level), board_corner(other.y * board_sides + other.x % board_sides, level)),
			vec4u(board_size >> level, 0u, s.tint, pack4x8unorm(vec4f(m.sway, s.wither, select(blend, 0.0, level > 2u), 0.0))),
		);
	}
}

fn within(which: u32, centre: vec3f, radius: f32) -> bool {
	var inside = true;
	for (var i = 0u; i < 6u; i++) {
		inside = inside && dot(sight.planes[which * 6u + i], vec4f(centre, 1.0)) >= -radius;
	}
	return inside;
}

@compute @workgroup_size(128)
fn compute_main(@builtin(workgroup_id) workgroup: vec3u, @builtin(local_invocation_index) index: u32) {
	let cell = cells[workgroup.x];
	if index >= max(cell.count, 1u) {
		return;
	}
	var s = Shown(cell.origin, cell.scale, cell.turn, 0.0, 1.0, 0x808080u);
	var model = cell.first;
	var age = cell.day;
	if cell.count > 0u {
		let stand = stands[cell.first + index];
		age = withering;
		if stand.life > 0.0 {
			if cell.day < stand.born || cell.day >= stand.gone {
				return;
			}
			age = (cell.day - stand.born) / stand.life;
		}
		model = stand.traits & 255u;
		let angle = f32((stand.traits >> 8u) & 4095u) * (3.14159265 / 4096.0);
		let luck = vec2f(f32((stand.traits >> 20u) & 63u), f32(stand.traits >> 26u)) / 31.5 - 1.0;
		let tint = (1.0 + models[model].variety * 0.4 * luck.x) * (1.0 + models[model].variety * luck.y * vec3f(0.36, 0.03, -0.25));
		s = Shown(cell.origin + stand.position, stand.size, vec4f(0.0, sin(angle), 0.0, cos(angle)), 0.0, 1.0, pack4x8unorm(vec4f(tint * 0.5, fract(angle * 40.0))));
	}
	let m = models[model];
	let young = 1.0 - saturate(age / m.youth);
	s.wither = saturate((age - withering) / (1.0 - withering));
	s.bloom = saturate(1.0 - young * 4.0) * saturate(1.0 - s.wither * 5.0);
	s.scale *= (1.0 - 0.94 * young * young) * (1.0 - smoothstep(0.8, 1.0, s.wither));

	let centre = s.foot + turned(s.turn, vec3f(0.0, m.middle * s.scale, 0.0));
	let radius = length(vec2f(m.radius, m.half_height)) * s.scale * 1.1;
	let away = max(length(centre), 1e-3);
	let orthographic = sight.orthographic > 0.0;
	let pixels_per_metre = select(sight.focal / away, sight.focal, orthographic);
	// In billboards: 1 is where the last of the mesh goes. Small plants keep theirs longer, since few are ever near.
	let large = m.size * s.scale * pixels_per_metre / (sight.board_pixels * select(1.0, 0.6, m.size < 4.0));
	let opacity = saturate(large * 40.0 - 1.0);
	if opacity <= 0.0 {
		return;
	}
	let has_board = m.board.x >= 0.0;
	var detail = saturate((large - 1.3) * (0.28 + s.wither * 3.0));
	if !has_board {
		detail = f32(cell.count == 0u || large > 0.3);
	}
	let leafy = s.wither < 0.7;

	if (cell.passes & 1u) != 0u && within(0u, centre, radius) {
		if large > 1.0 || !has_board {
			add_runs(0u, m, s, m.solid, detail * (0.3 + 0.7 * detail), 1.0);
			if leafy {
				add_runs(1u + u32(away > 20.0) + u32(away > 60.0), m, s, m.leaves, detail, select(1.0, saturate((large - 1.0) / 0.26), has_board));
			}
		}
		if large < 1.3 && has_board {
			// The ground is drawn coarsely in the distance, and a plant must not float over it.
			let sunk = centre - vec3f(0.0, min(away * 0.0006, m.half_height * s.scale * 0.2), 0.0);
			let list = 4u + u32(away > 100.0) + u32(away > 500.0);
			// It stands a little in front, to hide the trunk of the mesh that it takes over from.
			let back = select(-centre / away, sight.back, orthographic);
			add_board(list, m, s, sunk + back * (m.radius * s.scale * 0.2), back, pixels_per_metre, min(opacity, (1.3 - large) / 0.2));
		}
	}
	for (var cascade = 0u; cascade < 4u; cascade++) {
		let texels = m.size * s.scale / sight.texels[cascade];
		if (cell.passes & (2u << cascade)) == 0u || texels < 5.0 || !within(cascade + 1u, centre, radius) {
			continue;
		}
		let list = 7u + cascade * 3u;
		// A billboard's shadow is as good, until its own texels would show.
		let mesh = select(1.0, saturate(large * 2.0 - 6.0), has_board) * f32(!has_board || texels > f32(board_size) * 2.0);
		if mesh > 0.0 {
			add_runs(list, m, s, m.solid, select(detail, 0.3, has_board), 1.0);
			if leafy {
				add_runs(list + 1u, m, s, m.leaves, select(detail, 0.15, has_board), saturate(mesh * 2.0));
			}
		}
		if mesh < 1.0 {
			add_board(list + 2u, m, s, centre, sight.to_sun, 1.0 / sight.texels[cascade], min(opacity, 2.0 - mesh * 2.0));
		}
	}
}
