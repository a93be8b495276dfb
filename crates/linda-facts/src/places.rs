//! Towns and countries by name, for a place that has no street or postcode to show what it is.

use std::collections::HashSet;
use std::sync::LazyLock;

use linda_guided::Role;
use linda_text::address::{Country, is_city, is_region};
use linda_text::fold::fold;
use linda_text::name::listed;
use linda_text::regions;

use crate::address::may_be_town;
use crate::words::{self, ARRANGEMENT, COUNTRY, REGION};

/// The countries that have their regions in the tables of addresses, and that `is_region` does not know.
const WITH_REGIONS: [&str; 4] = ["BR", "ES", "MX", "IT"];

pub fn is_town(name: &str) -> bool {
    static TOWNS: LazyLock<HashSet<&str>> = LazyLock::new(|| listed(include_str!("../data/towns.txt")));
    is_city(name) || TOWNS.contains(fold(name).replace(' ', "-").as_str())
}

/// Most short codes are also a state, a degree or a firm.
pub fn is_country(name: &str) -> bool {
    let letters = name.replace('.', "");
    let is_spelled_out = letters.len() > 3 || matches!(letters.as_str(), "UK" | "US" | "USA" | "UAE");
    (is_spelled_out && regions::is_country(name)) || words::is_all(name, &[COUNTRY])
}

/// A region's code counts only in capitals.
pub fn is_any_region(name: &str) -> bool {
    let is_foreign = || WITH_REGIONS.iter().any(|code| Country::of(code).region(name).is_some());
    is_region(name)
        || (words::has(name, &[REGION]) && may_be_town(name))
        || ((name.len() > 3 || !name.contains(char::is_lowercase)) && is_foreign())
}

/// The parts of a text that is a town and at most its region and country: "Curitiba/PR", "Bullas (Murcia), España".
pub fn locality(text: &str) -> Option<Vec<(Role, &str)>> {
    let names = text.split([',', '/', '(', ')', '[', ']', '–', '—']).flat_map(|name| name.split(" - ")).map(str::trim);
    let mut names: Vec<&str> = names.filter(|name| !name.is_empty() && !words::is_all(name, &[ARRANGEMENT])).collect();
    // "Cornwall Ontario", "Leeds UK".
    if let [name] = names[..]
        && !is_town(name)
        && let Some((town, area)) = name.rsplit_once(' ')
        && is_town(town)
        && !is_region(name)
    {
        names = vec![town, area];
    }
    // As the third of three, a code is the country's. As the second, "IN" may be India or Indiana.
    let is_third = names.len() == 3;
    let country = names.pop_if(|last| {
        (is_country(last) && !is_region(last)) || (is_third && last.len() == 2 && regions::is_country(last))
    });
    let is_second = names.len() == 2 && country.is_none();
    names.pop_if(|last| is_second && matches!(*last, "IN" | "DE" | "NL" | "ID" | "CH"));
    let is_code = |name: &&str| name.len() == 5 && name.bytes().all(|byte| byte.is_ascii_digit());
    let postcode = names.first().copied().filter(is_code).map(|_| names.remove(0));
    let (town, region) = match names[..] {
        [town] => (town, None),
        [town, region]
            if is_any_region(region) || (is_town(town) && region.len() == 3 && is_region(&region.to_uppercase())) =>
        {
            (town, Some(region))
        }
        _ => return None,
    };
    // "Ontario, Canada", "Northern France, Belgium".
    let is_area =
        region.is_none() && (is_region(town) || town.rsplit(' ').next().is_some_and(is_country)) && !is_city(town);
    let is_borne_out =
        country.or(postcode).is_some() && may_be_town(town) && (region.is_some() || !is_any_region(town));
    let parts = [(Role::Postcode, postcode), (Role::City, Some(town)), (Role::State, region), (Role::Country, country)];
    ((is_town(town) || is_borne_out) && !is_area)
        .then(|| parts.into_iter().filter_map(|(role, name)| Some((role, name?))).collect())
}
