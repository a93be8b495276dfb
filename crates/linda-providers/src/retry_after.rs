//! The wait that a response asks for. Numbers are read by hand: the standard float parser is large.

use crate::ResponseHead;

const MONTHS: [&str; 12] = ["Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec", "Jan", "Feb"];

pub fn wait_ms(head: &ResponseHead) -> Option<u32> {
    let milliseconds = || Some(thousandths(head.header("retry-after-ms")?)? / 1000);
    let seconds_or_date = || {
        let value = head.header("retry-after")?;
        thousandths(value).or_else(|| Some(unix_ms(value)?.saturating_sub(head.now_ms as u64)))
    };
    milliseconds().or_else(seconds_or_date).map(|wait| u32::try_from(wait).unwrap_or(u32::MAX))
}

fn thousandths(decimal: &str) -> Option<u64> {
    let (whole, fraction) = decimal.split_once('.').unwrap_or((decimal, ""));
    let mut total = whole.parse::<u64>().ok()?.saturating_mul(1000);
    for (digit, weight) in fraction.chars().zip([100, 10, 1]) {
        total = total.saturating_add(u64::from(digit.to_digit(10)? * weight));
    }
    Some(total)
}

/// Reads an HTTP date: `Sun, 06 Nov 1994 08:49:37 GMT`.
fn unix_ms(date: &str) -> Option<u64> {
    let mut fields = date.split([' ', ':']).skip(1);
    let number = |field: Option<&str>| field?.parse::<u64>().ok().filter(|number| *number < 10_000);
    let day = number(fields.next())?;
    let name = fields.next()?;
    // Years are counted from March, which puts the leap day last.
    let month = MONTHS.iter().position(|month| *month == name)? as u64;
    let year = number(fields.next())?.checked_sub(month / 10)?;
    let days = (year * 365 + year / 4 - year / 100 + year / 400 + (153 * month + 2) / 5 + day).checked_sub(719_469)?;
    let (hour, minute, second) = (number(fields.next())?, number(fields.next())?, number(fields.next())?);
    Some((((days * 24 + hour) * 60 + minute) * 60 + second) * 1000)
}
