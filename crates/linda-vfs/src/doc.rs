/// The file with which a folder explains itself.
pub const DOC_NAME: &str = "VFS.md";

/// The head of a `VFS.md` or `SKILL.md`. Only these two keys of its YAML are read.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FrontMatter {
    pub name: String,
    pub description: String,
}

impl FrontMatter {
    /// `None` where the text does not start with a closed `---` block.
    pub fn parse(text: &str) -> Option<Self> {
        let is_fence = |line: &&str| line.trim_end() == "---";
        let mut lines = text.trim_start_matches('\u{feff}').trim_start().split(['\n', '\r']);
        lines.next().filter(is_fence)?;
        let rest: Vec<&str> = lines.collect();
        let block = rest.get(..rest.iter().position(is_fence)?)?;
        Some(Self { name: scalar(block, "name"), description: scalar(block, "description") })
    }
}

/// The value of a top-level key, on one line: plain, quoted, or continued on indented lines.
fn scalar(block: &[&str], key: &str) -> String {
    let mut lines = block.iter();
    let first =
        lines.find_map(|line| line.strip_prefix(key)?.trim_start().strip_prefix(':')).unwrap_or_default().trim();
    let is_block = first.starts_with(['>', '|']) && first.len() <= 3;
    let more = lines.take_while(|line| line.is_empty() || line.starts_with([' ', '\t'])).copied();
    let words = (!is_block).then_some(first).into_iter().chain(more).flat_map(str::split_whitespace);
    let value = words.collect::<Vec<_>>().join(" ");
    let inside = |quote| value.strip_prefix(quote)?.strip_suffix(quote).filter(|_| !is_block);
    match (inside('"'), inside('\'')) {
        (Some(text), _) => text.replace("\\\"", "\""),
        (_, Some(text)) => text.replace("''", "'"),
        _ if is_block => value,
        _ => value.split(" #").next().unwrap_or_default().to_owned(),
    }
}
