//! Rust.

use super::dialect::{BANNER, Counter, Dialect, Parts, TODO_MESSAGE, spaced};
use super::names::Names;
use super::value::{Binding, Value};
use crate::Language;
use crate::typed::{Direction, Parameter, Role, Signature, Type};

const WORDS: &str = "\
fn NAME<T: ToString>(values: impl IntoIterator<Item = T>) -> Vec<String> {
    values.into_iter().map(|value| value.to_string()).collect()
}
";

const DECIMAL: &str = r#"fn NAME(value: f64) -> String {
    let digits = format!("{value:.6}");
    let digits = digits.trim_end_matches('0');
    format!("{digits}{}", if digits.ends_with('.') { "0" } else { "" })
}
"#;

pub struct Rust;

fn type_name(kind: &Type) -> String {
    match kind {
        Type::Index => "usize".into(),
        Type::Int => "i64".into(),
        Type::Real => "f64".into(),
        Type::Bool => "bool".into(),
        Type::Text => "String".into(),
        Type::Array(element, Some(length)) => format!("[{}; {length}]", type_name(element)),
        Type::Array(element, None) => format!("Vec<{}>", type_name(element)),
    }
}

fn is_copy(kind: &Type) -> bool {
    match kind {
        Type::Array(element, Some(_)) => is_copy(element),
        _ => !kind.is_lent(),
    }
}

fn zero(kind: &Type) -> String {
    match kind {
        Type::Index | Type::Int => "0".into(),
        Type::Real => "0.0".into(),
        Type::Bool => "false".into(),
        Type::Text => "String::new()".into(),
        Type::Array(element, Some(length)) if is_copy(kind) => {
            format!("[{}; {length}]", zero(element))
        }
        Type::Array(element, Some(_)) => format!("std::array::from_fn(|_| {})", zero(element)),
        Type::Array(_, None) => "Vec::new()".into(),
    }
}

/// A value that is no array, as `println!` is to show it.
fn shown(value: &Value, names: &Names) -> String {
    match value.kind {
        Type::Real => format!("{}({})", names.helper("decimal"), value.code),
        _ => value.code.clone(),
    }
}

/// Any value as a vector of texts.
fn words(value: &Value, names: &Names) -> String {
    let flatten = ".flatten()".repeat(value.kind.layers().count().saturating_sub(2));
    let items = match (&value.kind, value.kind.scalar()) {
        (Type::Array(..), Type::Real) => {
            let array = value.operand(Binding::Whole);
            format!("{array}.iter(){flatten}.copied().map({})", names.helper("decimal"))
        }
        (Type::Array(..), _) => format!("{}.iter(){flatten}", value.operand(Binding::Whole)),
        (Type::Text, _) => format!("[&{}]", value.operand(Binding::Sign)),
        _ => format!("[{}]", shown(value, names)),
    };
    format!("{}({items})", names.helper("words"))
}

impl Dialect for Rust {
    fn language(&self) -> Language {
        Language::Rust
    }

