//! Random programs, which must print the same in the interpreter and in every language.

use backtrail::Control;
use backtrail_design::{Machine, Outline, Pause, Setup, Until};
use backtrail_search::Random;

use crate::design_code::{Warnings, compiled_and_run};

const PROGRAMS: usize = 40;

/// Procedures that print, or change what they are lent, so that any wrong order shows.
const LIBRARY: &str = r#"
procedure say(n) -> int:
  @code print("say", n)
  return n:
procedure tell(truth: bool) -> bool:
  @code print("tell", truth)
  return truth:
procedure bump(var row: int[3], n) -> int:
  @code row[abs(n) % 3] += 1
  return row[0]:
procedure grow(var list: int[], n) -> int:
  @code append(list, n % 100)
  return len(list):
procedure reset(var row: int[3]):
  @code row = [7, -8, 9]
procedure total(list: int[]) -> int:
  @data sum: int
  for i from 0 below len(list):
    add
      @code sum += list[i]
  return sum:
procedure twin(row: int[3]) -> int[3]:
  return row:
procedure rename(old: text, var names: text[2]) -> text:
  @code names[0] = "new"
  return old:
procedure fall(n) -> int:
  if n <= 0:
    return 0:
  return say(n) - fall(n - 2):
"#;

/// Some names are those of built-in functions, of statements and of the generators' helpers.
const DATA: &str = r#"
  @data len: int = -7
  @data break: int = 3
  @data min: index = 2
  @data quotient: real = 1.5
  @data print: bool
  @data words: text = "a b"
  @data row: int[3] = [3, -1, 2]
  @data list: int[] = [4, 5]
  @data grid: int[2][3]
  @data rows: int[][] = [[1], [], [2, 3]]
  @data flags: bool[] = [true, false]
  @data names: text[2] = ["x", ""]
  @data reals: real[2] = [1, -0.25]
"#;

const EVERYTHING: &str =
    "len, break, min, quotient, print, words, row, list, grid, rows, flags, names, reals";

