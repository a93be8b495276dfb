//! Letters and email: who wrote, to whom, and which of the two is the visitor.

use std::ops::Range;

use linda_guided::Role;
use linda_guided::document::{Whose, is_in};
use linda_text::fold::{fold, has_any};
use linda_text::name::is_honorific;

use crate::address::{self, Address};
use crate::card::{self, name_in};
use crate::facts::Facts;
use crate::layout::Line;
use crate::sections::Zone;
use crate::sentence::contacts;
use crate::{names, pairs};

const GREETINGS: &str = "dear|hi|hello|hey|good morning|good afternoon|to whom it may concern|to the|greetings|\
    sehr geehrte|sehr geehrter|hallo|guten tag|estimado|estimada|estimados|hola|buenos dias|bonjour|madame monsieur|\
    prezado|prezada|prezados|bom dia|boa tarde|buenas tardes";
const CLOSINGS: &str = "sincerely|faithfully|regards|wishes|best|thanks|thank|cheers|truly|respectfully|warmly|\
    cordially|gratefully|soon|br|rgds|thx|yours|grussen|grusse|cordialement|saludos|atentamente|atenciosamente|gruss|gruessen|\
    salutations|saludo|abrazo|abraco|abracos|cumprimentos|obrigado|obrigada|att|atte|cordialmente|gracias|merci|cdlt|danke|mfg|vg|lg";
const CLOSING_TRIMMINGS: &str = "yours|kind|kindest|warm|warmest|with|many|all|the|very|you|and|again|so|much|in|\
    advance|talk|speak|mit|freundliche|freundlichen|viele|beste|besten|liebe|herzliche|bien|sinceres|un|um|cordial|\
    cordiales|melhores|muchas|muito|vielen";
/// What mail programs write around an earlier mail.
const FROM: &str = "from|von|de";
const SUBJECT: &str = "subject|betreff|asunto|objet|assunto";
const SENT: &str = "sent|gesendet|enviado|enviado el|enviada em|envoye";
const WROTE: &str = "wrote|writes|schrieb|a ecrit|escribio|escreveu";
const MESSAGE: &str = "message|nachricht|mensaje|mensagem|forwarded|*メッセージ*";
/// How an organisation writes to someone.
const TO_THE_VISITOR: &str = "to offer you|pleased to offer|delighted to offer|pleased to confirm|pleased to inform|\
    regret to inform|your application|your account|your appointment|your order|your booking|your reservation|\
    your policy|your claim|your employment|your tenancy|your payment|your salary|your start date|your membership|\
    your subscription|your bill|your enquiry|your inquiry|your request|your interview|your cv|your resume|\
    your balance|ihre bewerbung|ihre bestellung|ihre buchung|ihre anfrage|ihr vertrag|votre candidature|votre commande|\
    votre demande|votre reservation|su solicitud|su pedido|su reserva|tu pedido|sua candidatura|seu pedido|sua reserva";
const BY_THE_VISITOR: &str = "my application|my account|my order|my booking|my cv|my resume|my policy|my claim|my name|\
    my new|meine bewerbung|meine bestellung|ma candidature|ma commande|mi solicitud|mi pedido|meu pedido";
const DESKS: &str = "care|support|help|service|noreply|no-reply|billing|bookings|reservations|orders|hr|careers|admissions|donotreply|do-not-reply|notifications|newsletter";
const OF_THE_VISITOR: &str = "to recommend|i recommend|recommendation for|letter of recommendation|reference for|\
    to certify|certifies that|verifies that|to verify that|confirms that|to confirm that|i have known";

/// The visitor's part in a letter.
#[derive(PartialEq)]
enum Part {
    Writer,
    Addressee,
    /// It is about them, or has nothing to do with them.
    Neither,
}

/// The parts of a letter, as positions among its lines.
struct Letter {
    /// The greeting, or else the top.
    body: usize,
    signature: Option<Range<usize>>,
    author: Option<String>,
    addressee: Option<Range<usize>>,
    /// "Passenger: Chidi Okonkwo", below "Dear Mr Okonkwo".
    greeted_again: Option<usize>,
}

