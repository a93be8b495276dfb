//! Spreadsheets as Markdown tables, through calamine. It is several times the size of all the other readers, so it is
//! a module of its own.

mod cell;
mod counted;
mod workbook;

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "{ progress(done: number, total: number): void }")]
    pub type Watcher;

    #[wasm_bindgen(method)]
    fn progress(this: &Watcher, done: usize, total: usize);
}

/// Throws a refusal as its code.
#[wasm_bindgen(js_name = readWorkbook)]
pub fn read_workbook(bytes: &[u8], media_type: &str, watcher: &Watcher) -> Result<String, String> {
    workbook::read(bytes, media_type, &|percent| watcher.progress(percent, 100))
        .map_err(|refusal| refusal.code().to_owned())
}
