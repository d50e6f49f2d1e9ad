//! param blush: color = #ff4040

fn material(s: Surface) -> Surface {
    var out = s;
    out.color = vec4f(s.color.rgb * param_blush(s).rgb, s.color.a);
    return out;
}