/// Marks the lines that are not the visitor's, and gives their own blocks of name and address. `None` if the document
/// is no letter.
pub fn mark(lines: &mut Vec<Line>, facts: &Facts) -> Option<Vec<Range<usize>>> {
    split_closing(lines);
    let greeting = lines.iter().take(30).position(is_greeting);
    let closing = closing(lines, greeting);
    let sender = lines.iter().take(8).position(|line| header(&line.text, FROM).is_some_and(|from| from.contains('@')));
    let is_mail = sender.is_some() && lines.iter().take(10).any(|line| header(&line.text, SUBJECT).is_some());
    if greeting.is_none() && closing.is_none() && !is_mail {
        return None;
    }
    let body = greeting.unwrap_or(0);
    let from = sender.and_then(|at| header(&lines.get(at)?.text, FROM)).map(str::to_owned);
    let sender_name = from.as_deref().and_then(|from| names::person(from.split(" | ").next()?, false));
    // With no closing above it, a name that the sender's has nothing of is someone else's, or no name at all.
    let is_senders = |card: &Range<usize>| {
        let name = lines.get(card.start).and_then(|top| name_in(top, true)).unwrap_or_default();
        let from = from.as_deref().map(|from| from.replace('@', " "));
        closing.is_some() || from.is_none_or(|from| sender_name.is_none() || names::is_borne_out(&name, &from))
    };
    let signature = signature(lines, body, closing, sender_name.as_deref()).filter(is_senders);
    // "Flo" is short for the name that the mail was sent under. With "Tom", there is no telling who wrote it.
    let mut is_sender_known = true;
    if let Some((top, whole)) = signature.as_ref().and_then(|card| lines.get_mut(card.start)).zip(sender_name)
        && top.word_count() == 1
        && !names::is_same_person(&top.text, &whole)
    {
        top.is_nameless = true;
        is_sender_known = top.text.trim_start_matches('-').chars().next() == whole.chars().next();
    }
    let letter = Letter {
        body,
        author: signature.as_ref().and_then(|card| name_in(lines.get(card.start)?, true)),
        signature,
        addressee: addressee(lines, body),
        greeted_again: greeting.and_then(|greeting| greeted_again(lines, greeting, facts)),
    };
    // A mail from a desk is never the visitor's own, whoever signs it.
    let mailbox =
        from.as_deref().and_then(|from| contacts(from).into_iter().next()).map(|spot| spot.value.to_lowercase());
    let is_from_desk =
        mailbox.as_deref().and_then(|mailbox| mailbox.split_once('@')).is_some_and(|(user, _)| is_in(user, DESKS));
    let part = if is_from_desk { Part::Addressee } else { letter.visitors_part(lines) };
    let cards: Vec<Range<usize>> = match part {
        Part::Writer => letter.signature.into_iter().chain(letterhead(lines, body, letter.author.as_deref())).collect(),
        Part::Addressee => letter.addressee.into_iter().collect(),
        Part::Neither => Vec::new(),
    };
    for (at, line) in lines.iter_mut().enumerate() {
        let is_outside_body = at < body || closing.is_some_and(|closing| at > closing && !line.says("ps|p s"));
        if cards.iter().any(|card| card.contains(&at)) {
            (line.zone, line.whose, line.is_heading) = (Zone::Unknown, Whose::Visitor, false);
        } else if part == Part::Writer && Some(at) == sender {
            let from = from.as_deref().unwrap_or_default();
            // A sender's name may be a handle, a first name or a shop's.
            let is_person =
                is_sender_known && names::person(from, true).is_some_and(|name| names::person(&name, false).is_some());
            line.cells = vec![format!("{}: {from}", if is_person { "Full name" } else { "Email" })];
        } else if part == Part::Addressee && Some(at) == letter.greeted_again {
            line.whose = Whose::Visitor;
        } else if part != Part::Writer || is_outside_body {
            line.whose = Whose::Stranger;
        }
    }
    Some(cards)
}

