//! C++17.

use super::dialect::{BANNER, Counter, Dialect, Parts, TODO_MESSAGE, spaced};
use super::listing::Listing;
use super::names::Names;
use super::text::quoted;
use super::value::{Binding, Value};
use crate::Language;
use crate::typed::{Direction, Parameter, Signature, Type};

/// Each header that is included by itself, and the names in `std` that call for it.
const HEADERS: [(&str, &str); 12] = [
    ("algorithm", "all_of any_of count copy fill find max min none_of reverse sort"),
    ("array", "array"),
    ("cmath", "abs ceil floor pow round sqrt"),
    ("cstddef", "size_t"),
    ("cstdio", "getchar printf putchar puts scanf"),
    ("cstdlib", "abort abs exit"),
    ("iostream", "cerr cin cout endl"),
    ("numeric", "accumulate gcd iota"),
    ("string", "getline stoi string to_string"),
    ("type_traits", "is_convertible_v is_floating_point_v is_integral_v is_same_v"),
    ("utility", "move pair swap"),
    ("vector", "vector"),
];

const PRINT: &str = r#"template <typename T>
void NAME_words(const T& value, const char*& gap) {
    if constexpr (std::is_floating_point_v<T>) {
        std::string digits = std::to_string(value);
        digits.erase(digits.find_last_not_of('0') + 1);
        NAME_words(digits.back() == '.' ? digits + "0" : digits, gap);
    } else if constexpr (std::is_convertible_v<T, std::string> ||
                         (std::is_integral_v<T> && !std::is_same_v<T, bool>)) {
        std::cout << gap << value;
        gap = " ";
    } else if constexpr (std::is_convertible_v<T, bool>) {
        NAME_words(value ? "true" : "false", gap);
    } else {
        for (const auto& element : value) {
            NAME_words(element, gap);
        }
    }
}

template <typename... T>
void NAME(const T&... values) {
    const char* gap = "";
    (NAME_words(values, gap), ...);
    std::cout << '\n';
}
"#;

const POP: &str = "\
template <typename T>
T NAME(std::vector<T>& list) {
    T last = list.back();
    list.pop_back();
    return last;
}
";

pub struct Cpp;

fn type_name(kind: &Type) -> String {
    match kind {
        Type::Index => "std::size_t".into(),
        Type::Int => "long long".into(),
        Type::Real => "double".into(),
        Type::Bool => "bool".into(),
        Type::Text => "std::string".into(),
        Type::Array(element, Some(length)) => {
            format!("std::array<{}, {length}>", type_name(element))
        }
        Type::Array(element, None) => format!("std::vector<{}>", type_name(element)),
    }
}

fn includes(code: &str, preamble: &str) -> String {
    let ends_name = |char: char| !char.is_ascii_alphanumeric() && char != '_';
    let lines = code.lines().filter(|line| !line.trim_start().starts_with("//"));
    let used = lines.flat_map(|line| line.split("std::").skip(1));
    let used: std::collections::HashSet<_> =
        used.filter_map(|rest| rest.split(ends_name).next()).collect();
    let needed =
        HEADERS.iter().filter(|(_, names)| names.split(' ').any(|name| used.contains(name)));
    let lines = needed.map(|(header, _)| format!("#include <{header}>\n"));
    lines.filter(|line| !preamble.contains(line)).collect()
}

impl Dialect for Cpp {
    fn language(&self) -> Language {
        Language::Cpp
    }

