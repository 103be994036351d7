use serde_json::json;

use crate::sandbox::Sandbox;

#[test]
fn a_path_comes_from_the_disk_and_its_folder_serves_no_other_start() {
    let sandbox = Sandbox::new();
    let hardest = "tiles 8,6,7,2,5,4,3,0,1 --engine bfs --disk eight";
    assert_eq!(
        sandbox.values(&format!("{hardest} --max-expansions 900"), 3, &["reason"]),
        json!(["expansions"])
    );
    assert_eq!(sandbox.values(hardest, 0, &["cost"]), json!([31]));
    assert_eq!(sandbox.values(&format!("{hardest} --max-expansions 1"), 0, &["cost"]), json!([31]));
    sandbox.refuses("tiles 4,1,3,7,2,6,0,5,8 --engine bfs --disk eight", "eight: it holds another");

    let tall = "2,3,1,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18";
    for (folder, stack) in [("short", "2,3,1"), ("tall", tall)] {
        let command = format!("pancake {stack} --engine bfs --disk {folder}");
        assert_eq!(sandbox.values(&command, 0, &["cost"]), json!([2]));
    }
}

#[test]
fn what_a_search_on_disk_cannot_do_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.refuses("tiles 1,2,0,3 --disk layers", "--engine bfs");
    sandbox.refuses("tiles 1,2,0,3 --engine bfs --disk layers --all", "one path");
    sandbox.refuses("tiles --boards boards.txt --engine bfs --disk layers", "one instance");
    sandbox.refuses("ladder cold warm --engine bfs --disk layers", "leave out --disk");
    assert!(!sandbox.path("layers").exists());
}