impl Letter {
    fn visitors_part(&self, lines: &[Line]) -> Part {
        let end = self.signature.as_ref().map_or(lines.len(), |card| card.start);
        let body: Vec<&str> = lines.iter().take(end).skip(self.body).map(|line| line.folded.as_str()).collect();
        let body = body.join(" ");
        let says = |phrases| has_any(&body, phrases);
        let signature = self.signature.clone().and_then(|card| lines.get(card)).unwrap_or_default();

        // A firm's letterhead, and then a person's address with no job title or firm in it.
        let is_to_home = lines.first().is_some_and(|top| names::is_organisation(&top.text))
            && self.addressee.as_ref().is_some_and(|block| block.start > 1 && street_at(lines, block.start + 1));
        let mut mailboxes =
            signature.iter().flat_map(|line| line.text.split([' ', ':'])).filter_map(|word| word.split_once('@'));
        let is_from_desk = mailboxes.any(|(user, _)| is_in(user, DESKS));
        let is_circular = !says("i|my|im|id|ive") && says("your") && (is_from_desk || says("thank you for"));
        if (is_to_home || is_circular || self.greeted_again.is_some() || says(TO_THE_VISITOR)) && !says(BY_THE_VISITOR)
        {
            return Part::Addressee;
        }
        // Someone who signs with a job title, and writes of "him" or "her" with hardly a word of themselves.
        let is_testimony = says("he|she|his|her")
            && !says("my|i am|im|i would|id")
            && signature.iter().any(|line| names::is_job(&line.text));
        let is_referral = lines.iter().filter_map(|line| line.text.strip_prefix("Re: ")).any(|subject| {
            let is_titled = subject.split(' ').next().is_some_and(is_honorific);
            is_titled && self.author.as_ref().is_some_and(|author| !names::is_borne_out(author, subject))
        });
        if (is_testimony || is_referral || says(OF_THE_VISITOR)) && !says("that i|that my") {
            Part::Neither
        } else {
            Part::Writer
        }
    }
}

/// The value of a mail's header that has one of these names.
fn header<'a>(line: &'a str, names: &str) -> Option<&'a str> {
    let (name, value) = line.split_once(':')?;
    (name.len() < 12 && is_in(&fold(name), names)).then(|| value.trim())
}

/// Whether an earlier mail, which is someone else's, starts with this line.
pub fn starts_quote(line: &str, above: &[Line]) -> bool {
    let folded = if line.len() < 200 && line.contains([':', '-']) { fold(line) } else { String::new() };
    let is_header = |line: &Line| line.text.contains(':') || line.is_indented();
    let is_dated = folded.starts_with("on ") || line.contains(|c: char| c.is_ascii_digit() || c == '@');
    let is_attribution = line.ends_with(':') && has_any(&folded, WROTE) && (is_dated || is_in(&folded, WROTE));
    let is_rule = line.starts_with("--") && line.ends_with("--") && has_any(&folded, MESSAGE);
    let is_second_sender = header(line, FROM).is_some_and(|sender| sender.contains('@'))
        && above.len() > 2
        && above.iter().skip(1).any(|line| !is_header(line));
    is_attribution
        || is_rule
        || is_second_sender
        || folded == "begin forwarded message"
        || (header(line, SENT).is_some() && above.len() > 4)
}

fn greeted_again(lines: &[Line], greeting: usize, facts: &Facts) -> Option<usize> {
    let greeted = &lines.get(greeting)?.folded;
    lines.iter().position(|line| {
        let Some((label, value)) = line.text.split_once(": ") else { return false };
        let is_greeted = names::person(value, false).is_some_and(|name| names::is_borne_out(&name, greeted));
        let meaning = is_greeted.then(|| facts.meaning(label));
        meaning.is_some_and(|meaning| meaning.subject.role() == Some(Role::FullName) && meaning.whose.is_visitor())
    })
}

fn closing(lines: &[Line], greeting: Option<usize>) -> Option<usize> {
    // After a greeting, any short line with a comma will do, if a name follows.
    let is_before_name = |at: &usize| {
        lines.get(*at).is_some_and(|line| line.text.ends_with(',') && line.word_count() < 9)
            && lines.get(at + 1).is_some_and(|next| names::person(&next.text, false).is_some())
    };
    let known = lines.iter().rposition(|line| is_closing(&line.text));
    known.or_else(|| (greeting? + 1..lines.len()).rfind(is_before_name)).filter(|at| at + 1 < lines.len())
}

