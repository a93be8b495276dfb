//! Word documents: headers, the body with its tables and text boxes, notes, then footers. What Word does not show
//! (deleted text, hidden text, the prompts of empty form controls) is left out.

use std::mem::take;

use crate::archive::{Archive, MAX_ENTRIES};
use crate::flow::{Flow, Line};
use crate::xml::{Node, Tag, walk};
use crate::{Refusal, starts_with_ignoring_case};

/// Every paragraph's style is looked for among them. Word has ten.
const MAX_HEADING_STYLES: usize = 100;

type Package<'a> = Archive<&'a [u8]>;

/// How one part refers to another, or to an address.
struct Relationship {
    id: String,
    role: String,
    target: String,
}

pub fn read(bytes: &[u8]) -> Result<String, Refusal> {
    let mut package = Archive::open(bytes)?;
    let main = parts(&relationships(&mut package, "")?, "", "officeDocument").pop();
    let main = main.unwrap_or_else(|| "word/document.xml".to_owned());
    if !package.has(&main) {
        return Err(Refusal::Damaged);
    }
    let related = relationships(&mut package, &main)?;
    let of_role = |role| parts(&related, &main, role);
    let headings = match of_role("styles").pop() {
        Some(styles) => heading_styles(&package.text(&styles)?.unwrap_or_default())?,
        None => Vec::new(),
    };
    let order = [of_role("header"), vec![main.clone()], of_role("footnotes"), of_role("endnotes"), of_role("footer")];
    let mut texts: Vec<String> = Vec::new();
    for part in order.iter().flatten() {
        let related = relationships(&mut package, part)?;
        let mut reader = PartReader { headings: &headings, related: &related, ..PartReader::default() };
        walk(&package.text(part)?.unwrap_or_default(), &mut |node| reader.visit(node))?;
        let text = reader.flow.finish()?;
        // Odd, even and first pages often have the same header.
        if !text.is_empty() && !texts.contains(&text) {
            texts.push(text);
        }
        Refusal::check_length(texts.iter().map(String::len).sum())?;
    }
    Ok(texts.join("\n"))
}

/// A part's folder, with its slash, and its name.
fn split_path(part: &str) -> (&str, &str) {
    part.split_at_checked(part.rfind('/').map_or(0, |slash| slash + 1)).unwrap_or_default()
}

/// In the order of their ids.
fn relationships(package: &mut Package, part: &str) -> Result<Vec<Relationship>, Refusal> {
    let (folder, name) = split_path(part);
    let mut found = Vec::new();
    walk(&package.text(&format!("{folder}_rels/{name}.rels"))?.unwrap_or_default(), &mut |node| {
        if let Node::Open("Relationship", tag) = node {
            let [id, role, target] = ["Id", "Type", "Target"].map(|name| tag.get(name).unwrap_or_default());
            found.push(Relationship { id, role: split_path(&role).1.to_owned(), target });
        }
    })?;
    found.sort_unstable_by(|a, b| a.id.cmp(&b.id));
    Ok(found)
}

/// The names of the parts that have this role for the part `from`.
fn parts(related: &[Relationship], from: &str, role: &str) -> Vec<String> {
    let name = |link: &Relationship| match link.target.strip_prefix('/') {
        Some(absolute) => absolute.to_owned(),
        None => [split_path(from).0, link.target.trim_start_matches("./")].concat(),
    };
    let mut names: Vec<String> = related.iter().filter(|link| link.role == role).map(name).collect();
    // Names ignore case. Each spelling would unpack the same part again, past the archive's limit.
    names.iter_mut().for_each(|name| name.make_ascii_lowercase());
    names.sort_unstable();
    names.dedup();
    names.truncate(MAX_ENTRIES);
    names
}

/// The id and level of each heading style. Word translates their ids, and never their names.
fn heading_styles(xml: &str) -> Result<Vec<(String, usize)>, Refusal> {
    let (mut found, mut id) = (Vec::new(), String::new());
    walk(xml, &mut |node| match node {
        Node::Open("style", tag) => id = tag.get("styleId").unwrap_or_default(),
        Node::Open("name", tag) => {
            found.extend(tag.get("val").and_then(|name| heading_level(&name)).map(|level| (take(&mut id), level)));
        }
        _ => {}
    })?;
    found.truncate(MAX_HEADING_STYLES);
    Ok(found)
}

fn heading_level(style: &str) -> Option<usize> {
    match style.to_ascii_lowercase().as_str() {
        "title" => Some(1),
        name => name.strip_prefix("heading")?.trim().parse().ok(),
    }
}

/// A checkbox or list of Word's older forms. Its value is in its settings, and not in the text.
#[derive(Default)]
struct FormControl {
    choice: usize,
    options: Vec<String>,
}

