//! The content lines of RFC 6350 and RFC 5545, with vCard 2.1's quoted-printable values and bare parameters.

use crate::Decode;

pub(super) struct Property {
    /// Apple ties a label to a property by giving both one group.
    pub group: String,
    /// In capitals.
    pub name: String,
    parameters: Vec<(String, String)>,
    /// Decoded, and still escaped.
    value: String,
}

impl Property {
    pub fn parameter(&self, name: &str) -> Option<&str> {
        self.parameters.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    /// Whether any parameter lists `word`, as `TYPE=work,voice` and a bare `WORK` both do.
    pub fn is(&self, word: &str) -> bool {
        let lists = self.parameters.iter().filter(|(key, _)| matches!(key.as_str(), "" | "TYPE" | "ENCODING"));
        lists.flat_map(|(_, list)| list.split(',')).any(|listed| listed.trim().eq_ignore_ascii_case(word))
    }

    pub fn is_binary(&self) -> bool {
        self.is("b") || self.is("base64") || self.value.starts_with("data:")
    }

    pub fn text(&self) -> String {
        self.parts().join(";")
    }

    /// The value, split at its semicolons.
    pub fn parts(&self) -> Vec<String> {
        let (mut parts, mut part, mut letters) = (Vec::new(), String::new(), self.value.chars());
        while let Some(letter) = letters.next() {
            match letter {
                ';' => parts.push(std::mem::take(&mut part)),
                '\\' => match letters.next() {
                    Some('n' | 'N') => part.push('\n'),
                    Some(escaped @ (',' | ';' | ':' | '\\' | '"')) => part.push(escaped),
                    other => part.extend(std::iter::once('\\').chain(other)),
                },
                _ => part.push(letter),
            }
        }
        parts.push(part);
        parts
    }
}

pub(super) fn properties(text: &str, decode: Decode) -> Vec<Property> {
    unfold(text).iter().filter_map(|line| parse(line, decode)).collect()
}

fn unfold(text: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    let mut is_quoted_printable = false;
    for line in text.lines() {
        match (lines.last_mut(), line.strip_prefix([' ', '\t'])) {
            (Some(last), _) if is_quoted_printable && last.ends_with('=') && !line.starts_with("END:") => {
                last.pop();
                last.push_str(line);
            }
            (Some(last), Some(rest)) => last.push_str(rest),
            _ => {
                let head = line.split(':').next().unwrap_or_default();
                is_quoted_printable = head.to_ascii_uppercase().contains("QUOTED-PRINTABLE");
                lines.push(line.to_owned());
            }
        }
    }
    lines
}

fn parse(line: &str, decode: Decode) -> Option<Property> {
    let (head, value) = line.split_once(outside_quotes(':'))?;
    let mut head = head.split(outside_quotes(';'));
    let full_name = head.next()?.trim().to_ascii_uppercase();
    let (group, name) = full_name.rsplit_once('.').unwrap_or(("", &full_name));
    let parameter = |text: &str| {
        let (key, value) = text.split_once('=').unwrap_or(("", text));
        (
            key.trim().to_ascii_uppercase(),
            value.replace('"', "").replace("^n", "\n").replace("\\n", "\n").replace("^'", "\""),
        )
    };
    let parameters = head.map(parameter).collect();
    let mut property =
        Property { group: group.to_owned(), name: name.to_owned(), parameters, value: value.trim_end().to_owned() };
    if property.is("quoted-printable") {
        property.value = decode(&unquote(value), property.parameter("CHARSET").unwrap_or_default());
    }
    Some(property)
}

fn outside_quotes(wanted: char) -> impl FnMut(char) -> bool {
    let mut is_quoted = false;
    move |letter| {
        is_quoted ^= letter == '"';
        letter == wanted && !is_quoted
    }
}

fn unquote(value: &str) -> Vec<u8> {
    let mut pieces = value.trim_end_matches('=').split('=');
    let mut bytes = pieces.next().unwrap_or_default().as_bytes().to_vec();
    for piece in pieces {
        let escape = piece.split_at_checked(2).and_then(|(hex, rest)| Some((u8::from_str_radix(hex, 16).ok()?, rest)));
        let (byte, rest) = escape.unwrap_or((b'=', piece));
        bytes.push(byte);
        bytes.extend(rest.bytes());
    }
    bytes
}
