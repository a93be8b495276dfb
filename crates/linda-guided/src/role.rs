//! What a field asks for.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use linda_form::{Field, Kind};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
pub enum Role {
    FullName,
    FirstName,
    MiddleName,
    LastName,
    Honorific,
    Username,
    Email,
    Phone,
    Url,
    Company,
    Job,
    Street,
    Unit,
    City,
    State,
    Postcode,
    Country,
    Birth,
    BirthDay,
    BirthMonth,
    BirthYear,
    Age,
    Notes,
    Date,
    Time,
    Number,
    YesNo,
    Other,
}

use Role::*;
use linda_text::fold::{clip, fold, has_any, words};

/// Each role's `autocomplete` tokens and captions, with no spaces.
const CAPTIONS: [(Role, &str); 23] = [
    (
        FullName,
        "name|fullname|firstlastname|ccname|namecard|cardholdername|cardholder|contactperson|ansprechpartner|vollstandigername|vornachname|\
        nomcomplet|nomprenom|nombrecompleto|nombreapellidos|nomecompleto|nomecognome|naam|imienazwisko|\
        名前|お名前|氏名|ご氏名",
    ),
    (
        FirstName,
        "firstname|first|givenname|given|forename|fname|vorname|prenom|nombre|nome|voornaam|imie|fornamn|имя|primeironome|名",
    ),
    (MiddleName, "middlename|middle|additionalname"),
    (
        LastName,
        "lastname|last|familyname|surname|lname|nachname|familienname|nom|nomfamille|apellido|apellidos|cognome|\
        sobrenome|apelido|achternaam|nazwisko|efternamn|фамилия|姓|名字|苗字",
    ),
    (Honorific, "honorificprefix|salutation|prefix|anrede|civilite|aanhef"),
    (
        Username,
        "username|userid|login|loginid|benutzername|identifiant|nomdutilisateur|usuario|nombreusuario|gebruikersnaam",
    ),
    (
        Email,
        "email|emailaddress|emailid|mail|emailadresse|adresseemail|emailadres|courriel|correo|correoelectronico|\
        indirizzoemail|epost|электроннаяпочта|mailadresse|adressemail|メール|メールアドレス|eメール|メアド",
    ),
    (
        Phone,
        "tel|telnational|phone|phonenumber|telephone|telephonenumber|mobile|mobilenumber|mobilephone|cell|cellphone|\
        mobilephonenumber|cellnumber|contactnumber|telefon|telefonnummer|handynummer|numerotelephone|portable|\
        telefono|movil|celular|telefone|cellulare|telefoon|telefoonnummer|телефон|handy|rufnummer|numerotelefono|numerotelefone|telemovel|電話|電話番号|携帯|携帯番号|携帯電話",
    ),
    (Url, "url|website|websiteurl|site|homepage|web|webaddress|webseite|siteweb|sitioweb|sitoweb"),
    (
        Company,
        "organization|organisation|org|company|companyname|namecompany|organizationname|organisationname|business|\
        businessname|employer|employername|firm|firma|firmenname|unternehmen|societe|entreprise|nomlentreprise|\
        empresa|azienda|bedrijf|bedrijfsnaam|компания|会社|会社名|社名|貴社名|勤務先",
    ),
    (
        Job,
        "organizationtitle|jobtitle|job|jobrole|jobfunction|role|position|occupation|profession|beruf|poste|fonction|cargo|puesto|functie|役職|職業",
    ),
    (
        Street,
        "streetaddress|addressline1|address|address1|street|street1|streetaddressline1|line1|adresse|anschrift|strasse|\
        strassehausnummer|rue|direccion|calle|indirizzo|endereco|morada|adres|straat|ulica|адрес|rua|住所|ご住所",
    ),
    (
        Unit,
        "addressline2|address2|street2|streetaddressline2|line2|apartment|apt|suite|aptsuite|flat|adresszusatz|complemento|complementdadresse|建物名",
    ),
    (
        City,
        "addresslevel2|city|town|suburb|locality|stadt|ort|wohnort|ville|ciudad|localidad|citta|cidade|plaats|woonplaats|miasto|город|市区町村",
    ),
    (State, "addresslevel1|state|province|region|county|bundesland|provincia|estado|provincie|都道府県"),
    (
        Postcode,
        "postalcode|postcode|postal|zip|zipcode|pincode|plz|postleitzahl|codepostal|codigopostal|cap|cep|kodpocztowy|индекс|郵便番号",
    ),
    (Country, "country|countryname|countryresidence|land|pays|pais|paese|nazione|kraj|страна|国"),
    (
        Birth,
        "bday|datebirth|birthdate|birthday|dob|born|geburtsdatum|datenaissance|fechanacimiento|datanascita|\
        datanascimento|geboortedatum|geburtstag|生年月日|誕生日",
    ),
    (BirthDay, "bdayday"),
    (BirthMonth, "bdaymonth"),
    (BirthYear, "bdayyear"),
    (Age, "age|alter|edad|eta|idade|leeftijd|年齢"),
    (
        Notes,
        "notes|note|message|comment|comments|remarks|nachricht|bemerkungen|kommentar|commentaire|mensaje|comentarios|\
        messaggio|mensagem|bericht|opmerkingen|備考|メッセージ|お問い合わせ内容",
    ),
];

