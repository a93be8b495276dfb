//! A JavaScript client that cuts a string inside an emoji sends half a surrogate pair. `serde_json` refuses the whole
//! message, and with no id to answer to, the client would wait for ever. So the half becomes U+FFFD before parsing, as
//! it does when Node encodes such a string.

use std::io;
use std::pin::Pin;
use std::task::{Context, Poll, ready};

use tokio::io::{AsyncRead, ReadBuf};

const ESCAPE_BYTES: usize = r"\ud83d".len();

/// Mends JSON in place, and gives how much of it is done. The rest is an escape that more input may complete.
pub fn mend(json: &mut [u8]) -> usize {
    let mut at = 0;
    while let Some(offset) = json.get(at..).and_then(|rest| rest.iter().position(|byte| *byte == b'\\')) {
        at += offset;
        let rest = json.get_mut(at..).unwrap_or_default();
        if rest.len() < 2 * ESCAPE_BYTES && !rest.contains(&b'\n') && matches!(rest.get(1), None | Some(b'u')) {
            return at;
        }
        at += match (unit(rest), rest.get(ESCAPE_BYTES..).and_then(unit)) {
            (Some(0xd800..0xdc00), Some(0xdc00..0xe000)) => 2 * ESCAPE_BYTES,
            (Some(0xd800..0xe000), _) => {
                rest.iter_mut().zip(br"\ufffd").for_each(|(byte, replacement)| *byte = *replacement);
                ESCAPE_BYTES
            }
            _ => 2,
        };
    }
    json.len()
}

fn unit(text: &[u8]) -> Option<u16> {
    u16::from_str_radix(str::from_utf8(text.strip_prefix(br"\u")?.get(..4)?).ok()?, 16).ok()
}

/// Mends a stream of messages, one a line.
pub struct Mended<R> {
    inner: R,
    /// An escape that was cut off by the end of the last read.
    held: Vec<u8>,
}

impl<R> Mended<R> {
    pub fn new(inner: R) -> Self {
        Self { inner, held: Vec::new() }
    }
}

impl<R: AsyncRead + Unpin> AsyncRead for Mended<R> {
    fn poll_read(mut self: Pin<&mut Self>, context: &mut Context, out: &mut ReadBuf) -> Poll<io::Result<()>> {
        let Self { inner, held } = &mut *self;
        loop {
            let mut chunk = ReadBuf::new(out.initialize_unfilled());
            if chunk.remaining() <= held.len() {
                return Poll::Ready(Err(io::Error::other("the read buffer is too small")));
            }
            chunk.put_slice(held);
            ready!(Pin::new(&mut *inner).poll_read(context, &mut chunk))?;
            let has_ended = chunk.filled().len() == held.len();
            let done = if has_ended { held.len() } else { mend(chunk.filled_mut()) };
            *held = chunk.filled().get(done..).unwrap_or_default().to_vec();
            if done > 0 || has_ended {
                out.advance(done);
                return Poll::Ready(Ok(()));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use tokio::io::{AsyncBufReadExt, AsyncReadExt, BufReader};

    use super::*;

    #[tokio::test]
    async fn mends_wherever_the_input_is_cut() {
        let json = concat!(r#""\ud83d\ude00 \uD83D\ud83d\ude00 \ude00 \\ud83d \u00e9\n\ud83d""#, "\n");
        let mended = concat!(r#""\ud83d\ude00 \ufffd\ud83d\ude00 \ufffd \\ud83d \u00e9\n\ufffd""#, "\n");
        for cut in 0..json.len() {
            let (first, second) = json.as_bytes().split_at(cut);
            let mut line = String::new();
            BufReader::new(Mended::new(first.chain(second))).read_line(&mut line).await.unwrap();
            assert_eq!(line, mended, "cut at {cut}");
        }
    }
}
