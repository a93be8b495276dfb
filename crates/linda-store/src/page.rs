//! The cap on an answer of `ls`, `glob` or `grep`.

use crate::limits;

/// What an item adds to an answer beside its own text.
const ITEM_OVERHEAD: usize = 40;

pub trait Item {
    fn bytes(&self) -> usize;
    /// Names the place after this item.
    fn cursor(&self) -> String;
}

/// Items in order, up to a count and a size. The first is always taken, so that paging moves on.
pub struct Page<T> {
    items: Vec<T>,
    limit: usize,
    bytes: usize,
    is_cut: bool,
}

impl<T: Item> Page<T> {
    pub fn new(limit: usize) -> Self {
        Self { items: Vec::new(), limit, bytes: 0, is_cut: false }
    }

    pub fn of(items: impl IntoIterator<Item = T>, limit: usize) -> Self {
        let mut page = Self::new(limit);
        let _all_fit = items.into_iter().all(|item| page.push(item));
        page
    }

    /// False once the page is full.
    pub fn push(&mut self, item: T) -> bool {
        self.bytes += item.bytes() + ITEM_OVERHEAD;
        self.is_cut |= !self.items.is_empty() && (self.items.len() >= self.limit || self.bytes > limits::PAGE_BYTES);
        if !self.is_cut {
            self.items.push(item);
        }
        !self.is_cut
    }

    pub fn items(&self) -> &[T] {
        &self.items
    }

    /// Where to go on, if something was left out.
    pub fn next_cursor(&self) -> Option<String> {
        self.items.last().filter(|_| self.is_cut).map(Item::cursor)
    }
}

impl<T: Item + Ord> Page<T> {
    /// One page from two that were filled apart. It ends where a cut one ends, or the cursor would skip what that left.
    pub fn merge(mut self, mut other: Self) -> Self {
        fn keep_up_to_cut<T: Ord>(page: &mut Page<T>, other: &Page<T>) {
            if let Some(end) = other.items.last().filter(|_| other.is_cut) {
                page.items.retain(|item| item <= end);
            }
        }
        keep_up_to_cut(&mut self, &other);
        keep_up_to_cut(&mut other, &self);
        self.items.append(&mut other.items);
        self.items.sort();
        let merged = Self::of(self.items, self.limit);
        Self { is_cut: merged.is_cut || self.is_cut || other.is_cut, ..merged }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A key and a size.
    impl Item for (u32, usize) {
        fn bytes(&self) -> usize {
            self.1
        }

        fn cursor(&self) -> String {
            self.0.to_string()
        }
    }

    #[test]
    fn a_page_that_is_exactly_full_is_not_cut() {
        assert_eq!(Page::of([(1, 0), (2, 0)], 2).next_cursor(), None);
        assert_eq!(Page::of([(1, 0), (2, 0), (3, 0)], 2).next_cursor().unwrap(), "2");
    }

    #[test]
    fn a_merge_does_not_pass_what_one_side_left_out() {
        let cut = || Page::of([(1, 0), (2, limits::PAGE_BYTES)], 10);
        let whole = || Page::of([(0, 0), (3, 0)], 10);
        for merged in [cut().merge(whole()), whole().merge(cut())] {
            assert_eq!(merged.items(), [(0, 0), (1, 0)]);
            assert_eq!(merged.next_cursor().unwrap(), "1");
        }
    }
}
