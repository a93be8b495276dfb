//! Which part of a name is the given one, and when that is left open. All the names are model-written.

use linda_guided::Role;

use crate::details::{JOB, role};

fn parts(head: &str) -> [String; 2] {
    let cv = format!("{head}\n\n{JOB}");
    [Role::FirstName, Role::LastName].map(|part| role(&cv, part))
}

/// With no address to show the order.
fn head(name: &str) -> [String; 2] {
    parts(&format!("{name}\n+44 7700 900123"))
}

#[test]
fn the_family_name_stands_first_where_the_words_and_an_address_agree_on_it() {
    assert_eq!(parts("Chaplygo Dmitry\ndchaplygo@example.org"), ["Dmitry", "Chaplygo"]);
    assert_eq!(parts("Jamet Coralie\nlinkedin.com/in/coralie-jamet"), ["Coralie", "Jamet"]);
    assert_eq!(parts("OYELARAN, Femi\nfemi@example.org"), ["Femi", "Oyelaran"]);
    assert_eq!(parts("Chaplygo Dmitry\n+44 7700 900123"), ["", ""]);
    assert_eq!(parts("Zorvan Dmitry\nzdmitry@example.org"), ["Zorvan", "Dmitry"]);
}

#[test]
fn a_second_family_name_is_taken_only_where_an_address_has_the_first() {
    assert_eq!(parts("Jovan Ruiz Lovera\nlinkedin.com/in/jovanruizlovera"), ["Jovan", "Ruiz Lovera"]);
    assert_eq!(parts("Jovan Ruiz Lovera\njovan77@example.org"), ["Jovan", ""]);
    assert_eq!(parts("Quiana Mae Alvarez\nquiana@example.org"), ["Quiana", ""]);
}

#[test]
fn a_caption_initials_or_half_a_name_is_no_given_name() {
    assert_eq!(parts("Foto di Giulia Ricci\nricci.giulia@example.org"), ["", ""]);
    assert_eq!(parts("DM Hasib Rahman\ndmhasib@example.org"), ["", ""]);
    assert_eq!(parts("Wei Ling, Goh\ngohweiling@example.org"), ["", ""]);
}

#[test]
fn a_name_is_parted_from_a_title_on_its_line_by_the_address() {
    assert_eq!(parts("NADIA KERR DATA ANALYST\nnkerr@example.org"), ["Nadia", "Kerr"]);
    assert_eq!(parts("NADIA KERR DATA ANALYST\nhello@example.org"), ["", ""]);
}

#[test]
fn capitals_a_patronymic_or_a_korean_given_name_show_the_order() {
    assert_eq!(head("EL AMRANI Youssef"), ["Youssef", "El Amrani"]);
    assert_eq!(head("Sokolov Artem Igorevich"), ["Artem", "Sokolov"]);
    assert_eq!(head("Kim Min-jun"), ["Min-jun", "Kim"]);
    assert_eq!(head("FIONA McALLISTER"), ["Fiona", "McAllister"]);
    assert_eq!(head("LI Na"), ["", ""]);
    assert_eq!(head("Qiu Ran"), ["", ""]);
}

#[test]
fn a_prefix_belongs_to_the_family_name_and_a_nickname_to_neither() {
    assert_eq!(head("Sean Ó Briain"), ["Sean", "Ó Briain"]);
    assert_eq!(head("Yifan (Kevin) Chen"), ["Yifan", "Chen"]);
    assert_eq!(head("Claire Moreau née Petit"), ["Claire", "Moreau"]);
    assert_eq!(head("Juan Carlos"), ["Juan", ""]);
    assert_eq!(head("Erik Faye-Lund"), ["Erik", "Faye-Lund"]);
    assert_eq!(head("Aman Kumar"), ["Aman", "Kumar"]);
}
