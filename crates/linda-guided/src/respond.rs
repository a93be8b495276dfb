//! Acting on a message: its values, a command, an answer to "which do you mean?", or what is not understood.

use linda_form::{FieldValue, Kind};
use linda_text::fold::squash;
use linda_text::{Time, only, term};

use crate::finish::forward_step;
use crate::guide::{Call, Guide, REPLIES, Topic, View};
use crate::message::{Command, Edit, Focus, Meaning, parse_message, parse_value, slots_named};
use crate::reading::{Doubt, Reading, switch_value};
use crate::role::Role;
use crate::slot::Slot;
use crate::words::{self, Likeness};
use crate::{File, Move, say};

impl Guide {
    /// Acts on a message, and on what was found in the files that came with it. `None` leaves it to
    /// [`Self::advance`] to go on.
    pub(crate) fn respond(&mut self, message: &str, files: &[File], view: &View) -> Option<Move> {
        let mut focus = self.focus(message, view);
        let asked = focus.asked.and_then(|index| view.slots.get(index));
        let topic = std::mem::take(&mut self.topic);
        let has_files = !files.is_empty();
        if !view.scene.has_card {
            self.confirming = Call::None;
        }
        // "Here is my CV" answers no question.
        focus.asked = focus.asked.filter(|_| !has_files);
        let meaning = if message.trim().is_empty() { Meaning::Unclear } else { parse_message(message, focus, view) };
        if let (Topic::Doubt(doubt), false) = (&topic, has_files)
            && let Some(reading) = resolve(doubt, message, &meaning, view)
        {
            return self.write(reading, view);
        }
        let topic = match (topic, &meaning) {
            (Topic::File(replacement), Meaning::Command(answer @ (Command::Yes | Command::No))) if !has_files => {
                return self.answer_about_file(replacement, *answer == Command::Yes, view);
            }
            (topic, _) => topic,
        };
        let nothing = Reading::default();
        let stated = if let Meaning::Values { reading, .. } = &meaning { reading } else { &nothing };
        let may_correct = !has_files && matches!(meaning, Meaning::Values { .. } | Meaning::Remark | Meaning::Unclear);
        if may_correct && let Some(write) = self.correct_earlier(message, stated, view) {
            return Some(write);
        }
        let in_files =
            has_files.then(|| self.read_files(files, stated, asked.filter(|_| matches!(topic, Topic::Field(_))), view));
        if matches!(meaning, Meaning::Values { .. } | Meaning::Remark | Meaning::Unclear) {
            self.keep_for_later(message, stated, view);
        }
        let is_understood = !matches!(meaning, Meaning::Remark | Meaning::Unclear);
        self.last_miss = if is_understood { String::new() } else { squash(message) };
        match (meaning, in_files) {
            (Meaning::Values { mut reading, is_last }, in_files) => {
                reading.add(in_files.unwrap_or_default());
                (self.turn.is_finishing, self.misses) = (is_last, 0);
                return self.write(reading, view);
            }
            (_, Some(found)) if !found.is_empty() => return self.write(found, view),
            (_, Some(_)) => {}
            // A skill's card has filled what was asked for.
            _ if message.trim().is_empty() && asked.is_none_or(|slot| !slot.field.is_empty()) => {
                self.turn.has_progress = true;
                return None;
            }
            _ if message.trim().is_empty() => {}
            (Meaning::Command(command), _) => return self.apply_command(command, asked, topic, view),
            (Meaning::Edit(edit, index), _) => return self.apply_edit(edit, view.slots.get(index)?, view),
            (Meaning::Question, _) => self.tell(view, say::CANNOT_ANSWER, &[]),
            (meaning, _) => self.report_miss(asked, matches!(meaning, Meaning::Remark), view),
        }
        self.turn.next = asked.map(|slot| slot.name().to_owned());
        None
    }

    fn focus(&self, message: &str, view: &View) -> Focus {
        let asked = match &self.topic {
            Topic::Field(name) => view.position(name),
            Topic::Doubt(doubt) => only(&doubt.names).and_then(|name| view.position(name)),
            // A page with one question has asked it already.
            Topic::Nothing if self.trail.is_empty() => {
                let questions = view.slots.iter().enumerate().filter(|(_, slot)| !slot.field.consent);
                only(questions).filter(|(_, slot)| slot.is_worth_offering()).map(|(index, _)| index)
            }
            _ => None,
        };
        let latest = self.changes.last().into_iter().flatten().filter_map(|(name, _)| view.position(name));
        let latest = latest.filter(|index| view.slots.get(*index).is_some_and(|slot| slot.twin_of.is_none())).collect();
        Focus { asked, latest, is_repeated: !self.last_miss.is_empty() && self.last_miss == squash(message) }
    }

    pub(crate) fn ask_what_to_change(&mut self, view: &View) -> Move {
        self.topic = Topic::WhatToChange;
        let filled = self.trail.iter().rev().filter(|name| view.get(name).is_some_and(|slot| !slot.field.is_empty()));
        let recent: Vec<String> = filled.map(|name| view.title(name)).take(REPLIES).collect();
        self.say(&view.say(say::WHAT_TO_CHANGE, &[]), recent)
    }