    fn reserved(&self) -> &'static str {
        "Err None Ok Self Some abstract as async await become box break const continue crate do dyn \
         else enum extern false final fn for gen if impl in let loop macro main match mod move mut \
         override priv pub ref return self static struct super todo trait true try type typeof \
         unsafe unsized use virtual where while yield"
    }

    fn spelling(&self, word: &str) -> Option<&'static str> {
        match word {
            "long" => Some("_i64"),
            "  //" => Some(" //"),
            _ => None,
        }
    }

    fn convert(&self, value: Value, kind: &Type) -> Value {
        // A cast would lend its type to a bare `-1`.
        let typed = if value.code.parse::<i32>().is_ok() { "_i64" } else { "" };
        let code = format!("{}{typed} as {}", value.operand(Binding::Sign), type_name(kind));
        Value::new(code, kind.clone(), Binding::Unknown)
    }

    fn copy(&self, value: &Value) -> String {
        match (is_copy(&value.kind), value.role) {
            (true, Some(Role::Lent | Role::Var)) => format!("*{}", value.code),
            (true, _) => value.code.clone(),
            (false, _) => format!("{}.to_owned()", value.code),
        }
    }

    fn lend(&self, value: Value, is_var: bool) -> String {
        let is_reference = value.is_quoted || matches!(value.role, Some(Role::Lent | Role::Var));
        let borrow = if is_var { "&mut " } else { "&" };
        format!("{}{}", if is_reference { "" } else { borrow }, value.code)
    }

    fn array(&self, elements: &str, kind: &Type, _: bool) -> String {
        format!("{}[{elements}]", if matches!(kind, Type::Array(_, None)) { "vec!" } else { "" })
    }

    fn length(&self, array: &str, _: &Names) -> String {
        format!("{array}.len()")
    }

    fn function(&self, name: &'static str, arguments: &str, kind: &Type, _: &Names) -> String {
        format!("{}::{name}({arguments})", type_name(kind))
    }

    fn whole_array(&self, array: Value) -> String {
        format!("{}{}", if array.role == Some(Role::Var) { "*" } else { "" }, array.code)
    }

    fn append(&self) -> &'static str {
        "push"
    }

    fn pop(&self, list: &str, is_value: bool, _: &Names) -> String {
        format!("{list}.pop(){}", if is_value { ".unwrap()" } else { "" })
    }

    fn print(&self, values: &[Value], names: &Names) -> String {
        if values.is_empty() {
            return "println!()".into();
        }
        if !values.iter().any(|value| value.kind.is_array()) {
            let arguments = spaced(values.iter().map(|value| shown(value, names)), ", ");
            return format!("println!(\"{}\", {arguments})", vec!["{}"; values.len()].join(" "));
        }
        let words = spaced(values.iter().map(|value| words(value, names)), ", ");
        let words = if values.len() == 1 { words } else { format!("[{words}].concat()") };
        format!("println!(\"{{}}\", {words}.join(\" \"))")
    }

    fn helper(&self, name: &str) -> String {
        (if name == "words" { WORDS } else { DECIMAL }).into()
    }

    fn declaration(
        &self,
        name: &str,
        kind: &Type,
        value: Option<&str>,
        is_changed: bool,
    ) -> String {
        let value = value.map_or_else(|| zero(kind), String::from);
        let is_plain = *kind == Type::Bool || *kind == Type::Text;
        let kind = if is_plain { String::new() } else { format!(": {}", type_name(kind)) };
        format!("let {}{name}{kind} = {value};", if is_changed { "mut " } else { "" })
    }

    fn signature(&self, signature: &Signature, is_changed: &[bool]) -> String {
        let parameter = |(Parameter { name, kind, is_var }, &is_changed): (&Parameter, &bool)| {
            let is_changed = !kind.is_lent() && is_changed;
            let kind = match kind {
                _ if *is_var => format!("&mut {}", type_name(kind)),
                Type::Text => "&str".into(),
                Type::Array(element, None) => format!("&[{}]", type_name(element)),
                Type::Array(..) => format!("&{}", type_name(kind)),
                _ => type_name(kind),
            };
            format!("{}{}: {kind}", if is_changed { "mut " } else { "" }, self.name(name))
        };
        let parameters = spaced(signature.parameters.iter().zip(is_changed).map(parameter), ", ");
        let result = signature.result.as_ref().map(|kind| format!(" -> {}", type_name(kind)));
        format!("fn {}({parameters}){}", self.name(&signature.name), result.unwrap_or_default())
    }

    fn main(&self, _: bool) -> (&'static str, &'static str) {
        ("fn main()", "return")
    }

    fn count(&self, counter: &Counter) -> String {
        // A brace would start the loop's block.
        let [first, last] = [counter.first, counter.last].map(|bound| {
            bound.operand(if bound.code.starts_with('{') {
                Binding::Whole
            } else {
                Binding::Unknown
            })
        });
        let range = match (counter.direction, counter.stride) {
            (Direction::UpTo, 1) => format!("{first}..={last}"),
            (Direction::Below, 1) => format!("{first}..{last}"),
            (Direction::DownTo, 1) => format!("({last}..={first}).rev()"),
            (Direction::UpTo, stride) => format!("({first}..={last}).step_by({stride})"),
            (Direction::Below, stride) => format!("({first}..{last}).step_by({stride})"),
            (Direction::DownTo, stride) => format!("({last}..={first}).rev().step_by({stride})"),
        };
        format!("for {} in {range}", if counter.is_used { counter.name } else { "_" })
    }

    fn forever(&self) -> &'static str {
        "loop"
    }

    fn has_tail_values(&self) -> bool {
        true
    }

    fn todo(&self, prose: &str) -> String {
        format!("todo!({})", self.string(prose).replace('{', "{{").replace('}', "}}"))
    }

    fn todo_value(&self, prose: &str, kind: &Type) -> String {
        // An argument may be a reference, which is left to inference.
        let kind = if kind.is_lent() { String::new() } else { format!("::<{}>", type_name(kind)) };
        format!("todo{kind}({})", self.string(prose))
    }

    fn assemble(&self, parts: Parts) -> String {
        let lenience = "// Until every to-do is done.\n#![allow(unreachable_code, unused)]\n";
        let helper =
            format!("fn todo<T>(step: &str) -> T {{\n    panic!(\"{TODO_MESSAGE}{{step}}\")\n}}\n");
        let lenience = if parts.has_todo { lenience.into() } else { String::new() };
        let pieces = [format!("// {BANNER}\n"), lenience, parts.preamble, parts.main].into_iter();
        let procedures = parts.procedures.into_iter().map(|(_, whole)| whole);
        spaced(
            pieces
                .chain(procedures)
                .chain(parts.helpers)
                .chain(parts.has_todo_value.then_some(helper)),
            "\n",
        )
    }
}
