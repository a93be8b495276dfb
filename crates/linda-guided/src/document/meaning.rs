//! What a label asks for or states, in terms that a document and a form have in common.

use linda_text::fold::{clip, has_any, squash, words};
use serde::{Deserialize, Serialize};

use super::wording::{is_in, is_party, is_small, singular, stem};
use crate::role::Role;

/// The person or thing that a detail belongs to.
#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize, Serialize)]
pub enum Whose {
    #[default]
    Visitor,
    /// An entry of `OTHERS`.
    Other(usize),
    /// Not the visitor, and nobody whom a form could name.
    Stranger,
}

pub const CHILD: Whose = Whose::Other(0);
pub const PARENT: Whose = Whose::Other(1);
pub const REFEREE: Whose = Whose::Other(2);
pub const FORMER: Whose = Whose::Other(3);

/// An entry's words all name the same party.
const OTHERS: [&str; 22] = [
    "child|son|daughter|pupil|camper|dependant|dependent",
    "parent|guardian|carer",
    "referee|reference|recommender",
    "previous|former|old|prior|past",
    "emergency|kin|ice",
    "mother|mum|mom",
    "father|dad",
    "spouse|partner|wife|husband",
    "manager|supervisor|boss",
    "doctor|gp|physician|surgery|clinic|dentist",
    "landlord|lessor",
    "pet|dog|cat|animal",
    "vet|veterinarian|veterinary",
    "witness",
    "recipient|addressee",
    "supplier|vendor|seller|merchant",
    "bank|branch",
    "insurer|insurance",
    "agent|agency|broker|recruiter|solicitor|lawyer|attorney|accountant",
    "event|venue|hotel|organizer|organiser|host|incident|accident",
    "guarantor|cosigner|coapplicant|beneficiary",
    "alternate|alternative|secondary|backup|second|other|additional",
];
const STRANGERS: &str =
    "sister|brother|aunt|uncle|neighbour|neighbor|flatmate|roommate|teacher|tutor|third|he|she|they|him|them";

/// Whether folded `text` speaks of somebody's child.
pub fn is_about_child(text: &str) -> bool {
    has_any(text, "parent*|guardian*|my son|my daughter|my child")
}

impl Whose {
    pub fn is_visitor(self) -> bool {
        self == Self::Visitor
    }

    /// With `has_child` a student is someone's child, and otherwise the visitor.
    pub fn of_word(word: &str, has_child: bool) -> Self {
        let word = if word == "previous" { word } else { singular(word) };
        match OTHERS.iter().position(|party| is_in(word, party)) {
            Some(party) => Self::Other(party),
            None if has_child && is_in(word, "student|participant|player") => CHILD,
            None if is_party(word) || is_in(word, STRANGERS) => Self::Stranger,
            None => Self::Visitor,
        }
    }

    pub fn of(text: &str, has_child: bool) -> Self {
        let text = words(text);
        // These two say how much, and not whose.
        let text = text.replace("additional info", "").replace("other details", "").replace("other info", "");
        text.split(' ').map(|word| Self::of_word(word, has_child)).find(|whose| !whose.is_visitor()).unwrap_or_default()
    }
}

/// Which of a person's addresses or numbers it is.
#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize, Serialize)]
pub enum Kind {
    #[default]
    Any,
    Mobile,
    Billing,
    Shipping,
    Work,
    Home,
}

const KINDS: [(Kind, &str); 5] = [
    (Kind::Mobile, "mobile|mob|cell|cellphone|whatsapp|handy|mobil|portable|movil|celular|携帯*"),
    (Kind::Billing, "billing|bill|billed|invoice|sold"),
    (Kind::Shipping, "shipping|ship|delivery|deliver"),
    (
        Kind::Work,
        "work|business|company|office|employer|employers|employment|organisation|organization|direct|registered|corporate",
    ),
    (Kind::Home, "home|private|residential|landline|personal email|personal e mail|personal phone"),
];

impl Kind {
    pub fn of(text: &str) -> Self {
        let text = words(text);
        KINDS.iter().find(|(_, words)| has_any(&text, words)).map_or(Self::Any, |(kind, _)| *kind)
    }

    pub fn or(self, other: Self) -> Self {
        if self == Self::Any { other } else { self }
    }
}

#[derive(Clone, PartialEq, Eq, Deserialize, Serialize)]
pub enum Subject {
    Role(Role),
    /// Anything else, by the stems of its words.
    Named(Vec<String>),
}

