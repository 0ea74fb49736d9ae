//! Decoding a stream as it arrives.

use std::io::{self, Read};

use encoding_rs::{UTF_8, WINDOWS_1252};

use crate::encoding;

/// Reads its input as valid UTF-8 without a byte order mark. It never waits for more than a line.
pub struct Decoder<R> {
    input: R,
    state: State,
    /// Bytes that cannot be decoded until more come.
    held: Vec<u8>,
    /// Decoded text, of which `handed` bytes have been read.
    text: String,
    handed: usize,
    bytes_read: u64,
    bytes_written: u64,
    first_guess: Option<u64>,
}

enum State {
    Sampling,
    Utf8,
    Transcoding(encoding_rs::Decoder),
    Ended,
}

impl<R: Read> Decoder<R> {
    /// A decoder of `input`, which is read as many bytes at a time as the decoder is asked for.
    pub fn new(input: R) -> Self {
        Self {
            input,
            state: State::Sampling,
            held: Vec::new(),
            text: String::new(),
            handed: 0,
            bytes_read: 0,
            bytes_written: 0,
            first_guess: None,
        }
    }

    /// How many bytes of the input have been read.
    pub fn bytes_read(&self) -> u64 {
        self.bytes_read
    }

    /// Where in the text the first character stands that was taken for Windows-1252.
    pub fn first_guess(&self) -> Option<u64> {
        self.first_guess
    }

    /// Turns what it can of `held` into `text`.
    fn decode(&mut self, is_last: bool) {
        self.text.clear();
        self.handed = 0;
        if matches!(self.state, State::Sampling) && (is_last || encoding::is_sample(&self.held)) {
            let (encoding, mark) = encoding::of(&self.held);
            self.held.drain(..mark);
            self.state = match encoding == UTF_8 {
                true => State::Utf8,
                false => State::Transcoding(encoding.new_decoder_without_bom_handling()),
            };
        }
        match &mut self.state {
            State::Sampling | State::Ended => {}
            State::Utf8 => self.decode_utf8(is_last),
            State::Transcoding(decoder) => {
                self.text.reserve(decoder.max_utf8_buffer_length(self.held.len()).unwrap_or(0));
                let (_, used, _) = decoder.decode_to_string(&self.held, &mut self.text, is_last);
                self.held.drain(..used);
            }
        }
        if is_last {
            self.state = State::Ended;
        }
    }

    fn decode_utf8(&mut self, is_last: bool) {
        // This check is many times quicker than going through the chunks.
        if let Ok(valid) = str::from_utf8(&self.held) {
            self.text.push_str(valid);
            self.held.clear();
            return;
        }
        let mut used = 0;
        for chunk in self.held.utf8_chunks() {
            self.text.push_str(chunk.valid());
            used += chunk.valid().len();
            let stray = chunk.invalid();
            let may_go_on = !is_last && used + stray.len() == self.held.len();
            if !stray.is_empty() && !may_go_on {
                self.first_guess.get_or_insert(self.bytes_written + self.text.len() as u64);
                self.text.push_str(&WINDOWS_1252.decode_without_bom_handling(stray).0);
                used += stray.len();
            }
        }
        self.held.drain(..used);
    }
}

impl<R: Read> Read for Decoder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.handed == self.text.len() {
            if buffer.is_empty() || matches!(self.state, State::Ended) {
                return Ok(0);
            }
            let count = self.input.read(buffer)?;
            self.bytes_read += count as u64;
            let is_between_characters = matches!(self.state, State::Utf8) && self.held.is_empty();
            if is_between_characters && count > 0 && buffer[..count].is_ascii() {
                self.bytes_written += count as u64;
                return Ok(count);
            }
            self.held.extend_from_slice(&buffer[..count]);
            self.decode(count == 0);
        }
        let count = (&self.text.as_bytes()[self.handed..]).read(buffer)?;
        self.handed += count;
        self.bytes_written += count as u64;
        Ok(count)
    }
}
