//! Running a design as the Design view does.

use serde_json::{Value, json};

use crate::support::App;

const SQUARES: &str = "\
list squares
  @data found: int[]
  for n from 1 to 3:
    note one
      work it out
        @code append(found, square(n))
      show all
        @code print(found)
  procedure square(n) -> int:
    return n * n:
";

const ENDLESS: &str = "count\n  @data n: int\n  while true:\n    add\n      @code n += 1\n";

/// What a page holds of a run.
struct Page {
    app: App,
    order: Value,
}

impl Page {
    fn new(text: &str) -> Self {
        Self { app: App::new(), order: json!({ "name": "tab", "text": text, "calls": [] }) }
    }

    fn send(&mut self, go: Value) -> Value {
        self.order["go"] = go;
        loop {
            let reply = self.app.post("outline/run", self.order.clone());
            if reply.get("seeking").is_none() {
                self.order["at"] = reply["at"].clone();
                return reply;
            }
        }
    }

    /// A whole move, however many slices it takes.
    fn go(&mut self, way: &str) -> Value {
        let mut reply = self.send(json!({ "do": way }));
        while way == "run" && reply["pause"] == "step" {
            reply = self.send(json!({ "do": way }));
        }
        while let Some(rest) = reply.get("rest") {
            reply = self.send(rest.clone());
        }
        reply
    }

    fn answer(&mut self, answer: &str) -> Value {
        self.send(json!({ "do": "answer", "answer": answer }))
    }

    fn lines(&mut self, ways: &[&str]) -> Vec<Value> {
        ways.iter().map(|way| self.go(way)["line"].take()).collect()
    }
}

#[test]
fn each_step_back_shows_what_the_step_forward_did() {
    let mut page = Page::new(SQUARES);
    let mut shown = vec![page.go("into")];
    while shown[shown.len() - 1]["pause"] != "end" {
        shown.push(page.go("into"));
    }
    let end = shown.pop().unwrap();
    assert_eq!(end["output"]["text"], "1\n1 4\n1 4 9\n");
    assert!(end["counts"].as_array().unwrap().contains(&json!([10, 3])));
    assert_eq!(end["calls"]["nodes"][3][2], "square(3)\n→ 9");
    let grown =
        json!({ "name": "found", "value": ["1", "4"], "isChanged": true, "changes": [[1]] });
    assert!(shown.iter().any(|state| state["stack"][0]["data"][0] == grown));
    page.app = page.app.restarted();
    for state in shown.iter().rev() {
        assert_eq!(page.go("back"), *state);
    }
    assert_eq!(page.go("back")["at"]["step"], 1);
}

#[test]
fn over_and_out_pass_calls_and_refinements_but_no_breakpoint() {
    let mut page = Page::new(SQUARES);
    assert_eq!(page.lines(&["into", "over", "over", "over"]), [1, 3, 4, 3]);
    assert_eq!(page.lines(&["into", "into", "into", "out"]), [4, 5, 9, 7]);
    page.order["breakpoints"] = json!([10, 8]);
    assert_eq!(page.lines(&["over", "over", "over", "run"]), [3, 4, 10, 7]);
    assert_eq!(page.go("stay")["pause"], "breakpoint");
    assert_eq!(page.go("run")["pause"], "end");
}

#[test]
fn a_question_is_asked_again_after_a_step_back() {
    let mut page = Page::new("go out\n  if it rains:\n    stay\n      @code print(1)\n  rest\n");
    assert_eq!(page.go("run")["question"]["wanted"], "choice");
    page.order["go"] = json!({ "do": "answer", "answer": "perhaps" });
    let refusal = page.app.try_post("outline/run", &page.order).unwrap_err();
    assert_eq!(refusal.message, "answer `yes` or `no`");
    assert_eq!(page.answer("yes")["line"], 3);
    assert_eq!(page.go("run")["output"]["text"], "1\n");
    assert_eq!(page.lines(&["back", "back", "back"]), [5, 3, 2]);
    assert_eq!(page.go("into")["pause"], "question");
    assert_eq!(page.answer("no")["line"], 5);
    page.go("into");
    let end = page.answer("");
    assert_eq!([&end["pause"], &end["output"]["text"]], ["end", ""]);

    let mut page = Page::new(SQUARES);
    page.order["level"] = 2.into();
    assert_eq!(page.go("run")["question"]["text"], "note one");
}

#[test]
fn an_endless_loop_comes_back_and_can_be_stepped_back_from_afar() {
    let mut page = Page::new(ENDLESS);
    assert_eq!(page.send(json!({ "do": "run" }))["pause"], "step");
    assert_eq!(page.send(json!({ "do": "out" }))["rest"]["do"], "finish");
    // Just past a checkpoint. Every second step adds one.
    let far = (1 << 21) + 1;
    page.order["at"] = json!({ "step": far + 1, "isWithin": false, "answers": [] });
    for step in (far - 3..=far).rev() {
        let state = page.go("back");
        assert_eq!(state["at"]["step"], step);
        assert_eq!(state["stack"][0]["data"][0]["value"], (step / 2 - 1).to_string());
    }
}

#[test]
fn faults_name_their_lines() {
    let mut page = Page::new("divide\n  @data n: int\n  @code print(1 / n)\n");
    let state = page.go("run");
    assert_eq!([&state["line"], &state["fault"]["line"]], [1, 3]);
    assert_eq!(state["fault"]["text"], "1 / 0 divides by zero");
    assert_eq!(Page::new("a\n  @code b = 1\n").go("into")["refusal"]["line"], 2);

    let state = Page::new("call f(0):\nprocedure f(n):\n  call f(n + 1):\n").go("run");
    assert_eq!(state["pause"], "fault");
    assert_eq!(state["stack"].as_array().unwrap().len(), 21);
    assert_eq!(state["calls"]["isCut"], true);
}

#[test]
fn an_example_runs_and_its_large_tree_of_calls_is_folded() {
    let examples = App::new().get("outline/examples");
    let is_wanted = |example: &&Value| example["content"]["name"] == "queens-all";
    let example = examples.as_array().unwrap().iter().find(is_wanted).unwrap();
    let mut page = Page::new(example["content"]["text"].as_str().unwrap());
    page.order["only"] = "complete".into();
    let end = page.go("run");
    assert!(end["output"]["text"].as_str().unwrap().ends_with("\n92\n"));
    let calls = &end["calls"];
    let hidden = calls["hidden"].as_array().unwrap().iter().map(|pair| pair[1].as_u64().unwrap());
    let drawn = calls["nodes"].as_array().unwrap().len() as u64 - 1;
    assert_eq!([drawn, drawn + hidden.sum::<u64>()], [51, 2057]);
    page.order["calls"] = json!([2]);
    assert_eq!(page.go("stay")["calls"]["hidden"], json!([[2, 2056]]));
}

#[test]
fn a_forgotten_colon_is_warned_of() {
    let text = "job\n  if 1 > 2\n    say so\n      @code print(1)\n";
    let shown =
        App::new().post("outline/show", json!({ "text": text, "folded": [], "target": "rust" }));
    assert_eq!(shown["warnings"][0]["line"], 2);
}
