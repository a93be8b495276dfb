//! A CV often says "LinkedIn", and holds the address only as the link's target.

use crate::starts_with_ignoring_case;

const MAX_LINKS: usize = 100;
/// Longer ones track their reader, and a document can refer to one any number of times.
const MAX_LINK_BYTES: usize = 2_000;

#[derive(Default)]
pub(crate) struct Links {
    targets: Vec<String>,
    is_cut: bool,
}

impl Links {
    pub fn add(&mut self, target: &str) {
        if target.len() > MAX_LINK_BYTES {
            self.is_cut |= starts_with_ignoring_case(target, "http");
            return;
        }
        let target = target.trim();
        let target = match ["mailto:", "tel:"].into_iter().find(|scheme| starts_with_ignoring_case(target, scheme)) {
            Some(scheme) => target.get(scheme.len()..).and_then(|rest| rest.split('?').next()).unwrap_or_default(),
            None if ["http://", "https://"].iter().any(|scheme| starts_with_ignoring_case(target, scheme)) => target,
            None => return,
        };
        if target.contains(char::is_whitespace) || self.targets.iter().any(|seen| seen == target) {
            return;
        }
        if self.targets.len() < MAX_LINKS {
            self.targets.push(target.to_owned());
        } else {
            self.is_cut = true;
        }
    }

    /// Adds a line for each target that `text` does not show.
    pub fn append_to(&self, text: &mut String) {
        let is_shown = |target: &str| {
            let address = target.split_once("://").map_or(target, |(_, address)| address);
            text.contains(address.trim_start_matches("www.").trim_end_matches('/'))
        };
        let hidden = self.targets.iter().filter(|target| !is_shown(target));
        let notice = self.is_cut.then_some("(Some links are not listed.)\n");
        let lines: String = hidden.flat_map(|target| ["Link: ", target, "\n"]).chain(notice).collect();
        if !lines.is_empty() && !text.is_empty() {
            text.push('\n');
            text.push_str(&lines);
        }
    }
}
