//! What the page is told of a variant's rules.

use serde_json::{Value, json};

use crate::support::App;

/// A 4x4 with a cage of 3 at r1c1, a thermometer from r3c2 and a sandwich sum beside row 2.
const MIXED: &str = ".Shape~4x4.Cage~3~R1C1~R1C2.Thermo~R3C2~R3C1.Sandwich~0~R2\
    .~R1C1_1.~R1C3_3.~R2C1_3.~R2C3_1.~R3C3_4.~R4C1_4.~R4C4_1";

#[test]
fn a_variant_comes_with_its_picture_and_its_words() {
    let app = App::new();
    app.import(MIXED);
    let rules = &app.get("games/1")["entry"]["rules"];
    let names = rules["names"].as_array().unwrap();
    let cage = names.iter().position(|name| name == "cage 3 at r1c1").unwrap();
    assert_eq!(rules["touching"][1], json!([cage]));
    assert_eq!(rules["touching"][2], json!([]));
    assert_eq!(rules["headed"], json!([0]));
    assert_eq!(rules["margins"], json!([0.0, 0.0, 0.0, 1.0]));
    assert_eq!(rules["statements"].as_array().unwrap().len(), 3);
    assert!(rules["over"].as_array().unwrap().iter().any(|shape| shape["text"] == "3"));
    let classic = app.import("123434122143....");
    assert!(app.get(&classic)["entry"]["rules"].is_null());
}

#[test]
fn marks_keep_their_meaning_on_any_paper() {
    let app = App::new();
    let rules = ".WhiteDot~R4C1~R4C2.BlackDot~R3C1~R4C1.Palindrome~R1C1~R4C4\
        .EqualSum~R1C1~R1C2~R1C3~R1C4~-~R1C1~R2C1~R3C1~R4C1";
    app.import(&format!("{}{rules}", MIXED.replace(".Cage~3~R1C1~R1C2", ".~R1C2_2")));
    let rules = &app.get("games/1")["entry"]["rules"];
    let shapes = || ["under", "over"].into_iter().flat_map(|it| rules[it].as_array().unwrap());
    let of = |kind: &str| {
        let is_own = |owner: &Value| {
            rules["names"][owner.as_u64().unwrap() as usize].as_str().unwrap().starts_with(kind)
        };
        let mut owned = shapes().zip(rules["owners"].as_array().unwrap());
        owned.find(|(_, owner)| is_own(owner)).unwrap().0
    };
    assert_eq!(of("white dot")["fill"][0], "white");
    assert_eq!(of("black dot")["fill"][0], "jet");
    assert!(of("palindrome")["stroke"]["width"].as_f64().unwrap() < 0.1, "it leaps over cells");
    assert_eq!(shapes().filter(|shape| shape["text"] == "=a").count(), 1);
}
