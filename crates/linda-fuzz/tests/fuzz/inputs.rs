//! Random texts, made of the pieces that a reader looks for.

use fastrand::Rng;

const MARKS: &str = "0~1~7~12~30~1999~2027~4294967295~99999999999999999999~.~. ~,~, ~/~-~ - ~:~: ~(~)~@~'~\"~?~+~$~\n~\n\n~\t~ | ~\
    a@b.co~x.io~https://~Acme~ACME~Jo Marsh~High Street~Leeds~LS6 2AB~94107~+1 416 555 0142~é~İ~ß~１~日本~🙂~\u{202e}~\u{301}~№";
/// In a repeated pattern it stands for the count, so that no two repeats are the same.
const COUNT: char = '№';

/// One half of a text comes from each list.
pub struct Pieces([Vec<String>; 2]);

fn split(list: &str) -> Vec<String> {
    list.split('~').map(str::to_owned).collect()
}

/// The first few phrases of each entry in a language's file, so that rare kinds of word come as often as common ones.
fn phrases(file: &str) -> Vec<String> {
    let entries = file.lines().filter(|line| !line.starts_with([' ', '#'])).filter_map(|line| line.split_once(':'));
    let phrases = entries.flat_map(|(_, all)| all.split([',', ';']).take(3));
    phrases.map(|phrase| phrase.split('(').next().unwrap().replace(['*', '='], "") + " ").collect()
}

