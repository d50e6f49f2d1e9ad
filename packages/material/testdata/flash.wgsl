//! param amount: number = 0.5
//! param flash: color = #ffffff

fn material(s: Surface) -> Surface {
    var out = s;
    out.color = vec4f(mix(s.color.rgb, param_flash(s).rgb, param_amount(s)), s.color.a);
    return out;
}
