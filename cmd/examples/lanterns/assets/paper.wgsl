// A paper lantern in the sprite's tint: a ribbed globe with a candle in it, two caps and a tassel.
//! unlit
//! param seed: number = 0

fn material(s: Surface) -> Surface {
    let p = vec2f(s.uv.x * 2.0 - 1.0, s.uv.y * 3.0 - 1.08);
    let soft = fwidth(p.x);
    let r = pow(pow(abs(p.x), 2.3) + pow(abs(p.y), 2.3), 1.0 / 2.3) / 0.94;
    let globe = 1.0 - smoothstep(1.0 - soft, 1.0 + soft, r);
    let cap = 1.0 - smoothstep(-soft, soft, max(abs(p.x) - 0.42, abs(abs(p.y) - 0.96) - 0.1));
    let tassel = (1.0 - smoothstep(-soft, soft, abs(p.x) - 0.13 * (p.y - 1.0))) * step(1.0, p.y);

    let bulge = sqrt(max(1.0 - p.x * p.x, 0.0));
    let ribs = 1.0 - 0.3 * smoothstep(0.3, 1.0, cos((p.y - 0.12 * p.y * bulge) * 30.0)) * (1.0 - smoothstep(0.07, 0.16, soft));
    let waver = 1.0 + 0.08 * sin(view.time * 9.0 + param_seed(s)) * sin(view.time * 3.7 + param_seed(s));
    let candle = exp(-4.5 * dot(p - vec2f(0.0, 0.15), p - vec2f(0.0, 0.15))) * waver;
    let paper = (s.tint.rgb * (0.35 + 1.2 * max(1.0 - r * r, 0.0)) + vec3f(1.8, 0.9, 0.15) * candle) * ribs;

    var out = s;
    out.color = vec4f(mix(mix(vec3f(0.35, 0.03, 0.01), paper, globe), vec3f(0.03, 0.012, 0.008), cap), max(globe, max(cap, tassel)));
    return out;
}
