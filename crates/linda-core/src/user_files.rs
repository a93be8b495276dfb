//! Taking in the visitor's files. The facade has parsed them; here they lose their card numbers and pass the hook.

use linda_form::text::{clip, collapse};
use linda_providers::Image;
use serde_json::Value;

use crate::Engine;
use crate::checkpoint::FACADE;
use crate::json::Lenient;
use crate::session::{Note, UserFile};
use crate::world::World;

impl UserFile {
    fn to_json(&self) -> Value {
        object! {
            "id": self.id.as_str(),
            "name": self.name.as_str(),
            "type": self.media_type.as_str(),
            "size": self.size,
            "pages": self.pages,
            "refused": self.is_refused,
            "text": self.text.as_deref().ok(),
            "reason": self.text.as_ref().err().map(String::as_str),
        }
    }

    pub fn from_json(file: &Value) -> Self {
        Self {
            id: file.text("id").to_owned(),
            name: file.text("name").to_owned(),
            media_type: file.text("type").to_owned(),
            size: file.count("size").unwrap_or(0),
            pages: file.count("pages"),
            is_refused: file.flag("refused"),
            text: file.at("reason").as_str().map_or_else(|| Ok(file.text("text").into()), |reason| Err(reason.into())),
        }
    }
}

impl Engine {
    /// As the hooks see it.
    pub(crate) fn file_info(&self, file: &Value) -> Value {
        let name = clip(&collapse(&self.world.conceal(file.text("name"))), 120);
        object! { "name": name, "type": file.text("type"), "size": file.at("size").clone() }
    }

    /// Adds the file to the workspace. Gives its name, and why nothing of it can be used if that is so.
    pub(crate) async fn take_file(&self, given: &Value) -> (String, Option<String>) {
        let (info, mut file) = (self.file_info(given), UserFile::from_json(given));
        file.name = info.text("name").to_owned();
        let raw = self.world.ports.host.call(FACADE, "text", vec![file.id.as_str().into()]).await;
        let raw = raw.ok().flatten().unwrap_or_default();
        let text = self.world.in_slices(raw.as_str().unwrap_or_default(), World::conceal).await;
        let verdict = self.world.ask("onFileUpload", object! { "file": info, "text": text.as_str() }, 0).await;
        // What the site has refused or blacked out must not leave as a picture.
        let mut images = if self.world.config.policy.images == Some(true) { given.list("images") } else { &[] };
        match verdict {
            Ok(heard) if heard.text("text") != text => {
                (file.text, images) = (Ok(self.world.in_slices(heard.text("text"), World::conceal).await), &[])
            }
            Ok(_) if text.is_empty() => {}
            Ok(_) => file.text = Ok(text),
            Err(veto) => (file.text, file.is_refused, images) = (Err(veto.message()), true, &[]),
        }
        let _ = self.world.ports.host.call(FACADE, "keep", vec![file.to_json()]).await;

        let is_shown = !images.is_empty() && !self.is_guided.get();
        let mut state = match &file.text {
            Err(reason) => format!("Its text was not read: {reason}"),
            Ok(_) => format!("Its text is in parsed/text.md: read {}/parsed/text.md", file.path()),
        };
        if let Some(pages) = file.pages.filter(|pages| is_shown && *pages > images.len()) {
            state += &format!(". Only {} of its {pages} pages come with this message, as pictures", images.len());
        }
        let outcome = (file.name.clone(), file.text.as_ref().err().filter(|_| !is_shown).cloned());
        let image =
            |image: &Value| Image { media_type: image.text("mediaType").into(), base64: image.text("base64").into() };
        let mut session = self.world.session.borrow_mut();
        session.images.extend(images.iter().filter(|_| is_shown).map(image));
        let text = format!("The visitor gave the file {} ({}). {state}", file.path(), file.name);
        session.notes.push(Note { text, answer: None });
        session.files.push(file);
        outcome
    }
}