pub fn is_greeting(line: &Line) -> bool {
    let text = &line.folded;
    let opens =
        |greeting: &str| text == greeting || text.strip_prefix(greeting).is_some_and(|rest| rest.starts_with(' '));
    let is_french = ["madame", "monsieur", "cher", "chere"].into_iter().any(opens) && line.text.ends_with(',');
    (is_french || GREETINGS.split('|').any(opens))
        && contacts(&line.text).is_empty()
        && line.word_count() <= 8
        && (!opens("to the") || line.text.ends_with([',', ':']))
}

/// Gives the name in "Kind regards, Sam Hill" a line of its own.
fn split_closing(lines: &mut Vec<Line>) {
    let signed = lines.iter().enumerate().rev().take(card::LONGEST_CARD).find_map(|(at, line)| {
        let (closing, name) = line.text.split_once(", ")?;
        (is_closing(closing) && names::person(name, false).is_some()).then(|| (at, closing.to_owned(), name.to_owned()))
    });
    if let Some((at, closing, name)) = signed
        && let Some(line) = lines.get_mut(at)
    {
        *line = Line::new(line.number, vec![name]);
        lines.insert(at, Line::new(0, vec![closing]));
    }
}

fn is_closing(line: &str) -> bool {
    let text = if line.len() < 60 { fold(line) } else { String::new() };
    let is_part = |word| is_in(word, CLOSINGS) || is_in(word, CLOSING_TRIMMINGS);
    (has_any(&text, CLOSINGS) && text.split(' ').all(is_part)) || text == "bien a vous"
}

fn signature(lines: &[Line], body: usize, closing: Option<usize>, sender: Option<&str>) -> Option<Range<usize>> {
    let name_at = |at: usize, is_alone_enough| name_in(lines.get(at)?, is_alone_enough);
    let is_sender =
        |at: &usize| sender.is_some_and(|own| name_at(*at, false).is_some_and(|name| fold(&name) == fold(own)));
    let start = match closing {
        // Whatever follows it, the sender's name on a line of its own starts their signature.
        _ if let Some(start) = (closing.unwrap_or(body) + 1..lines.len()).rfind(is_sender) => start,
        // "Sam", and then the whole name with the details.
        Some(closing) => {
            let first = name_at(closing + 1, true);
            let is_fuller = |at: &usize| {
                name_at(*at, false).is_some_and(|name| {
                    first.as_ref().is_none_or(|first| {
                        names::is_same_person(first, &name) || (!first.contains(' ') && first.get(..1) == name.get(..1))
                    })
                })
            };
            (closing + 1..closing + 4)
                .rfind(|at| is_fuller(at) && (first.is_some() || *at == closing + 2))
                .or(first.map(|_| closing + 1))?
        }
        None => {
            let is_before_details = |at: &usize| {
                lines.iter().skip(*at).take(5).any(|line| card::has_contact(line) || names::is_job(&line.text))
            };
            let is_signed_off = |at: usize| {
                let is_thanks = |above: &Line| {
                    above.says("thank you|thanks|look forward")
                        && (above.text.ends_with(['.', '!']) || above.says("for considering|for your time"))
                };
                at + 1 == lines.len()
                    && name_at(at, false).is_some_and(|name| names::starts_with_given_name(&name))
                    && lines.get(at - 1).is_some_and(is_thanks)
            };
            let mut candidates =
                (lines.len().saturating_sub(card::LONGEST_CARD).max(body + 2)..lines.len()).filter(|at| {
                    lines.get(*at).is_some_and(|line| line.whose.is_visitor())
                        && name_at(*at, false).is_some()
                        && (is_before_details(at) || is_signed_off(*at))
                });
            // Of two that could be names, the one before a job title is.
            candidates
                .clone()
                .find(|at| lines.get(at + 1).is_some_and(|next| names::is_job(&next.text)))
                .or_else(|| candidates.next())?
        }
    };
    let is_new_part = |line: &Line| {
        line.cells.iter().any(|cell| cell.split(' ').count() > 14)
            || line.says("ps|p s|enc|encl|enclosure|enclosures|cc|sent from|this email|this message|registered in")
            || line.says("unsubscribe|mailing list")
    };
    let most = lines.len().min(start + card::LONGEST_CARD);
    Some(start..(start + 1..most).find(|at| lines.get(*at).is_some_and(is_new_part)).unwrap_or(most))
}

