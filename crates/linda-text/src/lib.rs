//! Names, addresses, phones, amounts, dates and times, read from what people write.
//!
//! The readers hold grammar, and a [`Language`] holds the words. [`Text`] cuts a string into tokens and looks them up in
//! one language. [`spans`] then finds the values whose shape gives them away. A name or an address has no such shape, so
//! [`name`] and [`address`] read one where the caller expects it.
//!
//! ```
//! use linda_text::{Context, Date, Text, Value, spans};
//!
//! let text = Text::english("Friday next week");
//! let found = spans(&text, &Context::on(Date { year: 2027, month: 1, day: 15 }));
//! assert!(matches!(&found[0].value, Value::Date(day) if day.date.to_iso() == "2027-01-22"));
//! ```

pub mod address;
pub mod date;
pub mod fold;
mod language;
pub mod name;
pub mod number;
mod read;
pub mod regions;
pub mod term;
mod text;
pub mod time;
mod token;
pub mod work;

pub use date::Date;
pub use language::{Language, Languages, Meaning, Setting, likely_languages};
pub use read::{Bound, Clock, Context, Day, Expected, Number, Precision, Span, Unit, Value, spans, spelled};
pub use term::Term;
pub use text::{Match, Text};
pub use time::Time;
pub use token::{Pause, TokenKind};

/// The one item, unless there is none or it has a rival.
pub fn only<T>(items: impl IntoIterator<Item = T>) -> Option<T> {
    let mut items = items.into_iter();
    items.next().filter(|_| items.next().is_none())
}