    fn report_miss(&mut self, asked: Option<&Slot>, is_remark: bool, view: &View) {
        self.misses += 1;
        match asked {
            Some(slot) if slot.field.private => self.tell(view, say::NO_SECRETS, &[]),
            _ if self.trail.is_empty() && self.misses == 1 => self.tell(view, say::HELLO, &[]),
            _ if is_remark => self.tell(view, say::NOTHING_CHANGED, &[]),
            Some(slot) => self.note(&view.misfit(slot)),
            None => self.tell(view, say::NOT_UNDERSTOOD, &[]),
        }
        if self.misses > 1 {
            self.tell(view, if asked.is_some() { say::TYPE_IT_THERE } else { say::HELP }, &[]);
        }
    }

    fn apply_edit(&mut self, edit: Edit, slot: &Slot, view: &View) -> Option<Move> {
        let mut reading = Reading::default();
        match edit {
            Edit::Clear if !slot.field.private => reading.fill(slot.name(), FieldValue::default()),
            Edit::Skip => self.skip(slot, view),
            Edit::Name if slot.field.kind == Kind::Checkbox && slot.field.is_empty() => {
                reading.fill(slot.name(), FieldValue::Flag(true));
            }
            _ => self.turn.next = Some(slot.name().to_owned()),
        }
        self.write(reading, view)
    }

    fn apply_command(&mut self, command: Command, asked: Option<&Slot>, topic: Topic, view: &View) -> Option<Move> {
        let is_yes = command == Command::Yes;
        let is_doubt = matches!(topic, Topic::Doubt(_));
        let switch =
            asked.filter(|slot| slot.role == Role::YesNo).and_then(|slot| Some((slot, switch_value(slot, is_yes)?)));
        let mut reading = Reading::default();
        match (command, asked) {
            (Command::Yes | Command::No, _) if let Some((slot, value)) = switch => {
                reading.fill(slot.name(), value);
                return self.write(reading, view);
            }
            (Command::Both, Some(slot)) if slot.field.kind.is_multiple() => {
                reading.fill(slot.name(), FieldValue::List(slot.offered()));
                return self.write(reading, view);
            }
            // It was not what they meant, so the question stands.
            (Command::No, Some(_)) if is_doubt => {}
            // Only a press answers a card.
            (Command::Yes | Command::No, _) if view.scene.has_card && (is_yes || matches!(topic, Topic::Nothing)) => {
                self.topic = topic;
                return Some(self.end(view, say::USE_BUTTONS, &[], None));
            }
            (Command::Yes | Command::Done, Some(slot)) if slot.field.private => {
                if slot.field.is_empty() {
                    self.tell(view, say::STILL_EMPTY, &[&view.title(slot.name())]);
                    self.turn.next = Some(slot.name().to_owned());
                }
                self.turn.has_progress = true;
                return None;
            }
            (Command::No | Command::Skip | Command::Unsure, Some(slot)) => {
                // A refused value in an optional field would stop the form from being sent.
                let field = slot.field;
                if field.is_missing() && !field.required && !field.edited_by_user && !field.private {
                    reading.fill(slot.name(), FieldValue::default());
                    return self.write(reading, view);
                }
                self.skip(slot, view);
                return None;
            }
            (Command::Yes, None) => self.is_thorough |= matches!(topic, Topic::Offer),
            (Command::No | Command::Skip, None) if matches!(topic, Topic::Offer) => self.turn.is_finishing = true,
            (Command::Done, _) => {
                let missing = view.titles(&|slot| slot.field.is_missing() && !slot.field.consent);
                if !missing.is_empty() && asked.is_some_and(|slot| slot.field.is_missing()) {
                    self.note(&view.say_list(say::STILL_NEEDED, &missing));
                }
                self.skipped.retain(|name| view.get(name).is_none_or(|slot| !slot.field.is_missing()));
                self.turn.is_finishing = true;
                return None;
            }
            // "Next", after coming back to a step that is answered.
            (Command::Skip, None) if forward_step(view.scene.actions).is_some() => self.turn.is_finishing = true,
            (Command::Back | Command::BackAStep, _) => {
                let is_first = asked.zip(view.slots.first()).is_some_and(|(asked, first)| asked.name() == first.name());
                if (command == Command::BackAStep || is_first)
                    && let Some(press) = self.go_back_a_step(view)
                {
                    return Some(press);
                }
                let current = asked.map(Slot::name);
                self.trail.retain(|name| Some(name.as_str()) != current && view.get(name).is_some());
                self.turn.next = self.trail.pop();
                if self.turn.next.is_some() {
                    return None;
                }
                if let Some(press) = self.go_back_a_step(view) {
                    return Some(press);
                }
                self.tell(view, say::NO_WAY_BACK, &[]);
            }
            (Command::Undo, _) if !self.changes.is_empty() => return self.undo(view),
            (Command::Undo, _) => self.tell(view, say::NOTHING_TO_UNDO, &[]),
            (Command::Wrong, _) => return Some(self.ask_what_to_change(view)),
            (Command::Pause, _) => {
                self.topic = asked.map_or(Topic::Nothing, |slot| Topic::Field(slot.name().to_owned()));
                return Some(self.end(view, say::PAUSED, &[], Some(say::CONTINUE)));
            }
            (Command::Status, _) => {
                let missing = view.titles(&|slot| slot.field.is_missing());
                if !missing.is_empty() {
                    self.note(&view.say_list(say::STILL_NEEDED, &missing));
                }
            }
            (Command::Why, Some(slot)) => {
                let why = if slot.field.required { say::IS_REQUIRED } else { say::IS_OPTIONAL };
                self.tell(view, why, &[slot.field.caption()]);
            }
            (Command::Why, None) => self.tell(view, say::CANNOT_ANSWER, &[]),
            (Command::Greeting, _) if self.trail.is_empty() => self.tell(view, say::HELLO, &[]),
            (Command::Thanks, None) if self.is_complete => return Some(self.end(view, say::WELCOME, &[], None)),
            (Command::Help, _) => self.tell(view, say::HELP, &[]),
            (Command::Identity, _) => self.tell(view, say::IDENTITY, &[]),
            _ => {}
        }
        self.turn.next = asked.map(|slot| slot.name().to_owned());
        None
    }
}

