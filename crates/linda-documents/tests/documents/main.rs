mod cards;
mod page;
mod robustness;
mod text;

use linda_documents::Refusal;

/// Knows Latin-1 by name, and takes the rest for UTF-8.
fn decode(bytes: &[u8], charset: &str) -> String {
    match charset {
        "ISO-8859-1" => bytes.iter().copied().map(char::from).collect(),
        _ => String::from_utf8_lossy(bytes).into_owned(),
    }
}

fn try_read(content: &str, name: &str) -> Result<String, Refusal> {
    linda_documents::text::read(content, name, &decode, &|_, _| {}).map(|(_, text)| text)
}

#[cfg(test)]
fn read(content: &str, name: &str) -> String {
    try_read(content, name).unwrap()
}
