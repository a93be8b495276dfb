//! Times of day.

/// `14:30`, `2:30 pm` or `9am` as `HH:MM`, with seconds if there are any.
pub fn read(text: &str) -> Option<String> {
    let text = text.to_ascii_lowercase().replace(' ', "").replace(".m", "m");
    // A dot alone, as in 14.30, could be a number's.
    let text = text.trim_end_matches('.');
    let text = if text.ends_with('m') { text.replace('.', ":") } else { text.to_owned() };
    let clock = text.trim_end_matches(['a', 'p', 'm']);
    if clock.contains('+') || clock.split(':').skip(1).any(|part| part.len() != 2) {
        return None;
    }
    let numbers: Vec<u32> = clock.split(':').map(|part| part.parse().ok()).collect::<Option<_>>()?;
    let (&hour, rest) = numbers.split_first()?;
    let hour = match (text.get(clock.len()..)?, hour) {
        ("am", 1..=12) => hour % 12,
        ("pm", 1..=12) => hour % 12 + 12,
        ("", 0..=23) if !rest.is_empty() => hour,
        _ => return None,
    };
    match *rest {
        [] => Some(format!("{hour:02}:00")),
        [minute @ 0..60] | [minute @ 0..60, 0] => Some(format!("{hour:02}:{minute:02}")),
        [minute @ 0..60, second @ 0..60] => Some(format!("{hour:02}:{minute:02}:{second:02}")),
        _ => None,
    }
}