fn read(path: &str) -> String {
    std::fs::read_to_string(format!("{}/../{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

impl Pieces {
    pub fn of_languages() -> Self {
        let files = ["en", "en", "en", "de", "es", "fr", "pt", "ja", "ar"]
            .map(|code| read(&format!("linda-text/languages/{code}.txt")));
        Self([phrases(&files.concat()), split(&format!("{MARKS}~Name ~Email~City~Pro ~Yearly~Guests"))])
    }

    pub fn of_cvs() -> Self {
        let lines = read("linda-facts/tests/facts/cvs.txt").split_inclusive('\n').map(str::to_owned).collect();
        let markup = format!(
            "{MARKS}~# ~**~_~[~](~<~>~<a href=\"x\">~<br>~---\n~```~Dear Sam,\n~Regards,\n~From: ~I live at ~Phone: "
        );
        Self([[lines, phrases(&read("linda-facts/data/words.txt"))].concat(), split(&markup)])
    }

    pub fn of_file_syntax() -> Self {
        let syntax = "<table>~</table>~<tr>~<td colspan=255>~<td>~<li>~<ul>~<h1>~<div hidden>~<div>~</div>~<a href=//a.example>~<svg>~<pre>~\
            <select>~<option selected>~<input value=a>~&#x0;~&amp~\n ~;~\\~=~=C3~=\n~{~}~[~]~\"a\":~//~/*~```~sep=~N:~ADR:~a.TEL:~\
            a.X-ABLabel:~BDAY~DTSTART~;TYPE=~BEGIN:VEVENT\n~END:VEVENT\n~BEGIN:VCARD\n~END:VCARD\n~;QUOTED-PRINTABLE";
        Self([split(syntax), split(MARKS)])
    }

    pub fn of_word_markup() -> Self {
        let elements = "p~r~t~tbl~tr~tc~sdt~del~vanish~txbxContent~hyperlink~instrText~Fallback~rPr~pPr";
        let tags =
            elements.split('~').flat_map(|name| [format!("<{name}>"), format!("</{name}>"), format!("<{name}/>")]);
        let whole = "<p><r><t>Jo Marsh</t></r></p>~<tc><p><t>a</t></p></tc>~<gridSpan val=\"999\"/>~<tab/>~<br/>~<numPr/>~&amp;~é~ ";
        Self([tags.collect(), split(whole)])
    }

    pub fn of_secrets() -> Self {
        let words = "4242 4242 4242 4242~4242 4242 4242 № ~4242~card ~cvv ~exp ~12/27~123 ~DE89 ~[card-~]~password is ~%~%C3~1 7.~Jo Marsh.";
        Self([split(words), split(MARKS)])
    }

    /// Whole events of every wire format, and the pieces of their framing.
    pub fn of_streams() -> Self {
        let events = r#"{"type":"content_block_start","index":№,"content_block":{"type":"tool_use","id":"a","name":"write"}}
            {"type":"content_block_start","index":0,"content_block":{"type":"thinking"}}
            {"type":"content_block_delta","index":0,"delta":{"type":"input_json_delta","partial_json":"{\"a\":"}}
            {"type":"content_block_delta","index":0,"delta":{"type":"thinking_delta","thinking":"a"}}
            {"type":"content_block_delta","index":1,"delta":{"type":"text_delta","text":"{"}}
            {"type":"message_start","message":{"usage":{"input_tokens":4294967295,"cache_read_input_tokens":7}}}
            {"type":"message_stop"}
            {"type":"response.output_text.delta","delta":"é"}
            {"type":"response.output_item.done","item":{"type":"function_call","name":"write","arguments":"{}"}}
            {"type":"response.completed","response":{"output":[7,{"type":"message","content":[{"text":"a"}]}]}}
            {"choices":[{"delta":{"content":"<tool_call>","reasoning_details":[{"index":№,"text":"a"}]}}]}
            {"choices":[{"delta":{"tool_calls":[{"function":{"name":"write","arguments":{"a":1.10}}}]}}]}
            {"choices":[{"delta":{"tool_calls":[{"index":0,"function":{"arguments":"\"}"}}]}}]}
            {"choices":[{"finish_reason":"length"}]}
            {"message":{"content":"a","thinking":"b","tool_calls":[{"function":{"name":"write"}}]}}
            {"done":true}
            {"text":"a"}
            {"toolCall":{"name":"write","args":"{"}}
            {"done":{}}"#;
        let events = || events.lines().map(str::trim);
        let framing = split("data: ~data: [DONE]\n\n~: ~\n~\r~\r\n~{~}~\"input\":~\"arguments\":{~\u{feff}");
        let lines = events().map(|event| format!("{event}\n"));
        Self([events().map(|event| format!("data: {event}\n\n")).collect(), lines.chain(framing).collect()])
    }

    pub fn of_errors() -> Self {
        let words = "request too large ~tokens per min ~limit ~requested ~Sun, ~06 ~Jan ~Nov ~08:49:37~ GMT~sk-012345~***~{~[~<";
        Self([split(words), split(MARKS)])
    }

    pub fn of_replies() -> Self {
        let json = r#"{~}~[~]~"~:~,~ ~\~\u~\ud83d~\n~1.10,~-~1e999~null~"say":~"say":"a",~"calls":[~"fill":~"name":"write",~"arguments":~"input":{~"k№":1,"#;
        let calls = r#"{"name":"write","arguments":{"a":1.10}}~{"name":"write"},~<tool_call>~</tool_call>~<think>~</think>~```json~é~a"#;
        Self([split(json), split(calls)])
    }

    pub fn of_paths() -> Self {
        Self([split("/~/~.~..~*~**~?~[~]~!~^~-~{~}~,~\\~a~%~25~%2e~ "), split("a~b/~é~№~\n~{a,b}~[a-z]~../")])
    }

    pub fn of_skill_files() -> Self {
        let syntax = "---~\n~\r~ ~name:~description:~result-by: code~>~|~''~\\\"~ #~](~a.md~№.md)~./~../~references/~references/№.md ~`";
        Self([split(syntax), split(MARKS)])
    }

    pub fn of_skill_input() -> Self {
        let words = "P<GBRMARSH<<JO<<<<<<<<<<<<<<<<<<<<<<<<<<<<<<\n~1234567897GBR9001158F3001156<<<<<<<<<<<<<<04\n~I<GBR~<~<<<~«~&lt;~\
            GB29~4242~12/27~2027-03-14~T09:30~pm~Step ~ of ~Apt ~PO Box ~US~東京都";
        Self([split(words), split(MARKS)])
    }

    /// At least one piece, and at most `most`.
    pub fn text(&self, rng: &mut Rng, most: usize) -> String {
        let count = rng.usize(1..=most);
        let piece = |_| match rng.usize(..17) {
            16 => rng.char(..).to_string(),
            number => rng.choice(&self.0[number % 2]).unwrap().clone(),
        };
        (0..count).map(piece).collect()
    }
}

/// About `length` bytes: each pattern over and over, and then the next.
pub fn repeat(patterns: &[&str], length: usize) -> String {
    let mut text = String::new();
    for (pattern, share) in patterns.iter().zip(1..) {
        for count in 100_000.. {
            if text.len() >= length * share / patterns.len() {
                break;
            }
            text += &pattern.replace(COUNT, &count.to_string());
        }
    }
    text
}
