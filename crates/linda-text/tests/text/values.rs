use linda_text::{Context, Date, Expected, Languages, Text, Time, Value, likely_languages, spans, spelled};

use crate::{LANGUAGES, check, language};

/// It is Friday 15 January 2027, at nine in the morning. A rival reading follows a `|`.
fn check_in(code: &str, expected: Option<Expected>, cases: &str) {
    let now = Some(Time::from_minutes(9 * 60));
    let context = Context { now, expected, ..Context::on(Date { year: 2027, month: 1, day: 15 }) };
    let language = language(code);
    let show = |value: Value| match value {
        Value::Email(text) | Value::Url(text) => text,
        Value::Phone(text) => format!("tel {text}"),
        Value::Date(day) => [day.date].into_iter().chain(day.rival).map(Date::to_iso).collect::<Vec<_>>().join("|"),
        Value::Time(clock) => {
            [clock.time].into_iter().chain(clock.rival).map(Time::to_iso).collect::<Vec<_>>().join("|")
        }
        Value::Moment(date, time) => format!("{}T{}", date.to_iso(), time.to_iso()),
        Value::Number(number) => number.to_plain() + if number.currency.is_some() { "¤" } else { "" },
    };
    check(cases, |text| {
        spans(&Text::new(text, &language), &context)
            .into_iter()
            .map(|span| show(span.value))
            .collect::<Vec<_>>()
            .join(", ")
    });
}

#[test]
fn english_dates() {
    check_in(
        "en",
        None,
        "
        1 March 2027 => 2027-03-01
        Mon, 1 Mar 2027 => 2027-03-01
        March 3rd, 2028 => 2028-03-03
        the twenty-third day of September => 2027-09-23
        25-Mar-90 => 1990-03-25
        19900325 => 1990-03-25
        1990-03-25T00:00:00Z => 1990-03-25, 00:00
        ١٩٩٠-٠٣-٢٥ => 1990-03-25
        25/12/2027 => 2027-12-25
        01/02/2027 => 2027-01-02|2027-02-01
        on 2/14 => 2027-02-14
        on the 3rd => 2027-02-03
        the 20th of next month => 2027-02-20
        the 22nd of the 11th 1927 => 1927-11-22
        five May nineteen eighty six => 1986-05-05
        14. Mai 1990 => 1990-05-14
        Friday next week => 2027-01-22
        next Monday => 2027-01-18
        last Wednesday => 2027-01-13
        the day after tomorrow => 2027-01-17
        in 3 days => 2027-01-18
        a week from tomorrow => 2027-01-23
        two days before yesterday => 2027-01-12
        in an hour and a half => 2027-01-15T10:30
        on Good Friday => 2027-03-26
        for 2 March 3rd => 2, 2027-03-03
        5 March 10 people => 2027-03-05, 10
        the 3rd floor => 3
        may I come =>
        31 February 2027 => 31, 2027",
    );
}

#[test]
fn english_times() {
    check_in(
        "en",
        None,
        "
        6:30 in the evening => 18:30
        6:30 => 06:30|18:30
        06:30 => 06:30
        12am => 00:00
        7.15 p.m. => 19:15
        at 7 => 07:00|19:00
        dinner at 7 => 19:00
        tonight at 8 => 2027-01-15, 20:00
        quarter to five in the afternoon => 16:45
        half past 12 in the afternoon => 12:30
        evening 6:15 => 18:15
        seven thirty pm => 19:30
        March 8 at noon => 2027-03-08, 12:00
        tomorrow 8pm => 2027-01-16, 20:00
        for 2 tonight => 2, 2027-01-15
        7pm 10 people => 19:00, 10
        at 5 Main Street => 5
        good evening =>",
    );
}

#[test]
fn ranges_complete_their_ends() {
    check_in(
        "en",
        None,
        "
        from 3 to 7 March => 2027-03-03, 2027-03-07
        April 10-17 => 2027-04-10, 2027-04-17
        March 28 until the 2nd => 2027-03-28, 2027-04-02
        from Thursday until Wednesday => 2027-01-21, 2027-01-27
        between the 5th and the 9th of May => 2027-05-05, 2027-05-09
        from 7 to 9pm => 19:00, 21:00
        $10-20 => 10¤, 20¤",
    );
}

