//! The bindings of `linda-documents` and `linda-facts`. They run in a worker, and throw a refusal as its code.

use linda_documents::page::{Field, FieldKind, Run};
use linda_documents::{Kind, Refusal, archive, docx, page, text};
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(
        typescript_type = "{ decode(bytes: Uint8Array, charset: string): string; progress(done: number, total: number): void }"
    )]
    pub type Host;

    #[wasm_bindgen(method)]
    fn decode(this: &Host, bytes: &[u8], charset: &str) -> String;

    #[wasm_bindgen(method)]
    fn progress(this: &Host, done: usize, total: usize);
}

fn thrown(refusal: Refusal) -> String {
    refusal.code().to_owned()
}

/// Gives the reader that the file needs, and its media type.
#[wasm_bindgen]
pub fn identify(bytes: &[u8]) -> Result<Vec<String>, String> {
    let kind = linda_documents::identify(bytes).map_err(thrown)?;
    let reader = match kind {
        Kind::Pdf => "pdf",
        Kind::Docx => "docx",
        Kind::Xlsx | Kind::Xlsb | Kind::Xls | Kind::Ods => "sheet",
        Kind::Zip => "zip",
        Kind::Mail => "mail",
        Kind::Image(_) => "image",
        Kind::Other(_) => "none",
        Kind::Text => "text",
    };
    Ok(vec![reader.to_owned(), kind.media_type().to_owned()])
}

/// Gives the media type and the text.
#[wasm_bindgen(js_name = readText)]
pub fn read_text(text: &str, name: &str, host: &Host) -> Result<Vec<String>, String> {
    let (media_type, text) = text::read(text, name, &|bytes, charset| host.decode(bytes, charset), &|done, total| {
        host.progress(done, total)
    })
    .map_err(thrown)?;
    Ok(vec![media_type.to_owned(), text])
}

#[wasm_bindgen(js_name = cleanText)]
pub fn clean_text(text: &str) -> String {
    text::clean(text)
}

#[wasm_bindgen(js_name = readDocx)]
pub fn read_docx(bytes: &[u8]) -> Result<String, String> {
    docx::read(bytes).map_err(thrown)
}

/// What the text states, as the JSON that guided mode takes.
#[wasm_bindgen(js_name = readFacts)]
pub fn read_facts(text: &str, headline: &str, is_about_child: bool) -> String {
    serde_json::to_string(&linda_facts::read(text, linda_facts::Hints { headline, is_about_child })).unwrap_or_default()
}

/// The jobs, courses and skills of a CV as JSON, or `null`.
#[wasm_bindgen(js_name = readResume)]
pub fn read_resume(text: &str) -> String {
    serde_json::to_string(&linda_facts::resume(text)).unwrap_or_default()
}

#[wasm_bindgen]
pub struct Archive {
    archive: archive::Archive<Vec<u8>>,
    files: Vec<(usize, String)>,
}

#[wasm_bindgen]
impl Archive {
    #[wasm_bindgen(constructor)]
    pub fn new(bytes: Vec<u8>) -> Result<Archive, String> {
        let archive = archive::Archive::open(bytes).map_err(thrown)?;
        Ok(Self { files: archive.files(), archive })
    }

    pub fn names(&self) -> Vec<String> {
        self.files.iter().map(|(_, name)| name.clone()).collect()
    }

    /// The file at this place in `names`.
    pub fn read(&mut self, place: usize) -> Result<Vec<u8>, String> {
        self.files.get(place).ok_or(Refusal::Damaged).and_then(|(index, _)| self.archive.read(*index)).map_err(thrown)
    }
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Page(page::Page);

#[wasm_bindgen]
impl Page {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Page {
        Self::default()
    }

    #[wasm_bindgen(js_name = addRun)]
    #[expect(clippy::too_many_arguments, reason = "an object would cost a call into JavaScript for each field")]
    pub fn add_run(&mut self, text: String, x: f32, y: f32, width: f32, size: f32, font: u32, turns: u8) {
        self.0.add_run(Run { text, x, y, width, size, font, turns });
    }

    #[wasm_bindgen(js_name = addField)]
    pub fn add_field(&mut self, name: String, tooltip: String, value: String, kind: &str, bounds: &[f32]) {
        let kind = match kind {
            "checkbox" => FieldKind::Checkbox,
            "radio" => FieldKind::Radio,
            _ => FieldKind::Text,
        };
        self.0.add_field(Field { name, tooltip, value, kind, bounds: bounds.try_into().unwrap_or_default() });
    }

    #[wasm_bindgen(js_name = addLink)]
    pub fn add_link(&mut self, target: &str) {
        self.0.add_link(target);
    }

    pub fn headline(&self) -> String {
        self.0.headline()
    }

    /// Also frees the page.
    pub fn finish(self) -> String {
        self.0.text()
    }
}