/// Labels that mean the same, with no spaces or small words. The first is the name for them all.
const ALIASES: &str = "location|currentlocation|geolocation|based|currentlybased|located|residence|placeresidence|live|citystate|citycountry|standort|\
    ubicacion|localisation|localizacao\n\
    nationality|citizenship|countrycitizenship|staatsangehorigkeit|nationalitat|nacionalidad|nationalite|nacionalidade|国籍\n\
    gender|sex|geschlecht|sexo|genero|sexe|性別\n\
    experience|yearsexperience|totalexperience|totalyearsexperience|experienceyears|yearsprofessionalexperience|\
    yearsworkexperience|yearsrelevantexperience\n\
    university|school|college|institution|universitycollege|collegeuniversity|schooluniversity|universityname|\
    schoolname|institutionname|hochschule|universitat|universidad|universite|etablissement|universidade|instituicao|学校名\n\
    degree|highestdegree|highestqualification|qualification|educationlevel|leveleducation|highestleveleducation|\
    highesteducation|abschluss|hochsterabschluss|titulacion|diplome|escolaridade|学位\n\
    major|fieldstudy|discipline|areastudy|studiengang|studienfach|especialidad|specialite|専攻\n\
    graduation|graduationyear|yeargraduation|abschlussjahr\n\
    skills|kenntnisse|fahigkeiten|habilidades|competences|competencias\n\
    languages|sprachen|sprachkenntnisse|idiomas|langues\n\
    salary|expectedsalary|salaryexpectation|salaryexpectations|desiredsalary|salarysought\n\
    available|availability|earlieststartdate|availablestartdate|dateavailable\n\
    vacancy|positionapplied|positionapplying|roleapplied|roleapplying|jobapplied|jobapplying|postapplied|positionsought|\
    desiredposition|desiredrole\n\
    birthplace|placebirth|geburtsort|lugardenacimiento|lieudenaissance|naturalidade\n\
    diet|dietary|dietaryrequirements|dietaryneeds|dietaryrestrictions|dietarypreferences\n\
    relationship|relation";
const SITES: &str = "linkedin|github|twitter|gitlab|instagram|facebook|behance|dribbble|orcid|youtube|leetcode|\
    hackerrank|kaggle|stackoverflow";
const MORE_ROLES: [(Role, &str); 15] = [
    (Role::Company, "affiliation|workplace|placework"),
    (
        Role::Phone,
        "t|p|m|c|o|d|ph|mob|direct|directline|directdial|office|landline|whatsapp|telno|phoneno|mobileno|contactno|\
        mobil|handy|festnetz|tlf|telf|telemovel|fone|電話|電話番号|携帯|携帯電話|携帯電話番号",
    ),
    (Role::Email, "e|メール|メールアドレス|eメール"),
    (Role::Url, "w|portfolio|portfoliourl|portfoliolink|portfoliowebsite|websiteportfolio|blog|www"),
    (Role::Street, "a|addr|deliverto|shipto|serviceaddress|streetnumber|housenumberstreet|domicilio|住所|現住所"),
    (Role::Birth, "birth|bornon|geboren|geborenam|geb|geburtstag|nacimiento|naissance|nele|neele|nascimento|生年月日"),
    (Role::FirstName, "fn|givennames|forenames|firstnames|christianname"),
    (Role::LastName, "ln"),
    (Role::MiddleName, "middlenames"),
    (Role::Honorific, "nameprefix"),
    (Role::City, "towncity|citytown"),
    (Role::State, "stateprovince|stateregion"),
    (Role::Postcode, "zippostalcode"),
    (Role::Job, "jobfunction|designation|currenttitle|professionaltitle|berufsbezeichnung"),
    (
        Role::FullName,
        "applicant|candidate|customer|patient|guest|leadguest|passenger|attendee|employee|member|student|tenant|client|\
        claimant|owner|policyholder|accountholder|contactperson|maincontact|primarycontact|traveller|traveler|delegate|volunteer|participant|\
        氏名|名前|お名前",
    ),
];
/// Words for the visitor.
const SELF: &str = "employee|member|tenant|client|claimant|policyholder|holder|lead|traveller|traveler|delegate|\
    volunteer|participant|owner|owners|tenants|members|own|head|permanent|residential|registered|person|applicants|\
    patients|students|employees|customers";
const FILLER: &str = "please|known|preferred|optional|required|details|contact|current|applicable|total|special";
const NUMBER: &str = "number|no|nr|num|id|ref|reference|code";

impl Subject {
    pub fn named(label: &str) -> Self {
        Self::Named(vec![label.to_owned()])
    }