/// In bytes, with room to spare. A whole message is tried as a caption too.
const LONGEST_CAPTION: usize = 64;

const FILLER: &str = "optional|required|current|legal|valid|new|best|primary|main|preferred|correct|type|fill|\
    confirm|confirmation|repeat|retype|reenter|re|verify|again|ihr|ihre|dein|deine|und|eingeben|bestatigen|wiederholen|\
    votre|de|del|des|du|et|confirmez|confirmer|tu|su|y|confirmar|di|il|tuo|seu|uw|je|input|txt|field";
/// They say which one, not what.
const QUALIFIERS: &str = "work|business|company|office|home|personal|private|contact|daytime|evening|billing|shipping|\
    delivery|mailing|postal|customer|user|applicant|account|additional|\
    patient|guest|student|attendee|passenger|candidate|drivers|owner|lead|participant|traveller|traveler|donor|visitor|volunteer|professionnel|personnel|\
    policyholder|claimant|insured|member|client|tenant|renter|buyer|requester|registrant|employee|driver|player|\
    patienten|teilnehmer|fahrer|paciente|alumno|aluno|leleve|participante|titular|asegurado|segurado|lassure|conducteur|\
    conductor|motorista|pasajero|passager|solicitante";

/// They say whose it is.
const OWNERS: &str = "emergency|manager|supervisor|boss|colleague|coworker|assistant|parent|guardian|mother|father|\
    spouse|partner|wife|husband|child|son|daughter|friend|recipient|referrer|referee|reference|doctor|landlord|kin|his|\
    her|their|alternate|alternative|secondary|backup|recovery|previous|former|old|maiden|fax";
const SMALL_WORDS: &str = "a|an|the|my|our|your|you|i|im|we|me|us|it|its|this|that|is|are|do|does|have|would|should|can|\
    will|to|of|for|in|on|at|by|with|from|as|about|and|or|if|also|just|please|like|want|need|what|whats|which|who|when|where|how|\
    any|here|enter|select|choose|set|change|update|make|put|use|add|up";

/// The lists above, for looking words up. Each turn does that for every caption of the form.
struct Vocabulary {
    captions: HashMap<&'static str, Role>,
    /// The words that say nothing.
    idle: HashSet<&'static str>,
    /// Those that say which or whose.
    qualifiers: HashSet<&'static str>,
}

static VOCABULARY: LazyLock<Vocabulary> = LazyLock::new(|| Vocabulary {
    captions: CAPTIONS.iter().flat_map(|(role, all)| all.split('|').map(|caption| (caption, *role))).collect(),
    idle: SMALL_WORDS.split('|').chain(FILLER.split('|')).collect(),
    qualifiers: QUALIFIERS.split('|').chain(OWNERS.split('|')).collect(),
});

const NO_PHONE: &str = "code|ext|extension|id|member*|account|token|cc*|*month|*year";

impl Role {
    /// Whether it is one particular fact, which any of its captions names.
    pub fn is_specific(self) -> bool {
        self <= Notes
    }

    pub(crate) fn is_address(self) -> bool {
        (Street..=Country).contains(&self)
    }

    /// The role that `caption` names with no word left over: "Company size" and "Project name" name none.
    pub fn named(caption: &str) -> Option<Self> {
        let caption = words(caption);
        let (mut all, mut bare) = (String::new(), String::new());
        let Vocabulary { captions, idle, qualifiers } = &*VOCABULARY;
        for word in caption.split(' ').filter(|word| !idle.contains(word)) {
            all += word;
            if !qualifiers.contains(word) && !qualifiers.contains(word.trim_end_matches('s')) {
                bare += word;
            }
            if bare.len() > LONGEST_CAPTION {
                return None;
            }
        }
        // "Address type" is no address, though "Type your address" is.
        captions.get(all.as_str()).or(captions.get(bare.as_str())).copied().filter(|_| !caption.ends_with(" type"))
    }

