//! The plain text that every match of a pattern must hold, which a trigram index can look up.

use fancy_regex::{Expr, LookAround};
use regex_syntax::hir::{ClassUnicode, ClassUnicodeRange};

/// A shorter needle has no trigram.
const SHORTEST: usize = 3;

/// For each of its letters, the forms that it may take: several where case is ignored.
#[derive(Clone, Debug, Default)]
pub struct Needle(Vec<Vec<char>>);

impl Needle {
    pub fn letters(&self) -> &[Vec<char>] {
        &self.0
    }

    pub fn is_exact(&self) -> bool {
        self.0.iter().all(|forms| forms.len() == 1)
    }
}

/// A match holds at least one needle from each list. Leaving something out is always safe: it only lets more files
/// through to the pattern itself.
pub fn required(expr: &Expr) -> Vec<Vec<Needle>> {
    let mut collector = Collector::default();
    collector.add(expr);
    collector.end_run();
    collector.lists
}

#[derive(Default)]
struct Collector {
    lists: Vec<Vec<Needle>>,
    run: Needle,
}

impl Collector {
    fn add(&mut self, expr: &Expr) {
        match expr {
            Expr::Literal { val, casei } if !val.contains('\0') => {
                self.run.0.extend(val.chars().map(|c| if *casei { forms(c) } else { vec![c] }));
            }
            Expr::Concat(parts) => parts.iter().for_each(|part| self.add(part)),
            Expr::Group(inner) => self.add(inner),
            _ => {
                self.end_run();
                self.lists.extend(required_inside(expr));
            }
        }
    }

    fn end_run(&mut self) {
        let run = std::mem::take(&mut self.run);
        if run.0.len() >= SHORTEST {
            self.lists.push(vec![run]);
        }
    }
}

fn required_inside(expr: &Expr) -> Vec<Vec<Needle>> {
    match expr {
        Expr::Repeat { child, lo: 1.., .. }
        | Expr::AtomicGroup(child)
        | Expr::LookAround(child, LookAround::LookAhead | LookAround::LookBehind) => required(child),
        Expr::Alt(choices) => {
            let shortest = |list: &Vec<Needle>| list.iter().map(|needle| needle.0.len()).min();
            let best = choices.iter().map(|choice| required(choice).into_iter().max_by_key(shortest));
            best.collect::<Option<Vec<_>>>().map(|lists| lists.concat()).into_iter().collect()
        }
        _ => Vec::new(),
    }
}

fn forms(c: char) -> Vec<char> {
    let mut class = ClassUnicode::new([ClassUnicodeRange::new(c, c)]);
    class.case_fold_simple();
    class.iter().flat_map(|range| range.start()..=range.end()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn needles(pattern: &str) -> Vec<Vec<Needle>> {
        required(&Expr::parse_tree(pattern).unwrap().expr)
    }

    fn is_in(needle: &Needle, text: &[char]) -> bool {
        text.windows(needle.0.len()).any(|window| window.iter().zip(&needle.0).all(|(c, forms)| forms.contains(c)))
    }

    #[test]
    fn finds_what_every_match_holds() {
        for (pattern, expected) in [
            (r"^import .* from\b", "import & from"),
            ("colou?r", "colo"),
            ("TODO|FIXME", "TODO|FIXME"),
            ("TODO|x", ""),
            ("(abc)*def(?!ghi)(?=jkl)", "def&jkl"),
            (r"\d{5}", ""),
        ] {
            let spell = |needle: &Needle| needle.0.concat().into_iter().collect::<String>();
            let any = |list: &Vec<Needle>| list.iter().map(spell).collect::<Vec<_>>().join("|");
            assert_eq!(needles(pattern).iter().map(any).collect::<Vec<_>>().join("&"), expected, "{pattern}");
        }
    }

    #[test]
    fn never_rules_out_a_line_that_matches() {
        let pieces = [
            "a", "k", "aka", "kak", "aak", "(", ")", "(?:", "(?i)", "(?i:", "(?=", "(?!", "(?<=", "|", "?", "*", "+",
            "{2}", "{0,1}", ".", "[ak]", "^", "$", r"\1", r"\b",
        ];
        let mut random = fastrand::Rng::with_seed(8);
        let mut checked = 0;
        for _ in 0..6000 {
            let pattern: String = (0..random.usize(2..7)).map(|_| random.choice(pieces).unwrap()).collect();
            let Ok(regex) = fancy_regex::Regex::new(&pattern) else { continue };
            let lists = needles(&pattern);
            for _ in 0..if lists.is_empty() { 0 } else { 60 } {
                let line: Vec<char> =
                    (0..9).map(|_| random.choice(['a', 'a', 'k', 'k', 'A', '\u{212a}']).unwrap()).collect();
                if regex.is_match(&line.iter().collect::<String>()).unwrap_or(false) {
                    checked += 1;
                    assert!(lists.iter().all(|list| list.iter().any(|n| is_in(n, &line))), "{pattern} on {line:?}");
                }
            }
        }
        assert!(checked > 1000, "only {checked} lines matched");
    }
}
