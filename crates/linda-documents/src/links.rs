//! A CV often says "LinkedIn", and holds the address only as the link's target.

use crate::starts_with_ignoring_case;

const MAX_LINKS: usize = 100;
/// Longer ones track their reader, and a document can refer to one any number of times.
const MAX_LINK_BYTES: usize = 2_000;

#[derive(Default)]
pub(crate) struct Links(Vec<String>);

impl Links {
    pub fn add(&mut self, target: &str) {
        if target.len() > MAX_LINK_BYTES {
            return;
        }
        let target = target.trim();
        let target = match ["mailto:", "tel:"].into_iter().find(|scheme| starts_with_ignoring_case(target, scheme)) {
            Some(scheme) => target.get(scheme.len()..).and_then(|rest| rest.split('?').next()).unwrap_or_default(),
            None if ["http://", "https://"].iter().any(|scheme| starts_with_ignoring_case(target, scheme)) => target,
            None => return,
        };
        if self.0.len() < MAX_LINKS
            && !target.contains(char::is_whitespace)
            && !self.0.iter().any(|seen| seen == target)
        {
            self.0.push(target.to_owned());
        }
    }

    /// Adds a line for each target that `text` does not show.
    pub fn append_to(&self, text: &mut String) {
        let is_shown = |target: &str| {
            let address = target.split_once("://").map_or(target, |(_, address)| address);
            text.contains(address.trim_start_matches("www.").trim_end_matches('/'))
        };
        let lines: String =
            self.0.iter().filter(|target| !is_shown(target)).flat_map(|target| ["Link: ", target, "\n"]).collect();
        if !lines.is_empty() && !text.is_empty() {
            text.push('\n');
            text.push_str(&lines);
        }
    }
}
