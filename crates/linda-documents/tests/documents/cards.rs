use crate::read;

#[test]
fn each_version_of_vcard_gives_the_same_lines() {
    let lines = "Full name: Zoë Müller\nLast name: Müller\nFirst name: Zoë\nCompany: Acme; Sons\nDepartment: Sales\n\
        Email (work): zoe@acme.example\nEmail (home): z@example.com\nPhone (mobile): +49 151 0000\nFax: 123\n\
        Street (home): Ring 1\n  Hof 2\nCity (home): Köln\nPostcode (home): 50667\nBirthday: 1990-03-07\n";
    let v21 = "BEGIN:VCARD\r\nVERSION:2.1\r\nN;CHARSET=ISO-8859-1;ENCODING=QUOTED-PRINTABLE:M=FCller;Zo=EB\r\n\
        FN;QUOTED-PRINTABLE:Zo=C3=\r\n=AB M=C3=BCller\r\nORG:Acme\\; Sons;Sales\r\nEMAIL;HOME:z@example.com\r\n\
        EMAIL;PREF;WORK:zoe@acme.example\r\nTEL;CELL:+49 151 0000\r\nTEL;FAX:123\r\n\
        ADR;HOME;ENCODING=QUOTED-PRINTABLE:;;Ring 1=0D=0AHof 2;K=C3=B6ln;;50667\r\nBDAY:19900307\r\n\
        PHOTO;ENCODING=BASE64:AAAA\r\n BBBB\r\nCCCC==\r\n\r\nEND:VCARD\r\n";
    let v3 = "begin:vcard\nversion:3.0\nfn:Zoë Mü\n ller\nn:Müller;Zoë;;;\norg:Acme\\; Sons;Sales\n\
        item1.EMAIL;type=INTERNET;type=pref:zoe@acme.example\nitem1.X-ABLabel:_$!<Work>!$_\nEMAIL;TYPE=home:z@example.com\n\
        TEL;TYPE=cell,voice:+49 151 0000\nTEL;TYPE=fax:123\nADR;TYPE=home:;;Ring 1\\nHof 2;Köln;;50667;\n\
        BDAY:1990-03-07T00:00:00Z\nX-ABUID:1\nend:vcard";
    let v4 = "BEGIN:VCARD\nVERSION:4.0\nFN:Zoë Müller\nN:Müller;Zoë;;;\nORG:Acme\\; Sons;Sales\n\
        EMAIL;TYPE=home;PREF=2:z@example.com\nEMAIL;TYPE=work;PREF=1:zoe@acme.example\n\
        TEL;VALUE=uri;TYPE=\"cell,voice\":tel:+49 151 0000\nTEL;TYPE=fax:123\n\
        ADR;LABEL=\"a: b; c\";TYPE=home:;;Ring 1\\nHof 2;Köln;;50667;\nBDAY:19900307\nKEY:data:,AAAA\nEND:VCARD\n";
    for card in [v21, v3, v4] {
        assert_eq!(read(card, "card.txt"), lines);
    }
}

#[test]
fn several_cards_are_numbered_and_an_unknown_year_is_not_made_up() {
    let cards =
        "BEGIN:VCARD\nFN:A\nBDAY;X-APPLE-OMIT-YEAR=1604:1604-03-07\nEND:VCARD\nBEGIN:VCARD\nFN:B\nGENDER:F\nEND:VCARD";
    assert_eq!(
        read(cards, "a.vcf"),
        "## Contact 1\nFull name: A\nBirthday: --03-07\n\n## Contact 2\nFull name: B\nGender: Female\n"
    );
}

#[test]
fn a_calendar_gives_its_events_and_not_their_alarms_or_zone_rules() {
    let calendar = "BEGIN:VCALENDAR\nBEGIN:VTIMEZONE\nBEGIN:STANDARD\nDTSTART:19701025T030000\nEND:STANDARD\nEND:VTIMEZONE\n\
        BEGIN:VEVENT\nUID:1\nSUMMARY:Tea\\, cake\nDTSTART;TZID=Europe/Berlin:20270301T093000\nDTEND:20270301T100000Z\n\
        BEGIN:VALARM\nDESCRIPTION:Wake up\nEND:VALARM\nRRULE:FREQ=WEEKLY;COUNT=3\nORGANIZER;CN=\"Lee, Sam\":MAILTO:sam@example.com\n\
        END:VEVENT\nBEGIN:VEVENT\nDTSTART;VALUE=DATE:20270401\nDTEND;VALUE=DATE:20270402\nEND:VEVENT\nEND:VCALENDAR\n";
    let text = "## Event\nSummary: Tea, cake\nStart: 2027-03-01 09:30 (Europe/Berlin)\nEnd: 2027-03-01 10:00 UTC\n\
        Repeats: FREQ=WEEKLY;COUNT=3\nOrganizer: Lee, Sam <sam@example.com>\n\n## Event\nStart: 2027-04-01\nEnds before: 2027-04-02\n";
    assert_eq!(read(calendar, "a.ics"), text);
}
