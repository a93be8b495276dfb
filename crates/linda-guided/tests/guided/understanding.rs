//! Conversations, and exactly what each must leave in the form. The cases are model-written.

use fastrand::Rng;

use crate::forms::*;
use crate::page::Chat;

/// A case a line: `message >> message => name=value; …`. `\n` stands for a line break.
pub fn check_with(start: impl Fn() -> Chat, cases: &str) {
    let mut wrong = Vec::new();
    for case in cases.lines().map(str::trim).filter(|case| !case.is_empty()) {
        let (messages, expected) = case.split_once(" =>").unwrap();
        let mut chat = start();
        let replies: Vec<String> =
            messages.split(" >> ").map(|message| chat.send(&message.replace("\\n", "\n"))).collect();
        if chat.state() != expected.trim() {
            wrong.push(format!(
                "{messages}\n  wanted {}\n  filled {}\n  said {:?}",
                expected.trim(),
                chat.state(),
                replies.last()
            ));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

pub fn check(fields: &str, cases: &str) {
    check_with(|| Chat::new(form(fields)), cases);
}

const TRIP: &str = "
    from* text From
    to* text To
    out* date Departure date
    back date Return date
    time time Departure time
    people* number Passengers
    class select Class = Economy/Premium Economy/Business";

const TABLE: &str = "
    city* text City
    date* date Date
    time* time Time
    guests* number Guests
    name* text Name";

const SHOP: &str = "
    mugs number Mugs
    shirts number T-shirts
    days checkbox-group Delivery days = Monday/Wednesday/Friday
    amount number Donation amount
    zip* text ZIP
    country* select Country = Canada/United States/Another country";

#[test]
fn the_open_question_takes_only_what_looks_like_its_answer() {
    check(
        SIGNUP,
        "
        Pro plan >> change company >> no wait starter => plan=Starter
        change company >> johnson and johnson => company=Johnson and Johnson
        change company >> acme gmbh => company=Acme GmbH
        change company >> Best Buy >> yes => company=Best Buy
        change company >> best buy =>
        change company >> best buy >> yes => company=Best Buy
        change company >> this is taking forever =>
        change company >> pro plan yearly => plan=Pro; billing=Yearly
        change company >> Acme and we need 5 seats => company=Acme; seats=5
        hi >> nice weather today =>
        hi >> Hallo =>
        hi >> Hola =>",
    );
    check(
        CHECKOUT,
        "
        change address >> too expensive =>
        change address >> Rose Cottage >> yes => street=Rose Cottage
        change city >> hold on a sec =>
        change city >> new york => city=New York
        change zip >> two mugs =>",
    );
}

#[test]
fn a_question_a_remark_or_someone_elses_detail_fills_nothing() {
    check(
        SIGNUP,
        "
        is enterprise more expensive =>
        do you have a Pro plan? =>
        Enterprise is too expensive =>
        if I choose Pro can I cancel later =>
        a@b.co >> my boss is kim, kim@acme.example => email=a@b.co
        a@b.co >> Kim's email is kim@acme.example => email=a@b.co
        my boss is Kim, my email is a@b.co => email=a@b.co
        one of us is vegan =>",
    );
    check(TRIP, "one way =>");
    check(SHOP, "I gave £10 last week =>");
}

#[test]
fn corrections() {
    check(
        SIGNUP,
        "
        starter >> go with pro rather than starter => plan=Pro
        starter >> switch from starter to enterprise => plan=Enterprise
        10 seats >> not 10 seats, 12 => seats=12
        10 seats >> 12, not 10 => seats=12
        I work at Acme >> sorry, I meant Acme Labs => company=Acme Labs
        hi >> Priya Sha >> oops, Priya Shah => name=Priya Shah
        10 seats >> pro >> scratch that => seats=10
        10 seats >> make it 12 >> undo => seats=10
        10 seats >> pro >> undo >> undo =>",
    );
    let typed_by_hand = || {
        let mut chat = Chat::new(form(SHOP));
        chat.type_in_page("zip", "94107");
        chat
    };
    check_with(typed_by_hand, "change zip >> make it two mugs => mugs=2; zip=94107");
}

#[test]
fn options_are_found_through_slips_and_other_names() {
    check(
        SIGNUP,
        "
        change country >> germny => country=Germany
        change billing >> yealry => billing=Yearly
        pro yealry >> yes => plan=Pro; billing=Yearly
        uk => country=United Kingdom
        change country >> Deutschland => country=Germany",
    );
    check(
        SHOP,
        "
        change country >> germany =>
        change country >> germany >> yes => country=Another country
        change delivery days >> monday and friday => days=Monday, Friday
        monday and friday >> not friday => days=Monday",
    );
}

#[test]
fn values_go_to_their_fields_by_the_words_round_them() {
    check(
        TRIP,
        "
        from Leeds to York on the 3rd => from=Leeds; to=York; out=2027-02-03
        leeds to york tomorrow at 6:30 in the evening => from=Leeds; to=York; out=2027-01-16; time=18:30
        2 business tickets to Paris, back on Sunday => to=Paris; back=2027-01-17; people=2; class=Business
        my wife and I are flying Friday next week => out=2027-01-22; people=2
        20 March >> change return date >> the 2nd => out=2027-03-20; back=2027-04-02",
    );
    check(
        TABLE,
        "
        in Portland => city=Portland
        table for 4 at 7 >> pm => time=19:00; guests=4
        2 adults and 3 kids tonight at 8 under jo marsh => date=2027-01-15; time=20:00; guests=5; name=Jo Marsh",
    );
    check(
        SHOP,
        "
        155 bucks => amount=155
        €35.000 => amount=35000
        change amount >> 45 000 => amount=45000
        change amount >> 12 lakh => amount=1200000
        ٣ mugs and ２ t-shirts => mugs=3; shirts=2",
    );
    check(
        APPLICATION,
        "
        change date of birth >> 25-Mar-90 => born=1990-03-25
        dob 19900325 => born=1990-03-25
        born: 1990-03-25T00:00:00Z => born=1990-03-25",
    );
}

#[test]
fn a_stay_is_read_with_its_rooms_its_party_and_its_length() {
    check(
        "in* date Check-in\nout* date Check-out\nat time Time\nadults number Adults\nkids number Children\nrooms number Rooms\nname text Name",
        "
        I need a hotel room =>
        a twin room please => rooms=1
        a 3 bedroom suite =>
        send towels to my room between 8 and 9 =>
        I'm travelling with my 2 daughters => adults=1; kids=2
        my partner and I will stay with our baby => adults=2; kids=1
        4 adults with dinner, 2 night stay => adults=4
        2 nights from 3 March => in=2027-03-03
        2 nights from 3 March >> yes => in=2027-03-03; out=2027-03-05
        3 March >> 4 nights => in=2027-03-03; out=2027-03-07
        3 March >> wait no the 5th => in=2027-03-05
        Friday 3 March =>
        Friday 3 March >> the second one => in=2027-03-05
        the booking is under okafor => name=Okafor",
    );
}

#[test]
fn unknown_words_in_lower_case_are_not_taken_for_a_whole_name_unasked() {
    check(
        SIGNUP,
        "
        hi >> blimey =>
        hi >> tanisha >> yes => name=Tanisha
        hi >> maria => name=Maria
        hi >> total ripoff =>
        hi >> Bulk shipment =>
        hi >> tyrell banks >> yes => name=Tyrell Banks
        hi >> tyrell nguyen => name=Tyrell Nguyen
        hi >> Tyrell Banks => name=Tyrell Banks",
    );
}

#[test]
fn a_signature_keeps_its_street_whole_and_its_name_clean() {
    let fields = "first text First name\nlast text Last name\nemail email Email\nstreet text Street address\ncity text City\nzip text Postcode";
    let signature = "Mit freundlichen Grüßen\n\ni. A. Katrin Vogel\nk.vogel@firma.example";
    let (mut typed, mut dropped) = (Chat::new(form(fields)), Chat::new(form(fields)));
    typed.send(signature);
    dropped.upload(signature);
    assert_eq!([typed.state(), dropped.state()], ["first=Katrin; last=Vogel; email=k.vogel@firma.example"; 2]);
    check(
        fields,
        r"
        m@s.es\nCalle Alcalá, 45, 28014 Madrid => email=m@s.es; street=Calle Alcalá, 45; city=Madrid; zip=28014
        j@a.fr\n12 rue de la Paix, 75002 Paris => email=j@a.fr; street=12 rue de la Paix; city=Paris; zip=75002",
    );
}

#[test]
fn a_japanese_signature_gives_its_name_typed_or_pasted() {
    let fields = "name text 氏名\nemail email メール";
    let signature = "株式会社ミドリ\n東京本社\n第二営業部\n主任 高橋 健一\nTEL: 03-5555-0123\nk@midori.example";
    let (mut typed, mut pasted) = (Chat::new(form(fields)), Chat::new(form(fields)));
    typed.send(signature);
    pasted.paste(signature);
    assert_eq!([typed.state(), pasted.state()], ["name=高橋 健一; email=k@midori.example"; 2]);
    let mut pasted = Chat::new(form(fields));
    pasted.paste("株式会社ミドリ\n営業部\n高橋 健一\nTEL: 03-5555-0123\nk@midori.example");
    assert_eq!(pasted.state(), typed.state());
    check(fields, r"東京本社 営業部\nk@midori.example => email=k@midori.example");
}

#[test]
fn a_date_with_no_year_is_the_last_such_day_where_the_field_ends_today() {
    let until_today = || {
        let mut chat = Chat::new(form("day* date Date"));
        chat.control("day").max = "2027-01-15".into();
        chat
    };
    check_with(
        until_today,
        "3 March => day=2026-03-03\nTuesday 12 January => day=2027-01-12\nthe 31st => day=2026-12-31",
    );
}

#[test]
fn a_label_is_set_off_in_any_way() {
    check(
        CHECKOUT,
        r#"
        City = Leeds => city=Leeds
        City - Leeds => city=Leeds
        City：Leeds => city=Leeds
        City: "Leeds" => city=Leeds
        City - Leeds\nZip - LS6 2AB => city=Leeds; zip=LS6 2AB
        first name - Ana, city - Leeds => first=Ana; city=Leeds"#,
    );
}

#[test]
fn an_address_takes_the_shape_of_the_form() {
    check(
        "s* text Straße\nn* text Hausnummer\nz* text PLZ\no* text Ort",
        "
        Hauptstraße 5 => s=Hauptstraße; n=5
        hi >> Am Markt 12a, 10115 Berlin => s=Am Markt; n=12a; z=10115; o=Berlin",
    );
    check(
        CHECKOUT,
        r"
        12 Mill Road\nThe Old Barn\nLeeds\nLS6 2AB => street=12 Mill Road; unit=The Old Barn; city=Leeds; zip=LS6 2AB
        change address >> 12 Mill Road, behind the church, Leeds, LS6 2AB => street=12 Mill Road; unit=behind the church; city=Leeds; zip=LS6 2AB
        change zip >> lima sierra 6 2 a b => zip=LS6 2AB",
    );
}

#[test]
fn a_things_name_is_not_the_visitors() {
    check("event text Name @Your event\nemail email Email", "I'm Priya Shah, p@acme.io => email=p@acme.io");
}

#[test]
fn the_only_question_on_a_page_is_open_from_the_start() {
    check("q text Favourite film", "Blade Runner => q=Blade Runner\nhello =>");
}

#[test]
fn capitals_can_be_refused() {
    check(
        SIGNUP,
        r#"
        hi >> bell hooks => name=Bell Hooks
        hi >> bell hooks >> undo =>
        hi >> "bell hooks" => name=bell hooks
        company: "adidas" => company=adidas"#,
    );
}

#[test]
fn a_yes_while_a_card_waits_points_at_the_card() {
    let mut chat = Chat::new(form("city* text City\nnews checkbox Subscribe to our newsletter"));
    chat.send("sign me up for the newsletter");
    for message in ["yes", "yes attach it", "ok do it"] {
        assert_eq!(chat.send(message), "Please answer with the buttons below.");
    }
    chat.send("Leeds");
    assert_eq!(chat.state(), "city=Leeds");
}

#[test]
fn a_reply_suits_the_kind_of_change() {
    let mut chat = Chat::new(form(
        "a* text Company\nb checkbox Gift wrap\nc radio Are you bringing a pet? = Yes/No\nt* checkbox I agree to the terms",
    ));
    for (message, start) in [
        ("undo", "There is nothing to undo."),
        ("Company: Acme", "I’ve filled in **Company**."),
        ("Company: Globex", "I’ve changed **Company**."),
        ("with gift wrap", "I’ve ticked **Gift wrap**."),
        ("no pet", "Got it."),
    ] {
        let reply = chat.send(message);
        assert!(reply.starts_with(start), "{reply}");
    }
    assert!(chat.confirm(true).starts_with("Thank you, that’s confirmed."));
}

const REMARKS: &str = "too expensive|this is taking forever|why do you need that?|is enterprise more expensive|how much is express?|\
    my boss is kim, kim@acme.example|my sister lives in Leeds|I gave £10 last week|one of us is vegan|lol ok|hang on, phone is ringing|\
    what's the weather like in Paris|do you ship to Canada?|I hate forms|nice weather today|that sounds great|who reads this?|\
    I used to work at Globex|can I talk to a person|are you still there|my cat is on the keyboard|thanks a lot|not sure about that|\
    Thats Steep|Fair Enough|Qué Caro|it was £25 in june|the Pro plan costs $49|my friend paid $30|\
    es waren 25 € im Juni|el lunes no puedo|sorry I was away|Warum ist das so teuer?|das dauert zu lange|¿cuánto cuesta el plan Pro?|c'est trop cher|muito caro|高すぎます";

/// Each is said at a random point of a conversation, whatever has been asked.
#[test]
fn remarks_questions_and_corrections_land_in_no_field_that_they_do_not_name() {
    let scripts = [
        (SIGNUP, "Priya Shah|p@acme.io|Acme|25|Canada|Pro|Yearly", ("no wait starter", "plan=Starter")),
        (CHECKOUT, "Ana Lima|a@b.co|12 High Street|Oxford|OX1 2AB|UK", ("actually express", "speed=Express – $12")),
        (BOOKING, "Maya Chen|m@c.io|3 March|7 March|2|Double", ("oops, make it 3 children", "children=3")),
        (TRIP, "Leeds|York|3 March|2", ("go with business rather than economy", "class=Business")),
        (TABLE, "Portland|tomorrow|7pm|4|Jo Marsh", ("sorry, 6 guests", "guests=6")),
    ];
    let remarks: Vec<&str> = REMARKS.split('|').collect();
    for (seed, (fields, answers, (correction, corrected))) in (0..).zip(scripts) {
        let mut rng = Rng::with_seed(seed);
        let answers: Vec<&str> = ["hi"].into_iter().chain(answers.split('|')).collect();
        for point in 0..=answers.len() {
            let mut chat = Chat::new(form(fields));
            answers[..point].iter().for_each(|answer| drop(chat.send(answer)));
            let before = chat.values();
            for remark in rng.choose_multiple(&remarks, 10) {
                chat.send(remark);
                assert_eq!(chat.values(), before, "{remark:?} after {:?}", &answers[..point]);
            }
            chat.send(correction);
            let changed: Vec<String> = chat.values().into_iter().filter(|value| !before.contains(value)).collect();
            assert_eq!(changed, [corrected], "{correction:?} after {:?}", &answers[..point]);
        }
    }
}

const STAY: &str = "
    first* text First name
    last* text Last name
    email* email Email
    company text Company
    in* date Check-in
    out* date Check-out
    adults* number Adults
    children number Children
    room radio Room = Single/Double
    city text City";

#[test]
fn another_language_is_understood_on_an_english_page() {
    check(STAY, "
        Ich bin Jonas Weber von Siemens => first=Jonas; last=Weber; company=Siemens
        Doppelzimmer vom 3. bis 7. März für 2 Erwachsene und ein Kind => in=2027-03-03; out=2027-03-07; adults=2; children=1; room=Double
        2 Erwachsene >> nein, doch 3 => adults=3
        2 Erwachsene >> rückgängig =>
        Hola, soy Ana García de Telefónica, mi correo es ana@t.es => first=Ana; last=García; email=ana@t.es; company=Telefónica
        una habitación doble del 3 al 7 de marzo para dos adultos => in=2027-03-03; out=2027-03-07; adults=2; room=Double
        2 adultos >> mejor que sean tres => adults=3
        Je m'appelle Zoé Martin, je travaille chez Renault et j'habite à Lyon => first=Zoé; last=Martin; company=Renault; city=Lyon
        du 3 au 7 mars, 2 adultes et 1 enfant => in=2027-03-03; out=2027-03-07; adults=2; children=1
        chambre double >> non, plutôt une simple => room=Single
        Sou João Silva da Petrobras e moro em Niterói => first=João; last=Silva; company=Petrobras; city=Niterói
        meu nome é Maria Clara da Silva => first=Maria Clara; last=da Silva
        de 3 a 7 de março, dois adultos >> na verdade são três adultos => in=2027-03-03; out=2027-03-07; adults=3
        山田太郎と申します。メールはtaro@example.jpです。 => first=太郎; last=山田; email=taro@example.jp
        株式会社サクラの佐藤花子です => first=花子; last=佐藤; company=株式会社サクラ
        3月3日から7日まで、大人2名と子供1名でお願いします => in=2027-03-03; out=2027-03-07; adults=2; children=1
        ダブルでお願いします >> やっぱりダブルではなくシングルで => room=Single");
}

#[test]
fn a_control_with_two_ends_gets_both() {
    let mut controls = form("stay date Dates\nprice range Price");
    controls.iter_mut().for_each(|control| control.is_range = true);
    let mut chat = Chat::new(controls);
    chat.send("3 to 7 March, $20-80");
    let written = |name: &str| chat.calls[0].1["content"][name]["value"].to_string();
    assert_eq!([written("stay"), written("price")], [r#"["2027-03-03","2027-03-07"]"#, r#"["20","80"]"#]);
}
