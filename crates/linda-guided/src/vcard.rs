//! A contact card as `Label: value` lines.

/// The first card in `text`, if there is one. Each line gives one line, so that evidence keeps its line numbers.
pub fn as_lines(text: &str) -> Option<String> {
    let mut lines: Vec<String> = Vec::new();
    let (mut last, mut is_card) = (0, false);
    for line in text.lines() {
        match (line.strip_prefix([' ', '\t']), lines.get_mut(last)) {
            (Some(rest), Some(folded)) => folded.push_str(rest),
            _ => last = lines.len(),
        }
        is_card |= line.trim().eq_ignore_ascii_case("begin:vcard");
        if line.trim().eq_ignore_ascii_case("end:vcard") {
            break;
        }
        lines.push(if last == lines.len() { line.to_owned() } else { String::new() });
    }
    is_card.then(|| lines.iter().map(|line| property(line).unwrap_or_default() + "\n").collect())
}

fn property(line: &str) -> Option<String> {
    let (head, value) = line.split_once(':')?;
    let head = head.to_ascii_uppercase();
    let labels = match head.split(';').next()?.rsplit('.').next()? {
        _ if head.contains("FAX") || (head.contains("QUOTED-PRINTABLE") && value.contains('=')) => return None,
        "FN" => "Full name",
        "N" => "Last name|First name|Middle name",
        "EMAIL" => "Email",
        "TEL" => "Phone",
        "URL" => "Website",
        "ORG" => "Company",
        "TITLE" => "Job title",
        "BDAY" if value.len() == 8 => {
            return Some(format!("Birthday: {}-{}-{}", value.get(..4)?, value.get(4..6)?, value.get(6..)?));
        }
        "BDAY" => "Birthday",
        "ADR" => "|Address line 2|Street|City|State|Postcode|Country",
        _ => return None,
    };
    let value = value.trim_start_matches("tel:").replace("\\n", ", ").replace("\\;", ",").replace('\\', "");
    let parts = labels.split('|').zip(value.split(';')).filter(|(label, part)| !label.is_empty() && !part.is_empty());
    Some(parts.map(|(label, part)| format!("{label}: {part}; ")).collect())
}
