//! ISS's regular expressions, whose symbols are digits: `1` to `9`, then `A` for 10 and so on.

use std::iter::Peekable;
use std::str::Chars;

use crate::format::MAX_DEPTH;
use crate::nfa::Nfa;
use crate::translation::Translation;
use crate::{Digits, digits};

/// The most parts that an expression may have once its counted repeats are written out.
const MAX_PARTS: usize = 2000;

enum Expression {
    Symbol(Digits),
    Sequence(Vec<Expression>),
    Alternatives(Vec<Expression>),
    Repeat { of: Box<Expression>, least: usize, most: Option<usize> },
}

struct Parser<'a> {
    size: usize,
    rest: Peekable<Chars<'a>>,
}

impl Parser<'_> {
    fn eat(&mut self, symbol: char) -> bool {
        self.rest.next_if_eq(&symbol).is_some()
    }

    fn expect(&mut self, symbol: char) -> Result<(), String> {
        if self.eat(symbol) { Ok(()) } else { Err(format!("it lacks a `{symbol}`")) }
    }

    fn alternatives(&mut self, depth: usize) -> Result<Expression, String> {
        let mut alternatives = Vec::new();
        loop {
            let mut sequence = Vec::new();
            while !matches!(self.rest.peek(), None | Some('|' | ')')) {
                sequence.push(self.repeated(depth)?);
            }
            alternatives.push(Expression::Sequence(sequence));
            if !self.eat('|') {
                return Ok(Expression::Alternatives(alternatives));
            }
        }
    }

    fn repeated(&mut self, depth: usize) -> Result<Expression, String> {
        let too_deep = || format!("it nests more than {MAX_DEPTH} deep");
        let mut expression = if self.eat('(') {
            let inner = self
                .alternatives(Some(depth + 1).filter(|&d| d <= MAX_DEPTH).ok_or_else(too_deep)?)?;
            self.expect(')')?;
            inner
        } else {
            Expression::Symbol(self.symbol()?)
        };
        for _ in 0..MAX_DEPTH {
            let (least, most) = match self.rest.next_if(|&next| "*+?{".contains(next)) {
                None => return Ok(expression),
                Some('*') => (0, None),
                Some('+') => (1, None),
                Some('?') => (0, Some(1)),
                Some(_) => self.counts()?,
            };
            expression = Expression::Repeat { of: Box::new(expression), least, most };
        }
        Err(too_deep())
    }

    /// What follows `{`.
    fn counts(&mut self) -> Result<(usize, Option<usize>), String> {
        let least = self.number().ok_or("a number must follow `{`")?;
        let most = if self.eat(',') { self.number() } else { Some(least) };
        self.expect('}')?;
        if most.is_some_and(|most| most < least) {
            return Err("a count of repeats runs backwards".into());
        }
        Ok((least, most))
    }

    fn number(&mut self) -> Option<usize> {
        let figures = std::iter::from_fn(|| self.rest.next_if(char::is_ascii_digit)?.to_digit(10));
        let append = |number: usize, figure| number.saturating_mul(10).saturating_add(figure);
        figures.map(|figure| figure as usize).reduce(append)
    }

    fn symbol(&mut self) -> Result<Digits, String> {
        if self.eat('.') {
            return Ok(digits::all(self.size));
        }
        if !self.eat('[') {
            return self.digit().map(digits::only);
        }
        let is_negated = self.eat('^');
        let mut set = 0;
        while set == 0 || !self.eat(']') {
            let low = self.digit()?;
            let high = if self.eat('-') { self.digit()? } else { low };
            if high < low {
                return Err("a range of digits runs backwards".into());
            }
            set |= digits::such_that(self.size, |digit| (low..=high).contains(&digit));
        }
        Ok(if is_negated { digits::all(self.size) & !set } else { set })
    }

    fn digit(&mut self) -> Result<u8, String> {
        let symbol = self.rest.next().ok_or("it ends too soon")?;
        let digit = symbol.to_digit(36).filter(|&digit| (1..=self.size as u32).contains(&digit));
        digit.map(|digit| digit as u8).ok_or(format!("{symbol:?} is not a digit of the grid"))
    }
}

/// A state of Thompson's construction. State 0, which leads nowhere, is the end.
enum Node {
    Read(Digits, usize),
    Fork(Vec<usize>),
}

/// Adds the states of an expression that goes on to `next`, and gives the first. Every call adds
/// one, so the limit on them bounds the time too.
fn build(expression: &Expression, next: usize, nodes: &mut Vec<Node>) -> Option<usize> {
    let first = nodes.len();
    if first > MAX_PARTS {
        return None;
    }
    nodes.push(Node::Fork(Vec::new()));
    nodes[first] = match expression {
        Expression::Symbol(set) => Node::Read(*set, next),
        Expression::Sequence(parts) => {
            Node::Fork(vec![parts.iter().try_rfold(next, |next, part| build(part, next, nodes))?])
        }
        Expression::Alternatives(all) => {
            Node::Fork(all.iter().map(|one| build(one, next, nodes)).collect::<Option<_>>()?)
        }
        Expression::Repeat { of, least, most } => {
            let mut start = next;
            for _ in 0..most.map_or(1, |most| most - least) {
                let fork = nodes.len();
                nodes.push(Node::Fork(Vec::new()));
                let again = build(of, if most.is_some() { start } else { fork }, nodes)?;
                nodes[fork] = Node::Fork(vec![again, next]);
                start = fork;
            }
            Node::Fork(vec![(0..*least).try_fold(start, |next, _| build(of, next, nodes))?])
        }
    };
    Some(first)
}

/// The states that read a digit, or the end, that `from` leads to without reading one.
fn closure(nodes: &[Node], from: usize) -> Vec<u32> {
    let mut seen = vec![false; nodes.len()];
    let mut reached = Vec::new();
    let mut open = vec![from];
    while let Some(state) = open.pop() {
        match &nodes[state] {
            _ if std::mem::replace(&mut seen[state], true) => {}
            Node::Fork(targets) if state != 0 => open.extend(targets),
            _ => reached.push(state as u32),
        }
    }
    reached
}

/// The automaton that accepts what the whole pattern matches.
pub(crate) fn compile(pattern: &str, to: &mut Translation) -> Result<Nfa, String> {
    let mut parser = Parser { size: to.size, rest: pattern.chars().peekable() };
    let expression = parser.alternatives(0)?;
    if parser.rest.next().is_some() {
        return Err("it lacks a `(`".into());
    }
    let mut nodes = vec![Node::Fork(Vec::new())];
    let start = build(&expression, 0, &mut nodes)
        .ok_or(format!("it has more than {MAX_PARTS} parts with its repeats written out"))?;
    to.spend(nodes.len() * nodes.len().isqrt());
    let moves = nodes.iter().map(|node| match *node {
        Node::Read(set, next) => closure(&nodes, next).iter().map(|&to| (set.into(), to)).collect(),
        Node::Fork(_) => Vec::new(),
    });
    Ok(Nfa { starts: closure(&nodes, start), accepting: vec![0], moves: moves.collect() })
}
