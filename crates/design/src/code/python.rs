//! Python.

use super::dialect::{BANNER, Counter, Dialect, Parts, TODO_MESSAGE, spaced};
use super::names::Names;
use super::value::{Binding, Value};
use crate::Language;
use crate::typed::{Direction, Operator, Parameter, Signature, Type};

const DEEP_COPY: &str = "deepcopy(";

const QUOTIENT: &str = r#"def NAME(a: int, b: int) -> int:
    """Rounds towards zero, where // rounds down."""
    return a // b if (a < 0) == (b < 0) else -(-a // b)
"#;

const REMAINDER: &str = r#"def NAME(a: int, b: int) -> int:
    """Has the sign of a, where % has that of b."""
    return a % b if (a < 0) == (b < 0) else -(-a % b)
"#;

const DECIMAL: &str = r#"def NAME(value: float) -> str:
    digits = f"{value:.6f}".rstrip("0")
    return digits + "0" if digits.endswith(".") else digits
"#;

pub struct Python;

fn type_name(kind: &Type) -> String {
    match kind {
        Type::Index | Type::Int => "int".into(),
        Type::Real => "float".into(),
        Type::Bool => "bool".into(),
        Type::Text => "str".into(),
        Type::Array(element, _) => format!("list[{}]", type_name(element)),
    }
}

fn zero(kind: &Type) -> String {
    match kind {
        Type::Index | Type::Int => "0".into(),
        Type::Real => "0.0".into(),
        Type::Bool => "False".into(),
        Type::Text => "\"\"".into(),
        Type::Array(element, Some(length)) if element.is_array() => {
            format!("[{} for _ in range({length})]", zero(element))
        }
        Type::Array(element, Some(length)) => format!("[{}] * {length}", zero(element)),
        Type::Array(_, None) => "[]".into(),
    }
}

/// A value as arguments of `print`.
fn shown(value: &Value, names: &Names) -> String {
    let word = |code: &str| match value.kind.scalar() {
        Type::Real => format!("{}({code})", names.helper("decimal")),
        Type::Bool => format!("str({code}).lower()"),
        _ => code.into(),
    };
    let code = &value.code;
    match value.kind.layers().count() - 1 {
        0 => word(code),
        1 if word("").is_empty() => format!("*{code}"),
        dimensions => {
            let inner = (1..dimensions).map(|depth| format!(" for x{} in x{depth}", depth + 1));
            let inner: String = inner.collect();
            format!("*({} for x1 in {code}{inner})", word(&format!("x{dimensions}")))
        }
    }
}

impl Dialect for Python {
    fn language(&self) -> Language {
        Language::Python
    }