#[derive(Default)]
struct PartReader<'a> {
    headings: &'a [(String, usize)],
    related: &'a [Relationship],
    flow: Flow,
    /// How deep this is inside an element that is passed over.
    skipped_depth: usize,
    /// The lines that open text boxes have interrupted.
    interrupted: Vec<Line>,
    is_in_text: bool,
    is_in_instruction: bool,
    is_hidden_run: bool,
    is_showing_prompt: bool,
    control: Option<FormControl>,
}

impl PartReader<'_> {
    fn visit(&mut self, node: Node) {
        match node {
            Node::Open(..) if self.skipped_depth > 0 => self.skipped_depth += 1,
            Node::Close(_) if self.skipped_depth > 0 => self.skipped_depth -= 1,
            Node::Open(name, tag) => self.open(name, &tag),
            Node::Close(name) => self.close(name),
            Node::Text(text) if self.is_in_text => self.flow.text(text),
            Node::Text(text) if self.is_in_instruction => self.instruction(text),
            Node::Text(_) => {}
        }
    }

    fn open(&mut self, name: &str, tag: &Tag) {
        let value = || tag.get("val").unwrap_or_default();
        let is_on = || !matches!(value().as_str(), "0" | "false" | "off");
        match name {
            // `Fallback` repeats a text box for older readers, `tabs` are tab stops, and `rt` is a pronunciation.
            "Fallback" | "del" | "moveFrom" | "tabs" | "rt" | "pPrChange" | "rPrChange" => self.skipped_depth = 1,
            "showingPlcHdr" => self.is_showing_prompt = is_on(),
            "sdtContent" if take(&mut self.is_showing_prompt) => self.skipped_depth = 1,
            "r" => self.is_hidden_run = false,
            "vanish" => self.is_hidden_run = is_on(),
            "t" => self.is_in_text = !self.is_hidden_run,
            "instrText" => self.is_in_instruction = true,
            "fldSimple" => self.instruction(&tag.get("instr").unwrap_or_default()),
            "tab" | "ptab" => self.flow.text("\t"),
            "noBreakHyphen" => self.flow.text("-"),
            "br" | "cr" => self.flow.break_line(),
            "pStyle" => self.style(&value()),
            "numId" if is_on() => self.flow.list_item(),
            "tbl" => self.flow.open_table(),
            "tr" => self.flow.open_row(),
            "tc" => self.flow.open_cell(),
            "gridSpan" => self.flow.span_cell(&value()),
            "txbxContent" => self.interrupted.push(take(&mut self.flow.line)),
            "hyperlink" => {
                let id = tag.get("id").unwrap_or_default();
                let found = self.related.binary_search_by(|link| link.id.cmp(&id));
                if let Some(link) = found.ok().and_then(|at| self.related.get(at)) {
                    self.flow.links.add(&link.target);
                }
            }
            "footnoteReference" | "endnoteReference" => self.flow.text(&note_mark(name, tag)),
            // The notes that have a type are the rules above the real ones.
            "footnote" | "endnote" if tag.get("type").is_some_and(|kind| kind != "normal") => self.skipped_depth = 1,
            "footnote" | "endnote" => self.flow.text(&(note_mark(name, tag) + ": ")),
            "checkBox" => self.control = Some(FormControl { choice: 0, options: vec!["☐ ".into(), "☒ ".into()] }),
            "ddList" => self.control = Some(FormControl::default()),
            _ => match (name, &mut self.control) {
                ("default" | "checked" | "result", Some(control)) => {
                    control.choice = value().parse().unwrap_or(usize::from(is_on()));
                }
                ("listEntry", Some(control)) => control.options.push(value()),
                _ => {}
            },
        }
    }

    fn close(&mut self, name: &str) {
        match name {
            "t" => self.is_in_text = false,
            "instrText" => self.is_in_instruction = false,
            "p" => self.flow.end_block(),
            "tbl" => self.flow.close_table(),
            "txbxContent" => self.flow.line = self.interrupted.pop().unwrap_or_default(),
            "checkBox" | "ddList" => {
                let FormControl { choice, options } = self.control.take().unwrap_or_default();
                self.flow.text(options.get(choice).map_or("", String::as_str));
            }
            _ => {}
        }
    }

    fn style(&mut self, id: &str) {
        let known = self.headings.iter().find(|(heading, _)| heading == id).map(|(_, level)| *level);
        if let Some(level) = known.or_else(|| heading_level(id)) {
            self.flow.heading(level);
        } else if id.starts_with("ListBullet") || id.starts_with("ListNumber") {
            self.flow.list_item();
        }
    }

    fn instruction(&mut self, code: &str) {
        if starts_with_ignoring_case(code.trim_start(), "HYPERLINK") {
            self.flow.links.add(code.split('"').nth(1).unwrap_or_default());
        }
    }
}

/// Footnotes and endnotes count apart.
fn note_mark(element: &str, tag: &Tag) -> String {
    format!("[^{}{}]", if element.starts_with("end") { "e" } else { "" }, tag.get("id").unwrap_or_default())
}
