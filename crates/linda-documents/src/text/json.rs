//! JSON with one value on each line, so that it can be read in parts and cited. Numbers and the order of keys stay as
//! they were written, which they would not through a parsed value.

use serde::de::IgnoredAny;

use super::clean;
use crate::Refusal;

/// The object or array that `text` is, without comments, trailing commas or a code fence round it.
fn strict(text: &str) -> Option<String> {
    let fenced = text.strip_prefix("```").and_then(|rest| rest.split_once('\n')?.1.trim_end().strip_suffix("```"));
    let mut json =
        Some(fenced.unwrap_or(text).trim_start()).filter(|json| json.starts_with(['{', '[', '/']))?.to_owned();
    json_strip_comments::strip(&mut json).ok()?;
    (json.trim_start().starts_with(['{', '[']) && serde_json::from_str::<IgnoredAny>(&json).is_ok()).then_some(json)
}

/// `None` where `text` is not a JSON object or array.
pub(super) fn indent(text: &str) -> Result<Option<String>, Refusal> {
    let Some(json) = strict(text) else { return Ok(None) };
    let (mut out, mut depth, mut rest) = (String::new(), 0_usize, json.trim_start());
    while let Some(first) = rest.chars().next() {
        let is_empty_pair =
            matches!(first, '{' | '[') && rest.get(1..).is_some_and(|next| next.trim_start().starts_with(['}', ']']));
        let length = if first == '"' { string_length(rest) } else { first.len_utf8() };
        let Some((token, after)) = rest.split_at_checked(length) else { break };
        match first {
            '{' | '[' if is_empty_pair => out.push(first),
            '}' | ']' if out.ends_with(['{', '[']) => out.push(first),
            '{' | '[' | ',' => {
                depth += usize::from(first != ',');
                out.push(first);
                new_line(&mut out, depth);
            }
            '}' | ']' => {
                depth = depth.saturating_sub(1);
                new_line(&mut out, depth);
                out.push(first);
            }
            ':' => out.push_str(": "),
            // Written again, so that `\u00e9` reads as the letter that it is.
            '"' => {
                let plain =
                    serde_json::from_str::<String>(token).and_then(|string| serde_json::to_string(&clean(&string)));
                out.push_str(plain.as_deref().unwrap_or(token));
            }
            _ => out.push_str(token),
        }
        Refusal::check_length(out.len())?;
        rest = after.trim_start();
    }
    Ok(Some(out + "\n"))
}

fn new_line(out: &mut String, depth: usize) {
    out.push('\n');
    out.extend(std::iter::repeat_n("  ", depth));
}

/// Of the string that `text` starts with, quotes included.
fn string_length(text: &str) -> usize {
    let mut is_escaped = false;
    let is_end = |byte: u8| {
        let is_end = byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        is_end
    };
    text.bytes().skip(1).position(is_end).map_or(text.len(), |inner| inner + 2)
}
