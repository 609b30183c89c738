//! Numbers as NeL prints and reads them, which is as C does.

/// `%f`.
pub fn fixed(number: f64) -> String {
    not_finite(number).unwrap_or_else(|| format!("{number:.6}"))
}

/// `%0*g`.
pub fn general(number: f64, width: usize) -> String {
    if let Some(word) = not_finite(number) {
        return format!("{word:>width$}");
    }
    let trim = |digits: &str| match digits.contains('.') {
        true => digits.trim_end_matches('0').trim_end_matches('.').to_owned(),
        false => digits.to_owned(),
    };
    let scientific = format!("{:.5e}", number.abs());
    let (mantissa, exponent) = scientific.split_once('e').unwrap_or_default();
    let digits = match exponent.parse().unwrap_or(0i32) {
        exponent @ -4..6 => trim(&format!("{:.*}", (5 - exponent) as usize, number.abs())),
        exponent => format!("{}e{exponent:+03}", trim(mantissa)),
    };
    let sign = if number.is_sign_negative() { "-" } else { "" };
    format!("{sign}{digits:0>width$}", width = width.saturating_sub(sign.len()))
}

fn not_finite(number: f64) -> Option<String> {
    let sign = if number.is_sign_negative() { "-" } else { "" };
    (!number.is_finite()).then(|| format!("{sign}{}", if number.is_nan() { "nan" } else { "inf" }))
}

/// What is left of a number after it was printed with [`fixed`] and read back.
#[inline]
pub fn six_decimals(number: f64) -> f64 {
    if number as i64 as f64 == number || !number.is_finite() {
        return number;
    }
    // The product is inexact, which matters only close to a tie.
    let millionths = number * 1e6;
    let rounded = millionths.round();
    if number.abs() < 1e6 && (millionths - rounded).abs() < 0.499 {
        return rounded / 1e6;
    }
    fixed(number).parse().unwrap_or(number)
}

/// The number with which a text begins, as `scanf` reads it.
pub fn leading(text: &str) -> Option<f64> {
    let (sign, rest) = signed(text);
    let begins = |word: &str| rest.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
    if begins("inf") || begins("nan") {
        return Some(sign * if begins("inf") { f64::INFINITY } else { f64::NAN });
    }
    if begins("0x") {
        return Some(sign * digits(&rest[2..], 16).0);
    }
    let after_digits = |start: usize| start + digits(&rest[start..], 10).1;
    let mut end = after_digits(0);
    if rest[end..].starts_with('.') {
        end = after_digits(end + 1);
    }
    if rest[end..].starts_with(['e', 'E']) {
        let start = end + 1 + usize::from(rest[end + 1..].starts_with(['+', '-']));
        end = if after_digits(start) > start { after_digits(start) } else { end };
    }
    rest[..end].parse().ok().map(|number: f64| sign * number)
}

/// The value and the length of the run of digits with which a text begins.
pub fn digits(text: &str, radix: u32) -> (f64, usize) {
    let run = text.chars().map_while(|letter| letter.to_digit(radix));
    run.fold((0.0, 0), |(value, length), digit| (value * f64::from(radix) + f64::from(digit), length + 1))
}

/// NeL reads a whole number as a 32-bit float, so that it is exact only up to 2^24.
pub fn whole(text: &str, bits: u32, is_signed: bool) -> Option<i64> {
    let (min, max) = if is_signed { (-1 << (bits - 1), (1 << (bits - 1)) - 1) } else { (0, (1 << bits) - 1) };
    leading(text).map(|number| (number as f32 as i64).clamp(min, max))
}

pub fn flag(text: &str) -> Option<bool> {
    match digits(signed(text).1, 10) {
        (_, 0) => {
            [false, true].into_iter().find(|&flag| text.eq_ignore_ascii_case(if flag { "true" } else { "false" }))
        }
        (value, _) => Some(value != 0.0),
    }
}

pub fn colour(text: &str) -> Option<[u8; 3]> {
    let mut parts = text.split(',');
    let mut whole_part = || parts.next()?.trim_start().parse::<f64>().ok();
    let (red, green) = (whole_part()?, whole_part()?);
    Some([red, green, leading(parts.next()?)?].map(|part| part as u8))
}

fn signed(text: &str) -> (f64, &str) {
    let text = text.trim_ascii_start();
    (if text.starts_with('-') { -1.0 } else { 1.0 }, text.strip_prefix(['-', '+']).unwrap_or(text))
}