    fn reserved(&self) -> &'static str {
        "False None NotImplementedError True __debug __name and as assert async await bool break \
         class continue deepcopy def del elif else except finally float for from global if import \
         in int is lambda list main nonlocal not or pass print raise range return str todo try \
         while with yield"
    }

    fn spelling(&self, word: &str) -> Option<&'static str> {
        Some(match word {
            "and" => "and",
            "or" => "or",
            "not" => "not ",
            "true" => "True",
            "false" => "False",
            "else if" => "elif",
            "/" => "//",
            "//" => "#",
            "  //" => "  #",
            " {" => ":",
            "}" | ";" => "",
            _ => return None,
        })
    }

    fn convert(&self, value: Value, kind: &Type) -> Value {
        match kind {
            Type::Real => Value::new(format!("float({})", value.code), Type::Real, Binding::Whole),
            _ => Value::new(value.code, kind.clone(), value.binding),
        }
    }

    fn copy(&self, value: &Value) -> String {
        match &value.kind {
            Type::Array(element, _) if element.is_array() => format!("{DEEP_COPY}{})", value.code),
            Type::Array(..) => format!("{}.copy()", value.code),
            _ => value.code.clone(),
        }
    }

    fn length(&self, array: &str, names: &Names) -> String {
        format!("{}({array})", names.built_in("len"))
    }

    fn function(&self, name: &'static str, arguments: &str, _: &Type, names: &Names) -> String {
        format!("{}({arguments})", names.built_in(name))
    }

    fn division(&self, operator: Operator, arguments: &str, names: &Names) -> Option<String> {
        let name = if operator == Operator::Divide { "quotient" } else { "remainder" };
        Some(format!("{}({arguments})", names.helper(name)))
    }

    fn whole_array(&self, array: Value) -> String {
        format!("{}[:]", array.code)
    }

    fn append(&self) -> &'static str {
        "append"
    }

    fn pop(&self, list: &str, _: bool, _: &Names) -> String {
        format!("{list}.pop()")
    }

    fn print(&self, values: &[Value], names: &Names) -> String {
        format!("print({})", spaced(values.iter().map(|value| shown(value, names)), ", "))
    }

    fn keeps_order(&self) -> bool {
        true
    }

    fn helper(&self, name: &str) -> String {
        match name {
            "quotient" => QUOTIENT.into(),
            "remainder" => REMAINDER.into(),
            "decimal" => DECIMAL.into(),
            _ => format!("from builtins import {name} as NAME\n"),
        }
    }

    fn declaration(&self, name: &str, kind: &Type, value: Option<&str>, _: bool) -> String {
        format!("{name} = {}", value.map_or_else(|| zero(kind), String::from))
    }

    fn signature(&self, signature: &Signature, _: &[bool]) -> String {
        let parameter =
            |it: &Parameter| format!("{}: {}", self.name(&it.name), type_name(&it.kind));
        let parameters = spaced(signature.parameters.iter().map(parameter), ", ");
        let result = signature.result.as_ref().map_or("None".into(), type_name);
        format!("def {}({parameters}) -> {result}", self.name(&signature.name))
    }

    fn main(&self, _: bool) -> (&'static str, &'static str) {
        ("def main() -> None", "return")
    }

    fn count(&self, counter: &Counter) -> String {
        let first = &counter.first.code;
        let last = &counter.last.code;
        let stride = counter.stride;
        let (end, stride) = match (counter.direction, last.parse::<i32>().map(i64::from)) {
            (Direction::Below, _) => (last.clone(), i64::from(stride)),
            (Direction::UpTo, Ok(last)) => ((last + 1).to_string(), i64::from(stride)),
            (Direction::UpTo, _) => (format!("{last} + 1"), i64::from(stride)),
            (Direction::DownTo, Ok(last)) => ((last - 1).to_string(), -i64::from(stride)),
            (Direction::DownTo, _) => (format!("{last} - 1"), -i64::from(stride)),
        };
        let arguments = match (&**first, stride) {
            ("0", 1) => end,
            (_, 1) => format!("{first}, {end}"),
            _ => format!("{first}, {end}, {stride}"),
        };
        format!("for {} in range({arguments})", if counter.is_used { counter.name } else { "_" })
    }

    fn forever(&self) -> &'static str {
        "while True"
    }

    /// CPython compiles no more.
    fn deepest(&self) -> (usize, usize) {
        (98, 20)
    }

    fn todo(&self, prose: &str) -> String {
        format!("raise NotImplementedError({})", self.string(prose))
    }

    fn todo_value(&self, prose: &str, _: &Type) -> String {
        format!("todo({})", self.string(prose))
    }

    fn assemble(&self, parts: Parts) -> String {
        let helper = format!(
            "def todo(step: str):\n    raise NotImplementedError(\"{TODO_MESSAGE}\" + step)\n"
        );
        let functions = parts.procedures.into_iter().map(|(_, whole)| whole);
        let functions = [parts.main].into_iter().chain(functions).chain(parts.helpers);
        let code = spaced(functions.chain(parts.has_todo_value.then_some(helper)), "\n\n");
        let import = if code.contains(DEEP_COPY) { "from copy import deepcopy\n" } else { "" };
        // With this on the first line, no comment is read as the file's encoding.
        let head = spaced([format!("\"\"\"{BANNER}\"\"\"\n"), parts.preamble, import.into()], "\n");
        format!("{head}\n\n{code}\n\nif __name__ == \"__main__\":\n    main()\n")
    }
}
