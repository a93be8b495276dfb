//! The kinds of word that this crate's readers ask a language for. `languages/README.md` describes the files.

/// A kind of word, by the name that starts its lines in a language's file. With a label after the name, it is only that
/// label's words. Other crates define their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Term(pub &'static str);

/// A function word: "the", "my", "is".
pub const SMALL: Term = Term("small");
/// An everyday word, which is no name unless something says so: "looking", "expensive".
pub const COMMON: Term = Term("common");
/// A phrase that holds no value, though a word of it could be one: "one way", "good evening".
pub const IDIOM: Term = Term("idiom");
/// A word whose dot ends no sentence.
pub const ABBREVIATION: Term = Term("abbreviation");
pub const AND: Term = Term("and");

pub const NUMBER: Term = Term("number");
/// "Hundred", "lakh", "k".
pub const SCALE: Term = Term("scale");
pub const ORDINAL: Term = Term("ordinal");
pub const ORDINAL_SUFFIX: Term = Term("ordinal-suffix");
/// The article that counts as one before a unit: "a week".
pub const ONE: Term = Term("one");
pub const CURRENCY: Term = Term("currency");
/// A noun that makes the number before it a count or a rank, and so no date or time: "people", "floor".
pub const COUNTED: Term = Term("counted");
/// A unit of time, labelled as [`crate::Unit`] is.
pub const UNIT: Term = Term("unit");

pub const MONTH: Term = Term("month");
/// From 0 for Monday.
pub const WEEKDAY: Term = Term("weekday");
/// A weekday's name that is also another word, and counts only beside more of a date.
pub const WEEKDAY_SHORT: Term = Term("weekday-short");
/// A day by its distance from today: "tomorrow" is 1.
pub const DAY: Term = Term("day");
/// "Last" is -1, "this" 0 and "next" 1.
pub const RELATIVE: Term = Term("relative");
/// A day of the year, as `MMDD`.
pub const HOLIDAY: Term = Term("holiday");
/// A day by its distance from Easter Sunday.
pub const EASTER: Term = Term("easter");
/// What may stand between the parts of a date: "of", "the".
pub const DATE_JOINT: Term = Term("date-joint");
/// What makes a bare number a day of the month: "le 23".
pub const DAY_ARTICLE: Term = Term("day-article");
/// The preposition before a date.
pub const ON: Term = Term("on");
/// An era, by the year before its first.
pub const ERA: Term = Term("era");
pub const DAY_MARK: Term = Term("day-mark");
pub const MONTH_MARK: Term = Term("month-mark");
pub const YEAR_MARK: Term = Term("year-mark");
/// What stands before a length of time, with its direction: "in" is 1, "hace" -1.
pub const OFFSET_BEFORE: Term = Term("offset-before");
/// What stands after one: "later" is 1, "ago" -1.
pub const OFFSET_AFTER: Term = Term("offset-after");
/// What joins a length of time to the day that it is counted from: "from" is 1, "before" -1.
pub const OFFSET_FROM: Term = Term("offset-from");
pub const NOW: Term = Term("now");

/// The preposition before a time.
pub const AT: Term = Term("at");
/// "O'clock", "Uhr".
pub const HOUR_MARK: Term = Term("hour-mark");
/// An hour by name: "noon" is 12.
pub const HOUR: Term = Term("hour");
/// Minutes by name: "quarter" is 15.
pub const MINUTES: Term = Term("minutes");
/// After minutes and before the hour: "past" is 1, "to" -1.
pub const MINUTES_FIRST: Term = Term("minutes-first");
/// After the hour and before minutes: "y" is 1, "menos" -1.
pub const MINUTES_LAST: Term = Term("minutes-last");
/// Right before an hour, with the minutes that it adds: "half" is 30, "halb" -30.
pub const HALF: Term = Term("half");
/// "AM" is 0 and "PM" 12.
pub const MERIDIEM: Term = Term("meridiem");
/// A part of the day, by the hour in its middle: "in the evening" is 19.
pub const DAYPART: Term = Term("daypart");
/// What makes "3 hours" a length where the same word is also "o'clock".
pub const LASTING: Term = Term("lasting");

/// What opens a range.
pub const FROM: Term = Term("from");
/// What joins the two ends of a range.
pub const THROUGH: Term = Term("through");
pub const BETWEEN: Term = Term("between");

/// A letter as it is said, labelled with it.
pub const LETTER: Term = Term("letter");
/// "Oh", which is also a zero.
pub const LETTER_O: Term = Term("letter o");
/// "Double" is 2.
pub const REPEAT: Term = Term("repeat");
/// A country, labelled with its two-letter code.
pub const COUNTRY: Term = Term("country");
/// A usual option of a list, in all the ways that people say it: "annual" and "per year" are `yearly`.
pub const OPTION: Term = Term("option");