    fn reserved(&self) -> &'static str {
        "BUFSIZ EOF EXIT_FAILURE EXIT_SUCCESS NULL RAND_MAX alignas alignof alloca and and_eq asm \
         assert auto bitand bitor bool break case catch char char16_t char32_t char8_t class \
         co_await co_return co_yield compl concept const const_cast consteval constexpr constinit \
         continue decltype default delete do double dynamic_cast else enum errno explicit export \
         extern false float for friend goto if inline int linux long main mutable namespace new \
         noexcept not not_eq nullptr offsetof operator or or_eq private protected public register \
         reinterpret_cast requires return short signed sizeof static static_assert static_cast std \
         stderr stdin stdout struct switch template this thread_local throw todo true try typedef \
         typeid typename typeof union unix unsigned using virtual void volatile wchar_t while xor \
         xor_eq"
    }

    fn spelling(&self, _: &str) -> Option<&'static str> {
        None
    }

    fn convert(&self, value: Value, kind: &Type) -> Value {
        let code = format!("static_cast<{}>({})", type_name(kind), value.code);
        Value::new(code, kind.clone(), Binding::Whole)
    }

    fn array(&self, elements: &str, kind: &Type, is_element: bool) -> String {
        let name = if is_element { String::new() } else { type_name(kind) };
        match kind {
            Type::Array(_, Some(1..)) => format!("{name}{{{{{elements}}}}}"),
            _ => format!("{name}{{{elements}}}"),
        }
    }

    fn length(&self, array: &str, _: &Names) -> String {
        format!("{array}.size()")
    }

    fn function(&self, name: &'static str, arguments: &str, kind: &Type, _: &Names) -> String {
        match name {
            "abs" => format!("std::abs({arguments})"),
            _ => format!("std::{name}<{}>({arguments})", type_name(kind)),
        }
    }

    fn comparable(&self, quoted: Value) -> Value {
        Value::whole(format!("std::string({})", quoted.code), &Type::Text)
    }

    fn append(&self) -> &'static str {
        "push_back"
    }

    fn pop(&self, list: &str, is_value: bool, names: &Names) -> String {
        if is_value {
            format!("{}({list})", names.helper("pop"))
        } else {
            format!("{list}.pop_back()")
        }
    }

    fn print(&self, values: &[Value], names: &Names) -> String {
        if values.iter().all(|value| value.kind.is_whole() || value.kind == Type::Text) {
            let words = values.iter().map(|value| format!(" << {}", value.code));
            return format!("std::cout{} << '\\n'", spaced(words, " << ' '"));
        }
        let arguments = spaced(values.iter().map(|value| value.code.clone()), ", ");
        format!("{}({arguments})", names.helper("print"))
    }

    fn after(&self, declarations: &str, value: Value) -> Value {
        let kind = type_name(&value.kind);
        let code = format!("[&]() -> {kind} {{ {declarations} return {}; }}()", value.code);
        // Two square brackets would start an attribute.
        Value::whole(format!("({code})"), &value.kind)
    }

    fn helper(&self, name: &str) -> String {
        (if name == "print" { PRINT } else { POP }).into()
    }

    fn declaration(&self, name: &str, kind: &Type, value: Option<&str>, _: bool) -> String {
        let braced = |value: &str| {
            value.strip_prefix(&type_name(kind)).is_some_and(|rest| rest.starts_with('{'))
        };
        let start = match (value, kind) {
            (Some(value), _) if braced(value) => &value[type_name(kind).len()..],
            (Some(value), _) => &format!(" = {value}"),
            (None, Type::Index | Type::Int) => " = 0",
            (None, Type::Real) => " = 0.0",
            (None, Type::Bool) => " = false",
            (None, Type::Array(_, Some(_))) => "{}",
            (None, _) => "",
        };
        format!("{} {name}{start};", type_name(kind))
    }

    fn signature(&self, signature: &Signature, _: &[bool]) -> String {
        let parameter = |Parameter { name, kind, is_var }: &Parameter| {
            let constant = if kind.is_lent() && !is_var { "const " } else { "" };
            let reference = if kind.is_lent() { "&" } else { "" };
            format!("{constant}{}{reference} {}", type_name(kind), self.name(name))
        };
        let parameters = spaced(signature.parameters.iter().map(parameter), ", ");
        let result = signature.result.as_ref().map_or("void".into(), type_name);
        format!("{result} {}({parameters})", self.name(&signature.name))
    }

    fn main(&self, has_procedures: bool) -> (&'static str, &'static str) {
        if has_procedures { ("void main()", "return") } else { ("int main()", "return 0") }
    }

    fn heading(&self, keyword: &str, condition: &str) -> String {
        format!("{keyword} ({condition})")
    }

    fn count(&self, counter: &Counter) -> String {
        let Counter { name, first, last, stride, .. } = counter;
        let kind = type_name(&first.kind);
        let start = &first.code;
        // C++ would work out the bound again for each round, and the other languages do not.
        let (bound, last) = match &counter.kept_last {
            None => (String::new(), last.code.clone()),
            Some(kept) => (format!(", {kept} = {}", last.code), kept.clone()),
        };
        let (sign, way) = match counter.direction {
            Direction::UpTo => ("<=", '+'),
            Direction::Below => ("<", '+'),
            Direction::DownTo => (">=", '-'),
        };
        let next = match stride {
            1 => format!("{way}{way}{name}"),
            _ => format!("{name} {way}= {stride}"),
        };
        // An unsigned counter wraps round instead of passing 0.
        let wraps = way == '-' && first.kind == Type::Index;
        let beyond = |code: &str| match code.parse::<u32>() {
            Ok(number) => (u64::from(number) + u64::from(*stride)).to_string(),
            Err(_) => format!("{code} + {stride}"),
        };
        if wraps && *stride == 1 {
            return format!("for ({kind} {name} = {}{bound}; {name}-- > {last};)", beyond(start));
        }
        let test = match wraps {
            true => format!("{name} + {stride} >= {}", beyond(&last)),
            false => format!("{name} {sign} {last}"),
        };
        format!("for ({kind} {name} = {start}{bound}; {test}; {next})")
    }

    fn forever(&self) -> &'static str {
        "while (true)"
    }

    fn open_do(&self, listing: &mut Listing) {
        listing.open("do");
    }

    fn has_do(&self) -> bool {
        true
    }

    fn close_do(&self, listing: &mut Listing, repeats: &str, _: &str) {
        listing.close(&format!(" while ({repeats});"));
    }

    fn todo(&self, prose: &str) -> String {
        format!("todo({})", self.string(prose))
    }

    fn todo_value(&self, prose: &str, kind: &Type) -> String {
        let reference = if kind.is_array() { "&" } else { "" };
        format!("todo<{}{reference}>({})", type_name(kind), self.string(prose))
    }

    /// Two question marks would start a trigraph.
    fn string(&self, text: &str) -> String {
        quoted(text).replace("??", "?\\?").replace("??", "?\\?")
    }

    fn assemble(&self, parts: Parts) -> String {
        let helper = format!(
            "template <typename T = void>\n[[noreturn]] T todo(const char* step) {{\n    \
             std::cerr << \"{TODO_MESSAGE}\" << step << '\\n';\n    std::exit(EXIT_FAILURE);\n}}\n"
        );
        let mut pieces = vec![parts.preamble.clone()];
        pieces.extend(parts.has_todo.then_some(helper));
        pieces.extend(parts.helpers);
        if parts.procedures.is_empty() {
            pieces.push(parts.main);
        } else {
            // In a namespace, a procedure may have the name of a function of the C library.
            let prototypes = parts.procedures.iter().map(|(heading, _)| format!("{heading};\n"));
            pieces.extend(["namespace design {\n".into(), prototypes.collect(), parts.main]);
            pieces.extend(parts.procedures.into_iter().map(|(_, whole)| whole));
            pieces.push("}  // namespace design\n\nint main() {\n    design::main();\n}\n".into());
        }
        let code = spaced(pieces, "\n");
        spaced([format!("// {BANNER}\n"), includes(&code, &parts.preamble), code], "\n")
    }
}