/// The sender's block starts with their name, or tops the page and starts with an address.
fn letterhead(lines: &[Line], body: usize, author: Option<&str>) -> Option<Range<usize>> {
    let above = lines.get(..body)?;
    // An unsigned letter has its author at the top, unless that is who it greets.
    let is_own = |name: &String| {
        above.iter().flat_map(|line| contacts(&line.text)).any(|spot| names::spells(&spot.value, name))
            && lines.get(body).is_some_and(|greeting| !names::is_borne_out(name, &greeting.folded))
            && !above.iter().take(4).any(|line| names::is_firm(&line.text) || line.says("hiring|recruiter|recruiting"))
    };
    let top = above.first().and_then(|line| name_in(line, false)).filter(is_own);
    let author = author.or(top.as_deref());
    let is_author = |line: &Line| {
        name_in(line, false).zip(author).is_some_and(|(name, author)| names::is_same_person(&name, author))
    };
    let named = above.iter().position(is_author);
    let start = named.or_else(|| address_length(above, 0).map(|_| 0))?;
    // Below the author's name, an address of any shape may stand before the email address that bears it out.
    let is_own = |line: &Line| {
        contacts(&line.text).iter().any(|spot| {
            author.is_some_and(|author| spot.role == Role::Email && names::is_borne_out(author, &spot.value))
        })
    };
    let below = above.iter().enumerate().skip(start + 1).take(5).take_while(|(_, line)| !line.follows_gap);
    let email = below.filter(|(_, line)| named.is_some() && is_own(line)).map(|(at, _)| at).last();
    Some(start..block_end(above, start + usize::from(named.is_some())).max(email.map_or(0, |at| block_end(above, at))))
}

/// The block that bears the name in the greeting.
fn addressee(lines: &[Line], body: usize) -> Option<Range<usize>> {
    let greeted = &lines.get(body)?.folded;
    let above = lines.get(..body)?;
    let start =
        above.iter().position(|line| name_in(line, false).is_some_and(|name| names::is_borne_out(&name, greeted)))?;
    Some(start..block_end(above, start + 1))
}

pub fn street_at(lines: &[Line], at: usize) -> bool {
    lines
        .get(at)
        .and_then(|line| Address::read(&address::pieces(&line.text, 0), false))
        .is_some_and(|address| address.has(Role::Street))
}

/// How many lines the street address at `start` takes.
fn address_length(lines: &[Line], start: usize) -> Option<usize> {
    let rest = lines.get(start..)?;
    let cells = rest.iter().take(6).enumerate().flat_map(|(at, line)| line.cells.iter().map(move |cell| (cell, at)));
    let pieces: Vec<_> = cells.flat_map(|(cell, at)| address::pieces(cell, at)).collect();
    let address = Address::read(&pieces, false)?;
    let last = pieces.get(address.length.checked_sub(1)?)?.1;
    (address.has(Role::Street) || last == 0).then_some(last + 1)
}

/// One address, and contact details before and after it. The addressee's block may follow with no gap.
fn block_end(lines: &[Line], start: usize) -> usize {
    let (mut end, mut has_address) = (start, false);
    while let Some(line) = lines.get(end) {
        let is_title = end == start && start > 0 && !line.follows_gap && names::is_job(&line.text);
        let length = address_length(lines, end).filter(|_| !has_address);
        has_address |= length.is_some();
        let is_own_pair = pairs::is_pair(line) && !line.says("to|attn|attention|re|subject|date|cc|ref");
        match length {
            Some(length) => end += length,
            None if is_title || is_own_pair || (card::has_contact(line) && !pairs::is_pair(line)) => end += 1,
            None => break,
        }
    }
    end
}
