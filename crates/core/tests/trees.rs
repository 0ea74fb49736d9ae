//! The tree of a watched search.

use backtrail_search::NodeKind::{Cut, DeadEnd};
use serde_json::json;

use crate::support::App;

#[test]
fn a_tree_is_no_further_on_than_its_search() {
    let app = App::new();
    let kinds = |steps| {
        app.post("tree", json!({ "subject": { "queens": 4 }, "nodes": 3, "steps": steps }))["kinds"]
            .clone()
    };
    // Two queens take four tries. The third row rejects four more, and then the second queen goes.
    assert_eq!(kinds(8), json!([Cut as u8, Cut as u8, Cut as u8]));
    assert_eq!(kinds(9), json!([Cut as u8, Cut as u8, DeadEnd as u8]));
}

#[test]
fn a_tree_follows_its_plan() {
    let app = App::new();
    let plan = json!({ "order": "fewest", "prune": "forward", "all": true });
    let tree = app.post("tree", json!({ "subject": { "queens": 8 }, "nodes": 9999, "plan": plan }));
    assert_eq!(tree["sizes"][0], 1361);
}