/// For each letter, what `<letter>` may become. The first three end the recursion.
const GRAMMAR: [(char, &str); 9] = [
    (
        'i',
        "len;break;#;-#;min;100000 * 100000;row[<3>];grid[<2>][<3>];list[abs(<i>) % len(list)];(<i> + <i>);\
           (<i> - <i>);<i> * <i>;<i> / <d>;<i> % <d>;(<i>) / <d>;-(<i>);abs(<i>);abs(min - #);\
           min(<i>, <i>);max(<i>, <i>, #);len(<l>);len(rows);say(<i>);say(<i>);bump(row, <i>);\
           bump(grid[<2>], <i>);grow(list, <i>);grow(rows[<3>], <i>);total(<l>);fall(#);\
           twin(<a>)[<3>];(grow(list, 1) + pop(list));$;$",
    ),
    ('d', "3;-2;7;(abs(<i>) + 1);(-1 - abs(<i>))"),
    ('3', "0;2;min % 3;abs(<i>) % 3"),
    ('2', "0;1;min % 2;abs(<i>) % 2"),
    (
        'b',
        "print;true;flags[0];<i> < <i>;<i> == <i>;<i> >= <i>;<r> <= <r>;<t> != <t>;not (<b>);\
           (<b> and <b>);(<b> or <b>);tell(<b>);tell(<b>) == tell(<b>)",
    ),
    ('r', "quotient;0.1;reals[1];(<r> + <i>);<r> * <r>;<r> / 3;-(<r>);abs(<r>);max(<r>, 0.5)"),
    ('t', r#"words;"{}";"";names[<2>];rename(<t>, names)"#),
    ('a', "row;grid[0];grid[1];grid[<2>];twin(<a>);twin([<i>, <i>, <i>])"),
    ('l', "list;rows[0];rows[1];rows[<3>]"),
];

const STATEMENTS: &str = "len = <i>;break += <i>;len /= <d>;break %= <d>;min = abs(<i>);print = <b>;\
    quotient = <r>;quotient /= 4;words = <t>;names[<2>] = <t>;row[<3>] = <i>;row[<3>] -= <i>;\
    row[<3>] /= <d>;grid[<2>][<3>] += <i>;row = <a>;grid[<2>] = <a>;grid = [<a>, [1, 2, <i>]];\
    list[abs(<i>) % len(list)] = <i>;rows[<3>] = <l>;rows = [<l>, [], [<i>]];append(list, <i>);\
    append(rows[<3>], <i>);append(rows, <l>);append(flags, <b>);pop(rows[<3>]);flags[0] = <b>;\
    reset(grid[<2>]);bump(row, row[0]);twin(<a>);print();print(<i>, <i>);print(<b>, <r>, <t>);\
    print(<a>, <i>, <l>);print(rows[1]);print([<i>, [1]], flags[1]);print(<t>)";

struct Author {
    random: Random,
    text: String,
    /// The counters in scope.
    counters: Vec<String>,
    names: usize,
}

impl Author {
    fn pick<'a>(&mut self, choices: &'a str, most: usize) -> &'a str {
        let choices: Vec<_> = choices.split(';').take(most).collect();
        choices[self.random.below(choices.len())]
    }

    /// Fills in `<letter>`, `#` with a digit and `$` with a counter.
    fn expand(&mut self, pattern: &str, depth: usize) -> String {
        let mut code = String::new();
        let mut rest = pattern;
        while let Some(first) = rest.chars().next() {
            let rule = GRAMMAR.iter().find(|(letter, _)| rest.starts_with(&format!("<{letter}>")));
            rest = &rest[if rule.is_some() { 3 } else { 1 }..];
            code += &match (rule, first) {
                (Some((_, choices)), _) => {
                    let choice = self.pick(choices, if depth == 0 { 3 } else { usize::MAX });
                    self.expand(choice, depth.saturating_sub(1))
                }
                (_, '$') if !self.counters.is_empty() => {
                    self.counters[self.random.below(self.counters.len())].clone()
                }
                (_, '#' | '$') => self.random.below(10).to_string(),
                _ => first.into(),
            };
        }
        code
    }

    fn lines(&mut self, indent: usize, pattern: &str) {
        for line in self.expand(pattern, 2).lines() {
            self.text += &format!("{}{line}\n", "  ".repeat(indent));
        }
    }

    fn steps(&mut self, indent: usize, in_loop: bool) {
        for _ in 0..if indent == 1 { 8 } else { 2 } {
            self.names += 1;
            let name = format!("n{}", self.names);
            match self.random.below(if indent < 3 { 14 } else { 8 }) {
                0 | 1 if in_loop => {
                    let jump = self.pick("break;continue;continue", 3);
                    self.lines(indent, &format!("if so:\n  @code <b>\n  jump\n    @code {jump}"));
                }
                8 | 9 => {
                    for heading in ["if so:\n  @code <b>", "else if so:\n  @code <b>", "else:"] {
                        self.lines(indent, heading);
                        self.steps(indent + 1, in_loop);
                    }
                }
                10 | 11 => {
                    let count = " from -1 to <3>; from <3> below len(list) by 2; from <3> down to <2>;\
                                 : index from 4 down to <2> by 2;: index from <3> down to 0";
                    let count = self.pick(count, usize::MAX);
                    self.lines(indent, &format!("for each:\n  @code {name}{count}"));
                    self.lines(indent + 1, &format!("@data {name}b: int = {name} * 2"));
                    self.counters.extend([format!("{name}b"), name]);
                    self.steps(indent + 1, true);
                    self.counters.truncate(self.counters.len() - 2);
                }
                kind @ (12 | 13) => {
                    let heading =
                        if kind == 12 { format!("while {name} < 3:") } else { "do:".into() };
                    let start =
                        format!("{heading}\n  @data {name}: int\n  count\n    @code {name} += 1");
                    self.lines(indent, &start);
                    self.steps(indent + 1, true);
                    if kind == 13 {
                        self.lines(indent, &format!("until so:\n  @code say({name}) > 2 or <b>"));
                    }
                }
                _ => {
                    let statement = self.pick(STATEMENTS, usize::MAX);
                    self.lines(indent, &format!("step\n  @code {statement}"));
                }
            }
        }
    }
}

/// What a program prints, unless it meets a fault.
fn interpreted(text: &str) -> Option<String> {
    let outline = Outline::parse(text).unwrap();
    let design = outline.check().unwrap_or_else(|error| panic!("{error} in\n{text}"));
    let mut machine = Machine::new(&design, &Setup::default()).unwrap();
    match machine.run(&Until::default(), &Control::new()).unwrap() {
        Pause::End => Some(machine.take_output()),
        Pause::Fault(_) => None,
        pause => panic!("{pause:?} in\n{text}"),
    }
}

#[test]
fn random_programs_print_the_same_everywhere() {
    let seed = std::env::var("BACKTRAIL_SEED").map_or(1, |seed| seed.parse().unwrap());
    let mut author =
        Author { random: Random::new(seed), text: String::new(), counters: Vec::new(), names: 0 };
    let mut whole = LIBRARY.to_owned();
    let mut sound = 0;
    for number in 0..PROGRAMS {
        author.text = format!("call case{number}:\nprocedure case{number}:{DATA}");
        author.steps(1, false);
        author.lines(1, &format!("show\n  @code print(\"case\", {number}, {EVERYTHING})"));
        if interpreted(&format!("{LIBRARY}{}", author.text)).is_some() {
            whole += &author.text;
            sound += 1;
        }
    }
    assert!(sound >= PROGRAMS / 2, "only {sound} programs end without a fault");
    let whole = &whole;
    let expected = &interpreted(whole).unwrap();
    std::thread::scope(|scope| {
        for language in ["rust", "cpp", "python"] {
            scope.spawn(move || {
                let ran = compiled_and_run(whole, language, "", Warnings::Allowed);
                let differs = |(ours, theirs): &(&str, &str)| ours != theirs;
                let first = expected.lines().zip(ran.out.lines()).find(differs);
                assert!(ran.out == *expected, "{language}: {first:?} {}\n{whole}", ran.err);
            });
        }
    });
}