/// What the message gives as the answer to a doubt. `None` if it is about something else.
fn resolve(doubt: &Doubt, message: &str, meaning: &Meaning, view: &View) -> Option<Reading> {
    let command = if let Meaning::Command(command) = meaning { Some(*command) } else { None };
    let chosen: Vec<(&String, &String)> = match (doubt.names.as_slice(), doubt.values.as_slice()) {
        ([name], [value]) => vec![(name, value)].into_iter().filter(|_| command == Some(Command::Yes)).collect(),
        ([name], values) => which_value(values, message, view).map(|value| (name, value)).into_iter().collect(),
        (names, [value]) if command == Some(Command::Both) => names.iter().map(|name| (name, value)).collect(),
        (names, [value]) => which_field(names, message, view).map(|name| (name, value)).into_iter().collect(),
        _ => Vec::new(),
    };
    let mut reading = Reading::default();
    for (index, value) in chosen.iter().filter_map(|(name, value)| Some((view.position(name)?, value))) {
        let slot = view.slots.get(index)?;
        let found = parse_value(value, index, view);
        if found.has(slot.name())
            || found.doubts.iter().any(|next| next.values != doubt.values)
            || !slot.field.kind.is_free_text()
        {
            reading.add(found);
        } else {
            reading.fill(slot.name(), FieldValue::Text((*value).clone()));
        }
    }
    (!chosen.is_empty()).then_some(reading)
}

/// The item that "the second one" picks.
fn by_position<'a>(items: &'a [String], text: &linda_text::Text) -> Option<&'a String> {
    let ordinal = (0..text.len()).find_map(|at| text.find(at, term::ORDINAL)).filter(|_| text.len() <= 3)?;
    items.get((ordinal.value().unsigned_abs() as usize).checked_sub(1)?)
}

/// By its own words, by "pm" or "in the evening" for a time, or by its place.
fn which_value<'a>(values: &'a [String], message: &str, view: &View) -> Option<&'a String> {
    let text = view.scene.languages.read(message);
    let by_half = || {
        let half = (0..text.len()).find_map(|at| text.find(at, term::MERIDIEM).or(text.find(at, term::DAYPART)));
        let is_later = half.filter(|_| !message.contains(|c: char| c.is_ascii_digit()))?.value() >= 12;
        only(values.iter().filter(|value| Time::read(value).is_some_and(|time| (time.hour >= 12) == is_later)))
    };
    let by_part = || {
        only(
            values
                .iter()
                .filter(|value| text.len() == 1 && text.key(0).len() > 3 && squash(value).contains(text.key(0))),
        )
    };
    values
        .iter()
        .find(|value| squash(value) == squash(message))
        .or_else(by_half)
        .or_else(by_part)
        .or_else(|| by_position(values, &text))
}

/// By its title, by its name in other words, by one word that only it has, or by its place.
fn which_field<'a>(names: &'a [String], message: &str, view: &View) -> Option<&'a String> {
    let text = view.scene.languages.read(message);
    let (_, named) = slots_named(&text, 0..text.len(), view.slots);
    let said = words::of_message(&text, 0..text.len());
    let by_title = |name: &String| squash(&view.title(name)) == squash(message);
    let by_name = |name: &String| view.position(name).is_some_and(|index| named.contains(&index));
    let by_word = |name: &String| {
        let fits = |slot: &Slot| only(&said).is_some_and(|word| slot.likeness(word) > Likeness::None);
        text.len() <= 4 && view.get(name).is_some_and(fits)
    };
    let tests: [&dyn Fn(&String) -> bool; 3] = [&by_title, &by_name, &by_word];
    tests.iter().find_map(|test| only(names.iter().filter(|name| test(name)))).or_else(|| by_position(names, &text))
}