    /// The network that a link, or a label, names.
    pub fn site(text: &str) -> Option<Self> {
        let text = squash(text);
        SITES.split('|').find(|site| text.contains(site)).map(Self::named)
    }

    pub fn is_site(&self) -> bool {
        matches!(self, Self::Named(stems) if stems.iter().any(|stem| is_in(stem, SITES)))
    }

    pub fn role(&self) -> Option<Role> {
        if let Self::Role(role) = self { Some(*role) } else { None }
    }

    /// "Account number" is enough for "Council tax account number".
    pub fn is_shorter_code_for(&self, other: &Self) -> bool {
        matches!((self, other), (Self::Named(own), Self::Named(longer)) if own.len() > 1 && own.last().is_some_and(|last| last == "#") && longer.ends_with(own))
    }

    pub fn is(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Named(a), Self::Named(b)) => {
                !a.is_empty() && a.len() == b.len() && a.iter().all(|stem| b.contains(stem))
            }
            _ => self == other,
        }
    }
}

pub struct Meaning {
    pub subject: Subject,
    pub whose: Whose,
    pub kind: Kind,
}

impl Meaning {
    pub fn of(label: &str, has_child: bool) -> Self {
        let label = clip(label, 120);
        let head = words(&label.split('(').next().unwrap_or_default().replace('#', " number"));
        let mut all: Vec<&str> = head.split(' ').collect();
        let is_code = all.len() > 1 && all.last().is_some_and(|last| is_in(last, NUMBER));
        if is_code {
            // "Booking reference" is no referee.
            all.retain(|word| !is_in(word, "ref|reference"));
        }
        let aside = label.split_once('(').map_or("", |(_, aside)| aside);
        let whose = Whose::of(&(all.join(" ") + " " + aside), has_child);
        all.retain(|word| Whose::of_word(word, has_child).is_visitor());
        if !whose.is_visitor() {
            all.retain(|word| !is_in(word, "next|contact|line") && !word.starts_with(|c: char| c.is_ascii_digit()));
        }
        let subject = match role_of(&all).or_else(|| label.split_once('/').and_then(|(first, _)| Role::named(first))) {
            _ if has_any(&head, "preferred name|preferred first name|known as|nickname") => Subject::named("nickname"),
            _ if let Some(site) = Subject::site(&head) => site,
            Some(role) if role < Role::Notes && head != "city state" && head != "city country" => Subject::Role(role),
            None if !whose.is_visitor()
                && all.iter().all(|word| is_small(word) || is_in(word, "person|details"))
                && !is_code =>
            {
                Subject::Role(Role::FullName)
            }
            None if has_any(&head, "emergency contact") && is_code => Subject::Role(Role::Phone),
            _ => named(&all, is_code),
        };
        Self { subject, whose, kind: Kind::of(&label) }
    }
}

fn role_of(all: &[&str]) -> Option<Role> {
    let without = |list: &str| all.iter().copied().filter(|word| !is_in(word, list)).collect::<Vec<_>>();
    let more = |key: String| MORE_ROLES.iter().find(|(_, labels)| is_in(&key, labels)).map(|(role, _)| *role);
    let named_without = |list| Role::named(&Some(without(list)).filter(|rest| rest.len() < all.len())?.join(" "));
    Role::named(&all.join(" "))
        .or_else(|| more(all.concat()))
        .or_else(|| more(without("your|my|or|and|personal|of|home|work").concat()))
        .or_else(|| named_without(SELF).filter(|role| *role != Role::Username))
        .or_else(|| named_without("employer|employers|organisation|organization").filter(|role| *role > Role::Username))
        .or_else(|| {
            named_without("no|number|most|recent|present|mobile|cell|landline")
                .filter(|role| matches!(role, Role::Phone | Role::Company | Role::Job))
        })
}

fn named(all: &[&str], is_code: bool) -> Subject {
    let mut telling: Vec<&str> = all.iter().copied().filter(|word| !is_small(word) || *word == "make").collect();
    let key = telling.concat();
    if let Some(name) = ALIASES.lines().find(|line| is_in(&key, line)).and_then(|line| line.split('|').next()) {
        return Subject::named(name);
    }
    telling.retain(|word| !is_in(word, FILLER) && !is_in(word, NUMBER) && !word.is_empty());
    let mut stems: Vec<String> = telling.into_iter().map(stem).collect();
    stems.extend(is_code.then(|| "#".to_owned()));
    Subject::Named(stems)
}