    pub fn of(field: &Field) -> Self {
        let label = clip(&field.label, 120).to_lowercase();
        let is_yes_no = |option: &linda_form::Choice| has_any(&fold(&option.label), "yes|true|ja|oui|si|sim|はい|نعم");
        let by_kind = match field.kind {
            Kind::Checkbox => return YesNo,
            Kind::Radio | Kind::Select if field.choices().len() <= 3 && field.choices().iter().any(is_yes_no) => {
                return YesNo;
            }
            Kind::Email => return Email,
            Kind::Url => return Url,
            Kind::Time => return Time,
            Kind::File | Kind::Color | Kind::Week | Kind::Month => return Other,
            Kind::Date | Kind::DatetimeLocal => Date,
            Kind::Number | Kind::Range => Number,
            Kind::Textarea | Kind::Richtext => Notes,
            _ => Other,
        };
        let wording = words(&format!("{label} {}", field.name));
        let by_words = match () {
            () if by_kind != Other => by_kind,
            () if has_any(&wording, "how many|how much|number of|quantity|qty|amount|budget|salary|anzahl") => Number,
            () if field.kind.has_options() || has_any(&wording, "expir*|exp") => Other,
            () if has_any(&wording, "date|*datum|fecha") => Date,
            () if has_any(&wording, "linkedin|github") => Url,
            // Pages use this kind for any digits, to get the keypad.
            () if field.kind == Kind::Tel && !field.private && !has_any(&wording, NO_PHONE) => Phone,
            () => Other,
        };
        let has_honorifics =
            field.choices().iter().take(8).any(|option| has_any(&fold(&option.label), "mr|mrs|herr|madame"));
        let role = match Self::birth_part(field, &wording).or_else(|| Self::stated(field, &label)) {
            _ if has_honorifics => Honorific,
            // French "nombre de participants" is no Spanish name.
            _ if label.starts_with("nombre d") && label.ends_with('s') && !label.contains(" los ") => Number,
            Some(role) if role <= LastName && by_kind == Number => Number,
            // "Birth day" beside "Birth month".
            Some(Birth) if field.kind.has_options() || field.max_length == Some(2) => BirthDay,
            Some(Birth) if by_kind == Date => Birth,
            Some(_) if by_kind == Date => Date,
            role => role.unwrap_or(by_words),
        };
        // A list called "Phone" holds kinds of phone, or dial codes.
        if field.kind.has_options() && matches!(role, FullName | Email | Phone | Street | Notes) { Other } else { role }
    }

    fn stated(field: &Field, label: &str) -> Option<Self> {
        let token = field.autocomplete.as_deref().and_then(|tokens| tokens.split(' ').rev().find_map(Self::named));
        // "Zip / postal code", "First name as in your passport", "Username or email".
        let label = [" or ", " as ", " for "].iter().fold(label.to_owned(), |label, word| label.replace(word, "/"));
        let mut pieces = label.split(['/', '(', ',']).map(Self::named);
        let first = pieces.next().flatten();
        let by_label =
            if first == Some(Username) { pieces.find(|role| *role == Some(Email)).unwrap_or(first) } else { first };
        let tail = field.name.trim_end_matches(']').rsplit(['.', '[', '$', ':']).next().unwrap_or_default();
        // A name says less than a label: `name` may be a project's, and `address` a wallet's.
        let is_foreign = || !label.split(' ').any(|word| Self::named(word).is_some());
        let by_name = Self::named(tail).filter(|role| match role {
            FullName | Street | State | Job => label.is_empty() || !label.is_ascii(),
            FirstName | LastName | Email | Phone | Postcode | Birth => true,
            _ => is_foreign(),
        });
        let by_placeholder = || Self::named(field.placeholder.as_deref().filter(|_| label.is_empty())?);
        // Pages put these two tokens on any name and on any login.
        token
            .filter(|role| !matches!(role, FullName | Username))
            .or(by_label)
            .or(token)
            .or(by_name)
            .or_else(by_placeholder)
    }

    /// A box or list for one part of a date of birth.
    fn birth_part(field: &Field, wording: &str) -> Option<Self> {
        let parts = [(BirthDay, "day|dd"), (BirthMonth, "month|mm"), (BirthYear, "year|yyyy")];
        let mut named = parts.into_iter().filter(|(_, names)| has_any(wording, names));
        let section = fold(field.section.as_deref().unwrap_or_default());
        let is_birth = has_any(wording, "birth*|dob") || has_any(&section, "birth*|dob");
        named.next().filter(|_| is_birth && named.next().is_none() && field.kind != Kind::Date).map(|(role, _)| role)
    }
}