#[test]
fn numbers_and_amounts() {
    check_in(
        "en",
        None,
        "
        €35.000 => 35000¤
        45 000 => 45000
        12 lakh => 1200000
        1,234.50 => 1234.5
        $1.5k => 1500¤
        155 bucks => 155¤
        one thousand five hundred and twenty dollars => 1520¤
        twenty-five => 25
        ２５ => 25
        ٢٥ => 25
        one way =>
        one of us is vegan =>
        SAVE10 =>",
    );
}

#[test]
fn contacts() {
    check_in(
        "en",
        None,
        "
        <p.shah+x@acme.io>, or see acme.io/about. => p.shah+x@acme.io, acme.io/about
        call (416) 555-0142 => tel (416) 555-0142
        +1 416 555 0142 25 seats => tel +1 416 555 0142, 25
        +44 (0)20 7946 0958 (10 lines) => tel +44 (0)20 7946 0958, 10
        01.23.45.67.89 => tel 01.23.45.67.89
        ０９０－１２３４－５６７８ => tel 090-1234-5678
        メールはtaro@example.jpです => taro@example.jp",
    );
}

#[test]
fn what_is_expected_may_be_looser() {
    check_in(
        "en",
        Some(Expected::PastDate),
        "
        2109 1968 => 1968-09-21
        21 09 68 => 1968-09-21
        3 May 30 => 1930-05-03",
    );
    check_in(
        "en",
        Some(Expected::Time),
        "
        1330 => 13:30
        still 8.30 => 08:30|20:30",
    );
}

#[test]
fn other_languages() {
    check_in(
        "de",
        None,
        "
        am einundzwanzigsten Mai um halb acht abends => 2027-05-21, 19:30
        vom 3. bis 7. März => 2027-03-03, 2027-03-07
        am 28.10. um 18 Uhr 12 => 2027-10-28, 18:12
        nächste Woche Dienstag => 2027-01-19
        in zwei Wochen => 2027-01-29
        zweihundertfünfzig Euro => 250¤
        Guten Morgen =>",
    );
    check_in(
        "es",
        None,
        "
        el diez de octubre de dos mil dieciocho => 2018-10-10
        mañana por la mañana a las 7 => 2027-01-16, 07:00
        las ocho menos cuarto de la tarde => 19:45
        del 3 al 7 de marzo => 2027-03-03, 2027-03-07
        el martes de la próxima semana => 2027-01-19
        hace 30 minutos => 2027-01-15T08:30
        treinta y cinco => 35",
    );
    check_in(
        "fr",
        None,
        "
        le 1er mars à 19h30 => 2027-03-01, 19:30
        mardi prochain à midi => 2027-01-19, 12:00
        sept heures moins dix du soir => 18:50
        le 23 => 2027-01-23
        quatre-vingt-dix-sept euros => 97¤",
    );
    check_in(
        "pt",
        None,
        "
        dia 12 às seis e meia da tarde => 2027-02-12, 18:30
        daqui a 3 dias => 2027-01-18
        terça-feira que vem => 2027-01-19
        R$ 1.500,50 => 1500.5¤",
    );
    check_in(
        "ja",
        None,
        "
        １９９０年５月１４日 => 1990-05-14
        平成2年5月14日 => 1990-05-14
        来週の金曜日の午後7時半 => 2027-01-22, 19:30
        3月3日から7日まで => 2027-03-03, 2027-03-07
        3日後 => 2027-01-18
        3万5千円 => 35000¤
        二十五名 => 25
        千葉の三郎 =>",
    );
    check_in("ar", None, "١٤ مايو ١٩٩٠ => 1990-05-14");
}

#[test]
fn a_code_is_spelled() {
    check(
        "bravo 4 double seven z g => B477ZG
        SW1A 1 ay ay => SW1A1AA
        my house =>",
        |text| {
            let text = Text::english(text);
            spelled(&text, 0..text.len()).unwrap_or_default()
        },
    );
}

#[test]
fn a_text_is_read_in_the_language_that_it_is_in() {
    let mut languages = Languages::default();
    LANGUAGES.into_iter().skip(1).for_each(|code| languages.add(language(code)));
    let cases = "
        I am at the office until ten => en
        Ich bin am Montag da => de
        somos once personas => es
        je suis là pour sept nuits => fr
        eu quero dois quartos => pt
        明日の予約です => ja";
    check(cases, |text| languages.read(text).language().code().to_owned());
    for (text, code) in cases.trim().lines().map(|line| line.split_once(" => ").unwrap()) {
        let likely = likely_languages(text);
        assert!(if code == "en" { likely.is_empty() } else { likely.contains(&code) }, "{text}: {likely:?}");
    }
}
